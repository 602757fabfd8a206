//! Markers, such as `Final answer:`. `cue.rs` must find each of them.

use super::cue::LINKS;
use super::grammar::vocabulary::{COPULA, OFF_TOPIC};
use super::grammar::{clauses, starts};
use crate::syntax::{Cursor, Kind, Phrases, WordSet};

/// A marker wherever it stands.
static FINAL: Phrases = Phrases::new("final [numerical|numeric] answer|answers|result; final_answer");
/// A marker only where it opens a statement, since "the wrong answer" is none.
static PLAIN: Phrases = Phrases::new(
    "[the|my|our] [correct|right|revised|corrected|short|numerical|best|closest] answer|answers; ans [.]",
);
/// Each marker has one of these.
const NOUNS: &WordSet = &WordSet::new(&["answer", "answers", "ans", "result", "final_answer"]);
/// How many tokens may stand between a marker's words and its colon: "Final answer *in kW*:".
const LONGEST_ASIDE: usize = 8;
/// A line with more long words after its `####` is a heading.
const MOST_WORDS_AFTER_HASHES: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Marker {
    pub start: usize,
    /// The index of the first token after it.
    pub end: usize,
    /// Whether it is part of a sentence, as "the answer is" is.
    pub is_prose: bool,
}

/// The last marker of a sentence. `text` goes on beyond it.
pub(super) fn marker_in(sentence: Cursor<'_>, text: Cursor<'_>) -> Option<Marker> {
    let of_length = |start: usize, length: usize| Marker { start, end: start + length, is_prose: false };
    let tag = sentence.places().rfind(|place| place.kind() == Kind::Tag && place.peek().text == "answer");
    let opening = match (sentence.kind(), sentence.peek().text.as_ref()) {
        (Kind::Heading, "####") if holds_value(text.moved_to(sentence.at + 1)) => {
            Some(of_length(sentence.at, 1))
        }
        // On any line but the last, `A:` may be the first of several options.
        (Kind::Word, "A") if sentence.nth(1).kind == Kind::Colon && sentence.back(1).is_break() => {
            (sentence.tokens().len() + 1 >= text.tokens().len()).then(|| of_length(sentence.at, 2))
        }
        _ => None,
    };
    in_words(sentence).or(tag.map(|tag| of_length(tag.at, 1))).or(opening)
}

/// `#### 3.96` marks an answer, but `#### 3. Find the power` is a heading.
fn holds_value(line: Cursor<'_>) -> bool {
    let tokens = line.rest().iter().take(4 * LONGEST_ASIDE).take_while(|token| !token.is_break());
    let is_numbered = line.nth(1).kind == Kind::Close
        || (line.nth(1).kind == Kind::Period && line.nth(2).kind == Kind::Word);
    let is_title = line.peek().text.starts_with(char::is_alphabetic) && line.nth(1).kind != Kind::Equals;
    tokens.clone().next().is_some()
        && !is_numbered
        && !is_title
        && tokens.filter(|token| token.kind == Kind::Word && token.text.len() > 3).count()
            <= MOST_WORDS_AFTER_HASHES
}

fn in_words(mut words: Cursor<'_>) -> Option<Marker> {
    if !words.rest().iter().any(|token| token.is_any(NOUNS)) {
        return None;
    }
    words.skip_while(|token| !matches!(token.kind, Kind::Word | Kind::Digits));
    let plain = clauses(words)
        .flat_map(starts)
        .filter_map(|start| with_link(start, PLAIN.after(start)?, start.at == words.at));
    let final_ones = words.outermost().filter_map(|start| {
        let marker = with_link(start, FINAL.after(start)?, true)?;
        // In prose, all before it must keep to the physics.
        let lead = words.until(start.at - usize::from(start.back(1).is("my")));
        (!OFF_TOPIC.is_in(if marker.is_prose {
            lead
        } else {
            lead.moved_to(words.at.max(start.at.saturating_sub(1)))
        }))
        .then_some(marker)
    });
    plain.chain(final_ones).max_by_key(|marker| marker.end)
}

/// The marker whose words end at `after`, with the sign or the verb that follows them.
fn with_link(start: Cursor<'_>, mut after: Cursor<'_>, may_be_heading: bool) -> Option<Marker> {
    if after.kind() == Kind::Word && !after.peek().is_any(LINKS) {
        return None;
    } else if after.kind() == Kind::Open || after.peek().is_any(&["in", "to", "for"]) {
        after = after
            .places()
            .take(LONGEST_ASIDE)
            .find(|place| place.kind() == Kind::Colon || place.peek().is("is"))?;
    }
    let has_verb = COPULA.eat(&mut after);
    after.eat_if(|token| has_verb && token.is("that"));
    let is_dash = after.kind() == Kind::Minus && after.nth(1).spaced && !has_verb;
    let has_sign = after.eat_if(|token| {
        is_dash || matches!(token.kind, Kind::Colon | Kind::Arrow | Kind::Bar) || token.text == "="
    });
    let is_heading = may_be_heading
        && (matches!(after.kind(), Kind::End | Kind::Digits | Kind::Equals) || after.peek().is_box());
    (has_verb || has_sign || is_heading).then_some(Marker {
        start: start.at,
        end: after.at,
        is_prose: has_verb && !has_sign,
    })
}
