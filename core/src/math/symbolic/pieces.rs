//! Tokens to the pieces of a formula: one symbol, one number or one sign each.

use super::species::{Species, species_at};
use super::vectors::NABLA;
use super::words::{Spelling, canonical};
use super::{Flaw, Misread};
use crate::Span;
use crate::math::functions::{Function, any_function_named};
use crate::math::symbol::stem_of;
use crate::number::{Number, read_literal, starts_literal};
use crate::syntax::{Cursor, Kind, Token, VECTOR};

/// This bounds the work on one formula.
const MOST_PIECES: usize = 512;
/// With this accent, a coordinate is a unit vector and any other letter an operator.
const HAT: char = '\u{302}';
pub(super) const PARTIAL: &str = "∂";
/// With no braces, these are still one subscript, where `m_ec` is a product.
const PAIRS: &[&str] = &[
    "in", "eq", "th", "av", "cm", "ex", "dc", "ac", "pp", "on", "cr", "fr", "sp", "ph", "CM", "DC", "AB",
    "BC", "AC", "BE", "CE", "CC", "DD", "DS", "GS", "Th", "TH",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fence {
    Round,
    /// The braces of an argument, which do not show.
    Hidden,
    Angle,
}

#[derive(Clone, Debug)]
pub(super) enum Shape {
    Number(Number),
    Symbol(String),
    Function(Function),
    /// With its degree.
    Root(f64),
    Open(Fence),
    Close(Fence),
    Degree,
    /// An operator, a fraction, a bar, a comma or a factorial.
    Sign(Kind),
}

#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub shape: Shape,
    pub span: Span,
    /// Whether a space before it shows, and is not there only to end a name.
    pub is_spaced: bool,
}

struct Cutter<'t> {
    cursor: Cursor<'t>,
    spelling: Spelling<'t>,
    pieces: Vec<Piece>,
    /// Whether the token at hand has a space before it that its first piece is to get.
    is_spaced: bool,
}

/// Those of all the tokens that are left.
pub(super) fn pieces<'t>(cursor: Cursor<'t>, spelling: Spelling<'t>) -> Result<Vec<Piece>, Misread> {
    let mut cutter = Cutter { cursor, spelling, pieces: Vec::with_capacity(32), is_spaced: false };
    while cutter.cursor.kind() != Kind::End {
        let (before, token) = (cutter.cursor.back(1), cutter.cursor.peek());
        let ends_name = before.kind == Kind::Word && before.text.chars().count() > 1 && {
            let last = cutter.pieces.last().filter(|last| last.span == before.span);
            !matches!(last, Some(Piece { shape: Shape::Symbol(name), .. }) if name.len() == 1)
        };
        cutter.is_spaced = token.spaced && !token.style.math && !spelling.is_latex && !ends_name;
        cutter.token().map_err(|flaw| flaw.at(token.span))?;
        if cutter.pieces.len() > MOST_PIECES {
            return Err(Flaw::TooLong.at(cursor.span_to_end()));
        }
    }
    Ok(cutter.pieces)
}

/// The symbols of the word at the cursor, with the digits, the primes and the accents that belong to them.
pub(crate) fn symbols_at<'t>(cursor: Cursor<'t>, spelling: Spelling<'t>) -> Vec<String> {
    let mut cutter = Cutter { cursor: cursor.ahead(1), spelling, pieces: Vec::new(), is_spaced: false };
    // A vector's letter stands for its size too.
    let plain = cursor.peek().text.replace([VECTOR, HAT], "");
    if !spelling.is_word(cursor)
        && cutter.letters(&plain, cursor.peek()).is_ok()
        && cutter.cursor.peek().text.starts_with(['′', '″'])
    {
        let _ = cutter.token();
    }
    let name = |piece: Piece| if let Shape::Symbol(name) = piece.shape { Some(name) } else { None };
    let names: Vec<String> = cutter.pieces.into_iter().filter_map(name).collect();
    match &names[..] {
        [change, name] if change == "Δ" => vec![format!("Δ{name}"), name.clone()],
        _ => names,
    }
}

/// The names of the concentration at the cursor, without and with any subscript.
pub(crate) fn concentrations_at<'t>(cursor: Cursor<'t>, spelling: Spelling<'t>) -> Option<[String; 2]> {
    let species = species_at(cursor)?;
    let (bare, mut cutter) =
        (species.name.clone(), Cutter { cursor, spelling, pieces: Vec::new(), is_spaced: false });
    cutter.concentration(species).ok()?;
    if cutter.cursor.peek().text.starts_with('_') {
        cutter.token().ok()?;
    }
    let Shape::Symbol(whole) = cutter.pieces.swap_remove(0).shape else { return None };
    Some([bare, whole])
}

/// A command by its name, or a character that is no letter.
fn sign(name: &str) -> Result<Shape, Flaw> {
    Ok(match name {
        "partial" | "∂" => Shape::Symbol(PARTIAL.to_owned()),
        "nabla" | "∇" => Shape::Symbol(NABLA.to_owned()),
        "langle" | "⟨" => Shape::Open(Fence::Angle),
        "rangle" | "⟩" => Shape::Close(Fence::Angle),
        "lbrace" => Shape::Open(Fence::Round),
        "rbrace" => Shape::Close(Fence::Round),
        "vert" | "lvert" | "rvert" | "mid" => Shape::Sign(Kind::Bar),
        "int" | "iint" | "iiint" | "oint" | "sum" | "prod" | "lim" | "∫" | "∮" | "∑" | "∏" => {
            return Err(Flaw::Calculus);
        }
        // The lexer leaves `@` for a matrix.
        "@" | "ket" | "bra" | "braket" | "otimes" | "⊗" => return Err(Flaw::NoScalar),
        _ => Shape::Function(any_function_named(name).ok_or(Flaw::UnknownSign)?),
    })
}

impl<'t> Cutter<'t> {
    fn push(&mut self, shape: Shape, span: Span) {
        self.pieces.push(Piece { shape, span, is_spaced: std::mem::take(&mut self.is_spaced) });
    }

    fn token(&mut self) -> Result<(), Flaw> {
        if starts_literal(self.cursor) {
            return self.number();
        } else if let Some(species) = species_at(self.cursor).filter(|own| self.is_concentration(own)) {
            return self.concentration(species);
        }
        let (place, token) = (self.cursor, self.cursor.bump());
        let shape = match token.kind {
            Kind::Word if self.spelling.is_word(place) => return Err(Flaw::Word),
            Kind::Word if is_times_letter(place) => Shape::Sign(Kind::Times),
            Kind::Word => return self.word(token),
            Kind::Line | Kind::Paragraph | Kind::Separator | Kind::Box => return Ok(()),
            Kind::Root => Shape::Root(token.text.parse().map_err(|_| Flaw::UnknownSign)?),
            Kind::Open => Shape::Open(Fence::Round),
            Kind::Close => Shape::Close(Fence::Round),
            Kind::OpenGroup => Shape::Open(Fence::Hidden),
            Kind::CloseGroup => Shape::Close(Fence::Hidden),
            Kind::Dot | Kind::Period => Shape::Sign(Kind::Times),
            Kind::Minus if token.text != "--" => Shape::Sign(Kind::Minus),
            Kind::Bar if token.text == "|" => Shape::Sign(Kind::Bar),
            Kind::Stop if token.text == "!" => Shape::Sign(Kind::Stop),
            kind @ (Kind::Plus | Kind::Times | Kind::Slash | Kind::Caret | Kind::Fraction | Kind::Comma) => {
                Shape::Sign(kind)
            }
            Kind::PlusMinus => return Err(Flaw::TwoSigns),
            Kind::Other => sign(&token.text)?,
            _ => return Err(Flaw::UnknownSign),
        };
        self.push(shape, token.span);
        Ok(())
    }

    /// Otherwise its brackets only group, as those of `t/[RC]` do.
    fn is_concentration(&self, species: &Species) -> bool {
        let is_new = || !self.spelling.are_known(species.name.trim_matches(['[', ']']));
        species.is_marked || self.spelling.known.has(&species.name) || self.spelling.is_key && is_new()
    }

    fn concentration(&mut self, species: Species) -> Result<(), Flaw> {
        let start = self.cursor.peek().span;
        self.cursor.at = species.end;
        self.push(Shape::Symbol(species.name), start.to(self.cursor.back(1).span));
        match self.cursor.eat_if(|token| token.is_glued(Kind::Digits) && token.text == "0") {
            true => self.lower("0", self.cursor.back(1)),
            false => Ok(()),
        }
    }

    /// A whole number is exact, and any other is a decimal.
    fn number(&mut self) -> Result<(), Flaw> {
        let start = self.cursor;
        // The digits of `x^2 100` are not grouped.
        let is_raised = start.back(1).kind == Kind::Caret && start.nth(1).kind == Kind::Digits;
        let mut end = if is_raised { start.until(start.at + 1) } else { start };
        let literal = read_literal(&mut end, self.spelling.notation.decimal)
            .map_err(|fault| Flaw::Number(fault.into()))?;
        self.cursor.at = end.at;
        let rounding = if literal.is_integer { 0.0 } else { literal.rounding };
        self.push(
            Shape::Number(Number { value: literal.value, rounding }),
            start.peek().span.to(end.back(1).span),
        );
        Ok(())
    }

    fn word(&mut self, token: &Token<'_>) -> Result<(), Flaw> {
        let text: &str = &token.text;
        if let Some(command) = text.strip_prefix('\\') {
            let (name, scripts) = stem_of(command);
            self.push(sign(name)?, token.span);
            return if scripts.is_empty() {
                Ok(())
            } else {
                self.lower(scripts.trim_start_matches('_'), token)
            };
        } else if text == "°" {
            self.push(Shape::Degree, token.span);
            return Ok(());
        } else if let Some(lowered) = text.strip_prefix('_') {
            let is_species = matches!(self.pieces.last(), Some(Piece { shape: Shape::Symbol(name), .. }) if name.ends_with(']'));
            return if is_species {
                self.lower(lowered, token)
            } else {
                self.lower_under_power(lowered, token)
            };
        } else if text.contains(HAT) {
            return Err(Flaw::NoScalar);
        }
        self.letters(text, token)
    }

    fn letters(&mut self, text: &str, token: &Token<'_>) -> Result<(), Flaw> {
        let (stem, scripts) = stem_of(text);
        for shape in self.spelling.spell(stem, token.style.math) {
            self.push(shape, token.span);
        }
        let mut rest = scripts.chars();
        if let Some(prime @ ('′' | '″' | '\'' | '’')) = rest.next() {
            self.rename(token.span, |name| name.to_owned() + if prime == '″' { "′′" } else { "′" })?;
            return if rest.as_str().is_empty() { Ok(()) } else { self.letters(rest.as_str(), token) };
        }
        // `R1` is typed for `R_1`, and `log10` has its base so.
        let takes_digits = stem.ends_with("log") && self.cursor.nth(1).kind == Kind::Open
            || matches!(self.pieces.last(), Some(Piece { shape: Shape::Symbol(name), .. }) if !name.contains('_'));
        match scripts {
            "" if takes_digits && self.cursor.peek().is_glued(Kind::Digits) => {
                let digits = self.cursor.bump();
                self.lower(&digits.text, digits)
            }
            "" => Ok(()),
            _ if scripts.starts_with(|c: char| c == '_' || c.is_ascii_digit()) => {
                self.lower(scripts.trim_start_matches('_'), token)
            }
            _ => Err(Flaw::UnknownSign),
        }
    }

    /// Changes the name of the last piece, which must be a symbol.
    fn rename(&mut self, span: Span, change: impl FnOnce(&str) -> String) -> Result<(), Flaw> {
        let Some(Piece { shape: Shape::Symbol(name), span: own, .. }) = self.pieces.last_mut() else {
            return Err(Flaw::UnknownSign);
        };
        (*name, *own) = (change(name), own.to(span));
        Ok(())
    }

    /// `v^2_0` is `v_0^2`.
    fn lower_under_power(&mut self, lowered: &str, token: &Token<'_>) -> Result<(), Flaw> {
        let is_caret = |piece: &Piece| matches!(piece.shape, Shape::Sign(Kind::Caret));
        let caret = self.pieces.iter().rposition(is_caret).ok_or(Flaw::UnknownSign)?;
        let power = self.pieces.split_off(caret);
        let is_close = |piece: &&Piece| matches!(piece.shape, Shape::Close(_));
        let is_braced = matches!(
            power[1..],
            [Piece { shape: Shape::Open(Fence::Hidden), .. }, .., Piece { shape: Shape::Close(_), .. }]
        );
        if power.len() != 2 && !(is_braced && power.iter().filter(is_close).count() == 1) {
            return Err(Flaw::UnknownSign);
        }
        self.lower(lowered, token)?;
        self.pieces.splice(caret..caret, power);
        Ok(())
    }

    /// With no braces, `V_in` and `v_yt` look alike. The longest name that is known says where the subscript ends.
    fn lower(&mut self, lowered: &str, token: &Token<'_>) -> Result<(), Flaw> {
        let (head, primes) = match self.pieces.last_mut().map(|last| &mut last.shape) {
            Some(Shape::Symbol(name)) => name.split_at(name.find('′').unwrap_or(name.len())),
            Some(Shape::Function(function @ Function::CommonLogarithm)) => {
                let based = any_function_named(&format!("log{lowered}"))
                    .or_else(|| any_function_named(&format!("log_{lowered}")));
                return based.map(|based| *function = based).ok_or(Flaw::UnknownSign);
            }
            _ => return Err(Flaw::UnknownSign),
        };
        let (head, primes) = (head.to_owned(), primes.to_owned());
        let (next, is_braced) = (self.cursor.peek(), token.span.of(self.cursor.source()).ends_with('}'));
        let following = if next.is_glued(Kind::Word) && !is_braced { stem_of(&next.text).0 } else { "" };
        let run = [lowered, following].concat();
        let named = |length: usize| Some(canonical(&format!("{head}_{}", run.get(..length)?)));
        let is_known = |length: &usize| named(*length).is_some_and(|name| self.spelling.known.has(&name));
        let shortest = if is_braced || !lowered.is_ascii() || lowered.contains(char::is_numeric) {
            lowered.len()
        } else {
            1
        };
        let is_whole = PAIRS.contains(&run.as_str()) && !self.spelling.are_known(following);
        let length = (shortest..=run.len()).rev().find(is_known);
        let length = length.unwrap_or(if is_whole { run.len() } else { lowered.len() });
        self.rename(token.span, |_| named(length).unwrap_or_default() + &primes)?;
        match length.checked_sub(lowered.len()) {
            None => self.letters(&lowered[length..], token),
            Some(0) => Ok(()),
            Some(taken) => {
                self.cursor.bump();
                self.rename(next.span, str::to_owned)?;
                self.letters(&next.text[taken..], next)
            }
        }
    }
}

/// The `x` of `3 x 10^8`.
fn is_times_letter(place: Cursor<'_>) -> bool {
    place.peek().text == "x"
        && place.back(1).kind == Kind::Digits
        && place.nth(1).text == "10"
        && place.nth(2).kind == Kind::Caret
}
