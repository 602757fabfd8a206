//! A formula as a reply states it, and which side of its chain is the answer.

use crate::math::symbolic::{
    Chain, Definition, Flaw, Formula, Misread, Side, Spelling, Vocabulary, Window, likeness,
};
use crate::read::labels::Label;
use crate::units::Notation;
use crate::{Code, Diagnostic, Span};

/// How far the decimals of two formulas in one reply may differ.
const RESTATED: Window = [0.98, 1.02];

/// All that the search for an answer may know of the formulas among the keys: their symbols, but not their form.
#[derive(Clone, Debug, Default)]
pub(crate) struct Symbols {
    /// Those of the keys, with their labels, and of the question.
    pub known: Vocabulary,
    /// Those that a right answer is in.
    pub wanted: Vocabulary,
    /// Otherwise a closing `!` only exclaims.
    pub has_factorials: bool,
    /// Whether some other key is a quantity.
    pub has_quantities: bool,
}

impl Symbols {
    pub(crate) fn spelling<'a>(&'a self, notation: &'a Notation, is_latex: bool) -> Spelling<'a> {
        Spelling {
            known: &self.known,
            notation,
            is_key: false,
            is_latex,
            has_factorials: self.has_factorials,
        }
    }

    /// Whether each letter of a text is one of them, so that `2F` has no unit.
    pub(crate) fn spell(&self, text: &str) -> bool {
        let mut letters = text.chars().filter(|c| c.is_alphabetic()).peekable();
        letters.peek().is_some()
            && letters.all(|letter| self.known.names().any(|name| name.starts_with(letter)))
    }

    /// Whether a formula is in the symbols that are wanted, give or take their subscripts.
    pub(super) fn want(&self, formula: &Formula) -> bool {
        let letter = |name: &str| name.chars().next();
        let is_wanted = |name: &str| {
            self.wanted.has(name)
                || !self.known.has(name) && self.wanted.names().any(|wanted| letter(wanted) == letter(name))
        };
        !formula.symbols.is_empty() && formula.symbols.names().all(is_wanted)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct WrittenFormula {
    pub chain: Chain,
    /// The index of the side that is the answer. Those before it are working, and those after it say the same in other terms.
    pub outcome: usize,
    pub label: Option<Label>,
    /// From a "where" after it.
    pub definitions: Vec<Definition>,
}

impl WrittenFormula {
    /// The last side in the symbols that are wanted, or failing that in those that are known, or in any.
    pub(super) fn of(chain: Chain, label: Option<Label>, symbols: &Symbols) -> Self {
        let sides = &chain.sides;
        let is_value =
            |own: &Formula| own.symbols.is_empty() && (own.unit.is_some() || own.decimals().next().is_some());
        // The first side is a label, unless it is `\sqrt{2gh} = v` or `\sqrt{2gh} ≈ 4.4`.
        let is_reversed = matches!(&sides[..], [Side { formula: Ok(first), .. }, Side { formula: Ok(last), .. }]
            if first.tree.symbol().is_none() && (is_value(last) || last.tree.symbol().is_some() && !symbols.want(last)));
        let last_that = |fits: &dyn Fn(&Formula) -> bool| {
            (usize::from(!is_reversed)..sides.len())
                .rev()
                .find(|&at| sides[at].formula.as_ref().is_ok_and(fits))
        };
        // `x = a = 0` ends in its answer, and nothing that is not understood may be passed over.
        let is_closed = sides[sides.len() - 1]
            .formula
            .as_ref()
            .map_or(true, |last| last.symbols.is_empty() && !is_value(last));
        let outcome = last_that(&|own| symbols.want(own))
            .or_else(|| last_that(&|own| !own.symbols.is_empty() && own.symbols.is_within(&symbols.known)))
            .or_else(|| last_that(&|own| !own.symbols.is_empty()))
            .filter(|_| !is_closed);
        Self { outcome: outcome.unwrap_or(sides.len() - 1), chain, label, definitions: Vec::new() }
    }

    pub(crate) fn side(&self) -> &Side {
        &self.chain.sides[self.outcome]
    }

    pub(crate) fn formula(&self) -> Option<&Formula> {
        self.side().formula.as_ref().ok()
    }

    pub(crate) fn span(&self) -> Span {
        self.side().span
    }

    /// Why the side that is the answer cannot be read.
    pub(crate) fn misreading(&self, reply: &str) -> Option<Diagnostic> {
        let Misread { span, flaw } = self.side().formula.as_ref().err()?;
        Some(match flaw {
            Flaw::Number(fault) => (**fault).clone(),
            _ => Diagnostic::error(Code::NumberUnreadable, *span, self.side().describe(flaw, *span, reply)),
        })
    }

    /// Whether more than a name stands before the answer.
    pub(super) fn is_worked_out(&self) -> bool {
        self.chain.sides[..self.outcome]
            .iter()
            .flat_map(|side| &side.formula)
            .any(|own| own.tree.symbol().is_none())
    }

    pub(crate) fn has_symbols(&self) -> bool {
        self.formula().is_some_and(|own| !own.symbols.is_empty())
    }

    /// Whether the sides that are their answers are the same.
    pub(crate) fn agrees_with(&self, other: &Self) -> bool {
        let are_same = |(own, other): (&Formula, &Formula)| {
            let value = |formula: &Formula| formula.tree.constant();
            value(own).is_some() && value(own) == value(other)
                || likeness(&own.tree, &other.tree, RESTATED, &Vocabulary::default()).is_same()
        };
        self.formula().zip(other.formula()).is_some_and(are_same)
    }

    /// Whether both may answer one question, and differ. Under labels, they need the same symbols for that.
    pub(super) fn rivals(&self, other: &Self) -> bool {
        let Some((own, theirs)) = self.formula().zip(other.formula()) else { return false };
        let are_alike = own.symbols.is_like(&theirs.symbols);
        let may_answer_one = match (&self.label, &other.label) {
            (None, None) => own.symbols.meets(&theirs.symbols),
            (Some(first), Some(second)) => first == second && are_alike,
            _ => are_alike,
        };
        may_answer_one && !self.agrees_with(other)
    }
}
