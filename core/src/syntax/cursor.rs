//! A cheap, copyable position in a list of tokens. Backtracking is keeping a copy.

use std::borrow::Cow;

use super::token::Host;
use super::widen::with_partners;
use super::{Kind, Style, Token, Usage, WordKey};
use crate::Span;

static END: Token<'static> = Token {
    kind: Kind::End,
    text: Cow::Borrowed(""),
    key: WordKey::NONE,
    span: Span::new(0, 0),
    spaced: true,
    is_set_apart: false,
    style: Style { math: false, upright: false, text: false, usage: Usage::Open, boxed: false, bold: false },
    host: Host::Prose,
};

#[derive(Clone, Copy)]
pub(crate) struct Cursor<'t> {
    source: &'t str,
    tokens: &'t [Token<'t>],
    pub at: usize,
}

impl<'t> Cursor<'t> {
    pub(crate) fn new(source: &'t str, tokens: &'t [Token<'t>]) -> Self {
        Self { source, tokens, at: 0 }
    }

    pub(crate) fn source(self) -> &'t str {
        self.source
    }

    pub(crate) fn tokens(self) -> &'t [Token<'t>] {
        self.tokens
    }

    /// The tokens from here on.
    pub(crate) fn rest(self) -> &'t [Token<'t>] {
        self.tokens.get(self.at..).unwrap_or(&[])
    }

    /// The place after the last token.
    pub(crate) fn at_end(self) -> Self {
        self.moved_to(self.tokens.len())
    }

    /// The place of the token just passed, or else the start.
    pub(crate) fn previous(self) -> Self {
        self.moved_to(self.at.saturating_sub(1))
    }

    /// That of each token from here on.
    pub(crate) fn places(self) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (self.at..self.tokens.len()).map(move |at| self.moved_to(at))
    }

    /// Those that no bracket encloses. A bracket counts as the token that opens it.
    pub(crate) fn outermost(self) -> impl Iterator<Item = Self> {
        let mut depth = 0_usize;
        self.places().filter(move |place| {
            let is_outside = depth == 0;
            match place.kind() {
                Kind::Open | Kind::OpenGroup => depth += 1,
                Kind::Close | Kind::CloseGroup => depth = depth.saturating_sub(1),
                _ => {}
            }
            is_outside
        })
    }

    /// The index of the bracket that closes the one here.
    pub(crate) fn partner(self) -> Option<usize> {
        let mut depth = 0;
        let closes = |place: &Self| {
            depth += i32::from(place.kind() == Kind::Open) - i32::from(place.kind() == Kind::Close);
            depth == 0
        };
        (self.kind() == Kind::Open).then(|| self.places().find(closes))?.map(|close| close.at)
    }

    /// Whether a token from here on is of this kind.
    pub(crate) fn has(self, kind: Kind) -> bool {
        self.rest().iter().any(|token| token.kind == kind)
    }

    /// Whether a comma or a colon is here that is not inside a number or a name: `1,000`, `4:4:4`, `s_gen,comp`.
    pub(crate) fn is_at_pause(self) -> bool {
        let is_inside = |kind| self.back(1).kind == kind && self.nth(1).is_glued(kind);
        !is_inside(Kind::Digits)
            && (self.kind() == Kind::Colon || (self.kind() == Kind::Comma && !is_inside(Kind::Word)))
    }

    pub(crate) fn moved_to(self, at: usize) -> Self {
        Self { at, ..self }
    }

    pub(crate) fn ahead(self, count: usize) -> Self {
        self.moved_to(self.at + count)
    }

    /// The same position, with nothing to see from token `end` on.
    pub(crate) fn until(self, end: usize) -> Self {
        Self { tokens: &self.tokens[..end.min(self.tokens.len())], ..self }
    }

    pub(crate) fn peek(self) -> &'t Token<'t> {
        self.nth(0)
    }

    pub(crate) fn kind(self) -> Kind {
        self.peek().kind
    }

    pub(crate) fn nth(self, count: usize) -> &'t Token<'t> {
        self.tokens.get(self.at + count).unwrap_or(&END)
    }

    /// The token `count` places back; `back(1)` is the one just passed.
    pub(crate) fn back(self, count: usize) -> &'t Token<'t> {
        self.at.checked_sub(count).and_then(|at| self.tokens.get(at)).unwrap_or(&END)
    }

    pub(crate) fn bump(&mut self) -> &'t Token<'t> {
        let token = self.peek();
        self.at += usize::from(token.kind != Kind::End);
        token
    }

    pub(crate) fn eat(&mut self, kind: Kind) -> bool {
        self.eat_if(|token| token.kind == kind)
    }

    pub(crate) fn eat_if(&mut self, wanted: impl FnOnce(&Token<'t>) -> bool) -> bool {
        let found = self.kind() != Kind::End && wanted(self.peek());
        self.at += usize::from(found);
        found
    }

    pub(crate) fn skip_while(&mut self, wanted: impl Fn(&Token<'t>) -> bool) {
        while self.eat_if(&wanted) {}
    }

    /// The source of the tokens passed since `start`.
    pub(crate) fn span_since(self, start: Self) -> Span {
        if self.at > start.at {
            with_partners(start.peek().span.to(self.back(1).span), self.source)
        } else {
            self.span_here()
        }
    }

    /// The source of what is left, without the marks that open and close a sentence.
    pub(crate) fn span_to_end(mut self) -> Span {
        self.skip_while(|token| {
            token.is_break() || matches!(token.kind, Kind::Bullet | Kind::Heading | Kind::Tag)
        });
        let is_shown =
            |token: &Token<'_>| !token.is_break() && !matches!(token.kind, Kind::Tag | Kind::Period);
        self.moved_to(self.tokens.iter().rposition(is_shown).map_or(0, |last| last + 1)).span_since(self)
    }

    /// The next token's span, or the last one's when there is no next.
    pub(crate) fn span_here(self) -> Span {
        if self.kind() == Kind::End { self.back(1).span } else { self.peek().span }
    }

    /// Whether a box closed between the last token and the next.
    pub(crate) fn at_box_end(self) -> bool {
        self.back(1).style.boxed && !self.peek().style.boxed
    }
}
