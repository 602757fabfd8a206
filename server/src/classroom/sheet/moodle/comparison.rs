//! Our marks beside what the report shows of Moodle's: its right answers, and its total for each attempt.

use dimgrade_core::internal::{one_line, quote};

use super::{Slot, as_reply};
use crate::classroom::columns::{Column, number};
use crate::classroom::sheet::row::{Cells, GradedCell};
use crate::grading::{Answer, Graded, Grader, KeyPlace, SheetKey, Tolerance};

/// How far two shares of the marks may differ by rounding, since the report gives two decimals.
const ROUNDING: f64 = 0.006;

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

struct Comparison<'c> {
    grader: &'c Grader<'c>,
    line: usize,
    /// Whether Moodle's total may be above ours, and below it.
    may_be_wider: bool,
    may_be_narrower: bool,
}

impl Comparison<'_> {
    fn under(&self, key: SheetKey<'_>, answer: &Answer<'_>) -> Graded {
        self.grader.cell(&Answer { key: Ok(KeyPlace::Cell(key)), ..answer.clone() }, self.line)
    }

    /// A problem with the question's text may yet be another question, or have been corrected since.
    fn of_problem(&self, GradedCell { graded, answer }: &GradedCell<'_>, slot: &Slot<'_>) -> Option<String> {
        let (right, key) = slot.right.zip(slot.key())?;
        let is_right = |graded: &Graded| graded.grade().map(|grade| grade.score > 0.0);
        let fits_problem =
            is_right(&self.grader.cell(&Answer { reply: as_reply(right), ..answer.clone() }, self.line))?;
        (!fits_problem && is_right(graded)? != is_right(&self.under(key, answer))?).then(|| {
            let remedy = "if the key is what you want, download the responses without their right answers";
            format!(
                "Moodle's right answer {} would not pass for the key, and gives another mark; {remedy}",
                quote(right)
            )
        })
    }

    /// Where the totals differ, an answer is in doubt if another tolerance would move it towards Moodle's.
    fn of_tolerance(
        &self,
        GradedCell { graded, answer }: &GradedCell<'_>,
        key: &SheetKey<'_>,
    ) -> Option<String> {
        let under = |tolerance| self.under(SheetKey { tolerance, ..key.clone() }, answer).points();
        // Moodle has compared as text what reads as a formula.
        let is_wrong_text = graded.grade().is_some_and(|grade| grade.formula.is_some() && grade.score == 0.0);
        let side = match graded.points() {
            own if self.may_be_wider && (is_wrong_text || under(Tolerance::Wide) > own) => "more",
            own if self.may_be_narrower && under(Tolerance::Exact) < own => "less",
            _ => return None,
        };
        let remedy = "export the question bank, and grade against that";
        Some(format!(
            "Moodle may have given it {side}, under a tolerance that its report leaves out; {remedy}"
        ))
    }
}

/// A choice was not typed, so it has no slips. But two choices may be equal as quantities, as `2.5 m` and `2.50 m` are.
fn doubt_of_choice(graded: &Graded, slot: &Slot<'_>) -> Option<String> {
    let is_the_right_one = slot.reply.map(one_line) == slot.right.map(one_line);
    (graded.is_correct() != is_the_right_one)
        .then(|| "its value and its text disagree on whether it is the right choice".to_owned())
}

pub(in crate::classroom::sheet) fn compare_marks(
    row: &Cells<'_>,
    cells: &mut [GradedCell<'_>],
    grader: &Grader<'_>,
    line: usize,
) {
    let (theirs, ours) = (share_given(row), share_earned(row, cells));
    let comparison = Comparison {
        grader,
        line,
        may_be_wider: theirs.is_some_and(|theirs| theirs > ours.unwrap_or(0.0) + ROUNDING),
        may_be_narrower: theirs.is_some_and(|theirs| theirs < ours.unwrap_or(1.0) - ROUNDING),
    };
    for cell in cells {
        let Some(slot) = Slot::at(row, cell.answer.column) else { continue };
        cell.graded.doubt = match &cell.answer.key {
            Ok(KeyPlace::Cell(_)) if slot.reply.is_some_and(|reply| slot.offers(reply)) => {
                doubt_of_choice(&cell.graded, &slot)
            }
            _ if cell.graded.doubt.is_some() => continue,
            Ok(KeyPlace::Problem) => comparison.of_problem(cell, &slot),
            Ok(KeyPlace::Cell(key @ SheetKey { tolerance: Tolerance::Usual, .. })) => {
                comparison.of_tolerance(cell, key)
            }
            _ => None,
        };
    }
}
