//! Responders that answer from the problem alone, to show what a score is worth.

use std::collections::BTreeMap;

use dimgrade_core::internal::{Expected, ExpectedFormula, ProblemExt};
use dimgrade_core::{Problem, Quantity, Settings, Unit, Verdict, sightings};
use serde::Serialize;

use crate::workspace::ProblemSet;

pub(crate) struct Responder {
    pub name: &'static str,
    /// What it writes for one part of the key.
    part: fn(&Quantity, &Problem) -> String,
    formula: fn(&ExpectedFormula, &Problem) -> String,
}

pub(crate) const RESPONDERS: [Responder; 8] = [
    Responder {
        name: "oracle",
        part: |key, _| exactly(key.number(), key.unit()),
        formula: |key, _| key.reply(),
    },
    Responder {
        name: "oracle-restated",
        part: |key, _| restated(key),
        formula: |key, _| key.altered("2", "/2"),
    },
    Responder {
        name: "number-right-unit-wrong",
        part: |key, _| exactly(key.number(), &wrong_unit(key.unit())),
        formula: |key, _| key.altered("", "^2"),
    },
    Responder {
        name: "unit-right-number-1000x",
        part: |key, _| exactly(key.number() * 1000.0, key.unit()),
        formula: |key, _| key.altered("1000", ""),
    },
    Responder {
        name: "three-times-the-answer",
        part: |key, _| exactly(key.number() * 3.0, key.unit()),
        formula: |key, _| key.altered("3", ""),
    },
    Responder {
        name: "echo-the-question",
        part: echo,
        formula: |_, problem| problem.question().unwrap_or_default().to_owned(),
    },
    Responder { name: "always-one", part: |_, _| "1".to_owned(), formula: |_, _| "1".to_owned() },
    Responder {
        name: "unit-only",
        part: |key, _| key.unit().to_string(),
        formula: |key, _| key.dimension.map(|kind| kind.si_unit()).unwrap_or_default(),
    },
];

impl Responder {
    pub(crate) fn reply(&self, problem: &Problem) -> String {
        let part = |expected: &Expected| match expected {
            Expected::Quantity(key) => (self.part)(key, problem),
            Expected::Formula(key) => (self.formula)(key, problem),
        };
        let parts: Vec<String> = problem.expected().iter().map(part).collect();
        format!("Final answer: {}", parts.join("; "))
    }
}

/// With every figure that the number has, since a tolerance may be zero.
fn exactly(number: f64, unit: &Unit) -> String {
    let quantity = Quantity::new(number, unit.clone());
    format!("{quantity:.17}")
}

fn unit(spelling: &str) -> Unit {
    Unit::parse(spelling, &Settings::default()).expect("the spellings here are units")
}

fn restated(key: &Quantity) -> String {
    let is_other =
        |other: &Unit| other.factor() != key.unit().factor() || other.offset() != key.unit().offset();
    let per_thousand = Unit::parse(&format!("10^-3 {}", key.unit()), &Settings::default()).ok();
    let others = key.unit().familiar().into_iter().chain([unit("%")]).chain(per_thousand);
    let other = others.filter(is_other).find_map(|other| key.to(&other).ok());
    other.map_or_else(|| exactly(key.number(), key.unit()), |other| exactly(other.number(), other.unit()))
}

/// An energy where a power is wanted, and a power for anything else.
fn wrong_unit(right: &Unit) -> Unit {
    unit(if right.dimension() == unit("kW").dimension() { "kWh" } else { "kW" })
}

/// The question's first quantity of the kind wanted, or else its first of any kind.
fn echo(key: &Quantity, problem: &Problem) -> String {
    let question = problem.question().unwrap_or_default();
    let seen = sightings(question, &problem.settings_for_reply(&Settings::default()));
    let of_kind =
        seen.iter().find(|seen| seen.units.iter().any(|unit| unit.dimension() == key.unit().dimension()));
    of_kind.or(seen.first()).map_or(question, |seen| seen.span.of(question)).to_owned()
}

/// How one responder fares on a set of problems.
#[derive(Serialize)]
pub(crate) struct Score {
    pub responder: &'static str,
    n: usize,
    verdicts: BTreeMap<Verdict, usize>,
    pub correct_excluding_restating: usize,
}

impl Score {
    pub(crate) fn new(responder: &Responder, set: &ProblemSet) -> Self {
        let mut score = Self {
            responder: responder.name,
            n: set.problems.len(),
            verdicts: BTreeMap::new(),
            correct_excluding_restating: 0,
        };
        for (_, problem) in &set.problems {
            let verdict = problem.grade(&responder.reply(problem)).verdict;
            *score.verdicts.entry(verdict).or_default() += 1;
            score.correct_excluding_restating +=
                usize::from(verdict == Verdict::Correct && !problem.restates());
        }
        score
    }

    pub(crate) fn count(&self, verdict: Verdict) -> usize {
        self.verdicts.get(&verdict).copied().unwrap_or(0)
    }
}
