//! The key of a drawn problem: its `working` worked out, or its `answer` filled in.

use dimgrade_core::internal::{Recipe, WorkedKey, figures, quote};
use dimgrade_core::{Diagnostic, Settings, Unit};
use serde_json::{Value as Json, json};
use toml::Spanned;

use super::placeholders::{Values, fill, fill_formula, fill_working, unfilled};
use super::template::{Parts, Template, fault, with_decimal_mark};

const DEFAULT_FIGURES: usize = 6;

fn filled(
    parts: &Spanned<Parts>,
    values: &Values,
    fill: impl Fn(&str, &Values) -> Result<String, String>,
) -> Result<Vec<String>, Diagnostic> {
    let one = |text: &String| fill(text, values).map_err(|name| unfilled(&name, parts.span().into()));
    parts.get_ref().each().iter().map(one).collect()
}

/// As in a key, a number's lone point is a decimal point under any setting: `1.125` is no thousand.
fn with_decimal_marks(working: &str, settings: &Settings) -> String {
    let is_of_a_number = |c: char| c.is_ascii_digit() || ".,".contains(c);
    let marked = |piece: &str| match piece.matches(['.', ',']).count() == 1
        && piece.contains(|c: char| c.is_ascii_digit())
    {
        true => with_decimal_mark(piece, settings),
        false => piece.to_owned(),
    };
    working.split_inclusive(|c| !is_of_a_number(c)).map(marked).collect()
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
        let workings: Vec<String> = workings.iter().map(|text| with_decimal_marks(text, settings)).collect();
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
                        let fill =
                            |text: &str, values: &Values| fill_formula(text, self.question.get_ref(), values);
                        Ok((name.to_owned(), shaped(own, &filled(own, values, fill)?)))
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
