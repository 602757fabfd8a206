//! Symbols and functions, with the arguments that they may be applied to.

use super::factor::{concentration, label, likely, symbol};
use super::glyph::{Fence, Glyph, Pause, Shape};
use super::term::{Reader, Rest, starts_differential};
use crate::math::functions::function_named;
use crate::math::symbol::ANGLES;
use crate::math::tree::{Expression, Form, Function, Operation, Operator};

/// The usual arguments of a function.
const VARIABLES: &str = "txyzrsTθω";

impl Reader {
    /// The symbol whose letters have just been passed, with its scripts and its arguments.
    pub(super) fn symbol<'t>(self, stem: &str, start: &[Glyph<'t>], rest: &mut Rest<'_, 't>) -> Expression {
        let (mut lowered, mut marks, mut powers) = (String::new(), String::new(), Vec::new());
        let mut span = start[0].span;
        for script in rest.scripts() {
            match &script.shape {
                Shape::Raised(raised) => {
                    match label(raised, self.numbered.is_some_and(|letter| stem.starts_with(letter))) {
                        Some(text) if text.starts_with(['′', '″']) => marks += &text,
                        Some(text) => marks.extend(["^", &text]),
                        None => {
                            powers.push((raised, script.span));
                            continue;
                        }
                    }
                }
                Shape::Lowered(text) => lowered.extend(text.chars().filter(|&c| c != '_')),
                Shape::Mark(text) => marks += text,
                _ => {}
            }
            span = span.to(script.span);
        }
        let name = [stem, if lowered.is_empty() { "" } else { "_" }, &lowered, &marks].concat();
        let own = symbol(name, span);
        let raise = |base| powers.iter().fold(base, |base, (raised, span)| self.raised(base, raised, *span));
        let is_bracket = |glyph: &Glyph<'_>| match &glyph.shape {
            Shape::Group(Fence::Round, inside) => {
                !glyph.is_set_apart || inside.iter().any(|own| matches!(own.shape, Shape::Unit(_)))
            }
            Shape::Group(Fence::Square, inside) => {
                !inside.is_empty() && !glyph.spaced && concentration(inside).is_none()
            }
            _ => false,
        };
        let Some(Glyph { shape: Shape::Group(_, inside), span: bracket, .. }) = rest.next_if(is_bracket)
        else {
            return raise(own);
        };
        let argument =
            Expression { span: *bracket, ..Self { is_derived: false, ..self }.enclosed(inside, *bracket) };
        let is_list =
            inside.iter().any(|glyph| matches!(glyph.shape, Shape::Pause(Pause::Comma) | Shape::Relation(_)));
        let is_raised = matches!(rest.shape(), Some(Shape::Raised(_)));
        let is_variable = argument.symbol().is_some_and(|own| {
            own.name.starts_with(|c| VARIABLES.contains(c)) && (!is_raised || own.name == "t")
        });
        let is_spaced = rest.passed(start).last().is_some_and(|bracket| bracket.spaced);
        let is_simple =
            |glyph: &Glyph<'_>| !matches!(glyph.shape, Shape::Fraction | Shape::Slash | Shape::Raised(_));
        let is_applied = is_list
            || is_variable
            || !is_raised
                && !is_spaced
                && (argument.symbol().is_some_and(|own| !own.name.starts_with('Δ'))
                    || argument.constant() == Some(0.0));
        // `δ^3(r)` is a density, and what `O(…)` holds is only an order.
        if stem == "δ" || stem.trim_end_matches('\u{330}') == "O" {
            return Expression::unread(span.to(*bracket), Vec::new());
        }
        let is_inverse = powers.iter().any(|(raised, _)| raised.first().is_some_and(Glyph::is_sign));
        let whole = span.to(*bracket);
        if is_inverse && is_applied || !argument.has_symbols() && !is_applied {
            Expression::unread(whole, vec![own, argument])
        } else if is_applied {
            let applied = raise(Expression::operation(Operation::Applied, whole, vec![own, argument]));
            if is_variable || is_list && inside.iter().all(is_simple) { applied } else { likely(applied) }
        } else {
            let bracket = self.scripted(argument, rest, &start[start.len() - rest.0.len() - 1..]);
            Expression::operation(Operation::AppliedOrTimes, span.to(bracket.span), vec![raise(own), bracket])
        }
    }

    /// One factor of it. The bracket of `\cos θ (2πh)` is no part of the angle.
    fn bare_argument(self, rest: &mut Rest<'_, '_>) -> Expression {
        let length = 1 + rest.0[1..].iter().take_while(|glyph| glyph.is_script()).count();
        let is_angle = matches!(rest.shape(), Some(Shape::Letter(letter)) if ANGLES.contains(letter));
        match rest.0.get(length).map(|next| &next.shape) {
            Some(Shape::Group(_, inside)) if is_angle && inside.len() > 1 => {
                let own;
                (own, rest.0) = rest.0.split_at(length);
                self.factor(&mut Rest(own))
            }
            _ => self.factor(rest),
        }
    }

    /// With no bracket, `\sin ωt` takes both letters, and `\sin θ mg` only the angle.
    pub(super) fn call(
        self,
        function: Option<Function>,
        start: &[Glyph<'_>],
        rest: &mut Rest<'_, '_>,
    ) -> Expression {
        let is_inverse = |script: &Glyph<'_>| matches!(&script.shape, Shape::Raised(raised) if raised.first().is_some_and(Glyph::is_sign));
        let scripts = rest.scripts();
        // To a base that is not known, it is still a logarithm, but has no value.
        let is_logarithm = matches!(function, Some(Function::CommonLogarithm));
        let is_enclosed = matches!(rest.shape(), Some(Shape::Group(..) | Shape::Fraction));
        if rest.0.is_empty() {
            return Expression::unread(rest.span_since(start), Vec::new());
        }
        let first = rest.0;
        let mut argument = if is_enclosed { self.atom(rest) } else { self.bare_argument(rest) };
        let is_whole = |last: &Expression| {
            let angle = last.symbols().last().and_then(|own| own.name.trim_start_matches('Δ').chars().next());
            angle.is_some_and(|letter| ANGLES.contains(letter)) || matches!(last.form, Form::Measured(..))
        };
        let goes_on = |rest: &Rest<'_, '_>| {
            matches!(rest.shape(), Some(Shape::Letter(_) | Shape::Number(_) | Shape::Fraction))
                && !rest.0[0].is_set_apart
                && !starts_differential(rest.0)
        };
        let is_bracketed = matches!(first[0].shape, Shape::Group(..));
        // `\sin(k/m)^{1/2} t`
        let mut is_doubtful =
            is_bracketed && matches!(rest.shape(), Some(Shape::Raised(raised)) if raised.len() > 1);
        while !is_bracketed && goes_on(rest) && !is_whole(&argument) {
            // A unit vector or an exponential starts the next factor.
            if matches!(rest.shape(), Some(Shape::Letter(letter)) if letter.contains('\u{302}') || letter.contains('\u{20D7}') || *letter == "e")
            {
                break;
            }
            // Nobody ends an angle between a rate and its time.
            let is_phase = argument.symbol().is_some_and(|own| own.name.starts_with(['ω', 'Ω']))
                && rest.0[0].is_letter("t");
            argument = Expression::binary(Operator::Multiply, argument, self.bare_argument(rest));
            is_doubtful |= !is_phase;
        }
        let span = rest.span_since(start);
        // `\ln a/b`, and `\sin \frac{qB}{m} (t - t_0)`.
        if !is_bracketed
            && matches!(rest.shape(), Some(Shape::Slash | Shape::Group(Fence::Round, _)))
            && argument.has_symbols()
            && !is_whole(&argument)
        {
            return Expression::unread(span, vec![argument]);
        }
        let scripted = |function: Function, script: &Glyph<'_>| match script.shape {
            Shape::Lowered(base) => {
                function_named(&format!("log{base}")).or(function_named(&format!("log_{base}")))
            }
            _ if is_inverse(script) => function.inverse(),
            _ => Some(function),
        };
        let function = function.and_then(|function| scripts.iter().try_fold(function, scripted));
        let call = match function.or(is_logarithm.then_some(Function::Logarithm(|_| f64::NAN))) {
            Some(function) => Expression { span, form: Form::Call(function, argument.into()) },
            None => Expression::operation(Operation::Function, span, vec![argument]),
        };
        let raise = |base, script: &Glyph<'_>| match &script.shape {
            Shape::Raised(raised) if !is_inverse(script) => self.raised(base, raised, span),
            _ => base,
        };
        let call = scripts.iter().fold(call, raise);
        if is_doubtful { likely(call) } else { call }
    }
}
