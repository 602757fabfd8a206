//! The problems of one file, by id.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use dimgrade_core::internal::{Loaded, ProblemExt, Rows, id_place, load, quote};
use dimgrade_core::{Code, Diagnostic, Problem, Record, Settings, Span};

use crate::files::stem;

/// Why a reply cannot be graded.
#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub cause: String,
    /// Set if the fault is in the problem.
    pub code: Option<Code>,
}

impl From<String> for Failure {
    fn from(cause: String) -> Self {
        Self { cause, code: None }
    }
}

impl From<&str> for Failure {
    fn from(cause: &str) -> Self {
        cause.to_owned().into()
    }
}

impl From<Diagnostic> for Failure {
    fn from(fault: Diagnostic) -> Self {
        Self { cause: fault.message, code: Some(fault.code) }
    }
}

pub(crate) struct Entry {
    pub id: String,
    /// Whether that is only its place in its file.
    pub is_numbered: bool,
    pub path: Arc<Path>,
    /// Its file, as messages show it.
    pub source: Arc<str>,
    /// Its id, or else its first field.
    pub span: Span,
    /// `file:line`
    pub place: String,
    /// The error starts with its own place.
    pub problem: Result<Arc<Problem>, Failure>,
    /// Known even if the problem is invalid.
    pub question: Option<String>,
    /// The student whose own numbers it has.
    pub assigned_to: Option<String>,
    /// Whether not even its id could be read, so that the file's name stands in for it.
    pub is_unreadable: bool,
    /// About its id or its fields, each with its place.
    pub warnings: Vec<String>,
    /// About a field that seems meant to change its marks, and is ignored.
    pub ignored_mark: Option<String>,
    /// Whether a reply has asked for it.
    pub is_wanted: AtomicBool,
}

/// The id of a student's own copy of a problem.
pub(crate) fn own_id(id: &str, student: &str) -> String {
    format!("{id}@{student}")
}

impl Entry {
    /// The id that replies name: that of all students' copies, if it is one's own.
    pub(crate) fn common_id(&self) -> &str {
        &self.id[..self.id.len() - self.assigned_to.as_ref().map_or(0, |student| student.len() + 1)]
    }

    /// Its problem, for a reply.
    pub(crate) fn wanted(&self) -> Result<Arc<Problem>, Failure> {
        self.is_wanted.store(true, Ordering::Relaxed);
        self.problem.clone().map_err(|fault| Failure {
            cause: format!("the problem {} is invalid: {}", quote(&self.id), fault.cause),
            ..fault
        })
    }

    pub(super) fn unreadable(path: &Path, place: String, fault: String) -> Self {
        Self {
            id: stem(path),
            is_numbered: false,
            path: path.into(),
            source: place.as_str().into(),
            span: Span::default(),
            place,
            problem: Err(fault.into()),
            question: None,
            assigned_to: None,
            is_unreadable: true,
            warnings: Vec::new(),
            ignored_mark: None,
            is_wanted: false.into(),
        }
    }
}

pub(crate) fn row_id(record: &Record<'_>) -> Option<String> {
    record.text("id").map(|id| id.as_str().trim().to_owned()).filter(|id| !id.is_empty())
}

/// A file that cannot be parsed still answers for the id that its name gives, with the reason.
pub(super) fn entries(
    path: &Path,
    shown: &str,
    rows: &Rows<'_>,
    line_of: impl Fn(usize) -> usize,
    settings: &Result<Settings, String>,
) -> Vec<Entry> {
    let place = |offset| format!("{shown}:{}", line_of(offset));
    let located = |fault: &Diagnostic| format!("{}: {fault}", place(fault.span.start));
    let (shared_path, source) = (Arc::<Path>::from(path), Arc::<str>::from(shown));
    let entry = |row: Result<Loaded<'_, '_>, Diagnostic>| match row {
        // An id that is used twice is an error for the replies that name it.
        Ok(Loaded { id, is_numbered, record, problem, warnings, .. }) => {
            let problem = problem.map_err(|fault| Failure { cause: located(&fault), ..fault.into() });
            let assigned_to = record.text("assigned_to").map(|student| student.as_str().to_owned());
            Entry {
                assigned_to: assigned_to.filter(|student| id.ends_with(&own_id("", student))),
                id,
                is_numbered,
                path: shared_path.clone(),
                source: source.clone(),
                span: id_place(record),
                place: place(record.span().start),
                problem: settings.as_ref().map_err(|cause| cause.as_str().into()).and(problem).map(Arc::new),
                question: record.text("question").map(|text| text.as_str().to_owned()),
                is_unreadable: false,
                warnings: warnings.iter().map(located).collect(),
                ignored_mark: Problem::ignored_mark(record).as_ref().map(located),
                is_wanted: false.into(),
            }
        }
        Err(fault) => Entry::unreadable(path, place(fault.span.start), located(&fault)),
    };
    load(&stem(path), rows, &settings.clone().unwrap_or_default()).into_iter().map(entry).collect()
}
