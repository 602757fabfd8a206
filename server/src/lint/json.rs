//! Findings and equations as rows of JSON.

use dimgrade_core::internal::{Equation, Lines};
use dimgrade_core::{Diagnostic, Span};
use serde::Serialize;

use super::place::Position;

/// A file, or one cell of it.
#[derive(Clone, Copy)]
pub(crate) struct Part<'a> {
    pub file: &'a str,
    pub cell: Option<usize>,
    pub text: &'a str,
    pub lines: &'a Lines<'a>,
}

#[derive(Serialize)]
struct Place<'a> {
    file: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<usize>,
    #[serde(flatten)]
    start: Position,
    end_line: usize,
    end_column: usize,
}

#[derive(Serialize)]
pub(crate) struct Finding<'a> {
    #[serde(flatten)]
    place: Place<'a>,
    code: &'a str,
    severity: &'a str,
    message: &'a str,
    fixes: Vec<Fix<'a>>,
    /// Where the text gives what the fault disagrees with.
    #[serde(skip_serializing_if = "Option::is_none")]
    related: Option<Position>,
    /// The places that a fault in a formula rests on.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    evidence: Vec<Evidence<'a>>,
}

#[derive(Serialize)]
struct Fix<'a> {
    text: &'a str,
    safe: bool,
}

#[derive(Serialize)]
struct Evidence<'a> {
    #[serde(flatten)]
    position: Position,
    message: &'a str,
}

#[derive(Serialize)]
pub(crate) struct Coverage<'a> {
    #[serde(flatten)]
    place: Place<'a>,
    equation: &'a str,
    status: &'a str,
    reason: &'a str,
}

impl<'a> Part<'a> {
    fn place(self, span: Span) -> Place<'a> {
        let [start, end] = [span.start, span.end].map(|offset| Position::of(offset, self.lines));
        Place { file: self.file, cell: self.cell, start, end_line: end.line, end_column: end.column }
    }

    pub(crate) fn finding(self, fault: &'a Diagnostic) -> Finding<'a> {
        let at = |span: Span| Position::of(span.start, self.lines);
        Finding {
            place: self.place(fault.span),
            code: fault.code.as_str(),
            severity: fault.severity.as_str(),
            message: &fault.message,
            fixes: fault.fixes.iter().map(|text| Fix { text, safe: fault.is_fix_safe }).collect(),
            related: fault.related.map(at),
            evidence: fault
                .evidence
                .iter()
                .map(|(span, message)| Evidence { position: at(*span), message })
                .collect(),
        }
    }

    pub(crate) fn coverage(self, Equation { span, is_checked, reason }: &'a Equation) -> Coverage<'a> {
        let status = if *is_checked { "checked" } else { "unchecked" };
        Coverage { place: self.place(*span), equation: span.of(self.text), status, reason }
    }
}
