//! A template as its file has it.

use std::collections::BTreeMap;

use dimgrade_core::internal::{RecordExt, SettingsExt};
use dimgrade_core::{Code, Diagnostic, Format, Record, Settings, Span};
use serde::Deserialize;
use toml::de::{DeTable, DeValue, Deserializer};
use toml::{Spanned, Table, Value};

use super::draw::refuse_too_many;

pub(crate) const FILE_ENDING: &str = ".template.toml";
/// How many of a template's problems are tried when it is checked, as it is at every keystroke.
const MOST_TRIED: usize = 1000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    template: Vec<Template>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a list of choices, or a range such as { from = 1, to = 9, step = 0.5 }")]
pub(super) enum Variable {
    Choices(Vec<Value>),
    Range(Range),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Range {
    pub from: f64,
    pub to: f64,
    pub step: Option<f64>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "text, or a list with one text for each part")]
pub(super) enum Parts {
    One(String),
    Several(Vec<String>),
}

impl Parts {
    pub(super) fn each(&self) -> &[String] {
        match self {
            Self::One(text) => std::slice::from_ref(text),
            Self::Several(texts) => texts,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Template {
    name: Spanned<String>,
    family: Option<String>,
    /// The number in the id of its first problem.
    pub first_id: Option<usize>,
    count: Option<usize>,
    pub question: Spanned<String>,
    /// A key that is written out, as a formula is.
    pub answer: Option<Spanned<Parts>>,
    pub working: Option<Spanned<Parts>>,
    /// The unit that the key is written in.
    pub unit: Option<Spanned<Parts>>,
    /// The key's significant figures.
    pub figures: Option<usize>,
    #[serde(default)]
    pub variables: BTreeMap<String, Spanned<Variable>>,
    /// Values that belong together.
    #[serde(default)]
    pub rows: Vec<Table>,
    #[serde(default)]
    pub cases: Vec<Table>,
    /// The tolerance, and any other fields that the problems are to have.
    #[serde(default)]
    pub fields: Table,
}

pub(super) fn fault(span: impl Into<Span>, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::ProblemInvalid, span.into(), message)
}

/// A number with the decimal mark that `settings` expect.
pub(super) fn with_decimal_mark(number: &str, settings: &Settings) -> String {
    if settings.has_decimal_comma() == Some(true) { number.replace('.', ",") } else { number.to_owned() }
}

/// Makes text of the decimals among the values to draw from, so that `2.50` keeps its zero. A range has only its ends.
fn keep_spellings(value: &mut DeValue<'_>, path: &mut Vec<String>, settings: &Settings) {
    match value {
        DeValue::Float(number) if matches!(&path[..], [_, kind, ..] if kind == "rows" || kind == "cases" || (kind == "variables" && path.len() == 3)) =>
        {
            *value =
                DeValue::String(with_decimal_mark(number.as_str().trim_start_matches('+'), settings).into());
        }
        DeValue::Array(items) => {
            items.iter_mut().for_each(|item| keep_spellings(item.get_mut(), path, settings))
        }
        DeValue::Table(table) => {
            for (name, item) in table.iter_mut() {
                path.push(name.get_ref().to_string());
                keep_spellings(item.get_mut(), path, settings);
                path.pop();
            }
        }
        _ => {}
    }
}

pub(super) fn read(text: &str, settings: &Settings) -> Result<Vec<Template>, Diagnostic> {
    let file = DeTable::parse(text).and_then(|mut table| {
        for (name, value) in table.get_mut().iter_mut() {
            keep_spellings(value.get_mut(), &mut vec![name.get_ref().to_string()], settings);
        }
        File::deserialize(Deserializer::from(table))
    });
    file.map(|file| file.template).map_err(|error| {
        let span = error.span().unwrap_or(0..0);
        fault(
            text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end),
            error.message().trim().replace('\n', "; "),
        )
    })
}

/// What stops the templates of a file from giving valid problems.
pub(crate) fn check(text: &str, settings: &Settings) -> Vec<Diagnostic> {
    let faults = |templates: Vec<Template>| {
        if let Err((_, fault)) = refuse_too_many(templates.iter(), None, 1) {
            return vec![fault];
        }
        let tried = |template: &Template| {
            template.draw(0, Some(template.own_count().min(MOST_TRIED)), settings).err()
        };
        templates.iter().filter_map(tried).collect()
    };
    let mut found: Vec<Diagnostic> = read(text, settings).map_or_else(|fault| vec![fault], faults);
    found.extend(Record::read_all(text, Format::Toml).iter().flatten().flat_map(Record::lost_commands));
    found
}

impl Template {
    pub(crate) fn name(&self) -> &str {
        self.name.get_ref()
    }

    pub(super) fn family(&self) -> &str {
        self.family.as_deref().unwrap_or(self.name())
    }

    pub(crate) fn place(&self) -> Span {
        self.name.span().into()
    }

    /// How many problems it gives unless it is asked for another number.
    pub(crate) fn own_count(&self) -> usize {
        self.count.unwrap_or(self.cases.len().max(1))
    }
}
