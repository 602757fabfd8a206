//! The values of a reply whose answer has several parts. Each is found in one of the forms that a single answer is.

use super::closing::{basis_of, closing_answer, closing_results, lines_above};
use super::grammar::{Evidence, Stated};
use super::likeliest::with_likeliest;
use super::marked::{Marked, marked_answer, marks};
use super::reply::Reply;
use super::sections::{Section, sections};
use super::sequel::retraction_after;
use super::{Answer, Basis, Sought};
use crate::number::{Decimal, read_literal, starts_literal};
use crate::read::labels::Likeness;
use crate::syntax::{Cursor, Kind, Token};
use crate::units::Notation;

/// `44,17,23` cannot be one number under any setting, so where a list is wanted it is three.
pub(super) fn separate_unspaced_lists(reply: &str, tokens: &mut [Token<'_>], notation: &Notation) {
    let mut cursor = Cursor::new(reply, tokens);
    let mut after_commas = Vec::new();
    while cursor.kind() != Kind::End {
        let start = cursor.at;
        if !starts_literal(cursor) {
            cursor.bump();
        } else if read_literal(&mut cursor, notation.decimal).is_err()
            && notation.decimal != Some(Decimal::Comma)
        {
            let count = |kind| tokens[start..cursor.at].iter().filter(|token| token.kind == kind).count();
            if count(Kind::Comma) > 1 || count(Kind::Period) > 1 || notation.decimal.is_some() {
                after_commas.extend((start + 1..cursor.at).filter(|&at| tokens[at - 1].kind == Kind::Comma));
            }
        }
    }
    for at in after_commas {
        tokens[at].spaced = true;
    }
}

pub(super) struct Parts<'r> {
    pub reply: &'r Reply<'r>,
    /// Whether labels such as `(b)` say which part a value is.
    pub in_order: bool,
}

impl Parts<'_> {
    pub(super) fn answers(&self) -> Vec<Answer> {
        let sections = sections(self.reply.text);
        let after_labels = sections.iter().map(|section| section.tokens.start).max();
        let (marked, closing) = (self.marked(after_labels.unwrap_or(0)), self.closing());
        let is_summary = |answers: &[Answer]| {
            let is_late = |answer: &Answer| {
                answer
                    .span()
                    .zip(after_labels)
                    .is_some_and(|(span, at)| span.start >= self.reply.text.moved_to(at).back(1).span.end)
            };
            answers.len() >= self.reply.sought.labels.len().max(2) && answers.iter().all(is_late)
        };
        match after_labels {
            // Lines with the key's own labels beat lettered steps of working.
            _ if self.named_count(&closing) > self.named_count(&marked).max(1) => closing,
            // A closing summary of all the parts beats their sections.
            Some(_) if marked.len() < 2 && !is_summary(&closing) => self.in_sections(&sections),
            _ if marked.is_empty() || (after_labels.is_some() && marked.len() < 2) => closing,
            _ => marked,
        }
    }

    fn named_count(&self, answers: &[Answer]) -> usize {
        answers
            .iter()
            .filter_map(Answer::label)
            .filter(|own| self.reply.sought.likeness(own).is_some())
            .count()
    }

    /// The last value that the reply states under each of the key's labels, wherever it stands.
    pub(super) fn by_label(&self) -> Vec<Answer> {
        let reply = self.reply;
        let mut wanted: Vec<_> = reply.sought.labels.iter().flatten().collect();
        let mut answers = Vec::new();
        for index in (0..reply.count()).rev() {
            if wanted.is_empty() || reply.settings.wants_marks() {
                break;
            }
            for stated in reply.statement(index, Evidence::Place).unwrap_or_default().into_iter().rev() {
                let own = reply.label_of(&stated);
                let place = own
                    .and_then(|own| wanted.iter().position(|key| own.likeness(key) == Some(Likeness::Same)));
                if place.map(|place| wanted.swap_remove(place)).is_some() {
                    let retraction = retraction_after(reply, &stated, reply.sentence(index).tokens().len());
                    answers.push(retraction.unwrap_or_else(|| reply.answer(stated, Basis::Statement)));
                }
            }
        }
        answers
    }

    fn in_sections(&self, sections: &[Section]) -> Vec<Answer> {
        let (reply, sought) = (self.reply, self.reply.sought);
        let count = sections.iter().map(|section| section.part + 1).max().unwrap_or(0);
        let part = |part: usize| {
            let kinds = sought.kinds.get(part..=part).filter(|_| self.in_order).unwrap_or(sought.kinds);
            let mut answers = sections.iter().rev().filter(|section| section.part == part).map(|section| {
                let text = Cursor::new(reply.text.source(), &reply.text.tokens()[section.tokens.clone()]);
                let section = Reply::new(text, Sought { kinds, ..sought }, reply.settings);
                marked_answer(&section).unwrap_or_else(|| closing_answer(&section))
            });
            let last = answers.next().unwrap_or_else(|| Answer::missing(None, "the reply has no such label"));
            // A section that only names its part leaves the search to go on.
            let is_found = |answer: &Answer| !matches!(answer, Answer::Missing { likeliest: None, .. });
            if is_found(&last) { last } else { answers.find(is_found).unwrap_or(last) }
        };
        (0..count).map(part).collect()
    }

    /// From token `from` on: the values after the last marker, or in the last box if it holds a list, or else in every box.
    fn marked(&self, from: usize) -> Vec<Answer> {
        let (reply, wanted) = (self.reply, self.reply.sought.labels.len());
        let mut found: Vec<Answer> = Vec::new();
        for (_, held) in marks(reply).take(4 * wanted).take_while(|(start, _)| *start >= from) {
            let Marked { results, basis, end, .. } = match held {
                // The boxes after a marker are all its values.
                Some(Ok(marked)) if marked.basis == Basis::Marker && found.len() > 1 => break,
                Some(Ok(marked)) => marked,
                Some(Err(refusal)) if found.is_empty() => return vec![with_likeliest(reply, refusal)],
                _ => continue,
            };
            let retraction = retraction_after(reply, &results[results.len() - 1], end);
            let mut values =
                retraction.map_or_else(|| self.elements(results, basis), |retraction| vec![retraction]);
            if values.len() > 1 && (found.is_empty() || basis == Basis::Marker) {
                return values;
            }
            // A value that is marked again counts where it came last.
            let are_same = |answer: &Answer, later: &Answer| matches!((answer, later), (Answer::Value(a), Answer::Value(b)) if a.agrees_with(b) && a.label == b.label);
            values.retain(|answer| {
                (found.len() < wanted && basis == Basis::Box)
                    || !found.iter().any(|later| are_same(answer, later))
            });
            found.splice(0..0, values);
        }
        found
    }

    /// The results of the closing statement and of the lines listed with it. If those are too few, statements just before count too.
    fn closing(&self) -> Vec<Answer> {
        let reply = self.reply;
        let found = closing_results(reply).and_then(|(mut index, mut results)| {
            let wanted = reply.sought.labels.len();
            let is_listed = results.iter().all(|stated| stated.is_unworded);
            for (line, above) in lines_above(reply, index).take_while(|_| is_listed) {
                if results.len() >= wanted && above.iter().any(|stated| stated.is_worked_out) {
                    break;
                }
                (index, _) = (line, results.splice(0..0, above));
            }
            while let Some(before) = index.checked_sub(1).filter(|_| results.len() < wanted) {
                let Ok(earlier) = reply.statement(before, Evidence::Place) else { break };
                let is_repeat = |stated: &Stated| results.iter().any(|later| later.agrees_with(stated));
                let fresh: Vec<Stated> = earlier.into_iter().filter(|stated| !is_repeat(stated)).collect();
                (index, _) = (before, results.splice(0..0, fresh));
            }
            let basis = basis_of(reply, &results)?;
            Ok(self.elements(results, basis))
        });
        found.unwrap_or_else(|refusal| vec![with_likeliest(reply, refusal)])
    }

    /// One answer for each result. In `x = 2 or x = 3` both roots are given, but where order counts that is a hedge.
    fn elements(&self, mut results: Vec<Stated>, basis: Basis) -> Vec<Answer> {
        self.reply.share_unit(&mut results);
        let mut answers: Vec<Answer> = Vec::with_capacity(results.len());
        for stated in results {
            let rival = answers.pop_if(|_| stated.is_alternative && self.in_order);
            answers.push(match rival.as_ref().and_then(Answer::span) {
                Some(span) => self.reply.rivals([span, stated.span()]),
                None => self.reply.answer(stated, basis),
            });
        }
        answers
    }
}
