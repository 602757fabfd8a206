//! Where grades are gathered, in the order of the input: the summary, the report and the gradebook.

use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use dimgrade_core::internal::{GradeExt, counted};

use super::finished::Finished;
use super::marks::Marking;
use super::outputs::refuse_losses;
use super::repeats::Repeats;
use super::unread::Unread;
use super::{Audience, Counted, Options};
use crate::classroom::gradebook::{Gradebook, Submission};
use crate::files::write::Outputs;
use crate::files::{Error, Notice};
use crate::report::{Summary, html};
use crate::workspace::{Entry, Workspace};

pub(super) struct Results<'a> {
    workspace: &'a Workspace,
    options: &'a Options<'a>,
    pub audience: &'a mut dyn Audience,
    summary: Summary,
    page: html::Page,
    pub gradebook: Option<Gradebook>,
    /// About a field of the replies' own problems that seems meant to change their marks, and is ignored.
    pub ignored_mark: Option<String>,
    /// Where only some problems are graded, those that are in.
    chosen: HashSet<Option<String>>,
    pub repeats: Repeats,
    /// How many bare numbers have failed only on their significant figures.
    pub numbers_short_of_figures: usize,
    is_empty: bool,
}

impl<'a> Results<'a> {
    pub(super) fn new(
        workspace: &'a Workspace,
        options: &'a Options<'a>,
        audience: &'a mut dyn Audience,
    ) -> Result<Self, Error> {
        refuse_losses(options, &workspace.problem_paths)?;
        Ok(Self {
            workspace,
            options,
            audience,
            summary: Summary::default(),
            page: html::Page::default(),
            gradebook: (options.wants_marks() || options.html.is_some()).then(Gradebook::default),
            ignored_mark: None,
            chosen: HashSet::new(),
            repeats: Repeats::default(),
            numbers_short_of_figures: 0,
            is_empty: true,
        })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.is_empty
    }

    pub(super) fn replies(&self) -> usize {
        self.summary.replies()
    }

    pub(super) fn warn(&self, warning: String) {
        self.audience.notice(Notice::Warning(warning));
    }

    /// Counts a file that is not graded. The caller says why.
    pub(super) fn count_unread(&mut self, name: String, Unread { why, has_replies }: Unread) {
        self.is_empty &= !has_replies;
        self.summary.errors += usize::from(has_replies);
        self.summary.sources.files_not_read.insert(name, why);
    }

    pub(super) fn pass_over(&mut self, name: &str, unread: Unread) {
        let notice = if unread.has_replies { Notice::Error } else { Notice::Warning };
        self.audience.notice(notice(format!("{name} is not graded: {}", unread.why)));
        self.count_unread(name.to_owned(), unread);
    }

    pub(super) fn take_rows(&mut self, rows: Vec<Finished>) -> Result<(), Error> {
        let rows = rows.into_iter().filter_map(|row| self.count(row)).collect();
        Ok(self.audience.rows(rows, self.summary.replies())?)
    }

    pub(super) fn take_reply(
        &mut self,
        finished: Finished,
        name: Option<&str>,
        text: &str,
    ) -> Result<(), Error> {
        Ok(self.count(finished).map_or(Ok(()), |reply| self.audience.reply(reply, name, text))?)
    }

    fn admits(&mut self, finished: &Finished) -> bool {
        let is_repeat = finished.filter.is_some_and(|filter| self.repeats.is_refiltered(filter))
            || finished.sample.is_some_and(|sample| self.repeats.is_logged_again(sample));
        let id = &finished.graded.id;
        let is_chosen =
            |most| self.chosen.contains(id) || (self.chosen.len() < most && self.chosen.insert(id.clone()));
        !is_repeat && self.options.most_problems.is_none_or(is_chosen)
    }

    /// `None` for a reply that is left out.
    fn count(&mut self, finished: Finished) -> Option<Counted> {
        self.is_empty = false;
        if !self.admits(&finished) {
            return None;
        }
        let Finished { graded, metrics, text, html, submission, reply_length, .. } = finished;
        self.repeats.add(&graded, reply_length);
        let entry = html.and_then(|entry| self.page.push(entry));
        if let Some((gradebook, submission)) = self.gradebook.as_mut().zip(submission) {
            gradebook.add(&graded, Submission { entry, ..submission });
        }
        self.summary.add(&graded, metrics);
        let is_short =
            graded.grade().is_some_and(|grade| grade.figures_missed().is_some() && grade.unit.is_none());
        self.numbers_short_of_figures += usize::from(is_short);

        Some(Counted { graded, text })
    }

    /// The problems of the files that were given, or that a reply drew on.
    fn problems_set(&self) -> Vec<Arc<Entry>> {
        let (mut files, are_given) =
            (self.workspace.cache.problem_files(), !self.workspace.problem_paths.is_empty());
        files.retain(|file| are_given || file.iter().any(|entry| entry.is_wanted.load(Ordering::Relaxed)));
        files.iter().flat_map(|file| file.iter().cloned()).collect()
    }

    /// Counts the problems with no reply, and reports the faults that no reply has met.
    fn survey_problems(&mut self, problems: &[Arc<Entry>]) {
        for entry in problems {
            let is_wanted = entry.is_wanted.load(Ordering::Relaxed);
            let unreported = entry.problem.as_ref().err().filter(|_| !is_wanted);
            let warnings = entry.warnings.iter().chain(unreported.map(|fault| &fault.cause));
            warnings.for_each(|warning| self.warn(warning.clone()));
            self.summary.unanswered += usize::from(!entry.is_unreadable && !is_wanted);
        }
    }

    /// Writes the run's files: all of them, or none.
    pub(super) fn close(mut self, responses: BTreeSet<PathBuf>) -> Result<Summary, Error> {
        let problems = self.problems_set();
        self.survey_problems(&problems);
        self.summary.sources.files_read = self.repeats.rows_by_file();
        self.repeats.warnings().into_iter().for_each(|warning| self.warn(warning));
        if let changed @ 1.. = self.summary.asked_otherwise {
            let rows = counted(changed, "row");
            self.warn(format!("for {rows}, the problem's question is no longer the one that was asked"));
        }
        let mut outputs = Outputs::default();
        let Self { options, workspace, page, audience, mut summary, gradebook, ignored_mark, .. } = self;
        let is_class = gradebook.as_ref().is_some_and(Gradebook::has_students) && !summary.has_models;
        if let Some(gradebook) = gradebook.filter(|_| is_class || options.wants_marks()) {
            let warn = &|warning| audience.notice(Notice::Warning(warning));
            Marking { options, workspace, responses, ignored_mark, page: &page, warn }.add(
                gradebook,
                &problems,
                &mut summary,
                &mut outputs,
            )?;
        }
        if let Some(path) = options.html.filter(|_| !is_class) {
            outputs.add(path, page.render(&summary))?;
        }
        outputs.commit().map(|()| summary)
    }
}
