//! The value that a refused reply most likely means. It is only ever shown to a person, and earns nothing.

use super::Answer;
use super::grammar::vocabulary::*;
use super::reply::Reply;
use super::sentences::sentences;
use crate::Span;
use crate::math::quantity::{Mention, Shape, mentions};
use crate::syntax::{Cursor, Kind, Piece, tokenize_pieces};

/// It is looked for in so many tokens at the end of a reply.
const REACH: usize = 64;
/// How many bytes at the start of a reply may give its answer in bold.
const OPENING: usize = 400;
/// How many words before a value may show it to be denied or someone else's.
const LONGEST_CLAUSE: usize = 8;

/// Adds the likeliest value to a refusal that names none.
pub(super) fn with_likeliest(reply: &Reply<'_>, mut refusal: Answer) -> Answer {
    if let Answer::Missing { likeliest: likeliest @ None, .. } = &mut refusal
        && !reply.wants_more.get()
    {
        let opening = opening_values(reply, true).into_iter().find(|first| reply.sought.wants_mention(first));
        *likeliest = opening.or_else(|| best_at_end(reply)).map(|best| best.quantity.span);
    }
    refusal
}

fn best_at_end(reply: &Reply<'_>) -> Option<Mention> {
    let count = reply.text.tokens().len();
    let mut found = mentions(reply.text.moved_to(count.saturating_sub(REACH)), &reply.settings.notation);
    found.retain(|mention| mention.shape == Shape::Alone);
    let has_wanted = found.iter().any(|mention| reply.sought.wants_mention(mention));
    found.retain(|mention| !has_wanted || reply.sought.wants_mention(mention));
    // A last paragraph that is short may only comment on the one before.
    reply.ask_for_more_if(count < if has_wanted { REACH / 4 } else { REACH / 2 });
    found.into_iter().max_by_key(|mention| merit(reply, mention))
}

/// The value that is all of the reply's first sentence and, if `with_bold`, those that this sets in bold.
pub(super) fn opening_values(reply: &Reply<'_>, with_bold: bool) -> Vec<Mention> {
    let (source, notation) = (reply.text.source(), &reply.settings.notation);
    let opening = reply.opening.of(source).trim_start();
    let start = reply.opening.end - opening.len();
    let first_line = opening[..opening.floor_char_boundary(OPENING)].lines().next().unwrap_or("");
    let has_bold = || first_line.split("**").skip(1).step_by(2).any(|bold| bold.contains(char::is_numeric));
    if !(first_line.trim_start_matches(['*', '$', '-']).starts_with(char::is_numeric)
        || (with_bold && has_bold()))
    {
        return Vec::new();
    }
    let tokens = tokenize_pieces(source, &[Piece::new(Span::new(start, start + first_line.len()), false)]);
    let text = Cursor::new(source, &tokens);
    let end = sentences(text, notation).first().map_or(0, |first| first.end);
    // The `1.` of a numbered step is no value.
    let is_alone = |found: &Mention| {
        found.tokens.start == 0
            && (found.tokens.end == end || (found.tokens.end + 1 == end && found.quantity.unit.is_some()))
    };
    let mut found = mentions(text.until(end), notation);
    found.retain(|found| is_alone(found) || (with_bold && tokens[found.tokens.start].style.bold));
    found
}

/// Of values with equal merit, the last is taken.
fn merit(reply: &Reply<'_>, mention: &Mention) -> [bool; 5] {
    let value = reply.text.moved_to(mention.tokens.start);
    let start = ABOUT.before(value).or_else(|| FILLER.before(value)).unwrap_or(value);
    let (before, after) = (start.back(1), reply.text.moved_to(mention.tokens.end));
    let mut clause = (start.at.saturating_sub(LONGEST_CLAUSE)..start.at)
        .rev()
        .map(|at| start.moved_to(at))
        .take_while(|place| place.kind() == Kind::Colon || !place.peek().ends_clause());
    let is_concluded = clause.clone().any(|place| CONCLUSION.is_at(place));
    let is_disowned = clause.any(|place| is_any_at(&[&OFF_TOPIC, &NEGATION, &EXCLUSION], place));
    let is_described =
        before.is_any(&["the", "than", "original", "each", "with", "from"]) || after.peek().is("each");
    let follows_verb =
        is_any_at(&[&COPULA, &MEASURES, &RESULT, &YIELDS], start.previous()) || before.is("get");
    let is_stated = follows_verb
        || before.is("so")
        || before.is_break()
        || matches!(before.kind, Kind::Equals | Kind::Colon | Kind::Arrow);
    [
        value.peek().style.bold || value.peek().style.boxed,
        !is_described,
        !is_disowned,
        is_stated || after.nth(1).kind == Kind::End,
        is_concluded,
    ]
}
