//! A formula written out again, to show how it was read.

use std::f64::consts::{E, PI};

use super::grammar::DEGREE;
use super::{Bound, Formula};
use crate::math::symbol::{is_accent, stem_of};
use crate::math::tree::{Expression, Form, Function, Operator};
use crate::wording::figures;

const SCRIPT: char = '\u{330}';

#[rustfmt::skip]
const ACCENTS: &[(char, &str)] = &[
    ('\u{303}', r"\tilde"), ('\u{304}', r"\bar"), ('\u{307}', r"\dot"), ('\u{308}', r"\ddot"), (SCRIPT, r"\mathcal"),
];

/// How tightly a part holds together, the loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Grip {
    Sum,
    Product,
    Power,
    Atom,
}

fn grip(part: &Expression) -> Grip {
    match &part.form {
        Form::Negated(_) | Form::Binary(Operator::Add | Operator::Subtract, _) => Grip::Sum,
        Form::Binary(Operator::Multiply, _) => Grip::Product,
        Form::Symbol(symbol) if !symbol.name.contains(['^', '/', '′', '°']) => Grip::Atom,
        Form::Number(number) if !figures(number.value, 15).contains('e') => Grip::Atom,
        Form::Call(Function::Absolute, _) => Grip::Atom,
        _ => Grip::Power,
    }
}

fn held(part: &Expression, least: Grip) -> String {
    if grip(part) < least { format!(r"\left({}\right)", tex(part)) } else { tex(part) }
}

fn letters(stem: &str) -> String {
    let mut spelt: Vec<String> = Vec::new();
    for c in stem.chars() {
        let accented = ACCENTS
            .iter()
            .find(|(mark, _)| *mark == c)
            .and_then(|(_, command)| Some((command, spelt.pop()?)));
        spelt.extend(match (accented, c) {
            (Some((command, letter)), _) => Some(format!("{command}{{{letter}}}")),
            (_, 'ħ') => Some(r"\hbar ".to_owned()),
            (_, 'µ') => Some("μ".to_owned()),
            _ => (!is_accent(c)).then(|| c.to_string()),
        });
    }
    spelt.concat()
}

/// A name for a message. A letter in script has no character of its own here, and so is given in LaTeX.
pub(crate) fn legible(name: &str) -> String {
    if name.contains(SCRIPT) { symbol(name) } else { name.to_owned() }
}

fn symbol(name: &str) -> String {
    let (stem, scripts) =
        name.find(']').filter(|_| name.starts_with('[')).map_or(stem_of(name), |end| name.split_at(end + 1));
    let lowered = scripts
        .strip_prefix('_')
        .map_or("", |rest| &rest[..rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len())]);
    let rest = scripts.trim_start_matches('_')[lowered.len()..].replace('′', "'").replace('°', r"^\circ ");
    let rest = match rest.strip_prefix("^(").and_then(|rest| rest.split_once(')')) {
        Some((order, after)) => format!("^{{({order})}}{after}"),
        None => rest,
    };
    letters(stem) + &if lowered.is_empty() { rest } else { format!("_{{{}}}{rest}", letters(lowered)) }
}

fn number(value: f64) -> String {
    match figures(value, 15).split_once('e') {
        _ if value == PI => "π".to_owned(),
        _ if value == E => "e".to_owned(),
        _ if value == DEGREE => r"{}^\circ".to_owned(),
        Some(("1", power)) => format!("10^{{{power}}}"),
        Some((digits, power)) => format!(r"{digits} \times 10^{{{power}}}"),
        None => figures(value, 15),
    }
}

fn tex(part: &Expression) -> String {
    match (&part.form, part.children()) {
        (Form::Number(own), _) => number(own.value),
        (Form::Symbol(own), _) => symbol(&own.name),
        (Form::Negated(inner), _) => format!("-{}", held(inner, Grip::Product)),
        (Form::Call(Function::Absolute, inner), _) => format!(r"\left|{}\right|", tex(inner)),
        (Form::Call(function, inner), _) => match function.name() {
            Some(name) => format!(r"\operatorname{{{name}}}\left({}\right)", tex(inner)),
            None => format!("{}!", held(inner, Grip::Atom)),
        },
        (Form::Binary(Operator::Add, _), [left, right]) => {
            format!("{} + {}", tex(left), held(right, Grip::Product))
        }
        (Form::Binary(Operator::Subtract, _), [left, right]) => {
            format!("{} - {}", tex(left), held(right, Grip::Product))
        }
        (Form::Binary(Operator::Divide, _), [above, below]) => {
            format!(r"\frac{{{}}}{{{}}}", tex(above), tex(below))
        }
        (Form::Binary(Operator::Multiply, _), [left, right]) => {
            let first = if left.is_sum() { held(left, Grip::Product) } else { tex(left) };
            let second = held(right, Grip::Product);
            // `2 \frac{1}{2}` would seem to be one number.
            let needs_dot = second.trim_start_matches(r"\frac{").starts_with(|c: char| c.is_ascii_digit());
            format!("{first}{}{second}", if needs_dot { r" \cdot " } else { " " })
        }
        (Form::Binary(Operator::Raise, _), [base, exponent]) => match exponent.form {
            Form::Number(own) if own.value == 0.5 => format!(r"\sqrt{{{}}}", tex(base)),
            Form::Number(own) if own.rounding == 0.0 && own.value < 0.5 && own.value > 0.0 => {
                format!(r"\sqrt[{}]{{{}}}", figures(1.0 / own.value, 9), tex(base))
            }
            _ => format!("{}^{{{}}}", held(base, Grip::Atom), tex(exponent)),
        },
        _ => String::new(),
    }
}

/// The same with no spaces, as part of a name.
pub(super) fn plain(part: &Expression) -> String {
    tex(part).replace(' ', "")
}

/// Some formulas as the sides of an equation or a bound.
pub(crate) fn sides_in_tex<'f>(formulas: impl Iterator<Item = &'f Formula>, bound: Option<Bound>) -> String {
    let sign = match bound {
        Some(Bound::AtLeast) => r" \ge ",
        Some(Bound::AtMost) => r" \le ",
        None => " = ",
    };
    formulas.map(Formula::tex).collect::<Vec<_>>().join(" = ").replacen(" = ", sign, 1)
}

impl Formula {
    /// In LaTeX.
    fn tex(&self) -> String {
        let unit = self
            .unit
            .as_ref()
            .map(|own| format!(r"\;\text{{{}}}", own.unit.to_string().replace('^', r"\^{}")));
        tex(&self.tree) + &unit.unwrap_or_default()
    }
}
