//! The one answer that some results come to, or their refusal as rivals.

use super::grammar::Stated;
use super::reply::Reply;
use super::{Answer, Basis, Value};
use crate::math::quantity::{Mention, most_precise};
use crate::read::labels::Label;
use crate::syntax::Kind;
use crate::wording::series;
use crate::{Dimension, Span};

const MOST_NAMED: usize = 4;

impl Reply<'_> {
    pub(super) fn rivals(&self, spans: impl IntoIterator<Item = Span>) -> Answer {
        let mut spans: Vec<Span> = spans.into_iter().collect();
        spans.sort_unstable();
        let mut named: Vec<String> = spans.iter().take(MOST_NAMED).map(|&span| self.quote(span)).collect();
        named.extend((spans.len() > MOST_NAMED).then(|| format!("{} more", spans.len() - MOST_NAMED)));
        let span = spans.into_iter().reduce(Span::to).unwrap_or_default();
        Answer::Hedge {
            span,
            why: format!("the reply offers {} as rival answers; give one", series(named, "and")),
        }
    }

    pub(super) fn label_of(&self, stated: &Stated) -> Option<Label> {
        Label::of(self.within(stated.label.clone()).rest())
    }

    /// Whether it has a label of the key.
    pub(super) fn is_named(&self, stated: &Stated) -> bool {
        self.sought.names(self.within(stated.label.clone()).rest())
    }

    pub(super) fn is_of_kind_sought(&self, stated: &Stated) -> bool {
        let is_quantity = stated.formula.is_none() || stated.mention.quantity.number().is_some();
        let mut forms = std::iter::once(&stated.mention).chain(&stated.other_forms);
        self.sought.wants_formula(stated) || is_quantity && forms.any(|form| self.sought.wants_mention(form))
    }

    /// In `2, 3 and 5 m`, the unit is that of all three, unless a pure number is sought.
    pub(super) fn share_unit(&self, results: &mut [Stated]) {
        let [others @ .., last] = results else { return };
        let is_bare = |stated: &Stated| stated.mention.quantity.unit.is_none() && stated.label.is_empty();
        let is_angle = last.mention.quantity.units().iter().any(|unit| unit.dimension().is_dimensionless());
        if others.iter().all(is_bare)
            && !last.mention.has_unknown_word
            && (is_angle || !self.sought.kinds.iter().any(Dimension::is_dimensionless))
        {
            others
                .iter_mut()
                .for_each(|other| other.mention.quantity.unit.clone_from(&last.mention.quantity.unit));
        }
    }

    /// Of results of different kinds, the one with the key's label or else its kind. Any others of that kind must agree with it.
    pub(super) fn choose(&self, mut results: Vec<Stated>) -> Result<Stated, Answer> {
        self.share_unit(&mut results);
        let are_one = |results: &[Stated]| results.iter().skip(1).all(|other| other.agrees_with(&results[0]));
        let is_hedge = |pair: &[Stated]| {
            let are_bare_formulas = pair.iter().all(|own| own.has_symbols() && own.label.is_empty());
            pair[1].is_alternative || are_bare_formulas || pair[0].mention.repeats_number_of(&pair[1].mention)
        };
        if !are_one(&results) && !self.settings.wants_marks() && !results.windows(2).any(is_hedge) {
            for is_better in [Self::is_named, Self::is_of_kind_sought] {
                if results.iter().any(|stated| is_better(self, stated)) {
                    results.retain(|stated| is_better(self, stated));
                }
            }
            // Of results of other kinds, the last counts.
            results.drain(..if self.is_of_kind_sought(&results[0]) { 0 } else { results.len() - 1 });
        }
        if !are_one(&results) {
            return Err(self.rivals(results.iter().map(Stated::span)));
        }
        Ok(results.swap_remove(most_precise(results.iter().map(|stated| &stated.mention))))
    }

    pub(super) fn answer(&self, stated: Stated, basis: Basis) -> Answer {
        let label = self.sought.has_labels().then(|| self.label_of(&stated)).flatten();
        let Stated { mut mention, mut other_forms, aspect, is_approximate, formula, .. } = stated;
        // The reply's own choice stands if any kind will do. Otherwise the finest form of the kind sought is taken.
        let may_change_kind = mention.quantity.has_unit()
            && !self.sought.wants_mention(&mention)
            && !self.settings.wants_marks();
        other_forms.retain(|other| {
            other.agrees_with(&mention)
                || (may_change_kind && other.quantity.has_unit() && self.sought.wants_mention(other))
        });
        if !self.sought.kinds.is_empty() {
            let best =
                most_precise(std::iter::once(&mention).filter(|_| !may_change_kind).chain(&other_forms));
            let other =
                best.checked_sub(usize::from(!may_change_kind)).and_then(|index| other_forms.get_mut(index));
            other.into_iter().for_each(|other| std::mem::swap(other, &mut mention));
        }
        let other_form = other_forms.pop().filter(|_| other_forms.is_empty());
        let may_be_symbolic = self.may_be_symbolic(&mention);
        Answer::Value(Box::new(Value {
            mention,
            other_form,
            aspect,
            label,
            basis,
            may_be_symbolic,
            is_approximate,
            formula,
        }))
    }

    fn may_be_symbolic(&self, mention: &Mention) -> bool {
        let letters = self
            .within(mention.tokens.clone())
            .places()
            .find(|place| place.kind() == Kind::Word && !place.peek().is("π"));
        letters.is_some_and(|place| {
            let word = place.peek();
            let is_factor =
                (word.is_italic() && !word.spaced) || matches!(place.back(1).kind, Kind::Times | Kind::Dot);
            is_factor
                && word.text.len() <= 2
                && word.text.starts_with(|c: char| c.is_ascii_alphabetic())
                && !word.is("e")
        })
    }
}
