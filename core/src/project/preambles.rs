//! The files whose definitions a document can use: LaTeX's preamble, Typst's imports, and a book's configuration.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Project, without_dots};
use crate::check::locked;
use crate::syntax::{Markup, Preamble};

/// Files that one document's definitions are read from.
const MOST_PREAMBLE_FILES: usize = 64;
/// How many folders are searched, from a document's own upwards.
const MOST_FOLDERS: usize = 5;
/// Where books in Markdown and reStructuredText keep their language and their macros.
const CONFIGURATIONS: &[&str] =
    &["_quarto.yml", "_config.yml", "myst.yml", "conf.py", "preamble.tex", "preamble.sty", "macros.tex"];

/// The LaTeX files of a folder that have a body, with their texts.
pub(super) type MainFiles = Arc<[(PathBuf, String)]>;

fn is_main_file(text: &str) -> bool {
    text.contains(r"\begin{document}")
}

/// The file that a comment such as `% !TEX root = ../book.tex` names.
fn named_root(text: &str) -> Option<&str> {
    let comments = text
        .lines()
        .take(20)
        .filter_map(|line| line.trim_start_matches('\u{FEFF}').strip_prefix('%')?.split_once('='));
    let is_root = |name: &str| name.replace(' ', "").eq_ignore_ascii_case("!texroot");
    comments.into_iter().find(|(name, _)| is_root(name)).map(|(_, file)| file.trim())
}

impl Project<'_> {
    /// What other files define for this one.
    pub fn preamble(self, path: &Path, text: &str, markup: Markup) -> Preamble {
        let Some(folder) = path.parent() else { return Preamble::default() };
        let own_imports = |base: &Path| {
            let names = self.memo.imports(text, markup);
            names.iter().filter_map(|name| self.resolve(name, base, markup)).collect::<Vec<_>>()
        };
        let (base, files) = match markup {
            Markup::Latex if let Some(main) = self.main_file(path, folder, text) => {
                let base = main.parent().unwrap_or(folder).to_owned();
                let files = [vec![main], own_imports(&base)].concat();
                (base, files)
            }
            Markup::Latex | Markup::Typst => (folder.to_owned(), own_imports(folder)),
            Markup::Chat | Markup::Plain => return Preamble::default(),
            _ => {
                let places = self
                    .folders_from(folder)
                    .flat_map(|folder| CONFIGURATIONS.iter().map(|name| folder.join(name)));
                (folder.to_owned(), places.filter(|file| self.files.is_file(file)).collect())
            }
        };
        self.preamble_from(files, &base, markup)
    }

    /// What `files` define, with all that they take in.
    pub(super) fn preamble_from(self, files: Vec<PathBuf>, base: &Path, markup: Markup) -> Preamble {
        let mut read = locked(&self.searches.preambles);
        read.entry(files.clone()).or_insert_with(|| self.read_preamble(files, base, markup)).clone()
    }

    /// `folder` and those above it, as far as the top of its repository.
    fn folders_from<'p>(self, folder: &'p Path) -> impl Iterator<Item = &'p Path> + use<'p> {
        let top = folder.ancestors().position(|folder| self.files.is_top(folder));
        folder.ancestors().take(top.map_or(MOST_FOLDERS, |top| MOST_FOLDERS.min(top + 1)))
    }

    /// The file that a chapter is part of: the one that it names, one that names it, or the only one near.
    pub(super) fn main_file(self, path: &Path, folder: &Path, text: &str) -> Option<PathBuf> {
        let stem = path.file_stem().filter(|_| !is_main_file(text))?.to_str()?;
        let names_it =
            |text: &str| [format!("{stem}}}"), format!("{stem}.tex}}")].iter().any(|end| text.contains(end));
        let near = |folder: &Path| {
            let found = self.main_files_in(folder);
            let only = found.first().filter(|_| found.len() == 1);
            found.iter().find(|(_, text)| names_it(text)).or(only).map(|(main, _)| main.clone())
        };
        let named = named_root(text).and_then(|name| self.resolve(name, folder, Markup::Latex));
        named.or_else(|| self.folders_from(folder).find_map(near))
    }

    fn main_files_in(self, folder: &Path) -> MainFiles {
        let search = || {
            let sources = self
                .files
                .files_in(folder)
                .into_iter()
                .filter(|file| file.extension().is_some_and(|ending| ending == "tex"));
            // One in another encoding is still the main file, and is named when its definitions are missed.
            let text = |file: &Path| self.files.text(file).ok().or_else(|| self.files.rough_text(file));
            let mut found: Vec<_> = sources.filter_map(|file| Some((file.clone(), text(&file)?))).collect();
            found.retain(|(_, text)| {
                is_main_file(text) && !text.contains("{standalone}") && !text.contains("{subfiles}")
            });
            found.sort();
            found.into()
        };
        locked(&self.searches.main_files).entry(folder.to_owned()).or_insert_with(search).clone()
    }

    pub(super) fn resolve(self, name: &str, base: &Path, markup: Markup) -> Option<PathBuf> {
        let places: Vec<PathBuf> = match (markup, name.strip_prefix('/')) {
            // Typst's root is the project's, which no file names.
            (Markup::Typst, Some(name)) => self.folders_from(base).map(|folder| folder.join(name)).collect(),
            _ => vec![base.join(format!("{name}.tex")), base.join(name)],
        };
        places.into_iter().find(|file| self.files.is_file(file)).map(|file| without_dots(&file))
    }

    fn read_preamble(self, mut files: Vec<PathBuf>, base: &Path, markup: Markup) -> Preamble {
        let mut preamble = Preamble::default();
        for index in 0..MOST_PREAMBLE_FILES {
            let Some(file) = files.get(index).cloned() else { break };
            let text = self.files.text(&file).unwrap_or_else(|error| {
                preamble.miss(&file.strip_prefix(base).unwrap_or(&file).to_string_lossy(), &error);
                String::new()
            });
            let imports = match markup {
                Markup::Latex | Markup::Typst => preamble.read(&text, markup),
                _ => {
                    preamble.read_configuration(&text);
                    Vec::new()
                }
            };
            // LaTeX looks from the main file, and Typst from the one that imports. A subfile's main file is both.
            let find = |name: &String| {
                let bases = [file.parent(), Some(base).filter(|_| markup == Markup::Latex)];
                bases.into_iter().rev().flatten().find_map(|base| self.resolve(name, base, markup))
            };
            for import in imports.iter().filter_map(find) {
                if !files.contains(&import) {
                    files.push(import);
                }
            }
        }
        if !files.is_empty() {
            tracing::debug!(?files, "read definitions");
        }
        locked(&self.dependencies.preambles).extend(files);
        preamble
    }
}
