//! Steps of algebra that do not follow.

use super::Wording;
use crate::model::algebra::Mending;
use crate::{Code, Diagnostic, Span};

page! {
    /// Finds a step that is presented as following from the one before, has no new symbol, and does not follow. Both are
    /// worked out at several sample points. A step is reported only if one sign, factor or power would mend it, so
    /// approximations and substitutions from elsewhere are left alone. A derivative or an indefinite integral that is
    /// worked out is such a step too. So is a term that was copied with the subscript that it should have changed, as in
    /// `z_2 - z_2`.
    ///
    /// ```text
    /// $\frac12 m v^2 = m g h$, so $v = \sqrt{g h}$.
    /// ```
    ///
    /// Write `\sqrt{2 g h}`.
}

impl Wording<'_> {
    pub(super) fn wrong_algebra(self, from: Span, part: Span, mending: Mending) -> Diagnostic {
        let part = self.quote(part);
        let question = match mending {
            Mending::Factor(..0.0) => format!("is the sign of {part} right?"),
            Mending::Factor(factor) => {
                let below = (1..4).find(|&own| (factor * f64::from(own)).fract() == 0.0).unwrap_or(4);
                let fraction = if below == 1 { String::new() } else { format!("/{below}") };
                format!("should {part} be multiplied by {:.0}{fraction}?", factor * f64::from(below))
            }
            Mending::Power(0.0) => format!("should {part} be left out?"),
            Mending::Power(..0.0) => format!("should {part} be turned upside down?"),
            Mending::Power(..1.0) => format!("should {part} be under a root?"),
            Mending::Power(_) => format!("should {part} be squared?"),
        };
        let message = format!("{} does not follow from {}; {question}", self.blamed(), self.quote(from));
        self.fault(Code::StepAlgebra, message, None)
            .resting_on(vec![(from, "the step starts here".to_owned())])
    }

    pub(super) fn repeated(self, original: Span) -> Diagnostic {
        let message =
            format!("{} is written twice in a row; should one have another subscript?", self.blamed());
        self.fault(Code::StepAlgebra, message, None)
            .resting_on(vec![(original, "the term that it repeats".to_owned())])
    }
}
