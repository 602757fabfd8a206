//! What to make of a step that does not plainly hold: a slip, a likely one, or something that people write on purpose.

use std::f64::consts::TAU;

use super::readings::{Reading, Route, Scaling};
use super::{Step, distance, is_decade};
use crate::Unit;
use crate::math::tree::{Expression, Form, Function, Operator};
use crate::math::value::{Convention, Degrees, Value};
use crate::model::working::agreement::MOST_ROUNDING;
use crate::model::working::sources::{digits, is_swap, looks_miscopied};
use crate::model::working::survey::{Survey, is_shorthand, survey};
use crate::model::working::{Cause, Slip};
use crate::number::Number;
use crate::wording::round_to_figures;

/// Two digits that change places and make a smaller error may be chance.
const MOST_HIDDEN: f64 = 0.03;
/// A smaller error may come from operands that were worked with more figures than they show.
const LEAST_TELLING: f64 = 0.004;
/// The same, for a formula, or where a quantity shows two figures at most.
const SHORT_SLACK: f64 = 0.012;

pub(crate) enum Verdict {
    Holds(Reading),
    Unchecked,
    /// With whether that is sure.
    Fails(Box<Cause>, bool),
}

impl Verdict {
    pub(crate) fn slip(self, step: &Step<'_>, block: usize) -> Option<Slip> {
        let Self::Fails(cause, is_sure) = self else { return None };
        let number = step.right.operands().next().filter(|_| step.is_multiple);
        Some(Slip::new(number.unwrap_or(step.right), block, *cause).sure_if(is_sure))
    }
}

/// Whether two digits of a result have changed places, which the rounding of short operands may hide.
fn is_transposed(written: Number, worked: Number) -> bool {
    let [own, right] = [written.value, worked.value].map(|number| Value::bare(number, 0.0));
    (own.number / right.number - 1.0).abs() > MOST_HIDDEN
        && is_swap(&own, &right)
        && looks_miscopied(&own, &right)
}

impl Step<'_> {
    /// Whether it holds, or else the reading that comes nearest, with the step as that takes it.
    pub(super) fn judge(&self, form: usize) -> (Verdict, Option<Reading>) {
        let surveys @ [left, right] = [self.left, self.right].map(|side| survey(side, self.values));
        let (are_lone, is_bare) =
            (self.left.is_lone() && self.right.is_lone(), left.measured == 0 || right.measured == 0);
        // `3.3 V/cell = 13.2 V`, and the minutes of `1' = 60''`
        let is_loose = |side: &Expression| {
            side.span.of(self.source).ends_with(['\'', '′'])
                || side.lone().is_some_and(|(_, unit)| unit.is_some_and(Unit::holds_count))
        };
        if are_lone && (is_bare || is_loose(self.left)) || left.has_shorthand || right.has_shorthand {
            return (Verdict::Unchecked, None);
        }
        let sides = match self.sides(Convention::USUAL) {
            Ok(sides) => sides,
            Err(cause)
                if cause.is_of_kinds()
                    && !self.has_doubtful_letter()
                    && !left.has_pounds
                    && !right.has_pounds
                    && left.unlabelled + right.unlabelled == 0
                    && (!is_bare || left.measured == 0) =>
            {
                return (Verdict::Fails(Cause::Undefined(cause).into(), true), None);
            }
            Err(_) => return (Verdict::Unchecked, None),
        };
        let ([a, b], routes) = (&sides, self.routes(surveys, &sides));
        let readings = self.readings(form, &routes, &b.unit);
        let off = |(reading, [worked, written]): &&(Reading, [Number; 2])| {
            // A wrong result shows no prefix or scale to have been meant, unless it comes close.
            let is_plain = reading.factor.abs() == 1.0
                && reading.route != Route::Difference
                && (reading.convention.degrees == Degrees::Steps || !left.has_steps);
            let is_close =
                (worked.value / written.value - 1.0).abs() < 0.4 && reading.route != Route::Difference;
            let sign = if worked.value * written.value < 0.0 { 0.3 } else { 0.0 };
            distance(worked.value, written.value)
                + sign
                + if is_plain {
                    0.0
                } else if is_close {
                    0.5
                } else {
                    99.0
                }
        };
        let holding = readings.last().filter(|(_, numbers)| self.agree(*numbers));
        let Some(&(reading, [worked, written])) =
            holding.or(readings.iter().min_by(|a, b| off(a).total_cmp(&off(b))))
        else {
            return (Verdict::Unchecked, None);
        };
        // The 2 of `2 × 5 kW = 10 kWh` may be hours, and the 5 of `5 (6 kΩ / 10 kΩ) = 3 V` volts.
        let is_ratio = a.unit.dimension().is_dimensionless();
        let is_complete = |side: Survey| {
            side.unlabelled == 0 && (side.bare == 0 || side.measured > 1 && !is_ratio || self.is_formula())
        };
        let is_unlike = !is_bare && a.unit.dimension() != b.unit.dimension();
        let verdict = match () {
            _ if is_unlike && is_shorthand(self.left, a, b) => Verdict::Unchecked,
            _ if is_unlike && is_complete(left) && is_complete(right) => self.wrong_kind(a, b, are_lone),
            _ if holding.is_some() && !is_transposed(written, worked) => Verdict::Holds(reading),
            // `-2 rad = 2 rad (clockwise)`
            _ if (are_lone || self.has_words)
                && self.agree([Number { value: -worked.value, ..worked }, written]) =>
            {
                Verdict::Unchecked
            }
            _ if self.is_same_direction([worked, written], &b.unit) => Verdict::Unchecked,
            _ => {
                let is_guess = routes.iter().any(|&(_, scaling)| scaling == Scaling::Any);
                // Where a unit is left to the reader, only metric ones are sure to keep the digits.
                let is_metric = |unit: &Unit| is_decade(10.0 * unit.factor()) || unit.factor() == 0.1;
                let is_sure = (!is_guess || is_metric(&a.unit) && is_metric(&b.unit) && !self.is_formula())
                    && !(are_lone && self.has_words && a.unit == b.unit)
                    // Where neither the kinds nor the digits agree, the step is likely to have been misread.
                    && !is_unlike
                    && !self.has_doubtful_letter()
                    && !self.may_be_meant([worked, written], left.measured == 0);
                let has_fix = !is_guess
                    && (!is_bare || b.unit.factor() == 1.0 || distance(worked.value, written.value) < 1.0);
                let right = Value { number: worked.value, rounding: worked.rounding, unit: b.unit.clone() };
                // The digits are right in the unit that the operands have, so it may be the unit that is wrong.
                let is_own = !is_bare
                    && !a.unit.is_bare()
                    && !is_unlike
                    && !are_lone
                    && a.unit != b.unit
                    && self.agree([a.digits(), written]);
                let usual = is_own.then(|| a.unit.familiar()).into_iter().flatten();
                let fitting = usual
                    .chain(is_own.then(|| a.unit.clone()).filter(Unit::is_simple))
                    .find(|own| (own.factor() / a.unit.factor() - 1.0).abs() < 1e-9);
                let cause =
                    Cause::Result { worked: self.left.span, right, written: written.value, has_fix, fitting };
                Verdict::Fails(cause.into(), is_sure)
            }
        };
        (verdict, Some(reading))
    }

    /// The letters of `√(28g)` and `1.5RT` are likelier to be gravity and a temperature than grams and teslas,
    /// and that of `e^{-2 t}` a time than tonnes.
    fn has_doubtful_letter(&self) -> bool {
        self.left.parts().any(|part| match &part.form {
            Form::Measured(number, _) => {
                let unit = self.source.get(number.span.end..part.span.end).unwrap_or_default();
                matches!(unit.as_bytes(), [b'g' | b'T', ..] | [b'A'..=b'z', b'T', ..])
            }
            Form::Binary(Operator::Raise, sides) => sides[1]
                .parts()
                .any(|own| matches!(own.form, Form::Measured(..)) && own.span.of(self.source).ends_with('t')),
            _ => false,
        })
    }

    /// Whether two angles are whole turns apart, or have the same inverse function, which knows no quadrant.
    fn is_same_direction(&self, [worked, written]: [Number; 2], unit: &Unit) -> bool {
        let has_inverse =
            self.left.parts().any(|part| matches!(part.form, Form::Call(Function::Inverse(_), _)));
        let is_in_radians = unit.is_bare()
            && self.right.parts().any(Expression::is_pi)
            && (has_inverse || worked.value * written.value < 0.0);
        if !(unit.holds_angle() && unit.is_simple() || is_in_radians) {
            return false;
        }
        let turn = if has_inverse { TAU / 2.0 } else { TAU } / unit.factor();
        let turns = ((written.value - worked.value) / turn).round();
        let is_it = |value: f64| self.agree([Number { value, ..worked }, written]);
        turns != 0.0 && is_it(worked.value + turns * turn) || has_inverse && is_it(-worked.value)
    }

    /// Whether the error may come from numbers that were worked with more figures than they show.
    fn may_be_rounded(&self, [worked, written]: [Number; 2]) -> bool {
        let (error, size) = ((worked.value - written.value).abs(), written.value.abs());
        let [own, right] = [written.value, worked.value].map(|number| Value::bare(number, 0.0));
        let is_miscopied = digits(own.number).len() > 3 && looks_miscopied(&own, &right);
        let slack = |operand: Value| match digits(operand.number).len() {
            // `0.0002` is an uncertainty, given to one figure.
            1 if operand.number.abs() < 1e-3 && operand.unit.is_bare() => {
                (operand.rounding / operand.number.abs()).min(MOST_ROUNDING)
            }
            1 | 2 if !operand.unit.is_bare() && !is_miscopied => SHORT_SLACK,
            _ => 0.0,
        };
        let least = if self.is_formula() && !is_miscopied { SHORT_SLACK } else { LEAST_TELLING };
        let slack = self.left.operands().filter_map(Expression::as_written).map(slack).fold(least, f64::max);
        let has_filled_zeros = written.rounding >= 0.5
            && error < MOST_ROUNDING / 2.0 * size
            && round_to_figures(worked.value, digits(written.value).len()) == written.value;
        let is_count = worked.value.fract() == 0.0 && !self.left.is_lone();
        !is_count && (error < 2.0 * written.rounding || error < slack * size || has_filled_zeros)
            || self.is_rough && digits(written.value).len() == 1 && error < 0.3 * size
            || !self.right.is_lone() && !is_count && error < if self.is_rough { 0.3 } else { 0.03 } * size
    }

    /// Whether a result that is strictly wrong may be what its author means.
    fn may_be_meant(&self, [worked, written]: [Number; 2], is_bare: bool) -> bool {
        let decades = distance(worked.value, written.value);
        // The right digits in the wrong decade are no chance.
        let is_far = decades > 0.3 && (decades + 0.01).fract() > 0.02;
        // Whole numbers may be bits, residues or cycles, unless the result looks like a slip of the pen.
        let is_whole = |own: &Expression| own.constant().is_some_and(|own| own.fract() == 0.0) || own.is_pi();
        let is_discrete = self.left.operands().chain(self.right.operands()).all(is_whole)
            && !self.is_formula()
            && !self.is_named
            && !self
                .left
                .parts()
                .any(|part| matches!(part.form, Form::Binary(Operator::Divide, _) | Form::Call(..)))
            && ((0.0..(0.8 * worked.value).min(10.0)).contains(&written.value) || is_far);
        // `8.8e11 = 10^12` gives an order of magnitude.
        let is_order = is_decade(written.value) && distance(written.value, 1.0) > 3.5 && decades < 0.75;
        // In a note, the sign may join any numbers to what they lead to.
        let is_loose = self.is_note && !self.is_named && is_bare && is_far;
        let is_bits = |own: &Expression| {
            own.constant()
                .map(digits)
                .is_some_and(|own| own.len() > 1 && own.bytes().all(|digit| digit <= b'1'))
        };
        let is_binary = self.left.operands().chain([self.right]).all(is_bits);
        // `2\frac49` is a product as often as a mixed number.
        let is_mixed = |own: &Expression| {
            let text = own.span.of(self.source);
            text.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ').starts_with(r"\frac")
                && !text.starts_with('\\')
        };
        self.left.operands().any(is_mixed)
            || self.may_be_rounded([worked, written])
            || is_discrete
            || is_order
            || is_loose
            || is_binary
    }

    /// `500 nm = 2.48 eV` states a correspondence. Of two lone quantities, one is wrong only if a power would mend it.
    fn wrong_kind(&self, a: &Value, b: &Value, are_lone: bool) -> Verdict {
        let gives = |from: &Value, to: &Value, unit: &Unit| {
            from.unit.converts_to(unit) && self.agree([from.to(unit).digits(), to.digits()])
        };
        let near = b.unit.with_a_power_changed(a.unit.dimension());
        let is_open = !are_lone
            && a.unit.dimension() != Unit::ONE.dimension()
            && a.unit.dimension().is_named()
            && b.unit.dimension().is_si();
        let prefixed = ["", "k", "M", "G", "m", "µ", "n"]
            .map(|prefix| format!("{prefix}{}", a.unit.dimension().si_unit()));
        let prefixed = prefixed.iter().filter_map(|unit| Unit::read(unit, &Default::default()).ok());
        // One digit fits some unit by chance.
        let is_telling = |unit: &Unit| digits(b.number).len() > 1 || unit.factor() == a.unit.factor();
        let usual = prefixed.chain(a.unit.familiar().into_iter().filter(is_telling)).filter(|_| is_open);
        let fitting = near.chain(usual).find(|unit| gives(a, b, unit));
        // A chemist runs on from moles to grams: `2 mol = 2 mol × 18 g/mol`.
        let runs_on = self.right.operands().count() > self.left.operands().count() && !self.is_formula();
        let is_slip = !are_lone && !runs_on && !self.has_doubtful_letter()
            || fitting.is_some()
            || a.unit.with_a_power_changed(b.unit.dimension()).any(|unit| gives(b, a, &unit));
        // A unit of no named kind may hold a label, as the sulphur of `kg S/h` is.
        let is_sure = fitting.is_some() || b.unit.dimension().is_named();
        let cause = Cause::Kind {
            worked: self.left.span,
            units: [a.unit.clone(), b.unit.clone()],
            fitting,
            is_restored: false,
        };
        if is_slip { Verdict::Fails(cause.into(), is_sure) } else { Verdict::Unchecked }
    }
}
