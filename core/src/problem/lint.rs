//! What an editor or `dimgrade check` says about a problem.

use super::{Key, Matching, Problem, asked, fields, key, kinds_of, question_in};
use crate::math::evaluate;
use crate::math::quantity::read_whole;
use crate::record::{Node, Record, Text};
use crate::units::Notation;
use crate::wording::quote;
use crate::{Code, Diagnostic, Settings, Unit, check_prose};

/// However wide the tolerance for replies, the working must come this close to the key.
const LOOSEST_WORKING: f64 = 0.05;

impl Problem {
    /// Everything that is wrong with a problem or doubtful in it: in its fields, key, question and working.
    pub fn check(record: &Record<'_>, settings: &Settings) -> Vec<Diagnostic> {
        let mut found = Self::misspelt_fields(record);
        let problem = Self::from_record(record, settings).map_err(|fault| found.push(fault)).ok();
        let settings = Self::settings_in(record, settings);
        if let Some(question) = question_in(record) {
            found.extend(
                check_prose(question.as_str(), &settings, true)
                    .into_iter()
                    .map(|fault| question.relocate(fault)),
            );
        }
        let items = key::values_in(record);
        let values: Vec<&Node<'_>> = items.iter().filter_map(key::value_of).collect();
        let is_formula = |text: &&Text<'_>| {
            let mut formulas =
                problem.iter().flat_map(|own| &own.keys).filter_map(|key| key.formula.as_ref());
            formulas.any(|own| own.source == text.as_str())
        };
        for text in values.iter().filter_map(|value| value.text()).filter(|text| !is_formula(text)) {
            let style = read_whole(text.as_str(), &settings.notation)
                .ok()
                .and_then(|written| written.unit?.style(text.as_str()));
            found.extend(
                style.into_iter().chain(doubtful_point(text, &settings)).map(|fault| text.relocate(fault)),
            );
        }
        if let Some(problem) = problem {
            let problem = problem.under(&settings);
            found.extend(problem.unasked_kind(&values));
            // One text may hold several keys, and a list has one in each.
            for (key, value) in
                problem.keys.iter().zip(values.iter().cycle()).filter(|(key, _)| key.is_right())
            {
                let faults = key.formula.as_ref().map(|own| own.faults());
                found.extend(faults.into_iter().flatten().map(|fault| value.relocate(fault)));
            }
            let workings =
                record.get("working").map(|node| node.items().unwrap_or_else(|| vec![node.clone()]));
            found
                .extend(workings.iter().flatten().filter_map(|working| problem.check_working(working).err()));
        }
        found
    }

    /// The part of [`Problem::check`] that grading would otherwise pass over: fields that are ignored but seem meant for it,
    /// a list that may be meant as a vector, and LaTeX that was taken for an escape.
    pub fn misspelt_fields(record: &Record<'_>) -> Vec<Diagnostic> {
        let doubts = fields::ignored_class(record).into_iter().chain(possible_vector(record));
        fields::near_misses(record).chain(doubts).chain(record.lost_commands()).collect()
    }

    /// The first of those fields that would change what a reply earns.
    pub(crate) fn ignored_mark(record: &Record<'_>) -> Option<Diagnostic> {
        fields::ignored_mark(record)
    }

    fn unasked_kind(&self, values: &[&Node<'_>]) -> Option<Diagnostic> {
        let question = self.question()?;
        let asked = asked::units(question, &self.settings.notation);
        let fits = |key: &Key| {
            let readings = asked.iter().flat_map(|unit| unit.readings());
            key.takes_any_unit
                || !key.is_quantity()
                || readings
                    .into_iter()
                    .any(|unit| key.units.iter().any(|own| own.dimension() == unit.dimension()))
        };
        let unit = asked.last().filter(|_| !self.right_keys().any(fits))?;
        let (key, value) = self.keys.iter().zip(values.iter().cycle()).find(|(key, _)| key.is_right())?;
        let message = format!(
            "the key is {}, but the question asks for {}, which is {}",
            key.kind(),
            quote(unit.span.of(question)),
            kinds_of(unit.readings().iter()),
        );
        Some(Diagnostic::error(Code::KeyMismatch, value.span(), message))
    }

    fn check_working(&self, node: &Node<'_>) -> Result<(), Diagnostic> {
        if let Some(symbols) = &self.symbols {
            let (text, notation) = (node.scalar("working")?, &self.settings.notation);
            let mut formulas = self.right_keys().filter_map(|key| key.formula.as_ref());
            if formulas.any(|own| {
                own.is_given_by(
                    text,
                    symbols.spelling(notation, text.contains('\\')),
                    self.tolerance.of_decimals(),
                )
            }) {
                return Ok(());
            } else if !symbols.has_quantities {
                let message =
                    format!("the working {} is not the key {}", quote(text), quote(self.key_texts()[0]));
                return Err(Diagnostic::error(Code::KeyMismatch, node.span(), message));
            }
        }
        let result =
            evaluate(node.scalar("working")?, &self.settings.notation).map_err(|fault| match fault.code {
                Code::StepDimension => Diagnostic::error(Code::KeyMismatch, fault.span, fault.message),
                _ => fault,
            });
        let result = result.map_err(|fault| node.relocate(fault))?;
        let in_unit = |key: &Key, unit: &Unit| {
            let own = if key.is_interval { result.unit().as_interval() } else { result.unit().clone() };
            // A difference of two temperatures can be stated in kelvin, and in nothing with a shifted zero.
            own.converts_to(unit).then(|| own.convert(result.number(), unit))
        };
        let pairs = || {
            self.right_keys()
                .filter(|key| key.is_quantity())
                .flat_map(|key| key.units.iter().map(move |unit| (key, unit)))
        };
        let comparable = || pairs().filter_map(|(key, unit)| Some((key, unit, in_unit(key, unit)?)));
        let agrees = |(key, unit, value): (&Key, &Unit, f64)| {
            let gap = (value - key.number).abs();
            let is_close = gap <= LOOSEST_WORKING * key.number.abs()
                && self.tolerance.around(key.number, unit, key.reach).accepts(value, None);
            is_close || gap <= key.rounding * (1.0 + 1e-9)
        };
        let message = match comparable().next() {
            _ if comparable().any(agrees) => return Ok(()),
            Some((key, unit, value)) => {
                format!(
                    "the working gives {:.6}, but the key is {}",
                    crate::Quantity::new(value, unit.clone()),
                    quote(&key.text)
                )
            }
            None => format!(
                "the working gives {result:.6}, which is {}, but the key is {}",
                result.unit().kind(),
                kinds_of(pairs().map(|(_, unit)| unit)),
            ),
        };
        Err(Diagnostic::error(Code::KeyMismatch, node.span(), message))
    }
}

/// With no `match`, any one item of `[3, 4]` would be a right answer.
fn possible_vector(record: &Record<'_>) -> Option<Diagnostic> {
    let answer = record.get("answer").filter(|_| !record.has("match"))?;
    let items = answer.items().filter(|items| items.len() > 1)?;
    let is_bare =
        |item: &Node<'_>| item.text().is_some_and(|text| text.as_str().trim().parse::<f64>().is_ok());
    let is_any_one = || {
        Problem::from_record(record, &Settings::default())
            .is_ok_and(|problem| problem.matching == Matching::One)
    };
    let message = "any one of these numbers is a right answer; if they are a vector, set `match = \"ordered\"`, and if not, `match = \"one\"`";
    (items.iter().all(is_bare) && is_any_one())
        .then(|| Diagnostic::warning(Code::ProblemInvalid, answer.span(), message))
}

/// Under `decimal = "comma"`, `1.125` is 1125 in a reply but not in a key.
fn doubtful_point(key: &Text<'_>, settings: &Settings) -> Option<Diagnostic> {
    let text = Some(key.as_str()).filter(|text| !key.is_number() && !text.contains(','))?;
    let (as_reply, as_key) =
        (read_whole(text, &settings.notation).ok()?, read_whole(text, &Notation::default()).ok()?);
    let (grouped, number) = (as_reply.number()?.value, as_key.number()?.value);
    let spellings = [number.to_string().replace('.', ","), grouped.to_string()];
    let message = format!(
        "the point in this key is read as a decimal point; write `{}` or `{}` to leave no doubt",
        spellings[0], spellings[1]
    );
    (grouped != number).then(|| {
        Diagnostic::warning(Code::NumberUnreadable, as_key.numeral.span, message).with_fixes(spellings)
    })
}
