//! On a course platform an attempt is at the whole quiz, and may draw other questions each time. So one attempt
//! counts, and a student is marked out of its questions.

use std::collections::{HashMap, HashSet};

use super::attempts::{Attempt, Chronology};
use super::gradebook::{Gradebook, Reply, Sitting};
use super::review::Decisions;

/// The attempts of one student that count: one for each file.
#[derive(Default)]
pub(super) struct Counted {
    sittings: HashSet<Sitting>,
    /// Why another may be the one.
    pub doubt: Option<String>,
}

impl Counted {
    pub(super) fn has(&self, reply: &Reply) -> bool {
        reply.submission.sitting.is_none_or(|sitting| self.sittings.contains(&sitting))
    }

    /// Whether the student was set only the questions that they have a reply or a blank for.
    pub(super) fn limits_questions(&self) -> bool {
        !self.sittings.is_empty()
    }
}

impl Gradebook {
    /// The most that each of a student's attempts may earn. An answer in doubt counts as right until it is decided,
    /// so that an attempt which may be the best comes to review.
    fn totals(&self, row: usize, decisions: &Decisions) -> HashMap<Sitting, f64> {
        let mut totals = HashMap::new();
        for (column, id) in self.ids.names.iter().enumerate() {
            for reply in self.replies.get(&(row, column)).into_iter().flatten() {
                let Some(sitting) = reply.submission.sitting else { continue };
                let worth = reply.problem.as_ref().and_then(|problem| problem.points().ok());
                let decision =
                    decisions.on(&self.students.names[row], id, reply.submission.written.fingerprint, false);
                let points = decision
                    .and_then(|own| own.points_out_of(worth))
                    .or(reply.points.filter(|_| reply.doubt.is_none()));
                *totals.entry(sitting).or_default() += points.or(worth).unwrap_or(1.0);
            }
        }
        totals
    }

    pub(super) fn counted(&self, row: usize, chronology: &Chronology, decisions: &Decisions) -> Counted {
        let totals = self.totals(row, decisions);
        let whole = |(sitting, submission)| Reply {
            points: totals.get(sitting).copied(),
            submission: Clone::clone(submission),
            ..Reply::default()
        };
        let wholes: Vec<Reply> = self.standings[row].sittings.iter().map(whole).collect();
        let (wholes, mut counted): (Vec<&Reply>, _) = (wholes.iter().collect(), Counted::default());
        let file_of = |reply: &Reply| reply.submission.sitting.map(|(file, _)| file);
        for of_file in wholes.chunk_by(|one, other| file_of(one) == file_of(other)) {
            let best = || {
                of_file
                    .iter()
                    .copied()
                    .reduce(|best, other| if other.points > best.points { other } else { best })
            };
            let (chosen, doubt) =
                match chronology.choose(of_file).filter(|_| chronology.counts != Attempt::Best) {
                    Some(choice) => (Some(choice.reply), choice.doubt),
                    None => (best(), None),
                };
            counted.sittings.extend(chosen.and_then(|whole| whole.submission.sitting));
            counted.doubt = counted.doubt.or(doubt);
        }
        counted
    }
}
