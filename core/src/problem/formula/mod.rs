//! Keys that are formulas or equations, and what their problem says of their symbols.

mod account;
mod background;
mod declared;
mod lint;
mod phrases;
mod question;
mod reading;

use std::sync::{Arc, OnceLock};

pub(crate) use background::Background;
pub(super) use question::Question;
pub(super) use reading::{Value, values};

use crate::Dimension;
use crate::answer::Symbols;
use crate::math::symbolic::{Bound, Definition, Formula, Vocabulary, sides_in_tex};
use crate::math::tree::{Expression, Form, Operator};
use crate::model::constants::by_symbol;

/// How many values a key with a formula may list. Formulas have no order to search by, so each meets every answer.
pub(super) const MOST_VALUES: usize = 32;

#[derive(Debug)]
pub(crate) struct FormulaKey {
    /// The text that its spans are in.
    pub source: String,
    /// The first side of an equation, unless it is only a name in words or in notation that is not read.
    pub left: Option<Formula>,
    /// Each side after that, since a reply may stop at any of them. There is at least one.
    pub forms: Vec<Formula>,
    /// Whether the left side only names the answer, so that a reply may leave it out.
    pub is_labelled: bool,
    /// In place of the `=` after the left side.
    pub bound: Option<Bound>,
    /// From a "where" after it.
    definitions: Vec<Definition>,
    pub question: Arc<Question>,
    /// Whether it is all that its question asks for.
    is_alone: bool,
    /// Most right replies need none of it.
    background: OnceLock<Background>,
}

/// Whether a left side names something, as `v`, `ω^2`, `ΔE/E` and `C_p - C_v` do, and `9f_1`, `x + y` and `pV` do not.
fn is_label(left: &Formula, right: &Formula, question: &Question) -> bool {
    let works = |part: &Expression| match part.form {
        Form::Negated(_) | Form::Binary(Operator::Add, _) => true,
        Form::Binary(Operator::Multiply, _) => {
            part.span == left.tree.span && !question.text().contains("product")
        }
        _ => false,
    };
    // `V_1/T_1 = V_2/T_2` is a law, of which one side says nothing.
    let has_twin = |name: &str| {
        right.symbols.names().any(|own| own != name && own.split('_').next() == name.split('_').next())
    };
    let is_mirrored = left.symbols.len() > 1 && left.symbols.names().all(has_twin);
    let is_plain = left.tree.operands().next().is_none() && !left.tree.parts().any(works);
    let is_own = left.tree.symbols().next().is_some_and(|first| !right.symbols.has(&first.name));
    !right.symbols.is_empty() && (left.tree.symbol().is_some() || is_plain && is_own && !is_mirrored)
}

impl FormulaKey {
    pub(crate) fn background(&self) -> &Background {
        self.background.get_or_init(|| Background::of(self))
    }

    fn formulas(&self) -> impl Iterator<Item = &Formula> {
        self.left.iter().chain(&self.forms)
    }

    /// Those of all its sides.
    pub(crate) fn symbols(&self) -> Vocabulary {
        self.formulas().flat_map(|own| own.symbols.names()).collect()
    }

    /// The symbols of one of its forms that the question does not name, and that are no constants.
    pub(crate) fn strangers<'k>(&'k self, form: &'k Formula) -> impl Iterator<Item = &'k str> {
        let given = self.question.given();
        let is_named = move |name: &str| {
            // `dx/dt` and `f(x)` are named by their letters.
            let are_letters_given =
                name.chars().all(|c| !c.is_alphabetic() || given.has(c.encode_utf8(&mut [0; 4])));
            given.has(name)
                || by_symbol(name).is_some()
                || ["i", "j", "k"].contains(&name)
                || are_letters_given && !name.contains('_')
        };
        let has_question = !given.is_empty() && !self.question.text().is_empty();
        form.symbols.names().filter(move |name| has_question && !is_named(name))
    }

    /// Whether a right answer is of this kind. `None` if the problem does not say.
    pub(crate) fn is_of_kind(&self, kind: &Dimension) -> Option<bool> {
        let is_asked = || (self.is_alone && self.question.account().asked.contains(kind)).then_some(true);
        self.background().kind().map(|own| own == *kind).or_else(is_asked)
    }

    /// In LaTeX, as it was read.
    pub(crate) fn tex(&self) -> String {
        sides_in_tex(self.formulas(), self.bound)
    }

    /// Adds what the search for an answer may know of it.
    pub(super) fn tell(&self, symbols: &mut Symbols) {
        let meanings = self.definitions.iter().map(|own| &own.formula);
        symbols.known.extend(self.formulas().chain(meanings).flat_map(|own| own.symbols.names()));
        symbols.known.extend(self.question.given().names());
        let wanted = self.left.iter().filter(|_| !self.is_labelled).chain(&self.forms);
        symbols.wanted.extend(wanted.flat_map(|own| own.symbols.names()));
        symbols.has_factorials |=
            self.formulas().flat_map(|own| own.tree.parts()).any(Expression::is_factorial);
    }
}
