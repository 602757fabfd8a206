//! The outcome of grading one reply.

use serde::Serialize;

use crate::{Basis, Dimension, Span, Verdict};

/// A verdict with its cause, and what was read. It serialises as a row of `dimgrade grade --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Grade {
    /// The verdict.
    pub verdict: Verdict,
    /// 1 or 0, unless the key gives scores.
    pub score: f64,
    /// The number that was read.
    pub number: Option<f64>,
    /// The unit that was read, in its standard spelling; as written, if it has no single reading.
    pub unit: Option<String>,
    /// The answer in coherent SI units.
    pub si_value: Option<f64>,
    /// The answer's dimension.
    pub dimension: Option<Dimension>,
    /// The formula that was read, in LaTeX, where the key is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub formula: Option<String>,
    /// The bytes of the reply that were read as the answer.
    pub span: Option<Span>,
    /// What the reading rests on. `None` if no value was read.
    pub basis: Option<Basis>,
    /// The item of the key that the reply matched, as the problem has it.
    pub key: Option<String>,
    /// One sentence that gives the cause of the verdict.
    pub why: String,
    /// What may have gone wrong, or a better spelling.
    pub hint: Option<String>,
    /// The feedback of the key's item that the reply matched.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub feedback: Option<String>,
    /// Where the answer is a list, the grade of each element.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<Grade>,
    #[serde(skip)]
    pub(super) fit: Option<Fit>,
    #[serde(skip)]
    pub(super) met_bare_key: bool,
    #[serde(skip)]
    pub(super) figures_missed: Option<usize>,
    /// What a student may be told to check. It gives nothing of the key away.
    #[serde(skip)]
    pub(super) advice: Option<String>,
    /// Whether the reply may be right, though its verdict is none of those for what cannot be read.
    #[serde(skip)]
    pub(super) may_be_right: bool,
}

/// How a value of the right kind fits its key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Fit {
    /// Whether the reply gave the unit, or the key needs none.
    pub has_unit: bool,
    /// Not finite for a key of zero.
    pub relative_error: f64,
}

impl Grade {
    pub(super) fn new(verdict: Verdict, span: Option<Span>, why: String) -> Self {
        let score = f64::from(u8::from(verdict == Verdict::Correct));
        Self {
            verdict,
            score,
            number: None,
            unit: None,
            si_value: None,
            dimension: None,
            formula: None,
            span,
            basis: None,
            key: None,
            why,
            hint: None,
            feedback: None,
            parts: Vec::new(),
            fit: None,
            met_bare_key: false,
            figures_missed: None,
            advice: None,
            may_be_right: false,
        }
    }

    /// The count of significant figures that the reply should have shown, if that is its only fault.
    pub(crate) fn figures_missed(&self) -> Option<usize> {
        self.figures_missed
    }

    /// Whether the reply has a unit that was held against it because the key has none, and `bare_key` is unset.
    pub(crate) fn met_bare_key(&self) -> bool {
        self.met_bare_key
    }
}
