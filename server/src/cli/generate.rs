//! `dimgrade generate`.

use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use serde_json::{Map, Value};

use super::args::SettingsArgs;
use super::terminal::{Terminal, report};
use super::{Status, workspace};
use crate::files::Error;
use crate::generate::{FILE_ENDING, TemplateFiles, mark_namesakes};

#[derive(Args)]
pub(super) struct GenerateArgs {
    /// Template files, and folders of files named *.template.toml
    #[arg(required = true, value_name = "TEMPLATE")]
    paths: Vec<PathBuf>,
    /// The same seed gives the same problems
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many problems to draw from each template, in place of its own count
    #[arg(long, value_name = "N")]
    count: Option<usize>,
    #[command(flatten)]
    settings: SettingsArgs,
}

#[derive(Serialize)]
struct Row<'a> {
    id: &'a Option<String>,
    #[serde(flatten)]
    fields: &'a Map<String, Value>,
}

/// Nothing is printed unless every template works, so that a redirected output is whole or empty.
pub(super) fn generate(args: &GenerateArgs, terminal: &mut Terminal) -> Result<Status, Error> {
    let files = TemplateFiles::read(&args.paths, &workspace(&args.paths, &args.settings)?)?;
    if files.is_empty() {
        return Err(Error::Usage(format!("found no file named *{FILE_ENDING}")));
    }
    if !files.are_within_limit(args.count, 1, &report) {
        return Ok(Status::FoundFault);
    }
    let Some(mut drawn) = files.draw(args.seed, args.count, &report) else { return Ok(Status::FoundFault) };
    mark_namesakes(drawn.iter_mut().map(|(problem, _)| problem), args.seed);
    for (problem, _) in &drawn {
        terminal.json(&Row { id: &problem.id, fields: &problem.fields })?;
    }
    Ok(Status::Ran)
}
