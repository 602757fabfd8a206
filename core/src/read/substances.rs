//! Chemical formulas, whose elements share their symbols with units: `3 Cl2`, `0.50 M HF`, `2 K + I2 → 2 KI`.

use crate::syntax::{Kind, Token, Usage};
use crate::units::Notation;
use crate::{Code, Unit};

const ELEMENTS: &str = "H He Li Be B C N O F Ne Na Mg Al Si P S Cl Ar K Ca Sc Ti V Cr Mn Fe Co Ni Cu Zn Ga Ge As Se Br Kr Rb Sr \
    Y Zr Nb Mo Tc Ru Rh Pd Ag Cd In Sn Sb Te I Xe Cs Ba La Ce Pr Nd Pm Sm Eu Gd Tb Dy Ho Er Tm Yb Lu Hf Ta W Re Os Ir Pt Au Hg \
    Tl Pb Bi Po At Rn Fr Ra Ac Th Pa U Np Pu Am Cm";

const STATES: &[&str] = &["s", "l", "g", "aq", "graphite", "diamond"];

/// How many elements `word` names, if it is nothing but elements and their subscripts.
pub(crate) fn count_elements(word: &str) -> Option<usize> {
    let (mut rest, mut count) = (word, 0);
    while rest.starts_with(|c: char| c.is_ascii_uppercase()) {
        let length = 1 + rest[1..].bytes().take_while(u8::is_ascii_lowercase).count();
        (length <= 2 && ELEMENTS.split(' ').any(|element| element == &rest[..length])).then_some(())?;
        (rest, count) = (rest[length..].trim_start_matches(|c: char| c.is_ascii_digit()), count + 1);
    }
    (rest.is_empty() && count > 0).then_some(count)
}

/// The index after the formula that starts at `start`: `Ca`, `(`, `OH`, `)`, `2`.
fn end_of_formula(tokens: &[Token<'_>], start: usize) -> usize {
    let mut depth = 0;
    let rest = tokens[start + 1..].iter().take_while(|token| {
        depth += i32::from(token.kind == Kind::Open) - i32::from(token.kind == Kind::Close);
        let is_part = match token.kind {
            Kind::Word => count_elements(&token.text).is_some() || depth > 0 || token.text.starts_with('_'),
            kind => matches!(kind, Kind::Digits | Kind::Open | Kind::Close),
        };
        is_part && !token.spaced && depth >= 0
    });
    start + 1 + rest.count()
}

pub(super) fn settle(tokens: &mut [Token<'_>], notation: &Notation) {
    // Elements that are also units, in a statement that may turn out to be a reaction.
    let mut undecided: Vec<usize> = Vec::new();
    let (mut has_formula, mut has_arrow) = (false, false);
    let mut at = 1;
    while at <= tokens.len() {
        let Some(token) = tokens.get(at).filter(|token| !token.is_break() && token.kind != Kind::Separator)
        else {
            for element in undecided.drain(..).filter(|_| has_formula && has_arrow) {
                tokens[element].style.usage = Usage::Substance;
            }
            (has_formula, has_arrow, at) = (false, false, at + 1);
            continue;
        };
        has_arrow |= token.kind == Kind::Arrow;
        let before = &tokens[at - 1];
        let is_counted =
            before.kind == Kind::Digits && (token.spaced || at < 2 || tokens[at - 2].kind != Kind::Word);
        let is_measured = before.kind == Kind::Word
            && token.spaced
            && before.text != "°"
            && at >= 2
            && matches!(tokens[at - 2].kind, Kind::Digits | Kind::Close | Kind::CloseGroup | Kind::Slash)
            && !before.is_no_unit();
        let is_open =
            token.kind == Kind::Word && token.style.usage == Usage::Open && (is_counted || is_measured);
        let Some(count) = is_open.then(|| count_elements(&token.text)).flatten() else {
            at += 1;
            continue;
        };
        let end = end_of_formula(tokens, at);
        let has_subscript =
            tokens.get(at + 1).is_some_and(|next| next.is_glued(Kind::Digits) && !next.style.math)
                || token.text.contains(|c: char| c.is_ascii_digit());
        let is_unit =
            || Unit::read(&token.text, notation).err().is_none_or(|fault| fault.code == Code::UnitAmbiguous);
        // An italic letter is a symbol, which is another matter.
        let has_state = matches!(&tokens[at + 1..], [open, state, close, ..] if open.kind == Kind::Open && state.is_any(STATES) && close.kind == Kind::Close);
        let is_formula = has_state && is_counted
            || (has_subscript || (count > 1 && is_measured) || !is_unit())
                && !(token.is_italic() && count == 1);
        if is_formula {
            has_formula = true;
            tokens[at..end].iter_mut().for_each(|token| token.style.usage = Usage::Substance);
        } else if is_counted
            && tokens.get(end).is_some_and(|next| matches!(next.kind, Kind::Plus | Kind::Arrow))
        {
            undecided.push(at);
        }
        at = end;
    }
}
