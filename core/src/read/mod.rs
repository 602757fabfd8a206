//! What a token is in running text: a unit or a symbol, part of a chemical formula, the edge of an equation, or a
//! word that says what a symbol stands for.

pub(crate) mod aspect;
pub(crate) mod chains;
pub(crate) mod conventions;
pub(crate) mod declarations;
pub(crate) mod degrees;
pub(crate) mod descriptions;
pub(crate) mod edges;
pub(crate) mod givens;
pub(crate) mod glossary;
mod in_text;
pub(crate) mod labels;
pub(crate) mod letters;
pub(crate) mod namings;
pub(crate) mod nouns;
mod operators;
mod passage;
mod shorthand;
pub(crate) mod sides;
pub(crate) mod silences;
mod stated_units;
pub(crate) mod substances;
pub(crate) mod tables;
mod words;

pub(crate) use in_text::InText;
pub(crate) use passage::Passage;

use crate::math::formula::{self, Edges, Statement};
use crate::syntax::Cursor;
use crate::units::Notation;

/// The formulas and the lone symbols of a block. `names` are the words that are one symbol each.
pub(crate) fn statements(text: Cursor<'_>, notation: &Notation, names: &[String]) -> Vec<Statement> {
    formula::statements(
        text,
        notation,
        names,
        Edges { opens: edges::opens_formula, closes: edges::closes_formula },
    )
}
