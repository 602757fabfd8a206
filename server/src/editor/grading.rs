//! Every reply of one open file, or every answer of a class's sheet.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use dimgrade_core::internal::{Lines, ReplyFile, Table, hash, line_at};
use dimgrade_core::{Diagnostic, Format, Problem, Record, Span};

use crate::classroom::register::Register;
use crate::classroom::sheet::{Choices, GradedRow, Sheet};
use crate::files::text::glance;
use crate::files::workbook::is_workbook;
use crate::files::{Data, Role, TextFile};
use crate::grading::{Graded, Grader};
use crate::workspace::{Catalogue, Workspace};

#[derive(Default)]
pub(crate) struct Grading {
    pub grades: Vec<Graded>,
    /// About what was not graded.
    pub warnings: Vec<String>,
}

/// The files of the workspace in which there may be something to grade.
pub(crate) fn files_to_grade(workspace: &Workspace) -> BTreeSet<PathBuf> {
    let may_be_sheet = |path: &&PathBuf| {
        let catalogue = Catalogue::for_reply(workspace, Some(path));
        let starts_as_one =
            |start: String| Sheet::read(Table::Text(&start), Choices::default(), &catalogue).is_some();
        is_workbook(path) || glance(path).is_ok_and(starts_as_one)
    };
    let mut files = workspace.reply_files(None);
    files.extend(workspace.tables().filter(may_be_sheet).cloned());
    files
}

fn workspace_for(path: Option<&Path>, workspace: &Workspace) -> Workspace {
    path.and_then(Path::parent).into_iter().fold(workspace.clone(), Workspace::with_settings_of_sheets)
}

/// `None` if the table is no class's sheet. `text` is that of its file.
fn grade_sheet(
    (table, text): (Table<'_>, &str),
    line_of: impl Fn(usize) -> usize,
    grader: &Grader<'_>,
    catalogue: &Catalogue<'_>,
) -> Option<Grading> {
    let named = |warning: &String| format!("{}: {warning}", grader.name);
    let sheet = match Sheet::read(table, Choices::default(), catalogue)? {
        Ok(sheet) => sheet,
        Err(why) => return Some(Grading { grades: Vec::new(), warnings: vec![named(&why)] }),
    };
    let rows =
        sheet.graded(sheet.students(&mut Register::default(), &line_of), &line_of, (grader, catalogue));
    let of_row = |row: GradedRow<'_>| {
        let fingerprint = hash(text.get(row.span.start..row.span.end));
        let grades = row
            .fault
            .map(|(failure, _)| failure)
            .into_iter()
            .chain(row.cells.into_iter().map(|cell| cell.graded));
        grades.map(|graded| Graded { fingerprint, ..graded }).collect::<Vec<_>>()
    };
    let grades = rows.filter(|row| row.unfinished.is_none()).flat_map(of_row).collect();
    Some(Grading { grades, warnings: sheet.warnings.iter().map(named).collect() })
}

fn grade_rows(
    data: (&str, &[Result<Record<'_>, Diagnostic>]),
    line_of: impl Fn(usize) -> usize,
    grader: &Grader<'_>,
) -> Grading {
    let (text, rows) = data;
    let grade = |row: &Result<Record<'_>, Diagnostic>| {
        let span =
            row.as_ref().map_or_else(|fault| line_at(text, fault.span.start.min(text.len())), Record::span);
        let graded =
            row.iter().filter_map(|row| row.text("reply")).fold(grader.row(row, &line_of), Graded::located);
        Graded { fingerprint: hash(text.get(span.start..span.end)), ..graded }
    };
    Grading { grades: rows.iter().map(grade).collect(), warnings: Vec::new() }
}

fn is_own_row(row: &Record<'_>) -> bool {
    row.has("reply") || Problem::is_in(row)
}

/// `None` if there is nothing in it to grade.
pub(crate) fn grade_document(document: &TextFile<'_>, workspace: &Workspace) -> Option<Grading> {
    let workspace = &workspace_for(document.path, workspace);
    let catalogue = Catalogue::for_reply(workspace, document.path);
    let grader = Grader::new(workspace, &catalogue, document.path);
    let (text, lines) = (document.text, Lines::new(document.text));
    let line_of = |offset| lines.line(offset);
    // Any text may be a reply, if its name is a problem's.
    let has_problem = || {
        catalogue.id_of(&ReplyFile::new(text), document.path).is_some_and(|id| catalogue.entry(&id).is_ok())
    };
    match document.role {
        Role::Reply | Role::Prose(_) => (document.holds_replies() || has_problem()).then(|| {
            let graded = Graded { fingerprint: hash(text), ..grader.reply_file(document) };
            Grading { grades: vec![graded], warnings: Vec::new() }
        }),
        Role::Rows(format) if document.holds_replies() => {
            Some(grade_rows((text, &Record::read_all(text, format)), line_of, &grader))
        }
        Role::Rows(Format::Csv) if !Record::read_all(text, Format::Csv).iter().flatten().any(is_own_row) => {
            grade_sheet((Table::Text(text), text), line_of, &grader, &catalogue)
        }
        Role::Rows(_) | Role::Settings | Role::Notebook => None,
    }
}

/// The same for a workbook, whose grades have no place in any text.
pub(crate) fn grade_workbook(path: &Path, workspace: &Workspace) -> Option<Grading> {
    let workspace = &workspace_for(Some(path), workspace);
    let catalogue = Catalogue::for_reply(workspace, Some(path));
    let grader = Grader::new(workspace, &catalogue, Some(path));
    let data = match Data::read_table(path) {
        Ok(data) => data,
        Err(error) => {
            return Some(Grading {
                grades: Vec::new(),
                warnings: vec![format!("cannot read {}: {error}", grader.name)],
            });
        }
    };
    let (rows, line_of) = (data.records(&Default::default()), data.line_finder());
    let mut grading = match rows.iter().flatten().find(|row| is_own_row(row)) {
        Some(row) => row.has("reply").then(|| grade_rows(("", &rows), line_of, &grader))?,
        None => grade_sheet((data.table()?, ""), line_of, &grader, &catalogue)?,
    };
    grading.grades.iter_mut().for_each(|graded| graded.place = Span::default());
    Some(grading)
}
