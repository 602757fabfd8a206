//! What may refuse a marked answer from after it: an outright retraction, or a rival value.

use super::Answer;
use super::grammar::vocabulary::{ALTERNATIVE, EXPLANATION, RETRACTION};
use super::grammar::{Evidence, Misfit, Stated, is_plain};
use super::remarks::is_remark;
use super::reply::Reply;
use crate::math::symbolic::Definition;
use crate::syntax::{Cursor, Kind, Token};

/// How many sentences come straight after an answer, the rest of its own among them.
const REACH: usize = 3;
const DOUBT: &str = "the reply gives {value}, but then puts it in doubt with {cause}";

pub(super) fn retraction_after(reply: &Reply<'_>, own: &Stated, end: usize) -> Option<Answer> {
    let (_, words) = reply.sentences_from(end).take(REACH).find(|(_, words)| RETRACTION.is_in(*words))?;
    Some(reply.doubt(own.span(), words.span_to_end(), DOUBT))
}

/// What a "where" straight after a marked formula says of its symbols.
pub(super) fn definitions_after(reply: &Reply<'_>, end: usize) -> Vec<Definition> {
    let is_pause = |token: &Token<'_>| token.kind != Kind::Word;
    let opening = reply.sentences_from(end).take(REACH).find_map(|(index, mut words)| {
        words.skip_while(is_pause);
        (words.kind() != Kind::End).then_some((index, words))
    });
    opening.map_or(Vec::new(), |(index, words)| reply.grammar(index, Evidence::Mark).definitions_in(words))
}

/// `end` is the index of the first token after the mark. After a marker in prose, all its paragraph must keep to the physics.
pub(super) fn check_sequel(
    reply: &Reply<'_>,
    own: &Stated,
    end: usize,
    is_prose: bool,
) -> Result<(), Answer> {
    let (mut objection, mut is_in_prose, mut is_explaining) = (None, is_prose, false);
    for (count, (index, mut words)) in reply.sentences_from(end).enumerate() {
        is_in_prose &= !reply.starts_paragraph(index);
        let turns = (count < REACH && RETRACTION.is_in(words))
            || (is_in_prose && !is_plain(words) && !is_remark(reply, index));
        let doubt = turns.then(|| reply.doubt(own.span(), words.span_to_end(), DOUBT));
        words.skip_while(|token| {
            matches!(token.kind, Kind::Bullet | Kind::Heading | Kind::Open | Kind::Comma)
        });
        let explains = !reply.settings.wants_marks() && EXPLANATION.is_in(words);
        is_explaining |= explains && (EXPLANATION.is_at(words) || !words.has(Kind::Digits));
        let is_working = is_explaining || explains;
        let rival = match () {
            _ if !words.has(Kind::Digits) && own.formula.is_none()
                || (is_working && index + 1 < reply.count()) =>
            {
                None
            }
            // Prose is full of bare numbers, and working of values, so there a rival must be stated as the result.
            _ if is_working || !own.mention.quantity.has_unit() => {
                stated_rival(reply, index, words, own, is_working)
            }
            _ => reply.grammar(index, Evidence::Mark).rival_in(words, own),
        };
        let comes_back = |_: &Answer| {
            reply
                .statement(index, Evidence::Place)
                .is_ok_and(|again| again.iter().all(|again| again.agrees_with(own)))
        };
        let standing = || objection.take().filter(|earlier| !comes_back(earlier));
        objection = rival.map(|rival| reply.refusal(rival, words, "")).or(doubt).or_else(standing);
    }
    objection.map_or(Ok(()), Err)
}

fn stated_rival<'r>(
    reply: &Reply<'r>,
    index: usize,
    mut words: Cursor<'r>,
    own: &Stated,
    is_working: bool,
) -> Option<Misfit> {
    let is_offered = ALTERNATIVE.eat(&mut words) || words.eat_if(|token| token.is("and"));
    let other = reply.grammar(index, Evidence::Place).statement(words).ok()?.pop()?;
    let is_step = is_working || other.is_worked_out || (other.is_unworded && !other.label.is_empty());
    let is_rival =
        other.rivals(own) || words.back(1).is("or") && other.has_symbols() && !other.agrees_with(own);
    (is_rival && (is_offered || other.evidence > Evidence::Place || !is_step))
        .then(|| Misfit::Rivals(own.span(), other.span()))
}
