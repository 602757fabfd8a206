//! The edits and commands on offer at a place, in the forms that the client can take.

use std::collections::HashMap;

use dimgrade_core::Code;
use dimgrade_core::internal::{Action, CODES, DiagnosticExt, quote};
use lsp_types::*;
use serde_json::json;

use super::commands::{APPLY_EDIT, EXPLAIN, GRADE, NEW_REPLY};
use super::state::{Snapshot, Window};
use super::to_protocol;
use crate::editor::{features, navigation};
use crate::files::Claim;

const REVIEW: &str = "review";

/// One for each of our codes among the diagnostics that the client shows at the place.
fn explanations(shown: &[Diagnostic]) -> impl Iterator<Item = Command> {
    let is_shown = |code: &&str| {
        let code = Some(NumberOrString::String((*code).to_owned()));
        shown.iter().any(|own| own.source.as_deref() == Some("dimgrade") && own.code == code)
    };
    let command = |code| Command::new(format!("Explain {code}"), EXPLAIN.to_owned(), Some(vec![json!(code)]));
    CODES.map(Code::as_str).into_iter().filter(is_shown).map(command)
}

impl Snapshot {
    fn can_take(&self, action: &Action) -> bool {
        match action.obstacle {
            Some(_) => self.takes.action_literals && self.takes.disabled_actions,
            None => self.takes.action_literals || self.takes.edit_requests,
        }
    }

    /// With the version of the text, so that the client refuses edits that have gone stale.
    fn workspace_edit(&self, uri: &Url, edits: Vec<TextEdit>, review: Option<&str>) -> WorkspaceEdit {
        if !self.takes.versioned_edits {
            return WorkspaceEdit::new(HashMap::from([(uri.clone(), edits)]));
        }
        let review = review.filter(|_| self.takes.edit_reviews);
        let marked = |text_edit| match review {
            Some(_) => OneOf::Right(AnnotatedTextEdit { text_edit, annotation_id: REVIEW.to_owned() }),
            None => OneOf::Left(text_edit),
        };
        let text_document =
            OptionalVersionedTextDocumentIdentifier { uri: uri.clone(), version: self.buffer.version };
        let annotation = |label: &str| ChangeAnnotation {
            label: label.to_owned(),
            needs_confirmation: Some(true),
            description: None,
        };
        WorkspaceEdit {
            changes: None,
            document_changes: Some(DocumentChanges::Edits(vec![TextDocumentEdit {
                text_document,
                edits: edits.into_iter().map(marked).collect(),
            }])),
            change_annotations: review.map(|label| HashMap::from([(REVIEW.to_owned(), annotation(label))])),
        }
    }

    fn code_action(&self, uri: &Url, window: &Window<'_>, action: Action) -> CodeAction {
        let title = to_protocol::inert(&action.title);
        let edits =
            action.changes.into_iter().map(|(span, text)| TextEdit::new(self.range(window, span), text));
        let edit = self.workspace_edit(uri, edits.collect(), action.needs_review.then_some(&title));
        let fault = action.fixes.map(|fault| fault.moved(|span| window.excerpt.locate(span)));
        CodeAction {
            title,
            kind: Some(if action.is_fix {
                CodeActionKind::QUICKFIX
            } else {
                CodeActionKind::REFACTOR_REWRITE
            }),
            diagnostics: fault.map(|fault| vec![to_protocol::fault(uri, self, fault)]),
            edit: action.obstacle.is_none().then_some(edit),
            disabled: action
                .obstacle
                .map(|reason| CodeActionDisabled { reason: to_protocol::inert(&reason) }),
            ..Default::default()
        }
    }

    pub(super) fn code_actions(&self, params: &CodeActionParams) -> CodeActionResponse {
        let uri = &params.text_document.uri;
        let mut found: Vec<CodeAction> = self.within(params.range, |window, span| {
            let edits = features::actions(&window.document, span, &self.workspace).into_iter();
            let edits =
                edits.filter(|edit| self.can_take(edit)).map(|edit| self.code_action(uri, window, edit));
            let grade = window.document.holds_replies().then(|| {
                Command::new("Grade against the problem".to_owned(), GRADE.to_owned(), Some(vec![json!(uri)]))
            });
            let new_reply = navigation::problem_at(&window.document, span.start)
                .filter(|_| self.buffer.path.is_some())
                .map(|problem| {
                    let is_known = problem.has_own_id || matches!(window.document.claim, Claim::Nothing);
                    let which = if is_known { quote(&problem.id) } else { "this problem".to_owned() };
                    let title = to_protocol::inert(&format!("New reply to {which}"));
                    Command::new(
                        title,
                        NEW_REPLY.to_owned(),
                        Some(vec![json!(uri), json!(params.range.start)]),
                    )
                });
            // They have no kind: a client may apply a quick fix or a `source` action unasked, on saving.
            let commands =
                grade.into_iter().chain(new_reply).chain(explanations(&params.context.diagnostics)).map(
                    |command| CodeAction {
                        title: command.title.clone(),
                        command: Some(command),
                        ..Default::default()
                    },
                );
            edits.chain(commands).collect()
        });
        let is_under = |kind: &CodeActionKind, wanted: &CodeActionKind| {
            format!("{}.", kind.as_str()).starts_with(&format!("{}.", wanted.as_str()))
        };
        found.retain(|action| {
            params.context.only.as_ref().is_none_or(|only| {
                only.iter().any(|wanted| action.kind.iter().any(|kind| is_under(kind, wanted)))
            })
        });
        found.sort_by_key(|action| action.kind == Some(CodeActionKind::REFACTOR_REWRITE));
        let as_command = |action: CodeAction| {
            action.command.unwrap_or_else(|| {
                Command::new(action.title, APPLY_EDIT.to_owned(), Some(vec![json!(action.edit)]))
            })
        };
        found
            .into_iter()
            .map(|action| if self.takes.action_literals { action.into() } else { as_command(action).into() })
            .collect()
    }
}
