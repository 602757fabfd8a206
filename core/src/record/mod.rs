//! Rows of named fields, read from any file format, that remember where each value was written.

mod csv;
pub(crate) mod json;
mod json_limits;
mod lines;
mod node;
mod notebook;
mod partition;
mod table;
mod text;
mod toml;
mod value;

pub use lines::Lines;
pub(crate) use node::{Field, Node, follow, is_named, lookup};
pub(crate) use notebook::Sources;
pub use notebook::{Cell, markdown_cells};
pub use partition::Partition;
pub use table::{Grid, Headed, MOST_CELLS, Row as TableRow, Table};
pub use text::Text;

use crate::wording::quote;
use crate::{Diagnostic, Span};

/// The names that mark a table's header.
pub(crate) const COLUMNS: [&str; 4] = ["id", "reply", "answer", "answer_number"];

/// Of a file that is read whole.
const MOST_ROWS: usize = 2_000_000;

fn too_many_rows() -> String {
    format!("the file has more than the limit of {MOST_ROWS} rows")
}

/// The last row of a file that passes a limit at `span`.
fn cut_short(span: Span, excess: &str) -> Diagnostic {
    Diagnostic::invalid(span, format!("{excess}, so nothing is read from here on"))
}

/// A file format that problems, replies and settings come in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// One table, or `[[problem]]` tables.
    Toml,
    /// One JSON object a line.
    JsonLines,
    /// One JSON object, or an array of them.
    Json,
    /// A table with a header, separated by commas, semicolons or tabs.
    Csv,
}

impl Format {
    /// The format of a file with this name, which may end in `.gz`.
    pub(crate) fn of_name(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        Self::of_extension(name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.')?.1)
    }

    /// The format that a file name's extension stands for.
    pub fn of_extension(extension: &str) -> Option<Self> {
        match extension.to_lowercase().as_str() {
            "toml" => Some(Self::Toml),
            "jsonl" | "ndjson" => Some(Self::JsonLines),
            "json" => Some(Self::Json),
            "csv" | "tsv" => Some(Self::Csv),
            _ => None,
        }
    }
}

/// The rows of a file. One that cannot be read does not stop the others.
pub type Rows<'a> = [Result<Record<'a>, Diagnostic>];

/// What a row's file says about how its fields are meant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Provenance {
    #[default]
    Plain,
    /// Spreadsheets save these where the comma is the decimal mark.
    SemicolonTable,
    /// Written for this program, so that no field is a data set's own.
    Toml,
    /// Another tool's log, with a data set's columns in it.
    Log,
}

/// One problem, one reply or one set of settings, as its file has it.
#[derive(Clone, Debug)]
pub struct Record<'a> {
    pub(crate) span: Span,
    pub(crate) fields: Vec<Field<'a>>,
    pub(crate) provenance: Provenance,
}

impl<'a> Record<'a> {
    /// `columns` are names that mark a table's header.
    pub(crate) fn read_raw(
        source: &'a str,
        format: Format,
        columns: &[&str],
    ) -> Vec<Result<Self, Diagnostic>> {
        let body = source.strip_prefix('\u{FEFF}').unwrap_or(source);
        let offset = source.len() - body.len();
        match format {
            Format::Toml => toml::records(source),
            Format::Json | Format::JsonLines => json::records(body, offset, format == Format::JsonLines),
            Format::Csv => Table::Text(source).records(columns),
        }
    }

    pub(crate) fn from_pairs(pairs: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let field = |(name, value): (&'a str, &'a str)| Field {
            name: name.into(),
            name_span: Span::default(),
            node: Node::Scalar(Text::plain(value, 0)),
        };
        Self {
            span: Span::default(),
            fields: pairs.into_iter().map(field).collect(),
            provenance: Provenance::Plain,
        }
    }

    pub(crate) fn from_node(node: Node<'a>) -> Result<Self, Diagnostic> {
        let Node::Table(span, fields) = node else {
            return Err(Diagnostic::invalid(node.span(), "a row must be an object with named fields"));
        };
        match fields
            .iter()
            .enumerate()
            .find(|(index, field)| fields[..*index].iter().take(256).any(|other| other.name == field.name))
        {
            Some((_, field)) => Err(Diagnostic::invalid(
                field.name_span,
                format!("the field {} is given twice", quote(&field.name)),
            )),
            None => Ok(Self { span, fields, provenance: Provenance::Plain }),
        }
    }

    /// Where the record is in its file.
    pub fn span(&self) -> Span {
        self.span
    }

    /// A short span that stands for the record, for a fault that no one field has.
    pub fn place(&self) -> Span {
        let spans = self.fields.iter().flat_map(|field| [field.name_span, field.node.span()]);
        spans.into_iter().find(|span| span.overlaps(self.span)).unwrap_or(self.span)
    }

    /// The text of a field that holds one value.
    pub fn text(&self, name: &str) -> Option<&Text<'a>> {
        lookup(&self.fields, name)?.text()
    }

    /// Whether there is a field of this name, even an empty one.
    pub fn has(&self, name: &str) -> bool {
        lookup(&self.fields, name).is_some()
    }

    /// Every text in a field or nested in one, with that field's name.
    pub fn texts(&self) -> Vec<(&str, &Text<'a>)> {
        fn within<'n, 'a>(node: &'n Node<'a>) -> Vec<&'n Text<'a>> {
            match node {
                Node::Scalar(text) => vec![text],
                Node::List(_, items) => items.iter().flat_map(within).collect(),
                Node::Table(_, fields) => fields.iter().flat_map(|field| within(&field.node)).collect(),
                Node::Null(_) => Vec::new(),
            }
        }
        let named = self.fields.iter().map(|field| (field.name.as_ref(), within(&field.node)));
        named.flat_map(|(name, texts)| texts.into_iter().map(move |text| (name, text))).collect()
    }

    /// The value of a field. A null or a blank is no value.
    pub(crate) fn get(&self, name: &str) -> Option<&Node<'a>> {
        lookup(&self.fields, name).filter(|node| !node.is_blank())
    }

    /// Whether it is a row of another tool's log.
    pub(crate) fn is_of_a_log(&self) -> bool {
        self.provenance == Provenance::Log
    }

    /// Whether it is a row of a table that is separated by semicolons.
    pub(crate) fn is_among_semicolons(&self) -> bool {
        self.provenance == Provenance::SemicolonTable
    }

    /// Whether a field holds anything.
    pub(crate) fn is_set(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    /// The text at a dotted path.
    pub(crate) fn text_at(&self, path: &str) -> Option<&Text<'a>> {
        follow(&self.fields, path)?.text()
    }

    /// Its fields as JSON. `source` is its file.
    pub(crate) fn to_json(&self, source: &str) -> serde_json::Map<String, serde_json::Value> {
        Node::table_to_json(&self.fields, source)
    }

    /// Puts the fields of `other` in place of its own of the same names.
    pub(crate) fn override_with(&mut self, other: &Self) {
        other.fields.iter().for_each(|field| self.unset(&field.name));
        self.fields.extend(other.fields.iter().cloned());
    }

    /// Removes a field.
    pub(crate) fn unset(&mut self, name: &str) {
        self.fields.retain(|field| !is_named(&field.name, name));
    }

    pub(crate) fn set(&mut self, name: &'static str, node: Node<'a>) {
        self.unset(name);
        self.fields.push(Field { name: name.into(), name_span: node.span(), node });
    }

    pub(crate) fn take(&mut self, name: &str) -> Option<Node<'a>> {
        let index = self.fields.iter().position(|field| is_named(&field.name, name))?;
        Some(self.fields.remove(index).node)
    }

    pub(crate) fn fields(&self) -> &[Field<'a>] {
        &self.fields
    }
}
