//! The constants of nature: those that a symbol may stand for, and the places that misquote one.

use std::sync::LazyLock;

use super::working::agreement::is_near;
use super::working::sources::{digits, looks_miscopied};
use super::working::{Cause, Slip};
use crate::Unit;
use crate::math::quantity::{Mention, Shape};
use crate::math::value::Value;
use crate::read::Passage;
use crate::read::namings::{APPROXIMATELY, sentence};
use crate::syntax::{Cursor, Kind, Token};
use crate::units::Notation;
use crate::wording::round_to_figures;

/// How far the value that an author has in mind may lie from that of the table.
const ROUNDING: f64 = 2.5e-3;
/// How many tokens may lie between a constant's name and its value.
const LONGEST_LINK: usize = 12;
/// With a unit as common as `m/s`, a value that is more powers of ten away is something else.
const MOST_DECADES: f64 = 3.0;
const LINKS: &[&str] =
    &["is", "equals", "equal", "to", "of", "as", "be", "has", "a", "the", "value", "in", "vacuum", "which"];
/// In a sentence with one of these, the digits are someone's finding.
#[rustfmt::skip]
const MEASURING: &[&str] = &[
    "measured", "measurement", "found", "find", "obtained", "experiment", "experimental", "result", "estimate", "estimated", "calculated",
    "fit", "were", "imagine", "suppose", "if",
];

#[derive(Debug)]
pub(crate) struct Constant {
    symbols: Vec<&'static str>,
    names: Vec<&'static str>,
    pub value: Value,
    pub title: &'static str,
}

static CONSTANTS: LazyLock<Vec<Constant>> = LazyLock::new(|| {
    let read = |row: &'static str| {
        let (symbols, rest) = row.split_once(" | ")?;
        let (names, rest) = rest.split_once(" = ")?;
        let (value, title) = rest.split_once(" | ")?;
        let (number, unit) = value.split_once(' ')?;
        let (number, unit): (f64, _) = (number.parse().ok()?, Unit::read(unit, &Notation::default()).ok()?);
        let value = Value { number, rounding: ROUNDING * number, unit };
        Some(Constant {
            symbols: symbols.split(", ").collect(),
            names: names.split(", ").collect(),
            value,
            title,
        })
    };
    let rows = include_str!("constants.txt").lines().filter(|row| !row.starts_with('#'));
    rows.map(|row| read(row).unwrap_or_else(|| panic!("the constant `{row}`"))).collect()
});

/// The one that a symbol may stand for where the text does not say.
pub(crate) fn by_symbol(name: &str) -> Option<&'static Constant> {
    CONSTANTS.iter().find(|own| own.symbols.iter().any(|symbol| symbol.trim_start_matches('!') == name))
}

/// The one whose name ends at the cursor, and no word before that makes it another thing.
fn by_name(end: Cursor<'_>) -> Option<&'static Constant> {
    let before = (1..=LONGEST_LINK)
        .map(|count| end.back(count))
        .take_while(|token| matches!(token.kind, Kind::Word | Kind::Minus));
    let mut words: Vec<String> =
        before.filter(|token| token.kind == Kind::Word).map(|word| word.text.to_lowercase()).collect();
    words.reverse();
    let text =
        format!(" {}", words.join(" ").replace(['\'', '’', '′'], "'").replace("'s", "").replace('-', " "));
    let is_named = |name: &&str| {
        text.strip_suffix(name).is_some_and(|rest| rest.ends_with(' ') && !rest.ends_with("effective "))
    };
    CONSTANTS.iter().find(|own| own.names.iter().any(is_named))
}

impl Constant {
    pub(crate) fn dimension(&self) -> crate::Dimension {
        *self.value.unit.dimension()
    }

    pub(crate) fn is_distinct(&self, name: &str) -> bool {
        self.symbols.iter().any(|symbol| symbol.strip_prefix('!') == Some(name))
    }

    /// Whether `written` has the digits of this constant with one slip. That is `Some(false)` where it is a guess.
    fn is_misquoted_by(&self, written: &Value, is_named: bool, is_found: bool) -> Option<bool> {
        let count = digits(written.number).len();
        if !self.value.unit.converts_to(&written.unit) {
            let has_digits = is_near(written, self.value.number, 0.0) && (count > 1 || written.number > 1e6);
            return (has_digits && !written.unit.is_bare()).then_some(true);
        }
        let right = self.value.to(&written.unit);
        let decades = libm::log10((written.number / right.number).abs()).round();
        let has_own_unit = !self.value.unit.is_simple() && self.value.unit.dimension().has("mass");
        if decades != 0.0 {
            let has_digits = is_near(written, right.number * libm::exp10(decades), 0.0)
                && (count > 1 || decades.abs() <= MOST_DECADES)
                // A constant is set to 1 on purpose.
                && written.number != 1.0;
            return (has_digits && (is_named || has_own_unit || decades.abs() <= MOST_DECADES))
                .then_some(true);
        }
        let right = Value { number: round_to_figures(right.number, count), ..right };
        let is_miscopied =
            count > 2 && !is_found && (is_named || has_own_unit) && looks_miscopied(written, &right);
        // Gravity differs from place to place.
        (is_miscopied && digits(self.value.number).len() >= count.min(5)).then_some(count > 3)
    }
}

fn misquoted(passage: &Passage<'_>, mention: &Mention, block: usize) -> Option<Slip> {
    let (start, next) = (
        passage.cursor().moved_to(mention.tokens.start),
        passage.cursor().moved_to(mention.tokens.end).peek(),
    );
    let symbol = start
        .at
        .checked_sub(1)
        .filter(|_| start.back(1).kind == Kind::Equals)
        .and_then(|sign| passage.symbol_before(sign));
    let is_link = |token: &Token<'_>| {
        token.is_any(LINKS)
            || token.is_any(APPROXIMATELY)
            || token.looks_like_variable()
            || matches!(
                token.kind,
                Kind::Open | Kind::Close | Kind::Comma | Kind::Colon | Kind::Equals | Kind::Separator
            )
    };
    let end = start.moved_to(symbol.map_or(start.at, |(_, first)| first));
    let links = (1..=LONGEST_LINK).take_while(|&count| is_link(end.back(count))).count();
    let named = by_name(end.moved_to(end.at - links));
    let has_symbol = |own: &&Constant| {
        symbol.is_some_and(|(symbol, _)| {
            own.symbols.iter().any(|other| other.trim_start_matches(['!', '?']) == symbol.name)
        })
    };
    let mut candidates = named.into_iter().chain(CONSTANTS.iter().filter(has_symbol)).peekable();
    // What follows may be more of the unit, or a factor.
    let is_whole = next.ends_clause() && next.kind != Kind::Other
        || next.kind == Kind::Word && !next.style.math && next.text.len() > 1 && !next.is("per");
    candidates.peek().filter(|_| is_whole && !mention.has_unknown_word && mention.shape == Shape::Alone)?;
    let blamed = passage.expression(mention)?;
    let (written, words) = (blamed.as_written()?, &start.tokens()[sentence(start)]);
    let is_found = words.iter().any(|token| token.kind == Kind::PlusMinus || token.is_any(MEASURING));
    candidates.find_map(|constant| {
        let is_sure = constant.is_misquoted_by(
            &written,
            named.is_some_and(|own| std::ptr::eq(own, constant)),
            is_found,
        )?;
        Some(Slip::new(&blamed, block, Cause::Constant(constant)).sure_if(is_sure))
    })
}

pub(crate) fn slips<'p>(passage: &'p Passage<'_>, block: usize) -> impl Iterator<Item = Slip> + 'p {
    let measured = passage.mentions.iter().filter(|mention| mention.quantity.has_unit());
    measured.filter_map(move |mention| misquoted(passage, mention, block))
}
