//! Values that change on their way.

use super::Wording;
use crate::math::value::Value;
use crate::model::working::agreement::in_place_of;
use crate::model::working::{Definition, Figure, Home, precision};
use crate::wording::quote;
use crate::{Code, Diagnostic, Quantity, Span, Unit};

page! {
    /// Finds a value that is used or repeated otherwise than it was given: a number that is put in for a symbol, a
    /// miscopied operand, a conversion in brackets or in a table's next column, and a sentence that misquotes its result.
    ///
    /// ```text
    /// With m = 2.5 kg and a = 3 m/s², F = m a = 5.2 kg × 3 m/s² = 15.6 N.
    /// ```
    ///
    /// Write `2.5 kg`, or let **Update values** carry the given through the working.
}

fn as_given(value: &Value) -> String {
    format!("{:.6}", Quantity::new(value.number, value.unit.clone()))
}

impl Wording<'_> {
    fn symbol(self, definition: &Definition) -> String {
        definition.place.map_or_else(|| quote(&definition.name), |(symbol, _)| self.quote(symbol))
    }

    /// With the fix that puts `value` in, where it is known what is `meant` by the number that stands there.
    fn mismatch(
        self,
        message: String,
        value: &Value,
        meant: Option<&Value>,
        related: Option<Span>,
    ) -> Diagnostic {
        let fix = self.slip.blamed.as_written().zip(meant).and_then(|(operand, meant)| {
            let number = in_place_of(meant, value) * operand.number / meant.number;
            // The sign may have gone into the formula, but not that of a temperature.
            let sign = if meant.unit.offset() == 0.0 { operand.number } else { number };
            self.number_edit(precision::converted(value, number).copysign(sign))
        });
        self.fault(Code::ValueMismatch, message, fix).relating_to(related)
    }

    pub(super) fn put_in(self, definition: &Definition, meant: Option<&Value>) -> Option<Diagnostic> {
        let is = match definition.home {
            Home::Example => "is",
            Home::Elsewhere => "an earlier section gives as",
            Home::Question => "the question gives as",
        };
        let value = definition.value.as_ref()?;
        let message = format!(
            "{} is put in for {}, which {is} {}",
            self.blamed(),
            self.symbol(definition),
            as_given(value)
        );
        Some(self.mismatch(message, value, meant, definition.place.map(|(_, statement)| statement)))
    }

    pub(super) fn regiven(self, earlier: &Definition) -> Option<Diagnostic> {
        let (symbol, given) = (self.symbol(earlier), as_given(earlier.value.as_ref()?));
        let message =
            format!("{symbol} was given as {given}, which is never used, and here it is {}", self.blamed());
        Some(
            self.fault(Code::ValueMismatch, message, None)
                .relating_to(earlier.place.map(|(_, statement)| statement)),
        )
    }

    pub(super) fn miscopied(self, source: &Figure, is_used: bool, gives_result: bool) -> Option<Diagnostic> {
        let (own, place) = (self.blamed(), source.written.as_ref().map(|(written, _)| written.span));
        let other = place.map_or_else(|| quote(&as_given(&source.value)), |span| self.quote(span));
        let message = match () {
            _ if gives_result => {
                return Some(self.mismatch(
                    format!("{own} is given nowhere, and the result is that of {other}"),
                    &source.value,
                    self.slip.blamed.as_written().as_ref(),
                    place,
                ));
            }
            _ if is_used => format!("{own} is given nowhere, and looks like a slip for {other}"),
            _ => format!("{own} is given nowhere, and {other} is never used"),
        };
        Some(self.fault(Code::ValueMismatch, message, None).relating_to(place))
    }

    pub(super) fn misquoted(self, source: Span, right: &Value) -> Diagnostic {
        let (shown, given) = (self.rounded(right, 2), self.quote(source));
        let message = match given == quote(&shown.to_string()) || given.contains(&shown.number().to_string())
        {
            true => format!("the value is {given}, not {}", self.blamed()),
            false => format!("{given} is {shown}, not {}", self.blamed()),
        };
        self.fault(Code::ValueMismatch, message, self.number_edit(shown.number())).relating_to(Some(source))
    }

    pub(super) fn wrong_given_unit(self, used: Span, unit: &Unit) -> Diagnostic {
        let message = format!(
            "{} is used as {}, which is {}; write {}",
            self.blamed(),
            self.quote(used),
            unit.kind(),
            quote(&unit.to_string())
        );
        self.fault(Code::ValueMismatch, message, self.unit_edit(unit))
            .resting_on(vec![(used, "used here".to_owned())])
    }
}
