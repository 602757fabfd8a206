//! The values of a record: text, lists and tables.

use std::borrow::Cow;
use std::fmt::Write;

use serde_json::{Map, Value};

use super::{Text, json};
use crate::number::Decimal;
use crate::wording::quote;
use crate::{Diagnostic, Span};

#[derive(Clone, Debug)]
pub(crate) enum Node<'a> {
    /// A string, or a number or a truth value as its text.
    Scalar(Text<'a>),
    List(Span, Vec<Node<'a>>),
    Table(Span, Vec<Field<'a>>),
    Null(Span),
}

#[derive(Clone, Debug)]
pub(crate) struct Field<'a> {
    pub name: Cow<'a, str>,
    pub name_span: Span,
    pub node: Node<'a>,
}

/// Whether `written` is `name` in any letter case, and perhaps in words: `Rel Tol` is `rel_tol`.
pub(crate) fn is_named(written: &str, name: &str) -> bool {
    let plain = |byte: u8| if matches!(byte, b' ' | b'-') { b'_' } else { byte.to_ascii_lowercase() };
    let written = written.trim_ascii();
    written.len() == name.len() && written.bytes().map(plain).eq(name.bytes().map(plain))
}

/// The value of a field.
pub(crate) fn lookup<'n, 'a>(fields: &'n [Field<'a>], name: &str) -> Option<&'n Node<'a>> {
    // Only blanks around a name change its length.
    let may_fit = |written: &str| match written.as_bytes() {
        [first, .., last] if *first > b' ' && *last > b' ' => written.len() == name.len(),
        _ => true,
    };
    let mut named = fields
        .iter()
        .filter(|field| may_fit(&field.name) && (field.name == name || is_named(&field.name, name)));
    let found = named.next()?;
    let exact = || named.find(|field| field.name == name).unwrap_or(found);
    Some(&Some(found).filter(|found| found.name == name).unwrap_or_else(exact).node)
}

/// The value at a dotted path such as `choices.0.text`. A negative index counts from the end.
pub(crate) fn follow<'n, 'a>(fields: &'n [Field<'a>], path: &str) -> Option<&'n Node<'a>> {
    // A column's own name may have dots in it.
    lookup(fields, path).or_else(|| {
        let (first, rest) = path.split_once('.')?;
        rest.split('.').try_fold(lookup(fields, first)?, Node::child)
    })
}

impl Field<'_> {
    pub(crate) fn name_as_text(&self) -> Text<'static> {
        Text::plain("", self.name_span.start).standing_for(self.name.to_string())
    }

    /// Adds a spelling of it that no other field has.
    pub(crate) fn spell(&self, out: &mut String) {
        Node::spell_text(&self.name, ':', out);
        self.node.spell(out);
    }
}

impl<'a> Node<'a> {
    fn spell_text(text: &str, kind: char, out: &mut String) {
        write!(out, "{kind}{}'{text}", text.len()).expect("a string takes any text");
    }

    fn spell(&self, out: &mut String) {
        match self {
            Self::Scalar(text) => {
                return Self::spell_text(text.as_str(), if text.is_number() { '#' } else { '"' }, out);
            }
            Self::List(_, items) => {
                out.push('[');
                items.iter().for_each(|item| item.spell(out));
            }
            Self::Table(_, fields) => {
                out.push('{');
                fields.iter().for_each(|field| field.spell(out));
            }
            Self::Null(_) => out.push('-'),
        }
        out.push(';');
    }

    pub(super) fn table_to_json(fields: &[Field<'_>], source: &str) -> Map<String, Value> {
        fields.iter().map(|field| (field.name.to_string(), field.node.to_json(source))).collect()
    }

    fn to_json(&self, source: &str) -> Value {
        match self {
            Self::Scalar(text) => {
                let number = text.is_number().then(|| text.as_str().trim_start_matches('+').parse().ok());
                number.flatten().unwrap_or_else(|| text.as_str().into())
            }
            Self::List(_, items) => items.iter().map(|item| item.to_json(source)).collect(),
            Self::Table(_, fields) => Self::table_to_json(fields, source).into(),
            // It may also be a value that was nested too deep to be read.
            Self::Null(span) => {
                source.get(span.start..span.end).and_then(|raw| raw.parse().ok()).unwrap_or_default()
            }
        }
    }

    pub(crate) fn span(&self) -> Span {
        match self {
            Self::Scalar(text) => text.span(),
            Self::List(span, _) | Self::Table(span, _) | Self::Null(span) => *span,
        }
    }

    pub(crate) fn text(&self) -> Option<&Text<'a>> {
        match self {
            Self::Scalar(text) => Some(text),
            _ => None,
        }
    }

    pub(crate) fn table(&self) -> Option<&[Field<'a>]> {
        match self {
            Self::Table(_, fields) => Some(fields),
            _ => None,
        }
    }

    pub(crate) fn list(&self) -> Option<&[Self]> {
        match self {
            Self::List(_, items) => Some(items),
            _ => None,
        }
    }

    pub(crate) fn child(&self, step: &str) -> Option<&Self> {
        let Some(items) = self.list() else { return lookup(self.table()?, step) };
        let index: isize = step.parse().ok()?;
        items.get(usize::try_from(index).ok().or_else(|| items.len().checked_add_signed(index))?)
    }

    pub(crate) fn is_blank(&self) -> bool {
        matches!(self, Self::Null(_)) || self.text().is_some_and(|text| text.as_str().trim().is_empty())
    }

    /// The items of a list. In a CSV cell or on a command line, a list is text in JSON's or Python's syntax.
    pub(crate) fn items(&self) -> Option<Vec<Self>> {
        let Some(text) = self.text() else { return self.list().map(<[Self]>::to_vec) };
        let written = Some(text.as_str().trim()).filter(|written| written.starts_with('['))?;
        let read =
            |json: &str| Some(json::value(json)?.list()?.iter().map(|item| item.moved_into(text)).collect());
        read(written).or_else(|| read(&written.replace('\'', "\"")))
    }

    /// A copy that stands where `outer` does.
    fn moved_into<'b>(&self, outer: &Text<'b>) -> Node<'b> {
        let span = outer.span();
        let field = |field: &Field<'_>| Field {
            name: field.name.to_string().into(),
            name_span: span,
            node: field.node.moved_into(outer),
        };
        match self {
            Self::Scalar(text) => Node::Scalar(outer.standing_for(text.as_str().to_owned())),
            Self::List(_, items) => {
                Node::List(span, items.iter().map(|item| item.moved_into(outer)).collect())
            }
            Self::Table(_, fields) => Node::Table(span, fields.iter().map(field).collect()),
            Self::Null(_) => Node::Null(span),
        }
    }

    /// The text of the field `name`, which must hold one value.
    pub(crate) fn scalar(&self, name: &str) -> Result<&str, Diagnostic> {
        let fault = || Diagnostic::invalid(self.span(), format!("{} must be a single value", quote(name)));
        self.text().map(Text::as_str).ok_or_else(fault)
    }

    /// The number in the field `name`. `wanted` says in words what `is_valid` tests.
    pub(crate) fn number(
        &self,
        name: &str,
        decimal: Option<Decimal>,
        wanted: &str,
        is_valid: fn(f64) -> bool,
    ) -> Result<f64, Diagnostic> {
        let text = self.scalar(name)?.trim();
        let digits = if decimal == Some(Decimal::Comma) { text.replace(',', ".") } else { text.to_owned() };
        let value = match digits.strip_suffix('%').filter(|_| name == "rel_tol") {
            Some(percent) => percent.trim().parse::<f64>().map(|percent| percent / 100.0),
            None => digits.parse(),
        };
        value.ok().filter(|&value| value.is_finite() && is_valid(value)).ok_or_else(|| {
            let advice = if digits.contains(',') { "; for a decimal comma, set `decimal`" } else { "" };
            Diagnostic::invalid(
                self.span(),
                format!("`{name}` must be {wanted}, not {}{advice}", quote(text)),
            )
        })
    }

    /// Moves a diagnostic about this value's text to its place in the file.
    pub(crate) fn relocate(&self, fault: Diagnostic) -> Diagnostic {
        match self.text() {
            Some(text) => text.relocate(fault),
            None => fault.at(self.span()).with_fixes([]),
        }
    }
}
