//! A formula as a key or an answer. It shares its tokens, its tree and its sample programs with the checker, but not its
//! reader: the checker passes over what it does not understand, and a grade needs every token or none.
//!
//! `words` spells letters as symbols, `pieces` and `grammar` make the tree, and `chain` finds the sides of an equation.
//! `values` and `roots` compare two formulas at sample points, and `dimensions` compares their kinds.

mod chain;
mod complex;
mod definitions;
mod dimensions;
mod grammar;
mod pieces;
mod points;
mod roots;
mod species;
mod tex;
mod values;
mod vectors;
mod wording;
mod words;

pub(crate) use chain::{Bound, Chain, Formula, Side, formula_at};
pub(crate) use definitions::{Definition, definitions};
pub(crate) use dimensions::{Clash, Dimensions, Exponents};
pub(crate) use pieces::{concentrations_at, symbols_at};
pub(crate) use points::has_values;
pub(crate) use roots::are_same_equation;
pub(crate) use tex::{legible, sides_in_tex};
pub(crate) use values::{Likeness, Window, likeness};
pub(crate) use words::{Spelling, Vocabulary, canonical};

use crate::{Diagnostic, Span};

/// Why some tokens are no scalar formula.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Flaw {
    /// A vector, a matrix, a ket, or a list of cases.
    NoScalar,
    /// An integral, a sum, a limit or an operator.
    Calculus,
    Word,
    TwoSigns,
    Number(Box<Diagnostic>),
    /// A bracket with no partner, or a sign with no operand.
    Unfinished,
    UnknownSign,
    TooLong,
}

#[derive(Clone, Debug)]
pub(crate) struct Misread {
    pub span: Span,
    pub flaw: Flaw,
}

impl Flaw {
    fn at(self, span: Span) -> Misread {
        Misread { span, flaw: self }
    }
}
