//! A sheet with a row for each student and a column for each question.

use std::collections::HashMap;

use dimgrade_core::internal::{Headed, Table, TableRow, quote};
use dimgrade_core::{Diagnostic, Text};

use super::columns::{Column, Who, canvas_question, columns, is_anonymous_export};
use super::export::{self, unguarded};
use super::register::{Register, Signature};
use crate::files::Data;
use crate::grading::{Answer, KeyPlace};
use crate::workspace::{Catalogue, Entry, plain};

/// What Canvas lists above the students of a course.
const NO_STUDENT: &str = "points possible";
/// Students and their marks stay in memory for the whole run.
const MOST_ROWS: usize = 200_000;
const MOST_CELLS: usize = 2_000_000;

pub(crate) struct Sheet<'t> {
    columns: Vec<Column>,
    /// The problem of each column that names one.
    ids: Vec<Option<String>>,
    rows: Vec<TableRow<'t>>,
    /// About the columns that are not graded.
    pub warnings: Vec<String>,
}

fn problem_named(text: &str, catalogue: &Catalogue<'_>) -> Result<String, String> {
    problem_with(text, None, catalogue)
}

/// The id of the one problem that has `text` for its id or its question. The error says why there is none.
/// Questions that differ only in a picture are told apart by their `right_answer`.
fn problem_with(text: &str, right_answer: Option<&str>, catalogue: &Catalogue<'_>) -> Result<String, String> {
    let id = text.trim();
    let mut found = catalogue.titled(id, canvas_question(text).unwrap_or(text));
    if found.iter().any(|entry| entry.common_id() == id) {
        found.retain(|entry| entry.common_id() == id);
    }
    let takes_right_answer = |entry: &&Entry| {
        let problem = entry.problem.as_ref().ok().zip(right_answer);
        problem.is_some_and(|(problem, answer)| problem.grade(answer).score >= problem.full_score())
    };
    if found.len() > 1 && found.iter().any(takes_right_answer) {
        found.retain(takes_right_answer);
    }
    let Some((first, others)) = found.split_first() else {
        return Err(format!("{} is no problem's id or question", quote(text)));
    };
    // Students' own copies of a problem are one.
    match others.iter().find(|other| other.assigned_to.is_none() || other.common_id() != first.common_id()) {
        None => Ok(first.common_id().to_owned()),
        Some(second) => {
            Err(format!("{} may be the problem at {} or at {}", quote(text), first.place, second.place))
        }
    }
}

fn cell<'r>(cells: &'r [Text<'_>], index: usize) -> &'r str {
    cells.get(index).map_or("", |cell| cell.as_str().trim())
}

/// The first row that names students and has `least` columns, and the rows below it.
fn split_at_header(
    table: Table<'_>,
    least: usize,
) -> Option<(Vec<Text<'_>>, impl Iterator<Item = TableRow<'_>>)> {
    let is_header = |names: &[&str]| {
        names.iter().filter(|name| !name.trim().is_empty()).count() >= least
            && (columns(names).iter().any(|column| matches!(column, Column::Student(_)))
                || (least > 1 && is_anonymous_export(names)))
    };
    let Headed { header, body, .. } =
        table.split_at_header(|names| is_header(names).into()).filter(|own| own.score > 0)?;
    let is_student =
        |row: &TableRow<'_>| !row.cells.as_deref().is_ok_and(|cells| plain(cell(cells, 0)) == NO_STUDENT);
    Some((header.cells.ok()?, body.filter(is_student)))
}

/// All the rows or none, since a gradebook that lacks some students looks whole.
fn within_limits<'t>(
    rows: impl Iterator<Item = TableRow<'t>>,
    width: usize,
) -> Result<Vec<TableRow<'t>>, String> {
    let (mut kept, mut cells) = (Vec::new(), 0);
    for row in rows {
        cells += row.cells.as_ref().map_or(0, Vec::len).max(width);
        if kept.len() == MOST_ROWS || cells > MOST_CELLS {
            return Err(format!(
                "a table of students may have at most {MOST_ROWS} rows and {MOST_CELLS} cells"
            ));
        }
        kept.push(row);
    }
    Ok(kept)
}

/// Why a table whose header names a problem is no class's sheet.
fn without_students(table: Table<'_>, catalogue: &Catalogue<'_>) -> Option<String> {
    let header = table.split_at_header(|_| 0)?.header.cells.ok()?;
    // Any table may have a column `1`, or one named after a file.
    let is_written =
        |id: &String| catalogue.entry(id).is_ok_and(|entry| !entry.is_numbered && !entry.is_unreadable);
    let id = header
        .iter()
        .skip(1)
        .filter_map(|name| problem_named(name.as_str(), catalogue).ok())
        .find(is_written)?;
    Some(format!(
        "a column is for the problem {}, but none is named `student`, `name` or `email`",
        quote(&id)
    ))
}

/// The students that a table lists, under the names that their answers will be found by.
pub(crate) fn roster(data: &Data) -> Result<Vec<String>, String> {
    let (header, rows) = data
        .table()
        .and_then(|table| split_at_header(table, 1))
        .ok_or("no row is a header with a column named `student`, `name` or `email`")?;
    let (header, line_of) = (header.iter().map(Text::as_str).collect::<Vec<_>>(), data.line_finder());
    let rows = within_limits(rows, header.len())?;
    let sheet = Sheet { columns: columns(&header), ids: Vec::new(), rows, warnings: Vec::new() };
    let (students, mut seen) = (sheet.students(&mut Register::default(), &line_of), HashMap::new());
    for (row, student) in sheet.rows.iter().zip(&students) {
        let line = line_of(row.span.start);
        row.cells_within(header.len()).map_err(|fault| format!("line {line}: {fault}"))?;
        if let Some(first) = seen.insert(student, line) {
            return Err(format!(
                "lines {first} and {line} both have {}; add an `email` column to tell namesakes apart",
                quote(student)
            ));
        }
    }
    Some(students).filter(|students| !students.is_empty()).ok_or_else(|| "it lists no students".to_owned())
}

/// Whether a table holds more than a header and a column of names.
pub(crate) fn has_answers(text: &str) -> bool {
    let is_filled = |row: TableRow<'_>| row.cells_within(1).is_err();
    split_at_header(Table::Text(text), 1).is_none_or(|(_, mut rows)| rows.any(is_filled))
}

impl<'t> Sheet<'t> {
    /// `None` if no row is a header that names students. The error says why such a sheet cannot be graded.
    pub(crate) fn read(table: Table<'t>, catalogue: &Catalogue<'_>) -> Option<Result<Self, String>> {
        let Some((header, body)) = split_at_header(table, 2) else {
            return without_students(table, catalogue).map(Err);
        };
        let header: Vec<&str> = header.iter().map(Text::as_str).collect();
        if export::is_header(&header) {
            return None;
        }
        // All kinds of tables have an `id`.
        let is_person =
            |(name, column): (&&str, Column)| matches!(column, Column::Student(_)) && plain(name) != "id";
        let is_class = is_anonymous_export(&header) || header.iter().zip(columns(&header)).any(is_person);
        let names_a_problem = || Self::new(&header, Vec::new(), catalogue).is_ok();
        let sheet = match within_limits(body, header.len()) {
            Ok(rows) => Self::new(&header, rows, catalogue),
            Err(excess) => return (is_class || names_a_problem()).then_some(Err(excess)),
        };
        (sheet.is_ok() || is_class).then_some(sheet)
    }

    fn new(header: &[&str], rows: Vec<TableRow<'t>>, catalogue: &Catalogue<'_>) -> Result<Self, String> {
        let mut sheet = Self { columns: columns(header), ids: Vec::new(), rows, warnings: Vec::new() };
        for (index, name) in header.iter().enumerate() {
            let is_used =
                || sheet.rows.iter().flat_map(|row| &row.cells).any(|cells| !cell(cells, index).is_empty());
            let found = match sheet.columns[index] {
                Column::Other if name.trim().is_empty() => {
                    is_used().then(|| Err("it has no header".to_owned()))
                }
                Column::Other => Some(problem_named(name, catalogue)),
                // A question may well start with "Points".
                Column::Bookkeeping if name.contains(' ') => problem_named(name, catalogue).ok().map(Ok),
                _ => None,
            };
            let id = found.and_then(|found| {
                found
                    .map_err(|why| sheet.warnings.push(format!("column {} is not graded: {why}", index + 1)))
                    .ok()
            });
            if let Some(earlier) = sheet.ids.iter().position(|other| other.is_some() && *other == id) {
                return Err(format!(
                    "columns {} and {} are both for the problem {}",
                    earlier + 1,
                    index + 1,
                    quote(name)
                ));
            }
            sheet.ids.push(id);
        }
        let has_answers = sheet.ids.iter().any(Option::is_some) || sheet.lists_what_was_set();
        match has_answers {
            true => Ok(sheet),
            false => {
                let first = sheet.warnings.first().map(|first| format!("; {first}")).unwrap_or_default();
                Err(format!("it lists students, but no column is `reply` or names a problem{first}"))
            }
        }
    }

    /// The problems that its headers name.
    pub(crate) fn ids(&self) -> impl Iterator<Item = &str> {
        self.ids.iter().flatten().map(String::as_str)
    }

    fn cell_under<'r>(&self, cells: &'r [Text<'_>], column: &Column) -> Option<&'r str> {
        Some(cell(cells, self.columns.iter().position(|own| own == column)?))
    }

    fn signature(&self, row: &TableRow<'_>) -> Signature {
        let cells = row.cells.as_deref().unwrap_or_default();
        let filled = |who: Who| {
            let own =
                (0..self.columns.len()).filter(move |&index| self.columns[index] == Column::Student(who));
            // Microsoft Forms writes this where it asks for no account.
            own.map(|index| unguarded(cell(cells, index)))
                .find(|text| !text.is_empty() && *text != "anonymous")
        };
        let parts: Vec<&str> = [Who::FirstName, Who::LastName].into_iter().filter_map(filled).collect();
        let name = filled(Who::Name).map_or_else(|| parts.join(" "), str::to_owned);
        Signature { name, account: filled(Who::Account).unwrap_or_default().to_owned() }
    }

    /// A name for the student of each row, which no other student has.
    pub(crate) fn students(&self, register: &mut Register, line_of: impl Fn(usize) -> usize) -> Vec<String> {
        let signatures: Vec<Signature> = self.rows.iter().map(|row| self.signature(row)).collect();
        let students = register.enrol(&signatures).into_iter().zip(&self.rows);
        students
            .map(|(student, row)| student.unwrap_or_else(|| format!("line {}", line_of(row.span.start))))
            .collect()
    }

    /// The id and the key for a place in a Moodle quiz. A problem with its question comes before the sheet's own key.
    fn moodle_key<'s>(
        &self,
        cells: &'s [Text<'_>],
        slot: usize,
        mut find: impl FnMut(&'s str, Option<&'s str>) -> Result<String, String>,
    ) -> Option<(String, Result<KeyPlace<'s>, String>)> {
        let shown = |column| self.cell_under(cells, &column).filter(|text| !["", "-"].contains(text));
        let (question, own) = (shown(Column::Question(slot)), shown(Column::RightAnswer(slot)));
        let numbered = format!("Question {slot}");
        Some(match (question.map(|question| find(question, own)), own) {
            (Some(Ok(id)), _) => (id, Ok(KeyPlace::Problem)),
            (_, Some(key)) => (numbered, Ok(KeyPlace::Cell(key))),
            (Some(Err(why)), None) => (numbered, Err(why)),
            // The student made no attempt.
            (None, None) if shown(Column::Response(slot)).is_none() => return None,
            (None, None) => (
                numbered,
                Err("download the responses with their question text or their right answer".to_owned()),
            ),
        })
    }

    /// Whether it has every question that a student was set, as Moodle's report does.
    pub(crate) fn lists_what_was_set(&self) -> bool {
        self.columns.iter().any(|column| matches!(column, Column::Response(_)))
    }

    /// Whether two rows with one name may be two students.
    pub(crate) fn has_only_names(&self) -> bool {
        !self.columns.iter().any(|column| matches!(column, Column::Student(Who::Account) | Column::Attempt))
    }

    /// Each student with their answers, or the fault of their row. A row is read only when it is asked for.
    pub(crate) fn answers<'s>(
        &'s self,
        students: Vec<String>,
        catalogue: &'s Catalogue<'_>,
    ) -> impl Iterator<Item = (String, Result<Vec<Answer<'s>>, Diagnostic>)> {
        let mut known = HashMap::new();
        self.rows.iter().zip(students).map(move |(row, student)| {
            let cells = match row.cells_within(self.columns.len()) {
                Ok(cells) => cells,
                Err(fault) => return (student, Err(fault)),
            };
            let attempt = self.cell_under(cells, &Column::Attempt).unwrap_or_default();
            let answer = |(index, column): (usize, &Column)| {
                let (reply, (id, key)) = match (column, cell(cells, index)) {
                    (&Column::Response(slot), reply) => {
                        let find = |question, key| {
                            known
                                .entry((question, key))
                                .or_insert_with(|| problem_with(question, key, catalogue))
                                .clone()
                        };
                        (if reply == "-" { "" } else { reply }, self.moodle_key(cells, slot, find)?)
                    }
                    (_, reply) => (reply, (self.ids[index].clone()?, Ok(KeyPlace::Problem))),
                };
                Some(Answer {
                    student: student.clone(),
                    attempt,
                    id,
                    key,
                    reply,
                    offset: row.span.start,
                    is_among_semicolons: row.is_among_semicolons(),
                })
            };
            let answers = self.columns.iter().enumerate().filter_map(answer).collect();
            (student, Ok(answers))
        })
    }
}
