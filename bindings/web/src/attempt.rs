//! The quiz's boxes to a grade, with where each part fell against its window.

use dimgrade_core::internal::{Expected, ProblemExt};
use dimgrade_core::{Grade, Quantity, Unit, Verdict};
use serde::Serialize;
use tsify::Tsify;

use crate::entry::Entry;
use crate::file::Item;
use crate::listing::{Mark, Window};

/// Room for rounding in a value that lies on the edge of a window.
const SLACK: f64 = 1e-11;
/// Those that the core reads.
const PART_LABELS: &str = "abcdefgh";

#[derive(Serialize, Tsify)]
pub struct Attempt {
    /// The entries, as one answer.
    answer: String,
    grade: Grade,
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
        let filled: Vec<String> =
            entries.iter().map(Entry::to_string).filter(|text| !text.is_empty()).collect();
        let answer = filled.join("; ");
        let reply = labelled(entries).filter(|_| item.is_ordered);
        let grade = item.problem.grade(&reply.unwrap_or_else(|| format!("Final answer: {answer}")));
        let keys = item.problem.expected();
        let parts = if grade.parts.is_empty() { std::slice::from_ref(&grade) } else { &grade.parts };
        let place = |(index, part)| {
            Placement::nearest(item, part, if item.is_ordered { keys.get(index..=index)? } else { &keys })
        };
        Self { answer, placements: parts.iter().enumerate().map(place).collect(), grade }
    }
}

/// With labels, an empty box does not move the parts after it, nor borrow their unit.
fn labelled(entries: &[Entry]) -> Option<String> {
    let line = |(label, entry): (char, &Entry)| match entry.to_string() {
        text if text.is_empty() => format!("({label}) nothing\n"),
        text => format!("({label}) {text}\n"),
    };
    (2..=PART_LABELS.len())
        .contains(&entries.len())
        .then(|| PART_LABELS.chars().zip(entries).map(line).collect())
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
