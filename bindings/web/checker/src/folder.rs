//! The files that have been opened, in memory.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use dimgrade_core::internal::{
    Files, LONGEST_TEXT, binary_kind, encoded_like, quote, too_large, why_not_text, without_dots,
};

/// Only a notebook may be larger than a document.
const LARGEST_FILE: usize = 32 << 20;
/// How much of a file that is no text is kept, to tell whether it is a main file.
const GLANCE: usize = 1 << 18;

pub(crate) struct File {
    /// As it was given.
    pub name: String,
    bytes: Vec<u8>,
    /// As it is now, or why it is none.
    pub text: Result<String, String>,
    /// How often it has been edited.
    pub version: u64,
}

/// UTF-8, or UTF-16 with a byte-order mark.
fn decoded(bytes: &[u8]) -> Result<String, String> {
    if bytes.len() > LARGEST_FILE {
        return Err(too_large("it", LARGEST_FILE));
    }
    binary_kind(bytes).map_or(Ok(()), Err)?;
    let (text, _, is_broken) = encoding_rs::UTF_8.decode(bytes);
    if is_broken { Err(why_not_text(bytes)) } else { Ok(text.into_owned()) }
}

impl File {
    /// Its text as it is now, in the encoding that it came in.
    pub(crate) fn saved(&self) -> Option<Vec<u8>> {
        encoded_like(&self.bytes, &decoded(&self.bytes).ok()?, self.text.as_ref().ok()?)
    }
}

#[derive(Default)]
pub(crate) struct Folder(pub BTreeMap<PathBuf, File>);

/// Some archivers on Windows part folders with a backslash.
pub(crate) fn path_of(name: &str) -> PathBuf {
    without_dots(&Path::new("/").join(name.replace('\\', "/")))
}

impl Folder {
    pub(crate) fn add(&mut self, name: &str, mut bytes: Vec<u8>) -> Result<(), String> {
        let text = decoded(&bytes);
        if text.is_err() {
            bytes.truncate(GLANCE);
            bytes.shrink_to_fit();
        }
        let old = self.0.insert(path_of(name), File { name: name.to_owned(), bytes, text, version: 0 });
        old.map_or(Ok(()), |_| Err(format!("there are two files named {}", quote(name))))
    }
}

impl Files for Folder {
    fn is_file(&self, path: &Path) -> bool {
        self.0.contains_key(&without_dots(path))
    }

    fn files_in(&self, folder: &Path) -> Vec<PathBuf> {
        let below = self
            .0
            .range(folder.to_owned()..)
            .map(|(path, _)| path)
            .take_while(|path| path.starts_with(folder));
        below.filter(|path| path.parent() == Some(folder)).cloned().collect()
    }

    fn is_top(&self, folder: &Path) -> bool {
        folder.parent().is_none()
    }

    fn text(&self, path: &Path) -> Result<String, String> {
        let text = self.0.get(path).ok_or("it is no file")?.text.as_ref()?;
        if text.len() > LONGEST_TEXT { Err(too_large("it", LONGEST_TEXT)) } else { Ok(text.clone()) }
    }

    fn rough_text(&self, path: &Path) -> Option<String> {
        Some(String::from_utf8_lossy(&self.0.get(path)?.bytes).into_owned())
    }

    fn version(&self, path: &Path) -> u64 {
        self.0.get(path).map_or(0, |file| file.version)
    }

    fn shown(&self, path: &Path) -> String {
        self.0.get(path).map_or_else(|| path.display().to_string(), |file| file.name.clone())
    }
}
