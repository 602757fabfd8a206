//! A page for each student, with only their own answers, in words that need no manual.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use dimgrade_core::internal::{GradeExt, ProblemExt, figures};
use dimgrade_core::{Grade, Problem, Verdict};
use maud::{Markup, html};

use super::gradebook::Row;
use super::typeset::{page, typeset};
use crate::files::Error;
use crate::files::write::Outputs;

const LONGEST_FILE_NAME: usize = 80;

/// What went right or wrong. It gives nothing of the key away but its kind.
fn in_words(grade: &Grade, problem: &Problem) -> String {
    if let Some(words) = of_formula(grade, problem) {
        return words;
    }
    let unit = grade.unit.as_deref().map(|unit| format!(" “{unit}”")).unwrap_or_default();
    match grade.verdict {
        Verdict::Correct if grade.score < problem.full_score() => "This is partly right.".to_owned(),
        Verdict::Correct => "This is right.".to_owned(),
        Verdict::NoAnswer if !grade.parts.is_empty() => "A part of the answer is missing.".to_owned(),
        Verdict::NoAnswer => "No final number could be found in this.".to_owned(),
        Verdict::NumberUnreadable => {
            "This can be read as more than one number. Give one value, in plain digits.".to_owned()
        }
        Verdict::UnitMissing => "The number needs its unit.".to_owned(),
        Verdict::UnitUnreadable => format!("The unit{unit} could not be read. Check its spelling."),
        Verdict::UnitAmbiguous => {
            format!("The unit{unit} has more than one meaning. Write out the one that you mean.")
        }
        Verdict::DimensionWrong => match (grade.dimension, &problem.answers()[..]) {
            (Some(given), [key]) => {
                format!("This is {}, but the question asks for {}.", given.kind(), key.unit().kind())
            }
            _ => "A unit measures another kind of quantity than the question asks for.".to_owned(),
        },
        Verdict::NumericOff => match grade.figures_missed() {
            Some(count) => {
                format!("The value is close enough, but it must be written with {count} significant figures.")
            }
            None => "The value is not close enough.".to_owned(),
        },
    }
}

/// The same where a formula is wanted, and the reply is none or a wrong one.
fn of_formula(grade: &Grade, problem: &Problem) -> Option<String> {
    let failed = grade.parts.iter().find(|part| part.verdict == grade.verdict).unwrap_or(grade);
    if failed.formula.is_none() && (!problem.answers().is_empty() || !grade.parts.is_empty()) {
        return None;
    }
    // The causes of these verdicts quote only the reply.
    let sentence = |text: &str| format!("{}.", capitalised(&curly_quoted(text)));
    match grade.verdict {
        Verdict::NoAnswer if failed.formula.is_none() => {
            Some("No final formula could be read in this.".to_owned())
        }
        Verdict::NoAnswer | Verdict::NumberUnreadable | Verdict::DimensionWrong => {
            Some(sentence(&failed.why))
        }
        Verdict::NumericOff => Some("The formula is not the right one.".to_owned()),
        _ => None,
    }
}

fn curly_quoted(text: &str) -> String {
    text.split('`')
        .enumerate()
        .map(|(at, part)| if at % 2 == 1 { format!("“{part}”") } else { part.to_owned() })
        .collect()
}

fn capitalised(text: &str) -> String {
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    first.to_uppercase() + rest
}

/// A student's reply, and what they are told of it.
pub(crate) fn remarks(reply: &str, grade: &Grade, problem: &Problem) -> Markup {
    let from_teacher = std::iter::once(grade).chain(&grade.parts).filter_map(|grade| grade.feedback.as_ref());
    html! {
        p.reply { (reply.trim()) }
        p class=(if grade.verdict == Verdict::Correct { "right" } else { "wrong" }) { (in_words(grade, problem)) }
        @for feedback in from_teacher { p { (typeset(feedback)) } }
    }
}

fn student_page(row: &Row<'_>, hides_key: bool) -> String {
    let share = |points: Option<f64>, worth: Option<f64>| match points.zip(worth) {
        Some((points, worth)) => format!("{} of {}", figures(points, 4), figures(worth, 4)),
        None => "not graded".to_owned(),
    };
    let body = html! {
        h1 { (row.student) ": " (share(row.total(), row.out_of())) }
        @for (number, cell) in (1..).zip(&row.cells) { article {
            h2 { "Question " (number) small { (share(cell.points, cell.worth)) } }
            @if let Some(question) = cell.problem.and_then(Problem::question) { p { (typeset(question)) } }
            @match (cell.remarks, cell.points) {
                (Some(remarks), _) => (remarks),
                (None, Some(_)) => p.wrong { "You gave no answer." },
                (None, None) => p { "Your teacher has yet to grade this answer." },
            }
            @if let Some(problem) = cell.problem.filter(|_| !hides_key && cell.points < cell.worth) {
                p.faint { "The answer is " (typeset(&problem.key_markup().join("; "))) "." }
            }
        } }
    };
    page(&format!("Feedback for {}", row.student), &body)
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
