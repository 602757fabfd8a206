//! The students that a table lists.

use std::collections::HashMap;

use dimgrade_core::internal::{Headed, quote};

use super::columns::is_no_student;
use super::register::Register;
use super::sheet::header::Header;
use super::sheet::{cells_of, split_at_header, within_limits};
use crate::files::Data;

/// They have the names that their answers will be found by.
pub(super) fn roster(data: &Data) -> Result<Vec<String>, String> {
    let Headed { header, body, .. } = data
        .table()
        .and_then(|table| split_at_header(table, 1))
        .ok_or("no row is a header with a column named `student`, `name` or `email`")?;
    let (names, line_of) = (header.texts(), data.line_finder());
    let (header, mut rows) = (Header::of_names(&names), within_limits(body, names.len())?);
    rows.retain(|row| !row.repeats(&names) && !is_no_student(&header.signature(cells_of(row)).name));
    let signatures: Vec<_> = rows.iter().map(|row| header.signature(cells_of(row))).collect();
    let (mut students, mut seen) = (Vec::new(), HashMap::new());
    for (row, student) in rows.iter().zip(Register::default().enrol(&signatures)) {
        let line = line_of(row.span.start);
        row.cells_within(names.len()).map_err(|fault| format!("line {line}: {fault}"))?;
        let student = student.unwrap_or_else(|| format!("line {line}"));
        if let Some(first) = seen.insert(student.clone(), line) {
            return Err(format!(
                "lines {first} and {line} both have {}; add an `email` column to tell namesakes apart",
                quote(&student)
            ));
        }
        students.push(student);
    }
    Some(students).filter(|students| !students.is_empty()).ok_or_else(|| "it lists no students".to_owned())
}
