//! Different things that share a dimension, told apart by the units they are written in.

use super::{Dimension, Power, Term, Unit};

#[derive(Clone, Copy)]
enum Part {
    /// One of these units, by its first symbol or name, with any prefix.
    Any(&'static [&'static str]),
    /// Any unit of this dimension.
    Of(Dimension),
}

use Part::{Any, Of};

const LENGTH: Part = Of(Dimension::LENGTH);
const MASS: Part = Of(Dimension::MASS);
const TIME: Part = Of(Dimension::TIME);
const VOLUME: Part = Of(Dimension::VOLUME);
const FORCE: Part = Of(Dimension::new(&[1, 1, -2]));
const ENERGY: Part = Of(Dimension::new(&[2, 1, -2]));

const TORQUE: &str = "a torque";
/// Senses that tell units apart, but say no more of one than its kind does. Work is given in newton metres too.
const COMPARED_ONLY: &[&str] = &["a frequency", "a real power", TORQUE];

/// What a unit means, by its factors above and below the line. The first row that fits counts.
/// Units that fit none, such as `s^-1` and `J/kg`, can stand for anything of their dimension.
#[rustfmt::skip]
const SENSES: &[(&str, &[Part], &[Part])] = &[
    ("a frequency", &[Any(&["Hz", "rpm", "rps"])], &[]),
    ("a frequency", &[Any(&["rad", "rev", "°"])], &[TIME]),
    ("a radioactivity", &[Any(&["Bq", "Ci"])], &[]),
    ("a symbol rate", &[Any(&["Bd"])], &[]),
    ("a dose rate", &[MASS], &[MASS, TIME]),
    ("an absorbed dose", &[Any(&["Gy"])], &[]),
    ("an equivalent dose", &[Any(&["Sv", "rem"])], &[]),
    ("an absorbed dose rate", &[Any(&["Gy"])], &[TIME]),
    ("an equivalent dose rate", &[Any(&["Sv", "rem"])], &[TIME]),
    (TORQUE, &[FORCE, LENGTH], &[]),
    ("an energy", &[ENERGY], &[]),
    ("a fuel consumption", &[VOLUME], &[LENGTH]),
    ("an area", &[Of(Dimension::new(&[2]))], &[]),
    ("an energy density", &[ENERGY], &[VOLUME]),
    ("a pressure", &[Of(Dimension::new(&[-1, 1, -2]))], &[]),
    ("an apparent power", &[Any(&["VA"])], &[]),
    ("a reactive power", &[Any(&["var"])], &[]),
    ("a real power", &[Any(&["W", "hp"])], &[]),
    ("a luminous intensity", &[Any(&["cd"])], &[]),
    ("a luminous flux", &[Any(&["lm"])], &[]),
    ("an illuminance", &[Any(&["lx", "fc"])], &[]),
    ("a luminance", &[Any(&["cd"])], &[Of(Dimension::new(&[2]))]),
    ("an angle", &[Any(&["rad", "°", "arcmin", "arcsec"])], &[]),
    ("a solid angle", &[Any(&["sr"])], &[]),
    ("a ratio", &[Any(&["%", "‰", "ppm", "ppb"])], &[]),
];

impl Part {
    fn fits(self, term: &Term) -> bool {
        match self {
            Any(symbols) => term.power == Power::ONE && symbols.iter().any(|symbol| term.atom.is(symbol)),
            Of(dimension) => {
                Dimension::default().times(&term.atom.measure().dimension, term.power) == Some(dimension)
            }
        }
    }
}

fn sense(unit: &Unit) -> Option<&'static str> {
    let [above, below] = unit.sides().map(|mut side| {
        side.retain(|term| !matches!(term.atom, super::Atom::Number(_)));
        side
    });
    let fit = |parts: &[Part], terms: &[Term]| {
        parts.len() == terms.len() && parts.iter().all(|part| terms.iter().any(|term| part.fits(term)))
    };
    SENSES.iter().find(|(_, top, bottom)| fit(top, &above) && fit(bottom, &below)).map(|&(name, ..)| name)
}

impl Unit {
    pub(crate) fn may_be_torque(&self) -> bool {
        sense(self) == Some(TORQUE)
    }

    /// What people call it, where that is not the name of its dimension: a dose rate, not a frequency.
    pub(crate) fn everyday_kind(&self) -> Option<&'static str> {
        sense(self).filter(|sense| *sense != self.kind() && !COMPARED_ONLY.contains(sense))
    }
}

/// What `given` and `wanted` each are, if they are different things of one dimension.
pub(crate) fn impostor(given: &Unit, wanted: &Unit) -> Option<(&'static str, &'static str)> {
    (given.terms != wanted.terms).then_some(())?;
    let (given_sense, wanted_sense) = (sense(given)?, sense(wanted)?);
    // Work is rightly given in newton metres, and a key in foot-pounds may be work or torque.
    let may_be_work = given_sense == TORQUE
        || wanted.terms.first().is_some_and(|first| first.atom.is("ft") && wanted_sense == TORQUE);
    (given_sense != wanted_sense && !may_be_work).then_some((given_sense, wanted_sense))
}
