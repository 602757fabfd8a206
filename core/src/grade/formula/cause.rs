//! Why a formula that is not the key is wrong, or why that cannot be told.

use std::f64::consts::PI;

use super::{Claim, Comparison, Judgement, quote_name, refused};
use crate::Verdict;
use crate::math::slip::{Mistake, mending_factor};
use crate::math::symbolic::{Formula, Likeness};
use crate::wording::{figures, series};

/// The largest numerator or denominator of a factor that is given as a fraction.
const LARGEST_TERM: u32 = 32;

/// `2`, `3/4`, `2π`, `√2`, or else its digits.
fn factor_name(factor: f64) -> String {
    let fraction = |value: f64| {
        let is_whole =
            |below: &u32| (value * f64::from(*below) - (value * f64::from(*below)).round()).abs() < 1e-7;
        let below = (1..=LARGEST_TERM).find(is_whole)?;
        let above = (value * f64::from(below)).round();
        (1.0..=f64::from(LARGEST_TERM))
            .contains(&above)
            .then(|| (above, if below == 1 { String::new() } else { format!("/{below}") }))
    };
    let times_pi = || {
        fraction(factor / PI)
            .map(|(above, below)| if above == 1.0 { format!("π{below}") } else { format!("{above}π{below}") })
    };
    let root = || {
        fraction(factor * factor).map(|(above, below)| {
            if below.is_empty() { format!("√{above}") } else { format!("√({above}{below})") }
        })
    };
    let plain = fraction(factor).map(|(above, below)| format!("{above}{below}"));
    plain.or_else(times_pi).or_else(root).unwrap_or_else(|| figures(factor, 5))
}

fn factor_hint(factor: f64) -> String {
    let (size, direction) =
        if factor.abs() > 1.0 { (factor.abs(), "large") } else { (1.0 / factor.abs(), "small") };
    let too = format!("too {direction} by a factor of {}", factor_name(size));
    match (factor < 0.0, size - 1.0 < 1e-7) {
        (true, true) => Mistake::of_sign().hint,
        (true, false) => format!("it has the wrong sign, and is {too}"),
        (false, _) => format!("it is {too}"),
    }
}

pub(super) fn factor_advice(factor: f64) -> String {
    if (factor + 1.0).abs() < 1e-7 {
        Mistake::of_sign().advice
    } else {
        "check the number in front".to_owned()
    }
}

impl Comparison<'_> {
    /// `factor` is the constant by which it is off, if it is one.
    pub(super) fn cause(&self, claim: &Claim, factor: Option<f64>) -> Judgement {
        let quoted = self.quote(self.span());
        if let Some(doubt) = self.doubt(claim, &quoted).or_else(|| self.values_put_in(claim)) {
            return doubt;
        }
        let is_checked = match self.wrong_kind(claim, &quoted) {
            Ok(is_checked) => is_checked,
            Err(judgement) => return judgement,
        };
        if let Some(doubt) = self.unnamed_symbols(claim) {
            return doubt;
        }
        let (form, key) = (&self.key.forms[0], &self.quoted);
        let likeness = claim.left.is_none().then(|| self.likeness(form, &claim.value));
        let symbols = self.key.symbols();
        let others: Vec<String> = claim
            .value
            .symbols
            .names()
            .filter(|name| !symbols.has(name) && *name != "e")
            .map(quote_name)
            .collect();
        let (why, hint) = match (factor, likeness) {
            (Some(factor), Some(Likeness::Multiple(_, true))) if factor > 0.0 => {
                let allowed = self.grading.tolerance.describe_decimals();
                (
                    format!(
                        "{quoted} is {} times the key {key}, and a decimal must be {allowed}",
                        figures(factor, 5)
                    ),
                    Some(factor_hint(factor)),
                )
            }
            (Some(factor), _) => (
                format!("{quoted} differs from the key {key} by a constant factor"),
                Some(factor_hint(factor)),
            ),
            (_, None) => (
                format!(
                    "{} does not hold for the same values as the key {key}",
                    self.quote(self.written.chain.span())
                ),
                None,
            ),
            (_, Some(likeness)) => {
                let kind = if is_checked { "is of the right kind, but " } else { "" };
                let meets = (likeness == Likeness::Different { meets: true })
                    .then(|| "it comes close to the key only for some values".to_owned());
                (format!("{quoted} {kind}differs from the key {key}"), meets)
            }
        };
        let unrelated = (!others.is_empty()).then(|| {
            format!(
                "it has {}, which the key does not; only the relations that the problem states were tried",
                series(others, "and")
            )
        });
        let unchecked = (!is_checked).then(|| {
            "its dimension was not checked, as the problem does not say enough of its symbols".to_owned()
        });
        (Verdict::NumericOff, why, unrelated.or(hint).or(unchecked))
    }

    /// A reply that is right in another reading of its markup, or of the key's, is for a person to judge.
    fn doubt(&self, claim: &Claim, quoted: &str) -> Option<Judgement> {
        let read_as = |tree| Formula { unit: claim.value.unit.clone(), ..Formula::of(tree) };
        if claim.value.other_readings.iter().any(|tree| self.fit(claim, &read_as(tree.clone())).is_some()) {
            let why = format!(
                "{quoted} has two readings, since a slash, a root, a power or a function has no brackets; add them"
            );
            return Some(refused(Verdict::NumberUnreadable, why));
        }
        let form = &self.key.forms[0];
        let fits_base = || self.likeness(&form.with_logarithms_of(&claim.value), &claim.value).is_same();
        (form.has_bare_logarithm() && fits_base()).then(|| {
            refused(
                Verdict::NoAnswer,
                format!("{quoted} names the base of its logarithm, but the key's `log` has no base"),
            )
        })
    }

    /// Whether it is known to be of the right kind.
    fn wrong_kind(&self, claim: &Claim, quoted: &str) -> Result<bool, Judgement> {
        let Ok((dimensions, wanted)) = &self.key.background().dimensions else { return Ok(false) };
        let mut dimensions = dimensions.clone();
        // Otherwise the reply itself may settle what a symbol is, and so cannot fail.
        let are_known = claim.value.symbols.names().all(|name| {
            let own = dimensions.symbol(name);
            dimensions.known(&own).is_some()
        });
        // A number may have been put in for a symbol.
        let form = &self.key.forms[0];
        let is_new = |own: f64| form.decimals().all(|known| known != own);
        dimensions.has_measured_decimals =
            !form.symbols.is_within(&claim.value.symbols) && claim.value.decimals().any(is_new);
        let mut of = |formula: &Formula| {
            dimensions
                .of(&formula.tree)
                .map_err(|clash| refused(Verdict::DimensionWrong, clash.described(self.grading.reply)))
        };
        let own = of(&claim.value)?;
        // `h = v^2/g` is about another symbol than the key is.
        let is_turned = |subject: &&Formula| {
            self.key.left.as_ref().is_some_and(|left| {
                left.symbols.meets(&claim.value.symbols) && !left.symbols.meets(&subject.symbols)
            })
        };
        let left = claim.left.as_ref().or(claim.subject.as_ref().filter(is_turned));
        let wanted = left.map_or(Ok(wanted.clone()), of)?;
        let kinds = dimensions.known(&own).zip(dimensions.known(&wanted));
        let Err(ratio) = dimensions.equate(&own, &wanted) else { return Ok(kinds.is_some() && are_known) };
        let value = self.quote(self.written.span());
        let why = match (kinds, left) {
            (Some((own, wanted)), None) => {
                format!("{quoted} is {}, but the answer must be {}", own.kind_beside(&wanted), wanted.kind())
            }
            (Some((own, wanted)), Some(left)) => {
                format!(
                    "{value} is {}, but {} is {}",
                    own.kind_beside(&wanted),
                    self.quote(left.tree.span),
                    wanted.kind()
                )
            }
            (None, None) => format!("{quoted} is not of the answer's kind"),
            (None, Some(left)) => {
                format!("{value} is not of the same kind as {}", self.quote(left.tree.span))
            }
        };
        let mend = match kinds {
            Some((own, wanted)) if own.is_square_of(&wanted) => Some("take the square root".to_owned()),
            Some((own, wanted)) if wanted.is_square_of(&own) => Some("square it".to_owned()),
            Some((own, wanted)) => mending_factor(&own, &wanted),
            None => mending_factor(&ratio, &Default::default()).filter(|_| ratio.is_si()),
        };
        Err((Verdict::DimensionWrong, why, mend.map(|mend| format!("to get that kind, {mend}"))))
    }
}
