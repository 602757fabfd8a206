//! Every feature of an editor that needs only one text. Each is a method of [`OpenFile`], in a file of its own.

mod actions;
mod completion;
mod coverage;
mod declare;
mod diagnostics;
mod field_names;
mod file;
mod final_answer;
mod hover;
#[cfg(feature = "documents")]
mod in_project;
mod inlay_hints;
mod line_so_far;
mod mending;
mod outline;
mod reply_file;
mod restate;
mod result;
mod rich_text;
mod schema;
mod sensible;
mod series;
mod sighting;
mod silence_comment;
mod stretch;
mod symbol;
mod symbol_hover;
mod typing;
mod update;

pub use actions::{Action, fix_title};
pub use completion::{Completion, CompletionKind, Completions};
pub use coverage::Equation;
pub use diagnostics::{
    LONGEST_TEXT, MOST_DIAGNOSTICS, check_row, finished, may_have_silences, refusal, unsilenced_in_toml,
};
pub use file::{Content, OpenFile, Surroundings, line_at};
pub use final_answer::check_answer;
pub use hover::Hover;
pub use inlay_hints::{InlayHint, MOST_ITEMS};
pub use mending::safe_fixes;
pub use outline::{ListedProblem, id_place, outline};
pub use reply_file::ReplyFile;
pub use restate::Restatement;
pub use schema::{problems_schema, settings_schema};
pub use sighting::{Sighting, sightings};
pub use symbol::Occurrences;
