//! One written quantity against one key.

mod benefit;

use super::miss::Miss;
use super::outcome::Fit;
use super::{Grade, Grading, Trial, Verdict};
use crate::answer::Value;
use crate::math::quantity::Mention;
use crate::math::slip::{Mistake, mending_factor, slip};
use crate::number::is_in_digits;
use crate::problem::{Allowance, Key, kinds_of};
use crate::units::{Power, WrittenUnit, impostor, near_spelling};
use crate::wording::{counted, figures, quote, round_to_figures, series};
use crate::{Dimension, Quantity, Unit};

const NAME_THE_SCALE: &str = "name the scale, as in `°C` or `°F`";

type Refusal = (Verdict, String);

struct Comparison<'a> {
    grading: Grading<'a>,
    mention: &'a Mention,
    key: &'a Key,
    /// `mention` is one of its forms.
    value: &'a Value,
}

/// The reply's number and unit, and the reading of the key's unit to compare them with.
pub(super) struct Pairing {
    number: f64,
    unit: Unit,
    pub key_unit: Unit,
    /// What is held to the key's number.
    pub value: f64,
    /// Where the reply is a whole number with no unit, how far it shows itself to be rounded.
    rounding_of_whole: Option<f64>,
}

impl Pairing {
    fn new(number: f64, unit: Unit, key_unit: Unit) -> Self {
        Self { value: unit.convert(number, &key_unit), number, unit, key_unit, rounding_of_whole: None }
    }
}

impl Grading<'_> {
    pub(super) fn compare<'k>(&self, value: &Value, key: &'k Key) -> Trial<'k> {
        if let Some(formula) = &key.formula {
            return self.compare_formulas(value, key, formula);
        } else if let Some(span) = value.span_of_symbols() {
            let why = format!(
                "{} is not a number, but the answer must be {}",
                quote(span.of(self.reply)),
                key.kind()
            );
            return Trial { key, grade: Grade::new(Verdict::NoAnswer, Some(span), why), gap: f64::INFINITY };
        }
        let trial = |mention| {
            let mut trial = self.trial(Comparison { grading: *self, mention, key, value }, key);
            trial.grade.basis = Some(value.basis);
            trial
        };
        let main = trial(&value.mention);
        // A key with no unit may be in any of those that the reply gives its value in.
        let mut others = value.other_form.iter().filter(|_| key.takes_any_unit && !main.matches()).map(trial);
        others.find(Trial::matches).unwrap_or(main)
    }

    /// Each way in which a value can be held to the number of `key`, or of any key that differs from it only in that.
    pub(super) fn pairings(&self, value: &Value, key: &Key) -> Vec<Pairing> {
        let of_form = |mention: &Mention| {
            let comparison = Comparison { grading: *self, mention, key, value };
            let mut pairings = comparison.pairings(mention.quantity.number()?.value).ok()?;
            pairings.retain(|_| value.aspect.contradiction(&key.aspect).is_none());
            pairings.retain(|pairing| {
                !self.settings.is_strict_on_kind() || comparison.impostor(pairing).is_none()
            });
            Some(pairings)
        };
        let other_forms = value.other_form.iter().filter(|_| key.takes_any_unit);
        std::iter::once(&value.mention).chain(other_forms).filter_map(of_form).flatten().collect()
    }

    /// The tolerance around `key`, which reaches `reach` by itself.
    pub(super) fn allowance<'p>(
        &'p self,
        pairing: &'p Pairing,
        key: &Key,
        reach: Option<f64>,
    ) -> Allowance<'p> {
        let rounding = pairing.rounding_of_whole.filter(|_| key.is_count() && self.distance.is_none());
        self.tolerance.around(key.number, &pairing.key_unit, reach).for_whole_numbers(rounding)
    }

    /// How far the value lies from a key's number, in SI unless the caller measures it.
    pub(super) fn gap(&self, pairing: &Pairing, key: &Key) -> f64 {
        match self.distance {
            Some(distance) => distance(pairing.value, key.number),
            None => (pairing.value - key.number).abs() * pairing.key_unit.factor(),
        }
    }

    fn trial<'k>(&self, comparison: Comparison<'_>, key: &'k Key) -> Trial<'k> {
        let mention = comparison.mention;
        let written = &mention.quantity;
        let number = written.numeral.number.as_ref().map(|number| number.value);
        let paired = number
            .map_err(|fault| (Verdict::NumberUnreadable, fault.message.clone()))
            .and_then(|number| comparison.pairings(number))
            .map(|pairings| {
                pairings
                    .into_iter()
                    .reduce(|a, b| comparison.nearer(a, b))
                    .expect("there is one, or a refusal")
            });
        let read_as = match (&paired, written.units()) {
            (Ok(_), [_, _, ..]) if key.takes_any_unit => None,
            (Ok(pairing), _) => Some(&pairing.unit),
            (_, [unit]) if written.has_unit() => Some(unit),
            _ => None,
        };
        let (verdict, why) = paired.as_ref().map_or_else(Clone::clone, |pairing| comparison.judge(pairing));
        let as_written = || comparison.written_unit().map(|unit| unit.span.of(self.reply).to_owned());
        let compared = paired.as_ref().ok().filter(|_| verdict > Verdict::DimensionWrong);
        let mistake = paired
            .as_ref()
            .ok()
            .filter(|_| verdict == Verdict::NumericOff)
            .and_then(|own| comparison.mistake(own));
        let (met_bare_key, lacks_scale) =
            (comparison.may_need_bare_key(verdict), comparison.lacks_scale(verdict));
        let grade = Grade {
            number: number.ok(),
            unit: read_as.map(Unit::to_string).or_else(as_written).filter(|unit| !unit.is_empty()),
            si_value: read_as
                .zip(number.ok())
                .map(|(unit, number)| unit.to_si(number))
                .filter(|value| value.is_finite()),
            dimension: read_as.map(|unit| *unit.dimension()),
            hint: comparison.hint(verdict, paired.as_ref().ok(), mistake.as_ref()),
            advice: mistake
                .map(|mistake| mistake.advice)
                .or_else(|| lacks_scale.then(|| NAME_THE_SCALE.to_owned())),
            may_be_right: comparison.may_be_right(verdict, paired.as_ref().ok()),
            figures_missed: self.figures.filter(|_| {
                verdict == Verdict::NumericOff
                    && paired.as_ref().is_ok_and(|pairing| comparison.judge_figures(pairing).is_some())
            }),
            met_bare_key,
            fit: compared.map(|pairing| Fit {
                has_unit: written.has_unit() || key.units.iter().all(Unit::is_bare),
                relative_error: ((pairing.value - key.number) / key.number).abs(),
            }),
            ..Grade::new(verdict, Some(written.span), why)
        };
        Trial { key, grade, gap: compared.map_or(f64::INFINITY, |pairing| self.gap(pairing, key)) }
    }
}

impl<'a> Comparison<'a> {
    fn quoted(&self) -> String {
        quote(self.mention.quantity.span.of(self.grading.reply))
    }

    fn allowance<'p>(&'p self, pairing: &'p Pairing) -> Allowance<'p> {
        self.grading.allowance(pairing, self.key, self.key.reach)
    }

    fn accepts(&self, pairing: &Pairing) -> bool {
        self.allowance(pairing).accepts(pairing.value, self.grading.distance)
    }

    /// The verdict, where the figures that are required decide it. The key rounded to those is right under any tolerance.
    fn judge_figures(&self, pairing: &Pairing) -> Option<(Verdict, String)> {
        let (wanted, is_near) = (self.grading.figures?, self.accepts(pairing));
        let key = round_to_figures(pairing.key_unit.convert(self.key.number, &pairing.unit), wanted);
        (is_near || key == pairing.number).then_some(())?;
        let (value, required) = (self.quoted(), counted(wanted, "significant figure"));
        match super::figures::shown(
            &self.mention.quantity,
            self.grading.reply,
            self.grading.settings.notation.decimal,
        ) {
            _ if pairing.number == 0.0 => None,
            Some(shown) if shown.contains(&wanted) => (!is_near).then(|| {
                (Verdict::Correct, format!("{value} is the key {} to {required}", quote(&self.key.text)))
            }),
            Some(shown) => {
                let nearest = wanted.clamp(*shown.start(), *shown.end());
                Some((
                    Verdict::NumericOff,
                    format!("{value} is near enough, but must show {required}, and shows {nearest}"),
                ))
            }
            None => Some((
                Verdict::NumericOff,
                format!("{value} is near enough, but must be in digits, with {required}"),
            )),
        }
    }

    /// Whether a `°` with no scale, or a `C` or an `F` with no `°`, stands where the key has a temperature.
    fn lacks_scale(&self, verdict: Verdict) -> bool {
        let is_half_a_degree = |word: &str| ["°", "C", "F"].contains(&word);
        let has_one = |unit: &WrittenUnit| {
            let is_degree = matches!(unit.readings(), [only] if Unit::named("°").as_ref() == Some(only));
            is_degree
                || unit
                    .span
                    .of(self.grading.reply)
                    .split(|c: char| !c.is_alphabetic() && c != '°')
                    .any(is_half_a_degree)
        };
        verdict == Verdict::DimensionWrong
            && self.key.units[0].dimension().has("temperature")
            && self.written_unit().is_some_and(has_one)
    }

    /// Whether the verdict may only come from a key that has left its unit out.
    fn may_need_bare_key(&self, verdict: Verdict) -> bool {
        let written = &self.mention.quantity;
        self.key.is_bare
            && !self.key.takes_any_unit
            && self.grading.settings.key_leaves_unit_out.is_none()
            && written.has_unit()
            && (verdict.is_unit_failure() || (verdict == Verdict::NumericOff && self.has_right_number()))
    }

    /// Against a key that has left its unit out, the number counts as it is written. A percentage is a fraction too.
    fn pair_number(&self, number: f64, unit: &Unit) -> Result<Vec<Pairing>, Refusal> {
        if self.value.may_be_symbolic {
            return Err((
                Verdict::UnitAmbiguous,
                format!("the letters in {} may be a unit or a symbol", self.quoted()),
            ));
        }
        let written = Pairing {
            number,
            unit: unit.clone(),
            key_unit: Unit::ONE,
            value: number,
            rounding_of_whole: None,
        };
        let fraction =
            (Unit::named("%").as_ref() == Some(unit)).then(|| Pairing::new(number, unit.clone(), Unit::ONE));
        Ok([written].into_iter().chain(fraction).collect())
    }

    /// Of readings that all fail, the sentence should be about the nearest.
    fn nearer(&self, a: Pairing, b: Pairing) -> Pairing {
        let miss = |pairing: &Pairing| libm::log((pairing.value / self.key.number).abs()).abs();
        std::cmp::min_by(a, b, |a, b| self.accepts(b).cmp(&self.accepts(a)).then(miss(a).total_cmp(&miss(b))))
    }

    /// The reply's unit. Against a bare key, an unknown word is what was counted: `42 apples`.
    fn written_unit(&self) -> Option<&'a WrittenUnit> {
        let unit = self.mention.quantity.unit.as_ref()?;
        let word = unit.span.of(self.grading.reply);
        let is_noun = || {
            word.len() > 2
                && word.chars().skip(1).all(char::is_lowercase)
                && near_spelling(word).is_none_or(|near| near.len() < 6 || word.len() < 6)
        };
        let is_counted = self.mention.has_unknown_word
            && self.key.units.iter().all(Unit::is_bare)
            && (self.key.takes_any_unit && word.len() > 1 || is_noun());
        (!is_counted).then_some(unit)
    }

    fn kind(&self) -> String {
        let torque = if self.key.units.iter().any(Unit::may_be_torque) { "a torque or " } else { "" };
        torque.to_owned() + &self.key.kind()
    }

    /// With the key's unit, where the kind alone would puzzle: `L/100 km` is an area, and `mg/kg` a pure number.
    fn kind_wanted(&self) -> String {
        let unit = &self.key.units[0];
        let is_cancelled = unit.to_string().contains('/')
            && unit.dimension().powers().all(|(_, power)| power >= Power::ZERO);
        if is_cancelled { format!("{}, as `{unit}` is", self.kind()) } else { self.kind() }
    }

    fn pairings(&self, number: f64) -> Result<Vec<Pairing>, Refusal> {
        let mut pairings = self.pair_units(number)?;
        let is_in_key_unit = |pairing: &&mut Pairing| {
            (pairing.unit == pairing.key_unit || pairing.unit.is_bare()) && pairing.number.fract() == 0.0
        };
        for pairing in pairings.iter_mut().filter(is_in_key_unit) {
            // The zeros of 1970 may be its own digits, where those of "about 1970" and `1.97e3` are not.
            let numeral = &self.mention.quantity.numeral;
            let shows_rounding =
                self.value.is_approximate || !is_in_digits(numeral.span.of(self.grading.reply));
            let rounding =
                numeral.number.as_ref().ok().filter(|_| shows_rounding).map(|number| number.rounding);
            pairing.rounding_of_whole = Some(rounding.unwrap_or(0.0));
        }
        Ok(pairings)
    }

    /// Whether the key's kind picks one reading of a standard spelling. A bare `C` or `F` is no standard for a temperature.
    fn is_settled_by_key(&self, written: &WrittenUnit) -> bool {
        let is_temperature = self.key.units.iter().any(|unit| *unit.dimension() == Dimension::TEMPERATURE);
        let fits = |unit: &Unit| self.key.units.iter().any(|own| own.dimension() == unit.dimension());
        written.is_standard && !is_temperature && written.readings().iter().any(fits)
    }

    fn pair_units(&self, number: f64) -> Result<Vec<Pairing>, Refusal> {
        let Some(written) =
            self.written_unit().filter(|unit| !matches!(unit.readings(), [only] if only.is_bare()))
        else {
            // `12 per 100,000 people` has no unit, but has a factor.
            let factor = self
                .written_unit()
                .and_then(|unit| unit.readings().first())
                .filter(|unit| unit.factor() != 1.0);
            return self.pair_bare_number(factor.map_or(number, |unit| unit.to_si(number)));
        };
        let fault = written.unit(self.grading.reply).err().map(|fault| fault.message);
        let readings = written.readings();
        match fault {
            Some(why) if readings.is_empty() => return Err((Verdict::UnitUnreadable, why)),
            _ if self.key.takes_any_unit => return self.pair_number(number, &readings[0]),
            // In the question's own word, such as cups, the reply means whatever the question does.
            _ if self.key.has_asked_unit && readings == self.key.units => {}
            Some(why) if !self.grading.settings.fits_ambiguous() && !self.is_settled_by_key(written) => {
                return Err((Verdict::UnitAmbiguous, why));
            }
            _ => {}
        }
        let pairing =
            |unit: &Unit, key_unit: &Unit| Ok(vec![Pairing::new(number, unit.clone(), key_unit.clone())]);
        let read = |unit: &Unit| if self.key.is_interval { unit.as_interval() } else { unit.clone() };
        let readings: Vec<Unit> = readings.iter().map(read).collect();
        if readings == self.key.units {
            return pairing(&readings[0], &readings[0]);
        }
        let pairs =
            readings.iter().flat_map(|unit| self.key.units.iter().map(move |key_unit| (unit, key_unit)));
        let fitting: Vec<_> = pairs.filter(|(unit, key_unit)| unit.converts_to(key_unit)).collect();
        match fitting[..] {
            [(unit, key_unit)] => pairing(unit, key_unit),
            [] => {
                let (spelled, kind) = (quote(written.span.of(self.grading.reply)), kinds_of(readings.iter()));
                Err((
                    Verdict::DimensionWrong,
                    format!("{spelled} is {kind}, but the answer must be {}", self.kind_wanted()),
                ))
            }
            _ => {
                let of_key = || {
                    format!(
                        "the key {} can be in {}",
                        quote(&self.key.text),
                        series(self.key.units.iter().map(Unit::name), "or")
                    )
                };
                Err((Verdict::UnitAmbiguous, fault.unwrap_or_else(of_key)))
            }
        }
    }

    fn pair_bare_number(&self, number: f64) -> Result<Vec<Pairing>, Refusal> {
        let key_unit = &self.key.units[0];
        let is_labelled = self.mention.quantity.is_ph && Unit::named("pH").as_ref() == Some(key_unit);
        let mut readings = Vec::new();
        if is_labelled || self.key.has_asked_unit || self.grading.settings.bare_in_key_unit == Some(true) {
            readings.push(key_unit.clone());
            readings.extend(key_unit.scaled(self.key.unit_multiplier).filter(|unit| unit != key_unit));
        }
        readings.extend(key_unit.dimension().is_dimensionless().then_some(Unit::ONE));
        let pairings = readings.into_iter().map(|unit| Pairing::new(number, unit, key_unit.clone()));
        Some(pairings.collect::<Vec<_>>()).filter(|pairings| !pairings.is_empty()).ok_or_else(|| {
            (
                Verdict::UnitMissing,
                format!("{} has no unit, but the answer must be {}", self.quoted(), self.kind()),
            )
        })
    }

    /// "`Hz` is a frequency, but the key is a dose rate", if the two only share a dimension.
    fn impostor(&self, pairing: &Pairing) -> Option<String> {
        let (given, wanted) =
            impostor(&pairing.unit, &pairing.key_unit).filter(|_| !self.key.takes_any_unit)?;
        Some(format!(
            "`{}` is {given}, but the key is {wanted}, although they share a dimension",
            pairing.unit
        ))
    }

    fn judge(&self, pairing: &Pairing) -> (Verdict, String) {
        if self.grading.settings.is_strict_on_kind()
            && let Some(why) = self.impostor(pairing)
        {
            return (Verdict::DimensionWrong, why);
        }
        if let Some(words) = self.value.aspect.contradiction(&self.key.aspect) {
            let (words, key) = (quote(words.of(self.grading.reply)), quote(&self.key.text));
            return (Verdict::NumericOff, format!("the reply says {words}, but the key is {key}"));
        }
        if let Some(judged) = self.judge_figures(pairing) {
            return judged;
        }
        let (value, key_unit) = (pairing.value, &pairing.key_unit);
        let (allowance, is_right) = (self.allowance(pairing), self.accepts(pairing));
        let key = match self.key.has_asked_unit {
            true => format!("{}, in `{key_unit}` as the question asks", quote(&self.key.text)),
            false => quote(&self.key.text),
        };
        let is_converted =
            value != pairing.number || !self.mention.quantity.has_unit() && !key_unit.is_bare();
        let subject = match is_converted && value.is_finite() {
            true => {
                let agrees = |&rounded: &f64| allowance.accepts(rounded, self.grading.distance) == is_right;
                let shown = (6..17).map(|count| round_to_figures(value, count)).find(agrees).unwrap_or(value);
                format!("{}, which is {:.17},", self.quoted(), Quantity::new(shown, key_unit.clone()))
            }
            false => self.quoted(),
        };
        let allowed = allowance.describe((!is_right).then_some(value));
        if is_right {
            return (Verdict::Correct, format!("{subject} matches the key {key}: it is {allowed}"));
        }
        let off = match self.grading.distance {
            Some(distance) => format!(
                "at a distance of {} from the key {key}",
                figures(distance(value, self.key.number), 12)
            ),
            None => Miss { value, allowance }.describe(&key),
        };
        (Verdict::NumericOff, format!("{subject} is {off}, and must be {allowed}"))
    }

    /// `None` too where only its figures are at fault.
    fn mistake(&self, pairing: &Pairing) -> Option<Mistake> {
        match self.key.takes_any_unit {
            _ if self.accepts(pairing) => None,
            true => slip(pairing.value, &Unit::ONE, self.key.number, &Unit::ONE),
            false => slip(pairing.number, &pairing.unit, self.key.number, &pairing.key_unit),
        }
    }

    fn hint(&self, verdict: Verdict, pairing: Option<&Pairing>, mistake: Option<&Mistake>) -> Option<String> {
        let written = &self.mention.quantity;
        let about_verdict = match (verdict, pairing, written.units()) {
            _ if self.may_need_bare_key(verdict) => {
                Some("the key has no unit, and so is a pure number; if it has left its unit out, set `bare_key = \"number\"`".to_owned())
            }
            (Verdict::NumericOff, Some(pairing), _) if !self.accepts(pairing) => {
                mistake.map(|mistake| mistake.hint.clone()).or_else(|| self.impostor(pairing))
            }
            (Verdict::Correct, ..) if self.value.aspect.lacks_direction_of(&self.key.aspect) => {
                Some("only the size was checked, since the reply does not name the key's direction".to_owned())
            }
            (Verdict::Correct, Some(pairing), _) => self.impostor(pairing),
            _ if self.lacks_scale(verdict) => Some(NAME_THE_SCALE.to_owned()),
            (Verdict::DimensionWrong, None, [unit]) => {
                let wanted = self.key.units[0].dimension();
                let moved = unit.with_a_factor_moved(wanted).map(|meant| format!("a factor may be on the wrong side of the line: `{meant}` would fit"));
                moved.or_else(|| mending_factor(unit.dimension(), wanted))
            }
            _ => None,
        };
        about_verdict.or_else(|| Some(written.unit.as_ref()?.style(self.grading.reply)?.message))
    }
}
