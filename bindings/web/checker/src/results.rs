//! What the page is told, with places as its editor counts them.

use dimgrade_core::internal::{self, DiagnosticExt, Lines};
use dimgrade_core::{Diagnostic, Span};
use serde::Serialize;
use tsify::Tsify;

use crate::offsets::{Change, Offsets, Range};

/// A file of a kind that `dimgrade check` reads.
#[derive(Serialize, Tsify)]
pub struct Listed {
    pub name: String,
    /// Why it is not checked here.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refusal: Option<String>,
}

#[derive(Serialize, Tsify)]
pub struct Place {
    #[serde(flatten)]
    range: Range,
    line: usize,
}

#[derive(Serialize, Tsify)]
pub struct Finding {
    #[serde(flatten)]
    place: Place,
    code: &'static str,
    #[tsify(type = r#""error" | "warning" | "hint""#)]
    severity: &'static str,
    message: String,
    fixes: Vec<String>,
    safe: bool,
    related: Vec<(Place, String)>,
}

#[derive(Serialize, Tsify)]
pub struct Equation {
    #[serde(flatten)]
    place: Place,
    /// In backticks, and cut short.
    quoted: String,
    checked: bool,
    reason: String,
}

#[derive(Serialize, Tsify)]
pub struct Hover {
    #[serde(flatten)]
    range: Range,
    markdown: String,
}

#[derive(Serialize, Tsify)]
pub struct Action {
    title: String,
    changes: Vec<Change>,
    /// Why it cannot be made.
    #[serde(skip_serializing_if = "Option::is_none")]
    obstacle: Option<String>,
}

/// Turns the core's results for one text into the above.
pub(crate) struct Telling<'a> {
    text: &'a str,
    pub offsets: Offsets,
    lines: Lines<'a>,
}

impl<'a> Telling<'a> {
    pub(crate) fn of(text: &'a str) -> Self {
        Self { text, offsets: Offsets::of(text), lines: Lines::new(text) }
    }

    fn place(&self, span: Span) -> Place {
        Place { range: self.offsets.range(span), line: self.lines.line(span.start) }
    }

    pub(crate) fn finding(&self, fault: &Diagnostic) -> Finding {
        Finding {
            place: self.place(fault.span),
            code: fault.code.as_str(),
            severity: fault.severity.as_str(),
            message: fault.message.clone(),
            fixes: fault.fixes.clone(),
            safe: fault.is_fix_safe,
            related: fault
                .related_places()
                .into_iter()
                .map(|(span, label)| (self.place(span), label.to_owned()))
                .collect(),
        }
    }

    pub(crate) fn equation(
        &self,
        internal::Equation { span, is_checked, reason }: internal::Equation,
    ) -> Equation {
        Equation {
            place: self.place(span),
            quoted: internal::quote(span.of(self.text)),
            checked: is_checked,
            reason,
        }
    }

    pub(crate) fn hover(&self, hover: internal::Hover) -> Hover {
        Hover { range: self.offsets.range(hover.span), markdown: hover.text.markdown }
    }

    pub(crate) fn action(
        &self,
        internal::Action { title, changes, obstacle, .. }: internal::Action,
    ) -> Action {
        let change = |(span, insert)| Change { range: self.offsets.range(span), insert };
        Action { title, changes: changes.into_iter().map(change).collect(), obstacle }
    }
}
