//! One cell of a class's sheet, against its problem or against the key that the sheet has for it.

use std::borrow::Cow;

use dimgrade_core::internal::{BankRules, ProblemExt, SettingsExt, TextExt, UnitPenalty, comma_doubt, quote};
use dimgrade_core::{Diagnostic, Problem, Settings, Span, Text};
use serde_json::{Value, json};

use super::grader::within_limit;
use super::{Graded, Grader, Locale};
use crate::workspace::Failure;

/// How close a reply must come to a key that has no tolerance of its own.
#[derive(Clone, Copy)]
pub(crate) enum Tolerance {
    Exact,
    Usual,
    /// As far as any teacher is likely to allow.
    Wide,
}

/// A key that stands in the sheet itself.
#[derive(Clone)]
pub(crate) struct SheetKey<'s> {
    pub question: Option<&'s str>,
    /// Each is worth as much as any other.
    pub parts: Vec<&'s str>,
    pub tolerance: Tolerance,
}

/// Where an answer's key is.
#[derive(Clone)]
pub(crate) enum KeyPlace<'s> {
    Problem,
    Cell(SheetKey<'s>),
    /// The question has no right answer, as an essay has none.
    Nowhere,
}

/// One cell of answers in a class's sheet, which may be blank.
#[derive(Clone)]
pub(crate) struct Answer<'s> {
    pub student: String,
    pub id: String,
    /// The error says why there is none.
    pub key: Result<KeyPlace<'s>, String>,
    pub column: usize,
    pub written: &'s str,
    /// What is graded: that, without what the sheet's tool has added.
    pub reply: Cow<'s, str>,
    pub place: Span,
    pub locale: Locale,
    /// Why it may not have been read as it was meant.
    pub doubt: Option<String>,
}

impl SheetKey<'_> {
    fn problem(&self, settings: &Settings, locale: Locale) -> Result<Problem, Failure> {
        let has_doubtful_comma =
            |part: &&&str| locale != Locale::Point && comma_doubt(&Text::plain(part, 0), settings).is_some();
        if let Some(part) = self.parts.iter().find(has_doubtful_comma) {
            let remedy = "grade with `--decimal comma` or `--decimal point`";
            return Err(
                format!("the comma in the right answer {} has two readings; {remedy}", quote(part)).into()
            );
        }
        let scored: Value = self.parts.iter().map(|part| json!({ "value": part, "score": 1 })).collect();
        let problem = match self.parts[..] {
            [only] => self.with_key(&[("answer", only)], settings),
            _ => self.with_key(&[("answer", &scored.to_string()), ("match", "ordered")], settings),
        };
        Ok(problem.or_else(|fault| self.in_unit_of_its_own(settings).ok_or(fault))?)
    }

    fn with_key(&self, key: &[(&str, &str)], settings: &Settings) -> Result<Problem, Diagnostic> {
        let mut fields = [&[("bare_key", "number")], key].concat();
        fields.extend(self.question.map(|question| ("question", question)));
        let usual = Problem::from_fields(fields.clone(), settings)?;
        match self.tolerance {
            Tolerance::Usual => return Ok(usual),
            Tolerance::Exact => fields.push(("rel_tol", "0")),
            Tolerance::Wide => fields.extend([("band", "2"), ("bare_number", "key-unit")]),
        }
        // No factor reaches anywhere from zero.
        let has_zero = usual.answers().iter().any(|key| key.number() == 0.0);
        fields.extend((has_zero && matches!(self.tolerance, Tolerance::Wide)).then_some(("abs_tol", "1")));
        Problem::from_fields(fields, settings)
    }

    /// For `12 crates` or `25 C`, whose unit is then compared as it is typed.
    fn in_unit_of_its_own(&self, settings: &Settings) -> Option<Problem> {
        let ([only], Tolerance::Usual | Tolerance::Wide) = (&self.parts[..], self.tolerance) else {
            return None;
        };
        let (number, unit) = only.split_once(' ').filter(|(_, unit)| !unit.contains(' '))?;
        let rules = BankRules {
            units: vec![(unit.to_owned(), 1.0)],
            penalty: UnitPenalty::OfAnswer(1.0),
            otherwise: None,
        };
        let problem =
            self.with_key(&[("answer", number)], settings).ok().filter(|own| !own.answers().is_empty())?;
        Some(problem.under_bank_rules(rules))
    }
}

impl Grader<'_> {
    pub(crate) fn cell(&self, answer: &Answer<'_>, line: usize) -> Graded {
        let (id, reply) = (Some(answer.id.clone()), Text::plain(&answer.reply, 0));
        let graded = self.settings.clone().map_err(Failure::from).and_then(|mut settings| {
            if answer.locale == Locale::Comma && settings.has_decimal_comma().is_none() {
                settings = settings.with_decimal_comma(true);
            }
            let reply = within_limit(&reply)?;
            match answer.key.as_ref().map_err(String::as_str)? {
                KeyPlace::Problem => {
                    let entry = self.catalogue.entry_for(&answer.id, Some(&answer.student))?;
                    Graded::against(entry, &answer.id, reply, &settings, answer.place)
                }
                KeyPlace::Cell(key) => Ok(Graded::new(
                    id.clone(),
                    key.problem(&settings, answer.locale)?.into(),
                    reply,
                    &settings,
                    answer.place,
                )),
                KeyPlace::Nowhere => Err("the question has no right answer".into()),
            }
        });
        let graded = graded.unwrap_or_else(|cause| self.failure(id, line, answer.place, cause));
        let graded = Graded {
            model: Some(answer.student.clone()),
            is_by_student: true,
            doubt: answer.doubt.clone(),
            ..graded
        };
        self.with_doubts(graded, &answer.reply, answer.locale, line)
    }
}
