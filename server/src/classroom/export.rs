//! A gradebook as a file for a spreadsheet, which never replaces one that a person has changed.

use std::io;
use std::path::Path;

use dimgrade_core::internal::{Headed, TableRow, hash_bytes};

use super::columns::number;
use super::marks::{Marks, Row};
use super::table_out::{Field, as_csv, as_workbook, unguarded};
use crate::files::workbook::is_workbook;
use crate::files::write::Outputs;
use crate::files::{Data, Error};

const FIRST_COLUMN: &str = "student";
const LAST_COLUMNS: [&str; 3] = ["total", "out_of", "percent"];
pub(crate) const NOT_GRADED: &str = "not graded";

/// A teacher may have added columns anywhere.
pub(super) fn is_header(names: &[&str]) -> bool {
    names.contains(&FIRST_COLUMN) && LAST_COLUMNS.iter().all(|name| names.contains(name))
}

/// The texts of a table, as they are after any spreadsheet has saved it again. `None` if it has further sheets.
fn cells(data: &Data) -> Option<Vec<Vec<String>>> {
    if matches!(data, Data::Worksheet(sheet) if !sheet.others.is_empty()) {
        return None;
    }
    let Headed { header, body, .. } = data.table()?.split_at_header(|_| 0)?;
    let texts =
        |row: TableRow<'_>| row.cells.is_ok().then(|| alike(row.texts().into_iter().map(str::to_owned)));
    std::iter::once(header).chain(body).map(texts).collect()
}

fn alike(row: impl Iterator<Item = String>) -> Vec<String> {
    let mut row: Vec<String> = row
        .map(|text| number(&text).map_or_else(|| unguarded(text.trim()).to_owned(), |own| own.to_string()))
        .collect();
    while row.pop_if(|last| last.is_empty()).is_some() {}
    row
}

/// Whether the file is a gradebook, changed or not.
pub(crate) fn is_gradebook(path: &Path) -> bool {
    let table = Data::read_table(path).ok().as_ref().and_then(cells);
    table.is_some_and(|table| is_header(&table[0].iter().map(String::as_str).collect::<Vec<_>>()))
}

fn fields(row: &Row<'_>) -> Vec<Field> {
    let field = |figure: Option<f64>| figure.map_or(NOT_GRADED.into(), Field::points);
    let cells = row.cells.iter().map(|cell| cell.as_ref().map_or("".into(), |cell| field(cell.points)));
    let percent = row.percent().map(|percent| (100.0 * percent).round() / 100.0);
    [row.student.into()]
        .into_iter()
        .chain(cells)
        .chain([row.total(), row.out_of()].map(field))
        .chain([if row.out_of() == Some(0.0) { "".into() } else { field(percent) }])
        .collect()
}

/// What changes with a gradebook's text or, in a workbook, with its colours and comments too.
fn digest(path: &Path, bytes: &[u8], cells: &[Vec<String>]) -> String {
    let texts = || serde_json::to_vec(cells).unwrap_or_default();
    format!("{:016x}", if is_workbook(path) { hash_bytes(bytes) } else { hash_bytes(&texts()) })
}

/// Adds the gradebook to `outputs`, unless the file has these marks already. `last` is the digest that it was
/// last written with, and the new one is returned.
pub(crate) fn add_gradebook(
    marks: &Marks<'_>,
    path: &Path,
    last: Option<String>,
    outputs: &mut Outputs,
) -> Result<Option<String>, Error> {
    let header = [FIRST_COLUMN]
        .into_iter()
        .chain(marks.ids.iter().copied())
        .chain(LAST_COLUMNS)
        .map(Field::from)
        .collect();
    let table: Vec<Vec<Field>> = [header].into_iter().chain(marks.rows.iter().map(fields)).collect();
    let new: Vec<Vec<String>> = table.iter().map(|row| alike(row.iter().map(Field::shown))).collect();
    if path.exists() {
        let old = cells(&Data::read_table(path).map_err(Error::reading(path))?).unwrap_or_default();
        if old == new {
            // Whoever coloured a workbook keeps the say over it.
            return Ok(if is_workbook(path) { last } else { Some(digest(path, &[], &new)) });
        }
        if last != Some(digest(path, &std::fs::read(path).map_err(Error::reading(path))?, &old)) {
            let how = if last.is_some() {
                "has been changed since it was written"
            } else {
                "may have been changed by hand"
            };
            return Err(Error::Usage(format!(
                "{} {how}, so it is not replaced; delete it or name another gradebook, and put your own marks in the review file",
                path.display()
            )));
        }
    }
    let bytes = if is_workbook(path) {
        as_workbook(&table, "Gradebook").map_err(io::Error::other)
    } else {
        as_csv(&table, b',')
    };
    let bytes = bytes.map_err(Error::saving(path))?;
    outputs.add(path, &bytes)?;
    Ok(Some(digest(path, &bytes, &new)))
}
