//! The `dimgrade.toml` files that hold for a file. Each builds on the next above it.

use std::path::{Path, PathBuf};

use ignore::Match;
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::{Project, without_dots};
use crate::formats::{SETTINGS_FILE, is_root, read_settings};
use crate::record::Lines;
use crate::{Diagnostic, Format, Record, Settings};

/// One file of settings.
struct Layer {
    path: PathBuf,
    exclusions: Gitignore,
    /// With those above it.
    settings: Settings,
}

impl Layer {
    fn read(path: &Path, text: &str, outer: &Settings) -> Result<Self, Diagnostic> {
        let own = read_settings(text, outer)?;
        let exclusions = exclusions(&own).map_err(|error| {
            let records = Record::read_all(text, Format::Toml);
            let mut texts = records.iter().flatten().flat_map(Record::texts);
            let place = texts.find(|(name, _)| *name == "exclude").map(|(_, text)| text.span());
            Diagnostic::invalid(place.unwrap_or_default(), format!("`exclude` has a bad pattern: {error}"))
        })?;
        Ok(Self { path: path.to_owned(), exclusions, settings: own.or(outer) })
    }
}

/// Patterns are read as in a `.gitignore`.
fn exclusions(settings: &Settings) -> Result<Gitignore, ignore::Error> {
    let mut patterns = GitignoreBuilder::new("");
    for pattern in &settings.exclude {
        patterns.add_line(None, pattern.trim_start_matches("./"))?;
    }
    patterns.build()
}

impl Project<'_> {
    /// Those of the folders above a path, the outermost first. The error names the place of a mistake.
    fn layers(self, path: &Path) -> Result<Vec<Layer>, String> {
        let (path, mut texts) = (without_dots(path), Vec::new());
        let candidates = path.ancestors().skip(1).map(|folder| folder.join(SETTINGS_FILE));
        for file in candidates.filter(|file| self.files.is_file(file)) {
            let unread = |error| format!("cannot read {}: {error}", self.files.shown(&file));
            let text = self.files.text(&file).map_err(unread)?;
            let is_last = is_root(&text);
            texts.push((file, text));
            if is_last {
                break;
            }
        }
        let (mut layers, none) = (Vec::<Layer>::new(), Settings::default());
        for (file, text) in texts.iter().rev() {
            let layer = Layer::read(file, text, layers.last().map_or(&none, |outer| &outer.settings));
            layers.push(layer.map_err(|fault| {
                format!("{}:{}: {fault}", self.files.shown(file), Lines::new(text).line(fault.span.start))
            })?);
        }
        Ok(layers)
    }

    /// Those that hold for the file at `path`.
    ///
    /// # Errors
    /// The first mistake in them, after its file and its line.
    pub fn settings(self, path: &Path) -> Result<Settings, String> {
        Ok(self.layers(path)?.pop().map(|nearest| nearest.settings).unwrap_or_default())
    }

    /// The files that they come from, the outermost first.
    pub fn settings_files(self, path: &Path) -> Vec<PathBuf> {
        self.layers(path).into_iter().flatten().map(|layer| layer.path).collect()
    }

    /// Whether they say that it is not to be checked. The nearest file with a pattern for it decides.
    pub fn is_excluded(self, path: &Path) -> bool {
        let path = without_dots(path);
        let verdict = |Layer { path: file, exclusions, .. }: Layer| {
            let inside = path.strip_prefix(file.parent()?).ok()?;
            let found = exclusions.matched_path_or_any_parents(inside, false);
            if let Match::Ignore(glob) = found {
                tracing::debug!(?path, pattern = glob.original(), settings = ?file, "not checked, since `exclude` has it");
            }
            (!found.is_none()).then(|| found.is_ignore())
        };
        self.layers(&path).into_iter().flatten().rev().find_map(verdict) == Some(true)
    }

    /// The first mistake in the text of a file of settings. One that is not saved has no `path`.
    pub fn fault_in_settings(self, path: Option<&Path>, text: &str) -> Option<Diagnostic> {
        let folder = path.and_then(Path::parent).filter(|_| !is_root(text));
        // A mistake further up is shown in its own file.
        let outer = folder.and_then(|folder| self.settings(folder).ok()).unwrap_or_default();
        Layer::read(Path::new(""), text, &outer).err()
    }
}
