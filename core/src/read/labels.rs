//! The names that keys and replies give their values. `h_1`, `h₁` and `h1` are one label, and so are `rho` and `ρ`.

use unicode_normalization::UnicodeNormalization;

use crate::syntax::{Kind, Token, letter_named};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Label {
    whole: String,
    /// Its last word: the `h` of "so the enthalpy h".
    symbol: String,
}

/// How alike two labels are, the least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Likeness {
    /// `V` may be `v`, where nothing else is.
    ButForCase,
    Same,
}

/// Only letters and digits count. A rate's dot is left out, since it is written in too many ways or not at all.
fn spelled(tokens: &[Token<'_>]) -> String {
    let mut name = String::new();
    for part in tokens.iter().flat_map(|token| token.text.split(['_', '\\'])) {
        let part = part.strip_suffix("dot").unwrap_or(part);
        let letter = letter_named(part).map(String::from);
        let is_kept = |c: &char| c.is_alphanumeric() || *c == '′';
        name.extend(letter.as_deref().unwrap_or(part).nfkd().filter(is_kept));
    }
    name
}

impl Label {
    /// `None` if the tokens name nothing.
    pub(crate) fn of(tokens: &[Token<'_>]) -> Option<Self> {
        let tokens = &tokens[usize::from(tokens.first()?.is("the"))..];
        let is_apart = |token: &Token<'_>| token.spaced && !token.style.math;
        let (lead, last) = tokens.split_at(tokens.iter().rposition(is_apart).unwrap_or(0));
        // The `h1` of `h2 − h1` names nothing.
        let is_operand = lead.last().is_some_and(|token| {
            !matches!(token.kind, Kind::Word | Kind::Comma | Kind::Close | Kind::Period)
        });
        let symbol = if is_operand { String::new() } else { spelled(last) };
        Some(Self { whole: spelled(tokens), symbol })
            .filter(|label| label.whole.contains(char::is_alphabetic))
    }

    /// Whether it names a difference, as `ΔT` and `delta_T` do.
    pub(crate) fn is_change(&self) -> bool {
        self.symbol.strip_prefix(['Δ', 'δ']).is_some_and(|name| !name.is_empty())
    }

    /// How like `key` it is, as a whole or in its last word.
    pub(crate) fn likeness(&self, key: &Self) -> Option<Likeness> {
        let likeness = |own: &String| match own {
            _ if *own == key.whole => Some(Likeness::Same),
            _ => own.eq_ignore_ascii_case(&key.whole).then_some(Likeness::ButForCase),
        };
        likeness(&self.whole).max(likeness(&self.symbol))
    }
}
