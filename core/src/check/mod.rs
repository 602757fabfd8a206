//! Puts a document together from its texts, settings and scopes, and keeps the work on it from one edit to the next.

mod analysis;
mod coverage;
mod habits;
mod inheritance;
mod manuscript;
mod memo;
mod on_purpose;
mod scopes;

pub use analysis::Analysis;
pub(crate) use coverage::{Coverage, Gap};
use habits::Habits;
pub(crate) use inheritance::Linked;
pub use manuscript::{Glossary, Input, Manuscript};
pub(crate) use manuscript::{Question, Source};
pub use memo::Memo;
#[cfg(feature = "documents")]
pub(crate) use memo::locked;

use crate::{Diagnostic, Settings};

/// The faults of the quantities and the working in running text. Where the text `is_graded`, as a question or a
/// reply is, every ambiguous unit is an error; elsewhere only a bare `F` or `C` is.
pub fn check_prose(text: &str, settings: &Settings, is_graded: bool) -> Vec<Diagnostic> {
    Analysis::of_plain(text, settings, |analysis| analysis.diagnostics(is_graded))
}
