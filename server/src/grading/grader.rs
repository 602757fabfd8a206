//! Finds the problem of each reply in a file, and grades it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use dimgrade_core::internal::{
    Ids, LONGEST_TEXT, Lines, ProblemExt, RecordExt, ReplyFile, TextExt, quote, too_large,
};
use dimgrade_core::{Code, Diagnostic, Grade, Problem, Record, Settings, Span, Text};
use parking_lot::Mutex;

use super::{Graded, Locale, Outcome};
use crate::files::{TextFile, stem};
use crate::workspace::{Catalogue, Entry, Failure, Workspace, built_in, row_id};

/// How many problems are kept for later rows, and from how many bytes each, so that memory does not grow with a file.
const MOST_KEPT: usize = 4096;
const LONGEST_KEPT: usize = 2048;

pub(super) fn within_limit<'t>(reply: &'t Text<'_>) -> Result<&'t str, String> {
    if reply.as_str().len() > LONGEST_TEXT {
        Err(too_large("the reply", LONGEST_TEXT))
    } else {
        Ok(reply.as_str())
    }
}

/// lm-evaluation-harness writes to `ORG__MODEL/`, and OpenCompass to `predictions/MODEL/`.
fn model_of_folder(log: &Path) -> Option<String> {
    let log = std::path::absolute(log).ok()?;
    let (folder, name) = (log.parent()?, log.parent()?.file_name()?.to_str()?);
    (name.contains("__") || folder.parent()?.ends_with("predictions")).then(|| name.replace("__", "/"))
}

/// `ask` keeps what it sent.
fn was_asked_otherwise(row: &Record<'_>, entry: &Entry) -> bool {
    let asked = row.text_at("request.messages.-1.content").zip(entry.question.as_ref());
    asked.is_some_and(|(asked, question)| asked.as_str().trim() != question.trim())
}

/// Refuses a problem that may have the id which a row names only by chance.
fn refuse_namesake(row: &Record<'_>, entry: &Entry) -> Result<(), String> {
    // A question may stand in a longer prompt.
    let is_other =
        |asked: &Text<'_>| entry.question.as_ref().is_some_and(|own| !asked.as_str().contains(own.trim()));
    if built_in::has(entry)
        && (was_asked_otherwise(row, entry)
            || ["question", "prompt"].iter().filter_map(|name| row.text(name)).any(is_other))
    {
        return Err(format!(
            "the built-in problem {} is not the one that was asked; name its file with --problems",
            quote(&entry.id)
        ));
    }
    if entry.is_numbered && row.is_of_a_log() {
        return Err(format!(
            "the problems in {} have no ids, and a log may count them otherwise; give them its ids",
            entry.source
        ));
    }
    Ok(())
}

/// Grades replies that lie in one file.
pub(crate) struct Grader<'c> {
    pub name: String,
    stem: String,
    /// The model of a log's rows, where its tool has named the folder after it.
    model: Option<String>,
    pub(super) settings: Result<Settings, String>,
    pub(super) catalogue: &'c Catalogue<'c>,
    path: Option<PathBuf>,
    rows_before_shard: OnceLock<Result<usize, String>>,
    /// The problems of rows that have their own, by the text that each was read from.
    own_problems: Mutex<HashMap<String, Arc<Problem>>>,
}

impl<'c> Grader<'c> {
    pub(crate) fn new(workspace: &Workspace, catalogue: &'c Catalogue<'c>, path: Option<&Path>) -> Self {
        Self {
            name: path.map_or_else(|| "input".to_owned(), |path| workspace.shown(path)),
            stem: path.map_or_else(|| "input".to_owned(), stem),
            model: path.and_then(model_of_folder),
            settings: workspace.settings(path),
            catalogue,
            path: path.map(Path::to_owned),
            rows_before_shard: OnceLock::new(),
            own_problems: Mutex::default(),
        }
    }

    pub(crate) fn settings(&self) -> Option<&Settings> {
        self.settings.as_ref().ok()
    }

    pub(crate) fn failure(
        &self,
        id: Option<String>,
        line: usize,
        place: Span,
        failure: impl Into<Failure>,
    ) -> Graded {
        let Failure { cause, code } = failure.into();
        let outcome = Outcome::Error {
            error: format!("{}:{line}: {cause}", self.name),
            cause,
            code: code.map(Code::as_str),
        };
        Graded::of(id, outcome, place)
    }

    /// The spans of its grade count from the start of the file.
    pub(crate) fn reply_file(&self, document: &TextFile<'_>) -> Graded {
        fn move_spans(grade: &mut Grade, body: &Text<'_>) {
            grade.span = grade.span.map(|span| body.locate(span));
            grade.parts.iter_mut().for_each(|part| move_spans(part, body));
        }
        let file = ReplyFile::new(document.text);
        let (id, ReplyFile { header, body, .. }) = (self.catalogue.id_of(&file, document.path), file);
        let graded = self.settings.clone().map_err(Failure::from).and_then(|settings| {
            let named =
                id.as_ref().ok_or("the reply names no problem; start it with a line `problem: ID`")?;
            let mut graded = Graded::against(
                self.catalogue.entry(named)?,
                named,
                within_limit(&body)?,
                &settings,
                header,
            )?
            .located(&body);
            if let Outcome::Grade(grade) = &mut graded.outcome {
                move_spans(grade, &body);
            }
            Ok(graded)
        });
        graded.unwrap_or_else(|cause| {
            self.failure(id, Lines::new(document.text).line(header.start), header, cause)
        })
    }

    /// The place in its data set of a row that has only its place in a shard.
    fn index_in_set(&self, record: &Record<'_>) -> Option<Result<String, String>> {
        let (index, path) =
            (record.text("index_in_shard")?.as_str().parse::<usize>().ok()?, self.path.as_ref()?);
        let before = self.rows_before_shard.get_or_init(|| self.catalogue.workspace.rows_before_shard(path));
        Some(before.clone().map(|before| (before + index).to_string()))
    }

    /// A key is repeated for each of its replies, and is read once.
    fn own_problem(&self, record: &Record<'_>, settings: &Settings) -> Result<Arc<Problem>, Diagnostic> {
        let source = Problem::source_in(record);
        if let Some(known) = self.own_problems.lock().get(&source) {
            return Ok(known.clone());
        }
        let problem = Arc::new(Problem::from_record(record, settings)?);
        let mut known = self.own_problems.lock();
        if known.len() >= MOST_KEPT {
            known.clear();
        }
        if source.len() <= LONGEST_KEPT {
            known.insert(source, problem.clone());
        }
        Ok(problem)
    }

    /// `line_of` gives the line of an offset in the row's text.
    pub(crate) fn row(
        &self,
        row: &Result<Record<'_>, Diagnostic>,
        line_of: impl Fn(usize) -> usize,
    ) -> Graded {
        let record = match row {
            Ok(record) => record,
            Err(fault) => {
                return self.failure(None, line_of(fault.span.start), fault.span, fault.message.as_str());
            }
        };
        let line = line_of(record.span().start);
        // A blank `answer` column leaves the key to the problem that the id names.
        let has_key = Problem::is_in(record)
            && !(record.has("id") && record.text("answer").is_some_and(|key| key.as_str().trim().is_empty()));
        let own_id = || {
            Some(Ids::for_file(&self.stem).next(record).0)
                .filter(|id| *id != self.stem)
                .unwrap_or_else(|| line.to_string())
        };
        let index = self.index_in_set(record);
        let id =
            index.clone().and_then(Result::ok).or_else(|| row_id(record)).or_else(|| has_key.then(own_id));
        let place = record.text("id").map_or(record.place(), Text::span);
        let model = record
            .text("model")
            .or(record.text("student"))
            .map(|model| model.as_str().trim().to_owned())
            .filter(|model| !model.is_empty())
            .or_else(|| self.model.clone().filter(|_| record.is_of_a_log()));
        let graded =
            self.settings.as_ref().map_err(|cause| Failure::from(cause.clone())).and_then(|settings| {
                let reply = within_limit(record.text("reply").ok_or("the row has no `reply`")?)?;
                let named = id.as_ref().ok_or("the row has no `id`, and no `answer` of its own")?;
                if has_key {
                    return Ok(Graded::new(
                        id.clone(),
                        self.own_problem(record, settings)?,
                        reply,
                        settings,
                        place,
                    ));
                }
                index.transpose()?;
                let entry = self.catalogue.entry_for(named, model.as_deref()).map_err(|why| match record
                    .text("missing_key")
                {
                    Some(field) => format!("the row has no {}, and {why}", quote(field.as_str())),
                    None => why,
                })?;
                refuse_namesake(record, entry)?;
                let graded = Graded::against(entry, named, reply, settings, place)?;
                Ok(Graded { was_asked_otherwise: was_asked_otherwise(record, entry), ..graded })
            });
        let is_by_student = model.is_some() && !record.has("model") && !record.is_of_a_log();
        let graded = graded.unwrap_or_else(|cause| self.failure(id, line, place, cause));
        let graded = Graded { model, is_by_student, truncated: record.is_truncated(), ..graded };
        match (is_by_student || record.is_among_semicolons(), record.text("reply")) {
            (true, Some(reply)) => {
                self.with_doubts(graded, reply.as_str(), Locale::of_table(record.is_among_semicolons()), line)
            }
            _ => graded,
        }
    }
}
