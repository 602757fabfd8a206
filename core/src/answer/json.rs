//! A reply that ends in a JSON object: `{"answer": 3.96, "unit": "kW"}`.

use crate::Span;
use crate::record::{Field, Node, is_named, json, lookup};
use crate::syntax::Piece;

const ANSWER_FIELDS: &[&str] = &["final_answer", "finalAnswer", "answer", "result", "value", "magnitude"];
const UNIT_FIELDS: &[&str] = &["unit", "units"];
/// How many lines that open with a brace are tried.
const MOST_TRIES: usize = 4;

/// The object that `piece` ends with, in a code fence or not.
pub(super) fn object<'a>(reply: &'a str, piece: Span) -> Option<Node<'a>> {
    let text = piece.of(reply).trim_end().trim_end_matches('`').trim_end();
    text.ends_with('}').then_some(())?;
    let is_opening = |&at: &usize| {
        text[at + 1..].trim_start().starts_with('"')
            && text[..at]
                .trim_end_matches("json")
                .rsplit('\n')
                .next()
                .is_some_and(|line| line.trim_matches([' ', '`']).is_empty())
    };
    let mut starts = memchr::memrchr_iter(b'{', text.as_bytes()).take(64).filter(is_opening).take(MOST_TRIES);
    starts.find_map(|at| {
        json::parse::<serde::de::IgnoredAny>(&text[at..])
            .and_then(|_| json::node_within(reply, &text[at..]))
            .ok()
    })
}

fn spelled<'n>(span: Span, text: &'n str) -> Piece<'n> {
    Piece { spelling: Some(text), ..Piece::new(span, false) }
}

/// The answer's fields, as if they stood after a marker. `None` if the object has none.
pub(super) fn pieces<'n>(reply: &str, object: &'n Node<'_>) -> Option<Vec<Piece<'n>>> {
    let start = object.span().start;
    let mut pieces = vec![spelled(Span::new(start, start), "<answer>")];
    add_answer(reply, object.table()?, &mut pieces)?;
    Some(pieces)
}

fn add_answer<'n>(reply: &str, fields: &'n [Field<'_>], pieces: &mut Vec<Piece<'n>>) -> Option<()> {
    let name = ANSWER_FIELDS.iter().find(|name| lookup(fields, name).is_some())?;
    // A field that is given twice offers two answers.
    for (index, field) in fields.iter().filter(|field| is_named(&field.name, name)).enumerate() {
        if index > 0 {
            pieces.push(spelled(field.name_span, "or"));
        }
        match field.node.table() {
            Some(inner) => add_answer(reply, inner, pieces)?,
            None => pieces.push(piece_of(reply, &field.node)),
        }
    }
    let unit = UNIT_FIELDS.iter().find_map(|name| lookup(fields, name)).filter(|unit| !unit.is_blank());
    let has_own_unit = |unit: &&Node<'_>| {
        let written = pieces.last().map_or("", |last| last.spelling.unwrap_or(last.span.of(reply)));
        unit.text().is_some_and(|unit| written.trim_end().ends_with(unit.as_str().trim()))
    };
    pieces.extend(unit.filter(|unit| !has_own_unit(unit)).map(|unit| piece_of(reply, unit)));
    Some(())
}

fn piece_of<'n>(reply: &str, node: &'n Node<'_>) -> Piece<'n> {
    match node.text() {
        Some(text) if text.span().of(reply) != text.as_str() => spelled(text.span(), text.as_str()),
        _ => Piece::new(node.span(), false),
    }
}
