//! The grammar of a sentence that states results. Every token must have its place in it, so none can be dropped.
//!
//! ```text
//! statement = [lead-in] result { ("," | "and" | "or") result }
//! result    = [subject link] { side "=" } [about] (value | formula) tail
//! ```

mod lead_in;
mod patterns;
mod subject;
mod symbolic;
mod tail;
mod value;
pub(super) mod vocabulary;
mod working;

use std::ops::Range;

pub(super) use lead_in::{clauses, starts};
pub(super) use subject::is_plain;
pub(crate) use symbolic::after_condition;
pub(super) use value::{LONGEST_UNIT, eat_option, pass_fillers, unit_set_apart};
use vocabulary::{ALTERNATIVE, RESTATEMENT, YIELDS};

use super::{Sought, WrittenFormula};
use crate::math::quantity::Mention;
use crate::number::words::is_cardinal;
use crate::read::aspect::Aspect;
use crate::syntax::{Cursor, Kind, Token};
use crate::{Settings, Span, Unit};

/// A sentence of more tokens is no statement, which bounds the search for its parts.
const LONGEST: usize = 600;

/// What shows a statement to be the answer, the least first. The more there is, the freer its subject may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Evidence {
    /// It comes last.
    Place,
    /// It follows "so" or the like.
    Conclusion,
    /// It is in a box or after a marker.
    Mark,
}

#[derive(Clone, Copy)]
pub(super) struct Grammar<'r> {
    /// The whole sentence, which a value may run on in where only its box is read.
    pub sentence: Cursor<'r>,
    pub settings: &'r Settings,
    pub sought: Sought<'r>,
    pub evidence: Evidence,
}

/// One result of a statement.
#[derive(Clone, Debug)]
pub(super) struct Stated {
    pub mention: Mention,
    /// The same result in other units, or as another kind: the `500 nm` of `500 nm = 2.48 eV`.
    pub other_forms: Vec<Mention>,
    pub aspect: Aspect,
    /// The tokens that name it.
    pub label: Range<usize>,
    pub evidence: Evidence,
    /// Whether it follows an "or".
    pub is_alternative: bool,
    /// Whether arithmetic leads to it.
    pub is_worked_out: bool,
    /// Whether nothing but a label and working stands before it.
    pub is_unworded: bool,
    pub is_approximate: bool,
    /// Only where a key is a formula.
    pub formula: Option<Box<WrittenFormula>>,
}

impl Stated {
    pub(super) fn span(&self) -> Span {
        self.mention.quantity.span
    }

    pub(super) fn agrees_with(&self, other: &Self) -> bool {
        self.mention.agrees_with(&other.mention)
            || self.formulas(other).is_some_and(|(own, other)| own.agrees_with(other))
    }

    pub(super) fn has_symbols(&self) -> bool {
        self.formula.as_ref().is_some_and(|own| own.has_symbols())
    }

    /// Both as formulas, unless both are quantities.
    fn formulas<'s>(&'s self, other: &'s Self) -> Option<(&'s WrittenFormula, &'s WrittenFormula)> {
        let are_quantities =
            [self, other].iter().all(|own| own.mention.quantity.number().is_some() && !own.has_symbols());
        self.formula.as_deref().zip(other.formula.as_deref()).filter(|_| !are_quantities)
    }

    /// Whether `other` is of this kind, and is not even roughly this value.
    pub(super) fn differs_from(&self, other: &Self) -> bool {
        self.formulas(other)
            .map_or_else(|| self.mention.differs_from(&other.mention), |(own, other)| own.rivals(other))
    }

    /// Whether both may answer one question, and differ.
    pub(super) fn rivals(&self, other: &Self) -> bool {
        if let Some((own, other)) = self.formulas(other) {
            return own.rivals(other);
        }
        let is_of_kind =
            |own: &Unit| other.mention.units().iter().any(|unit| unit.dimension() == own.dimension());
        self.mention.units().iter().any(is_of_kind) && !self.agrees_with(other)
    }
}

/// Why a sentence is no statement.
#[derive(Clone, Copy, Debug)]
pub(super) enum Misfit {
    /// It fits no pattern.
    Wording,
    /// A range, a bound or a choice of units.
    Open(Span),
    Rivals(Span, Span),
    /// The first side of an equation that is not solved.
    Unsolved(Span),
}

pub(super) type Parsed<T> = Result<T, Misfit>;

/// The first success, or else the first misfit that says more than [`Misfit::Wording`].
fn first_fit<T>(mut tries: impl Iterator<Item = Parsed<T>>) -> Parsed<T> {
    tries.find(|tried| !matches!(tried, Err(Misfit::Wording))).unwrap_or(Err(Misfit::Wording))
}

fn may_be_number(token: &Token<'_>) -> bool {
    token.kind == Kind::Digits || token.is_any(&["π", "pi", "half", "quarter", "an"]) || is_cardinal(token)
}

impl<'r> Grammar<'r> {
    /// Reads all that is left as a statement.
    pub(super) fn statement(self, mut cursor: Cursor<'r>) -> Parsed<Vec<Stated>> {
        let wants_formula = self.sought.symbols.is_some();
        if cursor.rest().len() > LONGEST || !(wants_formula || cursor.rest().iter().any(may_be_number)) {
            return Err(Misfit::Wording);
        }
        // The bars of `|a - b|` are no table's.
        let is_row =
            !wants_formula || cursor.rest().iter().filter(|token| token.kind == Kind::Bar).count() % 2 == 1;
        cursor.skip_while(|token| {
            token.is_break()
                || matches!(token.kind, Kind::Bullet | Kind::Heading | Kind::Tag)
                || is_row && token.kind == Kind::Bar
        });
        first_fit(clauses(cursor).flat_map(|clause| starts(clause).map(move |start| (clause, start))).map(
            |(clause, start)| {
                // What is rounded, or what a method gives, is a result.
                let is_rounded =
                    clause.until(start.at).rest().iter().any(|token| token.is_any(&["rounding", "rounded"]));
                let evidence =
                    if clause.at > cursor.at || is_rounded || (start.at > cursor.at && YIELDS.is_at(start)) {
                        Evidence::Conclusion
                    } else {
                        Evidence::Place
                    };
                let mut results = Self { evidence: evidence.max(self.evidence), ..self }.results(start)?;
                results[0].is_unworded &= start.at == cursor.at;
                Ok(results)
            },
        ))
    }

    fn results(self, start: Cursor<'r>) -> Parsed<Vec<Stated>> {
        let mut cursor = self.inside_tuple(start).unwrap_or(start);
        let mut results = vec![self.result(&mut cursor)?];
        while cursor.kind() != Kind::End {
            let is_restated = self.sought.symbols.is_some() && RESTATEMENT.eat(&mut cursor);
            let is_offered = eat_joint(&mut cursor)
                .map(|is_offered| is_offered || is_restated)
                .or(is_restated.then_some(true));
            let is_offered = is_offered.ok_or(Misfit::Wording)?;
            let is_alternative =
                is_offered || (!self.sought.has_parts && cursor.back(1).is_any(&["while", "whereas"]));
            let (last, is_next_step) = (&results[results.len() - 1], cursor.peek().is("then") && !is_offered);
            match self.result(&mut cursor) {
                // "I = V/R, then P = V^2/R"
                Ok(next)
                    if is_next_step
                        && next.has_symbols()
                        && !next.label.is_empty()
                        && !self.sought.has_parts =>
                {
                    results = vec![next]
                }
                Ok(next) => results.push(Stated { is_alternative, ..next }),
                Err(Misfit::Wording) if is_offered => {
                    return Err(Misfit::Open(last.span().to(cursor.span_to_end())));
                }
                // "(b) No, since …" answers another part.
                Err(Misfit::Wording)
                    if last.has_symbols() && !cursor.has(Kind::Equals) && eat_option(&mut cursor.clone()) =>
                {
                    break;
                }
                Err(Misfit::Wording) if self.is_comment(cursor, last)? => break,
                Err(misfit) => return Err(misfit),
            }
        }
        Ok(results)
    }

    /// The inside of `(3, 4)` or `\{2, 3\}`.
    fn inside_tuple(self, open: Cursor<'r>) -> Option<Cursor<'r>> {
        let close = open.partner().filter(|&close| self.is_end(open.moved_to(close + 1)))?;
        Some(open.until(close).ahead(1)).filter(|inside| inside.outermost().any(Cursor::is_at_pause))
    }

    /// Reads up to the end, or to the joint before another result. Where there is none, the cursor stays.
    fn result(self, cursor: &mut Cursor<'r>) -> Parsed<Stated> {
        match self.sought.symbols {
            Some(symbols) => self.formula_result(cursor, symbols),
            None => self.quantity_result(cursor),
        }
    }

    fn quantity_result(self, cursor: &mut Cursor<'r>) -> Parsed<Stated> {
        let (stated, after) =
            first_fit(self.heads(*cursor).filter(|head| self.may_admit(head)).map(|head| {
                let mut after = head.end;
                let mut stated = self.worked_value(&mut after, &head)?;
                let tail = self.tail(&mut after, &mut stated);
                if self.admits(&head, &stated) {
                    tail.map(|()| (stated, after))
                } else {
                    Err(Misfit::Wording)
                }
            }))?;
        *cursor = after;
        Ok(stated)
    }
}

/// Passes what stands between two results, and says whether it offers the second in place of the first.
fn eat_joint(cursor: &mut Cursor<'_>) -> Option<bool> {
    let start = cursor.at;
    cursor.skip_while(|token| {
        token.is_break() || matches!(token.kind, Kind::Comma | Kind::Semicolon) || token.text == "&"
    });
    let is_alternative = ALTERNATIVE.eat(cursor);
    cursor.eat_if(|token| token.is_any(&["and", "while", "whereas"]) || token.kind == Kind::Comma);
    (cursor.at > start || working::is_next_label(*cursor) || cursor.peek().is_box()).then_some(is_alternative)
}
