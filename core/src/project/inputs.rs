//! The other files of a document in LaTeX or Typst, whose symbols it shares.

use std::cell::LazyCell;
use std::iter::successors;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, OnceLock};

use regex::Regex;

use super::Project;
use crate::Settings;
use crate::check::{Glossary, Input, locked};
use crate::syntax::{Markup, Preamble, line_start};

/// How many files one document shares its symbols with.
const MOST_INPUTS: usize = 256;
/// How many one text may name.
const MOST_INCLUSIONS: usize = 10_000;

/// `\input{file}` and its like, TeX's own `\input file`, and `\import{folder}{file}`.
static LATEX: LazyLock<Regex> = LazyLock::new(|| {
    let command = r"\\(?:input|include|subfile|subfileinclude|loadglsentries)\s*\{([^{}]+)\}";
    let import = r"\\(?:sub)?(?:import|inputfrom|includefrom)\*?\s*\{([^{}]*)\}\s*\{([^{}]+)\}";
    pattern(&[command, r"\\input[ \t]+([^\s{}\\%]+)", import].join("|"))
});
static TYPST: LazyLock<Regex> = LazyLock::new(|| pattern(r#"#include\s+"([^"]+)""#));

fn pattern(text: &str) -> Regex {
    Regex::new(text).unwrap_or_else(|error| panic!("a pattern: {error}"))
}

/// A file's glossary, and what it was made from. The first thread that needs it reads it.
pub(super) type Kept = ((u64, Settings, Preamble), Arc<OnceLock<Option<Arc<Glossary>>>>);

/// A file that a text takes in.
pub struct Inclusion {
    /// Where it does so.
    pub at: usize,
    /// As it spells the file.
    pub name: String,
    /// `None` if there is no such file.
    pub path: Option<PathBuf>,
}

/// A file of a document.
pub(super) struct Member {
    path: PathBuf,
    /// The index of the one that takes it in, and the place there.
    parent: Option<(usize, usize)>,
}

/// Whether a comment has started on the line before `offset`.
fn is_commented(text: &str, offset: usize, markup: Markup) -> bool {
    let before = &text[line_start(text, offset)..offset];
    match markup {
        Markup::Latex => before.match_indices('%').any(|(at, _)| !before[..at].ends_with('\\')),
        _ => before.contains("//"),
    }
}

impl Project<'_> {
    /// The files that the one at `path` takes in. Its document starts in the folder `base`.
    pub fn inclusions(self, path: &Path, text: &str, base: &Path, markup: Markup) -> Vec<Inclusion> {
        let folder = path.parent().unwrap_or(base);
        // LaTeX looks from the main file, or inside an import from the file at hand. Typst always does the latter.
        let (pattern, bases) = match markup {
            Markup::Latex => (&LATEX, [base, folder]),
            Markup::Typst => (&TYPST, [folder; 2]),
            _ => return Vec::new(),
        };
        let inclusion = |found: regex::Captures<'_>| {
            let at = found.get(0).map(|whole| whole.start()).filter(|&at| !is_commented(text, at, markup))?;
            let parts = found.iter().skip(1).flatten().map(|part| part.as_str().trim().trim_matches('"'));
            let name = parts.collect::<PathBuf>().to_string_lossy().into_owned();
            let path = bases.into_iter().find_map(|base| self.resolve(&name, base, markup));
            Some(Inclusion { at, name, path })
        };
        pattern.captures_iter(text).take(MOST_INCLUSIONS).filter_map(inclusion).collect()
    }

    /// The folder of the main file of the document that `path` is part of.
    pub fn base(self, path: &Path, text: &str, markup: Markup) -> PathBuf {
        let folder = path.parent().unwrap_or(path);
        let main = (markup == Markup::Latex).then(|| self.main_file(path, folder, text)).flatten();
        main.as_deref().and_then(Path::parent).unwrap_or(folder).to_owned()
    }

    /// Those that are there, each with its place.
    fn named_inputs(self, path: &Path, text: &str, base: &Path, markup: Markup) -> Vec<(usize, PathBuf)> {
        let found = self.inclusions(path, text, base, markup).into_iter();
        found.filter_map(|own| Some((own.at, own.path?))).take(MOST_INPUTS).collect()
    }

    /// Adds `file` and all that it takes in, in the order in which they are printed.
    fn add_with_inputs(self, file: Member, base: &Path, markup: Markup, found: &mut Vec<Member>) {
        if found.len() < MOST_INPUTS && found.iter().all(|known| known.path != file.path) {
            let text = self.files.text(&file.path).unwrap_or_default();
            let (own, index) = (self.named_inputs(&file.path, &text, base, markup), found.len());
            found.push(file);
            for (at, path) in own {
                self.add_with_inputs(Member { path, parent: Some((index, at)) }, base, markup, found);
            }
        }
    }

    fn with_inputs(self, file: &Path, base: &Path, markup: Markup) -> Arc<[Member]> {
        let search = || {
            let mut found = Vec::new();
            self.add_with_inputs(Member { path: file.to_owned(), parent: None }, base, markup, &mut found);
            found.into()
        };
        locked(&self.searches.inputs).entry(file.to_owned()).or_insert_with(search).clone()
    }

    /// The other files of the document that `path` is part of, in their order.
    pub fn inputs(
        self,
        path: &Path,
        text: &str,
        markup: Markup,
        preamble: &Preamble,
        settings: &Settings,
    ) -> Vec<Input> {
        let Some(folder) = path.parent().filter(|_| matches!(markup, Markup::Latex | Markup::Typst)) else {
            return Vec::new();
        };
        let main = (markup == Markup::Latex).then(|| self.main_file(path, folder, text)).flatten();
        let base = main.as_deref().and_then(Path::parent).unwrap_or(folder);
        let mut own: Vec<(usize, PathBuf)> = Vec::new();
        for (at, input) in self.named_inputs(path, text, base, markup) {
            own.extend(self.with_inputs(&input, base, markup).iter().map(|file| (at, file.path.clone())));
        }
        let all = main.as_deref().map(|main| self.with_inputs(main, base, markup)).unwrap_or_default();
        let index = all.iter().position(|other| other.path == path);
        // A file that the main one does not take in hears only what that describes, and none of its declarations.
        let (before, after) = index.map_or((&all[..all.len().min(1)], &[][..]), |at| all.split_at(at));
        let innermost = index.map_or(Some((0, 0)), |at| all[at].parent);
        let parents: Vec<(usize, usize)> = successors(innermost, |&(at, _)| all.get(at)?.parent).collect();
        let until = |index: usize| parents.iter().find(|(own, _)| *own == index).map(|&(_, at)| at);
        let after = after.iter().filter(|other| own.iter().all(|(_, input)| *input != other.path));
        let places = (before.iter().enumerate().map(|(index, other)| (0, until(index), &other.path)))
            .chain(own.iter().map(|(at, input)| (*at, None, input)))
            .chain(after.map(|other| (text.len(), None, &other.path)));
        // Under the main file's definitions alone, each file is read once for all the chapters.
        let shared = LazyCell::new(|| match &main {
            Some(main) => self.preamble_from(vec![main.clone()], base, markup),
            None => self.memo.definitions(text, markup, preamble),
        });
        let input = |(at, until, other): (usize, Option<usize>, &PathBuf)| {
            Some(Input { at, until, glossary: self.glossary(other, base, markup, &shared, settings)? })
        };
        places.filter(|(.., other)| *other != path).take(MOST_INPUTS).filter_map(input).collect()
    }

    fn glossary(
        self,
        file: &Path,
        base: &Path,
        markup: Markup,
        preamble: &Preamble,
        settings: &Settings,
    ) -> Option<Arc<Glossary>> {
        let origin = (self.files.version(file), settings.clone(), preamble.clone());
        let slot = {
            let mut kept = locked(&self.dependencies.glossaries);
            let own = kept.entry(file.to_owned()).or_default();
            if own.0 != origin {
                *own = (origin, Arc::default());
            }
            own.1.clone()
        };
        let name = file.strip_prefix(base).unwrap_or(file).to_string_lossy();
        slot.get_or_init(|| {
            Some(Glossary::read(&name, self.files.text(file).ok()?, markup, preamble, settings).into())
        })
        .clone()
    }
}
