//! A file's text to problems, and to faults that name their place.

use dimgrade_core::internal::{self, FormatExt, Lines, Loaded, RecordExt, SETTINGS_FILE, counted};
use dimgrade_core::{Code, Diagnostic, Format, Problem, Record, Settings, Severity};

const MOST_FAULTS_SHOWN: usize = 10;

/// A problem, with the fields of its record that [`Problem`] does not give back.
pub(crate) struct Item {
    pub id: String,
    pub problem: Problem,
    pub class: Option<String>,
}

impl Item {
    fn new(record: &Record<'_>, id: String, problem: Problem) -> Self {
        let class = record.text("class").map(|text| text.as_str().trim().to_lowercase());
        Self { id, problem, class: class.filter(|class| !class.is_empty()) }
    }

    pub(crate) fn settings(&self) -> Settings {
        self.problem.settings_for_reply(&Settings::default())
    }
}

pub(crate) struct ProblemFile {
    pub items: Vec<Item>,
    pub faults: Vec<String>,
}

impl ProblemFile {
    /// A faulty problem does not stop the others. Checking the rest as `dimgrade check` does takes longer than reading them.
    pub(crate) fn read(name: &str, text: &str, settings: &Settings, is_checked: bool) -> Self {
        let Some(format) = Format::of_name(name) else {
            return Self::refused(name, "the name must end in `.toml`, `.jsonl`, `.json`, `.csv` or `.tsv`");
        };
        let (mut rows, mut items, mut faults) = (Record::read_all(text, format), Vec::new(), Vec::new());
        // A quiz may be made of rows that have been answered.
        rows.iter_mut().flatten().for_each(|row| row.unset("reply"));
        for row in internal::load(name, &rows, settings) {
            let item = row.and_then(|Loaded { id, record, problem, clash, warnings, .. }| {
                let item = Item::new(record, id, clash.map_or(problem, Err)?);
                let mut found = if is_checked { Problem::check(record, settings) } else { Vec::new() };
                let known = Problem::misspelt_fields(record);
                found.retain(|fault| fault.severity != Severity::Hint && !known.contains(fault));
                // Whoever answered it rightly would be told that they were wrong.
                let is_of_the_key =
                    |fault: &Diagnostic| fault.code == Code::KeyMismatch && fault.severity == Severity::Error;
                let faulty_key = found.iter().position(is_of_the_key).map(|at| found.remove(at));
                faults.extend(warnings.into_iter().chain(found));
                faulty_key.map_or(Ok(item), |mut fault| {
                    fault.message.push_str(", so the problem is not asked");
                    Err(fault)
                })
            });
            match item {
                Ok(item) => items.push(item),
                Err(fault) => faults.push(fault),
            }
        }
        if items.is_empty() && faults.is_empty() {
            return Self::refused(name, "there is no problem in the file");
        }
        let shown = faults.iter().take(MOST_FAULTS_SHOWN).map(|fault| located(name, text, fault));
        let unshown = faults.len().saturating_sub(MOST_FAULTS_SHOWN);
        let rest = (unshown > 0).then(|| format!("{name}: and {}", counted(unshown, "more fault")));
        Self { items, faults: shown.chain(rest).collect() }
    }

    fn refused(name: &str, cause: &str) -> Self {
        Self::failed(format!("{name}: {cause}"))
    }

    pub(crate) fn failed(fault: String) -> Self {
        Self { items: Vec::new(), faults: vec![fault] }
    }
}

/// Reads the text of a `dimgrade.toml`.
pub(crate) fn settings(text: &str) -> Result<Settings, String> {
    internal::read_settings(text, &Settings::default()).map_err(|fault| located(SETTINGS_FILE, text, &fault))
}

fn located(name: &str, text: &str, fault: &Diagnostic) -> String {
    let (lines, at) = (Lines::new(text), fault.span.start);
    format!("{name}:{}:{}: {fault}", lines.line(at), lines.column(at))
}
