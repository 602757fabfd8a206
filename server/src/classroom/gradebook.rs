//! Every student's replies to every problem, gathered as they are graded.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use dimgrade_core::Problem;
use dimgrade_core::internal::{ProblemExt, hash_bytes, one_line};
use unicode_normalization::UnicodeNormalization;

use super::columns::is_no_student;
use super::feedback::Remarks;
use crate::grading::{Graded, Outcome};
use crate::workspace::plain;

/// Of a longer reply, a table quotes the end.
const LONGEST_QUOTED: usize = 1000;
/// How many questions a quiz is known by.
const FINGERPRINTS: usize = 32;

/// One attempt at a whole quiz, by its file and its line.
pub(crate) type Sitting = (usize, usize);

/// What a student wrote.
#[derive(Clone, Default)]
pub(crate) struct Written {
    pub text: String,
    /// It changes with the answer, and with nothing else.
    pub fingerprint: u32,
}

impl Written {
    pub(crate) fn of(text: &str) -> Self {
        let fingerprint = hash_bytes(one_line(text).nfc().collect::<String>().as_bytes()) as u32;
        Self { text: text.trim().to_owned(), fingerprint }
    }

    pub(crate) fn excerpt(&self) -> String {
        let start = self.text.ceil_char_boundary(self.text.len().saturating_sub(LONGEST_QUOTED));
        format!("{}{}", if start > 0 { "…" } else { "" }, &self.text[start..])
    }
}

/// What a gradebook needs of a reply, besides its grade.
#[derive(Clone, Default)]
pub(crate) struct Submission {
    /// What its row has under `attempt`, for the time at which it was handed in, and for the student's email.
    pub attempt: String,
    pub time: String,
    pub account: String,
    /// Only in a report that lists just what each student was set.
    pub sitting: Option<Sitting>,
    pub written: Written,
    pub is_blank: bool,
    /// Whether it was reported as an error.
    pub has_failed: bool,
    /// `file:line`
    pub place: String,
    /// For the student's feedback.
    pub remarks: Option<Remarks>,
    /// Its place among the report's replies.
    pub entry: Option<usize>,
}

/// One reply to one problem.
#[derive(Clone, Default)]
pub(super) struct Reply {
    /// What it earns as it was read. `None` if it could not be graded.
    pub points: Option<f64>,
    /// Why that is for the teacher to say.
    pub doubt: Option<String>,
    pub problem: Option<Arc<Problem>>,
    pub submission: Submission,
}

impl Reply {
    pub(super) fn in_doubt(doubt: String, written: &str, place: &str) -> Self {
        let submission =
            Submission { written: Written::of(written), place: place.to_owned(), ..Submission::default() };
        Self { doubt: Some(doubt), submission, ..Self::default() }
    }
}

/// Names in the order in which they were first met.
#[derive(Default)]
pub(super) struct Roll {
    pub names: Vec<String>,
    places: HashMap<String, usize>,
}

impl Roll {
    fn place_under(&mut self, key: String, name: &str) -> usize {
        *self.places.entry(key).or_insert_with(|| {
            self.names.push(name.to_owned());
            self.names.len() - 1
        })
    }
}

/// What is known of a student beyond their replies.
#[derive(Default)]
pub(super) struct Standing {
    /// Whether a row that counts has their name.
    pub is_present: bool,
    /// Each with its number and its time.
    pub sittings: BTreeMap<Sitting, Submission>,
    /// A row of theirs that could not be read, so that none of their marks is known.
    pub unread: Option<Reply>,
    /// Why a row of theirs does not count, and what it has in each column.
    pub unfinished: Option<(String, HashMap<usize, String>)>,
}

#[derive(Default)]
pub(crate) struct Gradebook {
    pub(super) students: Roll,
    pub(super) standings: Vec<Standing>,
    pub(super) ids: Roll,
    /// The columns of the problems that were set, in the order of a class's sheet and then of their files.
    pub(super) set: Vec<usize>,
    pub(super) is_set: HashSet<usize>,
    /// By student and column. With no student, it is one that others in the column have.
    pub(super) problems: HashMap<(Option<usize>, usize), Arc<Problem>>,
    /// The columns in which each student has numbers of their own.
    pub(super) personal: HashSet<usize>,
    /// By student and column, in the order of the input.
    pub(super) replies: HashMap<(usize, usize), Vec<Reply>>,
    /// The columns that no answers were found for, each with the reason.
    pub(super) unanswered: HashMap<usize, String>,
    /// The columns of sheets that fit no problem, and each student's cell in them.
    strays: Roll,
    stray_cells: Vec<(usize, usize, Reply)>,
    /// How many replies named no student.
    pub unnamed: usize,
    /// Whether a sheet has said which questions each student was set, so that other problems were not.
    pub knows_what_was_set: bool,
}

impl Gradebook {
    /// People spell their own names in any letter case.
    fn row_of(&mut self, student: &str) -> usize {
        let row = self.students.place_under(plain(student), student);
        self.standings.resize_with(self.students.names.len(), Standing::default);
        row
    }

    fn column_of(&mut self, id: &str) -> usize {
        self.ids.place_under(id.to_owned(), id)
    }

    pub(crate) fn has_column(&self, id: &str) -> bool {
        self.ids.places.contains_key(id)
    }

    /// Gives a student a row, whether or not they have answered anything.
    pub(crate) fn enrol(&mut self, student: &str, Submission { attempt, time, sitting, .. }: &Submission) {
        let row = self.row_of(student);
        let whole = || Submission {
            attempt: attempt.clone(),
            time: time.clone(),
            sitting: *sitting,
            ..Submission::default()
        };
        self.standings[row].is_present = true;
        if let Some(sitting) = *sitting {
            self.standings[row].sittings.entry(sitting).or_insert_with(whole);
        }
    }

    /// The same for one whose answers could not be told apart.
    pub(crate) fn enrol_unread(&mut self, student: &str, why: &str, written: &str, place: &str) {
        let row = self.row_of(student);
        self.standings[row].unread = Some(Reply::in_doubt(why.to_owned(), written, place));
    }

    /// The same for an attempt that does not count, with each problem's id and what was written for it.
    pub(crate) fn enrol_unfinished<'a>(
        &mut self,
        student: &str,
        why: String,
        answers: impl Iterator<Item = (&'a str, &'a str)>,
    ) {
        let answers = answers.map(|(id, written)| (self.column_of(id), written.to_owned())).collect();
        let row = self.row_of(student);
        self.standings[row].unfinished = Some((why, answers));
    }

    /// Gives a problem a column, whether or not anyone has answered it. It may be one `student`'s own.
    pub(crate) fn set(&mut self, id: &str, student: Option<&str>, problem: Option<&Arc<Problem>>) {
        let (row, column) = (student.map(|student| self.row_of(student)), self.column_of(id));
        if self.is_set.insert(column) {
            self.set.push(column);
        }
        self.personal.extend(row.map(|_| column));
        self.note(row, column, problem);
    }

    /// Gives a column to a problem that no answers were found for. Nobody has a mark in it.
    pub(crate) fn set_unanswered(&mut self, id: &str, why: String) {
        self.set(id, None, None);
        let column = self.column_of(id);
        self.unanswered.insert(column, why);
    }

    fn note(&mut self, row: Option<usize>, column: usize, problem: Option<&Arc<Problem>>) {
        for (row, problem) in [row, None].into_iter().filter_map(|row| Some((row, problem?))) {
            self.problems.entry((row, column)).or_insert_with(|| problem.clone());
        }
    }

    pub(crate) fn add(&mut self, graded: &Graded, submission: Submission) {
        let Some(student) = &graded.model else { return self.unnamed += usize::from(graded.id.is_some()) };
        let Some(id) = &graded.id else {
            if !is_no_student(student) {
                let why = "a row of theirs names no problem";
                self.enrol_unread(student, why, &submission.written.text, &submission.place);
            }
            return;
        };
        self.enrol(student, &submission);
        let (row, column) = (self.row_of(student), self.column_of(id));
        self.note(Some(row), column, graded.problem.as_ref());
        // A key that came with the reply may be that student's alone.
        self.personal.extend((graded.problem.is_some() && graded.key_source.is_none()).then_some(column));
        let (points, doubt) = match &graded.outcome {
            _ if submission.is_blank => (Some(0.0), graded.doubt.clone()),
            Outcome::Error { cause, .. } => (None, graded.doubt.clone().or(Some(cause.clone()))),
            Outcome::Grade(_) => (graded.points(), graded.doubt.clone()),
        };
        let reply = Reply { points, doubt, problem: graded.problem.clone(), submission };
        self.replies.entry((row, column)).or_default().push(reply);
    }

    /// Keeps a cell from a sheet's column that fits no problem.
    pub(crate) fn add_stray(&mut self, student: &str, column: &str, why: &str, submission: Submission) {
        let advice = "correct its header, or leave it out with --skip-column";
        let doubt = (!submission.is_blank).then(|| format!("its column is not graded, as {why}; {advice}"));
        let reply = Reply { points: submission.is_blank.then_some(0.0), doubt, problem: None, submission };
        let (row, stray) = (self.row_of(student), self.strays.place_under(column.to_owned(), column));
        self.stray_cells.push((row, stray, reply));
    }

    /// Each column that fits no problem becomes that of a problem with no column, if there are just as many, and
    /// otherwise one of its own.
    pub(crate) fn place_strays(&mut self) {
        let mut columns: Vec<usize> =
            self.set.iter().copied().filter(|column| self.unanswered.contains_key(column)).collect();
        let names = std::mem::take(&mut self.strays).names;
        if columns.len() != names.len() {
            columns = names.iter().map(|name| self.column_of(name)).collect();
        }
        for (row, stray, reply) in std::mem::take(&mut self.stray_cells) {
            self.replies.entry((row, columns[stray])).or_default().push(reply);
        }
    }

    /// Whether any column has answers and no problem, as that of a problem whose row cannot be read.
    pub(crate) fn has_column_with_no_problem(&self) -> bool {
        (0..self.ids.names.len()).any(|column| !self.problems.contains_key(&(None, column)))
    }

    /// A sample of what was asked. Those of two runs on one quiz overlap.
    pub(crate) fn fingerprints(&self) -> BTreeSet<u32> {
        let of_problem = |problem: &Arc<Problem>| {
            let asked = problem.question().map_or_else(|| problem.key_texts().join("\n"), str::to_owned);
            hash_bytes(asked.as_bytes()) as u32
        };
        let all: BTreeSet<u32> = self.problems.values().map(of_problem).collect();
        all.into_iter().take(FINGERPRINTS).collect()
    }

    pub(crate) fn has_students(&self) -> bool {
        !self.students.names.is_empty()
    }
}
