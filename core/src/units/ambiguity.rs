//! Spellings with more than one reading.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::table::{name_key, stem};

/// Where a spelling is ambiguous. Elsewhere it is read as the unit table has it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum When {
    Always,
    /// Always, unless a region is set or named. The readings are the US one, then the UK one.
    Regional,
    /// As the whole unit.
    Alone,
    /// With a negative power, as in `ms^-1`.
    Inverted,
    /// Below a mass or a power, as in `kg/ms` and `W/mK`.
    Below,
    /// Above a minute or a second, as in `U/min`.
    PerTime,
    /// Before an ampere, as in `Tm/A`.
    PerAmpere,
}

pub(super) struct Ambiguity {
    /// Symbols, and lower-case names, which also match their plurals.
    pub spellings: &'static [&'static str],
    pub when: When,
    /// Products of spellings from the unit table.
    pub readings: &'static [&'static str],
}

impl Ambiguity {
    /// Whether it is how textbooks write its readings, as `C` is for a coulomb and `ms^-1` for a speed.
    /// `NM`, `gr` and `gal` are slips or have no one standard.
    pub(super) fn is_standard(&self) -> bool {
        matches!(self.when, When::Alone | When::Inverted | When::Below)
    }
}

const fn row(spellings: &'static [&'static str], when: When, readings: &'static [&'static str]) -> Ambiguity {
    Ambiguity { spellings, when, readings }
}

pub(super) static AMBIGUITIES: &[Ambiguity] = &[
    row(&["F"], When::Alone, &["farad", "°F"]),
    row(&["C"], When::Alone, &["coulomb", "°C"]),
    row(&["ms"], When::Inverted, &["m s", "ms"]),
    row(&["Ms"], When::Inverted, &["M s", "Ms"]),
    row(&["Ts"], When::Inverted, &["T s", "Ts"]),
    row(&["gm"], When::Inverted, &["g m", "g"]),
    row(&["ms"], When::Below, &["m s", "ms"]),
    row(&["mK"], When::Below, &["m K", "mK"]),
    row(&["R"], When::Always, &["°R", "roentgen"]),
    row(&["Cm"], When::Always, &["cm", "C m"]),
    row(&["Tm"], When::PerAmpere, &["T m"]),
    row(&["Tm"], When::Always, &["T m", "Tm"]),
    row(&["U", "Umdr", "tr"], When::PerTime, &["rev"]),
    row(&["mb"], When::Always, &["mbar", "Mbit", "MB", "mbarn"]),
    row(&["NM"], When::Always, &["nmi", "N m", "nm"]),
    row(&["gr"], When::Always, &["g", "grain"]),
    row(&["kt"], When::Always, &["kn", "kt"]),
    row(&["ppt"], When::Always, &["‰", "pptv"]),
    row(&["mil", "mils"], When::Always, &["thou", "mm", "mL", "mrad"]),
    row(&["Calorie", "Calories"], When::Always, &["cal", "Cal"]),
    row(&["fps"], When::Always, &["ft s^-1", "frame s^-1"]),
    row(&["gallon", "gal", "gals"], When::Regional, &["US_gallon", "imperial_gallon"]),
    row(&["quart", "qt"], When::Regional, &["US_quart", "imperial_quart"]),
    row(&["pint", "pt"], When::Regional, &["US_pint", "imperial_pint"]),
    row(&["cup"], When::Regional, &["US_cup", "imperial_cup", "metric_cup"]),
    row(&["gill"], When::Regional, &["US_gill", "imperial_gill"]),
    row(&["fluid ounce", "floz"], When::Regional, &["US_fluid_ounce", "imperial_fluid_ounce"]),
    row(&["tablespoon", "tbsp"], When::Regional, &["US_tablespoon", "metric_tablespoon"]),
    row(&["teaspoon", "tsp"], When::Regional, &["US_teaspoon", "metric_teaspoon"]),
    row(&["bushel", "bu"], When::Regional, &["US_bushel", "imperial_bushel"]),
    row(&["peck"], When::Regional, &["US_peck", "imperial_peck"]),
    row(&["hundredweight", "cwt"], When::Regional, &["short_hundredweight", "long_hundredweight"]),
    row(&["ton"], When::Regional, &["short_ton", "long_ton", "t"]),
    row(&["mpg"], When::Regional, &["US_mpg", "imperial_mpg"]),
    row(&["gpm"], When::Regional, &["US_gpm", "imperial_gpm"]),
];

static BY_SPELLING: LazyLock<FxHashMap<&str, Vec<&Ambiguity>>> = LazyLock::new(|| {
    let mut index: FxHashMap<&str, Vec<&Ambiguity>> = FxHashMap::default();
    for row in AMBIGUITIES {
        row.spellings.iter().for_each(|spelling| index.entry(spelling).or_default().push(row));
    }
    index
});

/// The ambiguity of `word`, among those whose condition `holds`.
pub(super) fn find(word: &str, holds: impl Fn(When) -> bool) -> Option<&'static Ambiguity> {
    let spelled = |word: &str| BY_SPELLING.get(word).into_iter().flatten().copied();
    spelled(word).find(|row| holds(row.when)).or_else(|| {
        // `Gal` is the galileo, so only longer words and those in capitals count in another case.
        let any_case = word.len() > 3 || (word.len() == 3 && word != "Gal");
        let key = any_case.then(|| if word.contains('_') { name_key(word) } else { stem(word) })?;
        spelled(&key).find(|row| row.when == When::Regional)
    })
}

/// The first words of the ambiguous names that have several.
pub(super) fn beginnings() -> impl Iterator<Item = &'static str> {
    let names = AMBIGUITIES.iter().filter(|row| row.when == When::Regional).map(|row| row.spellings[0]);
    names.filter_map(|name| Some(name.split_once(' ')?.0))
}
