//! The handlers. Each stores its change or takes its snapshot before any await, which keeps edits in order,
//! and requests to the client are spawned, since awaiting one in a handler can deadlock.

use std::path::PathBuf;
use std::sync::Arc;

use lsp_types::*;
use parking_lot::Mutex;
use serde_json::Value;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::{Client, LanguageServer};

use super::buffer::Buffer;
use super::capabilities::{Takes, offered};
use super::publisher::Publisher;
use super::state::{Snapshot, State};
use super::to_protocol;
use crate::files::Role;

#[derive(Clone)]
pub(super) struct Backend {
    pub client: Client,
    pub state: Arc<Mutex<State>>,
    pub publisher: Arc<Publisher>,
}

fn folder_paths(folders: &[WorkspaceFolder]) -> impl Iterator<Item = PathBuf> {
    folders.iter().filter_map(|folder| folder.uri.to_file_path().ok())
}

/// A panic in `work` costs one request.
pub(super) async fn in_background<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(|_| Error::internal_error())
}

impl Backend {
    pub(super) fn new(client: Client) -> Self {
        let state = Arc::<Mutex<State>>::default();
        Self { publisher: Publisher::new(client.clone(), state.clone()), client, state }
    }

    pub(super) async fn tell(&self, kind: MessageType, message: &str) {
        self.client.show_message(kind, to_protocol::inert(message)).await;
    }

    async fn answer<T: Send + 'static>(
        &self,
        uri: &Url,
        request: impl FnOnce(&Snapshot) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        let snapshot =
            self.state.lock().snapshot(uri).filter(|snapshot| snapshot.buffer.broken_limit().is_none());
        if snapshot.is_none() {
            tracing::debug!(%uri, "no answer, since it is not open or is too large");
        }
        in_background(move || request(&snapshot?)).await
    }

    /// Follows up a change in what the document at `uri` says.
    fn changed(&self, state: &mut State, uri: &Url, role: Role) {
        if matches!(role, Role::Rows(_) | Role::Settings) {
            state.workspace.forget_problems();
        }
        if state.is_preamble(uri) {
            state.workspace.searches = Arc::default();
        }
        self.publisher.refresh(uri);
        self.publisher.redo(state.dependents(uri, role));
    }
}

#[tower_lsp::async_trait]
impl LanguageServer for Backend {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let mut roots: Vec<PathBuf> = folder_paths(&params.workspace_folders.unwrap_or_default()).collect();
        if roots.is_empty() {
            roots.extend(params.root_uri.and_then(|uri| uri.to_file_path().ok()));
        }
        self.change_workspace(|state| {
            (state.workspace.roots, state.takes) = (roots, Takes::new(&params.capabilities))
        });
        self.configure(&params.initialization_options.unwrap_or_default()).await;
        let server_info =
            ServerInfo { name: "dimgrade".to_owned(), version: Some(env!("CARGO_PKG_VERSION").to_owned()) };
        Ok(InitializeResult { capabilities: offered(), server_info: Some(server_info) })
    }

    async fn initialized(&self, _: InitializedParams) {
        self.watch_files();
        self.ask_for_settings();
    }

    async fn shutdown(&self) -> Result<()> {
        Ok(())
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        let (uri, mut buffer) = (&params.text_document.uri, Buffer::new(&params.text_document));
        let (mut state, role) = (self.state.lock(), buffer.role);
        tracing::debug!(%uri, language = params.text_document.language_id, ?role, "opened");
        // Clients differ in what they escape, so a file graded on disk may now come under another URI.
        let alias = state
            .graded
            .keys()
            .find(|other| buffer.path.is_some() && other.to_file_path().ok() == buffer.path)
            .cloned();
        if let Some(alias) = alias.filter(|alias| alias != uri) {
            let replies = state.graded.remove(&alias).unwrap_or_default();
            state.graded.insert(uri.clone(), replies);
            self.publisher.refresh(&alias);
        }
        if let Some(cell) = state.buffers.values().find(|other| other.shares_notebook_with(&buffer)) {
            buffer.memo = cell.memo.clone();
        }
        state.buffers.insert(uri.clone(), buffer);
        state.outdated.insert(uri.clone());
        if !state.takes.file_watchers {
            state.workspace.forget_files();
        }
        self.changed(&mut state, uri, role);
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        let (uri, state) = (&params.text_document.uri, &mut *self.state.lock());
        let Some(buffer) = state.buffers.get_mut(uri) else { return };
        let reaching_others = params.content_changes.iter().filter(|change| buffer.edit(change)).count();
        buffer.version = Some(params.text_document.version);
        let role = buffer.role;
        if !matches!(role, Role::Rows(_)) {
            state.graded.remove(uri);
        }
        if reaching_others > 0 { self.changed(state, uri, role) } else { self.publisher.refresh(uri) }
    }

    async fn did_save(&self, _: DidSaveTextDocumentParams) {
        self.state.lock().workspace.forget_files();
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        let (uri, mut state) = (&params.text_document.uri, self.state.lock());
        let Some(buffer) = state.buffers.remove(uri) else { return };
        if buffer.path.is_none() {
            state.graded.remove(uri);
        }
        self.changed(&mut state, uri, buffer.role);
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        let can_be_asked = {
            let mut state = self.state.lock();
            state.settings_version += 1;
            state.has_section |= params.settings.get("dimgrade").is_some();
            state.takes.configuration_requests
        };
        match params.settings.get("dimgrade") {
            None if can_be_asked => self.ask_for_settings(),
            // `null` says nothing about what the settings are.
            None if params.settings.is_null() => {}
            section => self.take_section(section.unwrap_or(&Value::Null)).await,
        }
    }

    async fn did_change_watched_files(&self, params: DidChangeWatchedFilesParams) {
        // An open file counts as it is in the editor.
        if params.changes.iter().any(|change| !self.state.lock().buffers.contains_key(&change.uri)) {
            self.change_workspace(|_| {});
        }
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        let removed: Vec<PathBuf> = folder_paths(&params.event.removed).collect();
        self.change_workspace(|state| {
            state.workspace.roots.retain(|root| !removed.contains(root));
            state.workspace.roots.extend(folder_paths(&params.event.added));
        });
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        let at = params.text_document_position_params;
        self.answer(&at.text_document.uri, move |snapshot| snapshot.hover(at.position)).await
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        let at = params.text_document_position;
        self.answer(&at.text_document.uri, move |snapshot| snapshot.completion(at.position, params.context))
            .await
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        self.answer(&params.text_document.uri.clone(), move |snapshot| Some(snapshot.code_actions(&params)))
            .await
    }

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        let options = {
            let mut state = self.state.lock();
            state.are_hints_outdated = false;
            state.options.clone()
        };
        self.answer(&params.text_document.uri, move |snapshot| {
            Some(if options.shows_hints_in(snapshot.buffer.role) {
                snapshot.inlay_hints(params.range)
            } else {
                Vec::new()
            })
        })
        .await
    }

    async fn code_lens(&self, params: CodeLensParams) -> Result<Option<Vec<CodeLens>>> {
        let uri = params.text_document.uri;
        self.answer(&uri.clone(), move |snapshot| Some(snapshot.code_lenses(&uri))).await
    }

    async fn goto_definition(&self, params: GotoDefinitionParams) -> Result<Option<GotoDefinitionResponse>> {
        let at = params.text_document_position_params;
        let found = self
            .answer(&at.text_document.uri.clone(), move |snapshot| {
                snapshot.definition(&at.text_document.uri, at.position).transpose()
            })
            .await?;
        found.transpose().map_err(|cause| Error { message: cause.into(), ..Error::internal_error() })
    }

    async fn references(&self, params: ReferenceParams) -> Result<Option<Vec<Location>>> {
        let at = params.text_document_position;
        self.answer(&at.text_document.uri.clone(), move |snapshot| {
            snapshot.references(&at.text_document.uri, at.position, params.context)
        })
        .await
    }

    async fn document_symbol(&self, params: DocumentSymbolParams) -> Result<Option<DocumentSymbolResponse>> {
        let uri = params.text_document.uri;
        self.answer(&uri.clone(), move |snapshot| Some(snapshot.symbols(&uri))).await
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        self.run(params).await.map(Some)
    }
}
