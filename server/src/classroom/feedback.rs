//! A page for each student, with only their own answers, in words that need no manual.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use dimgrade_core::internal::{ProblemExt, Secrecy};
use dimgrade_core::{Grade, Problem, Settings, Verdict};
use maud::{Markup, html};

use super::export::NOT_GRADED;
use super::marks::{Cell, Row};
use super::page::{page, points, question, section};
use crate::files::Error;
use crate::files::write::Outputs;
use crate::report::typeset::{key, typeset};

const LONGEST_FILE_NAME: usize = 80;

/// One of the grader's clauses as a sentence, with quotation marks for its backticks.
fn sentence(clause: &str) -> Markup {
    let (first, rest) = clause.split_at(clause.ceil_char_boundary(1));
    let text = first.to_uppercase() + rest;
    html! {
        @for (at, part) in text.split('`').enumerate() {
            @if at % 2 == 1 { "“" (part) "”" } @else { (typeset(part)) }
        }
        @if !text.ends_with('?') { "." }
    }
}

fn in_words(grade: &Grade) -> Markup {
    html! { (sentence(&grade.why)) @if let Some(hint) = &grade.hint { " " (sentence(hint)) } }
}

fn class_of(grade: &Grade) -> &'static str {
    if grade.verdict == Verdict::Correct { "right" } else { "wrong" }
}

/// What a student is told of a reply. It gives nothing of the key away but its kind.
#[derive(Clone)]
pub(crate) struct Remarks {
    verdict: Markup,
    /// What the key has to say of this very answer.
    from_key: Vec<String>,
}

impl Remarks {
    pub(crate) fn of(reply: &str, problem: &Problem, settings: &Settings) -> Self {
        let grade = problem.grade_for_student(reply, settings, Secrecy::Kept);
        let names = problem.part_names();
        // Parts that may come in any order are known by what the student wrote for them.
        let name = |(index, part): (usize, &Grade)| match names.get(index).filter(|_| problem.is_ordered()) {
            Some(name) => format!("Part {name}"),
            None => format!("“{}”", part.span.map_or("", |span| span.of(reply))),
        };
        let is_partly_right = grade.verdict == Verdict::Correct && grade.score < problem.full_score();

        let verdict = html! {
            p class=(class_of(&grade)) { @if is_partly_right { "This is partly right." @if !grade.parts.is_empty() { " " (in_words(&grade)) } } @else { (in_words(&grade)) } }
            @if grade.verdict != Verdict::Correct && !grade.parts.is_empty() {
                ul { @for part in grade.parts.iter().enumerate() { li class=(class_of(part.1)) { (name(part)) ": " (in_words(part.1)) } } }
            }
        };
        let from_key = std::iter::once(&grade).chain(&grade.parts).filter_map(|grade| grade.feedback.clone());
        Self { verdict, from_key: from_key.filter(|text| !text.is_empty()).collect() }
    }
}

fn share(earned: Option<f64>, worth: Option<f64>) -> String {
    match (earned, worth) {
        (Some(earned), Some(worth)) => format!("{} of {}", points(earned), points(worth)),
        (Some(earned), None) => points(earned),
        (None, _) => NOT_GRADED.to_owned(),
    }
}

fn answer(cell: &Cell<'_>, hides_key: bool) -> Markup {
    // What we said of an answer must not stand beside a mark that contradicts it.
    let remarks = cell.submission.and_then(|own| own.remarks.as_ref()).filter(|_| !cell.is_overruled);
    let has_lost_points = cell.points.is_some() && cell.points < cell.worth;
    let from_teacher =
        cell.decision.map(|decision| decision.feedback.as_str()).filter(|text| !text.is_empty());
    let is_marked = cell.points.is_some();
    html! {
        @if let Some(question) = cell.problem.and_then(Problem::question) { p { (typeset(question)) } }
        @if let Some(submission) = cell.submission { p.reply { (submission.written.text) } }
        @match () {
            _ if !is_marked => p.waiting { "Your teacher has yet to mark this." },
            _ if cell.is_decided() => p { "Your teacher marked this by hand." },
            _ if cell.submission.is_none() => p.wrong { "You gave no answer." },
            _ => {},
        }
        @if let Some(remarks) = remarks {
            (remarks.verdict)
            @for text in remarks.from_key.iter().filter(|_| is_marked) { p { (typeset(text)) } }
        }
        @for text in from_teacher.into_iter().chain(cell.problem.and_then(Problem::feedback).filter(|_| is_marked)) { p { (typeset(text)) } }
        @if let Some(problem) = cell.problem.filter(|_| !hides_key && has_lost_points) {
            p.faint { "The answer is " (key(problem)) "." }
        }
    }
}

fn student_page(row: &Row<'_>, hides_key: bool) -> String {
    let heading = html! { (row.student) ": " (share(row.total(), row.out_of())) };
    let cells = (1..).zip(row.cells.iter().flatten());
    let questions = cells.map(|(number, cell)| {
        question(number, Some(row.student), &share(cell.points, cell.worth), &answer(cell, hides_key))
    });
    page(&format!("Feedback for {}", row.student), &section(&heading, questions))
}

/// A name for the student's file that is safe on any system, and not yet `taken`.
fn file_name(student: &str, taken: &mut HashSet<String>) -> String {
    let safe = |c: char| if c.is_alphanumeric() || "-@".contains(c) { c } else { '_' };
    let stem: String = student[..student.floor_char_boundary(LONGEST_FILE_NAME)].chars().map(safe).collect();
    // The ending also keeps it from being one of Windows's devices, such as `Con`.
    let mut names = (1..).map(|copy| {
        if copy == 1 { format!("{stem}-feedback.html") } else { format!("{stem}-feedback-{copy}.html") }
    });
    names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()
}

/// Adds a page for each student. Returns the names of the pages in the folder that are an earlier run's.
pub(crate) fn add_pages(
    rows: &[Row<'_>],
    folder: &Path,
    hides_key: bool,
    outputs: &mut Outputs,
) -> Result<BTreeSet<String>, Error> {
    let mut taken = HashSet::new();
    std::fs::create_dir_all(folder).map_err(Error::saving(folder))?;
    for row in rows {
        outputs
            .add_unnamed(&folder.join(file_name(row.student, &mut taken)), student_page(row, hides_key))?;
    }
    let files = folder.read_dir().map_err(Error::saving(folder))?;
    let names = files.flatten().map(|file| file.file_name().to_string_lossy().into_owned());
    let is_page = |name: &String| name.contains("-feedback") && name.ends_with(".html");
    Ok(names.filter(|name| is_page(name) && !taken.contains(&name.to_lowercase())).collect())
}
