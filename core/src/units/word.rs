//! Words to named units. In order: the project's own units, names of several words, ambiguous
//! spellings, symbols, names, run-together products, and slips of case.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::ambiguity::{self, Ambiguity, When};
use super::cyrillic;
use super::exponent::power_sign;
use super::fault::Fault;
use super::irregular::{common_symbols, repairs, split};
use super::notation::Region;
use super::parser::{Parsed, Parser};
use super::prefix::Prefix;
use super::table::{Named, TABLE, name_key, phrase_stem};
use super::{Atom, Dimension, Power, Term};
use crate::syntax::{Cursor, Kind, Token};

const LONGEST_NAME: usize = 4;
const LONGEST_WORD: usize = 40;

const ELECTRIC: &[&str] = &["V", "A"];
const GENERATED: &[&str] = &["W", "Wh", "J"];
/// Subscripts, and the units that take them.
#[rustfmt::skip]
const QUALIFIERS: &[(&str, &[&str])] = &[
    ("rms", ELECTRIC), ("RMS", ELECTRIC), ("dc", ELECTRIC), ("DC", ELECTRIC), ("ac", ELECTRIC), ("AC", ELECTRIC),
    ("pp", ELECTRIC), ("pk", ELECTRIC), ("peak", ELECTRIC), ("eff", ELECTRIC), ("e", GENERATED), ("el", GENERATED),
    ("th", GENERATED), ("abs", &["Pa", "bar"]),
];

pub(super) enum Meaning {
    Atom(Atom),
    Ambiguous(&'static Ambiguity),
    RunTogether(Vec<Named>),
    /// Each is a possible repair.
    Miscased(Vec<Named>),
}

pub(super) struct Found<'t> {
    pub meaning: Meaning,
    pub end: Cursor<'t>,
}

impl Found<'_> {
    pub(super) fn named(&self) -> Option<Named> {
        match self.meaning {
            Meaning::Atom(Atom::Named(named)) => Some(named),
            _ => None,
        }
    }

    pub(super) fn dimension(&self) -> Option<Dimension> {
        match &self.meaning {
            Meaning::Atom(atom) => Some(atom.measure().dimension),
            _ => None,
        }
    }
}

struct Usual {
    named: Named,
    may_begin_name: bool,
}

/// The common symbols that mean the same wherever they stand. Most units are of these, and need one search only.
static USUAL: LazyLock<FxHashMap<String, Usual>> = LazyLock::new(|| {
    let is_fixed = |(word, named): &(String, Named)| {
        TABLE.symbol(word) == Some(*named)
            && !named.row().is_informal(word)
            && lone_prefix(word).is_none()
            && ambiguity::find(word, |when| when != When::Alone).is_none()
    };
    let entry = |(word, named): (String, Named)| {
        let may_begin_name = TABLE.begins_name(&phrase_stem(&word));
        (word, Usual { named, may_begin_name })
    };
    common_symbols().filter(is_fixed).map(entry).collect()
});

fn terms_of(reading: &str) -> Vec<Term> {
    let term = |factor: &str| {
        let (spelling, power) =
            factor.strip_suffix("^-1").map_or((factor, Power::ONE), |base| (base, -Power::ONE));
        Some(Term { atom: Atom::Named(TABLE.spelled(spelling)?), power })
    };
    reading.split(' ').filter_map(term).collect()
}

/// The longest name of several words at the cursor: `degrees C`, `fl. oz.`, `pound-force`.
fn phrase(mut cursor: Cursor<'_>) -> Option<Found<'_>> {
    let (first, next) = (cursor.bump(), cursor.kind());
    matches!(next, Kind::Word | Kind::Minus | Kind::Period | Kind::Open).then_some(())?;
    let mut key = phrase_stem(&first.text);
    let mut longest = None;
    for _ in 1..LONGEST_NAME {
        if !TABLE.begins_name(&key) {
            break;
        }
        let abbreviated = cursor.back(1).text.len() <= 3 && cursor.back(1).starts_lowercase();
        // Math mode ignores the space in `\alpha \text{-particle}`.
        let is_hyphen =
            |token: &Token<'_>| token.kind == Kind::Minus && (!token.spaced || token.style.upright);
        cursor.eat_if(|token| is_hyphen(token) || (token.is_glued(Kind::Period) && abbreviated));
        // `mm (Hg)`
        let is_bracketed = cursor.nth(2).kind == Kind::Close && cursor.eat(Kind::Open);
        let Some(word) = Some(cursor.bump()).filter(|token| token.kind == Kind::Word) else { break };
        cursor.at += usize::from(is_bracketed);
        key = [&key, " ", &phrase_stem(&word.text)].concat().into();
        let meaning = match TABLE.name(&key) {
            Some(named) => Some(Meaning::Atom(Atom::Named(named))),
            None => ambiguity::find(&key, |when| when == When::Regional).map(Meaning::Ambiguous),
        };
        longest = meaning.map(|meaning| Found { meaning, end: cursor }).or(longest);
    }
    longest
}

/// A prefix written apart from its unit: `kilo watt`, `\kilo\watt`, `\mu m`.
fn lone_prefix(word: &str) -> Option<&'static Prefix> {
    let is_no_unit = matches!(word, "µ" | "k" | "n" | "p");
    (is_no_unit || (3..=6).contains(&word.len())).then_some(())?;
    Prefix::starting_like(word)
        .find(|prefix| prefix.name.eq_ignore_ascii_case(word) || (is_no_unit && prefix.symbol == word))
}

/// The unit under a subscript that only says how it was measured: `V_rms`, `MWe`, `kWh_th`.
fn without_qualifier(word: &str) -> Option<Named> {
    let last = word.as_bytes().last();
    QUALIFIERS.iter().filter(|(qualifier, _)| qualifier.as_bytes().last() == last).find_map(
        |(qualifier, units)| {
            let symbol = word.strip_suffix(qualifier)?;
            // `We` and `App` are English.
            let symbol =
                symbol.strip_suffix('_').or((symbol.len() > 1 || *qualifier == "rms").then_some(symbol))?;
            TABLE
                .symbol(symbol)
                .filter(|unit| unit.row().symbols.first().is_some_and(|own| units.contains(own)))
        },
    )
}

/// The unit of `kg_CO2` or `mol_water`. A plain `g` or `L` with a subscript is as often a symbol.
fn without_substance(word: &str) -> Option<Named> {
    let (symbol, substance) = word.split_once('_')?;
    let is_amount = |unit: &Named| match unit.row().symbols.first() {
        Some(&"g" | &"L") => unit.prefix.is_some(),
        own => own == Some(&"mol"),
    };
    TABLE.symbol(symbol).filter(|unit| is_amount(unit) && substance.len() > 1 && substance != "force")
}

/// A region named after the unit, as in `gal (US)`.
fn region_after(cursor: &mut Cursor<'_>) -> Option<Region> {
    let mut ahead = *cursor;
    let bracketed = ahead.eat(Kind::Open);
    let word = ahead.bump();
    let region = match phrase_stem(&word.text).as_ref() {
        "us" if word.text == "US" => Region::Us,
        "imperial" => Region::Uk,
        _ => return None,
    };
    (!bracketed || ahead.eat(Kind::Close)).then(|| {
        *cursor = ahead;
        region
    })
}

impl<'t> Parser<'t> {
    /// What the word at `cursor` means, if it is a unit.
    pub(super) fn word_at(&self, cursor: Cursor<'t>) -> Option<Found<'t>> {
        let token = cursor.peek();
        if token.kind != Kind::Word || token.is_no_unit() || token.text.len() > LONGEST_WORD {
            return None;
        }
        let word = token.text.strip_prefix('\\').unwrap_or(&token.text);
        let end = cursor.ahead(1);
        if let Some(usual) = USUAL.get(word).filter(|_| self.notation.custom_unit(word).is_none()) {
            let name = usual.may_begin_name.then(|| phrase(cursor)).flatten();
            return name.or(Some(Found { meaning: Meaning::Atom(Atom::Named(usual.named)), end }));
        }
        let is_variable = token.is_italic() && matches!(word, "k" | "n" | "p");
        if let Some(found) =
            lone_prefix(word).filter(|_| !is_variable).and_then(|prefix| self.after_prefix(prefix, end))
        {
            return Some(found);
        }
        let is_pin = || ambiguity::find(word, |when| when == When::Alone).is_some();
        if let Some(custom) = self.notation.custom_unit(word).filter(|_| !is_pin()) {
            return Some(Found { meaning: Meaning::Atom(Atom::Custom(custom)), end });
        }
        if let Some(named) = cyrillic::unit_at(cursor) {
            return Some(Found { meaning: Meaning::Atom(Atom::Named(named)), end });
        }
        phrase(cursor).or_else(|| Some(Found { meaning: self.meaning(word, token.is_italic(), end)?, end }))
    }

    fn after_prefix(&self, prefix: &'static Prefix, mut cursor: Cursor<'t>) -> Option<Found<'t>> {
        cursor.eat_if(|token| token.is_glued(Kind::Minus));
        lone_prefix(cursor.peek().text.trim_start_matches('\\')).is_none().then_some(())?;
        let found = self.word_at(cursor)?;
        Some(Found { meaning: Meaning::Atom(Atom::Named(found.named()?.with_prefix(prefix)?)), ..found })
    }

    fn meaning(&self, word: &str, is_italic: bool, after: Cursor<'t>) -> Option<Meaning> {
        let power = power_sign(after);
        let is_inverted = power == Some(true);
        let holds = |when| match when {
            When::Always => !is_italic || word.len() > 1,
            When::Regional => true,
            When::Alone => false,
            When::Inverted => is_inverted,
            When::PerTime => after.kind() == Kind::Slash && after.nth(1).is_any(&["min", "mn", "s"]),
            When::PerAmpere => after.ahead(usize::from(after.kind() != Kind::Word)).peek().text == "A",
            When::Below => {
                self.above.is_some_and(|above| above == Dimension::MASS || above == Dimension::POWER)
            }
        };
        if let Some(ambiguity) = ambiguity::find(word, holds) {
            return Some(Meaning::Ambiguous(ambiguity));
        }
        let run_together = || split(word, power.is_some()).map(Meaning::RunTogether);
        if let Some(named) = TABLE.symbol(word) {
            let product = (is_inverted && named.row().is_informal(word)).then(run_together).flatten();
            return product.or(Some(Meaning::Atom(Atom::Named(named))));
        }
        if let Some(named) = TABLE.name(&name_key(word)) {
            return Some(Meaning::Atom(Atom::Named(named)));
        }
        if let Some(named) =
            without_qualifier(word).or_else(|| without_substance(word)).filter(|_| !is_italic)
        {
            return Some(Meaning::Atom(Atom::Named(named)));
        }
        run_together().or_else(|| {
            let repairs = repairs(word);
            // In math italics, `v` and `mv` are variables.
            let is_variable = is_italic && (word.len() == 1 || repairs.len() > 1);
            (!repairs.is_empty() && !is_variable).then_some(Meaning::Miscased(repairs))
        })
    }

    /// Reads the word at the cursor, which must be a unit.
    pub(super) fn word(&mut self) -> Parsed<Vec<Term>> {
        let Some(Found { meaning, end }) = self.word_at(self.cursor) else {
            let token = self.cursor.bump();
            return Err(Fault::UnknownWord(token.span, token.text.as_ref().into()));
        };
        let word = &self.cursor.peek().text;
        self.cursor = end;
        self.is_irregular |= matches!(meaning, Meaning::RunTogether(_) | Meaning::Miscased(_));
        // `RPM` and `PSI` are initialisms as much as symbols.
        let is_initialism = |repairs: &[Named]| {
            repairs.iter().all(|unit| unit.prefix.is_none()) && !word.contains(char::is_lowercase)
        };
        self.is_miscased |= matches!(&meaning, Meaning::Miscased(repairs) if !is_initialism(repairs));
        Ok(match meaning {
            Meaning::Atom(atom) => vec![atom.into()],
            Meaning::Ambiguous(ambiguity) => self.choose(ambiguity),
            Meaning::RunTogether(parts) => parts.into_iter().map(|part| Atom::Named(part).into()).collect(),
            Meaning::Miscased(repairs) => vec![Atom::Named(repairs[self.fork(repairs.len())]).into()],
        })
    }

    /// One reading of `word`, if it is ambiguous under a condition that `holds`.
    pub(super) fn ambiguous(&mut self, word: &str, holds: impl Fn(When) -> bool) -> Option<Vec<Term>> {
        let ambiguity = ambiguity::find(word, holds)?;
        Some(self.choose(ambiguity))
    }

    fn choose(&mut self, ambiguity: &Ambiguity) -> Vec<Term> {
        if let Some(pinned) =
            ambiguity.spellings.iter().find_map(|spelling| self.notation.custom_unit(spelling))
        {
            return pinned.unit.terms.clone();
        }
        let is_regional = ambiguity.when == When::Regional;
        let region = is_regional.then(|| region_after(&mut self.cursor).or(self.notation.region)).flatten();
        terms_of(match region {
            Some(Region::Us) => ambiguity.readings[0],
            Some(Region::Uk) => ambiguity.readings[1],
            None => {
                self.standard_forks += usize::from(ambiguity.is_standard());
                ambiguity.readings[self.fork(ambiguity.readings.len())]
            }
        })
    }
}
