//! What the name of a file says that it holds.

use std::path::Path;

use super::SETTINGS_FILE;
use crate::Format;
use crate::syntax::Markup;

/// The kind of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// One reply.
    Reply,
    /// Rows that may be problems or replies.
    Rows(Format),
    /// A `dimgrade.toml`.
    Settings,
    /// A document.
    Prose(Markup),
    /// A Jupyter notebook as it is stored, in JSON.
    Notebook,
}

impl Role {
    /// `None` for a kind that is not read.
    pub fn of(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy().to_lowercase();
        let bare = [".md", ".txt"].iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(&name);
        // A browser or a file manager names a second copy `roof.reply (1).md` or `roof.reply copy.md`.
        let copy = bare.rsplit_once('.').and_then(|(_, last)| last.strip_prefix("reply"));
        if copy.is_some_and(|copy| copy.is_empty() || copy.starts_with([' ', '('])) {
            return Some(Self::Reply);
        }
        Some(match name.rsplit_once('.')?.1 {
            _ if name == SETTINGS_FILE => Self::Settings,
            "md" | "markdown" | "qmd" | "rmd" => Self::Prose(Markup::Markdown),
            "mdx" => Self::Prose(Markup::Mdx),
            "tex" | "ltx" | "latex" => Self::Prose(Markup::Latex),
            "typ" => Self::Prose(Markup::Typst),
            "rst" => Self::Prose(Markup::Rst),
            "ipynb" => Self::Notebook,
            "txt" | "text" => Self::Prose(Markup::Plain),
            _ => Self::Rows(Format::of_name(&name)?),
        })
    }

    /// For a buffer whose name says nothing, by the editor's name for its language.
    pub fn of_language(language: &str) -> Self {
        match language {
            "jsonc" => Self::Rows(Format::Json),
            "markdown" | "quarto" | "rmd" | "rmarkdown" => Self::Prose(Markup::Markdown),
            "mdx" => Self::Prose(Markup::Mdx),
            "typst" => Self::Prose(Markup::Typst),
            "restructuredtext" | "rst" => Self::Prose(Markup::Rst),
            "latex" | "tex" | "plaintex" => Self::Prose(Markup::Latex),
            _ => Format::of_extension(language).map_or(Self::Prose(Markup::Plain), Self::Rows),
        }
    }
}
