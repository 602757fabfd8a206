//! A result that is a formula. The words before it are those of any result, and conditions may follow it.

use super::patterns::{Head, Pattern};
use super::value::eat_option;
use super::vocabulary::*;
use super::{Evidence, Grammar, Misfit, Parsed, Stated, eat_joint, first_fit};
use crate::answer::formula::{Symbols, WrittenFormula};
use crate::math::quantity::Mention;
use crate::math::symbolic::{Chain, Definition, Spelling, definitions, formula_at};
use crate::read::labels::Label;
use crate::syntax::{Cursor, Kind};

/// The place after `for x > 0`, `(n \ge 1)` or `as E → 0`.
pub(crate) fn after_condition<'t>(start: Cursor<'t>, spelling: Spelling<'_>) -> Option<Cursor<'t>> {
    let is_limit =
        |place: Cursor<'_>| place.peek().is_bound() || matches!(place.kind(), Kind::Arrow | Kind::NotEquals);
    let mut cursor = start;
    cursor.skip_while(|token| matches!(token.kind, Kind::Comma | Kind::Separator));
    if let Some(close) = cursor.partner() {
        return cursor.until(close).places().any(is_limit).then(|| cursor.moved_to(close + 1));
    }
    let is_worded = PROVISO.eat(&mut cursor);
    let (mut end, mut is_condition) = (cursor, false);
    loop {
        let side = formula_at(end, spelling);
        (side.kind() != Kind::End).then_some(())?;
        end.at = side.tokens().len();
        // After a comma, `t = 0` is a second result.
        is_condition |= is_limit(end) || is_worded && side.has(Kind::Equals);
        // "for x, y > 0" and "for n = 0, 1, 2"
        let is_listed = is_worded
            && end.kind() == Kind::Comma
            && (!is_condition || end.nth(2).ends_clause() || end.nth(2).kind == Kind::Ellipsis);
        if !is_limit(end) && !is_listed {
            return (is_condition && cursor.at > start.at).then_some(end);
        }
        end.bump();
    }
}

impl<'r> Grammar<'r> {
    fn spelling(self, symbols: &'r Symbols, text: Cursor<'_>) -> Spelling<'r> {
        let is_latex =
            text.rest().iter().any(|token| token.span.of(text.source()).starts_with('\\') && !token.is_box());
        symbols.spelling(&self.settings.notation, is_latex)
    }

    /// Those of a clause that opens with "where".
    pub(in crate::answer) fn definitions_in(self, words: Cursor<'r>) -> Vec<Definition> {
        let clause = DEFINING.after(words).zip(self.sought.symbols);
        clause.map_or(Vec::new(), |(rest, symbols)| definitions(rest, self.spelling(symbols, rest)))
    }

    /// Where some keys are quantities, `2 m` is read both ways, and each key takes its own.
    pub(super) fn formula_result(self, cursor: &mut Cursor<'r>, symbols: &'r Symbols) -> Parsed<Stated> {
        let formula = first_fit(self.heads(*cursor).filter(|head| self.may_admit(head)).map(|head| {
            let (mut stated, mut after) = self.chain_after(&head, symbols)?;
            let tail = self.formula_tail(&mut after, &mut stated, symbols);
            let is_admitted = self.admits(&head, &stated) && !ARITHMETIC.is_in(head.subject);
            if is_admitted { tail.map(|()| (stated, after)) } else { Err(Misfit::Wording) }
        }));
        let mut end = *cursor;
        let quantity =
            if symbols.has_quantities { self.quantity_result(&mut end) } else { Err(Misfit::Wording) };
        let (stated, after) = match (formula, quantity) {
            (Ok((own, after)), Ok(quantity)) if after.at == end.at => {
                (Stated { formula: own.formula, ..quantity }, end)
            }
            (Ok((own, after)), Ok(_)) if self.sought.wants_formula(&own) => (own, after),
            (_, Ok(quantity)) => (quantity, end),
            (formula, Err(misfit)) => first_fit([formula, Err(misfit)].into_iter())?,
        };
        *cursor = after;
        Ok(stated)
    }

    fn chain_after(self, head: &Head<'r>, symbols: &'r Symbols) -> Parsed<(Stated, Cursor<'r>)> {
        let start = pass_lead(head.end);
        let spelling = self.spelling(symbols, start);
        let read = Chain::at(start, spelling);
        let is_bounded =
            read.as_ref().is_some_and(|(_, after)| after.peek().is_bound() && after.peek().text != "∝");
        if is_bounded || BOUND.is_at(start) && head.pattern != Pattern::Measure {
            return Err(Misfit::Open(start.span_to_end()));
        }
        // A letter by itself is more likely an option.
        let is_option = |after: Cursor<'_>| {
            after.at == start.at + 1
                && !symbols.known.has(&start.peek().text)
                && eat_option(&mut start.until(after.at))
        };
        let (chain, after) = read.filter(|(_, after)| !is_option(*after)).ok_or(Misfit::Wording)?;
        let label = if chain.sides.len() > 1 { start.until(chain.first_end) } else { head.subject };
        let formula = WrittenFormula::of(chain, Label::of(label.rest()), symbols);
        let is_unworded = matches!(head.pattern, Pattern::Bare | Pattern::Label);
        // In prose, what is not understood is more likely no formula at all.
        if formula.formula().is_none() && self.evidence < Evidence::Mark && !is_unworded {
            return Err(Misfit::Wording);
        }
        let stated = Stated {
            mention: Mention::of_formula(formula.span(), start.at..after.at),
            other_forms: Vec::new(),
            aspect: Default::default(),
            label: label.at..label.tokens().len(),
            evidence: self.evidence,
            is_alternative: false,
            is_worked_out: formula.is_worked_out(),
            is_unworded,
            is_approximate: false,
            formula: Some(formula.into()),
        };
        Ok((stated, after))
    }

    /// Reads up to the end, or to the joint before another result.
    fn formula_tail(self, cursor: &mut Cursor<'r>, stated: &mut Stated, symbols: &'r Symbols) -> Parsed<()> {
        while !self.is_end(*cursor) {
            let (spelling, mut next) = (self.spelling(symbols, *cursor), *cursor);
            next.skip_while(|token| matches!(token.kind, Kind::Comma | Kind::Separator));
            let explains = DEFINING
                .after(next)
                .filter(|rest| self.is_clause(next) && (rest.back(1).is("where") || rest.has(Kind::Equals)));
            if let Some((rest, own)) = explains.zip(stated.formula.as_mut()) {
                own.definitions = definitions(rest, spelling);
                break;
            }
            // What is "i.e." must agree, as what follows an "or" must.
            if RESTATEMENT
                .after(next)
                .is_some_and(|rest| formula_at(pass_comma(rest), spelling).kind() != Kind::End)
            {
                *cursor = next;
                return Ok(());
            }
            let words = cursor.ahead(usize::from(cursor.kind() == Kind::Separator));
            match after_condition(*cursor, spelling)
                .map_or_else(|| self.tail_part(words, stated), |after| Ok(Some(after)))?
            {
                Some(after) => *cursor = after,
                None if eat_joint(&mut cursor.clone()).is_some() => return Ok(()),
                None => return Err(Misfit::Wording),
            }
        }
        *cursor = cursor.at_end();
        Ok(())
    }
}

fn pass_comma(mut cursor: Cursor<'_>) -> Cursor<'_> {
    cursor.eat(Kind::Comma);
    cursor
}

/// The place after what may stand before a formula and leaves it as it is. The `(a)` of `(a)(b)` is a factor.
fn pass_lead(mut cursor: Cursor<'_>) -> Cursor<'_> {
    loop {
        let (start, mut option) = (cursor.at, cursor);
        if eat_option(&mut option)
            && option.peek().spaced
            && option.kind() != Kind::End
            && !option.peek().is_equals()
        {
            let is_worked_on =
                matches!(option.kind(), Kind::Times | Kind::Dot | Kind::Slash | Kind::Caret | Kind::Plus);
            cursor = if is_worked_on { cursor } else { option };
        }
        let _ = ABOUT.eat(&mut cursor) || FILLER.eat(&mut cursor);
        cursor.eat_if(|token| {
            token.is_equals()
                || token.is_break()
                || token.is_box()
                || matches!(token.kind, Kind::Colon | Kind::Separator)
        });
        if cursor.at == start {
            return cursor;
        }
    }
}
