//! The size of one vector is a scalar: `|\vec{B}|`, `(\nabla T/T)^2`. Nothing else that is done with vectors is read.

use super::{Flaw, Misread};
use crate::math::symbol::Symbol;
use crate::math::tree::{Expression, Form, Operator};
use crate::syntax::VECTOR;

pub(super) const NABLA: &str = "∇";

fn is_vector(symbol: &Symbol) -> bool {
    symbol.name.contains(VECTOR) || symbol.name.starts_with(NABLA)
}

/// Whether it has a direction.
fn has_direction(part: &Expression) -> Result<bool, Misread> {
    let children = part.children().iter().map(has_direction).collect::<Result<Vec<bool>, _>>()?;
    match (&part.form, &children[..]) {
        (Form::Symbol(symbol), _) => Ok(is_vector(symbol)),
        _ if !children.contains(&true) || part.is_absolute() => Ok(false),
        (Form::Binary(Operator::Raise, sides), [true, false]) if sides[1].constant() == Some(2.0) => {
            Ok(false)
        }
        (Form::Negated(_), _) | (Form::Binary(Operator::Multiply, _), [false, true]) => Ok(true),
        (Form::Binary(Operator::Multiply | Operator::Divide, _), [true, false]) => Ok(true),
        _ => Err(Flaw::NoScalar.at(part.span)),
    }
}

/// With each vector under the name of its size.
pub(super) fn as_scalar(formula: Expression) -> Result<Expression, Misread> {
    if !formula.symbols().any(is_vector) {
        return Ok(formula);
    } else if has_direction(&formula)? {
        return Err(Flaw::NoScalar.at(formula.span));
    }
    Ok(formula.rewritten(&mut |part| {
        let Symbol { name, span } = part.symbol()?;
        Some(Expression {
            span: part.span,
            form: Form::Symbol(Symbol { name: name.replace(VECTOR, ""), span: *span }.into()),
        })
    }))
}
