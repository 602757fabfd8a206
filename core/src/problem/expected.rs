//! What a problem expects, part by part, for those who show it or make up replies to it.

use super::{Key, Matching, Problem};
use crate::answer::{Answer, Sought, final_answer};
use crate::math::symbolic::{Bound, Formula};
use crate::syntax::{Kind, tokenize_symbols, with_partners};
use crate::wording::with_figures;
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

fn without_markup(label: &str) -> String {
    if !label.contains(['\\', '{', '*']) {
        return label.replace('$', "").trim().to_owned();
    }
    let tokens = tokenize_symbols(label);
    let words = tokens
        .iter()
        .filter(|token| !token.is_box() && !matches!(token.kind, Kind::OpenGroup | Kind::CloseGroup));
    let spelled: String =
        words.flat_map(|token| [if token.spaced { " " } else { "" }, &token.text]).collect();
    spelled.trim().to_owned()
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
        let markup = |key: &Key| match (&key.formula, self.marks.figures) {
            (Some(formula), _) => format!(r"\({}\)", formula.tex()),
            (None, Some(count)) if key.reach.is_none() && key.label.is_none() => {
                format!("{} {}", with_figures(key.number, count), key.units[0]).trim_end().to_owned()
            }
            (None, _) => key.text.clone(),
        };
        self.shown_keys().map(markup).collect()
    }

    /// Whether a reply must give its parts in the key's order.
    pub(crate) fn is_ordered(&self) -> bool {
        self.matching == Matching::Ordered
    }

    /// What each of [`Problem::expected`] is called: by its label, by its letter in the question, or by its number.
    pub(crate) fn part_names(&self) -> Vec<String> {
        let keys = self.best_keys();
        let letters = || ('a'..='z').take(keys.len()).map(|letter| format!("({letter})"));
        let question = self.question().unwrap_or_default();
        let is_lettered = letters().all(|letter| question.contains(&letter[1..]));
        let name = |(index, key): (usize, &&Key)| {
            let label = key.label.as_ref().and(key.text.split_once(['=', '≈', ':']));
            let label = label.map(|(label, _)| without_markup(label));
            label
                .or_else(|| letters().nth(index).filter(|_| is_lettered))
                .unwrap_or_else(|| (index + 1).to_string())
        };
        keys.iter().enumerate().map(name).collect()
    }

    /// The same problem, with its tolerance described as a student needs it.
    pub(crate) fn for_students(&self) -> Self {
        let mut problem = self.clone();
        problem.tolerance.is_for_students = true;
        problem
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
