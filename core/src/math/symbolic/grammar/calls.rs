//! A function and its argument, with or without brackets: `sin^2 θ`, `ln(a/b)`, `cos 30°`.

use std::f64::consts::TAU;

use super::{DEGREE, Flaw, Parser, Read, Shape, raised, times};
use crate::math::symbol::ANGLES;
use crate::math::tree::{Expression, Form, Function, Operator};
use crate::syntax::Kind;

impl Parser<'_> {
    pub(super) fn call(&mut self, mut function: Function) -> Read {
        let start = self.at;
        self.at += 1;
        let mut power = None;
        if self.eat(Kind::Caret) {
            let is_negative = self.eat(Kind::Minus);
            let raised = self.argument()?;
            // `sin^{-1}` is the inverse, and `sin^2` a square.
            match raised.constant().map(|own| if is_negative { -own } else { own }) {
                Some(-1.0) => {
                    function =
                        function.any_inverse().ok_or_else(|| Flaw::UnknownSign.at(self.span_since(start)))?
                }
                _ if is_negative => return Err(Flaw::UnknownSign.at(self.span_since(start))),
                _ => power = Some(raised),
            }
        }
        let is_logarithm = function.is_logarithm();
        let argument = match self.shape() {
            Some(Shape::Open(_) | Shape::Sign(Kind::Bar)) => self.argument()?,
            _ => {
                let first = self.signed()?;
                // `sin 2ωt`, but not `sin θ mg`, `ln 2 kT` or `cos 30° mg`.
                self.open_run(first, |parser, run| {
                    let is_in_degrees = matches!(parser.pieces[parser.at - 1].shape, Shape::Degree);
                    let is_whole = is_angle(run)
                        || is_in_degrees
                        || is_logarithm && run.is_lone() && parser.is_set_off();
                    parser.has_simple_factor() && !is_whole
                })?
            }
        };
        let argument =
            if matches!(function, Function::Circular(_)) { in_radians(argument) } else { argument };
        let call = Expression { span: self.span_since(start), form: Form::Call(function, argument.into()) };
        Ok(power.into_iter().fold(call, raised))
    }
}

/// A term of an angle that is a number, and over a full turn, is in degrees: `sin(90 - θ)`.
fn in_radians(Expression { span, form }: Expression) -> Expression {
    let form = match form {
        Form::Number(number) if number.value > TAU => {
            return times(Expression { span, form }, Expression::exact(DEGREE, span));
        }
        Form::Negated(inside) => Form::Negated(in_radians(*inside).into()),
        Form::Binary(sign @ (Operator::Add | Operator::Subtract), terms) => {
            Form::Binary(sign, terms.map(in_radians).into())
        }
        form => form,
    };
    Expression { span, form }
}

fn is_angle(factor: &Expression) -> bool {
    let last = factor.symbols().last().and_then(|own| own.name.trim_start_matches('Δ').chars().next());
    last.is_some_and(|letter| ANGLES.contains(letter))
}
