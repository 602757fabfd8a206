//! The parts of a reply that are labelled `(a)`, `(b)` or `(i)`, `(ii)`.

use std::ops::Range;

use super::grammar::vocabulary::{DEFINITE, PREPOSITION};
use crate::syntax::{Cursor, Kind, Token};

pub(crate) const PART_LABELS: [[&str; 8]; 2] =
    [["a", "b", "c", "d", "e", "f", "g", "h"], ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii"]];

pub(super) struct Section {
    /// 0 for `(a)`.
    pub part: usize,
    /// From after its label to the next label.
    pub tokens: Range<usize>,
}

/// The text of the label at the cursor, and the index after it.
fn label_at<'t>(cursor: Cursor<'t>) -> Option<(&'t str, usize)> {
    let (before, token) = (cursor.back(1), cursor.peek());
    if token.kind == Kind::Bullet {
        return Some((token.text.trim_matches(['(', ')', '.']), cursor.at + 1));
    }
    // `b.` is a label only where the reply starts with `a.`.
    let is_dotted = |at: Cursor<'_>, name: &str| {
        at.peek().text == name && at.nth(1).is_glued(Kind::Period) && at.nth(2).spaced
    };
    let first = cursor.moved_to(0);
    if PART_LABELS[0].iter().any(|name| is_dotted(cursor, name) && (token.spaced || cursor.at == 0))
        && (is_dotted(first, "a") || first.peek().text == "a.")
    {
        return Some((token.text.as_ref(), cursor.at + 2));
    }
    if !matches!(token.kind, Kind::Open | Kind::Word)
        || !(token.is("part") || cursor.nth(1).kind == Kind::Close || cursor.nth(2).kind == Kind::Close)
    {
        return None;
    }
    let starts_line =
        matches!(before.kind, Kind::End | Kind::Line | Kind::Paragraph | Kind::Heading | Kind::Bullet);
    // "Using the result of (a)" refers to a part, and `f(a)` has an argument.
    let is_reference = !starts_line
        && (DEFINITE.before(cursor).or_else(|| PREPOSITION.before(cursor)).is_some()
            || before.is_any(&["part", "parts"])
            || (!token.spaced && !before.is_box()));
    let mut after = cursor;
    let is_named = after.eat_if(|token| token.is("part") && (starts_line || token.text == "Part"));
    let is_opened = after.eat(Kind::Open);
    let name = Some(after.bump()).filter(|name| name.kind == Kind::Word && !is_reference)?;
    let follows_mark =
        starts_line || matches!(before.kind, Kind::Comma | Kind::Semicolon | Kind::Colon) || before.is("and");
    let is_closed = after.eat(Kind::Close) && (is_opened || follows_mark || !before.style.math);
    after.eat_if(|token| matches!(token.kind, Kind::Colon | Kind::Period));
    (is_closed || is_named).then_some((name.text.as_ref(), after.at))
}

/// The sections of a reply, if it has at least two parts with labels of one series.
pub(super) fn sections(mut cursor: Cursor<'_>) -> Vec<Section> {
    let (mut labels, mut is_in_brackets) = (Vec::new(), false);
    while cursor.kind() != Kind::End {
        let label = label_at(cursor);
        labels.extend(label.map(|(name, end)| (name, cursor.at..end)));
        if label.is_none() && matches!(cursor.kind(), Kind::Open | Kind::Close) {
            is_in_brackets = cursor.kind() == Kind::Open;
        }
        // The letter of `(mass a)` must not be taken for `a)`.
        let skips = cursor.kind() == Kind::Open
            || (is_in_brackets
                && cursor.kind() == Kind::Word
                && !cursor.peek().is("and")
                && cursor.nth(2).kind == Kind::Close);
        cursor.at = label
            .map_or(cursor.at + 1 + usize::from(skips && cursor.nth(1).kind == Kind::Word), |(_, end)| end);
    }
    let of_series = |series: &[&str; 8]| {
        let place = |name: &str| series.iter().position(|known| known.eq_ignore_ascii_case(name));
        let own: Vec<_> = labels.iter().filter_map(|(name, tokens)| Some((place(name)?, tokens))).collect();
        let has = |part: usize| own.iter().any(|&(other, _)| other == part);
        // After a gap in the series, `(g)` and `(h)` are a gas and a unit.
        let count = (0..series.len()).take_while(|&part| has(part) || (part < 2 && has(part + 1))).count();
        let own: Vec<_> = own.into_iter().filter(|&(part, _)| part < count).collect();
        let ends = own.iter().skip(1).map(|(_, next)| next.start).chain([cursor.tokens().len()]);
        let sections = own.iter().zip(ends).map(|(&(part, label), end)| {
            let is_joint = |token: &&Token<'_>| {
                token.is_break()
                    || token.is("and")
                    || matches!(token.kind, Kind::Comma | Kind::Semicolon | Kind::Bullet | Kind::Heading)
            };
            let joint = cursor.tokens()[label.end..end].iter().rev().take_while(is_joint).count();
            Section { part, tokens: label.end..end - joint }
        });
        (count > 1).then(|| sections.collect())
    };
    PART_LABELS.iter().find_map(of_series).unwrap_or_default()
}

/// One reply from the parts of an answer that were typed in boxes of their own.
/// With labels, an empty box does not move the parts after it, nor borrow their unit.
pub fn in_parts(parts: &[&str]) -> String {
    let labels = PART_LABELS[0];
    let filled = parts.iter().map(|part| if part.trim().is_empty() { "nothing" } else { part.trim() });
    match (2..=labels.len()).contains(&parts.len()) {
        true => labels.iter().zip(filled).map(|(label, part)| format!("({label}) {part}\n")).collect(),
        false => format!("Final answer: {}", filled.collect::<Vec<_>>().join("; ")),
    }
}
