//! What each column of a class's sheet holds, going by its header.

use crate::workspace::plain;

/// The parts of who a student is. Of those that a sheet has, the first names them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Who {
    Name,
    FirstName,
    LastName,
    Account,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Column {
    Student(Who),
    /// Canvas lists the latest attempt first, and numbers them.
    Attempt,
    /// When a row was handed in.
    Time,
    /// Whether Moodle's attempt is finished.
    Status,
    /// Moodle's mark for the attempt.
    Grade,
    /// Canvas's points for the question before it. It is blank for a student who did not draw that question.
    Points,
    /// Moodle has three for each numbered place in a quiz, since it may draw another question for each student.
    Response(usize),
    Question(usize),
    RightAnswer(usize),
    /// Sections, comments, totals and the like.
    Bookkeeping,
    /// It may name a problem.
    Other,
}

const STUDENT: &[(Who, &[&str])] = &[
    (
        Who::Name,
        &[
            "student",
            "name",
            "student name",
            "full name",
            "your name",
            "what is your name?",
            "name2",
            "pupil",
        ],
    ),
    (Who::FirstName, &["first name", "given name"]),
    (Who::LastName, &["last name", "surname", "family name"]),
    (
        Who::Account,
        &[
            "email",
            "email address",
            "e mail",
            "username",
            "student id",
            "student number",
            "id number",
            "sis id",
        ],
    ),
];

pub(crate) const TIMES: &[&str] =
    &["timestamp", "submitted", "submitted at", "completed", "completion time", "date"];

#[rustfmt::skip]
const BOOKKEEPING: &[&str] = &[
    // Moodle
    "institution", "department", "state", "status", "started", "started on", "time taken", "duration", "groups",
    // Canvas
    "root account", "section", "section id", "section sis id", "n correct", "n incorrect", "score",
    // Google Forms
    "total score",
    // Microsoft Forms
    "start time", "last modified time", "total points", "quiz feedback", "grade posted time",
    // Teachers' own
    "class", "period", "group", "year", "seat", "teacher", "comment", "comments", "note", "notes", "total", "mark", "marks", "grade",
    "percent", "no", "no.", "#",
];
/// What stands in place of a name in a row that is about the whole class.
#[rustfmt::skip]
const NO_STUDENTS: &[&str] = &[
    "total", "totals", "sum", "average", "mean", "median", "class average", "overall average", "group average", "maximum", "minimum",
    "points possible", "out of", "key", "answer key",
];
const BOOKKEEPING_STARTS: &[&str] = &["points ", "feedback "];
const BOOKKEEPING_ENDS: &[&str] = &[" [score]", " [feedback]"];

pub(super) fn is_no_student(name: &str) -> bool {
    NO_STUDENTS.contains(&plain(name).trim_end_matches(':'))
}

/// The question in Canvas's `101: How fast does it land?`.
pub(super) fn canvas_question(header: &str) -> Option<&str> {
    header
        .split_once(':')
        .filter(|(number, _)| number.trim().parse::<u64>().is_ok())
        .map(|(_, question)| question)
}

/// Google Forms and Canvas may collect no names, but each has these pairs of columns.
pub(super) fn is_anonymous_export(header: &[&str]) -> bool {
    let has = |name: &&str| header.iter().any(|own| plain(own) == *name);
    [["timestamp", "total score"], ["timestamp", "score"], ["submitted", "attempt"]]
        .iter()
        .any(|marks| marks.iter().all(has))
}

/// A form that is no quiz has only this column of its own, and so have many other tables.
pub(super) fn may_be_a_form(header: &[&str]) -> bool {
    header.first().is_some_and(|first| plain(first) == "timestamp")
}

/// Whether it is Moodle's report in another language: a grade out of some number, and then numbered columns.
pub(super) fn is_foreign_report(header: &[&str]) -> bool {
    let is_grade = |name: &&str| name.split_once('/').is_some_and(|(_, most)| number(most).is_some());
    let after_grade = header.iter().position(is_grade).and_then(|at| header.get(at + 1));
    after_grade.is_some_and(|name| name.trim_end().ends_with(" 1"))
        && !columns(header).iter().any(|column| matches!(column, Column::Response(_)))
}

/// A mark, in which a comma can only be a decimal mark.
pub(super) fn number(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

pub(super) fn columns(header: &[&str]) -> Vec<Column> {
    let names: Vec<String> = header.iter().map(|name| plain(&name.replace(['_', '-'], " "))).collect();
    let has = |name: &str| names.iter().any(|own| own == name);
    let column = |(index, name): (usize, &String)| {
        let slot = |title: &str| {
            name.strip_prefix(title)?.parse().ok().filter(|slot| has(&format!("response {slot}")))
        };
        let is_canvas_score =
            index > 0 && canvas_question(header[index - 1]).is_some() && number(name).is_some();
        let is_bookkeeping = BOOKKEEPING.contains(&name.as_str())
            || BOOKKEEPING_STARTS.iter().any(|start| name.starts_with(start))
            || BOOKKEEPING_ENDS.iter().any(|end| name.ends_with(end));
        match STUDENT.iter().find(|(_, names)| names.contains(&name.as_str())) {
            Some(&(who, _)) => Column::Student(who),
            // Microsoft Forms numbers the responses, and not the students.
            None if name == "id" && has("completion time") => Column::Bookkeeping,
            None if name == "id" => Column::Student(Who::Account),
            None if name == "attempt" => Column::Attempt,
            None if is_canvas_score => Column::Points,
            None if TIMES.contains(&name.as_str()) => Column::Time,
            None if ["state", "status"].contains(&name.as_str()) && has("response 1") => Column::Status,
            None if name.starts_with("grade/") => Column::Grade,
            None if is_bookkeeping => Column::Bookkeeping,
            None => (slot("response ").map(Column::Response))
                .or_else(|| slot("question ").map(Column::Question))
                .or_else(|| slot("right answer ").map(Column::RightAnswer))
                .unwrap_or(Column::Other),
        }
    };
    names.iter().enumerate().map(column).collect()
}
