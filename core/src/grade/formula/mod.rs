//! A reply's formula against a key's: by value at sample points, and where those differ, by dimension.

use super::outcome::Fit;
use super::{Grade, Grading, Trial, Verdict};
use crate::Span;
use crate::answer::{Value, WrittenFormula};
use crate::math::symbolic::{
    Bound, Flaw, Formula, Likeness, Misread, Side, Window, are_same_equation, likeness,
};
use crate::problem::{FormulaKey, Key};
use crate::syntax::quote_at;
use crate::wording::{quote, series};

mod cause;
mod renaming;

/// How far a decimal may be rounded from one side of a chain to the next.
const LOOSEST_ROUNDING: f64 = 0.05;

/// A verdict, its cause and a hint.
type Judgement = (Verdict, String, Option<String>);

struct Comparison<'a> {
    grading: Grading<'a>,
    key: &'a FormulaKey,
    /// The key's text, in backticks.
    quoted: String,
    written: &'a WrittenFormula,
    window: Window,
}

/// A reply's formula in the symbols of the key.
struct Claim {
    value: Formula,
    /// Only where it is part of an equation, and no label.
    left: Option<Formula>,
    /// The same where it may be either.
    subject: Option<Formula>,
}

fn refused(verdict: Verdict, why: String) -> Judgement {
    (verdict, why, None)
}

impl Grading<'_> {
    pub(super) fn compare_formulas<'k>(
        &self,
        value: &Value,
        key: &'k Key,
        formula: &FormulaKey,
    ) -> Trial<'k> {
        let (quoted, span) = (quote(&key.text), value.mention.quantity.span);
        let Some(written) = &value.formula else {
            let why =
                format!("{} is a quantity, but the answer must be a formula", quote_at(span, self.reply));
            return Trial { key, grade: Grade::new(Verdict::NoAnswer, Some(span), why), gap: f64::INFINITY };
        };
        let comparison = Comparison {
            grading: *self,
            key: formula,
            quoted,
            written,
            window: self.tolerance.of_decimals(),
        };
        let claim = comparison.claim();
        let factor = claim.as_ref().ok().and_then(|claim| comparison.factor(claim));
        let (verdict, why, hint) = claim.map_or_else(|refusal| refusal, |claim| comparison.judge(&claim));
        let error = factor
            .map_or(if verdict == Verdict::Correct { 0.0 } else { f64::NAN }, |factor| (factor - 1.0).abs());
        let grade = Grade {
            hint,
            basis: Some(value.basis),
            formula: written.formula().map(|_| written.chain.tex()),
            fit: (verdict > Verdict::DimensionWrong).then_some(Fit { has_unit: true, relative_error: error }),
            ..Grade::new(verdict, Some(comparison.span()), why)
        };
        Trial { key, grade, gap: if error.is_nan() { f64::INFINITY } else { error } }
    }
}

impl Comparison<'_> {
    fn quote(&self, span: Span) -> String {
        quote_at(span, self.grading.reply)
    }

    /// All of an equation, and otherwise what follows the label.
    fn span(&self) -> Span {
        if self.key.is_labelled { self.written.span() } else { self.written.chain.span() }
    }

    fn likeness(&self, key: &Formula, own: &Formula) -> Likeness {
        likeness(&key.in_si(), &own.in_si(), self.window, self.key.question.given())
    }

    fn unread(&self, side: &Side, Misread { span, flaw }: &Misread) -> Judgement {
        let verdict = if matches!(flaw, Flaw::Number(_) | Flaw::TwoSigns) {
            Verdict::NumberUnreadable
        } else {
            Verdict::NoAnswer
        };
        refused(verdict, side.describe(flaw, *span, self.grading.reply))
    }

    fn claim(&self) -> Result<Claim, Judgement> {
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
        !self.key.is_labelled || self.likeness(own, left) != Likeness::Same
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
                let symbols = series(self.key.forms[0].symbols.names().map(quote), "and");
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
            (Some(own), None) => {
                match (self.key.background().kind().map(|kind| kind == *own.unit.dimension()), own.is_upright)
                {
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
                }
            }
            _ => return Ok(()),
        };
        Err(refused(refusal.0, refusal.1))
    }

    /// The constant by which a formula is off, if it is one.
    fn factor(&self, claim: &Claim) -> Option<f64> {
        let mut forms = self.key.forms.iter().filter(|_| claim.left.is_none());
        forms.find_map(|form| match self.likeness(form, &claim.value) {
            Likeness::Multiple(factor, _) => Some(factor),
            _ => None,
        })
    }

    fn judge(&self, claim: &Claim) -> Judgement {
        if let Some(refusal) = self.false_chain(claim) {
            return refusal;
        }
        let restated = self.approximated(claim).into_iter();
        let mut fits =
            std::iter::once(claim.value.clone()).chain(restated).filter_map(|value| self.fit(claim, &value));
        match fits.next() {
            Some(how) => refused(
                Verdict::Correct,
                format!("{} is the key {}{how}", self.quote(self.span()), self.quoted),
            ),
            None => self.cause(claim),
        }
    }

    /// How `value`, in place of the claim's own, is the key: nothing if it is just that.
    fn fit(&self, claim: &Claim, value: &Formula) -> Option<String> {
        let plainly = self.key.forms.iter().find_map(|form| self.matches(claim, form, value));
        plainly.or_else(|| {
            let (form, value) = self.under_definitions(value)?;
            self.matches(claim, &form, &value)
                .map(|how| format!("{how}, by what the problem says of its symbols"))
        })
    }

    fn matches(&self, claim: &Claim, form: &Formula, value: &Formula) -> Option<String> {
        let value = &value.with_logarithms_of(form);
        if claim.left.is_none() && form.has_bare_logarithm() == value.has_bare_logarithm() {
            match self.likeness(form, value) {
                Likeness::Same => return Some(String::new()),
                Likeness::Near => {
                    return Some(format!(
                        ", with its decimals {}",
                        self.grading.tolerance.describe_decimals()
                    ));
                }
                _ => {}
            }
        }
        let left = claim.left.as_ref().or(claim.subject.as_ref())?;
        let (own, left) = self.unknowns(left, value, form, claim.left.is_some())?;
        let is_same = form.has_bare_logarithm() == value.has_bare_logarithm()
            && are_same_equation(
                [&own.tree, &form.in_si()],
                [&left.tree, &value.in_si()],
                self.window,
                self.key.question.given(),
            );
        is_same.then(|| ", up to rearrangement".to_owned())
    }

    /// The left sides of the key and of the reply, where the reply is an equation in the key's unknown.
    fn unknowns(
        &self,
        left: &Formula,
        value: &Formula,
        form: &Formula,
        is_equation: bool,
    ) -> Option<(Formula, Formula)> {
        let is_in_reply =
            |own: &&Formula| own.symbols.meets(&left.symbols) || own.symbols.meets(&value.symbols);
        match self.key.left.as_ref() {
            // `v = f` has been compared by value.
            Some(own)
                if !is_equation && own.symbols == left.symbols && !own.symbols.meets(&value.symbols) =>
            {
                None
            }
            Some(own) if is_in_reply(&own) => Some((own.clone(), left.clone())),
            // The reply may call the unknown what it likes.
            own if self.key.is_labelled && own.is_none_or(|own| own.symbols.len() == 1) => {
                let mut names = left
                    .tree
                    .symbols()
                    .chain(value.tree.symbols())
                    .filter(|own| !form.symbols.has(&own.name));
                let unknown = names.next().filter(|first| names.all(|other| other.name == first.name))?;
                let unknown = Formula::named(&unknown.name);
                let own = own.map_or_else(|| unknown.clone(), |own| own.with(|_| Some(unknown.tree.clone())));
                (is_equation || unknown.symbols.meets(&value.symbols)).then(|| (own, left.clone()))
            }
            _ => None,
        }
    }

    /// The other sides that have the symbols of the claim, each with whether an `≈` lies between.
    fn rivals(&self, claim: &Claim) -> impl Iterator<Item = (Span, Formula, bool)> {
        let (sides, outcome) = (&self.written.chain.sides, self.written.outcome);
        let first = usize::from(claim.left.is_some() || !self.key.is_labelled);
        (first..sides.len()).filter(move |&at| at != outcome).filter_map(move |at| {
            let own = self.in_own_symbols(sides[at].formula.as_ref().ok()?);
            // A later side may bring in more symbols to say the same, and then it drops some too.
            let is_alike = claim.value.symbols.is_within(&own.symbols)
                && (at > outcome || own.symbols.is_within(&claim.value.symbols));
            let is_near = sides[at.min(outcome) + 1..=at.max(outcome)].iter().any(|side| side.is_approximate);
            (is_alike && !claim.value.symbols.is_empty() && (at > 0 || own.tree.symbol().is_none()))
                .then_some((sides[at].span, own, is_near))
        })
    }

    /// `a = b` may not offer two answers.
    fn false_chain(&self, claim: &Claim) -> Option<Judgement> {
        let differs = |(_, own, is_near): &(Span, Formula, bool)| match self.likeness(&claim.value, own) {
            Likeness::Same | Likeness::Near => false,
            Likeness::Multiple(factor, has_decimals) => {
                !(has_decimals && (factor - 1.0).abs() < LOOSEST_ROUNDING)
            }
            Likeness::Different { meets } => !(meets && *is_near),
        };
        let (span, ..) = self.rivals(claim).find(differs)?;
        let [first, second] =
            [span.min(self.written.span()), span.max(self.written.span())].map(|span| self.quote(span));
        Some(refused(
            Verdict::NumberUnreadable,
            format!("the reply sets {first} equal to {second}, which differs from it; give one"),
        ))
    }

    /// The side before a closing `≈`, which the reply also stands by.
    fn approximated(&self, claim: &Claim) -> Option<Formula> {
        let start = self.written.span().start;
        self.rivals(claim)
            .filter(|(span, _, is_near)| *is_near && span.start < start)
            .last()
            .map(|(_, own, _)| own)
    }
}
