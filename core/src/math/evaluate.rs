//! The value of a text that is all arithmetic.

use super::grammar::{Standing, read_expression};
use super::tree::Expression;
use super::value::Convention;
use crate::math::quantity::read_whole;
use crate::syntax::{Cursor, Kind, Token, tokenize};
use crate::units::Notation;
use crate::wording::quote;
use crate::{Code, Diagnostic, Quantity, Span, Unit};

/// The value of the whole of `text`. Of a chain such as `P = 2 V × 3 A = 6 W`, the first numeric side counts.
pub(crate) fn evaluate(text: &str, notation: &Notation) -> Result<Quantity, Diagnostic> {
    let alone = read_whole(text, notation).and_then(|written| written.quantity(text));
    let tokens = tokenize(text);
    let mut fault = None;
    for side in tokens.split(|token| token.kind == Kind::Equals).filter(|side| !side.is_empty()) {
        let mut cursor = Cursor::new(text, side);
        cursor.skip_while(Token::is_break);
        let read = read_expression(&mut cursor, notation, Standing::Alone);
        cursor.eat(Kind::Period);
        cursor.skip_while(Token::is_break);
        match read {
            Ok(expression) if cursor.kind() == Kind::End => {
                return expression
                    .with_units_on_fractions(text)
                    .value(Convention::STRICT)
                    .map(|value| value.to(&unit_after_turns(&expression, &value.unit)).into_quantity())
                    .or_else(|fault| alone.map_err(|_| fault.worded(text)));
            }
            Ok(_) => fault = Some(stray(cursor, notation)),
            Err(error) => fault = Some(error),
        }
    }
    let empty =
        || Diagnostic::error(Code::NumberUnreadable, Span::new(0, text.len()), "no quantity is written here");
    alone.map_err(|_| fault.unwrap_or_else(empty))
}

/// The unit for the value of `expression`, whose operands give `unit`. `2π × 50 Hz` and `100 rad/s / 2π` have made the
/// step between cycles and radians, which no later conversion may repeat.
pub(crate) fn unit_after_turns(expression: &Expression, unit: &Unit) -> Unit {
    let pis: f64 = expression
        .factors()
        .iter()
        .filter(|factor| factor.base.is_pi_or_turn())
        .map(|factor| factor.power)
        .sum();
    let is_converted = unit.counts_turns() && pis == if unit.counts_cycles() { 1.0 } else { -1.0 };
    is_converted.then(|| unit.plain_rate()).flatten().unwrap_or_else(|| unit.clone())
}

/// The tree of a text that is all one expression.
pub(crate) fn arithmetic(text: &str, notation: &Notation) -> Option<Expression> {
    let tokens = tokenize(text);
    let read = |side| {
        let mut cursor = Cursor::new(text, side);
        read_expression(&mut cursor, notation, Standing::Alone).ok().filter(|_| cursor.peek().ends_clause())
    };
    tokens.split(|token| token.kind == Kind::Equals).find_map(read)
}

/// What is wrong with the token at which an expression stopped short.
pub(super) fn stray(cursor: Cursor<'_>, notation: &Notation) -> Diagnostic {
    let as_unit = crate::units::read_whole(cursor.until(cursor.at + 1), notation).unit(cursor.source()).err();
    as_unit.filter(|_| cursor.kind() == Kind::Word).unwrap_or_else(|| {
        let span = cursor.span_here();
        Diagnostic::error(
            Code::NumberUnreadable,
            span,
            format!("{} cannot be part of the arithmetic here", quote(span.of(cursor.source()))),
        )
    })
}
