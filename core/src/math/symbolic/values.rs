//! Whether two formulas have the same values.

use super::Vocabulary;
use super::complex::agree_as_complex;
use super::points::{FEWEST_POINTS, MOST_NOISE, MOST_POINTS, Sampled, Space};
use crate::math::tree::Expression;

/// How many points settle it.
const ENOUGH_POINTS: usize = 30;
/// Values that differ by a smaller share are equal.
const SLACK: f64 = 1e-9;
/// Where its decimals may move a value by more than so many tolerances, as near a zero they do, a point says nothing.
const MOST_TOLERANCES: f64 = 4.0;

/// Any further decimals of a formula must be exact.
const MOST_DECIMALS: usize = 16;
/// Within this share, one formula approximates another at a point.
const CLOSE: f64 = 0.01;

/// The least and the greatest factor by which a decimal may be off.
pub(crate) type Window = [f64; 2];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Likeness {
    Same,
    /// The same but for decimals, which are inside their tolerance.
    Near,
    /// The reply is the key times this, and whether either has decimals.
    Multiple(f64, bool),
    /// With whether the two come close at some points, as an approximation does.
    Different {
        meets: bool,
    },
}

impl Likeness {
    pub(crate) fn is_same(self) -> bool {
        matches!(self, Self::Same | Self::Near)
    }
}

/// Both formulas at one point.
struct Pair {
    point: Vec<f64>,
    key: f64,
    reply: f64,
    /// Of the key, and of the reply.
    noise: [f64; 2],
}

impl Pair {
    fn is_within(&self, factor: f64, reach: f64) -> bool {
        let noise = factor.abs() * (self.noise[0] + SLACK * self.key.abs()) + self.noise[1];
        (self.reply - factor * self.key).abs() <= reach + noise
    }
}

/// `e` is Euler's number and `i` or `j` the imaginary unit, unless they are among the symbols that are `given`.
pub(crate) fn likeness(key: &Expression, reply: &Expression, window: Window, given: &Vocabulary) -> Likeness {
    let mut space = Space::of(key, reply);
    space.has_euler = !given.has("e");
    let unlike = Likeness::Different { meets: false };
    let Some((key, reply)) = space.sampled(key).zip(space.sampled(reply)) else { return unlike };
    let mut likeness = unlike;
    for domain in space.domains_of(&key) {
        space.domain = domain;
        likeness = if likeness.is_same() { likeness } else { of_reals(&space, &key, &reply, window) };
    }
    let imaginary = space.names.names().position(|name| ["i", "j"].contains(&name) && !given.has(name));
    match imaginary {
        Some(place) if !likeness.is_same() && agree_as_complex(&space, place, [&key, &reply]) => {
            Likeness::Same
        }
        _ => likeness,
    }
}

fn of_reals(space: &Space, key: &Sampled, reply: &Sampled, [low, high]: Window) -> Likeness {
    let pair = |number: usize| {
        let point = space.point(number);
        let ((key, noise), (reply, more)) = (key.telling(&point)?, reply.with_noise(&point)?);
        // A reply's own noise must not excuse it.
        (more <= (1e3 * noise).max(MOST_NOISE * key.abs().max(reply.abs()))).then_some(Pair {
            point,
            key,
            reply,
            noise: [noise, more],
        })
    };
    let pairs: Vec<Pair> = (0..MOST_POINTS).filter_map(pair).take(ENOUGH_POINTS).collect();
    let blur = |pair: &Pair| pair.noise[0] / pair.key.abs() + pair.noise[1] / pair.reply.abs();
    let clearest = pairs.iter().min_by(|a, b| blur(a).abs().total_cmp(&blur(b).abs()));
    let Some(clearest) = clearest.filter(|_| pairs.len() >= FEWEST_POINTS) else {
        return Likeness::Different { meets: false };
    };
    let (factor, has_decimals) =
        (clearest.reply / clearest.key, key.decimals.len() + reply.decimals.len() > 0);
    if pairs.iter().all(|pair| pair.is_within(1.0, 0.0)) {
        return Likeness::Same;
    } else if blur(clearest) < MOST_NOISE && pairs.iter().all(|pair| pair.is_within(factor, 0.0)) {
        let is_near = has_decimals && (low * (1.0 - SLACK)..=high * (1.0 + SLACK)).contains(&factor);
        return if is_near { Likeness::Near } else { Likeness::Multiple(factor, has_decimals) };
    }
    // Each decimal is moved by its tolerance in turn, since in a sum or an exponent it is no factor of the whole.
    let share = (high - 1.0).max(1.0 - low);
    let play = |formula: &Sampled, point: &[f64], value: f64| -> f64 {
        let moved = |&own: &usize| {
            formula.program.run(point, |step, at| if step == own { at * (1.0 + share) } else { at })
        };
        formula.decimals.iter().take(MOST_DECIMALS).map(|own| (moved(own) - value).abs()).sum()
    };
    let plays = pairs
        .iter()
        .map(|pair| (pair, play(key, &pair.point, pair.key).max(play(reply, &pair.point, pair.reply))));
    let telling: Vec<bool> = plays
        .filter(|(pair, play)| has_decimals && *play <= MOST_TOLERANCES * share * pair.key.abs())
        .map(|(pair, play)| pair.is_within(1.0, play))
        .collect();
    match telling.len() >= FEWEST_POINTS && !telling.contains(&false) {
        true => Likeness::Near,
        false => {
            let is_close = |pair: &&Pair| pair.is_within(1.0, CLOSE * pair.key.abs());
            Likeness::Different { meets: pairs.iter().filter(is_close).count() > 1 }
        }
    }
}
