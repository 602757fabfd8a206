//! The squiggles of a file.

use std::sync::Arc;

use super::file::read_reply;
use super::{Content, OpenFile, check_answer};
use crate::check::Memo;
use crate::read::declarations::WORD;
use crate::read::silences::Silence;
use crate::rules::ignore_unused::unsilenced;
use crate::syntax::Document;
use crate::wording::too_large;
use crate::{Code, Diagnostic, Format, Problem, Record, Settings, Span, Text};

/// The limit on a reply, or a document of prose.
pub const LONGEST_TEXT: usize = Problem::LONGEST_REPLY;
/// How many are shown for one file.
pub const MOST_DIAGNOSTICS: usize = 1000;

/// Says that `what` is past its `limit` in bytes.
pub fn refusal(what: &str, limit: usize) -> Diagnostic {
    Diagnostic::invalid(Span::default(), format!("{}, and is not read", too_large(what, limit)))
}

impl OpenFile<'_> {
    /// The faults of the blocks of prose that meet `span`, and perhaps more, or those of a reply.
    /// Rows are left to [`check_row`], so that the caller can share them out and keep their results.
    pub fn faults_near(&self, span: Span) -> Vec<Diagnostic> {
        if let Content::Reply { body, problem } = &self.content {
            return check_reply(body, problem.as_deref(), self.settings, self.memo);
        }
        if !self.is_prose() {
            return Vec::new();
        }
        if self.is_too_long() {
            return vec![refusal("the text", LONGEST_TEXT)];
        }
        let found = self.read_stretches(span, |stretch| {
            let faults = match span == self.whole() {
                true => stretch.analysis.diagnostics(false),
                false => stretch.analysis.diagnostics_near(stretch.part(span), false),
            };
            faults.into_iter().map(|fault| stretch.relocate(fault)).collect::<Vec<_>>()
        });
        match self.content {
            Content::Notebook(_) if found.is_empty() => {
                tracing::debug!("no Markdown cell of the notebook is there");
                self.memo.markdown_cells(self.text).err().into_iter().collect()
            }
            _ => found.concat(),
        }
    }
}

/// Everything about a row but whether its id is repeated. `problem_of` is asked only if the row has a reply.
pub fn check_row(
    row: &Record<'_>,
    settings: &Settings,
    problem_of: impl FnOnce(&Record<'_>) -> Option<Arc<Problem>>,
) -> Vec<Diagnostic> {
    let mut found =
        if Problem::is_in(row) || !row.has("reply") { Problem::check(row, settings) } else { Vec::new() };
    if let Some(reply) = row.text("reply") {
        found.extend(check_reply(reply, problem_of(row).as_deref(), settings, &Memo::default()));
    }
    found
}

fn check_reply(
    reply: &Text<'_>,
    problem: Option<&Problem>,
    nearby: &Settings,
    memo: &Memo,
) -> Vec<Diagnostic> {
    if reply.as_str().len() > LONGEST_TEXT {
        return vec![reply.relocate(refusal("the reply", LONGEST_TEXT))];
    }
    read_reply(reply, problem, nearby, memo, |stretch| {
        let in_answer = check_answer(reply.as_str(), problem, stretch.analysis.settings);
        let mut in_prose = stretch.analysis.diagnostics(true);
        in_prose.retain(|fault| {
            fault.code.is_of_working() || in_answer.iter().all(|other| !other.span.overlaps(fault.span))
        });
        if let Some(symbols) = problem.and_then(|own| own.symbols.as_ref()) {
            let is_of_unit =
                |code: Code| matches!(code, Code::UnitAmbiguous | Code::UnitStyle | Code::UnitUnreadable);
            in_prose.retain(|fault| !is_of_unit(fault.code) || !symbols.spell(fault.span.of(reply.as_str())));
        }
        in_answer.into_iter().chain(in_prose).map(|fault| stretch.relocate(fault)).collect()
    })
}

/// Whether a text may have a comment that silences findings.
pub fn may_have_silences(text: &str) -> bool {
    text.contains(WORD)
}

/// The faults of a file of problems in TOML that its comments leave. If `found` `is_complete`, its comments are judged too.
pub fn unsilenced_in_toml(found: Vec<Diagnostic>, text: &str, is_complete: bool) -> Vec<Diagnostic> {
    if !may_have_silences(text) {
        return found;
    }
    let rows = Record::read_all(text, Format::Toml);
    let mut fields: Vec<Span> =
        rows.iter().flatten().flat_map(Record::texts).map(|(_, own)| own.span()).collect();
    fields.sort_unstable();
    // One inside a field has done its work when that field was read.
    let is_complete = is_complete && rows.iter().all(Result::is_ok);
    let is_judged = |own: &Silence| {
        let next = fields.get(fields.partition_point(|field| field.end <= own.comment.start));
        is_complete && next.is_none_or(|field| field.start > own.comment.start)
    };
    unsilenced(found, &Document::plain(text), is_judged)
}

/// In order, within the limit and as severe as the settings say, with any mistake in those.
pub fn finished(mut found: Vec<Diagnostic>, settings: &Result<Settings, String>) -> Vec<Diagnostic> {
    match settings {
        Ok(settings) => found = found.into_iter().filter_map(|fault| settings.weigh(fault)).collect(),
        Err(fault) => {
            found.push(Diagnostic::invalid(Span::default(), format!("the settings are not in use: {fault}")));
        }
    }
    found.sort_by(|a, b| (a.span, &a.message).cmp(&(b.span, &b.message)));
    // A header or a shared field is read again with every row.
    found.dedup();
    let rest = found.split_off(MOST_DIAGNOSTICS.min(found.len()));
    // The worst of the rest stands for them, so that `check` still fails on an error among them.
    found.extend(rest.into_iter().min_by_key(|fault| std::cmp::Reverse(fault.severity)).map(|mut fault| {
        fault.message += &format!(" (only the first {MOST_DIAGNOSTICS} diagnostics are all shown)");
        fault
    }));
    found
}
