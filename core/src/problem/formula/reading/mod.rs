//! The values of a key whose letters may be symbols.

use std::sync::{Arc, OnceLock};

use super::{FormulaKey, MOST_VALUES, Question, is_label};
use crate::answer::after_condition;
use crate::math::symbol::stem_of;
use crate::math::symbolic::{
    Chain, Definition, Flaw, Formula, Misread, Spelling, definitions, formula_at, has_values,
};
use crate::problem::asked;
use crate::problem::stored::{self, Stored, trimmed, tuple};
use crate::read::labels::Label;
use crate::syntax::{Cursor, Kind, Token, tokenize_symbols, with_partners};
use crate::units::Notation;
use crate::wording::quote;
use crate::{Code, Diagnostic, Span};

mod letters;

/// Left of an `=`, each is a name and no product.
const ABBREVIATIONS: &[&str] = &[
    "KE", "PE", "GPE", "EPE", "BE", "COP", "EMF", "emf", "MA", "VR", "SG", "NA", "SNR", "Re", "Ma", "Nu",
    "Pr", "pH", "pOH",
];

/// One value of a key's text.
pub(crate) enum Value {
    Quantity(Box<Stored>),
    Formula { span: Span, label: Option<Label>, key: Arc<FormulaKey> },
}

struct Reader<'r> {
    source: &'r str,
    question: &'r Arc<Question>,
    spelling: Spelling<'r>,
    is_alone: bool,
}

/// The values of a key whose letters may be symbols. `quantities` is what it gives if they are not.
pub(crate) fn values(
    source: &str,
    quantities: Result<Vec<Stored>, Diagnostic>,
    question: &Arc<Question>,
    (notation, is_alone): (&Notation, bool),
) -> Result<Vec<Value>, Diagnostic> {
    let mut tokens = tokenize_symbols(source);
    crate::read::degrees::settle(source, &mut tokens, notation);
    let spelling = Spelling { notation, ..question.spelling(source.contains('\\')) };
    let (whole, remarks) = without_remarks(Cursor::new(source, trimmed(&tokens)), spelling);
    let parts = Some(tuple(whole, false)).filter(|parts| parts.len() > 1).unwrap_or_else(|| vec![whole]);
    let reader = Reader { source, question, spelling, is_alone: is_alone && parts.len() == 1 };
    // One more than the limit is enough for the key to be refused, if it has formulas.
    let parts = parts.iter().take(MOST_VALUES + 1);
    let read: Vec<_> = parts.map(|part| reader.value(Cursor::new(source, part), &remarks)).collect();
    let is_formula = |own: &Result<Value, Option<Diagnostic>>| matches!(own, Ok(Value::Formula { .. }));
    let refusal = read.iter().find_map(|own| own.as_ref().err()?.clone());
    if !read.iter().any(is_formula) || read.iter().any(Result::is_err) {
        return match (refusal, quantities) {
            (Some(refusal), Ok(_)) | (Some(refusal), Err(Diagnostic { code: Code::KeyNotNumeric, .. })) => {
                Err(refusal)
            }
            (_, quantities) => Ok(quantities?.into_iter().map(|own| Value::Quantity(own.into())).collect()),
        };
    }
    Ok(read.into_iter().flatten().collect())
}

/// The tokens before any closing conditions, and what a "where" among those defines.
fn without_remarks<'t>(text: Cursor<'t>, spelling: Spelling<'_>) -> (&'t [Token<'t>], Vec<Definition>) {
    let remarks = |start: Cursor<'t>| {
        let mut end = start;
        while let Some(after) = after_condition(end, spelling) {
            end = after;
        }
        end.skip_while(|token| matches!(token.kind, Kind::Comma | Kind::Separator));
        let defines = end.peek().is_any(&["where", "with"]);
        (defines || end.kind() == Kind::End).then(|| (&text.tokens()[..start.at], definitions(end, spelling)))
    };
    Chain::at(text, spelling).and_then(|(_, end)| remarks(end)).unwrap_or((text.tokens(), Vec::new()))
}

impl Reader<'_> {
    fn refusal(&self, why: &str) -> Diagnostic {
        let message = format!("the key {} {why}", quote(self.source));
        Diagnostic::error(Code::KeyNotNumeric, Span::new(0, self.source.len()), message)
    }

    /// `Err(None)` leaves the key with the fault that it has as a quantity.
    fn value(&self, part: Cursor<'_>, remarks: &[Definition]) -> Result<Value, Option<Diagnostic>> {
        let quantity = stored::one(part, self.spelling.notation, &asked::symbols(self.question.text()));
        let (label, key) = match (self.formula(part, remarks), quantity) {
            (Ok((label, key)), Ok(quantity)) => match self.prefers_symbols(&key, &quantity, part)? {
                true => (label, key),
                false => return Ok(Value::Quantity(quantity.into())),
            },
            (Err(_), Ok(quantity)) => return Ok(Value::Quantity(quantity.into())),
            (Ok(_), Err(_)) if self.is_option(part) => return Err(None),
            (Ok((label, key)), Err(fault))
                if self.is_given(&key) || self.is_credible(&key, &fault, part)? =>
            {
                (label, key)
            }
            (Ok(_), Err(_)) => return Err(None),
            (Err(misread), Err(_)) => return Err(misread.and_then(|own| self.refuse(&own))),
        };
        self.check(&key)?;
        Ok(Value::Formula { span: with_partners(part.span_to_end(), self.source), label, key: key.into() })
    }

    fn formula(
        &self,
        part: Cursor<'_>,
        remarks: &[Definition],
    ) -> Result<(Option<Label>, FormulaKey), Option<Misread>> {
        let named = part.outermost().find(|own| own.kind() == Kind::Colon || own.peek().is_equals());
        let is_worded = |sign: &Cursor<'_>| {
            sign.kind() == Kind::Colon
                || sign.at == part.at + 1 && ABBREVIATIONS.contains(&stem_of(&part.peek().text).0)
                || formula_at(part, self.spelling).tokens().len() < sign.at
        };
        let named = named.filter(is_worded).filter(|sign| {
            part.until(sign.at).places().all(|own| {
                matches!(own.kind(), Kind::Word | Kind::Open | Kind::Close) || own.back(1).kind == Kind::Open
            })
        });
        let start = named.map_or(part, |sign| sign.ahead(1));
        let whole = Chain::at(start, self.spelling).filter(|(_, end)| end.kind() == Kind::End);
        let (Chain { mut sides, first_end, bound }, _) = whole.ok_or(None)?;
        let first = (sides.len() > 1).then(|| sides.remove(0));
        let label = named
            .map(|sign| sign.at)
            .or(first.as_ref().map(|_| first_end))
            .and_then(|end| Label::of(part.until(end).rest()));
        let mut forms = sides.into_iter().map(|side| side.formula).collect::<Result<Vec<_>, _>>()?;
        // The value of `x = 3a ≈ 4.4 m` is no form of it.
        if forms.iter().any(|own| !own.symbols.is_empty()) {
            forms.retain(|own| !own.symbols.is_empty());
        }
        let is_name = |misread: &Misread| {
            !forms[0].symbols.is_empty() && !matches!(misread.flaw, Flaw::NoScalar | Flaw::Calculus)
        };
        let left =
            first.map(|side| side.formula).filter(|own| !own.as_ref().is_err_and(is_name)).transpose()?;
        let is_labelled = left.as_ref().is_none_or(|left| is_label(left, &forms[0], self.question));
        let is_equation =
            left.as_ref().is_some_and(|left| left.tree.symbol().is_none() && !left.symbols.is_empty());
        // `a = b = c` is two equations.
        let are_names = forms.len() > 1 && forms.iter().all(|own| own.tree.symbol().is_some());
        if are_names
            || bound.is_some() && !(is_labelled && forms[0].tree.symbol().is_none())
            || forms[0].symbols.is_empty() && (!is_equation || forms[0].unit.is_some())
        {
            return Err(None);
        }
        let (definitions, question, background) = (remarks.to_vec(), self.question.clone(), OnceLock::new());
        let label = label.filter(|_| is_labelled);
        Ok((
            label,
            FormulaKey {
                source: self.source.to_owned(),
                left,
                forms,
                is_labelled,
                bound,
                definitions,
                question,
                is_alone: self.is_alone,
                background,
            },
        ))
    }

    fn check(&self, key: &FormulaKey) -> Result<(), Diagnostic> {
        if let Some(span) = key.formulas().find_map(|own| own.toss_up) {
            let why = format!(
                "has {}, which may or may not all be below the line; add brackets",
                quote(span.of(self.source))
            );
            return Err(self.refusal(&why));
        }
        let has_value = |own: &Formula| !key.is_labelled || has_values(&own.tree);
        match key.forms.iter().all(has_value) {
            true => Ok(()),
            false => Err(self.refusal(
                "is zero or has no real value wherever it was tried, so nothing can be compared with it",
            )),
        }
    }

    fn refuse(&self, Misread { span, flaw }: &Misread) -> Option<Diagnostic> {
        let why = match flaw {
            Flaw::Word | Flaw::Number(_) => return None,
            flaw => flaw.described(&quote(span.of(self.source))),
        };
        Some(self.refusal(&format!("{why}, and needs another grader")))
    }
}
