//! The subjects that each pattern takes. With only its place to show that a statement is the answer, its subject must be listed.

use super::patterns::{Head, Pattern};
use super::value::is_noun;
use super::vocabulary::*;
use super::{Evidence, Grammar, Stated};
use crate::Dimension;
use crate::read::nouns::first_noun;
use crate::read::sides::is_formula;
use crate::syntax::{Cursor, Kind, Token};

/// How many words may name a thing that is measured, after its article. With more, one of them may be a verb.
const LONGEST_THING: usize = 2;

/// Whether the words keep to the physics, and neither deny nor turn.
pub(crate) fn is_plain(words: Cursor<'_>) -> bool {
    words
        .places()
        .all(|place| !is_any_at(&[&OFF_TOPIC, &NEGATION, &CONTRAST], place) && place.peek().text != "?")
}

impl<'r> Grammar<'r> {
    /// What can be told before the value is read.
    pub(super) fn may_admit(self, head: &Head<'r>) -> bool {
        matches!(head.pattern, Pattern::Bare | Pattern::Result)
            || self.sought.names(head.subject.rest())
            || self.is_working_in_words(head)
            || ((head.pattern != Pattern::Measure || is_thing(head.subject, true))
                && is_noun_phrase(head.subject))
    }

    pub(super) fn admits(self, head: &Head<'r>, stated: &Stated) -> bool {
        let (subject, is_free) = (
            head.subject,
            self.evidence > Evidence::Place || stated.is_worked_out || self.sought.wants_formula(stated),
        );
        let has_extent = || EXTENT.is_at(self.sentence.moved_to(stated.mention.tokens.end));
        match head.pattern {
            _ if self.is_supposed(head, stated) || self.is_scaled_by_label(head, stated) => false,
            Pattern::Bare | Pattern::Result => true,
            _ if self.sought.names(subject.rest()) || self.is_working_in_words(head) => true,
            Pattern::Measure => is_thing(subject, is_free),
            Pattern::Label if self.sought.has_parts => may_be_own(subject),
            _ if is_free => may_be_own(subject),
            pattern => {
                self.is_listed(subject, stated)
                    || (pattern == Pattern::Copula && has_extent() && is_thing(subject, false))
            }
        }
    }

    /// "150 lb divided by 2.2 is", "6 out of 40 comes to"
    fn is_working_in_words(self, head: &Head<'r>) -> bool {
        let (subject, link) = (head.subject, self.sentence.moved_to(head.subject.tokens().len()));
        let is_verb =
            |place: Cursor<'_>| is_any_at(&[&COPULA, &RELATIVE, &CONCLUSION], place) || place.is_at_pause();
        head.pattern == Pattern::Copula
            && self.evidence < Evidence::Mark
            && !link.peek().is_any(&["was", "were"])
            && subject.rest().iter().take(2).any(|token| token.kind == Kind::Digits)
            && subject.kind() != Kind::Word
            && is_plain(subject)
            && !subject.places().any(is_verb)
            && !is_formula(subject, false, &self.settings.notation)
    }

    /// `Mass (in thousands)`, `Mass (×10³)`
    fn is_scaled_by_label(self, head: &Head<'r>, stated: &Stated) -> bool {
        let label = self.sentence.until(stated.mention.tokens.start).moved_to(head.subject.at);
        label.places().any(|place| {
            MULTIPLES.is_at(place) || (place.kind() == Kind::Open && place.nth(1).kind == Kind::Times)
        })
    }

    /// "It would be 14 m/s on a smooth track" speaks of another case.
    fn is_supposed(self, head: &Head<'r>, stated: &Stated) -> bool {
        let is_would =
            |token: &Token<'_>| token.is("would") || token.text.ends_with("'d") || token.text.ends_with("’d");
        self.evidence < Evidence::Mark
            && self.sentence.until(head.end.at).moved_to(head.subject.at).rest().iter().any(is_would)
            && self
                .sentence
                .places()
                .any(|place| CONDITION.is_at(place) && !stated.mention.tokens.contains(&(place.at + 1)))
    }

    /// A symbol, "answer", or the name of a quantity of the value's or the key's kind, and then perhaps whose it is.
    fn is_listed(self, mut subject: Cursor<'_>, stated: &Stated) -> bool {
        DEFINITE.eat(&mut subject);
        let is_symbolic =
            |token: &Token<'_>| token.kind != Kind::Word || token.is_italic() || token.looks_like_variable();
        if subject.rest().iter().all(is_symbolic) {
            return subject.kind() == Kind::Word && !is_formula(subject, true, &self.settings.notation);
        }
        let is_complete = |rest: Cursor<'_>| {
            let is_name =
                rest.peek().looks_like_variable() || rest.peek().text.starts_with(char::is_uppercase);
            matches!(rest.kind(), Kind::End | Kind::Open | Kind::Comma) || is_name || COMPLEMENT.is_at(rest)
        };
        let is_total = subject.peek().is("total") && subject.ahead(1).places().all(is_noun);
        if is_total || after_answer(subject).is_some_and(is_complete) {
            return true;
        }
        subject.eat_if(|token| token.text.ends_with("'s") || token.text.ends_with("’s"));
        let fits = |kind: &Dimension| {
            stated.formula.is_some()
                || self.sought.kinds.contains(kind)
                || stated.mention.units().iter().any(|unit| unit.dimension() == kind)
        };
        after_noun(subject).is_some_and(|(rest, kinds)| kinds.iter().any(fits) && is_complete(rest))
    }
}

/// Whether it keeps to the physics, and holds no operator and no statement of its own, whose value would be dropped with it.
/// A clause such as "at which no current flows" may hold more.
fn is_noun_phrase(subject: Cursor<'_>) -> bool {
    let own = RELATIVE.find(subject).map_or(subject, |clause| subject.until(clause.at));
    let is_compound = subject.nth(1).is_glued(Kind::Minus);
    let is_verb = |place: Cursor<'_>| {
        COPULA.is_at(place)
            || place.kind() == Kind::Semicolon
            || (place.kind() == Kind::Colon && place.is_at_pause())
    };
    subject.peek().text.starts_with(|c: char| c.is_alphabetic() || c == '\\')
        && (is_compound || !is_any_at(&[&ARITHMETIC, &FUNCTION_WORD, &PREPOSITION], subject))
        && !own.outermost().any(is_verb)
        && is_plain(own)
        && !OFF_TOPIC.is_in(subject)
}

/// "it", "light", "the two carts". If `is_free`, "a" will do for "the", and a phrase may say which thing it is.
fn is_thing(mut subject: Cursor<'_>, is_free: bool) -> bool {
    let is_another = !is_free && subject.rest().iter().any(|token| token.is("other"));
    if is_another || subject.at_end().back(1).is("the") {
        return false;
    }
    let has_article =
        DEFINITE.eat(&mut subject) || (is_free && subject.eat_if(|token| token.is_any(&["a", "an"])));
    let last = subject.at_end().previous();
    let own = PREPOSITION
        .find(subject)
        .filter(|_| is_free && !is_any_at(&[&RELATIVE, &PREPOSITION], last))
        .map_or(subject, |phrase| subject.until(phrase.at));
    let is_word = |word: Cursor<'_>| {
        is_noun(word) && !DEFINITE.is_at(word) || is_any_at(&[&QUALIFIER, &DESCRIPTION], word)
    };
    own.rest().len() <= if has_article { LONGEST_THING + usize::from(is_free) } else { 1 }
        && (PRONOUN.is_at(own) || own.places().all(is_word))
}

/// An answer may be anyone's, so it takes only the listed words before it.
pub(super) fn may_be_own(mut name: Cursor<'_>) -> bool {
    if NO_RESULT.is_at(name) || NO_RESULT.is_at(name.at_end().previous()) {
        return false;
    }
    DEFINITE.eat(&mut name);
    let core = COMPLEMENT.find(name).map_or(name, |complement| name.until(complement.at));
    let is_answer = core.at_end().back(1).is_any(&["answer", "result", "estimate", "option", "attempt"]);
    !is_answer || after_answer(core).is_some_and(|rest| rest.kind() == Kind::End)
}

/// The place after "final answer" or "closest option".
fn after_answer(cursor: Cursor<'_>) -> Option<Cursor<'_>> {
    QUALIFIER.after(cursor).and_then(after_answer).or_else(|| ANSWER.after(cursor))
}

/// The place after the name of a quantity and the words that qualify it, and the dimensions that it may have.
pub(super) fn after_noun(mut cursor: Cursor<'_>) -> Option<(Cursor<'_>, Vec<Dimension>)> {
    let mut found = None;
    loop {
        match first_noun(cursor) {
            Some((end, kinds)) => (cursor, found) = (end, Some((end, kinds))),
            None if QUALIFIER.eat(&mut cursor) || cursor.eat_if(|token| token.is_glued(Kind::Minus)) => {}
            None => return found,
        }
    }
}

/// The place after the "final velocity" of "final velocity 14 m/s".
pub(super) fn after_noun_alone(mut cursor: Cursor<'_>) -> Option<Cursor<'_>> {
    let is_short = cursor.rest().iter().take(2 * LONGEST_THING + 1).any(|token| token.kind == Kind::Digits);
    DEFINITE.eat(&mut cursor);
    if cursor.peek().text == "pH" {
        Some(cursor.ahead(1))
    } else {
        Some(is_short.then(|| after_noun(cursor))??.0).filter(|value| !ARITHMETIC.is_at(*value))
    }
}

/// The place after the "a height of" of "gives a height of 1.8 m".
pub(super) fn after_named_measure(article: Cursor<'_>) -> Option<Cursor<'_>> {
    let words = article.places().take_while(|_| article.peek().is_any(&["a", "an"]));
    let of = words.take(2 * LONGEST_THING + 2).find(|place| place.peek().is("of"))?;
    let noun = article.ahead(1).until(of.at);
    let rest = after_answer(noun).or_else(|| Some(after_noun(noun)?.0))?;
    (rest.kind() == Kind::End).then(|| of.ahead(1))
}
