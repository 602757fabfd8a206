//! The key of a problem that is drawn from a template: its working, worked out as its question means it.

use std::f64::consts::PI;

use super::{by_hand, change};
use crate::math::quantity::mentions_in;
use crate::math::tree::{Expression, Form, Function, Operator};
use crate::math::{arithmetic, evaluate};

use crate::{Diagnostic, Dimension, Quantity, Settings, Span, Unit};

/// How far 3.14 or 0.0175 is from the factor that it stands for.
pub(super) const ROUNDED_FACTOR: f64 = 0.003;
/// In kelvin. Nothing is given in °C or °F that is colder than this, as a rule, so a smaller result may be a change.
const COLDEST: f64 = 150.0;

/// How a template makes one part of a key.
pub struct Recipe<'r> {
    /// With its values put in.
    pub question: &'r str,
    /// Likewise.
    pub working: &'r str,
    /// The unit that the key is stated in.
    pub unit: &'r Unit,
    /// What the template says under `interval`.
    pub is_interval: Option<bool>,
    /// Which part it is, from zero, and of how many.
    pub part: (usize, usize),
}

/// A key, and the working that gives it with nothing left unsaid.
pub struct WorkedKey {
    /// In the unit that was asked for.
    pub value: Quantity,
    /// Each angle in it has its unit.
    pub working: String,
    /// Whether it is a change of temperature, though only its working says so.
    pub is_change: bool,
}

fn refusal(message: String) -> Diagnostic {
    Diagnostic::invalid(Span::default(), message)
}

/// The arguments of sines and the like that are plain numbers, and do not turn degrees into radians themselves.
fn bare_angles(tree: &Expression) -> impl Iterator<Item = &Expression> {
    let is_near = |part: &Expression, factors: [f64; 2]| {
        part.constant()
            .is_some_and(|number| factors.iter().any(|factor| (number / factor - 1.0).abs() < ROUNDED_FACTOR))
    };
    let says_its_unit = move |part: &Expression| match &part.form {
        Form::Measured(..) | Form::Call(..) => true,
        Form::Binary(Operator::Divide, sides) => is_near(&sides[1], [180.0, 180.0 / PI]),
        _ => is_near(part, [PI, PI / 180.0]),
    };
    let arguments = tree.parts().filter_map(|part| match &part.form {
        Form::Call(Function::Circular(_), argument) => Some(&**argument),
        _ => None,
    });
    arguments.filter(move |argument| !argument.parts().any(says_its_unit))
}

impl Recipe<'_> {
    /// The unit of angle in which the question gives a number of `argument`.
    fn unit_of_angle(&self, argument: &Expression, settings: &Settings) -> Option<Unit> {
        let given = mentions_in(self.question, &settings.notation);
        given.iter().find_map(|mention| {
            let number = mention.quantity.number()?.value.abs();

            let unit = mention.quantity.units().iter().find(|unit| unit.is_angle())?;
            argument.parts().any(|part| part.constant() == Some(number)).then(|| unit.clone())
        })
    }

    fn with_units_on_angles(&self, settings: &Settings) -> Result<String, Diagnostic> {
        let (tree, mut working) = (arithmetic(self.working, &settings.notation), self.working.to_owned());
        let mut angles: Vec<&Expression> = tree.iter().flat_map(bare_angles).collect();
        angles.sort_by_key(|angle| std::cmp::Reverse(angle.span));
        for angle in angles.into_iter().filter(|angle| angle.constant() != Some(0.0)) {
            let written = angle.span.of(self.working);
            let unit = self
                .unit_of_angle(angle, settings)
                .ok_or_else(|| refusal(by_hand::doubt_of_angle(written)))?;
            let number = if angle.is_lone() { written.trim_matches(['(', ')', '{', '}']) } else { written };
            working.replace_range(angle.span.start..angle.span.end, &format!("({number} {unit})"));
        }
        Ok(working)
    }

    /// Whether the question gives temperatures, and all on a scale such as Celsius.
    fn gives_only_degrees(&self, settings: &Settings) -> bool {
        let given = mentions_in(self.question, &settings.notation);
        let units = given.iter().flat_map(|mention| mention.quantity.units());
        let mut scales = units.filter(|unit| *unit.dimension() == Dimension::TEMPERATURE).peekable();
        scales.peek().is_some() && scales.all(|unit| unit.zero() != 0.0)
    }

    fn asks_for_change(&self) -> bool {
        change::are_changes(self.question, self.part.1)[self.part.0]
    }

    /// Whether a `value` in kelvin is a change of temperature, which is not shifted on its way to degrees.
    fn is_change(&self, value: &Quantity, settings: &Settings) -> Result<bool, Diagnostic> {
        if *self.unit.dimension() != Dimension::TEMPERATURE {
            return Ok(false);
        }

        let has_temperature = || {
            let is_one = |part: &Expression| matches!(&part.form, Form::Measured(_, unit) if *unit.dimension() == Dimension::TEMPERATURE);
            arithmetic(self.working, &settings.notation).is_some_and(|tree| tree.parts().any(is_one))
        };
        let is_asked_as_temperature = change::is_temperature(self.question, self.part);
        let is_cold = value.si_value() < COLDEST && value.unit().zero() == 0.0;
        let may_be_change = is_cold || change::is_mentioned(self.question);
        match self.is_interval {
            Some(true) if is_asked_as_temperature && self.part.1 > 1 => Err(refusal(
                "`fields.interval` holds for every part, but this one is asked for as a temperature; leave it out".to_owned(),
            )),
            Some(true) => Ok(true),
            None if self.asks_for_change() => Ok(true),
            given if value.unit().is_interval() && (given.is_some() || is_asked_as_temperature) => Err(refusal(format!(
                "{value:.6} is a change of temperature, but a temperature is asked for; write a step in `K`, as in `20 °C - 5 K`"
            ))),
            None if value.unit().is_interval() => Ok(true),
            None if self.unit.zero() != 0.0 && is_cold && self.gives_only_degrees(settings) && has_temperature() => Err(refusal(format!(
                "{value:.6} is far colder than the question's temperatures; write one in degrees Celsius as `(20 + 273.15) K`"
            ))),
            None if self.unit.zero() != 0.0 && may_be_change && !has_temperature() => Err(refusal(format!(
                "{value:.6} may be a temperature or a change of one; set `fields.interval` to `true` for a change, or to `false`"
            ))),
            _ => Ok(false),
        }
    }

    /// # Errors
    /// If the working has no value in that unit, or leaves open what it means.
    pub fn work_out(&self, settings: &Settings) -> Result<WorkedKey, Diagnostic> {
        let working = self.with_units_on_angles(settings)?;
        let value = evaluate(&working, &settings.notation)?;
        let tree = arithmetic(&working, &settings.notation);
        if let Some(doubt) =
            tree.as_ref().and_then(|tree| by_hand::doubt(tree, &working, self, &settings.notation))
        {
            return Err(refusal(doubt));
        }
        let is_change = self.is_change(&value, settings)?;
        let value = match is_change {
            true => Quantity::new(value.number(), value.unit().as_interval()).to(&self.unit.as_interval())?,
            false => value.to(self.unit).map_err(|cause| {
                let fraction = tree.as_ref().and_then(|tree| by_hand::fraction_of_a_unit(tree, &working));
                fraction.map_or(cause.clone(), |advice| refusal(format!("{}; {advice}", cause.message)))
            })?,
        };
        Ok(WorkedKey {
            value,
            working,
            is_change: is_change && self.is_interval.is_none() && !self.asks_for_change(),
        })
    }
}
