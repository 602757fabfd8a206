//! Statements in mathematics: what sets them apart, and what only aligns or continues one.

use super::Lexer;
use crate::Span;
use crate::syntax::{Kind, Token};

const LONGEST_UNIT: usize = 24;

/// How firmly two stretches are set apart.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Edge {
    /// `\quad` or `&`, which are also put beside signs.
    Space,
    /// The edge of a display, or the `&&` before another column. The next may carry on with a sign.
    Display,
    Cell,
}

impl Edge {
    const MARKS: [&str; 3] = ["&", "$$", ";"];

    fn of(token: &Token<'_>) -> Option<Self> {
        let edges = [Self::Space, Self::Display, Self::Cell];
        edges
            .into_iter()
            .find(|&edge| token.kind == Kind::Separator && token.text == Self::MARKS[edge as usize])
    }
}

impl Lexer<'_> {
    pub(super) fn separate(&mut self, edge: Edge, span: Span) {
        // Between formulas a space multiplies, so a wider one has to show.
        let is_wide = self.expects_formula() && edge == Edge::Space && span.end - span.start > "&".len();
        if (self.document.is_some() || is_wide) && self.declared.is_none() {
            let earlier = self.tokens.pop_if(|last| last.kind == Kind::Separator);
            let edge = earlier.as_ref().and_then(Edge::of).map_or(edge, |earlier| earlier.max(edge));
            self.spaced = true;
            self.push(Kind::Separator, Edge::MARKS[edge as usize], span);
        }
        self.set_apart();
    }
}

fn is_operator(token: &Token<'_>) -> bool {
    matches!(token.kind, Kind::Plus | Kind::Minus | Kind::Times | Kind::Dot | Kind::Slash)
}

/// Whether the letters that start `tokens` are all that is left of a side, as the unit of `4500 \quad J/mol` is.
fn is_tail(tokens: &[Token<'_>]) -> bool {
    use Kind::*;
    let is_in_unit = |token: &&Token<'_>| {
        token.style.math
            && matches!(token.kind, Word | Caret | Slash | Dot | Minus | Digits | OpenGroup | CloseGroup)
    };
    let length = tokens.iter().take(LONGEST_UNIT).take_while(is_in_unit).count();
    let ends_side =
        |end: &Token<'_>| !end.style.math || end.is_break() || matches!(end.kind, Separator | Plus | Period);
    tokens[0].kind == Word
        && tokens[0].is_italic()
        && !tokens[0].text.contains('_')
        && tokens.get(length).is_none_or(ends_side)
}

/// Whether the statement goes on from `before` to `after`, across an edge.
fn continues(edge: Edge, before: &Token<'_>, after: &Token<'_>) -> bool {
    let is_open = is_operator(before) || before.kind == Kind::Equals || after.kind == Kind::Equals;
    let is_unit = before.kind != Kind::Word
        && after.kind == Kind::Word
        && after.text.len() < 4
        && after.style.upright
        && after.style.math;
    let is_bracket = matches!(before.kind, Kind::Open | Kind::OpenGroup)
        || matches!(after.kind, Kind::Close | Kind::CloseGroup);
    match edge {
        Edge::Space => is_open || is_operator(after) || is_unit || is_bracket,
        Edge::Display => is_open && before.style.math && after.style.math,
        Edge::Cell => false,
    }
}

/// Drops the separators and the ends of rows that lie inside a statement.
pub(super) fn join_continuations(tokens: &mut Vec<Token<'_>>) {
    let is_dropped = |at: usize| {
        let (token, before, after) = (&tokens[at], tokens.get(at.checked_sub(1)?)?, tokens.get(at + 1)?);
        Some(match Edge::of(token) {
            Some(edge) => {
                let is_before_unit = edge == Edge::Space
                    && matches!(before.kind, Kind::Digits | Kind::Close)
                    && is_tail(&tokens[at + 1..]);
                before.is_break() && edge != Edge::Cell
                    || after.is_break()
                    || is_before_unit
                    || continues(edge, before, after)
            }
            // A row that starts with a sign after its `&` goes on with the one above.
            None if token.kind == Kind::Line && token.style.math => {
                let is_indented_sign =
                    Edge::of(after) == Some(Edge::Space) && tokens.get(at + 2).is_some_and(is_operator);
                let is_raised = at > 1 && tokens[at - 2].kind == Kind::Caret;
                (is_operator(before) && !is_raised) != is_indented_sign
            }
            None => false,
        })
    };
    let dropped: Vec<bool> = (0..tokens.len()).map(|at| is_dropped(at) == Some(true)).collect();
    let mut dropped = dropped.into_iter();
    tokens.retain(|_| dropped.next() == Some(false));
}
