//! Whether a claim is the key, as it stands or rearranged, and whether its chain offers anything else.

use super::{Claim, Comparison, Judgement, refused};
use crate::Span;
use crate::grade::Verdict;
use crate::math::symbolic::{Formula, Likeness, are_same_equation};

/// How far a decimal may be rounded from one side of a chain to the next.
const LOOSEST_ROUNDING: f64 = 0.05;

impl Comparison<'_> {
    /// The sentence that says how `value`, in place of the claim's own, is the key.
    pub(super) fn fit(&self, claim: &Claim, value: &Formula) -> Option<String> {
        let plainly = self.key.forms.iter().find_map(|form| self.matches(claim, form, value));
        plainly.or_else(|| {
            let (form, value) = self.under_definitions(value)?;
            self.matches(claim, &form, &value)
                .map(|how| format!("{how}, by what the problem says of its symbols"))
        })
    }

    pub(super) fn matches(&self, claim: &Claim, form: &Formula, value: &Formula) -> Option<String> {
        let value = &value.with_logarithms_of(form);
        let says = |span: Span, how: &str| format!("{} is the key {}{how}", self.quote(span), self.quoted);
        if claim.left.is_none() && form.has_bare_logarithm() == value.has_bare_logarithm() {
            match self.likeness(form, value) {
                Likeness::Same => return Some(says(self.span(), "")),
                Likeness::Near => {
                    let how = format!(", with its decimals {}", self.grading.tolerance.describe_decimals());
                    return Some(says(self.span(), &how));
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
        is_same.then(|| says(self.written.chain.span(), ", up to rearrangement"))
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
    pub(super) fn false_chain(&self, claim: &Claim) -> Option<Judgement> {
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
    pub(super) fn approximated(&self, claim: &Claim) -> Option<Formula> {
        let start = self.written.span().start;
        self.rivals(claim)
            .filter(|(span, _, is_near)| *is_near && span.start < start)
            .last()
            .map(|(_, own, _)| own)
    }
}
