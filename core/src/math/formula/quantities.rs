//! The glyphs of numbers and of the units that follow them.

use super::glyph::{Fence, Glyph, Shape};
use super::signs::JOINING_WORDS;
use super::spelling::{LONGEST_WORD, Speller};
use crate::Unit;
use crate::math::functions::function_named;
use crate::math::quantity::read_quantity;
use crate::math::symbol::starts_symbol;
use crate::number::words::is_multiplier;
use crate::number::{
    Number, is_concise_uncertainty, is_point_before_power, read_literal, read_number, starts_literal,
};
use crate::syntax::{Cursor, Kind, Token, Usage};
use crate::units::{Context, read_unit};

/// Words after a unit that do more than name what is measured.
const OPERATING_WORDS: &[&str] = &["per", "each", "every", "a", "squared", "cubed", "times"];
/// Glued to a number in plain text, any other letter is more likely a symbol.
const GLUED_UNITS: &[&str] = &["V", "A", "W", "N", "J", "K"];

fn unit_shape<'t>(unit: &Unit, is_sure: bool) -> Shape<'t> {
    Shape::Unit((unit.clone(), is_sure).into())
}

impl<'t> Speller<'t> {
    /// Whether there is a symbol on this side of the equation, which then takes no unit after its brackets.
    fn follows_symbol(&self) -> bool {
        let side =
            self.formula().take_while(|own| !own.is_relation() && !matches!(own.shape, Shape::Pause(_)));
        side.take(LONGEST_WORD).any(|own| matches!(own.shape, Shape::Letter(_)))
    }

    /// Whether this is all that is below the line of `\frac{5\,\mathrm{kg}}{\mathrm{m}^3}`.
    fn is_below_quantity(&self) -> bool {
        let shapes = self.glyphs.last_chunk().map(|[a, b, c]| [&a.shape, &b.shape, &c.shape]);
        matches!(shapes, Some([Shape::Unit(_), Shape::Close(Fence::Hidden), Shape::Open(Fence::Hidden)]))
    }

    /// The unit at the cursor, if it is in a unit's place, and the cursor after it.
    pub(super) fn unit_here(&self) -> Option<(Shape<'t>, Cursor<'t>)> {
        let (before, token) = (self.cursor.back(1), self.cursor.peek());
        let is_power = self.glyphs.iter().rev().nth(1).is_some_and(|own| matches!(own.shape, Shape::Caret));
        let follows_number = !is_power && self.last_is(|last| matches!(last, Shape::Number(number) if number.value != 0.0 || (token.style.upright || token.is_any(&["°", "$", "€", "£"])) && !token.is("in")));
        let is_upright = token.kind == Kind::Word && token.style.upright;
        let may_start = matches!(token.kind, Kind::Word | Kind::Fraction | Kind::Slash)
            || token.kind == Kind::Open && self.cursor.nth(2).kind != Kind::Close;
        let follows_bracket = || {
            let is_unit_line = token.kind == Kind::Fraction && self.cursor.nth(2).style.upright;
            (token.kind == Kind::Word || is_unit_line)
                && self.last_is(|last| matches!(last, Shape::Close(_)))
                && !self.follows_symbol()
        };
        let is_in_place = token.is_declared_unit()
            || follows_number && may_start
            || is_upright && (before.style.math && follows_bracket() || self.is_below_quantity());
        // Upright, these are a differential, Euler's number and the imaginary unit.
        let is_taken = !token.is_declared_unit() && matches!(token.text.as_ref(), "d" | "e" | "i" | "j");
        if is_taken || !is_in_place && !follows_bracket() {
            return None;
        }
        let mut end = self.cursor;
        let written =
            read_unit(&mut end, self.notation, Context::Prose).filter(|_| end.at > self.cursor.at)?;
        let tokens = &self.cursor.tokens()[self.cursor.at..end.at];
        let is_marked = tokens.iter().any(|own| own.style.upright || own.is_declared_unit());
        // What is no unit below the slash of `1/\sqrt{L C}` is a formula.
        if token.kind == Kind::Slash && token.style.math && !is_marked && written.readings().is_empty() {
            return None;
        }
        let is_short = tokens.iter().all(|own| own.kind != Kind::Word || own.text.chars().count() <= 2);
        let is_multiple = !is_in_place
            || self.last_is(|last| matches!(last, Shape::Number(number) if number.is_coefficient()));
        let is_value =
            self.glyphs.iter().rev().nth(1).is_some_and(Glyph::is_relation) && end.peek().kind != Kind::Word;
        let is_plain_letter =
            !token.style.math && !is_marked && is_short && token.text.starts_with(char::is_alphabetic);
        let is_glued_letter = is_plain_letter && !token.spaced && token.text.chars().count() == 1;
        // The letters of `2m` and `0.5 m v` are more likely symbols.
        let may_be_algebra =
            !is_marked && is_short && is_multiple && !token.is_set_apart && !(is_value && token.spaced);
        if may_be_algebra && !is_value && (is_glued_letter || is_plain_letter && starts_symbol(end.peek())) {
            return None;
        }
        // The `T` of `RT/g = 29.3T` is the same symbol again.
        let is_symbol = !is_marked
            && token.style.math
            && !token.is_set_apart
            && self.formula().any(|own| own.is_letter(&token.text))
            && self.formula().filter(|own| own.is_relation()).count() > 1;
        let is_cut = !end.peek().spaced && matches!(end.kind(), Kind::Word | Kind::Other)
            || end.peek().text.starts_with('\\') && !end.peek().style.math;
        let is_unlikely = is_glued_letter
            && (may_be_algebra || !is_value && !GLUED_UNITS.contains(&token.text.as_ref()))
            || is_plain_letter && may_be_algebra && written.is_irregular;
        // What follows a formula may be a word of the sentence, and "4 volts per turn" goes on.
        let is_word =
            !token.style.math && !is_short && end.at == self.cursor.at + 1 && !end.peek().ends_clause();
        let leaves_math = token.style.math && tokens.iter().any(|own| !own.style.math && own.spaced);
        let is_sure = is_in_place && !may_be_algebra && !is_word && !written.is_miscased;
        Some(match written.readings() {
            [unit] if !is_symbol && !is_cut && !is_unlikely && !leaves_math => {
                (unit_shape(unit, is_sure), end)
            }
            // `ms^-1` and `Tm` are nearly always the product, which is their first reading.
            [product, other]
                if !is_symbol
                    && !is_cut
                    && !is_unlikely
                    && product.dimension() != other.dimension()
                    && !product.is_simple() =>
            {
                (unit_shape(product, false), end)
            }
            _ => (Shape::Operand, end),
        })
    }

    pub(super) fn unit(&mut self) -> Option<()> {
        let (start, (shape, end)) = (self.cursor, self.unit_here()?);
        if self.is_below_quantity() {
            self.push(Shape::Number(Number::exact(1.0)), start);
        }
        self.cursor = end;
        self.push(shape, start);
        self.pass_what_is_measured();
        Some(())
    }

    /// The salt of `10 g NaCl`, the words of `\text{g of methanol}`, and the stop of `10 in. + 2 in.`
    fn pass_what_is_measured(&mut self) {
        use Kind::*;
        let (mut ahead, is_in_text) = (self.cursor, self.cursor.back(1).style.upright);
        let is_substance = |token: &Token<'_>| token.style.usage == Usage::Substance;
        ahead.eat_if(|stop| stop.is_glued(Period) && stop.style.math);
        ahead.skip_while(|token| {
            let is_label = is_in_text && token.style.upright && token.style.math && token.kind == Word;
            let is_operator = || {
                token.is_any(OPERATING_WORDS)
                    || token.is_any(JOINING_WORDS)
                    || function_named(&token.text).is_some()
            };
            is_substance(token) || is_label && !is_operator()
        });
        let is_stop = ahead.back(1).kind == Period;
        match ahead.kind() {
            Times | Dot | CloseGroup | Close | Equals | Plus => self.cursor = ahead,
            Minus if is_stop && ahead.peek().style.math => self.cursor = ahead,
            Line | Separator | End | Paragraph | Period | Comma if !is_stop => self.cursor = ahead,
            _ => self.cursor.skip_while(is_substance),
        }
        self.glyphs.last_mut().into_iter().for_each(|unit| unit.tokens.1 = self.cursor.at);
    }

    /// A value that is more than a literal: `$5`, `5 ft 11 in`, `2½`, `2 million`, and the divisor of `3/4 ÷ 1/2`.
    pub(super) fn spelled_quantity(&mut self) -> Option<()> {
        let (start, mut after) = (self.cursor, self.cursor);
        let (before, token) = (start.back(1), start.peek());
        let is_money = token.is_any(&["$", "€", "£"]);
        if !is_money && (token.kind != Kind::Digits || before.kind == Kind::Caret) {
            return None;
        }
        if !is_money {
            read_literal(&mut after, self.notation.decimal).ok()?;
        }
        let (next, second) = (after.peek(), after.nth(1));
        let is_divisor =
            before.text == "÷" || before.text == "/" && before.spaced && !next.spaced && !second.spaced;
        let is_one_number = match next.kind {
            Kind::Slash => next.text == "/" && (is_divisor || next.style.usage == Usage::Number),
            Kind::Digits | Kind::Fraction => second.kind != Kind::Caret,
            _ => is_multiplier(next),
        };
        let mut end = start;
        if is_one_number {
            let numeral = read_number(&mut end, self.notation.decimal)?;
            // `2\frac{1}{6} g h` is a product.
            let goes_on =
                end.peek().is_no_unit() && end.kind() == Kind::Word || end.peek().is_glued(Kind::Open);
            let number = numeral.number.ok().filter(|_| end.at > after.at && !goes_on)?;
            self.cursor = end;
            self.push(Shape::Number(number), start);
            return Some(());
        }
        let may_have_parts = is_money || next.kind == Kind::Word && second.kind == Kind::Digits;
        let written = may_have_parts.then(|| read_quantity(&mut end, self.notation))??;
        let (number, place) = (written.number()?, written.unit.as_ref()?.span);
        let [unit] = written.units() else { return None };
        if !is_money && place.end >= written.numeral.span.end {
            return None;
        }
        self.cursor = end;
        for (shape, span) in [(Shape::Number(number), written.numeral.span), (unit_shape(unit, false), place)]
        {
            self.push(shape, start);
            self.glyphs.last_mut().into_iter().for_each(|glyph| glyph.span = span);
        }
        Some(())
    }

    /// A literal, with its uncertainty and its power of ten.
    pub(super) fn number(&mut self) -> Option<()> {
        let (start, before) = (self.cursor, self.cursor.back(1));
        if !starts_literal(start) {
            return None;
        }
        // `R1` is a name in plain text.
        if !before.style.math
            && start.peek().is_glued(Kind::Digits)
            && !start.nth(2).is_glued(Kind::Digits)
            && self.last_is(|last| matches!(last, Shape::Letter(_)))
        {
            let digits = self.cursor.bump();
            self.push(Shape::Lowered(&digits.text), start);
            return Some(());
        }
        let is_raised = before.kind == Kind::Caret && start.peek().style.math;
        // Digits are not grouped from one formula into the next.
        let is_parted = start.nth(1).kind == Kind::Digits
            && start.source()[start.peek().span.end..start.nth(1).span.start.max(start.peek().span.end)]
                .contains('$');
        let mut end = if is_raised || is_parted { start.until(start.at + 1) } else { start };
        let literal = read_literal(&mut end, self.notation.decimal).ok();
        self.cursor.at = end.at.max(start.at + 1);
        let mut number = literal.map(|literal| Number { value: literal.value, rounding: literal.rounding });
        // The bracket of `931.49432(28)` may be an uncertainty or a factor.
        number.take_if(|own| own.rounding < 1e-4 && own.value >= 1.0 && is_concise_uncertainty(self.cursor));
        while !is_raised && self.pass_uncertainty() {}
        let (sign, ten) = (self.cursor.peek(), self.cursor.ahead(1));
        let is_times = matches!(sign.kind, Kind::Times | Kind::Dot)
            || sign.is("x")
            || is_point_before_power(self.cursor);
        // `× 10-9`, as a power comes out when it is copied from a PDF.
        let is_flattened =
            !sign.style.math && ten.nth(1).is_glued(Kind::Minus) && ten.nth(2).is_glued(Kind::Digits);
        let is_scaled =
            is_times && ten.peek().text == "10" && (ten.nth(1).kind == Kind::Caret || is_flattened);
        let is_ten = start.peek().text == "10" && sign.kind == Kind::Caret;
        if !is_raised
            && (is_scaled || is_ten)
            && let Some((exponent, end)) =
                whole_exponent(self.cursor.ahead(if is_scaled { 3 - usize::from(is_flattened) } else { 1 }))
        {
            number = number.map(|own| own.times_power_of_ten(exponent - if is_scaled { 0.0 } else { 1.0 }));
            self.cursor = end;
        }
        // Nobody multiplies two numbers by setting them side by side.
        let is_second =
            before.kind == Kind::Digits && !is_ten && self.last_is(|last| matches!(last, Shape::Number(_)));
        self.push(number.filter(|_| !is_second).map_or(Shape::Operand, Shape::Number), start);
        Some(())
    }

    /// An uncertainty is no second term, but the `± 3` of `(5 ± 3)/2` is.
    fn pass_uncertainty(&mut self) -> bool {
        let mut after = self.cursor.ahead(1);
        if self.cursor.kind() != Kind::PlusMinus
            || !starts_literal(after)
            || read_literal(&mut after, self.notation.decimal).is_err()
        {
            return false;
        }
        let is_term = match after.kind() {
            _ if self.cursor.peek().style.usage == Usage::Number => false,
            Kind::Word => after.peek().is_no_unit() || after.peek().text == "%",
            Kind::Close => after.nth(1).kind == Kind::Slash,
            kind => matches!(kind, Kind::CloseGroup | Kind::Equals | Kind::Root | Kind::Slash | Kind::Open),
        };
        self.cursor = if is_term { self.cursor } else { after };
        !is_term
    }
}

/// The whole number that a caret raises, and the cursor after it.
fn whole_exponent(mut cursor: Cursor<'_>) -> Option<(f64, Cursor<'_>)> {
    let is_enclosed = cursor.eat(Kind::OpenGroup) || cursor.eat(Kind::Open);
    let sign = if cursor.eat(Kind::Minus) { -1.0 } else { 1.0 };
    cursor.eat(Kind::Plus);
    let digits: f64 = Some(cursor.bump()).filter(|token| token.kind == Kind::Digits)?.text.parse().ok()?;
    let is_whole = match is_enclosed {
        true => cursor.eat(Kind::CloseGroup) || cursor.eat(Kind::Close),
        false => !(cursor.peek().is_glued(Kind::Period) && cursor.nth(1).is_glued(Kind::Digits)),
    };
    is_whole.then_some((sign * digits, cursor))
}
