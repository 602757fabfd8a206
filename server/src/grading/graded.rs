//! A reply's grade, or why it has none, with what the outputs need to know of it.

use std::sync::Arc;

use dimgrade_core::internal::TextExt;
use dimgrade_core::{Basis, Code, Grade, Problem, Settings, Span, Text, Verdict};
use serde::Serialize;

use crate::workspace::{Entry, Failure};

/// One row of `dimgrade grade --json`, and of the answer to `dimgrade.grade`.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Graded {
    pub id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    /// Whether `model` is a student's name.
    #[serde(skip)]
    pub is_by_student: bool,
    #[serde(flatten)]
    pub outcome: Outcome,
    /// Why a student's answer may be right all the same, so that its mark is the teacher's to give.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub doubt: Option<String>,
    /// Where to show it, in the text that the reply was read from.
    #[serde(skip)]
    pub place: Span,
    /// In the editor, it tells the reply from any other, and from itself once edited.
    #[serde(skip)]
    pub fingerprint: u64,
    #[serde(skip)]
    pub problem: Option<Arc<Problem>>,
    /// What it was read under.
    #[serde(skip)]
    pub settings: Option<Box<Settings>>,
    /// The file of that problem, unless the reply came with its own.
    #[serde(skip)]
    pub key_source: Option<Arc<str>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub truncated: bool,
    #[serde(skip)]
    pub was_asked_otherwise: bool,
}

impl Graded {
    pub(crate) fn new(
        id: Option<String>,
        problem: Arc<Problem>,
        reply: &str,
        nearby: &Settings,
        place: Span,
    ) -> Self {
        let settings = problem.settings_for_reply(nearby);
        let grade = problem.grade_under(reply, &settings);
        Self {
            problem: Some(problem),
            settings: Some(settings.into()),
            ..Self::of(id, Outcome::Grade(Box::new(grade)), place)
        }
    }

    pub(super) fn of(id: Option<String>, outcome: Outcome, place: Span) -> Self {
        Self {
            id,
            model: None,
            is_by_student: false,
            outcome,
            doubt: None,
            place,
            fingerprint: 0,
            problem: None,
            settings: None,
            key_source: None,
            truncated: false,
            was_asked_otherwise: false,
        }
    }

    pub(super) fn against(
        entry: &Entry,
        id: &str,
        reply: &str,
        nearby: &Settings,
        place: Span,
    ) -> Result<Self, Failure> {
        let graded = Self::new(Some(id.to_owned()), entry.wanted()?, reply, nearby, place);
        Ok(Self { key_source: Some(entry.source.clone()), ..graded })
    }

    /// Moves it to the text that was read, if there is any. That takes a walk through the reply's escapes.
    pub(crate) fn located(self, reply: &Text<'_>) -> Self {
        let read = self.grade().and_then(|grade| grade.span);
        Self { place: read.map_or(self.place, |span| reply.locate(span)), ..self }
    }

    /// `None` if the reply could not be graded.
    pub(crate) fn grade(&self) -> Option<&Grade> {
        match &self.outcome {
            Outcome::Grade(grade) => Some(grade),
            Outcome::Error { .. } => None,
        }
    }

    /// Its share of its problem's points.
    pub(crate) fn points(&self) -> Option<f64> {
        let problem = self.problem.as_ref()?;
        Some(problem.points().ok()? * self.grade()?.score / problem.full_score())
    }

    pub(crate) fn needs_another_grader(&self) -> bool {
        matches!(self.outcome, Outcome::Error { code, .. } if code == Some(Code::KeyNotNumeric.as_str()))
    }

    pub(crate) fn is_inferred(&self) -> bool {
        self.grade().is_some_and(|grade| grade.basis == Some(Basis::Statement))
    }

    /// Whether it passes for a key that is a bare whole number without being that number, as 241 does for 243.
    pub(crate) fn is_near_a_count(&self) -> bool {
        /// Further off, the reply is in another unit, or the tolerance is wide on purpose.
        const NEAR: f64 = 0.02;
        let pair = |grade: &Grade| Some((grade.key.as_ref()?.parse::<i32>().ok()?, grade.number?));
        let pair = self.grade().filter(|_| self.is_correct() && self.key_source.is_none()).and_then(pair);
        pair.is_some_and(|(key, number)| (1e-9..NEAR).contains(&(number / f64::from(key) - 1.0).abs()))
    }

    pub(crate) fn verdict(&self) -> Option<Verdict> {
        self.grade().map(|grade| grade.verdict)
    }

    pub(crate) fn is_correct(&self) -> bool {
        self.verdict() == Some(Verdict::Correct)
    }
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub(crate) enum Outcome {
    Grade(Box<Grade>),
    Error {
        error: String,
        /// The same without its place.
        #[serde(skip)]
        cause: String,
        /// That of the problem's fault, such as `key_not_numeric`.
        #[serde(skip_serializing_if = "Option::is_none")]
        code: Option<&'static str>,
    },
}
