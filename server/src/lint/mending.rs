//! Makes the safe fixes in a text and silences the rest, until nothing more changes.

use dimgrade_core::Diagnostic;
use dimgrade_core::internal::{OpenFile, applied, safe_fixes};

use super::Task;
use crate::editor::diagnostics::diagnostics;
use crate::editor::open::open;
use crate::files::TextFile;
use crate::workspace::Workspace;

/// A round sees only so many diagnostics, and a comment may bring another to light.
const MOST_ROUNDS: usize = 100;

pub(crate) struct Mended {
    pub text: String,
    /// Those that are left.
    pub faults: Vec<Diagnostic>,
    pub fixes: usize,
    pub comments: usize,
}

/// `None` if nothing changes. `faults` are those of the text as it stands.
pub(super) fn mended(
    document: &TextFile<'_>,
    faults: &[Diagnostic],
    task: Task,
    workspace: &Workspace,
) -> Option<Mended> {
    // Under other settings than the author's, a fix may not be safe.
    if !task.fixes && task.ignores.is_none() || workspace.settings(document.path).is_err() {
        return None;
    }
    let mut now = Mended { text: document.text.to_owned(), faults: faults.to_vec(), fixes: 0, comments: 0 };
    for _ in 0..MOST_ROUNDS {
        let changes = |file: &OpenFile<'_>| {
            let fixes = if task.fixes { safe_fixes(&now.faults) } else { Vec::new() };
            if !fixes.is_empty() {
                now.fixes += fixes.len();
                return Some(fixes);
            }
            let least = task.ignores?;
            let failing: Vec<Diagnostic> =
                now.faults.iter().filter(|own| own.severity >= least).cloned().collect();
            let comments = file.ignore_comments(&failing);
            now.comments += comments.len();
            Some(comments).filter(|all| !all.is_empty())
        };
        let Some(changes) = open(&TextFile { text: &now.text, ..*document }, workspace, changes) else {
            break;
        };
        now.text = applied(&now.text, changes.iter().map(|(span, new)| (*span, new.as_str())));
        now.faults = diagnostics(&TextFile { text: &now.text, ..*document }, workspace);
    }
    (now.text != document.text).then_some(now)
}
