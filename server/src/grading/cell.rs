//! One cell of a class's sheet, against its problem or against the key that the sheet has for it.

use std::borrow::Cow;

use dimgrade_core::internal::{SettingsExt, TextExt, comma_doubt, quote};
use dimgrade_core::{Problem, Settings, Span, Text};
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
        let scored = scored.to_string();
        let mut fields = vec![("bare_key", "number")];
        match self.parts[..] {
            [only] => fields.push(("answer", only)),
            _ => fields.extend([("answer", scored.as_str()), ("match", "ordered")]),
        }
        fields.extend(self.question.map(|question| ("question", question)));
        match self.tolerance {
            Tolerance::Exact => fields.push(("rel_tol", "0")),
            Tolerance::Usual => {}
            Tolerance::Wide => fields.extend([("band", "2"), ("bare_number", "key-unit")]),
        }
        Ok(Problem::from_fields(fields, settings)?)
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
