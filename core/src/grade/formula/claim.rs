//! What a reply's chain of sides claims, and whether that can be set beside the key at all.

use super::{Comparison, Judgement, quote_name, refused};
use crate::grade::Verdict;
use crate::math::symbolic::{Bound, Flaw, Formula, Likeness, Misread, Side};
use crate::wording::series;

/// A reply's formula in the symbols of the key.
pub(super) struct Claim {
    pub value: Formula,
    /// Only where it is part of an equation, and no label.
    pub left: Option<Formula>,
    /// The same where it may be either.
    pub subject: Option<Formula>,
}

impl Comparison<'_> {
    fn unread(&self, side: &Side, Misread { span, flaw }: &Misread) -> Judgement {
        let verdict = if matches!(flaw, Flaw::Number(_) | Flaw::TwoSigns) {
            Verdict::NumberUnreadable
        } else {
            Verdict::NoAnswer
        };
        refused(verdict, side.describe(flaw, *span, self.grading.reply))
    }

    pub(super) fn claim(&self) -> Result<Claim, Judgement> {
        let (sides, side) = (&self.written.chain.sides, self.written.side());
        let value = self.in_own_symbols(side.formula.as_ref().map_err(|misread| self.unread(side, misread))?);
        let other = if self.written.outcome > 0 { sides.first() } else { sides.get(1) };
        let left = match other.map(|own| (own, &own.formula)) {
            Some((side, Err(misread))) if !self.key.is_labelled => return Err(self.unread(side, misread)),
            Some((_, Ok(left))) => Some(self.in_own_symbols(left)),
            _ => None,
        };
        let claim = match left {
            Some(left) if self.is_part_of_equation(&left, &value) => {
                Claim { value, left: Some(left), subject: None }
            }
            subject => Claim { value, left: None, subject },
        };
        if claim.left.is_none() && !self.key.is_labelled {
            let why = format!("{} is no equation, but the answer must be one", self.quote(side.span));
            return Err(refused(Verdict::NoAnswer, why));
        }
        self.check_bound(&claim)?;
        self.check_unit(&claim.value)?;
        self.check_symbols(&claim).map(|()| claim)
    }

    /// Whether a first side works on the unknown, as `v^2` and `1/R` do, and does not just name the answer.
    fn is_part_of_equation(&self, left: &Formula, value: &Formula) -> bool {
        let Some(own) =
            self.key.left.as_ref().filter(|own| own.symbols.meets(&left.symbols) || !self.key.is_labelled)
        else {
            let is_asked = || {
                self.key.question.text().contains(left.tree.span.of(self.grading.reply))
                    || self.key.question.text().contains("square")
            };
            let is_name = left.tree.symbol().is_some()
                || left.tree.parts().any(|part| part.is_absolute())
                || is_asked();
            return left.symbols.len() == 1
                && !is_name
                && !value.symbols.is_empty()
                && self.written.outcome > 0
                && !self.is_working(left);
        };
        !self.key.is_labelled || self.likeness(own, left) != Likeness::Same && !self.is_longer_name(own, left)
    }

    /// Whether a side is the key's label with letters run on, as `Req` is, that are no symbols of the problem.
    fn is_longer_name(&self, label: &Formula, side: &Formula) -> bool {
        let mut names = side.tree.symbols().map(|own| own.name.as_str());
        side.tree.span.of(self.grading.reply).chars().all(char::is_alphabetic)
            && names.next().is_some_and(|first| label.symbols.has(first))
            && names.any(|name| !self.has(name))
    }

    /// Whether a side is in the symbols of the answer, and so is a step towards it.
    fn is_working(&self, side: &Formula) -> bool {
        self.key.forms.iter().any(|form| side.symbols.is_within(&form.symbols))
    }

    /// A bound and its edge are one answer only where the question asks for that edge.
    fn check_bound(&self, claim: &Claim) -> Result<(), Judgement> {
        let (own, quoted) = (self.written.chain.bound, self.quote(self.written.chain.span()));
        let is_edge = |bound: Bound| self.key.question.extreme() == Some(bound);
        // Rearranging may turn a bound round.
        let is_solved = claim.left.is_none()
            && self.written.outcome > 0
            && claim.subject.as_ref().is_none_or(|own| !self.is_working(own));
        let (verdict, why) = match (own, self.key.bound) {
            (None, None) => return Ok(()),
            (Some(_), _) if !is_solved => {
                (Verdict::NoAnswer, "is a bound that is not solved for the unknown")
            }
            (Some(own), Some(wanted)) if own == wanted => return Ok(()),
            (Some(bound), None) | (None, Some(bound)) if is_edge(bound) => return Ok(()),
            (Some(_), Some(_)) => (Verdict::NumericOff, "is a bound on the wrong side"),
            (Some(_), None) => (Verdict::NumberUnreadable, "allows more than one value; give one"),
            (None, Some(_)) => (Verdict::NoAnswer, "is no bound, but the answer must be one"),
        };
        Err(refused(verdict, format!("{quoted} {why}")))
    }

    fn check_unit(&self, value: &Formula) -> Result<(), Judgement> {
        let (quoted, wanted) =
            (self.quote(self.written.span()), self.key.forms[0].unit.as_ref().map(|own| &own.unit));
        let refusal = match (&value.unit, wanted) {
            (Some(_), _) if value.symbols.is_empty() => {
                let symbols = series(self.key.forms[0].symbols.names().map(quote_name), "and");
                (
                    Verdict::NoAnswer,
                    format!("{quoted} is a quantity, but the answer must be a formula in {symbols}"),
                )
            }
            (None, Some(wanted)) => {
                (Verdict::UnitMissing, format!("{quoted} has no unit, but the key is in `{wanted}`"))
            }
            (Some(own), Some(wanted)) if own.unit.dimension() != wanted.dimension() => (
                Verdict::DimensionWrong,
                format!("{quoted} is {}, but the answer must be {}", own.unit.kind(), wanted.kind()),
            ),
            // With its symbols in SI, a formula is in SI too.
            (Some(own), None) => match (self.key.is_of_kind(own.unit.dimension()), own.is_upright) {
                (Some(true), _) | (None, true) if own.unit.factor() == 1.0 && own.unit.zero() == 0.0 => {
                    return Ok(());
                }
                (_, true) => (
                    Verdict::NoAnswer,
                    format!(
                        "{quoted} has the unit {}, which the key does not; leave it out",
                        self.quote(own.span)
                    ),
                ),
                _ => (
                    Verdict::NoAnswer,
                    format!(
                        "{} may be a unit, or a symbol that the problem does not have; leave it out",
                        self.quote(own.span)
                    ),
                ),
            },
            _ => return Ok(()),
        };
        Err(refused(refusal.0, refusal.1))
    }
}
