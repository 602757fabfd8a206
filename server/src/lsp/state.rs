//! What the server remembers: the open documents, and the workspace around them.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use dimgrade_core::Span;
use lsp_types::Url;
use ropey::Rope;

use super::buffer::Buffer;
use super::capabilities::Takes;
use super::options::Options;
use crate::editor::row_map::{Excerpt, RowMap};
use crate::files::{Claim, Role, TextFile};
use crate::workspace::{Workspace, built_in};

#[derive(Default)]
pub(super) struct State {
    pub buffers: HashMap<Url, Buffer>,
    /// The documents whose rows are all to be checked again, since something that they draw on has changed.
    pub outdated: HashSet<Url>,
    /// The documents, open or not, that have been graded, with the fingerprint of each reply. Its verdict shows while it has that.
    pub graded: HashMap<Url, Arc<HashSet<u64>>>,
    /// Without its buffers, which each snapshot takes from the above.
    pub workspace: Workspace,
    pub options: Options,
    /// Whether the client has ever had a `dimgrade` section. From then on, having none means that it was removed.
    pub has_section: bool,
    /// How often the settings have changed, so that a late answer about older ones is dropped.
    pub settings_version: usize,
    /// Whether the settings or the files on disk have changed since the client last asked for inlay hints.
    pub are_hints_outdated: bool,
    pub takes: Takes,
}

/// One document and its workspace at one moment, to be read without the lock.
pub(super) struct Snapshot {
    pub buffer: Buffer,
    pub workspace: Workspace,
    pub takes: Takes,
}

/// A part of a document that a feature is given in place of the whole.
pub(super) struct Window<'a> {
    pub document: TextFile<'a>,
    pub excerpt: &'a Excerpt,
}

impl Snapshot {
    pub(super) fn read<T>(&self, feature: impl FnOnce(&TextFile<'_>, &Workspace) -> T) -> T {
        feature(&self.buffer.document(&self.buffer.text.to_string(), Claim::Nothing), &self.workspace)
    }

    /// Gives `feature` the rows that `span` meets if they can be read alone, and otherwise everything.
    pub(super) fn read_near<T>(&self, span: Span, feature: impl FnOnce(&Window<'_>) -> T) -> T {
        self.read_rows(|map| map.rows_in(span), feature)
    }

    /// The same for the first `count` rows.
    pub(super) fn read_start<T>(&self, count: usize, feature: impl FnOnce(&Window<'_>) -> T) -> T {
        self.read_rows(|_| 0..count, feature)
    }

    fn read_rows<T>(
        &self,
        rows: impl FnOnce(&RowMap) -> Range<usize>,
        feature: impl FnOnce(&Window<'_>) -> T,
    ) -> T {
        let (text, map) = (&self.buffer.text, self.buffer.row_file().map(|file| file.map));
        let excerpt = &map.map_or_else(|| Excerpt::whole(text), |map| map.excerpt(text, rows(map)));
        feature(&Window {
            document: self.buffer.document(&excerpt.text, map.map_or(Claim::Nothing, |_| Claim::Part)),
            excerpt,
        })
    }
}

impl State {
    pub(super) fn snapshot(&self, uri: &Url) -> Option<Snapshot> {
        Some(Snapshot {
            buffer: self.buffers.get(uri)?.clone(),
            workspace: self.workspace_of(uri),
            takes: self.takes,
        })
    }

    /// The workspace, with what belongs to the document at `uri`.
    pub(super) fn workspace_of(&self, uri: &Url) -> Workspace {
        let Some(buffer) = self.buffers.get(uri) else { return self.workspace() };
        let mut cells: Vec<_> = self
            .buffers
            .iter()
            .filter(|(other, cell)| *other != uri && cell.shares_notebook_with(buffer))
            .collect();
        // VS Code numbers the cells as it loads them, and spells the numbers so that they sort.
        cells.sort_by_key(|(other, _)| other.fragment());
        let mut cells_before: Vec<Rope> = cells.iter().map(|(_, cell)| cell.text.clone()).collect();
        let cells_after =
            cells_before.split_off(cells.partition_point(|(other, _)| other.fragment() < uri.fragment()));
        Workspace { memo: buffer.memo.clone(), cells_before, cells_after, ..self.workspace() }
    }

    /// Whether other documents share the symbols of the one at `uri`.
    fn is_input(&self, uri: &Url) -> bool {
        uri.to_file_path().is_ok_and(|path| self.workspace.cache.dependencies.has_input(&path))
    }

    /// Whether the document at `uri` holds definitions that others use.
    pub(super) fn is_preamble(&self, uri: &Url) -> bool {
        uri.to_file_path().is_ok_and(|path| self.workspace.cache.dependencies.has_preamble(&path))
    }

    pub(super) fn workspace(&self) -> Workspace {
        let files = self
            .buffers
            .values()
            .filter(|open| !open.is_cell)
            .filter_map(|open| Some((open.path.clone()?, open.text.clone())));
        let buffers = files.filter(|(path, _)| !built_in::is_copy(path)).collect();
        Workspace { buffers, defaults: self.options.settings.clone(), ..self.workspace.clone() }
    }

    /// The other documents whose diagnostics may change with one of this role.
    pub(super) fn dependents(&self, uri: &Url, role: Role) -> Vec<Url> {
        let depends = |other: &Url| match (role, self.buffers.get(other).map(|buffer| buffer.role)) {
            (Role::Settings, _) => true,
            (Role::Rows(_), role) => {
                matches!(role, None | Some(Role::Reply | Role::Rows(_))) || self.graded.contains_key(other)
            }
            (Role::Prose(_), Some(Role::Prose(_) | Role::Notebook)) => {
                let is_cell = |uri: &Url| self.buffers.get(uri).is_some_and(|buffer| buffer.is_cell);
                self.is_preamble(uri) || self.is_input(uri) || (is_cell(other) && other.path() == uri.path())
            }
            (Role::Reply | Role::Prose(_) | Role::Notebook, _) => false,
        };
        self.shown().filter(|other| *other != uri && depends(other)).cloned().collect()
    }

    /// Every document that has diagnostics on show.
    pub(super) fn shown(&self) -> impl Iterator<Item = &Url> {
        self.buffers.keys().chain(self.graded.keys().filter(|uri| !self.buffers.contains_key(uri)))
    }
}
