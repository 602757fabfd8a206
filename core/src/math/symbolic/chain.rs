//! Where a formula ends in its sentence, and the sides of `v = \sqrt{2gh} ≈ 4.4`.

use std::borrow::Cow;

use super::grammar::{Reach, parse};
use super::pieces::{pieces, symbols_at};
use super::{Flaw, Misread, Spelling, Vocabulary, sides_in_tex};
use crate::math::symbol::Symbol;
use crate::math::tree::{Expression, Form, Function, Operator};
use crate::syntax::{Cursor, Kind, with_partners};
use crate::units::{Context, read_unit};
use crate::{Span, Unit};

/// A longer chain is cut, since each side is compared with the others.
const MOST_SIDES: usize = 12;
/// How many tokens a unit after a formula may take.
const LONGEST_UNIT: usize = 16;

#[derive(Clone, Debug)]
pub(crate) struct Formula {
    pub tree: Expression,
    pub symbols: Vocabulary,
    /// What it would be if a slash, a root or a function with no bracket reached less far, or further.
    pub other_readings: Vec<Expression>,
    /// The `1/2m` that is as likely to be meant one way as the other.
    pub toss_up: Option<Span>,
    pub unit: Option<TrailingUnit>,
}

#[derive(Clone, Debug)]
pub(crate) struct TrailingUnit {
    pub unit: Unit,
    pub span: Span,
    /// Otherwise its letters may as well be symbols.
    pub is_upright: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Side {
    pub span: Span,
    pub formula: Result<Formula, Misread>,
    /// Whether the sign before it is `≈` or the like.
    pub is_approximate: bool,
}

/// Which way `x ≥ a` goes. Whether the edge itself is inside does not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    AtLeast,
    AtMost,
}

impl Bound {
    /// Both ways make one token, so its spelling tells.
    fn at(place: Cursor<'_>) -> Option<Self> {
        let written =
            place.peek().is_bound().then(|| place.peek().span.of(place.source()).trim_start_matches('\\'))?;
        match written {
            ">" | ">=" | "≥" | "⩾" | "≳" | "gt" | "ge" | "geq" | "geqslant" | "gtrsim" => {
                Some(Self::AtLeast)
            }
            "<" | "<=" | "≤" | "⩽" | "≲" | "lt" | "le" | "leq" | "leqslant" | "lesssim" => {
                Some(Self::AtMost)
            }
            _ => None,
        }
    }
}

/// At least one side, with an `=` between each two.
#[derive(Clone, Debug)]
pub(crate) struct Chain {
    pub sides: Vec<Side>,
    /// The index of the token after the first side.
    pub first_end: usize,
    /// In place of the first `=`.
    pub bound: Option<Bound>,
}

/// Whether the mathematics goes on over the break or the wide space at the cursor.
fn goes_on(place: Cursor<'_>) -> bool {
    let (before, next) = (place.back(1), place.nth(1));
    let is_sign = matches!(next.kind, Kind::Plus | Kind::Times | Kind::Dot)
        || next.kind == Kind::Minus && place.kind() == Kind::Separator;
    before.is_operator() || before.is_equals() || next.is_equals() || is_sign
}

/// Whether an upright unit starts here, after something that is not upright.
fn starts_upright(place: Cursor<'_>) -> bool {
    place.peek().style.upright && !place.back(1).style.upright && !place.back(1).is_operator()
}

/// The tokens from the cursor to the end of its mathematics: a pause, a word, a bound or the end of a box.
pub(crate) fn formula_at<'t>(start: Cursor<'t>, spelling: Spelling<'_>) -> Cursor<'t> {
    use Kind::*;
    let mut unit_end = 0;
    let mut ends = |place: &Cursor<'_>| match place.kind() {
        _ if place.at_box_end() && place.at > start.at => true,
        _ if place.at < unit_end => false,
        Equals => place.peek().is_bound(),
        NotEquals | Bound | Arrow | Semicolon | Colon | Close | CloseGroup | Tag => true,
        Box | OpenEndedBox => !place.back(1).is_operator(),
        Comma => !(place.back(1).kind == Digits && place.nth(1).is_glued(Digits)),
        Period => !matches!(place.nth(1).kind, Word | Digits | Open) || place.nth(1).spaced,
        Stop => {
            place.peek().text != "!"
                || !(place.peek().style.math || spelling.has_factorials) && place.nth(1).spaced
        }
        Line | Paragraph | Separator => !goes_on(*place),
        Bar => place.peek().text != "|",
        // "(to the left)", and the `(x > 0)` of a condition.
        Open => {
            let inside = place.until(place.partner().unwrap_or(place.at)).ahead(1);
            let is_remark =
                inside.places().any(|own| spelling.is_word(own) || matches!(own.kind(), Equals | Bound));
            place.peek().spaced && place.at > start.at && !place.back(1).is_operator() && is_remark
        }
        Word if place.at > start.at
            && let Some((_, end)) = unit_at(*place, spelling) =>
        {
            unit_end = end;
            false
        }
        _ => spelling.is_word(*place),
    };
    start.outermost().find(&mut ends).map_or(start, |end| start.until(end.at))
}

/// The unit that ends a side, and the index after it. It is set upright, or in a reply has a letter that is no symbol.
fn unit_at(place: Cursor<'_>, spelling: Spelling<'_>) -> Option<(TrailingUnit, usize)> {
    let (before, token, is_upright) = (place.back(1), place.peek(), starts_upright(place));
    let may_be_plain = !spelling.is_key && token.spaced && !token.style.math && !before.is_operator();
    let is_constant = matches!(token.text.as_ref(), "d" | "e" | "i" | "j" | "π");
    if !(is_upright || may_be_plain) || is_constant || before.is_equals() || token.kind != Kind::Word {
        return None;
    }
    let mut end = place.until(place.at + LONGEST_UNIT);
    let written = read_unit(&mut end, spelling.notation, Context::Prose).filter(|unit| !unit.is_irregular)?;
    let ([unit], next) = (written.readings(), place.moved_to(end.at)) else { return None };
    let is_last =
        next.peek().ends_clause() || next.peek().is_equals() || next.at_box_end() || spelling.is_word(next);
    let is_symbol = |word: Cursor<'_>| {
        let is_known = |name: &String| spelling.known.has(name) || spelling.known.has(&format!("Δ{name}"));
        word.kind() != Kind::Word || symbols_at(word, spelling).iter().all(is_known)
    };
    // The `t` of `t^2 cm` is no tonne, but the `m` of `m/s` is a metre.
    let are_symbols = (place.at..end.at).all(|at| is_symbol(place.moved_to(at)))
        || is_symbol(place) && place.nth(1).kind != Kind::Slash;
    let trailing = TrailingUnit { unit: unit.clone(), span: written.span, is_upright };
    (is_last && (is_upright || !are_symbols)).then_some((trailing, end.at))
}

impl Formula {
    pub(crate) fn of(tree: Expression) -> Self {
        let symbols = tree.symbols().map(|symbol| symbol.name.as_str()).collect();
        Self { tree, symbols, other_readings: Vec::new(), toss_up: None, unit: None }
    }

    /// One symbol, in no place.
    pub(crate) fn named(name: &str) -> Self {
        let (name, span) = (name.to_owned(), Span::default());
        Self::of(Expression { span, form: Form::Symbol(Symbol { name, span }.into()) })
    }

    /// Its tree, times the size of any unit.
    pub(crate) fn in_si(&self) -> Cow<'_, Expression> {
        match self.unit.as_ref().filter(|own| own.unit.factor() != 1.0) {
            Some(own) => Cow::Owned(Expression::binary(
                Operator::Multiply,
                self.tree.clone(),
                Expression::exact(own.unit.factor(), own.span),
            )),
            None => Cow::Borrowed(&self.tree),
        }
    }

    pub(crate) fn has_bare_logarithm(&self) -> bool {
        self.tree.parts().any(|part| matches!(part.form, Form::Call(Function::CommonLogarithm, _)))
    }

    /// With each `log` that has no base taken to have that of the first logarithm of `other`.
    pub(crate) fn with_logarithms_of(&self, other: &Self) -> Cow<'_, Self> {
        fn rebased(tree: &Expression, base: Function) -> Expression {
            tree.rewritten(&mut |part| match &part.form {
                Form::Call(Function::CommonLogarithm, argument) => Some(Expression {
                    span: part.span,
                    form: Form::Call(base, rebased(argument, base).into()),
                }),
                _ => None,
            })
        }
        let base = other.tree.parts().find_map(|part| match part.form {
            Form::Call(function, _) if function.is_logarithm() => Some(function),
            _ => None,
        });
        match base.filter(|_| self.has_bare_logarithm()) {
            Some(base) => Cow::Owned(Self { tree: rebased(&self.tree, base), ..self.clone() }),
            None => Cow::Borrowed(self),
        }
    }

    /// Reads all that is left.
    fn read(side: Cursor<'_>, spelling: Spelling<'_>) -> Result<Self, Misread> {
        let ends_side = |place: Cursor<'_>| {
            unit_at(place, spelling)
                .filter(|(_, end)| *end == side.tokens().len())
                .map(|(unit, _)| (place.at, unit))
        };
        let (end, unit) = side.outermost().skip(1).find_map(ends_side).unzip();
        let pieces = pieces(side.until(end.unwrap_or(usize::MAX)), spelling)?;
        if pieces.is_empty() {
            return Err(Flaw::Unfinished.at(side.span_here()));
        }
        let usual = parse(&pieces, spelling, Reach::Usual)?;
        let others = [Reach::Least, Reach::Most].into_iter().filter(|_| usual.has_doubt);
        let other_readings =
            others.filter_map(|reach| Some(parse(&pieces, spelling, reach).ok()?.tree)).collect();
        Ok(Self { other_readings, toss_up: usual.toss_up, unit, ..Self::of(usual.tree) })
    }

    pub(crate) fn decimals(&self) -> impl Iterator<Item = f64> {
        self.tree.parts().filter_map(|part| match part.form {
            Form::Number(number) if number.rounding > 0.0 => Some(number.value),
            _ => None,
        })
    }

    /// With each symbol that `replace` knows replaced.
    pub(crate) fn with(&self, replace: impl Fn(&str) -> Option<Expression>) -> Self {
        let rewritten = |tree: &Expression| {
            tree.rewritten(&mut |part| Some(Expression { span: part.span, ..replace(&part.symbol()?.name)? }))
        };
        let other_readings = self.other_readings.iter().map(rewritten).collect();
        Self {
            other_readings,
            toss_up: self.toss_up,
            unit: self.unit.clone(),
            ..Self::of(rewritten(&self.tree))
        }
    }
}

impl Chain {
    /// Reads all that is left, which [`formula_at`] has found.
    pub(crate) fn read(text: Cursor<'_>, spelling: Spelling<'_>) -> Self {
        let signs: Vec<usize> =
            text.outermost().filter(|own| own.peek().is_equals()).map(|own| own.at).collect();
        let (starts, ends) = (signs.iter().map(|sign| sign + 1), signs.iter().copied());
        let bounds: Vec<_> =
            [text.at].into_iter().chain(starts).zip(ends.chain([text.tokens().len()])).collect();
        let last_ones = bounds.len().saturating_sub(MOST_SIDES - 1).max(1);
        let side = |&(start, end): &(usize, usize)| {
            let tokens = text.until(end).moved_to(start);
            // Before the first sign, `V(t)` is a name in a reply too.
            let is_label = !spelling.is_key && start == text.at && bounds.len() > 1 && tokens.has(Kind::Open);
            let name =
                is_label.then(|| Formula::read(tokens, Spelling { is_key: true, ..spelling }).ok()).flatten();
            Side {
                span: with_partners(tokens.span_to_end(), text.source()),
                formula: name
                    .filter(|own| own.tree.symbol().is_some())
                    .map_or_else(|| Formula::read(tokens, spelling), Ok),
                is_approximate: start > text.at && tokens.back(1).text != "=",
            }
        };
        Self {
            sides: bounds[..1].iter().chain(&bounds[last_ones..]).map(side).collect(),
            first_end: bounds[0].1,
            bound: None,
        }
    }

    /// The one that starts at the cursor, which may be `x ≥ a = b`, and the place after it. `None` if there is none.
    pub(crate) fn at<'t>(start: Cursor<'t>, spelling: Spelling<'_>) -> Option<(Self, Cursor<'t>)> {
        // `v = ` may lead on to words.
        let text = Some(formula_at(start, spelling))
            .filter(|text| text.kind() != Kind::End && !text.at_end().back(1).is_equals())?;
        let (mut chain, end) = (Self::read(text, spelling), start.moved_to(text.tokens().len()));
        let edge = formula_at(end.ahead(1), spelling);
        chain.bound = Bound::at(end).filter(|_| chain.sides.len() == 1 && edge.kind() != Kind::End);
        if chain.bound.is_none() {
            return Some((chain, end));
        }
        chain.sides.extend(Self::read(edge, spelling).sides);
        Some((chain, end.moved_to(edge.tokens().len())))
    }

    pub(crate) fn span(&self) -> Span {
        self.sides[0].span.to(self.sides[self.sides.len() - 1].span)
    }

    /// In LaTeX, with only the sides that could be read.
    pub(crate) fn tex(&self) -> String {
        sides_in_tex(self.formulas(), self.bound)
    }

    /// Those that could be read.
    pub(crate) fn formulas(&self) -> impl DoubleEndedIterator<Item = &Formula> {
        self.sides.iter().filter_map(|side| side.formula.as_ref().ok())
    }
}
