//! What may be typed next: units, results, and the fields of problems and settings.

use rustc_hash::FxHashSet;

use super::field_names::{Field, PROBLEM, PROJECT, SETTINGS};
use super::line_so_far::{self, Measure, Value};
use super::stretch::Stretch;
use super::{Content, OpenFile, ReplyFile, line_at};
use crate::{Code, Format, Problem, Settings, Span, Unit};

/// How far back in a line the context is looked for.
const REACH: usize = 2000;

/// What is being completed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompletionKind {
    /// A unit after a number.
    Unit,
    /// The name of a field.
    Field,
    /// One of the few values that a field can have.
    Value,
    /// The id of a problem.
    Problem,
    /// The result of a calculation.
    Outcome,
}

/// One thing that may be typed.
pub struct Completion {
    /// What the list shows.
    pub label: String,
    /// What it means.
    pub detail: String,
    /// What is inserted, with any quotes and escapes that it needs.
    pub text: String,
    /// Another way to start typing it.
    pub alias: Option<String>,
}

impl Completion {
    /// One that is inserted as it is shown.
    pub fn new(label: &str, detail: impl Into<String>) -> Self {
        Self { label: label.to_owned(), detail: detail.into(), text: label.to_owned(), alias: None }
    }
}

/// What may be typed at a place.
pub struct Completions {
    /// What they all are.
    pub kind: CompletionKind,
    /// What has been typed of them.
    pub span: Span,
    /// The likeliest first.
    pub items: Vec<Completion>,
}

/// Their kind, what has been typed of them, and themselves.
type Offer<'a> = (CompletionKind, &'a str, Vec<Completion>);

impl OpenFile<'_> {
    /// `is_invited` is false when only a space, an equals sign or a quotation mark has set the editor asking.
    /// `ids` gives the problems that fit what has been typed, which are in other files.
    pub fn complete(
        &self,
        offset: usize,
        is_invited: bool,
        ids: &dyn Fn(&str) -> Vec<Completion>,
    ) -> Option<Completions> {
        let start =
            line_at(self.text, offset).start.max(self.text.ceil_char_boundary(offset.saturating_sub(REACH)));
        let line = Span::new(start, offset);
        let (kind, typed, items) = self
            .typed_id(line, is_invited)
            .map(|typed| (CompletionKind::Problem, typed, ids(typed)))
            .or_else(|| self.in_field(line, is_invited))
            .or_else(|| self.in_text(line, is_invited))?;
        (!items.is_empty()).then(|| Completions {
            kind,
            span: Span::new(offset - typed.len(), offset),
            items,
        })
    }

    /// The start of a problem's id, on a reply's first line or in its row.
    fn typed_id(&self, line: Span, is_invited: bool) -> Option<&str> {
        let on_first_line = || {
            line_so_far::problem_id(line.of(self.text))
                .filter(|_| ReplyFile::new(self.text).header.start >= line.start)
        };
        match self.content {
            Content::Reply { .. } => on_first_line(),
            Content::Prose { .. } if is_invited => on_first_line(),
            Content::Rows { format, .. } if format != Format::Csv => {
                let Value { name, is_quoted, typed } = line_so_far::value(line.of(self.text))?;
                (name == "id" && is_quoted && self.text.contains("\"reply\"")).then_some(typed)
            }
            _ => None,
        }
    }

    /// The name of a field, or its value where it has only a few.
    fn in_field(&self, line: Span, is_invited: bool) -> Option<Offer<'_>> {
        let (format, mut fields) = match self.content {
            Content::Settings => (Format::Toml, SETTINGS.iter().chain(PROJECT)),
            Content::Rows { format, .. } if format != Format::Csv => (format, PROBLEM.iter().chain(SETTINGS)),
            _ => return None,
        };
        let (before, line) = (&self.text[..line.end], line.of(self.text));
        let names = fields.clone().map(|field| Completion::new(field.name, field.meaning));
        if let Some(Value { name, is_quoted, typed }) = line_so_far::value(line)
            && let Some(field) = fields.find(|field| field.name == name && !field.choices().is_empty())
        {
            return Some((CompletionKind::Value, typed, choices(field, is_quoted)));
        }
        let is_in_text = || ["\"\"\"", "'''"].iter().any(|quotes| before.matches(quotes).count() % 2 == 1);
        let is_in_list = || before.rfind('[') > before.rfind([']', '{']);
        let typed = match format {
            Format::Toml => line_so_far::toml_name(line).filter(|_| !is_in_text())?,
            _ => line_so_far::json_name(line).filter(|_| !is_in_list())?,
        };
        (is_invited || line.ends_with('"')).then(|| (CompletionKind::Field, typed, names.collect()))
    }

    /// A result after an equals sign, or a unit after a number.
    fn in_text(&self, line: Span, is_invited: bool) -> Option<Offer<'_>> {
        if matches!(self.content, Content::Templates) {
            return None;
        }
        if line_so_far::ends_in_equals(line.of(self.text)) {
            let items = self.read_stretch(line.end, |stretch, end| outcomes(stretch, end, is_invited))?;
            return Some((CompletionKind::Outcome, "", items));
        }
        let measure = line_so_far::measure(line.of(self.text))?;
        let units = |stretch: &Stretch<'_>, end| units(stretch, end, &measure, is_invited, self.is_prose());
        Some((CompletionKind::Unit, measure.typed, self.read_stretch(line.end, units)?))
    }
}

fn outcomes(stretch: &Stretch<'_>, offset: usize, is_invited: bool) -> Option<Vec<Completion>> {
    let written = stretch.analysis.outcomes(offset).into_iter().map(|outcome| {
        let text = stretch.escape(Span::new(offset, offset), &outcome.text)?;
        Some(Completion { text, ..Completion::new(&outcome.label, outcome.detail) })
    });
    let mut items: Vec<Completion> = written.collect::<Option<_>>()?;
    // Enter takes the first item, so that one changes nothing.
    if !is_invited && !items.is_empty() {
        items.insert(0, Completion { text: String::new(), ..Completion::new("no result", "as typed") });
    }
    Some(items)
}

fn choices(field: &Field, is_quoted: bool) -> Vec<Completion> {
    let choice = |&value: &&str| {
        let example = || Problem::from_fields([("answer", "1"), ("class", value)], &Settings::default()).ok();
        let reach = (field.name == "class")
            .then(example)
            .flatten()
            .map(|problem| problem.describe_tolerance(&problem.answers()[0]));
        let is_bare = is_quoted || value.parse::<bool>().is_ok();
        let text = if is_bare { value.to_owned() } else { format!("\"{value}\"") };
        Completion { text, ..Completion::new(value, reach.unwrap_or_else(|| field.meaning.to_owned())) }
    };
    field.choices().iter().map(choice).collect()
}

/// The units that the one may be which is typed up to `end`.
fn units(
    stretch: &Stretch<'_>,
    end: usize,
    &Measure { number, gap, typed }: &Measure<'_>,
    is_invited: bool,
    is_prose: bool,
) -> Option<Vec<Completion>> {
    let field = stretch.field.map(|(_, name)| name);
    let is_year = number.len() == 4 && number.parse().is_ok_and(|year: u16| (1900..2100).contains(&year));
    let is_wanted = (is_invited || field == Some("answer")) && field != Some("id") && !(is_prose && is_year);
    if (gap.is_empty() && typed.is_empty()) || !is_wanted || !stretch.analysis.is_text_before(end) {
        return None;
    }
    let wanted = wanted_units(stretch);
    let own = wanted.iter().cloned().chain(wanted.iter().flat_map(Unit::familiar));
    let mut seen = FxHashSet::default();
    let offered = own
        .chain(Unit::all_familiar())
        .filter(|unit| !unit.to_string().is_empty() && seen.insert(unit.to_string()));
    let item = |unit: &Unit| Completion::new(&unit.to_string(), format!("{}: {}", unit.name(), unit.kind()));
    if !is_prose {
        return Some(offered.map(|unit| Completion { alias: Some(unit.name()), ..item(&unit) }).collect());
    }
    // After a whole unit, Enter is left to end the line.
    if Unit::parse(typed, stretch.analysis.settings)
        .err()
        .is_none_or(|fault| fault.code == Code::UnitAmbiguous)
    {
        return None;
    }
    // In prose, most words after a number are no unit, so only the start of a symbol counts.
    let offered: Vec<Unit> = offered.filter(|unit| unit.to_string().starts_with(typed)).collect();
    let start = end.checked_sub(typed.len())?;
    let written =
        offered.iter().zip(stretch.analysis.typed_units(start, &offered)).filter_map(|(unit, text)| {
            Some(Completion { text: stretch.escape(Span::new(start, end), &text?)?, ..item(unit) })
        });
    let mut items: Vec<Completion> = written.filter(|item| item.label != typed).collect();
    // Enter takes the first item, so that one changes nothing.
    if !typed.is_empty() && !items.is_empty() {
        items.insert(0, Completion::new(typed, "as typed"));
    }
    Some(items)
}

fn wanted_units(stretch: &Stretch<'_>) -> Vec<Unit> {
    match stretch.field {
        Some((record, "answer" | "abs_tol" | "range")) => {
            Problem::unit_wanted(record, stretch.analysis.settings).into_iter().collect()
        }
        _ => stretch.problem.into_iter().flat_map(Problem::answers).map(|key| key.unit().clone()).collect(),
    }
}
