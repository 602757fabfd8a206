//! The text of a reply, in whatever a tool wraps it, and whether it was cut off.

use crate::record::{Node, Record, Text, lookup};
use crate::{Diagnostic, Span};

/// The fields that say why a reply ended.
pub(super) const ENDINGS: &[&str] = &["truncated", "is_truncated", "finish_reason", "stop_reason"];

#[rustfmt::skip]
const CUT_OFF: &[&str] = &[
    "true", "length", "max_tokens", "max_output_tokens", "model_length", "model_context_window_exceeded",
    // The limits of verifiers
    "max_turns", "max_input_tokens", "max_total_tokens", "compaction_failed",
];

/// Whether a reply that ended for this reason was cut off.
pub fn is_cut_off(reason: &str) -> bool {
    CUT_OFF.iter().any(|word| word.eq_ignore_ascii_case(reason.trim()))
}

/// A table describes the limit that was met.
pub(super) fn says_cut_off(ending: &Node<'_>) -> bool {
    ending.table().is_some() || ending.text().is_some_and(|reason| is_cut_off(reason.as_str()))
}

impl Record<'_> {
    /// Whether the row says that its reply was cut off.
    pub(crate) fn is_truncated(&self) -> bool {
        ENDINGS.iter().filter_map(|name| self.get(name)).any(says_cut_off)
    }
}

/// Adds a record for each reply in the field `reply`, with its text in that field.
pub(super) fn split_replies<'a>(mut record: Record<'a>, records: &mut Vec<Result<Record<'a>, Diagnostic>>) {
    let Some(reply) = lookup(&record.fields, "reply").filter(|node| node.text().is_none()).cloned() else {
        return records.push(Ok(record));
    };
    record.unset("reply");
    let is_turn =
        |item: &Node<'_>| item.child("role").or(item.child("type")).or(item.child("sampled")).is_some();
    let replies = match reply.list() {
        Some(items) if !items.is_empty() && !items.iter().any(is_turn) => items,
        _ => std::slice::from_ref(&reply),
    };
    records.extend(replies.iter().map(|reply| {
        let unknown = || Diagnostic::invalid(reply.span(), "the reply is neither text nor chat messages");
        let mut record = record.clone();
        record.set("reply", Node::Scalar(spoken(reply).ok_or_else(unknown)?));
        if let Some(mark) =
            ENDINGS.iter().filter_map(|name| reply.child(name)).find(|mark| says_cut_off(mark))
        {
            record.set("truncated", mark.clone());
        }
        Ok(record)
    }));
}

/// What the model said last: in text, a choice, a message, a conversation or a message's parts.
fn spoken<'a>(node: &Node<'a>) -> Option<Text<'a>> {
    let nothing = |span: Span| Text::plain("", span.start);
    let role = |item: &Node<'a>| {
        Some(item.child("message").unwrap_or(item).child("role")?.text()?.as_str() == "assistant")
    };
    match node {
        Node::Scalar(text) => Some(text.clone()),
        Node::Null(span) => Some(nothing(*span)),
        Node::Table(span, _) => match ["message", "content", "text"].iter().find_map(|name| node.child(name))
        {
            Some(inner) => spoken(inner),
            None => role(node).map(|_| nothing(*span)),
        },
        Node::List(span, items) if items.iter().any(|item| role(item).is_some()) => {
            items.iter().rfind(|item| role(item) == Some(true)).map_or(Some(nothing(*span)), spoken)
        }
        Node::List(span, parts) => {
            let is_text = |part: &&Node<'a>| {
                part.child("type")
                    .and_then(Node::text)
                    .is_some_and(|kind| ["text", "output_text"].contains(&kind.as_str()))
            };
            let texts: Vec<&Text<'a>> =
                parts.iter().filter(is_text).filter_map(|part| part.child("text")?.text()).collect();
            // Citations cut a text into blocks in the middle of its sentences.
            let joint =
                if parts.iter().any(|part| part.child("citations").is_some_and(|cited| !cited.is_blank())) {
                    ""
                } else {
                    "\n"
                };
            match texts[..] {
                [] => parts.iter().all(|part| part.table().is_some()).then(|| nothing(*span)),
                [only] => Some(only.clone()),
                [.., last] => Some(
                    last.standing_for(texts.iter().map(|text| text.as_str()).collect::<Vec<_>>().join(joint)),
                ),
            }
        }
    }
}
