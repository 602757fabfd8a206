//! Several pieces that are one symbol: `Δx`, `m^*`, `f(x)`, `⟨v^2⟩` and `dW/dt`.

use super::super::pieces::{Fence, PARTIAL, Shape};
use super::super::tex::plain;
use super::super::vectors::NABLA;
use super::{Flaw, Misread, Parser, Read};
use crate::math::symbol::{Symbol, stem_of};
use crate::math::tree::{Expression, Form};
use crate::syntax::{Kind, VECTOR};

/// The accents of a first and a second derivative in time.
const DOTS: [char; 2] = ['\u{307}', '\u{308}'];

/// `dx`, `d^2x` or `dx^2`.
struct Differential<'p> {
    of: &'p str,
    order: f64,
    /// How many pieces it has.
    length: usize,
}

impl<'p> Parser<'p> {
    fn named(&self, start: usize, name: String) -> Expression {
        let span = self.span_since(start);
        Expression { span, form: Form::Symbol(Symbol { name, span }.into()) }
    }

    pub(super) fn symbol(&mut self, letter: &str) -> Read {
        let (start, mut name) = (self.at, letter.to_owned());
        self.at += 1;
        match (letter, self.shape()) {
            (NABLA, Some(Shape::Symbol(of))) if !of.contains(VECTOR) && of != NABLA => {
                (name, self.at) = (name + of, self.at + 1)
            }
            (NABLA | PARTIAL, _) => return Err(Flaw::Calculus.at(self.span_since(start))),
            _ => {}
        }
        if let Some(Shape::Symbol(next)) = self.shape().filter(|_| letter == "Δ" || letter == "δ") {
            let (joined, known) = (format!("{letter}{next}"), self.spelling.known);
            if known.has(&joined) || letter == "Δ" && !known.has(letter) {
                (name, self.at) = (joined, self.at + 1);
            }
        }
        if let Some((label, length)) = self.label() {
            (name, self.at) = (name + &label, self.at + length);
        }
        if let Some((applied, length)) = self.applied(&name) {
            (name, self.at) = (applied, self.at + length);
        }
        Ok(self.named(start, name))
    }

    /// A superscript that is no power, and how many pieces it has.
    fn label(&self) -> Option<(String, usize)> {
        use Shape::{Close, Degree, Number, Open, Sign};
        match [0, 1, 2, 3, 4, 5].map(|count| self.nth(count)) {
            [Some(Degree), ..] => Some(("°".to_owned(), 1)),
            [Some(Sign(Kind::Caret)), rest @ ..] => match rest {
                [Some(Sign(Kind::Times)), ..] => Some(("^*".to_owned(), 2)),
                [Some(Open(Fence::Hidden)), Some(Sign(Kind::Times)), Some(Close(_)), ..] => {
                    Some(("^*".to_owned(), 4))
                }
                [Some(Number(zero)), ..] if zero.value == 0.0 => Some(("°".to_owned(), 2)),
                [Some(Open(_)), Some(Number(zero)), Some(Close(_)), ..] if zero.value == 0.0 => {
                    Some(("°".to_owned(), 4))
                }
                [
                    Some(Open(Fence::Hidden)),
                    Some(Open(Fence::Round)),
                    Some(Number(order)),
                    Some(Close(_)),
                    Some(Close(_)),
                ] => Some((format!("^({})", order.value), 6)),
                _ => None,
            },
            _ => None,
        }
    }

    /// The name of `f(x)` or `f(x, 0)`, and how many pieces its bracket has. `m(a + b)` and `m(v)^2` are products.
    fn applied(&self, head: &str) -> Option<(String, usize)> {
        matches!(self.shape(), Some(Shape::Open(Fence::Round))).then_some(())?;
        let mut arguments = Vec::new();
        loop {
            let at = 1 + 2 * arguments.len();
            arguments.push(match self.nth(at)? {
                Shape::Symbol(name) => name.clone(),
                Shape::Number(number) => number.value.to_string(),
                _ => return None,
            });
            match self.nth(at + 1)? {
                Shape::Close(Fence::Round) => break,
                Shape::Sign(Kind::Comma) => {}
                _ => return None,
            }
        }
        let (known, length) = (self.spelling.known, 1 + 2 * arguments.len());
        let (name, at_start) = (format!("{head}({})", arguments.join(",")), format!("{head}_0"));
        let is_new = self.spelling.is_key && !self.is_spaced() && !self.is_sign(length, Kind::Caret);
        match &arguments[..] {
            _ if known.has(&name) => Some((name, length)),
            [zero] if zero == "0" => Some((if known.has(&at_start) { at_start } else { name }, length)),
            [_] if !is_new || matches!(self.nth(1), Some(Shape::Number(_))) => None,
            _ => Some((name, length)),
        }
    }

    pub(super) fn mean(&mut self) -> Read {
        let start = self.at;
        let inside = self.enclosed(Some(Fence::Angle)).map_err(|misread| Flaw::NoScalar.at(misread.span))?;
        Ok(self.named(start, format!("⟨{}⟩", plain(&inside))))
    }

    /// The whole number after a caret that is `count` pieces ahead, and how many pieces they are.
    fn order(&self, count: usize) -> (f64, usize) {
        match [1, 2, 3].map(|ahead| self.nth(count + ahead).filter(|_| self.is_sign(count, Kind::Caret))) {
            [Some(Shape::Number(order)), ..] => (order.value, 2),
            [Some(Shape::Open(_)), Some(Shape::Number(order)), Some(Shape::Close(_))] => (order.value, 4),
            _ => (1.0, 0),
        }
    }

    fn is_d(&self, count: usize) -> bool {
        matches!(self.nth(count), Some(Shape::Symbol(sign)) if sign == "d" || sign == PARTIAL)
    }

    /// The one that starts `count` pieces ahead. Below the line, its order comes last.
    fn differential(&self, count: usize, is_below: bool) -> Option<Differential<'p>> {
        self.is_d(count).then_some(())?;
        let (order, length) = self.order(count + 1 + usize::from(is_below));
        let Shape::Symbol(of) = self.nth(count + 1 + if is_below { 0 } else { length })? else { return None };
        Some(Differential { of, order, length: 2 + length })
    }

    /// As a fraction, its `d` would cancel. So a derivative of one symbol is a symbol, and any other is refused.
    pub(super) fn derivative(&mut self) -> Result<Option<Expression>, Misread> {
        let (start, is_typeset) = (self.at, self.is_sign(0, Kind::Fraction));
        // How many pieces stand before the upper half, between the halves, and after the lower.
        let [lead, gap, trail] = if is_typeset { [2, 2, 1] } else { [0, 1, 0] };
        if !self.is_d(lead) {
            return Ok(None);
        }
        let above = self.differential(lead, false);
        let line = lead + above.as_ref().map_or(1 + self.order(lead + 1).1, |own| own.length);
        let is_closed = |count| !is_typeset || matches!(self.nth(count), Some(Shape::Close(Fence::Hidden)));
        let has_line = if is_typeset { is_closed(line) } else { self.is_sign(line, Kind::Slash) };
        let below =
            self.differential(line + gap, true).filter(|own| has_line && is_closed(line + gap + own.length));
        let Some(below) = below else { return Ok(None) };
        self.at += line + gap + below.length + trail;
        let above = above.filter(|own| own.order == below.order);
        let above = above.ok_or_else(|| Flaw::Calculus.at(self.span_since(start)))?;
        let (stem, scripts) = stem_of(above.of);
        let name = match (below.of, below.order) {
            ("t", 1.0 | 2.0) => format!("{stem}{}{scripts}", DOTS[below.order as usize - 1]),
            (by, 1.0) => format!("d{}/d{by}", above.of),
            (by, order) => format!("d^{order}{}/d{by}^{order}", above.of),
        };
        Ok(Some(self.named(start, name)))
    }
}
