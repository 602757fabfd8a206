//! Small slips that are planted in the tree of an equation, to see whether the checks would report them.

use std::cell::Cell;

use super::working::Slip;
use crate::math::tree::{Expression, Form, Operation, Operator};
use crate::math::value::Convention;
use crate::number::Number;
use crate::{Span, Unit};

/// How many times larger a number with a wrong digit is.
const WRONG_DIGIT: f64 = 1.3;
/// An operand that moves its side by a smaller share is lost in the rounding.
const LEAST_EFFECT: f64 = 0.1;
/// How many operands of a side are tried for one that matters.
const MOST_OPERANDS: usize = 8;

/// What a slip gets wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Aspect {
    /// A symbol loses a power or is left out. Where it can do neither, it is squared.
    Dimension,
    /// A number has a wrong digit.
    Digits,
    /// A result has a wrong prefix or, with no unit, a lost decimal place.
    Size,
    /// A result has a unit of another kind.
    Unit,
    /// A term has the wrong sign. Only a step of algebra can show that.
    Sign,
}

/// What comes of a slip, the weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Outcome {
    /// It gets a hint at most.
    Missed,
    /// It is in a pure number, and so changes no dimension.
    Harmless,
    Warning,
}

#[derive(Clone, Copy, Debug)]
enum Change {
    Raise(f64),
    Scale(f64),
    /// By this unit.
    Multiply(&'static str),
    Negate,
}

#[derive(Debug)]
pub(crate) struct Planted {
    /// The symbol, the number or the term.
    pub at: Span,
    pub aspect: Aspect,
    change: Change,
    outcome: Cell<Outcome>,
}

/// With as many decimals as it had.
fn scaled(Number { value, rounding }: Number, factor: f64) -> Number {
    let step = 2.0 * rounding;
    match factor {
        _ if factor != WRONG_DIGIT => Number { value: value * factor, rounding: rounding * factor },
        _ if step == 0.0 => Number { value: (value * factor).ceil(), rounding },
        _ => Number { value: (value * factor / step).ceil() * step, rounding },
    }
}

impl Planted {
    fn new(at: Span, aspect: Aspect, change: Change) -> Self {
        Self { at, aspect, change, outcome: Cell::new(Outcome::Missed) }
    }

    pub(crate) fn outcome(&self) -> Outcome {
        self.outcome.get()
    }

    /// Whether no further check needs to be tried.
    pub(crate) fn is_settled(&self) -> bool {
        self.outcome() >= Outcome::Harmless
    }

    /// The strongest outcome of all the checks stands.
    pub(super) fn note(&self, outcome: Outcome) {
        self.outcome.set(self.outcome().max(outcome));
    }

    /// Takes in what a check has found with the slip in place.
    pub(super) fn note_slips(&self, found: &[Slip]) {
        self.note(if found.iter().any(|own| own.is_sure) { Outcome::Warning } else { Outcome::Missed });
    }

    fn changed(&self, part: &Expression) -> Option<Expression> {
        let is_there = |own: &Expression| own.symbol().is_some_and(|symbol| symbol.span == self.at);
        let raised = |base: &Expression, power: f64| match power {
            0.0 => Expression::exact(1.0, part.span),
            1.0 => base.clone(),
            _ => Expression::binary(Operator::Raise, base.clone(), Expression::exact(power, part.span)),
        };
        match (self.change, &part.form) {
            (Change::Raise(by), Form::Binary(Operator::Raise, sides)) if is_there(&sides[0]) => {
                let power = sides[1].constant()?;
                Some(raised(
                    &sides[0],
                    if power.abs() < 1.0 { 2.0 * power } else { power + by * power.signum() },
                ))
            }
            (Change::Raise(by), _) if is_there(part) => Some(raised(part, 1.0 + by)),
            _ if part.span != self.at => None,
            (Change::Scale(factor), Form::Number(own)) => {
                Some(Expression { span: part.span, form: Form::Number(scaled(*own, factor)) })
            }
            (Change::Multiply(factor), Form::Measured(number, unit)) => {
                let (unit, _) = unit.times(&Unit::named(factor)?, 1.0)?;
                Some(Expression { span: part.span, form: Form::Measured(number.clone(), unit) })
            }
            (Change::Negate, _) => {
                Some(Expression { span: part.span, form: Form::Negated(part.clone().into()) })
            }
            _ => None,
        }
    }

    /// `side` with the slip in it. `None` if it is not in that side.
    pub(super) fn made_in(&self, side: &Expression) -> Option<Expression> {
        let mut is_made = false;
        let changed = side.span.meets(self.at).then(|| {
            side.rewritten(&mut |part| (!is_made).then(|| self.changed(part))?.inspect(|_| is_made = true))
        });
        changed.filter(|_| is_made)
    }
}

/// The parts of a side that its dimension depends on. The arguments of `v(t)` are none.
pub(crate) fn bearing_parts(side: &Expression) -> Vec<(&Expression, bool)> {
    // With whether each is a factor that could be left out.
    let (mut waiting, mut found) = (vec![(side, false)], Vec::new());
    while let Some((part, is_factor)) = waiting.pop() {
        let children = match &part.form {
            Form::Operation(Operation::Applied, parts) => &parts[..1],
            _ => part.children(),
        };
        let are_factors = |child: &Expression| match &part.form {
            Form::Binary(Operator::Multiply | Operator::Divide, _) => true,
            Form::Binary(Operator::Raise, sides) => {
                is_factor || sides[1].constant().is_some_and(|power| power > 1.0) && child.symbol().is_some()
            }
            Form::Negated(_) | Form::Operation(Operation::Likely, _) => is_factor,
            _ => false,
        };
        waiting.extend(children.iter().rev().map(|child| (child, are_factors(child))));
        found.push((part, is_factor));
    }
    found
}

/// In a chain, the `d` that would be left of `d/t` is one more name of the result, and no formula with a slip.
fn in_formula(side: &Expression, is_in_chain: bool) -> impl Iterator<Item = Planted> {
    let would_be_name = is_in_chain && side.children().iter().all(|own| own.symbol().is_some());
    bearing_parts(side).into_iter().filter_map(move |(part, is_factor)| {
        let change = Change::Raise(if is_factor && !would_be_name { -1.0 } else { 1.0 });
        Some(Planted::new(part.symbol()?.span, Aspect::Dimension, change))
    })
}

/// In the first number that matters.
fn in_digits(side: &Expression) -> Option<Planted> {
    let value = |side: &Expression| side.value_with(Convention::USUAL, &|_| None).ok().map(|own| own.number);
    let numbers =
        side.operands().filter_map(|own| own.parts().find(|part| matches!(part.form, Form::Number(_))));
    let mut slips: Vec<Planted> = numbers
        .filter(|own| !own.is_pi() && own.constant() != Some(0.0))
        .take(MOST_OPERANDS)
        .map(|own| Planted::new(own.span, Aspect::Digits, Change::Scale(WRONG_DIGIT)))
        .collect();
    let matters = |slip: &Planted| {
        let values = value(side).zip(slip.made_in(side).as_ref().and_then(value));
        values.is_some_and(|(right, wrong)| (wrong / right - 1.0).abs() > LEAST_EFFECT)
    };
    let at = slips.iter().position(matters).unwrap_or(0);
    (at < slips.len()).then(|| slips.swap_remove(at))
}

fn has_kind(part: &&Expression) -> bool {
    matches!(&part.form, Form::Measured(_, unit) if !unit.dimension().is_dimensionless())
}

/// In the unit of its last quantity. That gains a length and, unless it is only converted, loses a "per second".
fn in_unit(side: &Expression, is_result: bool, is_converted: bool) -> impl Iterator<Item = Planted> {
    let quantity = if is_result { side.parts().find(has_kind) } else { side.parts().filter(has_kind).last() };
    let is_rate =
        |own: &&Expression| matches!(&own.form, Form::Measured(_, unit) if unit.dimension().has_time());
    let slips = [(quantity, "m"), (quantity.filter(|own| is_rate(own) && !is_converted), "s")];
    slips
        .into_iter()
        .filter_map(|(own, unit)| Some(Planted::new(own?.span, Aspect::Unit, Change::Multiply(unit))))
}

fn in_size(result: &Expression) -> Option<Planted> {
    let (quantity, factor) = result.parts().find(has_kind).map_or((result, 10.0), |own| (own, 1e3));
    let number = quantity.parts().find(|part| matches!(part.form, Form::Number(_)))?;
    let can_move = number.constant() != Some(0.0) && !number.is_pi();
    can_move.then(|| Planted::new(number.span, Aspect::Size, Change::Scale(factor)))
}

/// Those for the sides of one equation, in the order of their aspects.
pub(crate) fn slips_for(sides: &[&Expression], source: &str) -> Vec<Planted> {
    let numeric = sides.iter().filter(|side| !side.has_symbols()).count();
    // The 1 of `x/a + y/b = 1` is no result.
    let is_unity = |side: &Expression| numeric == 1 && side.constant() == Some(1.0);
    let mut found = Vec::new();
    for (index, &side) in sides.iter().enumerate() {
        let is_name = index == 0
            && bearing_parts(side).iter().all(|(part, _)| part.symbol().is_some() || part.is_applied());
        match side.has_symbols() {
            true if is_name => {}
            true => found.extend(in_formula(side, sides.len() > 2)),
            false if is_unity(side) => {}
            false => found.extend(in_digits(side)),
        }
    }
    match sides.last() {
        Some(formula) if formula.has_symbols() => {
            found.extend(
                formula.terms().pop().map(|term| Planted::new(term.span, Aspect::Sign, Change::Negate)),
            );
        }
        Some(numbers) if !is_unity(numbers) => {
            let is_lone = |side: &Expression| side.as_arithmetic(source).is_lone();
            let is_converted = sides.iter().nth_back(1).is_some_and(|own| is_lone(own));
            found.extend(in_unit(numbers, is_lone(numbers), is_converted));
            found.extend(in_size(numbers).filter(|_| is_lone(numbers)));
        }
        _ => {}
    }
    found.sort_by_key(|slip| slip.aspect);
    found
}
