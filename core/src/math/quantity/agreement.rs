//! Whether two written values are one.

use super::Mention;

/// How far two values may differ and still be one answer, however few digits they show.
const LOOSEST_ROUNDING: f64 = 0.15;
/// How far a restatement may be off, since people round those hard.
const LOOSEST_RESTATEMENT: f64 = 0.05;
/// How far one may be off that shows its rounding, as in `1.4 m ≈ 1 m`.
const LOOSEST_STEP: f64 = 0.35;

/// The gap between two values and the rounding that their digits allow, as shares of the larger.
fn gap(a: &Mention, b: &Mention) -> Option<(f64, f64)> {
    let (first, second) = (a.quantity.number()?, b.quantity.number()?);
    let pairs = a.units().iter().flat_map(|from| b.units().iter().map(move |to| (from, to)));
    let gaps = pairs.filter(|(from, to)| from.converts_to(to)).map(|(from, to)| {
        let converted = from.convert(first.value, to);
        let rounding = first.rounding * from.ratio_to(to).value() + second.rounding;
        let size = (converted + to.zero()).abs().max((second.value + to.zero()).abs()).max(f64::MIN_POSITIVE);
        let rounding = if from.factor() == to.factor() && from.zero() == to.zero() {
            first.rounding.max(second.rounding)
        } else {
            rounding
        };
        ((converted - second.value).abs() / size, rounding / size)
    });
    gaps.min_by(|a, b| a.0.total_cmp(&b.0))
}

impl Mention {
    /// Whether the two are the same up to rounding.
    pub(crate) fn agrees_with(&self, other: &Self) -> bool {
        gap(self, other).is_some_and(|(gap, rounding)| gap <= rounding.min(LOOSEST_ROUNDING) + 1e-9)
    }

    /// Whether `other` is of this kind, and is neither near this value nor this value rounded, even to a power of ten.
    pub(crate) fn differs_from(&self, other: &Self) -> bool {
        let Some((gap, rounding)) =
            gap(self, other).filter(|_| self.quantity.has_unit() == other.quantity.has_unit())
        else {
            return false;
        };
        let is_power_of_ten = other.quantity.number().is_some_and(|number| {
            number.rounding == 0.0 && number.value != 1.0 && libm::log10(number.value.abs()).fract() == 0.0
        });
        // People convert in their heads more loosely than they round.
        let least = if self.units() == other.units() { LOOSEST_RESTATEMENT } else { LOOSEST_ROUNDING };
        gap > 1e-9
            + if is_power_of_ten { 1.0 - 1.0 / 10_f64.sqrt() } else { rounding.clamp(least, LOOSEST_STEP) }
    }

    /// Whether one number stands with two kinds of unit, as in `3.96 kW` and `3.96 kWh`.
    pub(crate) fn repeats_number_of(&self, other: &Self) -> bool {
        let (a, b) = (&self.quantity, &other.quantity);
        let is_same = a.number().zip(b.number()).is_some_and(|(a, b)| a.value == b.value && a.value != 0.0);
        is_same && a.has_unit() && b.has_unit() && !a.shares_kind_with(b)
    }

    /// Whether `other` cannot be this value again.
    pub(crate) fn contradicts(&self, other: &Self) -> bool {
        self.differs_from(other) || self.repeats_number_of(other)
    }
}

/// Of values that agree, the index of the one with most digits, and the first of those. A box beats both.
pub(crate) fn most_precise<'m>(mentions: impl Iterator<Item = &'m Mention>) -> usize {
    let coarseness = |mention: &Mention| match mention.quantity.number() {
        Some(number) if number.rounding > 0.0 => number.rounding / number.value.abs(),
        // `10^3` and `1/3` show no rounding, but are rough more often than exact.
        _ => f64::MAX,
    };
    let finest = mentions.enumerate().max_by(|(_, a), (_, b)| {
        a.is_boxed.cmp(&b.is_boxed).then(coarseness(b).total_cmp(&(coarseness(a) * (1.0 - 1e-9))))
    });
    finest.map_or(0, |(index, _)| index)
}
