//! A sheet's rows, graded cell by cell. The command and the editor both grade them here.

use std::collections::HashMap;

use dimgrade_core::{Span, Text};
use rayon::prelude::*;

use super::header::{Header, cell};
use super::{Sheet, Student, canvas, cells_of, moodle};
use crate::classroom::columns::Column;
use crate::grading::{Answer, Graded, Grader, KeyPlace, Locale};
use crate::workspace::Catalogue;

/// One answer, which may be blank.
pub(crate) struct GradedCell<'s> {
    pub graded: Graded,
    pub answer: Answer<'s>,
}

/// A cell in a column that fits no problem.
pub(crate) struct Stray<'s> {
    /// Its column's header, or else its number.
    pub column: String,
    pub why: &'s str,
    pub written: &'s str,
}

#[derive(Default)]
pub(crate) struct GradedRow<'s> {
    pub student: String,
    pub line: usize,
    pub span: Span,
    /// What it has under `attempt`, and for the time at which it was handed in.
    pub attempt: &'s str,
    pub time: &'s str,
    pub cells: Vec<GradedCell<'s>>,
    pub strays: Vec<Stray<'s>>,
    /// Why its cells cannot be told apart, and what they hold.
    pub fault: Option<(Graded, String)>,
    /// Why it does not count.
    pub unfinished: Option<String>,
    /// The questions in it that have no key which can be graded.
    pub left_out: Vec<String>,
}

/// What the tools' own readers need of a row.
pub(super) struct Cells<'s> {
    pub header: &'s Header,
    pub cells: &'s [Text<'s>],
    pub student: String,
    pub locale: Locale,
}

impl<'s> Cells<'s> {
    pub(super) fn under(&self, column: &Column) -> Option<&'s str> {
        self.header.cell_under(self.cells, column)
    }

    /// The cell at `index`, as an answer to the problem `id`.
    pub(super) fn answer(&self, index: usize, id: String) -> Answer<'s> {
        let written = cell(self.cells, index);
        Answer {
            student: self.student.clone(),
            id,
            key: Ok(KeyPlace::Problem),
            column: index,
            written,
            reply: written.into(),
            place: self.cells.get(index).or(self.cells.last()).map(Text::span).unwrap_or_default(),
            locale: self.locale,
            doubt: None,
        }
    }
}

impl Sheet<'_> {
    /// A row is graded only when it is asked for.
    pub(crate) fn graded<'s>(
        &'s self,
        students: Vec<Student>,
        line_of: impl Fn(usize) -> usize,
        (grader, catalogue): (&'s Grader<'_>, &'s Catalogue<'_>),
    ) -> impl Iterator<Item = GradedRow<'s>> {
        let mut known = HashMap::new();
        self.rows.iter().zip(students).map(move |((section, row), student)| {
            let header = &self.headers[*section];
            let (line, span) = (line_of(row.span.start), row.span);
            let mut graded = GradedRow { student: student.name.clone(), line, span, ..GradedRow::default() };
            if let Err(fault) = row.cells_within(header.names.len()) {
                let failure = grader.failure(None, line_of(fault.span.start), span, fault.message);
                return GradedRow { fault: Some((failure, row.texts().join(","))), ..graded };
            }
            let cells = Cells {
                header,
                cells: cells_of(row),
                student: student.name,
                locale: Locale::of_table(row.is_among_semicolons()),
            };
            (graded.attempt, graded.time) = (
                cells.under(&Column::Attempt).unwrap_or_default(),
                cells.under(&Column::Time).unwrap_or_default(),
            );
            graded.unfinished = moodle::unfinished(&cells);
            graded.strays = self.strays_in(*section, &cells);
            let drawn = header.ids.iter().enumerate().filter(|(index, _)| canvas::was_drawn(&cells, *index));
            let named = drawn.filter_map(|(index, id)| Some(cells.answer(index, id.clone()?.ok()?)));
            let mut answers: Vec<Answer<'s>> =
                named.map(|answer| canvas::as_typed(&cells, answer, catalogue)).collect();
            answers.extend(moodle::answers(&cells, catalogue, &mut known));
            let grade = |answer: Answer<'s>| GradedCell { graded: grader.cell(&answer, line), answer };
            graded.cells = answers.into_par_iter().map(grade).collect();
            let is_left_out = |cell: &mut GradedCell<'_>| moodle::has_no_key_for_us(cell);
            graded.left_out = graded.cells.extract_if(.., is_left_out).map(|cell| cell.answer.id).collect();
            moodle::compare_marks(&cells, &mut graded.cells, grader, line);
            canvas::compare_marks(&cells, &mut graded.cells);
            for cell in graded.cells.iter_mut().filter(|_| student.doubt.is_some()) {
                cell.graded.doubt.clone_from(&student.doubt);
            }
            graded
        })
    }

    fn strays_in<'s>(&self, section: usize, row: &Cells<'s>) -> Vec<Stray<'s>> {
        let header = row.header;
        let stray = |&index: &usize| {
            let (name, why) = (header.names[index].trim(), header.ids[index].as_ref()?.as_ref().err()?);
            let column = if name.is_empty() { format!("column {}", index + 1) } else { name.to_owned() };
            Some(Stray { column, why, written: cell(row.cells, index) })
        };
        self.strays[section]
            .iter()
            .filter(|&&index| canvas::was_drawn(row, index))
            .filter_map(stray)
            .collect()
    }
}
