//! Which verdicts a person should look at before they become a mark.

use super::{Grade, Verdict};
use crate::math::quantity::mentions_in;
use crate::math::slip::Mistake;
use crate::problem::{Key, asked_units, lettered_parts};
use crate::read::aspect::opposes_positive;
use crate::syntax::tokenize;
use crate::wording::counted;
use crate::{Problem, Unit};

/// A longer list is not tried in another order.
const MOST_REORDERED: usize = 32;
/// How words start that say what a minus sign says.
#[rustfmt::skip]
const LOSSES: &[&str] = &["deceler", "retard", "slow", "releas", "evolv", "exotherm", "lost", "lose", "loss", "decreas", "drop", "fall"];
const AGAINST: &[&str] =
    &["back", "down", "left", "opposi", "against", "below", "virtual", "invert", "attract"];

fn has_word(text: &str, starts: &[&str]) -> bool {
    text.to_lowercase()
        .split(|c: char| !c.is_alphabetic())
        .any(|word| starts.iter().any(|start| word.starts_with(start)))
}

/// Whether a reply has anything of a value in it, outside the parts that were read.
fn has_more(grade: &Grade, reply: &str, is_of_a_value: impl Fn(char) -> bool) -> bool {
    let read = grade.parts.iter().filter(|part| part.verdict != Verdict::NoAnswer);
    let mut read: Vec<_> = read.filter_map(|part| part.span).collect();
    read.sort();
    let starts = [0].into_iter().chain(read.iter().map(|span| span.end));
    let ends = read.iter().map(|span| span.start).chain([reply.len()]);
    starts.zip(ends).any(|(start, end)| reply.get(start..end).is_some_and(|gap| gap.contains(&is_of_a_value)))
}

fn count_numbers(reply: &str) -> usize {
    let is_number = |word: &&str| word.trim_start_matches(['(', '-']).starts_with(char::is_numeric);
    reply.split([' ', '\n', '=']).filter(is_number).count()
}

impl Problem {
    /// `2 s / 20 m/s` is read as one value, and `t=2s v=20m/s` by its last.
    fn has_parts_run_together(&self, grade: &Grade, reply: &str) -> bool {
        !grade.parts.is_empty() && grade.parts.len() < self.expected().len().min(count_numbers(reply))
    }

    /// Whether the reply only copies a quantity that the question asks for in another unit.
    fn copies_question(&self, grade: &Grade, question: &str) -> bool {
        let is_own = |unit: &Unit| grade.unit.as_ref().is_some_and(|own| *own == unit.to_string());
        let notation = &self.settings.notation;
        let is_copied = mentions_in(question, notation).iter().any(|given| {
            given.quantity.number().map(|number| number.value) == grade.number
                && given.quantity.units().iter().any(is_own)
        });
        let is_unasked = || {
            let asked = asked_units(question, notation);
            !asked.is_empty() && !asked.iter().flat_map(|unit| unit.readings()).any(is_own)
        };
        is_copied && !self.restates() && is_unasked()
    }

    /// Why a person should look at a reply, though all that was read of it is right.
    pub(crate) fn doubt_of_right(&self, grade: &Grade, reply: &str) -> Option<String> {
        let question = self.question().unwrap_or_default();
        let is_unsigned = grade.number.is_some_and(|number| number > 0.0)
            && self.keys.iter().all(|key| !key.aspect.has_direction());
        Some(match () {
            _ if grade.verdict != Verdict::Correct => return None,
            _ if grade.score < self.full_score() && self.has_parts_run_together(grade, reply) => {
                format!("only {} could be read, but it has more numbers", counted(grade.parts.len(), "part"))
            }
            _ if is_unsigned && opposes_positive(question, reply) => {
                "its size is right, but it points against the way that is taken as positive".to_owned()
            }
            _ if self.copies_question(grade, question) => {
                "it copies a value that the question asks for in another unit".to_owned()
            }
            _ => return None,
        })
    }

    /// Whether words may do the work of a sign: `5 m/s² backwards` for a key of -5, or `-17 K` where a fall is asked for.
    fn has_sign_in_words(&self, grade: &Grade, reply: &str) -> bool {
        let question = self.question().unwrap_or_default();
        let is_of_sign = || grade.advice.as_ref().is_some_and(|advice| *advice == Mistake::of_sign().advice);
        match (grade.verdict, grade.number.is_some_and(|number| number < 0.0)) {
            (Verdict::NumericOff, false) => is_of_sign() && has_word(reply, &[LOSSES, AGAINST].concat()),
            (Verdict::NumericOff, true) => is_of_sign() && has_word(question, LOSSES),
            _ => false,
        }
    }

    /// Whether a part is right for another place, and says by a name or by its kind that it may be meant for that.
    fn has_part_out_of_place(&self, grade: &Grade, reply: &str) -> bool {
        let is_named = reply.matches('=').count() >= grade.parts.len();
        let fits = |part: &Grade, key: &Key| {
            let unit = key
                .units
                .first()
                .filter(|unit| key.is_quantity() && part.dimension.as_ref() == Some(unit.dimension()));
            unit.zip(part.si_value)
                .is_some_and(|(unit, value)| self.fits(key, Unit::ONE.convert(value, unit)))
        };
        let mut wrong = grade.parts.iter().filter(|part| {
            part.verdict != Verdict::Correct && (is_named || part.verdict == Verdict::DimensionWrong)
        });
        (2..=MOST_REORDERED).contains(&grade.parts.len())
            && self.right_keys().all(|key| key.label.is_none())
            && wrong.any(|part| self.right_keys().any(|key| fits(part, key)))
            && lettered_parts(&tokenize(reply)).is_empty()
    }

    /// Whether the reply may be right, but could not be read. A verdict that `partial` names is settled.
    pub(crate) fn is_in_doubt(&self, grade: &Grade, reply: &str) -> bool {
        let is_unread = |grade: &Grade| {
            let is_unreadable = matches!(
                grade.verdict,
                Verdict::NumberUnreadable | Verdict::UnitUnreadable | Verdict::UnitAmbiguous
            );
            grade.may_be_right
                || is_unreadable
                || self.has_sign_in_words(grade, reply)
                || (grade.verdict == Verdict::NoAnswer && grade.formula.is_some())
        };
        let is_of_a_value = |c: char| c.is_numeric() || (self.symbols.is_some() && "=+*/^\\√_".contains(c));
        let is_settled = grade.verdict == Verdict::Correct || self.marks.share(grade.verdict).is_some();
        // `0.250 mol (0.24975 mol)` is read by one of its forms.
        let may_be_misread = self.has_parts_run_together(grade, reply)
            || self.has_part_out_of_place(grade, reply)
            || (grade.figures_missed.is_some() && count_numbers(reply) > 1);
        let has_own_doubt = grade.parts.is_empty() && is_unread(grade);
        !is_settled
            && (has_own_doubt
                || may_be_misread
                || grade.parts.iter().any(is_unread)
                || (grade.verdict == Verdict::NoAnswer && has_more(grade, reply, is_of_a_value)))
    }
}
