//! The teacher's decisions, and which answer each is about.

use std::collections::{HashMap, HashSet};

use dimgrade_core::Problem;
use dimgrade_core::internal::quote;

use super::check::{Check, cell_of};
use super::{Review, key_of};
use crate::classroom::columns::number;
use crate::classroom::gradebook::Written;
use crate::files::Error;
use crate::workspace::plain;

/// The students and the problems of a run.
pub(crate) struct Names {
    students: HashSet<String>,
    ids: HashSet<String>,
}

impl Names {
    pub(crate) fn of(students: &[String], ids: &[String]) -> Self {
        let [students, ids] = [students, ids].map(|names| names.iter().map(|name| plain(name)).collect());
        Self { students, ids }
    }

    /// Which of the two it lacks, in words.
    fn lacks(&self, student: &str, id: &str) -> Option<String> {
        match () {
            _ if !self.students.contains(&plain(student)) => {
                Some(format!("no student is called {}", quote(student)))
            }
            _ if !self.ids.contains(&plain(id)) => Some(format!("no problem has the id {}", quote(id))),
            _ => None,
        }
    }
}

/// A row that the teacher has filled in.
pub(crate) struct Decision {
    /// Its index in the file.
    pub(super) row: usize,
    pub line: usize,
    /// `None` in a row that the teacher added, which is about whatever the answer is now.
    answer: Option<u32>,
    /// Whether its student and its problem are in this run.
    is_named: bool,
    pub points: Option<f64>,
    pub out_of: Option<f64>,
    /// For the student.
    pub feedback: String,
    /// What the row shows as the key.
    key: String,
}

impl Decision {
    /// A spreadsheet may have made 0.5 of `0.50`.
    pub(crate) fn has_other_key_than(&self, problem: Option<&Problem>) -> bool {
        let is_other =
            |key: String| key != self.key && (number(&key).is_none() || number(&key) != number(&self.key));
        self.answer.is_some() && !self.key.is_empty() && problem.map(key_of).is_some_and(is_other)
    }

    /// 1 out of 2 stays half marks when the problem's points change.
    pub(crate) fn points_out_of(&self, worth: Option<f64>) -> Option<f64> {
        let change = worth.zip(self.out_of).filter(|(worth, old)| *old > 0.0 && (worth - old).abs() > 1e-4);
        Some(self.points? * change.map_or(1.0, |(worth, old)| worth / old))
    }
}

#[derive(Default)]
pub(crate) struct Decisions {
    by_cell: HashMap<u64, Vec<Decision>>,
    /// What the teacher says that a problem is worth, by its id.
    worths: HashMap<String, f64>,
}

impl Decisions {
    /// The decision on an answer. One that the teacher added is about the answer that counts, and is the later word.
    pub(crate) fn on(&self, student: &str, id: &str, answer: u32, counts: bool) -> Option<&Decision> {
        let all = self.of_cell(student, id);
        all.iter()
            .find(|own| own.answer.is_none() && counts)
            .or_else(|| all.iter().find(|own| own.answer == Some(answer)))
    }

    fn of_cell(&self, student: &str, id: &str) -> &[Decision] {
        let found = (!self.by_cell.is_empty()).then(|| self.by_cell.get(&cell_of(student, id)));
        found.flatten().map_or(&[], Vec::as_slice)
    }

    /// Whether the teacher gives points where the student has no answer.
    pub(crate) fn adds(&self, student: &str, id: &str) -> bool {
        let blank = Written::of("").fingerprint;
        self.on(student, id, blank, true).is_some_and(|decision| decision.points.is_some())
    }

    pub(crate) fn worth_of(&self, id: &str) -> Option<f64> {
        self.worths.get(&plain(id)).copied()
    }

    /// The index of each in its file, and whether its student and its problem are in this run.
    pub(super) fn with_whether_named(&self) -> impl Iterator<Item = (usize, bool)> {
        self.by_cell.values().flatten().map(|decision| (decision.row, decision.is_named))
    }
}

impl Review {
    fn figure(&self, (line, cells): &(usize, Vec<String>), column: &str) -> Result<Option<f64>, Error> {
        let refusal = |text| self.fault(*line, &format!("`{column}` must be a number, not {}", quote(text)));
        let text = Some(self.cell(cells, column)).filter(|text| !text.is_empty());
        text.map(|text| number(text).ok_or_else(|| refusal(text))).transpose()
    }

    /// A row that cannot be used stops the run, since the marks would otherwise go out without it.
    pub(crate) fn decisions(&self, names: &Names) -> Result<Decisions, Error> {
        let mut decisions = Decisions::default();
        for (index, row @ (line, cells)) in
            self.rows.iter().enumerate().filter(|(_, (_, cells))| self.is_filled_in(cells))
        {
            let [student, id] = ["student", "problem"].map(|column| self.cell(cells, column));
            let (check, lack) = (Check::read(self.cell(cells, "check")), names.lacks(student, id));
            let (cell, answer) = match (check, &lack) {
                // A row that was copied and given another name has the check of the first.
                (check, None) => (
                    cell_of(student, id),
                    check.filter(|own| own.cell == cell_of(student, id)).map(|own| own.answer),
                ),
                // It is from other responses, or a spreadsheet has made 7 of `007`.
                (Some(check), Some(_)) => (check.cell, Some(check.answer)),
                (None, Some(lack)) => return Err(self.fault(*line, lack)),
            };
            let (points, out_of) = (self.figure(row, "points")?, self.figure(row, "out_of")?);
            // The `out_of` of a copied row may be another problem's.
            let out_of = out_of.filter(|_| answer.is_some() || check.is_none());
            let others = decisions.by_cell.entry(cell).or_default();
            if let Some(twin) = others.iter().find(|other| other.answer == answer) {
                let cause = format!("line {} is about the same answer; keep one of the two", twin.line);
                return Err(self.fault(*line, &cause));
            }
            decisions.worths.extend(out_of.map(|worth| (plain(id), worth)));
            let feedback = self.cell(cells, "feedback").to_owned();
            others.push(Decision {
                row: index,
                line: *line,
                answer,
                is_named: lack.is_none(),
                points,
                out_of,
                feedback,
                key: self.cell(cells, "key").to_owned(),
            });
        }
        Ok(decisions)
    }
}
