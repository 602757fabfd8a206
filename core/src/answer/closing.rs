//! The answer of a reply with no mark: the whole of it, or its last sentence, which only listed remarks may follow.

use super::boxed::touching_before;
use super::grammar::vocabulary::*;
use super::grammar::{Evidence, Misfit, Parsed, Stated};
use super::likeliest::{opening_values, with_likeliest};
use super::remarks::{MOST_REMARKS, is_remark, is_result_in_words};
use super::reply::Reply;
use super::{Answer, Basis};
use crate::math::quantity::{Shape, mentions};
use crate::syntax::{Cursor, Kind, Token};

/// How many lines above the last are looked at as results beside it.
const MOST_LINES: usize = 64;
/// The same, where no label is looked for.
const MOST_RIVAL_LINES: usize = 8;

pub(super) fn closing_answer(reply: &Reply<'_>) -> Answer {
    let chosen = closing_results(reply).and_then(|(index, mut results)| {
        let basis = basis_of(reply, &results)?;
        // In "m = 2 kg, a = 3 m/s², F = 2 × 3 = 6 N", the others are givens.
        let is_given = |stated: &Stated| !stated.is_worked_out && !reply.is_named(stated);
        if matches!(&results[..], [givens @ .., last] if last.is_worked_out && !last.is_alternative && givens.iter().all(is_given)) {
            results.drain(..results.len() - 1);
        }
        let own = among_lines(reply, index, reply.choose(results)?)?;
        check_for_better(reply, index, &own).map(|()| reply.answer(own, basis))
    });
    chosen.unwrap_or_else(|refusal| with_likeliest(reply, refusal))
}

/// Only the whole reply counts under any settings.
pub(super) fn basis_of(reply: &Reply<'_>, results: &[Stated]) -> Result<Basis, Answer> {
    let most = if reply.sought.has_parts { results.len() } else { 1 };
    let span = results[results.len() - 1].span();
    if results.iter().all(|stated| stated.is_unworded)
        && reply.count() <= most
        && reply.unread.trim().is_empty()
    {
        return Ok(Basis::Whole);
    }
    let refusal =
        || reply.doubt(span, span, "{value} is in no box and after no marker, and `answer_from` is `marked`");
    if reply.settings.wants_marks() { Err(refusal()) } else { Ok(Basis::Statement) }
}

/// The closing statement's index, and its results.
pub(super) fn closing_results(reply: &Reply<'_>) -> Result<(usize, Vec<Stated>), Answer> {
    const WHY: &str = "the reply ends with {}, which is not known to state an answer";
    let mut index = reply.count();
    let results = loop {
        index = reply
            .before(index)
            .ok_or_else(|| Answer::missing(None, format!("no {} is given", reply.sought.noun())))?;
        match statement_at(reply, index) {
            // "That's about 8 minutes", where the sentence before has the value more closely.
            Ok(results)
                if RESTATEMENT.is_at(reply.sentence(index))
                    && repeats_last(reply, index, &results).is_some() => {}
            Ok(results) => break results,
            Err(Misfit::Wording) if reply.count() - index <= MOST_REMARKS && is_remark(reply, index) => {}
            Err(misfit) => return Err(reply.refusal(misfit, reply.sentence(index), WHY)),
        }
    };
    let last = &results[results.len() - 1];
    let later = (index + 1..reply.count()).find_map(|later| rival_in(reply, later, last));
    let refusal = later.or_else(|| objection_before(reply, index, &results[0]));
    refusal.map_or(Ok((index, results)), Err)
}

fn rival_in(reply: &Reply<'_>, index: usize, own: &Stated) -> Option<Answer> {
    let words = reply.sentence(index);
    Some(reply.refusal(reply.grammar(index, Evidence::Place).rival_in(words, own)?, words, ""))
}

/// A statement with no "so" and no working may only go on from what comes before it, so that must not leave the physics or rival it.
fn objection_before(reply: &Reply<'_>, index: usize, own: &Stated) -> Option<Answer> {
    let is_led_to = own.evidence > Evidence::Place || own.is_worked_out;
    let mut line = (0..index).rev().take_while(|&earlier| !is_led_to && !reply.starts_line(earlier + 1));
    let is_doubtful = |words: &Cursor<'_>| OFF_TOPIC.is_in(*words) || NEGATION.is_in(*words);
    let doubtful = doubtful_introduction(reply, index, own)
        .or_else(|| line.clone().map(|earlier| reply.sentence(earlier)).find(is_doubtful));
    if let Some(words) = doubtful {
        let why = "{value} comes after {cause}, and so is not known to be the reply's own answer";
        return Some(reply.doubt(own.span(), words.span_to_end(), why));
    }
    // "Plug it back in, 3 × 4 = 12 ✓" may only check the answer before it.
    let shows_check = |token: &Token<'_>| token.is("back") || TICKS.contains(&token.text.as_ref());
    let is_check = own.label.is_empty() && reply.sentence(index).rest().iter().any(shows_check);
    let gives_reason = reply.sentence(index).peek().is_any(&["since", "because"]);
    if !is_check && (is_led_to || gives_reason || own.is_unworded || is_total(reply, own)) {
        return None;
    }
    line.find_map(|earlier| rival_in(reply, earlier, own)).or_else(|| {
        let before = reply.statement(reply.before(index)?, Evidence::Conclusion).ok()?;
        let rival = before
            .iter()
            .rfind(|other| other.rivals(own))
            .filter(|_| !before.iter().any(|other| other.agrees_with(own)))?;
        Some(reply.rivals([rival.span(), own.span()]))
    })
}

/// A sentence that repeats the outcome of the working before it concludes as one with a "so" does.
fn statement_at(reply: &Reply<'_>, index: usize) -> Parsed<Vec<Stated>> {
    let repeats_working =
        |results: &Vec<Stated>| repeats_last(reply, index, results).is_some_and(|last| last.is_unworded);
    match reply.statement(index, Evidence::Place) {
        Err(Misfit::Wording) if !CONCLUSION.is_at(reply.sentence(index)) => {
            reply.statement(index, Evidence::Conclusion).ok().filter(repeats_working).ok_or(Misfit::Wording)
        }
        parsed => parsed,
    }
}

/// The result of the sentence before, if `results` are just that one again.
fn repeats_last(reply: &Reply<'_>, index: usize, results: &[Stated]) -> Option<Stated> {
    let [own] = results else { return None };
    reply.statement(reply.before(index)?, Evidence::Place).ok()?.pop().filter(|last| last.agrees_with(own))
}

/// The words that end in a colon before a statement, if they leave the physics or touch its value.
fn doubtful_introduction<'r>(reply: &Reply<'r>, index: usize, first: &Stated) -> Option<Cursor<'r>> {
    let may_have_one =
        index > 0 || reply.unread.trim_end().trim_end_matches(['*', '_', '}', '$']).ends_with([':', '：']);
    let words = reply.sentence(may_have_one.then(|| reply.before(index))??);
    let colon = Some(words.at_end().previous()).filter(|colon| colon.kind() == Kind::Colon)?;
    let last_clause = words.outermost().filter(|place| place.kind() == Kind::Comma).last().unwrap_or(words);
    (OFF_TOPIC.is_in(last_clause)
        || NEGATION.is_in(last_clause)
        || (NOTE.is_at(words) && words.rest().len() <= 3)
        || (first.label.is_empty() && touching_before(colon).is_some()))
    .then_some(words)
}

fn is_total(reply: &Reply<'_>, stated: &Stated) -> bool {
    TOTAL.is_in(reply.within(stated.label.clone()))
}

/// The results of the lines above the one at `index` that each hold only labels and values, the nearest first.
pub(super) fn lines_above<'a>(
    reply: &'a Reply<'_>,
    index: usize,
) -> impl Iterator<Item = (usize, Vec<Stated>)> + 'a {
    let lines =
        (0..index).rev().take_while(|&line| reply.starts_line(line + 1) && !reply.starts_paragraph(line + 1));
    lines.take(MOST_LINES).filter(|&line| !is_result_in_words(reply.sentence(line))).map_while(|line| {
        let results = reply.statement(line, Evidence::Conclusion).ok()?;
        results.iter().all(|stated| stated.is_unworded).then_some((line, results))
    })
}

/// The last line gives the answer, unless the key's label names another. Lines that are listed with it may be its rivals.
fn among_lines(reply: &Reply<'_>, index: usize, own: Stated) -> Result<Stated, Answer> {
    let is_step = reply.sentence(index).kind() == Kind::Bullet
        && reply.sentence(index).peek().text.starts_with(char::is_numeric);
    let is_outcome = own.is_worked_out || is_step || is_total(reply, &own);
    if !own.is_unworded || reply.is_named(&own) || (is_outcome && !reply.sought.has_labels()) {
        return Ok(own);
    }
    // Working ends a list, and so does a line with the same label.
    let label = reply.label_of(&own);
    let most = if reply.sought.has_labels() { MOST_LINES } else { MOST_RIVAL_LINES };
    let above = lines_above(reply, index).take(most).flat_map(|(_, results)| results);
    let mut above: Vec<Stated> = above
        .take_while(|other| {
            reply.is_named(other)
                || !(other.is_worked_out || (label.is_some() && reply.label_of(other) == label))
        })
        .collect();
    if let Some(named) = above.iter().position(|other| reply.is_named(other)) {
        return Ok(above.swap_remove(named));
    }
    above.retain(|other| {
        !is_outcome
            && (other.rivals(&own)
                || (reply.sought.kinds.is_empty() && label.is_none() && !other.agrees_with(&own)))
    });
    if above.is_empty() { Ok(own) } else { Err(reply.rivals(above.iter().chain([&own]).map(Stated::span))) }
}

/// A statement is not known to be the answer where another value has as good a claim: one that the reply opens with.
/// With no "so", a bold one in its first sentence has too, and one of the kind sought in the paragraph of a last value that is not.
fn check_for_better(reply: &Reply<'_>, index: usize, own: &Stated) -> Result<(), Answer> {
    if own.formula.is_some() {
        return Ok(());
    }
    let is_claimed = own.evidence > Evidence::Place || reply.is_named(own);
    let is_bold = reply.text.tokens()[own.mention.tokens.start].style.bold;
    let mut others = opening_values(reply, !is_claimed && !is_bold);
    if !is_claimed
        && own.mention.quantity.unit.is_some()
        && !own.is_worked_out
        && !reply.is_of_kind_sought(own)
    {
        let sentence = reply.sentence(index);
        let start = sentence.tokens()[..sentence.at].iter().rposition(|token| token.kind == Kind::Paragraph);
        others.extend(mentions(sentence.moved_to(start.unwrap_or(0)), &reply.settings.notation));
    }
    others.retain(|other| {
        other.shape == Shape::Alone
            && (other.quantity.has_unit() || other.tokens.start == 0)
            && other.quantity.span.start != own.span().start
    });
    let better =
        others.iter().rfind(|other| reply.sought.wants_mention(other) && !other.agrees_with(&own.mention));
    let why = "the reply gives {value}, but ends with {cause}, so neither is known to be its answer";
    better.map_or(Ok(()), |other| Err(reply.doubt(other.quantity.span, own.span(), why)))
}
