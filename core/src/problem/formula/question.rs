//! Which symbols a question has.

use std::sync::OnceLock;

use super::account::Account;
use super::declared::{self, Declared};
use super::phrases::follows_noun;
use crate::math::quantity::{Mention, Shape, mentions};
use crate::math::symbol::{ENGLISH, stem_of};
use crate::math::symbolic::{Bound, Spelling, Vocabulary, canonical, concentrations_at, symbols_at};
use crate::math::value::Value;
use crate::model::constants::by_symbol;
use crate::number::Number;
use crate::problem::question_in;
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
    /// Those of its values that have units.
    numbers: Vec<f64>,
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
                && (before.is("is") || !follows_noun(place))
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

/// The name that "energy Ea" and "speed vf" mean. The `mg` of "mass m and weight mg" is a product.
fn run_together(word: Cursor<'_>) -> Option<String> {
    const LONGEST: usize = 4;
    let token = word.peek();
    (token.kind == Kind::Word
        && !token.style.math
        && (2..=LONGEST).contains(&token.text.len())
        && token.text.is_ascii())
    .then_some(())?;
    let (letter, lowered) = token.text.split_at(1);
    let is_subscript = match letter.starts_with(char::is_uppercase) {
        true => lowered.bytes().all(|byte| byte.is_ascii_lowercase()),
        false => ["i", "f", "o", "x", "y", "max", "min"].contains(&lowered),
    };
    let is_product = || word.tokens().iter().any(|own| own.text == letter && own.text != "A");
    (is_subscript && !token.is_any(ENGLISH) && follows_noun(word) && !is_product())
        .then(|| format!("{letter}_{lowered}"))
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

    /// Which bound has an edge that answers it, where it asks for the least of something or the most, and not both.
    pub(crate) fn extreme(&self) -> Option<Bound> {
        let has = |words: &[&str]| {
            self.text
                .split(|c: char| !c.is_alphabetic())
                .any(|own| words.iter().any(|word| own.eq_ignore_ascii_case(word)))
        };
        match (
            has(&["minimum", "minimal", "least", "smallest", "lowest", "shortest", "threshold"]),
            has(&["maximum", "maximal", "greatest", "largest", "highest", "longest"]),
        ) {
            (true, false) => Some(Bound::AtLeast),
            (false, true) => Some(Bound::AtMost),
            _ => None,
        }
    }

    /// Whether it gives any value with a unit.
    pub(super) fn has_quantities(&self) -> bool {
        !self.numbers().is_empty()
    }

    pub(super) fn numbers(&self) -> &[f64] {
        &self.letters().numbers
    }

    /// The value in SI that it gives a symbol, or that of the constant if it says nothing of the letter.
    pub(crate) fn value_of(&self, name: &str) -> Option<f64> {
        let constant = by_symbol(name).map(|own| &own.value);
        let meaning = self.account().meaning(name);
        let is_constant =
            |own: &&Value| meaning.is_none_or(|meaning| meaning.kinds[0] == *own.unit.dimension());
        meaning
            .and_then(|own| own.value)
            .or_else(|| constant.filter(is_constant).map(|own| own.number * own.unit.factor()))
    }

    /// With "theta" spelt as its letter and `Ea` with its subscript, so that each is described as any symbol is.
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
        for at in 0..tokens.len() {
            if let Some(name) = run_together(Cursor::new(&self.text, &tokens).moved_to(at)) {
                tokens[at].respell(Kind::Word, name);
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
            for place in Cursor::new(&self.text, &tokens).places() {
                if given.len() >= MOST_SYMBOLS {
                    break;
                } else if is_symbol(&place) {
                    given.extend(symbols_at(place, spelling).iter().map(String::as_str));
                }
                given.extend(concentrations_at(place, spelling).iter().flatten().map(String::as_str));
            }
            found.retain(|own| own.units().iter().any(|unit| !unit.dimension().is_dimensionless()));
            let numbers = found.iter().filter_map(|own| Some(own.quantity.number()?.value)).collect();
            Letters { given, numbers }
        })
    }

    pub(super) fn account(&self) -> &Account {
        self.account.get_or_init(|| {
            let (tokens, declared) = (self.tokens(), self.declared.as_deref().unwrap_or_default());
            Account::of(Cursor::new(&self.text, &tokens), self.spelling(false), declared, &self.inherited)
        })
    }
}
