//! The squiggles of a file among others.

use std::path::Path;

use dimgrade_core::internal::{
    Ids, LONGEST_TEXT, Rows, SpanExt, check_row, finished, quote, refusal, unsilenced_in_toml,
};
use dimgrade_core::{Code, Diagnostic, Format, Problem, Record, Settings, Severity, Span};
use rayon::prelude::*;

use super::open::open;
use crate::files::{Role, TextFile, stem};
use crate::generate;
use crate::workspace::{Catalogue, Workspace};

pub(crate) fn diagnostics(document: &TextFile<'_>, workspace: &Workspace) -> Vec<Diagnostic> {
    diagnostics_near(document, document.whole(), workspace)
}

/// Those of the blocks or rows that meet `span`, and perhaps more.
pub(crate) fn diagnostics_near(
    document: &TextFile<'_>,
    span: Span,
    workspace: &Workspace,
) -> Vec<Diagnostic> {
    let _file = tracing::debug_span!("file", path = ?document.path.unwrap_or(Path::new(""))).entered();
    let settings = workspace.settings(document.path);
    let usable = settings.clone().unwrap_or_default();
    let mut found = match document.role {
        Role::Settings => {
            let path = document.absolute_path();
            return workspace
                .project()
                .fault_in_settings(path.as_deref(), document.text)
                .into_iter()
                .collect();
        }
        _ if workspace.is_excluded(document.path) => return Vec::new(),
        Role::Reply if document.text.len() > LONGEST_TEXT => {
            vec![refusal("the text", LONGEST_TEXT)]
        }
        Role::Prose(_) | Role::Notebook | Role::Reply => {
            open(document, workspace, |file| Some(file.faults_near(span))).unwrap_or_default()
        }
        Role::Rows(_) if document.is_template() => generate::check(document.text, &usable),
        Role::Rows(_) => {
            let Some(rows) = document.rows() else {
                tracing::debug!("not checked, since it holds no problems or replies");
                return Vec::new();
            };
            check_rows(&rows, span, document.path, &usable, &Catalogue::for_reply(workspace, document.path))
        }
    };
    if document.role == Role::Rows(Format::Toml) {
        found = unsilenced_in_toml(found, document.text, span == document.whole());
    }
    let found = finished(found, &settings);
    tracing::debug!(role = ?document.role, settings = ?workspace.settings_files(document.path), findings = found.len(), "checked");
    found
}

fn check_rows(
    rows: &Rows<'_>,
    span: Span,
    path: Option<&Path>,
    settings: &Settings,
    catalogue: &Catalogue<'_>,
) -> Vec<Diagnostic> {
    let is_near = |row: &Record<'_>| {
        rows.len() == 1
            || row.span().meets(span)
            || row.texts().iter().any(|(_, text)| text.span().meets(span))
    };
    let faults = |row: &Result<Record<'_>, Diagnostic>| match row {
        Ok(row) if is_near(row) => check_row(row, settings, |row| catalogue.of_row(row, settings)),
        Ok(_) => Vec::new(),
        Err(fault) => vec![fault.clone()],
    };
    let mut found: Vec<Diagnostic> = rows.par_iter().flat_map_iter(faults).collect();
    let mut ids = Ids::for_rows(&path.map(stem).unwrap_or_default(), rows);
    found.extend(rows.iter().flatten().filter(|row| !row.has("reply")).filter_map(|row| ids.next(row).1));
    if let ([Ok(only)], Some(path)) = (rows, path) {
        found.extend(shared_name(only, path, catalogue));
    }
    found
}

/// `q1.1.problem.toml` and `q1.2.problem.toml` both have the id `q1`, unless they give their own.
fn shared_name(row: &Record<'_>, path: &Path, catalogue: &Catalogue<'_>) -> Option<Diagnostic> {
    let id = (Problem::is_in(row) && !row.has("id") && !row.has("reply")).then(|| stem(path))?;
    let namesakes = catalogue.beside(&id);
    let other = namesakes.iter().find(|entry| entry.path.file_name() != path.file_name())?;
    let message = format!(
        "this problem's id is {}, its file's name up to the first dot, and so is that at {}; give it an `id`",
        quote(&id),
        other.place
    );
    let mut fault = Diagnostic::error(Code::ProblemInvalid, row.place(), message);
    fault.severity = Severity::Warning;
    Some(fault)
}
