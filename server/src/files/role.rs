//! A text with a name, and what the name says about it.

use std::path::{Path, PathBuf};

use dimgrade_core::Span;
pub(crate) use dimgrade_core::internal::Role;
use dimgrade_core::internal::without_dots;

/// What says, besides its name and its text, that a file holds problems or replies.
#[derive(Clone, Copy)]
pub(crate) enum Claim {
    Nothing,
    /// It was named in a command.
    Named,
    /// It is part of a file that does.
    Part,
}

#[derive(Clone, Copy)]
pub(crate) struct TextFile<'a> {
    /// `None` for a buffer that has never been saved.
    pub path: Option<&'a Path>,
    pub text: &'a str,
    pub role: Role,
    pub claim: Claim,
}

impl TextFile<'_> {
    pub(crate) fn absolute_path(&self) -> Option<PathBuf> {
        Some(without_dots(&std::path::absolute(self.path?).ok()?))
    }

    pub(crate) fn whole(&self) -> Span {
        Span::new(0, self.text.len())
    }
}

/// A file's name up to its first dot, which is the default id of the problem or reply in it.
pub(crate) fn stem(path: &Path) -> String {
    dimgrade_core::internal::stem(&path.file_name().unwrap_or_default().to_string_lossy()).to_owned()
}
