//! What one number box and its unit box hold. A formula's box has the place of the number.

use std::fmt;

use dimgrade_core::internal::{SettingsExt, figures, with_figures};
use dimgrade_core::{Quantity, Settings, Unit};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::file::Item;

/// Enough figures to read back any number exactly.
pub(crate) const EVERY_FIGURE: usize = 17;
/// Enough for any tolerance in use, yet few enough to hide the noise of arithmetic.
pub(crate) const CLEAN_FIGURES: usize = 12;

#[derive(Serialize, Deserialize, Tsify)]
pub struct Entry {
    pub number: String,
    pub unit: String,
}

impl Entry {
    /// Written with the decimal mark that `settings` expect.
    fn spelled(number: String, unit: &Unit, settings: &Settings) -> Self {
        let takes_comma = settings.has_decimal_comma() == Some(true);
        Self { number: if takes_comma { number.replace('.', ",") } else { number }, unit: unit.to_string() }
    }

    pub(crate) fn of(quantity: &Quantity, count: usize, settings: &Settings) -> Self {
        Self::spelled(figures(quantity.number(), count), quantity.unit(), settings)
    }

    pub(crate) fn on_slider(item: &Item, value: f64) -> Option<Self> {
        let [low, _] = item.problem.range()?;
        // A slider could otherwise never show the zeros that are required.
        let number = item
            .problem
            .required_figures()
            .map_or_else(|| figures(value, CLEAN_FIGURES), |count| with_figures(value, count));
        Some(Self::spelled(number, low.unit(), &item.settings()))
    }

    pub(crate) fn slider_value(&self, item: &Item) -> Option<f64> {
        let [low, _] = item.problem.range()?;
        let quantity = Quantity::parse(&self.to_string(), &item.settings()).ok()?;
        // An interval's unit is written like the point on its scale, to which it does not convert.
        let is_same_unit = quantity.unit().to_string() == low.unit().to_string();
        if is_same_unit {
            Some(quantity.number())
        } else {
            quantity.to(low.unit()).ok().map(|at| at.number())
        }
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(format!("{} {}", self.number.trim(), self.unit.trim()).trim())
    }
}
