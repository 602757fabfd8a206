//! How the text of a unit box or a formula box is read.

use dimgrade_core::internal::{ProblemExt, figures};
use dimgrade_core::{Code, Settings, Unit, Verdict};
use serde::Serialize;
use tsify::Tsify;

use crate::file::Item;

#[derive(Serialize, Tsify)]
#[serde(tag = "status", rename_all = "lowercase")]
pub enum UnitReading {
    Ok {
        /// "kilowatt hour"
        name: String,
        /// "an energy"
        kind: String,
        /// One of it in SI: "3600000 J".
        factor: String,
        /// The zero of a temperature scale, in SI.
        #[serde(skip_serializing_if = "Option::is_none")]
        zero: Option<String>,
        dimension: String,
    },
    Ambiguous {
        message: String,
    },
    Unreadable {
        message: String,
    },
}

#[derive(Serialize, Tsify)]
#[serde(tag = "status", rename_all = "lowercase")]
pub enum FormulaReading {
    Ok { tex: String },
    Unreadable { message: String },
}

impl FormulaReading {
    pub(crate) fn of(text: &str, item: &Item) -> Self {
        item.problem
            .read_formula(text)
            .map_or_else(|message| Self::Unreadable { message }, |tex| Self::Ok { tex })
    }
}

impl UnitReading {
    /// As it is read after a number in an answer to the problem, which may pass over words or settle an ambiguity.
    pub(crate) fn in_answer(text: &str, item: &Item) -> Self {
        let whole = item.problem.grade(&format!("Final answer: 2 {text}"));
        let grade = whole.parts.first().unwrap_or(&whole);
        match (grade.verdict, &grade.unit) {
            (Verdict::UnitAmbiguous, _) => Self::Ambiguous { message: grade.why.clone() },
            (Verdict::UnitUnreadable, _) => Self::Unreadable { message: grade.why.clone() },
            (_, unit) => Self::of(unit.as_deref().unwrap_or(text), &item.settings()),
        }
    }

    pub(crate) fn of(text: &str, settings: &Settings) -> Self {
        let unit = match Unit::parse(text, settings) {
            Ok(unit) => unit,
            Err(fault) if fault.code == Code::UnitAmbiguous => {
                return Self::Ambiguous { message: fault.message };
            }
            Err(fault) => return Self::Unreadable { message: fault.message },
        };
        let in_si =
            |value| format!("{} {}", figures(value, 7), unit.dimension().si_unit()).trim_end().to_owned();
        Self::Ok {
            name: unit.name(),
            kind: unit.kind(),
            factor: in_si(unit.factor()),
            zero: (unit.offset() != 0.0).then(|| in_si(unit.offset())),
            dimension: unit.dimension().to_string(),
        }
    }
}
