//! What was verified in each equation, or why it was not, in words.

use super::rich_text::RichText;
use super::stretch::Stretch;
use super::{Content, OpenFile};
use crate::Span;
use crate::check::{Coverage, Gap};
use crate::model::planting::Aspect;
use crate::syntax::{quote_at, with_partners};
use crate::wording::{quote, series};

/// One equation of a file.
#[derive(Clone, Debug, PartialEq)]
pub struct Equation {
    /// Where it is.
    pub span: Span,
    /// Whether a slip in it would get a warning.
    pub is_checked: bool,
    /// What was verified, or else what stands in the way.
    pub reason: String,
}

fn verified(Coverage { verified, gap, .. }: &Coverage) -> Option<String> {
    let has = |aspect| verified.contains(&aspect);
    let parts = [
        (has(Aspect::Dimension), "its dimensions balance"),
        (has(Aspect::Sign), "its algebra follows"),
        (
            has(Aspect::Digits),
            if matches!(gap, Some(Gap::Unscaled(_))) { "its digits agree" } else { "its numbers agree" },
        ),
        (has(Aspect::Digits) && has(Aspect::Size) && has(Aspect::Unit), "its result has the right unit"),
    ];
    let true_ones = parts.into_iter().filter(|(is_true, _)| *is_true).map(|(_, words)| words.to_owned());
    Some(series(true_ones, "and")).filter(|all| !all.is_empty())
}

fn obstacle(gap: &Gap, source: &str) -> String {
    let quoted = |span: &Span| quote_at(*span, source);
    match gap {
        Gap::Given => "it gives a value, and claims nothing".to_owned(),
        Gap::Silenced => "a comment silences it".to_owned(),
        Gap::TurnedOff(code) => format!("`[severity]` gives `{}` no warning", code.as_str()),
        Gap::NearMistakes => {
            "the text near it speaks of a mistake, so a slip would get only a hint".to_owned()
        }
        Gap::Doubted => "it may have a slip, but the evidence is enough only for a hint".to_owned(),
        Gap::Unbounded => "it is not clear where it starts or ends".to_owned(),
        Gap::Unread(span) => format!("{} is not understood", quoted(span)),
        Gap::TwoReadings(span) => {
            format!("{} can be read in two ways, so a slip would get at most a hint", quoted(span))
        }
        Gap::OneTerm => "it has no two terms to compare".to_owned(),
        Gap::PureNumbers => "its symbols are pure numbers, so their dimensions show nothing".to_owned(),
        Gap::Unknown(name, None) => format!("{} has no known dimension", quote(name)),
        Gap::Unknown(name, Some(guess)) => {
            format!("{} has no known dimension, though it may be {}", quote(name), guess.kind())
        }
        Gap::Undeclared(span) => {
            format!("a slip in {} would get no warning until the symbols are declared", quoted(span))
        }
        Gap::Unnoticed(span) => {
            format!("{} stands where its dimension is compared with nothing", quoted(span))
        }
        Gap::Unworked(_, Some(name)) => format!("{} has no value to work with", quote(name)),
        Gap::Unworked(span, None) => format!("{} cannot be checked against the rest", quoted(span)),
        Gap::Unitless(span) => format!("the unit of {} does not follow from the rest", quoted(span)),
        Gap::Unscaled(span) => format!("a wrong power of ten in {} would get no warning", quoted(span)),
    }
}

fn reason(found: &Coverage, source: &str) -> String {
    match (verified(found), &found.gap) {
        (Some(verified), Some(gap)) => format!("{verified}, but {}", obstacle(gap, source)),
        (None, Some(gap)) => obstacle(gap, source),
        (verified, None) => verified.unwrap_or_else(|| "a slip in it is reported".to_owned()),
    }
}

/// That of the equation that has a sign at `offset`, with the place of the sign.
pub(super) fn at_sign(stretch: &Stretch<'_>, offset: usize) -> Option<(Span, Coverage)> {
    let (under, passage) = (Span::new(offset, offset + 1), stretch.analysis.passage_at(offset)?);
    let signs = passage.statements().iter().flat_map(|own| &own.signs);
    let sign = signs.map(|&at| passage.cursor().tokens()[at].span).find(|sign| sign.overlaps(under))?;
    Some((sign, stretch.analysis.coverage(sign).into_iter().find(|own| own.span.overlaps(sign))?))
}

pub(super) fn describe_equation(
    stretch: &Stretch<'_>,
    offset: usize,
    is_prose: bool,
    text: &mut RichText,
) -> Option<Span> {
    let (sign, found) = at_sign(stretch, offset)?;
    let status = match found.gap {
        None => "Checked",
        Some(Gap::Given) => "Nothing to check",
        Some(_) if verified(&found).is_some() => "Not fully checked",
        Some(_) => "Not checked",
    };
    text.block(&format!("**{status}**: {}.", reason(&found, stretch.text())));
    if found.gap.is_none() && found.verified == [Aspect::Dimension] {
        text.block("Dimensions cannot show a wrong sign, or a wrong factor such as ½.");
    }
    if let Some(settling) = is_prose.then(|| stretch.analysis.settling(&found)).flatten() {
        text.block(match settling.is_complete {
            true => "If these units are right, this comment above it settles that:",
            false => "With a unit for each `?`, this comment above it settles that:",
        });
        text.verbatim(settling.edit.text.trim());
    }
    Some(sign)
}

impl OpenFile<'_> {
    /// Those of a document or of a reply, in order. Rows of data have none.
    pub fn equations(&self) -> Vec<Equation> {
        if !self.is_prose() && !matches!(self.content, Content::Reply { .. }) {
            return Vec::new();
        }
        let found = self.read_stretches(self.whole(), |stretch| {
            let (source, mut all) =
                (stretch.text(), stretch.analysis.coverage(Span::new(0, stretch.text().len())));
            all.retain(|own| !matches!(own.gap, Some(Gap::Given)));
            let equation = |own: &Coverage| Equation {
                span: stretch.locate(with_partners(own.span, source)),
                is_checked: own.gap.is_none(),
                reason: reason(own, source),
            };
            all.iter().map(equation).collect::<Vec<_>>()
        });
        found.concat()
    }
}
