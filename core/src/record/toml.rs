//! TOML: one table, or `[[problem]]` tables that share the fields above them.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::text::Quoting;
use super::{Field, Node, Provenance, Record, Text};
use crate::{Diagnostic, Span};

pub(super) fn records(source: &str) -> Vec<Result<Record<'_>, Diagnostic>> {
    let mut shared = match DeTable::parse(source) {
        Ok(table) => fields(source, table.into_inner()),
        Err(error) => return vec![Err(syntax_error(source, &error))],
    };
    let tables = match shared.iter().position(|field| field.name == "problem" && field.node.text().is_none())
    {
        Some(index) => match shared.remove(index).node {
            Node::List(_, tables) => tables,
            table => vec![table],
        },
        None if shared.is_empty() => Vec::new(),
        None => vec![Node::Table(shared[0].name_span, std::mem::take(&mut shared))],
    };
    let record = |table| {
        let mut record = Record { provenance: Provenance::Toml, ..Record::from_node(table)? };
        record.span = record.fields.iter().map(|field| field.node.span()).fold(record.span, Span::to);
        let inherited = shared.iter().filter(|field| field.name != "id" && !record.has(&field.name));
        record.fields.extend(inherited.cloned().collect::<Vec<_>>());
        Ok(record)
    };
    tables.into_iter().map(record).collect()
}

fn syntax_error(source: &str, error: &toml::de::Error) -> Diagnostic {
    let span = error.span().unwrap_or(0..0);
    let span = Span::new(source.floor_char_boundary(span.start), source.ceil_char_boundary(span.end));
    let cause = error.message().trim().replace('\n', "; ");
    let advice = if cause.contains("escape") { "; LaTeX goes in single quotes" } else { "" };
    Diagnostic::invalid(span, format!("this is not valid TOML: {cause}{advice}"))
}

fn fields<'a>(source: &'a str, table: DeTable<'a>) -> Vec<Field<'a>> {
    let field = |(name, value): (Spanned<_>, _)| Field {
        name_span: name.span().into(),
        name: name.into_inner(),
        node: node(source, value),
    };
    let mut fields: Vec<Field<'a>> = table.into_iter().map(field).collect();
    fields.sort_by_key(|field| field.name_span);
    fields
}

fn node<'a>(source: &'a str, value: Spanned<DeValue<'a>>) -> Node<'a> {
    let span = Span::from(value.span());
    let raw = span.of(source);
    match value.into_inner() {
        DeValue::Table(table) => Node::Table(span, fields(source, table)),
        DeValue::Array(items) => Node::List(span, items.into_iter().map(|item| node(source, item)).collect()),
        DeValue::String(value) => {
            let is_multiline = raw.starts_with("\"\"\"") || raw.starts_with("'''");
            let quotes = if is_multiline { 3 } else { 1 };
            let inside = &raw[quotes..raw.len() - quotes];
            let body = inside.strip_prefix("\r\n").or(inside.strip_prefix('\n')).unwrap_or(inside);
            let quoting = if raw.starts_with('"') { Quoting::Backslashes } else { Quoting::None };
            Node::Scalar(Text::new(value, body, span.end - quotes - body.len(), quoting))
        }
        _ => Node::Scalar(Text::new(raw.replace('_', "").into(), raw, span.start, Quoting::Number)),
    }
}
