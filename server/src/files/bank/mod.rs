//! Moodle's question banks, as problems. Only their numerical questions are such.

mod gift;
mod html;
mod moodle_xml;

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use dimgrade_core::internal::{BankRules, RecordExt, UnitPenalty, listed, quote};
use dimgrade_core::{Diagnostic, Record, Settings, Unit};
use html::Words;
use serde_json::{Map, Value, json};

use super::text::glance;

/// One answer of a numerical question.
struct Item {
    /// A number with its tolerance, or a range.
    value: String,
    percent: f64,
    feedback: String,
}

struct Numerical {
    name: String,
    wording: Words,
    items: Vec<Item>,
    points: Option<String>,
    /// For every reply.
    feedback: String,
    rules: BankRules,
}

/// Where a question starts, and either itself or the name of its type.
type Question = (usize, Result<Numerical, String>);

pub(crate) struct Bank {
    /// The fields of each problem, with where its question starts.
    problems: Vec<(usize, Map<String, Value>)>,
    /// How each of them is marked.
    pub rules: Vec<BankRules>,
    /// About what is left out.
    pub warnings: Vec<String>,
}

pub(crate) fn is_named_so(path: &Path) -> bool {
    let name = path.to_string_lossy().to_lowercase();
    [".gift", ".gift.txt", ".xml"].iter().any(|ending| name.ends_with(ending))
}

/// Whether the start of a file with a bank's name shows it to be other XML, of which a project may have much.
pub(crate) fn is_other_xml(path: &Path) -> bool {
    has_extension(path, "xml") && glance(path).is_ok_and(|start| !start.contains("<quiz"))
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(wanted))
}

/// `None` if the text is no bank. The error has its line.
pub(crate) fn read(path: &Path, text: &str) -> Option<Result<Bank, String>> {
    let questions = match () {
        _ if has_extension(path, "xml") => text.contains("<quiz").then(|| moodle_xml::questions(text))?,
        // Moodle saves GIFT as `.txt`.
        _ if is_named_so(path) || (has_extension(path, "txt") && text.contains("{#")) => {
            Ok(gift::questions(text))
        }
        _ => return None,
    };
    Some(questions.map(Bank::of))
}

impl Bank {
    /// Its problems. Every place in one is the start of its question.
    pub(crate) fn records(&self) -> Vec<Result<Record<'_>, Diagnostic>> {
        self.problems.iter().map(|(at, fields)| Ok(Record::from_values(fields, *at))).collect()
    }

    fn of(questions: Vec<Question>) -> Self {
        let (mut problems, mut skipped) = (Vec::new(), BTreeMap::<String, usize>::new());
        let (mut warnings, mut with_pictures, mut rules) = (Vec::new(), Vec::new(), Vec::new());
        let questions = named_apart(questions);
        for (offset, question) in questions {
            match question {
                Ok(question) => {
                    with_pictures.extend(question.wording.has_picture.then(|| quote(&question.name)));
                    rules.push(question.rules.clone());
                    problems.push((offset, question.into_fields()));
                }
                Err(kind) => *skipped.entry(kind).or_default() += 1,
            }
        }
        let kinds: Vec<String> = skipped.iter().map(|(kind, count)| format!("{count} {kind}")).collect();
        warnings.extend(
            (!kinds.is_empty())
                .then(|| format!("skipped the questions that are not numerical: {}", kinds.join(", "))),
        );
        warnings.extend((!with_pictures.is_empty()).then(|| {
            format!(
                "sheets, feedback and models get no pictures, which these have: {}",
                listed(with_pictures)
            )
        }));
        Self { problems, rules, warnings }
    }
}

/// Gives each question a name that no other has. Moodle lets any number of them share one.
fn named_apart(mut questions: Vec<Question>) -> Vec<Question> {
    let mut uses: HashMap<String, (usize, usize)> = HashMap::new();
    for question in questions.iter().flat_map(|(_, question)| question) {
        uses.entry(question.name.clone()).or_default().0 += 1;
    }
    for (number, (_, question)) in (1..).zip(&mut questions) {
        let Ok(Numerical { name, .. }) = question else { continue };
        let (count, seen) = uses.entry(name.clone()).or_default();
        *seen += 1;
        if name.is_empty() {
            *name = format!("Question {number}");
        } else if *count > 1 {
            *name = format!("{name} ({seen})");
        }
    }
    questions
}

impl Numerical {
    fn into_fields(self) -> Map<String, Value> {
        let item = |item: &Item| json!({ "value": item.value, "score": item.percent / 100.0, "feedback": item.feedback });

        let mut fields = vec![
            ("id", self.name.into()),
            ("feedback", self.feedback.into()),
            ("question", self.wording.text.into()),
            ("answer", self.items.iter().map(item).collect()),
            ("match", "first".into()),
            ("abs_tol", 0.into()),
        ];
        fields.extend(self.points.map(|points| ("points", points.into())));
        // A unit that we do not know, or that has two readings, is only compared as it is typed.
        let known =
            self.rules.units.first().filter(|(name, _)| Unit::parse(name, &Settings::default()).is_ok());
        match known {
            Some((unit, _)) => fields.push(("unit", unit.as_str().into())),
            None => fields.push(("bare_key", "number".into())),
        }
        if matches!(self.rules.penalty, UnitPenalty::Nothing) {
            fields.push(("bare_number", "key-unit".into()));
        }
        fields.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
    }
}

/// A bank's numbers always have a decimal point. With a fourth decimal, no `decimal` setting takes it for grouping.
fn number(text: &str) -> String {
    let has_three_decimals = text
        .trim()
        .split_once('.')
        .is_some_and(|(_, rest)| rest.bytes().take_while(u8::is_ascii_digit).count() == 3);
    match text.trim().split_once('.').filter(|_| has_three_decimals) {
        Some((whole, rest)) => format!("{whole}.{}0{}", &rest[..3], &rest[3..]),
        None => text.trim().to_owned(),
    }
}

/// `value`, give or take `tolerance`, as a key has it.
fn within(value: &str, tolerance: &str) -> String {
    // Moodle takes the size of a tolerance.
    match tolerance.trim().trim_start_matches('-') {
        reach if reach.is_empty() || reach.parse() == Ok(0.0) => number(value),
        reach => format!("{} ± {}", number(value), number(reach)),
    }
}
