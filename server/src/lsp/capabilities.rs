//! What the server offers, and what the client can take.

use lsp_types::*;
use serde_json::Value;

use super::commands::COMMANDS;

pub(super) fn offered() -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::INCREMENTAL),
        save: Some(true.into()),
        ..Default::default()
    };
    let folders = WorkspaceFoldersServerCapabilities {
        supported: Some(true),
        change_notifications: Some(OneOf::Left(true)),
    };
    let actions = vec![CodeActionKind::QUICKFIX, CodeActionKind::REFACTOR_REWRITE];
    ServerCapabilities {
        text_document_sync: Some(sync.into()),
        hover_provider: Some(true.into()),
        code_action_provider: Some(
            CodeActionOptions { code_action_kinds: Some(actions), ..Default::default() }.into(),
        ),
        completion_provider: Some(CompletionOptions {
            trigger_characters: Some([" ", "\"", "="].map(str::to_owned).into()),
            ..Default::default()
        }),
        inlay_hint_provider: Some(OneOf::Left(true)),
        code_lens_provider: Some(CodeLensOptions { resolve_provider: None }),
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        document_symbol_provider: Some(OneOf::Left(true)),
        execute_command_provider: Some(ExecuteCommandOptions {
            commands: COMMANDS.map(str::to_owned).into(),
            work_done_progress_options: WorkDoneProgressOptions { work_done_progress: Some(true) },
        }),
        workspace: Some(WorkspaceServerCapabilities {
            workspace_folders: Some(folders),
            file_operations: None,
        }),
        ..Default::default()
    }
}

/// What a client may be sent. It has none of these unless it says so.
#[derive(Clone, Copy, Default)]
pub(super) struct Takes {
    pub markdown: bool,
    pub action_literals: bool,
    pub disabled_actions: bool,
    pub edit_requests: bool,
    pub versioned_edits: bool,
    pub edit_reviews: bool,
    pub related_places: bool,
    pub code_links: bool,
    pub nested_symbols: bool,
    pub progress: bool,
    pub show_document: bool,
    pub file_watchers: bool,
    pub configuration_requests: bool,
    pub hint_refresh: bool,
}

impl Takes {
    pub(super) fn new(client: &ClientCapabilities) -> Self {
        let client = serde_json::to_value(client).unwrap_or_default();
        let at = |path: &str| client.pointer(path).unwrap_or(&Value::Null);
        Self {
            markdown: at("/textDocument/hover/contentFormat")
                .as_array()
                .is_some_and(|kinds| kinds.contains(&"markdown".into())),
            action_literals: at("/textDocument/codeAction/codeActionLiteralSupport").is_object(),
            disabled_actions: at("/textDocument/codeAction/disabledSupport") == true,
            edit_requests: at("/workspace/applyEdit") == true,
            versioned_edits: at("/workspace/workspaceEdit/documentChanges") == true,
            edit_reviews: at("/workspace/workspaceEdit/changeAnnotationSupport").is_object(),
            related_places: at("/textDocument/publishDiagnostics/relatedInformation") == true,
            code_links: at("/textDocument/publishDiagnostics/codeDescriptionSupport") == true,
            nested_symbols: at("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport") == true,
            progress: at("/window/workDoneProgress") == true,
            show_document: at("/window/showDocument/support") == true,
            file_watchers: at("/workspace/didChangeWatchedFiles/dynamicRegistration") == true,
            configuration_requests: at("/workspace/configuration") == true,
            hint_refresh: at("/workspace/inlayHint/refreshSupport") == true,
        }
    }
}
