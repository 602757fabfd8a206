//! Notices changes to the settings, and to files on disk.

use std::collections::BTreeMap;
use std::time::Duration;

use lsp_types::{ConfigurationItem, MessageType, Registration};
use serde_json::{Value, json};
use tower_lsp::jsonrpc::Result;

use super::backend::{Backend, in_background};
use super::options::Options;
use super::state::State;

const WATCHED: &str = "**/*.{toml,json,jsonl,ndjson,csv,tsv,xml,gift,gift.txt,reply,reply.md,reply.txt}";
const POLL: Duration = Duration::from_secs(1);
const TIME_TO_ASK_FOR_HINTS: Duration = Duration::from_secs(2);

impl Backend {
    /// Applies a change that may affect every document.
    pub(super) fn change_workspace(&self, change: impl FnOnce(&mut State)) {
        let mut state = self.state.lock();
        change(&mut state);
        state.workspace.forget_files();
        self.publisher.redo(state.shown().cloned().collect());
        if state.takes.hint_refresh && !state.buffers.is_empty() {
            state.are_hints_outdated = true;
            tokio::spawn(self.clone().refresh_hints());
        }
    }

    /// VS Code drops a refresh that comes while it awaits hints, so one that brings no request is sent once more.
    async fn refresh_hints(self) -> Result<()> {
        self.client.inlay_hint_refresh().await?;
        tokio::time::sleep(TIME_TO_ASK_FOR_HINTS).await;
        if self.state.lock().are_hints_outdated {
            self.client.inlay_hint_refresh().await?;
        }
        Ok(())
    }

    pub(super) async fn configure(&self, given: &Value) {
        match Options::read(given) {
            Ok(options) => self.change_workspace(|state| state.options = options),
            Err(message) => self.tell(MessageType::ERROR, &message).await,
        }
    }

    /// A client that has never had the section keeps the options that it started the server with.
    pub(super) async fn take_section(&self, section: &Value) {
        let has_section = {
            let mut state = self.state.lock();
            state.has_section |= section.as_object().is_some_and(|fields| !fields.is_empty());
            state.has_section
        };
        if has_section {
            self.configure(section).await;
        }
    }

    /// Some clients send no settings unasked, at the start or when they change.
    pub(super) fn ask_for_settings(&self) {
        let (backend, state) = (self.clone(), self.state.lock());
        let version = state.settings_version;
        if state.takes.configuration_requests {
            tokio::spawn(async move {
                let section = ConfigurationItem { scope_uri: None, section: Some("dimgrade".to_owned()) };
                let given = backend.client.configuration(vec![section]).await.unwrap_or_default();
                let is_current = backend.state.lock().settings_version == version;
                if let Some(section) = given.first().filter(|_| is_current) {
                    backend.take_section(section).await;
                }
            });
        }
    }

    /// A client reports changes inside its workspace, if it can. The files in use are also polled, since
    /// some clients cannot, and a `dimgrade.toml` may lie above the workspace.
    pub(super) fn watch_files(&self) {
        if self.state.lock().takes.file_watchers {
            let (client, method) = (self.client.clone(), "workspace/didChangeWatchedFiles".to_owned());
            let register_options = Some(json!({ "watchers": [{ "globPattern": WATCHED }] }));
            tokio::spawn(async move {
                client
                    .register_capability(vec![Registration { id: method.clone(), method, register_options }])
                    .await
            });
        }
        let backend = self.clone();
        tokio::spawn(async move {
            let mut known = BTreeMap::new();
            loop {
                tokio::time::sleep(POLL).await;
                let workspace = backend.state.lock().workspace();
                let Ok(found) = in_background(move || workspace.fingerprint()).await else { continue };
                // A file that has only now come into use may have changed since it was read.
                if std::mem::replace(&mut known, found) != known {
                    backend.change_workspace(|_| {});
                }
            }
        });
    }
}
