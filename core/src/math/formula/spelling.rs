//! Tokens to glyphs: the signs of a formula, and the edges that its markup shows.

use super::Relation;
use super::cues::{is_aside, is_hyphen, is_operator, is_product_point, is_wide, joins_displays};
use super::glyph::{Fence, Glyph, Pause, Shape};
use super::signs::{operator, sign};
use crate::Span;
use crate::math::symbol::starts_symbol;
use crate::syntax::{Cursor, Kind, VECTOR};
use crate::units::Notation;

pub(super) const LONGEST_WORD: usize = 40;
/// How many tokens a symbol with its arguments and the sign after it may be.
const LONGEST_SUBJECT: usize = 8;

pub(super) struct Speller<'t> {
    pub cursor: Cursor<'t>,
    pub notation: &'t Notation,
    /// The names of several letters that the author has declared.
    pub names: &'t [String],
    pub glyphs: Vec<Glyph<'t>>,
}

pub(super) fn glyphs<'t>(text: Cursor<'t>, notation: &'t Notation, names: &'t [String]) -> Vec<Glyph<'t>> {
    let mut speller =
        Speller { cursor: text, notation, names, glyphs: Vec::with_capacity(text.tokens().len()) };
    while speller.cursor.kind() != Kind::End {
        speller.mark_edge();
        if speller.unit().or_else(|| speller.spelled_quantity()).or_else(|| speller.number()).is_none() {
            speller.token();
        }
    }
    speller.glyphs
}

impl<'t> Speller<'t> {
    /// Adds a glyph for the tokens from `start` to the cursor.
    pub(super) fn push(&mut self, shape: Shape<'t>, start: Cursor<'t>) {
        let first = start.peek();
        if matches!(shape, Shape::Text) && self.last_is(|last| matches!(last, Shape::Text)) {
            return;
        }
        self.glyphs.push(Glyph {
            shape,
            span: if self.cursor.at > start.at {
                first.span.to(self.cursor.back(1).span)
            } else {
                first.span
            },
            tokens: (start.at, self.cursor.at),
            spaced: first.spaced,
            is_set_apart: first.is_set_apart,
            is_math: first.style.math,
        });
    }

    /// Adds a glyph for a part of the token that was just passed.
    pub(super) fn push_part(&mut self, shape: Shape<'t>, span: Span, is_first: bool) {
        self.push(shape, self.cursor.moved_to(self.cursor.at - 1));
        if let Some(glyph) = self.glyphs.last_mut() {
            glyph.span = span;
            glyph.spaced &= is_first;
            glyph.is_set_apart &= is_first;
        }
    }

    pub(super) fn last_is(&self, wanted: impl FnOnce(&Shape<'t>) -> bool) -> bool {
        self.glyphs.last().is_some_and(|last| wanted(&last.shape))
    }

    /// The last glyphs of the formula so far, the latest first.
    pub(super) fn formula(&self) -> impl Iterator<Item = &Glyph<'t>> {
        self.glyphs.iter().rev().take(LONGEST_WORD).take_while(|own| !matches!(own.shape, Shape::Text))
    }

    /// Marks what the tokens do not show: the end of one formula and the start of the next, or a column's edge.
    fn mark_edge(&mut self) {
        let (before, token) = (self.cursor.back(1), self.cursor.peek());
        let gap = self.cursor.source().get(before.span.end..token.span.start).unwrap_or("");
        if !before.style.math && !token.style.math {
            if gap.len() > 2 && gap.trim().is_empty() && !is_operator(before) && !is_operator(token) {
                self.push(Shape::Text, self.cursor);
            }
            return;
        }
        if joins_displays(self.cursor)
            || joins_displays(self.cursor.moved_to(self.cursor.at.saturating_sub(1)))
        {
            return;
        }
        let changes_mode =
            before.style.math != token.style.math || gap.contains(['$', '`']) || gap.contains(r"\)");
        let is_joined = is_operator(before) || is_operator(token) || self.unit_here().is_some();
        let is_column = token.kind == Kind::Minus
            && !is_operator(before)
            && !before.is_break()
            && (gap.contains('&') || gap.contains("quad"))
            && !gap.contains(['\n', '\r']);
        if changes_mode
            && (!is_joined
                || gap.contains(['\n', '\r']) && !is_operator(before) && token.kind != Kind::Equals)
        {
            self.push(Shape::Text, self.cursor);
            // `div $j$`
            if !before.style.math && before.kind == Kind::Word && operator(&before.text).is_some() {
                self.push(Shape::Operand, self.cursor);
            }
        } else if token.is_set_apart
            && self.last_is(|last| matches!(last, Shape::Unit(_)))
            && self.cursor.nth(1).kind == Kind::Equals
        {
            // `p = 25 bar \ v = …`
            self.push(Shape::Pause(Pause::Gap), self.cursor);
        } else if token.is_set_apart && is_wide(gap) && !is_joined && !before.is_break() {
            self.push(Shape::Pause(Pause::Gap), self.cursor);
        } else if gap.contains('&')
            && !is_joined
            && !before.is_break()
            && !gap.contains(r"\\")
            && token.is_italic()
            && token.kind == Kind::Word
        {
            self.push(Shape::Pause(Pause::Column), self.cursor);
        } else if is_column && before.style.math && !gap.contains(r"\\")
            || !is_joined && self.may_start_anew(gap)
        {
            self.push(Shape::Obstacle, self.cursor);
        }
    }

    /// Whether a second equation may start here, with only a new line or a space of the author's own before it.
    fn may_start_anew(&self, gap: &str) -> bool {
        let is_parted = gap.contains(['\n', '\r'])
            || self.cursor.peek().is_set_apart && gap.contains(char::is_alphabetic);
        let mut subject = (0..LONGEST_SUBJECT).map(|at| self.cursor.nth(at));
        is_parted
            && starts_symbol(self.cursor.peek())
            && !self.last_is(|last| matches!(last, Shape::Pause(_)))
            && subject
                .find(|own| is_operator(own) || own.is_break())
                .is_some_and(|own| own.kind == Kind::Equals)
            && self.formula().any(Glyph::is_relation)
    }

    /// Passes the words that end a row, where the next row goes on with its equation.
    fn pass_remark(&mut self) -> bool {
        let mut end = self.cursor;
        end.skip_while(|token| token.style.text);
        let is_remark =
            end.at > self.cursor.at && end.kind() == Kind::Line && end.nth(1).kind == Kind::Equals;
        self.cursor = if is_remark { end } else { self.cursor };
        is_remark
    }

    pub(super) fn token(&mut self) {
        let start = self.cursor;
        let token = self.cursor.bump();
        let is_math = token.style.math;
        let relation = Shape::Relation;
        let is_between_values = self.cursor.kind() == Kind::Digits
            && self.last_is(|last| matches!(last, Shape::Unit(_) | Shape::Number(_)));
        let is_parallel = || {
            matches!(token.text.as_ref(), r"\parallel" | "∥")
                || matches!(token.span.of(start.source()), r"\|" | "‖")
        };
        if token.kind == Kind::Separator && self.pass_remark() {
            return;
        }
        let shape = match (token.kind, token.text.as_ref()) {
            _ if is_between_values && is_parallel() => Shape::Parallel,
            (Kind::Word, _) => return self.word(start),
            (Kind::Minus, _) if !is_math && is_hyphen(start) => Shape::Text,
            (Kind::Minus, "--") if is_math => Shape::Obstacle,
            (Kind::Plus, _) => Shape::Plus,
            (Kind::Minus, _) => Shape::Minus,
            (Kind::PlusMinus, _) => Shape::PlusMinus,
            (Kind::Times | Kind::Dot, _) => Shape::Times,
            // Where nothing is divided, or among fields, it is a divergence.
            (Kind::Slash, "÷")
                if is_math
                    && (is_operator(start.back(1))
                        || !start.back(1).style.math
                        || self.last_is(|last| matches!(last, Shape::Pause(_) | Shape::Open(_)))
                        || self.formula().any(|own| matches!(own.shape, Shape::Nabla(_)))
                        || self.cursor.peek().text.contains(VECTOR)) =>
            {
                Shape::Nabla(1)
            }
            (Kind::Slash, _) => Shape::Slash,
            (Kind::Caret, _) => Shape::Caret,
            (Kind::Fraction, _) => Shape::Fraction,
            (Kind::Root, degree) => degree.parse().map_or(Shape::Operand, Shape::Root),
            (Kind::Open, _) if is_aside(start) => Shape::Text,
            (Kind::Open, text) => Shape::Open(if text == "[" { Fence::Square } else { Fence::Round }),
            (Kind::Close, text) => Shape::Close(if text == "]" { Fence::Square } else { Fence::Round }),
            (Kind::OpenGroup, _) => Shape::Open(Fence::Hidden),
            (Kind::CloseGroup, _) => Shape::Close(Fence::Hidden),
            (Kind::Equals, "=" | "≡" | "==") => relation(Relation::Equal),
            (Kind::Equals, "≈") => relation(Relation::Near),
            (Kind::Equals, "≥" | ">=") | (Kind::Bound, "<" | ">" | "≪") => relation(Relation::Order),
            (Kind::Equals | Kind::NotEquals | Kind::Bound, _) => relation(Relation::Loose),
            (Kind::Colon, _) if self.cursor.kind() == Kind::Equals => return,
            (Kind::Box | Kind::OpenEndedBox, _) => return,
            (Kind::Bar, "|") if is_math => Shape::Bar,
            // Chinese sets the name of a quantity before its symbol.
            (Kind::Other, text)
                if token.style.text
                    && text.starts_with(char::is_alphabetic)
                    && !is_operator(start.back(1)) =>
            {
                Shape::Text
            }
            (Kind::Other, text) if is_math || !matches!(sign(text), Shape::Obstacle) => sign(text),
            _ if joins_displays(start) => Shape::Pause(Pause::Row),
            _ if !is_math => Shape::Text,
            (Kind::Period, _) if is_product_point(start) => Shape::Times,
            // The rest of `Ω . m`.
            (Kind::Period, _) if token.style.upright && self.cursor.peek().style.upright => Shape::Operand,
            (Kind::Period | Kind::Comma | Kind::Semicolon | Kind::Arrow, _) => Shape::Pause(Pause::Comma),
            // That of `ΣF = 0: R - 12 = 0` is no ratio's.
            (Kind::Colon, _)
                if start.back(1).style.text
                    || start.back(1).text == "0" && start.back(2).kind == Kind::Equals =>
            {
                Shape::Pause(Pause::Comma)
            }
            (Kind::Line, _) => Shape::Pause(Pause::Row),
            (Kind::Separator, "&") if token.span.of(start.source()) == "&" => Shape::Pause(Pause::Column),
            (Kind::Separator, "&") => Shape::Pause(Pause::Gap),
            (Kind::Separator, ";")
                if start.back(1).kind == Kind::Other
                    && !token.span.of(start.source()).starts_with(r"\begin") =>
            {
                // What follows a matrix is multiplied by it.
                self.push(Shape::Text, start);
                Shape::Operand
            }
            (Kind::Ellipsis | Kind::Stop, _) => Shape::Operand,
            (Kind::Colon | Kind::Bar, _) => Shape::Obstacle,
            _ => Shape::Text,
        };
        self.push(shape, start);
    }
}
