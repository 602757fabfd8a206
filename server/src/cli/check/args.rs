//! The flags of `check`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use dimgrade_core::Severity;

use crate::cli::args::SettingsArgs;
use crate::files::Error;
use crate::lint::Task;

#[derive(Args)]
pub(in crate::cli) struct CheckArgs {
    /// Files and folders; a document brings the files that it takes in, and `-` reads standard input
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// The name of what `-` reads, which gives its markup, its settings and its preamble
    #[arg(long, value_name = "PATH")]
    pub stdin_filename: Option<PathBuf>,
    /// List the equations that were not checked, each with its reason; in JSON, list all
    #[arg(long)]
    pub coverage: bool,
    /// How findings are printed
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// The same as `--format json`
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// The least severity that gives status 1
    #[arg(long, value_enum, value_name = "SEVERITY", default_value_t)]
    pub(super) fail_on: FailOn,
    /// Make the fixes that cannot change a meaning, such as `KPa` to `kPa`
    #[arg(long)]
    pub fix: bool,
    /// Add an ignore comment for each finding that would fail the run
    #[arg(long)]
    pub add_ignores: bool,
    /// Show what `--fix` or `--add-ignores` would change, and write nothing; status 1 if there is any
    #[arg(long, conflicts_with_all = ["coverage", "format", "json"])]
    pub diff: bool,
    /// Read just the given files, and pass over other tools' logs and data; for hooks
    #[arg(long)]
    only_ours: bool,
    #[command(flatten)]
    pub settings: SettingsArgs,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    /// Each finding with its source
    #[default]
    Full,
    /// One line for each finding
    Concise,
    /// One JSON object a line
    Json,
    /// Annotations for GitHub Actions
    Github,
    /// One log in SARIF 2.1.0
    Sarif,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub(super) enum FailOn {
    Error,
    #[default]
    Warning,
}

impl From<FailOn> for Severity {
    fn from(least: FailOn) -> Self {
        match least {
            FailOn::Error => Self::Error,
            FailOn::Warning => Self::Warning,
        }
    }
}

impl CheckArgs {
    pub(super) fn format(&self) -> Format {
        if self.json { Format::Json } else { self.format }
    }

    pub(super) fn is_piped(&self) -> bool {
        self.paths.iter().any(|path| path.as_os_str() == "-")
    }

    /// Whether standard output gets the mended text, and so has no room for findings.
    pub(super) fn prints_text(&self) -> bool {
        self.is_piped() && !self.diff && (self.fix || self.add_ignores)
    }

    pub(super) fn task(&self) -> Task {
        Task {
            only_ours: self.only_ours,
            counts_equations: self.coverage || !self.diff && self.format() != Format::Json,
            fixes: self.fix || self.diff && !self.add_ignores,
            ignores: self.add_ignores.then_some(self.fail_on.into()),
        }
    }

    pub(super) fn refuse_conflicts(&self) -> Result<(), Error> {
        let is_for_people = matches!(self.format(), Format::Full | Format::Concise);
        let refusal = match () {
            _ if self.is_piped() && self.paths.len() > 1 => "`-` cannot be checked together with other paths",
            _ if !self.is_piped() && self.stdin_filename.is_some() => {
                "`--stdin-filename` needs `-` as the path"
            }
            _ if self.coverage && self.format() == Format::Sarif => {
                "SARIF holds only findings; use `--coverage` with another `--format`"
            }
            _ if self.prints_text() && (self.coverage || !is_for_people) => {
                "the mended text of `-` goes to standard output, so `--coverage` and `--format` need a run of their own"
            }
            _ => return Ok(()),
        };
        Err(Error::Usage(refusal.to_owned()))
    }
}
