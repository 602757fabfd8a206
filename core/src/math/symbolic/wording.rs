//! The words for what is wrong with a formula. A key and a reply get the same.

use super::{Clash, Flaw, Side};
use crate::syntax::quote_at;
use crate::{Dimension, Span};

impl Flaw {
    /// What is said of the formula, where `quoted` is the place of the flaw.
    pub(crate) fn described(&self, quoted: &str) -> String {
        match self {
            Self::NoScalar => "has a vector, a matrix, a ket or several cases".to_owned(),
            Self::Calculus => format!("has calculus that is not worked out, at {quoted}"),
            Self::Word => format!("has the word {quoted} in it"),
            Self::TwoSigns => format!("stands for two formulas, by its {quoted}"),
            Self::Number(fault) => format!("cannot be read, as {}", fault.message),
            Self::Unfinished => format!("lacks a bracket or an operand, at {quoted}"),
            Self::UnknownSign => format!("has {quoted}, which is not understood"),
            Self::TooLong => "is too long, or too deeply nested".to_owned(),
        }
    }
}

impl Side {
    /// What is wrong with it, where the flaw is at `place`.
    pub(crate) fn describe(&self, flaw: &Flaw, place: Span, source: &str) -> String {
        format!("{} {}", quote_at(self.span, source), flaw.described(&quote_at(place, source)))
    }
}

impl Clash {
    pub(crate) fn span(&self) -> Span {
        match self {
            Self::Terms(terms, _) => terms[0].0.to(terms[1].0),
            Self::Exponent(span, _) | Self::Argument(span, _) => *span,
        }
    }

    /// What it is off by.
    pub(crate) fn residual(&self) -> Dimension {
        let (Self::Terms(_, residual) | Self::Exponent(_, residual) | Self::Argument(_, residual)) = self;
        **residual
    }

    pub(crate) fn described(&self, source: &str) -> String {
        let is = |span: Span, kind: &Dimension| format!("{} is {}", quote_at(span, source), kind.kind());
        match self {
            Self::Terms(terms, _) => match **terms {
                [(first, Some(own)), (second, Some(other))] if own.is_named() => {
                    format!(
                        "{}, but {} in the same sum is {}",
                        is(first, &own),
                        quote_at(second, source),
                        other.kind_beside(&own)
                    )
                }
                [(first, _), (second, _)] => {
                    format!(
                        "{} and {} are in one sum, but are not of one kind",
                        quote_at(first, source),
                        quote_at(second, source)
                    )
                }
            },
            Self::Exponent(span, kind) => {
                format!("{}, but an exponent must be a pure number", is(*span, kind))
            }
            Self::Argument(span, kind) => {
                format!("{}, but a function's argument must be a pure number", is(*span, kind))
            }
        }
    }
}
