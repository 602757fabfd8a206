//! Numbers with their units.

mod agreement;
mod answers;
mod mention;
mod money;
mod qualifiers;
mod shape;
mod written;

use std::fmt;

pub(crate) use agreement::most_precise;
pub(crate) use answers::{read_answer_quantity, read_uncertainty};
pub(crate) use mention::{Mention, Shape, mentions, mentions_in};
pub(crate) use qualifiers::read_period;
pub(crate) use shape::is_algebra;
pub(crate) use written::{WrittenQuantity, read_quantity, read_rest, read_whole};

use crate::wording::{figures, quote};
use crate::{Code, Diagnostic, Span, Unit};

/// A number and a unit. A bare number has the unit one.
///
/// ```
/// use dimgrade_core::{Quantity, Settings, Unit};
///
/// let settings = Settings::default();
/// let height = Quantity::parse("5 ft 11 in", &settings)?;
/// assert_eq!(height.to(&Unit::parse("cm", &settings)?)?.to_string(), "180.34 cm");
/// # Ok::<(), dimgrade_core::Diagnostic>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Quantity {
    number: f64,
    unit: Unit,
}

impl Quantity {
    /// `number` of `unit`.
    pub const fn new(number: f64, unit: Unit) -> Self {
        Self { number, unit }
    }

    /// The number, in [`Quantity::unit`].
    pub fn number(&self) -> f64 {
        self.number
    }

    /// The unit.
    pub fn unit(&self) -> &Unit {
        &self.unit
    }

    /// The value in coherent SI units.
    pub fn si_value(&self) -> f64 {
        self.unit.to_si(self.number)
    }

    /// The same quantity in each of [`Unit::familiar`] in which its number is easy to read.
    pub fn familiar(&self) -> Vec<Self> {
        let is_handy = |other: &Self| other.number == 0.0 || (1e-3..1e6).contains(&other.number.abs());
        self.unit.familiar().iter().filter_map(|unit| self.to(unit).ok()).filter(is_handy).collect()
    }

    /// The same quantity in another unit.
    ///
    /// # Errors
    /// If `unit` measures another kind of quantity, or the result is too large to hold.
    pub fn to(&self, unit: &Unit) -> Result<Self, Diagnostic> {
        let refuse = |code, message: String| Err(Diagnostic::error(code, Span::default(), message));
        let (from, to) = (quote(&self.to_string()), quote(&unit.to_string()));
        if !self.unit.converts_to(unit) {
            return refuse(
                Code::UnitUnreadable,
                format!("{from} is {}, but {to} is {}", self.unit.kind(), unit.kind()),
            );
        }
        match self.unit.convert(self.number, unit) {
            number if number.is_finite() => Ok(Self::new(number, unit.clone())),
            _ => refuse(Code::NumberUnreadable, format!("{from} is too large to hold in {to}")),
        }
    }
}

/// Twelve significant figures, or as many as the format's precision asks for.
impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = figures(self.number, f.precision().unwrap_or(12));
        match self.unit.to_string() {
            unit if unit.is_empty() => f.write_str(&number),
            unit if unit.starts_with("1/") => write!(f, "{number} {}", &unit[1..]),
            unit if unit.starts_with(|c: char| c.is_ascii_digit()) => write!(f, "{number} × {unit}"),
            unit => write!(f, "{number} {unit}"),
        }
    }
}
