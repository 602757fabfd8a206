//! What `check` says of a formula key, beside its question.

use super::FormulaKey;
use super::background::Imbalance;
use crate::math::symbolic::{Chain, Clash, Formula, Spelling, Window, likeness};
use crate::math::tree::{Expression, Form, Function};

use crate::syntax::{Cursor, quote_at, tokenize_symbols};
use crate::wording::{quote, series};
use crate::{Code, Diagnostic, Dimension, Severity, Span};

/// Each base quantity that a system of units may do without, and the constants that show it to be there.
const OPTIONAL_BASES: &[(&str, &[&str])] =
    &[("current", &["ε", "µ"]), ("temperature", &["k", "R"]), ("amount", &[])];

impl FormulaKey {
    /// Their spans are in its source.
    pub(in crate::problem) fn faults(&self) -> Vec<Diagnostic> {
        let source = &self.source;
        [self.imbalance(source), self.unnamed(source), self.baseless(source)].into_iter().flatten().collect()
    }

    /// Whether a problem's `working` comes to it.
    pub(in crate::problem) fn is_given_by(
        &self,
        working: &str,
        spelling: Spelling<'_>,
        window: Window,
    ) -> bool {
        let tokens = tokenize_symbols(working);
        let chain = Chain::read(Cursor::new(working, &tokens), spelling);
        let is_form = |own: &Formula| {
            self.forms
                .iter()
                .any(|form| likeness(&form.tree, &own.tree, window, self.question.given()).is_same())
        };
        chain.formulas().next_back().is_some_and(is_form)
    }

    fn span(&self) -> Span {
        self.formulas().map(|own| own.tree.span).reduce(Span::to).unwrap_or_default()
    }

    fn imbalance(&self, source: &str) -> Option<Diagnostic> {
        let (value, left) = (self.forms[0].tree.span, self.left.as_ref().map(|own| own.tree.span));
        let (span, residual, message) = match self.background().dimensions.as_ref().err()? {
            Imbalance::Excused => return None,
            Imbalance::Inside(clash) => (clash.span(), clash.residual(), clash.described(source)),
            Imbalance::Sides(kinds, ratio) if let [Some(wanted), Some(own)] = &**kinds => {
                let [first, second] = [value, left?].map(|span| quote_at(span, source));
                (
                    value,
                    **ratio,
                    format!("{first} is {}, but {second} is {}", own.kind_beside(wanted), wanted.kind()),
                )
            }
            Imbalance::Sides(_, ratio) => {
                (self.span(), **ratio, "the sides of the key are not of one kind".to_owned())
            }
            Imbalance::Unasked(kinds) => {
                let [own, asked] = &**kinds;
                let message = format!(
                    "the key is {}, but the question asks for {}",
                    own.kind_beside(asked),
                    asked.kind()
                );
                (value, own.over(asked)?, message)
            }
        };
        let is_declared = self.symbols().names().all(|name| self.question.declares(name));
        let fault = if is_declared { Diagnostic::error } else { Diagnostic::warning };
        let is_excused = self.has_units_in_numbers() || !is_declared && self.may_leave_out(residual);
        (!is_excused).then(|| fault(Code::KeyMismatch, span, message))
    }

    /// As the 4.9 of `4.9 t^2` has, and the 2 of `2v` where a mass is 2 kg.
    fn has_units_in_numbers(&self) -> bool {
        let is_measured = |part: &Expression| match part.form {
            Form::Number(number) => {
                number.may_be_measured() || self.question.numbers().contains(&number.value)
            }
            _ => false,
        };
        self.formulas().flat_map(|own| own.tree.operands()).any(is_measured) || self.follows_loose_question()
    }

    /// Whether a constant may be 1, or a value of the question may have been worked in.
    fn may_leave_out(&self, residual: Dimension) -> bool {
        let symbols = self.symbols();
        let is_left_out = |(base, constants): &(&str, &[&str])| {
            residual.has(base)
                && !symbols.names().any(|name| constants.iter().any(|own| name.starts_with(own)))
        };
        let is_measured =
            |part: &Expression| matches!(part.form, Form::Number(number) if number.may_be_measured());
        OPTIONAL_BASES.iter().any(is_left_out)
            || self.question.has_quantities()
            || self.formulas().flat_map(|own| own.tree.parts()).any(is_measured)
    }

    /// Whether a formula of the question does not balance either, as `x = 3t^2 + 2t` does not.
    fn follows_loose_question(&self) -> bool {
        let account = self.question.account();
        let mut dimensions = account.firm_dimensions();
        account.definitions.iter().any(|definition| {
            let (symbol, own): (_, Result<_, Clash>) =
                (dimensions.symbol(&definition.name), dimensions.of(&definition.formula.tree));
            own.map_or(true, |own| dimensions.equate(&symbol, &own).is_err())
        })
    }

    /// Nobody can answer in a symbol that the question does not give.
    fn unnamed(&self, source: &str) -> Option<Diagnostic> {
        let given = self.question.given();
        let of_form = |own: &Formula| self.strangers(own).map(quote).collect::<Vec<_>>();
        let strangers =
            self.forms.iter().map(of_form).min_by_key(Vec::len).filter(|names| !names.is_empty())?;
        let message = format!(
            "the key {} has {}, which the question does not name; a reply in other letters is not graded",
            quote_at(self.span(), source),
            series(strangers, "and")
        );
        // A figure may name it, so only a letter in the wrong case is surely a slip.
        let is_miscased =
            |name: &str| given.names().any(|own| own.eq_ignore_ascii_case(name) && !self.symbols().has(own));
        let severity =
            if self.strangers(&self.forms[0]).any(is_miscased) { Severity::Warning } else { Severity::Hint };
        self.is_labelled
            .then(|| Diagnostic { severity, ..Diagnostic::warning(Code::KeyMismatch, self.span(), message) })
    }

    fn baseless(&self, source: &str) -> Option<Diagnostic> {
        let mut parts = self.formulas().flat_map(|own| own.tree.parts());
        let call = parts.find(|part| matches!(part.form, Form::Call(Function::CommonLogarithm, _)))?;
        let message = format!(
            "{} has no base, so a reply that names one is not graded; write `ln` or `log10`",
            quote_at(call.span, source)
        );
        Some(Diagnostic::warning(Code::ProblemInvalid, call.span, message))
    }
}
