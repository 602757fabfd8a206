//! The patterns that lead up to a value. Each is a kind of subject, and the words that may link one to its value.

use super::Grammar;
use super::subject::{after_named_measure, after_noun_alone};
use super::value::is_noun;
use super::vocabulary::*;
use crate::syntax::{Cursor, Kind};

/// How many links of one sentence are tried as the one that gives its value.
const MOST_LINKS: usize = 16;
/// How many words may stand between a verb and its measure: "hits *the ground at*".
const LONGEST_OBJECT: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pattern {
    /// `v = 14 m/s`, or the value alone.
    Bare,
    /// "We get", "it is", "dividing gives"
    Result,
    /// `speed: 14 m/s`, "final speed 14 m/s"
    Label,
    /// "The speed is 14 m/s", "the rope is 20 m long"
    Copula,
    /// "The ball lands 5 m away", "it hits the ground at 28 m/s"
    Measure,
}

pub(super) struct Head<'r> {
    pub pattern: Pattern,
    pub subject: Cursor<'r>,
    /// Where the working or the value starts.
    pub end: Cursor<'r>,
}

impl<'r> Grammar<'r> {
    /// Each way in which the words at the cursor may lead up to a value.
    pub(super) fn heads(self, start: Cursor<'r>) -> impl Iterator<Item = Head<'r>> {
        let head = move |pattern, link: Cursor<'r>, end| Head { pattern, subject: start.until(link.at), end };
        let follows_words = start.at > self.sentence.at;
        let result = std::iter::once_with(move || {
            let after = RESULT.after(start).or_else(|| YIELDS.after(start).filter(|_| follows_words));
            // "… leaves a force of 15 N"
            let end =
                after_named_measure(after.unwrap_or(start)).filter(|_| after.is_some() || follows_words);
            Some(head(Pattern::Result, start, end.or(after)?))
        });
        // A chain of working is read from its first sign.
        let is_first_sign =
            move |link: Cursor<'r>| !start.until(link.at).outermost().any(|sign| sign.peek().is_equals());
        let linked = start.outermost().skip(1).flat_map(move |link| {
            let direct = sign_at(link, start)
                .filter(|_| link.kind() != Kind::Equals || is_first_sign(link))
                .map(|end| (Pattern::Label, end))
                .or_else(|| Some((Pattern::Copula, COPULA.after(link)?)));
            let measures = self.measures_after(link).into_iter().map(|end| (Pattern::Measure, end));
            direct.into_iter().chain(measures).map(move |(pattern, end)| head(pattern, link, end))
        });
        let noun_alone =
            std::iter::once_with(move || after_noun_alone(start).map(|end| head(Pattern::Label, end, end)));
        let bare = std::iter::once(head(Pattern::Bare, start, start));
        bare.chain(result.flatten()).chain(linked.take(MOST_LINKS)).chain(noun_alone.flatten())
    }

    /// The places where a measure may start, if a verb that takes one is at the cursor.
    fn measures_after(self, link: Cursor<'r>) -> Vec<Cursor<'r>> {
        let mut verb = link;
        while let Some(next) = AUXILIARY.after(verb).filter(|next| is_any_at(&[&MEASURES, &AUXILIARY], *next))
        {
            verb = next;
        }
        // In "the lorry going 72 km/h", nothing is stated.
        let is_finite = |_: &Cursor<'_>| verb.at > link.at || !verb.peek().text.ends_with("ing");
        let Some(mut word) = MEASURES.after(verb).filter(is_finite) else { return Vec::new() };
        let mut ends = vec![word];
        for _ in 0..LONGEST_OBJECT {
            // "rises from 100 kPa to"
            if word.eat_if(|token| token.is("from")) && self.value(&mut word).is_none() {
                break;
            }
            let may_precede = is_any_at(&[&TOWARDS, &PRONOUN], word);
            if !(may_precede
                || is_noun(word)
                || is_any_at(&[&DEFINITE, &DESCRIPTION], word)
                || word.peek().is("off"))
            {
                break;
            }
            word.bump();
            ends.extend(may_precede.then_some(word));
        }
        ends.into_iter().map(|end| after_named_measure(end).unwrap_or(end)).collect()
    }
}

/// Where the value starts, after a label that ends at `place` in a colon, a sign or the edge of a cell.
fn sign_at<'r>(place: Cursor<'r>, label: Cursor<'r>) -> Option<Cursor<'r>> {
    match place.kind() {
        Kind::Colon if place.is_at_pause() => Some(place.ahead(1)),
        Kind::Bar if label.back(1).kind == Kind::Bar => Some(place.ahead(1)),
        _ => place.peek().is_equals().then_some(place),
    }
}
