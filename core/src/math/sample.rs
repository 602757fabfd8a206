//! The value of a formula at a sample point, where each unknown is some positive number.

use super::tree::{Expression, Form, Function, Operation, Operator};
use crate::hash::hash;

/// A formula as a list of steps, each of which uses only those before it. The last gives its value.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    pub steps: Vec<Instruction>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Instruction {
    Number(f64),
    /// With its place among the unknowns.
    Unknown(usize),
    Negated(usize),
    Binary(Operator, usize, usize),
    Call(Function, usize),
}

/// The symbols of some formulas, and the parts of them that are taken whole, such as `v(t)` and `dx`.
#[derive(Default)]
pub(crate) struct Unknowns {
    keys: Vec<u64>,
}

/// Equal for parts that are written alike, apart from their layout. `None` if any of it is not understood.
fn key(part: &Expression) -> Option<u64> {
    let own = match &part.form {
        Form::Number(number) => number.value.to_bits(),
        Form::Symbol(symbol) => hash(&symbol.name),
        Form::Negated(_) => 1,
        Form::Binary(operator, _) => 2 + *operator as u64,
        Form::Call(function, _) => function.at(0.3).to_bits(),
        Form::Operation(Operation::Applied | Operation::AppliedOrTimes, _) => 8,
        Form::Operation(Operation::Differential, of) if !of.is_empty() => 9,
        Form::Operation(Operation::Likely, reading) => return key(reading.first()?),
        Form::Operation(..) | Form::Measured(..) => return None,
    };
    part.children().iter().try_fold(own, |all, child| Some(hash((all, key(child)?))))
}

impl Unknowns {
    /// With these symbols in the first places.
    pub(crate) fn named<'n>(names: impl Iterator<Item = &'n str>) -> Self {
        Self { keys: names.map(hash).collect() }
    }

    /// The point with this number. It depends only on how the unknowns are written, and not on the width of a `usize`.
    pub(crate) fn point(&self, number: usize) -> Vec<f64> {
        // Between 0.3 and 1.4, where sines and cosines are positive and powers stay in range.
        let coordinate =
            |key: &u64| 0.3 + 1.1 * (hash((key, number as u64, key.rotate_left(29))) % 9973) as f64 / 9973.0;
        self.keys.iter().map(coordinate).collect()
    }

    /// With the part that each step stands for. `None` if the formula has a unit, or what is not understood.
    pub(crate) fn compile<'e>(&mut self, formula: &'e Expression) -> Option<(Program, Vec<&'e Expression>)> {
        let mut steps = Vec::new();
        self.add(formula, &mut steps)?;
        let (steps, parts) = steps.into_iter().unzip();
        Some((Program { steps }, parts))
    }

    fn add<'e>(
        &mut self,
        part: &'e Expression,
        steps: &mut Vec<(Instruction, &'e Expression)>,
    ) -> Option<usize> {
        let step = match (&part.form, part.children()) {
            (Form::Number(number), _) => Instruction::Number(number.value),
            (Form::Negated(operand), _) => Instruction::Negated(self.add(operand, steps)?),
            (Form::Call(function, argument), _) => Instruction::Call(*function, self.add(argument, steps)?),
            (Form::Binary(operator, _), [left, right]) => {
                Instruction::Binary(*operator, self.add(left, steps)?, self.add(right, steps)?)
            }
            (Form::Operation(Operation::AppliedOrTimes, _), [left, right]) => {
                Instruction::Binary(Operator::Multiply, self.add(left, steps)?, self.add(right, steps)?)
            }
            (Form::Operation(Operation::Likely, _), [reading]) => return self.add(reading, steps),
            _ => {
                let key = key(part)?;
                Instruction::Unknown(self.keys.iter().position(|&known| known == key).unwrap_or_else(|| {
                    self.keys.push(key);
                    self.keys.len() - 1
                }))
            }
        };
        steps.push((step, part));
        Some(steps.len() - 1)
    }
}

impl Program {
    /// In order, and each once.
    pub(crate) fn unknowns(&self) -> Vec<usize> {
        let unknown = |step: &Instruction| if let Instruction::Unknown(at) = *step { Some(at) } else { None };
        let mut found: Vec<usize> = self.steps.iter().filter_map(unknown).collect();
        found.sort_unstable();
        found.dedup();
        found
    }

    /// For each step, whether it depends on an unknown.
    pub(crate) fn varying(&self) -> Vec<bool> {
        let mut varies: Vec<bool> = Vec::with_capacity(self.steps.len());
        for step in &self.steps {
            varies.push(match *step {
                Instruction::Number(_) => false,
                Instruction::Unknown(_) => true,
                Instruction::Negated(at) | Instruction::Call(_, at) => varies[at],
                Instruction::Binary(_, left, right) => varies[left] || varies[right],
            });
        }
        varies
    }

    /// Its value at `point`, with that of each step put through `change`, which is also told the step's place.
    pub(crate) fn run(&self, point: &[f64], change: impl Fn(usize, f64) -> f64) -> f64 {
        let mut values: Vec<f64> = Vec::with_capacity(self.steps.len());
        for step in &self.steps {
            let value = match *step {
                Instruction::Number(number) => number,
                Instruction::Unknown(at) => point[at],
                Instruction::Negated(at) => -values[at],
                Instruction::Call(function, at) => function.at(values[at]),
                Instruction::Binary(operator, left, right) => match (operator, values[left], values[right]) {
                    (Operator::Add, a, b) => a + b,
                    (Operator::Subtract, a, b) => a - b,
                    (Operator::Multiply, a, b) => a * b,
                    (Operator::Divide, a, b) => a / b,
                    (Operator::Raise, a, b) => libm::pow(a, b),
                },
            };
            values.push(change(values.len(), value));
        }
        values.pop().unwrap_or(f64::NAN)
    }
}
