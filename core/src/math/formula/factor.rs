//! One factor: a symbol with its scripts and arguments, a number, a bracket, a function or a differential.

use std::f64::consts::E;

use super::glyph::{Fence, Glyph, Shape, span_of};
use super::term::{Reader, Rest};
use crate::Span;
use crate::math::symbol::Symbol;
use crate::math::tree::{Expression, Form, Function, Operation, Operator};

/// Raised alone, these letters number components or name frames, and are seldom powers.
const INDICES: &str = "ijklµνρσλABCDEFGHILMPRSTUVW";

pub(super) fn symbol(name: String, span: Span) -> Expression {
    Expression { span, form: Form::Symbol(Symbol { name, span }.into()) }
}

pub(super) fn likely(reading: Expression) -> Expression {
    Expression::operation(Operation::Likely, reading.span, vec![reading])
}

pub(super) fn among_numbers(quantity: Expression) -> Expression {
    Expression::operation(Operation::AmongNumbers, quantity.span, vec![quantity])
}

/// The text of a superscript that is part of a name: `*`, `0`, `net`, `(1)`, `µν`.
pub(super) fn label(raised: &[Glyph<'_>], has_numbered_terms: bool) -> Option<String> {
    let text = |glyph: &Glyph<'_>| match &glyph.shape {
        Shape::Letter(text) | Shape::Name(text) | Shape::Mark(text) | Shape::Lowered(text) => {
            Some((*text).to_owned())
        }
        Shape::Times => Some("*".to_owned()),
        Shape::Operand | Shape::Obstacle | Shape::Pause(_) => Some("†".to_owned()),
        _ => None,
    };
    match raised {
        [Glyph { shape: Shape::Number(number), .. }] => (number.value == 0.0
            || has_numbered_terms && number.value < 4.0)
            .then(|| number.value.to_string()),
        [Glyph { shape: Shape::Group(Fence::Round, inside), .. }]
            if inside.iter().all(|own| !matches!(own.shape, Shape::Slash | Shape::Fraction)) =>
        {
            Some("()".to_owned())
        }
        [Glyph { shape: Shape::Letter(letter), .. }] => {
            INDICES.contains(letter).then(|| (*letter).to_owned())
        }
        [] | [Glyph { shape: Shape::Plus, .. }] => Some("+".to_owned()),
        [Glyph { shape: Shape::Minus | Shape::PlusMinus, .. }] => Some("-".to_owned()),
        _ => raised.iter().map(text).collect(),
    }
}

impl Reader {
    /// `rest` is not empty.
    pub(super) fn factor(self, rest: &mut Rest<'_, '_>) -> Expression {
        let start = rest.0;
        let base = match self.differential(rest) {
            Some(differential) => differential,
            None => self.atom(rest),
        };
        let mut raised = self.scripted(base, rest, start);
        // `|x|(t)` and `(f + g)(x)`
        let is_argument = |glyph: &Glyph<'_>| matches!(&glyph.shape, Shape::Group(Fence::Round, inside) if matches!(inside[..], [Glyph { shape: Shape::Letter(_), .. }]));
        if matches!(start[0].shape, Shape::Group(..))
            && raised.has_symbols()
            && rest.next_if(is_argument).is_some()
        {
            raised = Expression::unread(rest.span_since(start), vec![raised]);
        }
        match rest.next_if(|glyph| matches!(glyph.shape, Shape::Unit(_))).map(|glyph| &glyph.shape) {
            Some(Shape::Unit(_)) if raised.has_symbols() => {
                Expression::unread(rest.span_since(start), vec![raised])
            }
            Some(Shape::Unit(unit)) => {
                let form = Form::Measured(raised.into(), unit.0.clone());
                let quantity = Expression { span: rest.span_since(start), form };
                // `0.39 nm (3.9 Å)`
                let is_restated = rest.next_if(is_restatement).is_some();
                if unit.1 && !is_restated { quantity } else { among_numbers(quantity) }
            }
            _ => raised,
        }
    }

    pub(super) fn atom(self, rest: &mut Rest<'_, '_>) -> Expression {
        let start = rest.0;
        let Some(glyph) = rest.next() else { return Expression::unread(Span::default(), Vec::new()) };
        let (span, inner) = (glyph.span, Self { is_derived: false, ..self });
        match &glyph.shape {
            Shape::Number(number) => Expression { span, form: Form::Number(*number) },
            Shape::Letter("e") if is_exponent(rest) => Expression::exact(E, span),
            Shape::Letter("Δ" | "δ" | "Σ") if let Some(prefixed) = self.prefixed(glyph, rest) => prefixed,
            Shape::Name("Re" | "Im") if matches!(rest.shape(), Some(Shape::Group(..))) => {
                let operand = inner.atom(rest);
                Expression::operation(Operation::Aggregate, rest.span_since(start), vec![operand])
            }
            Shape::Letter(name) | Shape::Name(name) => self.symbol(name, start, rest),
            Shape::Group(Fence::Square, inside) if let Some(name) = concentration(inside) => {
                self.symbol(&name, start, rest)
            }
            Shape::Group(Fence::Bars, inside) => {
                Expression { span, form: Form::Call(Function::Absolute, inner.enclosed(inside, span).into()) }
            }
            // `⟨a|H|b⟩`
            Shape::Group(Fence::Angle, inside)
                if inside.iter().skip(1).any(|own| matches!(own.shape, Shape::Group(Fence::Bars, _))) =>
            {
                Expression::unread(span, Vec::new())
            }
            Shape::Group(Fence::Angle, inside) => {
                Expression::operation(Operation::Aggregate, span, vec![inner.enclosed(inside, span)])
            }
            Shape::Group(Fence::Hidden, inside) => self.enclosed(inside, span),
            Shape::Group(_, inside) => Expression { span, ..inner.enclosed(inside, span) },
            Shape::Fraction => self.fraction(start, rest),
            Shape::Root(degree) if !rest.0.is_empty() => {
                let radicand = inner.atom(rest);
                let root =
                    Expression::binary(Operator::Raise, radicand, Expression::exact(1.0 / degree, span));
                Expression { span: rest.span_since(start), ..root }
            }
            Shape::Function(function) => inner.call(*function, start, rest),
            Shape::Nabla(order) if !matches!(rest.shape(), Some(Shape::Lowered(_))) => {
                let nabla = Expression::operation(Operation::Nabla, span, Vec::new());
                if *order == 1 {
                    nabla
                } else {
                    Expression::binary(Operator::Raise, nabla, Expression::exact(2.0, span))
                }
            }
            _ => Expression::unread(span, Vec::new()),
        }
    }

    /// `base` with the powers after it. The scripts of `[x^2]_0^L` are limits.
    pub(super) fn scripted(
        self,
        mut base: Expression,
        rest: &mut Rest<'_, '_>,
        start: &[Glyph<'_>],
    ) -> Expression {
        let scripts = rest.scripts();
        let is_evaluated = matches!(start[0].shape, Shape::Group(Fence::Square, _))
            && scripts.iter().any(|script| matches!(script.shape, Shape::Lowered(_)));
        // TeX sets `2^23^2` as 2² 3².
        if base.is_lone() && scripts.len() > 1 {
            return Expression::unread(rest.span_since(start), Vec::new());
        }
        for script in scripts.iter().filter(|_| !is_evaluated) {
            base = match &script.shape {
                Shape::Raised(raised) if base.is_lone() || label(raised, false).is_none() => {
                    self.raised(base, raised, script.span)
                }
                // A transpose and a conjugate keep the dimension.
                Shape::Raised(raised)
                    if label(raised, false).is_some_and(|text| ["*", "T", "†"].contains(&text.as_str())) =>
                {
                    base
                }
                // That of `(ρu)_t` may be a derivative. That of `(∂S/∂T)_V` only says what is held.
                Shape::Lowered(text)
                    if !base.is_lone()
                        && (!text.starts_with(['t', 'x', 'y', 'z'])
                            || base.parts().any(Expression::is_differential)) =>
                {
                    base
                }
                _ => Expression::unread(base.span, vec![base]),
            };
        }
        Expression { span: rest.span_since(start), ..base }
    }

    pub(super) fn raised(self, base: Expression, raised: &[Glyph<'_>], span: Span) -> Expression {
        let exponent = Self { is_derived: false, ..self }.enclosed(raised, span);
        Expression { span: base.span.to(span), ..Expression::binary(Operator::Raise, base, exponent) }
    }
}

/// A bracket that is set apart, and holds one quantity.
fn is_restatement(glyph: &Glyph<'_>) -> bool {
    let is_quantity = |inside: &[Glyph<'_>]| {
        matches!(inside, [Glyph { shape: Shape::Number(_), .. }, Glyph { shape: Shape::Unit(_), .. }])
    };
    glyph.is_set_apart && matches!(&glyph.shape, Shape::Group(Fence::Round, inside) if is_quantity(inside))
}

/// Whether an `e` before this is Euler's number. With a whole power it is more likely a charge.
fn is_exponent(rest: &Rest<'_, '_>) -> bool {
    let is_power = |raised: &[Glyph<'_>]| {
        matches!(
            raised,
            [Glyph { shape: Shape::Number(_), .. }] | [Glyph { shape: Shape::Minus | Shape::Plus, .. }]
        )
    };
    matches!(rest.shape(), Some(Shape::Raised(raised)) if !is_power(raised))
}

/// The name of `[A]` or `[H^+]`.
pub(super) fn concentration(inside: &[Glyph<'_>]) -> Option<String> {
    let mut name = String::from("[");
    for glyph in inside {
        match &glyph.shape {
            Shape::Letter(text)
                if text.is_ascii() && (name.len() > 1 || text.starts_with(char::is_uppercase)) =>
            {
                name += text
            }
            Shape::Name(text) => name += text,
            Shape::Lowered(text) if name.len() > 1 => name += text,
            Shape::Raised(raised) if raised.last().is_some_and(Glyph::is_sign) => name.push('±'),
            _ => return None,
        }
    }
    (span_of(inside) != Span::default()).then_some(name + "]")
}
