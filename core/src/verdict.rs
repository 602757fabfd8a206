//! The ways in which a reply can be right or wrong.

use std::fmt;

use serde::Serialize;

/// The eight verdicts, in the order they are checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// No final answer: the reply is empty, negated or cut off, or is in symbols that its problem does not have.
    NoAnswer,
    /// A number such as `3,6`, or a hedge between several.
    NumberUnreadable,
    /// A bare number, where the key has a unit.
    UnitMissing,
    /// A unit that does not parse.
    UnitUnreadable,
    /// A unit with more than one reading.
    UnitAmbiguous,
    /// The wrong kind of quantity.
    DimensionWrong,
    /// The right kind, outside the tolerance.
    NumericOff,
    /// Inside the tolerance.
    Correct,
}

impl Verdict {
    /// Every verdict, in the order they are checked.
    pub const ALL: [Self; 8] = [
        Self::NoAnswer,
        Self::NumberUnreadable,
        Self::UnitMissing,
        Self::UnitUnreadable,
        Self::UnitAmbiguous,
        Self::DimensionWrong,
        Self::NumericOff,
        Self::Correct,
    ];

    /// Whether the reply fails on its unit: missing, unreadable, ambiguous or of the wrong kind.
    pub const fn is_unit_failure(self) -> bool {
        matches!(self, Self::UnitMissing | Self::UnitUnreadable | Self::UnitAmbiguous | Self::DimensionWrong)
    }

    /// The verdict as JSON has it, such as `numeric_off`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::NoAnswer => "no_answer",
            Self::NumberUnreadable => "number_unreadable",
            Self::UnitMissing => "unit_missing",
            Self::UnitUnreadable => "unit_unreadable",
            Self::UnitAmbiguous => "unit_ambiguous",
            Self::DimensionWrong => "dimension_wrong",
            Self::NumericOff => "numeric_off",
            Self::Correct => "correct",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
