//! A sheet with a row for each student and a column for each question.

mod canvas;
pub(super) mod header;
mod moodle;
mod row;

use std::collections::HashMap;

use dimgrade_core::Text;
use dimgrade_core::internal::{Headed, Table, TableRow, listed, quote};
use header::{Header, cell, problem_with};
pub(crate) use row::{GradedCell, GradedRow, Stray};

use super::columns::{Column, columns, is_anonymous_export, is_foreign_report, is_no_student, may_be_a_form};
use super::register::{Register, Signature};
use super::{export, review};
use crate::workspace::{Catalogue, plain};

/// Students and their marks stay in memory for the whole run.
const MOST_ROWS: usize = 200_000;
const MOST_CELLS: usize = 2_000_000;

/// What the teacher says of a run's sheets.
#[derive(Clone, Copy, Default)]
pub(crate) struct Choices<'c> {
    /// The headers of columns that hold no answers.
    pub skipped_columns: &'c [String],
    /// Whether rows with one name are one student's attempts.
    pub are_attempts: bool,
}

pub(crate) struct Sheet<'t> {
    headers: Vec<Header>,
    /// Each with the index of the header above it.
    rows: Vec<(usize, TableRow<'t>)>,
    /// The columns of each header that fit no problem, and seem to hold answers.
    strays: Vec<Vec<usize>>,
    are_attempts: bool,
    /// About the columns and rows that are not graded.
    pub warnings: Vec<String>,
}

/// Who a row is.
pub(crate) struct Student {
    /// No other student has it.
    pub name: String,
    /// Why their rows are not marked, if another row may be theirs too.
    doubt: Option<String>,
}

/// The first row that names students and has `least` columns, and the rows below it.
pub(super) fn split_at_header(table: Table<'_>, least: usize) -> Option<Headed<'_>> {
    let is_header = |names: &[&str]| {
        names.iter().filter(|name| !name.trim().is_empty()).count() >= least
            && (columns(names).iter().any(|column| matches!(column, Column::Student(_)))
                || (least > 1
                    && (is_anonymous_export(names) || may_be_a_form(names) || is_foreign_report(names))))
    };
    table.split_at_header(|names| is_header(names).into()).filter(|own| own.score > 0)
}

/// All the rows or none, since a gradebook that lacks some students looks whole.
pub(super) fn within_limits<'t>(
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

pub(super) fn cells_of<'r, 't>(row: &'r TableRow<'t>) -> &'r [Text<'t>] {
    row.cells.as_deref().unwrap_or_default()
}

/// Why a table whose header names a problem is no class's sheet.
fn without_students(table: Table<'_>, catalogue: &Catalogue<'_>) -> Option<String> {
    let header = table.split_at_header(|_| 0)?.header.cells.ok()?;
    // Any table may have a column `1`, or one named after a file.
    let is_written =
        |id: &String| catalogue.entry(id).is_ok_and(|entry| !entry.is_numbered && !entry.is_unreadable);
    let mut ids = header.iter().skip(1).filter_map(|name| problem_with(name.as_str(), None, catalogue).ok());
    let id = ids.find(is_written)?;
    Some(format!(
        "a column is for the problem {}, but none is named `student`, `name` or `email`",
        quote(&id)
    ))
}

impl<'t> Sheet<'t> {
    /// `None` if no row is a header that names students. The error says why such a sheet cannot be graded.
    pub(crate) fn read(
        table: Table<'t>,
        choices: Choices<'_>,
        catalogue: &Catalogue<'_>,
    ) -> Option<Result<Self, String>> {
        let Some(Headed { header, body, .. }) = split_at_header(table, 2) else {
            return without_students(table, catalogue).map(Err);
        };
        let names = header.texts();
        if export::is_header(&names) || review::is_header(&names) {
            return None;
        } else if is_foreign_report(&names) {
            let advice = "set your preferred language in Moodle to English, and download it again";
            return Some(Err(format!(
                "it seems to be Moodle's report, but its headers are not in English; {advice}"
            )));
        }
        // All kinds of tables have an `id`.
        let is_person =
            |(name, column): (&&str, Column)| matches!(column, Column::Student(_)) && plain(name) != "id";
        let is_class = is_anonymous_export(&names) || names.iter().zip(columns(&names)).any(is_person);
        let header = Header::new(&names, choices.skipped_columns, catalogue);
        (is_class || header.as_ref().is_ok_and(Header::has_answers)).then(|| {
            let rows = within_limits(body, names.len())?;
            Self::new(header?, rows, choices, catalogue)
        })
    }

    fn new(
        first: Header,
        rows: Vec<TableRow<'t>>,
        choices: Choices<'_>,
        catalogue: &Catalogue<'_>,
    ) -> Result<Self, String> {
        let (mut headers, mut kept, mut totals) = (vec![first], Vec::new(), Vec::new());
        for row in rows {
            let (index, header) = (headers.len() - 1, &headers[headers.len() - 1]);
            let Signature { name, account } = header.signature(cells_of(&row));
            if header.is_repeated_by(cells_of(&row)) {
                headers.push(Header::new(&row.texts(), choices.skipped_columns, catalogue)?);
            } else if account.is_empty() && is_no_student(&name) {
                totals.push(quote(&name));
            } else {
                kept.push((index, row));
            }
        }
        let mut sheet = Self {
            headers,
            rows: kept,
            strays: Vec::new(),
            are_attempts: choices.are_attempts,
            warnings: Vec::new(),
        };
        sheet.find_strays();
        if !sheet.headers.iter().any(Header::has_answers) {
            let first = sheet.warnings.first().map(|first| format!("; {first}")).unwrap_or_default();
            return Err(format!("it lists students, but no column is `reply` or names a problem{first}"));
        }
        sheet.warnings.extend(
            (!totals.is_empty()).then(|| format!("these rows are taken for no students: {}", listed(totals))),
        );
        Ok(sheet)
    }

    fn find_strays(&mut self) {
        let sections = self.rows.chunk_by(|one, other| one.0 == other.0);
        self.strays = vec![Vec::new(); self.headers.len()];
        for (rows, section) in sections.map(|rows| (rows, rows[0].0)) {
            for (index, id) in self.headers[section].ids.iter().enumerate() {
                let Some(Err(why)) = id else { continue };
                let cells = || rows.iter().map(|(_, row)| cell(cells_of(row), index));
                if cells().any(|text| text.contains(char::is_numeric)) {
                    self.strays[section].push(index);
                }
                let warning = format!("column {} is not graded: {why}", index + 1);
                let has_name = !self.headers[section].names[index].trim().is_empty();
                if (has_name || cells().any(|text| !text.is_empty())) && !self.warnings.contains(&warning) {
                    self.warnings.push(warning);
                }
            }
        }
    }

    /// The problems that its headers name.
    pub(crate) fn ids(&self) -> impl Iterator<Item = &str> {
        self.headers.iter().flat_map(|header| header.ids.iter().flatten().flatten()).map(String::as_str)
    }

    /// Whether it has just the questions that each student was set, as Moodle's and Canvas's reports do.
    pub(crate) fn lists_what_was_set(&self) -> bool {
        self.headers[0].is_of_a_platform()
    }

    /// The student of each row. Rows that share only a name, and differ, are kept apart until the teacher has looked.
    pub(crate) fn students(&self, register: &mut Register, line_of: impl Fn(usize) -> usize) -> Vec<Student> {
        let signatures: Vec<Signature> =
            self.rows.iter().map(|(header, row)| self.headers[*header].signature(cells_of(row))).collect();
        let names = register.enrol(&signatures).into_iter().zip(&self.rows);
        let mut students: Vec<Student> = names
            .map(|(name, (_, row))| Student {
                name: name.unwrap_or_else(|| format!("line {}", line_of(row.span.start))),
                doubt: None,
            })
            .collect();
        let mut namesakes: HashMap<String, Vec<usize>> = HashMap::new();
        for (index, (header, _)) in self.rows.iter().enumerate().filter(|_| !self.are_attempts) {
            let is_numbered = self.headers[*header].place_of(&Column::Attempt).is_some();
            if signatures[index].account.is_empty() && !is_numbered {
                namesakes.entry(plain(&students[index].name)).or_default().push(index);
            }
        }
        for rows in namesakes.into_values().filter(|rows| self.differ(rows)) {
            let lines = listed(rows.iter().map(|&index| line_of(self.rows[index].1.span.start).to_string()));
            let doubt = format!(
                "lines {lines} have one name; if they are different students, tell them apart with an `email` column, and if not, choose with --attempt"
            );
            for (number, index) in (1..).zip(rows) {
                students[index] = Student {
                    name: format!("{} ({number})", students[index].name),
                    doubt: Some(doubt.clone()),
                };
            }
        }
        students
    }

    /// Whether any two of these rows have different answers.
    fn differ(&self, rows: &[usize]) -> bool {
        let answers = |index: usize| {
            let (header, row) = &self.rows[index];
            let columns = self.headers[*header].columns.iter().enumerate();
            let answers = columns.filter(|(_, column)| matches!(column, Column::Other | Column::Response(_)));
            answers.map(|(index, _)| cell(cells_of(row), index))
        };
        rows.windows(2).any(|pair| answers(pair[0]).ne(answers(pair[1])))
    }
}
