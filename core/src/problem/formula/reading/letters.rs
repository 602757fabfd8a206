//! Whether a key's letters are symbols, a unit or a text. `2V`, `3mg` and `m/s` may be any of them.

use super::{FormulaKey, Reader};
use crate::math::quantity::read_rest;
use crate::math::symbolic::{Dimensions, Formula};
use crate::math::tree::{Expression, Form, Operator};
use crate::model::constants::{Constant, by_symbol};
use crate::number::Number;
use crate::problem::asked;
use crate::problem::stored::{self, Stored};
use crate::read::substances::count_elements;
use crate::syntax::{Cursor, Kind, Token};
use crate::units;
use crate::wording::quote;
use crate::{Code, Diagnostic, Span, Unit};

impl Reader<'_> {
    /// Whether the problem names its symbols, constants aside.
    pub(super) fn is_given(&self, key: &FormulaKey) -> bool {
        let (symbols, given) = (&key.forms[0].symbols, self.question.given());
        symbols.meets(given) && symbols.names().all(|name| given.has(name) || by_symbol(name).is_some())
    }

    /// Whether it is the letter of one of the question's options.
    pub(super) fn is_option(&self, part: Cursor<'_>) -> bool {
        let has_options =
            ["b)", "B)", "\nB.", "\nb."].iter().any(|second| self.question.text().contains(second));
        let mut tokens = part.rest().iter().filter(|token| !matches!(token.kind, Kind::Open | Kind::Close));
        has_options
            && matches!(
                (tokens.next().map(|own| own.text.as_bytes()), tokens.next()),
                (Some([b'A'..=b'J' | b'a'..=b'e']), None)
            )
    }

    /// For a key that reads both ways, as `2V` does. It is a quantity unless the problem shows otherwise.
    pub(super) fn prefers_symbols(
        &self,
        key: &FormulaKey,
        quantity: &Stored,
        part: Cursor<'_>,
    ) -> Result<bool, Diagnostic> {
        let (formula, question) = (&key.forms[0], self.question);
        let Some(unit) = quantity.written.unit.as_ref().filter(|_| self.is_given(key) && key.is_labelled)
        else {
            return Ok(false);
        };
        let account = question.account();
        let meanings = || formula.symbols.names().filter_map(|name| account.meaning(name));
        if part.rest().iter().any(|token| token.text.starts_with('°'))
            || meanings().any(|own| own.value.is_some())
            || !asked::units(question.text(), self.spelling.notation).is_empty()
        {
            return Ok(false);
        }
        let subject = key.left.as_ref().and_then(|left| account.meaning(&left.tree.symbol()?.name));
        let asked = subject.map_or(&account.asked, |own| &own.kinds);
        let mut dimensions = Dimensions::default();
        meanings().for_each(|own| dimensions.assume(&own.name, &own.kinds));
        for name in formula.symbols.names() {
            dimensions.assume(name, by_symbol(name).map(Constant::dimension).as_slice());
        }
        let in_symbols = dimensions.of(&formula.tree).ok().and_then(|own| dimensions.known(&own));
        let first = part.rest().iter().find(|token| token.span.overlaps(unit.span));
        let touches = first.is_some_and(|own| !own.spaced || own.is_italic() && !own.is_set_apart);
        let is_coefficient = quantity.written.number().is_some_and(Number::is_coefficient)
            || part.has(Kind::Slash)
            || part.has(Kind::Fraction);
        let is_set_as_formula = touches && is_coefficient;
        match (
            asked.iter().any(|kind| quantity.written.may_be(kind)),
            in_symbols.is_some_and(|own| asked.contains(&own)),
        ) {
            (true, true) if is_set_as_formula => Err(self.open(unit.span)),
            (true, _) => Ok(false),
            (false, fits) => Ok(fits
                || is_set_as_formula && meanings().next().is_some()
                || (touches || is_coefficient) && !question.has_quantities()),
        }
    }

    fn open(&self, letters: Span) -> Diagnostic {
        self.refusal(&format!(
            "may have symbols or a unit in {}; write a unit by its name or after a space, and a product with `*`, or name the symbols in the question",
            quote(letters.of(self.source))
        ))
    }

    /// For a key that is no quantity, and whose problem does not name its symbols. It may still be a text, or a slip.
    pub(super) fn is_credible(
        &self,
        key: &FormulaKey,
        fault: &Diagnostic,
        part: Cursor<'_>,
    ) -> Result<bool, Diagnostic> {
        let formula = &key.forms[0];
        let is_typeset = self.spelling.is_latex || !self.source.is_ascii();
        let value = part.moved_to(
            part.outermost()
                .filter(|own| own.peek().is_equals() || own.peek().is_bound())
                .last()
                .map_or(0, |sign| sign.at + 1),
        );
        // `2T = 6 N` and `T < 1 K`
        let is_spaced = value
            .places()
            .any(|own| own.kind() == Kind::Word && own.peek().spaced && !own.peek().is_italic());
        let is_quantity =
            is_spaced && read_rest(value, self.spelling.notation).is_ok_and(|own| own.has_unit());
        if is_quantity && (!key.is_labelled || key.bound.is_some())
            || is_measure(value, formula, fault)
            || stored::is_doubtful(fault)
            || key.left.is_none() && (is_substance(part) || is_configuration(part))
        {
            return Ok(false);
        }
        let unit = units::read_whole(part, self.spelling.notation);
        if !unit.is_irregular
            && unit.readings().iter().any(|own| own.dimension().is_named() && !own.is_bare())
            && !is_typeset
            && formula.symbols.len() > 1
            && formula.tree.operands().next().is_none()
        {
            return Err(self.open(unit.span));
        }
        let is_symbols =
            |own: &Expression| matches!(own.form, Form::Symbol(_) | Form::Binary(Operator::Multiply, _));
        let is_letters = key.left.is_none()
            && formula.tree.parts().all(is_symbols)
            && !part.rest().iter().any(Token::is_operator);
        let is_unspoken = |word: &str| {
            word.len() == 1 || !word.contains(|c: char| c.is_uppercase() || "aeiouy".contains(c))
        };
        let is_product = formula.symbols.len() > 1 && self.source.split_whitespace().all(is_unspoken);
        Ok(!is_letters
            || is_product
            || self.source.contains(['_', '$'])
            || formula.symbols.names().any(|name| !name.is_ascii()))
    }
}

/// Whether it is more likely a quantity with a slip or a remark than a formula: `3.96 kWx`, `18.3 ×10- 19J`, `-39.02o`.
fn is_measure(value: Cursor<'_>, formula: &Formula, fault: &Diagnostic) -> bool {
    let is_letters = |word: &Token<'_>| {
        word.kind == Kind::Word && !word.is_italic() && !word.is("pi") && !word.text.starts_with(['\\', 'π'])
    };
    let is_worked = |part: &Expression| {
        matches!(part.form, Form::Call(..))
            || part.is_sum() && part.children().iter().all(Expression::has_symbols)
    };
    let is_algebra = formula.tree.parts().any(is_worked)
        || value.places().any(|own| {
            matches!(own.kind(), Kind::Root | Kind::Fraction)
                || own.kind() == Kind::Times && is_letters(own.nth(1))
        });
    let is_figure = |part: &Expression| {
        part.written_number()
            .is_some_and(|own| !own.is_coefficient() && (own.rounding > 0.0 || own.value >= 10.0))
    };
    let has_figures = formula.tree.operands().any(is_figure);
    let follows_number = |place: &Cursor<'_>| is_letters(place.peek()) && place.back(1).kind == Kind::Digits;
    let Some(word) = value.places().find(follows_number).map(Cursor::peek).filter(|_| !is_algebra) else {
        return false;
    };
    // A small `o` is typed for a degree.
    let is_unit = Unit::is_symbol(&word.text) || word.text == "o" || word.text.contains('µ');
    match fault.code {
        Code::KeyNotNumeric => has_figures && is_unit,
        Code::UnitAmbiguous => true,
        _ => word.text.is_ascii() && (has_figures || word.spaced && word.text.len() > 2),
    }
}

/// `1s^2 2s^2`, of electrons.
fn is_configuration(text: Cursor<'_>) -> bool {
    let mut words = text.places().filter(|place| place.kind() == Kind::Word);
    let is_shell = |word: Cursor<'_>| {
        ["s", "p", "d", "f"].contains(&word.peek().text.as_ref()) && word.back(1).kind == Kind::Digits
    };
    words.all(is_shell) && !text.rest().iter().any(|token| token.is_operator() && token.kind != Kind::Caret)
}

/// `2H_2 + O_2`, `AlBr3` and `U-235`, but not `N_1 + N_2`.
fn is_substance(text: Cursor<'_>) -> bool {
    let words =
        || text.rest().iter().filter(|token| token.kind == Kind::Word && !token.text.starts_with('_'));
    let is_part = |place: Cursor<'_>| match place.kind() {
        Kind::Minus => place.nth(1).is_glued(Kind::Digits) && place.nth(1).text.len() > 1,
        kind => matches!(kind, Kind::Word | Kind::Digits | Kind::Plus | Kind::Open | Kind::Close),
    };
    let is_element = |word: &Token<'_>| {
        count_elements(&word.text).is_some()
            && !matches!(word.text.trim_start_matches(char::is_alphabetic), "0" | "1")
    };
    let is_compound = |word: &Token<'_>| word.text.len() > 1;
    text.places().all(is_part)
        && words().all(is_element)
        && (words().any(is_compound) || text.has(Kind::Minus))
}
