//! What a problem expects, part by part, for those who show it or make up replies to it.

use super::{Key, Problem};
use crate::answer::{Answer, Sought, final_answer};
use crate::math::symbolic::{Bound, Formula};
use crate::syntax::with_partners;
use crate::{Dimension, Quantity};

/// One part of a right answer.
pub enum Expected {
    /// With its unit.
    Quantity(Quantity),
    /// Or an equation.
    Formula(ExpectedFormula),
}

/// A formula or an equation that is right.
pub struct ExpectedFormula {
    /// The left side and its sign, where a reply needs them.
    lead: String,
    /// The right side, as the problem has it.
    value: String,
    /// That of a right answer, if the problem says enough.
    pub dimension: Option<Dimension>,
}

impl ExpectedFormula {
    /// A right reply.
    pub fn reply(&self) -> String {
        format!("{}{}", self.lead, self.value)
    }

    /// A wrong one, with `before` and `after` around the bracketed value.
    pub fn altered(&self, before: &str, after: &str) -> String {
        // Zero times anything would still be right.
        let value = if self.value == "0" { "1" } else { &self.value };
        format!("{}{before}({value}){after}", self.lead)
    }
}

impl Key {
    fn expected(&self) -> Expected {
        let Some(formula) = &self.formula else { return Expected::Quantity(self.quantity()) };
        let left = formula.left.as_ref().filter(|_| !formula.is_labelled || formula.bound.is_some());
        let sign = formula.bound.map_or(" = ", |bound| if bound == Bound::AtLeast { " >= " } else { " <= " });
        let written = |own: &Formula| {
            let span = own.unit.as_ref().map_or(own.tree.span, |unit| own.tree.span.to(unit.span));
            with_partners(span, &formula.source).of(&formula.source).to_owned()
        };
        Expected::Formula(ExpectedFormula {
            lead: left.map(|left| written(left) + sign).unwrap_or_default(),
            value: written(&formula.forms[0]),
            dimension: formula.background().kind(),
        })
    }
}

impl Problem {
    /// [`Problem::answers`], with its formulas in their places.
    pub(crate) fn expected(&self) -> Vec<Expected> {
        self.best_keys().into_iter().map(Key::expected).collect()
    }

    /// [`Problem::key_texts`] for a page: each formula is in LaTeX, between `\(` and `\)`.
    pub(crate) fn key_markup(&self) -> Vec<String> {
        let markup = |key: &Key| {
            key.formula.as_ref().map_or_else(|| key.text.clone(), |own| format!(r"\({}\)", own.tex()))
        };
        self.shown_keys().map(markup).collect()
    }

    /// The tolerance of its formulas, in words.
    pub(crate) fn describe_decimals(&self) -> String {
        format!("the same formula, with any decimal {}", self.tolerance.describe_decimals())
    }

    /// How a formula that is typed for it is read, in LaTeX, or why it is not. Neither gives the key away.
    pub(crate) fn read_formula(&self, typed: &str) -> Result<String, String> {
        let reply = format!("Final answer: {typed}");
        match self.seek(|sought| final_answer(&reply, Sought { has_parts: false, ..sought }, &self.settings))
        {
            Answer::Value(value) => match value.formula {
                Some(own) => {
                    own.misreading(&reply).map_or_else(|| Ok(own.chain.tex()), |fault| Err(fault.message))
                }
                None => Err("this is a quantity, and no formula".to_owned()),
            },
            Answer::Hedge { why, .. } | Answer::Missing { why, .. } => Err(why),
        }
    }
}
