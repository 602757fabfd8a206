//! Which verdicts a person should look at before they become a mark.

use super::{Grade, Verdict};
use crate::Problem;

/// Whether a reply has anything of a value in it, outside the parts that were read.
fn has_more(grade: &Grade, reply: &str, is_of_a_value: impl Fn(char) -> bool) -> bool {
    let mut read: Vec<_> = grade.parts.iter().filter_map(|part| part.span).collect();
    read.sort();
    let starts = [0].into_iter().chain(read.iter().map(|span| span.end));
    let ends = read.iter().map(|span| span.start).chain([reply.len()]);
    starts.zip(ends).any(|(start, end)| reply.get(start..end).is_some_and(|gap| gap.contains(&is_of_a_value)))
}

impl Problem {
    /// Whether the reply may be right, but could not be read. A verdict that `partial` names is settled.
    pub(crate) fn is_in_doubt(&self, grade: &Grade, reply: &str) -> bool {
        let is_unread = |grade: &Grade| {
            let is_unreadable = matches!(
                grade.verdict,
                Verdict::NumberUnreadable | Verdict::UnitUnreadable | Verdict::UnitAmbiguous
            );
            grade.may_be_right
                || is_unreadable
                || (grade.verdict == Verdict::NoAnswer && grade.formula.is_some())
        };
        let is_of_a_value = |c: char| c.is_numeric() || (self.symbols.is_some() && "=+*/^\\√_".contains(c));
        let is_settled = grade.verdict == Verdict::Correct || self.marks.share(grade.verdict).is_some();
        let has_own_doubt = grade.parts.is_empty() && is_unread(grade);
        !is_settled
            && (has_own_doubt
                || grade.parts.iter().any(is_unread)
                || (grade.verdict == Verdict::NoAnswer && has_more(grade, reply, is_of_a_value)))
    }
}
