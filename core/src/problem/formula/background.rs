//! The dimensions of a key's symbols. What the problem says is taken first, then the key's own balance, and then each
//! guess that agrees with both.

use super::FormulaKey;
use super::account::Account;
use crate::Dimension;
use crate::math::symbol::{initial, is_accent};
use crate::math::symbolic::{Clash, Definition, Dimensions, Exponents};
use crate::model::constants::by_symbol;
use crate::model::{customary, nearly_always};
use crate::read::conventions::Conventions;

/// In these nobody need say what the letter is. `h`, `R` and `e` are too often something else.
const CONSTANTS: &[&str] = &["g", "c", "G", "ħ", "k_B", "N_A", "ε_0", "µ_0", "m_e"];

#[derive(Debug)]
pub(crate) struct Background {
    /// With the dimension of a right answer. `Err` if the key itself does not balance, and then no reply is held to it.
    pub dimensions: Result<(Dimensions, Exponents), Imbalance>,
    /// What the key, and then the question, say that a symbol stands for.
    pub definitions: Vec<Definition>,
}

#[derive(Debug)]
pub(crate) enum Imbalance {
    Inside(Clash),
    /// The left side and the right, as far as they are known, and the right over the left.
    Sides(Box<[Option<Dimension>; 2]>, Box<Dimension>),
    /// What the key is, and what is asked for.
    Unasked(Box<[Dimension; 2]>),
    /// Its numbers have units, or its constants are left out.
    Excused,
}

impl Background {
    pub(super) fn of(key: &FormulaKey) -> Self {
        let account = key.question.account();
        // "In terms of" asks for those very symbols.
        let asked = account.definitions.iter().filter(|_| !key.question.text().contains("in terms of"));
        Self { dimensions: solve(key), definitions: key.definitions.iter().chain(asked).cloned().collect() }
    }

    /// That of a right answer, if it is known.
    pub(crate) fn kind(&self) -> Option<Dimension> {
        self.dimensions.as_ref().ok().and_then(|(dimensions, wanted)| dimensions.known(wanted))
    }
}

/// That of the constant that a symbol stands for, where the problem says nothing else of it.
fn constant(name: &str, account: &Account) -> Option<Dimension> {
    // With nothing else to go on, `c` may be any number.
    let is_physics = name.len() > 1 || account.meanings.iter().any(|own| own.is_firm);
    let constant = by_symbol(name)
        .filter(|_| CONSTANTS.contains(&name) && is_physics && account.meaning(name).is_none());
    Some(constant?.dimension())
}

/// `m_2` is what `m_1` is.
fn sibling(name: &str, account: &Account) -> Option<Dimension> {
    let letter = initial(name).filter(|_| !name.contains(is_accent) && account.meaning(name).is_none())?;
    let (usual, siblings) =
        (customary(name)?, account.meanings.iter().filter(|own| initial(&own.name) == Some(letter)));
    siblings.filter(|own| own.is_firm).map(|own| own.kinds[0]).find(|kind| usual.contains(kind))
}

fn solve(key: &FormulaKey) -> Result<(Dimensions, Exponents), Imbalance> {
    let (account, given, symbols) = (key.question.account(), key.question.given(), key.symbols());
    if account.conventions != Conventions::default() || key.forms.iter().any(|own| own.unit.is_some()) {
        return Err(Imbalance::Excused);
    }
    let mut dimensions = account.firm_dimensions();
    // A letter that the question brings in without a word may be a constant of its own.
    let is_unmistakable =
        |name: &&str| !given.has(name) || name.len() > 1 || key.question.text().contains("gravit");
    for name in key.forms.iter().flat_map(|own| own.symbols.names()).filter(is_unmistakable) {
        dimensions.assume(name, constant(name, account).as_slice());
    }
    let wanted = dimensions.of(&key.forms[0].tree).map_err(Imbalance::Inside)?;
    for side in key.forms[1..].iter().chain(&key.left) {
        let own = dimensions.of(&side.tree).map_err(Imbalance::Inside)?;
        let kinds = [&own, &wanted].map(|own| dimensions.known(own));
        dimensions.equate(&wanted, &own).map_err(|ratio| Imbalance::Sides(kinds.into(), ratio.into()))?;
    }
    let stated = dimensions.known(&wanted);
    for own in account.meanings.iter().filter(|own| !own.is_firm) {
        dimensions.assume(&own.name, &own.kinds);
    }
    for name in symbols.names().chain(given.names()) {
        dimensions.assume(name, constant(name, account).or_else(|| sibling(name, account)).as_slice());
    }
    let is_asked =
        key.is_alone && key.is_labelled && key.left.as_ref().is_none_or(|left| left.tree.symbol().is_some());
    let fits = is_asked && account.asked.iter().any(|&kind| dimensions.equate(&wanted, &kind.into()).is_ok());
    // A letter's custom comes last, and only among symbols that are known to be physical.
    for name in symbols
        .names()
        .filter(|name| account.meaning(name).is_none() && account.meanings.iter().any(|own| own.is_firm))
    {
        dimensions.assume(name, nearly_always(name).filter(|kind| !kind.is_dimensionless()).as_slice());
    }
    let label = key.left.as_ref().and_then(|left| left.tree.symbol()).map(|own| own.name.as_str());
    let is_undescribed = label.is_none_or(|name| account.meaning(name).is_none());
    let Some((own, &asked)) =
        stated.zip(account.asked.first()).filter(|_| is_asked && !fits && is_undescribed)
    else {
        return Ok((dimensions, wanted));
    };
    // A label in an unusual letter may name something else than what was asked for.
    let is_usual =
        |name| customary(name).is_some_and(|usual| account.asked.iter().any(|kind| usual.contains(kind)));
    Err(if label.is_none_or(is_usual) { Imbalance::Unasked([own, asked].into()) } else { Imbalance::Excused })
}
