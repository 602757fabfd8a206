//! The disk and the open buffers, as the files of a project.

use std::path::{Path, PathBuf, absolute};

use dimgrade_core::Settings;
use dimgrade_core::internal::{Files, LONGEST_TEXT, Project, SETTINGS_FILE, hash, too_large};

use super::Workspace;
use super::cache::stamp;
use crate::files::text::glance;
use crate::files::walk::files_in;

impl Files for Workspace {
    fn is_file(&self, path: &Path) -> bool {
        self.buffers.contains_key(path) || path.is_file()
    }

    fn files_in(&self, folder: &Path) -> Vec<PathBuf> {
        files_in(folder).collect()
    }

    fn is_top(&self, folder: &Path) -> bool {
        folder.join(".git").exists()
    }

    fn text(&self, path: &Path) -> Result<String, String> {
        match path.metadata() {
            Ok(data) if !data.is_file() => Err("it is no file".to_owned()),
            Ok(data) if data.len() > LONGEST_TEXT as u64 => Err(too_large("it", LONGEST_TEXT)),
            _ => self.read(path).map_err(|error| error.to_string()),
        }
    }

    fn rough_text(&self, path: &Path) -> Option<String> {
        glance(path).ok()
    }

    fn version(&self, path: &Path) -> u64 {
        self.buffers.get(path).map_or_else(|| hash(stamp(path)), hash)
    }

    fn shown(&self, path: &Path) -> String {
        Self::shown(self, path)
    }
}

impl Workspace {
    pub(crate) fn project(&self) -> Project<'_> {
        let (searches, dependencies) = (&self.searches, &self.cache.dependencies);
        Project { files: self, searches, dependencies, memo: &self.memo }
    }

    /// A buffer with no file is taken to lie in the first root.
    fn place(&self, path: Option<&Path>) -> Option<PathBuf> {
        path.and_then(|path| absolute(path).ok()).or_else(|| Some(self.roots.first()?.join(SETTINGS_FILE)))
    }

    pub(crate) fn settings_files(&self, path: Option<&Path>) -> Vec<PathBuf> {
        self.place(path).map(|path| self.project().settings_files(&path)).unwrap_or_default()
    }

    /// Whether the settings for a file say that it is not to be checked.
    pub(crate) fn is_excluded(&self, path: Option<&Path>) -> bool {
        path.and_then(|path| absolute(path).ok()).is_some_and(|path| self.project().is_excluded(&path))
    }

    /// Those of the flags, of each `dimgrade.toml` above a file, and of the editor. The error names the place of a mistake.
    pub(crate) fn settings(&self, path: Option<&Path>) -> Result<Settings, String> {
        let from_files = self.place(path).map(|path| self.project().settings(&path)).transpose()?;
        Ok(self.flags.or(&from_files.unwrap_or_default()).or(&self.defaults))
    }
}
