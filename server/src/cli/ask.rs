//! `dimgrade ask`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use dimgrade_core::Format;
use dimgrade_core::internal::counted;
use serde_json::{Map, Value};

use super::args::SettingsArgs;
use super::terminal::{Terminal, progress_bar, report, report_error, report_warning};
use super::{Status, problem_set};
use crate::ask::{Endpoint, Journal, Plan, remaining, run};
use crate::files::{Error, Role};

const KEY_VARIABLE: &str = "OPENAI_API_KEY";

#[derive(Args)]
pub(super) struct AskArgs {
    /// Files and folders of problems [default: the built-in corpus]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The same, as in the other commands
    #[arg(long, value_name = "PATH")]
    problems: Vec<PathBuf>,
    /// The endpoint, such as http://localhost:8000/v1
    #[arg(long, value_name = "URL")]
    base_url: String,
    /// The model, by the endpoint's name for it
    #[arg(long, value_name = "NAME")]
    model: String,
    /// Add the replies to this file, and ask only for those that it lacks [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Ask a sample of N problems [default: all]
    #[arg(short = 'n', long, value_name = "N")]
    examples: Option<usize>,
    /// The same seed gives the same sample
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many replies to get for each problem
    #[arg(short, long, value_name = "N", default_value = "1")]
    rollouts: NonZeroUsize,
    /// The longest reply, in tokens [default: the endpoint's]
    #[arg(short = 't', long, value_name = "N")]
    max_tokens: Option<NonZeroUsize>,
    /// The sampling temperature [default: the endpoint's]
    #[arg(short = 'T', long, value_name = "T")]
    temperature: Option<f64>,
    /// The system message; an empty one is not sent [default: one that asks for a "Final answer:" line]
    #[arg(long, value_name = "TEXT")]
    system: Option<String>,
    /// More fields for each request, as a JSON object
    #[arg(long, value_name = "JSON", value_parser = |text: &str| serde_json::from_str::<Map<String, Value>>(text))]
    body: Option<Map<String, Value>>,
    /// How many requests may be under way at once
    #[arg(short, long, value_name = "N", default_value = "4")]
    concurrency: NonZeroUsize,
    /// How long to wait for one reply
    #[arg(long, value_name = "SECONDS", default_value = "600")]
    timeout: NonZeroUsize,
    /// How often to try again after a time-out, a 429 or a 5xx
    #[arg(long, value_name = "N", default_value_t = 5)]
    retries: u32,
    /// The environment variable that holds the key
    #[arg(long, value_name = "NAME", default_value = KEY_VARIABLE)]
    api_key_var: String,
    #[command(flatten)]
    settings: SettingsArgs,
}

impl AskArgs {
    /// What will not work as it seems meant to.
    fn doubts(&self, has_key: bool) -> impl Iterator<Item = String> {
        let is_misnamed = |output: &PathBuf| {
            let is_packed = output.extension().is_some_and(|extension| extension == "gz");
            is_packed
                || !matches!(Role::of(output), None | Some(Role::Rows(Format::JsonLines | Format::Json)))
        };
        let choices = self.body.as_ref().and_then(|body| body.get("n")?.as_u64());
        let doubts = [
            (!has_key && self.api_key_var != KEY_VARIABLE)
                .then(|| format!("{} is not set, so no key is sent", self.api_key_var)),
            self.output.iter().any(is_misnamed).then(|| {
                "the output is plain JSON Lines; `grade` needs a name such as replies.jsonl".to_owned()
            }),
            (choices > Some(1))
                .then(|| "only the first choice of each answer is kept; use -r for more replies".to_owned()),
        ];
        doubts.into_iter().flatten()
    }

    fn plan(&self) -> Plan<'_> {
        let Self { examples, seed, rollouts, max_tokens, temperature, .. } = *self;
        Plan {
            model: &self.model,
            system: self.system.as_deref(),
            examples,
            seed,
            rollouts,
            max_tokens,
            temperature,
            body: self.body.clone(),
        }
    }
}

pub(super) fn ask(args: &AskArgs, terminal: &mut Terminal) -> Result<Status, Error> {
    let key =
        std::env::var(&args.api_key_var).ok().map(|key| key.trim().to_owned()).filter(|key| !key.is_empty());
    args.doubts(key.is_some()).for_each(|doubt| report_warning(&doubt));
    let endpoint =
        Endpoint::new(&args.base_url, key, Duration::from_secs(args.timeout.get() as u64), args.retries)?;
    let mut set = problem_set(&[&args.paths[..], &args.problems].concat(), &args.settings)?;
    let (mut journal, done) = args.output.as_deref().map(Journal::open).transpose()?.unzip();
    let jobs = remaining(args.plan().jobs(&mut set, &report), &done.unwrap_or_default(), &args.model)?;
    let progress = progress_bar("{wide_bar} {pos}/{len} replies, {eta} left");
    progress.set_length(jobs.len() as u64);
    let tally = run(&jobs, &endpoint, &args.model, args.concurrency, |outcome| {
        progress.inc(1);
        progress.suspend(|| match (outcome, &mut journal) {
            (Ok(row), Some(journal)) => journal.append(&row),
            (Ok(row), None) => Ok(terminal.json(&row).and_then(|()| terminal.flush())?),
            (Err(cause), _) => {
                report_error(&cause);
                Ok(())
            }
        })
    })?;
    progress.finish_and_clear();
    if tally.has_given_up {
        report_error(&"stopped, since the other requests would fail alike");
    }
    if tally.truncated > 0 {
        report_warning(&format!(
            "{} of {} replies ran out of tokens, and are flagged `truncated`",
            tally.truncated, tally.received
        ));
    }
    let missing = jobs.len() - tally.received;
    if missing > 0 {
        let advice = if journal.is_some() { "; the same command asks for those again" } else { "" };
        report_error(&format!("{} got no reply{advice}", counted(missing, "request")));
    }
    Ok(Status::of(set.has_faults || missing > 0))
}
