//! Digits, words, punctuation and the ends of lines.

use super::structure::Edge;
use super::{Lexer, OpenMarks, Site, is_letter};
use crate::Span;
use crate::syntax::scan::{command_name, window};
use crate::syntax::{Kind, Markup, Style, Token, Usage, WordKey};

impl Lexer<'_> {
    pub(super) fn step(&mut self, c: char) {
        match c {
            '\n' | '\r' => self.line_break(),
            '\\' => self.backslash(),
            '{' => self.open_brace(),
            '}' => self.close_brace(),
            '^' => self.caret(),
            '$' => self.dollar(),
            '_' => self.underscore(),
            '*' => self.asterisks(),
            '~' => self.tilde(),
            '<' => self.angle_bracket(),
            '&' => self.ampersand(),
            '`' => self.at += 1,
            '%' if self.starts_comment() => drop(self.take_while(|c| !matches!(c, '\n' | '\r'))),
            '#' if self.parameter().is_some() => {}
            '\'' | '"' | '‘' | '’' | '“' | '”' => self.quotation_mark(c),
            c if is_letter(c) => self.word(),
            c if c.is_ascii() => self.punctuation(c),
            c => self.unicode(c),
        }
    }

    /// Outside LaTeX files people write `50%` in mathematics too, so only a remark counts as a comment there.
    fn starts_comment(&self) -> bool {
        let line = window(self.rest()).split(['\n', '\r']).next().unwrap_or("");
        let is_remark = line[1..].strip_prefix(' ').is_some_and(|text| text.starts_with(char::is_alphabetic));
        let is_tex = self.document.is_some() && self.style.math && self.markup != Markup::Typst;
        is_tex && self.spaced && is_remark && !line.contains('$') && !line.contains(r"\)")
    }

    pub(super) fn digits(&mut self) {
        if self.arguments > 0 && self.tokens.last().is_some_and(|last| last.kind != Kind::Caret) {
            return self.one_digit_argument();
        }
        let span = self.take_while(|c| c.is_ascii_digit());
        self.push_digits(span.of(self.source), span);
    }

    /// Reads words for as long as each stands between a space and a space or a comma, which leaves nothing to decide.
    pub(super) fn words(&mut self) {
        if !self.spaced || self.style.math || !self.is_undressed(self.at) {
            return self.word();
        }
        let (source, style, host) = (self.source, self.style, self.host());
        while self.spaced {
            let rest = &source[self.at..];
            let (key, length) = WordKey::of_letters(rest);
            if length == 0 {
                return;
            }
            let next = rest.as_bytes().get(length);
            if !matches!(next, Some(b' ' | b',' | b')'))
                || key == WordKey::of("sqrt")
                || key == WordKey::of("cbrt")
            {
                return self.word();
            }
            let span = self.take(length);
            self.append(Kind::Word, key, rest[..length].into(), Site { span, host }, style);
            self.spaced = next == Some(&b' ');
            self.at += usize::from(self.spaced);
        }
    }

    fn word(&mut self) {
        // An accent with no braces is on one letter.
        let is_cut = self.accent.is_some() && self.previous_char() == Some(' ');
        let mut span =
            if is_cut { self.take(self.rest().ceil_char_boundary(1)) } else { self.take_while(is_letter) };
        let rest = self.rest();
        let tail = match span.of(self.source) {
            "sqrt" => return self.root("2", span),
            "cbrt" => return self.root("3", span),
            scheme if self.document.is_some() && starts_address(scheme, rest) => {
                let address = span.to(self.take_while(|c| !c.is_whitespace() && !"<>{}".contains(c)));
                return self.push_code(address);
            }
            // A box whose backslash was lost, or eaten as the escape `\b`.
            "boxed" | "oxed" if rest.starts_with('{') => return self.open_box(span),
            "U" if rest.starts_with(".S.") => {
                let dotted = span.to(self.take(3));
                self.push(Kind::Word, "US", dotted);
                return self.spaced = true;
            }
            // Water columns are units, so their digit is no exponent.
            word if word.ends_with('H') && rest.starts_with("2O") => 2,
            _ if self.is_in_formula() && self.style.math => 0,
            _ => contraction_length(rest),
        };
        span.end = self.take(tail).end;
        self.push_letters(span.of(self.source), span);
    }

    pub(super) fn punctuation(&mut self, c: char) {
        let (kind, length) = match self.source.as_bytes()[self.at..] {
            // bookdown's label of an equation.
            [b'(', b'\\', b'#', ..] if let Some(length) = window(self.rest()).find(')') => {
                return self.at += length + 1;
            }
            // `v^+-v^-`
            [b'+' | b'-', b'-', ..] if self.previous_char() == Some('^') => (punctuation_kind(c), 1),
            [b'+', b'/', b'-', ..] => (Kind::PlusMinus, 3),
            [b'+', b'-', ..] => (Kind::PlusMinus, 2),
            [b'.', b'.', b'.', ..] => (Kind::Ellipsis, 3),
            [b'=' | b'-', b'>', ..] => (Kind::Arrow, 2),
            [b'-', b'-', b'-', ..] => (Kind::Bar, 3),
            [b'-', b'-', ..] => (Kind::Minus, 2),
            [b'!', b'=', ..] => (Kind::NotEquals, 2),
            [b'>' | b'=', b'=', ..] => (Kind::Equals, 2),
            _ => (punctuation_kind(c), 1),
        };
        self.push_source(kind, length);
    }

    /// Quotation marks are dress, except as the feet and inches of `5'11"`.
    fn quotation_mark(&mut self, c: char) {
        let doubled = self.rest().starts_with("''");
        let double = doubled || matches!(c, '"' | '“' | '”');
        let after_space = self.previous_char().is_none_or(|c| !c.is_alphanumeric() && c != '}');
        let after_digits = self.glued_token().is_some_and(|last| last.kind == Kind::Digits);
        let span = self.take(if doubled { 2 } else { c.len_utf8() });
        // Mathematics ignores the space in `\theta '`.
        self.spaced &=
            !(c == '\'' && self.is_in_formula() && self.tokens.last().is_some_and(Token::is_italic));
        let is_symbol = |last: &Token<'_>| match self.is_in_formula() {
            true => last.kind == Kind::Word && (self.style.math || !self.open.single_quote),
            false => self.document.is_some() && last.looks_like_variable() && !self.open.single_quote,
        };
        if matches!(c, '\'' | '’') && self.glued_token().is_some_and(is_symbol) {
            let outer = std::mem::replace(&mut self.style.usage, Usage::Formula);
            self.push(Kind::Word, if double { "″" } else { "′" }, span);
            return self.style.usage = outer;
        }
        // `the 1990's`
        let is_plural = !double && command_name(self.rest()) == "s";
        let open = if double { &mut self.open.double_quote } else { &mut self.open.single_quote };
        if *open || after_space {
            *open = !*open;
        } else if after_digits && !is_plural {
            self.push(Kind::Word, if double { "″" } else { "′" }, span);
        }
    }

    /// Markup left open does not leak into the next paragraph.
    pub(super) fn end_paragraph(&mut self) {
        self.groups.clear();
        self.environments.clear();
        self.style = Style::default();
        self.in_dollars = false;
    }

    fn line_break(&mut self) {
        let span = self.take_while(char::is_whitespace);
        let (mut feeds, mut returns, mut last_line) = (0, 0, 0);
        for (at, byte) in span.of(self.source).bytes().enumerate() {
            match byte {
                b'\n' => (feeds, last_line) = (feeds + 1, at + 1),
                b'\r' => (returns, last_line) = (returns + 1, at + 1),
                _ => {}
            }
        }
        let lines = usize::max(feeds, returns);
        let span = Span::new(span.start, span.start + last_line);
        self.spaced = true;
        self.open = OpenMarks::default();
        if self.document.is_some() && (self.style.math || self.markup.reflows()) {
            // A front end has decided where the block ends.
            if self.markup.is_markdown() {
                self.take_while(|c| matches!(c, '>' | ' '));
            }
            if lines > 1 {
                self.separate(Edge::Display, span);
            }
            return;
        } else if lines > 1 {
            self.end_paragraph();
        } else if self.style.math {
            return;
        }
        self.style.bold = false;
        self.push_break(if lines > 1 { Kind::Paragraph } else { Kind::Line }, span);
        self.line_start();
    }
}

fn starts_address(word: &str, rest: &str) -> bool {
    rest.starts_with("://")
        || (word == "www" && rest.starts_with('.'))
        || (word == "doi" && rest.starts_with(':'))
}

/// The length of a `'t` or `'s` that `rest` starts with.
fn contraction_length(rest: &str) -> usize {
    let Some(after) = rest.strip_prefix(['\'', '’']) else { return 0 };
    match after.find(|c: char| !c.is_ascii_lowercase()).unwrap_or(after.len()) {
        0 => 0,
        letters => rest.len() - after.len() + letters,
    }
}

pub(super) fn punctuation_kind(c: char) -> Kind {
    match c {
        '+' => Kind::Plus,
        '-' => Kind::Minus,
        '*' => Kind::Times,
        '/' => Kind::Slash,
        '(' | '[' => Kind::Open,
        ')' | ']' => Kind::Close,
        '=' => Kind::Equals,
        '<' | '>' => Kind::Bound,
        '.' => Kind::Period,
        ',' => Kind::Comma,
        ';' => Kind::Semicolon,
        ':' => Kind::Colon,
        '!' | '?' => Kind::Stop,
        '|' => Kind::Bar,
        '%' => Kind::Word,
        _ => Kind::Other,
    }
}
