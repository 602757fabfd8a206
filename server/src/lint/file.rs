//! What `check` finds and mends in one file.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use dimgrade_core::internal::{Equation, Markup, RecordExt, encoded_like};
use dimgrade_core::{Diagnostic, Problem, Record};

use super::Task;
use super::mending::{Mended, mended};
use crate::editor::diagnostics::diagnostics;
use crate::editor::features::equations;
use crate::files::recognise::{holds_rows, is_named_for_rows};
use crate::files::text::{glance, read_text};
use crate::files::walk::Input;
use crate::files::{Claim, Error, Role, TextFile};
use crate::workspace::Workspace;

pub(crate) enum Outcome {
    OfAnotherKind,
    Excluded,
    Checked(Box<Checked>),
}

pub(crate) struct Checked {
    pub path: PathBuf,
    pub role: Role,
    /// After any mending. Empty if there is nothing to point at.
    pub text: String,
    pub faults: Vec<Diagnostic>,
    pub equations: Vec<Equation>,
    pub is_ours: bool,
    /// The error says why the file has to stay as it is.
    pub mending: Option<Result<Mending, Error>>,
}

pub(crate) struct Mending {
    pub original: String,
    /// What is to be saved.
    pub bytes: Vec<u8>,
    pub fixes: usize,
    pub comments: usize,
}

fn of_another_kind(path: &Path, cause: &str) -> Outcome {
    tracing::debug!(?path, "not checked, since {cause}");
    Outcome::OfAnotherKind
}

/// A tool's log, or a table in which an `answer` is only now and then a number.
fn is_others_data(path: &Path, text: &str, role: Role) -> bool {
    let Role::Rows(format) = role else { return false };
    let rows = Record::read_all(text, format);
    let ours = rows.iter().flatten().filter(|row| Problem::is_likely_in(row) || row.has("reply")).count();
    let is_mostly_other = ours > 0 && 2 * ours <= rows.iter().flatten().count() && !is_named_for_rows(path);
    is_mostly_other || rows.iter().flatten().any(RecordExt::is_of_a_log)
}

pub(crate) fn check_file(
    Input { path, is_named }: Input,
    task: Task,
    workspace: &Workspace,
) -> Result<Outcome, Error> {
    let is_named = is_named && !task.only_ours;
    let Some(role) = Role::of(&path).or(is_named.then_some(Role::Prose(Markup::Plain))) else {
        return Ok(of_another_kind(&path, "its name is of no kind that is read"));
    };
    if role != Role::Settings && workspace.is_excluded(Some(&path)) {
        return Ok(Outcome::Excluded);
    }
    let text = match (read_text(&path), role) {
        // Other people's data may be in any encoding, and of any size.
        (Err(_), Role::Rows(format))
            if !is_named
                && glance(&path).is_ok_and(|start| {
                    !holds_rows(Some(&path), &start, &Record::read_all(&start, format))
                }) =>
        {
            return Ok(of_another_kind(&path, "it is other data, and cannot be read"));
        }
        (text, _) => text.map_err(Error::reading(&path))?,
    };
    if task.only_ours && is_others_data(&path, &text, role) {
        return Ok(of_another_kind(&path, "it is another tool's log, or mostly other data"));
    }
    let claim = if is_named { Claim::Named } else { Claim::Nothing };
    let document = TextFile { path: Some(&path), text: &text, role, claim };
    let stored = || match path.metadata()?.permissions().readonly() {
        true => Err(io::Error::other("it is read-only")),
        false => std::fs::read(&path),
    };
    Ok(checked(&document, stored, task, workspace))
}

/// The same for a `text` that has come as `bytes`, as if it were the file at `path`.
pub(crate) fn check_piped(
    path: &Path,
    text: &str,
    bytes: &[u8],
    task: Task,
    workspace: &Workspace,
) -> Outcome {
    let role = Role::of(path).unwrap_or(Role::Prose(Markup::Plain));
    if role != Role::Settings && workspace.is_excluded(Some(path)) {
        return Outcome::Excluded;
    }
    checked(
        &TextFile { path: Some(path), text, role, claim: Claim::Named },
        || Ok(bytes.to_vec()),
        task,
        workspace,
    )
}

/// `stored` gives the bytes that a mended text is to replace.
fn checked(
    document: &TextFile<'_>,
    stored: impl FnOnce() -> io::Result<Vec<u8>>,
    task: Task,
    workspace: &Workspace,
) -> Outcome {
    let workspace = &Workspace { memo: Arc::default(), ..workspace.clone() };
    let (path, role) = (document.path.unwrap_or(Path::new("")), document.role);
    let (mut text, mut faults) = (document.text.to_owned(), diagnostics(document, workspace));
    let is_ours = !matches!(role, Role::Rows(_) | Role::Settings)
        || !faults.is_empty()
        || document.is_template()
        || document.rows().is_some();
    let mending = mended(document, &faults, task, workspace).map(
        |Mended { text: new, faults: left, fixes, comments }| {
            let bytes = stored().and_then(|old| {
                let cause = "it has changed since it was read, or has bytes that are no text";
                encoded_like(&old, &text, &new).ok_or_else(|| io::Error::other(cause))
            });
            let bytes = bytes.map_err(Error::saving(path))?;
            faults = left;
            Ok(Mending { original: std::mem::replace(&mut text, new), bytes, fixes, comments })
        },
    );
    let equations = if task.counts_equations {
        equations(&TextFile { text: &text, ..*document }, workspace)
    } else {
        Vec::new()
    };
    if faults.is_empty() && equations.is_empty() && mending.is_none() {
        text = String::new();
    }
    Outcome::Checked(
        Checked { path: path.to_owned(), role, text, faults, equations, is_ours, mending }.into(),
    )
}
