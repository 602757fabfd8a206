//! Findings as the workflow commands that GitHub Actions shows as annotations.

use dimgrade_core::internal::Lines;
use dimgrade_core::{Diagnostic, Severity};

use super::place::Position;
use crate::files::visible::printable;

fn message(text: &str) -> String {
    printable(text).replace('%', "%25")
}

fn property(text: &str) -> String {
    message(text).replace(':', "%3A").replace(',', "%2C")
}

/// `file` counts from the top of the repository.
pub(crate) fn annotation(fault: &Diagnostic, file: &str, lines: &Lines<'_>) -> String {
    let level = match fault.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Hint => "notice",
    };
    let [start, end] = [fault.span.start, fault.span.end].map(|offset| Position::of(offset, lines));
    // GitHub takes columns only within one line.
    let columns = if start.line == end.line {
        format!(",col={},endColumn={}", start.column, end.column)
    } else {
        String::new()
    };
    let (code, place) = (fault.code.as_str(), format!("line={},endLine={}{columns}", start.line, end.line));
    // The log of the run shows the message alone, so that has the place too.
    let text = message(&format!("{file}:{}:{}: {}", start.line, start.column, fault.message));
    format!("::{level} file={},{place},title=dimgrade ({code})::{text}", property(file))
}
