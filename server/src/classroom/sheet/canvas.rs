//! What the cells of Canvas's Student Analysis mean.

use std::sync::LazyLock;

use dimgrade_core::Verdict;
use dimgrade_core::internal::{ProblemExt, counted, in_parts};
use regex::Regex;

use super::header::cell;
use super::row::{Cells, GradedCell};
use crate::classroom::columns::{Column, number};
use crate::grading::Answer;
use crate::workspace::Catalogue;

/// Between a variable of a formula question and the value that the student drew for it.
const DREW: &str = "=>";

/// The points that Canvas gave for the answer at `index`, as they are written. `None` in any other sheet.
fn points<'s>(row: &Cells<'s>, index: usize) -> Option<&'s str> {
    (row.header.columns.get(index + 1) == Some(&Column::Points)).then(|| cell(row.cells, index + 1))
}

/// Both cells are blank for a question of a group that the student did not draw. One that they skipped has 0 points.
pub(super) fn was_drawn(row: &Cells<'_>, index: usize) -> bool {
    points(row, index) != Some("") || !cell(row.cells, index).is_empty()
}

/// A cell holds a list, in which a comma that was typed has a backslash before it.
fn pieces(cell: &str) -> Vec<String> {
    let mut pieces: Vec<String> = Vec::new();
    for piece in cell.split(',') {
        let before = pieces.pop_if(|last| last.ends_with('\\'));
        pieces.push(
            before.map_or_else(
                || piece.to_owned(),
                |before| format!("{},{piece}", &before[..before.len() - 1]),
            ),
        );
    }
    pieces
}

/// What the student typed: that follows the variables of a formula question, and is a list for several blanks.
pub(super) fn as_typed<'s>(row: &Cells<'s>, answer: Answer<'s>, catalogue: &Catalogue<'_>) -> Answer<'s> {
    static BLANK: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\[[\w-]+\]").expect("the pattern is valid"));
    if points(row, answer.column).is_none() {
        return answer;
    }
    let (pieces, blanks) =
        (pieces(answer.written), BLANK.find_iter(&row.header.names[answer.column]).count());
    let problem = catalogue.entry(&answer.id).ok().and_then(|entry| entry.problem.as_ref().ok());
    let parts = problem.map_or(1, |problem| problem.expected().len());
    let typed: Vec<&str> =
        pieces.iter().map(String::as_str).skip_while(|piece| piece.contains(DREW)).collect();
    match () {
        _ if typed.iter().all(|piece| piece.trim().is_empty()) => Answer { reply: "".into(), ..answer },
        _ if typed.len() < pieces.len() || blanks == 1 => Answer { reply: typed.join(",").into(), ..answer },
        _ if blanks > 1 && parts > 1 => {
            let doubt = (typed.len() != parts).then(|| {
                format!(
                    "it fills {}, but the key has {}",
                    counted(typed.len(), "blank"),
                    counted(parts, "part")
                )
            });
            Answer { reply: in_parts(&typed).into(), doubt, ..answer }
        }
        _ => answer,
    }
}

/// Each student draws their own numbers for a formula question, and the key is for only one draw. And a numerical
/// question takes no unit, whatever the key has.
pub(super) fn compare_marks(row: &Cells<'_>, cells: &mut [GradedCell<'_>]) {
    for GradedCell { graded, answer } in cells {
        let Some((theirs, grade)) = points(row, answer.column).and_then(number).zip(graded.grade()) else {
            continue;
        };
        let cause = match grade.verdict {
            _ if answer.written.contains(DREW) && (grade.score > 0.0) != (theirs > 0.0) => {
                "for this student's own numbers, which may not be the key's"
            }
            Verdict::UnitMissing if theirs > 0.0 => {
                "with no unit; if it asked for none, grade with `--bare-number key-unit`"
            }
            _ => continue,
        };
        graded.doubt = Some(format!("Canvas gave it {theirs} {cause}"));
    }
}
