//! Units with two readings.

use crate::read::InText;
use crate::read::degrees::is_about_heat;
use crate::{Diagnostic, Severity};

page! {
    /// Finds a unit with two readings, such as a bare `F` or `C`, or a gallon with no region.
    ///
    /// A reader has to guess, and the grader will not. In a document, only a likely temperature is an error.
    ///
    /// ```text
    /// It was 57 F outside.
    /// ```
    ///
    /// Write `57 °F`. For a whole project, set `region`, or pin the spelling in `[units]`.
}

/// Ambiguous spellings that in ordinary prose mostly mean something else, or nothing in doubt: `12 pt`, `60 fps`.
const SELDOM_UNITS: &[&str] = &["pt", "R", "fps", "bu", "kt", "gr", "Calories"];

pub(super) fn fault(quantity: &InText<'_>, is_graded: bool) -> Option<Diagnostic> {
    let source = quantity.start.source();
    // A few coulombs or farads, or thousands, are as likely as so many degrees.
    let is_everyday = quantity
        .mention
        .quantity
        .number()
        .is_none_or(|own| own.value < 0.0 || (10.0..2000.0).contains(&own.value));
    let is_temperature = quantity.is_bare_degree() && (is_everyday || is_about_heat(quantity.end));
    let is_seldom = !is_graded && quantity.lone_word().is_some_and(|word| word.is_any(SELDOM_UNITS));
    let fault = (quantity.unit.readings().len() > 1 && !is_seldom)
        .then(|| quantity.unit.ambiguity(&quantity.units(), source))?;
    Some(Diagnostic {
        severity: if is_graded || is_temperature { Severity::Error } else { Severity::Hint },
        ..fault
    })
}
