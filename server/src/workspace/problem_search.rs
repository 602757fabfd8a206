//! Which files may hold problems, and how each kind is read for them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use dimgrade_core::internal::{Lines, ProblemExt};
use dimgrade_core::{Format, Settings};

use super::Workspace;
use super::cache::{Entries, Origin, stamp};
use super::problem_file::{Entry, entries};
use crate::files::bank::{self, Bank};
use crate::files::recognise::{format_of, holds_rows, is_named_for_rows, is_other_data};
use crate::files::walk::files_under;
use crate::files::workbook::is_workbook;
use crate::files::{Data, Role};

impl Workspace {
    /// The files that may hold problems or replies, in and below the roots or else the problem paths.
    pub(crate) fn listing(&self) -> &[PathBuf] {
        self.listing.get_or_init(|| {
            let paths = if self.problem_paths.is_empty() { &self.roots } else { &self.problem_paths };
            let found = paths.iter().flat_map(|path| files_under(path)).flatten();
            let wanted = found.filter(|path| {
                matches!(Role::of(path), Some(Role::Rows(_) | Role::Reply | Role::Prose(_)))
                    || paths.contains(path)
                    || bank::is_named_so(path)
                    || is_workbook(path)
            });
            wanted.filter_map(|path| std::path::absolute(path).ok()).collect()
        })
    }

    /// Every problem in [`Workspace::problem_paths`], in order.
    pub(crate) fn given_entries(&self) -> Vec<Arc<Entry>> {
        self.listing()
            .iter()
            .filter_map(|path| self.entries_of(path))
            .flat_map(|entries| entries.to_vec())
            .collect()
    }

    pub(super) fn entries_of(&self, path: &Path) -> Option<Entries> {
        let is_given = self
            .problem_paths
            .iter()
            .any(|given| std::path::absolute(given).is_ok_and(|given| given == path));
        let format = match Role::of(path) {
            Some(Role::Rows(format)) => Some(format),
            _ if is_given && is_workbook(path) => Some(Format::Csv),
            _ => (is_given || bank::is_named_so(path)).then_some(None)?,
        };
        let origin = Origin {
            buffer: self.buffers.get(path).cloned(),
            stamp: stamp(path),
            settings: self.settings(Some(path)),
        };
        Some(self.cache.entries(path, origin, |origin| {
            let is_passed_over = !is_given
                && origin.buffer.is_none()
                && self.problem_layout.key.is_none()
                && format.map_or_else(
                    || bank::is_other_xml(path),
                    |format| is_other_data(path, format).unwrap_or(false),
                );
            let found = if is_passed_over {
                Vec::new()
            } else {
                self.read_entries(path, format, is_given, &origin.settings)
            };
            tracing::debug!(?path, problems = found.len(), "looked for problems");
            found
        }))
    }

    fn read_entries(
        &self,
        path: &Path,
        format: Option<Format>,
        is_given: bool,
        settings: &Result<Settings, String>,
    ) -> Vec<Entry> {
        let shown = self.shown(path);
        let as_data = |text: String| {
            let format = format.unwrap_or_else(|| format_of(&text));
            Data::Text(text, format)
        };
        let data = match if is_workbook(path) { Data::read_table(path) } else { self.read(path).map(as_data) }
        {
            Ok(data) => data,
            Err(error) if is_given || is_named_for_rows(path) => {
                return vec![Entry::unreadable(path, shown.clone(), format!("cannot read {shown}: {error}"))];
            }
            Err(_) => return Vec::new(),
        };
        match bank::read(path, data.text()) {
            Some(Ok(bank)) => return bank_entries(&bank, path, &shown, data.text(), settings),
            Some(Err(fault)) => {
                return vec![Entry::unreadable(path, shown.clone(), format!("{shown}:{fault}"))];
            }
            None if !is_given && format.is_none() => return Vec::new(),
            None => {}
        }
        let mut rows = data.records(&self.problem_layout);
        if self.problem_layout.id.is_some() && rows.iter().all(Result::is_err) {
            // The field that names a reply's problem need not be the one that the problems use.
            let mut layout = self.problem_layout.clone();
            layout.id = None;
            rows = data.records(&layout);
        }
        if is_given || holds_rows(Some(path), data.text(), &rows) {
            entries(path, &shown, &rows, data.line_finder(), settings)
        } else {
            Vec::new()
        }
    }
}

/// The first of them carries the warnings about the whole bank.
fn bank_entries(
    bank: &Bank,
    path: &Path,
    shown: &str,
    text: &str,
    settings: &Result<Settings, String>,
) -> Vec<Entry> {
    let lines = Lines::new(text);
    let mut found = entries(path, shown, &bank.records(), |offset| lines.line(offset), settings);
    for (entry, rules) in found.iter_mut().zip(&bank.rules) {
        entry
            .problem
            .iter_mut()
            .for_each(|problem| *problem = Arc::new(problem.under_bank_rules(rules.clone())));
    }
    let mut warnings = bank.warnings.iter().map(|warning| format!("{shown}: {warning}"));
    match found.first_mut() {
        Some(first) => first.warnings.extend(warnings),
        None => found.extend(warnings.next().map(|why| Entry::unreadable(path, shown.to_owned(), why))),
    }
    found
}
