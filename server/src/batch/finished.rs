//! The work on a grade that any thread can do, before it takes its turn in the output.

use dimgrade_core::internal::hash;
use dimgrade_core::{ChemQa, Diagnostic, Metrics, Record};
use serde::Serialize;

use super::Options;
use crate::classroom::columns::TIMES;
use crate::classroom::feedback::Remarks;
use crate::classroom::gradebook::{Submission, Written};
use crate::grading::{Graded, Grader};
use crate::report::html;

/// Bytes enough for most rows of JSON.
const USUAL_ROW: usize = 512;

#[derive(Serialize)]
struct Row<'a> {
    #[serde(flatten)]
    graded: &'a Graded,
    #[serde(flatten)]
    metrics: Option<Metrics>,
}

pub(super) struct Finished {
    pub graded: Graded,
    pub metrics: Option<Metrics>,
    /// Its row of JSON, or else `file:line`.
    pub text: String,
    pub html: Option<html::Entry>,
    /// Hashes of the reply with its problem, and of a filter. lm-evaluation-harness logs a reply once for each.
    pub filter: Option<(u64, u64)>,
    /// A hash of what Inspect knows the sample by, with its reply.
    pub sample: Option<u64>,
    pub reply_length: usize,
    /// Only where it is to get a mark.
    pub submission: Option<Submission>,
}

pub(super) struct Finisher {
    preset: Option<ChemQa>,
    wants_json: bool,
    wants_html: bool,
    wants_marks: bool,
    wants_feedback: bool,
}

impl Finisher {
    pub(super) fn new(options: &Options<'_>) -> Self {
        Self {
            preset: options.preset.clone(),
            wants_json: options.wants_json,
            wants_html: options.html.is_some(),
            wants_marks: options.wants_marks(),
            wants_feedback: options.feedback.is_some(),
        }
    }

    pub(super) fn finish(&self, graded: Graded, reply: &str, place: impl Fn() -> String) -> Finished {
        let metrics = self.preset.as_ref().zip(graded.grade()).map(|(preset, grade)| preset.metrics(grade));
        let json = || {
            let mut row = Vec::with_capacity(USUAL_ROW);
            serde_json::to_writer(&mut row, &Row { graded: &graded, metrics })
                .expect("a row has only text for keys");
            String::from_utf8(row).expect("JSON is text")
        };
        let text = if self.wants_json { json() } else { place() };
        let html = self.wants_html.then(|| html::reply(&graded, reply, &place()));
        let remarks = || {
            let (problem, settings) = graded.problem.as_ref().zip(graded.settings.as_ref())?;
            (self.wants_feedback && graded.grade().is_some()).then(|| Remarks::of(reply, problem, settings))
        };
        let submission =
            (self.wants_marks || (self.wants_html && graded.is_by_student)).then(|| Submission {
                written: Written::of(reply),
                is_blank: reply.trim_start().is_empty(),
                has_failed: graded.grade().is_none(),
                place: place(),
                remarks: remarks(),
                ..Submission::default()
            });
        Finished {
            graded,
            metrics,
            text,
            html,
            filter: None,
            sample: None,
            reply_length: reply.trim_ascii().len(),
            submission,
        }
    }

    pub(super) fn row(
        &self,
        graded: Graded,
        grader: &Grader<'_>,
        row: &Result<Record<'_>, Diagnostic>,
        line_of: impl Fn(usize) -> usize,
    ) -> Finished {
        let field = |name: &str| Some(row.as_ref().ok()?.text(name)?.as_str());
        let start = row.as_ref().map_or(0, |record| record.span().start);
        let mut finished = self
            .finish(graded, field("reply").unwrap_or(""), || format!("{}:{}", grader.name, line_of(start)));
        if let Some(submission) = &mut finished.submission {
            let first = |names: &[&str]| {
                names.iter().find_map(|name| field(&name.replace(' ', "_"))).unwrap_or("").trim().to_owned()
            };
            (submission.attempt, submission.time) = (first(&["attempt"]), first(TIMES));
            submission.account = first(&["email", "email address"]);
            // With its own key and no id, it is a problem that nobody else was set.
            submission.sitting = field("id").is_none().then_some((usize::MAX, 0));
        }
        let filter =
            field("harness_filter").map(|filter| (hash(["id", "answer", "reply"].map(field)), hash(filter)));
        Finished { filter, sample: field("sample_uuid").map(|uuid| hash((uuid, field("reply")))), ..finished }
    }
}
