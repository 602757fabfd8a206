//! Which symbols a question has, and what it says of them.

use std::sync::OnceLock;

use super::declared::{self, Declared};
use crate::math::quantity::{Mention, Shape, mentions};
use crate::math::symbol::stem_of;
use crate::math::symbolic::{
    Definition, Dimensions, Spelling, Vocabulary, canonical, definitions, symbols_at,
};
use crate::math::tree::{Expression, Form};
use crate::model::customary;
use crate::number::Number;
use crate::problem::{asked, question_in};
use crate::read::conventions::{Conventions, conventions};
use crate::read::descriptions::{Wording, descriptions};
use crate::read::statements;
use crate::record::Record;
use crate::syntax::{Cursor, Kind, Token, Usage, letter_named, tokenize_symbols};
use crate::units::Notation;
use crate::{Diagnostic, Dimension, Settings};

/// Of a longer question, only the start is read.
const LONGEST: usize = 16 << 10;
/// This bounds the work on each letter of a reply.
const MOST_SYMBOLS: usize = 256;

#[derive(Debug)]
pub(crate) struct Question {
    text: String,
    notation: Notation,
    /// The problem's own table. A fault in it matters only once a key turns out to be a formula.
    declared: Result<Declared, Diagnostic>,
    /// That of the project's settings.
    inherited: Declared,
    letters: OnceLock<Letters>,
    account: OnceLock<Account>,
}

#[derive(Debug)]
struct Letters {
    given: Vocabulary,
    has_quantities: bool,
}

/// What a symbol may be, the likeliest first.
#[derive(Debug)]
pub(super) struct Meaning {
    pub name: String,
    pub kinds: Vec<Dimension>,
    /// Whether the first is beyond doubt.
    pub is_firm: bool,
    pub has_value: bool,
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

/// Whether a token outside mathematics is a symbol, and no article, no unit and no letter of an option.
fn is_plain_symbol(place: Cursor<'_>) -> bool {
    let (before, token, next) = (place.back(1), place.peek(), place.nth(1));
    let is_long =
        |word: &Token<'_>| word.kind == Kind::Word && !word.style.math && !word.looks_like_variable();
    let opens_sentence =
        before.is_break() || matches!(before.kind, Kind::End | Kind::Period | Kind::Stop | Kind::Colon);
    let is_article = match token.text.as_ref() {
        "a" => {
            (is_long(next) || next.kind == Kind::Digits)
                && !next.is_any(&["and", "is", "of", "in", "for", "to", "from"])
        }
        "A" | "I" => opens_sentence && next.spaced && !next.is_equals(),
        _ => false,
    };
    let is_option = matches!(token.text.as_bytes(), [b'A'..=b'J' | b'a'..=b'e'])
        && (next.is_glued(Kind::Close) && !before.is_glued(Kind::Open)
            || next.kind == Kind::Period && before.is_break());
    let is_initial = next.is_glued(Kind::Period) && place.nth(2).is_glued(Kind::Word)
        || before.kind == Kind::Period && !token.spaced;
    let is_worked =
        [before, next].iter().any(|own| own.is_equals() || own.is_operator() && own.kind != Kind::Minus);
    (token.looks_like_variable() || is_worked) && !is_article && !is_option && !is_initial
}

impl Question {
    pub(crate) fn of(record: &Record<'_>, settings: &Settings) -> Self {
        let text = question_in(record).map_or("", |text| text.as_str());
        Self {
            text: text[..text.floor_char_boundary(LONGEST)].to_owned(),
            notation: settings.notation.clone(),
            declared: record
                .get("symbols")
                .map_or(Ok(Vec::new()), |node| declared::read(node, &settings.notation)),
            inherited: settings.symbols.iter().map(|(name, kind)| (canonical(name), *kind)).collect(),
            letters: OnceLock::new(),
            account: OnceLock::new(),
        }
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn table(&self) -> Result<&Declared, Diagnostic> {
        self.declared.as_ref().map_err(Clone::clone)
    }

    pub(super) fn declares(&self, name: &str) -> bool {
        self.declared.iter().flatten().any(|(own, _)| own == name)
    }

    pub(super) fn spelling(&self, is_latex: bool) -> Spelling<'_> {
        Spelling {
            known: self.given(),
            notation: &self.notation,
            is_key: true,
            is_latex,
            has_factorials: true,
        }
    }

    /// Its symbols, and those of the problem's table.
    pub(crate) fn given(&self) -> &Vocabulary {
        &self.letters().given
    }

    /// What the problem itself says that a symbol is.
    pub(crate) fn stated_kind(&self, name: &str) -> Option<Dimension> {
        self.account().meaning(name).map(|own| own.kinds[0])
    }

    /// Whether it gives any value with a unit.
    pub(super) fn has_quantities(&self) -> bool {
        self.letters().has_quantities
    }

    /// With "theta" spelt as its letter, so that it is described as any symbol is.
    fn tokens(&self) -> Vec<Token<'_>> {
        let mut tokens = tokenize_symbols(&self.text);
        for token in tokens.iter_mut().filter(|token| token.kind == Kind::Word && !token.style.math) {
            let (stem, scripts) = stem_of(&token.text);
            if let Some(letter) = letter_named(stem)
                .filter(|letter| !letter.is_ascii() && !"ÅΩ".contains(*letter) || stem == "Omega")
            {
                let spelt = format!("{letter}{scripts}");
                token.respell(Kind::Word, spelt);
            }
        }
        tokens
    }

    fn letters(&self) -> &Letters {
        self.letters.get_or_init(|| {
            let words = self.inherited.iter().filter(|(name, _)| stem_of(name).0.chars().count() > 1);
            let declared: Vocabulary =
                self.declared.iter().flatten().chain(words).map(|(name, _)| name.as_str()).collect();
            let spelling = Spelling {
                known: &declared,
                notation: &self.notation,
                is_key: true,
                is_latex: false,
                has_factorials: true,
            };
            let mut tokens = self.tokens();
            let mut found = mentions(Cursor::new(&self.text, &tokens), &self.notation);
            found.retain(|own| own.shape == Shape::Alone && own.quantity.has_unit());
            let has = |own: &Mention, wanted: fn(&Token<'_>) -> bool| {
                !own.quantity.number().is_some_and(Number::is_coefficient)
                    || tokens[own.tokens.clone()]
                        .iter()
                        .any(|token| token.kind == Kind::Word && wanted(token))
            };
            // The `m` of `2m` is a mass, that of `2 m` a metre, and that of `$2 m$` either.
            found.retain(|own| has(own, |word| word.spaced || word.style.upright || word.text.len() > 1));
            let sure = found.iter().filter(|own| {
                has(own, |word| !word.is_italic() || word.is_set_apart || word.text.starts_with('°'))
            });
            let units: Vec<usize> = sure.flat_map(|own| own.tokens.clone()).collect();
            units.into_iter().for_each(|at| tokens[at].style.usage = Usage::Unit);
            let is_symbol = |place: &Cursor<'_>| {
                let token = place.peek();
                token.kind == Kind::Word
                    && !token.is_declared_unit()
                    && (token.is_italic() || !token.style.math && is_plain_symbol(*place))
            };
            let mut given = declared.clone();
            for place in Cursor::new(&self.text, &tokens).places().filter(is_symbol) {
                if given.len() < MOST_SYMBOLS {
                    given.extend(symbols_at(place, spelling).iter().map(String::as_str));
                }
            }
            let has_quantities =
                found.iter().flat_map(|own| own.units()).any(|unit| !unit.dimension().is_dimensionless());
            Letters { given, has_quantities }
        })
    }

    pub(super) fn account(&self) -> &Account {
        self.account.get_or_init(|| {
            let tokens = self.tokens();
            let text = Cursor::new(&self.text, &tokens);
            let statements = statements(text, &self.notation, &[]);
            let firm = |name: &str, kind, has_value| Meaning {
                name: canonical(name),
                kinds: vec![kind],
                is_firm: true,
                has_value,
            };
            let declared = self.declared.iter().flatten().map(|(name, kind)| firm(name, *kind, false));
            let valued = statements.iter().filter_map(|statement| {
                let is_value = |part: &&Expression| matches!(part.form, Form::Measured(..));
                let last = statement.sides.last().filter(|last| !last.has_symbols())?;
                let (_, unit) =
                    last.parts().find(is_value).filter(|value| value.span == last.span)?.lone()?;
                Some(firm(&statement.sides[0].symbol()?.name, *unit?.dimension(), true))
            });
            let mut said = descriptions(text, &statements, &self.notation);
            said.sort_by_key(|own| own.wording);
            let described = said.into_iter().filter_map(|own| {
                let name = canonical(&statements[own.statement].subject()?.name);
                let (usual, mut kinds) = (customary(&name).unwrap_or_default(), own.kinds);
                kinds.sort_by(|a, b| {
                    usual.contains(&b.0).cmp(&usual.contains(&a.0)).then(b.1.total_cmp(&a.1))
                });
                let is_usual = usual.contains(&kinds.first()?.0);
                let has_rival =
                    kinds.iter().any(|(kind, _)| *kind != kinds[0].0 && usual.contains(kind) == is_usual);
                let is_firm = !has_rival && (own.wording <= Wording::Defined || is_usual);
                // A noun further off is often another thing's.
                (is_usual || own.wording <= Wording::Beside).then(|| Meaning {
                    name,
                    kinds: kinds.into_iter().map(|(kind, _)| kind).collect(),
                    is_firm,
                    has_value: false,
                })
            });
            let inherited = self.inherited.iter().map(|(name, kind)| firm(name, *kind, false));
            let mut meanings: Vec<Meaning> = Vec::new();
            for meaning in declared.chain(valued).chain(described).chain(inherited) {
                if meanings.iter().all(|known| known.name != meaning.name) {
                    meanings.push(meaning);
                }
            }
            Account {
                meanings,
                asked: asked::kinds(text),
                definitions: definitions(text, self.spelling(false)),
                conventions: conventions(text, &statements),
            }
        })
    }
}

impl Account {
    pub(super) fn firm_dimensions(&self) -> Dimensions {
        let mut dimensions = Dimensions::default();
        self.meanings
            .iter()
            .filter(|own| own.is_firm)
            .for_each(|own| dimensions.assume(&own.name, &own.kinds[..1]));
        dimensions
    }

    pub(super) fn meaning(&self, name: &str) -> Option<&Meaning> {
        self.meanings.iter().find(|own| own.name == name)
    }
}
