//! Symbols: which tokens make one, and the one spelling of its name.

use crate::Span;
use crate::syntax::{Kind, Token, Usage, VECTOR};

/// Short words that are no product of symbols in plain text.
#[rustfmt::skip]
pub(crate) const ENGLISH: &[&str] = &[
    "an", "and", "are", "as", "at", "be", "but", "by", "can", "do", "due", "few", "for", "get", "got", "has", "he", "how", "if",
    "in", "is", "it", "its", "let", "may", "mod", "net", "new", "no", "not", "now", "of", "off", "on", "one", "or", "our",
    "out", "per", "put", "rem", "say", "see", "set", "she", "six", "so", "sum", "ten", "the", "to", "too", "two", "up",
    "use", "was", "way", "we", "who", "why", "you", "all", "any", "div", "xor", "de", "et", "la", "le", "und", "mit", "ist",
];

/// Letters that are an angle by themselves, so that the argument of `\sin θ mg` ends with them.
pub(super) const ANGLES: &str = "θφϕαβγψϑδχξζηνΘΦ";

#[derive(Clone, Debug)]
pub(crate) struct Symbol {
    /// Letters with their accents, then subscript, primes and superscript: `ΔH_f°`, `v_0′`.
    pub name: String,
    /// Without any brackets around it.
    pub span: Span,
}

pub(crate) fn is_accent(c: char) -> bool {
    matches!(c, '\u{300}'..='\u{36F}' | VECTOR)
}

/// Letters that have two shapes.
pub(crate) fn one_form(letter: char) -> char {
    match letter {
        'ϕ' => 'φ',
        'ϵ' => 'ε',
        'ϑ' => 'θ',
        'ϱ' => 'ρ',
        'ℏ' => 'ħ',
        _ => letter,
    }
}

fn is_letter(c: char) -> bool {
    c.is_alphabetic() && c < '\u{2E80}'
}

/// The letters of a name, and its scripts.
pub(crate) fn stem_of(name: &str) -> (&str, &str) {
    name.split_at(name.find(|c| !is_letter(c) && !is_accent(c)).unwrap_or(name.len()))
}

/// The letter that a name is built on: the `T` of `ΔT_1`.
pub(crate) fn initial(name: &str) -> Option<char> {
    let mut letters = stem_of(name).0.chars().filter(|&c| !is_accent(c) && !is_prefix(c));
    letters.next().filter(|_| letters.next().is_none())
}

fn is_prefix(c: char) -> bool {
    matches!(c, 'Δ' | 'Σ')
}

fn is_sum_sign(token: &Token<'_>) -> bool {
    matches!(stem_of(token.text.trim_start_matches('\\')).0, "sum" | "Σ")
        && (token.style.math || token.text == "Σ")
}

/// Whether the token, where an operand is due, starts a symbol.
pub(crate) fn starts_symbol(token: &Token<'_>) -> bool {
    let (stem, scripts) = stem_of(&token.text);
    let length = stem.chars().count();
    let is_shorthand = || {
        let is_unpronounceable = !stem.contains(['a', 'e', 'i', 'o', 'u', 'y', 'A', 'E', 'I', 'O', 'U']);
        !scripts.contains(['\'', '’']) && (length <= 3 || is_unpronounceable) && !token.is_any(ENGLISH)
    };
    match token.style.usage {
        _ if token.kind != Kind::Word || token.is("π") => false,
        Usage::Unit | Usage::Substance | Usage::Number => false,
        _ if is_sum_sign(token) => true,
        _ if length == 0 => false,
        _ => {
            token.is_italic()
                || token.looks_like_variable()
                || token.style.math && !token.is_any(ENGLISH)
                || is_shorthand()
        }
    }
}
