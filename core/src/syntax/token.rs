//! The tokens that every markup is read into.

use std::borrow::Cow;

use super::spellings::{Spellings, WordKey};
use crate::Span;

/// The combining arrow that a vector's letter takes, however its author marks it.
pub(crate) const VECTOR: char = '\u{20D7}';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Letters, or a sign that stands for a unit or a constant: `°`, `%`, `$`, `π`.
    /// An unknown LaTeX command is a word that keeps its backslash.
    Word,
    Digits,
    Plus,
    Minus,
    PlusMinus,
    /// `*` or `×`.
    Times,
    /// `·`.
    Dot,
    Slash,
    Caret,
    /// `\frac`, followed by two brace groups.
    Fraction,
    /// A root sign, whose text is its degree.
    Root,
    Open,
    Close,
    /// The braces of an exponent, a fraction or a root. Other braces leave no token.
    OpenGroup,
    CloseGroup,
    /// `=`, `≈`, `≥` and their relatives.
    Equals,
    NotEquals,
    /// `<` or `>`.
    Bound,
    Arrow,
    Period,
    Comma,
    Semicolon,
    Colon,
    /// `!` or `?`.
    Stop,
    /// An em dash, or the edge of a table cell.
    Bar,
    /// The end of a statement or a cell in mathematics: `\quad`, `&`, or the edge of a display.
    Separator,
    Ellipsis,
    Line,
    Paragraph,
    Bullet,
    Heading,
    /// Opens a box. The tokens inside it are [`Style::boxed`].
    Box,
    /// A box that is never closed.
    OpenEndedBox,
    /// `<think>`, `<answer>` or their ends, with the text `think` or `/think`.
    Tag,
    Other,
    /// What a cursor sees beyond either end of its tokens.
    End,
}

/// What a token is used as, where its markup or its context has shown that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Usage {
    #[default]
    Open,
    /// Given to a package as a number, as in `\num{…}`.
    Number,
    /// Given to a package as a unit, as in `\si{…}`.
    Unit,
    /// Part of a formula, and no part of a unit: a variable, or the sign between two quantities.
    Formula,
    /// Part of a chemical formula.
    Substance,
}

/// What the source is like at a token's place, and so how to write there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Host {
    #[default]
    Prose,
    Math,
    /// Mathematics inside a command such as `\mathrm`.
    Upright,
    /// Text inside mathematics: `\text{…}`, or a Typst string.
    Text,
    Siunitx,
    /// The argument of another package that parses it, such as mhchem or unify.
    Package,
    /// Inside a call of the author's macro, or of a command that fixes its unit, where nothing can safely be written.
    Macro,
}

/// The dress that a token was written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Style {
    pub math: bool,
    /// Inside `\text`, `\mathrm` or the like, where letters are not variables.
    pub upright: bool,
    /// Inside `\text` or the like, which unlike `\mathrm` leaves mathematics.
    pub text: bool,
    pub usage: Usage,
    pub boxed: bool,
    pub bold: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Token<'a> {
    pub kind: Kind,
    /// Changed only by [`Token::respell`], which keeps the key in step.
    pub text: Cow<'a, str>,
    pub(super) key: WordKey,
    pub span: Span,
    /// Whether white space comes before it.
    pub spaced: bool,
    /// Whether that space is a command such as `\,`, which shows in mathematics too.
    pub is_set_apart: bool,
    pub style: Style,
    pub host: Host,
}

impl Kind {
    #[inline(always)]
    pub(super) fn key_of(self, text: &str) -> WordKey {
        if self == Self::Word { WordKey::of(text) } else { WordKey::NONE }
    }
}

impl<'a> Token<'a> {
    pub(crate) fn respell(&mut self, kind: Kind, text: impl Into<Cow<'a, str>>) {
        (self.kind, self.text) = (kind, text.into());
        self.key = kind.key_of(&self.text);
    }

    /// Another token in the same place and dress.
    pub(super) fn like(&self, kind: Kind, text: &'a str, spaced: bool) -> Self {
        Self { kind, text: text.into(), key: kind.key_of(text), spaced, ..*self }
    }

    #[inline(always)]
    pub(crate) fn key(&self) -> WordKey {
        debug_assert!(self.key == self.kind.key_of(&self.text));
        self.key
    }

    /// Whether this is the given word, in any letter case.
    #[inline(always)]
    pub(crate) fn is(&self, word: &str) -> bool {
        self.key.is(&self.text, word)
    }

    #[inline(always)]
    pub(crate) fn is_any(&self, words: impl Spellings) -> bool {
        words.has(self.key, &self.text)
    }

    /// Whether it is of this kind, with no space before it.
    pub(crate) fn is_glued(&self, kind: Kind) -> bool {
        self.kind == kind && !self.spaced
    }

    pub(crate) fn is_break(&self) -> bool {
        matches!(self.kind, Kind::Line | Kind::Paragraph)
    }

    pub(crate) fn is_box(&self) -> bool {
        matches!(self.kind, Kind::Box | Kind::OpenEndedBox)
    }

    /// `=` or `≈`, but not `≥`.
    pub(crate) fn is_equals(&self) -> bool {
        self.kind == Kind::Equals && !self.is_bound()
    }

    /// `<` or `≥`.
    pub(crate) fn is_bound(&self) -> bool {
        self.kind == Kind::Bound
            || (self.kind == Kind::Equals && ["≥", ">=", "<="].contains(&self.text.as_ref()))
    }

    pub(crate) fn is_operator(&self) -> bool {
        use Kind::*;
        matches!(self.kind, Plus | Minus | Times | Dot | Slash | Caret | Root | Fraction)
    }

    /// Whether a sign after it would add or subtract.
    pub(crate) fn ends_value(&self) -> bool {
        matches!(self.kind, Kind::Digits | Kind::Close | Kind::CloseGroup)
            || (self.looks_like_variable() && !self.is("a"))
    }

    pub(crate) fn starts_lowercase(&self) -> bool {
        self.kind == Kind::Word && self.text.starts_with(char::is_lowercase)
    }

    /// Whether LaTeX would set it in italics, as it does variables.
    pub(crate) fn is_italic(&self) -> bool {
        self.style.math && !self.style.upright
    }

    /// Whether its markup says that it is part of a unit.
    pub(crate) fn is_declared_unit(&self) -> bool {
        self.style.usage == Usage::Unit
    }

    /// Whether it is known to be no part of a unit.
    pub(crate) fn is_no_unit(&self) -> bool {
        matches!(self.style.usage, Usage::Formula | Usage::Substance)
    }

    /// Whether nothing more of the clause follows when this token comes next.
    pub(crate) fn ends_clause(&self) -> bool {
        use Kind::*;
        matches!(
            self.kind,
            End | Line
                | Paragraph
                | Period
                | Comma
                | Semicolon
                | Stop
                | Bar
                | Separator
                | Close
                | CloseGroup
                | Tag
                | Other
        )
    }

    /// Whether the word has the look of an algebraic symbol: `x`, `v_0`, `ω`, `\sin`.
    pub(crate) fn looks_like_variable(&self) -> bool {
        let length = self.text.chars().count();
        let is_mark = |c: char| matches!(c, '_' | '\\' | '0'..='9' | 'Α'..='Ψ' | 'α'..='ω' | 'ħ' | '∞');
        self.kind == Kind::Word
            && !self.is_declared_unit()
            && ((length == 1 && self.text.starts_with(char::is_alphabetic))
                || (length <= 2 && self.is_italic())
                || self.text.contains(is_mark))
    }
}
