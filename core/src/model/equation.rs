//! A statement, reduced to its symbols and to the groups of its terms that must be of one kind.

use super::link::{Link, links};
use super::name::{Dress, Name};
use super::term::{Powers, Term};
use super::weights::{Marks, Sign};
use crate::math::formula::{Relation, Statement};
use crate::math::symbol::Symbol;
use crate::math::tree::{Expression, Factor, Form, Function, Operation, Operator};
use crate::syntax::VECTOR;
use crate::{Dimension, Span};

/// Why the terms of a group must be of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// They are added, or stand on the sides of a relation.
    Terms,
    /// They are a function's argument, which is a pure number.
    Argument,
    Exponent,
}

#[derive(Debug)]
pub(super) struct Group {
    pub role: Role,
    /// Each with the index of its side. In an argument or an exponent, the first is a pure number that is not written.
    pub terms: Vec<(usize, Term)>,
    pub marks: Marks,
    /// What stands between each side and the next.
    pub relations: Vec<Relation>,
}

/// One place of a symbol.
#[derive(Debug)]
pub(super) struct Use {
    pub name: usize,
    pub span: Span,
    /// Whether it has arguments, as in `v(t)`.
    pub is_applied: bool,
    pub is_change: bool,
}

#[derive(Debug, Default)]
pub(super) struct Equation {
    pub span: Span,
    pub names: Vec<Name>,
    pub uses: Vec<Use>,
    pub groups: Vec<Group>,
    pub links: Vec<Link>,
    /// Whether its first side is one symbol, which is then the first of its names.
    pub has_subject: bool,
    /// Whether it has a formula or arithmetic between its first side and its last.
    pub has_working: bool,
}

/// Builds an equation. Its spans count from `origin`.
struct Builder<'a> {
    equation: Equation,
    source: &'a str,
    origin: usize,
    marks: Marks,
    differentials: usize,
    /// How many integrals have had no differential.
    open_integrals: usize,
    /// The units in the arguments of two may cancel.
    logarithms: usize,
}

impl Equation {
    pub(super) fn of(statement: &Statement, source: &str, origin: usize) -> Self {
        Self::with_names(statement, source, origin, Vec::new())
    }

    /// The same with `names` as the first of its names, whether it uses them or not.
    pub(super) fn with_names(statement: &Statement, source: &str, origin: usize, names: Vec<Name>) -> Self {
        let is_measure = |part: &Expression| matches!(part.form, Form::Number(number) if !number.is_coefficient() && number.value != 0.0);
        let marks = Marks::default()
            .with_if(statement.is_plain, Sign::Plain)
            .with_if(statement.is_unusual, Sign::UnusualMarkup)
            .with_if(statement.relations.iter().all(|own| *own == Relation::Loose), Sign::Unrelated)
            .with_if(is_identity(statement), Sign::LoneVariable)
            .with_if(statement.sides.iter().flat_map(Expression::parts).any(is_measure), Sign::AmongNumbers);
        let is_logarithm = |part: &&Expression| {
            matches!(part.form, Form::Call(Function::Logarithm(_) | Function::CommonLogarithm, _))
        };
        let logarithms = statement.sides.iter().flat_map(Expression::parts).filter(is_logarithm).count();
        // In `a = b = 0`, each may be nothing of its own kind.
        let is_trivial = |side: &Expression| matches!(side.constant(), Some(0.0 | 1.0));
        let marks = marks
            .with_if(statement.sides.len() > 2 && statement.sides.iter().any(is_trivial), Sign::Vanishing);
        let mut builder = Builder {
            equation: Self { names, ..Self::default() },
            source,
            origin,
            marks,
            differentials: 0,
            open_integrals: 0,
            logarithms,
        };
        let (mut terms, mut relations) = (Vec::new(), Vec::new());
        for (index, side) in statement.sides.iter().enumerate() {
            let own = builder.terms(side);
            let is_alone = !side.is_sum();
            // `∂S` is the boundary of `S`.
            let is_boundary = side.is_differential()
                && [r"\partial", "partial", "∂"].iter().any(|sign| side.span.of(source).starts_with(sign));
            // `… = 41540 cm^-1 = 497 kJ/mol` states a correspondence.
            let is_restated = index > 1 && side.is_lone() && statement.sides[index - 1].is_lone();
            // `ΔE = 12 %` is a relative change.
            let is_relative =
                side.lone().is_some_and(|(_, unit)| unit.is_some_and(|own| own.to_string() == "%"))
                    && statement.subject().is_some_and(|own| own.name.starts_with('Δ'));
            let own = if is_boundary || is_restated || is_relative { Vec::new() } else { own };
            terms.extend(
                own.into_iter()
                    .filter_map(|(part, term)| Some((relations.len(), as_side(part, term, is_alone)?))),
            );
            match statement.relations.get(index) {
                Some(Relation::Loose) | None => builder.group(
                    Role::Terms,
                    std::mem::take(&mut terms),
                    marks,
                    std::mem::take(&mut relations),
                ),
                Some(&relation) => relations.push(relation),
            }
        }
        let mut equation = builder.equation;
        equation.span = Span::new(statement.span.start - origin, statement.span.end - origin);
        equation.has_working = statement.sides.len() > 2;
        equation.has_subject = statement.subject().is_some();
        // `[v] = m/s` equates a symbol with its unit.
        let is_bracketed = |side: &Expression| {
            side.span.of(source).trim_start_matches(r"\left").starts_with('[')
                && side.span.of(source).ends_with(']')
        };
        let is_rate_law = statement.subject().is_some_and(|own| own.name.starts_with('['))
            && statement.sides[1..].iter().any(|side| side.span.of(source).contains('['));
        if statement.sides.first().is_some_and(is_bracketed) && !is_rate_law {
            equation.groups.clear();
        }
        // `Δb = (b - b_0)/b_0` and `P = ΔP Q` use one letter for two things.
        let changes = || equation.uses.iter().filter(|own| own.name == 0).map(|own| own.is_change);
        if equation.has_subject
            && changes().any(|is_change| is_change)
            && !changes().all(|is_change| is_change)
            && let Some(group) = equation.groups.last_mut()
        {
            group
                .terms
                .iter_mut()
                .filter(|(side, _)| *side == 0)
                .for_each(|(_, term)| term.marks = term.marks.with(Sign::Likely));
        }
        equation.links = links(&equation);
        equation
    }

    /// Whether it takes a formula to a result with a unit.
    pub(super) fn is_worked(&self) -> bool {
        let last = self.groups.last().and_then(|group| group.terms.last());
        self.has_working && last.is_some_and(|(_, term)| term.is_quantity())
    }
}

/// `e^x = 1 + x + …`, whose `x` is any number.
fn is_identity(statement: &Statement) -> bool {
    statement
        .sides
        .iter()
        .flat_map(Expression::symbols)
        .all(|symbol| matches!(symbol.name.as_str(), "x" | "n" | "i" | "f"))
        && !statement
            .sides
            .iter()
            .flat_map(Expression::parts)
            .any(|part| matches!(part.form, Form::Measured(..)))
}

/// A number that is a whole side has most likely lost its unit, unless it is 1.
fn as_side(part: &Expression, term: Term, is_alone: bool) -> Option<Term> {
    match term.is_bare && is_alone {
        true => (part.constant() == Some(1.0)).then(|| term.marked(Sign::PureSide)),
        false => Some(term),
    }
}

impl Builder<'_> {
    fn group(&mut self, role: Role, terms: Vec<(usize, Term)>, marks: Marks, relations: Vec<Relation>) {
        if terms.len() > 1 && terms.iter().any(|(_, term)| term.has_symbols) {
            self.equation.groups.push(Group { role, terms, marks, relations });
        }
    }

    /// The terms of a sum that are understood.
    fn terms<'e>(&mut self, sum: &'e Expression) -> Vec<(&'e Expression, Term)> {
        let parts = sum.terms();
        let mut is_integrand = false;
        let last = parts.len() - 1;
        let term = |(index, part): (usize, &'e Expression)| {
            let before = self.open_integrals;
            let term = self.product(part);
            // The `dx` of `∫ a + b dx` is that of both terms.
            is_integrand |= self.open_integrals > before
                && index < last
                && parts[index + 1..].iter().any(|later| later.parts().any(Expression::is_differential));
            let mut term = term.filter(|_| !is_integrand)?;
            let is_constant_of_integration =
                index == last && index > 0 && part.symbol().is_some_and(|own| own.name == "C");
            let value = part.constant().map(f64::abs);
            if is_constant_of_integration || value == Some(0.0) {
                return None;
            }
            term.span = Span::new(
                part.span.start.saturating_sub(self.origin),
                part.span.end.saturating_sub(self.origin),
            );
            term.marks = term.marks.with_if(
                term.is_bare && last > 0,
                if value == Some(1.0) { Sign::One } else { Sign::Integer },
            );
            let letters = part.span.of(self.source).trim_end_matches(['^', '2', '{', '}']).replace("_i", "");
            let is_word = letters.len() > 1
                && letters.starts_with(char::is_uppercase)
                && letters.bytes().all(|byte| byte.is_ascii_alphabetic());
            term.marks = term.marks.with_if(is_word, Sign::MayBeWord);
            term.marks = term.marks.with_if(
                term.marks.has(Sign::Coefficient)
                    && term.powers.symbols.len() == 1
                    && !part.parts().any(Expression::is_pi),
                Sign::LoneCoefficient,
            );
            Some((part, term))
        };
        parts.iter().copied().enumerate().filter_map(term).collect()
    }

    /// A sum inside a term has the dimension of its simplest term.
    fn sum(&mut self, sum: &Expression) -> Option<Term> {
        let terms: Vec<(usize, Term)> = self.terms(sum).into_iter().map(|(_, term)| (0, term)).collect();
        // The numbers of `(5 - 2)` have been put in for something.
        let is_put_in = terms.len() == sum.terms().len() && terms.iter().all(|(_, term)| term.is_bare);
        let simplicity = |term: &&Term| {
            (
                term.hides_unit,
                term.marks.has(Sign::Integer),
                term.marks.has(Sign::Likely),
                term.powers.symbols.len(),
            )
        };
        let model = terms.iter().map(|(_, term)| term).min_by_key(simplicity).cloned();
        let has_symbols = terms.iter().any(|(_, term)| term.has_symbols);
        // In `(V - 2)^2 = V`, values have been put in.
        let has_integer = terms.iter().any(|(_, term)| term.marks.has(Sign::Integer));
        self.group(Role::Terms, terms, self.marks.with(Sign::Nested), Vec::new());
        model.map(|model| Term {
            hides_unit: model.hides_unit || is_put_in,
            is_bare: is_put_in,
            is_compound: true,
            marks: model.marks.with_if(has_integer && has_symbols, Sign::Likely),
            has_symbols,
            ..model
        })
    }

    /// Notes that each term of `inside` is a pure number.
    fn pure(&mut self, inside: &Expression, role: Role, sign: Sign) -> Option<Term> {
        let terms =
            self.terms(inside).into_iter().filter(|(_, term)| !term.is_bare).map(|(_, term)| (1, term));
        let terms = [(0, Term::number())].into_iter().chain(terms).collect();
        // `sin t` and `e^{-x}` are written with the unit of the variable understood.
        let is_variable =
            inside.symbols().all(|symbol| matches!(symbol.name.as_str(), "t" | "x" | "y" | "z"));
        self.group(role, terms, self.marks.with(sign).with_if(is_variable, Sign::LoneVariable), Vec::new());
        Some(Term { is_bare: !inside.has_symbols(), ..Term::default() })
    }

    fn symbol(&mut self, symbol: &Symbol, is_applied: bool) -> Term {
        let (name, names) = (Name::of(&symbol.name), &mut self.equation.names);
        let marks = Marks::default()
            .with_if(name.is_tensor, Sign::Tensor)
            .with_if(name.text.contains(VECTOR), Sign::Vector);
        // `x'(t)` may be a derivative, and `f̃(ω)` a transform.
        let marks =
            marks.with_if(is_applied && (name.dress == Dress::Primed || name.may_be_scaled()), Sign::Likely);
        let index = names.iter().position(|known| known.key == name.key).unwrap_or_else(|| {
            names.push(name);
            names.len() - 1
        });
        let span = Span::new(
            symbol.span.start.saturating_sub(self.origin),
            symbol.span.end.saturating_sub(self.origin),
        );
        self.equation.uses.push(Use {
            name: index,
            span,
            is_applied,
            is_change: symbol.name.starts_with('Δ'),
        });
        Term {
            powers: Powers { symbols: vec![(index, 1.0)], ..Powers::default() },
            marks,
            has_symbols: true,
            ..Term::default()
        }
    }

    /// `None` if its dimension cannot be told. Its parts are visited all the same.
    fn product(&mut self, part: &Expression) -> Option<Term> {
        match &part.form {
            Form::Number(number) => {
                let is_bracketed = part.span.of(self.source).ends_with(')') && number.value.fract() == 0.0;
                let is_plain = [0.5, 1.0, 2.0].contains(&number.value) || number.value.fract() != 0.0;
                let term = Term {
                    hides_unit: !number.is_coefficient() || is_bracketed,
                    has_number: number.value != 1.0 && !part.is_pi(),
                    ..Term::number()
                };
                Some(if is_plain { term } else { term.marked(Sign::Coefficient) })
            }
            Form::Symbol(symbol) => Some(self.symbol(symbol, false)),
            Form::Measured(_, unit) => Some(Term::of_unit(unit.sure_dimension()?).marked(Sign::Measured)),
            Form::Negated(operand) | Form::Call(Function::Absolute, operand) => self.product(operand),
            Form::Call(Function::Logarithm(_) | Function::CommonLogarithm, argument) => {
                // `ln p` leaves out the standard pressure.
                let is_ratio =
                    argument.factors().iter().any(|factor| factor.power < 0.0 && factor.base.has_symbols());
                if is_ratio && argument.symbols().count() > 1 && self.logarithms == 1 {
                    return self.pure(argument, Role::Argument, Sign::Logarithm);
                }
                self.product(argument);
                Some(Term::default())
            }
            Form::Call(_, argument) => self.pure(argument, Role::Argument, Sign::Argument),
            Form::Binary(Operator::Add | Operator::Subtract, _) => self.sum(part),
            Form::Binary(Operator::Raise, sides) => self.power(&sides[0], &sides[1]),
            Form::Binary(operator, sides) => {
                let (left, right) = (self.product(&sides[0]), self.product(&sides[1]));
                // The 192 of `PL^3/192EI` comes from geometry.
                let is_whole = |factor: &Factor<'_>| {
                    factor.base.written_number().is_none_or(|own| {
                        own.value.fract() == 0.0 && own.value < 1000.0 && own.value % 50.0 != 0.0
                    })
                };
                let is_geometric = *operator == Operator::Divide
                    && part.symbols().count() > 3
                    && sides[1].factors().iter().all(is_whole);
                let right = right.map(|own| Term {
                    hides_unit: own.hides_unit && !(is_geometric && own.has_symbols),
                    ..own
                });
                left?.times(right?, if *operator == Operator::Divide { -1.0 } else { 1.0 })
            }
            Form::Operation(operation, operands) => self.operation(*operation, operands),
        }
    }

    fn power(&mut self, base: &Expression, exponent: &Expression) -> Option<Term> {
        let own = self.product(base);
        if let Some(power) = exponent.constant() {
            // The 3 of `3^2 m` has been put in for something.
            let own = own.map(|own| Term {
                hides_unit: own.hides_unit || base.is_lone() && !base.is_pi() && power > 1.0,
                ..own
            });
            return Term::number().times(own?, power);
        }
        let is_exponential = !base.has_symbols();
        // The `nt` of compound interest counts periods, and a letter alone may be a label.
        if is_exponential && exponent.has_symbols() {
            self.pure(exponent, Role::Exponent, Sign::Exponent);
        } else {
            self.product(exponent);
        }
        // `10^{-pH}` brings back the unit that its logarithm left out.
        own.filter(|own| own.powers.is_pure() && base.constant() != Some(10.0)).map(|_| Term::default())
    }

    fn operation(&mut self, operation: Operation, operands: &[Expression]) -> Option<Term> {
        match (operation, operands) {
            (Operation::Nabla, _) => Some(Term::of_unit(Dimension::new(&[-1])).marked(Sign::Nabla)),
            (Operation::Differential, []) => Some(Term::default().marked(Sign::Differential)),
            (Operation::Differential, [of]) => {
                self.differentials += 1;
                Some(Term { is_compound: true, ..self.product(of)?.marked(Sign::Differential) })
            }
            (Operation::Integral { .. }, [integrand]) => {
                let before = self.differentials;
                let own = self.product(integrand);
                let is_closed = self.differentials - before
                    > 2 * integrand.parts().filter(|part| is_derivative(part)).count();
                self.open_integrals += usize::from(!is_closed);
                own.map(|own| if is_closed { own } else { own.marked(Sign::NoDifferential) })
            }
            (Operation::Likely, [reading]) => {
                let (outer, inner) = (self.marks, self.marks.with(Sign::Likely));
                self.marks = inner;
                let own = self.product(reading);
                self.marks = outer;
                Some(own?.marked(Sign::Likely))
            }
            (Operation::Aggregate | Operation::PlusMinus, [operand]) => self.product(operand),
            (Operation::Function, [argument]) => self.pure(argument, Role::Argument, Sign::Argument),
            (Operation::Applied, [function, arguments]) => {
                let own = match function.symbol() {
                    Some(symbol) => Some(self.symbol(symbol, true)),
                    None => self.product(function),
                };
                self.product(arguments);
                own.map(|own| Term { has_number: own.has_number || arguments.is_lone(), ..own })
            }
            (Operation::AppliedOrTimes, [function, bracket]) => {
                // As an argument, the bracket of `i(t + T)^2` leaves its power to the symbol.
                let power = match &bracket.form {
                    Form::Binary(Operator::Raise, sides) => sides[1].constant().unwrap_or(1.0),
                    _ => 1.0,
                };
                let (own, bracket) = (self.product(function), self.product(bracket));
                let (own, bracket) = (own?, bracket?);
                let optional = (
                    bracket.as_applied()?.times(&own.powers, 1.0 - power)?,
                    own.powers.symbols.iter().map(|&(name, _)| name).collect(),
                );
                own.times(bracket, 1.0)?
                    .times(Term { brackets: Some(optional.into()), ..Term::default() }, 1.0)
                    .map(|term| term.marked(Sign::MaybeCall))
            }
            _ => {
                operands.iter().for_each(|operand| drop(self.product(operand)));
                None
            }
        }
    }
}

/// `dx/dt`, whose differentials are none of an integral's.
fn is_derivative(part: &Expression) -> bool {
    let is_differential = |side: &Expression| matches!(&side.form, Form::Operation(Operation::Differential, of) if !of.is_empty());
    matches!(&part.form, Form::Binary(Operator::Divide, sides) if sides.iter().all(is_differential))
}
