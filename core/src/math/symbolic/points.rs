//! The sample points at which formulas are compared. They depend only on the names of the symbols.

use std::f64::consts::{E, FRAC_PI_2};

use super::Vocabulary;
use crate::hash::{hash_bytes, split_mix};
use crate::math::sample::{Program, Unknowns};
use crate::math::symbol::ANGLES;
use crate::math::tree::{Expression, Form, Function};

/// How many points are tried, since a formula may have no value at most of them.
pub(super) const MOST_POINTS: usize = 240;
/// Fewer points with a value say nothing.
pub(super) const FEWEST_POINTS: usize = 8;
/// By how many powers of ten the values of a point may lie above or below 1, in turn. Near 1 no term drowns the others,
/// and far from it each does somewhere.
const SPREADS: [f64; 6] = [0.3, 1.0, 0.3, 2.0, 1.0, 3.0];
/// How many symbols are tried as a negative one.
const MOST_NEGATIVES: usize = 12;
/// How far each step of a formula is shaken, to see what rounding does to its value. It is far more than rounding is.
const SHAKE: f64 = 1e-13;
/// A value that moves by a greater share of itself then is lost in rounding.
pub(super) const MOST_NOISE: f64 = 1e-6;

/// Where the symbols take their values.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Domain {
    Positive,
    /// For `\sqrt{-2E}`, with the place of its one negative symbol.
    Negative(usize),
    /// For `(-1)^n`.
    Whole,
}

/// The symbols of the formulas that are compared.
pub(super) struct Space {
    pub names: Vocabulary,
    /// An angle is acute, so that `\sqrt{1 - \cos^2 θ}` is its sine.
    pub are_angles: Vec<bool>,
    pub domain: Domain,
    /// Whether `e` is Euler's number.
    pub has_euler: bool,
}

/// A formula that is ready to be worked out.
pub(super) struct Sampled {
    pub program: Program,
    /// For each step, whether it depends on a symbol.
    varies: Vec<bool>,
    /// The steps that are decimals.
    pub decimals: Vec<usize>,
}

/// A number from 0 to 1.
fn uniform(seed: u64, number: usize) -> f64 {
    (split_mix(seed, number as u64) >> 11) as f64 / (1_u64 << 53) as f64
}

impl Space {
    /// Only the key says which symbols are angles, so that a reply cannot choose where it is tested.
    pub(super) fn of(key: &Expression, reply: &Expression) -> Self {
        let names: Vocabulary = key.symbols().chain(reply.symbols()).map(|own| own.name.as_str()).collect();
        let is_angle = |name: &str| {
            let is_of_it = |part: &Expression| {
                matches!(part.form, Form::Call(Function::Circular(_), _))
                    && part.symbols().all(|own| own.name == name)
                    && part.has_symbols()
            };
            name.starts_with(|c| ANGLES.contains(c)) && key.parts().any(is_of_it)
        };
        Self {
            are_angles: names.names().map(is_angle).collect(),
            names,
            domain: Domain::Positive,
            has_euler: false,
        }
    }

    pub(super) fn point(&self, number: usize) -> Vec<f64> {
        let spread = SPREADS[number % SPREADS.len()];
        let coordinate = |(place, name): (usize, &str)| {
            let share = uniform(hash_bytes(name.as_bytes()), number);
            let size = match self.domain {
                _ if self.has_euler && name == "e" => return E,
                Domain::Whole => return libm::floor(1.0 + 9.0 * share),
                _ if self.are_angles[place] => FRAC_PI_2 * libm::exp10(-spread * share),
                _ => libm::exp10(spread * (2.0 * share - 1.0)),
            };
            if self.domain == Domain::Negative(place) { -size } else { size }
        };
        self.names.names().enumerate().map(coordinate).collect()
    }

    pub(super) fn sampled(&self, formula: &Expression) -> Option<Sampled> {
        let (program, parts) = Unknowns::named(self.names.names()).compile(formula)?;
        let is_decimal =
            |step: &usize| matches!(parts[*step].form, Form::Number(number) if number.rounding > 0.0);
        Some(Sampled {
            varies: program.varying(),
            decimals: (0..parts.len()).filter(is_decimal).collect(),
            program,
        })
    }

    /// Those in which the formula has values. If the positive one is among them, no other counts.
    pub(super) fn domains_of(&mut self, formula: &Sampled) -> Vec<Domain> {
        let others = (0..self.names.len().min(MOST_NEGATIVES)).map(Domain::Negative).chain([Domain::Whole]);
        let mut has_values = |domain: &Domain| {
            self.domain = *domain;
            let telling = (0..MOST_POINTS).filter_map(|number| formula.telling(&self.point(number)));
            telling.take(FEWEST_POINTS).count() == FEWEST_POINTS
        };
        if has_values(&Domain::Positive) {
            vec![Domain::Positive]
        } else {
            others.filter(has_values).collect()
        }
    }
}

impl Sampled {
    pub(super) fn at(&self, point: &[f64]) -> f64 {
        self.program.run(point, |_, value| value)
    }

    /// Its value, and how far rounding may have moved that.
    pub(super) fn with_noise(&self, point: &[f64]) -> Option<(f64, f64)> {
        let value = Some(self.at(point)).filter(|value| value.is_finite())?;
        let shaken = self.program.run(point, |step, value| match self.varies[step] && value.fract() != 0.0 {
            true => value * (1.0 + SHAKE * (2.0 * uniform(0, step) - 1.0)),
            false => value,
        });
        Some((value, (shaken - value).abs())).filter(|(_, noise)| noise.is_finite())
    }

    /// The same, where the value is neither zero nor lost in rounding.
    pub(super) fn telling(&self, point: &[f64]) -> Option<(f64, f64)> {
        self.with_noise(point)
            .filter(|(value, noise)| value.is_normal() && *noise <= MOST_NOISE * value.abs())
    }
}

/// Whether enough points give a formula a value other than zero, so that others can be compared with it.
pub(crate) fn has_values(formula: &Expression) -> bool {
    let mut space = Space::of(formula, formula);
    space.sampled(formula).is_some_and(|own| !space.domains_of(&own).is_empty())
}
