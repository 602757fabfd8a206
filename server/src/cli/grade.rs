//! `dimgrade grade`.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use annotate_snippets::Level;
use dimgrade_core::Problem;
use dimgrade_core::internal::{SettingsExt, counted};
use indicatif::ProgressBar;

use super::args::GradeArgs;
use super::terminal::{BAD, Remark, Source, Terminal, progress_bar, report, report_error, report_note};
use super::{Status, workspace};
use crate::batch::{self, Audience, Counted, Options, STANDARD_INPUT};
use crate::files::text::{decoded, read_all};
use crate::files::visible::{printable, printable_json};
use crate::files::{Error, Notice};
use crate::grading::Outcome;
use crate::report::{Summary, table};
use crate::workspace::{Workspace, built_in};

/// How many of a file's wrong rows the terminal lists above the summary.
const MOST_ROWS_SHOWN: usize = 20;

pub(super) fn grade(args: &GradeArgs, terminal: &mut Terminal) -> Result<Status, Error> {
    let [layout, problem_layout] = args.fields.layouts(!args.problems.is_empty());
    let workspace = Workspace { problem_layout, ..grading_workspace(args)? };
    let options = Options {
        paths: &args.paths,
        layout,
        jobs: args.jobs,
        preset: args.preset.chem_qa(),
        most_problems: args.preset.most_problems(),
        wants_json: args.json,
        html: args.html.as_deref(),
        gradebook: args.gradebook.as_deref(),
        feedback: args.feedback.as_deref(),
        hides_key: args.hide_key,
        attempt: args.attempt.map(Into::into),
        skipped_columns: &args.skip_column,
        review: args.review.as_deref(),
    };
    terminal.outlasts_reader =
        options.html.or(options.gradebook).or(options.review).or(options.feedback).is_some();
    let progress = progress_bar("{wide_bar} {msg}, {eta} left");
    let mut printer = Printer { args, terminal, progress, wrong_rows: 0, has_rows: false };
    let (summary, has_unreadable_file) = match &args.single.reply {
        Some(reply) => {
            let settings = workspace.settings(None).map_err(Error::Usage)?;
            let problem = Problem::from_fields(args.single.fields(), &settings)
                .map_err(|fault| Error::Usage(format!("the problem is invalid: {fault}")))?;
            (batch::grade_one(problem, reply, &settings, &workspace, &options, &mut printer)?, false)
        }
        None => batch::grade_paths(&workspace, &options, &mut printer)?,
    };
    printer.summary(&summary)?;
    Ok(if has_unreadable_file { Status::CouldNotRead } else { Status::of(summary.is_incomplete()) })
}

fn grading_workspace(args: &GradeArgs) -> Result<Workspace, Error> {
    let mut workspace = workspace(&args.paths, &args.settings)?;
    let is_piped = |paths: &[PathBuf]| paths.iter().any(|path| path == STANDARD_INPUT);
    if is_piped(&args.problems) && is_piped(&args.paths) {
        return Err(Error::Usage("standard input can hold the problems or the replies, not both".to_owned()));
    }
    for path in &args.problems {
        if path == STANDARD_INPUT {
            let text = read_all(decoded(io::stdin())).map_err(Error::reading(path))?;
            workspace.buffers.insert(std::path::absolute(path).map_err(Error::reading(path))?, text.into());
        } else {
            path.metadata().map_err(Error::reading(path))?;
        }
    }
    workspace.problem_paths.clone_from(&args.problems);
    // A file of problems may be named among the replies.
    workspace.named_files = args
        .paths
        .iter()
        .filter(|path| path.is_file())
        .filter_map(|path| std::path::absolute(path).ok())
        .collect();
    if let Some(preset) = args.preset.chem_qa() {
        workspace.defaults = preset.settings().map_err(|fault| Error::Usage(fault.message))?;
    }
    if let Some(share) = args.preset.tolerance {
        if !(0.0..=1.0).contains(&share) {
            return Err(Error::Usage(
                "--tolerance must be a fraction from 0 to 1, such as 0.03 for 3 %".to_owned(),
            ));
        }
        workspace.flags.set_default_rel_tol(share);
    }
    let folders = args
        .paths
        .iter()
        .chain(&args.problems)
        .filter_map(|path| if path.is_dir() { Some(path.as_path()) } else { path.parent() });
    Ok(folders.fold(workspace, Workspace::with_settings_of_sheets))
}

struct Printer<'a> {
    args: &'a GradeArgs,
    terminal: &'a mut Terminal,
    progress: ProgressBar,
    wrong_rows: usize,
    has_rows: bool,
}

impl Audience for Printer<'_> {
    fn notice(&self, notice: Notice<'_>) {
        self.progress.suspend(|| report(notice));
    }

    fn watch(&self, file: File) -> Box<dyn Read> {
        self.progress.inc_length(file.metadata().map_or(0, |data| data.len()));
        Box::new(self.progress.wrap_read(file))
    }

    fn reply(&mut self, reply: Counted, name: Option<&str>, text: &str) -> io::Result<()> {
        self.progress.clone().suspend(|| {
            self.print(&reply, Some(&Source::new(name, text)))?;
            self.terminal.flush()
        })
    }

    fn rows(&mut self, rows: Vec<Counted>, total: usize) -> io::Result<()> {
        self.has_rows = true;
        self.progress.set_message(format!("{total} replies"));
        self.progress.clone().suspend(|| {
            rows.iter().try_for_each(|row| self.print(row, None))?;
            self.terminal.flush()
        })
    }
}

impl Printer<'_> {
    /// `source` is the text of a single reply, which the verdict points into.
    fn print(&mut self, Counted { graded, text }: &Counted, source: Option<&Source<'_>>) -> io::Result<()> {
        match (&graded.outcome, source) {
            _ if self.args.json => self.terminal.line(printable_json(text)),
            (Outcome::Error { error, .. }, _) => self.terminal.flush().map(|()| report_error(error)),
            _ if self.args.summary_json => Ok(()),
            (Outcome::Grade(grade), Some(source)) => {
                let level = if graded.is_correct() { Level::HELP } else { Level::ERROR };
                let remark = Remark {
                    level: level.with_name(grade.verdict.as_str()),
                    code: None,
                    message: &grade.why,
                    hint: grade.hint.as_deref(),
                    span: graded.place,
                    related: Vec::new(),
                };
                self.terminal.remark(&remark, source)
            }
            (Outcome::Grade(_), None) if graded.is_correct() && graded.doubt.is_none() => Ok(()),
            (Outcome::Grade(grade), None) => {
                self.wrong_rows += 1;
                if self.wrong_rows > MOST_ROWS_SHOWN {
                    return Ok(());
                }
                let verdict = self.terminal.styled(BAD, grade.verdict);
                let why = graded.doubt.as_ref().unwrap_or(&grade.why);
                self.terminal.line(format!("{}: {verdict}: {}", printable(text), printable(why)))
            }
        }
    }

    fn summary(&mut self, summary: &Summary) -> io::Result<()> {
        self.progress.finish_and_clear();
        if self.args.summary_json {
            return self.terminal.json(summary);
        }
        if !self.args.json && (self.has_rows || summary.replies() > 1 || summary.has_metrics()) {
            if let Some(hidden @ 1..) = self.wrong_rows.checked_sub(MOST_ROWS_SHOWN) {
                let hidden = counted(hidden, "more row");
                self.terminal.line(format!("and {hidden} not correct; --json and --html list them all"))?;
            }
            if self.wrong_rows > 0 {
                self.terminal.line("")?;
            }
            return table::summary(summary).iter().try_for_each(|line| self.terminal.line(printable(line)));
        }
        // With no summary, what the command line itself does not show is still said.
        if self.args.paths.iter().any(|path| path.is_dir())
            || summary.sources.keys_from.contains_key(built_in::SOURCE)
        {
            self.terminal.flush()?;
            summary.sources.sentences().for_each(|sentence| report_note(&sentence));
        }
        Ok(())
    }
}
