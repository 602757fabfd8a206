//! The end of a run that gives marks: the teacher's decisions come in, and the gradebook, the review file, the
//! students' pages and the class's report go out.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use dimgrade_core::internal::{counted, listed, quote};

use super::Options;
use super::columns::set_problems;
use crate::classroom::gradebook::Gradebook;
use crate::classroom::marks::{Case, Marks};
use crate::classroom::receipt::{Receipt, real};
use crate::classroom::review::{self, Decisions, Review};
use crate::classroom::{export, feedback, report};
use crate::files::Error;
use crate::files::write::Outputs;
use crate::report::typeset::untypeset;
use crate::report::{Summary, html};
use crate::workspace::{Entry, Workspace};

pub(super) struct Marking<'m> {
    pub options: &'m Options<'m>,
    pub workspace: &'m Workspace,
    /// The files that the replies came from.
    pub responses: BTreeSet<PathBuf>,
    /// About a field of their own problems that seems meant to change their marks, and is ignored.
    pub ignored_mark: Option<String>,
    pub page: &'m html::Page,
    pub warn: &'m dyn Fn(String),
}

impl Marking<'_> {
    /// The one that is named, or that holds decisions on these responses, or else a new one beside the gradebook.
    fn review(&self, receipt: Option<&Receipt>) -> Result<Option<Review>, Error> {
        let beside = self.options.gradebook.map(review::beside);
        let last =
            receipt.filter(|own| !own.responses.is_disjoint(&self.responses)).map(|own| own.review.clone());
        let known = self
            .options
            .review
            .map(Path::to_owned)
            .or(last.into_iter().chain(beside.clone()).find(|path| path.exists()));
        if let Some(path) = known {
            return Review::read(&path).map(Some);
        }
        let mut earlier: Vec<Review> = Receipt::reviews_of(&self.responses)
            .iter()
            .map(|path| Review::read(path))
            .collect::<Result<_, _>>()?;
        if beside.is_some() || earlier.len() > 1 {
            earlier.retain(Review::has_decisions);
        }
        if earlier.len() > 1 {
            let names = listed(earlier.iter().map(|review| self.workspace.shown(&review.path)));
            return Err(Error::Usage(format!(
                "several review files have decisions on these responses: {names}; choose one with --review"
            )));
        }
        earlier.pop().map(Ok).or_else(|| beside.map(|path| Review::read(&path))).transpose()
    }

    fn warn_of_cases(&self, cases: &[Case<'_>], open: usize, review: Option<&str>) {
        let remedy = review.map_or("--gradebook lists them for you to mark".to_owned(), |file| {
            format!("fill in `points` in {file}, and grade again")
        });
        if open > 0 {
            (self.warn)(format!(
                "{} `{}`; {remedy}",
                counted(open, "answer") + if open == 1 { " is" } else { " are" },
                export::NOT_GRADED
            ));
        }
        for (case, decision) in cases.iter().filter_map(|case| Some((case, case.decision?))) {
            let (points, line) = (decision.points_out_of(case.worth), decision.line);
            let doubt = match () {
                _ if points != decision.points => {
                    "the problem's points have changed, so yours count as the same share of them"
                }
                _ if points.is_some() && decision.has_other_key_than(case.problem) => {
                    "the key has changed since you gave these points, which still stand; look at them again"
                }
                _ if case.worth.is_some() && points > case.worth => "that is more than the problem is worth",
                _ if case.worth.is_none() && points.is_some() => {
                    "fill in `out_of` too, since it is not known what the problem is worth"
                }
                _ => continue,
            };
            (self.warn)(format!(
                "{}:{line}: for {}, {doubt}",
                review.unwrap_or_default(),
                quote(case.student)
            ));
        }
    }

    fn add_pages(&self, marks: &Marks<'_>, folder: &Path, outputs: &mut Outputs) -> Result<(), Error> {
        let older = feedback::add_pages(&marks.rows, folder, self.options.hides_key, outputs)?;
        if !older.is_empty() {
            (self.warn)(format!("{} also holds an earlier run's pages: {}", folder.display(), listed(older)));
        }
        Ok(())
    }

    fn warn_of_typesetting(&self, marks: &Marks<'_>) {
        for (column, id) in marks.ids.iter().enumerate() {
            let problem = marks.rows.iter().find_map(|row| row.cells[column].as_ref()?.problem);
            problem.and_then(|problem| untypeset(id, problem)).into_iter().for_each(self.warn);
        }
    }

    /// Adds all that shows marks to `outputs`, and their figures to `summary`.
    pub(super) fn add(
        self,
        mut gradebook: Gradebook,
        problems: &[Arc<Entry>],
        summary: &mut Summary,
        outputs: &mut Outputs,
    ) -> Result<(), Error> {
        let Self { options, warn, .. } = self;
        let refusal = |why| Error::Usage(format!("no marks are written: {why}"));
        set_problems(&mut gradebook, problems).into_iter().for_each(warn);
        let set = problems.iter().filter(|entry| gradebook.has_column(entry.common_id()));
        if let Some(field) =
            self.ignored_mark.as_ref().or(set.filter_map(|entry| entry.ignored_mark.as_ref()).next())
        {
            return Err(refusal(format!("they might be wrong; {field}")));
        }
        let (receipt, questions) = (options.gradebook.and_then(Receipt::of), gradebook.fingerprints());
        let other = receipt.as_ref().filter(|own| own.is_of_another_quiz(&self.responses, &questions));
        if let Some(path) = other
            .into_iter()
            .flat_map(|own| options.gradebook.into_iter().chain([&*own.review]))
            .find(|path| path.exists())
        {
            return Err(refusal(format!(
                "{} is of another quiz; name another gradebook",
                self.workspace.shown(path)
            )));
        }
        let review = if gradebook.has_students() { self.review(receipt.as_ref())? } else { None };
        let decisions = review
            .as_ref()
            .map_or(Ok(Decisions::default()), |review| review.decisions(&gradebook.names()))?;
        let marks = gradebook.marks(options.attempt.unwrap_or_default(), &decisions).map_err(refusal)?;
        let name = review.as_ref().map(|review| self.workspace.shown(&review.path));
        // This makes the folder, in which the gradebook may lie.
        options.feedback.map(|folder| self.add_pages(&marks, folder, outputs)).transpose()?;
        let last = receipt.and_then(|receipt| receipt.gradebook_digest);
        let digest =
            options.gradebook.map(|path| export::add_gradebook(&marks, path, last, outputs)).transpose()?;
        if let Some(review) = &review {
            for line in review.add(&marks.cases, &decisions, outputs)? {
                warn(format!(
                    "{}:{line}: this is no longer the answer that counts, so your decision on it is set aside",
                    name.as_deref().unwrap_or_default()
                ));
            }
            if let Some(anchor) = options.gradebook.or(options.review) {
                let receipt = Receipt {
                    gradebook_digest: digest.flatten(),
                    review: real(&review.path),
                    responses: self.responses.clone(),
                    questions,
                };
                receipt.add_beside(anchor, outputs)?;
            }
        }

        if let Some(path) = options.html.filter(|_| !summary.has_models) {
            outputs.add(path, report::render(&marks, self.page, summary, name.as_deref()))?;
        }
        if options.feedback.is_some() || options.html.is_some() {
            self.warn_of_typesetting(&marks);
        }
        summary.to_review = marks.cases.iter().filter(|case| case.is_open()).count();
        self.warn_of_cases(&marks.cases, summary.to_review, name.as_deref());
        if gradebook.unnamed > 0 {
            warn(format!("the marks leave out {} with no student", counted(gradebook.unnamed, "row")));
        }
        let decided =
            || marks.cases.iter().filter(|case| case.decision.is_some_and(|own| own.points.is_some()));

        summary.lacks_marks = summary.to_review > 0;
        summary.errors_settled = decided().filter(|case| case.submission.has_failed).count();
        summary.review_note =
            name.map(|name| format!("{} from {name}", counted(decided().count(), "decision")));
        summary.points = if summary.has_models { Vec::new() } else { report::points_table(&marks) };
        Ok(())
    }
}
