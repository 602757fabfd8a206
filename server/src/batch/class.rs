//! A class's sheet in a run: its grades go to the results, and what else it says to the gradebook.

use std::collections::BTreeSet;
use std::mem::take;

use dimgrade_core::internal::{listed, quote};

use super::Run;
use crate::classroom::gradebook::{Submission, Written};
use crate::classroom::sheet::{GradedCell, GradedRow, Sheet, Stray};
use crate::files::Error;
use crate::grading::{Grader, KeyPlace, Outcome};
use crate::workspace::Catalogue;

/// What is said once for a whole sheet.
#[derive(Default)]
struct Remarkable {
    silent: BTreeSet<String>,
    unfinished: BTreeSet<String>,
    left_out: BTreeSet<String>,
    self_keyed: BTreeSet<String>,
    has_problems: bool,
}

impl Remarkable {
    fn note(&mut self, row: &GradedRow<'_>) {
        let is_silent = row.cells.iter().all(|cell| cell.answer.reply.is_empty())
            && row.strays.iter().all(|stray| stray.written.is_empty());
        match (&row.unfinished, &row.fault) {
            (Some(_), _) => _ = self.unfinished.insert(row.student.clone()),
            // It may be a note, as well as a student who was away.
            (None, None) if is_silent && row.left_out.is_empty() => {
                _ = self.silent.insert(row.student.clone())
            }
            _ => {}
        }
        self.left_out.extend(row.left_out.iter().cloned());
        for GradedCell { answer, .. } in &row.cells {
            self.has_problems |= matches!(answer.key, Ok(KeyPlace::Problem));
            self.self_keyed.extend(matches!(answer.key, Ok(KeyPlace::Cell(_))).then(|| answer.id.clone()));
        }
    }
}

impl Run<'_> {
    fn class_row(&mut self, row: GradedRow<'_>, file: &str, sitting: Option<usize>) -> Result<(), Error> {
        let GradedRow { student, line, attempt, time, cells, strays, fault, unfinished, left_out, .. } = row;
        let (place, gradebook) = (format!("{file}:{line}"), self.results.gradebook.as_mut());
        // A row that lists no question does not say which were set.
        let sitting = sitting.filter(|_| !cells.is_empty() || !strays.is_empty() || !left_out.is_empty());
        if let Some((failure, written)) = fault {
            if let (Some(gradebook), Outcome::Error { cause, .. }) = (gradebook, &failure.outcome) {
                gradebook.enrol_unread(&student, cause, &written, &place);
            }
            return self.results.take_rows(vec![self.finisher.finish(failure, "", String::new)]);
        }
        if let Some(why) = unfinished {
            let answers = cells.iter().map(|GradedCell { answer, .. }| (answer.id.as_str(), answer.written));
            if let Some(gradebook) = gradebook {
                gradebook.enrol_unfinished(&student, why, answers);
            }
            return Ok(());
        }
        let in_row = |own: Submission, written: &str| Submission {
            attempt: attempt.to_owned(),
            time: time.to_owned(),
            sitting: sitting.map(|file| (file, line)),
            written: Written::of(written),
            place: place.clone(),
            ..own
        };
        if let Some(gradebook) = gradebook {
            gradebook.enrol(&student, &in_row(Submission::default(), ""));
            for Stray { column, why, written } in strays {
                let own = Submission { is_blank: written.is_empty(), ..Submission::default() };
                gradebook.add_stray(&student, &column, why, in_row(own, written));
            }
        }
        let finish = |GradedCell { graded, answer }| {
            let mut finished =
                self.finisher.finish(graded, &answer.reply, || format!("{place} ({student}, {})", answer.id));
            finished.submission = finished.submission.map(|own| in_row(own, answer.written));
            finished
        };
        let finished = cells.into_iter().map(finish).collect();
        self.results.take_rows(finished)
    }

    pub(super) fn class_sheet(
        &mut self,
        sheet: &Sheet<'_>,
        line_of: impl Fn(usize) -> usize + Sync,
        grader: &Grader<'_>,
        catalogue: &Catalogue<'_>,
    ) -> Result<(), Error> {
        sheet.warnings.iter().for_each(|warning| self.results.warn(format!("{}: {warning}", grader.name)));
        if let Some(gradebook) = &mut self.results.gradebook {
            sheet.ids().for_each(|id| gradebook.set(id, None, None));
            gradebook.knows_what_was_set |= sheet.lists_what_was_set();
        }
        let mut found =
            Remarkable { has_problems: !self.workspace.problem_paths.is_empty(), ..Remarkable::default() };
        let sitting = sheet.lists_what_was_set().then_some(self.read.len());
        let mut rows =
            sheet.graded(sheet.students(&mut self.register, &line_of), &line_of, (grader, catalogue));
        while let Some(row) = self.pool.install(|| rows.next()) {
            found.note(&row);
            self.class_row(row, &grader.name, sitting)?;
        }
        let doubts = [
            (found.silent, "a row with no answers is taken for a student's, and earns zero"),
            (found.unfinished, "an attempt that is not finished does not count"),
            (
                found.left_out,
                "a question whose right answer is no quantity or formula is left out of the marks",
            ),
            (
                if found.has_problems { found.self_keyed } else { BTreeSet::new() },
                "a question that is no one problem's is held to the sheet's right answer, within 1 % and for 1 point",
            ),
            (
                take(&mut self.register.shared_accounts),
                "rows with different names are taken for different students, though they share an email or an id",
            ),
            (
                take(&mut self.register.later_namesakes),
                "a name that an earlier file has with another email or id is taken for another student's",
            ),
        ];
        for (names, doubt) in doubts.into_iter().filter(|(names, _)| !names.is_empty()) {
            self.results.warn(format!(
                "{}: {doubt}: {}",
                grader.name,
                listed(names.iter().map(|name| quote(name)))
            ));
        }
        Ok(())
    }
}
