//! Spellings that count only where a quantity is expected, as in a key or an answer. In running text they may be algebra.

use super::written::{WrittenQuantity, read_quantity};
use crate::number::{Numeral, read_literal, read_number, starts_literal};
use crate::syntax::{Cursor, Kind};
use crate::units::{Context, Notation, WrittenUnit, read_unit};
use crate::wording::quote;
use crate::{Code, Diagnostic};

const LONGEST_NUMERATOR: usize = 20;

/// Reads the quantity at the cursor, and passes it. Where there is none, the cursor stays.
pub(crate) fn read_answer_quantity(cursor: &mut Cursor<'_>, notation: &Notation) -> Option<WrittenQuantity> {
    read_fraction_of_units(cursor, notation)
        .or_else(|| read_broken_number(cursor, notation))
        .or_else(|| read_product(cursor, notation))
}

/// Also `9.8*m/s^2`, as algebra systems print it. In `2 \cdot g`, the italic letter is a symbol.
fn read_product(cursor: &mut Cursor<'_>, notation: &Notation) -> Option<WrittenQuantity> {
    let mut quantity = read_quantity(cursor, notation)?;
    let mut ahead = cursor.ahead(1);
    if quantity.unit.is_none()
        && matches!(cursor.kind(), Kind::Times | Kind::Dot)
        && ahead.kind() == Kind::Word
        && !(ahead.peek().is_italic() && ahead.peek().looks_like_variable())
        && let Some(unit) = read_unit(&mut ahead, notation, Context::Prose)
        && !unit.readings().is_empty()
    {
        (quantity.span, quantity.unit, *cursor) = (quantity.span.to(unit.span), Some(unit), ahead);
    }
    Some(quantity)
}

/// `\frac{9.8 m}{s^2}` or `(9.8 m)/(s^2)`: a number above the line, and only units below.
fn read_fraction_of_units(cursor: &mut Cursor<'_>, notation: &Notation) -> Option<WrittenQuantity> {
    let mut ahead = *cursor;
    let is_stacked = ahead.eat(Kind::Fraction);
    let (open, close) =
        if is_stacked { (Kind::OpenGroup, Kind::CloseGroup) } else { (Kind::Open, Kind::Close) };
    (ahead.eat(open) && starts_literal(ahead)).then_some(())?;
    // Most fractions have a number below the line, and need not be read twice.
    let is_line = |at: &usize| {
        ahead.nth(*at).kind == close && matches!(ahead.nth(at + 1).kind, Kind::OpenGroup | Kind::Slash)
    };
    let first_below = |at: usize| ahead.nth(at + 2 + usize::from(ahead.nth(at + 2).kind == Kind::Open));
    (1..LONGEST_NUMERATOR).filter(is_line).any(|at| first_below(at).kind == Kind::Word).then_some(())?;
    let above = read_product(&mut ahead, notation).filter(WrittenQuantity::has_unit)?;
    (ahead.eat(close) && (is_stacked || ahead.eat(Kind::Slash))).then_some(())?;
    let is_enclosed = ahead.eat(open);
    let below =
        read_unit(&mut ahead, notation, Context::Prose).filter(|_| !is_enclosed || ahead.eat(close))?;
    let ([top], [bottom]) = (above.units(), below.readings()) else { return None };
    let (unit, factor) = top.times(bottom, -1.0)?;
    let span = ahead.span_since(std::mem::replace(cursor, ahead));
    Some(WrittenQuantity { span, unit: Some(WrittenUnit::of(unit.scaled(factor)?, span)), ..above })
}

/// `3E 8 m/s` or an opening `2. 5 m`, which is refused whole so that no half of it is taken for the value.
fn read_broken_number(cursor: &mut Cursor<'_>, notation: &Notation) -> Option<WrittenQuantity> {
    let mut ahead = *cursor;
    let has_letter = (1..5).any(|at| cursor.nth(at).is("e"));
    let first = (starts_literal(ahead) && (has_letter || cursor.at == 0))
        .then(|| read_number(&mut ahead, notation.decimal))??;
    let is_broken = match ahead.kind() {
        Kind::Word => ahead.eat_if(|token| token.is("e") && !token.is_italic()),
        Kind::Period => cursor.at == 0 && !ahead.peek().spaced && ahead.eat(Kind::Period),
        _ => false,
    };
    (is_broken && (ahead.kind() == Kind::Digits || ahead.nth(1).is_glued(Kind::Digits))).then_some(())?;
    let mut quantity = read_quantity(&mut ahead, notation)?;
    let span = first.span.to(quantity.numeral.span);
    let message = format!(
        "{} may be one number or two; write it in one piece, as in `2.5e8`",
        quote(span.of(cursor.source()))
    );
    quantity.numeral =
        Numeral { span, number: Err(Diagnostic::error(Code::NumberUnreadable, span, message).into()) };
    quantity.span = ahead.span_since(std::mem::replace(cursor, ahead));
    Some(quantity)
}

/// The reach of `5 ± 0.5 m`, `(5.2 ± 0.3) × 10^4` or `5 m ± 2 %`, which is `written` and is all that is left of `text`.
pub(crate) fn read_uncertainty(
    text: Cursor<'_>,
    written: &WrittenQuantity,
    notation: &Notation,
) -> Option<f64> {
    let is_sign =
        |at: &usize| text.moved_to(*at).kind() == Kind::PlusMinus || text.moved_to(*at).peek().is("plus");
    // That of siunitx's `5.2(3)` counts in the last digits.
    let sign = (text.at..text.tokens().len())
        .find(is_sign)
        .filter(|&at| !text.tokens()[at].span.of(text.source()).starts_with('('))?;
    let (mut left, mut right) = (text.until(sign), text.moved_to(sign + 1));
    left.skip_while(|token| token.kind == Kind::Open || token.kind == Kind::Word);
    right.skip_while(|token| token.is_any(&["or", "minus"]));
    let (value, digits) =
        (written.number()?.value, read_number(&mut left, notation.decimal)?.number.ok()?.value);
    if value != digits && digits != 0.0 && left.kind() == Kind::End {
        // A power of ten after both belongs to both.
        let reach = starts_literal(right).then(|| read_literal(&mut right, notation.decimal).ok())??;
        return Some(reach.value * (value / digits).abs());
    }
    let reach = read_quantity(&mut right, notation)?;
    written.reach_of(&reach).or(Some(reach.number()?.value))
}
