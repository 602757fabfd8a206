//! What an editor says about a reply's final answer.

use std::cell::LazyCell;

use crate::answer::{Answer, Sought, final_answer, listed_answers};
use crate::problem::Matching;
use crate::syntax::{Markup, Writer, tokenize};
use crate::{Diagnostic, Problem, Settings, Verdict};

/// The faults of a reply's final answer, which is held to a stricter standard than the prose around it.
/// The problem, if it is known, tells which of several results is the answer.
pub fn check_answer(reply: &str, problem: Option<&Problem>, settings: &Settings) -> Vec<Diagnostic> {
    let answers = match problem.map(|problem| problem.under(settings)) {
        None => vec![final_answer(reply, Sought::default(), settings)],
        Some(problem) => problem.seek(|sought| match problem.matching {
            Matching::One => vec![final_answer(reply, sought, settings)],
            matching => listed_answers(reply, sought, matching == Matching::Ordered, settings).closing,
        }),
    };
    // Most answers have no fault, and need neither of these.
    let verdict = LazyCell::new(|| problem.map(|problem| problem.grade_under(reply, settings).verdict));
    let tokens = LazyCell::new(|| tokenize(reply));
    let faults = |answer: Answer| {
        let Answer::Value(value) = answer else { return Vec::new() };
        if let Some(formula) =
            value.formula.as_ref().filter(|own| value.span_of_symbols().is_some() || own.has_symbols())
        {
            return formula.misreading(reply).into_iter().collect();
        }
        let quantity = value.mention.quantity;
        let may_fit = settings.fits_ambiguous() && !quantity.units().is_empty();
        let is_settled = || verdict.map_or(may_fit, |verdict| verdict > Verdict::UnitAmbiguous);
        let unit_fault = quantity
            .unit
            .and_then(|unit| unit.unit(reply).err().filter(|_| !is_settled()).or_else(|| unit.style(reply)));
        quantity.numeral.read().err().into_iter().chain(unit_fault).collect()
    };
    answers
        .into_iter()
        .flat_map(faults)
        .map(|fault| Writer { source: reply, markup: Markup::Chat, tokens: &tokens }.dressed(fault))
        .collect()
}
