//! A symbol's name, taken apart into what ties it to other names.

use super::customs::row;
use super::packed::Packed;
use super::readings::Readings;
use super::weights::WEIGHTS;
use crate::hash::hash;
use crate::math::symbol::{is_accent, one_form, stem_of};
use crate::syntax::VECTOR;

const DOT: char = '\u{307}';
const TWO_DOTS: char = '\u{308}';
const SCRIPT: char = '\u{330}';
const TILDE: char = '\u{303}';
const BAR: char = '\u{304}';
const HAT: char = '\u{302}';

/// Subscripts that pick out one of several like things.
#[rustfmt::skip]
const ORDINARY: &[&str] = &[
    "i", "f", "j", "k", "n", "o", "x", "y", "z", "A", "B", "C", "a", "b", "max", "min", "in", "out", "tot", "total", "net", "avg", "av",
    "eff", "ext", "int", "rms", "ref", "eq", "cm", "CM", "ges", "moy", "initial", "final", "plus", "minus", "crit", "rel",
];
const SPECTRAL: &[&str] = &["nu", "lambda", "omega"];
const SPECTRA: &str = "uBIFLJjSEMρε";
/// Scripts that make a tensor of a letter.
const INDICES: &[&str] = &["mu", "nu", "alpha", "µ", "ν"];

/// How a name differs from its bare letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dress {
    Bare,
    /// An arrow, a dot, a number, or a subscript such as `max`.
    Ordinary,
    /// A prime, which may also mark a derivative.
    Primed,
    Unusual,
    /// It has customs of its own, as `k_B` does.
    Special,
    /// Several letters that no table knows.
    Word,
}

#[derive(Clone, Debug)]
pub(super) struct Name {
    /// Without any `Δ`, since a change is of the same kind.
    pub text: String,
    pub key: u64,
    /// That of the name without its arrow and its dots, which a declaration of that name covers too.
    pub root: u64,
    /// That of its letter.
    pub family: u64,
    /// What its dots add to the dimension of its root.
    pub shift: Packed,
    pub dress: Dress,
    pub is_tensor: bool,
    /// With whether they are those of its dotted form.
    row: Option<(&'static Readings, bool)>,
}

impl Name {
    pub(super) fn of(written: &str) -> Self {
        let text =
            written.strip_prefix('Δ').filter(|rest| rest.starts_with(char::is_alphabetic)).unwrap_or(written);
        let text: String = text.chars().map(one_form).collect();
        let (stem, scripts) = if text.starts_with('[') { ("[]", "") } else { stem_of(&text) };
        let without = |text: &str, marks: &[char]| text.replace(marks, "");
        let letter: String = stem.chars().filter(|&c| !is_accent(c) || c == SCRIPT).collect();
        let subscript = scripts
            .strip_prefix('_')
            .map_or("", |rest| rest.split(['^', '′', '″', '°']).next().unwrap_or(""));
        // `ε_o` is typed for `ε_0`.
        let lowered = format!("{letter}_{}", if subscript == "o" { "0" } else { subscript });
        let special = row(&lowered).map(|own| (own, false));
        let dotted = row(&without(stem, &[VECTOR])).filter(|_| stem.contains(DOT)).map(|own| (own, true));
        let accented = [HAT, VECTOR, BAR]
            .into_iter()
            .filter(|&mark| stem.contains(mark))
            .find_map(|mark| row(&format!("{letter}{mark}")));
        let is_word = letter.chars().filter(|&c| c != SCRIPT).count() > 1;
        let is_ordinary = subscript.is_empty()
            || subscript.bytes().all(|byte| byte.is_ascii_digit())
            || ORDINARY.contains(&subscript);
        let dress = match () {
            // `O` is a point, or an order of magnitude.
            _ if is_word && row(&letter).is_none() || letter == "O" => Dress::Word,
            _ if special.is_some() || stem.contains(HAT) && accented.is_some() => Dress::Special,
            _ if scripts.contains(['′', '″']) => Dress::Primed,
            _ if !is_ordinary || stem.contains(HAT) || scripts.contains('^') && !scripts.ends_with("^0") => {
                Dress::Unusual
            }
            _ if text == letter => Dress::Bare,
            _ => Dress::Ordinary,
        };
        // `u_ν` is so much for each unit of ν.
        let is_spectral = special.is_none() && SPECTRAL.contains(&subscript) && SPECTRA.contains(&letter);
        let dots = i16::from(stem.contains(DOT)) + 2 * i16::from(stem.contains(TWO_DOTS));
        Self {
            key: hash(&text),
            root: hash(without(&text, &[VECTOR, DOT, TWO_DOTS])),
            family: hash(if special.is_some() || is_spectral {
                &lowered
            } else if dress == Dress::Special {
                stem
            } else {
                &letter
            }),
            shift: -Packed::TIME * dots,
            dress,
            is_tensor: INDICES.iter().any(|index| scripts.contains(index)),
            row: special
                .or(dotted)
                .or(accented.or_else(|| row(&letter)).map(|own| (own, false)))
                .filter(|_| !is_spectral),
            text,
        }
    }

    /// Whether it is one of its letter's kind as a rule, as `v_1` is.
    pub(super) fn is_ordinary(&self) -> bool {
        matches!(self.dress, Dress::Bare | Dress::Ordinary | Dress::Special)
    }

    /// Whether it is a letter that mathematics keeps for functions.
    pub(super) fn may_be_function(&self) -> bool {
        self.text.starts_with(|c| "fψΨφΦθΘΓO".contains(c))
    }

    /// Whether it is a letter that algebra uses for anything.
    pub(super) fn is_generic(&self) -> bool {
        self.text.chars().count() == 1 && self.text.starts_with(|c| "abcfuxyzABCDKXYαβγλ".contains(c))
    }

    /// `a_2`, which may be of another kind than `a_1`.
    pub(super) fn may_be_coefficient(&self) -> bool {
        self.text.starts_with(|c| "abcdfkABCDKNαβγλ".contains(c))
            && self.text.ends_with(|c: char| c.is_ascii_digit() || c == 'n')
    }

    /// `t̃` or `y^*`, as a variable is often written once it has been scaled to a pure number.
    pub(super) fn may_be_scaled(&self) -> bool {
        self.text.contains([TILDE, BAR, HAT, '*', '+'])
    }

    pub(super) fn customs(&self) -> Readings {
        let Some((row, is_dotted)) = self.row else { return Readings { listed: Vec::new(), other: 1.0 } };
        let kept = match self.dress {
            Dress::Unusual => WEIGHTS.custom_of_unusual,
            Dress::Primed => WEIGHTS.custom_of_primed,
            _ => WEIGHTS.custom,
        };
        let shift = if is_dotted { Packed::PURE } else { self.shift };
        let listed: Vec<_> =
            row.listed.iter().map(|&(dimension, share)| (dimension + shift, share * kept)).collect();
        Readings { other: 1.0 - (1.0 - row.other) * kept, listed }
    }
}
