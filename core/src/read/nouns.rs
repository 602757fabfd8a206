//! The names that people give to quantities, in English, German and French. `nouns.txt` is the table.

use std::ops::Range;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::words::{DETERMINERS, Language, Word, folded, words};
use crate::Dimension;
use crate::syntax::Cursor;
use crate::units::{Power, TableUnits};

/// The dimensions that something may have, each with its share. It is empty if there is no telling.
pub(crate) type Kinds = Vec<(Dimension, f32)>;

/// How much less likely each unit of a row is than the one before it.
const FALL: f32 = 0.35;
/// The shortest noun that a German compound is known by.
const SHORTEST_HEAD: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Noun,
    /// "molar"
    Before,
    /// "gradient"
    After,
}

struct Phrase {
    words: Vec<String>,
    role: Role,
    language: Language,
    row: usize,
}

#[derive(Default)]
struct Table {
    /// By their first words.
    phrases: FxHashMap<String, Vec<Phrase>>,
    /// With whether a modifier's units replace those of its noun.
    rows: Vec<(Kinds, bool)>,
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let (mut table, mut units) = (Table::default(), TableUnits::default());
    for (names, meaning) in TableUnits::rows(include_str!("nouns.txt")) {
        let (replaces, meaning) = meaning.strip_prefix("only ").map_or((false, meaning), |rest| (true, rest));
        let shares = std::iter::successors(Some(1.0), |share| Some(share * FALL));
        let kinds =
            meaning.split(", ").filter(|unit| *unit != "?").map(|unit| units.dimension(unit)).zip(shares);
        table.rows.push((normalised(kinds.collect()), replaces));
        for (language, list) in
            [Language::English, Language::German, Language::French].into_iter().zip(names.split('|'))
        {
            for name in list.split(',').map(str::trim).filter(|name| !name.is_empty()) {
                let role = match (name.starts_with('~'), name.ends_with('~')) {
                    (true, _) => Role::After,
                    (_, true) => Role::Before,
                    _ => Role::Noun,
                };
                let words: Vec<String> = name
                    .split([' ', '\'', '-', '~'])
                    .filter(|word| !word.is_empty() && *word != "s")
                    .map(folded)
                    .collect();
                let phrases = table.phrases.entry(words[0].clone()).or_default();
                phrases.push(Phrase { words, role, language, row: table.rows.len() - 1 });
            }
        }
    }
    table
});

pub(super) fn normalised(mut kinds: Kinds) -> Kinds {
    let total: f32 = kinds.iter().map(|(_, share)| share).sum();
    kinds.iter_mut().for_each(|(_, share)| *share /= total);
    kinds
}

fn product(left: &Kinds, right: &Kinds, power: Power) -> Kinds {
    let pairs = left.iter().flat_map(|left| right.iter().map(move |right| (left, right)));
    pairs.filter_map(|((a, p), (b, q))| Some((a.times(b, power)?, p * q))).collect()
}

/// Whether `word` is `known`, or a plural or a case of it.
fn is_form_of(word: &str, known: &str, language: Language) -> bool {
    let endings: &[&str] = if language == Language::German && known.len() > 3 {
        &["", "e", "n", "en", "s", "es", "r"]
    } else {
        &["", "s", "es", "e"]
    };
    word.strip_prefix(known)
        .is_some_and(|ending| endings.contains(&ending) && (ending != "e" || language != Language::English))
        || word.strip_suffix("ies").is_some_and(|stem| known.strip_suffix('y') == Some(stem))
}

/// A noun with its modifiers.
pub(super) struct Noun {
    pub words: Range<usize>,
    pub kinds: Kinds,
    /// Whether its adjectives follow it.
    pub is_head_first: bool,
}

/// Finds nouns in a text whose language may be known.
#[derive(Clone, Copy)]
pub(super) struct Nouns(pub Option<Language>);

impl Nouns {
    /// The longest phrase of this role that `words` start with.
    fn phrase(self, words: &[Word], role: Role) -> Option<&'static Phrase> {
        let first = words.first().map(|word| word.text.as_str()).filter(|text| text.len() > 1)?;
        let stems = (0..3).filter_map(|cut| first.get(..first.len().checked_sub(cut)?));
        let singular = first.strip_suffix("ies").map(|stem| format!("{stem}y"));
        let listed = stems.chain(singular.as_deref()).filter_map(|stem| TABLE.phrases.get(stem)).flatten();
        let fits = |phrase: &&Phrase| {
            phrase.role == role
                && phrase.words.len() <= words.len()
                && self.0.is_none_or(|own| {
                    own == phrase.language || phrase.language == Language::English && own == Language::German
                })
                && phrase
                    .words
                    .iter()
                    .zip(words)
                    .all(|(known, word)| is_form_of(&word.text, known, phrase.language))
        };
        let best = listed.filter(fits).min_by_key(|phrase| {
            (usize::MAX - phrase.words.len(), Some(phrase.language) != self.0, phrase.language as u8)
        });
        best.or_else(|| {
            (role == Role::Noun && self.0.is_none_or(|own| own == Language::German))
                .then(|| compound_head(first))
                .flatten()
        })
    }

    fn at(self, words: &[Word], start: usize) -> Option<Noun> {
        let (own, modifier) =
            (self.phrase(&words[start..], Role::Noun), self.phrase(&words[start..], Role::Before));
        let modified = modifier
            .filter(|modifier| own.is_none_or(|own| own.words.len() <= modifier.words.len()))
            .and_then(|modifier| {
                let from = start + modifier.words.len();
                let gap = words[from..]
                    .iter()
                    .take(2)
                    .take_while(|word| word.is_open_class() || word.is_any(DETERMINERS))
                    .count();
                let noun = (from..=from + gap).find_map(|at| self.at(words, at))?;
                // A "rate of heat flow" is a rate only once.
                let is_said = (noun.words.start + 1..noun.words.end)
                    .filter_map(|at| self.phrase(&words[at..noun.words.end], Role::After))
                    .any(|own| own.row == modifier.row);
                let kinds = if is_said { noun.kinds.clone() } else { modified(&noun.kinds, modifier) };
                Some(Noun { words: start..noun.words.end, kinds, ..noun })
            });
        let mut noun = modified.or_else(|| {
            let own = own?;
            let is_head_first = own.language == Language::French;
            Some(Noun {
                words: start..start + own.words.len(),
                kinds: TABLE.rows[own.row].0.clone(),
                is_head_first,
            })
        })?;
        while let Some((kinds, end)) = self.extended(&noun, words) {
            (noun.kinds, noun.words.end) = (kinds, end);
        }
        Some(noun)
    }

    /// With the "gradient" or the "per unit length" that follows it.
    fn extended(self, noun: &Noun, words: &[Word]) -> Option<(Kinds, usize)> {
        let (end, rest) = (noun.words.end, &words[noun.words.end..]);
        if let Some(modifier) = self.phrase(rest, Role::After) {
            return Some((modified(&noun.kinds, modifier), end + modifier.words.len()));
        }
        rest.first().filter(|word| {
            word.is_any(&["per", "pro"])
                || word.text == "par" && rest.get(1).is_some_and(|next| next.text == "unite")
        })?;
        let gap =
            1 + rest[1..].iter().take_while(|word| word.is_any(&["unit", "unite", "of", "de", "d"])).count();
        Some(match self.at(words, end + gap) {
            Some(below) => (product(&noun.kinds, &below.kinds, -Power::ONE), below.words.end),
            None => (Kinds::new(), (end + gap + 1).min(words.len())),
        })
    }

    /// From left to right.
    pub(super) fn all(self, words: &[Word]) -> Vec<Noun> {
        let (mut found, mut at) = (Vec::new(), 0);
        while at < words.len() {
            let noun = self.at(words, at);
            at = noun.as_ref().map_or(at + 1, |noun| noun.words.end);
            found.extend(noun);
        }
        found
    }
}

/// The place after the name of a quantity at the cursor, in any language, and the dimensions that it may have.
pub(crate) fn first_noun(cursor: Cursor<'_>) -> Option<(Cursor<'_>, Vec<Dimension>)> {
    const LONGEST: usize = 10;
    let tokens = cursor.tokens().get(cursor.at..cursor.tokens().len().min(cursor.at + LONGEST))?;
    let words = Some(words(tokens))
        .filter(|words| words.first().is_some_and(|first| first.span == tokens[0].span))?;
    let noun = Nouns(None).at(&words, 0)?;
    let length = tokens.partition_point(|token| token.span.start < words[noun.words.end - 1].span.end);
    Some((cursor.ahead(length), noun.kinds.into_iter().map(|(kind, _)| kind).collect()))
}

fn modified(kinds: &Kinds, modifier: &Phrase) -> Kinds {
    match &TABLE.rows[modifier.row] {
        (own, true) => own.clone(),
        (own, false) => product(kinds, own, Power::ONE),
    }
}

/// The "Geschwindigkeit" of "Anfangsgeschwindigkeit".
fn compound_head(word: &str) -> Option<&'static Phrase> {
    // An "Energiedichte" is no density, and a "Wärmestrom" no current.
    if ["dichte", "strom", "fluss", "moment"]
        .iter()
        .any(|head| word.strip_suffix(head).is_some_and(is_noun_stem))
    {
        return None;
    }
    let tails = (3..word.len().saturating_sub(SHORTEST_HEAD - 1)).filter_map(|at| word.get(at..));
    let stems =
        tails.flat_map(|tail| [Some(tail), tail.strip_suffix('n'), tail.strip_suffix("en")]).flatten();
    let is_head = |phrase: &&Phrase| {
        phrase.language == Language::German && phrase.role == Role::Noun && phrase.words.len() == 1
    };
    stems
        .filter(|stem| stem.len() >= SHORTEST_HEAD)
        .filter_map(|stem| TABLE.phrases.get(stem))
        .flatten()
        .find(is_head)
}

fn is_noun_stem(stem: &str) -> bool {
    [stem, stem.trim_end_matches(['s', 'n'])]
        .iter()
        .any(|own| TABLE.phrases.contains_key(*own) || compound_head(own).is_some())
}
