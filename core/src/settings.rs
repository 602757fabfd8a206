//! The choices that settle what text alone leaves open, and the public readers that take them.

use std::sync::Arc;

use crate::math::evaluate;
use crate::math::quantity::read_whole;
use crate::number::Decimal;
use crate::read::declarations::{dimension_of, symbol_name, word_in};
use crate::record::{Field, Node, Record, Text};
use crate::syntax::{Markup, Preamble, Transcript};
use crate::units::{CustomUnit, Notation, Region};
use crate::wording::{nearest, quote, series};
use crate::{Code, Diagnostic, Dimension, Quantity, Severity, Span, Unit};

/// Settings, each of which may be unset, so that layers of them combine with [`Settings::or`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    pub(crate) fit_ambiguous: Option<bool>,
    pub(crate) bare_in_key_unit: Option<bool>,
    pub(crate) key_leaves_unit_out: Option<bool>,
    only_marked: Option<bool>,
    pub(crate) transcript: Transcript,
    pub(crate) notation: Notation,
    strict_kind: Option<bool>,
    /// A preset's `rel_tol` for problems that set no tolerance, and its `abs_tol` for a key of zero.
    pub(crate) default_rel_tol: Option<f64>,
    pub(crate) zero_key_tol: Option<f64>,
    /// `None` turns a code off. The first entry for a code counts.
    severities: Vec<(Code, Option<Severity>)>,
    /// The patterns of one file, which count from its folder.
    pub(crate) exclude: Vec<String>,
    /// By their names in plain text. The first entry for a name counts.
    pub(crate) symbols: Vec<(String, Dimension)>,
}

/// The settings that only a `dimgrade.toml` can have. A problem has `symbols` of its own, and no others.
const OF_A_PROJECT: &[&str] = &["severity", "exclude", "symbols", "root"];
pub(crate) const SEVERITIES: &[(&str, Option<Severity>)] = &[
    ("off", None),
    ("hint", Some(Severity::Hint)),
    ("warning", Some(Severity::Warning)),
    ("error", Some(Severity::Error)),
];

#[rustfmt::skip]
pub(crate) const NAMES: &[&str] = &[
    "ambiguous", "answer_from", "bare_key", "bare_number", "decimal", "reasoning_tags", "region", "stop", "strict_kind", "units",
];
/// The settings that hold a list of texts.
const LISTS: &[&str] = &["reasoning_tags", "stop"];
pub(crate) const TRUTH_VALUES: &[(&str, bool)] = &[("true", true), ("false", false)];

/// The value that `given` names among `choices`.
pub(crate) fn choice<T: Copy>(field: &str, given: &str, choices: &[(&str, T)]) -> Result<T, String> {
    let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(given.trim()));
    found.map(|&(_, value)| value).ok_or_else(|| {
        let names = series(choices.iter().map(|(name, _)| format!("`{name}`")), "or");
        format!("`{field}` must be {names}, not {}", quote(given))
    })
}

fn severities(node: &Node<'_>) -> Result<Vec<(Code, Option<Severity>)>, Diagnostic> {
    let table = node
        .table()
        .ok_or_else(|| Diagnostic::invalid(node.span(), "`severity` must be a table of codes"))?;
    let entry = |field: &Field<'_>| {
        let code = choice("a code in [severity]", &field.name, &Code::ALL.map(|code| (code.as_str(), code)));
        let code =
            code.map_err(|message| Diagnostic::invalid(field.name_span, message.replacen('`', "", 2)))?;
        let severity = choice(&field.name, field.node.scalar(&field.name)?, SEVERITIES);
        Ok((code, severity.map_err(|message| Diagnostic::invalid(field.node.span(), message))?))
    };
    table.iter().map(entry).collect()
}

pub(crate) fn declared_name(written: &str, span: Span) -> Result<String, Diagnostic> {
    let name = |text: &str| symbol_name(text, Markup::Latex, &Preamble::default());
    // `R1` is typed for `R_1`.
    let (letters, digits) = written.split_at(written.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    name(written)
        .or_else(|| name(&format!("{letters}_{{{digits}}}")).filter(|_| !digits.is_empty()))
        .ok_or_else(|| {
            Diagnostic::invalid(
                span,
                format!("{} is not one symbol, so it cannot be declared", quote(written)),
            )
        })
}

pub(crate) fn symbols(node: &Node<'_>, notation: &Notation) -> Result<Vec<(String, Dimension)>, Diagnostic> {
    let table =
        node.table().ok_or_else(|| Diagnostic::invalid(node.span(), "`symbols` must be a table of units"))?;
    let entry = |field: &Field<'_>| {
        let name = declared_name(&field.name, field.name_span)?;
        Ok((
            name,
            dimension_of(field.node.scalar(&field.name)?, notation)
                .map_err(|fault| field.node.relocate(fault))?,
        ))
    };
    table.iter().map(entry).collect()
}

fn patterns(node: &Node<'_>) -> Result<Vec<String>, Diagnostic> {
    let items = match node {
        Node::List(_, items) => items,
        one => std::slice::from_ref(one),
    };
    items.iter().map(|item| item.scalar("a pattern in exclude").map(str::to_owned)).collect()
}

impl Settings {
    /// Sets one setting from text, such as `decimal` to `comma`. For `reasoning_tags` and `stop`, it adds one entry.
    ///
    /// # Errors
    /// If there is no such setting or value. The span covers `value`.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), Diagnostic> {
        self.assign(name, value).map_err(|message| Diagnostic::invalid(Span::new(0, value.len()), message))
    }

    fn assign(&mut self, name: &str, value: &str) -> Result<(), String> {
        match name {
            "ambiguous" => {
                self.fit_ambiguous = Some(choice(name, value, &[("refuse", false), ("fit", true)])?)
            }
            "bare_number" => {
                self.bare_in_key_unit = Some(choice(name, value, &[("missing", false), ("key-unit", true)])?)
            }
            "bare_key" => {
                self.key_leaves_unit_out = Some(choice(name, value, &[("pure", false), ("number", true)])?)
            }
            "answer_from" => {
                self.only_marked = Some(choice(name, value, &[("any", false), ("marked", true)])?)
            }
            "reasoning_tags" | "stop" if value.is_empty() => {
                return Err(format!("`{name}` cannot hold an empty text"));
            }
            "reasoning_tags" => {
                self.transcript.reasoning_tags.get_or_insert_default().push(value.trim().to_owned())
            }
            "stop" => self.transcript.stop.get_or_insert_default().push(value.to_owned()),
            "decimal" => {
                self.notation.decimal =
                    Some(choice(name, value, &[("point", Decimal::Point), ("comma", Decimal::Comma)])?)
            }
            "region" => {
                self.notation.region = Some(choice(name, value, &[("us", Region::Us), ("uk", Region::Uk)])?)
            }
            "strict_kind" => self.strict_kind = Some(choice(name, value, TRUTH_VALUES)?),
            _ => {
                let advice = match nearest(
                    name,
                    NAMES.iter().chain(OF_A_PROJECT).copied().filter(|other| *other != name),
                ) {
                    Some(near) => format!("did you mean `{near}`?"),
                    None => {
                        format!("there are {}", series(NAMES.iter().map(|name| format!("`{name}`")), "and"))
                    }
                };
                return Err(format!("{} is not a setting; {advice}", quote(name)));
            }
        }
        Ok(())
    }

    /// Reads a record that holds settings and nothing else, such as a `dimgrade.toml`.
    ///
    /// # Errors
    /// The first field that is no setting, or has a wrong value.
    pub fn from_record(record: &Record<'_>) -> Result<Self, Diagnostic> {
        Self::within(record, &Self::default())
    }

    /// Whether such a record builds on none above it.
    pub(crate) fn is_root(record: &Record<'_>) -> Result<bool, Diagnostic> {
        let Some(node) = record.get("root") else { return Ok(false) };
        choice("root", node.scalar("root")?, TRUTH_VALUES)
            .map_err(|message| Diagnostic::invalid(node.span(), message))
    }

    /// The same, where its units and symbols may use the units of `outer`.
    pub(crate) fn within(record: &Record<'_>, outer: &Self) -> Result<Self, Diagnostic> {
        Self::is_root(record)?;
        match record
            .fields()
            .iter()
            .find(|field| ![NAMES, OF_A_PROJECT].concat().contains(&field.name.as_ref()))
        {
            Some(field) => Self::default()
                .set(&field.name, "")
                .map(|()| Self::default())
                .map_err(|fault| fault.at(field.name_span)),
            None => {
                let own = Self::among(record, outer)?;
                Ok(Self {
                    severities: record.get("severity").map(severities).transpose()?.unwrap_or_default(),
                    exclude: record.get("exclude").map(patterns).transpose()?.unwrap_or_default(),
                    symbols: record
                        .get("symbols")
                        .map(|node| symbols(node, &own.notation.or(&outer.notation)))
                        .transpose()?
                        .unwrap_or_default(),
                    ..own
                })
            }
        }
    }

    /// `fault` with the severity that its code is set to, or `None` if that is `off`.
    pub(crate) fn weigh(&self, fault: Diagnostic) -> Option<Diagnostic> {
        let set = self.severities.iter().find(|(code, _)| *code == fault.code);
        let Some(severity) = set.map_or(Some(fault.severity), |&(_, severity)| severity) else {
            tracing::debug!(fault.message, "the settings turn this off");
            return None;
        };
        // A guess at the working must fail no run, however strict the project is about what is sure.
        let is_guess = fault.code.is_of_working() && fault.severity == Severity::Hint;
        Some(if is_guess { fault } else { Diagnostic { severity, ..fault } })
    }

    /// Sets the `rel_tol` of problems that set no tolerance.
    pub(crate) fn set_default_rel_tol(&mut self, share: f64) {
        self.default_rel_tol = Some(share);
    }

    /// `None` where the decimal mark is not set.
    pub(crate) fn has_decimal_comma(&self) -> Option<bool> {
        self.notation.decimal.map(|mark| mark == Decimal::Comma)
    }

    /// These settings, with a comma or else a point for the decimal mark.
    pub(crate) fn with_decimal_comma(&self, is_comma: bool) -> Self {
        let mut settings = self.clone();
        settings.notation.decimal = Some(if is_comma { Decimal::Comma } else { Decimal::Point });
        settings
    }

    /// The settings among a record's other fields. Its units may build on those of `outer`.
    pub(crate) fn among(record: &Record<'_>, outer: &Self) -> Result<Self, Diagnostic> {
        let mut settings = Self::default();
        for &name in NAMES.iter().filter(|&&name| name != "units") {
            let Some(node) = record.get(name) else { continue };
            if LISTS.contains(&name) {
                // A log's own `stop` column may hold anything, and only texts can be meant for us.
                let items = node.items().unwrap_or_else(|| vec![node.clone()]);
                let is_text =
                    |text: &&Text<'_>| !text.is_number() && !["", "true", "false"].contains(&text.as_str());
                for text in items.iter().filter_map(Node::text).filter(is_text) {
                    settings.set(name, text.as_str())?;
                }
            } else {
                settings.set(name, node.scalar(name)?).map_err(|fault| fault.at(node.span()))?;
            }
        }
        // Data sets often have a `units` column of their own, which is text.
        if let Some(units) = record.get("units").and_then(Node::table) {
            settings
                .define_all(units.iter().map(|field| (field.name.as_ref(), &field.node)).collect(), outer)?;
        }
        Ok(settings)
    }

    /// Definitions may use each other in any order, so each round takes those that can be read.
    fn define_all(&mut self, mut waiting: Vec<(&str, &Node<'_>)>, outer: &Self) -> Result<(), Diagnostic> {
        while !waiting.is_empty() {
            let (count, mut fault) = (waiting.len(), None);
            waiting.retain(|(name, node)| {
                self.define(name, node, outer).map_err(|error| fault.get_or_insert(error)).is_err()
            });
            if let Some(fault) = fault.filter(|_| waiting.len() == count) {
                return Err(fault);
            }
        }
        Ok(())
    }

    fn define(&mut self, name: &str, node: &Node<'_>, outer: &Self) -> Result<(), Diagnostic> {
        if name.is_empty() || !name.chars().all(|c| c.is_alphabetic() || c == '_') {
            return Err(Diagnostic::invalid(
                node.span(),
                format!("the unit name {} must be one word of letters", quote(name)),
            ));
        }
        let (definition, known) = (node.scalar(name)?, self.or(outer));
        let unit = if definition.trim_start().starts_with(|c: char| c.is_ascii_digit() || c == '.') {
            Quantity::parse(definition, &known).and_then(|quantity| {
                let unit = quantity.unit().scaled(quantity.number()).filter(|_| quantity.number() > 0.0);
                unit.ok_or_else(|| {
                    Diagnostic::invalid(Span::new(0, definition.len()), "a unit must be larger than zero")
                })
            })
        } else {
            Unit::parse(definition, &known)
        };
        let unit = unit.map_err(|fault| node.relocate(fault))?;
        self.notation.units.push(Arc::new(CustomUnit { name: name.to_owned(), unit }));
        Ok(())
    }

    /// These settings, with `fallback` for whatever is unset.
    #[must_use]
    pub fn or(&self, fallback: &Self) -> Self {
        Self {
            fit_ambiguous: self.fit_ambiguous.or(fallback.fit_ambiguous),
            bare_in_key_unit: self.bare_in_key_unit.or(fallback.bare_in_key_unit),
            key_leaves_unit_out: self.key_leaves_unit_out.or(fallback.key_leaves_unit_out),
            only_marked: self.only_marked.or(fallback.only_marked),
            transcript: self.transcript.or(&fallback.transcript),
            notation: self.notation.or(&fallback.notation),
            strict_kind: self.strict_kind.or(fallback.strict_kind),
            default_rel_tol: self.default_rel_tol.or(fallback.default_rel_tol),
            zero_key_tol: self.zero_key_tol.or(fallback.zero_key_tol),
            severities: [&self.severities[..], &fallback.severities].concat(),
            exclude: self.exclude.clone(),
            symbols: [&self.symbols[..], &fallback.symbols].concat(),
        }
    }

    /// The names of several letters among its symbols.
    pub(crate) fn declared_words(&self) -> impl Iterator<Item = String> {
        self.symbols.iter().filter_map(|(name, _)| word_in(name))
    }

    pub(crate) fn is_strict_on_kind(&self) -> bool {
        self.strict_kind != Some(false)
    }

    /// Whether an answer must be marked, and its mark hold one value.
    pub(crate) fn wants_marks(&self) -> bool {
        self.only_marked == Some(true)
    }

    pub(crate) fn fits_ambiguous(&self) -> bool {
        self.fit_ambiguous == Some(true)
    }
}

impl Unit {
    /// Reads the whole of `text` as one unit.
    ///
    /// # Errors
    /// If any of it is not part of a unit, or if it has more than one reading.
    pub fn parse(text: &str, settings: &Settings) -> Result<Self, Diagnostic> {
        Self::read(text, &settings.notation)
    }
}

impl Quantity {
    /// Reads the whole of `text` as one quantity.
    ///
    /// # Errors
    /// If the number or the unit has no reading, or more than one.
    pub fn parse(text: &str, settings: &Settings) -> Result<Self, Diagnostic> {
        read_whole(text, &settings.notation)?.quantity(text)
    }

    /// Works out arithmetic on quantities, such as `22 m^2 * 18 % * 1000 W/m^2`, in plain text or LaTeX.
    ///
    /// # Errors
    /// If any of it cannot be read, or its kinds do not fit, as in `3 m + 4 s`.
    pub fn evaluate(text: &str, settings: &Settings) -> Result<Self, Diagnostic> {
        evaluate(text, &settings.notation)
    }
}
