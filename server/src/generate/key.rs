//! The key of a drawn problem: its `working` worked out, or its `answer` filled in.

use dimgrade_core::internal::{Recipe, WorkedKey, figures, quote};
use dimgrade_core::{Diagnostic, Settings, Unit};
use serde_json::{Value as Json, json};
use toml::Spanned;

use super::placeholders::{Fill, Values, fill, fill_formula, fill_working, unfilled};
use super::template::{Parts, Template, fault};

const DEFAULT_FIGURES: usize = 6;

fn filled(parts: &Spanned<Parts>, values: &Values, fill: Fill) -> Result<Vec<String>, Diagnostic> {
    let one = |text: &String| fill(text, values).map_err(|name| unfilled(&name, parts.span().into()));
    parts.get_ref().each().iter().map(one).collect()
}

/// One text, or a list, as `parts` is.
fn shaped(parts: &Spanned<Parts>, texts: &[String]) -> Json {
    if matches!(parts.get_ref(), Parts::One(_)) { json!(texts[0]) } else { json!(texts) }
}

/// What the rest of a drawn problem says of its key.
pub(super) struct Asked<'a> {
    pub question: &'a str,
    pub is_interval: Option<bool>,
}

impl Template {
    fn worked_out(
        &self,
        [working, unit]: [&Spanned<Parts>; 2],
        values: &Values,
        &Asked { question, is_interval }: &Asked<'_>,
        settings: &Settings,
    ) -> Result<Vec<(String, Json)>, Diagnostic> {
        let (workings, units) = (filled(working, values, fill_working)?, filled(unit, values, fill)?);
        if units.len() != 1 && units.len() != workings.len() {
            return Err(fault(unit.span(), "`unit` must be one unit, or one for each part of `working`"));
        }
        let part = |(index, (text, target)): (usize, (&String, &String))| {
            let read = Unit::parse(if target.trim().is_empty() { "1" } else { target }, settings);
            let unit = &read.map_err(|cause| fault(unit.span(), cause.message))?;
            let recipe = Recipe { question, working: text, unit, is_interval, part: (index, workings.len()) };
            let WorkedKey { value, working, is_change } = recipe
                .work_out(settings)
                .map_err(|cause| fault(working.span(), format!("in {}: {cause}", quote(text))))?;
            let number = figures(value.number(), self.figures.unwrap_or(DEFAULT_FIGURES).clamp(1, 15));
            // Where neither the question nor `interval` says that it is a change, the key must.
            let label = if is_change { "ΔT = " } else { "" };
            Ok((format!("{label}{number} {target}").trim_end().to_owned(), working))
        };
        let parts = workings.iter().zip(units.iter().cycle()).enumerate().map(part);
        let (keys, workings): (Vec<String>, Vec<String>) = parts.collect::<Result<_, Diagnostic>>()?;
        Ok(vec![
            ("answer".to_owned(), shaped(working, &keys)),
            ("working".to_owned(), shaped(working, &workings)),
        ])
    }

    /// `answer`, and `working` if there is one.
    pub(super) fn key_fields(
        &self,
        values: &Values,
        asked: &Asked<'_>,
        settings: &Settings,
    ) -> Result<Vec<(String, Json)>, Diagnostic> {
        match (&self.answer, &self.working, &self.unit) {
            (None, Some(working), Some(unit)) => self.worked_out([working, unit], values, asked, settings),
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
