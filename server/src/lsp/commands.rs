//! The commands that a client can run.

use std::sync::Arc;

use dimgrade_core::Code;
use dimgrade_core::internal::{CodeExt, listed};
use lsp_types::*;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tower_lsp::jsonrpc::{Error, Result};

use super::backend::{Backend, in_background};
use super::buffer::Buffer;
use super::progress::Progress;
use super::state::Snapshot;
use super::to_protocol::grading_message;
use crate::editor::grading::{Grading, files_to_grade, grade_document, grade_workbook};
use crate::editor::navigation::new_reply;
use crate::files::Role;
use crate::files::workbook::is_workbook;
use crate::grading::Graded;
use crate::workspace::built_in;
use crate::workspace::pages::page_file;

pub(super) const GRADE: &str = "dimgrade.grade";
pub(super) const GRADE_ALL: &str = "dimgrade.gradeAll";
pub(super) const NEW_REPLY: &str = "dimgrade.newReply";
pub(super) const EXPLAIN: &str = "dimgrade.explain";
/// Stands in for an action's edit, for clients that take only commands.
pub(super) const APPLY_EDIT: &str = "dimgrade.applyEdit";
pub(super) const COMMANDS: [&str; 5] = [GRADE, GRADE_ALL, NEW_REPLY, EXPLAIN, APPLY_EDIT];

fn argument<T: DeserializeOwned>(params: &ExecuteCommandParams, index: usize, meaning: &str) -> Result<T> {
    let value = params.arguments.get(index).and_then(|value| T::deserialize(value).ok());
    value.ok_or_else(|| {
        Error::invalid_params(format!("argument {} of `{}` must be {meaning}", index + 1, params.command))
    })
}

impl Backend {
    pub(super) async fn run(&self, params: ExecuteCommandParams) -> Result<Value> {
        match params.command.as_str() {
            GRADE => self.grade(argument(&params, 0, "the URI of a reply")?).await,
            GRADE_ALL => self.grade_all(params.work_done_progress_params.work_done_token).await,
            NEW_REPLY => {
                let position = if params.arguments.len() > 1 {
                    argument(&params, 1, "a position")?
                } else {
                    Position::default()
                };
                self.new_reply(argument(&params, 0, "the URI of a problem")?, position).await
            }
            EXPLAIN => self.explain(&argument::<String>(&params, 0, "a code")?).await,
            APPLY_EDIT => {
                let (client, edit) = (self.client.clone(), argument(&params, 0, "an edit")?);
                tokio::spawn(async move { client.apply_edit(edit).await });
                Ok(Value::Null)
            }
            _ => Err(Error::invalid_params(format!("the commands are {}", COMMANDS.join(", ")))),
        }
    }

    /// Runs `work` on the open document at `uri`, or else on the file there.
    async fn with_document<T: Send + 'static>(
        &self,
        uri: &Url,
        work: impl FnOnce(Snapshot) -> T + Send + 'static,
    ) -> Result<T> {
        let (open, workspace, takes) = {
            let state = self.state.lock();
            (state.buffers.get(uri).cloned(), state.workspace(), state.takes)
        };
        let uri = uri.clone();
        in_background(move || {
            let buffer = open.map_or_else(|| Buffer::from_disk(&uri), Ok);
            let buffer =
                buffer.map_err(|error| Error::invalid_params(format!("cannot read {uri}: {error}")))?;
            Ok(work(Snapshot { buffer, workspace, takes }))
        })
        .await?
    }

    /// Shows a document's verdicts, unless it has been edited since `version`.
    fn show_verdicts(&self, uri: &Url, version: Option<i32>, grades: &[Graded]) {
        let mut state = self.state.lock();
        if state.buffers.get(uri).and_then(|buffer| buffer.version) == version {
            state
                .graded
                .insert(uri.clone(), Arc::new(grades.iter().map(|graded| graded.fingerprint).collect()));
            self.publisher.refresh(uri);
        }
    }

    /// Grades a file, shows its verdicts and says what was not graded. `None` if there is nothing in it to grade.
    async fn grade_file(&self, uri: &Url, is_named: bool) -> Result<Option<Vec<Graded>>> {
        let grading = match uri.to_file_path().ok().filter(|path| is_workbook(path)) {
            Some(path) => {
                let workspace = self.state.lock().workspace();
                in_background(move || grade_workbook(&path, &workspace)).await?
            }
            None => {
                let grade = move |snapshot: Snapshot| {
                    let grading = snapshot.read(|document, workspace| {
                        let is_other_prose =
                            matches!(document.role, Role::Prose(_)) && !document.holds_replies();
                        (is_named || !is_other_prose).then(|| grade_document(document, workspace))?
                    });
                    (grading, snapshot.buffer.version)
                };
                let (grading, version) = self.with_document(uri, grade).await?;
                grading.inspect(|grading| self.show_verdicts(uri, version, &grading.grades))
            }
        };
        let Some(Grading { grades, warnings }) = grading else { return Ok(None) };
        if !warnings.is_empty() {
            self.tell(MessageType::WARNING, &listed(warnings)).await;
        }
        Ok(Some(grades))
    }

    async fn grade(&self, uri: Url) -> Result<Value> {
        self.state.lock().workspace.forget_files();
        let Some(grades) = self.grade_file(&uri, true).await? else {
            let advice =
                "a reply starts with a line `problem: ID`, and a class's sheet has a column `student`";
            self.tell(MessageType::WARNING, &format!("this file holds no replies; {advice}")).await;
            return Ok(json!([]));
        };
        if !grades.is_empty() {
            let (kind, message) = grading_message(&grades.iter().collect::<Vec<_>>());
            self.tell(kind, &message).await;
        }
        Ok(json!(grades))
    }

    async fn grade_all(&self, token: Option<ProgressToken>) -> Result<Value> {
        self.state.lock().workspace.forget_files();
        let workspace = self.state.lock().workspace();
        let can_create = self.state.lock().takes.progress;
        let progress = Progress::begin(self.client.clone(), "Grading", token, can_create).await;
        let files = in_background(move || files_to_grade(&workspace)).await.unwrap_or_default();
        let mut results: Vec<(Url, Vec<Graded>)> = Vec::new();
        for (done, path) in files.iter().enumerate() {
            let open = self
                .state
                .lock()
                .buffers
                .iter()
                .find(|(_, open)| open.path.as_ref() == Some(path))
                .map(|(uri, _)| uri.clone());
            let Some(uri) = open.or_else(|| Url::from_file_path(path).ok()) else { continue };
            progress.report(done, files.len());
            match self.grade_file(&uri, false).await {
                Ok(grades) => {
                    results.extend(grades.filter(|grades| !grades.is_empty()).map(|grades| (uri, grades)))
                }
                Err(error) => self.tell(MessageType::ERROR, &error.message).await,
            }
        }
        progress.end().await;
        let (kind, message) =
            grading_message(&results.iter().flat_map(|(_, grades)| grades).collect::<Vec<_>>());
        self.tell(kind, &message).await;
        Ok(results.iter().map(|(uri, grades)| json!({ "uri": uri, "grades": grades })).collect())
    }

    /// Makes a reply file beside the problem, and shows it.
    async fn new_reply(&self, uri: Url, position: Position) -> Result<Value> {
        let create = move |snapshot: Snapshot| {
            let (id, _) = snapshot.problem_at(position).ok_or("there is no problem at the cursor")?;
            let beside = snapshot
                .buffer
                .path
                .as_ref()
                .filter(|path| !built_in::is_copy(path))
                .and_then(|path| path.parent());
            let folder = beside
                .or(snapshot.workspace.roots.first().map(AsRef::as_ref))
                .ok_or("save the problem first")?;
            Url::from_file_path(new_reply(&id, folder)?).map_err(|()| "the reply has no URI".to_owned())
        };
        let uri =
            self.with_document(&uri, create).await?.map_err(|cause: String| Error::invalid_params(cause))?;
        self.show(&uri, Position::new(2, "Final answer: ".len() as u32)).await;
        Ok(json!(uri))
    }

    /// Shows the page of a code.
    async fn explain(&self, name: &str) -> Result<Value> {
        let code = Code::parse(name).map_err(Error::invalid_params)?;
        let refusal = |cause: String| Error::invalid_params(format!("cannot write the page: {cause}"));
        let path = page_file(code).map_err(|error| refusal(error.to_string()))?;
        let uri = Url::from_file_path(path).map_err(|()| refusal("it has no URI".to_owned()))?;
        self.show(&uri, Position::default()).await;
        Ok(json!(uri))
    }

    /// Opens a file that has just been written, or else says where it is.
    async fn show(&self, uri: &Url, cursor: Position) {
        if !self.state.lock().takes.show_document {
            return self.tell(MessageType::INFO, &format!("wrote {uri}")).await;
        }
        let params = ShowDocumentParams {
            uri: uri.clone(),
            external: None,
            take_focus: Some(true),
            selection: Some(Range::new(cursor, cursor)),
        };
        let client = self.client.clone();
        tokio::spawn(async move { client.show_document(params).await });
    }
}
