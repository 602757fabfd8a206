//! One chain as a calculation. Its checks run from the cause to the effect, and stop at the first that finds a slip.

use super::step::Step;
use super::{Accord, Cause, Origin, Slip, Tie, Worksheet, agreement};
use crate::Span;
use crate::math::symbol::Symbol;
use crate::math::tree::{Expression, Form, Operation, Operator};
use crate::math::value::{Convention, Value};
use crate::model::planting::Planted;
use crate::read::chains::{self, Chain, Link};
use crate::syntax::Kind;

/// How many blocks after its formula a result may stand.
const FURTHEST_RESULT: usize = 8;

#[derive(Clone, Debug)]
pub(crate) struct Side {
    pub expression: Expression,
    /// Whether the sign before it is `≈`.
    pub is_rough: bool,
    /// The index of its passage.
    pub block: usize,
}

#[derive(Clone)]
pub(crate) struct Calculation {
    pub span: Span,
    /// Its first side as it is spelled.
    pub subject: String,
    /// The sides that are one symbol each.
    pub names: Vec<Symbol>,
    /// The others, after the formula and the numbers that an earlier line has left without a result.
    pub sides: Vec<Side>,
    /// How many of them are that line's.
    pub taken_up: usize,
    /// Whether the first is a left side, which may be solved for.
    pub starts_left: bool,
    /// Whether a word follows the last, which may be its unit.
    pub has_words: bool,
    /// Each name in its formulas, with the definition that it has here.
    pub inputs: Vec<(String, Option<usize>)>,
    pub ties: Vec<Tie>,
    pub defines: Vec<usize>,
}

pub(super) struct Unfinished {
    formula: Option<Side>,
    numbers: Option<Side>,
    block: usize,
    /// The place of its calculation in the example.
    position: usize,
}

impl Side {
    pub(crate) fn is_formula(&self) -> bool {
        self.expression.has_symbols() && self.expression.is_arithmetic()
    }

    pub(crate) fn is_numbers(&self) -> bool {
        !self.expression.has_symbols() && self.expression.is_arithmetic()
    }
}

impl Calculation {
    /// That of the symbol with this name, among the numbers at `side`.
    pub(super) fn tie_at(&self, side: usize, name: &str) -> Option<&Tie> {
        self.ties.iter().find(|tie| tie.side == side && tie.symbol.name == name)
    }

    /// The place of its last formula.
    pub(crate) fn formula(&self) -> Option<usize> {
        self.sides.iter().rposition(Side::is_formula)
    }

    /// The sides that are one number each. The `4T` of `4T = mg` is no result, whatever it looks like.
    pub(crate) fn results(&self) -> impl DoubleEndedIterator<Item = &Side> {
        let is_solved_for = self.starts_left && self.formula().is_some();
        self.sides.iter().skip(usize::from(is_solved_for)).filter(|side| side.expression.is_lone())
    }

    pub(crate) fn definition_of(&self, name: &str) -> Option<usize> {
        self.inputs.iter().find(|(own, _)| own == name)?.1
    }

    /// The step to the side at `at` from the one at `from`.
    pub(crate) fn step<'a>(&'a self, from: usize, at: usize, source: &'a str) -> Step<'a> {
        Step {
            is_rough: self.sides[from + 1..=at].iter().any(|side| side.is_rough),
            follows_result: from > 0,
            is_named: !self.names.is_empty(),
            has_words: self.has_words && at + 1 == self.sides.len(),
            ..Step::new(&self.sides[from].expression, &self.sides[at].expression, source)
        }
    }
}

/// `1/2` is a value, and waits for no result.
fn is_fraction(side: &Expression) -> bool {
    let is_digit =
        |own: &Expression| own.constant().is_some_and(|own| own.abs() < 10.0 && own.fract() == 0.0);
    side.operands().count() == 2
        && side.operands().all(is_digit)
        && side.value(Convention::USUAL).is_ok_and(|own| own.number.fract() != 0.0)
}

impl Worksheet {
    pub(super) fn follow(&mut self, chain: &Chain<'_>, planted: &[&Planted]) {
        let mut before: Option<(Link, Side)> = None;
        for (index, run) in chain.runs().enumerate() {
            let source = chain.start.source();
            let side = |own: &chains::Side<'_>| Side {
                expression: self.with_known_letters(own.expression, source).as_arithmetic(source),
                is_rough: own.link == Link::Near,
                block: own.block,
            };
            let sides: Vec<Side> = run.iter().map(side).collect();
            let value = sides.iter().rfind(|side| side.is_numbers()).or(sides.first()).cloned();
            if let Some(((_, left), right)) = before.take().zip(value.as_ref()) {
                self.slips.extend(super::inequality::wrong_order(chain, &left, run[0].link, right));
            }
            before = value.map(|value| (run[0].link, value));
            match &sides[..] {
                [alone] => alone
                    .expression
                    .operands()
                    .for_each(|own| self.see(own, alone.block, super::Role::Stated)),
                _ => self.calculate(chain, sides, index == 0, planted),
            }
        }
    }

    /// Among symbols, the `T` of `16T` is no tesla if the example has a `T`.
    fn with_known_letters(&self, side: &Expression, source: &str) -> Expression {
        let has_symbols = side.has_symbols();
        side.rewritten(&mut |part| {
            let quantity = match (&part.form, part.children()) {
                (Form::Operation(Operation::AmongNumbers, _), [quantity]) => quantity,
                _ => part,
            };
            let Form::Measured(number, _) = &quantity.form else { return None };
            let span = Span::new(number.span.end, quantity.span.end.max(number.span.end));
            let name = span.of(source).to_owned();
            self.latest(&name).filter(|_| has_symbols)?;
            let symbol = Expression { span, form: Form::Symbol(Symbol { name, span }.into()) };
            Some(Expression::binary(Operator::Multiply, (**number).clone(), symbol))
        })
    }

    /// The sides on earlier lines that this calculation finishes.
    fn take_up(&mut self, own: &Calculation, chain: &Chain<'_>) -> Vec<Side> {
        let right = &own.sides[usize::from(own.starts_left)..];
        let Some((earlier, first)) = self.pending.remove(&own.subject).zip(right.first()) else {
            return Vec::new();
        };
        let known =
            own.names.first().and_then(|name| self.latest(&name.name)).map(|index| &self.definitions[index]);
        let known =
            known.filter(|known| known.origin != Origin::Formula).and_then(|known| known.value.as_ref());
        let result = first.expression.as_written();
        let is_new = |result: &Value| {
            chain.concludes() && known.is_none_or(|value| !agreement::is_same(result, value))
        };
        if !right.iter().all(Side::is_numbers)
            || first.block > earlier.block + FURTHEST_RESULT
            || !result.as_ref().is_none_or(is_new)
        {
            return Vec::new();
        }
        // Two roots are both `x`, so only a result is held to the numbers above it.
        let is_next = result.is_some() && earlier.position + 1 == self.calculations.len();
        earlier.formula.into_iter().chain(earlier.numbers.filter(|_| is_next)).collect()
    }

    /// Ties its numbers, and checks it. It `is_next` if only values stand between it and the formula that it takes up.
    fn slips_in(&mut self, own: &mut Calculation, chain: &Chain<'_>, is_next: bool) -> Vec<Slip> {
        let source = chain.start.source();
        let mut slips = self.tie(own, source);
        if slips.iter().all(|slip| !slip.is_sure) {
            slips.extend(self.wrong_steps(own, chain));
        }
        // A wrong unit in a given upsets nothing that is written with the right one.
        let is_verified = own.ties.iter().any(|tie| tie.accord == Accord::OtherUnit)
            && slips.iter().all(|slip| matches!(slip.cause, Cause::GivenUnit { .. }));
        self.verified
            .extend((is_verified || slips.is_empty() && self.has_kind_of_result(own)).then_some(own.span));
        if slips.is_empty() {
            // A value with no word of conclusion may have been measured, or be that of another case.
            let is_claimed = own.taken_up == 0
                || !own.sides[own.taken_up].expression.is_lone()
                || is_next && !chain.is_item()
                || chain.has_cue();
            let outcome = self.wrong_outcome(own, source).map(|slip| slip.sure_if(is_claimed));
            slips.extend(
                outcome.or_else(|| self.wrong_solution(own, chain)).or_else(|| self.wrong_conversion(own)),
            );
        }
        slips
    }

    /// Checks a copy of the calculation with each slip that falls in it, and leaves the sheet as it was.
    fn try_planted(&mut self, own: &Calculation, chain: &Chain<'_>, is_next: bool, planted: &[&Planted]) {
        if !own.sides.iter().any(Side::is_numbers) {
            return;
        }
        let (conventions, verified) = (self.conventions, self.verified.len());
        for (at, Side { expression: side, .. }) in own.sides.iter().enumerate() {
            let near = &planted[planted.partition_point(|slip| slip.at.start < side.span.start)..];
            for slip in
                near.iter().take_while(|slip| slip.at.start < side.span.end).filter(|slip| !slip.is_settled())
            {
                let Some(expression) = slip.made_in(side) else { continue };
                let mut changed = own.clone();
                (changed.sides[at].expression, self.rehearsed) = (expression, Some(at));
                slip.note_slips(&self.slips_in(&mut changed, chain, is_next));
                self.conventions = conventions;
                self.verified.truncate(verified);
            }
        }
        self.rehearsed = None;
    }

    fn calculate(&mut self, chain: &Chain<'_>, mut sides: Vec<Side>, is_first: bool, planted: &[&Planted]) {
        let span = sides[0].expression.span.to(sides[sides.len() - 1].expression.span);
        let has_number = sides.iter().any(|side| side.expression.is_lone());
        let starts_left = sides[0].expression.symbol().is_none();
        // With no number, the `b` of `a = b` is the formula.
        let is_name = |side: &mut Side| {
            side.expression.symbol().is_some() && (has_number || side.expression.span.start == span.start)
        };
        let names =
            sides.extract_if(.., is_name).filter_map(|side| side.expression.symbol().cloned()).collect();
        let next = chain.end.peek();
        let mut own = Calculation {
            span,
            subject: chain.subject.iter().filter(|_| is_first).map(|token| token.text.as_ref()).collect(),
            names,
            sides,
            taken_up: 0,
            starts_left,
            has_words: next.kind == Kind::Word
                && !next.is_any(&["and", "so", "which", "for", "in", "at", "as"]),
            inputs: Vec::new(),
            ties: Vec::new(),
            defines: Vec::new(),
        };
        own.sides.iter().flat_map(|side| side.expression.symbols()).for_each(|symbol| self.note_use(symbol));
        // Only the values that are to be put in stand between the formula and this.
        let is_next =
            self.pending.get(&own.subject).is_some_and(|Unfinished { formula, position, .. }| {
                let is_input = |name: &Symbol| {
                    formula.iter().flat_map(|own| own.expression.symbols()).any(|own| own.name == name.name)
                };
                self.calculations[position + 1..]
                    .iter()
                    .take(FURTHEST_RESULT)
                    .all(|between| between.names.iter().any(is_input))
            });
        let earlier = if own.subject.is_empty() { Vec::new() } else { self.take_up(&own, chain) };
        if !earlier.is_empty() {
            own.taken_up = earlier.len();
            own.sides.splice(..usize::from(std::mem::take(&mut own.starts_left)), earlier);
        }
        for symbol in
            own.sides.iter().filter(|side| side.is_formula()).flat_map(|side| side.expression.symbols())
        {
            if own.inputs.iter().all(|(name, _)| *name != symbol.name) {
                own.inputs.push((symbol.name.clone(), self.latest(&symbol.name)));
            }
        }
        let source = chain.start.source();
        self.try_planted(&own, chain, is_next, planted);
        let mut slips = self.slips_in(&mut own, chain, is_next);
        self.conclude(&mut own, slips.is_empty(), source);
        // A formula that stands alone serves each case after it.
        let is_general = own.taken_up > 0
            && !own.ties.is_empty()
            && own.ties.iter().all(|tie| tie.accord == Accord::Agrees);
        if (is_general || own.results().next().is_none()) && !own.subject.is_empty() {
            let right = &own.sides[usize::from(own.starts_left)..];
            let formula = right.iter().rfind(|side| side.is_formula() && slips.is_empty()).cloned();
            // A bracket that follows may be a factor.
            let numbers = right
                .last()
                .filter(|side| {
                    side.is_numbers()
                        && !is_fraction(&side.expression)
                        && next.kind != Kind::Open
                        && own.results().next().is_none()
                })
                .cloned();
            let (block, position) = (chain.sides[0].block, self.calculations.len());
            self.pending.insert(own.subject.clone(), Unfinished { formula, numbers, block, position });
        }
        self.calculations.push(own);
        self.slips.append(&mut slips);
    }
}
