//! Answers derived from a key, which between them reach every verdict.

use dimgrade_core::internal::{Expected, ExpectedFormula, ProblemExt};
use dimgrade_core::{Problem, Quantity, Settings, Unit};
use serde::Serialize;
use tsify::Tsify;

use crate::entry::{CLEAN_FIGURES, EVERY_FIGURE, Entry};
use crate::file::Item;

#[derive(Clone, Copy, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
enum Way {
    Key,
    AnotherSpelling,
    WrongKind,
    ThreeTimes,
    PrefixSlip,
    DecimalComma,
    BareF,
    NoUnit,
    Typo,
    NoNumber,
}

#[derive(Serialize, Tsify)]
pub struct Sample {
    way: Way,
    /// One for each part of the answer.
    entries: Vec<Entry>,
}

pub(crate) fn of(item: &Item) -> impl Iterator<Item = Sample> {
    let (keys, settings) = (item.problem.expected(), item.settings());
    let has_kind = |key: &ExpectedFormula| key.dimension.is_some_and(|own| !own.is_dimensionless());
    let suits = |way: &Way, key: &Expected| match key {
        Expected::Quantity(_) => true,
        Expected::Formula(key) => {
            matches!(way, Way::Key | Way::ThreeTimes) || *way == Way::WrongKind && has_kind(key)
        }
    };
    let ways: Vec<Way> = Way::ALL.into_iter().filter(|way| keys.iter().any(|key| suits(way, key))).collect();
    ways.into_iter().map(move |way| {
        let entry = |key: &Expected| match key {
            Expected::Quantity(key) => way.entry(key, &item.problem, &settings),
            Expected::Formula(key) => Entry { number: way.formula(key), unit: String::new() },
        };
        Sample { way, entries: keys.iter().map(entry).collect() }
    })
}

impl Way {
    const ALL: [Self; 10] = [
        Self::Key,
        Self::AnotherSpelling,
        Self::WrongKind,
        Self::ThreeTimes,
        Self::PrefixSlip,
        Self::DecimalComma,
        Self::BareF,
        Self::NoUnit,
        Self::Typo,
        Self::NoNumber,
    ];

    fn formula(self, key: &ExpectedFormula) -> String {
        match self {
            Self::ThreeTimes => key.altered("3", ""),
            Self::WrongKind => key.altered("", "^2"),
            _ => key.reply(),
        }
    }

    fn entry(self, key: &Quantity, problem: &Problem, settings: &Settings) -> Entry {
        let right = Entry::of(key, EVERY_FIGURE, settings);
        let times = |factor: f64| {
            Entry::of(&Quantity::new(key.number() * factor, key.unit().clone()), CLEAN_FIGURES, settings)
        };
        match self {
            Self::Key => right,
            Self::AnotherSpelling => {
                restated(key, problem, settings).unwrap_or(Entry { unit: key.unit().name(), ..right })
            }
            Self::WrongKind => Entry { unit: wrong_kind(key.unit()).to_owned(), ..right },
            Self::ThreeTimes => times(3.0),
            Self::PrefixSlip => times(1000.0),
            Self::DecimalComma => Entry { number: "3,6".to_owned(), ..right },
            Self::BareF => Entry { unit: "F".to_owned(), ..right },
            Self::NoUnit => Entry { unit: String::new(), ..right },
            Self::Typo => Entry { unit: misspelt(key.unit(), settings), ..right },
            Self::NoNumber => Entry { number: String::new(), ..right },
        }
    }
}

/// The key in the most common unit of another size, rounded as far as its tolerance allows.
fn restated(key: &Quantity, problem: &Problem, settings: &Settings) -> Option<Entry> {
    let own = key.unit();
    let others = own.familiar().into_iter();
    let others = others.filter(|other| other.factor() != own.factor() || other.offset() != own.offset());
    let restated: Vec<Quantity> = others.filter_map(|other| key.to(&other).ok()).collect();
    let is_handy = |quantity: &&Quantity| (0.01..1e6).contains(&quantity.number().abs());
    let [low, high] = problem.window(key).map(|end| end.number());
    let allows_rounding = (high - key.number()).min(key.number() - low) > 1e-4 * key.number().abs();
    let count = if allows_rounding { 6 } else { EVERY_FIGURE };
    restated.iter().find(is_handy).or(restated.first()).map(|quantity| Entry::of(quantity, count, settings))
}

/// An energy where a power is wanted, and a power for anything else.
fn wrong_kind(right: &Unit) -> &'static str {
    let is_power =
        Unit::parse("kW", &Settings::default()).is_ok_and(|power| power.dimension() == right.dimension());
    if is_power { "kWh" } else { "kW" }
}

/// The unit's name, with the first swap of two letters that leaves it unreadable.
fn misspelt(unit: &Unit, settings: &Settings) -> String {
    let name: Vec<char> = unit.name().chars().collect();
    let swapped = |at: usize| {
        let mut letters = name.clone();
        letters.swap(at - 1, at);
        String::from_iter(letters)
    };
    let inside_words = (2..name.len()).filter(|&at| name[at - 2..=at].iter().all(|c| c.is_alphabetic()));
    let unreadable = inside_words.map(swapped).find(|typo| Unit::parse(typo, settings).is_err());
    unreadable.unwrap_or_else(|| "precent".to_owned())
}
