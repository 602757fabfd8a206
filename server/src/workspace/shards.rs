//! OpenCompass splits a data set into `NAME_0.json`, `NAME_1.json` and so on, and counts each one's rows from 0.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use dimgrade_core::{Format, Record};
use parking_lot::Mutex;

use super::Workspace;
use crate::files::text::read_text;

/// How many rows each shard has, so that none is counted again for each that follows it.
pub(crate) type ShardSizes = Mutex<HashMap<PathBuf, usize>>;

impl Workspace {
    /// How many rows of the data set come before those of the predictions at `path`.
    pub(crate) fn rows_before_shard(&self, path: &Path) -> Result<usize, String> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let shard = name.rsplit_once('_').and_then(|(set, rest)| {
            let (number, ending) = rest.split_once('.')?;
            Some((set, number.parse::<usize>().ok()?, ending))
        });
        let Some((set, number, ending)) = shard else { return Ok(0) };
        (0..number)
            .map(|earlier| self.shard_size(path.with_file_name(format!("{set}_{earlier}.{ending}"))))
            .sum()
    }

    fn shard_size(&self, path: PathBuf) -> Result<usize, String> {
        if let Some(&size) = self.shard_sizes.lock().get(&path) {
            return Ok(size);
        }
        let text = read_text(&path).map_err(|cause| {
            format!(
                "its rows count on from those of {}, which cannot be read: {cause}; if it is no shard, take the number off its name",
                self.shown(&path)
            )
        })?;
        let size = Record::read_all(&text, Format::Json).len();
        self.shard_sizes.lock().insert(path, size);
        Ok(size)
    }
}
