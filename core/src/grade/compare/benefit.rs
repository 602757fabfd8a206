//! The benefit of the doubt: values that are wrong as they are read, and right as they may be meant.

use super::{Comparison, Pairing};
use crate::syntax::{Cursor, tokenize};
use crate::units::read_whole;
use crate::{Unit, Verdict};

/// What is lost when 273 is taken for 273.15.
const ROUNDED_ZERO: f64 = 0.15;
/// A longer unit is not tried in other spellings.
const LONGEST_RESPELT: usize = 12;
/// Prefixes that people write with the unit left off.
const PREFIXES: &[&str] = &["p", "n", "u", "m", "c", "k", "M", "G"];
/// Units whose spellings people also type for others.
const STAND_INS: &[(&str, &str)] = &[("pound", "GBP"), ("pounds", "GBP"), ("A", "Å"), ("pc", "%")];

/// `unit` as a hasty hand may have meant it: in another case, or with the slash the other way.
fn respellings(unit: &str) -> impl Iterator<Item = String> {
    let flipped = |(at, letter): (usize, char)| {
        let other =
            if letter.is_lowercase() { letter.to_ascii_uppercase() } else { letter.to_ascii_lowercase() };
        format!("{}{other}{}", &unit[..at], &unit[at + letter.len_utf8()..])
    };
    let letters = unit.char_indices().filter(|(_, letter)| letter.is_ascii_alphabetic());
    letters.map(flipped).chain([unit.to_lowercase(), unit.to_uppercase(), unit.replace('\\', "/")])
}

impl Comparison<'_> {
    /// Whether its number is the key's, whatever their units.
    pub(super) fn has_right_number(&self) -> bool {
        let number = self.mention.quantity.number();
        number.is_some_and(|number| self.accepts(&Pairing::new(number.value, Unit::ONE, Unit::ONE)))
    }

    fn is_right_in(&self, spelling: &str) -> bool {
        let is_right = |(number, unit): (f64, Unit)| {
            let (unit, key_unit) =
                (if self.key.is_interval { unit.as_interval() } else { unit }, &self.key.units[0]);
            unit.converts_to(key_unit) && self.accepts(&Pairing::new(number, unit, key_unit.clone()))
        };
        let tokens = tokenize(spelling);
        let unit = read_whole(Cursor::new(spelling, &tokens), &self.grading.settings.notation);
        let number = self.mention.quantity.number();
        number.is_some_and(|number| unit.readings().iter().any(|unit| is_right((number.value, unit.clone()))))
    }

    /// As `12 M/S`, `17 c`, and `4.7K` for kilohms.
    fn is_right_when_respelt(&self) -> bool {
        let Some(written) = self.written_unit().map(|unit| unit.span.of(self.grading.reply)) else {
            return false;
        };
        let prefixes = [written.to_owned(), written.to_lowercase()]
            .into_iter()
            .filter(|own| PREFIXES.contains(&own.as_str()));
        let with_prefix = prefixes.map(|prefix| format!("{prefix}{}", self.key.units[0]));
        let stands_for =
            STAND_INS.iter().filter(|(own, _)| *own == written).map(|(_, meant)| (*meant).to_owned());
        written.len() <= LONGEST_RESPELT
            && respellings(written).chain(with_prefix).chain(stands_for).any(|unit| self.is_right_in(&unit))
    }

    /// As `64.6` for 64.6 %, or a temperature that was converted with 273.
    fn is_right_but_for_its_scale(&self, pairing: &Pairing) -> bool {
        let shift = (pairing.unit.offset() - pairing.key_unit.offset()).signum() * ROUNDED_ZERO
            / pairing.key_unit.factor();
        let is_shifted = (pairing.unit.zero() == 0.0) != (pairing.key_unit.zero() == 0.0);
        let shifted = Pairing {
            value: pairing.value - shift,
            ..Pairing::new(pairing.number, pairing.unit.clone(), pairing.key_unit.clone())
        };
        !self.accepts(pairing)
            && if self.mention.quantity.has_unit() {
                is_shifted && self.accepts(&shifted)
            } else {
                self.has_right_number()
            }
    }

    pub(super) fn may_be_right(&self, verdict: Verdict, pairing: Option<&Pairing>) -> bool {
        match (verdict, pairing) {
            _ if self.may_need_bare_key(verdict) => self.has_right_number(),
            _ if self.lacks_scale(verdict) => {
                self.has_right_number() || ["°C", "°F", "K"].iter().any(|scale| self.is_right_in(scale))
            }
            (Verdict::DimensionWrong, None) => self.is_right_when_respelt(),
            (Verdict::NumericOff, Some(pairing)) => self.is_right_but_for_its_scale(pairing),
            _ => false,
        }
    }
}
