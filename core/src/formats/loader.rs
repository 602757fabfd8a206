//! From a file's rows to its problems. The command line, the editor, Python and the page all load them here.

use rustc_hash::FxHashSet;

use crate::problem::Ids;
use crate::{Diagnostic, Format, Problem, Record, Settings, Severity};

/// The name of the file that holds a folder's settings.
pub const SETTINGS_FILE: &str = "dimgrade.toml";

/// One row of a file of problems.
#[derive(Debug)]
pub struct Loaded<'r, 'a> {
    /// The id that replies name it by.
    pub id: String,
    /// Whether that id is only its place in the file.
    pub is_numbered: bool,
    /// Its fields.
    pub record: &'r Record<'a>,
    /// The problem, or why the row is none.
    pub problem: Result<Problem, Diagnostic>,
    /// Set if an earlier row has its id.
    pub clash: Option<Diagnostic>,
    /// What may be read otherwise than it was meant. Each is given once for the file.
    pub warnings: Vec<Diagnostic>,
}

/// A file's name up to its first dot, which is the default id of the problem or reply in it.
pub fn stem(name: &str) -> &str {
    name.split('.').next().unwrap_or(name)
}

/// Whether the text of a [`SETTINGS_FILE`] says that it builds on none above it.
pub fn is_root(text: &str) -> bool {
    let records = Record::read_all(text, Format::Toml);
    records.iter().flatten().any(|record| Settings::is_root(record) == Ok(true))
}

/// Reads the text of a [`SETTINGS_FILE`]. Its units and symbols may use those of the `outer` ones.
///
/// # Errors
/// Its first fault.
pub fn read_settings(text: &str, outer: &Settings) -> Result<Settings, Diagnostic> {
    let record = Record::read_all(text, Format::Toml).into_iter().next();
    record.map_or(Ok(Settings::default()), |record| Settings::within(&record?, outer))
}

/// The problems among the rows of the file `name`. A faulty row does not stop the others, and a reply's row is none.
pub fn load<'r, 'a>(
    name: &str,
    rows: &'r [Result<Record<'a>, Diagnostic>],
    settings: &Settings,
) -> Vec<Result<Loaded<'r, 'a>, Diagnostic>> {
    let (mut ids, mut said) = (Ids::for_rows(stem(name), rows), FxHashSet::default());
    let loaded = |row: &'r Result<Record<'a>, Diagnostic>| {
        let record = row.as_ref().inspect_err(|_| ids.skip()).map_err(Clone::clone)?;
        let is_numbered = ids.will_number(record);
        let (id, mut clash) = ids.next(record);
        let mut warnings = Problem::misspelt_fields(record);
        warnings.retain(|doubt| said.insert(doubt.message.clone()));
        warnings.extend(clash.take_if(|repeat| repeat.severity == Severity::Warning));
        Ok(Loaded {
            id,
            is_numbered,
            record,
            problem: Problem::from_record(record, settings),
            clash,
            warnings,
        })
    };
    rows.iter().filter(|row| !row.as_ref().is_ok_and(|record| record.has("reply"))).map(loaded).collect()
}
