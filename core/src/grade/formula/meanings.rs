//! What a symbol stands for: its definition in the problem or the reply, or its value.

use std::f64::consts::TAU;

use super::{Claim, Comparison, Judgement, quote_name};
use crate::math::symbolic::{Definition, Formula};
use crate::math::tree::{Expression, Form, Operator};
use crate::model::constants::{Constant, by_symbol};
use crate::number::Number;
use crate::wording::series;
use crate::{Span, Verdict};

impl Comparison<'_> {
    /// `ħ` is `h/2π`, where `h` is no height.
    pub(super) fn planck(&self, own: &Formula) -> Option<Definition> {
        let key = self.key.symbols();
        let has_both = own.symbols.has("ħ") && key.has("h") || own.symbols.has("h") && key.has("ħ");
        let action = by_symbol("h").map(Constant::dimension);
        let is_planck = || {
            !self.key.question.given().has("h")
                || self.key.question.stated_kind("h").is_none_or(|kind| Some(kind) == action)
        };
        let tree = Expression::binary(
            Operator::Divide,
            Formula::named("h").tree,
            Expression::exact(TAU, Span::default()),
        );
        (has_both && !(key.has("h") && key.has("ħ")) && is_planck())
            .then(|| Definition { name: "ħ".to_owned(), formula: Formula::of(tree) })
    }

    /// The key and the reply, with the definitions put in of the symbols that only one of them has.
    pub(super) fn under_definitions(&self, value: &Formula) -> Option<(Formula, Formula)> {
        let form = &self.key.forms[0];
        if form.symbols.is_like(&value.symbols) {
            return None;
        }
        // What is asked for is no answer to itself.
        let is_answer = |own: &Definition| {
            self.key.left.as_ref().is_some_and(|left| left.symbols.has(&own.name))
                || value.tree.symbol().is_some_and(|lone| lone.name == own.name)
        };
        let differs = |own: &&Definition| {
            form.symbols.has(&own.name) != value.symbols.has(&own.name) && !is_answer(own)
        };
        let planck = self.planck(value);
        let used: Vec<&Definition> =
            self.key.background().definitions.iter().filter(differs).chain(&planck).collect();
        (!used.is_empty())
            .then(|| (form.expanded(used.iter().copied()), value.expanded(used.iter().copied())))
    }

    /// A reply may not give a symbol of its formula another meaning than the problem does.
    pub(super) fn redefinition(&self, claim: &Claim) -> Option<Judgement> {
        let differs = |own: &&Definition| {
            let known = &self.key.background().definitions;
            let wanted = known.iter().find(|known| known.name == own.name);
            wanted.is_some_and(|wanted| {
                let [wanted, own] = [wanted.formula.clone(), self.in_own_symbols(&own.formula)]
                    .map(|formula| formula.expanded(known));
                own.symbols.is_within(&wanted.symbols) && !self.likeness(&wanted, &own).is_same()
            })
        };
        let own =
            self.written.definitions.iter().filter(|own| claim.value.symbols.has(&own.name)).find(differs)?;
        let why = format!(
            "the reply defines {} as {}, which differs from what the problem means by it",
            quote_name(&own.name),
            self.quote(own.formula.tree.span)
        );
        Some((Verdict::NumericOff, why, None))
    }

    /// Whether a number may stand for a symbol is for the teacher to say.
    pub(super) fn values_put_in(&self, claim: &Claim) -> Option<Judgement> {
        let (form, question) = (&self.key.forms[0], &self.key.question);
        let lacking: Vec<&str> = form.symbols.names().filter(|name| !claim.value.symbols.has(name)).collect();
        let measured = |name: &str| {
            let value = question.value_of(name).filter(|_| lacking.contains(&name))?;
            Some(Expression {
                span: Span::default(),
                form: Form::Number(Number { value, rounding: value.abs() * f64::EPSILON }),
            })
        };
        // Beside a constant as large as `c`, a term that was only dropped would not be missed.
        let numbers = |own: &Formula| -> Vec<f64> {
            own.tree.operands().filter_map(|part| Some(part.written_number()?.value)).collect()
        };
        let known = numbers(form);
        let fits = !lacking.is_empty()
            && numbers(&claim.value).iter().any(|own| !known.contains(own))
            && claim.left.is_none()
            && self.likeness(&form.with(measured), &claim.value).is_same();
        fits.then(|| {
            let names = series(lacking.iter().copied().map(quote_name), "and");
            let why = format!("{} has a number in place of {names}", self.quote(self.span()));
            (
                Verdict::NoAnswer,
                why,
                Some("it is right if a value may be put in; a person should confirm that".to_owned()),
            )
        })
    }
}
