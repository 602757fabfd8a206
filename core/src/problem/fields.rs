//! The names of a problem's fields, and slips in them.

use std::borrow::Cow;

use super::tolerance::class_names;
use crate::record::{Field, Node, Provenance, Record, is_named};
use crate::wording::{nearest, quote, series};
use crate::{Code, Diagnostic, settings};

#[rustfmt::skip]
const FIELDS: &[&str] = &[
    "id", "question", "family", "answer", "match", "band", "class", "reason", "rel_tol", "abs_tol", "sig_figs", "interval",
    "working", "range", "unit_open", "restates", "points", "partial", "require_sig_figs", "symbols", "feedback",
];

/// Names that other tools give to our fields.
#[rustfmt::skip]
const ELSEWHERE: &[(&str, &str)] = &[
    ("tolerance", "rel_tol"), ("tol", "rel_tol"), ("rtol", "rel_tol"), ("relative_tolerance", "rel_tol"),
    ("atol", "abs_tol"), ("absolute_tolerance", "abs_tol"), ("absolute_tol", "abs_tol"),
    ("significant_figures", "sig_figs"), ("±", "abs_tol"), ("margin_of_error", "abs_tol"),
    ("marks", "points"), ("max_marks", "points"), ("max_points", "points"), ("pts", "points"),
];

/// Common columns that are one letter from a field of ours.
const UNRELATED: &[&str] = &[
    "unit",
    "symbol",
    "batch",
    "brand",
    "season",
    "math",
    "classes",
    "step",
    "shop",
    "answer_form",
    "point",
    "joints",
    "prints",
];

pub(super) fn known() -> impl Iterator<Item = &'static str> {
    FIELDS.iter().chain(settings::NAMES).copied()
}

/// Fields whose names a data set may use for its own ends.
#[rustfmt::skip]
const EVERYDAY: &[&str] = &[
    "ambiguous", "band", "class", "decimal", "interval", "match", "partial", "range", "reason", "region", "restates", "unit", "units",
];

/// Whether `class` is the data set's own, as a subject or a school's class is. One that is near a tolerance's is a slip.
fn has_own_class(record: &Record<'_>) -> bool {
    let is_ours = |class: &str| {
        let class = class.trim().to_lowercase();
        class_names().any(|name| name == class) || nearest(&class, class_names()).is_some()
    };
    record.provenance != Provenance::Toml
        && record.get("class").is_some_and(|class| !class.text().is_some_and(|text| is_ours(text.as_str())))
}

/// The column of a data set that has a field's name by chance, as `fault` shows: `class` is "mechanics".
pub(super) fn incidental(record: &Record<'_>, fault: &Diagnostic) -> Option<&'static str> {
    let is_log = record.is_of_a_log() && !super::scibench::is_in(record) && fault.code != Code::UnitAmbiguous;
    let may_be = |name: &str| is_log || (name == "class" && has_own_class(record));
    let holds_fault =
        |node: &Node<'_>| node.span().start <= fault.span.start && fault.span.end <= node.span().end;
    EVERYDAY.iter().copied().find(|name| may_be(name) && record.get(name).is_some_and(holds_fault))
}

/// The two parts of a header such as `Rel Tol (%)`, `abs_tol [kW]` or `rel_tol %`.
fn name_and_unit(header: &str) -> Option<(&str, &str)> {
    let header = header.trim();
    let bracketed = || header.strip_suffix([')', ']', '）'])?.split_once(['(', '[', '（']);
    let (name, unit) = header.strip_suffix('%').map(|name| (name, "%")).or_else(bracketed)?;
    Some((name.trim_end_matches([' ', '_', '/']), unit.trim()))
}

/// The unit that a field's name gives, if it is the tolerance `name`.
fn unit_of<'f>(field: &'f Field<'_>, name: &str) -> Option<&'f str> {
    let (own, unit) = name_and_unit(&field.name)?;
    (is_named(own, name) && (name == "abs_tol" || (name == "rel_tol" && unit == "%"))).then_some(unit)
}

/// The value of a tolerance's field, with the unit that its header may give.
pub(super) fn tolerance<'r, 'a>(record: &'r Record<'a>, name: &str) -> Option<Cow<'r, Node<'a>>> {
    let with_unit = |field: &'r Field<'a>| {
        let (unit, text) = (unit_of(field, name)?, field.node.text().filter(|_| !field.node.is_blank())?);
        let is_bare = text.as_str().trim_end().ends_with(|c: char| c.is_ascii_digit())
            && !text.as_str().contains(|c: char| c.is_alphabetic() && !matches!(c, 'e' | 'E'));
        Some(match is_bare {
            true => Cow::Owned(Node::Scalar(text.standing_for(format!("{} {unit}", text.as_str().trim())))),
            false => Cow::Borrowed(&field.node),
        })
    };
    let unnamed =
        || record.fields().iter().find(|field| name == "rel_tol" && is_share_by_another_name(field));
    record
        .get(name)
        .map(Cow::Borrowed)
        .or_else(|| record.fields().iter().find_map(with_unit))
        .or_else(|| unnamed().map(|field| Cow::Borrowed(&field.node)))
}

/// A `tolerance` may be a share or a distance, but one in per cent leaves no doubt.
fn is_share_by_another_name(field: &Field<'_>) -> bool {
    field.node.text().is_some_and(|text| text.as_str().trim_end().ends_with('%'))
        && ["tolerance", "tol"].iter().any(|name| is_named(&field.name, name))
}

/// The field that an unknown one is probably a slip for, if the record lacks it.
fn intended(record: &Record<'_>, field: &Field<'_>) -> Option<&'static str> {
    let parts = name_and_unit(&field.name);
    let name = parts.map_or(field.name.trim(), |(name, _)| name).to_lowercase().replace([' ', '-'], "_");
    let is_read = match parts {
        Some(_) => unit_of(field, &name).is_some(),
        None => known().any(|known| known == name),
    };
    if is_read || is_share_by_another_name(field) || UNRELATED.contains(&name.as_str()) {
        return None;
    }
    let synonym = ELSEWHERE.iter().find(|(other, _)| *other == name).map(|&(_, ours)| ours);
    // `Rel. tol. in per cent`, `abs_tol_kw`
    let letters: String = name.chars().filter(char::is_ascii_alphabetic).collect();
    let longer = || {
        ["rel_tol", "abs_tol", "sig_figs"].into_iter().find(|own| letters.starts_with(&own.replace('_', "")))
    };
    synonym
        .or_else(longer)
        .or_else(|| nearest(&name, known()).filter(|_| name.len() > 3))
        .filter(|near| !record.has(near))
}

pub(super) fn missing_answer(record: &Record<'_>) -> Diagnostic {
    let is_answer =
        |field: &&Field<'_>| ["answer", "answer_number"].contains(&field.name.trim().to_lowercase().as_str());
    let misspelt = record.fields().iter().find(|field| intended(record, field) == Some("answer"));
    match (record.fields().iter().find(is_answer), misspelt) {
        (Some(field), _) => {
            Diagnostic::invalid(field.node.span(), format!("the {} is empty", quote(&field.name)))
        }
        (_, Some(field)) => {
            let message = format!("the problem has no `answer`; is {} meant to be it?", quote(&field.name));
            Diagnostic::invalid(field.name_span, message).with_fixes(["answer".to_owned()])
        }
        _ => Diagnostic::invalid(record.place(), "the problem has no `answer`"),
    }
}

/// A `class` that is ignored may still have been meant as a tolerance.
pub(super) fn ignored_class(record: &Record<'_>) -> Option<Diagnostic> {
    let class = record.text("class").filter(|_| has_own_class(record) && !record.is_of_a_log())?;
    let names = series(class_names().map(|name| format!("`{name}`")), "or");
    let message = format!(
        "the class {} sets no tolerance, and is ignored; one that does is {names}",
        quote(class.as_str())
    );
    Some(Diagnostic::warning(Code::ProblemInvalid, class.span(), message))
}

/// The fields that change what a reply earns.
const OF_MARKS: &[&str] =
    &["band", "rel_tol", "abs_tol", "sig_figs", "points", "partial", "require_sig_figs"];

/// The first field that is ignored, though it seems meant to change what a reply earns.
pub(super) fn ignored_mark(record: &Record<'_>) -> Option<Diagnostic> {
    let is_of_marks = |field: &&Field<'_>| {
        !field.node.is_blank() && intended(record, field).is_some_and(|near| OF_MARKS.contains(&near))
    };
    near_miss(record, record.fields().iter().find(is_of_marks)?)
}

fn near_miss(record: &Record<'_>, field: &Field<'_>) -> Option<Diagnostic> {
    let near = intended(record, field).filter(|near| *near != "answer")?;
    // The per cent sign still says how the values are meant.
    let near = if near == "rel_tol" && field.name.contains('%') { "rel_tol (%)" } else { near };
    let message = format!("{} is not a field, and is ignored; did you mean `{near}`?", quote(&field.name));
    Some(Diagnostic::warning(Code::ProblemInvalid, field.name_span, message).with_fixes([near.to_owned()]))
}

/// A misspelt tolerance would otherwise leave the default in force, unnoticed.
pub(super) fn near_misses(record: &Record<'_>) -> impl Iterator<Item = Diagnostic> {
    record.fields().iter().filter_map(|field| near_miss(record, field))
}
