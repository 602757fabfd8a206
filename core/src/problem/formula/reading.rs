//! Whether a key is a formula, a quantity or neither. `2V`, `3mg` and `m/s` may be any of them.

use std::sync::{Arc, OnceLock};

use super::{FormulaKey, Question, is_label};
use crate::answer::after_condition;
use crate::math::quantity::read_rest;
use crate::math::symbolic::{
    Chain, Definition, Dimensions, Flaw, Formula, Misread, Spelling, definitions, formula_at, has_values,
};
use crate::math::tree::{Expression, Form, Operator};
use crate::model::constants::by_symbol;
use crate::number::Number;
use crate::problem::asked;
use crate::problem::stored::{self, Stored, trimmed, tuple};
use crate::read::labels::Label;
use crate::read::substances::count_elements;
use crate::syntax::{Cursor, Kind, Token, tokenize_symbols, with_partners};
use crate::units::{self, Notation};
use crate::wording::quote;
use crate::{Code, Diagnostic, Span, Unit};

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
    let read: Vec<_> = parts.iter().map(|part| reader.value(Cursor::new(source, part), &remarks)).collect();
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
            sign.kind() == Kind::Colon || formula_at(part, self.spelling).tokens().len() < sign.at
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
        let is_labelled = left.as_ref().is_none_or(|left| is_label(left, &forms[0]));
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

    /// Whether the problem names its symbols, constants aside.
    fn is_given(&self, key: &FormulaKey) -> bool {
        let (symbols, given) = (&key.forms[0].symbols, self.question.given());
        symbols.meets(given) && symbols.names().all(|name| given.has(name) || by_symbol(name).is_some())
    }

    /// Whether it is the letter of one of the question's options.
    fn is_option(&self, part: Cursor<'_>) -> bool {
        let has_options =
            ["b)", "B)", "\nB.", "\nb."].iter().any(|second| self.question.text().contains(second));
        let mut tokens = part.rest().iter().filter(|token| !matches!(token.kind, Kind::Open | Kind::Close));
        has_options
            && matches!(
                (tokens.next().map(|own| own.text.as_bytes()), tokens.next()),
                (Some([b'A'..=b'J' | b'a'..=b'e']), None)
            )
    }

    /// For a key that reads both ways, as `2V` does. It is a quantity unless the problem shows otherwise.
    fn prefers_symbols(
        &self,
        key: &FormulaKey,
        quantity: &Stored,
        part: Cursor<'_>,
    ) -> Result<bool, Diagnostic> {
        let (formula, question) = (&key.forms[0], self.question);
        let Some(unit) = quantity.written.unit.as_ref().filter(|_| self.is_given(key) && key.is_labelled)
        else {
            return Ok(false);
        };
        let account = question.account();
        let meanings = || formula.symbols.names().filter_map(|name| account.meaning(name));
        if part.rest().iter().any(|token| token.text.starts_with('°'))
            || meanings().any(|own| own.has_value)
            || !asked::units(question.text(), self.spelling.notation).is_empty()
        {
            return Ok(false);
        }
        let subject = key.left.as_ref().and_then(|left| account.meaning(&left.tree.symbol()?.name));
        let asked = subject.map_or(&account.asked, |own| &own.kinds);
        let mut dimensions = Dimensions::default();
        meanings().for_each(|own| dimensions.assume(&own.name, &own.kinds));
        for name in formula.symbols.names() {
            dimensions.assume(name, by_symbol(name).map(|own| *own.value.unit.dimension()).as_slice());
        }
        let in_symbols = dimensions.of(&formula.tree).ok().and_then(|own| dimensions.known(&own));
        let first = part.rest().iter().find(|token| token.span.overlaps(unit.span));
        let touches = first.is_some_and(|own| !own.spaced || own.is_italic() && !own.is_set_apart);
        let is_coefficient = quantity.written.number().is_some_and(Number::is_coefficient)
            || part.has(Kind::Slash)
            || part.has(Kind::Fraction);
        let is_set_as_formula = touches && is_coefficient;
        match (
            asked.iter().any(|kind| quantity.written.may_be(kind)),
            in_symbols.is_some_and(|own| asked.contains(&own)),
        ) {
            (true, true) if is_set_as_formula => Err(self.open(unit.span)),
            (true, _) => Ok(false),
            (false, fits) => Ok(fits
                || is_set_as_formula && meanings().next().is_some()
                || (touches || is_coefficient) && !question.has_quantities()),
        }
    }

    fn open(&self, letters: Span) -> Diagnostic {
        self.refusal(&format!(
            "may have symbols or a unit in {}; write a unit by its name or after a space, and a product with `*`, or name the symbols in the question",
            quote(letters.of(self.source))
        ))
    }

    /// For a key that is no quantity, and whose problem does not name its symbols. It may still be a text, or a slip.
    fn is_credible(
        &self,
        key: &FormulaKey,
        fault: &Diagnostic,
        part: Cursor<'_>,
    ) -> Result<bool, Diagnostic> {
        let formula = &key.forms[0];
        let is_typeset = self.spelling.is_latex || !self.source.is_ascii();
        let value = part.moved_to(
            part.outermost()
                .filter(|own| own.peek().is_equals() || own.peek().is_bound())
                .last()
                .map_or(0, |sign| sign.at + 1),
        );
        // `2T = 6 N` and `T < 1 K`
        let is_spaced = value
            .places()
            .any(|own| own.kind() == Kind::Word && own.peek().spaced && !own.peek().is_italic());
        let is_quantity =
            is_spaced && read_rest(value, self.spelling.notation).is_ok_and(|own| own.has_unit());
        if is_quantity && (!key.is_labelled || key.bound.is_some())
            || is_measure(value, formula, fault)
            || stored::is_doubtful(fault)
            || key.left.is_none() && (is_substance(part) || is_configuration(part))
        {
            return Ok(false);
        }
        let unit = units::read_whole(part, self.spelling.notation);
        if !unit.is_irregular
            && unit.readings().iter().any(|own| own.dimension().is_named() && !own.is_bare())
            && !is_typeset
            && formula.symbols.len() > 1
            && formula.tree.operands().next().is_none()
        {
            return Err(self.open(unit.span));
        }
        let is_symbols =
            |own: &Expression| matches!(own.form, Form::Symbol(_) | Form::Binary(Operator::Multiply, _));
        let is_letters = key.left.is_none()
            && formula.tree.parts().all(is_symbols)
            && !part.rest().iter().any(Token::is_operator);
        let is_unspoken = |word: &str| {
            word.len() == 1 || !word.contains(|c: char| c.is_uppercase() || "aeiouy".contains(c))
        };
        let is_product = formula.symbols.len() > 1 && self.source.split_whitespace().all(is_unspoken);
        Ok(!is_letters
            || is_product
            || self.source.contains(['_', '$'])
            || formula.symbols.names().any(|name| !name.is_ascii()))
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

/// Whether it is more likely a quantity with a slip or a remark than a formula: `3.96 kWx`, `18.3 ×10- 19J`, `-39.02o`.
fn is_measure(value: Cursor<'_>, formula: &Formula, fault: &Diagnostic) -> bool {
    let is_letters = |word: &Token<'_>| {
        word.kind == Kind::Word && !word.is_italic() && !word.is("pi") && !word.text.starts_with(['\\', 'π'])
    };
    let is_worked = |part: &Expression| {
        matches!(part.form, Form::Call(..))
            || part.is_sum() && part.children().iter().all(Expression::has_symbols)
    };
    let is_algebra = formula.tree.parts().any(is_worked)
        || value.places().any(|own| {
            matches!(own.kind(), Kind::Root | Kind::Fraction)
                || own.kind() == Kind::Times && is_letters(own.nth(1))
        });
    let is_figure = |part: &Expression| {
        part.written_number()
            .is_some_and(|own| !own.is_coefficient() && (own.rounding > 0.0 || own.value >= 10.0))
    };
    let has_figures = formula.tree.operands().any(is_figure);
    let follows_number = |place: &Cursor<'_>| is_letters(place.peek()) && place.back(1).kind == Kind::Digits;
    let Some(word) = value.places().find(follows_number).map(Cursor::peek).filter(|_| !is_algebra) else {
        return false;
    };
    // A small `o` is typed for a degree.
    let is_unit = Unit::is_symbol(&word.text) || word.text == "o" || word.text.contains('µ');
    match fault.code {
        Code::KeyNotNumeric => has_figures && is_unit,
        Code::UnitAmbiguous => true,
        _ => word.text.is_ascii() && (has_figures || word.spaced && word.text.len() > 2),
    }
}

/// `1s^2 2s^2`, of electrons.
fn is_configuration(text: Cursor<'_>) -> bool {
    let mut words = text.places().filter(|place| place.kind() == Kind::Word);
    let is_shell = |word: Cursor<'_>| {
        ["s", "p", "d", "f"].contains(&word.peek().text.as_ref()) && word.back(1).kind == Kind::Digits
    };
    words.all(is_shell) && !text.rest().iter().any(|token| token.is_operator() && token.kind != Kind::Caret)
}

/// `2H_2 + O_2`, `AlBr3` and `U-235`, but not `N_1 + N_2`.
fn is_substance(text: Cursor<'_>) -> bool {
    let words =
        || text.rest().iter().filter(|token| token.kind == Kind::Word && !token.text.starts_with('_'));
    let is_part = |place: Cursor<'_>| match place.kind() {
        Kind::Minus => place.nth(1).is_glued(Kind::Digits) && place.nth(1).text.len() > 1,
        kind => matches!(kind, Kind::Word | Kind::Digits | Kind::Plus | Kind::Open | Kind::Close),
    };
    let is_element = |word: &Token<'_>| {
        count_elements(&word.text).is_some()
            && !matches!(word.text.trim_start_matches(char::is_alphabetic), "0" | "1")
    };
    let is_compound = |word: &Token<'_>| word.text.len() > 1;
    text.places().all(is_part)
        && words().all(is_element)
        && (words().any(is_compound) || text.has(Kind::Minus))
}
