//! Whether the first side of `… = value` names that value, or is a formula that is still to be solved.

use crate::math::quantity::read_quantity;
use crate::syntax::{Cursor, Kind, Token};
use crate::units::Notation;

const FUNCTIONS: &[&str] = &["sin", "cos", "tan", "cot", "sec", "ln", "log", "exp", "sinh", "cosh", "tanh"];

pub(crate) fn is_function(token: &Token<'_>) -> bool {
    token.kind == Kind::Root || FUNCTIONS.contains(&token.text.trim_start_matches('\\'))
}

/// Whether digits start a number, and are not the end of a name such as `h1`.
pub(crate) fn is_number(place: Cursor<'_>) -> bool {
    place.kind() == Kind::Digits && (place.peek().spaced || place.back(1).kind != Kind::Word)
}

/// Whether a sign adds or subtracts, and is no hyphen and no mark such as that of `Na^+`.
fn is_sum(place: Cursor<'_>) -> bool {
    let is_long = |token: &Token<'_>| token.kind == Kind::Word && !token.looks_like_variable();
    let is_hyphen =
        !place.peek().spaced && [place.back(1), place.nth(1), place.nth(2)].into_iter().any(is_long);
    matches!(place.kind(), Kind::Plus | Kind::Minus) && !is_hyphen && place.back(1).kind != Kind::Caret
}

/// `T_2 - T_1`, which is as much a name as `ΔT` is.
fn is_change(side: Cursor<'_>) -> bool {
    let letter = |token: &Token<'_>| token.text.chars().next();
    matches!(side.rest(), [first, sign, second] if sign.kind == Kind::Minus && letter(first) == letter(second))
}

/// Whether a side works on a symbol, as `3x`, `x/2`, `sin θ` and `x + y` do. `v_1/v_2` and `h(425 °C)` are names.
/// Without `has_unit`, the value is a bare number, and so the `m` of `3m` is no metre.
pub(crate) fn is_formula(side: Cursor<'_>, has_unit: bool, notation: &Notation) -> bool {
    let (mut has_symbol, mut has_number, mut has_operator, mut has_function) = (false, false, false, false);
    let mut cursor = side;
    while cursor.kind() != Kind::End {
        let (token, start) = (cursor.peek(), cursor);
        if is_number(start) && read_quantity(&mut cursor, notation).is_some() {
            let is_glued = |token: &Token<'_>| token.looks_like_variable() && !token.spaced;
            let unit_may_be_symbol = !has_unit && cursor.at > start.at + 1 && is_glued(cursor.back(1));
            if unit_may_be_symbol || is_symbol(cursor) {
                return true;
            }
            has_number = true;
            continue;
        }
        has_symbol |= is_symbol(start);
        has_function |= is_function(token);
        has_operator |= token.is_operator() && (token.kind != Kind::Minus || is_sum(start));
        let has_argument = token.kind == Kind::Word && !is_function(token) && start.nth(1).kind == Kind::Open;
        cursor.at = has_argument.then(|| start.ahead(1).partner()).flatten().unwrap_or(start.at) + 1;
    }
    let has_sum = || side.outermost().any(is_sum) && !is_change(side);
    has_symbol && (has_function || (has_number && has_operator) || has_sum())
}

fn is_symbol(place: Cursor<'_>) -> bool {
    let (token, next) = (place.peek(), place.nth(1));
    let is_times =
        token.is("x") && token.spaced && next.spaced && matches!(next.kind, Kind::Digits | Kind::Open);
    token.looks_like_variable() && !token.is("π") && !is_times && !is_function(token)
}
