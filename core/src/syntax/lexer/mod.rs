//! The one lexer: its state, and how tokens are put together. Each kind of markup has a file beside this.

mod chinese;
mod commands;
mod emphasis;
mod groups;
mod macros;
mod math;
mod packages;
mod plain;
pub(crate) mod siunitx;
mod structure;
mod tex;
pub(super) mod unicode;

use std::borrow::Cow;

use super::outline::{Block, Meaning};
use super::scan::window;
use super::token::Host;
use super::{Document, Kind, Markup, Piece, Style, Token, Usage, WordKey};
use crate::Span;

/// The tokens of a key, an answer or a reply, in which rows and columns are only space.
pub(crate) fn tokenize(source: &str) -> Vec<Token<'_>> {
    tokenize_pieces(source, &[Piece::new(Span::new(0, source.len()), false)], Letters::Units)
}

/// The same where a formula is expected.
pub(crate) fn tokenize_symbols(source: &str) -> Vec<Token<'_>> {
    tokenize_pieces(source, &[Piece::new(Span::new(0, source.len()), false)], Letters::Symbols)
}

/// What the letters of a key or a reply may be.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Letters {
    #[default]
    Units,
    /// Symbols too, with or without the markup of mathematics. They keep their accents and primes, and end with their subscripts.
    Symbols,
}

/// The tokens of some pieces of a reply. The first starts the reply, or a paragraph of it.
pub(crate) fn tokenize_pieces<'a>(source: &'a str, pieces: &[Piece<'a>], letters: Letters) -> Vec<Token<'a>> {
    let whole = pieces.iter().map(|piece| piece.span).reduce(Span::to).unwrap_or_default();
    let mut lexer = Lexer { letters, ..Lexer::new(source, whole, None) };
    for (index, piece) in pieces.iter().enumerate() {
        (lexer.source, lexer.at) = (&source[..piece.span.end], piece.span.start);
        if piece.follows_break && index > 0 {
            lexer.end_paragraph();
            lexer.push_break(Kind::Paragraph, Span::new(piece.span.start, piece.span.start));
        }
        lexer.spaced |= index > 0;
        if let Some(text) = piece.spelling {
            lexer.expand(text, piece.span);
            continue;
        }
        if piece.follows_break || index == 0 {
            lexer.line_start();
        }
        lexer.run();
    }
    lexer.tokens
}

/// A mark that opens or closes mathematics.
pub(super) struct MathEdge {
    pub span: Span,
    pub opens: bool,
    pub is_display: bool,
}

/// Those of a question or a key, in order.
pub(super) fn math_edges(source: &str) -> Vec<MathEdge> {
    let mut lexer =
        Lexer { math_edges: Some(Vec::new()), ..Lexer::new(source, Span::new(0, source.len()), None) };
    lexer.line_start();
    lexer.run();
    lexer.math_edges.unwrap_or_default()
}

/// The letter that LaTeX has under this name, as ρ under `rho`.
pub(crate) fn letter_named(name: &str) -> Option<char> {
    match commands::command(name)? {
        commands::Command::Char(letter) => Some(letter).filter(|letter| letter.is_alphabetic()),
        _ => None,
    }
}

/// Also gives how many bytes were read besides the block's own.
pub(super) fn tokenize_block<'a>(document: &'a Document<'a>, block: &Block) -> (Vec<Token<'a>>, usize) {
    let (source, marks) = (document.source, document.marks(block));
    let first_stop = marks.first().map_or(block.span.end, |mark| mark.span.start);
    let mut lexer = Lexer::new(source, block.span, Some(document));
    lexer.source = &source[..first_stop];
    lexer.line_start();
    for mark in marks {
        lexer.source = &source[..mark.span.start];
        lexer.run();
        match &mark.meaning {
            Meaning::Nothing => {}
            Meaning::Code | Meaning::Unread(_) => lexer.push_code(mark.span),
            Meaning::Tex(tex) => {
                lexer.expansions.growth += tex.len();
                lexer.expand(tex, mark.span);
            }
            Meaning::Number => lexer.begin_declared(Usage::Number, Some(Host::Package)),
            Meaning::Unit => lexer.begin_declared(Usage::Unit, Some(Host::Package)),
            Meaning::End => lexer.end_declared(""),
        }
        lexer.at = mark.span.end;
    }
    lexer.source = &source[..block.span.end];
    lexer.run();
    structure::join_continuations(&mut lexer.tokens);
    (lexer.tokens, lexer.expansions.growth)
}

/// The place in the source that other text, such as a macro's body, is being read for.
#[derive(Clone, Copy)]
struct Site {
    span: Span,
    host: Host,
}

/// Marks that are open and must close on the same line.
#[derive(Default)]
struct OpenMarks {
    emphasis: bool,
    single_quote: bool,
    double_quote: bool,
}

#[derive(Default)]
struct Lexer<'a> {
    /// The text being read, cut off where reading is to stop.
    source: &'a str,
    at: usize,
    site: Option<Site>,
    document: Option<&'a Document<'a>>,
    markup: Markup,
    letters: Letters,
    /// Whether there are several lines. One alone is an answer or a key, in which `- 5 m` is negative.
    has_lines: bool,
    tokens: Vec<Token<'a>>,
    spaced: bool,
    is_set_apart: bool,
    style: Style,
    /// Where the markup starts that belongs to the next token, as the `^` of `^\circ` does.
    lead: Option<Site>,
    /// The marks of the accents and fonts that make a symbol of the next letter, and where their commands start.
    accent: Option<(String, Site)>,
    groups: Vec<groups::Group>,
    environments: Vec<math::Environment>,
    /// How many of the next brace groups are arguments of `^`, `\frac` or `\sqrt`.
    arguments: u8,
    in_dollars: bool,
    /// Whether those dollars are single.
    is_inline: bool,
    /// Each mark that opens or closes mathematics, if they are wanted.
    math_edges: Option<Vec<MathEdge>>,
    open: OpenMarks,
    declared: Option<siunitx::Declared>,
    expansions: macros::Expansions<'a>,
}

fn is_letter(c: char) -> bool {
    // Scripts from U+2E80 up write no spaces, so they would swallow a unit.
    c.is_ascii_alphabetic()
        || (!c.is_ascii() && c.is_alphabetic() && c < '\u{2E80}' && !unicode::is_special_letter(c))
}

fn ends_in_subscript(word: &str) -> bool {
    word.contains(|c: char| c == '_' || c.is_ascii_digit())
}

impl<'a> Lexer<'a> {
    fn new(source: &'a str, span: Span, document: Option<&'a Document<'a>>) -> Self {
        let (markup, length) =
            (document.map_or(Markup::Chat, |document| document.markup), span.end - span.start);
        Self {
            source,
            at: span.start,
            document,
            markup,
            has_lines: !matches!(markup, Markup::Chat | Markup::Plain)
                || (span.start > 0 && (document.is_some() || source[span.start..].starts_with("\n\n")))
                || window(&source[span.start..]).trim().contains(['\n', '\r']),
            tokens: Vec::with_capacity(length / 3 + 4),
            expansions: macros::Expansions::for_length(length),
            ..Self::default()
        }
    }

    fn run(&mut self) {
        while let Some(&byte) = self.source.as_bytes().get(self.at) {
            match byte {
                b' ' | b'\t' => (self.at, self.spaced) = (self.at + 1, true),
                b'a'..=b'z' | b'A'..=b'Z' => self.words(),
                b'0'..=b'9' => self.digits(),
                b'(' | b')' | b',' | b':' | b'/' | b'.' | b'=' | b'+' | b'-' => self.punctuation(byte.into()),
                0..0x80 => self.step(byte.into()),
                _ => self.step(self.rest().chars().next().unwrap_or_default()),
            }
        }
    }

    /// Reads `span` of `text`, and comes back.
    fn read(&mut self, text: &'a str, span: Span, site: Option<Site>) {
        let outer = (self.source, self.at, self.site);
        (self.source, self.at, self.site) = (&text[..span.end], span.start, site);
        self.run();
        (self.source, self.at, self.site) = outer;
    }

    /// Reads `span` of the text at hand.
    fn read_part(&mut self, span: Span) {
        self.read(self.source, span, self.site);
    }

    /// Reads `tex` in place of `span`.
    fn expand(&mut self, tex: &'a str, span: Span) {
        self.read(tex, Span::new(0, tex.len()), Some(self.site_of(span)));
    }

    /// Whether a letter here is set as a variable, in a text whose symbols are followed.
    fn is_in_formula(&self) -> bool {
        self.is_among_symbols() && !self.style.upright && self.declared.is_none()
    }

    fn is_among_symbols(&self) -> bool {
        self.expects_formula() || self.document.is_some() && self.style.math
    }

    fn expects_formula(&self) -> bool {
        self.letters == Letters::Symbols
    }

    fn follows_symbols(&self) -> bool {
        self.expects_formula() || self.document.is_some()
    }

    fn rest(&self) -> &'a str {
        &self.source[self.at..]
    }

    fn previous_char(&self) -> Option<char> {
        self.source[..self.at].chars().next_back()
    }

    /// Passes `length` bytes and returns their span.
    fn take(&mut self, length: usize) -> Span {
        self.at += length;
        Span::new(self.at - length, self.at)
    }

    #[inline]
    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> Span {
        let rest = &self.source.as_bytes()[self.at..];
        let ascii = rest.iter().take_while(|&&byte| byte.is_ascii() && wanted(byte.into())).count();
        match rest.get(ascii) {
            Some(byte) if !byte.is_ascii() => self.take_wide(&wanted),
            _ => self.take(ascii),
        }
    }

    #[cold]
    fn take_wide(&mut self, wanted: &dyn Fn(char) -> bool) -> Span {
        self.take(self.rest().find(|c| !wanted(c)).unwrap_or(self.rest().len()))
    }

    #[inline]
    fn host(&self) -> Host {
        let package = self.declared.as_ref().and_then(|declared| declared.host);
        let in_call = self.expansions.has_arguments().then_some(Host::Macro);
        in_call.or(self.site.map(|site| site.host)).or(package).unwrap_or(match self.style {
            Style { text: true, math: true, .. } => Host::Text,
            // The package units sets its argument in whichever mode it finds.
            Style { usage: Usage::Unit, math: false, .. } => Host::Prose,
            Style { text: false, upright: true, .. } => Host::Upright,
            Style { math: true, .. } => Host::Math,
            _ => Host::Prose,
        })
    }

    /// Where `span` of the text being read is in the source.
    fn site_of(&self, span: Span) -> Site {
        Site { span: self.site.map_or(span, |site| site.span), host: self.host() }
    }

    #[inline(never)]
    fn push(&mut self, kind: Kind, text: impl Into<Cow<'a, str>>, span: Span) {
        self.push_token(kind, text.into(), span);
    }

    /// Whether the next token stands where it is written, with no markup waiting for it.
    fn is_undressed(&self, start: usize) -> bool {
        self.accent.is_none()
            && self.lead.is_none()
            && self.site.is_none()
            && self.tokens.last().is_none_or(|last| last.span.start <= start)
    }

    #[inline(always)]
    fn push_token(&mut self, kind: Kind, text: Cow<'a, str>, span: Span) {
        match self.is_undressed(span.start) {
            true => self.append(kind, kind.key_of(&text), text, Site { span, host: self.host() }, self.style),
            false => self.push_dressed(kind, text, span),
        }
    }

    #[inline(always)]
    fn append(
        &mut self,
        kind: Kind,
        key: WordKey,
        text: Cow<'a, str>,
        Site { span, host }: Site,
        style: Style,
    ) {
        let (spaced, is_set_apart) =
            (std::mem::take(&mut self.spaced), std::mem::take(&mut self.is_set_apart));
        self.tokens.push(Token { kind, text, key, span, spaced, is_set_apart, style, host });
        // The braces of `\frac h{mc}` hold its second argument.
        self.arguments = u8::from(
            self.arguments == 2 && kind == Kind::Word && self.rest().trim_start_matches(' ').starts_with('{'),
        );
    }

    #[cold]
    fn push_dressed(&mut self, kind: Kind, mut text: Cow<'a, str>, span: Span) {
        let (Site { mut span, mut host }, mut style) = (self.site_of(span), self.style);
        if self.accent.is_some() && self.take_accent(kind, &mut text) {
            style.usage = Usage::Formula;
        }
        if let Some(lead) = self.lead {
            (span, host, self.lead) = (lead.span.to(span), lead.host, None);
        }
        // A macro may use its arguments in any order, but tokens are searched by their places.
        if let Some(last) = self.tokens.last().filter(|last| span.start < last.span.start) {
            span = last.span;
        }
        self.append(kind, kind.key_of(&text), text, Site { span, host }, style);
    }

    /// Puts the accent that is waiting on a single letter, and says whether there is one.
    #[cold]
    fn take_accent(&mut self, kind: Kind, text: &mut Cow<'a, str>) -> bool {
        let accent = self.accent.take().filter(|_| kind == Kind::Word && text.chars().count() == 1);
        if let Some((marks, command)) = &accent {
            text.to_mut().push_str(marks);
            self.lead = Some(*command);
        }
        accent.is_some()
    }

    /// Something that is shown, but is not read.
    fn push_code(&mut self, span: Span) {
        self.push(Kind::Other, "@", span);
    }

    fn set_apart(&mut self) {
        (self.spaced, self.is_set_apart) = (true, true);
    }

    fn extend_last(&mut self, parts: &[&str], span: Span) {
        let end = self.site_of(span).span.end;
        if let Some(last) = self.tokens.last_mut() {
            let mut text = std::mem::take(&mut last.text).into_owned();
            text.extend(parts.iter().copied());
            last.respell(last.kind, text);
            last.span.end = last.span.end.max(end);
        }
    }

    #[inline(never)]
    fn push_source(&mut self, kind: Kind, length: usize) {
        let span = self.take(length);
        self.push_token(kind, span.of(self.source).into(), span);
    }

    /// The last token, if what comes next would be set right against it.
    fn glued_token(&self) -> Option<&Token<'a>> {
        self.tokens.last().filter(|last| !self.spaced && last.style.boxed == self.style.boxed)
    }

    /// Letters join the word before them when only markup lies between, as in `\text{k}\Omega`.
    fn push_letters(&mut self, text: impl Into<Cow<'a, str>>, span: Span) {
        let text = text.into();
        if self.spaced && !self.style.math {
            return self.push_token(Kind::Word, text, span);
        }
        // Mathematics ignores the space in `\mathrm{H}_2 \mathrm{O}`.
        let follows_subscript = self.tokens.last().is_some_and(|last| {
            last.kind == Kind::Word && last.style.upright && last.text.ends_with(|c: char| c.is_ascii_digit())
        });
        self.spaced &= !(follows_subscript
            && self.style.math
            && self.style.upright
            && !self.is_set_apart
            && text.len() <= 2);
        let joins = self.glued_token().is_some_and(|last| {
            // `\mathrm{m}v` is a unit and then a symbol.
            let changes_font = last.is_italic() != (self.style.math && !self.style.upright);
            let is_apart = last.style.usage != self.style.usage
                || self.accent.is_some()
                || ((last.is_italic() || self.expects_formula() && !last.style.upright)
                    && ends_in_subscript(&last.text)
                    && !(last.text.ends_with("H2") && text == "O"))
                || (changes_font && last.text.is_ascii() && text.is_ascii());
            last.kind == Kind::Word
                && last.text.starts_with(is_letter)
                && !(is_apart && self.follows_symbols())
        });
        if joins { self.extend_last(&[&text], span) } else { self.push(Kind::Word, text, span) }
    }

    fn push_digits(&mut self, text: impl Into<Cow<'a, str>>, span: Span) {
        let text = text.into();
        let start = self.site_of(span).span.start;
        match self.glued_token() {
            Some(last) if last.kind == Kind::Digits && last.span.end == start && self.site.is_none() => {
                self.extend_last(&[&text], span);
            }
            _ => self.push_token(Kind::Digits, text, span),
        }
    }

    /// A subscript becomes part of its word: `lb_f`, `H2O`.
    fn push_subscript(&mut self, text: &str, span: Span) {
        let joint = if text.starts_with(|c: char| c.is_ascii_digit()) { "" } else { "_" };
        match self.tokens.last() {
            Some(last) if last.kind == Kind::Word => {
                self.extend_last(&[joint, text], span);
                self.spaced = false;
            }
            _ => self.push(Kind::Word, format!("_{text}"), span),
        }
    }

    /// Breaks with nothing but markup between them are one break.
    fn push_break(&mut self, kind: Kind, span: Span) {
        match self.tokens.last_mut() {
            Some(last) if last.is_break() => {
                if kind == Kind::Paragraph {
                    last.kind = kind;
                }
            }
            _ => self.push(kind, "\n", span),
        }
        self.spaced = true;
    }
}
