//! The numbers that are put in for symbols, and whether each is the value of its own.

use super::agreement::{decades_apart, in_place_of, is_near, is_same, may_be_same, to_its_last_digit};
use super::miscopy::may_replace;
use super::pairing::{Pair, Pairing, written};
use super::sources::{digits, looks_miscopied};
use super::{Calculation, Cause, Definition, Figure, Home, Origin, Role, Slip, Step, Worksheet};
use crate::math::symbol::Symbol;
use crate::math::tree::Expression;
use crate::math::value::Value;
use crate::model::customary;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Accord {
    Agrees,
    Differs,
    /// It has the number of its symbol, and a unit of another kind.
    OtherUnit,
    /// It differs, but may be meant to, or may stand for another symbol.
    Open,
    /// Its symbol has no value, or stands for something else here.
    Free,
}

#[derive(Clone)]
pub(crate) struct Tie {
    pub symbol: Symbol,
    pub definition: Option<usize>,
    pub operand: Expression,
    /// The place of the operand's side in its calculation.
    pub side: usize,
    pub accord: Accord,
    /// Whether its place alone shows whose it is.
    pub is_placed: bool,
    /// What the operand stands for, where that is not the value of its symbol and can be told.
    pub meant: Option<Value>,
}

/// Whether two angles differ only in the axis that they are measured from.
fn is_turned(operand: &Value, angle: &Value) -> bool {
    let degrees = |value: &Value| {
        if value.unit.is_bare() { value.number } else { (value.number * value.unit.factor()).to_degrees() }
    };
    let is_square = |turn: f64| (turn / 90.0 - (turn / 90.0).round()).abs() < 0.002;
    angle.unit.holds_angle()
        && (is_square(degrees(operand) + degrees(angle)) || is_square(degrees(operand) - degrees(angle)))
}

impl Worksheet {
    /// Whether the operand is some other quantity of the example, which a general formula's letter may stand for.
    fn is_elsewhere(&self, operand: &Value, value: &Value, own: &Calculation) -> bool {
        self.recent().iter().any(|figure: &Figure| {
            let is_like = figure.value.unit.dimension() == value.unit.dimension();
            let is_it = is_same(operand, &figure.value)
                || operand.unit.is_bare() && is_like && decades_apart(operand, &figure.value).next().is_some();
            // A count or a coefficient that happens to be equal explains nothing.
            let is_telling = is_like && !figure.value.unit.is_bare()
                || figure.role != Role::Operand && (figure.value.unit.is_bare() || digits(operand.number).len() > 2);
            let has_own_place = matches!(figure.role, Role::Named(index) if own.inputs.iter().any(|input| input.1 == Some(index)));
            is_it && is_telling && !has_own_place && !is_same(&figure.value, value) && !self.is_retired(figure)
        })
    }

    fn accord(&self, pair: &Pair<'_>, own: &Calculation) -> Accord {
        let definition = own.definition_of(&pair.symbol.name);
        let stated = |own: &Definition| {
            own.value.as_ref().map(|value| {
                if own.origin == Origin::Given { to_its_last_digit(value) } else { value.clone() }
            })
        };
        let known = definition
            .map_or_else(|| self.value_of(&pair.symbol.name, None), |at| stated(&self.definitions[at]));
        let Some((operand, value)) = written(pair.operand).zip(known) else { return Accord::Free };
        let is_other_kind = !operand.unit.is_bare()
            && !value.unit.is_bare()
            && operand.unit.dimension() != value.unit.dimension();
        let Some(index) = definition.filter(|_| !may_be_same(&operand, &value)) else {
            return if may_be_same(&operand, &value) { Accord::Agrees } else { Accord::Free };
        };
        let is_sure = pair.is_placed && self.alternatives(index).is_some();
        let is_known = !self.definitions[index].is_doubtful
            || self.definitions[index].home == Home::Elsewhere && digits(value.number).len() > 2;
        match () {
            _ if is_other_kind
                && is_sure
                && pair.operand.is_lone()
                && is_near(&operand, value.number, 0.0) =>
            {
                Accord::OtherUnit
            }
            _ if is_other_kind || is_turned(&operand, &value) || value.unit.dimension().has("dB") => {
                Accord::Free
            }
            _ if !pair.operand.is_lone() || operand.number == 0.0 || value.number == 0.0 => Accord::Free,
            _ if self.is_elsewhere(&operand, &value, own) => Accord::Open,
            _ if is_sure || is_known && looks_miscopied(&operand, &value) => Accord::Differs,
            _ => Accord::Open,
        }
    }

    /// Ties the numbers of each substitution to the formula before it, and finds those that are not what they stand for.
    pub(super) fn tie(&self, own: &mut Calculation, source: &str) -> Vec<Slip> {
        let (mut ties, mut powers) = (Vec::new(), Vec::new());
        let value_of = |symbol: &Symbol| self.definitions[own.definition_of(&symbol.name)?].value.clone();
        for (at, sides) in own.sides.windows(2).enumerate() {
            let [formula, numbers]: [&Expression; 2] = [&sides[0].expression, &sides[1].expression];
            let is_left = at == 0 && own.starts_left;
            let has_more_numbers = !is_left && numbers.operands().count() > formula.operands().count();
            // `(28.4 ± 0.4) × 10^3` is one number.
            let is_uncertain = [r"\pm", "±"].iter().any(|sign| numbers.span.of(source).contains(sign));
            let is_one_number = numbers.is_lone() || is_uncertain && numbers.operands().count() == 2;
            let is_substituted =
                !is_one_number && (sides[1].is_numbers() || sides[1].is_formula() && has_more_numbers);
            // The letters of a left side such as `SF` may be one name.
            if !sides[0].is_formula()
                || !is_substituted
                || is_left && formula.symbols().any(|own| value_of(own).is_none())
            {
                continue;
            }
            // The last number's unit may be that of the whole.
            let on_all = numbers.with_unit_on_all();
            let pairs = Pairing::of(formula, on_all.as_ref().unwrap_or(numbers), &value_of);
            let accords: Vec<Accord> = pairs.iter().map(|pair| self.accord(pair, own)).collect();
            let meant = |part: &Expression| {
                let symbol = part.symbol()?;
                let free = pairs
                    .iter()
                    .zip(&accords)
                    .find(|(pair, own)| pair.symbol.name == symbol.name && **own == Accord::Free);
                free.map_or_else(
                    || self.value_of(&symbol.name, own.definition_of(&symbol.name)),
                    |(pair, _)| written(pair.operand),
                )
            };
            // A common factor may have been cancelled, or the terms put in another order.
            let is_sound = || Step { values: &meant, ..Step::new(formula, numbers, source) }.holds_closely();
            let is_odd = |(pair, accord): (&Pair<'_>, &Accord)| {
                *accord == Accord::Differs || pair.powers[0] != pair.powers[1]
            };
            if pairs.iter().zip(&accords).any(is_odd) && is_sound() {
                continue;
            }
            for (pair, accord) in pairs.iter().zip(accords) {
                let (symbol, definition) = (pair.symbol.clone(), own.definition_of(&pair.symbol.name));
                let (operand, is_placed) = (pair.operand.clone(), pair.is_placed);
                ties.push(Tie { symbol, definition, operand, side: at + 1, accord, is_placed, meant: None });
                powers.push(pair.powers);
            }
        }
        own.ties = ties;
        (1..own.sides.len()).for_each(|side| self.find_meant(own, side));
        let slip = |(at, tie): (usize, &Tie)| {
            let is_repeated = |other: &Tie| other.definition == tie.definition && other.accord == tie.accord;
            let is_new = tie.side >= own.taken_up && !own.ties[..at].iter().any(is_repeated);
            self.slip_in(own, tie, powers[at]).filter(|_| is_new)
        };
        own.ties.iter().enumerate().filter_map(slip).collect()
    }

    fn slip_in(&self, own: &Calculation, tie: &Tie, [right, written]: [f64; 2]) -> Option<Slip> {
        let (index, [formula, side]) = (tie.definition?, own.sides[tie.side - 1..].first_chunk()?);
        let (definition, operand) = (&self.definitions[index], tie.operand.as_written()?);
        let value = definition.value.as_ref()?;
        match tie.accord {
            Accord::Agrees
                if right != written
                    && operand.number.abs() != 1.0
                    && tie.is_placed
                    && !side.expression.has_symbols() =>
            {
                Some(Slip::new(
                    &tie.operand,
                    side.block,
                    Cause::Power { written, right, changes_kind: false },
                ))
            }
            // Once a value has had its turn, another may be that of a new case, which words have set.
            Accord::Differs => {
                // Where a symbol has no number, this one may stand for several.
                let has_place = |symbol: &Symbol| {
                    own.tie_at(tie.side, &symbol.name).is_some()
                        || side.expression.symbols().any(|other| other.name == symbol.name)
                };
                let is_merged = operand.unit.is_bare() && !formula.expression.symbols().all(has_place);
                let is_near =
                    |own: &Figure| own.written.as_ref().is_some_and(|(_, block)| block + 1 >= side.block);
                // The letter may stand for something else by now.
                let old = tie.meant.as_ref().unwrap_or(&operand);
                let is_of_its_size = (1e-3..1e3).contains(&(old.number / in_place_of(old, value)).abs());
                let is_fresh = !is_merged
                    && match definition.origin {
                        // Beside symbols, a number may stand for several things at once.
                        _ if side.expression.has_symbols() => false,
                        origin if definition.home == Home::Elsewhere => {
                            origin == Origin::Given && !definition.is_doubtful && may_replace(old, value)
                        }
                        Origin::Given => !definition.is_used && (!operand.unit.is_bare() || is_of_its_size),
                        Origin::Result => {
                            may_replace(&operand, value)
                                && self.figures.get(definition.seen).is_some_and(is_near)
                        }
                        Origin::Formula => false,
                    };
                // The further off a value was given, the more digits it takes to rule out chance.
                let fewest = if definition.home == Home::Elsewhere {
                    3
                } else {
                    1 + usize::from(is_merged || side.expression.has_symbols())
                };
                let is_alike = looks_miscopied(&operand, value) && digits(value.number).len() >= fewest
                    || digits(operand.number).len() > 1 && decades_apart(&operand, value).next().is_some();
                Some(
                    Slip::new(&tie.operand, side.block, Cause::PutIn(index, tie.meant.clone()))
                        .sure_if(is_fresh || is_alike),
                )
            }
            Accord::OtherUnit => {
                let customs = customary(&definition.name)?;
                let rank = |value: &Value| customs.iter().position(|own| own == value.unit.dimension());
                let is_given_wrong =
                    rank(&operand).is_some_and(|own| rank(value).is_none_or(|other| own < other));
                let (given, block) = self
                    .figures
                    .get(definition.seen)?
                    .written
                    .as_ref()
                    .filter(|_| definition.home == Home::Example)?;
                let cause = Cause::GivenUnit { used: tie.operand.span, unit: operand.unit };
                (is_given_wrong && definition.origin == Origin::Given)
                    .then(|| Slip::new(given, *block, cause))
            }
            _ => None,
        }
    }
}
