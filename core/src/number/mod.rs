//! Tokens to numbers, in every spelling of a single value: `1.2 × 10^3`, `2½`, `3π/4`, `2 million`.
//! Sums and products of measured values are arithmetic, not spellings, and are not read here.

mod literal;
pub(crate) mod words;

use std::f64::consts::PI;

pub(crate) use literal::{Decimal, is_point_before_power, read_literal, starts_literal};

use crate::scale::{Scale, product};
use crate::syntax::{Cursor, Kind, Token, WordSet};
use crate::wording::{figures, quote};
use crate::{Code, Diagnostic, Span};

const DEEPEST_NESTING: usize = 16;
/// The words that may go on with a number, besides those of scale.
const GOES_ON: &WordSet =
    &WordSet::new(&["e", "x", "times", "π", "pi", "to", "in", "out", "quarter", "quarters", "′"]);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Number {
    pub value: f64,
    /// How far the true value may lie from `value`, going by the digits written.
    pub rounding: f64,
}

impl Number {
    pub(crate) const fn exact(value: f64) -> Self {
        Self { value, rounding: 0.0 }
    }

    /// Whether it is a decimal that may have a unit, as the 4.9 of `4.9 t^2` has.
    pub(crate) fn may_be_measured(self) -> bool {
        self.rounding > 0.0 && !self.is_coefficient()
    }

    /// Whether it is one of those that geometry and calculus put into formulas. Any other may hide a unit.
    pub(crate) fn is_coefficient(self) -> bool {
        const USUAL: &[f64] =
            &[0.5, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0, 9.0, 12.0, 16.0, 24.0, 32.0, 48.0, 64.0, 384.0];
        let is_whole =
            self.rounding == 0.0 || self.rounding == 0.5 || self.value == 0.5 && self.rounding > 0.01;
        is_whole && USUAL.contains(&self.value)
            || self.value == std::f64::consts::PI
            || self.value == std::f64::consts::E
    }

    /// `None` for an exact number, and for zero.
    pub(crate) fn figures(self) -> Option<usize> {
        let steps = self.value.abs() / (2.0 * self.rounding);
        steps.is_normal().then(|| (libm::log10(steps) + 1e-9).max(0.0) as usize + 1)
    }

    pub(crate) fn times_power_of_ten(self, exponent: f64) -> Self {
        self.times(Self::exact(raised(10.0, exponent)))
    }

    fn times(self, other: Self) -> Self {
        Self {
            value: product(self.value, other.value),
            rounding: self.rounding * other.value.abs() + other.rounding * self.value.abs(),
        }
    }
}

/// A number as it stands in the text, readable or not.
#[derive(Clone, Debug)]
pub(crate) struct Numeral {
    pub span: Span,
    pub number: Result<Number, Box<Diagnostic>>,
}

impl Numeral {
    pub(crate) fn read(&self) -> Result<Number, Diagnostic> {
        self.number.clone().map_err(|fault| *fault)
    }
}

/// Reads the number at the cursor, and passes it. Where there is none, the cursor stays.
pub(crate) fn read_number(cursor: &mut Cursor<'_>, decimal: Option<Decimal>) -> Option<Numeral> {
    (cursor.kind() != Kind::Word || is_pi(cursor.peek()) || is_minus_word(cursor.peek())).then_some(())?;
    if let Some(numeral) = read_lone_literal(cursor, decimal) {
        return Some(numeral);
    }
    let mut reader = Reader { cursor: *cursor, decimal, fault: None, depth: 0 };
    let number = reader.number()?;
    let span = reader.cursor.span_since(*cursor);
    let text = || quote(span.of(cursor.source()));
    let fault = reader.fault.or_else(|| match number.value {
        value if value.is_nan() => Some(unreadable(span, format!("{} is not a real number", text()))),
        value if value.is_infinite() => Some(unreadable(span, format!("{} is too large to hold", text()))),
        _ => None,
    });
    *cursor = reader.cursor;
    Some(Numeral { span, number: fault.map_or(Ok(number), |fault| Err(fault.into())) })
}

/// Digits after which nothing could go on with the number, as after most.
fn read_lone_literal(cursor: &mut Cursor<'_>, decimal: Option<Decimal>) -> Option<Numeral> {
    use Kind::*;
    (cursor.kind() == Digits).then_some(())?;
    let has_fraction = cursor.nth(1).is_glued(Period) && cursor.nth(2).is_glued(Digits);
    let mut end = cursor.ahead(if has_fraction { 3 } else { 1 });
    let (next, after) = (end.peek(), end.nth(1));
    let is_lone = match next.kind {
        End | Line | Paragraph | Close | CloseGroup | Equals | Plus | Bar | Separator | Semicolon => true,
        Period | Comma => after.spaced && after.kind != Digits,
        Word => {
            next.spaced && !next.text.starts_with('_') && !next.is_any(GOES_ON) && !words::is_multiplier(next)
        }
        _ => false,
    };
    is_lone.then_some(())?;
    end.at = cursor.at;
    let literal = read_literal(&mut end, decimal).ok()?;
    let span = end.span_since(std::mem::replace(cursor, end));
    Some(Numeral { span, number: Ok(Number { value: literal.value, rounding: literal.rounding }) })
}

fn unreadable(span: Span, message: String) -> Diagnostic {
    Diagnostic::error(Code::NumberUnreadable, span, message)
}

/// Whether [`read_number`] could find something here. It saves trying at every word.
pub(crate) fn may_start_number(token: &Token<'_>) -> bool {
    use Kind::*;
    matches!(token.kind, Digits | Period | Minus | Plus | Fraction | Root | Open) || is_pi(token)
}

/// Reads a number in words, such as `twenty-five`.
pub(crate) fn read_number_in_words(cursor: &mut Cursor<'_>) -> Option<Numeral> {
    let mut ahead = *cursor;
    let sign = if ahead.eat_if(is_minus_word) { -1.0 } else { 1.0 };
    let value = sign * words::read_cardinal(&mut ahead).or_else(|| words::read_part(&mut ahead))?;
    let span = ahead.span_since(std::mem::replace(cursor, ahead));
    Some(Numeral { span, number: Ok(Number::exact(value)) })
}

/// Whole powers of ten are exact.
pub(crate) fn raised(base: f64, exponent: f64) -> f64 {
    match base == 10.0 && exponent.fract() == 0.0 {
        true => Scale::power_of_ten(exponent as i32).value(),
        false => libm::pow(base, exponent),
    }
}

/// Whether a number is written out, with no power of ten, fraction or word such as "million".
pub(crate) fn is_in_digits(written: &str) -> bool {
    written.contains(|c: char| c.is_ascii_digit())
        && !written
            .contains(|c: char| c.is_alphabetic() || "^/*×·".contains(c) || (c.is_numeric() && !c.is_ascii()))
}

pub(crate) fn is_minus_word(token: &Token<'_>) -> bool {
    token.is_any(&["minus", "negative", "neg"])
}

fn is_pi(token: &Token<'_>) -> bool {
    token.is_any(&["π", "pi"])
}

fn at_power_of_ten(cursor: Cursor<'_>) -> bool {
    cursor.kind() == Kind::Digits
        && cursor.peek().text == "10"
        && (cursor.nth(1).kind == Kind::Caret || is_raised_in_words(cursor.ahead(1)))
}

fn is_raised_in_words(cursor: Cursor<'_>) -> bool {
    cursor.peek().is("to") && cursor.nth(1).is("the")
}

/// Whether the `(15)` of `6.674(15)` comes next.
pub(crate) fn is_concise_uncertainty(cursor: Cursor<'_>) -> bool {
    cursor.back(2).kind == Kind::Period
        && cursor.peek().is_glued(Kind::Open)
        && cursor.nth(1).kind == Kind::Digits
        && cursor.nth(1).text.len() <= 2
        && cursor.nth(2).kind == Kind::Close
}

/// How many tokens the `(0.2)` of `7.4(0.2) s` takes. With no unit after it, or with other decimal places, it may be a factor.
fn length_of_bracketed_uncertainty(cursor: Cursor<'_>) -> usize {
    use Kind::*;
    let is_shaped = [Open, Digits, Period, Digits, Close]
        .iter()
        .enumerate()
        .all(|(at, &kind)| cursor.nth(at).is_glued(kind));
    let is_last_places = cursor.back(2).kind == Period
        && cursor.nth(1).text == "0"
        && cursor.nth(3).text.len() == cursor.back(1).text.len()
        && cursor.nth(3).text.trim_start_matches('0').len() <= 2;
    let has_unit = cursor.nth(5).kind == Word && cursor.nth(5).spaced && !cursor.nth(5).is_italic();
    if is_shaped && is_last_places && has_unit { 5 } else { 0 }
}

/// π and roots, which follow a number with no sign between.
fn is_closed_form(token: &Token<'_>) -> bool {
    is_pi(token) || token.kind == Kind::Root
}

struct Reader<'t> {
    cursor: Cursor<'t>,
    decimal: Option<Decimal>,
    /// The first thing that made the number unreadable. Reading goes on, to find where it ends.
    fault: Option<Diagnostic>,
    depth: usize,
}

impl Reader<'_> {
    /// Runs `read`, and undoes it if it finds nothing.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (cursor, had_fault) = (self.cursor, self.fault.is_some());
        self.depth += 1;
        let found = if self.depth > DEEPEST_NESTING { None } else { read(self) };
        self.depth -= 1;
        if found.is_none() {
            self.cursor = cursor;
            self.fault.take_if(|_| !had_fault);
        }
        found
    }

    fn number(&mut self) -> Option<Number> {
        let start = self.cursor;
        let mut number = self.signed(Self::mixed_number)?;
        while let Some(multiplier) = words::read_multiplier(&mut self.cursor) {
            number = number.times(Number::exact(multiplier));
        }
        let number = self.attempt(|reader| reader.ratio(number)).unwrap_or(number);
        Some(self.attempt(|reader| reader.odds(number, start)).unwrap_or(number))
    }

    /// The rest of `8:1` or `3:2`, which no clock shows.
    fn ratio(&mut self, first: Number) -> Option<Number> {
        let (colon, second) = (self.cursor.bump(), self.cursor.bump());
        let below: f64 =
            second.text.parse().ok().filter(|_| second.kind == Kind::Digits && second.text.len() != 2)?;
        let next = self.cursor.peek();
        let goes_on = !next.spaced && self.cursor.nth(1).is_glued(Kind::Digits);
        // In `Part 1:5 kg`, the colon ends a label.
        let is_closed =
            next.ends_clause() || self.cursor.at_box_end() || next.is_any(&["ratio", "or", "and"]);
        let is_ratio = colon.kind == Kind::Colon && colon.spaced == second.spaced && below > 0.0;
        (is_ratio && is_closed && !goes_on && self.depth == 1)
            .then(|| first.times(Number::exact(1.0 / below)))
    }

    /// The rest of `1 in 4`, which is a share, or of `3 out of 4`, which may be a count too.
    fn odds(&mut self, part: Number, start: Cursor<'_>) -> Option<Number> {
        let is_chance = part.value == 1.0 && self.cursor.eat_if(|token| token.is("in"));
        (is_chance || (self.cursor.bump().is("out") && self.cursor.bump().is("of"))).then_some(())?;
        let whole = starts_literal(self.cursor).then(|| self.number())??;
        let is_closed = self.cursor.peek().ends_clause() || (is_chance && self.cursor.peek().is("chance"));
        (is_closed && whole.value > part.value).then_some(())?;
        let (share, span) = (part.value / whole.value, self.cursor.span_since(start));
        if !is_chance {
            let readings = format!("{} or {}", figures(part.value, 12), figures(share, 6));
            self.fault.get_or_insert(unreadable(
                span,
                format!("{} may be {readings}; give one", quote(span.of(start.source()))),
            ));
        }
        Some(Number::exact(share))
    }

    fn signed(&mut self, read: impl FnOnce(&mut Self) -> Option<Number>) -> Option<Number> {
        self.attempt(|reader| {
            let negative = reader.cursor.eat_if(|token| token.kind == Kind::Minus || is_minus_word(token));
            if !negative {
                reader.cursor.eat(Kind::Plus);
            }
            // `-ve 9.8`, `neg. 9.8`
            let is_short = reader.cursor.back(1).is("neg");
            reader.cursor.eat_if(|token| {
                negative && (token.is_box() || token.is("ve") || (is_short && token.is_glued(Kind::Period)))
            });
            let number = read(reader)?;
            Some(if negative { Number { value: -number.value, ..number } } else { number })
        })
    }

    fn mixed_number(&mut self) -> Option<Number> {
        let start = self.cursor;
        let first = self.power()?;
        let is_whole = self.cursor.at == start.at + 1 && start.kind() == Kind::Digits;
        if is_whole && let Some(part) = self.attempt(Self::proper_fraction) {
            return Some(Number::exact(first.value + part));
        }
        self.skip_uncertainty();
        // `(5.2 ± 0.3)e4` and `6.674(15)e-11`
        let exponent = (self.cursor.back(1).kind == Kind::Close && !self.cursor.peek().spaced)
            .then(|| literal::read_e_notation(&mut self.cursor));
        let first = exponent.flatten().map_or(first, |exponent| first.times_power_of_ten(exponent.into()));
        Some(self.product(first, start, false))
    }

    /// The `1/2`, `-1/2` or `\frac{1}{2}` that completes a mixed number.
    fn proper_fraction(&mut self) -> Option<f64> {
        use Kind::*;
        let cursor = &mut self.cursor;
        let hyphenated = cursor.eat_if(|token| token.is_glued(Minus));
        let shape: &[Kind] = match cursor.kind() {
            Fraction if !hyphenated => {
                &[Fraction, OpenGroup, Digits, CloseGroup, OpenGroup, Digits, CloseGroup]
            }
            _ => &[Digits, Slash, Digits],
        };
        let mut parts = Vec::new();
        for &kind in shape {
            let token = cursor.bump();
            (token.kind == kind).then_some(())?;
            parts.extend(token.text.parse::<f64>().ok().filter(|_| kind == Digits));
        }
        let continues = cursor.peek().is_glued(Period) && cursor.nth(1).is_glued(Digits);
        (parts.len() == 2 && parts[0] < parts[1] && !continues).then(|| parts[0] / parts[1])
    }

    /// A value with an uncertainty, `9.81 ± 0.02` or `6.674(15)`, is read as the value.
    fn skip_uncertainty(&mut self) {
        self.cursor.at += if is_concise_uncertainty(self.cursor) {
            3
        } else {
            length_of_bracketed_uncertainty(self.cursor)
        };
        while self.cursor.kind() == Kind::PlusMinus && starts_literal(self.cursor.ahead(1)) {
            self.cursor.bump();
            self.literal();
        }
    }

    /// Further factors. Inside brackets any will do; outside, only those that spell one value.
    fn product(&mut self, mut number: Number, start: Cursor<'_>, bracketed: bool) -> Number {
        let mut divided = false;
        loop {
            if let Some(factor) = self.attempt(|reader| reader.multiplier(bracketed, divided)) {
                number = number.times(factor);
            } else if let Some(divisor) = self.attempt(|reader| reader.divisor(bracketed || !divided)) {
                number = self.quotient(number, divisor, start);
                divided = true;
            } else {
                return number;
            }
        }
    }

    fn multiplier(&mut self, bracketed: bool, divided: bool) -> Option<Number> {
        let is_point = is_point_before_power(self.cursor) && self.cursor.back(1).kind == Kind::Digits;
        let has_sign = self.cursor.eat_if(|token| {
            is_point || matches!(token.kind, Kind::Times | Kind::Dot) || token.is_any(&["x", "times"])
        });
        let spells_one_value = at_power_of_ten(self.cursor) || is_closed_form(self.cursor.peek());
        // `1/2π` is left unread: it is π/2 to some people and 1/(2π) to others.
        let allowed = if has_sign { bracketed || spells_one_value } else { spells_one_value && !divided };
        if has_sign && !allowed {
            return self.flattened_power_of_ten();
        }
        if allowed { self.power() } else { self.starred_power_of_ten() }
    }

    /// The `10*3` of `7 10*3/µL`, as laboratory reports write a power.
    fn starred_power_of_ten(&mut self) -> Option<Number> {
        let cursor = &mut self.cursor;
        let shaped = cursor.bump().text == "10" && cursor.bump().is_glued(Kind::Times);
        let exponent: i32 =
            Some(cursor.bump()).filter(|token| token.is_glued(Kind::Digits))?.text.parse().ok()?;
        let is_per_unit = cursor.peek().is_glued(Kind::Slash) && cursor.nth(1).is_glued(Kind::Word);
        (shaped && is_per_unit).then(|| Number::exact(Scale::power_of_ten(exponent).value()))
    }

    /// `× 10-3`, as an exponent comes out when it is copied from a PDF.
    fn flattened_power_of_ten(&mut self) -> Option<Number> {
        let cursor = &mut self.cursor;
        let shaped = cursor.bump().text == "10" && cursor.bump().is_glued(Kind::Minus);
        let exponent: i32 =
            Some(cursor.bump()).filter(|token| token.is_glued(Kind::Digits))?.text.parse().ok()?;
        shaped.then(|| Number::exact(Scale::power_of_ten(-exponent).value()))
    }

    fn divisor(&mut self, allowed: bool) -> Option<Number> {
        (allowed && self.cursor.eat(Kind::Slash)).then(|| self.power())?
    }

    fn quotient(&mut self, above: Number, below: Number, start: Cursor<'_>) -> Number {
        if below.value == 0.0 && self.fault.is_none() {
            let span = self.cursor.span_since(start);
            self.fault =
                Some(unreadable(span, format!("{} divides by zero", quote(span.of(start.source())))));
        }
        Number::exact(above.value / below.value)
    }

    fn power(&mut self) -> Option<Number> {
        let base = self.atom()?;
        self.attempt(Self::skip_lopsided_uncertainty);
        let start = self.cursor;
        let exponent = self
            .attempt(|reader| reader.cursor.eat(Kind::Caret).then(|| reader.signed(Self::power))?)
            .or_else(|| self.attempt(Self::exponent_in_words));
        let Some(Number { value: exponent, .. }) = exponent else { return Some(base) };
        let value = raised(base.value, exponent);
        if value == 0.0 && base.value != 0.0 {
            let span = start.back(1).span.to(self.cursor.back(1).span);
            self.fault.get_or_insert(unreadable(
                span,
                format!("{} is too small to hold", quote(span.of(start.source()))),
            ));
        }
        Some(Number::exact(value))
    }

    /// `^{+0.3}_{-0.2}`, in either order.
    fn skip_lopsided_uncertainty(&mut self) -> Option<()> {
        let is_lowered = |token: &Token<'_>| {
            token
                .text
                .strip_prefix('_')
                .is_some_and(|text| text.trim_start_matches("minus").starts_with(char::is_numeric))
        };
        let is_lowered_first = self.cursor.eat_if(is_lowered);
        [Kind::Caret, Kind::OpenGroup, Kind::Plus]
            .into_iter()
            .all(|kind| self.cursor.eat(kind))
            .then_some(())?;
        starts_literal(self.cursor).then(|| self.literal())?;
        (self.cursor.eat(Kind::CloseGroup) && (is_lowered_first || self.cursor.eat_if(is_lowered)))
            .then_some(())
    }

    /// `to the 8th`, `to the power of minus 3`.
    fn exponent_in_words(&mut self) -> Option<Number> {
        is_raised_in_words(self.cursor).then(|| self.cursor.at += 2)?;
        self.cursor.skip_while(|token| token.is_any(&["power", "of"]));
        let exponent = self.signed(|reader| starts_literal(reader.cursor).then(|| reader.literal()))?;
        self.cursor.eat_if(|token| !token.spaced && token.is_any(&["st", "nd", "rd", "th"]));
        // "Add 5 to the 3 others" has no power.
        let is_named = self.cursor.eat_if(|token| token.is("power"))
            || (1..5).any(|back| self.cursor.back(back).is("power"));
        (is_named || (3..7).any(|back| self.cursor.back(back).text == "10")).then_some(exponent)
    }

    fn atom(&mut self) -> Option<Number> {
        if starts_literal(self.cursor) {
            return Some(self.literal());
        }
        let start = self.cursor;
        self.attempt(|reader| match reader.cursor.bump() {
            token if is_pi(token) => Some(Number::exact(PI)),
            token if token.kind == Kind::Open => reader.bracketed(Kind::Close),
            token if token.kind == Kind::OpenGroup => reader.bracketed(Kind::CloseGroup),
            token if token.kind == Kind::Fraction => {
                let (above, below) = (reader.atom()?, reader.atom()?);
                Some(reader.quotient(above, below, start))
            }
            token if token.kind == Kind::Root => {
                let radicand = reader.atom()?.value;
                Some(Number::exact(match token.text.parse::<f64>().ok()? {
                    2.0 => libm::sqrt(radicand),
                    3.0 => libm::cbrt(radicand),
                    degree => libm::pow(radicand, 1.0 / degree),
                }))
            }
            _ => None,
        })
    }

    fn bracketed(&mut self, close: Kind) -> Option<Number> {
        let start = self.cursor;
        let first = self.signed(Self::power)?;
        self.skip_uncertainty();
        let number = self.product(first, start, true);
        self.cursor.eat(close).then_some(number)
    }

    fn literal(&mut self) -> Number {
        match read_literal(&mut self.cursor, self.decimal) {
            Ok(literal) => Number { value: literal.value, rounding: literal.rounding },
            Err(fault) => {
                self.fault.get_or_insert(fault);
                Number::exact(1.0)
            }
        }
    }
}
