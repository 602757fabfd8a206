//! What a text says that its symbols stand for: "where β = v/c".

use super::{Chain, Formula, Spelling, formula_at};
use crate::math::tree::Expression;
use crate::syntax::{Cursor, Kind};

/// This bounds the work, and how far a formula grows when they are put in.
const MOST_DEFINITIONS: usize = 8;
const MOST_PARTS: usize = 2048;
/// After one of these, `t = T/2` picks out one case.
const CASES: &[&str] =
    &["at", "when", "if", "for", "until", "to", "from", "time", "plane", "point", "line", "position"];

#[derive(Clone, Debug)]
pub(crate) struct Definition {
    pub name: String,
    pub formula: Formula,
}

/// Each `symbol = formula` from the cursor on. One symbol for another is no definition, and a number is one only in a reply.
pub(crate) fn definitions(text: Cursor<'_>, spelling: Spelling<'_>) -> Vec<Definition> {
    let starts_one = |place: &Cursor<'_>| {
        let before = place.back(1);
        let is_apart = match before.kind {
            Kind::Word => spelling.is_word(place.previous()) && !before.is_any(CASES),
            kind => {
                !before.is_operator()
                    && !matches!(kind, Kind::Digits | Kind::Close | Kind::CloseGroup | Kind::Equals)
            }
        };
        is_apart && place.kind() == Kind::Word && matches!(place.nth(1).text.as_ref(), "=" | "≡")
    };
    let read = |place: Cursor<'_>| {
        let chain = Chain::read(formula_at(place, spelling), spelling);
        let name = chain.sides[0].formula.as_ref().ok()?.tree.symbol()?.name.clone();
        let formula = chain.sides.into_iter().nth(1)?.formula.ok()?;
        let is_sound = (!formula.symbols.is_empty() || !spelling.is_key)
            && !formula.symbols.has(&name)
            && formula.tree.symbol().is_none();
        (is_sound && formula.unit.is_none()).then_some(Definition { name, formula })
    };
    text.places()
        .filter(starts_one)
        .take(4 * MOST_DEFINITIONS)
        .filter_map(read)
        .take(MOST_DEFINITIONS)
        .collect()
}

impl Formula {
    /// With each of the definitions put in, in their order.
    pub(crate) fn expanded<'d>(&self, definitions: impl IntoIterator<Item = &'d Definition>) -> Self {
        definitions.into_iter().fold(self.clone(), |formula, Definition { name, formula: meaning }| {
            let size = |tree: &Expression| tree.parts().count();
            let places = formula.tree.symbols().filter(|own| own.name == *name).count();
            match places > 0 && size(&formula.tree) + places * size(&meaning.tree) <= MOST_PARTS {
                true => formula.with(|own| (own == name).then(|| meaning.tree.clone())),
                false => formula,
            }
        })
    }
}
