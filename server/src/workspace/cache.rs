//! The problem files and the glossaries that have been read, kept until they change.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use dimgrade_core::Settings;
use dimgrade_core::internal::Dependencies;
use parking_lot::Mutex;
use ropey::Rope;

use super::problem_file::Entry;

/// What changes when a file does.
pub(crate) type Stamp = Option<(SystemTime, u64)>;

pub(super) fn stamp(path: &Path) -> Stamp {
    path.metadata().ok().and_then(|data| Some((data.modified().ok()?, data.len())))
}

/// What a file's entries were made from.
#[derive(PartialEq)]
pub(crate) struct Origin {
    pub buffer: Option<Rope>,
    pub stamp: Stamp,
    pub settings: Result<Settings, String>,
}

pub(crate) type Entries = Arc<[Arc<Entry>]>;

/// Work that is kept from one edit to the next.
#[derive(Default)]
pub(crate) struct Cache {
    files: Mutex<HashMap<PathBuf, (Origin, Entries)>>,
    pub dependencies: Dependencies,
}

impl Cache {
    /// The problems of a file, which are `read` unless they are known from the same `origin`.
    pub(super) fn entries(
        &self,
        path: &Path,
        origin: Origin,
        read: impl FnOnce(&Origin) -> Vec<Entry>,
    ) -> Entries {
        if let Some((_, entries)) = self.files.lock().get(path).filter(|(known, _)| *known == origin) {
            return entries.clone();
        }
        let found: Entries = read(&origin).into_iter().map(Arc::new).collect();
        self.files.lock().insert(path.to_owned(), (origin, found.clone()));
        found
    }

    /// The problems of each file that has been read, in the order of their paths.
    pub(crate) fn problem_files(&self) -> Vec<Entries> {
        let files = self.files.lock();
        let mut paths: Vec<&PathBuf> = files.keys().collect();
        paths.sort();
        paths
            .into_iter()
            .map(|path| files[path].1.clone())
            .chain(super::built_in::entries_if_read())
            .collect()
    }
}
