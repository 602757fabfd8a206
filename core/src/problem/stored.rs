//! Keys as benchmarks store them: with a label, a box, a range, a `±`, or several in one text.

use crate::math::quantity::{WrittenQuantity, read_answer_quantity, read_rest, read_uncertainty};
use crate::math::read_exact_form;
use crate::model::customary;
use crate::number::Number;
use crate::read::aspect::Aspect;
use crate::read::labels::Label;
use crate::read::sides;
use crate::syntax::{Cursor, Kind, Token};
use crate::units::Notation;
use crate::wording::quote;
use crate::{Code, Diagnostic, Span, Unit};

/// What data sets write for the unit of a pure number.
pub(super) const NO_UNIT: &[&str] = &["-", "none", "dimensionless", "unitless"];
const NEITHER: &str = "neither a quantity nor a scalar formula";
const DOUBT: &str = "may be symbols or a unit";

pub(crate) struct Stored {
    pub span: Span,
    pub label: Option<Label>,
    pub aspect: Aspect,
    /// The middle of a range.
    pub written: WrittenQuantity,
    /// How far from it the key itself reaches, in its unit.
    pub reach: Option<f64>,
    /// Whether it says that it has no unit.
    pub is_pure: bool,
}

/// The values in a key's text, where the letters of `symbols` are no units.
/// Commas with no space after them part a tuple only if `is_tuple`.
pub(super) fn read(
    text: Cursor<'_>,
    notation: &Notation,
    symbols: &str,
    is_tuple: bool,
) -> Result<Vec<Stored>, Diagnostic> {
    let whole = || one(text, notation, symbols).map(|stored| vec![stored]);
    let several = || {
        let parts = Some(tuple(text.tokens(), is_tuple)).filter(|parts| parts.len() > 1)?;
        parts
            .into_iter()
            .map(|part| one(Cursor::new(text.source(), part), notation, symbols).ok())
            .collect::<Option<Vec<_>>>()
    };
    match is_tuple {
        true => several().map_or_else(whole, Ok),
        false => whole().or_else(|fault| several().ok_or(fault)),
    }
}

pub(super) fn trimmed<'t>(tokens: &'t [Token<'t>]) -> &'t [Token<'t>] {
    let is_dress = |token: &Token<'_>| token.is_break() || token.is_box() || token.kind == Kind::Bullet;
    let start = tokens.iter().position(|token| !is_dress(token)).unwrap_or(tokens.len());
    let end = tokens.iter().rposition(|token| !token.is_break() && token.kind != Kind::Period);
    &tokens[start..end.map_or(start, |last| start.max(last + 1))]
}

/// The tokens that no bracket encloses, with their indices.
fn outermost<'t>(tokens: &'t [Token<'t>]) -> impl Iterator<Item = (usize, &'t Token<'t>)> {
    Cursor::new("", tokens).outermost().map(|place| (place.at, place.peek()))
}

/// The parts of `(3, 4)`, `x = 3 m; t = 4 s` or `(a) 3 m, (b) 4 s`.
pub(super) fn tuple<'t>(tokens: &'t [Token<'t>], at_any_comma: bool) -> Vec<&'t [Token<'t>]> {
    let tokens = match trimmed(tokens) {
        all @ [_, inside @ .., _] if Cursor::new("", all).partner() == Some(inside.len() + 1) => inside,
        all => all,
    };
    let parts = |(at, token): &(usize, &Token<'_>)| match token.kind {
        Kind::Comma => at_any_comma || tokens.get(at + 1).is_some_and(|next| next.spaced),
        kind => matches!(kind, Kind::Semicolon | Kind::Line) || token.is("and"),
    };
    let mut start = 0;
    let ends = outermost(tokens).filter(parts).map(|(at, _)| at).chain([tokens.len()]);
    let parts = ends.map(|end| trimmed(&tokens[std::mem::replace(&mut start, end + 1)..end]));
    let without_letter = |part: &'t [Token<'t>]| {
        let close = part.iter().take(3).position(|token| token.kind == Kind::Close);
        let is_letter = |&at: &usize| {
            at > 0
                && matches!(part[at - 1].text.as_bytes(), [b'a'..=b'h'])
                && (at == 1 || part[0].kind == Kind::Open)
        };
        &part[close.filter(is_letter).map_or(0, |at| at + 1)..]
    };
    parts.filter(|part| !part.is_empty()).map(without_letter).collect()
}

pub(super) fn one(text: Cursor<'_>, notation: &Notation, symbols: &str) -> Result<Stored, Diagnostic> {
    let (source, tokens) = (text.source(), trimmed(text.tokens()));
    let is_sign = |token: &Token<'_>| match token.kind {
        Kind::Equals => token.is_equals(),
        kind => kind == Kind::Colon && token.text != "∶",
    };
    let is_pair = |(at, _): &(usize, _)| {
        *at > 0 && tokens[at - 1].kind == Kind::Digits && tokens[*at].kind == Kind::Colon
    };
    let signs: Vec<usize> =
        outermost(tokens).filter(|pair| is_sign(pair.1) && !is_pair(pair)).map(|(at, _)| at).collect();
    let before = &tokens[..signs.last().copied().unwrap_or(0)];
    // What has a comma or a bound before its last sign is more than one labelled value.
    let is_label = !outermost(before).any(|(at, token)| {
        let is_list = token.kind == Kind::Comma && tokens[at + 1].spaced;
        is_list
            || matches!(token.kind, Kind::Semicolon | Kind::Bound | Kind::Line)
            || token.is_any(&["and", "or", "for", "if"])
            || (token.kind == Kind::Equals && !is_sign(token))
    });
    let label = signs.first().filter(|_| is_label).and_then(|&at| Label::of(&tokens[..at]));
    let value = trimmed(&tokens[signs.last().filter(|_| is_label).map_or(0, |at| at + 1)..]);
    let (value, is_pure) = match value {
        [number @ .., last] if !number.is_empty() && last.spaced && NO_UNIT.contains(&last.text.as_ref()) => {
            (number, true)
        }
        _ => (value, false),
    };
    let cursor = Cursor::new(source, value);
    let name = signs.first().filter(|_| is_label).map(|&at| Cursor::new(source, &tokens[..at]));
    let (aspect, measure) = described(cursor, notation).unwrap_or((Aspect::default(), cursor));
    let (written, reach) = match read_rest(measure, notation) {
        Ok(written) if !written.units().is_empty() => {
            let reach = read_uncertainty(measure, &written, notation);
            (written, reach)
        }
        plain => (read_exact_form(measure, notation).map(|exact| (exact, None)))
            .or_else(|| range(measure, notation))
            .ok_or_else(|| refusal(plain, measure))?,
    };
    let is_equation = signs.first().is_some_and(|&at| tokens[at].kind == Kind::Equals)
        && name.is_some_and(|name| sides::is_formula(name, written.has_unit(), notation));
    if is_equation || is_formula(&written, value, name.is_some()) || is_in_symbols(&written, value, symbols) {
        return Err(not_numeric(source, NEITHER));
    }
    if let Some(unit) = name.and_then(|name| doubtful_unit(name, &written, value)) {
        let message = format!(
            "in the key {}, {} {DOUBT}; if it is a unit, put a space before it, and if not, name the symbols in the question or in `symbols`",
            quote(source),
            quote(unit.of(source))
        );
        return Err(Diagnostic::error(Code::KeyNotNumeric, Span::new(0, source.len()), message));
    }
    let span = text.at_end().span_since(text);
    Ok(Stored { span, label, aspect, written, reach, is_pure })
}

/// Whether a refusal of [`one`] is for letters that may be symbols or a unit.
pub(super) fn is_doubtful(fault: &Diagnostic) -> bool {
    fault.message.contains(DOUBT)
}

/// The words of a key's unit, and the tokens before them.
fn letters_of<'t>(
    written: &WrittenQuantity,
    tokens: &'t [Token<'t>],
) -> Option<(&'t [Token<'t>], Vec<&'t Token<'t>>)> {
    let unit = written.unit.as_ref()?.span;
    let is_letters =
        |token: &&Token<'_>| token.span.overlaps(unit) && token.kind == Kind::Word && !token.is("π");
    let first = tokens.iter().position(|token| is_letters(&token))?;
    Some((&tokens[..first], tokens[first..].iter().filter(is_letters).collect()))
}

/// Whether the word is short enough to be symbols, and is not set upright as a unit is.
fn is_loose(word: &Token<'_>) -> bool {
    !word.style.upright && word.text.len() <= 3 && word.text.starts_with(|c: char| c.is_ascii_alphabetic())
}

/// Whether all its unit's letters are among those that the question wants its answer in terms of.
fn is_in_symbols(written: &WrittenQuantity, tokens: &[Token<'_>], symbols: &str) -> bool {
    let is_symbols =
        |word: &&Token<'_>| !word.style.upright && word.text.chars().all(|c| symbols.contains(c));
    letters_of(written, tokens).is_some_and(|(_, letters)| letters.iter().all(is_symbols))
}

/// The `mg` of `T = 3mg`: it touches a number that formulas have, and is no unit that such a symbol is commonly in.
fn doubtful_unit(name: Cursor<'_>, written: &WrittenQuantity, tokens: &[Token<'_>]) -> Option<Span> {
    let (_, letters) = letters_of(written, tokens)?;
    let touches = !letters[0].spaced || (letters[0].is_italic() && !letters[0].is_set_apart);
    let kinds = customary(&name.peek().text)
        .filter(|_| name.peek().looks_like_variable() && name.nth(1).kind != Kind::Slash)?;
    let is_doubtful = touches && is_loose(letters[0]) && written.number()?.is_coefficient();
    (is_doubtful && !kinds.iter().any(|kind| written.may_be(kind))).then_some(written.unit.as_ref()?.span)
}

/// Whether the letters that were read as a unit are symbols: `E = 2mc^2`, `v = \frac{1}{2} g`.
fn is_formula(written: &WrittenQuantity, tokens: &[Token<'_>], has_label: bool) -> bool {
    let Some((unit, (number, letters))) = written.unit.as_ref().zip(letters_of(written, tokens)) else {
        return false;
    };
    let is_exact = |token: &Token<'_>| {
        token.kind == Kind::Root
            || token.is("π")
            || (token.kind == Kind::Fraction && token.span.start < unit.span.start)
    };
    // `¾ L` and `\frac{3}{4}\,L` are set as quantities, and `\frac{3}{4} L` as a formula.
    let is_typeset = tokens
        .iter()
        .any(|token| token.kind == Kind::Fraction && token.span.end - token.span.start > '¾'.len_utf8() + 1);
    let is_short = letters.iter().all(|word| word.text.len() == 1) && !letters[0].is_set_apart;
    let has_coefficient = number.iter().any(is_exact) && (has_label || (is_typeset && is_short));
    let is_factor = has_label
        && !letters[0].spaced
        && (unit.is_irregular || unit.readings().is_empty() || letters.iter().any(|word| word.style.upright));
    // ħ is a unit by itself, and a symbol among others.
    let has_constant =
        letters.iter().any(|word| word.text == "ħ") && letters.iter().any(|word| is_loose(word));
    has_constant
        || (is_loose(letters[0]) && (has_coefficient || is_factor))
        || is_far_fetched(written, tokens)
}

/// Whether single letters make a unit of no known kind, and are set as a formula: `2\pi\sqrt{L/g}`, `2*m*g`, `2 m g h`.
fn is_far_fetched(written: &WrittenQuantity, tokens: &[Token<'_>]) -> bool {
    let Some((number, letters)) = letters_of(written, tokens) else { return false };
    let is_exact = |token: &Token<'_>| matches!(token.kind, Kind::Root | Kind::Fraction) || token.is("π");
    let is_product =
        letters.len() > 2 && tokens.iter().all(|token| !matches!(token.kind, Kind::Slash | Kind::Caret));
    let is_coefficient = written.number().is_some_and(Number::is_coefficient)
        || number.iter().any(|token| token.is("π") || token.kind == Kind::Slash);
    is_coefficient
        && letters.iter().all(|word| is_loose(word) && word.text.len() == 1)
        && written.units().iter().all(|unit| !unit.dimension().is_named())
        && (is_product
            || tokens.iter().any(is_exact)
            || number.last().is_some_and(|last| last.kind == Kind::Times))
}

/// `3 to 4 m`, `3 m – 4 m`, `between 3 and 4 m`.
fn range(mut cursor: Cursor<'_>, notation: &Notation) -> Option<(WrittenQuantity, Option<f64>)> {
    let is_between = cursor.peek().is("between");
    cursor.eat_if(|token| token.is_any(&["between", "from"]));
    let is_joint = |token: &Token<'_>| {
        matches!(token.kind, Kind::Minus | Kind::Ellipsis)
            || ["~", "∼"].contains(&token.text.as_ref())
            || token.is(if is_between { "and" } else { "to" })
    };
    let ends = |at: usize| {
        let part = |tokens| {
            read_rest(Cursor::new(cursor.source(), tokens), notation)
                .ok()
                .filter(|end| !end.units().is_empty())
        };
        part(&cursor.tokens()[cursor.at..at]).zip(part(&cursor.tokens()[at + 1..]))
    };
    let joints = (cursor.at + 1..cursor.tokens().len()).filter(|&at| is_joint(&cursor.tokens()[at]));
    let (low, mut high) = joints.take(4).find_map(ends)?;
    let (mut from, to) = (low.number()?.value, high.number()?.value);
    if let ([own], [unit], true) = (low.units(), high.units(), low.unit.is_some()) {
        from = own.converts_to(unit).then(|| own.convert(from, unit))?;
    }
    // In `3 to 4 × 10^8`, the power of ten may or may not belong to both.
    let has_power = |end: &WrittenQuantity| {
        end.numeral
            .span
            .of(cursor.source())
            .contains(['^', 'e', 'E', '⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'])
    };
    (from < to && (low.unit.is_some() || has_power(&low) || !has_power(&high))).then_some(())?;
    high.numeral.number = Ok(Number { value: f64::midpoint(from, to), rounding: (to - from) / 2.0 });
    Some((high, Some((to - from) / 2.0)))
}

/// What follows a quantity and only says what was measured, and the tokens before that: `9 m/s downward`, `243 L of petrol`.
fn described<'t>(text: Cursor<'t>, notation: &Notation) -> Option<(Aspect, Cursor<'t>)> {
    let mut cursor = text;
    let written = read_answer_quantity(&mut cursor, notation).filter(WrittenQuantity::has_unit)?;
    let (measure, mut aspect) = (text.until(cursor.at), Aspect::default());
    let is_plain = |token: &Token<'_>| {
        (token.kind == Kind::Word && !token.is_italic() && !token.is("per")) || token.is_glued(Kind::Digits)
    };
    while cursor.kind() != Kind::End {
        cursor.eat(Kind::Comma);
        let is_bracketed = cursor.eat(Kind::Open);
        let is_noun = cursor.peek().is_any(&["of", "long", "wide", "tall", "high", "deep", "thick", "old"]);
        if !aspect.read(&mut cursor, &written) {
            (is_noun && cursor.rest().iter().all(is_plain)).then(|| cursor = cursor.at_end())?;
        }
        if is_bracketed && !cursor.eat(Kind::Close) {
            return None;
        }
    }
    Some((aspect, measure))
}

/// A slip in a quantity is reported as such. Anything else is no key for this grader.
fn refusal(plain: Result<WrittenQuantity, Diagnostic>, text: Cursor<'_>) -> Diagnostic {
    let (source, tokens) = (text.source(), text.tokens());
    let is_unit = |token: &&Token<'_>| {
        token.style.upright && token.text.len() < 4 || Unit::named(&token.text).is_some()
    };
    let words: Vec<&Token<'_>> = tokens.iter().filter(|token| token.kind == Kind::Word).collect();
    let unknown: Vec<&&Token<'_>> = words.iter().filter(|word| !is_unit(word)).collect();
    let is_slip = unknown.len() <= 1 && !unknown.iter().any(|word| word.looks_like_variable());
    let fault = match plain {
        Ok(written) if is_slip && !is_formula(&written, tokens, true) => written.quantity(source).err(),
        Err(fault) if words.is_empty() => Some(fault),
        _ => None,
    };
    fault.unwrap_or_else(|| {
        let prose = words
            .iter()
            .filter(|word| {
                word.text.len() > 2
                    && (!word.looks_like_variable() || word.text.len() > 7)
                    && !word.text.starts_with('\\')
            })
            .count();
        let is_choice =
            tokens.len() <= 3 && words.len() == 1 && !tokens.iter().any(|token| token.kind == Kind::Digits);
        not_numeric(source, if 2 * prose > words.len() || is_choice { "text" } else { NEITHER })
    })
}

fn not_numeric(key: &str, what: &str) -> Diagnostic {
    let message = format!("the key {} is {what}, and needs another grader", quote(key));
    Diagnostic::error(Code::KeyNotNumeric, Span::new(0, key.len()), message)
}
