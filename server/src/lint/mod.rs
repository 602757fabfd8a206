//! The work of `check`: which files it reads, what it finds and mends in each, and the forms that other tools take that in.

pub(crate) mod file;
pub(crate) mod github;
pub(crate) mod inputs;
pub(crate) mod json;
mod mending;
pub(crate) mod place;
pub(crate) mod sarif;

use dimgrade_core::Severity;

/// What is to be done with each file.
#[derive(Clone, Copy)]
pub(crate) struct Task {
    /// Whether to pass over other tools' logs, and data that is not mostly problems or replies.
    pub only_ours: bool,
    pub counts_equations: bool,
    pub fixes: bool,
    /// The least severity that is to get an ignore comment.
    pub ignores: Option<Severity>,
}
