//! Grades many files in one run: finds their replies, shares them out among threads, and gathers the results in order.

mod class;
mod columns;
mod files;
mod finished;
mod marks;
mod outputs;
mod repeats;
mod results;
mod stream;
mod unread;

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use dimgrade_core::internal::TextExt;
use dimgrade_core::{ChemQa, Layout, Problem, Settings, Span, Text};
use finished::Finisher;
use results::Results;

use crate::classroom::attempts::Attempt;
use crate::classroom::register::Register;
use crate::classroom::sheet::Choices;
use crate::files::{Error, Notice};
use crate::grading::Graded;
use crate::report::Summary;
use crate::workspace::Workspace;

pub(crate) const STANDARD_INPUT: &str = "-";

/// What a run is to read and write.
pub(crate) struct Options<'a> {
    /// Files and folders of replies.
    pub paths: &'a [PathBuf],
    /// Where their rows keep ids, replies and keys.
    pub layout: Layout,
    pub jobs: Option<NonZeroUsize>,
    pub preset: Option<ChemQa>,
    /// Only the replies to the first so many problems are graded.
    pub most_problems: Option<usize>,
    pub wants_json: bool,
    pub html: Option<&'a Path>,
    pub gradebook: Option<&'a Path>,
    pub review: Option<&'a Path>,
    pub feedback: Option<&'a Path>,
    pub hides_key: bool,
    /// `None` unless the teacher has chosen.
    pub attempt: Option<Attempt>,
    pub skipped_columns: &'a [String],
}

impl Options<'_> {
    fn wants_marks(&self) -> bool {
        self.gradebook.or(self.review).or(self.feedback).is_some()
    }
}

/// A grade that has been counted, and is ready to be shown.
pub(crate) struct Counted {
    pub graded: Graded,
    /// Its row of JSON if that is wanted, and else `file:line`.
    pub text: String,
}

/// Who is told of a run as it goes.
pub(crate) trait Audience {
    fn notice(&self, notice: Notice<'_>);
    /// Returns a reader of the file, so that it can follow the progress.
    fn watch(&self, file: File) -> Box<dyn Read>;
    /// A reply that is all of `text`, which its verdict points into.
    fn reply(&mut self, reply: Counted, name: Option<&str>, text: &str) -> io::Result<()>;
    /// Some rows of a file, and how many replies there have been with them.
    fn rows(&mut self, rows: Vec<Counted>, total: usize) -> io::Result<()>;
}

pub(crate) fn grade_one(
    problem: Problem,
    reply: &str,
    settings: &Settings,
    workspace: &Workspace,
    options: &Options<'_>,
    audience: &mut dyn Audience,
) -> Result<Summary, Error> {
    let mut results = Results::new(workspace, options, audience)?;
    let graded = Graded::new(None, Arc::new(problem), reply, settings, Span::default())
        .located(&Text::plain(reply, 0));
    results.take_reply(Finisher::new(options).finish(graded, reply, String::new), None, reply)?;
    results.close(BTreeSet::new())
}

/// Also says whether any file could not be read.
pub(crate) fn grade_paths(
    workspace: &Workspace,
    options: &Options<'_>,
    audience: &mut dyn Audience,
) -> Result<(Summary, bool), Error> {
    let results = Results::new(workspace, options, audience)?;
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(options.jobs.map_or(0, usize::from)).use_current_thread();
    let mut run = Run {
        workspace,
        layout: &options.layout,
        finisher: Finisher::new(options),
        pool: pool.build().map_err(|error| Error::Usage(format!("cannot start the jobs: {error}")))?,
        results,
        read: BTreeSet::new(),
        choices: Choices {
            skipped_columns: options.skipped_columns,
            are_attempts: options.attempt.is_some(),
        },
        register: Register::default(),
        has_unreadable_file: false,
    };
    options.paths.iter().try_for_each(|path| run.path(path))?;
    if !run.has_unreadable_file && run.results.is_empty() {
        let places: Vec<String> = options.paths.iter().map(|path| path.display().to_string()).collect();
        let advice = "name a reply `ID.reply.md`, give rows a `reply` field, or use --reply-field";
        return Err(Error::Usage(format!("found no replies in {}; {advice}", places.join(", "))));
    }
    Ok((run.results.close(run.read)?, run.has_unreadable_file))
}

struct Run<'a> {
    workspace: &'a Workspace,
    layout: &'a Layout,
    finisher: Finisher,
    pool: rayon::ThreadPool,
    results: Results<'a>,
    /// The files that have been graded, so that one which is both named and found counts once.
    read: BTreeSet<PathBuf>,
    choices: Choices<'a>,
    register: Register,
    has_unreadable_file: bool,
}
