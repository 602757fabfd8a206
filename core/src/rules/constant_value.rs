//! Constants of nature that are misquoted.

use super::Wording;
use crate::model::constants::Constant;
use crate::wording::round_to_figures;
use crate::{Code, Diagnostic, Quantity};

page! {
    /// Finds a constant of nature, given by its name or its usual symbol, with the wrong power of ten, one wrong digit or
    /// the wrong unit. A value that is further off is taken to be something else, such as the gravity of the Moon.
    ///
    /// ```text
    /// Planck's constant is $h = 6.626 \times 10^{-34}$ J/s.
    /// ```
    ///
    /// Write `J·s`.
}

impl Wording<'_> {
    pub(super) fn wrong_constant(self, Constant { value, title, .. }: &Constant) -> Option<Diagnostic> {
        let unit = self.slip.blamed.lone()?.1?;
        let is_like = value.unit.converts_to(unit);
        let right = value.to(if is_like { unit } else { &value.unit });
        let shown = Quantity::new(round_to_figures(right.number, self.figures(3)), right.unit);
        let fix = if is_like { self.number_edit(shown.number()) } else { self.unit_edit(&value.unit) };
        Some(self.fault(Code::ConstantValue, format!("{title} is {shown}, not {}", self.blamed()), fix))
    }
}
