//! Every quantity in running text.

use std::ops::Range;

use super::money::SIGNS;
use super::shape::{
    SENTENCE_WORDS, follows_operator, is_algebra, is_label, opens_formula, precedes_operator,
};
use super::written::{WrittenQuantity, read_quantity};
use crate::units::Notation;

use crate::number::words::{CARDINALS, is_cardinal};
use crate::number::{Numeral, is_minus_word, may_start_number, starts_literal};
use crate::syntax::{Cursor, Kind, Sieve, Token, WordSet, tokenize};
use crate::{Code, Diagnostic, Span, Unit, units};

/// Words after which a minus is a sign even with a space behind it.
const BEFORE_A_SIGN: &WordSet =
    &WordSet::new(&["is", "be", "are", "was", "of", "about", "approximately", "equals", "to", "get"]);
/// Further words after which a number in words is a value, and does not just count the thing that follows.
#[rustfmt::skip]
const BEFORE_WORDS: &WordSet = &WordSet::new(&[
    "takes", "took", "take", "lasts", "needs", "costs", "weighs", "measures", "travels", "covers", "uses", "holds", "it's", "it’s",
    "around", "roughly", "exactly", "nearly", "between", "or", "guess",
]);
/// Further words after which "minus" is a sign, and takes nothing away.
#[rustfmt::skip]
const BEFORE_MINUS: &WordSet = &WordSet::new(&[
    "a", "at", "around", "roughly", "exactly", "or", "and", "so", "reaches", "reached", "reads", "read", "gives", "gave", "shows",
    "showed", "hits", "hit", "gets", "got", "obtain", "becomes", "became", "yields", "were",
]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// A value in its own right.
    Alone,
    /// Part of a formula.
    Operand,
    /// Part of a name, a date, a time or a reference.
    Label,
}

#[derive(Clone, Debug)]
pub(crate) struct Mention {
    pub quantity: WrittenQuantity,
    pub tokens: Range<usize>,
    pub shape: Shape,
    /// Whether its "unit" is an unknown word, which may as well be a counted thing.
    pub has_unknown_word: bool,
    pub is_boxed: bool,
}

impl Mention {
    pub(crate) fn alone(quantity: WrittenQuantity, tokens: Range<usize>) -> Self {
        Self { quantity, tokens, shape: Shape::Alone, has_unknown_word: false, is_boxed: false }
    }

    /// What a formula is where a quantity is wanted: one whose number cannot be read.
    pub(crate) fn of_formula(span: Span, tokens: Range<usize>) -> Self {
        let fault =
            Diagnostic::error(Code::NumberUnreadable, span, "a formula stands where a number is wanted");
        let numeral = Numeral { span, number: Err(fault.into()) };
        Self::alone(WrittenQuantity { span, numeral, unit: None, is_ph: false }, tokens)
    }

    /// The readings of its unit. A counted thing is a bare number.
    pub(crate) fn units(&self) -> &[Unit] {
        static BARE: [Unit; 1] = [Unit::ONE];
        if self.has_unknown_word && self.quantity.units().is_empty() { &BARE } else { self.quantity.units() }
    }
}

/// The quantities from the cursor on, in order.
pub(crate) fn mentions(mut cursor: Cursor<'_>, notation: &Notation) -> Vec<Mention> {
    let mut found: Vec<Mention> = Vec::with_capacity(cursor.tokens().len().saturating_sub(cursor.at) / 8);
    // For each open bracket, whether it belongs to a formula.
    let mut brackets: Vec<bool> = Vec::new();
    // What is outside a box does not make its content part of a formula.
    let mut outside_box = 0;
    while cursor.kind() != Kind::End {
        cursor.at += cursor.tokens()[cursor.at..].iter().take_while(|token| is_inert(token)).count();
        let follows_value = found.last().is_some_and(|last| last.tokens.end == cursor.at);
        let start = cursor;
        let quantity = may_start(cursor, follows_value).then(|| read_quantity(&mut cursor, notation));
        match quantity.flatten().filter(|quantity| is_credible(quantity, start, cursor)) {
            Some(quantity) => {
                let mut mention = Mention {
                    is_boxed: start.peek().style.boxed || start.nth(1).is_box(),
                    ..Mention::alone(quantity, start.at..cursor.at)
                };
                if is_label(&mention.quantity, start, cursor) {
                    mention.shape = Shape::Label;
                } else if brackets
                    .iter()
                    .skip(if mention.is_boxed { outside_box } else { 0 })
                    .any(|&is_formula| is_formula)
                    || follows_operator(start, found.last())
                    || is_algebra(start, cursor)
                    || (!mention.quantity.units().is_empty() && precedes_operator(cursor))
                {
                    mention.shape = Shape::Operand;
                } else {
                    take_unknown_word(&mut mention, &mut cursor, notation);
                }
                found.push(mention);
            }
            None => {
                cursor = start;
                match cursor.kind() {
                    Kind::OpenGroup | Kind::Open if brackets.len() < 64 => {
                        brackets.push(cursor.kind() == Kind::OpenGroup || opens_formula(cursor));
                    }
                    Kind::Close | Kind::CloseGroup => drop(brackets.pop()),
                    Kind::Paragraph | Kind::Bullet => brackets.clear(),
                    Kind::Box | Kind::OpenEndedBox => outside_box = brackets.len(),
                    _ => {}
                }
                cursor.bump();
            }
        }
    }
    found
}

/// Whether it starts no quantity and no bracket, as most tokens do not.
fn is_inert(token: &Token<'_>) -> bool {
    use Kind::*;
    const OPENERS: &WordSet = &WordSet::new(&["negative", "neg", "minus", "π", "pi", "a", "an", "half"]);
    const STARTERS: Sieve = Sieve::of(&[OPENERS, SIGNS, CARDINALS[0], CARDINALS[1]]);
    match token.kind {
        Word => !STARTERS.passes(token.key()),
        kind => matches!(kind, Equals | Comma | Colon | Times | Dot | Slash | Caret | Line | Bar | Other),
    }
}

/// Whether the signs and brackets at the cursor come before anything that a quantity can start with.
fn leads_to_number(cursor: Cursor<'_>) -> bool {
    use Kind::*;
    const MOST_SIGNS: usize = 20;
    let is_sign = |at: &usize| {
        matches!(cursor.nth(*at).kind, Minus | Plus | Open | OpenGroup | Fraction | Root | Box | OpenEndedBox)
    };
    let first = cursor.ahead((0..MOST_SIGNS).take_while(is_sign).count());
    let word = first.peek();
    starts_literal(first)
        || may_start_number(word) && word.kind == Word
        || is_minus_word(word)
        || word.is("ve")
        || word.is_any(SIGNS)
}

fn may_start(cursor: Cursor<'_>, follows_value: bool) -> bool {
    let (before, token, after) = (cursor.back(1), cursor.peek(), cursor.nth(1));
    match token.kind {
        Kind::Minus | Kind::Plus => {
            let is_binary =
                follows_value || before.ends_value() || (before.kind == Kind::Word && !token.spaced);
            // `Power - 3.96 kW` has a dash.
            let is_dash = after.spaced && before.kind == Kind::Word && token.text == "-" && !token.style.math;
            !is_binary && (!is_dash || before.is_any(BEFORE_A_SIGN)) && leads_to_number(cursor)
        }
        Kind::Word if token.is_any(&["negative", "neg"]) => !before.is_glued(Kind::Minus) || token.spaced,
        Kind::Word if token.is("minus") => {
            let is_uncertainty = before.is("or") && cursor.back(2).is("plus");
            let follows_term =
                before.kind == Kind::Word && !before.is_any(BEFORE_A_SIGN) && !before.is_any(BEFORE_MINUS);
            !(follows_value || before.ends_value() || follows_term || is_uncertainty)
        }
        Kind::Word if !may_start_number(token) => {
            let is_in_words = is_cardinal(token) || token.is_any(&["a", "an", "half"]);
            let is_compound = is_in_words && after.is_glued(Kind::Minus) && is_cardinal(cursor.nth(2));
            token.is_any(SIGNS)
                || (is_in_words
                    && !(before.is_glued(Kind::Minus) && !token.spaced && is_cardinal(cursor.back(2)))
                    && (before.kind != Kind::Word
                        || is_compound
                        || before.is_any(BEFORE_A_SIGN)
                        || before.is_any(BEFORE_WORDS)))
        }
        Kind::Digits => true,
        _ => may_start_number(token) && leads_to_number(cursor),
    }
}

/// A number in words counts only with a unit, or as all that is said: `is one of` is no value.
fn is_credible(quantity: &WrittenQuantity, start: Cursor<'_>, end: Cursor<'_>) -> bool {
    let in_words = start.kind() == Kind::Word
        && !may_start_number(start.peek())
        && !is_minus_word(start.peek())
        && !start.peek().is_any(SIGNS);
    let before = start.back(1);
    let is_said = (before.kind != Kind::Word || before.is_any(BEFORE_A_SIGN))
        && end.peek().ends_clause()
        && end.kind() != Kind::Comma;
    let has_rival = (end.peek().is_any(&["or", "to"]) || (before.is("between") && end.peek().is("and")))
        && (end.nth(1).kind == Kind::Digits || is_cardinal(end.nth(1)));
    !in_words || quantity.has_unit() || is_said || has_rival
}

fn take_unknown_word(mention: &mut Mention, cursor: &mut Cursor<'_>, notation: &Notation) {
    let word = cursor.peek();
    let is_sentence =
        word.is_any(SENTENCE_WORDS) || cursor.nth(1).kind == Kind::Equals || word.text.contains(['\'', '’']);
    if mention.quantity.unit.is_none() && word.kind == Kind::Word && !is_sentence {
        mention.quantity.unit = Some(units::read_whole(cursor.until(cursor.at + 1), notation));
        mention.quantity.span.end = word.span.end;
        mention.has_unknown_word = true;
        mention.tokens.end += 1;
        cursor.bump();
    }
}

/// Those of a whole text, such as a question.
pub(crate) fn mentions_in(text: &str, notation: &Notation) -> Vec<Mention> {
    mentions(Cursor::new(text, &tokenize(text)), notation)
}
