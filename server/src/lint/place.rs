//! Places as people are told them. In a notebook they count from the start of their cell.

use dimgrade_core::internal::{Cell, DiagnosticExt, Lines, markdown_cells};
use dimgrade_core::{Diagnostic, Span};
use serde::Serialize;

use crate::files::Role;

#[derive(Clone, Copy, Serialize)]
pub(crate) struct Position {
    pub line: usize,
    pub column: usize,
}

impl Position {
    pub(crate) fn of(offset: usize, lines: &Lines<'_>) -> Self {
        Self { line: lines.line(offset), column: lines.column(offset) }
    }
}

/// The cells of a file, if it is a notebook.
pub(crate) struct Cells<'a>(Vec<Cell<'a>>);

fn inside(span: Span, cell: &Cell<'_>) -> Span {
    let offset = |offset| cell.offset_of(offset).unwrap_or(0);
    Span::new(offset(span.start), offset(span.end))
}

impl<'a> Cells<'a> {
    pub(crate) fn of(text: &'a str, role: Role) -> Self {
        Self(if role == Role::Notebook { markdown_cells(text).unwrap_or_default() } else { Vec::new() })
    }

    /// The one that holds a span of the file, and that span in its text.
    pub(crate) fn holding(&self, span: Span) -> Option<(&Cell<'a>, Span)> {
        let cell = self.0.get(self.0.partition_point(|cell| cell.span.end < span.start))?;
        cell.offset_of(span.start).and(cell.offset_of(span.end)).map(|_| (cell, inside(span, cell)))
    }
}

/// A fault of a notebook, with the places and the fixes that it has in the text of its cell.
pub(crate) fn in_cell(fault: &Diagnostic, cell: &Cell<'_>) -> Diagnostic {
    let mut own = fault.clone().moved(|span| inside(span, cell));
    own.fixes = own.fixes.iter().filter_map(|fix| serde_json::from_str(&format!("\"{fix}\"")).ok()).collect();
    own
}
