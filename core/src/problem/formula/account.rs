//! What a problem says of its symbols, read as a document's words are.

use super::phrases::{asked_kinds, subject_kinds};
use crate::math::formula::Statement;
use crate::math::symbolic::{Definition, Dimensions, Spelling, canonical, definitions};
use crate::math::tree::{Expression, Form};
use crate::model::customary;
use crate::read::conventions::{Conventions, conventions};
use crate::read::descriptions::{Wording, descriptions};
use crate::read::statements;
use crate::syntax::Cursor;
use crate::{Dimension, Quantity};

/// What a symbol may be, the likeliest first.
#[derive(Debug)]
pub(super) struct Meaning {
    pub name: String,
    pub kinds: Vec<Dimension>,
    /// Whether the first is beyond doubt.
    pub is_firm: bool,
    /// In SI.
    pub value: Option<f64>,
}

#[derive(Debug)]
pub(super) struct Account {
    /// The firmest first, and one for each name.
    pub meanings: Vec<Meaning>,
    /// What the answer may be, if just one thing is asked for.
    pub asked: Vec<Dimension>,
    pub definitions: Vec<Definition>,
    pub conventions: Conventions,
}

impl Meaning {
    fn declared((name, kind): &(String, Dimension)) -> Self {
        Self { name: name.clone(), kinds: vec![*kind], is_firm: true, value: None }
    }

    /// From `m = 2 kg`.
    fn valued(statement: &Statement) -> Option<Self> {
        let last = statement.sides.last().filter(|last| !last.has_symbols())?;
        let is_value = |part: &&Expression| matches!(part.form, Form::Measured(..)) && part.span == last.span;
        let (name, (number, unit)) =
            (&statement.sides[0].symbol()?.name, last.parts().find(is_value)?.lone()?);
        let value = Quantity::new(number.constant()?, unit?.clone()).si_value();
        Some(Self { value: Some(value), ..Self::declared(&(canonical(name), *unit?.dimension())) })
    }

    /// From a noun, whose `kinds` are in order. The symbol's letter picks among them, and must bear out a noun further off.
    fn described(statement: &Statement, wording: Wording, mut kinds: Vec<Dimension>) -> Option<Self> {
        let name = canonical(&statement.subject()?.name);
        let usual = customary(&name).unwrap_or_default();
        kinds.sort_by_key(|kind| !usual.contains(kind));
        let is_usual = usual.contains(kinds.first()?);
        let has_rival = kinds.iter().any(|kind| *kind != kinds[0] && usual.contains(kind) == is_usual);
        let is_firm = !has_rival && (wording <= Wording::Defined || is_usual);
        (is_usual || wording <= Wording::Beside).then_some(Self { name, kinds, is_firm, value: None })
    }
}

impl Account {
    /// The problem's `own` table beats its question, and that beats the table of its `project`.
    pub(super) fn of(
        text: Cursor<'_>,
        spelling: Spelling<'_>,
        own: &[(String, Dimension)],
        project: &[(String, Dimension)],
    ) -> Self {
        let statements = statements(text, spelling.notation, &[]);
        let mut said = descriptions(text, &statements, spelling.notation);
        said.sort_by_key(|description| description.wording);
        let described = said.into_iter().filter_map(|mut said| {
            said.kinds.sort_by(|a, b| b.1.total_cmp(&a.1));
            Meaning::described(
                &statements[said.statement],
                said.wording,
                said.kinds.iter().map(|&(kind, _)| kind).collect(),
            )
        });
        let equated = statements.iter().filter(|statement| statement.is_lone()).filter_map(|statement| {
            Meaning::described(
                statement,
                Wording::Beside,
                subject_kinds(text.moved_to(statement.tokens.start))?,
            )
        });
        let stated = statements.iter().filter_map(Meaning::valued).chain(described).chain(equated);
        let mut meanings: Vec<Meaning> = Vec::new();
        for meaning in
            own.iter().map(Meaning::declared).chain(stated).chain(project.iter().map(Meaning::declared))
        {
            if meanings.iter().all(|known| known.name != meaning.name) {
                meanings.push(meaning);
            }
        }
        Self {
            meanings,
            asked: asked_kinds(text),
            definitions: definitions(text, spelling),
            conventions: conventions(text, &statements),
        }
    }

    pub(super) fn meaning(&self, name: &str) -> Option<&Meaning> {
        self.meanings.iter().find(|own| own.name == name)
    }

    pub(super) fn firm_dimensions(&self) -> Dimensions {
        let mut dimensions = Dimensions::default();
        self.meanings
            .iter()
            .filter(|own| own.is_firm)
            .for_each(|own| dimensions.assume(&own.name, &own.kinds[..1]));
        dimensions
    }
}
