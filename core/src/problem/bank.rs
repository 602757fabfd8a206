//! What a question bank says of a problem beyond its keys. The rules are Moodle's.

use std::sync::Arc;

use super::Problem;

/// What a right number loses with no unit, or a wrong one.
#[derive(Clone, Copy, Debug, Default)]
pub enum UnitPenalty {
    /// Units are optional.
    #[default]
    Nothing,
    /// This share of what it would have earned.
    OfAnswer(f64),
    /// This share of the question's points.
    OfQuestion(f64),
}

/// How a bank marks one question.
#[derive(Clone, Debug, Default)]
pub struct BankRules {
    /// Each unit as it must be typed, with how many of it make one of the first. The keys are in the first.
    pub units: Vec<(String, f64)>,
    /// It applies only where there are units.
    pub penalty: UnitPenalty,
    /// The score and the feedback for any other number.
    pub otherwise: Option<(f64, String)>,
}

impl UnitPenalty {
    pub(crate) fn applied_to(self, score: f64) -> f64 {
        let left = match self {
            Self::Nothing => score,
            Self::OfAnswer(share) => score * (1.0 - share),
            Self::OfQuestion(share) => score - share,
        };
        // A bank keeps seven decimals.
        (left.max(0.0) * 1e7).round() / 1e7
    }
}

impl Problem {
    /// The same problem, marked as its bank would mark it.
    pub(crate) fn under_bank_rules(&self, rules: BankRules) -> Self {
        let mut problem = self.clone();
        // A key is bare where the bank's unit is none that we know.
        for (key, (unit, _)) in
            problem.keys.iter_mut().filter(|key| key.is_bare).zip(rules.units.iter().take(1).cycle())
        {
            key.text = format!("{} {unit}", key.text);
        }
        Self { bank_rules: Some(Arc::new(rules)), ..problem }
    }
}
