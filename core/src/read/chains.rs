//! Statements joined across lines and displays: `v = d/t`, and on the next line `= 12 m/s`.

use super::Passage;
use crate::Span;
use crate::math::tree::Expression;
use crate::syntax::{Cursor, Kind, Token};

/// How many tokens before a chain are searched for what introduces it.
const LONGEST_LEAD: usize = 12;
/// How many bytes may stand before the value in an item of a list.
const LONGEST_LABEL: usize = 80;

#[rustfmt::skip]
pub(crate) const CONCLUDING: &[&str] = &[
    "so", "thus", "therefore", "hence", "consequently", "donc", "ainsi", "somit", "folglich", "damit", "daher",
];
const GIVING: &[&str] = &["get", "gives", "giving", "yields", "obtain", "find", "is", "also"];
#[rustfmt::skip]
const SUPPOSING: &[&str] = &[
    "if", "when", "let", "given", "suppose", "assume", "assuming", "at", "for", "with", "where", "take", "using", "not", "or", "since",
];

/// What a side is said to be, against the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Link {
    Equal,
    Near,
    /// The one before it is less.
    Less,
    Greater,
    Other,
}

#[derive(Clone, Copy)]
pub(crate) struct Side<'p> {
    pub expression: &'p Expression,
    pub link: Link,
    /// The index of its passage.
    pub block: usize,
}

pub(crate) struct Chain<'p> {
    pub sides: Vec<Side<'p>>,
    pub span: Span,
    pub start: Cursor<'p>,
    /// The tokens of its first side.
    pub subject: &'p [Token<'p>],
    pub end: Cursor<'p>,
}

impl Link {
    fn of(sign: &Token<'_>, source: &str) -> Self {
        let is_written = |parts: &[&str]| parts.iter().any(|part| sign.span.of(source).contains(part));
        match sign.text.as_ref() {
            "=" => Self::Equal,
            "≈" => Self::Near,
            _ if sign.kind == Kind::NotEquals => Self::Other,
            _ if is_written(&["<", "≤", "⩽", "≪", r"\le", r"\ll", "lt"]) => Self::Less,
            _ if is_written(&[">", "≥", "⩾", "≫", r"\ge", r"\gg", "gt"]) => Self::Greater,
            _ => Self::Other,
        }
    }

    pub(crate) fn is_equality(self) -> bool {
        matches!(self, Self::Equal | Self::Near)
    }
}

impl<'p> Chain<'p> {
    /// Its stretches of sides that are said to be equal.
    pub(crate) fn runs(&self) -> impl Iterator<Item = &[Side<'p>]> {
        self.sides.chunk_by(|_, next| next.link.is_equality())
    }

    /// The tokens of its clause before it, the nearest first.
    fn lead(&self) -> impl Iterator<Item = &'p Token<'p>> + use<'p> {
        let (start, is_edge) =
            (self.start, |kind| matches!(kind, Kind::End | Kind::Period | Kind::Separator | Kind::Equals));
        (1..LONGEST_LEAD)
            .map(move |count| start.back(count))
            .take_while(move |token| !token.is_break() && !is_edge(token.kind))
    }

    /// Whether a word or a sign presents it as a result.
    pub(crate) fn has_cue(&self) -> bool {
        self.is_concluded() || self.lead().any(|token| token.is_any(GIVING))
    }

    /// Whether a word such as "therefore", an arrow or a box says that it has been worked out.
    pub(crate) fn is_concluded(&self) -> bool {
        self.lead().any(|token| token.is_any(CONCLUDING) || token.kind == Kind::Arrow || token.is_box())
    }

    /// Whether its line is an item of a list, as the givens of a problem often are.
    pub(crate) fn is_item(&self) -> bool {
        let before = &self.start.source()[..self.span.start];
        let line = before.bytes().rev().take(LONGEST_LABEL).position(|byte| matches!(byte, b'\n' | b'\r'));
        line.is_some_and(|length| {
            ["- ", "* ", r"\item"]
                .iter()
                .any(|mark| before[before.len() - length..].trim_start().starts_with(mark))
        })
    }

    /// Whether it draws a conclusion, and is no new given.
    pub(crate) fn concludes(&self) -> bool {
        let edge = self.start.back(1);
        let starts_row = self.lead().next().is_none()
            && !matches!(edge.kind, Kind::Period | Kind::Equals)
            && edge.text != "&";
        (self.has_cue() || starts_row) && !self.lead().any(|token| token.is_any(SUPPOSING))
    }

    /// The tokens between the end of `earlier` and its start. `None` if a whole block lies between them.
    pub(crate) fn gap_after(
        &self,
        earlier: &Self,
    ) -> Option<impl Iterator<Item = &'p Token<'p>> + Clone + use<'p>> {
        let (after, before) =
            (&earlier.end.tokens()[earlier.end.at..], &self.start.tokens()[..self.start.at]);
        let parts = match self.sides[0].block - earlier.sides.last()?.block {
            0 => [before.get(earlier.end.at..)?, &[]],
            1 => [after, before],
            _ => return None,
        };
        Some(parts.into_iter().flatten())
    }
}

/// Those with a relation, in order.
pub(crate) fn chains<'p>(passages: &'p [Passage<'p>]) -> Vec<Chain<'p>> {
    let mut found: Vec<Chain<'p>> = Vec::new();
    for (block, passage) in passages.iter().enumerate() {
        let text = passage.cursor();
        for statement in passage.statements().iter().filter(|own| !own.is_lone()) {
            let links = statement.signs.iter().map(|&at| Link::of(text.moved_to(at).peek(), text.source()));
            let mut sides: Vec<Side<'p>> =
                (statement.sides.iter().zip([Link::Other].into_iter().chain(links)))
                    .map(|(expression, link)| Side { expression, link, block })
                    .collect();
            // A sign at the end of a row is repeated on the next.
            sides.retain(|side| {
                side.link == Link::Other || side.expression.span.start < side.expression.span.end
            });
            let chain = Chain {
                sides,
                span: statement.span,
                start: text.moved_to(statement.tokens.start),
                subject: text.tokens().get(statement.tokens.start..statement.subject_end).unwrap_or_default(),
                end: text.moved_to(statement.tokens.end),
            };
            let is_layout =
                |token: &Token<'_>| token.is_break() || matches!(token.kind, Kind::Separator | Kind::Equals);
            match found.last_mut().filter(|_| chain.subject.is_empty()) {
                Some(above) if chain.gap_after(above).is_some_and(|mut gap| gap.all(is_layout)) => {
                    above.sides.extend(&chain.sides[1..]);
                    (above.span, above.end) = (above.span.to(chain.span), chain.end);
                }
                _ => found.push(chain),
            }
        }
    }
    found
}
