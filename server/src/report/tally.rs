//! The counts of one group of replies, and the figures that follow from them.

use std::collections::HashMap;

use dimgrade_core::internal::hash;
use dimgrade_core::{Grade, Metrics, Verdict};
use serde::ser::SerializeMap;

/// The normal quantile of a 95 % interval.
const Z: f64 = 1.959_963_984_540_054;
/// Past this many problems, each new one's replies count as independent, which keeps memory flat.
const MOST_PROBLEMS: usize = 50_000;
const METRICS: [&str; 5] = ["reward", "numeric_correctness", "unit_match", "parseable", "mape"];

#[derive(Default)]
pub(crate) struct Tally {
    verdicts: [usize; Verdict::ALL.len()],
    /// Rows that could not be graded, which no other figure counts.
    pub not_graded: usize,
    score: f64,
    /// For each of [`METRICS`], its sum and how many replies have it.
    metrics: [(f64, usize); METRICS.len()],
    /// For each problem, by the hash of its id: its replies, and the correct ones.
    problems: HashMap<u64, (u32, u32)>,
}

impl Tally {
    pub(crate) fn add(&mut self, id: Option<&str>, grade: &Grade, metrics: Option<Metrics>) {
        self.verdicts[grade.verdict as usize] += 1;
        self.score += grade.score;
        let values = metrics.map(|m| {
            [Some(m.reward), Some(m.numeric_correctness), Some(m.unit_match), Some(m.parseable), m.mape]
        });
        for ((sum, count), value) in self.metrics.iter_mut().zip(values.unwrap_or_default()) {
            *sum += value.unwrap_or(0.0);
            *count += usize::from(value.is_some());
        }
        let hash = hash(id);
        if self.problems.len() < MOST_PROBLEMS || self.problems.contains_key(&hash) {
            let (replies, correct) = self.problems.entry(hash).or_default();
            *replies += 1;
            *correct += u32::from(grade.verdict == Verdict::Correct);
        }
    }

    pub(crate) fn count(&self) -> usize {
        self.verdicts.iter().sum()
    }

    pub(crate) fn of(&self, verdict: Verdict) -> usize {
        self.verdicts[verdict as usize]
    }

    fn share(&self, amount: f64) -> Option<f64> {
        (self.count() > 0).then(|| amount / self.count() as f64)
    }

    pub(crate) fn share_of(&self, verdict: Verdict) -> Option<f64> {
        self.share(self.of(verdict) as f64)
    }

    pub(super) fn unit_failure_share(&self) -> Option<f64> {
        self.share(
            Verdict::ALL
                .into_iter()
                .filter(|verdict| verdict.is_unit_failure())
                .map(|verdict| self.of(verdict))
                .sum::<usize>() as f64,
        )
    }

    /// The mean score, if it is not just the accuracy.
    pub(super) fn own_mean_score(&self) -> Option<f64> {
        self.share(self.score).filter(|_| self.score != self.of(Verdict::Correct) as f64)
    }

    /// The mean of each of the preset's metrics.
    pub(super) fn metrics(&self) -> impl Iterator<Item = (&'static str, Option<f64>)> {
        let means = self.metrics.map(|(sum, count)| (count > 0).then(|| sum / count as f64));
        METRICS.into_iter().zip(means).filter(move |_| means[0].is_some())
    }

    /// How many independent replies would say as much. Rollouts of one problem tend to agree.
    fn effective_count(&self, accuracy: f64) -> f64 {
        // The sums are of whole numbers, so that the map's order cannot change the last digit.
        let sum = |term: fn(u64, u64) -> u64| {
            self.problems.values().map(|&(n, k)| term(n.into(), k.into())).sum::<u64>() as f64
        };
        let (count, correct) = (self.count() as f64, self.of(Verdict::Correct) as f64);
        let (loose, loose_correct) = (count - sum(|n, _| n), correct - sum(|_, k| k));
        let squares = sum(|_, k| k * k) + loose_correct
            - 2.0 * accuracy * (sum(|n, k| n * k) + loose_correct)
            + accuracy * accuracy * (sum(|n, _| n * n) + loose);
        let problems = self.problems.len() as f64 + loose;
        let by_variance = accuracy * (1.0 - accuracy) * count * count / squares.max(0.0);
        if by_variance.is_nan() { problems } else { by_variance.clamp(problems, count) }
    }

    /// Wilson's 95 % interval for the accuracy.
    pub(super) fn interval(&self) -> Option<[f64; 2]> {
        let accuracy = self.share_of(Verdict::Correct)?;
        let weight = Z * Z / self.effective_count(accuracy);
        let centre = accuracy + weight / 2.0;
        let reach = (weight * (accuracy * (1.0 - accuracy) + weight / 4.0)).sqrt();
        let [low, high] = [centre - reach, centre + reach].map(|end| end / (1.0 + weight));
        Some([low.clamp(0.0, accuracy), high.clamp(accuracy, 1.0)])
    }

    /// The count of each verdict, in their order.
    pub(crate) fn verdicts(&self) -> impl Iterator<Item = (Verdict, usize)> {
        Verdict::ALL.into_iter().zip(self.verdicts)
    }
}

impl serde::Serialize for Tally {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("n", &self.count())?;
        map.serialize_entry("not_graded", &self.not_graded)?;
        map.serialize_entry("verdicts", &self.verdicts().collect::<std::collections::BTreeMap<_, _>>())?;
        map.serialize_entry("accuracy", &self.share_of(Verdict::Correct))?;
        map.serialize_entry("confidence_interval", &self.interval())?;
        map.serialize_entry("unit_failure_share", &self.unit_failure_share())?;
        map.serialize_entry("numeric_off_share", &self.share_of(Verdict::NumericOff))?;
        map.serialize_entry("mean_score", &self.share(self.score))?;
        self.metrics().try_for_each(|(name, mean)| map.serialize_entry(name, &mean))?;
        map.end()
    }
}
