//! A problem as the page shows it.

use dimgrade_core::internal::{Expected, ProblemExt, counted};
use dimgrade_core::{Problem, Quantity};
use serde::Serialize;
use tsify::Tsify;

use crate::file::Item;

/// A number in the key's unit, and the quantity as a label.
#[derive(Serialize, Tsify)]
pub(crate) struct Mark {
    pub value: f64,
    label: String,
}

impl Mark {
    pub(crate) fn of(quantity: &Quantity) -> Self {
        Self { value: quantity.number(), label: format!("{quantity:.6}") }
    }
}

/// The values that pass for one part of the key.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Window {
    pub low: Mark,
    pub key: Mark,
    pub high: Mark,

    /// The tolerance and its reason, in words.
    tolerance: String,
    /// False on a scale such as Celsius, where twice the number is not twice the quantity.
    has_true_zero: bool,
    has_unit: bool,
}

impl Window {
    pub(crate) fn around(key: &Quantity, problem: &Problem) -> Self {
        let [low, high] = problem.window(key).each_ref().map(Mark::of);
        Self {
            low,
            key: Mark::of(key),
            high,

            tolerance: problem.describe_tolerance(key),
            has_unit: !key.unit().to_string().is_empty(),
            has_true_zero: key.unit().offset() == 0.0,
        }
    }
}

#[derive(Serialize, Tsify)]
pub struct Listing {
    id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    question: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    family: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    class: Option<String>,
    restates: bool,
    /// What every student is told once they have answered.
    #[serde(skip_serializing_if = "Option::is_none")]
    feedback: Option<String>,
    /// What each part of the answer is called.
    parts: Vec<String>,

    /// How near an answer must be, as a sentence that gives no key away.
    precision: String,
    /// The ends of the slider.
    #[serde(skip_serializing_if = "Option::is_none")]
    range: Option<[Mark; 2]>,
    /// One for each part of the answer. Null for a formula.
    #[tsify(type = "(Window | null)[]")]
    windows: Vec<Option<Window>>,
}

fn precision(problem: &Problem) -> String {
    let rule = |key: &Expected| {
        let rule = match key {
            Expected::Quantity(key) => problem.describe_tolerance(key),
            Expected::Formula(_) => problem.describe_decimals(),
        };
        rule.split(" (").next().unwrap_or_default().replace('`', "")
    };
    let mut rules: Vec<String> = problem.expected().iter().map(rule).collect();
    rules.dedup();
    let figures = problem
        .required_figures()
        .map(|count| format!(", and shows {}", counted(count, "significant figure")));
    format!("Right if it is {}{}.", rules.join(", then "), figures.unwrap_or_default())
}

impl Listing {
    pub(crate) fn of(item: &Item) -> Self {
        let problem = &item.problem;
        let window = |key: &Expected| {
            if let Expected::Quantity(key) = key { Some(Window::around(key, problem)) } else { None }
        };
        Self {
            id: item.id.clone(),
            question: problem.question().map(str::to_owned),
            family: problem.family().map(str::to_owned),
            class: item.class.clone(),
            precision: precision(&problem.for_students()),
            feedback: problem.feedback().map(str::to_owned),
            parts: problem.part_names(),
            restates: problem.restates(),
            range: problem.range().map(|ends| ends.each_ref().map(Mark::of)),
            windows: problem.expected().iter().map(window).collect(),
        }
    }
}
