//! Tokens to units: an expression grammar over a table of named units.

mod algebra;
mod ambiguity;
mod cyrillic;
mod dimension;
mod exponent;
mod extent;
mod familiar;
mod fault;
mod irregular;
mod kind;
mod measure;
mod notation;
mod parser;
mod prefix;
mod print;
mod reading;
mod sense;
mod table;
mod table_units;
#[cfg(test)]
mod tests;
mod word;

use std::sync::Arc;

pub use dimension::Dimension;
pub(crate) use dimension::Power;
pub(crate) use irregular::near_spelling;
pub(crate) use measure::Measure;
pub(crate) use notation::{CustomUnit, Notation, Region};
pub(crate) use reading::{Context, Reading, WrittenUnit, read_unit, read_whole};
pub(crate) use sense::impostor;
use table::{Named, TABLE};
pub(crate) use table_units::TableUnits;

use crate::Diagnostic;
use crate::scale::Scale;
use crate::syntax::{Cursor, tokenize};

#[derive(Clone, Debug, PartialEq)]
enum Atom {
    Named(Named),
    Custom(Arc<CustomUnit>),
    Number(f64),
}

impl Atom {
    fn measure(&self) -> Measure {
        match self {
            Self::Named(named) => TABLE.measure(*named),
            Self::Custom(custom) => custom.unit.measure,
            Self::Number(number) => Measure::number(Scale::of(*number)),
        }
    }

    fn is(&self, symbol: &str) -> bool {
        matches!(self, Self::Named(named) if named.row().symbols.first() == Some(&symbol))
    }
}

/// One factor of a unit.
#[derive(Clone, Debug, PartialEq)]
struct Term {
    atom: Atom,
    power: Power,
}

impl From<Atom> for Term {
    fn from(atom: Atom) -> Self {
        Self { atom, power: Power::ONE }
    }
}

/// How a unit of temperature is meant.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Origin {
    /// Counted from true zero, like the kelvin and every unit that is no temperature.
    Absolute,
    /// A point on a scale whose zero lies this many degrees above absolute zero.
    Shifted(f64),
    /// A difference of temperatures.
    Interval,
}

/// A unit: an SI scale and a [`Dimension`]. It prints in a standard spelling that reads back the same.
///
/// ```
/// use dimgrade_core::{Settings, Unit};
///
/// let unit = Unit::parse("kilowatt-hours", &Settings::default())?;
/// assert_eq!((unit.factor(), unit.kind().as_str()), (3_600_000.0, "an energy"));
/// # Ok::<(), dimgrade_core::Diagnostic>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Unit {
    terms: Vec<Term>,
    measure: Measure,
    origin: Origin,
}

impl Unit {
    /// The unit of a bare number.
    pub(crate) const ONE: Self = Self { terms: Vec::new(), measure: Measure::ONE, origin: Origin::Absolute };

    /// A unit in one of our own spellings, which no setting changes.
    fn standard(text: &str) -> Result<Self, Diagnostic> {
        Self::read(text, &Notation::default())
    }

    pub(crate) fn read(text: &str, notation: &Notation) -> Result<Self, Diagnostic> {
        let tokens = tokenize(text);
        read_whole(Cursor::new(text, &tokens), notation).into_unit(text)
    }

    /// `None` if a power or the factor is out of range.
    fn from_terms(terms: Vec<Term>) -> Option<Self> {
        let measure = match &terms[..] {
            [Term { atom, power: Power::ONE }] => atom.measure(),
            _ => terms
                .iter()
                .try_fold(Measure::ONE, |product, term| product.times(&term.atom.measure(), term.power))?,
        };
        let origin = match &terms[..] {
            [Term { atom: Atom::Named(named), power: Power::ONE }] => match named.row() {
                row if row.is_interval => Origin::Interval,
                row if row.zero != 0.0 => Origin::Shifted(row.zero),
                _ => Origin::Absolute,
            },
            [Term { atom: Atom::Custom(custom), power: Power::ONE }] => custom.unit.origin,
            _ => Origin::Absolute,
        };
        measure.scale.value().is_normal().then_some(Self { terms, measure, origin })
    }

    /// What one of this unit is in SI.
    pub fn factor(&self) -> f64 {
        self.measure.scale.value()
    }

    /// The SI value of this unit's zero: 273.15 for `°C`, and 0 for all but temperature scales.
    pub fn offset(&self) -> f64 {
        self.to_si(0.0)
    }

    /// The powers of the base quantities.
    pub fn dimension(&self) -> &Dimension {
        &self.measure.dimension
    }

    /// What it measures, with the article: "an energy".
    pub fn kind(&self) -> String {
        let angle_only = self.measure.angles == Power::ONE;
        match self.origin {
            Origin::Interval => "a temperature difference".to_owned(),
            _ if angle_only && self.dimension().is_dimensionless() => "an angle".to_owned(),
            _ if angle_only && *self.dimension() == Dimension::new(&[0, 0, -1]) => {
                "an angular speed".to_owned()
            }
            _ => self.dimension().kind(),
        }
    }

    /// `value` of this unit, in SI.
    pub fn to_si(&self, value: f64) -> f64 {
        self.convert(value, &Self::ONE)
    }

    /// `value` of this unit, in `target`. The caller has checked that they are of one kind.
    pub(crate) fn convert(&self, value: f64, target: &Self) -> f64 {
        let ratio = self.ratio_to(target);
        let (zero, target_zero) = (self.zero(), target.zero());
        if zero == target_zero && ratio == Scale::ONE {
            return value;
        }
        if zero == target_zero {
            return Scale::of(value).times(ratio).value();
        }
        let shifted = Scale::of(value + zero).times(ratio).value() - target_zero;
        // The additions leave noise in the last places, which would show as 57.199999999999996.
        if shifted.abs() < 1e5 && value + zero > 1e-3 { (shifted * 1e10).round() / 1e10 } else { shifted }
    }

    /// How many of `target` a step of one of this unit is.
    pub(crate) fn ratio_to(&self, target: &Self) -> Scale {
        self.measure.scale_facing(&target.measure).over(target.measure.scale_facing(&self.measure))
    }

    /// How many of this unit lie between true zero and the zero of its scale.
    pub(crate) fn zero(&self) -> f64 {
        match self.origin {
            Origin::Shifted(zero) => zero,
            _ => 0.0,
        }
    }

    pub(crate) fn is_interval(&self) -> bool {
        self.origin == Origin::Interval
    }

    /// The same unit, as a difference if it is a temperature.
    pub(crate) fn as_interval(&self) -> Self {
        let is_temperature = *self.dimension() == Dimension::TEMPERATURE;
        Self { origin: if is_temperature { Origin::Interval } else { self.origin }, ..self.clone() }
    }

    /// [`Unit::as_interval`] under its own name, where it has one: `Δ°C`.
    pub(crate) fn as_difference(&self) -> Self {
        let named = (self.zero() != 0.0).then(|| Self::standard(&format!("Δ{self}")).ok());
        named.flatten().unwrap_or_else(|| self.as_interval())
    }

    /// Whether a value in one can be stated in the other. A point on a scale is no difference.
    pub(crate) fn converts_to(&self, other: &Self) -> bool {
        let clashes = |a: &Self, b: &Self| a.is_interval() && a.zero() != b.zero();
        self.dimension() == other.dimension() && !clashes(self, other) && !clashes(other, self)
    }

    /// Whether it is one of `readings`, however it is spelt.
    pub(crate) fn is_among(&self, readings: &[Self]) -> bool {
        readings.iter().any(|other| other.converts_to(self) && (other.convert(1.0, self) - 1.0).abs() < 1e-9)
    }

    /// Whether nothing was written for it but numbers and counted things.
    pub(crate) fn is_bare(&self) -> bool {
        self.terms.iter().all(|term| match &term.atom {
            Atom::Named(named) => named.row().is_count,
            Atom::Number(_) => true,
            Atom::Custom(_) => false,
        })
    }

    /// Whether it is one named unit to the first power, as the parts of `5 ft 11 in` are.
    pub(crate) fn is_simple(&self) -> bool {
        matches!(self.terms[..], [Term { power: Power::ONE, .. }])
    }

    /// `number` of this unit, as a unit.
    pub(crate) fn scaled(&self, number: f64) -> Option<Self> {
        match number {
            1.0 => Some(self.clone()),
            _ => Self::from_terms(
                [Atom::Number(number).into()].into_iter().chain(self.terms.clone()).collect(),
            ),
        }
    }

    pub(crate) fn is_symbol(word: &str) -> bool {
        TABLE.symbol(word).is_some()
    }

    /// A unit of the table, by its symbol or name.
    pub(crate) fn named(spelling: &str) -> Option<Self> {
        Self::from_terms(vec![Atom::Named(TABLE.spelled(spelling)?).into()])
    }
}
