//! Problems drawn from templates, and replies made up from problems: the same ones for the same seed.

pub(crate) mod baselines;
mod draw;
mod ids;
mod key;
mod placeholders;
mod random;
mod template;
mod template_files;

pub(crate) use ids::mark_namesakes;
pub(crate) use random::Random;
pub(crate) use template::{FILE_ENDING, check};
pub(crate) use template_files::TemplateFiles;
