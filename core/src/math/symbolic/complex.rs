//! The values of formulas that have the imaginary unit in them, so that `1/(jωC)` is `-j/(ωC)`.

use std::f64::consts::E;

use super::points::{FEWEST_POINTS, Sampled, Space};
use crate::math::sample::Instruction;
use crate::math::tree::{Function, Operator};

/// Values that differ by a smaller share are equal.
const SLACK: f64 = 1e-7;

#[derive(Clone, Copy)]
struct Complex(f64, f64);

impl Complex {
    fn size(self) -> f64 {
        libm::hypot(self.0, self.1)
    }

    fn times(self, other: Self) -> Self {
        Self(self.0 * other.0 - self.1 * other.1, self.0 * other.1 + self.1 * other.0)
    }

    fn exp(self) -> Self {
        Self(libm::exp(self.0), 0.0).times(Self(libm::cos(self.1), libm::sin(self.1)))
    }

    fn worked(self, operator: Operator, other: Self) -> Self {
        match operator {
            Operator::Add => Self(self.0 + other.0, self.1 + other.1),
            Operator::Subtract => Self(self.0 - other.0, self.1 - other.1),
            Operator::Multiply => self.times(other),
            Operator::Divide => {
                let square = other.0 * other.0 + other.1 * other.1;
                self.times(Self(other.0 / square, -other.1 / square))
            }
            // Adding zero makes a negative zero positive, and so picks one side of the cut.
            Operator::Raise => {
                other.times(Self(libm::log(self.size()), libm::atan2(self.1 + 0.0, self.0))).exp()
            }
        }
    }

    /// Of the functions, only the exponential and the absolute value take an argument that is not real.
    fn put_through(self, function: Function) -> Self {
        match function {
            Function::Absolute => Self(self.size(), 0.0),
            _ if self.1 == 0.0 => Self(function.at(self.0), 0.0),
            _ if (function.at(1.0) - E).abs() < SLACK => self.exp(),
            _ => Self(f64::NAN, f64::NAN),
        }
    }
}

fn value(formula: &Sampled, point: &[f64], imaginary: usize) -> Complex {
    let mut values: Vec<Complex> = Vec::with_capacity(formula.program.steps.len());
    for step in &formula.program.steps {
        values.push(match *step {
            Instruction::Number(number) => Complex(number, 0.0),
            Instruction::Unknown(place) if place == imaginary => Complex(0.0, 1.0),
            Instruction::Unknown(place) => Complex(point[place], 0.0),
            Instruction::Negated(at) => Complex(-values[at].0, -values[at].1),
            Instruction::Call(function, at) => values[at].put_through(function),
            Instruction::Binary(operator, left, right) => values[left].worked(operator, values[right]),
        });
    }
    values.pop().unwrap_or(Complex(f64::NAN, f64::NAN))
}

/// `imaginary` is the place of the symbol that stands for the root of −1.
pub(super) fn agree_as_complex(space: &Space, imaginary: usize, formulas: [&Sampled; 2]) -> bool {
    // Every other point has its values near 1, where little is lost in rounding.
    let points = (0..2 * FEWEST_POINTS).map(|number| space.point(2 * number));
    let pairs = points.map(|point| formulas.map(|formula| value(formula, &point, imaginary)));
    let agreements: Vec<bool> = pairs
        .filter(|[key, _]| key.size().is_normal())
        .map(|[key, reply]| reply.worked(Operator::Subtract, key).size() <= SLACK * key.size())
        .collect();
    agreements.len() >= FEWEST_POINTS && !agreements.contains(&false)
}
