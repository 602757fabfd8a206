//! The value of an expression, and how far rounding may have moved it.

use super::tree::{Expression, Form, Function, Operation, Operator};
use super::undefined::Undefined;
use crate::number::{Number, raised};
use crate::scale::{Scale, product};
use crate::{Dimension, Quantity, Span, Unit};

/// Less than this share of a term is only the error of binary fractions, as in `0.3 - 0.1 - 0.2`.
const CANCELLED: f64 = 1e-14;

/// What a degree Celsius or Fahrenheit stands for in a product.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Degrees {
    Refused,
    Steps,
    /// The temperature in kelvin.
    Absolute,
}

/// One way to read what arithmetic leaves unsaid.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Convention {
    /// Whether the numbers are worked out as written, with no regard to their units.
    pub drops_units: bool,
    pub degrees: Degrees,
    pub bare_angles_in_degrees: bool,
    pub log_is_natural: bool,
    /// Whether every number but a digit is rounded, however few its figures.
    pub rounds_all: bool,
}

impl Convention {
    pub(crate) const STRICT: Self = Self {
        drops_units: false,
        degrees: Degrees::Refused,
        bare_angles_in_degrees: false,
        log_is_natural: false,
        rounds_all: false,
    };
    /// The likeliest in running text.
    pub(crate) const USUAL: Self = Self { degrees: Degrees::Steps, ..Self::STRICT };

    /// All that people use.
    pub(crate) fn all(drops_units: bool) -> impl Iterator<Item = Self> {
        (0..8).map(move |bits: u8| Self {
            drops_units,
            degrees: if bits & 1 == 0 { Degrees::Steps } else { Degrees::Absolute },
            bare_angles_in_degrees: bits & 2 != 0,
            log_is_natural: bits & 4 != 0,
            rounds_all: false,
        })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Value {
    pub number: f64,
    /// How far the true value may lie from `number`, going by the digits of the operands.
    pub rounding: f64,
    pub unit: Unit,
}

impl Value {
    pub(crate) fn bare(number: f64, rounding: f64) -> Self {
        Self { number, rounding, unit: Unit::ONE }
    }

    /// People round what they measure or work out, but take `2`, `12` and `0.5` to be exact.
    pub(crate) fn operand(number: Number) -> Self {
        let steps = number.value.abs() / (2.0 * number.rounding);
        let is_exact = steps < 9.5
            || (steps < 99.5 && number.value.fract() == 0.0 && number.rounding >= 0.5 && number.value < 1e6);
        Self::bare(number.value, if is_exact { 0.0 } else { number.rounding })
    }

    pub(crate) fn digits(&self) -> Number {
        Number { value: self.number, rounding: self.rounding }
    }

    /// The same as a difference, if it is a temperature, in `unit`.
    pub(crate) fn step_in(&self, unit: &Unit) -> Self {
        Self { unit: self.unit.as_interval(), ..self.clone() }.to(&unit.as_interval())
    }

    /// The same value in `unit`, which is of its kind.
    pub(crate) fn to(&self, unit: &Unit) -> Self {
        let rounding = self.rounding * self.unit.ratio_to(unit).value();
        Self { number: self.unit.convert(self.number, unit), rounding, unit: unit.clone() }
    }

    /// In a unit with no two factors of one kind: `GB·s/Mbit` becomes seconds.
    pub(crate) fn into_quantity(self) -> Quantity {
        let plain = Unit::coherent(self.unit.dimension()).filter(|_| self.unit.is_unreduced());
        let value = plain.map_or(self.clone(), |unit| self.to(&unit));
        Quantity::new(value.number, value.unit)
    }

    fn is_point(&self) -> bool {
        self.unit.zero() != 0.0
    }

    fn mapped(&self, function: impl Fn(f64) -> f64) -> Self {
        let number = function(self.number);
        let moved = |sign: f64| (function(self.number + sign * self.rounding) - number).abs();
        Self { number, rounding: moved(1.0).max(moved(-1.0)), unit: self.unit.clone() }
    }
}

/// Gives the values of symbols, and of any other parts that are to stand for something.
pub(crate) type Values<'a> = &'a dyn Fn(&Expression) -> Option<Value>;

struct Evaluation<'a> {
    convention: Convention,
    values: Values<'a>,
}

type Evaluated = Result<Value, Undefined>;

impl Expression {
    /// If it is one number: that, with its sign and the rounding of its digits.
    pub(crate) fn as_written(&self) -> Option<Value> {
        let (number, unit) = self.lone()?;
        let rounding = number.written_number()?.rounding;
        Some(Value { number: number.constant()?, rounding, unit: unit.cloned().unwrap_or(Unit::ONE) })
    }

    pub(crate) fn value(&self, convention: Convention) -> Evaluated {
        self.value_with(convention, &|_| None)
    }

    pub(crate) fn value_with(&self, convention: Convention, values: Values<'_>) -> Evaluated {
        Evaluation { convention, values }.of(self)
    }
}

fn finite(value: Value, span: Span) -> Evaluated {
    match value.number {
        number if number.is_nan() => Err(Undefined::NotReal(span)),
        number if number.is_infinite() => Err(Undefined::TooLarge(span)),
        _ => Ok(value),
    }
}

fn as_pure(value: Value, expression: &Expression, is_exponent: bool) -> Evaluated {
    match value.unit.dimension().is_dimensionless() {
        true => Ok(value.to(&Unit::ONE)),
        false => Err(Undefined::Impure { part: (expression.span, value.unit).into(), is_exponent }),
    }
}

impl Evaluation<'_> {
    /// A long sum or product leans to the left, and is followed in a loop so that the stack stays shallow.
    fn of(&self, expression: &Expression) -> Evaluated {
        let (mut first, mut steps) = (expression, Vec::new());
        while let Form::Binary(operator, sides) = &first.form
            && *operator != Operator::Raise
        {
            steps.push((first.span, *operator, sides));
            first = &sides[0];
        }
        steps.into_iter().try_rfold(self.operand(first)?, |left, (span, operator, sides)| {
            let value = match operator {
                Operator::Add | Operator::Subtract => {
                    self.sum(left, sides, operator == Operator::Subtract)?
                }
                _ => {
                    let (left, right) = (self.as_factor(left, &sides[0])?, self.factor(&sides[1])?);
                    if operator == Operator::Divide && right.number == 0.0 {
                        return Err(Undefined::ByZero(span));
                    }
                    self.times(span, &left, &right, if operator == Operator::Divide { -1.0 } else { 1.0 })?
                }
            };
            finite(value, span)
        })
    }

    /// Anything but a sum or a product.
    fn operand(&self, expression: &Expression) -> Evaluated {
        let span = expression.span;
        if let Some(value) = (self.values)(expression) {
            return Ok(if self.convention.drops_units { Value { unit: Unit::ONE, ..value } } else { value });
        }
        let value = match &expression.form {
            &Form::Number(Number { value, rounding })
                if self.convention.rounds_all && (rounding < 0.5 || value > 10.0 && rounding == 0.5) =>
            {
                Value::bare(value, rounding)
            }
            Form::Number(number) => Value::operand(*number),
            Form::Measured(number, _) if self.convention.drops_units => self.of(number)?,
            Form::Measured(number, unit) => match self.of(number)? {
                number if number.unit == Unit::ONE => Value { unit: unit.clone(), ..number },
                number => {
                    self.times(span, &number, &Value { unit: unit.clone(), ..Value::bare(1.0, 0.0) }, 1.0)?
                }
            },
            Form::Negated(operand) => self.of(operand)?.mapped(|number| -number),
            Form::Binary(_, sides) => {
                self.power(span, &self.factor(&sides[0])?, &as_pure(self.of(&sides[1])?, &sides[1], true)?)?
            }
            Form::Call(function, argument) => self.call(*function, argument)?,
            Form::Operation(Operation::Likely, parts) if let [reading] = &parts[..] => self.of(reading)?,
            Form::Operation(Operation::Parallel, parts) if let Ok(sides) = parts[..].try_into() => {
                self.parallel(sides)?
            }
            Form::Symbol(_) | Form::Operation(..) => return Err(Undefined::Unknown(span)),
        };
        finite(value, span)
    }

    /// A value that is about to be multiplied, which a point on a temperature scale cannot be.
    fn factor(&self, expression: &Expression) -> Evaluated {
        self.as_factor(self.of(expression)?, expression)
    }

    fn as_factor(&self, value: Value, expression: &Expression) -> Evaluated {
        match (
            self.convention.degrees,
            value.is_point().then(|| Unit::coherent(&Dimension::TEMPERATURE)).flatten(),
        ) {
            (_, None) => Ok(value),
            (Degrees::Steps, _) => Ok(Value { unit: value.unit.as_interval(), ..value }),
            (Degrees::Absolute, Some(kelvin)) => Ok(value.to(&kelvin)),
            (Degrees::Refused, _) => Err(Undefined::Degrees(expression.span)),
        }
    }

    fn parallel(&self, sides: &[Expression; 2]) -> Evaluated {
        let (a, b, span) = (self.of(&sides[0])?, self.of(&sides[1])?, sides[0].span.to(sides[1].span));
        self.times(span, &self.times(span, &a, &b, 1.0)?, &self.sum(a, sides, false)?, -1.0)
    }

    fn sum(&self, a: Value, [left, right]: &[Expression; 2], subtracts: bool) -> Evaluated {
        let b = self.of(right)?;
        // Zero is written with no unit, whatever its kind.
        let has_bare_zero = |side: &Expression, value: &Value| {
            value.number == 0.0 && side.operands().any(|operand| operand.constant() == Some(0.0))
        };
        match () {
            _ if a.unit.dimension() == b.unit.dimension() => {}
            _ if has_bare_zero(right, &b) => return Ok(a),
            _ if has_bare_zero(left, &a) => return Ok(if subtracts { b.mapped(|own| -own) } else { b }),
            _ => {
                let terms = [(left.span, a.unit), (right.span, b.unit)].into();
                return Err(Undefined::Unlike { terms, subtracts });
            }
        }
        // One temperature less another is a difference. Otherwise what is added to a temperature is a step.
        let is_difference = subtracts && b.is_point() && !a.unit.is_interval();
        let (a, b) = if b.is_point() && !a.is_point() && !subtracts { (b, a) } else { (a, b) };
        let b = if is_difference { b.to(&a.unit) } else { b.step_in(&a.unit) };
        let number = if subtracts { a.number - b.number } else { a.number + b.number };
        let number = if number.abs() < CANCELLED * a.number.abs() { 0.0 } else { number };
        Ok(Value {
            number,
            rounding: a.rounding + b.rounding,
            unit: if is_difference { a.unit.as_interval() } else { a.unit },
        })
    }

    fn times(&self, span: Span, a: &Value, b: &Value, power: f64) -> Evaluated {
        let (unit, factor) = a.unit.times(&b.unit, power).ok_or(Undefined::OddPower(span))?;
        let number =
            Scale::of(a.number).times(Scale::of(b.number).pow(power)).times(Scale::of(factor)).value();
        let b = b.mapped(|number| raised(number, power));
        let rounding =
            factor * (a.rounding * b.number.abs() + b.rounding * a.number.abs() + a.rounding * b.rounding);
        Ok(Value { number, rounding, unit })
    }

    fn power(&self, span: Span, base: &Value, exponent: &Value) -> Evaluated {
        let base = if base.unit.dimension().is_dimensionless() { &base.to(&Unit::ONE) } else { base };
        let (unit, factor) = Unit::ONE.times(&base.unit, exponent.number).ok_or(Undefined::OddPower(span))?;
        let value = base.mapped(|number| product(raised(number, exponent.number), factor));
        let from_exponent = exponent.mapped(|power| raised(base.number.abs(), power) * factor).rounding;
        Ok(Value { rounding: value.rounding + from_exponent, unit, ..value })
    }

    fn call(&self, function: Function, argument: &Expression) -> Evaluated {
        let Convention { bare_angles_in_degrees, log_is_natural, .. } = self.convention;
        let pure = || as_pure(self.of(argument)?, argument, false);
        Ok(match function {
            Function::Absolute => self.of(argument)?.mapped(f64::abs),
            Function::Circular(function) => {
                let given = self.of(argument)?;
                let is_bare = bare_angles_in_degrees
                    && !given.unit.holds_angle()
                    && !argument.parts().any(Expression::is_pi);
                let value = as_pure(given, argument, false)?
                    .mapped(|angle| function(if is_bare { angle.to_radians() } else { angle }));
                // π is held to sixteen figures, so the cosine of its half is not quite zero.
                let is_zero = value.number.abs() < 1e-15 && self.of(argument)?.number.abs() > 1.0;
                if is_zero { Value { number: 0.0, ..value } } else { value }
            }
            Function::Inverse(function) => {
                match Unit::named("rad").filter(|_| !self.convention.drops_units) {
                    Some(radian) => Value { unit: radian, ..pure()?.mapped(function) },
                    None if bare_angles_in_degrees => pure()?.mapped(|number| function(number).to_degrees()),
                    None => pure()?.mapped(function),
                }
            }
            Function::CommonLogarithm => pure()?.mapped(if log_is_natural { libm::log } else { libm::log10 }),
            Function::Logarithm(function) | Function::Other(function) => pure()?.mapped(function),
        })
    }
}
