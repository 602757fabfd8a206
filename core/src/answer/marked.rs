//! The last box or marker that holds a value.

use super::boxed::{boxes_given_together, read_box};
use super::grammar::vocabulary::EXPLANATION;
use super::grammar::{Evidence, Misfit, Stated, is_plain};
use super::likeliest::with_likeliest;
use super::marker::{Marker, marker_in};
use super::remarks::{MOST_REMARKS, is_choice, is_only_words};
use super::reply::Reply;
use super::sequel::{check_sequel, definitions_after};
use super::{Answer, Basis};
use crate::syntax::{Cursor, Kind};

/// How many sentences in words may stand between a marker and its value.
const LONGEST_INTRODUCTION: usize = 3;
/// How many marks with no value are passed over.
const MOST_EMPTY_MARKS: usize = 16;

/// What a box or a marker holds.
pub(super) struct Marked {
    pub results: Vec<Stated>,
    pub basis: Basis,
    /// The index of the first token after it.
    pub end: usize,
    /// Whether its marker is part of a sentence.
    pub is_prose: bool,
}

/// `None` for a mark that holds no value and refuses none, so that the search goes on.
pub(super) type Held = Option<Result<Marked, Answer>>;

pub(super) fn marked_answer(reply: &Reply<'_>) -> Option<Answer> {
    let (at, held) = marks(reply).take(MOST_EMPTY_MARKS).find_map(|(at, held)| Some((at, held?)))?;
    let answer = held.and_then(|Marked { mut results, basis, end, is_prose }| {
        if basis == Basis::Box {
            results = boxes_given_together(reply, at, results)?;
        }
        let mut chosen = reply.choose(results)?;
        if let Some(formula) = chosen.formula.as_mut().filter(|own| own.definitions.is_empty()) {
            formula.definitions = definitions_after(reply, end);
        }
        check_sequel(reply, &chosen, end, is_prose).map(|()| reply.answer(chosen, basis))
    });
    Some(answer.unwrap_or_else(|refusal| with_likeliest(reply, refusal)))
}

/// Each mark's first token and what it holds, from the last mark on. A marker before a box in its sentence only leads up to that.
pub(super) fn marks<'a>(reply: &'a Reply<'_>) -> impl Iterator<Item = (usize, Held)> + 'a {
    (0..reply.count()).rev().flat_map(move |index| {
        let sentence = reply.sentence(index);
        let boxes = sentence.places().rev().filter(|place| place.peek().is_box()).map(|place| place.at);
        let after_boxes = sentence
            .places()
            .rev()
            .take_while(|place| !place.peek().style.boxed && !place.peek().is_box())
            .last();
        let marker = after_boxes
            .and_then(|rest| marker_in(sentence, reply.text).filter(|marker| marker.start >= rest.at));
        let markers = marker.into_iter().map(|marker| (marker.start, after_marker(reply, marker)));
        markers.chain(boxes.map(|at| (at, read_box(reply, at))))
    })
}

fn after_marker(reply: &Reply<'_>, marker: Marker) -> Held {
    let own = reply.sentence_at(marker.start);
    reply.rely_on(own);
    let is_said = |(_, words): &(usize, Cursor<'_>)| {
        words.rest().iter().any(|token| !token.is_break() && token.kind != Kind::Tag)
    };
    let introduces = |&(index, words): &(usize, Cursor<'_>)| {
        let leads_on = words.at_end().back(1).kind == Kind::Colon
            || (!marker.is_prose && index > own && !words.has(Kind::Digits));
        leads_on
            && index <= own + LONGEST_INTRODUCTION
            && index + 1 < reply.count()
            && is_plain(words)
            && !is_choice(words)
    };
    let Some((index, words)) =
        reply.sentences_from(marker.end).filter(is_said).find(|next| !introduces(next))
    else {
        return Some(Err(reply.refusal(
            Misfit::Wording,
            reply.within(marker.start..marker.end),
            "no {noun} follows {}",
        )));
    };
    let stands_alone = index > own || words.peek().is_break();
    let mut results = match reply.grammar(index, Evidence::Mark).statement(words) {
        Ok(results) => results,
        // It may head a whole solution.
        Err(Misfit::Wording)
            if is_choice(words)
                || is_only_words(words)
                || (stands_alone && reply.count() - index > MOST_REMARKS) =>
        {
            return None;
        }
        Err(misfit) => {
            return Some(Err(reply.refusal(misfit, words, "the final answer {} is not a single {noun}")));
        }
    };
    // The lines under a marker that stands alone are one list.
    let mut end = words.tokens().len();
    let is_listed = |&(next, line): &(usize, Cursor<'_>)| {
        let is_item =
            reply.starts_line(next) && (line.kind() == Kind::Bullet || !reply.starts_paragraph(next));
        (stands_alone || reply.sought.has_parts)
            && is_item
            && !EXPLANATION.is_at(line)
            && line.back(2).kind != Kind::Tag
    };
    for (next, line) in reply.sentences_from(end).take_while(is_listed) {
        match reply.statement(next, Evidence::Mark) {
            Ok(more) => results.extend(more),
            Err(_) if is_only_words(line) => continue,
            Err(_) => break,
        }
        end = line.tokens().len();
    }
    Some(Ok(Marked { results, basis: Basis::Marker, end, is_prose: marker.is_prose }))
}
