//! `dimgrade check`.

mod args;
mod printer;
mod tally;

use std::io::{self, Read};
use std::path::Path;

pub(super) use args::CheckArgs;
use args::Format;
use printer::Printer;
use rayon::prelude::*;
use tally::Tally;

use super::terminal::{self, Terminal, report_error, report_note, report_warning};
use super::{Status, workspace};
use crate::files::Error;
use crate::files::limits::LARGEST_FILE;
use crate::files::text::{decoded, read_all};
use crate::files::write::Outputs;
use crate::lint::file::{Outcome, check_file, check_piped};
use crate::lint::inputs::Inputs;
use crate::workspace::Workspace;

const KINDS: &str = "LaTeX, Markdown, Typst, reStructuredText, notebooks, plain text, problems and replies";

/// How many files are held in memory, to be reported in order.
const BATCH_FILES: usize = 256;

struct Run<'a> {
    args: &'a CheckArgs,
    workspace: Workspace,
    printer: Printer<'a>,
    tally: Tally,
    status: Status,
    /// The mended files, which are put in place together.
    outputs: Outputs,
}

pub(super) fn check(args: &CheckArgs, terminal: &mut Terminal) -> Result<Status, Error> {
    args.refuse_conflicts()?;
    // The exit status is its result.
    terminal.outlasts_reader = true;
    let workspace = workspace(&args.paths, &args.settings)?;
    let printer = Printer::new(args, terminal);
    let mut run = Run {
        args,
        workspace,
        printer,
        tally: Tally::default(),
        status: Status::Ran,
        outputs: Outputs::default(),
    };
    let mut inputs = Inputs::default();
    for path in &args.paths {
        if args.is_piped() { run.check_piped()? } else { run.check_path(path, &mut inputs)? }
    }
    run.tally.missing = inputs.missing;
    run.finish()
}

impl Run<'_> {
    fn check_path(&mut self, path: &Path, inputs: &mut Inputs) -> Result<(), Error> {
        let (Tally { read, excluded, .. }, task) = (self.tally, self.args.task());
        // A hook is given each file that has changed, and no other.
        let mut found = inputs.at(path, !task.only_ours, &self.workspace, &terminal::report);
        let count = found.len();
        found.retain(|input| input.as_ref().map_or(true, |own| inputs.is_new(&own.path)));
        let (is_all_new, mut found) = (found.len() == count, found.into_iter().peekable());
        while found.peek().is_some() {
            let (batch, workspace): (Vec<_>, _) =
                (found.by_ref().take(BATCH_FILES).collect(), &self.workspace);
            let checked: Vec<_> = batch
                .into_par_iter()
                .with_max_len(1)
                .map(|input| check_file(input?, task, workspace))
                .collect();
            for outcome in checked {
                let reported = outcome.and_then(|outcome| self.report(outcome));
                self.status.absorb(reported)?;
            }
        }
        if path.is_dir() && is_all_new && self.tally.read == read {
            let cause =
                if self.tally.excluded > excluded { "`exclude` leaves nothing" } else { "found nothing" };
            report_warning(&format!("{cause} to read in {}; `check` reads {KINDS}", path.display()));
        }
        Ok(())
    }

    fn check_piped(&mut self) -> Result<(), Error> {
        let name = self.args.stdin_filename.as_deref().unwrap_or(Path::new("-"));
        let mut bytes = Vec::new();
        io::stdin().take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes).map_err(Error::reading(name))?;
        let text = read_all(decoded(&bytes[..])).map_err(Error::reading(name))?;
        let outcome = check_piped(name, &text, &bytes, self.args.task(), &self.workspace);
        if self.args.prints_text() {
            // Whatever takes the output in place of its text must get that back, even if nothing is mended.
            let mended = match &outcome {
                Outcome::Checked(own) => own.mending.as_ref().and_then(|own| own.as_ref().ok()),
                _ => None,
            };
            self.printer.terminal.text(mended.map_or(&bytes, |own| &own.bytes))?;
        }
        self.report(outcome)
    }

    fn report(&mut self, outcome: Outcome) -> Result<(), Error> {
        self.tally.add(&outcome);
        let Outcome::Checked(checked) = outcome else { return Ok(()) };
        match &checked.mending {
            Some(Ok(mending)) if self.args.diff => {
                self.printer.diff(&checked, &mending.original, &self.workspace)?
            }
            Some(Ok(mending)) if !self.args.is_piped() => self.outputs.add(&checked.path, &mending.bytes)?,
            Some(Err(refusal)) => {
                report_error(refusal);
                self.status.raise(Status::CouldNotRead);
            }
            _ => {}
        }
        if !self.args.diff {
            self.printer.file(&checked, &self.workspace)?;
        }
        Ok(())
    }

    fn finish(self) -> Result<Status, Error> {
        let Self { args, printer, tally, mut status, outputs, .. } = self;
        outputs.commit()?;
        let (mending, summary) = (tally.mending(args), tally.summary(args));
        match args.format() {
            _ if args.diff => mending.iter().for_each(|line| report_note(line)),
            _ if args.prints_text() => mending.iter().chain([&summary]).for_each(|line| report_note(line)),
            Format::Json => mending.iter().filter(|_| tally.mended > 0).for_each(|line| report_note(line)),
            Format::Sarif => printer.sarif(status == Status::Ran, [tally.checked, tally.equations])?,
            _ => mending.iter().chain([&summary]).try_for_each(|line| printer.terminal.line(line))?,
        }
        status.raise(Status::of(if args.diff {
            tally.mended > 0
        } else {
            tally.worst >= Some(args.fail_on.into())
        }));
        Ok(status)
    }
}
