//! Units that are not known.

use crate::read::Passage;
use crate::syntax::{Token, siunitx};
use crate::units::Notation;
use crate::wording::{nearest, quote};
use crate::{Code, Diagnostic, Unit};

page! {
    /// Finds a unit that cannot be read where one must stand: in a key, a final answer, a `dimgrade: let` comment, or a
    /// command of siunitx. Other unknown words in prose are left alone.
    ///
    /// ```text
    /// The rod is $\SI{2}{\kilo\metree}$ long.
    /// ```
    ///
    /// Write `\metre`. Define a unit of your own in `[units]`.
}

/// A macro in a unit that is nearly one of siunitx's. Others may be declared in a file that is out of sight.
fn misspelt_macro(token: &Token<'_>, notation: &Notation) -> Option<Diagnostic> {
    let name = token.text.strip_prefix('\\').filter(|name| token.is_declared_unit() && name.len() > 4)?;
    let names = siunitx::UNITS.iter().chain(siunitx::PREFIXES).map(|(name, _)| *name);
    let near =
        nearest(name, names.chain(siunitx::GRAMMAR.iter().copied()).chain(["meter", "liter", "celsius"]))?;
    let is_unknown = !near.eq_ignore_ascii_case(name) && Unit::read(name, notation).is_err();
    is_unknown.then(|| {
        let message = format!("{} is not a known unit; did you mean `\\{near}`?", quote(&token.text));
        Diagnostic::warning(Code::UnitUnreadable, token.span, message).with_fixes([format!(r"\{near}")])
    })
}

pub(super) fn misspelt_macros<'p>(passage: &'p Passage<'_>) -> impl Iterator<Item = Diagnostic> + 'p {
    let text = passage.cursor();
    let written = text.tokens().iter().filter(move |token| token.span.of(text.source()) == token.text);
    written.filter_map(|token| misspelt_macro(token, passage.notation))
}
