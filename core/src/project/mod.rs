//! The files around a document: its settings, its preamble, and the chapters that share its symbols. They are read
//! through [`Files`], so the program and the page find the same ones.

mod inputs;
mod preambles;
mod settings;

use std::collections::{HashMap, HashSet};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex};

pub use inputs::Inclusion;

use crate::check::{Memo, locked};
use crate::syntax::Preamble;

/// A disk, or an archive in memory. Every path is absolute.
pub trait Files {
    /// Whether a regular file is there.
    fn is_file(&self, path: &Path) -> bool;
    /// Those directly in a folder.
    fn files_in(&self, folder: &Path) -> Vec<PathBuf>;
    /// Whether a folder is the top of its repository.
    fn is_top(&self, folder: &Path) -> bool;
    /// # Errors
    /// Why it is no text, or that it is too large for a document.
    fn text(&self, path: &Path) -> Result<String, String>;
    /// The start of a file in any encoding, of which only the ASCII can be relied on.
    fn rough_text(&self, path: &Path) -> Option<String>;
    /// A number that changes when the file does.
    fn version(&self, path: &Path) -> u64;
    /// A path as a message gives it.
    fn shown(&self, path: &Path) -> String;
}

/// Searches that are shared until files change.
#[derive(Default)]
pub struct Searches {
    main_files: Mutex<HashMap<PathBuf, preambles::MainFiles>>,
    /// By the files that each starts from.
    preambles: Mutex<HashMap<Vec<PathBuf>, Preamble>>,
    /// Each file, with all that it takes in.
    inputs: Mutex<HashMap<PathBuf, Arc<[inputs::Member]>>>,
}

/// The files that documents have drawn on.
#[derive(Default)]
pub struct Dependencies {
    preambles: Mutex<HashSet<PathBuf>>,
    glossaries: Mutex<HashMap<PathBuf, inputs::Kept>>,
}

impl Dependencies {
    /// Whether a document has taken definitions from it.
    pub fn has_preamble(&self, path: &Path) -> bool {
        locked(&self.preambles).contains(path)
    }

    /// Whether a document shares its symbols.
    pub fn has_input(&self, path: &Path) -> bool {
        locked(&self.glossaries).contains_key(path)
    }

    /// Those of both kinds.
    pub fn paths(&self) -> Vec<PathBuf> {
        let mut all: Vec<PathBuf> = locked(&self.preambles).iter().cloned().collect();
        all.extend(locked(&self.glossaries).keys().cloned());
        all
    }
}

/// Files, with what is known of them.
#[derive(Clone, Copy)]
pub struct Project<'a> {
    /// All of them.
    pub files: &'a dyn Files,
    /// To be made anew when a file comes or goes, or a preamble changes.
    pub searches: &'a Searches,
    /// To be kept.
    pub dependencies: &'a Dependencies,
    /// That of the document at hand.
    pub memo: &'a Memo,
}

/// The path as an editor would spell it, so that an open file is known by it.
pub fn without_dots(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut path, part| {
        if part == Component::ParentDir {
            path.pop();
        } else {
            path.push(part)
        }
        path
    })
}
