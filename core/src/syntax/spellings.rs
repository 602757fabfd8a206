//! Words as numbers, and lists of words that a token is tested against, in any letter case.

/// A word's length and its first seven bytes, in lower case. It tells short words apart in one comparison.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct WordKey(u64);

const EACH_BYTE: u64 = u64::from_le_bytes([1; 8]);
const HIGH_BITS: u64 = 0x80 * EACH_BYTE;

/// The high bit of each byte that lies in this range of ASCII.
const fn within(bytes: u64, least: u8, most: u8) -> u64 {
    let low = bytes & !HIGH_BITS;
    (low + (0x80 - least as u64) * EACH_BYTE) & !(low + (0x7F - most as u64) * EACH_BYTE) & !bytes & HIGH_BITS
}

impl WordKey {
    /// That of anything but a word.
    pub(crate) const NONE: Self = Self(0);
    const HELD: usize = 7;

    #[inline(always)]
    pub(crate) const fn of(word: &str) -> Self {
        let (bytes, length) = (word.as_bytes(), word.len());
        let start = match (bytes.first_chunk(), bytes.first_chunk(), bytes.last_chunk()) {
            (Some(eight), ..) => u64::from_le_bytes(*eight) << 8 >> 8,
            (_, Some(first), Some(last)) => {
                u32::from_le_bytes(*first) as u64 | (u32::from_le_bytes(*last) as u64) << (8 * (length - 4))
            }
            _ if length == 0 => 0,
            _ => {
                let middle = (bytes[length / 2] as u64) << (8 * (length / 2));
                bytes[0] as u64 | middle | (bytes[length - 1] as u64) << (8 * (length - 1))
            }
        };
        let size = if length < 0xFF { length as u64 + 1 } else { 0xFF };
        Self(start | within(start, b'A', b'Z') >> 2 | size << 56)
    }

    /// The key and the length of the ASCII letters that `text` starts with.
    #[inline]
    pub(super) fn of_letters(text: &str) -> (Self, usize) {
        let lower =
            text.as_bytes().first_chunk().map(|eight| u64::from_le_bytes(*eight) | (0x20 * EACH_BYTE));
        match lower
            .map(|lower| (lower, (!within(lower, b'a', b'z') & HIGH_BITS).trailing_zeros() as usize / 8))
        {
            Some((lower, length @ ..=Self::HELD)) => {
                (Self(lower & ((1 << (8 * length)) - 1) | (length as u64 + 1) << 56), length)
            }
            _ => {
                let length = text.bytes().take_while(u8::is_ascii_alphabetic).count();
                (Self::of(&text[..length]), length)
            }
        }
    }

    /// Whether this key, which is that of `text`, stands for `word`.
    #[inline(always)]
    pub(super) fn is(self, text: &str, word: &str) -> bool {
        self == Self::of(word) && (word.len() <= Self::HELD || is_same(text, word))
    }

    /// With that of its end, which together tell words of up to fourteen bytes apart.
    pub(crate) fn with_ending(self, word: &str) -> (Self, Self) {
        let start = word.len().checked_sub(Self::HELD).filter(|&start| start > 0);
        (self, start.map_or(Self::NONE, |start| Self::of(&word[word.ceil_char_boundary(start)..])))
    }

    /// A number below 1024.
    const fn bit(self) -> usize {
        (self.0.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 54) as usize
    }
}

#[inline(never)]
fn is_same(text: &str, word: &str) -> bool {
    text.eq_ignore_ascii_case(word)
}

pub(crate) trait Spellings: Copy {
    /// `key` is that of `text`.
    fn has(self, key: WordKey, text: &str) -> bool;
}

impl Spellings for &[&str] {
    #[inline(never)]
    fn has(self, key: WordKey, text: &str) -> bool {
        let start =
            |word: &str| word.len() << 8 | word.bytes().next().map_or(0, |first| usize::from(first | 0x20));
        key != WordKey::NONE && self.iter().any(|word| start(word) == start(text) && is_same(text, word))
    }
}

/// Inlined, the keys of a list that is written out are constants.
impl<const N: usize> Spellings for &[&str; N] {
    #[inline(always)]
    fn has(self, key: WordKey, text: &str) -> bool {
        let is = |at: usize| at < N && key.is(text, self[at]);
        is(0) || is(1) || is(2) || is(3) || (N > 4 && self[4..].has(key, text))
    }
}

/// A long list, or one that every word of a text is tested against.
pub(crate) struct WordSet {
    pub words: &'static [&'static str],
    sieve: Sieve,
}

/// A bit for each of some words, which rules out nearly all others.
#[derive(Clone, Copy)]
pub(crate) struct Sieve([u64; 16]);

impl Sieve {
    pub(crate) const EMPTY: Self = Self([0; 16]);

    pub(crate) const fn of(mut sets: &[&WordSet]) -> Self {
        let mut sieve = Self::EMPTY;
        while let [set, rest @ ..] = sets {
            (sieve, sets) = (sieve.with(set.words), rest);
        }
        sieve
    }

    pub(crate) const fn with(mut self, mut words: &[&str]) -> Self {
        while let [word, rest @ ..] = words {
            let bit = WordKey::of(word).bit();
            self.0[bit / 64] |= 1 << (bit % 64);
            words = rest;
        }
        self
    }

    #[inline]
    pub(crate) fn passes(&self, key: WordKey) -> bool {
        self.0[key.bit() / 64] >> (key.bit() % 64) & 1 == 1
    }
}

impl WordSet {
    pub(crate) const fn new(words: &'static [&'static str]) -> Self {
        Self { words, sieve: Sieve::EMPTY.with(words) }
    }
}

impl Spellings for &WordSet {
    #[inline]
    fn has(self, key: WordKey, text: &str) -> bool {
        self.sieve.passes(key) && self.words.has(key, text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_stands_for_its_word_in_any_case_and_for_no_other() {
        let words = [
            "a", "@", "`", "an", "and", "[", "{", "π", "Ϡ", "so_", "minus", "answers", "answered", "answeres",
        ];
        for (text, word) in words.iter().flat_map(|text| words.iter().map(move |word| (text, word))) {
            let upper = text.to_ascii_uppercase();
            assert_eq!(WordKey::of(&upper).is(&upper, word), text == word, "{text} {word}");
        }
    }

    #[test]
    fn letters_get_the_same_key_whatever_follows() {
        for length in 0..12 {
            let word = &"AzZaKilowatt"[..length];
            for rest in ["", " is 5 kW", "@@@@@@@@", "[0]{1}`2`", "épaisseur", "12345678"] {
                assert_eq!(
                    WordKey::of_letters(&format!("{word}{rest}")),
                    (WordKey::of(word), length),
                    "{word}{rest}"
                );
            }
        }
    }
}
