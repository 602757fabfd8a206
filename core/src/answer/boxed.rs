//! What a box holds. Of the text around it, only what touches it counts: a sign, a bound, "not", "or" or another box.

use std::ops::Range;

use super::grammar::vocabulary::*;
use super::grammar::{Evidence, Misfit, Stated, pass_fillers, starts};
use super::marked::{Held, Marked};
use super::remarks::{is_choice, is_only_words};
use super::reply::Reply;
use super::{Answer, Basis};
use crate::syntax::{Cursor, Kind, Token};

/// The most tokens that lie between boxes given together, and about as many bytes.
const LONGEST_GAP: usize = 24;
const LONGEST_GAP_IN_BYTES: usize = 200;
const MOST_BOXES: usize = 16;

/// What stands against a value, at this place.
pub(super) enum Touch<'t> {
    Changes(Cursor<'t>),
    /// A bound, or an "or" with no second value.
    Opens(Cursor<'t>),
}

/// What the box holds that opens at token `at`.
pub(super) fn read_box(reply: &Reply<'_>, at: usize) -> Held {
    let index = reply.sentence_at(at);
    reply.rely_on(index);
    let end = at + 1 + reply.text.tokens()[at + 1..].iter().take_while(|token| token.style.boxed).count();
    let mut grammar = reply.grammar(index, Evidence::Mark);
    // A box that is never closed may end in a line break, which is in no sentence.
    grammar.sentence =
        reply.sentence(reply.sentence_at(end - 1).min(reply.count() - 1)).moved_to(grammar.sentence.at);
    let (opening, inside) = (grammar.sentence.moved_to(at), reply.within(at + 1..end));
    let refuse = |misfit, words, why| Some(Err(reply.refusal(misfit, words, why)));
    if opening.kind() == Kind::OpenEndedBox && end == reply.text.tokens().len() {
        return refuse(Misfit::Wording, opening, "the reply is cut off inside its box, at {}");
    } else if inside.kind() == Kind::End {
        return refuse(Misfit::Wording, opening.until(end), "the box is empty");
    }
    // The sign of `-\boxed{5}` and of `$\boxed{5}` is part of the value.
    let is_negated =
        opening.back(1).kind == Kind::Minus && !opening.peek().spaced && !opening.back(2).ends_value();
    let start = if is_negated || opening.back(1).text == "$" { opening.previous() } else { opening };
    let parsed = match grammar.statement(if start.at < at { start.until(end) } else { inside }) {
        // `\boxed{(c)} 5 m`
        Err(Misfit::Wording) if is_choice(inside) => Ok(grammar.statement(opening.ahead(1)).ok()?),
        Err(Misfit::Wording) if is_only_words(inside) => return None,
        parsed => parsed,
    };
    let read = parsed.and_then(|mut results| {
        let last = results.last_mut().ok_or(Misfit::Wording)?;
        let after = opening.moved_to(end.max(last.mention.tokens.end));
        last.aspect.read(&mut after.clone(), &last.mention.quantity);
        Ok((grammar.uncertainty(after, last)?.unwrap_or(after), results))
    });
    let (after, mut results) = match read {
        Ok(read) => read,
        Err(misfit) => return refuse(misfit, inside, "the box holds {}, which is not a single {noun}"),
    };
    let with = |place: Cursor<'_>| reply.within(place.at.min(at)..end.max(place.at + 1));
    // Among symbols, what stands beside the box multiplies it.
    let factor =
        Some(start.previous()).filter(|before| reply.sought.symbols.is_some() && is_factor(*before, start));
    match factor.map(Touch::Changes).or_else(|| touching_before(start)).or_else(|| touching_after(after)) {
        Some(Touch::Changes(place)) => {
            return refuse(Misfit::Wording, with(place), "{} changes or denies the value in the box");
        }
        Some(Touch::Opens(place)) => return refuse(Misfit::Open(with(place).span_to_end()), inside, ""),
        None if results[0].label.is_empty() => {
            results[0].label = label_before(grammar.sentence.until(start.at))
        }
        None => {}
    }
    Some(Ok(Marked { results, basis: Basis::Box, end: after.at, is_prose: false }))
}

fn is_factor(before: Cursor<'_>, opening: Cursor<'_>) -> bool {
    let token = before.peek();
    let gap = before.source().get(token.span.end..opening.peek().span.start).unwrap_or("$");
    token.is_italic()
        && !token.style.boxed
        && matches!(token.kind, Kind::Word | Kind::Digits | Kind::CloseGroup)
        && gap.trim().is_empty()
}

pub(super) fn touching_before(mut value: Cursor<'_>) -> Option<Touch<'_>> {
    let is_glued = !value.peek().spaced;
    while let Some(earlier) = ABOUT
        .before(value)
        .or_else(|| FILLER.before(value))
        .or(value.back(1).is("be").then(|| value.previous()))
    {
        value = earlier;
    }
    let (place, token) = (value.previous(), value.back(1));
    let changes = match token.kind {
        // In prose, a dash is dress.
        Kind::Minus => token.style.math || is_glued || value.back(2).kind == Kind::Digits,
        Kind::Digits => is_glued,
        Kind::OpenGroup | Kind::NotEquals => true,
        Kind::Word => {
            return BOUND.before(value).map(Touch::Opens).or_else(|| {
                [&NEGATION, &DENIAL, &ARITHMETIC].iter().find_map(|set| set.before(value)).map(Touch::Changes)
            });
        }
        _ => token.is_operator(),
    };
    (token.is_bound() || token.kind == Kind::PlusMinus)
        .then_some(Touch::Opens(place))
        .or(changes.then_some(Touch::Changes(place)))
}

/// A value after "or" is left to be weighed as a rival.
fn touching_after(mut cursor: Cursor<'_>) -> Option<Touch<'_>> {
    let token = cursor.peek();
    let changes = match token.kind {
        Kind::Minus => token.style.math || cursor.nth(1).kind != Kind::Word,
        Kind::Stop => token.style.math || token.text == "?",
        Kind::CloseGroup => true,
        Kind::Word => token.is_italic() && token.looks_like_variable() && !token.is_set_apart,
        _ => token.is_operator(),
    };
    cursor.eat(Kind::Comma);
    let offers_words = ALTERNATIVE.after(cursor).is_some_and(|mut other| {
        while other.eat(Kind::Comma) | pass_fillers(&mut other) {}
        other.kind() == Kind::Word && !other.peek().style.boxed && !DESCRIPTION.is_at(cursor)
    });
    if offers_words || (cursor.peek().is_any(&["or", "at"]) && OPEN_ENDED.is_at(cursor)) {
        return Some(Touch::Opens(cursor.ahead(1)));
    }
    // "\boxed{3} times" is a count.
    let is_count = cursor.peek().is("times") && !cursor.until(cursor.at + 2).has(Kind::Digits);
    (changes || DENIED.is_at(cursor) || (ARITHMETIC.is_at(cursor) && !is_count))
        .then(|| Touch::Changes(cursor.ahead(1)))
}

/// The tokens before the first `=` of the clause that a box ends, or else before its colon.
fn label_before(lead: Cursor<'_>) -> Range<usize> {
    let is_own = |place: &Cursor<'_>| {
        let is_pause = place.kind() == Kind::Comma && place.is_at_pause();
        !(is_pause || place.peek().style.boxed || place.kind() == Kind::Bullet)
    };
    let clause = lead.places().rev().take_while(is_own).last().unwrap_or(lead.at_end());
    let first = |kind: Kind| clause.places().find(|place| place.kind() == kind);
    clause.at..first(Kind::Equals).or_else(|| first(Kind::Colon)).unwrap_or(clause).at
}

/// The results of the box at `start`, after those of the boxes just before it, unless working or a "so" leads on from those.
pub(super) fn boxes_given_together(
    reply: &Reply<'_>,
    mut start: usize,
    mut results: Vec<Stated>,
) -> Result<Vec<Stated>, Answer> {
    if let Some(other) = results_to_beat(reply, start).iter().find(|other| other.differs_from(&results[0])) {
        return Err(reply.rivals([other.span(), results[0].span()]));
    }
    // A bare number in the last box is the answer, whatever an earlier box held.
    let stands_alone = results.iter().all(|stated| {
        stated.formula.is_none() && !stated.mention.quantity.has_unit() && !reply.is_of_kind_sought(stated)
    });
    let near = &reply.unread
        [reply.unread.floor_char_boundary(reply.unread.len().saturating_sub(LONGEST_GAP_IN_BYTES))..];
    for _ in (0..MOST_BOXES).filter(|_| !stands_alone) {
        let before = &reply.text.tokens()[..start];
        reply.ask_for_more_if(start < LONGEST_GAP && near.contains("box"));
        let is_near = before.iter().rev().take(LONGEST_GAP).any(|token| token.style.boxed);
        let Some(at) = is_near.then(|| before.iter().rposition(Token::is_box)).flatten() else { break };
        if let Some(Ok(earlier)) = read_box(reply, at) {
            let gap = reply.within(earlier.end..start);
            let is_worked = gap.has(Kind::Equals) && gap.has(Kind::Digits);
            let is_alternative = ALTERNATIVE.is_in(gap);
            if !is_alternative
                && (is_worked
                    || [&CONCLUSION, &OUTCOME, &NEXT_STEP, &RETRACTION].iter().any(|set| set.is_in(gap)))
            {
                break;
            }
            results[0].is_alternative |= is_alternative;
            results.splice(0..0, earlier.results);
        }
        start = at;
    }
    Ok(results)
}

/// Those of the box of an earlier case, or of the statement just before a box whose own words claim no result.
fn results_to_beat(reply: &Reply<'_>, at: usize) -> Vec<Stated> {
    let index = reply.sentence_at(at);
    let mut lead = reply.sentence(index).until(at);
    lead.skip_while(|token| matches!(token.kind, Kind::Bullet | Kind::Heading));
    if CASE.is_at(lead) {
        reply.ask_for_more_if(reply.unread.contains("box"));
        let earlier = reply.text.tokens()[..at]
            .iter()
            .rposition(Token::is_box)
            .and_then(|at| read_box(reply, at)?.ok());
        return earlier.map(|boxed| boxed.results).unwrap_or_default();
    }
    let opens_result =
        |start| is_any_at(&[&DEFINITE, &PRONOUN, &RESULT, &OUTCOME, &METHOD, &ANSWER, &QUALIFIER], start);
    let claims_result =
        || (lead.has(Kind::Equals) || starts(lead).any(opens_result)) && !OFF_TOPIC.is_in(lead);
    if lead.kind() == Kind::End || CONCLUSION.is_in(lead) || claims_result() {
        return Vec::new();
    }
    reply.before(index).and_then(|before| reply.statement(before, Evidence::Place).ok()).unwrap_or_default()
}
