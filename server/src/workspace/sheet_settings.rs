//! The settings that a folder of sheets was made under. They hold for all its problems, wherever those are kept.

use std::path::{Path, PathBuf};

use dimgrade_core::Settings;
use dimgrade_core::internal::{SETTINGS_FILE, read_settings};
use toml::Table;

use super::Workspace;
use crate::files::Error;

/// The first line of a file of settings that `dimgrade sheet` wrote.
const HEADING: &str = "# The settings that these sheets were made under.";

/// The settings that are only about checking documents.
const OF_CHECKING: [&str; 4] = ["exclude", "root", "severity", "symbols"];

impl Workspace {
    fn table_in(&self, path: &Path) -> Result<Table, Error> {
        let text = self.read(path).map_err(Error::reading(path))?;
        text.parse().map_err(|error: toml::de::Error| {
            Error::Usage(format!("{}: {}", path.display(), error.message()))
        })
    }

    /// The `dimgrade.toml` that `folder` needs for its answers to be graded under the `flags`, and under those settings
    /// of the `templates` that do not reach it. `None` if it needs no new one.
    pub(crate) fn settings_for_sheets<'p>(
        &self,
        folder: &Path,
        templates: impl Iterator<Item = &'p PathBuf>,
        flags: Table,
    ) -> Result<Option<String>, Error> {
        let path = folder.join(SETTINGS_FILE);
        let old = if path.is_file() { self.table_in(&path)? } else { Table::new() };
        let (mut new, reaching) = (old.clone(), self.settings_files(Some(&path)));
        for file in templates
            .flat_map(|template| self.settings_files(Some(template)).into_iter().rev())
            .filter(|file| !reaching.contains(file))
        {
            for (name, value) in
                self.table_in(&file)?.into_iter().filter(|(name, _)| !OF_CHECKING.contains(&name.as_str()))
            {
                new.entry(name).or_insert(value);
            }
        }
        new.extend(flags);
        if new == old {
            return Ok(None);
        } else if self.read(&path).is_ok_and(|text| !text.starts_with(HEADING)) {
            let advice = "put the sheets' settings in it yourself, or write in another folder";
            return Err(Error::Usage(format!(
                "{} is your own, and is not changed; {advice}",
                path.display()
            )));
        }
        Ok(Some(format!("{HEADING}\n{new}")))
    }

    /// The same workspace, with the settings of the sheets in `folder` to fall back on, if it holds any.
    pub(crate) fn with_settings_of_sheets(mut self, folder: &Path) -> Self {
        let text = self.read(&folder.join(SETTINGS_FILE)).ok().filter(|text| text.starts_with(HEADING));
        // A fault in it is reported when a file beside it is read.
        if let Some(settings) = text.and_then(|text| read_settings(&text, &Settings::default()).ok()) {
            self.defaults = settings.or(&self.defaults);
            self.forget_problems();
        }
        self
    }
}
