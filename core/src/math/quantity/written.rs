//! One quantity as it is written: `3.96 kW`, `$5`, `9.81 ± 0.02 m/s²`, `5 ft 11 in`.

use std::sync::LazyLock;

use super::Quantity;
use super::answers::read_answer_quantity;
use super::money::read_money;
use super::qualifiers::{add_fraction, add_late_divisor, read_late_sign};
use crate::number::{Number, Numeral, read_number, read_number_in_words, starts_literal};
use crate::syntax::{Cursor, Kind, Token, tokenize};
use crate::units::Notation;
use crate::units::{self, Context, WrittenUnit, read_unit};
use crate::wording::quote;
use crate::{Code, Diagnostic, Dimension, Span, Unit};

/// The units that are written one after another, largest first, for one quantity.
const COMPOUNDS: &[&[&str]] = &[
    &["yr", "mo", "wk", "d", "h", "min", "s", "ms"],
    &["mi", "yd", "ft", "in"],
    &["st", "lb", "oz"],
    &["km", "m", "cm", "mm"],
    &["t", "kg", "g"],
    &["L", "mL"],
    &["USD", "¢"],
    &["°", "arcmin", "arcsec"],
];

/// A quantity as it stands in the text, readable or not.
#[derive(Clone, Debug)]
pub(crate) struct WrittenQuantity {
    pub span: Span,
    pub numeral: Numeral,
    pub unit: Option<WrittenUnit>,
    /// Whether `pH` stands before it, which is as much a label as a unit.
    pub is_ph: bool,
}

impl WrittenQuantity {
    /// The one reading, or why there is not exactly one.
    pub(crate) fn quantity(&self, source: &str) -> Result<Quantity, Diagnostic> {
        let number = self.numeral.read()?.value;
        let unit = self.unit.as_ref().map(|unit| unit.unit(source).cloned()).transpose()?;
        Ok(Quantity::new(number, unit.unwrap_or(Unit::ONE)))
    }

    pub(crate) fn number(&self) -> Option<Number> {
        self.numeral.number.as_ref().ok().copied()
    }

    /// Every reading of the unit; a bare number has one.
    pub(crate) fn units(&self) -> &[Unit] {
        static BARE: [Unit; 1] = [Unit::ONE];
        self.unit.as_ref().map_or(&BARE, WrittenUnit::readings)
    }

    pub(crate) fn may_be(&self, dimension: &Dimension) -> bool {
        self.units().iter().any(|unit| unit.dimension() == dimension)
    }

    pub(crate) fn shares_kind_with(&self, other: &Self) -> bool {
        other.units().iter().any(|unit| self.may_be(unit.dimension()))
    }

    /// How far an uncertainty reaches, in this quantity's unit. `None` if it is of another kind.
    pub(crate) fn reach_of(&self, uncertainty: &Self) -> Option<f64> {
        let (size, own) = (uncertainty.number()?.value, self.units().first()?);
        match uncertainty.units().first()? {
            unit if unit == own || unit.is_bare() => Some(size),
            unit if Unit::named("%").as_ref() == Some(unit) => {
                Some(size / 100.0 * self.number()?.value.abs())
            }
            unit => (unit.dimension() == own.dimension()).then(|| size * unit.ratio_to(own).value()),
        }
    }

    /// Whether a unit was read that is more than a counted thing.
    pub(crate) fn has_unit(&self) -> bool {
        self.units().iter().any(|unit| !unit.is_bare())
    }
}

/// Reads the whole of `text` as a quantity.
pub(crate) fn read_whole(text: &str, notation: &Notation) -> Result<WrittenQuantity, Diagnostic> {
    read_rest(Cursor::new(text, &tokenize(text)), notation)
}

/// Reads all that is left as a quantity.
pub(crate) fn read_rest(mut cursor: Cursor<'_>, notation: &Notation) -> Result<WrittenQuantity, Diagnostic> {
    let text = cursor.source();
    cursor.skip_while(|token| token.is_break() || token.is_box() || token.kind == Kind::Equals);
    let is_ph = cursor.eat_if(|token| token.text == "pH");
    let start = cursor;
    let quantity = read_answer_quantity(&mut cursor, notation);
    let Some(mut quantity) = quantity else {
        let message = match text.trim() {
            "" => "no quantity is written here".to_owned(),
            _ => format!("{} does not start with a number", quote(text)),
        };
        return Err(Diagnostic::error(Code::NumberUnreadable, Span::new(0, text.len()), message));
    };
    cursor.eat(Kind::Period);
    cursor.skip_while(Token::is_break);
    if cursor.kind() != Kind::End {
        // No prose is allowed here, so all that follows the number must be its unit.
        let mut after_number = start;
        after_number.skip_while(|token| token.span.start < quantity.numeral.span.end);
        let unit = units::read_whole(after_number, notation);
        quantity.span = quantity.span.to(unit.span);
        quantity.unit = Some(unit);
    } else if is_ph && quantity.unit.is_none() {
        quantity.unit = Unit::named("pH").map(|unit| WrittenUnit::of(unit, start.back(1).span));
    }
    Ok(quantity)
}

/// Reads the quantity at the cursor, and passes it. Where there is none, the cursor stays.
pub(crate) fn read_quantity(cursor: &mut Cursor<'_>, notation: &Notation) -> Option<WrittenQuantity> {
    let start = *cursor;
    let mut ahead = start;
    let (numeral, unit) = match read_money(&mut ahead, notation) {
        Some(money) => money,
        None => {
            let numeral =
                read_number(&mut ahead, notation.decimal).or_else(|| read_number_in_words(&mut ahead))?;
            (numeral, None)
        }
    };
    let is_ph =
        start.back(1).text == "pH" || (start.back(2).text == "pH" && start.back(1).kind != Kind::Digits);
    let mut quantity = WrittenQuantity { span: numeral.span, numeral, unit, is_ph };
    // In working, most numbers end at a sign or a bracket.
    if quantity.unit.is_none()
        && matches!(
            ahead.kind(),
            Kind::End | Kind::Close | Kind::CloseGroup | Kind::Equals | Kind::Plus | Kind::Times | Kind::Dot
        )
    {
        *cursor = ahead;
        return Some(quantity);
    }
    if quantity.unit.is_none() {
        add_fraction(&mut ahead, &mut quantity);
        skip_uncertainty(&mut ahead, notation, false);
        // In `5.2 ± 3 % m`, the per cent is the uncertainty's.
        let is_uncertain =
            start.tokens()[start.at..ahead.at].iter().any(|token| token.kind == Kind::PlusMinus);
        let mut after_share = ahead.ahead(1);
        if is_uncertain
            && ahead.peek().is("%")
            && after_share.kind() == Kind::Word
            && read_unit(&mut after_share, notation, Context::Prose)
                .is_some_and(|unit| !unit.readings().is_empty())
        {
            ahead.bump();
        }
        // `3/4 of a kilogram`
        let is_part = ahead.peek().is("of")
            && ahead.nth(1).is_any(&["a", "an"])
            && quantity.number().is_some_and(|number| number.value < 1.0);
        let mut after = ahead.ahead(if is_part { 2 } else { 0 });
        quantity.unit = read_following_unit(&mut after, notation).inspect(|_| ahead = after);
    }
    if quantity.unit.is_some() {
        add_fraction(&mut ahead, &mut quantity);
        add_late_divisor(&mut ahead, &mut quantity, notation);
        while add_smaller_part(&mut ahead, &mut quantity, notation).is_some() {}
        skip_uncertainty(&mut ahead, notation, true);
    }
    read_late_sign(&mut ahead, &mut quantity, notation);
    quantity.span = ahead.span_since(start);
    *cursor = ahead;
    Some(quantity)
}

/// The unit after a number, also across the hyphen of `262-Hz`, the point of `100. g`, the edge of
/// a table cell or a line break.
fn read_following_unit(cursor: &mut Cursor<'_>, notation: &Notation) -> Option<WrittenUnit> {
    if let Some(unit) = read_unit(cursor, notation, Context::Prose) {
        return Some(unit);
    }
    let (mut ahead, gap) = (cursor.ahead(1), cursor.peek());
    let first = ahead.peek();
    let is_bridge = match gap.kind {
        Kind::Minus => !gap.spaced && !first.spaced && !first.is_italic(),
        // A name with a capital starts the next sentence.
        Kind::Period => {
            !gap.spaced
                && cursor.back(2).kind != Kind::Period
                && (first.starts_lowercase() || first.text.len() < 4)
        }
        Kind::Line | Kind::Bar => true,
        Kind::Paragraph => cursor.back(1).style.math,
        _ => false,
    };
    let unit = (is_bridge && first.kind == Kind::Word)
        .then(|| read_unit(&mut ahead, notation, Context::Prose))??;
    let stands_alone = ahead.peek().ends_clause();
    let is_certain = match gap.kind {
        Kind::Minus => true,
        Kind::Bar => ahead.kind() == Kind::Bar,
        _ => stands_alone || (first.starts_lowercase() && ahead.kind() == Kind::Word),
    };
    (is_certain && !unit.readings().is_empty()).then(|| {
        *cursor = ahead;
        unit
    })
}

fn skip_uncertainty(cursor: &mut Cursor<'_>, notation: &Notation, with_unit: bool) {
    let mut ahead = *cursor;
    // `5.0 ± 0.1 (stat) ± 0.2 (syst)`
    let pass_source = |cursor: &mut Cursor<'_>| {
        let is_source = cursor.kind() == Kind::Open && cursor.nth(1).is_any(&["stat", "sys", "syst"]);
        let close = (2..4).find(|&at| cursor.nth(at).kind == Kind::Close).filter(|_| is_source);
        cursor.at += close.map_or(0, |at| at + 1);
    };
    pass_source(&mut ahead);
    ahead.eat_if(|token| token.kind == Kind::Comma && cursor.nth(1).is("plus"));
    let is_in_words = ahead.peek().is("plus") && ahead.nth(1).is("or") && ahead.nth(2).is("minus");
    ahead.at += if is_in_words { 3 } else { 0 };
    if (is_in_words || ahead.eat(Kind::PlusMinus))
        && starts_literal(ahead)
        && read_number(&mut ahead, notation.decimal).is_some()
    {
        if with_unit {
            read_unit(&mut ahead, notation, Context::Prose);
        }
        pass_source(&mut ahead);
        *cursor = ahead;
    }
}

/// The place of `unit` in a row of [`COMPOUNDS`].
fn rank(row: usize, unit: &Unit) -> Option<usize> {
    static UNITS: LazyLock<Vec<Vec<Unit>>> = LazyLock::new(|| {
        COMPOUNDS
            .iter()
            .map(|row| row.iter().filter_map(|spelling| Unit::named(spelling)).collect())
            .collect()
    });
    UNITS[row]
        .iter()
        .position(|other| other.dimension() == unit.dimension() && other.factor() == unit.factor())
}

/// Adds the `11 in` of `5 ft 11 in`. The sum is kept in the first unit.
fn add_smaller_part(
    cursor: &mut Cursor<'_>,
    quantity: &mut WrittenQuantity,
    notation: &Notation,
) -> Option<()> {
    let mut ahead = *cursor;
    let has_comma = ahead.eat(Kind::Comma);
    ahead.eat_if(|token| token.is("and") || (token.is_glued(Kind::Minus) && cursor.back(1).is("′")));
    (starts_literal(ahead) && !cursor.at_box_end()).then_some(())?;
    let ([first], sum) = (quantity.units(), quantity.number()?) else { return None };
    let row = (0..COMPOUNDS.len()).find(|&row| first.is_simple() && rank(row, first).is_some())?;
    let largest = COMPOUNDS[row][0];
    // Metric lengths and masses with a comma between them are a list.
    (!has_comma || !["km", "t", "L"].contains(&largest)).then_some(())?;
    let part = read_number(&mut ahead, notation.decimal)?.number.ok()?;
    let unit = match (largest, ahead.peek().text.as_ref()) {
        ("°", mark @ ("′" | "″")) => {
            ahead.bump();
            Unit::named(if mark == "′" { "arcmin" } else { "arcsec" })?
        }
        // `1h30`
        ("yr", _)
            if first.factor() == 3600.0
                && cursor.peek().text.len() == 2
                && !cursor.peek().spaced
                && ahead.peek().ends_clause() =>
        {
            Unit::named("min")?
        }
        // The `m` of `1h 30m`.
        ("yr", "m") if first.factor() == 3600.0 => {
            ahead.bump();
            Unit::named("min")?
        }
        _ => read_unit(&mut ahead, notation, Context::Prose)?.readings().first()?.clone(),
    };
    let step = unit.convert(part.value, first);
    // Each part is whole until the last, and smaller than one of the unit before it.
    let is_first_part = quantity.numeral.span.end <= quantity.unit.as_ref()?.span.start;
    let in_order = unit.is_simple() && rank(row, &unit)? > rank(row, first)? && step < 1.0;
    (in_order && (sum.value.fract() == 0.0 || !is_first_part)).then_some(())?;
    let value = sum.value + step.copysign(sum.value);
    quantity.numeral.number = Ok(Number { value, rounding: unit.convert(part.rounding, first) });
    quantity.numeral.span.end = ahead.back(1).span.end;
    *cursor = ahead;
    Some(())
}
