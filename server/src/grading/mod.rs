//! The engine that every command and the editor share: from a reply in a file to its grade.

mod cell;
mod doubt;
mod graded;
mod grader;

pub(crate) use cell::{Answer, KeyPlace, SheetKey, Tolerance};
pub(crate) use doubt::Locale;
pub(crate) use graded::{Graded, Outcome};
pub(crate) use grader::Grader;
