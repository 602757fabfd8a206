//! What the cells of Moodle's Responses report mean.

use std::collections::HashMap;
use std::sync::LazyLock;

use dimgrade_core::internal::{in_parts, one_line, quote};
use regex::Regex;

use super::header::{cell, problem_with};
use super::row::{Cells, GradedCell};
use crate::classroom::columns::{Column, number};
use crate::grading::{Answer, Graded, Grader, KeyPlace, Locale, SheetKey, Tolerance};
use crate::workspace::{Catalogue, plain};

/// What the report has in place of a blank.
const NOTHING: &str = "-";
/// How far two shares of the marks may differ by rounding, since the report gives two decimals.
const ROUNDING: f64 = 0.006;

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

/// Whether the question lists the right answer among its choices, as `Pick one: 2 m; 3 m`.
fn is_choice(question: &str, right: &str) -> bool {
    let choices = question.split_once(':').filter(|(_, choices)| choices.contains(';'));
    choices.is_some_and(|(_, choices)| {
        choices.split([':', ';']).any(|choice| one_line(choice) == one_line(right))
    })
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

/// The answer at a place in the quiz. A problem with its question comes before the report's own key.
pub(super) fn answer<'s>(
    row: &Cells<'s>,
    index: usize,
    slot: usize,
    catalogue: &Catalogue<'_>,
    known: &mut Known<'s>,
) -> Option<Answer<'s>> {
    let shown = |column| row.under(&column).filter(|text| !["", NOTHING].contains(text));
    let (question, right, reply) =
        (shown(Column::Question(slot)), shown(Column::RightAnswer(slot)), shown(Column::Response(slot)));
    let found = question.map(|question| {
        known.entry((question, right)).or_insert_with(|| problem_with(question, right, catalogue)).clone()
    });
    let has_keys = row.under(&Column::RightAnswer(slot)).is_some();
    let numbered = format!("Question {slot}");
    let (id, key) = match (found, right) {
        (Some(Ok(id)), _) => (id, Ok(KeyPlace::Problem)),
        (_, Some(right)) => {
            let is_choice = question.is_some_and(|question| is_choice(question, right));
            let tolerance = if is_choice { Tolerance::Exact } else { Tolerance::Usual };
            let parts = parts(right).unwrap_or_else(|| vec![right]);
            (numbered, Ok(KeyPlace::Cell(SheetKey { question, parts, tolerance })))
        }
        // The student made no attempt.
        (None, None) if reply.is_none() => return None,
        _ if has_keys => (numbered, Ok(KeyPlace::Nowhere)),
        (Some(Err(why)), None) => (numbered, Err(why)),
        (None, None) => (
            numbered,
            Err("download the responses with their question text or their right answer".to_owned()),
        ),
    };
    let written = reply.unwrap_or_default();
    let reply = match parts(written) {
        Some(parts) if parts.iter().all(|part| part.is_empty()) => "".into(),
        Some(parts) => in_parts(&parts).into(),
        None => written.into(),
    };
    Some(Answer { key, written, reply, locale: locale(row), ..row.answer(index, id) })
}

/// Whether it is to a question such as an essay, or a choice among words.
pub(super) fn has_no_key_for_us(GradedCell { graded, answer }: &GradedCell<'_>) -> bool {
    match answer.key {
        Ok(KeyPlace::Nowhere) => true,
        Ok(KeyPlace::Cell(_)) => graded.needs_another_grader(),
        _ => false,
    }
}

/// The share of the quiz that Moodle gave.
fn share_given(row: &Cells<'_>) -> Option<f64> {
    let (_, most) = row.header.names[row.header.place_of(&Column::Grade)?].split_once('/')?;
    Some(number(row.under(&Column::Grade)?)? / number(most).filter(|most| *most > 0.0)?)
}

/// Ours, if every question of the row has been graded.
fn share_earned(row: &Cells<'_>, cells: &[GradedCell<'_>]) -> Option<f64> {
    let slots = row.header.columns.iter().filter(|column| matches!(column, Column::Response(_))).count();
    let points =
        |cell: &GradedCell<'_>| Some((cell.graded.points()?, cell.graded.problem.as_ref()?.points().ok()?));
    let (earned, worth): (Vec<f64>, Vec<f64>) = cells.iter().map(points).collect::<Option<_>>()?;
    (cells.len() == slots).then(|| earned.iter().sum::<f64>() / worth.iter().sum::<f64>())
}

/// The report has no tolerances, and only a total. Where ours differs, each answer that another tolerance would
/// move towards Moodle's is in doubt.
pub(super) fn compare_marks(row: &Cells<'_>, cells: &mut [GradedCell<'_>], grader: &Grader<'_>, line: usize) {
    let Some(theirs) = share_given(row) else { return };
    let ours = share_earned(row, cells);
    let may_be_wider = theirs > ours.unwrap_or(0.0) + ROUNDING;
    let may_be_narrower = theirs < ours.unwrap_or(1.0) - ROUNDING;
    for GradedCell { graded, answer } in cells.iter_mut().filter(|cell| cell.graded.doubt.is_none()) {
        let Ok(KeyPlace::Cell(key @ SheetKey { tolerance: Tolerance::Usual, .. })) = &answer.key else {
            continue;
        };
        let under = |tolerance| {
            let key = Ok(KeyPlace::Cell(SheetKey { tolerance, ..key.clone() }));
            Graded::points(&grader.cell(&Answer { key, ..answer.clone() }, line))
        };
        let side = match graded.points() {
            own if may_be_wider && under(Tolerance::Wide) > own => "more",
            own if may_be_narrower && under(Tolerance::Exact) < own => "less",
            _ => continue,
        };
        graded.doubt = Some(format!(
            "Moodle may have given it {side}, under a tolerance that its report leaves out; export the question bank, and grade against that"
        ));
    }
}
