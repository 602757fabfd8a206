//! Other tools' rows, reshaped into ours: an `id`, a `reply` and perhaps a problem's fields.

use super::replies::{ENDINGS, says_cut_off, split_replies};
use super::tools::{Tool, rows_of, tool_of};
use crate::hash::hash_bytes;
use crate::record::{COLUMNS, Format, Node, Provenance, Record, Table, Text, follow, is_named};
use crate::wording::quote;
use crate::{Diagnostic, Problem, Settings, Unit};

/// Where a row keeps its id, reply and key, as dotted paths such as `choices.0.text`.
/// With none set, the logs of lm-evaluation-harness, Inspect, OpenCompass, verl and verifiers are recognised, and
/// OpenAI's and Anthropic's batches.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layout {
    /// The path of the problem's id.
    pub id: Option<String>,
    /// The path of the reply: text, a list of texts, or chat messages.
    pub reply: Option<String>,
    /// The path of the key.
    pub key: Option<String>,
    /// Whether the problems are given elsewhere, so that a key in a row with an id is not used.
    pub has_own_problems: bool,
}

/// The fields of a reply, which a data set's columns of the same names say nothing about.
const OF_A_REPLY: &[&str] = &["reply", "model", "student"];

fn lacks(row: &Record<'_>, path: &str) -> Diagnostic {
    Diagnostic::invalid(row.place(), format!("the row has no {}", quote(path)))
}

fn first<'n, 'a>(record: &'n Record<'a>, paths: &[&str]) -> Option<&'n Node<'a>> {
    paths.iter().find_map(|path| follow(&record.fields, path).filter(|node| !node.is_blank()))
}

impl<'a> Record<'a> {
    /// Reads every record of a file, in the default [`Layout`]. A row that cannot be read does not stop the others.
    pub fn read_all(source: &'a str, format: Format) -> Vec<Result<Self, Diagnostic>> {
        Layout::default().read(source, format)
    }
}

impl Layout {
    /// Reads every record of a file. A row with several replies gives one record for each.
    pub fn read<'a>(&self, source: &'a str, format: Format) -> Vec<Result<Record<'a>, Diagnostic>> {
        self.arranged(Record::read_raw(source, format, &self.columns()))
    }

    /// The same for a table, which need not be text.
    pub(crate) fn read_table<'a>(&self, table: Table<'a>) -> Vec<Result<Record<'a>, Diagnostic>> {
        self.arranged(table.records(&self.columns()))
    }

    /// The names that mark a table's header.
    fn columns(&self) -> Vec<&str> {
        [&self.id, &self.reply, &self.key].into_iter().flatten().map(String::as_str).chain(COLUMNS).collect()
    }

    fn arranged<'a>(&self, rows: Vec<Result<Record<'a>, Diagnostic>>) -> Vec<Result<Record<'a>, Diagnostic>> {
        let mut records = Vec::with_capacity(rows.len());
        let mut add = |row: Result<Record<'a>, Diagnostic>| match row.and_then(|record| self.reshaped(record))
        {
            Ok(record) => split_replies(record, &mut records),
            Err(fault) => records.push(Err(fault)),
        };
        for mut row in rows {
            match row.as_mut().ok().filter(|row| !row.has("reply")).and_then(rows_of) {
                Some(rows) => rows.into_iter().for_each(&mut add),
                None => add(row),
            }
        }
        records
    }

    fn reshaped<'a>(&self, record: Record<'a>) -> Result<Record<'a>, Diagnostic> {
        let mut named = Vec::new();
        for (name, path) in [("id", &self.id), ("reply", &self.reply), ("answer", &self.key)] {
            let Some(path) = path else { continue };
            named.push((name, follow(&record.fields, path).ok_or_else(|| lacks(&record, path))?.clone()));
        }
        let mut record = match tool_of(&record) {
            Some(tool) => self.translated(&record, tool)?,
            None => record,
        };
        // A column of pupils' answers must not serve as their key too.
        if self.reply.as_ref().is_some_and(|path| is_named(path, "answer")) {
            record.unset("answer");
        }
        for (name, node) in named {
            record.set(name, node);
        }
        if self.has_own_problems && record.has("reply") && record.get("id").is_some() {
            ["answer", "answer_number"].into_iter().for_each(|name| record.unset(name));
        }
        Ok(record)
    }

    fn translated<'a>(&self, row: &Record<'a>, tool: &Tool) -> Result<Record<'a>, Diagnostic> {
        let error = first(row, tool.error).and_then(Node::text);
        if let Some(error) = error.filter(|error| error.as_str() != "succeeded") {
            let id = first(row, tool.id).and_then(Node::text);
            let id = id.map(|id| format!(" (id {})", quote(id.as_str()))).unwrap_or_default();
            let message = format!("the request failed: {}{id}", quote(error.as_str()));
            return Err(Diagnostic::invalid(error.span(), message));
        }
        let data = follow(&row.fields, tool.data).and_then(Node::table).unwrap_or_default();
        let data = data
            .iter()
            .filter(|field| !OF_A_REPLY.iter().chain(ENDINGS).any(|name| is_named(&field.name, name)));
        // A row may carry a tolerance or a question beside the tool's own fields.
        let own = row.fields.iter().filter(|field| Problem::has_field(&field.name));
        let fields = data.chain(own).filter(|_| !self.has_own_problems).cloned().collect();
        let mut record = Record { span: row.span, fields, provenance: Provenance::Log };
        let has_better_key = |key: &&Node<'_>| match tool.trusts_data {
            true => Problem::is_likely_in(&record),
            false => restates(&record, key),
        };
        let found = [
            ("id", first(row, tool.id)),
            ("answer", first(row, tool.key).filter(|key| !has_better_key(key))),
            ("question", first(row, tool.question).filter(|question| question.text().is_some())),
            ("model", first(row, tool.model)),
            ("harness_filter", first(row, &["filter"])),
            ("sample_uuid", first(row, tool.uuid)),
            ("index_in_shard", first(row, tool.id).filter(|_| tool.is_sharded && self.id.is_none())),
            (
                "truncated",
                tool.ending
                    .iter()
                    .filter_map(|path| follow(&row.fields, path))
                    .find(|ending| says_cut_off(ending)),
            ),
        ];
        for (name, node) in found {
            node.into_iter().for_each(|node| record.set(name, node.clone()));
        }
        let spelled =
            |text: &str| Node::Scalar(Text::plain("", row.span.start).standing_for(text.to_owned()));
        if tool.takes_any_key && !record.has("match") {
            record.set("match", spelled("one"));
        }
        // OpenCompass leaves out a key of 0.
        if let Some(key) = tool.key.last().filter(|_| !Problem::is_in(&record) && !self.has_own_problems) {
            record.set("missing_key", spelled(key));
        }
        let is_unnamed = !record.has("id") && self.id.is_none();
        if let Some(key) =
            tool.key.last().filter(|_| is_unnamed && !Problem::is_in(&record) && self.key.is_none())
        {
            return Err(lacks(row, key));
        }
        if let Some(prompt) =
            first(row, tool.prompt).and_then(Node::text).filter(|_| !self.has_own_problems && is_unnamed)
        {
            record.set("id", Node::Scalar(id_of(prompt)));
        }
        let blank = || tool.reply.iter().find_map(|path| follow(&row.fields, path));
        match first(row, tool.reply).or_else(blank) {
            Some(reply) => record.set("reply", reply.clone()),
            None if self.reply.is_some() => {}
            None => return Err(lacks(row, tool.reply[0])),
        }
        Ok(record)
    }
}

/// Whether a data set's own key is a tool's `target` again, with the unit or the defaults that the target lacks.
fn restates(data: &Record<'_>, target: &Node<'_>) -> bool {
    let text = |name| Some(data.text(name)?.as_str().trim());
    let Some(target) = target.text().map(|target| target.as_str().trim()) else { return false };
    let adds_unit = |rest: &str| rest.starts_with(' ') && Unit::parse(rest, &Settings::default()).is_ok();
    match text("answer") {
        Some(key) => key.strip_prefix(target).is_some_and(adds_unit),
        None => text("answer_number").is_some_and(|number| target.split_whitespace().next() == Some(number)),
    }
}

/// The same for the same prompt, in any run.
fn id_of<'a>(prompt: &Text<'a>) -> Text<'a> {
    prompt.standing_for(format!("{:016x}", hash_bytes(prompt.as_str().as_bytes())))
}
