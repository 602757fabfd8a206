//! What a run of letters spells. `mu` may be μ or a mass times a speed, and the problem's own symbols decide.

use super::pieces::Shape;
use crate::math::functions::any_function_named;
use crate::math::symbol::{ENGLISH, is_accent, one_form, stem_of};
use crate::number::Number;
use crate::syntax::{Cursor, Kind, Token, letter_named};
use crate::units::Notation;

/// That of `varepsilon`.
const LONGEST_NAME: usize = 10;
/// So many letters with a vowel among them are a word. In LaTeX, where products are the rule, it takes one more of each.
const SHORTEST_WORD: usize = 4;
const PI: Shape = Shape::Number(Number::exact(std::f64::consts::PI));
/// The functions that are known in any letter case.
const SHOUTED: &[&str] = &["sqrt", "sin", "cos", "tan", "exp", "ln", "log"];

/// The names of some symbols, each spelt as [`canonical`] does.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Vocabulary(Vec<String>);

impl Vocabulary {
    pub(crate) fn has(&self, name: &str) -> bool {
        self.0.iter().any(|own| own == name)
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.iter().map(String::as_str)
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn is_within(&self, other: &Self) -> bool {
        self.names().all(|name| other.has(name))
    }

    /// Whether both have the same names, in any order.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        self.is_within(other) && other.is_within(self)
    }

    pub(crate) fn meets(&self, other: &Self) -> bool {
        self.names().any(|name| other.has(name))
    }
}

impl<'n> Extend<&'n str> for Vocabulary {
    fn extend<T: IntoIterator<Item = &'n str>>(&mut self, names: T) {
        for name in names {
            if !self.has(name) {
                self.0.push(name.to_owned());
            }
        }
    }
}

impl<'n> FromIterator<&'n str> for Vocabulary {
    fn from_iter<T: IntoIterator<Item = &'n str>>(names: T) -> Self {
        let mut all = Self::default();
        all.extend(names);
        all
    }
}

/// One spelling for each symbol: `ϵ` is `ε`, and `ω_phi` is `ω_φ`.
pub(crate) fn canonical(name: &str) -> String {
    let greek = |(stem, lowered): (&str, &str)| Some(format!("{stem}_{}", greek_letter(lowered)?));
    name.split_once('_').and_then(greek).as_deref().unwrap_or(name).chars().map(one_form).collect()
}

fn greek_letter(name: &str) -> Option<char> {
    match name {
        "eps" => Some('ε'),
        "ell" | "AA" | "ohm" => None,
        _ => letter_named(name),
    }
}

/// How the letters of one text are read.
#[derive(Clone, Copy)]
pub(crate) struct Spelling<'a> {
    pub known: &'a Vocabulary,
    pub notation: &'a Notation,
    /// A key may bring symbols of its own, and a reply may not.
    pub is_key: bool,
    /// Whether it is all LaTeX, with or without dollars.
    pub is_latex: bool,
    /// Otherwise a closing `!` only exclaims.
    pub has_factorials: bool,
}

impl Spelling<'_> {
    pub(super) fn are_known(self, letters: &str) -> bool {
        letters.chars().all(|letter| self.known.has(letter.encode_utf8(&mut [0; 4])))
    }

    /// A name of several letters that `letters` is.
    fn name(self, letters: &str, is_math: bool) -> Option<Shape> {
        // A spreadsheet's user writes `SQRT`.
        let lowercase = letters.to_ascii_lowercase();
        let is_shouted = (letters.len() > 2 || !self.is_key)
            && lowercase != letters
            && SHOUTED.contains(&lowercase.as_str())
            && !self.are_known(letters);
        let letters = if is_shouted { &lowercase } else { letters };
        if let Some(function) = any_function_named(letters) {
            return Some(Shape::Function(function));
        }
        let is_named = |name: &&str| name.bytes().filter(|&byte| byte != b'_').eq(letters.bytes());
        let own = self.known.names().find(is_named);
        let greek = greek_letter(letters).map(String::from);
        let is_used = |letter: &str| self.known.names().any(|name| name.starts_with(letter));
        match (letters, own, greek) {
            ("sqrt", ..) => Some(Shape::Root(2.0)),
            ("cbrt", ..) => Some(Shape::Root(3.0)),
            (_, Some(name), _) if name == letters => Some(Shape::Symbol(name.to_owned())),
            (_, _, Some(letter)) if is_used(&letter) && !(is_math && self.are_known(letters)) => {
                Some(Shape::Symbol(letter))
            }
            ("pi" | "Pi" | "PI", ..) if !(is_math && self.are_known(letters)) => Some(PI),
            _ if self.are_known(letters) => None,
            // `vf` for `v_f`
            (_, Some(name), _) => Some(Shape::Symbol(name.to_owned())),
            (_, _, letter) => {
                letter.filter(|letter| letters.len() > letter.len() + 1 || !is_math).map(Shape::Symbol)
            }
        }
    }

    /// From left to right, and the longest name first.
    pub(super) fn spell(self, mut letters: &str, is_math: bool) -> Vec<Shape> {
        let mut spelt = Vec::new();
        while let Some(first) = letters.chars().next() {
            let after = first.len_utf8();
            let single = letters[after..].find(|c| !is_accent(c)).map_or(letters.len(), |at| after + at);
            let named = (single + 1..=letters.len().min(2 * LONGEST_NAME)).rev().find_map(|length| {
                Some((length, self.name(letters.get(..length)?, is_math || self.is_latex)?))
            });
            let (length, own) = named.unwrap_or_else(|| match first {
                'π' => (single, PI),
                _ => (single, Shape::Symbol(letters[..single].chars().map(one_form).collect())),
            });
            spelt.push(own);
            letters = &letters[length..];
        }
        spelt
    }

    /// The symbols that a word spells, without its scripts.
    pub(crate) fn symbols_in(self, word: &Token<'_>) -> impl Iterator<Item = String> + use<> {
        let spelt = self.spell(stem_of(&word.text).0, word.style.math).into_iter();
        spelt.filter_map(|own| if let Shape::Symbol(name) = own { Some(name) } else { None })
    }

    /// Whether the token at the cursor is a word of the language, and no product of symbols.
    pub(crate) fn is_word(self, place: Cursor<'_>) -> bool {
        let token = place.peek();
        let (stem, scripts) = stem_of(&token.text);
        let length = stem.chars().filter(|&c| !is_accent(c)).count();
        if token.kind != Kind::Word || length < 2 {
            return false;
        } else if scripts.contains(['\'', '’']) && stem.is_ascii() && !self.are_known(stem)
            || length > 4 * LONGEST_NAME
        {
            return true;
        } else if token.is_any(ENGLISH)
            && !token.is_italic()
            && stem[1..].bytes().all(|byte| byte.is_ascii_lowercase())
        {
            let are_known = self.symbols_in(token).all(|name| self.known.has(&name));
            return !(are_known && (is_operand(place) || ends_formula(place))
                || self.is_key && is_operand(place));
        }
        let letters: Vec<String> = self.symbols_in(token).collect();
        let is_used = |letter: &String| self.known.names().any(|name| name.starts_with(letter.as_str()));
        let vowels = letters.iter().filter(|letter| "aeiou".contains(letter.as_str())).count();
        let is_cased_as_word = stem.chars().skip(1).all(char::is_lowercase) && stem.is_ascii();
        let more = usize::from(token.is_italic() || self.is_latex);
        let is_spoken = is_cased_as_word && length >= SHORTEST_WORD + more && vowels > more;
        match letters.iter().all(is_used) {
            // With many symbols, much can be spelt.
            true => {
                is_spoken
                    && !token.is_italic()
                    && !self.is_latex
                    && !is_operand(place)
                    && !ends_formula(place)
            }
            false => is_spoken || token.style.upright && scripts.is_empty(),
        }
    }
}

/// Whether a short word stands where only a factor can: the `at` of `u + at`.
fn is_operand(word: Cursor<'_>) -> bool {
    let (before, next) = (word.back(1), word.nth(1));
    let is_worked_on = next.is_operator() && !matches!(next.kind, Kind::Root | Kind::Fraction);
    let is_glued = !word.peek().spaced && matches!(before.kind, Kind::Digits | Kind::Close | Kind::Word);
    before.is_operator()
        || before.is_equals()
        || is_glued
        || is_worked_on && (next.kind != Kind::Minus || word.nth(2).spaced == next.spaced)
}

fn ends_formula(word: Cursor<'_>) -> bool {
    matches!(word.nth(1).kind, Kind::End | Kind::Close | Kind::CloseGroup)
}
