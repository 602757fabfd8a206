//! What a document needs from the other files of its project. One that has no path needs nothing.

use std::path::Path;

use super::{Content, LONGEST_TEXT, Surroundings};
use crate::Settings;
use crate::project::Project;
use crate::syntax::Markup;

impl Content<'_> {
    /// `around` has the other cells of its notebook, if it is one.
    pub fn of_prose(
        project: Project<'_>,
        path: Option<&Path>,
        text: &str,
        markup: Markup,
        settings: &Settings,
        around: Surroundings,
    ) -> Self {
        let path = path.filter(|_| text.len() <= LONGEST_TEXT);
        let preamble = path.map(|path| project.preamble(path, text, markup)).unwrap_or_default();
        let inputs =
            path.map(|path| project.inputs(path, text, markup, &preamble, settings)).unwrap_or_default();
        Self::Prose { markup, preamble, around: Surroundings { inputs, ..around } }
    }

    /// For a notebook as it is stored.
    pub fn of_notebook(project: Project<'_>, path: Option<&Path>, text: &str) -> Self {
        Self::Notebook(path.map(|path| project.preamble(path, text, Markup::Markdown)).unwrap_or_default())
    }
}
