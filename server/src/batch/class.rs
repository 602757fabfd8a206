//! A class's sheet, graded cell by cell.

use std::collections::BTreeSet;
use std::mem::take;

use dimgrade_core::Span;
use dimgrade_core::internal::{listed, quote};
use rayon::prelude::*;

use super::Run;
use super::finished::Finished;
use crate::classroom::sheet::Sheet;
use crate::files::Error;
use crate::grading::{Answer, Grader, KeyPlace};
use crate::workspace::Catalogue;

fn quoted(names: BTreeSet<String>) -> BTreeSet<String> {
    names.iter().map(|name| quote(name)).collect()
}

impl Run<'_> {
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
        let [mut seen, mut repeated, mut silent, mut self_keyed] = [const { BTreeSet::new() }; 4];
        let mut has_problems = !self.workspace.problem_paths.is_empty();
        let finisher = &self.finisher;
        let grade = |answer: &Answer<'_>| {
            let line = line_of(answer.offset);
            let place = || format!("{}:{line} ({}, {})", grader.name, answer.student, answer.id);
            finisher.finish(grader.cell(answer, line), answer.reply, place).in_attempt(answer.attempt)
        };
        let students = sheet.students(&mut self.register, &line_of);
        for (student, answers) in sheet.answers(students, catalogue) {
            if let Some(gradebook) = &mut self.results.gradebook {
                gradebook.enrol(&student, answers.is_ok());
            }
            if !seen.insert(student.clone()) && sheet.has_only_names() {
                repeated.insert(quote(&student));
            }
            let finished: Vec<Finished> = match answers {
                Ok(answers) => {
                    // It may be a row of totals or a note, as well as a student who was away.
                    if answers.iter().all(|answer| answer.reply.is_empty()) {
                        silent.insert(quote(&student));
                    }
                    for answer in &answers {
                        has_problems |= matches!(answer.key, Ok(KeyPlace::Problem));
                        self_keyed
                            .extend(matches!(answer.key, Ok(KeyPlace::Cell(_))).then(|| quote(&answer.id)));
                    }
                    self.pool.install(|| answers.par_iter().map(grade).collect())
                }
                Err(fault) => {
                    let graded =
                        grader.failure(None, line_of(fault.span.start), Span::default(), fault.message);
                    vec![finisher.finish(graded, "", String::new)]
                }
            };
            self.results.take_rows(finished)?;
        }
        let doubts = [
            (silent, "a row with no answer is taken for a student who gets zero"),
            (
                repeated,
                "rows with one name are taken for one student's attempts, unless you add an `email` column",
            ),
            (
                self_keyed.into_iter().filter(|_| has_problems).collect(),
                "a question that is no one problem's is held to the sheet's right answer, within 1 % and for 1 point",
            ),
            (
                quoted(take(&mut self.register.shared_accounts)),
                "rows with different names are taken for different students, though they share an email or an id",
            ),
            (
                quoted(take(&mut self.register.later_namesakes)),
                "a name that an earlier file has with another email or id is taken for another student's",
            ),
        ];
        for (names, doubt) in doubts.into_iter().filter(|(names, _)| !names.is_empty()) {
            self.results.warn(format!("{}: {doubt}: {}", grader.name, listed(names)));
        }
        Ok(())
    }
}
