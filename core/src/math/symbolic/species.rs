//! A substance in square brackets, which is one symbol for its concentration: `[A]`, `[NO_2]`, `[Ca^{2+}]`.

use crate::syntax::{Cursor, Kind, Token};

/// That of `[Fe(CN)6^{3-}]`, with some to spare.
const LONGEST: usize = 12;

pub(super) struct Species {
    pub name: String,
    /// Whether a charge or a subscript shows that the brackets do more than group.
    pub is_marked: bool,
    /// The index of the token after it.
    pub end: usize,
}

/// The one whose opening bracket is at the cursor.
pub(super) fn species_at(open: Cursor<'_>) -> Option<Species> {
    let is_sign = |token: &Token<'_>| matches!(token.kind, Kind::Plus | Kind::Minus);
    let first = open.nth(1);
    (open.peek().text == "[" && first.kind == Kind::Word && first.text.starts_with(char::is_uppercase))
        .then_some(())?;
    let close = open.until(open.at + LONGEST).partner()?;
    let inside = open.until(close).ahead(1).rest();
    let is_shown =
        |token: &&Token<'_>| !matches!(token.kind, Kind::Caret | Kind::OpenGroup | Kind::CloseGroup);
    let is_charged = inside.iter().rfind(is_shown).is_some_and(is_sign);
    let fits = |token: &Token<'_>| {
        !token.spaced
            && (matches!(token.kind, Kind::Word | Kind::Digits)
                || is_charged && (is_sign(token) || !is_shown(&token)))
    };
    (inside.iter().all(fits) && inside.iter().filter(|token| is_sign(token)).count() <= 1).then_some(())?;
    let spelt = |token: &Token<'_>| {
        if token.kind == Kind::Minus { "-".to_owned() } else { token.text.replace('_', "") }
    };
    let letters: String = inside.iter().filter(is_shown).map(spelt).collect();
    let next = open.moved_to(close + 1).peek();
    let is_lowered = !next.spaced && (next.text.starts_with('_') || next.text == "0");
    Some(Species { name: format!("[{letters}]"), is_marked: is_charged || is_lowered, end: close + 1 })
}
