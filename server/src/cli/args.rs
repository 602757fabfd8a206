//! Commands and flags.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use dimgrade_core::{ChemQa, Layout, Settings};

use crate::classroom::attempts;
use crate::files::Error;

/// A language server for unit expressions, and a grader of physical quantities.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit status: 0 it ran; 1 it found an error or a warning, refused an expression or could not grade \
                                 a row; 2 wrong usage or a file that cannot be read.\n\n\
                  Set DIMGRADE_LOG=debug to see what is read, and why anything is passed over."
)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Run the language server on standard input and output
    #[cfg(feature = "lsp")]
    Lsp {
        /// Accepted because some editors pass it
        #[arg(long)]
        stdio: bool,
        /// Likewise. The server ends when its input does
        #[arg(long = "clientProcessId", value_name = "PID")]
        client_process_id: Option<String>,
    },
    /// Say what a unit is: its kind, SI factor and dimension
    Unit(UnitArgs),
    /// Convert a quantity to another unit
    Convert(ConvertArgs),
    /// Check the units, formulas and working in files and folders
    Check(super::check::CheckArgs),
    /// Say what a code such as `step_value` means, or list them all
    Explain {
        /// The code
        code: Option<String>,
    },
    /// Print the JSON schema of a kind of file
    Schema {
        /// The kind
        #[arg(value_parser = ["settings", "problems"])]
        kind: String,
    },
    /// Grade replies against their problems
    Grade(Box<GradeArgs>),
    /// Write printable question sheets and their key, with each student's own numbers
    Sheet(super::sheet::SheetArgs),
    /// List the built-in problems
    Corpus {
        /// Print them whole, as JSON Lines
        #[arg(long)]
        json: bool,
    },
    /// Grade eight responders that answer from the problem alone
    Baselines(super::baselines::BaselinesArgs),
    /// Draw problems from templates, and print them as JSON Lines
    Generate(super::generate::GenerateArgs),
    /// Put problems to a model at an OpenAI-compatible endpoint, and write its replies
    #[cfg(feature = "ask")]
    Ask(Box<super::ask::AskArgs>),
    /// Print the completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub(super) struct UnitArgs {
    /// Unit expressions; `-` reads one a line from standard input
    #[arg(required = true, value_name = "EXPR")]
    pub expressions: Vec<String>,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub settings: SettingsArgs,
}

#[derive(Args)]
pub(super) struct ConvertArgs {
    /// A quantity or arithmetic, such as "5 ft 11 in" or "150 km / 2 h"
    #[arg(allow_hyphen_values = true)]
    pub quantity: String,
    /// The unit to convert it to
    pub unit: String,
    /// Print a JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub settings: SettingsArgs,
}

#[derive(Args)]
pub(super) struct GradeArgs {
    /// Files and folders of replies; `-` reads standard input
    #[arg(value_name = "PATH", required_unless_present = "key", conflicts_with = "key")]
    pub paths: Vec<PathBuf>,
    /// Take the problems from this file or folder, and look nowhere else
    #[arg(long, value_name = "PATH", conflicts_with = "key")]
    pub problems: Vec<PathBuf>,
    /// Print one JSON object a reply
    #[arg(long)]
    pub json: bool,
    /// Print the summary as one JSON object
    #[arg(long, conflicts_with = "json")]
    pub summary_json: bool,
    /// Also write the report as one self-contained page
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Also write each student's points, as CSV or .xlsx
    #[arg(long, value_name = "FILE", conflicts_with = "key")]
    pub gradebook: Option<PathBuf>,
    /// The CSV file of answers for you to mark, and of your decisions [default: NAME.review.csv beside the gradebook]
    #[arg(long, value_name = "FILE", conflicts_with = "key")]
    pub review: Option<PathBuf>,
    /// Also write a page for each student in this folder
    #[arg(long, value_name = "DIR", conflicts_with = "key")]
    pub feedback: Option<PathBuf>,
    /// Leave the right answers out of those pages
    #[arg(long, requires = "feedback")]
    pub hide_key: bool,
    /// Which of a student's replies to a problem counts [default: last]
    #[arg(long, value_enum)]
    pub attempt: Option<Attempt>,
    /// A column of a class's sheet that holds no answers; may be repeated
    #[arg(long, value_name = "HEADER", conflicts_with = "key")]
    pub skip_column: Vec<String>,
    /// How many replies to grade at once [default: one for each core]
    #[arg(long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    pub fields: FieldArgs,
    #[command(flatten)]
    pub preset: PresetArgs,
    #[command(flatten)]
    pub single: SingleReplyArgs,
    #[command(flatten)]
    pub settings: SettingsArgs,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Attempt {
    Last,
    Best,
    First,
}

impl From<Attempt> for attempts::Attempt {
    fn from(attempt: Attempt) -> Self {
        match attempt {
            Attempt::Last => Self::Last,
            Attempt::Best => Self::Best,
            Attempt::First => Self::First,
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Other layouts, by dotted paths such as choices.0.text")]
pub(super) struct FieldArgs {
    /// Where a row has its problem's id
    #[arg(long, value_name = "PATH")]
    id_field: Option<String>,
    /// Where a row has its reply: text, a list of texts, or chat messages
    #[arg(long, value_name = "PATH")]
    reply_field: Option<String>,
    /// Where a row has its key
    #[arg(long, value_name = "PATH")]
    key_field: Option<String>,
}

impl FieldArgs {
    /// The layouts of the replies and of the problems. The key is with the problems, if there are any.
    pub(super) fn layouts(&self, has_own_problems: bool) -> [Layout; 2] {
        let [mut replies, mut problems] = [Layout::default(), Layout::default()];
        (replies.id, problems.id) = (self.id_field.clone(), self.id_field.clone());
        replies.reply.clone_from(&self.reply_field);
        replies.has_own_problems = has_own_problems;
        if has_own_problems { &mut problems } else { &mut replies }.key.clone_from(&self.key_field);
        [replies, problems]
    }
}

#[derive(Args)]
#[command(next_help_heading = "The chem-qa preset")]
pub(super) struct PresetArgs {
    /// Use a benchmark's defaults, and add its metrics to each row
    #[arg(long, value_parser = ["chem-qa"])]
    preset: Option<String>,
    /// The rel_tol of problems that set no tolerance; it needs no preset [default under the preset: 0.03]
    #[arg(long, value_name = "R")]
    pub tolerance: Option<f64>,
    /// The abs_tol of a key of zero [default: 1e-8]
    #[arg(long, value_name = "A", requires = "preset")]
    absolute_tol: Option<f64>,
    /// What a unit of the right kind adds to the reward [default: 0.05]
    #[arg(long, value_name = "B", requires = "preset")]
    unit_bonus: Option<f64>,
    /// Refuse a bare number
    #[arg(long, requires = "preset")]
    require_units: bool,
    /// Grade only the replies to the first N problems that have one; -1 for all
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    max_examples: Option<isize>,
}

impl PresetArgs {
    pub(super) fn chem_qa(&self) -> Option<ChemQa> {
        let mut preset = self.preset.as_ref().map(|_| ChemQa::default())?;
        preset.tolerance = self.tolerance.unwrap_or(preset.tolerance);
        preset.absolute_tol = self.absolute_tol.unwrap_or(preset.absolute_tol);
        preset.unit_bonus = self.unit_bonus.unwrap_or(preset.unit_bonus);
        preset.require_units = self.require_units;
        Some(preset)
    }

    pub(super) fn most_problems(&self) -> Option<usize> {
        self.max_examples?.try_into().ok()
    }
}

#[derive(Args)]
#[command(next_help_heading = "One reply, with no files")]
pub(super) struct SingleReplyArgs {
    /// The right answer, a quantity or a formula, or a JSON array of them
    #[arg(long, value_name = "ANSWER", requires = "reply", allow_hyphen_values = true)]
    pub key: Option<String>,
    /// The reply to grade
    #[arg(long, value_name = "TEXT", requires = "key", allow_hyphen_values = true)]
    pub reply: Option<String>,
    /// The question, which says what a formula's symbols are
    #[arg(long, value_name = "TEXT", requires = "key")]
    question: Option<String>,
    /// The unit of each symbol of a formula, as in "g: m/s^2, h: m"
    #[arg(long, value_name = "UNITS", requires = "key")]
    symbols: Option<String>,
    /// How to match a list: one, first, each, ordered or unordered
    #[arg(long = "match", value_name = "HOW", requires = "key")]
    matching: Option<String>,
    /// Right from key / B to key * B
    #[arg(long, value_name = "B", requires = "key")]
    band: Option<String>,
    /// A named band: defined, given, constant, estimate or oom
    #[arg(long, requires = "key")]
    class: Option<String>,
    /// A fraction of the key
    #[arg(long, value_name = "R", requires = "key")]
    rel_tol: Option<String>,
    /// A number in the key's unit, or a quantity
    #[arg(long, value_name = "A", requires = "key")]
    abs_tol: Option<String>,
    /// Right if it rounds to the key at this many significant figures
    #[arg(long, value_name = "N", requires = "key")]
    sig_figs: Option<String>,
    /// The key is a temperature difference
    #[arg(long, requires = "key")]
    interval: bool,
}

impl SingleReplyArgs {
    /// The problem's fields that were given.
    pub(super) fn fields(&self) -> impl Iterator<Item = (&str, &str)> {
        let fields = [
            ("answer", &self.key),
            ("question", &self.question),
            ("symbols", &self.symbols),
            ("match", &self.matching),
            ("band", &self.band),
            ("class", &self.class),
            ("rel_tol", &self.rel_tol),
            ("abs_tol", &self.abs_tol),
            ("sig_figs", &self.sig_figs),
        ];
        let given = fields.into_iter().filter_map(|(name, value)| Some((name, value.as_deref()?)));
        given.chain(self.interval.then_some(("interval", "true")))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Settings, which beat those in dimgrade.toml")]
pub(super) struct SettingsArgs {
    /// What to do with a unit that has two readings
    #[arg(long, value_parser = ["refuse", "fit"], value_name = "HOW")]
    ambiguous: Option<String>,
    /// How to read an answer with no unit
    #[arg(long, value_parser = ["missing", "key-unit"], value_name = "HOW")]
    bare_number: Option<String>,
    /// Whether a key with no unit is a pure number, or a number whose unit was left out
    #[arg(long, value_parser = ["pure", "number"], value_name = "HOW")]
    bare_key: Option<String>,
    /// Whether an answer may be inferred from a sentence, or must be boxed, marked or the whole reply
    #[arg(long, value_parser = ["any", "marked"], value_name = "WHERE")]
    answer_from: Option<String>,
    /// A further tag whose text is not read; may be repeated
    #[arg(long, value_name = "TAG")]
    reasoning_tags: Vec<String>,
    /// A text at which a reply ends; may be repeated
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    stop: Vec<String>,
    /// The decimal mark
    #[arg(long, value_parser = ["point", "comma"], value_name = "MARK")]
    decimal: Option<String>,
    /// Whose gallons, pints and tons are meant
    #[arg(long, value_parser = ["us", "uk"])]
    region: Option<String>,
    /// Whether to refuse a different thing of the same dimension, such as Hz for mg/kg/day [default: true]
    #[arg(long, value_parser = ["true", "false"], num_args = 0..=1, require_equals = true, default_missing_value = "true", value_name = "BOOL")]
    strict_kind: Option<String>,
}

impl SettingsArgs {
    /// Each with its values, of which there are none if it was not given.
    fn all(&self) -> [(&'static str, &[String]); 9] {
        [
            ("ambiguous", self.ambiguous.as_slice()),
            ("bare_number", self.bare_number.as_slice()),
            ("bare_key", self.bare_key.as_slice()),
            ("answer_from", self.answer_from.as_slice()),
            ("reasoning_tags", &self.reasoning_tags),
            ("stop", &self.stop),
            ("decimal", self.decimal.as_slice()),
            ("region", self.region.as_slice()),
            ("strict_kind", self.strict_kind.as_slice()),
        ]
    }

    /// Those that were given, as a `dimgrade.toml` has them.
    pub(super) fn to_table(&self) -> toml::Table {
        let entry = |(name, values): (&str, &[String])| {
            let value = match values {
                [] => return None,
                [only] => only.parse().map_or_else(|_| only.as_str().into(), toml::Value::Boolean),
                several => several.to_vec().into(),
            };
            Some((name.to_owned(), value))
        };
        self.all().into_iter().filter_map(entry).collect()
    }

    pub(super) fn to_settings(&self) -> Result<Settings, Error> {
        let mut settings = Settings::default();
        for (name, value) in
            self.all().into_iter().flat_map(|(name, values)| values.iter().map(move |value| (name, value)))
        {
            settings.set(name, value).map_err(|fault| Error::Usage(fault.message))?;
        }
        Ok(settings)
    }
}
