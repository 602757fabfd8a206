//! Where a unit starts and ends in running text. `in` is an inch in `12 in.` and a word in
//! `3.96 kW in total`; `N2` is a substance in `2 mol N2`.

use super::exponent::power_sign;
use super::parser::{Parser, is_foreign_per, is_per, leading_power};
use super::word::{Found, Meaning};
use super::{Dimension, Term, near_spelling};
use crate::number::{read_number, starts_literal};
use crate::syntax::{Cursor, Kind, Token, WordSet};

/// Unit symbols that are far more often English.
const ENGLISH: &[&str] =
    &["in", "as", "am", "us", "um", "dam", "As", "Am", "Ha", "Eh", "mas", "PS", "eg", "al"];

/// Words that can follow `12 in`, showing `in` to be the unit.
#[rustfmt::skip]
const AFTER_A_MEASURE: &WordSet = &WordSet::new(&[
    "of", "long", "wide", "tall", "high", "deep", "thick", "across", "apart", "away", "in", "at", "or", "and", "to",
    "from", "by", "x", "per", "for", "above", "below", "squared", "cubed", "lb", "lbs", "lbf", "oz", "ozf", "is",
]);

/// Symbols that are more likely the next label than a unit when `=` follows: `v = 5 m/s t = 3 s`.
const LABELS: &[&str] = &["t", "d", "c", "p", "u", "y", "b", "f"];

/// Elements whose symbols are also units.
const ELEMENTS: &[&str] =
    &["H", "B", "C", "N", "F", "P", "S", "K", "V", "W", "U", "Mg", "Ba", "Bi", "Ga", "Fr", "Pa"];

/// Abbreviations that take a point, which then does not end the sentence.
#[rustfmt::skip]
const ABBREVIATIONS: &[&str] = &["in", "ft", "yd", "mi", "lb", "lbs", "oz", "gal", "hr", "hrs", "min", "sec", "deg", "cal"];

/// Whether a power or another unit is attached to the word that ends at `after`.
fn is_built_on(after: Cursor<'_>) -> bool {
    matches!(after.kind(), Kind::Dot) || after.peek().is_glued(Kind::Slash) || power_sign(after).is_some()
}

/// The same after a word that is no unit, where a minus set apart is the next number's sign: `is -3`.
fn is_built_on_unknown(after: Cursor<'_>) -> bool {
    is_built_on(after) && !(after.kind() == Kind::Minus && after.peek().spaced)
}

fn is_english(token: &Token<'_>) -> bool {
    ENGLISH.contains(&token.text.as_ref()) && !token.style.math && !token.is_declared_unit()
}

impl<'t> Parser<'t> {
    /// Whether the text after a number is a unit, or a failed try at one.
    pub(super) fn starts_unit(&self) -> bool {
        let cursor = self.cursor;
        let token = cursor.peek();
        match token.kind {
            Kind::Word if token.is_no_unit() => false,
            Kind::Word => match self.word_at(cursor) {
                Some(found) if is_english(token) && found.end.at == cursor.at + 1 => {
                    let next = found.end.peek();
                    let opens_phrase =
                        matches!(next.kind, Kind::Word | Kind::Digits | Kind::Box) && next.spaced;
                    !token.spaced || !opens_phrase || next.is_any(AFTER_A_MEASURE)
                }
                Some(_) => true,
                None if is_per(token) => self.continues_below(&[]),
                None => {
                    self.starts_raised_unit(cursor)
                        || (!token.looks_like_variable() && is_built_on_unknown(cursor.ahead(1)))
                }
            },
            Kind::Slash => self.continues_below(&[]),
            Kind::Root => self.starts_raised_unit(cursor),
            Kind::Open | Kind::Fraction => {
                !starts_literal(cursor.ahead(1)) && self.is_unit_in_brackets(cursor)
            }
            // The `1/s` of `5 1/s`.
            Kind::Digits => {
                token.text == "1"
                    && cursor.nth(1).kind == Kind::Slash
                    && (self.word_at(cursor.ahead(2)).is_some()
                        || self.is_divisor_in_brackets(cursor.ahead(2)))
            }
            _ => false,
        }
    }

    fn starts_raised_unit(&self, mut cursor: Cursor<'t>) -> bool {
        leading_power(cursor.bump()).is_some() && {
            cursor.eat_if(|token| token.is_glued(Kind::Period) || token.is_glued(Kind::Minus));
            self.word_at(cursor).is_some() || self.end_of_bracket(cursor).is_some()
        }
    }

    /// The `(s*M)` of `1/(s*M)`.
    fn is_divisor_in_brackets(&self, cursor: Cursor<'t>) -> bool {
        cursor.kind() == Kind::Open
            && self.word_at(cursor.ahead(1)).is_some()
            && self.end_of_bracket(cursor).is_some()
    }

    /// A bracket that holds one letter, as in `30 (b)`, is an option's label.
    fn is_unit_in_brackets(&self, cursor: Cursor<'t>) -> bool {
        let is_label = cursor.nth(1).is_any(&["a", "b", "c", "d"]) && cursor.nth(2).kind == Kind::Close;
        !is_label && self.end_of_bracket(cursor).is_some()
    }

    /// Passes the point of `ft. lb` and `lb./in.^2`.
    pub(super) fn pass_abbreviation_point(&mut self) {
        let cursor = self.cursor;
        let next = cursor.nth(1);
        let goes_on = next.is_glued(Kind::Caret) || next.is_glued(Kind::Minus) || is_per(next);
        if cursor.peek().is_glued(Kind::Period)
            && goes_on
            && next.text != "Per"
            && cursor.back(1).kind == Kind::Word
        {
            self.cursor.bump();
        }
    }

    /// Whether `sign` comes next, with more of the unit after it and not arithmetic.
    pub(super) fn continues_with(&self, sign: Kind) -> bool {
        let after = self.cursor.ahead(1);
        self.cursor.kind() == sign
            && (!self.in_prose()
                || match after.kind() {
                    Kind::Word => {
                        self.word_at(after).is_some()
                            || !(after.peek().looks_like_variable()
                                || after.peek().is_no_unit()
                                || after.nth(1).kind == Kind::Open)
                    }
                    Kind::Open | Kind::Fraction | Kind::Root => {
                        let inside = after.ahead(if after.kind() == Kind::Fraction { 2 } else { 1 });
                        !starts_literal(inside) && self.end_of_bracket(after).is_some()
                    }
                    _ => false,
                })
    }

    /// Whether the unit goes on below a line.
    pub(super) fn continues_below(&self, terms: &[Term]) -> bool {
        let mut after = self.cursor;
        after.eat_if(|token| token.is_glued(Kind::Minus));
        let sign = after.bump();
        if sign.is_any(&["a", "an"]) && !sign.style.math && sign.starts_lowercase() && !terms.is_empty() {
            // `15 L a day`
            return self.word_at(after).is_some_and(|found| {
                let is_price = terms[0].atom.is("USD") || terms[0].atom.is("¢") || terms[0].atom.is("EUR");
                (is_price || found.dimension() == Some(Dimension::TIME)) && !after.peek().is("second")
            });
        }
        if is_foreign_per(sign) {
            return self.word_at(after).is_some();
        }
        if !is_per(sign) || !self.in_prose() {
            return is_per(sign);
        }
        if starts_literal(after) {
            // `L/100 km` is a unit, and `5 m/2` is arithmetic.
            return read_number(&mut after, self.notation.decimal).is_some() && self.word_at(after).is_some();
        }
        match after.kind() {
            Kind::Open | Kind::OpenGroup => {
                !starts_literal(after.ahead(1)) || self.end_of_bracket(after).is_some()
            }
            // `as per the table`
            Kind::Word if after.peek().is_any(&["the", "se", "your", "our", "this"]) => false,
            Kind::Word if self.word_at(after).is_none() => {
                !(after.peek().looks_like_variable() && after.peek().style.math || after.peek().is_no_unit())
            }
            _ => true,
        }
    }

    /// Whether another factor follows `terms`.
    pub(super) fn continues_product(&self, terms: &[Term]) -> bool {
        let cursor = self.cursor;
        let (token, after) = (cursor.peek(), cursor.ahead(1));
        let leaves_command =
            cursor.back(1).is_declared_unit() && !token.is_declared_unit() && token.kind != Kind::Dot;
        if self.in_prose() && (cursor.at_box_end() || leaves_command) || token.is_no_unit() {
            return false;
        }
        match token.kind {
            Kind::Dot => self.continues_with(Kind::Dot),
            Kind::Minus => !token.spaced && !after.peek().spaced && self.is_joined_unit(after),
            Kind::Period if token.spaced => false,
            // In math, a typed space means nothing.
            Kind::Period
                if !after.peek().spaced
                    || [token, after.peek()]
                        .iter()
                        .all(|own| own.style.math && own.style.upright && !own.style.text) =>
            {
                !(self.in_prose() && is_english(after.peek())) && self.is_joined_unit(after)
            }
            Kind::Period => {
                let is_abbreviated =
                    cursor.back(1).is_any(ABBREVIATIONS) && after.peek().is_any(ABBREVIATIONS);
                is_abbreviated && after.peek().starts_lowercase() && self.is_next_factor(after, terms)
            }
            Kind::Word if is_per(token) && self.word_at(cursor).is_none() => false,
            Kind::Word | Kind::Root => !self.in_prose() || self.is_next_factor(cursor, terms),
            Kind::Open | Kind::Fraction if !self.in_prose() => true,
            Kind::Open | Kind::Fraction => {
                // `\frac{1}{s}` is more of the unit, and `\frac{303\,K}{293\,K}` a factor.
                let above = after.ahead(usize::from(token.kind == Kind::Fraction));
                let is_reciprocal = above.peek().text == "1" && above.nth(1).kind == Kind::CloseGroup;
                let end = self.end_of_bracket(cursor).filter(|_| !starts_literal(above) || is_reciprocal);
                end.is_some_and(|end| token.kind == Kind::Fraction || end.kind() == Kind::Caret)
            }
            _ => false,
        }
    }

    /// After a hyphen or a point: `N-m` and `N.m`, but not `5-m-long` or a sentence with no space before it.
    fn is_joined_unit(&self, cursor: Cursor<'t>) -> bool {
        let is_unit = || self.word_at(cursor).is_some() || self.starts_raised_unit(cursor);
        let is_word = cursor.kind() == Kind::Word && !is_per(cursor.peek());
        (is_word && (!self.in_prose() || is_unit() || is_built_on(cursor.ahead(1))))
            || (cursor.kind() == Kind::Open
                && !starts_literal(cursor.ahead(1))
                && self.end_of_bracket(cursor).is_some())
    }

    /// Whether the word after a space belongs to the unit.
    fn is_next_factor(&self, cursor: Cursor<'t>, terms: &[Term]) -> bool {
        let token = cursor.peek();
        let Some(found) = self.word_at(cursor) else {
            let is_misspelt =
                || token.text.len() > 4 && cursor.nth(1).ends_clause() && is_transposed(&token.text);
            let is_raised = power_sign(cursor.ahead(1)) == Some(true)
                && is_built_on_unknown(cursor.ahead(1))
                && !token.text.starts_with(char::is_uppercase);
            return self.starts_raised_unit(cursor) || is_raised || is_misspelt();
        };
        let is_one_word = found.end.at == cursor.at + 1;
        let is_next_label = found.end.kind() == Kind::Equals && token.is_any(LABELS);
        // Below the line, as in `J/mol K`, only a subscript shows a substance.
        let may_be_substance = self.above.is_none() || found.end.peek().is_glued(Kind::Digits);
        if is_next_label || (may_be_substance && is_substance(token, &found, terms)) {
            return false;
        }
        if is_built_on(found.end) {
            return true;
        }
        let follows_degree = terms.last().is_some_and(|term| term.atom.is("°"));
        let follows_travel = match terms {
            [length] => {
                length.atom.measure().dimension == Dimension::LENGTH
                    && length.atom.measure().scale.value() > 1.0
            }
            _ => false,
        } || (self.above == Some(Dimension::LENGTH)
            && terms.last().is_some_and(|term| term.atom.measure().dimension == Dimension::TIME));
        let repeats_kind = terms.last().is_some_and(|term| {
            term.power.value() > 0.0
                && token.text.len() > 2
                && found.dimension() == Some(term.atom.measure().dimension)
        });
        match &found.meaning {
            // A bearing, as in `45° N` and `5 km W`.
            _ if (follows_degree || follows_travel) && ["N", "S", "W"].contains(&token.text.as_ref()) => {
                false
            }
            _ if is_one_word && ENGLISH.contains(&token.text.as_ref()) => {
                let next = found.end.ahead(usize::from(found.end.kind() == Kind::Line));
                token.is("in")
                    && (next.peek().ends_clause()
                        || (found.end.kind() == Kind::Line && !next.peek().starts_lowercase()))
            }
            Meaning::Atom(_) => !repeats_kind && !found.named().is_some_and(|named| named.row().is_everyday),
            Meaning::Ambiguous(_) => token.text.len() <= 2,
            Meaning::RunTogether(_) | Meaning::Miscased(_) => token.text.len() > 1,
        }
    }
}

/// Whether two neighbouring letters of a unit's name were swapped, as in `huors`.
fn is_transposed(word: &str) -> bool {
    let sorted = |word: &str| {
        let mut letters: Vec<char> = word.trim_end_matches('s').chars().collect();
        letters.sort_unstable();
        letters
    };
    near_spelling(word).is_some_and(|near| sorted(near) == sorted(word))
}

/// Whether the word is an element after an amount of it: `2 mol N2`, `12 g C`.
/// Chemists weigh in grams, so `kg K` and `kg N` stay products.
fn is_substance(token: &Token<'_>, found: &Found<'_>, terms: &[Term]) -> bool {
    let [term] = terms else { return false };
    let measure = term.atom.measure();
    let has_subscript = found.end.peek().is_glued(Kind::Digits);
    let is_weighed = measure.dimension == Dimension::MASS && (measure.scale.value() < 1.0 || has_subscript);
    let is_amount = measure.dimension == Dimension::AMOUNT
        || term.atom.is("M")
        || (measure.dimension == Dimension::VOLUME && has_subscript);
    ELEMENTS.contains(&token.text.as_ref())
        && term.power.value() == 1.0
        && (is_weighed || is_amount)
        && (has_subscript || !is_built_on(found.end))
}
