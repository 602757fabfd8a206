//! Names the likely mistake behind a wrong value.

use std::f64::consts::TAU;

use crate::units::Power;
use crate::wording::figures;
use crate::{Dimension, Unit};

/// How close to a slip's factor a ratio must come. Replies are rounded to about three figures.
const CLOSENESS: f64 = 0.006;

/// A mistake that multiplies or divides the answer by a fixed factor.
struct Slip {
    factors: &'static [f64],
    /// Whether it can happen to this kind of quantity.
    concerns: fn(&Dimension) -> bool,
    cause: &'static str,
}

fn any(_: &Dimension) -> bool {
    true
}

/// An amount of data, a data rate, or the time that a transfer takes.
fn data(kind: &Dimension) -> bool {
    kind.has("information") || *kind == Dimension::TIME
}

const SLIPS: &[Slip] = &[
    Slip { factors: &[8.0], concerns: data, cause: "as between bits and bytes" },
    Slip {
        factors: &[1.024, 1.048_576, 1.073_741_824, 1.099_511_627_776],
        concerns: data,
        cause: "as between prefixes of 1000 and of 1024",
    },
    Slip { factors: &[60.0], concerns: any, cause: "as between hours and minutes, or minutes and seconds" },
    Slip { factors: &[3600.0], concerns: any, cause: "as between hours and seconds" },
    Slip {
        factors: &[3.6],
        concerns: |kind| kind.has("time"),
        cause: "as between km/h and m/s, or kWh and MJ",
    },
    Slip { factors: &[24.0], concerns: any, cause: "as between days and hours" },
    Slip { factors: &[TAU], concerns: any, cause: "which is 2π, as between revolutions and radians" },
    Slip {
        factors: &[1.200_95],
        concerns: Dimension::may_hold_a_volume,
        cause: "as between US and imperial gallons or pints",
    },
    Slip {
        factors: &[1.040_84],
        concerns: |kind| *kind == Dimension::VOLUME,
        cause: "as between US and imperial fluid ounces",
    },
    Slip {
        factors: &[1.12],
        concerns: |kind| *kind == Dimension::MASS,
        cause: "as between US and imperial tons",
    },
    Slip {
        factors: &[1.8],
        concerns: |kind| kind.has("temperature"),
        cause: "as between Celsius and Fahrenheit degrees",
    },
];

/// Units whose numbers get mistaken for each other's.
const SCALES: [(&str, &str); 3] = [("°C", "Celsius"), ("K", "kelvin"), ("°F", "Fahrenheit")];

fn is_close(a: f64, b: f64) -> bool {
    (a / b - 1.0).abs() <= CLOSENESS
}

/// A likely mistake, in words for two readers.
pub(crate) struct Mistake {
    /// For whoever may know the key.
    pub hint: String,
    /// For a student who may not.
    pub advice: String,
}

impl Mistake {
    fn new(hint: impl Into<String>, advice: impl Into<String>) -> Self {
        Self { hint: hint.into(), advice: advice.into() }
    }

    pub(crate) fn of_sign() -> Self {
        Self::new("the size is right, but the sign is not", "check the sign")
    }
}

/// What would explain `number` of `unit` being given for `right` of `right_unit`, which is of the same kind.
pub(crate) fn slip(number: f64, unit: &Unit, right: f64, right_unit: &Unit) -> Option<Mistake> {
    let expected = right_unit.convert(right, unit);
    let ratio = number / expected;
    if is_close(ratio, -1.0) {
        return Some(Mistake::of_sign());
    }
    if let Some(mistake) = wrong_scale(number, unit, right, right_unit) {
        return Some(mistake);
    }
    let (factor, direction) = if ratio > 1.0 { (ratio, "large") } else { (1.0 / ratio, "small") };
    let too = |factor: f64| format!("it is {} times too {direction}", figures(factor, 4));
    let named = SLIPS.iter().filter(|slip| (slip.concerns)(unit.dimension())).find_map(|slip| {
        let found = slip.factors.iter().find(|&&known| is_close(factor, known))?;
        Some(Mistake::new(
            format!("{}, {}", too(*found), slip.cause),
            format!("check a conversion, {}", slip.cause.trim_start_matches("which is 2π, ")),
        ))
    });
    let decades = libm::round(libm::log10(factor));
    let power_of_ten = (decades >= 1.0 && is_close(factor, libm::exp10(decades))).then(|| {
        let cause = if decades % 3.0 == 0.0 { "a prefix, or the power of ten" } else { "the power of ten" };
        Mistake::new(format!("{}; check {cause}", too(libm::exp10(decades))), format!("check {cause}"))
    });
    let is_reciprocal = is_close(number * expected, 1.0) || is_close(number * right, 1.0);
    let advice = "check which is divided by which";
    named
        .or(power_of_ten)
        .or_else(|| is_reciprocal.then(|| Mistake::new(format!("it is the reciprocal; {advice}"), advice)))
}

fn wrong_scale(number: f64, unit: &Unit, right: f64, right_unit: &Unit) -> Option<Mistake> {
    let is_point = *unit.dimension() == Dimension::TEMPERATURE && !unit.is_interval();
    let scales = || SCALES.iter().filter_map(|(symbol, name)| Some((Unit::named(symbol)?, name)));
    let (_, written) = scales().find(|(scale, _)| is_point && scale == unit)?;
    let (_, meant) = scales().find(|(scale, _)| {
        // 273 for 273.15 is the same slip.
        scale != unit && (right_unit.convert(right, scale) - number).abs() <= 0.5
    })?;
    let is_same_step = unit.factor() == right_unit.factor() && number == right;
    let for_author =
        if is_same_step { "; if the key is a difference, the problem needs `interval = true`" } else { "" };
    let hint = format!("the number is right in {meant}, but is given in {written}{for_author}");
    Some(Mistake::new(hint, "check which scale of temperature your number is in"))
}

/// What would turn a quantity of dimension `given` into one of `wanted`: "divide by a time".
pub(crate) fn mending_factor(given: &Dimension, wanted: &Dimension) -> Option<String> {
    let missing = wanted.over(given).filter(|missing| !missing.is_dimensionless())?;
    if wanted.times(given, Power::ONE)?.is_dimensionless() {
        return Some("take the reciprocal".to_owned());
    }
    let surplus = Dimension::default().over(&missing)?;
    // "Divide by a time" says more than "multiply by a frequency".
    let awkwardness = |factor: &Dimension| {
        (!factor.is_named(), factor.powers().all(|(_, power)| power < Power::ZERO), factor.rank())
    };
    let (verb, factor) = if awkwardness(&surplus) < awkwardness(&missing) {
        ("divide", surplus)
    } else {
        ("multiply", missing)
    };
    (factor.is_si() && (factor.is_named() || factor.powers().count() < 3))
        .then(|| format!("{verb} by {}", factor.kind()))
}
