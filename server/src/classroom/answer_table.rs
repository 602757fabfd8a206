//! The table in which a class's answers are typed.

use std::collections::HashSet;
use std::path::Path;

use dimgrade_core::internal::{Headed, Table, TableRow, encoded_like, quote};

use super::columns::{Column, Who};
use super::sheet::header::Header;
use super::sheet::{cells_of, split_at_header};
use super::table_out::{Field, as_csv, as_lines};
use crate::files::Error;
use crate::files::text::text_or_nothing;
use crate::workspace::plain;

fn blank_row(student: &str, at: usize, width: usize) -> Vec<Field> {
    (0..width).map(|column| if column == at { student } else { "" }.into()).collect()
}

/// The table for these problems and students. One at `path` that has been typed in only gains rows, and is `None` if
/// it lacks none.
pub(super) fn answer_table(path: &Path, ids: &[&str], students: &[&str]) -> Result<Option<Vec<u8>>, Error> {
    let refusal = |cause: String| {
        Error::Usage(format!("{} has answers, {cause}; write in another folder", path.display()))
    };
    let old = text_or_nothing(path).map_err(Error::reading(path))?;
    let table = split_at_header(Table::Text(&old), 1)
        .map(|Headed { header, body, .. }| (header, body.collect::<Vec<_>>()));
    let is_filled = |row: &TableRow<'_>| {
        row.cells.is_err() || row.texts().iter().skip(1).any(|cell| !cell.trim().is_empty())
    };
    let is_other_table = table.is_none() && !old.trim().is_empty();
    let Some((first, rows)) = table.filter(|(_, rows)| rows.iter().any(is_filled)) else {
        if is_other_table {
            return Err(refusal("or is some other table".to_owned()));
        }
        let header = ["student"].iter().chain(ids).map(|&name| name.into()).collect();
        let table: Vec<_> = [header]
            .into_iter()
            .chain(students.iter().map(|student| blank_row(student, 0, ids.len() + 1)))
            .collect();
        return as_csv(&table, b',').map(Some).map_err(Error::saving(path));
    };
    let header = Header::of_names(&first.texts());
    if let Some(id) = ids.iter().find(|id| !header.names.iter().any(|name| plain(name) == plain(id))) {
        return Err(refusal(format!("and no column for {}", quote(id))));
    }
    let listed: HashSet<String> =
        rows.iter().map(|row| plain(&header.signature(cells_of(row)).name)).collect();
    let at = header.place_of(&Column::Student(Who::Name)).unwrap_or(0);
    let late = students.iter().filter(|student| !listed.contains(&plain(student)));
    let late: Vec<_> = late.map(|student| blank_row(student, at, header.names.len())).collect();
    if late.is_empty() {
        return Ok(None);
    }
    let line_end = if old.contains("\r\n") { "\r\n" } else { "\n" };
    let lines = as_lines(&late, first.separator().unwrap_or(b',')).map_err(Error::saving(path))?;
    let new =
        format!("{old}{}{}", if old.ends_with('\n') { "" } else { line_end }, lines.replace('\n', line_end));
    let bytes = std::fs::read(path).map_err(Error::reading(path))?;
    encoded_like(&bytes, &old, &new).map(Some).ok_or_else(|| refusal("and has changed meanwhile".to_owned()))
}
