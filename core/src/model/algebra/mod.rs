//! Steps of algebra, tried at sample points: from one side of a chain to the next, and from one equation to the next.

mod calculus;
mod equation;
mod repeats;

pub(crate) use equation::Mending;
use equation::{Equation, MENDINGS, POINTS, points};

use super::planting::Planted;
use super::working::{Cause, Slip};
use crate::math::sample::Unknowns;
use crate::math::tree::{Expression, Form, Operator};
use crate::read::chains::{CONCLUDING, Chain, Link, Side};
use crate::syntax::{Kind, Token};

/// How many words may lead from one equation to the next.
const MOST_WORDS: usize = 8;
const SOLVING: &[&str] = &[
    "rearranging",
    "rearranged",
    "solving",
    "simplifying",
    "simplifies",
    "dividing",
    "multiplying",
    "isolating",
];
#[rustfmt::skip]
const DEPARTING: &[&str] = &[
    "if", "when", "since", "because", "using", "with", "but", "however", "not", "instead", "case", "and", "or", "und", "oder", "et", "ou", "limit",
];

/// A side that is no rewriting of the one before it, though it brings in nothing new.
fn wrong_side(left: &Side<'_>, right: &Side<'_>) -> Option<Slip> {
    let mut unknowns = Unknowns::default();
    let step = Equation::of([left.expression, right.expression], &mut unknowns)?;
    let ([before, after], points) =
        (step.0.each_ref().map(|side| side.program.unknowns()), points(&unknowns));
    // `I^2 = I` and `A × B × A = B` are laws of another algebra, and `n = 2 n = 8` is a list.
    let is_word = |side: &Side<'_>| {
        let factors = side.expression.factors();
        factors.iter().all(|own| own.base.children().is_empty() && own.power > 0.0)
            && side.expression.operands().count() < 2
    };
    // In a product that only changes its order, the factors may not commute.
    let [ours, theirs] =
        [left, right].map(|side| side.expression.symbols().map(|own| &own.name).collect::<Vec<_>>());
    let is_product = |side: &Side<'_>| {
        !side.expression.parts().any(|part| {
            part.is_sum()
                || matches!(&part.form, Form::Binary(Operator::Divide, sides) if sides[1].has_symbols())
        })
    };
    if after.is_empty()
        || ours != theirs && ours.len() == theirs.len() && is_product(left) && is_product(right)
        || is_word(left) && is_word(right)
        || step.unknowns() != before
        || step.0[0].parts.len() == 1
        // Where it is real at too few points, it has not been seen to fail.
        || step.agreeing(&points, None).is_some()
    {
        return None;
    }
    // A constant of integration takes up any factor, and derivatives obey laws of their own.
    let (part, mending) = step
        .mending(&[1], &MENDINGS, &points)
        .filter(|(part, _)| part.symbol().is_none_or(|own| !own.name.starts_with(['C', 'c'])))?;
    let has_applied = |side: usize| step.0[side].parts.iter().any(|own| own.is_applied());
    if step.0[1].parts.iter().any(|own| own.is_differential()) || has_applied(0) && !has_applied(1) {
        return None;
    }
    let cause = Cause::Algebra { from: left.expression.span, part: part.span, mending };
    Some(Slip::new(right.expression, right.block, cause).sure_if(!step.is_rounded()))
}

/// `Some(true)` where the text says that `chain` follows, and `Some(false)` where it is only the next row.
fn is_said_to_follow(chain: &Chain<'_>, earlier: &Chain<'_>) -> Option<bool> {
    let gap = chain.gap_after(earlier)?.take(8 * MOST_WORDS);
    let words = gap.clone().filter(|token| token.kind == Kind::Word).count();
    let is_said = |token: &Token<'_>| token.is_any(CONCLUDING) || token.is_any(SOLVING);
    let is_cue = |token: &Token<'_>| token.kind == Kind::Arrow || is_said(token);
    match () {
        _ if words > MOST_WORDS || gap.clone().any(|token| token.is_any(DEPARTING)) => None,
        // In a list of cases, an arrow leads from each case to its formula.
        _ if words > 0
            && gap.clone().any(|token| token.kind == Kind::Bullet)
            && !gap.clone().any(is_said) =>
        {
            None
        }
        _ if gap.clone().any(is_cue) => Some(true),
        _ => (words == 0
            && gap.clone().any(Token::is_break)
            && gap.clone().all(|token| token.kind != Kind::Comma))
        .then_some(false),
    }
}

/// An equation over the symbols of the one before it, that holds where that does not.
fn wrong_equation(earlier: &Chain<'_>, chain: &Chain<'_>) -> Option<Slip> {
    let ([left, right, ..], [first, .., last]) = (&chain.sides[..], &earlier.sides[..]) else { return None };
    let is_said = is_said_to_follow(chain, earlier).filter(|_| {
        right.link == Link::Equal && earlier.sides[1..].iter().all(|side| side.link == Link::Equal)
    })?;
    let mut unknowns = Unknowns::default();
    let later = Equation::of([left.expression, right.expression], &mut unknowns)?;
    let (own, mut found) = (later.unknowns(), None);
    for from in [first, &earlier.sides[earlier.sides.len() - 2]] {
        let Some(before) = Equation::of([from.expression, last.expression], &mut unknowns) else { continue };
        let (theirs, points) = (before.unknowns(), points(&unknowns));
        // The equations of a system have their symbols on the same sides.
        let is_rearranged = before.0[0].program.unknowns() != later.0[0].program.unknowns();
        let is_trivial = before.0.iter().all(|side| side.parts.len() == 1);
        if own.len() < 2
            || is_trivial
            || before.parts().any(Expression::is_differential) && !is_said
            || own.iter().any(|own| !theirs.contains(own))
            || !is_rearranged && !is_said
        {
            continue;
        }
        // A root has two signs, so the later equation may say more than the earlier.
        let gives = |a: &Equation<'_>, b: &Equation<'_>| {
            own.iter().any(|&unknown| b.holds_at(&a.solutions(unknown, &points), None))
        };
        if gives(&before, &later) || gives(&later, &before) {
            return None;
        }
        let mut solved = own.iter().map(|&unknown| before.solutions(unknown, &points));
        let mended = solved
            .find(|points| points.len() == POINTS)
            .and_then(|points| later.mending(&[1, 0], &MENDINGS, &points));
        let is_sure = !before.is_rounded() && !later.is_rounded() && (is_said || own.len() > 2);
        found = found.or(mended.map(|(part, mending)| {
            (from.expression.span.to(last.expression.span), part.span, mending, is_sure)
        }));
    }
    let (from, part, mending, is_sure) = found?;
    let whole = Expression::unread(left.expression.span.to(right.expression.span), Vec::new());
    Some(Slip::new(&whole, left.block, Cause::Algebra { from, part, mending }).sure_if(is_sure))
}

fn slip_in(earlier: Option<&Chain<'_>>, chain: &Chain<'_>, next: Option<&Chain<'_>>) -> Option<Slip> {
    // `a = b = 0` is two equations, and no derivation.
    let is_double =
        chain.sides.len() > 2 && chain.sides.iter().any(|side| side.expression.constant() == Some(0.0));
    // `[m][v]^2` speaks of dimensions, which know no factors.
    let is_bracketed =
        |part: &Expression| part.symbol().is_some() && part.span.of(chain.start.source()).contains('[');
    // What is struck out, or stands between formulas, may have been misread.
    let tokens = chain.start.tokens().get(chain.start.at..chain.end.at).unwrap_or_default();
    let is_patchy = chain.span.of(chain.start.source()).contains("cancel")
        || tokens.iter().any(|own| {
            own.style.math != chain.start.peek().style.math && !own.is_break() && own.kind != Kind::Separator
        });
    if is_double || is_patchy || chain.sides.iter().any(|side| side.expression.parts().any(is_bracketed)) {
        return None;
    }
    let mut slip = earlier.and_then(|earlier| wrong_equation(earlier, chain));
    // Two sides alone may be an equation to solve.
    let is_derivation = chain.sides.len() > 2;
    // The tree has no place for the label of `x|_a`.
    let is_labelled = |pair: &[Side<'_>]| {
        pair[0].expression.span.to(pair[1].expression.span).of(chain.start.source()).contains("|_")
    };
    let mut steps = chain
        .sides
        .windows(2)
        .filter(|pair| is_derivation && pair[1].link == Link::Equal && !is_labelled(pair));
    slip = slip.or_else(|| steps.find_map(|pair| wrong_side(&pair[0], &pair[1])));
    slip = slip.or_else(|| chain.sides.windows(2).find_map(|pair| calculus::slip(&pair[0], &pair[1])));
    slip.or_else(|| repeats::slip(chain, next))
}

pub(crate) fn slips(chains: &[Chain<'_>]) -> Vec<Slip> {
    let mut found = Vec::new();
    // What is miscopied breaks the steps before and after it, and only the first is faulted.
    let mut is_astray = false;
    for (at, chain) in chains.iter().enumerate() {
        let earlier = chains[..at].last().filter(|_| !is_astray);
        let slip = slip_in(earlier, chain, chains.get(at + 1));
        is_astray = slip.is_some();
        found.extend(slip);
    }
    found
}

/// Notes whether a slip in the last side of the chain at `at` would be found.
pub(crate) fn rehearse(chains: &[Chain<'_>], at: usize, slip: &Planted) {
    let Some((last, before)) = chains[at].sides.split_last() else { return };
    let Some(expression) = &slip.made_in(last.expression) else { return };
    let sides = [before, &[Side { expression, ..*last }]].concat();
    let found = slip_in(chains[..at].last(), &Chain { sides, ..chains[at] }, None);
    slip.note_slips(found.as_slice());
}
