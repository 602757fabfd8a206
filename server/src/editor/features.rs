//! The core's features, each with what only other files can tell.

use std::collections::HashSet;

use dimgrade_core::Span;
use dimgrade_core::internal::{Action, Completion, Completions, Equation, Hover, InlayHint, Occurrences};

use super::diagnostics::diagnostics_near;
use super::navigation::problem_named_at;
use super::open::open;
use crate::files::{Role, TextFile};
use crate::workspace::{Catalogue, Workspace};

const MOST_IDS: usize = 1000;
/// How many words of its question stand beside a problem's id.
const WORDS_SHOWN: usize = 24;

pub(crate) fn hover(document: &TextFile<'_>, offset: usize, workspace: &Workspace) -> Option<Hover> {
    let Some((id, span)) = problem_named_at(document, offset) else {
        return open(document, workspace, |file| file.hover(offset));
    };
    let catalogue = Catalogue::for_reply(workspace, document.path);
    // The cause of a problem's fault may quote its key.
    let problem = catalogue.entry(&id).and_then(|entry| {
        entry.problem.as_deref().map_err(|_| format!("the problem at {} is invalid", entry.place))
    });
    Some(Hover::of_problem(span, problem.as_deref().map_err(String::as_str)))
}

pub(crate) fn complete(
    document: &TextFile<'_>,
    offset: usize,
    is_invited: bool,
    workspace: &Workspace,
) -> Option<Completions> {
    let ids = |typed: &str| {
        let (catalogue, mut seen) = (Catalogue::for_reply(workspace, document.path), HashSet::new());
        let entries = catalogue.entries().filter(|entry| entry.id.contains(typed) && seen.insert(&entry.id));
        let described = entries.take(MOST_IDS).map(|entry| {
            let question = entry.problem.as_ref().ok().and_then(|problem| problem.question());
            let words: Vec<&str> =
                question.unwrap_or(&entry.place).split_whitespace().take(WORDS_SHOWN).collect();
            Completion::new(&entry.id, words.join(" "))
        });
        described.collect()
    };
    open(document, workspace, |file| file.complete(offset, is_invited, &ids))
}

pub(crate) fn actions(document: &TextFile<'_>, span: Span, workspace: &Workspace) -> Vec<Action> {
    let faults = diagnostics_near(document, span, workspace);
    open(document, workspace, |file| Some(file.actions(span, &faults))).unwrap_or_default()
}

pub(crate) fn equations(document: &TextFile<'_>, workspace: &Workspace) -> Vec<Equation> {
    let is_data = matches!(document.role, Role::Rows(_) | Role::Settings);
    if is_data {
        Vec::new()
    } else {
        open(document, workspace, |file| Some(file.equations())).unwrap_or_default()
    }
}

pub(crate) fn inlay_hints(document: &TextFile<'_>, span: Span, workspace: &Workspace) -> Vec<InlayHint> {
    open(document, workspace, |file| Some(file.inlay_hints(span))).unwrap_or_default()
}

pub(crate) fn occurrences(
    document: &TextFile<'_>,
    offset: usize,
    workspace: &Workspace,
) -> Option<Occurrences> {
    open(document, workspace, |file| file.occurrences(offset))
}
