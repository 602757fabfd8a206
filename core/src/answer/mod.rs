//! Finds a reply's final answer. Three closed forms are tried in order, and nothing else is read:
//!
//! 1. `marked`: the last box, marker or JSON field that holds a value;
//! 2. the whole reply, as a value or a chain of working;
//! 3. `closing`: the last sentence, if it fits one of the `patterns`.
//!
//! All three are read by the one `grammar`. Otherwise there is no answer, and `likeliest` names a value to confirm.
//! Only the key's kind, labels and symbols are known here, never its value, so the key cannot steer what is read.

mod boxed;
mod choice;
mod closing;
mod cue;
mod formula;
mod grammar;
mod json;
mod likeliest;
mod marked;
mod marker;
mod parts;
mod remarks;
mod reply;
mod sections;
mod sentences;
mod sequel;
mod spoken;

pub(crate) use formula::{Symbols, WrittenFormula};
pub(crate) use grammar::after_condition;
pub(crate) use sections::PART_LABELS;
pub use sections::in_parts;
use serde::Serialize;
use spoken::Spoken;

use crate::math::quantity::{Mention, WrittenQuantity};
use crate::read::aspect::Aspect;
use crate::read::labels::{Label, Likeness};
use crate::syntax::{Letters, Token};
use crate::units::WrittenUnit;
use crate::{Dimension, Settings, Span};

/// What a grade rests on, the firmest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Basis {
    /// The value is in a box.
    Box,
    /// It follows a marker such as `Final answer:`, or is a JSON reply's answer.
    Marker,
    /// It is the whole reply, or ends the working that is.
    Whole,
    /// It is in the closing line or sentence.
    Statement,
}

#[derive(Clone, Debug)]
pub(crate) struct Value {
    pub mention: Mention,
    /// The same value in a second unit, as in `3960 W (3.96 kW)`.
    pub other_form: Option<Mention>,
    pub aspect: Aspect,
    /// Only where the key has labels.
    pub label: Option<Label>,
    pub basis: Basis,
    /// Whether its unit is set as a variable is: the `g` of `\boxed{2g}`.
    pub may_be_symbolic: bool,
    /// Whether "about" or `≈` stands before it.
    pub is_approximate: bool,
    /// Only where a key is a formula.
    pub formula: Option<Box<WrittenFormula>>,
}

impl Value {
    /// Where it is, if it reads only as a formula.
    pub(crate) fn span_of_symbols(&self) -> Option<Span> {
        let (formula, numeral) = (self.formula.as_ref()?, &self.mention.quantity.numeral);
        (numeral.number.is_err() && numeral.span == formula.span()).then_some(numeral.span)
    }

    pub(crate) fn agrees_with(&self, other: &Self) -> bool {
        let formulas = self.formula.as_ref().zip(other.formula.as_ref());
        self.mention.agrees_with(&other.mention)
            || formulas.is_some_and(|(own, other)| own.agrees_with(other))
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Answer {
    Value(Box<Value>),
    /// Rival answers or a range.
    Hedge {
        span: Span,
        why: String,
    },
    Missing {
        span: Option<Span>,
        why: String,
        /// The value that the reply most likely means, for a person to confirm.
        likeliest: Option<Span>,
    },
}

impl Answer {
    pub(crate) fn missing(span: impl Into<Option<Span>>, why: impl Into<String>) -> Self {
        Self::Missing { span: span.into(), why: why.into(), likeliest: None }
    }

    pub(crate) fn span(&self) -> Option<Span> {
        match self {
            Self::Value(value) => Some(value.mention.quantity.span),
            Self::Hedge { span, .. } => Some(*span),
            Self::Missing { span, .. } => *span,
        }
    }

    pub(crate) fn label(&self) -> Option<&Label> {
        let Self::Value(value) = self else { return None };
        value.label.as_ref()
    }
}

/// All that the search for an answer may know of the key.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sought<'k> {
    /// None where any kind will do.
    pub kinds: &'k [Dimension],
    /// One for each right answer.
    pub labels: &'k [Option<Label>],
    /// Whether a reply gives several values.
    pub has_parts: bool,
    /// Only where a key is a formula.
    pub symbols: Option<&'k Symbols>,
}

impl Sought<'_> {
    fn letters(self) -> Letters {
        if self.symbols.is_some() { Letters::Symbols } else { Letters::Units }
    }

    /// What a refusal calls an answer.
    fn noun(self) -> &'static str {
        if self.symbols.is_some() { "formula" } else { "number" }
    }

    /// A formula's symbols are to it what its kind is to a quantity.
    fn wants_formula(self, stated: &grammar::Stated) -> bool {
        let formula = stated.formula.as_ref().and_then(|written| written.formula());
        self.symbols.zip(formula).is_some_and(|(symbols, formula)| symbols.want(formula))
    }

    fn has_labels(self) -> bool {
        self.labels.iter().any(Option::is_some)
    }

    /// How like a label of the key `label` is.
    fn likeness(self, label: &Label) -> Option<Likeness> {
        self.labels.iter().flatten().filter_map(|key| label.likeness(key)).max()
    }

    /// Whether the tokens are a label of the key.
    fn names(self, tokens: &[Token<'_>]) -> bool {
        self.has_labels() && Label::of(tokens).and_then(|label| self.likeness(&label)) == Some(Likeness::Same)
    }

    /// A counted thing is a pure number.
    fn wants_mention(self, mention: &Mention) -> bool {
        self.kinds.is_empty() || mention.units().iter().any(|unit| self.kinds.contains(unit.dimension()))
    }

    fn wants(self, quantity: &WrittenQuantity) -> bool {
        self.kinds.is_empty() || self.kinds.iter().any(|kind| quantity.may_be(kind))
    }

    fn wants_unit(self, unit: &WrittenUnit) -> bool {
        unit.readings().iter().any(|unit| self.kinds.contains(unit.dimension()))
    }
}

pub(crate) fn final_answer(reply: &str, sought: Sought<'_>, settings: &Settings) -> Answer {
    let found = Spoken::read(reply, sought, settings, |spoken| {
        let marked = spoken.last_marked(marked::marked_answer);
        marked.unwrap_or_else(|| spoken.at_end(closing::closing_answer))
    });
    found.unwrap_or_else(|silence| silence)
}

/// The values of a reply to a key of several parts.
pub(crate) struct Listed {
    pub closing: Vec<Answer>,
    /// The last value under each of the key's labels, wherever it stands.
    pub by_label: Vec<Answer>,
}

/// Where the key's parts are `in_order`, labels such as `(b)` say which part a value is.
pub(crate) fn listed_answers(reply: &str, sought: Sought<'_>, in_order: bool, settings: &Settings) -> Listed {
    let found = Spoken::read(reply, sought, settings, |spoken| {
        spoken.as_list(|reply| {
            let parts = parts::Parts { reply, in_order };
            Listed { closing: parts.answers(), by_label: parts.by_label() }
        })
    });
    found.unwrap_or_else(|silence| Listed { closing: vec![silence], by_label: Vec::new() })
}
