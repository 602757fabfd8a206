//! A reply's formula against a key's: by value at sample points, and where those differ, by dimension.

use super::outcome::Fit;
use super::{Grade, Grading, Trial, Verdict};
use crate::Span;
use crate::answer::{Value, WrittenFormula};
use crate::math::symbolic::{Formula, Likeness, Window, legible, likeness};
use crate::problem::{FormulaKey, Key};
use crate::syntax::quote_at;
use crate::wording::quote;

mod cause;
mod claim;
mod meanings;
mod renaming;
mod sameness;

use claim::Claim;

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

fn quote_name(name: &str) -> String {
    quote(&legible(name))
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
        let (verdict, why, hint) =
            claim.map_or_else(|refusal| refusal, |claim| comparison.judge(&claim, factor));
        let error = factor
            .map_or(if verdict == Verdict::Correct { 0.0 } else { f64::NAN }, |factor| (factor - 1.0).abs());
        let grade = Grade {
            hint,
            advice: factor.filter(|_| verdict == Verdict::NumericOff).map(cause::factor_advice),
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

    /// The constant by which a formula is off, if it is one.
    fn factor(&self, claim: &Claim) -> Option<f64> {
        let mut forms = self.key.forms.iter().filter(|_| claim.left.is_none());
        forms.find_map(|form| match self.likeness(form, &claim.value) {
            Likeness::Multiple(factor, _) => Some(factor),
            _ => None,
        })
    }

    fn judge(&self, claim: &Claim, factor: Option<f64>) -> Judgement {
        if let Some(refusal) = self.false_chain(claim).or_else(|| self.redefinition(claim)) {
            return refusal;
        }
        let restated = self.approximated(claim).into_iter();
        let mut fits =
            std::iter::once(claim.value.clone()).chain(restated).filter_map(|value| self.fit(claim, &value));
        match fits.next() {
            Some(why) => (Verdict::Correct, why, None),
            None => self.cause(claim, factor),
        }
    }
}
