//! What a run of many replies comes to: counts, and their presentation.

pub(crate) mod html;
mod sources;
pub(crate) mod table;
mod tally;
pub(crate) mod typeset;

use std::collections::BTreeMap;

use dimgrade_core::Metrics;
use dimgrade_core::internal::{GradeExt, counted};
use serde::Serialize;
use sources::Sources;
use tally::Tally;

use crate::grading::Graded;

/// Past this many families or models, the rest are counted together.
const MOST_GROUPS: usize = 200;
const OWN_KEYS: &str = "the replies' own rows";

/// It serialises as `dimgrade grade --summary-json`.
#[derive(Default, Serialize)]
pub(crate) struct Summary {
    #[serde(flatten)]
    overall: Tally,
    /// Rows that could not be graded and files of replies that were not read, which no other figure counts.
    pub errors: usize,

    /// Those of them whose key is neither a quantity nor a scalar formula.
    keys_not_numeric: usize,
    /// Replies whose answer was inferred from a sentence, and not marked.
    inferred: usize,
    /// Replies whose unit was held against them because the key has none.
    bare_keys: usize,
    /// Replies that pass for a whole number in their own row without being it.
    inexact: usize,
    /// Replies that `ask` got to another question than their problem now has.
    pub asked_otherwise: usize,
    /// Problems with no reply.
    pub unanswered: usize,
    /// Replies that are marked as cut off. They are graded like any other.
    truncated: usize,
    /// Whether any reply is by a model, and not by a student.
    #[serde(skip)]
    pub has_models: bool,
    /// Students' answers that may be right, and could not be read. In a run that gives marks, those with no mark yet.
    pub to_review: usize,
    /// Whether any of them has left a mark open, and how many of the errors the teacher has ruled on.
    #[serde(skip)]
    pub lacks_marks: bool,
    #[serde(skip)]
    pub errors_settled: usize,
    /// In a run that gives a class marks, a table of its points.
    #[serde(skip)]
    pub points: Vec<Vec<String>>,
    /// What became of the review file, in words.
    #[serde(skip)]
    pub review_note: Option<String>,
    excluding_restating: Tally,
    by_family: BTreeMap<String, Tally>,
    by_model: BTreeMap<String, Tally>,
    #[serde(flatten)]
    pub sources: Sources,
}

fn group<'g>(groups: &'g mut BTreeMap<String, Tally>, name: &str) -> &'g mut Tally {
    let name = if groups.len() < MOST_GROUPS || groups.contains_key(name) { name } else { "(others)" };
    groups.entry(name.to_owned()).or_default()
}

impl Summary {
    pub(crate) fn add(&mut self, graded: &Graded, metrics: Option<Metrics>) {
        self.truncated += usize::from(graded.truncated);
        self.has_models |= graded.model.is_some() && !graded.is_by_student;
        self.to_review += usize::from(graded.doubt.is_some());
        let Some((grade, problem)) = graded.grade().zip(graded.problem.as_ref()) else {
            self.keys_not_numeric += usize::from(graded.needs_another_grader());

            self.overall.not_graded += 1;
            graded.model.iter().for_each(|model| group(&mut self.by_model, model).not_graded += 1);
            return self.errors += 1;
        };
        sources::count(&mut self.sources.keys_from, graded.key_source.as_deref().unwrap_or(OWN_KEYS));
        self.inferred += usize::from(graded.is_inferred());
        self.inexact += usize::from(graded.is_near_a_count());
        self.asked_otherwise += usize::from(graded.was_asked_otherwise);
        self.bare_keys += usize::from(grade.met_bare_key());
        let tallies = [
            Some(&mut self.overall),
            (!problem.restates()).then_some(&mut self.excluding_restating),
            problem.family().map(|family| group(&mut self.by_family, family)),
            graded.model.as_deref().map(|model| group(&mut self.by_model, model)),
        ];
        for tally in tallies.into_iter().flatten() {
            tally.add(graded.id.as_deref(), grade, metrics);
        }
    }

    pub(crate) fn replies(&self) -> usize {
        self.overall.count() + self.overall.not_graded
    }

    /// Whether anything is left without a grade or a mark.
    pub(crate) fn is_incomplete(&self) -> bool {
        self.errors > self.errors_settled || self.lacks_marks
    }

    pub(crate) fn has_metrics(&self) -> bool {
        self.overall.metrics().next().is_some()
    }

    /// The whole run, then the same without the problems that restate themselves, if there are any.
    fn totals(&self) -> impl Iterator<Item = (&str, &Tally)> {
        let differs = self.excluding_restating.count() != self.overall.count();
        [("all", &self.overall)]
            .into_iter()
            .chain(differs.then_some(("without restating problems", &self.excluding_restating)))
    }

    /// What those who gave the replies are called.
    fn author(&self) -> &'static str {
        if self.has_models { "model" } else { "student" }
    }

    /// The tables of the report: a heading and its rows.
    fn sections(&self) -> impl Iterator<Item = (&'static str, Vec<(&str, &Tally)>)> {
        fn rows(groups: &BTreeMap<String, Tally>) -> Vec<(&str, &Tally)> {
            groups.iter().map(|(name, tally)| (name.as_str(), tally)).collect()
        }
        let mut ranked = rows(&self.by_model);
        // By the accuracy that each is sure to have, so that 1 of 1 does not beat 95 of 100.
        let least = |tally: &Tally| tally.interval().map_or(-1.0, |[low, _]| low);
        ranked.sort_by(|(_, a), (_, b)| least(b).total_cmp(&least(a)));

        let sections = [
            ("replies", self.totals().collect()),
            ("family", rows(&self.by_family)),
            (self.author(), ranked),
        ];
        sections.into_iter().filter(|(_, rows)| !rows.is_empty())
    }

    /// What the figures leave out or rest on, in words.
    fn caveats(&self) -> impl Iterator<Item = String> {
        let caveats = [
            (self.overall.not_graded, "row", "could not be graded"),
            (
                self.keys_not_numeric,
                "key",
                "needed another grader, being neither a quantity nor a scalar formula",
            ),
            (
                self.bare_keys,
                "row",
                "gave a unit for a key that has none; if the keys leave their units out, set `bare_key = \"number\"`",
            ),
            (
                self.inexact,
                "answer",
                "passed for a whole number without being it; `--tolerance 0` wants it exact",
            ),
            (
                self.to_review,
                "answer",
                "may be right, and could not be read; --gradebook lists such answers for you to mark",
            ),
            (self.inferred, "answer", "had no box or marker, and came from a closing sentence"),
            (self.unanswered, "problem", "had no reply"),
            (self.truncated, "row", "ran out of tokens"),
        ];
        let present = caveats.into_iter().filter(|(count, ..)| *count > 0);
        present
            .map(|(count, noun, what)| format!("{} {what}", counted(count, noun)))
            .chain(self.sources.sentences())
            .chain(self.review_note.clone())
    }
}

pub(crate) fn percent(share: Option<f64>) -> String {
    share.map_or_else(|| "-".to_owned(), |share| format!("{:.1} %", 100.0 * share))
}

fn interval(tally: &Tally) -> String {
    tally
        .interval()
        .map_or_else(|| "-".to_owned(), |[low, high]| format!("{:.1} to {:.1}", 100.0 * low, 100.0 * high))
}
