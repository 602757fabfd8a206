//! The command line.

mod args;
#[cfg(feature = "ask")]
mod ask;
mod baselines;
mod check;
mod corpus;
mod explain;
mod generate;
mod grade;
mod log;
mod sheet;
mod terminal;
mod unit;

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use args::{Cli, Command, SettingsArgs};
use clap::{CommandFactory, Parser};
use dimgrade_core::internal::{problems_schema, settings_schema};
use terminal::Terminal;

use crate::files::Error;
use crate::workspace::{Entry, ProblemSet, Workspace, built_in};

/// How a command that ran to its end went. The worst that happened is the exit status.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    #[default]
    Ran = 0,
    FoundFault = 1,
    CouldNotRead = 2,
}

impl Status {
    fn of(has_faults: bool) -> Self {
        if has_faults { Self::FoundFault } else { Self::Ran }
    }

    fn raise(&mut self, to: Self) {
        *self = to.max(*self);
    }

    /// Reports a file that cannot be read and lets the run go on. Other errors end it.
    fn absorb(&mut self, outcome: Result<(), Error>) -> Result<(), Error> {
        if let Err(error @ Error::Read { .. }) = outcome {
            terminal::report_error(&error);
            self.raise(Self::CouldNotRead);
            return Ok(());
        }
        outcome
    }
}

/// Runs a command, and returns its exit status. The first argument is the program's name.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let command = Cli::parse_from(arguments).command;
    log::start();
    let with_terminal = |run: &dyn Fn(&mut Terminal) -> Result<Status, Error>| {
        let mut terminal = Terminal::new();
        let status = run(&mut terminal)?;
        terminal.flush()?;
        Ok(status)
    };
    let outcome = match command {
        #[cfg(feature = "lsp")]
        Command::Lsp { .. } => {
            return u8::from(!crate::lsp::serve().inspect_err(terminal::report_error).unwrap_or(false));
        }
        Command::Unit(args) => with_terminal(&|terminal| unit::describe(&args, terminal)),
        Command::Convert(args) => with_terminal(&|terminal| unit::convert(&args, terminal)),
        Command::Check(args) => with_terminal(&|terminal| check::check(&args, terminal)),
        Command::Explain { code } => with_terminal(&|terminal| explain::explain(code.as_deref(), terminal)),
        Command::Schema { kind } => with_terminal(&|terminal| schema(&kind, terminal)),
        Command::Grade(args) => with_terminal(&|terminal| grade::grade(&args, terminal)),
        Command::Corpus { json } => with_terminal(&|terminal| corpus::corpus(json, terminal)),
        Command::Baselines(args) => with_terminal(&|terminal| baselines::baselines(&args, terminal)),
        #[cfg(feature = "ask")]
        Command::Ask(args) => with_terminal(&|terminal| ask::ask(&args, terminal)),
        Command::Completions { shell } => with_terminal(&|terminal| completions(shell, terminal)),
        Command::Sheet(args) => with_terminal(&|terminal| sheet::sheet(&args, terminal)),
        Command::Generate(args) => with_terminal(&|terminal| generate::generate(&args, terminal)),
    };
    match outcome {
        Ok(status) => status as u8,
        // The reader has all it wants, as after `| head`.
        Err(Error::Write(error)) if error.kind() == io::ErrorKind::BrokenPipe => Status::Ran as u8,
        Err(error) => {
            terminal::report_error(&error);
            Status::CouldNotRead as u8
        }
    }
}

fn schema(kind: &str, terminal: &mut Terminal) -> Result<Status, Error> {
    terminal.line(format!("{:#}", if kind == "settings" { settings_schema() } else { problems_schema() }))?;
    Ok(Status::Ran)
}

fn completions(shell: clap_complete::Shell, terminal: &mut Terminal) -> Result<Status, Error> {
    // The generator panics if it cannot write, as on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "dimgrade", &mut script);
    terminal.line(String::from_utf8_lossy(&script).trim_end())?;
    Ok(Status::Ran)
}

/// The workspace of a command is the folders that it was given, or else the current one.
fn workspace(paths: &[PathBuf], settings: &SettingsArgs) -> Result<Workspace, Error> {
    let here = std::env::current_dir().map_err(Error::reading(Path::new(".")))?;
    let mut roots: Vec<PathBuf> = paths
        .iter()
        .filter(|path| path.is_dir())
        .map(|path| here.join(path).components().collect())
        .collect();
    if roots.is_empty() {
        roots.push(here.clone());
    }
    Ok(Workspace { roots, shown_from: Some(here), flags: settings.to_settings()?, ..Workspace::default() })
}

fn given_entries(paths: &[PathBuf], workspace: Workspace) -> Result<Vec<Arc<Entry>>, Error> {
    paths.iter().try_for_each(|path| path.metadata().map(drop).map_err(Error::reading(path)))?;
    Ok(Workspace { problem_paths: paths.to_vec(), ..workspace }.given_entries())
}

/// The problems in `paths`, or else the built-in ones.
fn problem_set(paths: &[PathBuf], settings: &SettingsArgs) -> Result<ProblemSet, Error> {
    let entries = if paths.is_empty() {
        built_in::entries().to_vec()
    } else {
        given_entries(paths, workspace(&[], settings)?)?
    };
    Some(ProblemSet::of(&entries, &terminal::report))
        .filter(|set| !set.problems.is_empty())
        .ok_or_else(|| Error::Usage("found no valid problems".to_owned()))
}
