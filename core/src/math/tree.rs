//! The tree of an expression, and the ways to take it apart.

use std::f64::consts::PI;

pub(crate) use super::functions::Function;
use super::symbol::Symbol;
use crate::number::Number;
use crate::{Span, Unit};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Raise,
}

/// What a formula may do that arithmetic cannot work out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operation {
    /// Something that is not understood, with those of its parts that are.
    Unread,
    /// The likelier of two ways to read its markup.
    Likely,
    /// Of its operand. With none, it is the `d` of `d/dt`.
    Differential,
    /// Its operand holds the differentials.
    Integral {
        has_limits: bool,
    },
    /// A sum over an index, a mean, a change, a limit or a real part.
    Aggregate,
    /// `∇`, as a factor.
    Nabla,
    PlusMinus,
    /// A function of a pure number, such as `erf`.
    Function,
    /// A symbol or a derivative, and its arguments: `v(t)`.
    Applied,
    /// A symbol and a bracket that may be its argument or a factor: `v(t - t_0)`.
    AppliedOrTimes,
    /// A quantity among numbers. Among symbols, its unit may be one of them, or belong to more than it.
    AmongNumbers,
    /// Two resistances, side by side.
    Parallel,
}

#[derive(Clone, Debug)]
pub(crate) enum Form {
    Number(Number),
    Symbol(Box<Symbol>),
    /// A number or a bracket, with a unit after it.
    Measured(Box<Expression>, Unit),
    Negated(Box<Expression>),
    Binary(Operator, Box<[Expression; 2]>),
    Call(Function, Box<Expression>),
    Operation(Operation, Vec<Expression>),
}

#[derive(Clone, Debug)]
pub(crate) struct Expression {
    pub span: Span,
    pub form: Form,
}

/// One factor of a product, with the power that it has there.
#[derive(Clone, Copy)]
pub(crate) struct Factor<'e> {
    pub base: &'e Expression,
    pub power: f64,
}

impl Expression {
    pub(crate) fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Self { span: left.span.to(right.span), form: Form::Binary(operator, Box::new([left, right])) }
    }

    pub(crate) fn operation(operation: Operation, span: Span, operands: Vec<Self>) -> Self {
        Self { span, form: Form::Operation(operation, operands) }
    }

    pub(crate) fn unread(span: Span, parts: Vec<Self>) -> Self {
        Self::operation(Operation::Unread, span, parts)
    }

    pub(crate) fn is_differential(&self) -> bool {
        matches!(self.form, Form::Operation(Operation::Differential, _))
    }

    pub(crate) fn exact(value: f64, span: Span) -> Self {
        Self { span, form: Form::Number(Number::exact(value)) }
    }

    pub(crate) fn is_applied(&self) -> bool {
        matches!(self.form, Form::Operation(Operation::Applied, _))
    }

    pub(crate) fn is_absolute(&self) -> bool {
        matches!(self.form, Form::Call(Function::Absolute, _))
    }

    pub(crate) fn is_factorial(&self) -> bool {
        matches!(self.form, Form::Call(function, _) if function.name().is_none())
    }

    pub(crate) fn is_unread(&self) -> bool {
        matches!(self.form, Form::Operation(Operation::Unread, _))
    }

    /// Widens it and its first symbol, to take in a prefix such as `Δ`.
    pub(super) fn start_at(&mut self, start: usize) {
        self.span.start = start.min(self.span.start);
        match &mut self.form {
            Form::Symbol(symbol) => symbol.span.start = self.span.start,
            Form::Binary(_, sides) => sides[0].start_at(start),
            Form::Operation(_, operands) => {
                operands.iter_mut().take(1).for_each(|first| first.start_at(start))
            }
            _ => {}
        }
    }

    pub(crate) fn children(&self) -> &[Self] {
        match &self.form {
            Form::Number(_) | Form::Symbol(_) => &[],
            Form::Measured(inner, _) | Form::Negated(inner) | Form::Call(_, inner) => {
                std::slice::from_ref(inner)
            }
            Form::Binary(_, sides) => &sides[..],
            Form::Operation(_, operands) => operands,
        }
    }

    /// Itself and all below it, from left to right, without what is inside a part that `is_whole`.
    fn parts_down_to(&self, is_whole: fn(&Self) -> bool) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let part = waiting.pop()?;
            waiting.extend(part.children().iter().rev().filter(|_| !is_whole(part)));
            Some(part)
        })
    }

    pub(crate) fn parts(&self) -> impl Iterator<Item = &Self> {
        self.parts_down_to(|_| false)
    }

    /// Its numbers, each with its sign and its unit. A fixed power is part of the formula, and none of them.
    pub(crate) fn operands(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            loop {
                let part = waiting.pop()?;
                match &part.form {
                    _ if part.is_lone() => return Some(part),
                    Form::Binary(Operator::Raise, sides) if sides[1].constant().is_some() => {
                        waiting.push(&sides[0])
                    }
                    _ => waiting.extend(part.children().iter().rev()),
                }
            }
        })
    }

    pub(crate) fn symbols(&self) -> impl Iterator<Item = &Symbol> {
        self.parts().filter_map(Self::symbol)
    }

    pub(crate) fn has_symbols(&self) -> bool {
        self.symbols().next().is_some()
    }

    pub(crate) fn symbol(&self) -> Option<&Symbol> {
        match &self.form {
            Form::Symbol(symbol) => Some(symbol),
            _ => None,
        }
    }

    /// A copy in which each part that `replace` knows has given way to what that returns.
    pub(crate) fn rewritten(&self, replace: &mut impl FnMut(&Self) -> Option<Self>) -> Self {
        replace(self).unwrap_or_else(|| {
            let form = match &self.form {
                Form::Number(_) | Form::Symbol(_) => self.form.clone(),
                Form::Measured(inner, unit) => Form::Measured(inner.rewritten(replace).into(), unit.clone()),
                Form::Negated(inner) => Form::Negated(inner.rewritten(replace).into()),
                Form::Call(function, inner) => Form::Call(*function, inner.rewritten(replace).into()),
                Form::Operation(operation, operands) => {
                    Form::Operation(*operation, operands.iter().map(|own| own.rewritten(replace)).collect())
                }
                Form::Binary(operator, sides) => Form::Binary(
                    *operator,
                    Box::new([sides[0].rewritten(replace), sides[1].rewritten(replace)]),
                ),
            };
            Self { span: self.span, form }
        })
    }

    /// If it is one number: where that is, with its sign, and its unit.
    pub(crate) fn lone(&self) -> Option<(&Self, Option<&Unit>)> {
        match &self.form {
            Form::Measured(number, unit) => number.written_number().map(|_| (number.as_ref(), Some(unit))),
            _ => self.written_number().map(|_| (self, None)),
        }
    }

    pub(crate) fn is_lone(&self) -> bool {
        self.lone().is_some()
    }

    /// Without its sign.
    pub(crate) fn written_number(&self) -> Option<Number> {
        match &self.form {
            Form::Number(number) => Some(*number),
            Form::Negated(operand) => operand.written_number(),
            _ => None,
        }
    }

    /// The value of a number, or of a fraction of two.
    pub(crate) fn constant(&self) -> Option<f64> {
        match &self.form {
            Form::Number(number) => Some(number.value),
            Form::Negated(operand) => operand.constant().map(|value| -value),
            Form::Binary(Operator::Divide, sides) => Some(sides[0].constant()? / sides[1].constant()?),
            _ => None,
        }
    }

    /// π or 2π, however it is rounded.
    pub(crate) fn is_pi_or_turn(&self) -> bool {
        self.is_pi() || self.written_number().is_some_and(|number| (number.value - 2.0 * PI).abs() < 0.004)
    }

    /// π, however it is rounded.
    pub(crate) fn is_pi(&self) -> bool {
        self.written_number().is_some_and(|number| (number.value - PI).abs() < 0.002)
    }

    /// `10^3`, with or without a unit.
    pub(crate) fn is_power_of_ten(&self) -> bool {
        match &self.form {
            Form::Measured(number, _) => number.is_power_of_ten(),
            Form::Binary(Operator::Raise, sides) => {
                sides[0].written_number().is_some_and(|base| base.value == 10.0)
            }
            _ => false,
        }
    }

    pub(crate) fn is_sum(&self) -> bool {
        matches!(self.form, Form::Binary(Operator::Add | Operator::Subtract, _))
    }

    /// The terms of a sum, or else itself.
    pub(crate) fn terms(&self) -> Vec<&Self> {
        self.parts_down_to(|part| !part.is_sum()).filter(|part| !part.is_sum()).collect()
    }

    /// The factors of a product, without their signs, or else itself.
    pub(crate) fn factors(&self) -> Vec<Factor<'_>> {
        let (mut waiting, mut found) = (vec![Factor { base: self, power: 1.0 }], Vec::new());
        while let Some(factor @ Factor { base, power }) = waiting.pop() {
            match &base.form {
                Form::Binary(operator @ (Operator::Multiply | Operator::Divide), sides) => {
                    let sign = if *operator == Operator::Divide { -1.0 } else { 1.0 };
                    waiting.push(Factor { base: &sides[1], power: sign * power });
                    waiting.push(Factor { base: &sides[0], power });
                }
                Form::Binary(Operator::Raise, sides) if let Some(exponent) = sides[1].constant() => {
                    // `10^5` is one number, and `10^2` may be a square.
                    match base.is_power_of_ten() && ![2.0, 0.5].contains(&exponent) {
                        true => found.push(factor),
                        false => waiting.push(Factor { base: &sides[0], power: exponent * power }),
                    }
                }
                Form::Negated(operand) if !base.is_lone() => waiting.push(Factor { base: operand, power }),
                _ => found.push(factor),
            }
        }
        found
    }

    /// `20 / 3600 m/s`, with its one unit taken to be that of the whole and not of the last number.
    pub(crate) fn with_unit_on_all(&self) -> Option<Self> {
        let mut measured = self.parts().filter(|part| matches!(part.form, Form::Measured(..)));
        let last = measured.next().filter(|last| last.span.end == self.span.end && last.span != self.span)?;
        let Form::Measured(number, unit) = &last.form else { return None };
        (!unit.dimension().is_dimensionless() && measured.next().is_none()).then_some(())?;
        let bare = self.rewritten(&mut |part| std::ptr::eq(part, last).then(|| (**number).clone()));
        Some(Self { span: self.span, form: Form::Measured(bare.into(), unit.clone()) })
    }

    /// The same for working with values. `v(t)` is one symbol there, `m(a + b)` a product, and a value that is followed
    /// by its uncertainty just that value.
    pub(crate) fn as_arithmetic(&self, source: &str) -> Self {
        let has_symbols = self.has_symbols();
        let read = self.rewritten(&mut |part| match (&part.form, part.children()) {
            (Form::Operation(Operation::AmongNumbers, _), [quantity]) if !has_symbols => {
                Some(Self { span: part.span, ..quantity.as_arithmetic(source) })
            }
            (Form::Operation(Operation::AppliedOrTimes, _), [left, right]) => Some(Self::binary(
                Operator::Multiply,
                left.as_arithmetic(source),
                right.as_arithmetic(source),
            )),
            (Form::Operation(Operation::Applied, _), [function, arguments]) => {
                let arguments = arguments.span.of(source).replace([' ', '(', ')'], "");
                let name = format!("{}({arguments})", function.symbol()?.name);
                Some(Self { span: part.span, form: Form::Symbol(Symbol { name, span: part.span }.into()) })
            }
            _ => None,
        });
        match (&read.form, read.children()) {
            (
                Form::Binary(Operator::Add, _),
                [value, Self { form: Form::Operation(Operation::PlusMinus, spread), .. }],
            ) if value.as_written().zip(spread[0].as_written()).is_some_and(|(own, spread)| {
                !own.unit.is_bare() && (spread.unit != own.unit || spread.number < own.number.abs())
            }) =>
            {
                value.clone()
            }
            _ => read,
        }
    }

    /// Whether all of it has a value, once its symbols have.
    pub(crate) fn is_arithmetic(&self) -> bool {
        self.parts().all(|part| {
            matches!(part.form, Form::Operation(Operation::Likely | Operation::Parallel, _))
                || !matches!(part.form, Form::Operation(..))
        })
    }

    /// The same with the unit of each fraction such as `1/2 kg` taken to be that of the fraction.
    pub(crate) fn with_units_on_fractions(&self, source: &str) -> Self {
        self.rewritten(&mut |part| {
            let Form::Binary(Operator::Divide, sides) = &part.form else { return None };
            let is_tight = source.get(sides[0].span.end..sides[1].span.start) == Some("/");
            let ([above, below], unit) = ([sides[0].lone()?, sides[1].lone()?], sides[1].lone()?.1?);
            let fraction = Self::binary(Operator::Divide, above.0.clone(), below.0.clone());
            // The brackets of `1/(4 s)` keep the unit below the line.
            let is_bracketed = sides[1].span.start < below.0.span.start;
            let is_fraction =
                is_tight && !is_bracketed && above.1.is_none() && !unit.dimension().is_dimensionless();
            is_fraction.then(|| Self { span: part.span, form: Form::Measured(fraction.into(), unit.clone()) })
        })
    }
}
