//! Products and powers of units, for arithmetic on quantities.

use super::{Dimension, Power, Term, Unit};
use crate::scale::Scale;

impl Unit {
    /// This unit times `other` to the `power`, and the plain factor that comes out of the product,
    /// as the hundredth of a `%` does. `None` if a power is out of range.
    pub(crate) fn times(&self, other: &Self, power: f64) -> Option<(Self, f64)> {
        let raised = other.terms.iter().map(|term| {
            Some(Term { atom: term.atom.clone(), power: Power::of(term.power.value() * power)? })
        });
        let (mut terms, mut factor): (Vec<Term>, Scale) = (Vec::new(), Scale::ONE);
        for term in self.terms.iter().cloned().map(Some).chain(raised) {
            let term = term?;
            let measure = term.atom.measure();
            let is_plain = measure.dimension.is_dimensionless()
                && measure.angles == Power::ZERO
                && measure.cycles == Power::ZERO;
            match terms.iter_mut().find(|own| own.atom == term.atom) {
                _ if is_plain => factor = factor.times(measure.scale.pow(term.power.value())),
                Some(own) => own.power = Power::of(own.power.value() + term.power.value())?,
                None => terms.push(term),
            }
        }
        terms.retain(|term| term.power != Power::ZERO);
        // A degree that is left over from a product is a step, not a point on its scale.
        let unit = Self::from_terms(terms)?;
        Some((if unit.zero() != 0.0 { unit.as_interval() } else { unit }, factor.value()))
    }

    /// The coherent SI unit of a dimension.
    pub(crate) fn coherent(dimension: &Dimension) -> Option<Self> {
        match dimension.si_unit().as_str() {
            "" => Some(Self::ONE),
            spelling => Self::standard(spelling).ok(),
        }
    }

    /// Whether two of its factors share a base quantity, as in `GB·s/Mbit` and `V·A`.
    pub(crate) fn is_unreduced(&self) -> bool {
        let bases =
            |term: &Term| term.atom.measure().dimension.powers().map(|(base, _)| base).collect::<Vec<_>>();
        let mut all: Vec<&str> = self.terms.iter().flat_map(bases).collect();
        let count = all.len();
        all.sort_unstable();
        all.dedup();
        all.len() < count && !self.holds_angle()
    }

    /// `None` where people do not keep to it: a pound may be a force, an electronvolt a mass, the `deg` of
    /// `J/(kg·deg)` a temperature, and levels and money follow rules of their own.
    pub(crate) fn sure_dimension(&self) -> Option<Dimension> {
        let is_loose = self.holds_pounds() || self.holds_electronvolts() || self.is_per_angle();
        Some(*self.dimension()).filter(|own| own.is_si() && !is_loose)
    }

    /// As it is written after a number: `/s`, and not `1/s`.
    pub(crate) fn after_number(&self) -> String {
        let text = self.to_string();
        text.strip_prefix('1').filter(|rest| rest.starts_with('/')).unwrap_or(&text).to_owned()
    }

    pub(crate) fn holds_pounds(&self) -> bool {
        self.terms.iter().any(|term| term.atom.is("lb") || term.atom.is("oz"))
    }

    pub(crate) fn holds_electronvolts(&self) -> bool {
        self.to_string().contains("eV")
    }

    /// Whether it counts cycles, or is a rate of turning.
    pub(crate) fn counts_turns(&self) -> bool {
        self.measure.cycles != Power::ZERO || self.holds_angle() && !self.dimension().is_dimensionless()
    }

    /// Whether it counts whole cycles or revolutions, and not radians.
    pub(crate) fn counts_cycles(&self) -> bool {
        self.measure.cycles != Power::ZERO || self.counts_revolutions()
    }

    pub(crate) fn counts_revolutions(&self) -> bool {
        self.measure.turns != Power::ZERO
    }

    /// `s^-1`, if it is of that kind.
    pub(crate) fn plain_rate(&self) -> Option<Self> {
        Self::standard("s^-1").ok().filter(|rate| rate.dimension() == self.dimension())
    }

    pub(crate) fn is_per_angle(&self) -> bool {
        self.measure.angles < Power::ZERO
    }

    pub(crate) fn is_angle(&self) -> bool {
        self.holds_angle() && self.dimension().is_dimensionless()
    }

    pub(crate) fn holds_angle(&self) -> bool {
        self.measure.angles != Power::ZERO
    }

    /// Whether a counted thing is part of it, as of `V/cell`.
    pub(crate) fn holds_count(&self) -> bool {
        self.terms.iter().any(|term| matches!(term.atom, super::Atom::Named(named) if named.row().is_count))
    }

    /// Whether a number is part of it, as of `L/100 km`.
    pub(crate) fn holds_number(&self) -> bool {
        self.terms.iter().any(|term| matches!(term.atom, super::Atom::Number(_)))
    }

    /// Each unit of the kind `wanted` that differs from this in one power: `N/m^2` for `N/m`, and `J·s` for `J/s`.
    pub(crate) fn with_a_power_changed(&self, wanted: &Dimension) -> impl Iterator<Item = Self> {
        let changes =
            (0..self.terms.len()).rev().flat_map(|at| [1, -1, 2, -2, 3, -3].map(|power| (at, power)));
        changes.filter_map(move |(at, power)| {
            let mut terms = self.terms.clone();
            terms[at].power = Power::whole(power);
            Self::from_terms(terms).filter(|unit| unit.dimension() == wanted)
        })
    }

    /// The same unit with one factor on the other side of the line, if that gives it `wanted`: `kW h` for `kW/h`.
    pub(crate) fn with_a_factor_moved(&self, wanted: &Dimension) -> Option<Self> {
        let moved = |index: usize| {
            let mut terms = self.terms.clone();
            terms[index].power = -terms[index].power;
            Self::from_terms(terms).filter(|unit| unit.dimension() == wanted)
        };
        (1..self.terms.len()).rev().find_map(moved)
    }
}
