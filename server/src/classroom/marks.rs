//! The mark of each student for each problem: the teacher's if there is one, and otherwise ours if we are sure.

use std::borrow::Cow;

use dimgrade_core::Problem;
use dimgrade_core::internal::{figures, quote};

use super::attempts::{Attempt, Choice, Chronology, doubt_of_accounts};
use super::gradebook::{Gradebook, Reply, Submission, Written};
use super::review::{Decision, Decisions, Names};
use super::sittings::Counted;

/// Every student has a cell for every problem, however few of them they answered.
const MOST_CELLS: usize = 10_000_000;

/// An answer that the teacher has ruled on, or is asked to.
pub(crate) struct Case<'g> {
    pub student: &'g str,
    pub id: &'g str,
    pub problem: Option<&'g Problem>,
    pub worth: Option<f64>,
    pub submission: Submission,
    /// `None` where we were sure, and have been overruled.
    pub doubt: Option<String>,
    /// What it earns as it was read.
    pub ours: Option<f64>,
    pub decision: Option<&'g Decision>,
}

impl Case<'_> {
    pub(crate) fn is_open(&self) -> bool {
        self.doubt.is_some() && self.decision.is_none_or(|decision| decision.points.is_none())
    }

    /// Why it is in the review file.
    pub(crate) fn reason(&self) -> String {
        let ours = self.ours.map(|points| figures(points, 4));
        match (&self.doubt, ours) {
            (Some(doubt), Some(ours)) if self.ours > Some(0.0) => {
                format!("{doubt}; as it was read, it earns {ours}")
            }
            (Some(doubt), _) => doubt.clone(),
            (None, ours) => format!("none; as it was read, it earns {}", ours.unwrap_or_default()),
        }
    }
}

/// A figure that is not known is `None`, and is never taken for zero.
pub(crate) struct Cell<'g> {
    pub problem: Option<&'g Problem>,
    pub worth: Option<f64>,
    pub points: Option<f64>,
    /// What counts. `None` if the student gave no answer, or none was found.
    pub submission: Option<&'g Submission>,
    /// Whether the teacher has given other points than a grade that was sure.
    pub is_overruled: bool,
    pub decision: Option<&'g Decision>,
}

impl Cell<'_> {
    pub(crate) fn is_decided(&self) -> bool {
        self.decision.is_some_and(|decision| decision.points.is_some())
    }
}

pub(crate) struct Row<'g> {
    pub student: &'g str,
    /// `None` for a problem that the student was not set.
    pub cells: Vec<Option<Cell<'g>>>,
}

impl Row<'_> {
    pub(crate) fn total(&self) -> Option<f64> {
        self.cells.iter().flatten().map(|cell| cell.points).sum()
    }

    pub(crate) fn out_of(&self) -> Option<f64> {
        self.cells.iter().flatten().map(|cell| cell.worth).sum()
    }

    pub(crate) fn percent(&self) -> Option<f64> {
        Some(100.0 * self.total()? / self.out_of().filter(|&out_of| out_of > 0.0)?)
    }
}

pub(crate) struct Marks<'g> {
    pub ids: Vec<&'g str>,
    pub rows: Vec<Row<'g>>,
    pub cases: Vec<Case<'g>>,
}

/// A reply that may be the one that counts. It is made up where the student has none.
struct Candidate<'g> {
    reply: Cow<'g, Reply>,
    /// Besides the reply's own.
    doubt: Option<String>,
}

impl<'g> From<&'g Reply> for Candidate<'g> {
    fn from(reply: &'g Reply) -> Self {
        Self { reply: Cow::Borrowed(reply), doubt: None }
    }
}

impl From<Reply> for Candidate<'_> {
    fn from(reply: Reply) -> Self {
        Self { reply: Cow::Owned(reply), doubt: None }
    }
}

struct Marker<'g> {
    book: &'g Gradebook,
    chronology: Chronology,
    decisions: &'g Decisions,
}

impl<'g> Marker<'g> {
    fn replies(&self, row: usize, column: usize, counted: &Counted) -> Vec<&'g Reply> {
        self.book
            .replies
            .get(&(row, column))
            .into_iter()
            .flatten()
            .filter(|reply| counted.has(reply))
            .collect()
    }

    fn was_set(&self, row: usize, column: usize, counted: &Counted) -> bool {
        let standing = &self.book.standings[row];
        match standing.unfinished.as_ref().filter(|(_, answers)| !standing.is_present && !answers.is_empty())
        {
            Some((_, answers)) => answers.contains_key(&column),
            None => !counted.limits_questions() || !self.replies(row, column, counted).is_empty(),
        }
    }

    /// A blank is no attempt. Under `best` there may be several.
    fn candidates(&self, row: usize, column: usize, counted: &Counted) -> Vec<Candidate<'g>> {
        let (standing, all) = (&self.book.standings[row], self.replies(row, column, counted));
        let in_doubt =
            |doubt: &str, written: &str| vec![Reply::in_doubt(doubt.to_owned(), written, "").into()];
        let attempts: Vec<&Reply> = all.iter().copied().filter(|reply| !reply.submission.is_blank).collect();
        match (&standing.unread, &standing.unfinished, self.book.unanswered.get(&column)) {
            (Some(unread), ..) => vec![unread.into()],
            (_, Some((why, answers)), _) if !standing.is_present => {
                in_doubt(why, answers.get(&column).map_or("", String::as_str))
            }
            _ if !standing.is_present => {
                in_doubt("the student was given a sheet, but no row has their name", "")
            }
            (.., Some(why)) if all.is_empty() => in_doubt(why, ""),
            _ if attempts.is_empty() => {
                let blank = || Reply {
                    points: Some(0.0),
                    submission: Submission {
                        written: Written::of(""),
                        is_blank: true,
                        ..Submission::default()
                    },
                    ..Reply::default()
                };
                vec![all.last().copied().map_or_else(|| blank().into(), Candidate::from)]
            }
            _ if let Some(doubt) = doubt_of_accounts(&attempts) => {
                let written: Vec<&str> =
                    attempts.iter().map(|reply| reply.submission.written.text.as_str()).collect();
                in_doubt(&doubt, &written.join(" | "))
            }
            _ if self.chronology.counts == Attempt::Best => {
                attempts.into_iter().map(Candidate::from).collect()
            }
            _ => {
                let choice = self.chronology.choose(&attempts);
                choice
                    .map(|Choice { reply, doubt }| Candidate { doubt, ..reply.into() })
                    .into_iter()
                    .collect()
            }
        }
    }

    fn cell(
        &self,
        row: usize,
        column: usize,
        sittings: &Counted,
        cases: &mut Vec<Case<'g>>,
    ) -> Result<Cell<'g>, String> {
        let (book, decisions) = (self.book, self.decisions);
        let (student, id) = (book.students.names[row].as_str(), book.ids.names[column].as_str());
        let mut candidates = self.candidates(row, column, sittings);
        candidates.iter_mut().for_each(|own| own.doubt = own.doubt.take().or_else(|| sittings.doubt.clone()));
        // The best of those that are sure comes first.
        let sure = |own: &Candidate<'_>| {
            own.reply.points.filter(|_| own.doubt.is_none() && own.reply.doubt.is_none())
        };
        candidates
            .sort_by(|one, other| sure(other).unwrap_or(f64::MIN).total_cmp(&sure(one).unwrap_or(f64::MIN)));
        let stored =
            |own: &Candidate<'g>| if let Cow::Borrowed(reply) = own.reply { Some(reply) } else { None };
        let [own, any] = [Some(row), None].map(|row| book.problems.get(&(row, column)).map(AsRef::as_ref));
        let own = stored(&candidates[0]).and_then(|reply| reply.problem.as_deref()).or(own);
        let problem = own.or(any.filter(|_| !book.personal.contains(&column)));
        let worth = own
            .or(any)
            .map(Problem::points)
            .transpose()
            .map_err(|fault| format!("the problem {}: {fault}", quote(id)))?;
        let worth = worth.or_else(|| decisions.worth_of(id));
        let (mut counted, mut is_open) = (None::<Cell<'g>>, false);
        for (rank, candidate) in candidates.iter().enumerate() {
            let (reply, doubt) =
                (&candidate.reply, candidate.doubt.clone().or_else(|| candidate.reply.doubt.clone()));
            let is_settled = counted
                .as_ref()
                .is_some_and(|best| best.is_overruled || (best.points.is_some() && best.points >= worth));
            if rank > 0 && (doubt.is_none() || is_settled) {
                continue;
            }
            let decision = decisions.on(student, id, reply.submission.written.fingerprint, rank == 0);
            let theirs = decision.and_then(|decision| decision.points_out_of(worth));
            let points = theirs.or(sure(candidate));
            is_open |= points.is_none();
            if counted.as_ref().is_none_or(|best| points > best.points) {
                let submission = stored(candidate).map(|own| &own.submission).filter(|own| !own.is_blank);
                let is_overruled = doubt.is_none() && theirs.is_some() && theirs != reply.points;
                counted = Some(Cell { problem, worth, points, submission, is_overruled, decision });
            }
            if doubt.is_some() || decision.is_some() {
                let submission = Submission { remarks: None, ..reply.submission.clone() };
                cases.push(Case {
                    student,
                    id,
                    problem,
                    worth,
                    submission,
                    doubt,
                    ours: reply.points,
                    decision,
                });
            }
        }
        let cell = counted.ok_or("no attempt counts")?;
        Ok(Cell { points: cell.points.filter(|_| !is_open), ..cell })
    }
}

impl Gradebook {
    /// Who and what a review file may speak of.
    pub(crate) fn names(&self) -> Names {
        Names::of(&self.students.names, &self.ids.names)
    }

    /// The error says why there are none.
    pub(crate) fn marks<'g>(
        &'g self,
        counts: Attempt,
        decisions: &'g Decisions,
    ) -> Result<Marks<'g>, String> {
        if !self.has_students() {
            return Err(match self.unnamed {
                0 => "no student's answers could be read".to_owned(),
                _ => "no reply names a student; give the rows a `student` field".to_owned(),
            });
        }
        if self.students.names.len().saturating_mul(self.ids.names.len()) > MOST_CELLS {
            return Err(format!("students times problems is more than the limit of {MOST_CELLS}"));
        }

        let others = (0..self.ids.names.len()).filter(|column| !self.is_set.contains(column));
        let columns: Vec<usize> = self.set.iter().copied().chain(others).collect();
        let marker = Marker {
            book: self,

            chronology: Chronology::of(counts, self.replies.values().flatten()),
            decisions,
        };
        let (mut rows, mut cases) = (Vec::new(), Vec::new());
        for (row, student) in self.students.names.iter().enumerate() {
            let counted = self.counted(row, &marker.chronology, decisions);
            let cell = |&column: &usize| {
                let is_set =
                    marker.was_set(row, column, &counted) || decisions.adds(student, &self.ids.names[column]);
                is_set.then(|| marker.cell(row, column, &counted, &mut cases)).transpose()
            };
            rows.push(Row { student, cells: columns.iter().map(cell).collect::<Result<_, _>>()? });
        }
        Ok(Marks {
            ids: columns.iter().map(|&column| self.ids.names[column].as_str()).collect(),
            rows,
            cases,
        })
    }
}
