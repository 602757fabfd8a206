//! A part of a file that can hold quantities, and the way from its text back to the file.

use crate::check::Analysis;
use crate::record::Cell;
use crate::{Diagnostic, Problem, Record, Span, Text};

/// Where a stretch comes from, and so the way back to its file.
#[derive(Clone, Copy)]
pub(super) enum Origin<'a> {
    Text(&'a Text<'a>),
    Cell(&'a Cell<'a>),
}

pub(super) struct Stretch<'a> {
    pub origin: Origin<'a>,
    pub analysis: &'a Analysis<'a>,
    /// The row, and the name of its field that the text is in.
    pub field: Option<(&'a Record<'a>, &'a str)>,
    /// What the text is a reply to.
    pub problem: Option<&'a Problem>,
}

impl<'a> Stretch<'a> {
    pub(super) fn of(origin: Origin<'a>, analysis: &'a Analysis<'a>) -> Self {
        Self { origin, analysis, field: None, problem: None }
    }

    pub(super) fn text(&self) -> &str {
        match self.origin {
            Origin::Text(text) => text.as_str(),
            Origin::Cell(cell) => &cell.text,
        }
    }

    /// Where a span of its text is in the file.
    pub(super) fn locate(&self, span: Span) -> Span {
        match self.origin {
            Origin::Text(text) => text.locate(span),
            Origin::Cell(cell) => cell.locate(span),
        }
    }

    /// The part of its text that a span of the file covers.
    pub(super) fn part(&self, span: Span) -> Span {
        match self.origin {
            Origin::Text(text) => Span::new(text.offset_of(span.start), text.offset_of(span.end)),
            Origin::Cell(cell) => Span::new(
                cell.offset_of(span.start).unwrap_or(0),
                cell.offset_of(span.end).unwrap_or(cell.text.len()),
            ),
        }
    }

    /// What to write in the file to put `new` in place of a span of its text.
    pub(super) fn escape(&self, span: Span, new: &str) -> Option<String> {
        match self.origin {
            Origin::Text(text) => text.escape(new),
            Origin::Cell(cell) => cell.escape(span, new),
        }
    }

    /// The change to the file that puts `new` in place of a span of its text.
    pub(super) fn change(&self, span: Span, new: &str) -> Option<(Span, String)> {
        Some((self.locate(span), self.escape(span, new)?))
    }

    /// Moves a diagnostic about its text to its place in the file.
    pub(super) fn relocate(&self, mut fault: Diagnostic) -> Diagnostic {
        fault.fixes = fault.fixes.iter().filter_map(|fix| self.escape(fault.span, fix)).collect();
        fault.is_fix_safe &= !fault.fixes.is_empty();
        fault.moved(|span| self.locate(span))
    }
}
