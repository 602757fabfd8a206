//! Pieces to a tree.
//!
//! ```text
//! sum    = term { ("+" | "-") term }
//! term   = signed { ["×"] signed | "/" run }
//! signed = ["+" | "-"] atom { "^" exponent | "°" | "!" }
//! atom   = number | symbol | "(" sum ")" | "|" sum "|" | \frac atom atom | "√" run | function run
//! ```
//!
//! A run is some factors side by side. Where no bracket ends it, its length is a matter of [`Reach`].

use std::f64::consts::{E, PI};

use super::pieces::{Fence, Piece, Shape};
use super::vectors::as_scalar;
use super::{Flaw, Misread, Spelling};
use crate::Span;
use crate::math::functions::FACTORIAL;
use crate::math::tree::{Expression, Form, Function, Operator};
use crate::number::Number;
use crate::syntax::Kind;

mod calls;
mod names;

const DEEPEST_NESTING: usize = 32;
pub(super) const DEGREE: f64 = PI / 180.0;

/// How much a slash, a root, a power or a function takes, where no bracket says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    /// `E/kT` has both letters below the line, `1/2 mv` neither, and `sin θ mg` only the angle.
    Usual,
    Least,
    Most,
}

pub(super) struct Parsed {
    pub tree: Expression,
    /// Whether another reach may give another tree.
    pub has_doubt: bool,
    /// The `1/2m` that is as likely to be meant one way as the other.
    pub toss_up: Option<Span>,
}

struct Parser<'p> {
    pieces: &'p [Piece],
    at: usize,
    spelling: Spelling<'p>,
    reach: Reach,
    depth: usize,
    /// Whether a bar closes.
    is_between_bars: bool,
    has_doubt: bool,
    toss_up: Option<Span>,
}

type Read = Result<Expression, Misread>;

/// `pieces` is not empty.
pub(super) fn parse(pieces: &[Piece], spelling: Spelling<'_>, reach: Reach) -> Result<Parsed, Misread> {
    let mut parser = Parser {
        pieces,
        at: 0,
        spelling,
        reach,
        depth: 0,
        is_between_bars: false,
        has_doubt: false,
        toss_up: None,
    };
    let tree = parser.sum()?;
    match parser.shape() {
        None => Ok(Parsed { tree: as_scalar(tree)?, has_doubt: parser.has_doubt, toss_up: parser.toss_up }),
        Some(_) => Err(parser.stray()),
    }
}

fn times(left: Expression, right: Expression) -> Expression {
    Expression::binary(Operator::Multiply, left, right)
}

impl<'p> Parser<'p> {
    fn nth(&self, count: usize) -> Option<&'p Shape> {
        self.pieces.get(self.at + count).map(|piece| &piece.shape)
    }

    fn shape(&self) -> Option<&'p Shape> {
        self.nth(0)
    }

    fn is_sign(&self, count: usize, kind: Kind) -> bool {
        matches!(self.nth(count), Some(Shape::Sign(own)) if *own == kind)
    }

    fn eat(&mut self, kind: Kind) -> bool {
        let is_next = self.is_sign(0, kind);
        self.at += usize::from(is_next);
        is_next
    }

    fn is_spaced(&self) -> bool {
        self.pieces.get(self.at).is_some_and(|piece| piece.is_spaced)
    }

    fn span_since(&self, start: usize) -> Span {
        self.pieces[start].span.to(self.pieces[self.at - 1].span)
    }

    /// The fault of a piece that has no place, or of the last if there is none.
    fn stray(&self) -> Misread {
        let piece = &self.pieces[self.at.min(self.pieces.len() - 1)];
        // `(a, b)` and `|ψ⟩`
        let is_no_scalar = matches!(piece.shape, Shape::Sign(Kind::Comma) | Shape::Close(Fence::Angle));
        if is_no_scalar { Flaw::NoScalar } else { Flaw::Unfinished }.at(piece.span)
    }

    fn sum(&mut self) -> Read {
        let mut sum = self.term()?;
        while let Some(Shape::Sign(kind @ (Kind::Plus | Kind::Minus))) = self.shape() {
            self.at += 1;
            let operator = if *kind == Kind::Plus { Operator::Add } else { Operator::Subtract };
            sum = Expression::binary(operator, sum, self.term()?);
        }
        Ok(sum)
    }

    fn term(&mut self) -> Read {
        let mut product = self.signed()?;
        loop {
            product = if self.eat(Kind::Times) {
                times(product, self.signed()?)
            } else if self.eat(Kind::Slash) {
                Expression::binary(Operator::Divide, product, self.denominator()?)
            } else if self.has_factor() {
                times(product, self.power()?)
            } else {
                return Ok(product);
            };
        }
    }

    /// Whether a factor comes next, with no sign before it. Nobody sets two numbers side by side to multiply them.
    fn has_factor(&self) -> bool {
        let is_digits = |piece: &Piece| matches!(piece.shape, Shape::Number(number) if number.value != PI);
        match self.shape() {
            Some(Shape::Number(_)) => {
                let follows_power =
                    self.at > 1 && matches!(self.pieces[self.at - 2].shape, Shape::Sign(Kind::Caret));
                follows_power || !self.pieces[self.at - 1..=self.at].iter().all(is_digits)
            }
            Some(Shape::Sign(Kind::Bar)) => !self.is_between_bars,
            Some(Shape::Sign(kind)) => *kind == Kind::Fraction,
            Some(Shape::Close(_) | Shape::Degree) | None => false,
            Some(_) => true,
        }
    }

    /// Whether that factor is a number or a symbol, and no exponential.
    fn has_simple_factor(&self) -> bool {
        self.has_factor()
            && matches!(self.shape(), Some(Shape::Number(_) | Shape::Symbol(_)))
            && !self.is_exponential()
    }

    /// With a power that is a plain number, `e` is more often a charge.
    fn is_exponential(&self) -> bool {
        let is_plain = match (self.nth(2), self.nth(3), self.nth(4)) {
            (Some(Shape::Open(_)), Some(Shape::Number(_)), Some(Shape::Close(_))) => true,
            (Some(Shape::Number(_)), Some(Shape::Symbol(_)), _) => {
                self.spelling.known.has("e") || self.spelling.is_key
            }
            (first, ..) => matches!(first, Some(Shape::Number(number)) if number.value != PI),
        };
        matches!(self.shape(), Some(Shape::Symbol(name)) if name == "e")
            && self.is_sign(1, Kind::Caret)
            && !is_plain
    }

    /// `first`, and the factors after it for as long as `is_usual` holds of the run so far.
    fn run(&mut self, mut first: Expression, is_usual: impl Fn(&Self, &Expression) -> bool) -> Read {
        self.has_doubt |= self.has_factor();
        while self.has_factor()
            && (self.reach == Reach::Most || self.reach == Reach::Usual && is_usual(self, &first))
        {
            first = times(first, self.power()?);
        }
        Ok(first)
    }

    /// The same for a run that may also take in a slash after it, as that of `ln a/b` may.
    fn open_run(&mut self, first: Expression, is_usual: impl Fn(&Self, &Expression) -> bool) -> Read {
        let run = self.run(first, is_usual)?;
        self.has_doubt |= self.is_sign(0, Kind::Slash);
        match self.reach == Reach::Most && self.eat(Kind::Slash) {
            true => Ok(Expression::binary(Operator::Divide, run, self.denominator()?)),
            false => Ok(run),
        }
    }

    fn denominator(&mut self) -> Read {
        let (above, is_loose) = (self.at - 2, self.is_spaced());
        let first = self.signed()?;
        let is_pi =
            |shape: Option<&Shape>| matches!(shape, Some(Shape::Number(number)) if number.value == PI);
        let is_coefficient = matches!(self.pieces[above].shape, Shape::Number(_))
            && above
                .checked_sub(1)
                .is_none_or(|at| !matches!(self.pieces[at].shape, Shape::Sign(Kind::Caret)))
            && first.is_lone();
        // `4/3 π r^3` starts with a coefficient, and `1/2π` does not.
        let is_reciprocal = matches!(self.pieces[above].shape, Shape::Number(number) if number.value == 1.0);
        if is_coefficient
            && !(is_reciprocal && is_pi(self.shape()) && first.constant().is_some_and(|own| own % 2.0 == 0.0))
        {
            let is_glued = self.has_simple_factor() && self.pieces[self.at].span.start == first.span.end;
            self.toss_up =
                self.toss_up.or(is_glued.then(|| self.pieces[above].span.to(self.pieces[self.at].span)));
            return self.run(first, |_, _| false);
        }
        let is_doubtful = self.has_doubt;
        let start = self.at;
        let below = self.run(first, |parser, _| {
            let is_bracket_or_root = matches!(parser.shape(), Some(Shape::Open(_) | Shape::Root(_)));
            (parser.has_simple_factor() || is_bracket_or_root && !parser.is_set_off())
                && (is_loose || !parser.is_spaced() || is_pi(parser.shape()))
        })?;
        // Letters that touch, as those of `mv/qB` do, leave no doubt.
        let taken = &self.pieces[start - 1..self.at];
        let is_tight = taken.windows(2).all(|pair| pair[1].span.start <= pair[0].span.end)
            && taken.iter().all(|piece| {
                matches!(piece.shape, Shape::Number(_) | Shape::Symbol(_) | Shape::Sign(Kind::Caret))
            });
        if is_tight && !self.has_factor() && self.reach == Reach::Usual {
            self.has_doubt = is_doubtful;
        }
        Ok(below)
    }

    /// Whether anything lies between the last piece and the next, even a space that does not show.
    fn is_set_off(&self) -> bool {
        self.pieces[self.at].span.start > self.pieces[self.at - 1].span.end
    }

    fn signed(&mut self) -> Read {
        let start = self.at;
        if !self.eat(Kind::Minus) {
            self.eat(Kind::Plus);
            return self.power();
        }
        let operand = self.power()?;
        Ok(Expression { span: self.span_since(start), form: Form::Negated(operand.into()) })
    }

    fn power(&mut self) -> Read {
        self.depth += 1;
        if self.depth > DEEPEST_NESTING {
            return Err(Flaw::TooLong.at(self.stray().span));
        }
        let (start, is_exponential) = (self.at, self.is_exponential());
        let mut base =
            if is_exponential { self.passed(Form::Number(Number::exact(E))) } else { self.atom()? };
        loop {
            let span = self.pieces.get(self.at).map_or(base.span, |next| next.span);
            base = if self.eat(Kind::Caret) {
                raised(base, self.exponent(is_exponential)?)
            } else if self.eat(Kind::Stop) {
                Expression { span: self.span_since(start), form: Form::Call(FACTORIAL, base.into()) }
            } else if matches!(self.shape(), Some(Shape::Degree)) {
                self.at += 1;
                times(base, Expression::exact(DEGREE, span))
            } else {
                self.depth -= 1;
                return Ok(base);
            };
        }
    }

    /// All of `e^-kt` is raised, and of `x^2y` only the number.
    fn exponent(&mut self, is_exponential: bool) -> Read {
        if matches!(self.shape(), Some(Shape::Open(Fence::Hidden))) {
            return self.atom();
        }
        let is_enclosed = matches!(self.nth(usize::from(self.is_sign(0, Kind::Minus))), Some(Shape::Open(_)));
        let first = self.signed()?;
        // `x^1/2` may be a root, and `x^2/2` is none.
        let is_complete = first.constant().is_some_and(|power| power.abs() != 1.0 && power.abs() != 3.0);
        match is_enclosed || is_complete && !is_exponential {
            true => Ok(first),
            false => self.open_run(first, |parser, _| {
                is_exponential && parser.has_simple_factor() && !parser.is_set_off()
            }),
        }
    }

    /// The next piece, as an expression.
    fn passed(&mut self, form: Form) -> Expression {
        self.at += 1;
        Expression { span: self.pieces[self.at - 1].span, form }
    }

    fn atom(&mut self) -> Read {
        if let Some(derivative) = self.derivative()? {
            return Ok(derivative);
        }
        let start = self.at;
        let form = match self.shape().ok_or_else(|| self.stray())? {
            Shape::Number(number) => return Ok(self.passed(Form::Number(*number))),
            Shape::Symbol(name) => return self.symbol(name),
            Shape::Open(Fence::Angle) => return self.mean(),
            Shape::Open(fence) => self.enclosed(Some(*fence))?.form,
            Shape::Sign(Kind::Bar) => Form::Call(Function::Absolute, self.enclosed(None)?.into()),
            Shape::Sign(Kind::Fraction) => {
                self.at += 1;
                Form::Binary(Operator::Divide, Box::new([self.argument()?, self.argument()?]))
            }
            Shape::Root(degree) => {
                self.at += 1;
                let is_enclosed = matches!(self.shape(), Some(Shape::Open(_)));
                let first = self.argument()?;
                let radicand = if is_enclosed { first } else { self.open_run(first, |_, _| false)? };
                let power = Expression::exact(1.0 / degree, self.pieces[start].span);
                Form::Binary(Operator::Raise, Box::new([radicand, power]))
            }
            Shape::Function(function) => self.call(*function)?.form,
            _ => return Err(self.stray()),
        };
        Ok(Expression { span: self.span_since(start), form })
    }

    /// An atom that may stand directly in another, and so counts as a level.
    fn argument(&mut self) -> Read {
        self.depth += 1;
        let argument =
            if self.depth > DEEPEST_NESTING { Err(Flaw::TooLong.at(self.stray().span)) } else { self.atom() };
        self.depth -= 1;
        argument
    }

    /// What is between the bracket here and its partner, or else between two bars.
    fn enclosed(&mut self, fence: Option<Fence>) -> Read {
        let (opener, outer) =
            (self.pieces[self.at].span, std::mem::replace(&mut self.is_between_bars, fence.is_none()));
        self.at += 1;
        let inside = self.sum()?;
        self.is_between_bars = outer;
        match (self.shape(), fence) {
            (Some(Shape::Close(own)), Some(fence)) if *own == fence => self.at += 1,
            (Some(Shape::Sign(Kind::Bar)), None) => self.at += 1,
            (None, _) => return Err(Flaw::Unfinished.at(opener)),
            _ => return Err(self.stray()),
        }
        Ok(inside)
    }
}

/// A power of ten makes a decimal of its coefficient, as in `3 × 10^8`.
fn raised(base: Expression, exponent: Expression) -> Expression {
    match (&base.form, exponent.constant()) {
        (Form::Number(ten), Some(power))
            if ten.value == 10.0 && power.fract() == 0.0 && power.abs() < 300.0 =>
        {
            let value = libm::exp10(power);
            Expression {
                span: base.span.to(exponent.span),
                form: Form::Number(Number { value, rounding: value / 2.0 }),
            }
        }
        _ => Expression::binary(Operator::Raise, base, exponent),
    }
}
