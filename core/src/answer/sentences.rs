//! Where a reply's sentences start and end. A line is a sentence, unless it plainly goes on.

use std::ops::Range;

use super::grammar::vocabulary::{DESCRIPTION, PREPOSITION, is_any_at};
use super::grammar::{LONGEST_UNIT, unit_set_apart};
use crate::Unit;
use crate::syntax::{Cursor, Kind, Token, WordSet};
use crate::units::Notation;

/// No finished sentence ends in one of these.
#[rustfmt::skip]
const UNFINISHED: &WordSet = &WordSet::new(&[
    "the", "of", "to", "by", "and", "or", "not", "than", "so", "is", "are", "be", "with", "for", "from", "that", "then", "times", "as",
    "at", "about", "approximately", "get", "gives", "equals", "yields", "have", "obtain",
]);
const ABBREVIATIONS: &WordSet =
    &WordSet::new(&["approx", "ca", "vs", "eq", "fig", "cf", "ans", "sig", "neg"]);

pub(super) fn sentences(mut cursor: Cursor<'_>, notation: &Notation) -> Vec<Range<usize>> {
    let mut found = Vec::with_capacity(16);
    cursor.skip_while(Token::is_break);
    let mut start = cursor.at;
    while cursor.kind() != Kind::End {
        cursor.skip_while(|token| {
            !matches!(token.kind, Kind::Period | Kind::Stop | Kind::Tag | Kind::Line | Kind::Paragraph)
        });
        let is_end = ends_sentence(cursor) && !goes_on_with_unit(cursor, notation);
        let end = cursor.at + usize::from(!cursor.peek().is_break());
        cursor.bump();
        if is_end {
            // The bracket of `(Rounded.)` and the marks of `?!` belong to the sentence that they close.
            let after = cursor.at;
            cursor.skip_while(|token| {
                after == end && (token.is_glued(Kind::Close) || token.is_glued(Kind::Stop))
            });
            found.push(start..end + cursor.at - after);
            cursor.skip_while(Token::is_break);
            start = cursor.at;
        }
    }
    let end = cursor.at - usize::from(cursor.back(1).is_break());
    found.extend((start < end).then_some(start..end));
    found
}

/// Whether the last sentence of some text that is not lexed may go on into the `next` one.
pub(super) fn may_go_on(text: &str, next: Cursor<'_>) -> bool {
    let text = text.trim_end();
    let may_be_unit = !next.has(Kind::Equals)
        && !next.has(Kind::Box)
        && !next.has(Kind::Colon)
        && next.rest().len() < 2 * LONGEST_UNIT;
    let ends_in_value =
        text.trim_end_matches('.').ends_with(|c: char| c.is_ascii_digit() || "$])}".contains(c));
    let word = &text[text.trim_end_matches(|c: char| c.is_ascii_alphabetic()).len()..];
    text.ends_with(['=', ',', '+', '/', '×'])
        || UNFINISHED.words.contains(&word)
        || (ends_in_value && may_be_unit)
}

fn goes_on_with_unit(cursor: Cursor<'_>, notation: &Notation) -> bool {
    matches!(cursor.back(1).kind, Kind::Digits | Kind::CloseGroup)
        && unit_set_apart(cursor, notation).is_some()
}

fn ends_sentence(cursor: Cursor<'_>) -> bool {
    let token = cursor.peek();
    match token.kind {
        Kind::Period => {
            let (before, next) = (cursor.back(1), cursor.nth(1));
            let is_initial = cursor.back(2).kind == Kind::Period && before.is_glued(Kind::Word);
            let is_short =
                is_initial || before.is_any(ABBREVIATIONS) || is_option(cursor) || is_inside_quantity(cursor);
            // Chinese has a wide full stop, and no space after it.
            let is_wide = token.span.of(cursor.source()) == "。";
            is_wide || next.is_break() || ((next.spaced || next.kind == Kind::Close) && !is_short)
        }
        // A `?` that closes no word may stand for a sign that was lost.
        Kind::Stop
            if token.text == "?"
                && (token.spaced || cursor.at == 0 || cursor.nth(1).is_glued(Kind::Digits)) =>
        {
            cursor.nth(1).is_break()
        }
        // `5! = 120`
        Kind::Stop if cursor.nth(1).is_equals() || cursor.nth(1).is_operator() => false,
        Kind::Stop => !(token.style.math && cursor.nth(1).style.math),
        Kind::Tag => token.text.starts_with('/'),
        Kind::Line | Kind::Paragraph => !goes_on_below(cursor),
        _ => false,
    }
}

/// The point of `100. g`, `lb. ft`, `2 in. long` and `T. rex`, and that of `2. 5 m`, which may be one number.
fn is_inside_quantity(point: Cursor<'_>) -> bool {
    let (before, next) = (point.back(1), point.nth(1));
    let is_whole = before.kind == Kind::Digits && point.back(2).kind != Kind::Period;
    let is_unit = || {
        Unit::is_symbol(&next.text)
            && (point.nth(2).ends_clause() || matches!(point.nth(2).kind, Kind::Slash | Kind::Caret))
    };
    match next.kind {
        Kind::Digits => is_whole,
        Kind::Word
            if before.text.len() == 1
                && before.text.starts_with(char::is_uppercase)
                && point.back(2).kind == Kind::Word =>
        {
            next.starts_lowercase()
        }
        Kind::Word
            if next.starts_lowercase()
                && (Unit::is_symbol(&before.text) || before.is_any(&["sq", "cu", "fl"])) =>
        {
            is_unit() || is_any_at(&[&PREPOSITION, &DESCRIPTION], point.ahead(1))
        }
        Kind::Word => is_whole && is_unit(),
        _ => false,
    }
}

/// The point of `C. 5 m`, after an option's letter and before its value.
fn is_option(point: Cursor<'_>) -> bool {
    let before = point.back(2);
    let is_named = matches!(before.kind, Kind::End | Kind::Bullet | Kind::Colon)
        || before.is_break()
        || before.is_box()
        || before.is_any(&["is", "option"]);
    is_named && matches!(point.back(1).text.as_bytes(), [b'A'..=b'J']) && point.nth(1).kind != Kind::Word
}

fn goes_on_below(end: Cursor<'_>) -> bool {
    use Kind::*;
    let (last, next) = (end.back(1), end.nth(1));
    let is_open = match last.kind {
        Equals | Comma | Plus | Minus | Slash | Dot | Caret | Open | OpenGroup | Arrow | Fraction | Tag => {
            true
        }
        Times => last.spaced,
        _ => last.starts_lowercase() && last.is_any(UNFINISHED),
    };
    let is_in_box = next.style.boxed && (last.style.boxed || last.is_box());
    is_in_box
        || next.kind == Equals
        || next.text == "per"
        || (is_open && !matches!(next.kind, Bullet | Heading | Bar | End))
}
