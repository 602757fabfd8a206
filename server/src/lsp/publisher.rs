//! Works out diagnostics away from the message loop. Each document has a task of its own, so that its
//! diagnostics come in order and a slow document holds up no other.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use dimgrade_core::internal::{CodeExt, refusal};
use lsp_types::{Diagnostic, Url};
use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio::task::{JoinHandle, spawn_blocking};
use tower_lsp::Client;

use super::buffer::Buffer;
use super::state::{Snapshot, State};
use super::to_protocol;
use crate::editor::diagnostics::diagnostics;
use crate::editor::grading::grade_document;
use crate::editor::row_index::RowIndex;

/// How long typing must pause before the documents that depend on the edited one are redone.
const PAUSE: Duration = Duration::from_millis(150);
/// How long it must pause before the number at the cursor is faulted.
const THOUGHT: Duration = Duration::from_millis(900);

#[derive(Default)]
struct Waker {
    signal: Notify,
    /// The client has acted on this very document, and may be waiting to hear of it.
    is_awaited: AtomicBool,
}

pub(super) struct Publisher {
    client: Client,
    state: Arc<Mutex<State>>,
    wakers: Mutex<HashMap<Url, Arc<Waker>>>,
    waiting: Mutex<HashMap<Url, JoinHandle<()>>>,
}

impl Publisher {
    pub(super) fn new(client: Client, state: Arc<Mutex<State>>) -> Arc<Self> {
        Arc::new(Self { client, state, wakers: Mutex::default(), waiting: Mutex::default() })
    }

    /// A burst of calls is worked out once, for the last of them.
    pub(super) fn refresh(&self, uri: &Url) {
        let waker = self.waker(uri);
        waker.is_awaited.store(true, Ordering::SeqCst);
        waker.signal.notify_one();
    }

    /// Redoes documents from scratch, since something that they draw on has changed. Only news is sent:
    /// any diagnostics make VS Code drop the code actions that a user has asked for.
    pub(super) fn redo(self: &Arc<Self>, uris: Vec<Url>) {
        for uri in uris {
            let (publisher, key) = (self.clone(), uri.clone());
            let later = tokio::spawn(async move {
                tokio::time::sleep(PAUSE).await;
                publisher.state.lock().outdated.insert(uri.clone());
                publisher.waker(&uri).signal.notify_one();
            });
            self.waiting.lock().insert(key, later).inspect(JoinHandle::abort);
        }
    }

    fn waker(&self, uri: &Url) -> Arc<Waker> {
        let start = || {
            let waker = Arc::<Waker>::default();
            tokio::spawn(serve(self.client.clone(), self.state.clone(), uri.clone(), waker.clone()));
            waker
        };
        self.wakers.lock().entry(uri.clone()).or_insert_with(start).clone()
    }
}

async fn serve(client: Client, state: Arc<Mutex<State>>, uri: Url, waker: Arc<Waker>) {
    let (mut index, mut sent, mut is_holding) = (RowIndex::default(), Vec::new(), false);
    loop {
        let signal = waker.signal.notified();
        if !std::mem::take(&mut is_holding) {
            signal.await;
        } else if tokio::time::timeout(THOUGHT, signal).await.is_err() {
            state.lock().buffers.get_mut(&uri).into_iter().for_each(|buffer| buffer.typed_to = None);
        }
        let is_awaited = waker.is_awaited.swap(false, Ordering::SeqCst);
        let (buffer, workspace, takes, graded, is_outdated) = {
            let mut state = state.lock();
            (
                state.buffers.get(&uri).cloned(),
                state.workspace_of(&uri),
                state.takes,
                state.graded.get(&uri).cloned(),
                state.outdated.remove(&uri),
            )
        };
        let (mut kept, file) = (std::mem::take(&mut index), uri.clone());
        let work = move || {
            if is_outdated || buffer.is_none() {
                kept = RowIndex::default();
            }
            let buffer = buffer.or_else(|| graded.as_ref().and_then(|_| Buffer::from_disk(&file).ok()));
            let version = buffer.as_ref().and_then(|buffer| buffer.version);
            let found = buffer.map(|buffer| {
                work_out(&file, &Snapshot { buffer, workspace, takes }, graded.as_deref(), &mut kept)
            });
            (found.unwrap_or_default(), version, kept)
        };
        // A panic has been logged on standard error by now, and costs this one update.
        if let Ok(((found, has_held), version, kept)) = spawn_blocking(work).await {
            (index, is_holding) = (kept, has_held);
            if !is_awaited && found == sent {
                tracing::debug!(%uri, ?version, "not published, since nothing has changed");
                continue;
            }
            tracing::debug!(%uri, ?version, diagnostics = found.len(), "published");
            sent.clone_from(&found);
            client.publish_diagnostics(uri.clone(), found, version).await;
        }
    }
}

/// With whether a fault of the number that is being typed was held back.
fn work_out(
    uri: &Url,
    snapshot: &Snapshot,
    graded: Option<&HashSet<u64>>,
    index: &mut RowIndex,
) -> (Vec<Diagnostic>, bool) {
    let Snapshot { buffer, workspace, .. } = snapshot;
    let mut faults = match buffer.broken_limit() {
        Some(limit) => vec![refusal("the document", limit)],
        None if let Some(file) = buffer.row_file().filter(|file| !workspace.is_excluded(file.path)) => {
            index.diagnostics(&file, workspace)
        }
        None => snapshot.read(diagnostics),
    };
    let mut grades = graded.and_then(|_| snapshot.read(grade_document)).unwrap_or_default().grades;
    // Of many replies, only those that are not correct are marked.
    let is_alone = grades.len() == 1;
    grades.retain(|grade| {
        (is_alone || !grade.is_correct() || grade.doubt.is_some())
            && graded.is_some_and(|graded| graded.contains(&grade.fingerprint))
    });
    let is_being_typed = |fault: &mut dimgrade_core::Diagnostic| {
        let is_at = |offset| fault.related.iter().chain([&fault.span]).any(|span| span.touches(offset));
        fault.code.is_of_working() && buffer.typed_to.is_some_and(is_at)
    };
    let has_held = faults.extract_if(.., is_being_typed).count() > 0;
    (to_protocol::diagnostics(uri, snapshot, faults, &grades), has_held)
}
