//! Units that have a standard spelling.

use crate::read::InText;
use crate::syntax::{Kind, Token};
use crate::{Diagnostic, Severity};

page! {
    /// Finds a unit that is miscased or run together.
    ///
    /// Case carries meaning in a unit: `K` is a kelvin, and `k` a thousand. A house style such as `Nm` gets only a hint.
    ///
    /// ```text
    /// The pressure is 101 KPa.
    /// ```
    ///
    /// Write `101 kPa`. `check --fix` does so where only the case changes, and the old spelling can mean nothing else.
    /// It leaves `2 Km` and `3 mv` to you, since these may be symbols.
}

/// Two letters may be a symbol, a product or an abbreviation, as `Km`, `mv` and `db` are. These are none.
const SURELY_MISCASED: &[&str] = &["Kg", "KJ", "KΩ", "hz"];
/// How the symbols start that people miscase, such as `KPa`, `mv`, `db` and `hz`. Others are as often names: `8va`, `TPA`.
const OFTEN_MISCASED: [char; 12] = ['K', 'k', 'M', 'm', 'G', 'n', 'u', 'p', 'd', 'D', 'h', 'e'];

fn tokens<'t>(quantity: &InText<'t>) -> &'t [Token<'t>] {
    &quantity.start.tokens()[quantity.start.at..quantity.end.at]
}

/// Whether what reads as an odd spelling is more likely no unit at all.
pub(super) fn is_misread(quantity: &InText<'_>) -> bool {
    let is_slight = |word: &Token<'_>| {
        word.text.len() == 1
            || (word.text.len() == 2
                && word.text.chars().all(char::is_uppercase)
                && !word.text.starts_with('K'))
    };
    // The `j` of `0.6j Ω` is imaginary.
    let is_complex =
        tokens(quantity).windows(2).any(|pair| pair[0].text == "j" && pair[1].kind != Kind::Slash);
    quantity.unit.is_irregular && (is_complex || quantity.lone_word().is_some_and(is_slight))
}

pub(super) fn fault(quantity: &InText<'_>, is_graded: bool) -> Option<Diagnostic> {
    let fault = quantity.unit.style(quantity.start.source())?;
    // `Nm` and `Ωcm` are a house style, and no mistake.
    let is_slip = |word: &Token<'_>| {
        word.text.len() > 1
            && word.text.starts_with(OFTEN_MISCASED)
            && fault.fixes.iter().all(|fix| !fix.contains(word.text.as_ref()))
    };
    let is_mistake = is_graded || quantity.unit.is_miscased && tokens(quantity).iter().any(is_slip);
    Some(Diagnostic { severity: if is_mistake { fault.severity } else { Severity::Hint }, ..fault })
}

/// The same fault, which has its fix in the markup of its place, with whether that fix is safe. What
/// `is_graded` is never changed unasked.
pub(super) fn vetted(fault: Diagnostic, quantity: &InText<'_>, is_graded: bool) -> Diagnostic {
    let ([fix], written) = (&fault.fixes[..], fault.span.of(quantity.start.source())) else { return fault };
    let is_changed = |word: &&Token<'_>| word.kind == Kind::Word && !fix.contains(word.text.as_ref());
    let is_sure = |word: &Token<'_>| {
        !word.is_italic() && (word.text.chars().count() > 2 || SURELY_MISCASED.contains(&word.text.as_ref()))
    };
    // `Kb` may be meant as `KB`, and `KB` as `KiB`.
    let counts_bits = quantity.unit.readings().iter().any(|unit| unit.dimension().has("information"));
    let is_safe = fault.severity == Severity::Warning
        && written.eq_ignore_ascii_case(fix)
        && !is_graded
        && !counts_bits
        && tokens(quantity).iter().filter(is_changed).all(is_sure);
    fault.safe_if(is_safe)
}
