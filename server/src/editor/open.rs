//! Gathers what the core needs to know of a file: its settings, its preamble, and the problems of its replies.

use dimgrade_core::Record;
use dimgrade_core::internal::{Content, OpenFile, ReplyFile, Surroundings};

use crate::files::{Role, TextFile};
use crate::workspace::{Catalogue, Workspace};

/// What `read` makes of the file. `None` if it is data with no problems or replies in it.
pub(crate) fn open<T>(
    document: &TextFile<'_>,
    workspace: &Workspace,
    read: impl FnOnce(&OpenFile<'_>) -> Option<T>,
) -> Option<T> {
    let settings = &workspace.settings(document.path).unwrap_or_default();
    let catalogue = Catalogue::for_reply(workspace, document.path);
    let problem_of = &|row: &Record<'_>| catalogue.of_row(row, settings);
    let (project, path) = (workspace.project(), document.absolute_path());
    let content = match document.role {
        Role::Prose(markup) => {
            let around = Surroundings {
                cells_before: workspace.cells_before.iter().map(ToString::to_string).collect(),
                cells_after: workspace.cells_after.iter().map(ToString::to_string).collect(),
                ..Surroundings::default()
            };
            Content::of_prose(project, path.as_deref(), document.text, markup, settings, around)
        }
        Role::Notebook => Content::of_notebook(project, path.as_deref(), document.text),
        Role::Reply => {
            let reply = ReplyFile::new(document.text);
            Content::Reply { problem: catalogue.of_file(&reply, document.path), body: reply.body }
        }
        Role::Rows(_) if document.is_template() => Content::Templates,
        Role::Rows(format) => Content::Rows { format, rows: document.rows()?, problem_of },
        Role::Settings => Content::Settings,
    };
    read(&OpenFile { text: document.text, content, settings, memo: &workspace.memo })
}
