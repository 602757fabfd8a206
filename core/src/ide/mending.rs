//! Edits to a whole file that need no choice by its author: the safe fixes, and comments that silence the rest.

use super::{OpenFile, line_at};
use crate::{Code, Diagnostic, Span};

/// Those among `faults`, in their order.
pub fn safe_fixes(faults: &[Diagnostic]) -> Vec<(Span, String)> {
    let safe = faults.iter().filter(|fault| fault.is_fix_safe);
    safe.filter_map(|fault| Some((fault.span, fault.fixes.first()?.clone()))).collect()
}

impl OpenFile<'_> {
    /// One comment for each line that has any of `faults`, where the markup has a place for it.
    pub fn ignore_comments(&self, faults: &[Diagnostic]) -> Vec<(Span, String)> {
        if !self.is_prose() {
            return Vec::new();
        }
        let found = self.read_stretches(self.whole(), |stretch| {
            let inside = stretch.locate(Span::new(0, stretch.text().len()));
            let own =
                faults.iter().filter(|fault| fault.code.can_be_ignored() && inside.overlaps(fault.span));
            let places: Vec<(Span, Code)> = own.map(|fault| (stretch.part(fault.span), fault.code)).collect();
            let lines = places.chunk_by(|(a, _), (b, _)| b.start <= line_at(stretch.text(), a.start).end);
            let on_line = |line: &[(Span, Code)]| (line[0].0, line.iter().map(|&(_, code)| code).collect());
            let edits = stretch.analysis.silences(&lines.map(on_line).collect::<Vec<_>>());
            edits.iter().filter_map(|(span, text)| stretch.change(*span, text)).collect::<Vec<_>>()
        });
        found.concat()
    }
}
