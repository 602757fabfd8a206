//! One value, with the parts of its unit that stand apart from it: after a box, in a bracket, in a label or on the next line.

use super::Grammar;
use super::vocabulary::*;
use super::working::side_at;
use crate::math::quantity::{Mention, WrittenQuantity, is_algebra, read_answer_quantity, read_period};
use crate::math::read_exact_form;
use crate::number::read_number;
use crate::read::sides::is_function;
use crate::syntax::{Cursor, Kind};
use crate::units::{Context, Notation, WrittenUnit, read_unit, read_whole};

/// How many tokens a unit that stands apart may take.
pub(crate) const LONGEST_UNIT: usize = 16;

/// A unit, and the index of the token after it.
type UnitUpTo = (WrittenUnit, usize);

/// Passes what may stand before a value and leaves it as it is. Says whether any of it means "about".
pub(crate) fn pass_fillers(cursor: &mut Cursor<'_>) -> bool {
    let mut is_approximate = false;
    loop {
        let (token, mut after) = (cursor.peek(), *cursor);
        is_approximate |= ABOUT.eat(&mut after) || (token.is_equals() && token.text != "=");
        after.eat_if(|token| {
            token.is_equals() || token.is_break() || token.is_box() || token.kind == Kind::Colon
        });
        FILLER.eat(&mut after);
        // The `(a)` of `(a) × 2` is a factor.
        let mut value = after;
        if eat_option(&mut value)
            && !matches!(
                value.kind(),
                Kind::End | Kind::Times | Kind::Dot | Kind::Slash | Kind::Caret | Kind::Plus
            )
        {
            after = value;
        }
        if std::mem::replace(cursor, after).at == after.at {
            return is_approximate;
        }
    }
}

/// Passes the `(c)`, `C)`, `C.` or `Option C:` before a value.
pub(crate) fn eat_option(cursor: &mut Cursor<'_>) -> bool {
    let mut ahead = *cursor;
    let is_named = ahead.eat_if(|token| token.is_any(&["option", "choice"]));
    let is_opened = ahead.eat(Kind::Open);
    let is_option = match (ahead.bump().text.as_bytes(), ahead.kind()) {
        ([b'A'..=b'J' | b'a'..=b'e'], Kind::Close) => ahead.eat(Kind::Close),
        ([b'A'..=b'J'], Kind::Period) => !is_opened && ahead.nth(1).spaced,
        ([b'A'..=b'J'], next) => !is_opened && (is_named || ahead.at_box_end() || next == Kind::End),
        _ => false,
    };
    if is_option {
        ahead.eat_if(|token| matches!(token.kind, Kind::Period | Kind::Colon | Kind::Comma));
        *cursor = ahead;
    }
    is_option
}

/// The rest of a bare number, where it has a line or a sentence to itself: `kW`, `10^{-5} m`, `The unit is kW.`
/// Gives its power of ten, its unit and the index after them.
pub(crate) fn unit_set_apart(
    mut cursor: Cursor<'_>,
    notation: &Notation,
) -> Option<(f64, Option<WrittenUnit>, usize)> {
    let (start, is_displayed) = (cursor.at, cursor.back(1).style.math);
    let has_point = cursor.eat(Kind::Period);
    let is_near = cursor.eat(Kind::Line) || (cursor.eat(Kind::Paragraph) && is_displayed);
    let line = cursor.until(
        cursor
            .places()
            .take(LONGEST_UNIT)
            .find(|place| place.peek().is_break())
            .map_or(cursor.at + LONGEST_UNIT, |end| end.at),
    );
    if cursor.at == start
        || line.has(Kind::Equals)
        || !(NAMES_UNIT.eat(&mut cursor) || (is_near && !has_point))
    {
        return None;
    }
    cursor.eat(Kind::Times);
    let has_power = is_displayed && cursor.peek().text == "10" && cursor.nth(1).kind == Kind::Caret;
    let power = if has_power { read_number(&mut cursor, None)?.number.ok()?.value } else { 1.0 };
    let unit = read_unit(&mut cursor, notation, Context::Prose);
    let next = cursor.nth(usize::from(cursor.kind() == Kind::Period));
    let is_read = unit.as_ref().map_or(has_power, |unit| !unit.readings().is_empty());
    (is_read && (next.is_break() || next.kind == Kind::End)).then_some((
        libm::round(libm::log10(power)),
        unit,
        cursor.at,
    ))
}

impl<'r> Grammar<'r> {
    /// Reads the value at the cursor. It may run on past the cursor's end, as the unit after a box does.
    pub(super) fn value(self, cursor: &mut Cursor<'r>) -> Option<Mention> {
        // The reader of money looks back for the `US` of `US$`.
        let has_country = cursor.kind() == Kind::Word && cursor.nth(1).text == "$" && !cursor.nth(1).spaced;
        let start = self.sentence.moved_to(cursor.at + usize::from(has_country));
        let mut after = start;
        let plain =
            read_answer_quantity(&mut after, &self.settings.notation).filter(|_| !is_algebra(start, after));
        let may_be_exact = match plain {
            Some(_) => after.peek().is_operator() && !after.at_box_end(),
            None => start.kind() != Kind::Word || is_function(start.peek()) || start.peek().is("e"),
        };
        let (quantity, end) = may_be_exact
            .then(|| self.exact_form(*cursor))
            .flatten()
            .or(plain.map(|plain| (plain, after.at)))?;
        let mut mention =
            Mention { is_boxed: start.peek().style.boxed, ..Mention::alone(quantity, start.at..end) };
        let after = start.moved_to(end);
        let unit = match &mention.quantity.unit {
            Some(own) => self.longer_unit(own, after).or_else(|| self.as_rate(&mention.quantity, after)),
            None => self.unit_elsewhere(&mut mention, after),
        };
        unit.into_iter().for_each(|unit| give_unit(&mut mention, unit));
        cursor.at = mention.tokens.end;
        Some(mention)
    }

    /// `1 + √2` or `ln 2`, which reaches as far as its side of an equation.
    fn exact_form(self, start: Cursor<'r>) -> Option<(WrittenQuantity, usize)> {
        let side = side_at(start);
        let mut quantity = read_exact_form(side, &self.settings.notation)?;
        let mut after = self.sentence.moved_to(side.tokens().len());
        if quantity.unit.is_none() && after.at_box_end() {
            quantity.unit = self.unit(&mut after);
            quantity.span = quantity.unit.iter().fold(quantity.span, |span, unit| span.to(unit.span));
        }
        Some((quantity, after.at))
    }

    /// A unit with at least one reading.
    pub(super) fn unit(self, cursor: &mut Cursor<'r>) -> Option<WrittenUnit> {
        let mut after = *cursor;
        let unit = read_unit(&mut after, &self.settings.notation, Context::Prose)
            .filter(|unit| !unit.readings().is_empty())?;
        *cursor = after;
        Some(unit)
    }

    fn unit_elsewhere(self, mention: &mut Mention, after: Cursor<'r>) -> Option<UnitUpTo> {
        if let Some((power, unit, end)) = unit_set_apart(after, &self.settings.notation) {
            let quantity = &mut mention.quantity;
            quantity.numeral.number.iter_mut().for_each(|number| *number = number.times_power_of_ten(power));
            (quantity.span.end, mention.tokens.end) = (after.moved_to(end).back(1).span.end, end);
            return Some((unit?, end));
        }
        if is_noun(after) {
            mention.has_unknown_word = true;
            return Some((read_whole(after.until(after.at + 1), &self.settings.notation), after.at + 1));
        }
        let in_label = || self.unit_in_label(mention.tokens.start).map(|unit| (unit, after.at));
        self.unit_after_in(after).or_else(|| (!self.sought.wants(&mention.quantity)).then(in_label)?)
    }

    /// The unit of `3.96 (in kW)`.
    fn unit_after_in(self, mut cursor: Cursor<'r>) -> Option<UnitUpTo> {
        let is_bracketed = cursor.eat(Kind::Open);
        let is_named = NAMES_UNIT.eat(&mut cursor) || cursor.eat_if(|token| token.is("in"));
        let unit = is_named.then(|| self.unit(&mut cursor))?.filter(|unit| !unit.readings()[0].is_bare())?;
        let is_closed = if is_bracketed { cursor.eat(Kind::Close) } else { cursor.peek().ends_clause() };
        is_closed.then_some((unit, cursor.at))
    }

    /// The unit of `Power (kW): 3.96` and of `The power, in kilowatts, is 3.96`.
    fn unit_in_label(self, value: usize) -> Option<WrittenUnit> {
        let before = &self.sentence.tokens()[..value];
        let sign = before.iter().rposition(|token| !token.is_box());
        let sign =
            sign.filter(|&at| matches!(before[at].kind, Kind::Colon | Kind::Equals) || before[at].is("is"))?;
        let end =
            before[..sign].iter().rposition(|token| !matches!(token.kind, Kind::Close | Kind::Comma))? + 1;
        (end.saturating_sub(LONGEST_UNIT).max(1)..end).find_map(|at| {
            let (mut cursor, opener) = (self.sentence.moved_to(at), &before[at - 1]);
            // `f(s)` and `the current in A` name no unit.
            let is_introduced = (opener.kind == Kind::Open && opener.spaced && end < sign)
                || (opener.is("in") && before[at].text.len() > 1);
            let unit = is_introduced.then(|| self.unit(&mut cursor))??;
            (cursor.at == end && !unit.is_irregular && self.sought.wants_unit(&unit)).then_some(unit)
        })
    }

    /// The whole unit of `\boxed{5 kg} m/s`, `6 kg (m/s)` and `5 kJ (per mole)`, where `own` is its start.
    fn longer_unit(self, own: &WrittenUnit, after: Cursor<'r>) -> Option<UnitUpTo> {
        let (mut end, notation) = (after, &self.settings.notation);
        if let Some(close) = after.partner().filter(|close| close - after.at <= LONGEST_UNIT) {
            let (inside, first) = (after.ahead(1).until(close), after.nth(1));
            // A letter set apart is a state of matter or an option.
            let is_remark = after.peek().spaced
                && (first.kind != Kind::Word || (inside.rest().len() == 1 && first.text.len() == 1));
            let more = (!is_remark && !DESCRIPTION.is_at(inside)).then(|| read_whole(inside, notation))?;
            // In `5 N (newtons)` the bracket only names the unit again.
            if let Some(same) = more.readings().iter().find(|other| other.is_among(own.readings())) {
                return Some((WrittenUnit::of(same.clone(), own.span), close + 1));
            }
            end.at = (first.is("per") || more.readings().iter().any(|unit| !unit.is_bare()))
                .then_some(close + 1)?;
        } else {
            after
                .at_box_end()
                .then(|| self.unit(&mut end))?
                .filter(|_| end.peek().ends_clause() || is_any_at(&[&FUNCTION_WORD, &PREPOSITION], end))?;
        }
        let first = after.tokens().partition_point(|token| token.span.start < own.span.start);
        Some((read_whole(after.until(end.at).moved_to(first), notation), end.at))
    }

    /// "500 mg daily" may be a dose or a rate, but "5 m every second" is no length.
    fn as_rate(self, quantity: &WrittenQuantity, mut cursor: Cursor<'r>) -> Option<UnitUpTo> {
        let is_brief = cursor.nth(1).is_any(&["second", "minute", "hour"]);
        let period =
            (cursor.kind() == Kind::Word).then(|| read_period(&mut cursor, &self.settings.notation))??;
        let (Some(own), [unit]) = (&quantity.unit, quantity.units()) else { return None };
        let (rate, factor) = unit.times(&period, -1.0)?;
        let rate = WrittenUnit::of(rate.scaled(factor)?, own.span.to(cursor.back(1).span));
        let is_rate = is_brief || (!self.sought.wants(quantity) && self.sought.wants_unit(&rate));
        Some((if is_rate { rate } else { own.clone() }, cursor.at))
    }

    /// Makes the word at the cursor part of the value's unit, which then cannot be read: `3.96 kilowatt houres`.
    pub(super) fn take_unknown_word(self, mention: &mut Mention, word: Cursor<'r>) {
        let alone = read_whole(word.until(word.at + 1), &self.settings.notation);
        let span = mention.quantity.unit.iter().fold(alone.span, |span, own| span.to(own.span));
        let faulty =
            mention.quantity.unit.take().into_iter().chain([alone]).find(|unit| unit.readings().is_empty());
        let unit = faulty.map_or(WrittenUnit::unknown(span), |unit| WrittenUnit { span, ..unit });
        give_unit(mention, (unit, word.at + 1));
    }
}

fn give_unit(mention: &mut Mention, (unit, end): UnitUpTo) {
    mention.quantity.span = mention.quantity.span.to(unit.span);
    (mention.quantity.unit, mention.tokens.end) = (Some(unit), end);
}

/// Whether the word may name a thing, or be a unit that is not known.
pub(super) fn is_noun(cursor: Cursor<'_>) -> bool {
    let word = cursor.peek();
    let is_symbol =
        || word.looks_like_variable() && (word.is_italic() || !word.spaced || word.text.len() > 1);
    word.kind == Kind::Word
        && !is_symbol()
        && !is_function(word)
        && !word.text.contains(['\'', '’'])
        && cursor.nth(1).kind != Kind::Equals
        && !is_any_at(&NO_NOUNS, cursor)
}
