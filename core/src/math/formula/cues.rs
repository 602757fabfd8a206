//! What the tokens around a letter or a sign show it to be.

use super::signs::{JOINING_WORDS, function};
use crate::math::symbol::starts_symbol;
use crate::syntax::{Cursor, Kind, Token};

/// How many tokens back an `x` is looked for that shows the letter to be a symbol.
const FURTHEST_INTRODUCTION: usize = 80;
/// After one of these, `a` is a symbol and no article.
const NEVER_AFTER_ARTICLE: &[&str] = &["is", "of", "and", "in", "at", "for", "from", "to", "with"];

pub(super) fn is_operator(token: &Token<'_>) -> bool {
    use Kind::*;
    matches!(token.kind, Plus | Minus | PlusMinus | Times | Dot | Slash | Caret | Equals | Bound)
}

/// Whether the markup between two tokens sets them as far apart as `\quad` does.
pub(super) fn is_wide(gap: &str) -> bool {
    let spaces: usize =
        [r"\ ", r"\,", r"\;", r"\:", "~"].iter().map(|space| gap.matches(space).count()).sum();
    spaces > 2 || ["quad", "hspace", "hskip", "#h("].iter().any(|command| gap.contains(command))
}

/// Whether a sum or a product runs on over the edge at the cursor, from one display into the next.
pub(super) fn joins_displays(edge: Cursor<'_>) -> bool {
    edge.peek().text == "$$"
        && edge.back(1).style.math
        && matches!(edge.nth(1).kind, Kind::Plus | Kind::Minus | Kind::Times | Kind::Dot)
}

fn is_prose_word(token: &Token<'_>) -> bool {
    token.kind == Kind::Word && !token.style.math && !token.looks_like_variable()
}

pub(super) fn is_hyphen(minus: Cursor<'_>) -> bool {
    let is_long = |token: &Token<'_>| is_prose_word(token) && token.text.len() > 3;
    match minus.peek().spaced {
        true => minus.nth(1).spaced && minus.nth(1).style.math && is_long(minus.back(1)),
        false => is_long(minus.back(1)) || is_long(minus.nth(1)),
    }
}

/// A bracket in running text, or one that opens a remark in a formula.
pub(super) fn is_aside(open: Cursor<'_>) -> bool {
    let (before, token) = (open.back(1), open.peek());
    let is_text = !token.style.math || token.style.text;
    is_text
        && !is_operator(before)
        && (token.spaced && !token.style.math
            || token.style.text && (token.is_set_apart || starts_with_space(open))
            || is_prose_word(before) && !starts_symbol(before))
        && function(&before.text).is_none()
        && !is_operand(open)
}

/// Whether a sign of arithmetic follows the bracket, as in "is (3 m)^2".
fn is_operand(open: Cursor<'_>) -> bool {
    const LONGEST: usize = 16;
    let close = (1..LONGEST)
        .take_while(|&at| !is_prose_word(open.nth(at)) || open.nth(at).text.len() < 4)
        .find(|&at| open.nth(at).kind == Kind::Close);
    close.is_some_and(|at| {
        matches!(open.nth(at + 1).kind, Kind::Caret | Kind::Times | Kind::Dot | Kind::Slash)
            || open.nth(at + 1).is_glued(Kind::Open)
    })
}

/// `\text{ (Newton)}`. Mathematics shows no space that stands before the command.
fn starts_with_space(text: Cursor<'_>) -> bool {
    text.source()[..text.peek().span.start].ends_with(' ')
}

/// The point of `m.a`, which some write for a product.
pub(super) fn is_product_point(point: Cursor<'_>) -> bool {
    let next = point.nth(1);
    let is_operand =
        matches!(next.kind, Kind::Word | Kind::Open | Kind::Fraction | Kind::Root | Kind::Digits);
    let gap = point.source().get(point.peek().span.end..next.span.start).unwrap_or("");
    is_operand
        && !point.peek().style.text
        && next.is_italic()
        && !is_wide(gap)
        && !gap.contains(['\n', '\r', '$'])
}

fn is_between_values(letter: Cursor<'_>) -> bool {
    let (before, next) = (letter.back(1), letter.nth(1));
    let is_value = |token: &Token<'_>| {
        matches!(token.kind, Kind::Digits | Kind::Open | Kind::Close) || starts_symbol(token)
    };
    letter.peek().spaced && next.spaced && is_value(before) && is_value(next) && !is_prose_word(next)
}

/// An `x` between two values multiplies them, unless it stands before a letter and has just been used as a symbol.
pub(super) fn is_times_letter(letter: Cursor<'_>) -> bool {
    let is_symbol = |at: usize| letter.tokens()[at].is("x") && !is_between_values(letter.moved_to(at));
    let is_introduced = || (letter.at.saturating_sub(FURTHEST_INTRODUCTION)..letter.at).any(is_symbol);
    is_between_values(letter) && !(starts_symbol(letter.nth(1)) && is_introduced())
}

/// Whether a word of plain text is part of a formula. One of several letters must stand beside a sign.
pub(super) fn is_plain_symbol(word: Cursor<'_>, is_name: bool) -> bool {
    let (before, token, next) = (word.back(1), word.peek(), word.nth(1));
    let is_sign = |token: &Token<'_>| is_operator(token) && (token.kind != Kind::Minus || token.spaced);
    let is_worked = is_sign(before) || is_sign(next);
    if !token.looks_like_variable() {
        let is_in_formula = is_worked
            || before.looks_like_variable()
            || next.is_glued(Kind::Open)
            || matches!(before.kind, Kind::Digits | Kind::Open);
        return is_in_formula
            && (function(&token.text).is_some()
                || is_worked && (is_name || starts_symbol(token)) && !token.is_any(JOINING_WORDS));
    }
    let is_english = matches!(token.text.as_ref(), "a" | "A" | "I" | "à")
        && is_prose_word(next)
        && !next.is_any(NEVER_AFTER_ARTICLE);
    let follows_factor = before.looks_like_variable() && token.text != "a";
    starts_symbol(token)
        && (!is_english
            || is_sign(before)
            || follows_factor
            || is_sign(word.back(2)) && before.looks_like_variable())
}
