//! What may stand before a statement in its sentence: working that ends in a "so", and phrases that say how it was reached.

use super::vocabulary::*;
use crate::syntax::{Cursor, Kind};

/// How many places are tried as the end of a lead-in.
const MOST_STARTS: usize = 12;

/// Where the main clause may start: after the last "so", "which gives" or arrow, if all before that keeps to the physics, or at `start`.
pub(crate) fn clauses(start: Cursor<'_>) -> impl Iterator<Item = Cursor<'_>> {
    let conclusions = start.outermost().filter_map(|place| {
        let after = match place.kind() {
            Kind::Arrow => place.ahead(1),
            _ => CONCLUSION.after(place).or_else(|| OUTCOME.after(place))?,
        };
        // "The speed is therefore 5 m/s", "5 m or so" and "5 m in total" open no clause.
        let is_inside = place.back(1).is_any(&["is", "or", "be", "are"]) || place.peek().is("in");
        (place.at == start.at || !is_inside).then_some((place.at, after))
    });
    let last = conclusions.last().filter(|&(at, _)| !OFF_TOPIC.is_in(start.until(at)));
    let opens_with_it = last.is_some_and(|(at, _)| at == start.at);
    last.map(|(_, after)| after).into_iter().chain((!opens_with_it).then_some(start))
}

fn after_preamble(mut cursor: Cursor<'_>) -> Cursor<'_> {
    loop {
        // The comma of `,5 m` belongs to the number.
        let follows_word = cursor.back(1).kind == Kind::Word;
        let is_passed = PREAMBLE.eat(&mut cursor)
            || CONCLUSION.eat(&mut cursor)
            || cursor.eat_if(|token| {
                token.is_break() || (follows_word && matches!(token.kind, Kind::Comma | Kind::Colon))
            });
        if !is_passed {
            return cursor;
        }
    }
}

/// The places where the statement may start: at the cursor, and after each phrase that leads in to it.
pub(crate) fn starts(clause: Cursor<'_>) -> impl Iterator<Item = Cursor<'_>> {
    let first = after_preamble(clause);
    let is_method = METHOD.is_at(first);
    let words = first
        .outermost()
        .take_while(move |place| (is_method || GROUND.is_at(first)) && !OFF_TOPIC.is_at(*place));
    let later = words.skip(1).filter_map(move |last| {
        let start = after_preamble(last.ahead(1));
        // After "With m = 2 kg,", a value with no working is one more given.
        let is_given = start.kind() == Kind::Digits && !start.has(Kind::Equals);
        let ends_phrase = last.kind() == Kind::Colon || (last.is_at_pause() && !is_given);
        let needs_no_comma = || {
            is_method
                && is_any_at(&[&DEFINITE, &PRONOUN, &RESULT], start)
                && !is_any_at(&[&FUNCTION_WORD, &PREPOSITION, &METHOD, &NEGATION], last)
        };
        (ends_phrase || needs_no_comma()).then_some(start)
    });
    // "Dividing gives 5 m", "Plugging in v = 6 m/s gives 1.8 m"
    let yielded = first
        .outermost()
        .take_while(move |place| is_method && !OFF_TOPIC.is_at(*place))
        .filter(|place| YIELDS.is_at(*place));
    // A comma and the word before it may both end one phrase.
    let mut last = first.at;
    let later = later.filter(move |start| std::mem::replace(&mut last, start.at) != start.at);
    std::iter::once(first).chain(later).chain(yielded).take(MOST_STARTS)
}
