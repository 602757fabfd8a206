//! Whether two equations are one. They are if each holds wherever the other does, so no rearranging is needed.

use std::f64::consts::FRAC_PI_2;

use super::points::{Sampled, Space};
use super::{Likeness, Vocabulary, Window, likeness};
use crate::math::tree::{Expression, Operator};

/// How many points are searched for roots, along one symbol each.
const MOST_POINTS: usize = 24;
/// So many roots of each equation settle it, and fewer than half as many say nothing.
const ENOUGH_ROOTS: usize = 8;
/// How many symbols are tried as the one to solve for.
const MOST_UNKNOWNS: usize = 4;
/// How many roots of one point are taken, where there are many.
const MOST_ROOTS: usize = 3;
/// Exact roots lie within this share of each other.
const SLACK: f64 = 1e-6;

/// One equation at one point, as a function of the symbol that is solved for.
struct Along<'a> {
    residual: &'a Sampled,
    point: Vec<f64>,
    unknown: usize,
}

/// The sizes between which a change of sign is looked for: closely near 1, and in long strides far from it.
fn grid(is_angle: bool) -> Vec<f64> {
    match is_angle {
        true => (1..32).map(|step| FRAC_PI_2 * f64::from(step) / 32.0).collect(),
        false => (-32..=32).map(|step| libm::exp10(0.5 * libm::sinh(f64::from(step) / 6.0))).collect(),
    }
}

impl Along<'_> {
    fn at(&mut self, value: f64) -> f64 {
        self.point[self.unknown] = value;
        self.residual.at(&self.point)
    }

    /// Whether it is nearer zero at `value` than on either side, which a pole is not, and nor is mere rounding.
    fn has_root_at(&mut self, value: f64) -> bool {
        let here = self.at(value).abs();
        [1.0 - SLACK, 1.0 + SLACK].into_iter().all(|factor| {
            self.point[self.unknown] = value * factor;
            self.residual
                .with_noise(&self.point)
                .is_some_and(|(beside, noise)| beside.abs() > 2.0 * (here + noise))
        })
    }

    fn has_root_within(&mut self, value: f64, window: Window) -> bool {
        let ends = window.map(|factor| value * factor);
        self.has_root_at(value) || self.root_between(ends).is_some()
    }

    /// By halving. The ends have one sign.
    fn root_between(&mut self, [mut near, mut far]: [f64; 2]) -> Option<f64> {
        let first = self.at(near);
        (first * self.at(far).signum() < 0.0).then_some(())?;
        while (far / near - 1.0).abs() > SLACK * SLACK {
            let middle = libm::sqrt(near * far).copysign(near);
            *if self.at(middle) * first.signum() > 0.0 { &mut near } else { &mut far } = middle;
        }
        self.has_root_at(near).then_some(near)
    }

    fn roots(&mut self, grid: &[f64], signs: &[f64]) -> Vec<f64> {
        let cells =
            signs.iter().flat_map(|sign| grid.windows(2).map(move |cell| [sign * cell[0], sign * cell[1]]));
        cells.filter_map(|cell| self.root_between(cell)).take(MOST_ROOTS).collect()
    }
}

/// Each is its two sides. Positive solutions count, unless the key has none.
pub(crate) fn are_same_equation(
    key: [&Expression; 2],
    reply: [&Expression; 2],
    window: Window,
    given: &Vocabulary,
) -> bool {
    let [key, reply] =
        [key, reply].map(|[left, right]| Expression::binary(Operator::Subtract, left.clone(), right.clone()));
    if matches!(likeness(&key, &reply, [1.0; 2], given), Likeness::Same | Likeness::Multiple(..)) {
        return true;
    }
    let mut space = Space::of(&key, &reply);
    space.has_euler = !given.has("e");
    let Some((key, reply)) = space.sampled(&key).zip(space.sampled(&reply)) else { return false };
    let window = if key.decimals.len() + reply.decimals.len() > 0 { window } else { [1.0; 2] };
    // For each root of one equation, whether the other has it.
    let shared = |[own, other]: [&Sampled; 2], unknown: usize, signs: &[f64]| -> Vec<bool> {
        let grid = grid(space.are_angles[unknown]);
        let of_point = |number: usize| {
            let along = |residual| Along { residual, point: space.point(2 * number), unknown };
            let mut other = along(other);
            along(own).roots(&grid, signs).into_iter().map(move |root| other.has_root_within(root, window))
        };
        (0..MOST_POINTS).flat_map(of_point).take(ENOUGH_ROOTS).collect()
    };
    let unknowns = || key.program.unknowns().into_iter().take(MOST_UNKNOWNS);
    let trials =
        [&[1.0][..], &[1.0, -1.0]].into_iter().flat_map(|signs| unknowns().map(move |own| (own, signs)));
    let mut outcomes = trials.filter_map(|(unknown, signs)| {
        let forth =
            Some(shared([&key, &reply], unknown, signs)).filter(|own| 2 * own.len() >= ENOUGH_ROOTS)?;
        Some(!forth.contains(&false) && !shared([&reply, &key], unknown, signs).contains(&false))
    });
    outcomes.next().unwrap_or(false)
}
