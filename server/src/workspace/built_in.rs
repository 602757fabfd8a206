//! The problems that come with the program.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use dimgrade_core::internal::Lines;
use dimgrade_core::{Format, Record, Settings};
use dimgrade_corpus::PROBLEMS;

use super::cache::Entries;
use super::problem_file::{self, Entry};
use crate::files::write::write_whole;

pub(super) const NAME: &str = "corpus.problems.jsonl";
/// What messages call them.
pub(crate) const SOURCE: &str = "the built-in corpus";

static ENTRIES: OnceLock<Entries> = OnceLock::new();

pub(crate) fn entries() -> &'static Entries {
    ENTRIES.get_or_init(|| {
        let (rows, lines) = (Record::read_all(PROBLEMS, Format::JsonLines), Lines::new(PROBLEMS));
        problem_file::entries(
            Path::new(NAME),
            NAME,
            &rows,
            |offset| lines.line(offset),
            &Ok(Settings::default()),
        )
        .into_iter()
        .map(|entry| Arc::new(Entry { source: SOURCE.into(), ..entry }))
        .collect()
    })
}

/// Where copies of built-in problems and pages are kept, for editors to open.
pub(super) fn folder() -> Option<PathBuf> {
    Some(dirs::cache_dir()?.join("dimgrade").join(env!("CARGO_PKG_VERSION")))
}

pub(crate) fn is_copy(path: &Path) -> bool {
    folder().is_some_and(|folder| path.starts_with(folder))
}

pub(crate) fn has(entry: &Entry) -> bool {
    *entry.path == *Path::new(NAME)
}

/// Writes a built-in problem to a file of its own, and returns the file's path.
pub(crate) fn copy(entry: &Entry) -> io::Result<PathBuf> {
    let start = PROBLEMS[..entry.span.start].rfind('\n').map_or(0, |end| end + 1);
    let fields: serde_json::Value =
        serde_json::from_str(PROBLEMS[start..].lines().next().unwrap_or_default())?;
    let text = toml::to_string(&fields).map_err(io::Error::other)?;
    let folder = folder().ok_or_else(|| io::Error::other("there is no cache folder"))?;
    std::fs::create_dir_all(&folder)?;
    let path = folder.join(format!("{}.problem.toml", entry.id));
    write_whole(&path, format!("# A copy of a built-in problem. Editing it changes no grade.\n{text}"))
        .map_err(io::Error::other)?;
    Ok(path)
}

/// `None` unless a search has come this far.
pub(super) fn entries_if_read() -> Option<Entries> {
    ENTRIES.get().cloned()
}
