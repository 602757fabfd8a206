//! The dimensions of formulas, solved exactly. A symbol of which nothing is known stays an unknown, so a clash is one
//! whatever that symbol stands for.

use crate::math::tree::{Expression, Form, Function, Operator};
use crate::units::Power;
use crate::{Dimension, Span};

/// A smaller power is none.
const NOTHING: f64 = 1e-9;

/// A dimension, times those of some unknowns, each with its power.
#[derive(Clone, Debug, Default)]
pub(crate) struct Exponents {
    known: Dimension,
    unknown: Vec<(usize, f64)>,
}

/// A part of a formula, with its dimension if that is known.
pub(crate) type Part = (Span, Option<Dimension>);

#[derive(Clone, Debug)]
pub(crate) enum Clash {
    /// Two terms of one sum, and the first over the second.
    Terms(Box<[Part; 2]>, Box<Dimension>),
    Exponent(Span, Box<Dimension>),
    Argument(Span, Box<Dimension>),
}

/// What is known of some symbols.
#[derive(Clone, Debug, Default)]
pub(crate) struct Dimensions {
    /// Each unknown's name, and what it has been found to be. That is in terms of those that have not.
    unknowns: Vec<(String, Option<Exponents>)>,
    /// Whether a decimal may have a unit, as the 4.9 of `4.9 t^2` has.
    pub has_measured_decimals: bool,
}

impl From<Dimension> for Exponents {
    fn from(known: Dimension) -> Self {
        Self { known, unknown: Vec::new() }
    }
}

impl Exponents {
    /// Times `other` to this power. `None` if that is no dimension.
    fn times(mut self, other: &Self, power: f64) -> Option<Self> {
        if !other.known.is_dimensionless() {
            self.known = self.known.times(&other.known, Power::of(power)?)?;
        }
        for &(place, own) in &other.unknown {
            match self.unknown.iter_mut().find(|(known, _)| *known == place) {
                Some((_, sum)) => *sum += own * power,
                None => self.unknown.push((place, own * power)),
            }
        }
        self.unknown.retain(|(_, power)| power.abs() > NOTHING);
        Some(self)
    }

    fn with(mut self, place: usize, found: &Self) -> Option<Self> {
        let Some(at) = self.unknown.iter().position(|(own, _)| *own == place) else { return Some(self) };
        let (_, power) = self.unknown.swap_remove(at);
        self.times(found, power)
    }
}

impl Dimensions {
    fn fresh(&mut self, name: &str) -> Exponents {
        self.unknowns.push((name.to_owned(), None));
        Exponents { known: Dimension::default(), unknown: vec![(self.unknowns.len() - 1, 1.0)] }
    }

    pub(crate) fn symbol(&mut self, name: &str) -> Exponents {
        match self.unknowns.iter().position(|(own, _)| own == name) {
            Some(place) => Exponents { known: Dimension::default(), unknown: vec![(place, 1.0)] },
            None => self.fresh(name),
        }
    }

    fn reduced(&self, exponents: &Exponents) -> Option<Exponents> {
        let mut found = exponents
            .unknown
            .iter()
            .filter_map(|&(place, _)| Some((place, self.unknowns[place].1.as_ref()?)));
        found.try_fold(exponents.clone(), |own, (place, found)| own.with(place, found))
    }

    pub(crate) fn known(&self, exponents: &Exponents) -> Option<Dimension> {
        self.reduced(exponents).filter(|own| own.unknown.is_empty()).map(|own| own.known)
    }

    /// Takes the two to be alike, if they can be. Otherwise gives the first over the second, and nothing changes.
    pub(crate) fn equate(&mut self, own: &Exponents, other: &Exponents) -> Result<(), Dimension> {
        let Some(mut ratio) = own.clone().times(other, -1.0).and_then(|ratio| self.reduced(&ratio)) else {
            return Ok(());
        };
        let Some((place, power)) = ratio.unknown.pop() else {
            return if ratio.known.is_dimensionless() { Ok(()) } else { Err(ratio.known) };
        };
        if let Some(found) = Exponents::default().times(&ratio, -1.0 / power) {
            for (_, earlier) in &mut self.unknowns {
                *earlier = earlier.take().and_then(|earlier| earlier.with(place, &found));
            }
            self.unknowns[place].1 = Some(found);
        }
        Ok(())
    }

    /// Takes a symbol to be the first of the kinds that it can be, if there is one.
    pub(crate) fn assume(&mut self, name: &str, kinds: &[Dimension]) {
        let own = self.symbol(name);
        kinds.iter().any(|&kind| self.equate(&own, &kind.into()).is_ok());
    }

    /// Takes the terms of each sum to be alike, and each exponent and argument to be a pure number.
    pub(crate) fn of(&mut self, formula: &Expression) -> Result<Exponents, Clash> {
        // `ln V_2 - ln V_1` is sound as a whole.
        let logarithms =
            formula.parts().filter(|part| matches!(part.form, Form::Call(own, _) if own.is_logarithm()));
        self.part(formula, logarithms.count() > 1)
    }

    fn pure(
        &mut self,
        part: &Expression,
        has_logarithms: bool,
        clash: fn(Span, Box<Dimension>) -> Clash,
    ) -> Result<(), Clash> {
        let own = self.part(part, has_logarithms)?;
        self.equate(&own, &Exponents::default()).map_err(|kind| clash(part.span, kind.into()))
    }

    fn part(&mut self, part: &Expression, has_logarithms: bool) -> Result<Exponents, Clash> {
        let worked = match (&part.form, part.children()) {
            (Form::Symbol(symbol), _) => Some(self.symbol(&symbol.name)),
            (Form::Number(number), _) => {
                let may_be_measured = self.has_measured_decimals && number.may_be_measured();
                (number.value != 0.0 && !may_be_measured).then(Exponents::default)
            }
            (Form::Negated(inner) | Form::Call(Function::Absolute, inner), _) => {
                Some(self.part(inner, has_logarithms)?)
            }
            (Form::Call(function, argument), _) => {
                match has_logarithms && function.is_logarithm() {
                    true => drop(self.part(argument, has_logarithms)?),
                    false => self.pure(argument, has_logarithms, Clash::Argument)?,
                }
                Some(Exponents::default())
            }
            (Form::Binary(Operator::Raise, _), [base, exponent]) => {
                let base = self.part(base, has_logarithms)?;
                match exponent.constant() {
                    Some(power) => Exponents::default().times(&base, power),
                    None => {
                        self.pure(exponent, has_logarithms, Clash::Exponent)?;
                        self.known(&base).filter(Dimension::is_dimensionless).map(Exponents::from)
                    }
                }
            }
            (Form::Binary(operator, _), [left, right]) => {
                let (own, other) = (self.part(left, has_logarithms)?, self.part(right, has_logarithms)?);
                if part.is_sum()
                    && let Err(ratio) = self.equate(&own, &other)
                {
                    let terms = [(left.span, self.known(&own)), (right.span, self.known(&other))];
                    return Err(Clash::Terms(terms.into(), ratio.into()));
                }
                match operator {
                    Operator::Multiply => own.times(&other, 1.0),
                    Operator::Divide => own.times(&other, -1.0),
                    _ => Some(own),
                }
            }
            _ => None,
        };
        Ok(worked.unwrap_or_else(|| self.fresh("")))
    }
}
