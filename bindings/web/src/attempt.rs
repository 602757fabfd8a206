//! The quiz's boxes to a grade, with where each part fell against its window.

use dimgrade_core::internal::{Expected, ProblemExt, Secrecy, in_parts};
use dimgrade_core::{Grade, Quantity, Unit, Verdict};
use serde::Serialize;
use tsify::Tsify;

use crate::entry::Entry;
use crate::file::Item;
use crate::listing::{Mark, Window};

/// Room for rounding in a value that lies on the edge of a window.
const SLACK: f64 = 1e-11;

#[derive(Serialize, Tsify)]
pub struct Attempt {
    /// The entries, as one answer.
    answer: String,
    /// In words for a student.
    grade: Grade,
    /// What it earns, where a right answer earns 1.
    share: f64,
    /// The name of the box that each part of the grade was typed in.
    parts: Vec<String>,
    /// For each part of the grade, or for the whole of one with no parts. Null where there is nothing to draw.
    #[tsify(type = "(Placement | null)[]")]
    placements: Vec<Option<Placement>>,
}

#[derive(Serialize, Tsify)]
struct Placement {
    answer: Mark,
    window: Window,
}

impl Attempt {
    pub(crate) fn new(item: &Item, entries: &[Entry]) -> Self {
        let typed: Vec<String> = entries.iter().map(Entry::to_string).collect();
        let mut parts: Vec<&str> = typed.iter().map(String::as_str).collect();
        let (problem, is_ordered) = (&item.problem, item.problem.is_ordered());
        let by_place = (is_ordered && parts.len() > 1).then(|| in_parts(&parts));
        parts.retain(|part| !part.is_empty());
        let answer = parts.join("; ");
        let reply = by_place.unwrap_or_else(|| format!("Final answer: {answer}"));
        let grade = problem.grade_for_student(&reply, &item.settings(), Secrecy::Open);
        let keys = problem.expected();
        let boxes =
            problem.part_names().into_iter().zip(&typed).filter(|(_, text)| is_ordered || !text.is_empty());
        let names = boxes.map(|(name, _)| name).collect();
        let parts = if grade.parts.is_empty() { std::slice::from_ref(&grade) } else { &grade.parts };
        let place = |(index, part)| {
            Placement::nearest(item, part, if is_ordered { keys.get(index..=index)? } else { &keys })
        };
        Self {
            answer,
            parts: names,
            share: grade.score / problem.full_score(),
            placements: parts.iter().enumerate().map(place).collect(),
            grade,
        }
    }
}

impl Placement {
    /// A grade does not say which key it was held to, so a window that would contradict it is not drawn.
    fn nearest(item: &Item, grade: &Grade, keys: &[Expected]) -> Option<Self> {
        let against = |key: &Expected| {
            let Expected::Quantity(key) = key else { return None };
            let answer = Quantity::new(value_in(key.unit(), grade, item)?, key.unit().clone());
            let placement = Self { answer: Mark::of(&answer), window: Window::around(key, &item.problem) };
            let gap = (answer.si_value() - key.si_value()).abs();
            placement.agrees_with(grade.verdict).then_some((gap, placement))
        };
        keys.iter().filter_map(against).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, placement)| placement)
    }

    fn agrees_with(&self, verdict: Verdict) -> bool {
        let (value, Window { low, high, .. }) = (self.answer.value, &self.window);
        let slack = SLACK * value.abs();
        match verdict {
            Verdict::Correct => (low.value - slack..=high.value + slack).contains(&value),
            Verdict::NumericOff => !(low.value + slack < value && value < high.value - slack),
            _ => false,
        }
    }
}

/// The graded value in `target`, if it is of that kind.
fn value_in(target: &Unit, grade: &Grade, item: &Item) -> Option<f64> {
    let si_value = grade.si_value.filter(|_| grade.dimension.as_ref() == Some(target.dimension()))?;
    let unit = grade.unit.as_ref().and_then(|unit| Unit::parse(unit, &item.settings()).ok());
    // By its unit where that can be done, since a hertz facing an angle is not its SI value.
    let converted =
        grade.number.zip(unit).and_then(|(number, unit)| Quantity::new(number, unit).to(target).ok());
    let value = converted.map_or((si_value - target.offset()) / target.factor(), |value| value.number());
    value.is_finite().then_some(value)
}
