//! `dimgrade sheet`.

use std::path::PathBuf;

use clap::Args;

use super::args::SettingsArgs;
use super::terminal::{Terminal, report};
use super::{Status, given_entries, workspace};
use crate::classroom::papers::{Order, Papers};
use crate::files::Error;
use crate::files::visible::printable;
use crate::generate::{FILE_ENDING, TemplateFiles};

#[derive(Args)]
pub(super) struct SheetArgs {
    /// Files and folders of problems, and files named *.template.toml
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// A table of students, each of whom gets their own numbers from the templates
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// The folder to write in
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// The same seed gives each student the same numbers
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// In sheets that are there, also work out the keys again, and give up any edits to them
    #[arg(long)]
    update: bool,
    #[command(flatten)]
    settings: SettingsArgs,
}

pub(super) fn sheet(args: &SheetArgs, terminal: &mut Terminal) -> Result<Status, Error> {
    let is_template = |path: &PathBuf| path.to_string_lossy().ends_with(FILE_ENDING);
    let (mut with_templates, others): (Vec<PathBuf>, Vec<PathBuf>) =
        args.paths.iter().cloned().partition(is_template);
    with_templates.extend(others.iter().filter(|path| path.is_dir()).cloned());
    let workspace = workspace(&with_templates, &args.settings)?.with_settings_of_sheets(&args.output);
    let templates = TemplateFiles::read(&with_templates, &workspace)?;
    let settings =
        workspace.settings_for_sheets(&args.output, templates.paths(), args.settings.to_table())?;
    let fixed = if others.is_empty() { Vec::new() } else { given_entries(&others, workspace)? };
    let order = Order {
        folder: &args.output,
        roster: args.roster.as_deref(),
        seed: args.seed,
        updates_all: args.update,
    };
    let Some(papers) = Papers::draw(&templates, fixed, &order, &report)? else {
        return Ok(Status::FoundFault);
    };
    for (path, purpose) in papers.write(&args.output, settings, &report)? {
        terminal.line(printable(&format!("{}: {purpose}", path.display())))?;
    }
    Ok(Status::Ran)
}
