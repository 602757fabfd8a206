//! Closed sets of phrases, matched against tokens in any letter case.
//!
//! A set is written as phrases with `;` between them. In a phrase, `a|b` is either word, `[a]` may be left out,
//! `a+b` is two words as one alternative, and `walk*` also stands for `walks`, `walked` and `walking`.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::{Cursor, Kind, Sieve, WordKey};

/// No phrase has more tokens.
const LONGEST: usize = 6;

type Word = (WordKey, WordKey);

pub(crate) struct Phrases {
    written: &'static str,
    trie: OnceLock<Trie>,
}

struct Trie {
    first_words: Sieve,
    children: FxHashMap<(u32, Word), u32>,
    ends_phrase: Vec<bool>,
}

fn word_of(text: &str) -> Word {
    WordKey::of(text).with_ending(text)
}

/// Both `stopped` and `stoped` are listed, since a form that is no word does no harm.
fn forms(written: &str) -> Vec<String> {
    let Some(verb) = written.strip_suffix('*') else {
        return vec![written.to_owned(), written.replace('\'', "’")];
    };
    let (stem, last) = (verb.trim_end_matches(['e', 'y']), &verb[verb.len() - 1..]);
    let regular = ["", "s", "es", "ed", "ing"].map(|ending| format!("{verb}{ending}"));
    let on_stem = ["ed", "ing", "ies", "ied"].map(|ending| format!("{stem}{ending}"));
    let doubled = ["ed", "ing"].map(|ending| format!("{verb}{last}{ending}"));
    [&regular[..], &on_stem, &doubled].concat()
}

impl Trie {
    fn new(written: &str) -> Self {
        let mut trie =
            Self { first_words: Sieve::EMPTY, children: FxHashMap::default(), ends_phrase: vec![false] };
        for phrase in written.split(';') {
            let ends = phrase.split_whitespace().fold(vec![0], |nodes, step| trie.after(&nodes, step));
            ends.into_iter().for_each(|node| trie.ends_phrase[node as usize] = true);
        }
        trie
    }

    fn after(&mut self, nodes: &[u32], step: &str) -> Vec<u32> {
        let optional = step.strip_prefix('[').and_then(|step| step.strip_suffix(']'));
        let mut reached = if optional.is_some() { nodes.to_vec() } else { Vec::new() };
        for alternative in optional.unwrap_or(step).split('|').flat_map(forms) {
            for &node in nodes {
                reached.push(alternative.split('+').fold(node, |node, word| self.child(node, word)));
            }
        }
        reached.sort_unstable();
        reached.dedup();
        reached
    }

    fn child(&mut self, node: u32, word: &str) -> u32 {
        if node == 0 {
            self.first_words = self.first_words.with(&[word]);
        }
        *self.children.entry((node, word_of(word))).or_insert_with(|| {
            self.ends_phrase.push(false);
            self.ends_phrase.len() as u32 - 1
        })
    }

    #[inline(never)]
    fn longest_at(&self, cursor: Cursor<'_>) -> Option<usize> {
        let (mut node, mut longest) = (0, None);
        for count in 0..LONGEST {
            let child = word_at(cursor.ahead(count)).and_then(|word| self.children.get(&(node, word)));
            let Some(&child) = child else { break };
            node = child;
            if self.ends_phrase[node as usize] {
                longest = Some(count + 1);
            }
        }
        longest
    }
}

/// `None` for a name that is spelt like a word: the `a` of `a = 2`, the `I` of `$I$` and the `IF` of `IF97`.
fn word_at(cursor: Cursor<'_>) -> Option<Word> {
    let (token, next) = (cursor.peek(), cursor.nth(1));
    let has_number = || cursor.nth(1 + usize::from(next.is_glued(Kind::Minus))).is_glued(Kind::Digits);
    match token.kind {
        Kind::Word if token.text.len() == 1 && (token.is_italic() || next.kind == Kind::Equals) => None,
        Kind::Word if has_number() && token.text.starts_with(char::is_uppercase) => None,
        Kind::Word => Some(token.key().with_ending(&token.text)),
        Kind::Comma | Kind::Period | Kind::Colon | Kind::Minus => Some(word_of(&token.text)),
        _ => None,
    }
}

impl Phrases {
    /// Each phrase must start with a word.
    pub(crate) const fn new(written: &'static str) -> Self {
        Self { written, trie: OnceLock::new() }
    }

    /// The place after the longest phrase at the cursor.
    #[inline]
    pub(crate) fn after<'t>(&self, cursor: Cursor<'t>) -> Option<Cursor<'t>> {
        let trie = self.trie.get_or_init(|| Trie::new(self.written));
        let may_start = cursor.kind() == Kind::Word && trie.first_words.passes(cursor.peek().key());
        Some(cursor.ahead(may_start.then(|| trie.longest_at(cursor))??))
    }

    #[inline]
    pub(crate) fn is_at(&self, cursor: Cursor<'_>) -> bool {
        self.after(cursor).is_some()
    }

    #[inline]
    pub(crate) fn eat(&self, cursor: &mut Cursor<'_>) -> bool {
        self.after(*cursor).inspect(|after| cursor.at = after.at).is_some()
    }

    /// The place of the first phrase from the cursor on.
    pub(crate) fn find<'t>(&self, cursor: Cursor<'t>) -> Option<Cursor<'t>> {
        cursor.places().find(|place| self.is_at(*place))
    }

    pub(crate) fn is_in(&self, cursor: Cursor<'_>) -> bool {
        self.find(cursor).is_some()
    }

    /// The place of the longest phrase that ends just before the cursor.
    pub(crate) fn before<'t>(&self, cursor: Cursor<'t>) -> Option<Cursor<'t>> {
        let mut places = cursor.until(cursor.at).moved_to(cursor.at.saturating_sub(LONGEST)).places();
        let start = places.find(|place| self.after(*place).is_some_and(|after| after.at == cursor.at))?;
        Some(cursor.moved_to(start.at))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::tokenize;

    #[test]
    fn the_longest_phrase_counts() {
        static PHRASES: Phrases = Phrases::new("carry* [up]; it's [just|more+or+less] so; a");
        let length = |text| Some(PHRASES.after(Cursor::new(text, &tokenize(text)))?.at);
        let texts = ["Carries up", "carried on", "It’s more or less so", "it's more so", "a cat", "a = 2"];
        assert_eq!(texts.map(length), [Some(2), Some(1), Some(5), None, Some(1), None]);
    }
}
