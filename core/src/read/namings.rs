//! What a sentence calls a quantity: "a mass of 2 kg", "the speed of the car is 3 m/s", "Pressure: 4 bar".

use std::ops::Range;

use super::Passage;
use super::nouns::Nouns;
use super::words::{DETERMINERS, Language, PREPOSITIONS, words};
use crate::math::symbol::Symbol;
use crate::syntax::{Cursor, Kind, Token};
use crate::{Dimension, Span};

/// How many words may describe a noun, before it or after its "of".
const MOST_MODIFIERS: usize = 4;
/// How many tokens a sentence is followed for, each way.
const REACH: usize = 60;
const NOUNS: Nouns = Nouns(Some(Language::English));

pub(crate) const APPROXIMATELY: &[&str] =
    &["about", "approximately", "approx", "roughly", "around", "nearly", "exactly", "only"];
/// Words that may come straight before the subject of a clause.
#[rustfmt::skip]
const CONJUNCTIONS: &[&str] = &[
    "that", "so", "if", "then", "thus", "therefore", "hence", "because", "since", "when", "where", "while", "but", "suppose", "assume",
];
/// Words that may make a noun after them the name of another kind.
#[rustfmt::skip]
pub(crate) const ALTERING: &[&str] = &[
    "angular", "motive", "driving", "optical", "squared", "square", "unit", "geometrized", "equivalent", "magnetic", "hydraulic",
    "imaginary", "conformal", "thermal", "relative", "rotational", "torsional", "linear", "reduced",
];

pub(crate) struct Naming {
    pub kinds: Vec<Dimension>,
    /// The noun, with the words that change its kind.
    pub span: Span,
    /// The token at which all the words that describe it start.
    pub start: usize,
}

pub(crate) fn is_modifier(token: &Token<'_>) -> bool {
    token.kind == Kind::Word
        && !token.is_italic()
        && [PREPOSITIONS, DETERMINERS, CONJUNCTIONS, &["and", "or", "without", "against"]]
            .iter()
            .all(|class| !token.is_any(*class))
}

/// The tokens of the sentence at the cursor.
pub(crate) fn sentence(cursor: Cursor<'_>) -> Range<usize> {
    let ends = |at: &usize| {
        let at = cursor.moved_to(*at);
        matches!(at.kind(), Kind::Stop | Kind::Paragraph | Kind::Bullet)
            || at.kind() == Kind::Period && at.nth(1).spaced
    };
    let (first, last) = (cursor.at.saturating_sub(REACH), (cursor.at + REACH).min(cursor.tokens().len()));
    (first..cursor.at).rfind(ends).map_or(first, |at| at + 1)..(cursor.at..last).find(ends).unwrap_or(last)
}

/// Those of every noun among some tokens, in any language.
pub(crate) fn kinds_named(tokens: &[Token<'_>]) -> Vec<Dimension> {
    Nouns(None).all(&words(tokens)).into_iter().flat_map(|noun| noun.kinds).map(|(kind, _)| kind).collect()
}

impl Passage<'_> {
    /// The symbol that ends at token `end`, and the token that it starts at.
    pub(crate) fn symbol_before(&self, end: usize) -> Option<(&Symbol, usize)> {
        let statements = self.statements();
        let statement = statements[..statements.partition_point(|own| own.tokens.start < end)].last()?;
        Some((statement.sides[0].symbol().filter(|_| statement.subject_end == end)?, statement.tokens.start))
    }

    /// The English noun that ends at token `end`.
    pub(crate) fn noun_before(&self, end: usize) -> Option<Naming> {
        let before = &self.cursor().tokens()[..end];
        let is_word = |token: &&Token<'_>| {
            token.kind == Kind::Word && !token.is_italic() || token.is_glued(Kind::Minus)
        };
        let length = before.iter().rev().take(2 * MOST_MODIFIERS).take_while(is_word).count();
        let words = words(&before[end - length..]);
        let mut nouns = NOUNS.all(&words);
        let noun = nouns.pop().filter(|noun| noun.words.end == words.len() && !noun.kinds.is_empty())?;
        let span = words[noun.words.start].span.to(words[noun.words.end - 1].span);
        let first = before.partition_point(|token| token.span.start < span.start);
        let start = first
            - before[..first].iter().rev().take(MOST_MODIFIERS).take_while(|own| is_modifier(own)).count();
        let is_altered = before[start..first].iter().any(|word| word.is_any(ALTERING))
            || nouns
                .last()
                .is_some_and(|other| words[other.words.end - 1].span.end > before[start].span.start);
        (!is_altered).then(|| Naming {
            kinds: noun.kinds.iter().map(|&(kind, _)| kind).collect(),
            span,
            start,
        })
    }

    fn starts_clause(&self, at: usize) -> bool {
        let before = self.cursor().moved_to(at).back(1);
        before.is_any(CONJUNCTIONS)
            || matches!(before.kind, Kind::Bullet | Kind::Colon)
            || before.ends_clause() && !matches!(before.kind, Kind::Close | Kind::CloseGroup | Kind::Other)
    }

    /// "the mass", "the mass m" or "the mass of the car", as the subject of the verb at token `verb`.
    fn subject(&self, verb: usize) -> Option<Naming> {
        let end = self.cursor().moved_to(self.symbol_before(verb).map_or(verb, |(_, start)| start));
        let is_owner = |&count: &usize| is_modifier(end.back(count)) || end.back(count).is_any(DETERMINERS);
        let owner = (1..=MOST_MODIFIERS + 1).take_while(is_owner).count();
        let has_owner = owner > 0 && end.back(owner + 1).is("of");
        let is_subject = |noun: &Naming| {
            self.starts_clause(noun.start - usize::from(end.moved_to(noun.start).back(1).is_any(DETERMINERS)))
        };
        let owned = || self.noun_before(end.at - owner - 1).filter(is_subject);
        self.noun_before(end.at).filter(is_subject).or_else(|| has_owner.then(owned)?)
    }

    /// What the quantity that starts at token `at` is said to be. The symbol is one that must bear that out: in
    /// "at constant pressure V = 2 L", the noun is not its own.
    pub(crate) fn naming(&self, at: usize) -> Option<(Naming, Option<&Symbol>)> {
        let text = self.cursor();
        let link =
            text.moved_to(at.checked_sub(1 + usize::from(text.moved_to(at).back(1).is_any(APPROXIMATELY)))?);
        let is_verb = |token: &Token<'_>| token.is_any(&["is", "was", "equals"]);
        let before = |noun: &Naming, count: usize| text.moved_to(noun.start).back(count);
        let noun = match (link.kind(), self.symbol_before(link.at)) {
            // "a mass m of 2 kg"
            (_, symbol) if link.peek().is("of") => self
                .noun_before(symbol.map_or(link.at, |(_, start)| start))
                .filter(|noun| before(noun, 1).is_any(&["a", "an"])),
            _ if is_verb(link.peek()) => self.subject(link.at),
            // "the mass is m = 2 kg"
            (Kind::Equals, Some((_, start))) if is_verb(text.moved_to(start).back(1)) => {
                self.subject(start - 1)
            }
            // "a car of mass m = 2 kg"
            (Kind::Equals, Some((symbol, start))) => {
                let noun = self.noun_before(start)?;
                let head = before(&noun, 1 + usize::from(before(&noun, 1).is_any(DETERMINERS)));
                return (!head.is_any(PREPOSITIONS) || head.is_any(&["of", "with"]))
                    .then_some((noun, Some(symbol)));
            }
            // "Mass: 2 kg"
            (Kind::Equals | Kind::Colon, None) => self
                .noun_before(link.at)
                .filter(|noun| self.starts_clause(noun.start) && link.at - noun.start <= 2),
            _ => None,
        };
        Some((noun?, None))
    }
}
