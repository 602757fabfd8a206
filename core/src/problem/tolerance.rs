//! How far a reply may lie from the key, and why.

use super::{Key, fields, kinds_of};
use crate::record::{Node, Record};
use crate::scale::product;
use crate::wording::{counted, figures, one_line, quote, round_to_figures, series};
use crate::{Diagnostic, Quantity, Settings, Unit};

/// Room for the rounding of a conversion, so that a window's edges are inside it.
const SLACK: f64 = 1e-12;
/// A band up to this wide is described in per cent.
const NEAR_BAND: f64 = 1.2;
/// What `abs_tol = 0` allows.
const MACHINE_PRECISION: f64 = 4.0 * f64::EPSILON;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Class {
    name: &'static str,
    band: f64,
    reason: &'static str,
}

const GIVEN: Class =
    Class { name: "given", band: 1.01, reason: "every input is stated, so only rounding can differ" };
const CLASSES: [Class; 5] = [
    Class { name: "defined", band: 1.001, reason: "the conversion is exact by definition" },
    GIVEN,
    Class {
        name: "constant",
        band: 1.05,
        reason: "it rests on a measured figure that sources give differently",
    },
    Class { name: "estimate", band: 2.0, reason: "it rests on a typical value that must be estimated" },
    Class { name: "oom", band: 10.0, reason: "only the order of magnitude is asked for" },
];

pub(super) fn class_names() -> impl Iterator<Item = &'static str> {
    CLASSES.iter().map(|class| class.name)
}

#[derive(Clone, Debug, PartialEq)]
enum Rule {
    Band(f64),
    Relative(f64),
    /// In the key's unit, unless it has one of its own.
    Absolute(f64, Option<Unit>),
    Figures(usize),
    /// The key's own `±`, or half its range.
    Spread(f64),
}

pub(super) const FIELDS: &[&str] = &["class", "band", "rel_tol", "abs_tol", "sig_figs"];

/// A caller's own measure of how far a reply lies from a key. Both are in the key's unit.
pub(crate) type Distance<'d> = Option<&'d dyn Fn(f64, f64) -> f64>;

/// Meeting one of the rules is enough.
#[derive(Clone, Debug)]
pub(crate) struct Tolerance {
    rules: Vec<Rule>,
    class: Option<Class>,
    reason: Option<String>,
    /// What a preset or a layout puts in place of the default.
    default_share: Option<f64>,
    zero_key_reach: Option<f64>,
    /// Whether it is described without the names of classes and settings.
    pub is_for_students: bool,
}

/// A tolerance around one key, in one reading of that key's unit.
#[derive(Clone, Copy)]
pub(crate) struct Allowance<'a> {
    tolerance: &'a Tolerance,
    pub key: f64,
    pub unit: &'a Unit,
    /// The key's own `±`, or half its range.
    spread: Option<f64>,
    /// Where key and reply are whole numbers and no tolerance is set, how far the reply shows itself to be rounded.
    rounding_of_whole: Option<f64>,
}

fn absolute(node: &Node<'_>, keys: &[Key], settings: &Settings) -> Result<Rule, Diagnostic> {
    let text = node.scalar("abs_tol")?;
    let (size, unit) = match text.trim().parse::<f64>() {
        Ok(size) => (size, None),
        Err(_) => {
            let quantity = Quantity::parse(text, settings).map_err(|fault| node.relocate(fault))?;
            (quantity.number(), Some(quantity.unit().as_interval()).filter(|unit| !unit.is_bare()))
        }
    };
    let refuse = |message: String| Err(Diagnostic::invalid(node.span(), message));
    let key_units = || keys.iter().flat_map(|key| &key.units);
    match &unit {
        _ if keys.iter().all(|key| key.formula.is_some()) => {
            refuse("`abs_tol` is for quantities; a formula's decimals are held to `rel_tol`".to_owned())
        }
        _ if !(size >= 0.0 && size.is_finite()) => {
            refuse(format!("`abs_tol` must be zero or more, not {}", quote(text)))
        }
        Some(unit) if key_units().all(|own| own.dimension() != unit.dimension()) => {
            refuse(format!("`abs_tol` is {}, but the key is {}", unit.kind(), kinds_of(key_units())))
        }
        Some(_) => Ok(Rule::Absolute(size, unit)),
        None => Ok(Rule::Absolute(product(size, keys[0].unit_multiplier), None)),
    }
}

impl Rule {
    /// How far from `key` it lets a reply lie, in `unit`. A band reaches less far below.
    fn reach(&self, key: f64, unit: &Unit) -> f64 {
        match self {
            Self::Band(band) => (band - 1.0) * (key + unit.zero()).abs(),
            Self::Relative(share) => share * key.abs(),
            Self::Absolute(size, own) => size * own.as_ref().map_or(1.0, |own| own.ratio_to(unit).value()),
            Self::Spread(reach) => *reach,
            Self::Figures(_) if key == 0.0 => 0.0,
            Self::Figures(count) => {
                0.5 * libm::exp10(libm::floor(libm::log10(key.abs())) + 1.0 - *count as f64)
            }
        }
    }

    fn window(&self, key: f64, unit: &Unit) -> [f64; 2] {
        let reach = self.reach(key, unit);
        let [a, b] = match self {
            Self::Band(band) => [1.0 / band, *band].map(|factor| (key + unit.zero()) * factor - unit.zero()),
            Self::Figures(count) => {
                let rounded = round_to_figures(key, *count);
                // Just below a power of ten, the last figure is worth a tenth as much.
                let nearer_zero = self.reach(rounded * (1.0 - SLACK), unit);
                [rounded - nearer_zero.copysign(key), rounded + self.reach(rounded, unit).copysign(key)]
            }
            _ => [key - reach, key + reach],
        };
        [a.min(b), a.max(b)]
    }

    fn accepts(&self, reply: f64, key: f64, unit: &Unit, distance: Distance<'_>) -> bool {
        let absolute_key = key + unit.zero();
        match (self, distance) {
            (Self::Band(band), None) if absolute_key != 0.0 => ((1.0 - SLACK) / band..=band * (1.0 + SLACK))
                .contains(&((reply + unit.zero()) / absolute_key)),
            // Halves round away from zero, as people do it, whichever way the binary value leans.
            (Self::Figures(count), None) => {
                round_to_figures(reply * (1.0 + SLACK), *count)
                    == round_to_figures(key * (1.0 + SLACK), *count)
            }
            _ => {
                let gap = distance.map_or((reply - key).abs(), |distance| distance(reply, key));
                let noise = MACHINE_PRECISION * absolute_key.abs().max(unit.zero());
                gap <= self.reach(key, unit) * (1.0 + SLACK) + noise
            }
        }
    }

    /// `shortfall` is how far below the key a rejected reply lies, as a share of it.
    fn describe(&self, unit: &Unit, shortfall: Option<f64>, is_for_students: bool) -> String {
        let scale = if unit.zero() != 0.0 { " in kelvin" } else { "" };
        // A band reaches less far below the key than above it.
        let below = |band: f64, count: usize| {
            let reach = (1.0 - 1.0 / band) * 100.0;
            let step = libm::exp10(libm::floor(libm::log10(reach)) + 1.0 - count as f64);
            figures(libm::floor(reach / step) * step, count)
        };
        let above = |band: f64| figures((band - 1.0) * 100.0, 10);
        match self {
            Self::Band(band) if *band > NEAR_BAND => {
                format!("within a factor of {}{scale}", figures(*band, 12))
            }
            Self::Band(band) if shortfall.is_some_and(|share| share <= band - 1.0) => {
                format!("at most {} % below it{scale}", below(*band, 4))
            }
            Self::Band(band) if is_for_students && *band > 1.0 => {
                format!("at most {} % too low or {} % too high{scale}", below(*band, 3), above(*band))
            }
            Self::Absolute(0.0, _) if is_for_students => "exact".to_owned(),
            Self::Band(band) => format!("within {} %{scale}", above(*band)),
            Self::Spread(reach) => format!("within {} of its middle", Quantity::new(*reach, unit.clone())),
            Self::Relative(0.0) => "equal".to_owned(),
            Self::Relative(share) => format!("within {} %", figures(share * 100.0, 12)),
            Self::Absolute(0.0, _) => "equal to machine precision".to_owned(),
            Self::Absolute(size, own) => {
                format!("within {}", Quantity::new(*size, own.as_ref().unwrap_or(unit).clone()))
            }
            Self::Figures(count) => format!("equal to {}", counted(*count, "significant figure")),
        }
    }
}

impl Tolerance {
    pub(super) fn read(record: &Record<'_>, keys: &[Key], settings: &Settings) -> Result<Self, Diagnostic> {
        let class = super::one_of(record, "class", &CLASSES.map(|class| (class.name, class)))?;
        let number = |name: &str, wanted: &str, is_valid: fn(f64) -> bool| {
            fields::tolerance(record, name)
                .map(|node| node.number(name, settings.notation.decimal, wanted, is_valid))
                .transpose()
        };
        let band = number("band", "a factor of 1 or more, such as 1.01", |band| band >= 1.0)?;
        let share = number("rel_tol", "a fraction from 0 to 1, such as 0.03 for 3 %", |share| {
            (0.0..=1.0).contains(&share)
        })?;
        let count = number("sig_figs", "a whole number from 1 to 15", |count| {
            count.fract() == 0.0 && (1.0..=15.0).contains(&count)
        })?;
        let mut rules: Vec<Rule> =
            class.map(|class| class.band).into_iter().chain(band).map(Rule::Band).collect();
        rules.extend(share.map(Rule::Relative));
        rules.extend(
            fields::tolerance(record, "abs_tol").map(|node| absolute(&node, keys, settings)).transpose()?,
        );
        rules.extend(count.map(|count| Rule::Figures(count as usize)));
        rules.dedup();
        let reason = record.get("reason").map(|node| node.scalar("reason")).transpose()?;
        Ok(Self {
            rules,
            class,
            reason: reason.map(|reason| one_line(reason).trim_end_matches('.').to_owned()),
            default_share: settings.default_rel_tol,
            zero_key_reach: settings.zero_key_tol,
            is_for_students: false,
        })
    }

    /// That around the 1 of a formula's ratio to its key. A distance in a unit says nothing there.
    fn for_decimals(&self) -> Self {
        let rule = |rule: &Rule| match rule {
            Rule::Absolute(..) => None,
            // As for a coefficient that starts with a 1.
            Rule::Figures(count) => Some(Rule::Relative(5.0 * libm::exp10(-(*count as f64)))),
            rule => Some(rule.clone()),
        };
        Self { rules: self.rules.iter().filter_map(rule).collect(), ..self.clone() }
    }

    /// The least and the greatest factor by which a decimal in a formula may be off.
    pub(crate) fn of_decimals(&self) -> [f64; 2] {
        self.for_decimals().around(1.0, &Unit::ONE, None).window()
    }

    pub(crate) fn describe_decimals(&self) -> String {
        self.for_decimals().around(1.0, &Unit::ONE, None).describe(None)
    }

    pub(crate) fn around<'a>(&'a self, key: f64, unit: &'a Unit, spread: Option<f64>) -> Allowance<'a> {
        Allowance { tolerance: self, key, unit, spread, rounding_of_whole: None }
    }
}

impl<'a> Allowance<'a> {
    /// With no tolerance set, a whole number must be the key, but for the `rounding` that it shows: 1955 is not 1969.
    pub(crate) fn for_whole_numbers(self, rounding: Option<f64>) -> Self {
        let is_unset = self.own_rules().next().is_none() && self.tolerance.default_share.is_none();
        Self { rounding_of_whole: rounding.filter(|_| is_unset), ..self }
    }

    pub(crate) fn is_for_whole_numbers(self) -> bool {
        self.rounding_of_whole.is_some()
    }

    /// In a list of mixed kinds, an `abs_tol` with a unit holds only for the parts of its kind.
    fn own_rules(self) -> impl Iterator<Item = Rule> {
        let applies = move |rule: &&Rule| !matches!(rule, Rule::Absolute(_, Some(own)) if own.dimension() != self.unit.dimension());
        self.spread.map(Rule::Spread).into_iter().chain(self.tolerance.rules.iter().filter(applies).cloned())
    }

    fn rules(self) -> impl Iterator<Item = Rule> {
        let default = self.own_rules().next().is_none().then(|| match self.tolerance.default_share {
            Some(share) => Rule::Relative(share),
            None if let Some(rounding) = self.rounding_of_whole => {
                Rule::Absolute(rounding.min((GIVEN.band - 1.0) * self.key.abs()), None)
            }
            // A band in kelvin would be far too wide for a key in degrees.
            None if self.unit.zero() != 0.0 => Rule::Relative(0.01),
            None => Rule::Band(GIVEN.band),
        });
        let has_own_reach = || self.own_rules().any(|rule| matches!(rule, Rule::Absolute(..)));
        let near_zero = self.tolerance.zero_key_reach.filter(|_| self.key == 0.0 && !has_own_reach());
        self.own_rules().chain(default).chain(near_zero.map(|reach| Rule::Absolute(reach, None)))
    }

    /// Whether `reply`, which is in the key's unit, is close enough.
    pub(crate) fn accepts(self, reply: f64, distance: Distance<'_>) -> bool {
        self.rules().any(|rule| rule.accepts(reply, self.key, self.unit, distance))
    }

    pub(super) fn window(self) -> [f64; 2] {
        let windows = self.rules().map(|rule| rule.window(self.key, self.unit));
        windows.fold([self.key; 2], |[low, high], [a, b]| [low.min(a), high.max(b)])
    }

    /// Whether every rule is a distance, so that a share of the key would say nothing.
    pub(crate) fn is_absolute(self) -> bool {
        self.rules().all(|rule| matches!(rule, Rule::Absolute(..) | Rule::Spread(_)))
    }

    pub(crate) fn has_band(self) -> bool {
        self.rules().any(|rule| matches!(rule, Rule::Band(_)))
    }

    /// The unit of an `abs_tol` that has one of its own.
    pub(crate) fn own_unit(self) -> Option<&'a Unit> {
        self.tolerance.rules.iter().find_map(|rule| match rule {
            Rule::Absolute(_, Some(own)) if own.dimension() == self.unit.dimension() => Some(own),
            _ => None,
        })
    }

    /// "within 1 % (class `given`: …)". For a `miss` it is the reach on that side of the key.
    pub(crate) fn describe(self, miss: Option<f64>) -> String {
        let Self { tolerance, key, unit, .. } = self;
        if let Some(rounding) = self.rounding_of_whole {
            let how = if rounding > 0.5 { "equal but for its rounding, and within 1 %" } else { "equal" };
            let unset = if tolerance.is_for_students { "" } else { ", and no tolerance is set" };
            return format!("{how} (both are whole numbers{unset})");
        }
        let shortfall =
            miss.map(|reply| 1.0 - (reply + unit.zero()) / (key + unit.zero())).filter(|&share| share > 0.0);
        let rules =
            series(self.rules().map(|rule| rule.describe(unit, shortfall, tolerance.is_for_students)), "or");
        let origin = match tolerance.class {
            _ if tolerance.is_for_students => None,
            Some(class) => Some(format!("class `{}`", class.name)),
            None if self.own_rules().next().is_some() => None,
            None if tolerance.default_share.is_some() => Some("the benchmark's tolerance".to_owned()),
            None if unit.zero() != 0.0 => {
                Some("the default for a key in degrees, as no tolerance is set".to_owned())
            }
            None => Some("class `given` by default, as no tolerance is set".to_owned()),
        };
        let reason = tolerance.reason.as_deref().or(tolerance.class.map(|class| class.reason));
        match (origin, reason) {
            (Some(origin), Some(reason)) => format!("{rules} ({origin}: {reason})"),
            (Some(origin), None) => format!("{rules} ({origin})"),
            (None, Some(reason)) => format!("{rules} ({reason})"),
            (None, None) => rules,
        }
    }
}
