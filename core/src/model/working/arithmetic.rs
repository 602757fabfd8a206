//! The steps of a calculation from numbers to numbers, and the chains that only look like such steps.

use super::step::{Step, Verdict};
use super::{Calculation, Cause, Side, Slip, Worksheet};
use crate::Span;
use crate::math::tree::{Expression, Form, Operator};
use crate::math::value::Value;
use crate::read::chains::Chain;
use crate::syntax::{Kind, Token, Usage};

const JOINING: &[&str] = &["and", "et", "und", "y", "e", "to", "bis", "à"];

/// Whether the two differ only in their numbers, as `4 × 1.5^2 w` and `9 w` do.
fn are_multiples(left: &Expression, right: &Expression) -> bool {
    let letters = |side: &Expression| {
        let factors = side.factors().into_iter().filter(|factor| factor.base.has_symbols());
        let mut all = factors
            .map(|own| Some((own.base.symbol()?.name.clone(), own.power.to_bits())))
            .collect::<Option<Vec<_>>>()?;
        all.sort_unstable();
        Some(all)
    };
    left.operands().count() > 1
        && right.operands().count() == 1
        && letters(left).is_some_and(|own| Some(own) == letters(right))
}

/// Among decimal commas, `98,000` may yet be a whole number.
fn may_be_grouped(slip: &Slip, sides: [&Side; 2], source: &str) -> bool {
    let Cause::Result { right, written, .. } = &slip.cause else { return false };
    let has_group = |side: &Side| {
        side.expression.operands().filter_map(Expression::as_written).any(|own| own.rounding == 5e-4)
            && side.expression.span.of(source).replace(r"\,", "").contains(',')
    };
    [1e3, 1e-3].iter().any(|own| (own * right.number / written - 1.0).abs() < 0.01)
        && sides.into_iter().any(has_group)
}

impl Worksheet {
    pub(super) fn wrong_steps(&mut self, own: &Calculation, chain: &Chain<'_>) -> Vec<Slip> {
        let (source, start) = (chain.start.source(), chain.start);
        let is_substance = |token: &Token<'_>| token.style.usage == Usage::Substance;
        let has_substance = |side: Span| {
            start.tokens()[start.at..]
                .iter()
                .take_while(|own| own.span.start <= side.end)
                .any(|own| own.span.start >= side.start && is_substance(own))
        };
        // The `48 s` of `1 min et 48 s = 108 s`.
        let word = 1 + usize::from(start.back(1).kind == Kind::Separator);
        let is_last_part = start.back(word).is_any(JOINING)
            && (2..5).any(|back| start.back(word + back).kind == Kind::Digits);
        let is_note = !start.peek().style.math;
        let (mut found, mut is_astray) = (Vec::new(), false);
        for at in own.taken_up.max(1)..own.sides.len() {
            let (left, right) = (&own.sides[at - 1], &own.sides[at]);
            let is_product =
                matches!(left.expression.form, Form::Binary(Operator::Multiply | Operator::Divide, _));
            let is_multiple =
                left.is_formula() && right.is_formula() && are_multiples(&left.expression, &right.expression);
            // `1 = 3/4` explains a code.
            let is_key = is_note && left.expression.written_number().is_some_and(|own| own.value < 10.0);
            // `2 mol H2 + 1 mol O2 = 2 mol H2O` is a reaction.
            if !(left.is_numbers() && right.is_numbers() || is_multiple)
                || !is_product && has_substance(left.expression.span)
                || self.rehearsed.is_some_and(|side| side != at && side != at - 1)
                || at == 1 && (is_last_part || is_key)
            {
                is_astray = false;
                continue;
            }
            let ones = |part: &Expression| part.symbol().map(|_| Value::bare(1.0, 0.0));
            let step = Step { values: &ones, is_multiple, is_note, ..own.step(at - 1, at, source) };
            let fails = |step: Step<'_>| matches!(step.verdict(), Verdict::Fails(..));
            // A side that is miscopied breaks the steps before and after it, and only the first is faulted.
            let is_explained = || is_astray && !fails(own.step(at - 2, at, source));
            // `2 + 3 = 5 × 4 = 20` is written as on a calculator.
            let runs_on = || {
                let first = right.expression.operands().next().filter(|_| !right.expression.is_lone());
                at + 1 < own.sides.len() && first.is_some_and(|first| !fails(Step { right: first, ..step }))
            };
            let slip = self
                .wrong_step(step, right.block)
                .filter(|slip| !is_explained() && !runs_on() && !may_be_grouped(slip, [left, right], source));
            is_astray = slip.is_some();
            let needs_cause = slip.as_ref().is_some_and(|own| !own.is_sure || self.rehearsed.is_none());
            found.extend(needs_cause.then(|| self.cause_of(&step, left.block)).flatten().or(slip));
        }
        found.dedup_by_key(|slip| slip.blamed.span);
        for slip in &mut found {
            if let Cause::Kind { units: [worked, written], fitting, .. } = &mut slip.cause {
                fitting.take_if(|_| own.rank(written) < usize::MAX && own.rank(worked) == usize::MAX);
            }
        }
        found
    }

    /// A step that holds only with angles or logarithms taken otherwise than before is a likely slip.
    fn wrong_step(&mut self, step: Step<'_>, block: usize) -> Option<Slip> {
        let verdict = Step { conventions: self.conventions, ..step }.verdict();
        if let Verdict::Holds(reading) = verdict {
            let shown = step.conventions_shown(reading);
            self.conventions = [0, 1].map(|at| self.conventions[at].or(shown[at]));
        }
        let is_unsettled = self.conventions == [None; 2];
        verdict
            .slip(&step, block)
            .map(|slip| slip.sure_if(is_unsettled || !matches!(step.verdict(), Verdict::Holds(_))))
    }
}
