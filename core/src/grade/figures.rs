//! How many significant figures a reply shows.

use std::ops::RangeInclusive;

use crate::math::quantity::WrittenQuantity;
use crate::number::Decimal;

/// The counts that the number can be taken to show: `1200` may have two to four. `None` for a fraction or the like.
pub(super) fn shown(
    quantity: &WrittenQuantity,
    reply: &str,
    decimal: Option<Decimal>,
) -> Option<RangeInclusive<usize>> {
    let numeral = &quantity.numeral;
    let figures = numeral.number.as_ref().ok()?.figures()?;
    let written = numeral.span.of(reply);
    let written = &written[written.find(|c: char| c.is_ascii_digit())?..];
    let digits = &written[..written
        .find(|c: char| !c.is_ascii_digit() && !".,{}\\!' \u{202F}".contains(c))
        .unwrap_or(written.len())];
    if digits.contains(if decimal == Some(Decimal::Comma) { ',' } else { '.' }) {
        return Some(figures..=figures);
    }
    let digits: String =
        digits.chars().filter(char::is_ascii_digit).skip_while(|&digit| digit == '0').collect();
    // The point of `1200. J` is there to make the zeros count.
    let has_point = numeral.span.end < quantity.span.end && reply[numeral.span.end..].starts_with('.');
    Some(if has_point { digits.len() } else { digits.trim_end_matches('0').len() }..=digits.len())
}
