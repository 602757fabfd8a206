//! Workings that are written as for a calculator, and so mean something else where every number keeps its unit.

use super::drawn::{ROUNDED_FACTOR, Recipe};
use crate::math::quantity::mentions_in;
use crate::math::tree::{Expression, Factor, Form, Operator};
use crate::math::unit_after_turns;
use crate::math::value::Convention;
use crate::number::raised;

use crate::units::Notation;
use crate::wording::quote;
use crate::{Span, Unit};

/// What a factor's unit does to its number on the way to SI.
fn scale_of(factor: &Factor<'_>) -> Option<f64> {
    let unit = factor.base.value(Convention::USUAL).ok()?.unit;
    let coherent = unit.plain_rate().or_else(|| Unit::coherent(unit.dimension()))?;
    Some(raised(unit.ratio_to(&coherent).value(), factor.power))
}

/// Plain factors in a row that do what the units do already: the `/ 3.6` of `72 km/h / 3.6`. A number that the
/// question gives is none of them.
fn conversion(tree: &Expression, target: &Unit, given: &[f64]) -> Option<Span> {
    let unit = tree.value(Convention::USUAL).ok()?.unit;
    let between = unit_after_turns(tree, &unit);
    let overall = unit.ratio_to(&between).times(between.ratio_to(target)).value();
    let to_target = Unit::coherent(target.dimension()).map(|coherent| coherent.ratio_to(target).value());
    let plain = |&Factor { base, power }: &Factor<'_>| {
        let is_plain =
            base.constant().is_some() || (base.is_power_of_ten() && !matches!(base.form, Form::Measured(..)));
        let number = base.value(Convention::USUAL).ok()?.number;
        (is_plain && !given.contains(&number.abs())).then(|| raised(number, power))
    };
    let is_near = |number: f64, scale: f64| (number / scale - 1.0).abs() < ROUNDED_FACTOR;
    let in_product = |product: &Expression| {
        let factors = product.factors();
        let mut scales: Vec<f64> = factors.iter().filter_map(scale_of).collect();
        scales.extend([overall].into_iter().chain(to_target).filter(|_| product.span == tree.span));
        // A digit is part of a formula.
        scales.retain(|&scale| !(1..10).any(|digit| is_near(scale.max(1.0 / scale), f64::from(digit))));
        (0..factors.len()).find_map(|start| {
            let mut number = 1.0;
            let mut run =
                factors[start..].iter().map_while(|factor| Some((factor.base.span, plain(factor)?)));
            let (last, _) = run.find(|(_, own)| {
                number *= own;
                scales.iter().any(|&scale| is_near(number, scale))
            })?;
            Some(factors[start].base.span.to(last))
        })
    };
    let is_product =
        |part: &&Expression| matches!(part.form, Form::Binary(Operator::Multiply | Operator::Divide, _));
    tree.parts().filter(is_product).filter(|_| !is_near(overall, 1.0)).find_map(in_product)
}

/// The 90 of `90 - asin(0.5)`, which would count in radians.
fn bare_term_beside_angle(tree: &Expression) -> Option<Span> {
    let is_angle = |side: &Expression| side.value(Convention::USUAL).is_ok_and(|value| value.unit.is_angle());
    let is_bare = |side: &Expression| {
        side.constant().is_some_and(|number| number != 0.0) && !side.parts().any(Expression::is_pi_or_turn)
    };
    tree.parts().find_map(|part| {
        let Form::Binary(Operator::Add | Operator::Subtract, sides) = &part.form else { return None };
        (0..2).find(|&at| is_bare(&sides[at]) && is_angle(&sides[1 - at])).map(|at| sides[at].span)
    })
}

/// The rate of `60 rpm * 2 m`, which is 2π more if the length is a radius than if it is the way of one turn.
fn rate_of_turning(tree: &Expression, target: &Unit) -> Option<Span> {
    let is_rate = |part: &&Expression| matches!(&part.form, Form::Measured(_, unit) if unit.counts_revolutions() && unit.plain_rate().is_some());
    let is_open = target.dimension().has("length") && !tree.parts().any(Expression::is_pi_or_turn);
    tree.parts().find(is_rate).filter(|_| is_open).map(|rate| rate.span)
}

/// Advice on the first fraction such as `1/47 Ω`, whose unit is above the line.
pub(super) fn fraction_of_a_unit(tree: &Expression, working: &str) -> Option<String> {
    tree.with_units_on_fractions(working).parts().find_map(|part| {
        let Form::Measured(number, unit) = &part.form else { return None };
        let (above, below) =
            number.span.of(working).split_once('/').filter(|_| number.constant().is_some())?;
        Some(format!("to divide by the unit too, write `{above}/({below} {unit})`"))
    })
}

pub(super) fn doubt_of_angle(written: &str) -> String {
    format!("the angle {} may be in degrees or in radians; write `°` or `rad` after it", quote(written))
}

/// Why the `tree` of a `working` may not give the key that its author means.
pub(super) fn doubt(
    tree: &Expression,
    working: &str,
    recipe: &Recipe<'_>,
    notation: &Notation,
) -> Option<String> {
    let given = mentions_in(recipe.question, notation);
    let given: Vec<f64> =
        given.iter().filter_map(|mention| Some(mention.quantity.number()?.value.abs())).collect();
    let quoted = |span: Span| quote(span.of(working));
    let converts = conversion(tree, recipe.unit, &given).map(|span| {
        format!("{} converts a unit, which is done already; leave it out, or give it in the question if it is no conversion", quoted(span))
    });
    let adds = || bare_term_beside_angle(tree).map(|angle| doubt_of_angle(angle.of(working)));
    let turns = || {
        let rate = quoted(rate_of_turning(tree, recipe.unit)?);
        Some(format!(
            "{rate} may count radians or revolutions here; multiply it by `2*pi`, or write `/min` for a count"
        ))
    };
    converts.or_else(adds).or_else(turns)
}
