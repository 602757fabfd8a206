//! Which verdicts a person should look at before they become a mark.

use super::{Grade, Verdict};
use crate::Problem;
use crate::math::slip::Mistake;
use crate::read::aspect::opposes_positive;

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
    let mut read: Vec<_> = grade.parts.iter().filter_map(|part| part.span).collect();
    read.sort();
    let starts = [0].into_iter().chain(read.iter().map(|span| span.end));
    let ends = read.iter().map(|span| span.start).chain([reply.len()]);
    starts.zip(ends).any(|(start, end)| reply.get(start..end).is_some_and(|gap| gap.contains(&is_of_a_value)))
}

impl Problem {
    /// Whether words may do the work of a sign: `5 m/s² backwards` for a key of -5, or `-17 K` where a fall is asked for.
    fn has_sign_in_words(&self, grade: &Grade, reply: &str) -> bool {
        let question = self.question().unwrap_or_default();
        let is_of_sign = || grade.advice.as_ref().is_some_and(|advice| *advice == Mistake::of_sign().advice);
        match (grade.verdict, grade.number.is_some_and(|number| number < 0.0)) {
            (Verdict::Correct, false) => {
                self.keys.iter().all(|key| !key.aspect.has_direction()) && opposes_positive(question, reply)
            }
            (Verdict::NumericOff, false) => is_of_sign() && has_word(reply, &[LOSSES, AGAINST].concat()),
            (Verdict::NumericOff, true) => is_of_sign() && has_word(question, LOSSES),
            _ => false,
        }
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
        let is_settled = self.marks.share(grade.verdict).is_some();
        // `2 s / 20 m/s` is read as one value, `t=2s v=20m/s` by its last, and `0.250 mol (0.24975 mol)` by one of its forms.
        let is_number = |word: &&str| word.trim_start_matches(['(', '-']).starts_with(char::is_numeric);
        let numbers = reply.split([' ', '\n', '=']).filter(is_number).count();
        let is_short = !grade.parts.is_empty() && grade.parts.len() < self.expected().len().min(numbers);
        if grade.verdict == Verdict::Correct {
            return if grade.parts.is_empty() {
                self.has_sign_in_words(grade, reply)
            } else {
                is_short && grade.score < self.full_score()
            };
        }
        let may_be_misread = is_short || (grade.figures_missed.is_some() && numbers > 1);
        let has_own_doubt = grade.parts.is_empty() && is_unread(grade);
        !is_settled
            && (has_own_doubt
                || may_be_misread
                || grade.parts.iter().any(is_unread)
                || (grade.verdict == Verdict::NoAnswer && has_more(grade, reply, is_of_a_value)))
    }
}
