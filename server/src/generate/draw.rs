//! One template's problems.

use std::collections::HashSet;

use dimgrade_core::internal::{ProblemExt, RecordExt, figures, quote};
use dimgrade_core::{Diagnostic, Format, Problem, Record, Settings, Severity};
use serde_json::{Map, Value as Json, json};
use toml::{Table, Value};

use super::Random;
use super::key::Asked;
use super::placeholders::{Values, fill, fill_prose, unfilled};
use super::template::{Range, Template, Variable, fault, with_decimal_mark};

/// All are held in memory, so that nothing is printed unless every one works.
const MOST_DRAWN: usize = 200_000;

/// After this many draws in a row that give nothing new, a template has no more problems.
const MOST_REPEATS: usize = 2000;

/// A problem with all but its id, unless its case fixes that.
pub(crate) struct Drawn {
    pub id: Option<String>,
    pub fields: Map<String, Json>,
}

fn as_text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

fn texts(table: &Table) -> impl Iterator<Item = (String, String)> {
    table.iter().map(|(name, value)| (name.clone(), as_text(value)))
}

impl Range {
    /// Its step, and how many values it has. `None` if it has none, or too many to tell apart.
    fn steps(&self) -> Option<(f64, usize)> {
        let step = self.step.unwrap_or(1.0);
        let steps = ((self.to - self.from) / step + 1e-9).floor();
        (step > 0.0 && (0.0..1e15).contains(&steps)).then(|| (step, steps as usize + 1))
    }
}

impl Variable {
    fn count(&self) -> usize {
        match self {
            Self::Choices(choices) => choices.len(),
            Self::Range(range) => range.steps().map_or(0, |(_, count)| count),
        }
    }

    fn draw(&self, random: &mut Random, settings: &Settings) -> Option<String> {
        match self {
            Self::Choices(choices) => choices.get(random.below(choices.len())).map(as_text),
            Self::Range(range @ Range { from, to, .. }) => {
                let (step, count) = range.steps()?;
                // Rounding at the size of the ends keeps 0.1 + 0.2 - 0.3 at zero.
                let grain = 10f64.powi(11 - from.abs().max(to.abs()).max(step).log10().floor() as i32);
                let value = ((from + step * random.below(count) as f64) * grain).round() / grain;
                Some(with_decimal_mark(&figures(value, 12), settings))
            }
        }
    }
}

/// Refuses templates that would give more problems than one run draws, when each is drawn for so many `students`.
/// The error has the index of the template that passes the limit.
pub(super) fn refuse_too_many<'t>(
    templates: impl Iterator<Item = &'t Template>,
    count: Option<usize>,
    students: usize,
) -> Result<(), (usize, Diagnostic)> {
    let mut total = 0_usize;
    for (index, template) in templates.enumerate() {
        let own = count.unwrap_or(template.own_count()).min(template.variety());
        total = total.saturating_add(own.saturating_mul(students));
        if total > MOST_DRAWN {
            let message = format!(
                "with this template, more than the limit of {MOST_DRAWN} problems would be drawn in one run; lower `count`"
            );
            return Err((index, fault(template.place(), message)));
        }
    }
    Ok(())
}

impl Template {
    /// No more of its problems than this can differ.
    fn variety(&self) -> usize {
        let counts = self.variables.values().map(|variable| variable.get_ref().count());
        counts.fold(self.rows.len().max(1), usize::saturating_mul).saturating_add(self.cases.len())
    }

    /// Its pinned cases, then fresh draws, all with different questions. It may run out before `count`.
    pub(crate) fn draw(
        &self,
        seed: u64,
        count: Option<usize>,
        settings: &Settings,
    ) -> Result<Vec<Drawn>, Diagnostic> {
        let mut random = Random::new(seed, &format!("{}/{}", self.family(), self.name()));
        let (mut drawn, mut questions, mut repeats) = (Vec::new(), HashSet::new(), 0);
        let mut cases = self.cases.iter();
        let first_row = random.below(self.rows.len());
        while drawn.len() < count.unwrap_or(self.own_count()) && repeats < MOST_REPEATS {
            let mut values = Values::new();
            for (name, variable) in &self.variables {
                let empty = || fault(variable.span(), format!("{} has no values to draw from", quote(name)));
                values
                    .insert(name.clone(), variable.get_ref().draw(&mut random, settings).ok_or_else(empty)?);
            }
            // Rows take turns, so that a few problems show them all.
            let turn = (first_row + drawn.len() + repeats).checked_rem(self.rows.len());
            values.extend(turn.into_iter().flat_map(|turn| texts(&self.rows[turn])));
            let case = cases.next();
            values.extend(case.into_iter().flat_map(texts));
            let fields = self.problem(&values, settings)?;
            if questions.insert(fields["question"].to_string()) {
                drawn.push(Drawn { id: case.and_then(|case| case.get("id")).map(as_text), fields });
                repeats = 0;
            } else {
                repeats += 1;
            }
        }
        Ok(drawn)
    }

    fn problem(&self, values: &Values, settings: &Settings) -> Result<Map<String, Json>, Diagnostic> {
        let asked = self.question.get_ref();
        let question =
            fill_prose(asked, asked, values).map_err(|name| unfilled(&name, self.question.span().into()))?;
        let own_field = |(name, value): (&String, &Value)| {
            let is_prose = ["feedback", "reason"].contains(&name.as_str());
            let filled =
                |text: &str| if is_prose { fill_prose(text, asked, values) } else { fill(text, values) };
            Ok((
                name.clone(),
                field(value, &|text| filled(text).map_err(|name| unfilled(&name, self.place())))?,
            ))
        };
        let own: Map<String, Json> = self.fields.iter().map(own_field).collect::<Result<_, Diagnostic>>()?;
        let mut fields = Map::new();
        fields.insert("family".to_owned(), json!(self.family()));
        fields.insert("question".to_owned(), json!(question.trim()));
        let asked = Asked { question: &question, is_interval: own.get("interval").and_then(Json::as_bool) };
        fields.extend(self.key_fields(values, &asked, settings)?);
        for (name, value) in own {
            if name == "id" || fields.insert(name.clone(), value).is_some() {
                let message =
                    format!("{} comes from the template itself, not from its `fields`", quote(&name));
                return Err(fault(self.place(), message));
            }
        }
        if !fields.contains_key("match") && takes_any_one_part(&fields, settings) {
            fields.insert("match".to_owned(), json!("ordered"));
        }
        self.validate(&fields, settings)?;
        Ok(fields)
    }

    fn validate(&self, fields: &Map<String, Json>, settings: &Settings) -> Result<(), Diagnostic> {
        let text = json!(fields).to_string();
        let faults = Record::read_all(&text, Format::Json)
            .into_iter()
            .flatten()
            .flat_map(|record| Problem::check(&record, settings));
        let is_serious = |found: &Diagnostic| {
            found.severity == Severity::Error || found.code == dimgrade_core::Code::ProblemInvalid
        };
        faults
            .into_iter()
            .find(is_serious)
            .map_or(Ok(()), |found| Err(fault(self.place(), format!("it gives an invalid problem: {found}"))))
    }
}

/// A template's list is the parts of one answer, where a problem's list of one kind is a choice among answers.
fn takes_any_one_part(fields: &Map<String, Json>, settings: &Settings) -> bool {
    let is_short = |parts: &Vec<Json>| {
        Problem::from_record(&Record::from_values(fields, 0), settings)
            .is_ok_and(|problem| problem.expected().len() < parts.len())
    };
    fields["answer"].as_array().is_some_and(is_short)
}

/// A field with its placeholders filled. `"{open}"` may stand for a truth value.
fn field(value: &Value, filled: &dyn Fn(&str) -> Result<String, Diagnostic>) -> Result<Json, Diagnostic> {
    Ok(match value {
        Value::String(text) => filled(text).map(|text| text.parse().map_or(json!(text), Json::Bool))?,
        Value::Array(items) => items.iter().map(|item| field(item, filled)).collect::<Result<_, _>>()?,
        other => json!(other),
    })
}
