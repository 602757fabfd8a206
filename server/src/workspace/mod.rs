//! The files around a document: its settings, and the problems that replies refer to.

pub(crate) mod built_in;
mod cache;
mod catalogue;
pub(crate) mod pages;
mod problem_file;
mod problem_search;
mod problem_set;
mod project;
mod shards;
pub(crate) mod sheet_settings;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use cache::{Cache, Stamp};
pub(crate) use catalogue::{Catalogue, plain};
use catalogue::{Folders, Level};
use dimgrade_core::internal::{Memo, SETTINGS_FILE, Searches};
use dimgrade_core::{Format, Layout, Settings};
pub(crate) use problem_file::{Entry, Failure, own_id, row_id};
pub(crate) use problem_set::ProblemSet;
use ropey::Rope;

use crate::files::recognise::{may_hold_replies, names_a_problem};
use crate::files::text::read_text;
use crate::files::walk::files_in;
use crate::files::workbook::is_workbook;
use crate::files::{Role, bank};

/// What is known beyond the document at hand. It is a snapshot: edits make a new one.
#[derive(Clone, Default)]
pub(crate) struct Workspace {
    /// The folders that are searched for a problem after the reply's own.
    pub roots: Vec<PathBuf>,
    /// Files or folders that hold the problems, in place of that search.
    pub problem_paths: Vec<PathBuf>,
    /// Files that are searched along with the roots.
    pub named_files: Vec<PathBuf>,
    /// Where the files of problems keep their ids and keys.
    pub problem_layout: Layout,
    /// The editor's buffers, which count in place of the files on disk.
    pub buffers: HashMap<PathBuf, Rope>,
    /// Settings that beat `dimgrade.toml`, and those that it beats: the editor's or a preset's.
    pub flags: Settings,
    pub defaults: Settings,
    /// The folder that paths in messages start from, if not a root.
    pub shown_from: Option<PathBuf>,
    pub cache: Arc<Cache>,
    /// Searches that are made when first needed, and shared until a snapshot forgets them.
    pub listing: Arc<OnceLock<Vec<PathBuf>>>,
    pub near: Arc<Folders>,
    pub far: Arc<OnceLock<Level>>,
    pub searches: Arc<Searches>,
    pub shard_sizes: Arc<shards::ShardSizes>,
    /// For the document at hand: the work kept from its last version, and the other cells of its notebook.
    pub memo: Arc<Memo>,
    pub cells_before: Vec<Rope>,
    pub cells_after: Vec<Rope>,
}

impl Workspace {
    /// Makes the next search see what has changed in the open problems and the settings.
    pub(crate) fn forget_problems(&mut self) {
        (self.near, self.far) = Default::default();
    }

    /// Makes the next search look for new and removed files too.
    pub(crate) fn forget_files(&mut self) {
        self.listing = Arc::default();
        self.searches = Arc::default();
        self.shard_sizes = Arc::default();
        self.forget_problems();
    }

    /// The files that may hold replies: those in the workspace, those beside `near`, and the open ones.
    pub(crate) fn reply_files(&self, near: Option<&Path>) -> BTreeSet<PathBuf> {
        let may_hold_replies = |path: &PathBuf| match (self.buffers.get(path), Role::of(path)) {
            (Some(open), Some(Role::Prose(_))) => open.chunks().next().is_some_and(names_a_problem),
            (Some(_), role) => matches!(role, Some(Role::Reply | Role::Rows(_))),
            (None, _) => may_hold_replies(path),
        };
        let beside = near.and_then(Path::parent).into_iter().flat_map(files_in);
        self.listing()
            .iter()
            .chain(self.buffers.keys())
            .cloned()
            .chain(beside)
            .filter(may_hold_replies)
            .collect()
    }

    /// The tables in the workspace, any of which may be a class's sheet.
    pub(crate) fn tables(&self) -> impl Iterator<Item = &PathBuf> {
        let is_table = |path: &&PathBuf| Role::of(path) == Some(Role::Rows(Format::Csv)) || is_workbook(path);
        self.listing().iter().filter(is_table)
    }

    /// The state on disk of the settings, problems, preambles and chapters that the open files draw on.
    pub(crate) fn fingerprint(&self) -> BTreeMap<PathBuf, Stamp> {
        let folders: BTreeSet<&Path> = self.buffers.keys().filter_map(|path| path.parent()).collect();
        let beside = folders
            .iter()
            .copied()
            .flat_map(files_in)
            .filter(|path| matches!(Role::of(path), Some(Role::Rows(_))) || bank::is_named_so(path));
        let above =
            folders.iter().copied().chain(self.roots.iter().map(PathBuf::as_path)).flat_map(Path::ancestors);
        let read = self
            .cache
            .problem_files()
            .into_iter()
            .filter_map(|entries| Some(entries.first()?.path.to_path_buf()));
        let paths = beside
            .chain(above.map(|folder| folder.join(SETTINGS_FILE)))
            .chain(read)
            .chain(self.cache.dependencies.paths());
        let closed = paths.filter(|path| !self.buffers.contains_key(path));
        closed.map(|path| (path.clone(), cache::stamp(&path))).filter(|(_, stamp)| stamp.is_some()).collect()
    }

    pub(crate) fn read(&self, path: &Path) -> io::Result<String> {
        self.buffers.get(path).map_or_else(|| read_text(path), |buffer| Ok(buffer.to_string()))
    }

    /// A path as messages show it: from the workspace's root, where it is inside one.
    pub(crate) fn shown(&self, path: &Path) -> String {
        let inside = self
            .shown_from
            .as_ref()
            .map_or(&self.roots[..], std::slice::from_ref)
            .iter()
            .filter_map(|root| path.strip_prefix(root).ok())
            .find(|rest| rest.iter().next().is_some());
        inside
            .or(path.strip_prefix(".").ok().filter(|rest| *rest != Path::new("")))
            .unwrap_or(path)
            .display()
            .to_string()
    }
}
