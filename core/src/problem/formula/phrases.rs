//! The turns of phrase that questions have and other texts seldom do: "Find its speed", "The radius is r".

use crate::read::namings::{ALTERING, is_modifier};
use crate::read::nouns::first_noun;
use crate::syntax::{Cursor, Kind, Phrases};
use crate::{Dimension, Unit};

/// How many words may describe a noun before it.
const MOST_MODIFIERS: usize = 3;
/// How many tokens may lie between the start of a subject and its verb.
const LONGEST_SUBJECT: usize = 10;

static REQUEST: Phrases = Phrases::new(
    "find|calculate|compute|determine|derive|obtain|write|give|state|express|estimate|show|what|how|which",
);
/// After a request, it only says how to answer.
static ANSWER: Phrases = Phrases::new("it; your|the answer|result");
/// May stand before a noun, and leaves its kind as it is.
static LEAD: Phrases = Phrases::new(
    "is|are|was|down|exactly|the|its|their|his|her|whose|an+expression+for|a+formula+for|magnitude+of|size+of",
);
/// After one of these, the noun is whole.
static SEQUEL: Phrases = Phrases::new(
    "of|in|on|at|for|to|from|between|across|through|after|when|just|that|does|is|are|do|will|must|needed|required|stored|as|there",
);
const MEASURES: &[(&str, &[&str])] =
    &[("far", &["m"]), ("high", &["m"]), ("deep", &["m"]), ("long", &["s", "m"]), ("fast", &["knot", "Hz"])];

/// The kinds of the noun that the words at the cursor are about, unless their sentence makes something else of it.
fn kinds_at(mut words: Cursor<'_>) -> Option<Vec<Dimension>> {
    while LEAD.eat(&mut words) {}
    let describes = |word: Cursor<'_>| {
        is_modifier(word.peek()) && !word.peek().is_any(ALTERING) && !word.peek().looks_like_variable()
    };
    let starts = words
        .places()
        .take(MOST_MODIFIERS + 1)
        .take_while(|start| start.at == words.at || describes(start.previous()));
    let is_whole =
        |end: Cursor<'_>| end.kind() != Kind::Word || end.peek().looks_like_variable() || SEQUEL.is_at(end);
    let (end, kinds) = starts.filter_map(first_noun).find(|(end, _)| is_whole(*end))?;
    let mut rest = end.rest().iter().take_while(|token| !matches!(token.kind, Kind::Period | Kind::Stop));
    (!rest.any(|word| word.is_any(&["per", "and", "ratio", "multiple", "units", "fraction"])))
        .then_some(kinds)
}

/// What the answer may be, where a question asks for just one thing and names it.
pub(super) fn asked_kinds(text: Cursor<'_>) -> Vec<Dimension> {
    let mut requests =
        text.places().filter_map(|place| REQUEST.after(place)).filter(|rest| !ANSWER.is_at(*rest));
    let (Some(rest), None) = (requests.next(), requests.next()) else { return Vec::new() };
    match MEASURES.iter().find(|(word, _)| rest.back(1).is("how") && rest.peek().is(word)) {
        Some((_, units)) => units.iter().filter_map(|name| Some(*Unit::named(name)?.dimension())).collect(),
        None => kinds_at(rest).unwrap_or_default(),
    }
}

/// The kinds of the subject of "the speed of the cart is", where that stands before the cursor.
pub(super) fn subject_kinds(symbol: Cursor<'_>) -> Option<Vec<Dimension>> {
    let verb = Some(symbol.previous()).filter(|verb| verb.peek().is_any(&["is", "be", "equals"]))?;
    let is_break = |place: Cursor<'_>| {
        place.kind() != Kind::Word && place.kind() != Kind::Minus
            || place.peek().is_any(&["and", "where", "if"])
    };
    let clause =
        (verb.at.saturating_sub(LONGEST_SUBJECT)..verb.at).rev().map(|at| verb.until(verb.at).moved_to(at));
    // The "the" of "of the cart" opens no subject.
    let opens = |start: &Cursor<'_>| {
        start.at == 0 || is_break(start.previous()) || LEAD.is_at(*start) && !SEQUEL.is_at(start.previous())
    };
    clause.take_while(|place| !is_break(*place)).filter(opens).find_map(kinds_at)
}

/// Whether a noun for a quantity ends at the cursor.
pub(super) fn follows_noun(word: Cursor<'_>) -> bool {
    let starts = (word.at.saturating_sub(MOST_MODIFIERS)..word.at).map(|at| word.until(word.at).moved_to(at));
    starts.filter_map(first_noun).any(|(end, kinds)| end.at == word.at && !kinds.is_empty())
        || subject_kinds(word).is_some()
}
