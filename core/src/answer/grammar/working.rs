//! A chain of working, `F = ma = 5 × 4 = 20 N`, and the value that it ends in.

use super::patterns::{Head, Pattern};
use super::subject::may_be_own;
use super::value::pass_fillers;
use super::vocabulary::*;
use super::{Grammar, Misfit, Parsed, Stated};
use crate::math::quantity::{Mention, read_quantity};
use crate::read::sides::{is_formula, is_function, is_number};
use crate::syntax::{Cursor, Kind};

/// The mathematics that starts at the cursor, as far as a sign, a pause or a word that joins clauses.
pub(super) fn side_at(cursor: Cursor<'_>) -> Cursor<'_> {
    use Kind::*;
    let ends = |place: &Cursor<'_>| match place.kind() {
        _ if place.at_box_end() && place.at > cursor.at => true,
        Equals | NotEquals | Bound | Arrow | Semicolon | Colon | Close | CloseGroup | Tag => true,
        Comma => place.is_at_pause(),
        Period | Stop => place.nth(1).spaced,
        Line | Paragraph => place.nth(1).kind != Equals && !place.back(1).is_operator(),
        // The `at` of `v = u + at` is a product.
        Word if place.peek().text.len() == 2
            && (place.back(1).is_operator() || place.back(1).text == "=") =>
        {
            false
        }
        _ => FUNCTION_WORD.is_at(*place) && place.nth(1).kind != Caret,
    };
    cursor.outermost().find(ends).map_or(cursor, |end| cursor.until(end.at))
}

/// The `t` of `5 m \quad t = 3 s`.
pub(super) fn is_next_label(cursor: Cursor<'_>) -> bool {
    let (word, next) = (cursor.peek(), cursor.nth(1));
    word.is_set_apart && word.looks_like_variable() && (next.kind == Kind::End || next.is_equals())
}

fn has_arithmetic(side: Cursor<'_>) -> bool {
    let works = |place: Cursor<'_>| {
        place.peek().is_operator()
            || is_function(place.peek())
            || place.peek().is("x")
            || (place.kind() == Kind::Open && place.back(1).kind != Kind::Word)
    };
    side.places().any(is_number) && side.places().any(works)
}

impl<'r> Grammar<'r> {
    /// Reads a value, with any working before it.
    pub(super) fn worked_value(self, cursor: &mut Cursor<'r>, head: &Head<'r>) -> Parsed<Stated> {
        let mut is_approximate = pass_fillers(cursor);
        let (mut first, mut last, mut is_worked_out) = (None, None, false);
        while let Some((side, sign)) = self.step(*cursor) {
            (first, last, *cursor) = (first.or(Some(side)), Some(side), sign);
            is_worked_out = is_worked_out || has_arithmetic(side);
            is_approximate = pass_fillers(cursor);
        }
        if let Some(mut value) = after_bound(*cursor).filter(|_| head.pattern != Pattern::Measure) {
            return Err(self
                .value(&mut value)
                .map_or(Misfit::Wording, |_| Misfit::Open(cursor.span_to_end())));
        }
        let mention = self.value(cursor).ok_or(Misfit::Wording)?;
        if let Some(first) = first.filter(|_| matches!(head.pattern, Pattern::Bare | Pattern::Result)) {
            self.check_name(first, &mention)?;
        }
        let converted = last.and_then(|side| self.lone_value(side));
        if let Some(other) = converted.as_ref().filter(|other| other.contradicts(&mention)) {
            return Err(Misfit::Rivals(other.quantity.span, mention.quantity.span));
        }
        let label = first
            .filter(|side| side.kind() != Kind::Digits && !has_arithmetic(*side))
            .unwrap_or(head.subject);
        Ok(Stated {
            // A chain of conversions is one answer: its last.
            other_forms: converted
                .into_iter()
                .filter(|other| !other.quantity.shares_kind_with(&mention.quantity))
                .collect(),
            mention,
            aspect: Default::default(),
            label: label.at..label.tokens().len(),
            evidence: self.evidence,
            is_alternative: false,
            is_worked_out,
            is_unworded: matches!(head.pattern, Pattern::Bare | Pattern::Label),
            is_approximate,
            formula: None,
        })
    }

    /// The side at the cursor, if working goes on from it, and where it does: at an `=`, or after "which is".
    fn step(self, cursor: Cursor<'r>) -> Option<(Cursor<'r>, Cursor<'r>)> {
        let side = side_at(cursor);
        let mut sign = cursor.moved_to(side.tokens().len());
        if sign.peek().is_equals() {
            let mut label = side;
            let may_be_two = side.rest().len() > 2 && is_next_label(side.at_end().previous());
            let is_two = may_be_two
                && read_quantity(&mut label, &self.settings.notation).is_some_and(|own| own.has_unit())
                && is_next_label(label);
            return (!is_two).then_some((side, sign));
        }
        sign.eat(Kind::Comma);
        let after =
            RESTATEMENT.after(sign).filter(|_| has_arithmetic(side) && self.lone_value(side).is_none())?;
        Some((side, after))
    }

    fn lone_value(self, side: Cursor<'r>) -> Option<Mention> {
        let mut after = side;
        let quantity = read_quantity(&mut after, &self.settings.notation)?;
        (after.kind() == Kind::End).then(|| Mention::alone(quantity, side.at..after.at))
    }

    /// With no subject before it, the first side must name the value or be arithmetic.
    fn check_name(self, side: Cursor<'r>, value: &Mention) -> Parsed<()> {
        // The `T` of `2T = 6 N` is no tesla.
        let converts = self.lone_value(side).is_none_or(|own| own.quantity.shares_kind_with(&value.quantity));
        match side.rest() {
            [_] if side.peek().looks_like_variable() => Ok(()),
            name if self.sought.names(name) => Ok(()),
            _ if OFF_TOPIC.is_in(side) || NEGATION.is_in(side) || !may_be_own(side) => Err(Misfit::Wording),
            _ if is_formula(side, value.quantity.has_unit() && converts, &self.settings.notation) => {
                Err(Misfit::Unsolved(side.span_to_end()))
            }
            _ => Ok(()),
        }
    }
}

/// The place after "more than", `±` or `m ≤`.
fn after_bound(mut cursor: Cursor<'_>) -> Option<Cursor<'_>> {
    cursor.at += usize::from(cursor.peek().looks_like_variable() && cursor.nth(1).is_bound());
    let mut after = BOUND
        .after(cursor)
        .or((cursor.peek().is_bound() || cursor.kind() == Kind::PlusMinus).then(|| cursor.ahead(1)))?;
    pass_fillers(&mut after);
    Some(after)
}
