//! The hover of a symbol: its value or its dimension, and why.

use super::rich_text::RichText;
use super::stretch::Stretch;
use super::symbol::{SymbolSighting, ValueSource, Valued};
use crate::Span;
use crate::check::{Analysis, Source};
use crate::model::working::Origin;
use crate::model::{Binding, Ground, Place};
use crate::record::Lines;
use crate::syntax::with_partners;
use crate::wording::{figures, quote};

pub(super) fn describe_symbol(stretch: &Stretch<'_>, offset: usize, text: &mut RichText) -> Option<Span> {
    let SymbolSighting { span, name, valued, binding } = stretch.analysis.symbol_at(offset)?;
    match valued {
        Some(valued) => describe_value(&name, valued, binding, stretch, text),
        None => describe_meaning(&binding?, stretch.analysis, text),
    }
    Some(span)
}

fn describe_value(
    name: &str,
    valued: Valued,
    binding: Option<Binding>,
    stretch: &Stretch<'_>,
    text: &mut RichText,
) {
    let Valued { value, source, definition, .. } = valued;
    let (unit, verb) =
        (value.unit(), if matches!(source, ValueSource::Constant(_)) { "may be" } else { "is" });
    let subject = format!("{} {verb} `{value:.6}`", quote(name));
    if !unit.to_string().is_empty() {
        let si_value = format!("{} {}", figures(value.si_value(), 10), unit.dimension().si_unit());
        text.block(&format!("{subject}, **{}**", unit.kind()));
        text.block(&format!("- SI value: `{}`\n- Dimension: `{}`", si_value.trim_end(), unit.dimension()));
    } else if let Some(Binding { dimension, is_sure, .. }) = binding {
        // A bare value may have lost its unit.
        text.block(&format!(
            "{subject}, {}**{}**",
            if is_sure { "" } else { "and may be " },
            dimension.kind()
        ));
        text.block(&format!("- Dimension: `{dimension}`"));
    } else {
        text.block(&subject);
    }
    text.block(&match source {
        ValueSource::Constant(name) => {
            format!("This example does not define it. It often stands for {name}.")
        }
        ValueSource::Elsewhere => "An earlier section gives it.".to_owned(),
        ValueSource::Question => "The question gives it.".to_owned(),
        ValueSource::Text(Origin::Given) => "Given:".to_owned(),
        ValueSource::Text(Origin::Result) => "Worked out:".to_owned(),
        ValueSource::Text(Origin::Formula) => "From its formula:".to_owned(),
    });
    if let Some((_, statement)) = definition {
        text.verbatim(statement.of(stretch.text()));
    }
}

fn describe_meaning(binding: &Binding, analysis: &Analysis<'_>, text: &mut RichText) {
    let Binding { name, dimension, is_sure, reason, .. } = binding;
    let cited = reason.place.map(|place| cite(place, analysis));
    let why = match (reason.ground, cited) {
        (Ground::Declared, None) => "as `[symbols]` declares it".to_owned(),
        (Ground::Declared, Some(cited)) => format!("as declared by {cited}"),
        (Ground::Sibling, Some(cited)) => format!("like the same letter in {cited}"),
        (_, Some(cited)) => format!("from {cited}"),
        (_, None) => "going by its letter alone".to_owned(),
    };
    let verb = if *is_sure { "is" } else { "may be" };
    text.block(&format!("{} {verb} **{}**, {why}.", quote(name), dimension.kind()));
    text.block(&format!("- Dimension: `{dimension}`"));
}

/// The words at a place, and where that is.
fn cite(Place { text, span }: Place, analysis: &Analysis<'_>) -> String {
    let words =
        |source: &str| quote(&with_partners(span, source).of(source).replace('$', "").replace(":math:", ""));
    let line = |source: &str| Lines::new(&source[..span.start]).line(span.start);
    match analysis.manuscript.source(text) {
        Source::Text(index, own) if index == analysis.text => {
            format!("{} on line {}", words(own.source), line(own.source))
        }
        Source::Text(index, own) if index < analysis.text => {
            format!("{} in an earlier cell", words(own.source))
        }
        Source::Text(_, own) => format!("{} in a later cell", words(own.source)),
        Source::File(file) => {
            format!("{} on line {} of {}", words(&file.text), line(&file.text), quote(&file.name))
        }
        Source::Question => "the question".to_owned(),
    }
}
