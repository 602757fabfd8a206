//! A grade under the rules of a question bank, whose own units count as they are typed and at its multipliers.

use super::{Grade, Verdict};
use crate::problem::{BankRules, UnitPenalty};
use crate::wording::{figures, quote};
use crate::{Basis, Problem, Quantity, Settings, Span};

/// A number with one of the bank's units before or after it.
struct Listed<'r> {
    number: f64,
    unit: &'r str,
    multiplier: f64,
}

fn listed<'r>(rules: &'r BankRules, text: &str, settings: &Settings) -> Option<Listed<'r>> {
    // Spaces do not count, also where they group digits.
    let unspaced = |text: &str| text.split_whitespace().collect::<String>();
    let text = unspaced(text.trim_end().trim_end_matches('.'));
    let read = |(unit, multiplier): &'r (String, f64)| {
        let rest = text.strip_suffix(&unspaced(unit)).or_else(|| text.strip_prefix(&unspaced(unit)))?;
        let number = Quantity::parse(rest, settings).ok().filter(|own| own.unit().is_bare())?.number();
        Some(Listed { number, unit, multiplier: *multiplier })
    };
    rules.units.iter().filter_map(read).max_by_key(|own| own.unit.len())
}

impl Problem {
    /// `own` is the grade by physics alone.
    pub(super) fn as_in_bank(
        &self,
        rules: &BankRules,
        own: Grade,
        reply: &str,
        settings: &Settings,
    ) -> Grade {
        let spans = [Some(Span::new(0, reply.len())), own.span].into_iter().flatten();
        let found = spans.filter_map(|span| Some((span, listed(rules, span.of(reply), settings)?))).next();
        let has_its_unit = found.is_some() || rules.units.is_empty();
        let mut grade = match found {
            Some((span, listed)) => self.in_listed_unit(rules, own, &listed, span, reply),
            None if rules.units.is_empty() => own,
            None => self.in_other_unit(rules, own),
        };
        let is_other = grade.number.is_some() && grade.key.is_none() && grade.score == 0.0;
        if let Some((score, feedback)) = rules.otherwise.as_ref().filter(|_| is_other) {
            grade.score = if has_its_unit { *score } else { rules.penalty.applied_to(*score) };
            grade.feedback = Some(feedback.clone()).filter(|text| !text.is_empty());
        }
        // No answer takes points from the other questions.
        Grade { score: grade.score.max(0.0), ..grade }
    }

    fn in_listed_unit(
        &self,
        rules: &BankRules,
        own: Grade,
        listed: &Listed<'_>,
        span: Span,
        reply: &str,
    ) -> Grade {
        let (value, quoted) = (listed.number / listed.multiplier, quote(span.of(reply)));
        let loses_for_unit = !matches!(rules.penalty, UnitPenalty::Nothing);
        let key = self
            .keys
            .iter()
            .find(|key| self.fits(key, value) || (loses_for_unit && self.fits(key, listed.number)));
        let subject = format!("{quoted} is {} {} by the bank's units", figures(value, 6), rules.units[0].0);
        let (verdict, score, why) = match key {
            Some(key) if !self.fits(key, value) => {
                let why =
                    format!("{quoted} has the number of the key {}, but not its unit", quote(&key.text));
                (Verdict::NumericOff, rules.penalty.applied_to(key.worth()), why)
            }
            Some(key) if key.is_right() => (
                Verdict::Correct,
                key.worth(),
                format!("{subject}, and matches the key {}", quote(&key.text)),
            ),
            Some(key) => {
                (Verdict::NumericOff, key.worth(), format!("{subject}, which is a known wrong answer"))
            }
            None => (Verdict::NumericOff, 0.0, format!("{subject}, and matches no key")),
        };
        // Where units are optional, the bank gives full marks for the key's number in any of them.
        let may_be_right = key.is_none() && self.right_keys().any(|key| self.fits(key, listed.number));
        // Where physics agrees, it says more.
        if (own.verdict, own.score) == (verdict, score) && self.keys.iter().all(|key| !key.is_bare) {
            return Grade { may_be_right, ..own };
        }
        Grade {
            score,
            may_be_right,
            number: Some(listed.number),
            unit: Some(listed.unit.to_owned()),
            basis: own.basis.or(Some(Basis::Whole)),
            key: key.map(|key| key.text.clone()),
            feedback: key.and_then(|key| key.feedback.clone()),
            advice: key.filter(|key| !self.fits(key, value)).map(|_| "check the unit".to_owned()),
            ..Grade::new(verdict, Some(span), why)
        }
    }

    /// With no unit, or one that the bank does not list. The bank would look at the number alone.
    fn in_other_unit(&self, rules: &BankRules, own: Grade) -> Grade {
        let knows_unit = self.keys.iter().all(|key| !key.is_bare);
        let key = own.number.and_then(|number| self.keys.iter().find(|key| self.fits(key, number)));
        let is_optional = matches!(rules.penalty, UnitPenalty::Nothing);
        let is_settled =
            own.verdict == Verdict::Correct && (knows_unit || (is_optional && own.unit.is_none()));
        let Some(key) = key.filter(|key| key.is_right() && !is_settled) else {
            // It may be right in a unit that cannot be converted to the bank's.
            return Grade { may_be_right: own.may_be_right || (!knows_unit && own.unit.is_some()), ..own };
        };
        let (verdict, why) = match &own.unit {
            _ if knows_unit => (own.verdict, own.why.clone()),
            None => (Verdict::UnitMissing, format!("it has no unit, but the key is {}", quote(&key.text))),
            Some(unit) => (Verdict::UnitUnreadable, format!("{} is none of the bank's units", quote(unit))),
        };
        // Where units are optional the bank gives full marks for `5 kg` in place of `5 m`, which is for a person to do.
        let score = if is_optional { 0.0 } else { rules.penalty.applied_to(key.worth()) };
        Grade { verdict, why, score, may_be_right: is_optional, ..own }
    }
}
