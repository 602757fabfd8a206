//! The key of a drawn problem: its `working` worked out, or its `answer` filled in.

use dimgrade_core::internal::{figures, quote};
use dimgrade_core::{Diagnostic, Quantity, Settings, Unit};
use serde_json::{Value as Json, json};
use toml::Spanned;

use super::placeholders::{Values, fill, fill_formula, unfilled};
use super::template::{Parts, Template, fault};

const DEFAULT_FIGURES: usize = 6;

type Fill = fn(&str, &Values) -> Result<String, String>;

fn filled(parts: &Spanned<Parts>, values: &Values, fill: Fill) -> Result<Vec<String>, Diagnostic> {
    let one = |text: &String| fill(text, values).map_err(|name| unfilled(&name, parts.span().into()));
    parts.get_ref().each().iter().map(one).collect()
}

/// One text, or a list, as `parts` is.
fn shaped(parts: &Spanned<Parts>, texts: &[String]) -> Json {
    if matches!(parts.get_ref(), Parts::One(_)) { json!(texts[0]) } else { json!(texts) }
}

impl Template {
    /// `answer`, and `working` if there is one.
    pub(super) fn key_fields(
        &self,
        values: &Values,
        settings: &Settings,
    ) -> Result<Vec<(String, Json)>, Diagnostic> {
        match (&self.answer, &self.working, &self.unit) {
            (None, Some(working), Some(unit)) => {
                let (workings, units) = (filled(working, values, fill)?, filled(unit, values, fill)?);
                if units.len() != 1 && units.len() != workings.len() {
                    return Err(fault(
                        unit.span(),
                        "`unit` must be one unit, or one for each part of `working`",
                    ));
                }
                let key = |(text, target): (&String, &String)| {
                    let in_working =
                        |cause: Diagnostic| fault(working.span(), format!("in {}: {cause}", quote(text)));
                    let value = Quantity::evaluate(text, settings).map_err(in_working)?;
                    let read = Unit::parse(if target.trim().is_empty() { "1" } else { target }, settings);
                    let key = value
                        .to(&read.map_err(|cause| fault(unit.span(), cause.message))?)
                        .map_err(in_working)?;
                    let number = figures(key.number(), self.figures.unwrap_or(DEFAULT_FIGURES).clamp(1, 15));
                    Ok(format!("{number} {target}").trim_end().to_owned())
                };
                let keys = workings
                    .iter()
                    .zip(units.iter().cycle())
                    .map(key)
                    .collect::<Result<Vec<_>, Diagnostic>>()?;
                Ok(vec![
                    ("answer".to_owned(), shaped(working, &keys)),
                    ("working".to_owned(), shaped(working, &workings)),
                ])
            }
            (Some(answer), working, None) => {
                let given =
                    [("answer", answer)].into_iter().chain(working.iter().map(|own| ("working", own)));
                given
                    .map(|(name, own)| {
                        Ok((name.to_owned(), shaped(own, &filled(own, values, fill_formula)?)))
                    })
                    .collect()
            }
            _ => Err(fault(
                self.place(),
                "a template needs `working` and `unit` for a quantity, or `answer` and no `unit` for a formula",
            )),
        }
    }
}
