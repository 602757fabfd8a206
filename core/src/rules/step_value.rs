//! Results that their working does not give.

use super::Wording;
use crate::math::slip::slip;
use crate::math::value::Value;
use crate::{Code, Diagnostic, Span, Unit};

page! {
    /// Finds a result that its arithmetic or its formula does not give, a false inequality, and a table's total that is
    /// not the sum of its column. The rounding of each number is allowed for.
    ///
    /// ```text
    /// v = 150 km / 2 h = 85 km/h
    /// ```
    ///
    /// Write `75 km/h`. Where the result is right and an operand has lost its square, that operand is marked.
}

impl Wording<'_> {
    pub(super) fn wrong_result(
        self,
        worked: Span,
        right: &Value,
        written: f64,
        has_fix: bool,
        fitting: Option<&Unit>,
    ) -> Diagnostic {
        let (shown, unit) = (self.rounded(right, 3), &right.unit);
        let own = match self.slip.blamed.is_lone() {
            true => self.blamed(),
            false => format!(
                "{}, which is {}",
                self.blamed(),
                self.rounded(&Value { number: written, ..right.clone() }, 3)
            ),
        };
        let hint = slip(written, unit, right.number, unit)
            .map(|slip| format!("; {}", slip.hint))
            .unwrap_or_default();
        let message = format!("{} is {shown}, not {own}{hint}", self.quote(worked));
        let fixes = [
            fitting.and_then(|unit| self.unit_edit(unit)),
            self.number_edit(shown.number()).filter(|_| has_fix),
        ];
        self.fault(Code::StepValue, message, fixes.into_iter().flatten())
    }

    pub(super) fn wrong_order(self, other: Span, [left, right]: &[Value; 2]) -> Diagnostic {
        let (is, said) = if left.number > right.number { ("more", "less") } else { ("less", "more") };
        let message = format!("{} is {is} than {}, not {said}", self.quote(other), self.blamed());
        self.fault(Code::StepValue, message, None)
    }

    pub(super) fn wrong_solution(self, equation: Span) -> Diagnostic {
        let message = format!("{} does not solve {}", self.blamed(), self.quote(equation));
        self.fault(Code::StepValue, message, None).relating_to(Some(equation))
    }

    pub(super) fn wrong_total(self, sum: &Value) -> Diagnostic {
        let shown = self.rounded(sum, 6);
        let message = format!("the column adds up to {shown}, not {}", self.blamed());
        self.fault(Code::StepValue, message, self.number_edit(shown.number()))
    }

    pub(super) fn wrong_power(self, written: f64, right: f64, changes_kind: bool) -> Diagnostic {
        let should = match right / written {
            -1.0 => "be on the other side of the line".to_owned(),
            2.0 => "be squared".to_owned(),
            _ if right.abs() == 1.0 => "have no power".to_owned(),
            0.5 => "be under a root".to_owned(),
            power => format!("be raised to the power {power}"),
        };
        let code = if changes_kind { Code::StepDimension } else { Code::StepValue };
        self.fault(
            code,
            format!("to fit the rest of this calculation, {} should {should}", self.blamed()),
            None,
        )
    }
}
