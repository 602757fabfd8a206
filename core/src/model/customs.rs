//! What each letter commonly stands for. `customs.txt` is the table.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::name::Name;
use super::packed::Packed;
use super::readings::Readings;
use crate::Dimension;
use crate::syntax::VECTOR;
use crate::units::TableUnits;

const ACCENTS: &[(&str, char)] =
    &[("vec:", VECTOR), ("hat:", '\u{302}'), ("dot:", '\u{307}'), ("bar:", '\u{304}'), ("cal:", '\u{330}')];
/// How common a dimension is that no letter stands for, if it has just one base quantity.
const UNLISTED: f32 = 0.004;
/// How much rarer each further power makes it.
const FALL: f32 = 0.75;

struct Table {
    rows: FxHashMap<String, Readings>,
    /// The share of each dimension among all symbols.
    commonness: FxHashMap<Packed, f32>,
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let (mut rows, mut commonness, mut units) =
        (FxHashMap::default(), FxHashMap::default(), TableUnits::default());
    for (names, meanings) in TableUnits::rows(include_str!("customs.txt")) {
        let reading = |meaning: &'static str| {
            let (unit, percent) = meaning.rsplit_once(' ')?;
            Some((Packed::of(&units.dimension(unit))?, percent.parse::<f32>().ok()? / 100.0))
        };
        let listed: Vec<_> = meanings
            .split(", ")
            .map(reading)
            .collect::<Option<_>>()
            .unwrap_or_else(|| panic!("a custom: {meanings}"));
        let mut readings =
            Readings { other: 1.0 - listed.iter().map(|(_, share)| share).sum::<f32>(), listed };
        readings.sort();
        for name in names.split(' ') {
            let is_letter = name.chars().count() == 1;
            for &(dimension, share) in &readings.listed {
                *commonness.entry(dimension).or_insert(0.0) += share * if is_letter { 1.0 } else { 0.1 };
            }
            rows.insert(accented(name), readings.clone());
        }
    }
    let total: f32 = commonness.values().sum();
    commonness.iter_mut().for_each(|(&dimension, share)| *share = *share / total + rarity(dimension));
    Table { rows, commonness }
});

fn accented(name: &str) -> String {
    let Some((rest, mark)) =
        ACCENTS.iter().find_map(|(prefix, mark)| Some((name.strip_prefix(prefix)?, mark)))
    else {
        return name.to_owned();
    };
    let (letter, scripts) = rest.split_at(rest.ceil_char_boundary(1));
    format!("{letter}{mark}{scripts}")
}

fn rarity(dimension: Packed) -> f32 {
    let halves = dimension.halves();
    let size: i32 = halves.iter().map(|&half| i32::from(half).abs()).sum();
    let is_fractional = halves.iter().any(|half| half % 2 != 0);
    UNLISTED * FALL.powi(size / 2 - 1) * if is_fractional { 0.1 } else { 1.0 }
}

pub(super) fn row(name: &str) -> Option<&'static Readings> {
    TABLE.rows.get(name)
}

/// The chance that a symbol of which nothing is known has this dimension.
pub(super) fn commonness(dimension: Packed) -> f32 {
    TABLE.commonness.get(&dimension).copied().unwrap_or_else(|| rarity(dimension))
}

/// The dimension that a symbol of this name has nearly always, as `m` and `t` do.
pub(crate) fn nearly_always(name: &str) -> Option<Dimension> {
    const LEAST_SHARE: f32 = 0.7;
    let (dimension, _) = Name::of(name).customs().top().filter(|(_, share)| *share >= LEAST_SHARE)?;
    Some(dimension.dimension())
}

/// The dimensions that a symbol of this name commonly has. `None` if it has no customs.
pub(crate) fn customary(name: &str) -> Option<Vec<Dimension>> {
    const LEAST_SHARE: f32 = 0.015;
    let customs = Name::of(name).customs();
    let common = customs.listed.iter().filter(|(_, share)| *share >= LEAST_SHARE);
    (!customs.listed.is_empty()).then(|| common.map(|(dimension, _)| dimension.dimension()).collect())
}
