//! What the cells of Moodle's Responses report mean.

mod comparison;

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::LazyLock;

pub(super) use comparison::compare_marks;
use dimgrade_core::internal::{in_parts, one_line, quote};
use regex::Regex;

use super::header::{cell, problem_with};
use super::row::{Cells, GradedCell};
use crate::classroom::columns::Column;
use crate::grading::{Answer, KeyPlace, Locale, SheetKey, Tolerance};
use crate::workspace::{Catalogue, plain};

/// What the report has in place of a blank.
const NOTHING: &str = "-";

/// The problem that each question and right answer have been found to be.
pub(super) type Known<'s> = HashMap<(&'s str, Option<&'s str>), Result<String, String>>;

/// Why a row does not count. An attempt that is "Submitted" only awaits Moodle's own marking.
pub(super) fn unfinished(row: &Cells<'_>) -> Option<String> {
    match row.under(&Column::Status)? {
        status if ["finished", "submitted"].contains(&plain(status).as_str()) => None,
        "" | NOTHING => Some("Moodle lists no attempt".to_owned()),
        status => Some(format!("Moodle lists no finished attempt, and one that is {}", quote(status))),
    }
}

/// The parts of `part 1: 14; part 2: 3.5`, as the blanks of a Cloze question are reported.
fn parts(text: &str) -> Option<Vec<&str>> {
    static LEAD: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?:^|;\s*)part \d+:").expect("the pattern is valid"));
    text.starts_with("part 1:").then(|| LEAD.split(text).skip(1).map(str::trim).collect())
}

fn as_reply(written: &str) -> Cow<'_, str> {
    match parts(written) {
        Some(parts) if parts.iter().all(|part| part.is_empty()) => "".into(),
        Some(parts) => in_parts(&parts).into(),
        None => written.into(),
    }
}

/// Moodle writes the most that the quiz can earn with the site's decimal mark, as in `Grade/10,00`.
fn locale(row: &Cells<'_>) -> Locale {
    let texts =
        row.header.place_of(&Column::Grade).map(|at| [row.header.names[at].as_str(), cell(row.cells, at)]);
    let has = |mark| texts.iter().flatten().any(|text| text.contains(mark));
    match () {
        _ if has(',') => Locale::Comma,
        _ if has('.') => Locale::Point,
        _ => row.locale,
    }
}

/// What a row has for one numbered place in the quiz.
struct Slot<'s> {
    number: usize,
    question: Option<&'s str>,
    right: Option<&'s str>,
    reply: Option<&'s str>,
}

impl<'s> Slot<'s> {
    /// `None` for a column that holds no response.
    fn at(row: &Cells<'s>, column: usize) -> Option<Self> {
        let Column::Response(number) = row.header.columns[column] else { return None };
        let shown = |column| row.under(&column).filter(|text| !["", NOTHING].contains(text));
        let [question, right, reply] =
            [Column::Question, Column::RightAnswer, Column::Response].map(|kind| shown(kind(number)));
        Some(Self { number, question, right, reply })
    }

    /// Whether the question lists `text` among its choices, as `Pick one: 2 m; 3 m` does.
    fn offers(&self, text: &str) -> bool {
        let choices = self
            .question
            .and_then(|question| question.split_once(':'))
            .filter(|(_, choices)| choices.contains(';'));
        choices.is_some_and(|(_, choices)| {
            choices.split([':', ';']).any(|choice| one_line(choice) == one_line(text))
        })
    }

    /// The report's own key. It does not say what a part of a matching question, or of several choices, earns.
    fn key(&self) -> Option<SheetKey<'s>> {
        let is_composite = |right: &&str| {
            right.contains(" -> ") || (right.contains(';') && right.split(';').all(|own| self.offers(own)))
        };
        let right = self.right.filter(|right| !is_composite(right))?;
        let tolerance = if self.offers(right) { Tolerance::Exact } else { Tolerance::Usual };
        Some(SheetKey {
            question: self.question,
            parts: parts(right).unwrap_or_else(|| vec![right]),
            tolerance,
        })
    }
}

/// A row's answers. A problem with its question comes before the report's own key, unless two places have that question.
pub(super) fn answers<'s>(
    row: &Cells<'s>,
    catalogue: &Catalogue<'_>,
    known: &mut Known<'s>,
) -> Vec<Answer<'s>> {
    let slots = (0..row.header.columns.len()).filter_map(|column| Some((column, Slot::at(row, column)?)));
    // With nothing in it, the student made no attempt.
    let slots = slots.filter(|(_, slot)| slot.question.or(slot.right).or(slot.reply).is_some());
    let with_problem = |(column, slot): (usize, Slot<'s>)| {
        let find = |question| {
            known
                .entry((question, slot.right))
                .or_insert_with(|| problem_with(question, slot.right, catalogue))
                .clone()
        };
        let advice = "download the responses with their question text or their right answer";
        (slot.question.map_or_else(|| Err(advice.to_owned()), find), column, slot)
    };
    let slots: Vec<_> = slots.map(with_problem).collect();
    let mut uses: HashMap<&str, usize> = HashMap::new();
    slots.iter().flat_map(|(found, ..)| found).for_each(|id| *uses.entry(id).or_default() += 1);
    let answer = |(found, column, slot): &(Result<String, String>, usize, Slot<'s>)| {
        let twice = |id: &String| format!("two questions of the quiz read as the problem {} does", quote(id));
        let found = found.clone().and_then(|id| if uses[id.as_str()] > 1 { Err(twice(&id)) } else { Ok(id) });
        let key = match &found {
            Ok(_) => Ok(KeyPlace::Problem),
            Err(why) if row.under(&Column::RightAnswer(slot.number)).is_none() => Err(why.clone()),
            Err(_) => Ok(slot.key().map_or(KeyPlace::Nowhere, KeyPlace::Cell)),
        };
        let (id, written) =
            (found.unwrap_or_else(|_| format!("Question {}", slot.number)), slot.reply.unwrap_or_default());
        Answer { key, written, reply: as_reply(written), locale: locale(row), ..row.answer(*column, id) }
    };
    slots.iter().map(answer).collect()
}

/// Whether it is to a question such as an essay, or a choice among words.
pub(super) fn has_no_key_for_us(GradedCell { graded, answer }: &GradedCell<'_>) -> bool {
    match answer.key {
        Ok(KeyPlace::Nowhere) => true,
        Ok(KeyPlace::Cell(SheetKey { tolerance: Tolerance::Exact, .. })) => graded.problem.is_none(),
        Ok(KeyPlace::Cell(_)) => graded.needs_another_grader(),
        _ => false,
    }
}
