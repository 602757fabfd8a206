//! The rows of a problem file as plain fields. The core finds the rows, their ids and their faults.

use dimgrade_core::internal::{self, FormatExt, Lines, Loaded, RecordExt};
use dimgrade_core::{Diagnostic, Format, Record, Settings};
use pyo3::prelude::*;
use serde::Serialize;
use serde_json::{Map, Value};

use crate::json::{self, value_error};
use crate::problem::ChemQa;

type Fields = Map<String, Value>;

#[derive(Default, Serialize)]
struct Row {
    line: usize,
    fields: Fields,
    error: Option<String>,
    warnings: Vec<String>,
}

/// A `dimgrade.toml`, with those that it builds on. One that exists is valid.
#[pyclass(frozen, module = "dimgrade._native")]
pub(crate) struct SettingsFile {
    settings: Settings,
    /// Those that bear on a verdict.
    fields: Fields,
}

#[pymethods]
impl SettingsFile {
    #[new]
    fn new(text: &str, name: &str, outer: Option<&Self>) -> PyResult<Self> {
        let located = |fault: Diagnostic| {
            value_error(format!("{name}:{}: {fault}", Lines::new(text).line(fault.span.start)))
        };
        let above = outer.map(|outer| outer.settings.clone()).unwrap_or_default();
        let settings = internal::read_settings(text, &above).map_err(located)?.or(&above);
        let mut fields: Fields =
            Record::read_all(text, Format::Toml).iter().flatten().flat_map(|all| all.to_json(text)).collect();
        fields.retain(|name, _| !["severity", "exclude", "root"].contains(&name.as_str()));
        for (name, value) in outer.into_iter().flat_map(|outer| &outer.fields) {
            if let (Value::Object(own), Value::Object(outer)) =
                (fields.entry(name).or_insert(value.clone()), value)
            {
                *own = outer.clone().into_iter().chain(std::mem::take(own)).collect();
            }
        }
        Ok(Self { settings, fields })
    }

    #[staticmethod]
    fn is_root(text: &str) -> bool {
        internal::is_root(text)
    }
}

impl SettingsFile {
    /// Gives a problem what it does not set itself, so that it is graded alike wherever it is taken.
    fn fill_in(&self, record: &Record<'_>, own: &mut Fields) {
        for (name, value) in &self.fields {
            match (own.get_mut(name), value) {
                (Some(Value::Object(units)), Value::Object(outer)) => {
                    *units = outer.clone().into_iter().chain(std::mem::take(units)).collect();
                }
                // A column of units has a second name.
                (Some(column), Value::Object(_)) => {
                    let column = std::mem::replace(column, value.clone());
                    own.entry("unit").or_insert(column);
                }
                _ if record.is_set(name) => {}
                _ => own.extend([(name.clone(), value.clone())]),
            }
        }
    }
}

#[pyfunction]
pub(crate) fn is_problem_file(name: &str) -> bool {
    Format::of_name(name).is_some()
}

#[pyfunction]
pub(crate) fn why_not_text(data: &[u8]) -> String {
    internal::why_not_text(data)
}

fn plain_fields(Loaded { id, record, problem, .. }: &Loaded<'_, '_>, source: &str) -> Fields {
    let mut fields = record.to_json(source);
    // As a float, a key of `2.50` would lose the digit that a verdict quotes.
    for name in ["answer", "answer_number"] {
        if let Some((field, key)) = fields.get_mut(name).zip(record.text(name)) {
            *field = key.as_str().into();
        }
    }
    fields.shift_insert(0, "id".to_owned(), id.as_str().into());
    let texts =
        problem.iter().flat_map(|problem| [("question", problem.question()), ("family", problem.family())]);
    for (name, text) in texts.filter_map(|(name, text)| Some((name, text?))) {
        fields.entry(name).or_insert(text.into());
    }
    fields
}

/// A list of rows, as JSON. `shared` is an object of fields that replace every row's own.
#[pyfunction]
pub(crate) fn read_rows(
    source: &str,
    name: &str,
    shared: &str,
    nearest: Option<&SettingsFile>,
    preset: Option<&ChemQa>,
) -> PyResult<String> {
    let format = Format::of_name(name).ok_or_else(|| value_error(format!("{name} has no known format")))?;
    let (mut records, shared, lines) =
        (Record::read_all(source, format), json::record(shared)?, Lines::new(source));
    records.iter_mut().flatten().for_each(|record| record.override_with(&shared));
    let layers = nearest.map(|file| &file.settings).into_iter().chain(preset.map(|preset| &preset.settings));
    let settings = layers.fold(Settings::default(), |upper, lower| upper.or(lower));
    let row = |row: Result<Loaded<'_, '_>, Diagnostic>| match row {
        Ok(loaded) => {
            let mut fields = plain_fields(&loaded, source);
            nearest.inspect(|file| file.fill_in(loaded.record, &mut fields));
            Row {
                line: lines.line(loaded.record.span().start),
                fields,
                error: loaded.clash.or(loaded.problem.err()).map(|fault| fault.message),
                warnings: loaded.warnings.into_iter().map(|doubt| doubt.message).collect(),
            }
        }
        Err(fault) => {
            Row { line: lines.line(fault.span.start), error: Some(fault.message), ..Row::default() }
        }
    };
    Ok(json::text(&internal::load(name, &records, &settings).into_iter().map(row).collect::<Vec<_>>()))
}
