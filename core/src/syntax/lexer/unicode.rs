//! Unicode signs, look-alikes, superscripts and odd spaces.

use unicode_normalization::UnicodeNormalization;

use super::plain::punctuation_kind;
use super::{Lexer, is_letter};
use crate::Span;
use crate::syntax::Kind;

/// Characters that Unicode counts as letters, but that stand for something else here.
pub(super) fn is_special_letter(c: char) -> bool {
    matches!(c, 'π' | 'º' | 'μ' | 'ᴇ' | '\u{2070}'..='\u{209F}' | '\u{2100}'..='\u{214F}' | '\u{02B0}'..='\u{02FF}')
}

#[rustfmt::skip]
const SUPERSCRIPTS: [(char, char); 18] = [
    ('⁰', '0'), ('¹', '1'), ('²', '2'), ('³', '3'), ('⁴', '4'), ('⁵', '5'), ('⁶', '6'), ('⁷', '7'), ('⁸', '8'), ('⁹', '9'),
    ('⁺', '+'), ('⁻', '-'), ('¯', '-'), ('˙', '.'), ('ᐟ', '/'), ('⸍', '/'), ('⁽', '('), ('⁾', ')'),
];

fn superscript(c: char) -> Option<char> {
    SUPERSCRIPTS.iter().find(|(raised, _)| *raised == c).map(|&(_, plain)| plain)
}

pub(in crate::syntax) fn raised(c: char) -> Option<char> {
    SUPERSCRIPTS.iter().find(|(_, plain)| *plain == c).map(|&(raised, _)| raised)
}

fn is_subscript(c: char) -> bool {
    matches!(c, '\u{2080}'..='\u{2089}' | '\u{2090}'..='\u{209C}')
}

fn sign(c: char) -> Option<(Kind, &'static str)> {
    Some(match c {
        '−' => (Kind::Minus, "−"),
        '‐' | '‑' | '‒' | '–' | '﹣' => (Kind::Minus, "-"),
        '—' | '―' => (Kind::Bar, "—"),
        '±' | '∓' => (Kind::PlusMinus, "±"),
        '×' | '✕' | '⨯' | '∗' => (Kind::Times, "×"),
        '·' | '⋅' | '∙' | '•' | '・' | '\u{0387}' => (Kind::Dot, "·"),
        '÷' => (Kind::Slash, "÷"),
        '∕' | '⁄' => (Kind::Slash, "/"),
        '≈' | '≃' | '≅' | '≒' => (Kind::Equals, "≈"),
        '∼' => (Kind::Equals, "∼"),
        '≡' => (Kind::Equals, "≡"),
        '≥' | '≤' | '⩾' | '⩽' | '≳' | '≲' => (Kind::Equals, "≥"),
        '≠' | '≉' => (Kind::NotEquals, "≠"),
        '≪' | '≫' => (Kind::Bound, "<"),
        '∝' => (Kind::Bound, "∝"),
        '→' | '⇒' | '⟹' | '⟶' | '∴' | '➔' | '➡' => (Kind::Arrow, "→"),
        '…' => (Kind::Ellipsis, "…"),
        '。' => (Kind::Period, "."),
        '°' | 'º' | '˚' | '∘' | '◦' => (Kind::Word, "°"),
        '′' => (Kind::Word, "′"),
        '″' => (Kind::Word, "″"),
        'π' => (Kind::Word, "π"),
        '∞' => (Kind::Word, "∞"),
        '‰' => (Kind::Word, "‰"),
        '€' => (Kind::Word, "€"),
        '£' => (Kind::Word, "£"),
        '¥' => (Kind::Word, "¥"),
        '₹' => (Kind::Word, "₹"),
        '¢' => (Kind::Word, "¢"),
        _ => return None,
    })
}

impl Lexer<'_> {
    pub(super) fn unicode(&mut self, c: char) {
        if superscript(c).is_some() {
            return self.superscripts();
        }
        if is_subscript(c) {
            let span = self.take_while(is_subscript);
            return self.push_subscript(&span.of(self.source).nfkc().collect::<String>(), span);
        }
        if ('一'..='鿿').contains(&c) && self.chinese().is_some() {
            return;
        }
        let span = self.take(c.len_utf8());
        match c {
            // A calculator's exponent.
            'ᴇ' => self.push_letters("e", span),
            'ˆ' => self.push(Kind::Caret, "^", span),
            '\u{200B}'..='\u{200F}' | '\u{2060}'..='\u{2064}' | '\u{FEFF}' | '\u{AD}' | '\u{FE0F}' => {}
            '—' if self.tokens.last().is_some_and(|last| last.kind == Kind::Equals) => {
                self.push_char('−', span)
            }
            '√' => self.root("2", span),
            '∛' => self.root("3", span),
            '¼'..='¾' | '⅐'..='⅞' => self.vulgar_fraction(c, span),
            '☉' | '⊙' => self.push_subscript("sun", span),
            '⊕' => self.push_subscript("earth", span),
            '\u{030A}' => self.ring_above(span),
            // Wide punctuation has its space built in.
            '，' | '、' => {
                self.push(Kind::Comma, ",", span);
                self.spaced |= self.document.is_some();
            }
            c if sign(c).is_some() => self.push_char(c, span),
            // Compatibility forms such as `㎏`, `℃` and full-width digits unfold to plain ones.
            c => std::iter::once(c).nfkc().for_each(|plain| self.push_char(plain, span)),
        }
    }

    pub(super) fn push_char(&mut self, c: char, span: Span) {
        match (c, sign(c)) {
            (_, Some((kind, text))) => self.push(kind, text, span),
            ('μ' | 'µ', _) => self.push_letters("µ", span),
            ('∆', _) => self.push_letters("Δ", span),
            ('0'..='9', _) => self.push_digits(c.to_string(), span),
            _ if c.is_whitespace() => self.set_apart(),
            _ if is_letter(c) => self.push_letters(c.to_string(), span),
            _ => self.push(punctuation_kind(c), c.to_string(), span),
        }
    }

    fn superscripts(&mut self) {
        let start = self.at;
        if self.raised_fraction().is_some() {
            return;
        }
        self.push(Kind::Caret, "^", Span::new(start, start));
        self.push(Kind::OpenGroup, "{", Span::new(start, start));
        // The fraction slash of `m¹⁄²` is raised by the digit after it.
        let next = |rest: &str| {
            let first = rest.chars().next()?;
            let is_slash = first == '⁄' && rest.chars().nth(1).and_then(superscript).is_some();
            Some((first, if is_slash { '/' } else { superscript(first)? }))
        };
        while let Some((raised, plain)) = next(self.rest()) {
            let span = self.take(raised.len_utf8());
            self.push_char(plain, span);
        }
        self.push(Kind::CloseGroup, "}", Span::new(self.at, self.at));
    }

    /// `⁷⁄₁₆`, a fraction that has no character of its own.
    fn raised_fraction(&mut self) -> Option<()> {
        let below = self.rest().trim_start_matches(|c| superscript(c).is_some_and(|c| c.is_ascii_digit()));
        let below = below.strip_prefix(['⁄', '/'])?;
        let after = Some(below.trim_start_matches(|c| ('₀'..='₉').contains(&c)))
            .filter(|after| after.len() < below.len())?;
        let span = self.take(self.rest().len() - after.len());
        self.push(Kind::Fraction, "", span);
        for digits in span.of(self.source).nfkc().collect::<String>().split(['⁄', '/']) {
            self.push_argument(digits.to_owned(), span);
        }
        Some(())
    }

    fn vulgar_fraction(&mut self, c: char, span: Span) {
        self.push(Kind::Fraction, "", span);
        for digits in std::iter::once(c).nfkc().collect::<String>().split('⁄') {
            self.push_argument(digits.to_owned(), span);
        }
    }

    /// A decomposed `Å`, as macOS writes it.
    fn ring_above(&mut self, span: Span) {
        if self.glued_token().is_none_or(|last| last.kind != Kind::Word) {
            return self.push(Kind::Other, "", span);
        }
        self.extend_last(&["\u{030A}"], span);
        self.tokens
            .last_mut()
            .into_iter()
            .for_each(|last| last.respell(Kind::Word, last.text.nfc().collect::<String>()));
    }
}
