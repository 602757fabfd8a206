//! Whether a question asks for a temperature, or for a change of one.

use super::Key;
use super::asked::lettered_parts;
use crate::Dimension;
use crate::syntax::{Kind, Token, tokenize};

const ASKING: &[&str] =
    &["what", "how", "calculate", "compute", "find", "determine", "estimate", "give", "state"];
/// Words that may stand between the asking and what is asked for.
#[rustfmt::skip]
const FILLERS: &[&str] = &[
    "is", "was", "will", "would", "be", "the", "its", "their", "this", "s", "'", "’", "large", "big", "total", "net", "maximum", "resulting",
    "expected", "average", "mean",
];
const CHANGES: &[&str] = &["rise", "increase", "change", "difference", "drop", "fall", "decrease", "gain"];
const SHIFTS: &[&str] = &["elevation", "depression"];
const COMPARATIVES: &[&str] = &["warmer", "hotter", "colder", "cooler", "higher", "lower"];
const VERBS: &[&str] = &[
    "rises",
    "rose",
    "raise",
    "raised",
    "raises",
    "warm",
    "warms",
    "cool",
    "cools",
    "increases",
    "changes",
    "drops",
    "falls",
];

/// What follows the asking word at `at`, from the first word that says anything.
fn asked_at<'a, 't>(tokens: &'a [Token<'t>], at: usize) -> &'a [Token<'t>] {
    let rest = &tokens[at + 1..];
    &rest[rest.iter().take_while(|token| token.is_any(FILLERS) || token.kind == Kind::Other).count()..]
}

/// Where each of so many `parts` is asked for: at an asking word, or else after its letter.
fn askings(tokens: &[Token<'_>], parts: usize) -> Vec<usize> {
    let words: Vec<usize> = (0..tokens.len()).filter(|&at| tokens[at].is_any(ASKING)).collect();
    Some(lettered_parts(tokens))
        .filter(|letters| words.len() != parts && letters.len() == parts)
        .unwrap_or(words)
}

/// Whether the asking word at `at` wants a change: "by how much", "how much warmer", "find the rise in temperature".
fn asks_for_change(tokens: &[Token<'_>], at: usize) -> bool {
    let asked = asked_at(tokens, at);
    let is = |index: usize, words: &[&str]| asked.get(index).is_some_and(|token| token.is_any(words));
    let clause = || asked.iter().take_while(|token| !token.ends_clause());
    if tokens[at].is("how") && is(0, &["much", "many"]) {
        let is_by = at > 0 && tokens[at - 1].is("by");
        let words = [CHANGES, COMPARATIVES].concat();
        return is_by || clause().any(|token| token.is_any(words.as_slice()));
    }
    is(0, CHANGES)
        || (is(0, &["temperature"]) && is(1, CHANGES))
        || clause().take(4).any(|token| token.is_any(SHIFTS))
        || asked.first().is_some_and(|token| token.text.starts_with('Δ'))
}

/// Whether all that the question asks for is a change, or else each thing that it asks for in turn.
pub(super) fn are_changes(question: &str, parts: usize) -> Vec<bool> {
    let tokens = tokenize(question);
    let asked: Vec<bool> =
        askings(&tokens, parts).into_iter().map(|at| asks_for_change(&tokens, at)).collect();
    match asked.len() == parts {
        true => asked,
        // "Give your answer in K" asks for nothing more.
        false => vec![parts == 1 && asked.first() == Some(&true); parts],
    }
}

/// Whether part `index` of so many `parts` is asked for in so many words as a temperature: "what is the final temperature".
pub(super) fn is_temperature(question: &str, (index, parts): (usize, usize)) -> bool {
    let tokens = tokenize(question);
    let askings = askings(&tokens, parts);
    askings.get(index).filter(|_| parts == 1 || askings.len() == parts).is_some_and(|&at| {
        let mut asked =
            asked_at(&tokens, at).iter().skip_while(|token| token.is_any(&["final", "new", "initial"]));
        !asks_for_change(&tokens, at)
            && asked.next().is_some_and(|noun| noun.is("temperature"))
            && asked.next().is_none_or(|next| !next.is_any(CHANGES))
    })
}

/// Whether anything in the question speaks of a change.
pub(super) fn is_mentioned(question: &str) -> bool {
    let words = [CHANGES, SHIFTS, COMPARATIVES, VERBS].concat();
    tokenize(question).iter().any(|token| token.is_any(words.as_slice()))
}

/// Makes a difference of each temperature that the question asks for as one.
pub(super) fn settle(keys: &mut [Key], question: &str) {
    let is_temperature = |key: &Key| key.units.iter().all(|unit| *unit.dimension() == Dimension::TEMPERATURE);
    if !keys.iter().any(is_temperature) {
        return;
    }
    // With scores, the keys are forms of one answer, and not its parts.
    let parts = if keys.iter().any(|key| key.score.is_some()) { 1 } else { keys.len() };
    let changes = are_changes(question, parts);
    for (key, _) in keys
        .iter_mut()
        .zip(changes.iter().cycle())
        .filter(|(key, is_change)| **is_change && is_temperature(key))
    {
        key.is_interval = true;
        key.units.iter_mut().for_each(|unit| *unit = unit.as_interval());
    }
}

#[cfg(test)]
mod tests {
    use super::are_changes;

    #[test]
    fn only_what_is_asked_for_counts() {
        for (question, is_change) in [
            ("By how much does its temperature rise? Give your answer in K.", true),
            ("By how many °C does it cool?", true),
            ("How much warmer does it get?", true),
            ("How much does the temperature increase?", true),
            ("Find the rise in temperature.", true),
            ("What is the temperature difference across the wall?", true),
            ("Calculate the freezing point depression.", true),
            (r"Find $\Delta T$.", true),
            ("Its temperature rises by 5 K. What is the final temperature?", false),
            ("What is the temperature after a temperature rise of 5 K?", false),
            ("To what temperature does it rise?", false),
            ("What temperature does it drop to?", false),
            ("How hot does it get?", false),
            ("How many degrees Celsius is 300 K?", false),
        ] {
            assert_eq!(are_changes(question, 1), [is_change], "{question}");
        }
        let both = "(a) Find the temperature rise. (b) Find the final temperature.";
        assert_eq!(are_changes(both, 2), [true, false]);
        assert_eq!(
            are_changes("Find (a) the rise in temperature and (b) the final temperature.", 2),
            [true, false]
        );
    }
}
