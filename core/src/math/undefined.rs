//! Why an expression has no value.

use super::slip::mending_factor;
use crate::syntax::quote_at;
use crate::{Code, Diagnostic, Span, Unit};

#[derive(Clone, Debug)]
pub(crate) enum Undefined {
    /// Terms of two kinds.
    Unlike {
        terms: Box<[(Span, Unit); 2]>,
        subtracts: bool,
    },
    /// An exponent, or else a function's argument, that is no pure number.
    Impure {
        part: Box<(Span, Unit)>,
        is_exponent: bool,
    },
    Unknown(Span),
    ByZero(Span),
    NotReal(Span),
    TooLarge(Span),
    OddPower(Span),
    /// A point on a scale of temperature, as a factor.
    Degrees(Span),
}

impl Undefined {
    pub(crate) fn is_of_kinds(&self) -> bool {
        matches!(self, Self::Unlike { .. } | Self::Impure { .. })
    }

    pub(crate) fn worded(&self, source: &str) -> Diagnostic {
        let quoted = |span: Span| quote_at(span, source);
        let fault = |code, span: Span, complaint: &str| {
            Diagnostic::error(code, span, format!("{} {complaint}", quoted(span)))
        };
        match *self {
            Self::Unlike { ref terms, subtracts } => {
                let [(left, a), (right, b)] = &**terms;
                let advice =
                    mending_factor(b.dimension(), a.dimension()).map(|mend| format!("; to match, {mend}"));
                let complaint = format!(
                    "is {}, but {} is {}, so they cannot be {}{}",
                    a.kind(),
                    quoted(*right),
                    b.kind(),
                    if subtracts { "subtracted" } else { "added" },
                    advice.unwrap_or_default(),
                );
                fault(Code::StepDimension, *left, &complaint).at(left.to(*right))
            }
            Self::Impure { ref part, is_exponent } => {
                let role = if is_exponent { "an exponent" } else { "a function's argument" };
                let complaint = format!("is {}, but {role} must be a pure number", part.1.kind());
                fault(Code::StepDimension, part.0, &complaint)
            }
            Self::Unknown(span) => fault(Code::NumberUnreadable, span, "has no value"),
            Self::ByZero(span) => fault(Code::NumberUnreadable, span, "divides by zero"),
            Self::NotReal(span) => fault(Code::NumberUnreadable, span, "is not a real number"),
            Self::TooLarge(span) => fault(Code::NumberUnreadable, span, "is too large to hold"),
            Self::OddPower(span) => fault(
                Code::UnitUnreadable,
                span,
                "has a unit whose power is too large, or no simple fraction",
            ),
            Self::Degrees(span) => fault(
                Code::UnitAmbiguous,
                span,
                "may be a temperature or a difference of two; convert a temperature to kelvin, or write a difference in `Δ°C`",
            ),
        }
    }
}
