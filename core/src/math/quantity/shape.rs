//! Whether a quantity in running text is part of something else: a name, a reference or a formula.

use super::{Mention, Shape, WrittenQuantity};
use crate::number::is_minus_word;
use crate::number::words::is_cardinal;
use crate::syntax::{Cursor, Kind, Token, Usage, WordSet};

/// Words after which a number names something and measures nothing.
#[rustfmt::skip]
const NUMBERED_THINGS: &WordSet = &WordSet::new(&[
    "step", "figure", "fig", "figs", "table", "equation", "eq", "eqn", "section", "sections", "chapter", "page", "pages",
    "pp", "part", "problem", "question", "exercise", "option", "case", "version", "room", "gate", "seat", "row",
    "platform", "apartment", "apt", "flat", "suite", "floor", "route", "appendix", "item", "rule", "article", "line",
    "lines", "class", "grade", "type", "phase", "model", "size", "vol", "method", "approach", "example", "state", "group",
    "groups",
]);

/// Words before which a number describes the answer and is not one.
const ABOUT_DIGITS: &WordSet =
    &WordSet::new(&["significant", "sig", "sf", "decimal", "decimals", "dp", "digits", "figures", "places"]);

const ORDINAL_ENDINGS: &[&str] = &["st", "nd", "rd", "th"];
const FUNCTIONS: &WordSet =
    &WordSet::new(&["sin", "cos", "tan", "ln", "log", "exp", "arcsin", "arccos", "arctan"]);

/// Words that go on with the sentence after a bare number.
#[rustfmt::skip]
pub(super) const SENTENCE_WORDS: &WordSet = &WordSet::new(&[
    "a", "about", "above", "according", "after", "again", "although", "am", "an", "and", "approx", "approximately", "are",
    "as", "assuming", "at", "based", "because", "before", "below", "but", "by", "can", "could", "exactly", "for", "from",
    "given", "has", "have", "here", "i", "if", "in", "indeed", "instead", "into", "is", "it", "might", "must", "not", "of",
    "on", "only", "or", "out", "over", "overall", "rather", "respectively", "rounded", "seems", "should", "since", "so",
    "than", "that", "the", "then", "therefore", "this", "thus", "times", "to", "total", "under", "using", "versus", "vs",
    "was", "we", "were", "when", "where", "which", "while", "will", "with", "without", "would",
]);

/// Words that change the number before them in a way that is not read.
const ARITHMETIC_WORDS: &WordSet = &WordSet::new(&[
    "squared",
    "cubed",
    "factorial",
    "halves",
    "quarters",
    "fifths",
    "plus",
    "minus",
    "divided",
    "multiplied",
]);

/// Words that make a number the operand of some arithmetic, straight before it or before an "of".
const MULTIPLES: &[&str] = &["twice", "thrice", "double", "triple"];
#[rustfmt::skip]
const PARTS: &WordSet = &WordSet::new(&[
    "half", "third", "thirds", "quarter", "quarters", "fifth", "fifths", "tenth", "tenths", "root", "reciprocal",
    "inverse", "%", "percent",
]);

pub(super) fn is_label(quantity: &WrittenQuantity, start: Cursor<'_>, end: Cursor<'_>) -> bool {
    let (before, first, next) = (start.back(1), start.peek(), end.peek());
    if first.kind != Kind::Digits || first.style.usage == Usage::Number {
        return false;
    }
    let joins_digits =
        |mark: &Token<'_>, digits: &Token<'_>| mark.is_glued(Kind::Colon) && digits.kind == Kind::Digits;
    let names_thing = before.is_any(NUMBERED_THINGS)
        || (before.kind == Kind::Period && start.back(2).is_any(&["fig", "eq", "no", "pp", "p", "vol"]));
    let has_real_unit = quantity.has_unit() && quantity.units().len() == 1 && end.back(1).spaced;
    let ending = start.nth(1);
    (names_thing && !has_real_unit && !first.style.boxed)
        || (!first.spaced
            && (before.text == "#"
                || before.text == "§"
                || (before.kind == Kind::Word && before.text != "pH" && !first.style.math)))
        || (!first.spaced
            && before.is_glued(Kind::Minus)
            && start.back(2).kind == Kind::Word
            && start.back(2).text.len() > 3
            && !first.style.math
            && !quantity.has_unit())
        || (!first.spaced && joins_digits(before, start.back(2)))
        || (joins_digits(next, end.nth(1)) && !end.nth(1).spaced)
        || (!ending.spaced && ending.is_any(ORDINAL_ENDINGS))
        || ending.is_any(ABOUT_DIGITS)
        || (ending.is_any(&["s", "d"])
            && start.nth(2).kind == Kind::Period
            && start.nth(3).is_any(&["f", "p"]))
}

/// Whether italic letters follow a coefficient such as `\frac{1}{2}` or `2\pi`, and only look like units.
pub(crate) fn is_algebra(start: Cursor<'_>, end: Cursor<'_>) -> bool {
    let tokens = &start.tokens()[start.at..end.at];
    let has_coefficient = start.kind() == Kind::Fraction
        || tokens.iter().any(|token| token.is("π") || token.kind == Kind::Root);
    let letters = tokens.iter().filter(|token| token.kind == Kind::Word && !token.is("π"));
    let has_root_of_letters =
        tokens.windows(3).any(|run| run[0].kind == Kind::Root && run[2].kind == Kind::Word);
    let is_rate = tokens.iter().any(|token| token.kind == Kind::Slash) && !has_root_of_letters;
    has_coefficient
        && !is_rate
        && letters.clone().count() > 1
        && letters.clone().all(|word| word.is_italic() && word.text.len() == 1)
}

/// Whether the bracket at the cursor holds an argument or a factor, and no aside.
pub(super) fn opens_formula(cursor: Cursor<'_>) -> bool {
    let before = cursor.back(1);
    let is_call = !cursor.peek().spaced && (before.ends_value() || before.is_any(FUNCTIONS));
    is_call
        || matches!(
            before.kind,
            Kind::Times | Kind::Dot | Kind::Slash | Kind::Caret | Kind::Root | Kind::Plus
        )
}

pub(super) fn follows_operator(mut cursor: Cursor<'_>, previous: Option<&Mention>) -> bool {
    let first = cursor.peek();
    while cursor.back(1).kind == Kind::Open {
        cursor.at -= 1;
    }
    let (before, earlier) = (cursor.back(1), cursor.back(2));
    let previous_touches =
        previous.is_some_and(|previous| previous.tokens.end == cursor.at && !previous.has_unknown_word);
    let previous = previous.filter(|previous| previous.tokens.end + 1 == cursor.at);
    match before.kind {
        Kind::Times | Kind::Dot | Kind::Slash | Kind::Caret | Kind::Root | Kind::Plus => true,
        // Between two plain values a dash may be a range, which is the answer reader's concern.
        Kind::Minus | Kind::PlusMinus => previous.map_or(earlier.ends_value(), |previous| {
            previous.shape != Shape::Alone || before.kind == Kind::PlusMinus
        }),
        // The π of `1/2π`, and the 5 of `2. 5 m`.
        Kind::Digits => !cursor.peek().spaced,
        Kind::Period => {
            first.kind == Kind::Digits
                && !before.spaced
                && earlier.kind == Kind::Digits
                && cursor.back(3).kind == Kind::Word
                && previous.is_some_and(|previous| previous.shape == Shape::Alone)
        }
        Kind::Close | Kind::CloseGroup => {
            !cursor.peek().spaced
                || (before.kind == Kind::CloseGroup && before.is_italic() && first.is_italic())
        }
        Kind::Word => {
            let is_factor = before.looks_like_variable()
                && before.text != "pH"
                && (!cursor.peek().spaced || before.text.starts_with('\\'));
            is_factor
                || before.is_any(FUNCTIONS)
                || (is_minus_word(before) && first.kind != Kind::Minus)
                || (before.is("half") && earlier.is("is"))
                || (is_cardinal(first) && (before.is("point") || previous_touches))
                || before.is_any(MULTIPLES)
                || (before.is("of") && earlier.is_any(PARTS))
                || (previous.is_some() && before.is_any(&["x", "times", "plus", "over"]))
        }
        _ => false,
    }
}

pub(super) fn precedes_operator(mut cursor: Cursor<'_>) -> bool {
    if cursor.at_box_end() {
        return false;
    }
    let last = cursor.back(1);
    let bracketed = cursor.kind() == Kind::Close;
    cursor.skip_while(|token| token.kind == Kind::Close);
    let (next, after) = (cursor.peek(), cursor.nth(1));
    let starts_formula = |token: &Token<'_>| {
        matches!(token.kind, Kind::Open | Kind::Fraction | Kind::Root)
            || (token.looks_like_variable() && !token.is_any(&["a", "I"]))
    };
    match next.kind {
        Kind::Times => !after.ends_clause() || next.spaced,
        Kind::Dot
        | Kind::Slash
        | Kind::Caret
        | Kind::Plus
        | Kind::PlusMinus
        | Kind::Root
        | Kind::Fraction => true,
        Kind::Minus => starts_formula(after) || (next.spaced && after.kind == Kind::End),
        Kind::Open => (!next.spaced && last.kind != Kind::Word) || (bracketed && after.kind == Kind::Digits),
        Kind::Digits => !next.spaced,
        Kind::Period => !next.spaced && after.is_glued(Kind::Word) && after.text.starts_with('\\'),
        Kind::Word if next.is_any(&["x", "times", "over"]) => {
            after.kind == Kind::Digits || (next.is("x") && last.kind == Kind::Digits)
        }
        // `four dollars fifty`
        Kind::Word if is_cardinal(next) && after.ends_clause() => true,
        Kind::Word if next.is_any(ARITHMETIC_WORDS) || next.is_any(FUNCTIONS) || next.is("π") => true,
        Kind::Word => {
            let is_next_label = after.kind == Kind::Equals && next.spaced;
            let is_set_as_factor = !next.spaced
                || (next.is_italic() && last.style.math)
                || (last.kind == Kind::Digits && after.kind != Kind::Word);
            let is_english =
                next.is_any(SENTENCE_WORDS) && next.spaced && (next.text.len() > 1 || !next.style.math);
            next.looks_like_variable()
                && is_set_as_factor
                && !is_next_label
                && !is_english
                && !is_formula(next, last)
        }
        _ => false,
    }
}

/// A chemical formula after a unit, as in `2 mol\ H_2O`.
fn is_formula(word: &Token<'_>, last: &Token<'_>) -> bool {
    last.kind == Kind::Word
        && word.text.len() > 1
        && word.text.starts_with(char::is_uppercase)
        && !word.text.contains('_')
}
