//! The grammar of arithmetic.
//!
//! ```text
//! sum     = product { ("+" | "-") product }
//! product = signed { ("×" | "·" | "/") signed | power }
//! power   = atom ["^" signed]
//! atom    = number [unit] | ("(" sum ")" | \frac{sum}{sum} | "√" atom | function atom | "π") [unit]
//! ```

use super::functions::function_named;
use super::tree::{Expression, Form, Operator};
use super::value::Convention;
use crate::math::quantity::read_quantity;
use crate::number::{Number, is_concise_uncertainty, read_literal, read_number, starts_literal};
use crate::syntax::{Cursor, Kind, Token, Usage};
use crate::units::Notation;
use crate::units::{Context, WrittenUnit, read_unit};
use crate::wording::quote;
use crate::{Code, Diagnostic, Span};

const DEEPEST_NESTING: usize = 32;
const MOST_OPERANDS: usize = 256;
/// How far ahead a unit may end.
const LONGEST_UNIT: usize = 64;
const CURRENCIES: &[&str] = &["$", "€", "£"];
/// Words after a unit that do more than name what is measured.
const JOINING_WORDS: &[&str] =
    &["per", "each", "every", "a", "and", "or", "so", "then", "if", "at", "for", "squared", "cubed", "times"];

/// Where the arithmetic stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Standing {
    /// By itself, so that every letter is a unit.
    Alone,
    /// In running text, where `2m` and an italic `m` may be algebra.
    InProse,
}

type Parsed = Result<Expression, Diagnostic>;

fn may_start(cursor: Cursor<'_>) -> bool {
    let token = cursor.peek();
    match token.kind {
        Kind::Word => {
            token.is_any(&["π", "pi", "$", "€", "£"])
                || function_named(&token.text).is_some()
                || is_euler(cursor)
        }
        kind => {
            matches!(kind, Kind::Minus | Kind::Open | Kind::Fraction | Kind::Root) || starts_literal(cursor)
        }
    }
}

/// Only with a power is `e` the number, and not a charge.
fn is_euler(cursor: Cursor<'_>) -> bool {
    cursor.peek().text == "e" && cursor.nth(1).kind == Kind::Caret
}

/// Reads the arithmetic at the cursor, and passes as much of it as could be read.
pub(crate) fn read_expression(cursor: &mut Cursor<'_>, notation: &Notation, standing: Standing) -> Parsed {
    let mut parser = Parser {
        cursor: *cursor,
        notation,
        standing,
        depth: 0,
        operands: 0,
        in_exponent: false,
        last_unit: 0,
    };
    let expression = parser.sum();
    cursor.at = parser.cursor.at;
    expression
}

struct Parser<'t> {
    cursor: Cursor<'t>,
    notation: &'t Notation,
    standing: Standing,
    depth: usize,
    operands: usize,
    /// After a `^` with no bracket, a unit belongs to the whole power: `2^10 m`.
    in_exponent: bool,
    /// The position after the last unit that was read.
    last_unit: usize,
}

impl<'t> Parser<'t> {
    fn fault(&self, span: Span, complaint: &str) -> Diagnostic {
        Diagnostic::error(
            Code::NumberUnreadable,
            span,
            format!("{} {complaint}", quote(span.of(self.cursor.source()))),
        )
    }

    fn finish(&self, start: Cursor<'_>, form: Form) -> Expression {
        Expression { span: self.cursor.span_since(self.cursor.moved_to(start.at)), form }
    }

    fn binary(
        &self,
        start: Cursor<'_>,
        operator: Operator,
        left: Expression,
        right: Expression,
    ) -> Expression {
        self.finish(start, Form::Binary(operator, Box::new([left, right])))
    }

    fn sum(&mut self) -> Parsed {
        let start = self.cursor;
        let mut sum = self.product()?;
        while let kind @ (Kind::Plus | Kind::Minus) = self.cursor.kind() {
            self.cursor.bump();
            let term = self.product()?;
            sum = self.binary(
                start,
                if kind == Kind::Plus { Operator::Add } else { Operator::Subtract },
                sum,
                term,
            );
        }
        Ok(sum)
    }

    fn product(&mut self) -> Parsed {
        let start = self.cursor;
        let mut product = self.adjacent_factors()?;
        loop {
            let sign = self.cursor.peek();
            let operator = match sign.kind {
                Kind::Times | Kind::Dot => Operator::Multiply,
                Kind::Word if self.is_times_letter() => Operator::Multiply,
                Kind::Slash => Operator::Divide,
                _ => return Ok(product),
            };
            self.cursor.bump();
            let from = self.cursor;
            let mut factor =
                if operator == Operator::Divide { self.signed()? } else { self.adjacent_factors()? };
            // The second slash of `3/4 ÷ 1/2` makes a fraction.
            let is_tight = !self.cursor.peek().spaced && !self.cursor.nth(1).spaced;
            if self.cursor.peek().text == "/"
                && (sign.text == "÷" || (sign.text == "/" && sign.spaced && is_tight))
            {
                self.cursor.bump();
                let below = self.signed()?;
                factor = self.binary(from, Operator::Divide, factor, below);
            }
            if operator == Operator::Divide && self.is_adjacent_factor() {
                self.cursor.bump();
                return Err(self.fault(
                    self.cursor.span_since(from),
                    "may or may not all be below the line; add brackets",
                ));
            }
            product = self.binary(start, operator, product, factor);
        }
    }

    fn is_times_letter(&self) -> bool {
        let (sign, next) = (self.cursor.peek(), self.cursor.ahead(1));
        sign.is("x") && !sign.is_italic() && sign.spaced && next.peek().spaced && may_start(next)
    }

    /// Whether a factor follows with no sign: `2π`, `(2)(3)`. In prose, `5 m (about 16 ft)` has an aside.
    fn is_adjacent_factor(&self) -> bool {
        let (before, token) = (self.cursor.back(1), self.cursor.peek());
        match token.kind {
            Kind::Open => {
                !token.spaced
                    || self.standing == Standing::Alone
                    || (token.style.math && before.kind == Kind::Close && !token.style.text)
                    || (token.is_italic()
                        && !token.is_set_apart
                        && before.style.math
                        && self.last_unit < self.cursor.at)
            }
            Kind::Fraction | Kind::Root => true,
            Kind::Word => may_start(self.cursor) && !token.is_any(CURRENCIES),
            Kind::Digits => before.kind == Kind::Close && !token.spaced,
            _ => false,
        }
    }

    fn adjacent_factors(&mut self) -> Parsed {
        let start = self.cursor;
        let mut product = self.signed()?;
        while self.is_adjacent_factor() {
            let factor = self.power()?;
            product = self.binary(start, Operator::Multiply, product, factor);
        }
        Ok(product)
    }

    fn signed(&mut self) -> Parsed {
        let start = self.cursor;
        let is_negative = self.cursor.eat(Kind::Minus);
        self.cursor.eat_if(|token| token.kind == Kind::Plus && !is_negative);
        let operand = self.power()?;
        let form = match operand.form {
            _ if !is_negative => return Ok(operand),
            // `-40 °C` is a point on the scale, not the opposite of one.
            Form::Measured(number, unit) => Form::Measured(
                Box::new(Expression { span: start.span_here().to(number.span), form: Form::Negated(number) }),
                unit,
            ),
            _ => Form::Negated(Box::new(operand)),
        };
        Ok(self.finish(start, form))
    }

    fn power(&mut self) -> Parsed {
        self.cursor.eat_if(Token::is_box);
        (self.depth, self.operands) = (self.depth + 1, self.operands + 1);
        if self.depth > DEEPEST_NESTING || self.operands > MOST_OPERANDS {
            return Err(
                self.fault(self.cursor.span_here(), "makes the arithmetic too long or too deeply nested")
            );
        }
        let start = self.cursor;
        let mut power = self.atom()?;
        if self.cursor.eat(Kind::Caret) {
            let outer = std::mem::replace(&mut self.in_exponent, true);
            // TeX sets `2^23^2` as 2² 3².
            if self.cursor.kind() == Kind::Digits
                && self.cursor.peek().style.math
                && self.cursor.nth(1).kind == Kind::Caret
            {
                return Err(
                    self.fault(self.cursor.span_here(), "may be an exponent and a factor; add braces")
                );
            }
            let exponent = self.signed()?;
            self.in_exponent = outer;
            power = self.binary(start, Operator::Raise, power, exponent);
        }
        self.depth -= 1;
        self.with_unit(start, power)
    }

    fn atom(&mut self) -> Parsed {
        let start = self.cursor;
        if starts_literal(start) || start.peek().is_any(CURRENCIES) {
            return self.quantity();
        }
        let token = self.cursor.bump();
        let form = match token.kind {
            Kind::Open => return self.enclosed(start, Kind::Close),
            Kind::OpenGroup => return self.enclosed(start, Kind::CloseGroup),
            Kind::Fraction => Form::Binary(Operator::Divide, Box::new([self.argument()?, self.argument()?])),
            Kind::Root => {
                let degree = token
                    .text
                    .parse::<f64>()
                    .map_err(|_| self.fault(token.span, "has no number as its degree"))?;
                let exponent =
                    Expression { span: token.span, form: Form::Number(Number::exact(1.0 / degree)) };
                Form::Binary(Operator::Raise, Box::new([self.argument()?, exponent]))
            }
            Kind::Word if token.is_any(&["π", "pi"]) => Form::Number(Number::exact(std::f64::consts::PI)),
            Kind::Word if is_euler(start) => Form::Number(Number::exact(std::f64::consts::E)),
            Kind::Word if function_named(&token.text).is_some() => return self.call(start),
            Kind::End => return Err(self.fault(start.span_here(), "needs a number after it")),
            _ => return Err(self.fault(token.span, "stands where a number should")),
        };
        Ok(self.finish(start, form))
    }

    fn enclosed(&mut self, start: Cursor<'t>, close: Kind) -> Parsed {
        let outer = std::mem::take(&mut self.in_exponent);
        let inside = self.sum()?;
        self.in_exponent = outer;
        match self.cursor.kind() {
            kind if kind == close => self.cursor.at += 1,
            Kind::End => return Err(self.fault(start.peek().span, "is never closed")),
            _ => return Err(super::evaluate::stray(self.cursor, self.notation)),
        }
        Ok(if close == Kind::Close { self.finish(start, inside.form) } else { inside })
    }

    /// A bracket, or one number. A unit after it belongs to the whole: `√2 m`.
    fn argument(&mut self) -> Parsed {
        let outer = std::mem::replace(&mut self.in_exponent, true);
        self.depth += 1;
        let argument = match self.depth > DEEPEST_NESTING {
            true => Err(self.fault(self.cursor.span_here(), "is nested too deeply")),
            false => self.atom(),
        };
        (self.in_exponent, self.depth) = (outer, self.depth - 1);
        argument
    }

    fn call(&mut self, start: Cursor<'t>) -> Parsed {
        let mut name = start.peek().text.trim_start_matches('\\').to_owned();
        if name == "log" && self.cursor.peek().is_glued(Kind::Digits) && self.cursor.nth(1).kind == Kind::Open
        {
            name.push_str(&self.cursor.bump().text);
        }
        let mut power = self.cursor.eat(Kind::Caret).then(|| self.argument()).transpose()?;
        // `sin^{-1}` is the inverse, and `sin^2` a square.
        if power.take_if(|power| matches!(power.form, Form::Negated(_))).is_some() {
            name.insert(0, 'a');
        }
        let function = function_named(&name)
            .ok_or_else(|| self.fault(self.cursor.span_since(start), "is not a known function"))?;
        let argument = if matches!(self.cursor.kind(), Kind::Open | Kind::OpenGroup) {
            self.argument()?
        } else {
            self.signed()?
        };
        let call = self.finish(start, Form::Call(function, Box::new(argument)));
        Ok(power.into_iter().fold(call, |call, power| self.binary(start, Operator::Raise, call, power)))
    }

    /// A number with its power of ten, or a whole quantity where that is more: `5 ft 11 in`, `2½`, `$5`.
    fn quantity(&mut self) -> Parsed {
        let start = self.cursor;
        if !self.in_exponent
            && let Some(whole) = self.spelled_quantity()?
        {
            return Ok(whole);
        }
        starts_literal(start)
            .then_some(())
            .ok_or_else(|| self.fault(start.span_here(), "needs a number after it"))?;
        let literal = read_literal(&mut self.cursor, self.notation.decimal)?;
        let mut number = Number { value: literal.value, rounding: literal.rounding };
        if self.standing != Standing::Alone && literal.rounding < 1e-3 && is_concise_uncertainty(self.cursor)
        {
            return Err(self.fault(self.cursor.span_here(), "may be an uncertainty or a factor"));
        }
        let (sign, ten) = (self.cursor.peek(), self.cursor.ahead(1));
        if (matches!(sign.kind, Kind::Times | Kind::Dot) || sign.is("x"))
            && ten.peek().text == "10"
            && ten.nth(1).kind == Kind::Caret
            && !self.in_exponent
        {
            self.cursor.at += 3;
            let is_negative = self.cursor.eat(Kind::Minus);
            let exponent = self
                .argument()?
                .value(Convention::STRICT)
                .map_err(|cause| cause.worded(start.source()))?
                .number;
            number = number.times_power_of_ten(if is_negative { -exponent } else { exponent });
        }
        Ok(self.finish(start, Form::Number(number)))
    }

    fn spelled_quantity(&mut self) -> Result<Option<Expression>, Diagnostic> {
        let start = self.cursor;
        let mut after_digits = start;
        let is_money = !starts_literal(start);
        let is_plain = !is_money && read_literal(&mut after_digits, self.notation.decimal).is_ok();
        // The unit of `3/4 h` is that of the fraction.
        let is_fraction = start.kind() == Kind::Digits
            && after_digits.at == start.at + 1
            && start.back(1).kind != Kind::Slash
            && after_digits.peek().is_glued(Kind::Slash)
            && after_digits.nth(1).is_glued(Kind::Digits)
            && after_digits.nth(2).kind == Kind::Word;
        let mut end = self.unit_reach(after_digits.ahead(usize::from(is_fraction))).moved_to(start.at);
        let Some(written) = read_quantity(&mut end, self.notation) else { return Ok(None) };
        let is_compound = written.unit.as_ref().is_some_and(|unit| unit.span.end < written.numeral.span.end);
        let is_mixed = matches!(after_digits.kind(), Kind::Digits | Kind::Fraction)
            && after_digits.peek().span.end <= written.numeral.span.end
            && !(after_digits.peek().text == "10" && after_digits.nth(1).kind == Kind::Caret);
        let has_multiplier = after_digits.kind() == Kind::Word
            && after_digits.peek().span.end == written.numeral.span.end
            && !may_start(after_digits);
        if !is_money
            && !(is_plain && (is_compound || is_mixed || has_multiplier || is_fraction && written.has_unit()))
        {
            return Ok(None);
        }
        (self.cursor.at, self.last_unit) = (end.at, end.at);
        let number = Expression { span: written.numeral.span, form: Form::Number(written.numeral.read()?) };
        Ok(Some(match &written.unit {
            Some(unit) => {
                self.finish(start, Form::Measured(Box::new(number), unit.unit(start.source())?.clone()))
            }
            None => number,
        }))
    }

    /// The cursor, seeing no further than a division by a number. Only the `/100 km` of `L/100 km` is part of a unit.
    fn unit_reach(&self, cursor: Cursor<'t>) -> Cursor<'t> {
        let starts_function =
            |at: Cursor<'t>| at.kind() == Kind::Word && may_start(at) && !at.peek().is_any(CURRENCIES);
        let divides = |at: Cursor<'t>| {
            if at.kind() != Kind::Slash {
                return false;
            }
            let mut below = at.ahead(1);
            below.at += (0..DEEPEST_NESTING).take_while(|&ahead| below.nth(ahead).kind == Kind::Open).count();
            below.eat(Kind::Minus);
            let is_round = || {
                read_number(&mut at.ahead(1).until(at.at + 2), None)
                    .and_then(|numeral| numeral.number.ok())
                    .is_some_and(|number| [100.0, 1000.0].contains(&number.value))
            };
            (starts_literal(below) || starts_function(below))
                && (at.peek().spaced || at.peek().text == "÷" || !is_round())
        };
        let starts_price = |at: Cursor<'t>| at.peek().is_any(CURRENCIES) && starts_literal(at.ahead(1));
        let ends_unit = |at: &usize| {
            let at = cursor.moved_to(*at);
            divides(at)
                || starts_function(at)
                || (matches!(at.kind(), Kind::Times | Kind::Dot | Kind::Slash)
                    && (starts_function(at.ahead(1)) || starts_price(at.ahead(1))))
        };
        cursor
            .until((cursor.at..cursor.at + LONGEST_UNIT).find(ends_unit).unwrap_or(cursor.at + LONGEST_UNIT))
    }

    fn with_unit(&mut self, start: Cursor<'t>, number: Expression) -> Parsed {
        let mut end = self.unit_reach(self.cursor);
        let is_open = !self.in_exponent && !matches!(number.form, Form::Measured(..));
        let Some(unit) = is_open.then(|| read_unit(&mut end, self.notation, Context::Prose)).flatten() else {
            return Ok(number);
        };
        if self.standing == Standing::InProse && self.may_be_algebra(&unit) {
            return Err(self.fault(unit.span, "may be a symbol"));
        }
        self.cursor.at = end.at;
        // The stop of `10 in. + 2 in.` ends no sentence.
        let goes_on = matches!(
            end.nth(1).kind,
            Kind::Equals | Kind::Plus | Kind::Times | Kind::Close | Kind::CloseGroup
        );
        self.cursor.eat_if(|stop| stop.is_glued(Kind::Period) && stop.style.math && goes_on);
        let measured =
            self.finish(start, Form::Measured(Box::new(number), unit.unit(start.source())?.clone()));
        self.skip_what_is_measured();
        self.last_unit = self.cursor.at;
        Ok(measured)
    }

    /// The salt of `10 g NaCl`, and the words of `\text{g of methanol}` where the arithmetic goes on after them.
    fn skip_what_is_measured(&mut self) {
        let mut ahead = self.cursor;
        let is_in_unit_text = self.cursor.back(1).style.upright && self.standing != Standing::Alone;
        ahead.skip_while(|token| {
            let is_label =
                is_in_unit_text && token.style.upright && token.style.math && token.kind == Kind::Word;
            token.style.usage == Usage::Substance
                || is_label && !token.is_any(JOINING_WORDS) && function_named(&token.text).is_none()
        });
        let goes_on = matches!(
            ahead.kind(),
            Kind::Times | Kind::Dot | Kind::CloseGroup | Kind::Close | Kind::Equals | Kind::Line
        );
        match goes_on {
            true => self.cursor = ahead,
            false => self.cursor.skip_while(|token| token.style.usage == Usage::Substance),
        }
    }

    /// Whether the unit at the cursor is set as a variable is in plain text: `2m`, `3 mv`.
    fn may_be_algebra(&self, unit: &WrittenUnit) -> bool {
        let first = self.cursor.peek();
        let is_short = first.text.chars().count() <= 2 && first.text.starts_with(char::is_alphabetic);
        let is_glued = !first.spaced && first.text.chars().count() == 1;
        is_short && !first.style.math && !first.style.upright && (is_glued || unit.is_irregular)
    }
}
