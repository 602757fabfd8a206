//! The grammar of unit expressions.
//!
//! ```text
//! expression = [number] [product] { ("/" | "per") [number] product | "*" product }
//! product    = factor { [" " | "·" | "." | "-"] factor }
//! factor     = ["square" | "cubic" | "√"] (word | "(" expression ")" | \frac{expression}{expression}) [power]
//! ```

use super::Notation;
use super::ambiguity::When;
use super::fault::Fault;
use super::reading::Context;
use super::{Atom, Dimension, Power, TABLE, Term, Unit};
use crate::number::{read_number, starts_literal};
use crate::syntax::{Cursor, Kind, Token};
use crate::{Code, Diagnostic, Span};

const DEEPEST_NESTING: usize = 16;
const MOST_TERMS: usize = 32;

pub(super) type Parsed<T> = Result<T, Fault>;

pub(super) struct Parser<'t> {
    pub cursor: Cursor<'t>,
    pub notation: &'t Notation,
    context: Context,
    /// The branch to take at each fork, in the order they are met.
    picks: &'t [usize],
    /// How many branches each fork had.
    pub forks: Vec<usize>,
    pub is_irregular: bool,
    pub is_miscased: bool,
    /// How many of the forks were between standard spellings.
    pub standard_forks: usize,
    /// While reading below a line, the dimension of what stands first above it.
    pub above: Option<Dimension>,
    depth: usize,
}

pub(super) fn is_per(token: &Token<'_>) -> bool {
    (token.kind == Kind::Slash && !token.is_no_unit())
        || token.is_any(&["per", r"\per"])
        || is_foreign_per(token)
}

pub(super) fn is_foreign_per(token: &Token<'_>) -> bool {
    token.is_any(&["pro", "par", "por"])
}

pub(super) fn leading_power(token: &Token<'_>) -> Option<f64> {
    match token.kind {
        Kind::Root => token.text.parse::<f64>().ok().map(f64::recip),
        _ if token.is_any(&["square", "sq", r"\square"]) => Some(2.0),
        _ if token.is_any(&["cubic", "cu", r"\cubic"]) => Some(3.0),
        _ if token.is_any(&["inverse", "reciprocal"]) => Some(-1.0),
        _ => token.is("root").then_some(0.5),
    }
}

impl<'t> Parser<'t> {
    pub(super) fn new(
        cursor: Cursor<'t>,
        notation: &'t Notation,
        context: Context,
        picks: &'t [usize],
    ) -> Self {
        Self {
            cursor,
            notation,
            context,
            picks,
            forks: Vec::new(),
            is_irregular: false,
            is_miscased: false,
            standard_forks: 0,
            above: None,
            depth: 0,
        }
    }

    /// Whether what follows may be prose. Inside brackets or a package's command it may not.
    pub(super) fn in_prose(&self) -> bool {
        self.context == Context::Prose && self.depth <= 1 && !self.cursor.peek().is_declared_unit()
    }

    /// Whether a bracketed unit can be read at `cursor`, and where it ends.
    pub(super) fn end_of_bracket(&self, cursor: Cursor<'t>) -> Option<Cursor<'t>> {
        let mut trial =
            Self { depth: self.depth.max(1), ..Self::new(cursor, self.notation, Context::Whole, &[]) };
        trial.primary().ok().map(|_| trial.cursor)
    }

    pub(super) fn fork(&mut self, branches: usize) -> usize {
        self.forks.push(branches);
        self.picks.get(self.forks.len() - 1).copied().unwrap_or(0)
    }

    pub(super) fn fault<T>(&self, span: Span, complaint: &'static str) -> Parsed<T> {
        Err(Fault::Complaint(span, complaint))
    }

    pub(super) fn unit(&mut self) -> Parsed<Unit> {
        let start = self.cursor;
        let mut terms = self.expression()?;
        let span = self.cursor.span_since(start);
        if let [Term { atom: Atom::Named(_), power: Power::ONE }] = terms[..] {
            let mut words =
                start.tokens()[start.at..self.cursor.at].iter().filter(|token| token.kind == Kind::Word);
            if let (Some(word), None) = (words.next(), words.next())
                && let Some(reading) = self.ambiguous(&word.text, |when| when == When::Alone)
            {
                terms = reading;
            }
        }
        if self.context == Context::Whole {
            let mut rest = self.cursor;
            rest.eat(Kind::Period);
            rest.skip_while(Token::is_break);
            if rest.kind() != Kind::End {
                return self.fault(rest.peek().span, "cannot be part of a unit here");
            }
        }
        read_pound_as_force(&mut terms);
        Unit::from_terms(terms).map_or_else(|| self.fault(span, "is too large or too small a unit"), Ok)
    }

    fn expression(&mut self) -> Parsed<Vec<Term>> {
        self.depth += 1;
        if self.depth > DEEPEST_NESTING {
            return self.fault(self.cursor.span_here(), "is nested too deeply for a unit");
        }
        let mut terms = Vec::with_capacity(4);
        if !is_per(self.cursor.peek()) || self.word_at(self.cursor).is_some() {
            self.numbered_product(&mut terms, true)?;
        }
        let mut after_solidus = false;
        loop {
            self.pass_abbreviation_point();
            if self.continues_below(&terms) {
                let outer = self.above;
                self.above = outer.or(terms.first().map(|term| term.atom.measure().dimension));
                let mut below = Vec::new();
                self.pass_per();
                // siunitx's `\per` takes one unit, not the whole product after it.
                let is_macro = self.cursor.back(1).is(r"\per");
                if is_macro {
                    below = self.factor()?
                } else {
                    self.numbered_product(&mut below, false)?
                }
                self.above = outer;
                terms.extend(self.raised(below, -1.0)?);
                after_solidus = !is_macro;
                if is_macro && self.continues_product(&terms) {
                    self.product(&mut terms)?;
                }
            } else if self.continues_with(Kind::Times) {
                self.cursor.bump();
                let mut more = Vec::new();
                self.product(&mut more)?;
                // Calculators put the `K` of `J/kg*K` above the line; most people mean it below.
                after_solidus = after_solidus && self.fork(2) == 0;
                terms.extend(if after_solidus { self.raised(more, -1.0)? } else { more });
            } else {
                self.depth -= 1;
                return Ok(terms);
            }
            self.check_length(&terms)?;
        }
    }

    /// Passes `/`, `per`, `-per-` or the `a` of `15 L a day`.
    fn pass_per(&mut self) {
        self.cursor.eat(Kind::Minus);
        if self.cursor.bump().kind == Kind::Word {
            self.cursor.eat_if(|token| token.is_glued(Kind::Minus));
        }
    }

    fn check_length(&self, terms: &[Term]) -> Parsed<()> {
        if terms.len() > MOST_TERMS {
            self.fault(self.cursor.span_here(), "makes the unit too long")
        } else {
            Ok(())
        }
    }

    /// A product with an optional number in front: `100 km`, `10^-3 m`, or the `1` of `1/s`.
    fn numbered_product(&mut self, terms: &mut Vec<Term>, is_first: bool) -> Parsed<()> {
        let start = self.cursor;
        let numeral =
            starts_literal(start).then(|| read_number(&mut self.cursor, self.notation.decimal)).flatten();
        let Some(numeral) = numeral else { return self.product(terms) };
        let number = match numeral.read() {
            Ok(number) if number.value > 0.0 => number.value,
            Ok(_) => return self.fault(numeral.span, "cannot be a factor of a unit"),
            Err(fault) => {
                return Err(Fault::Worded(Diagnostic { code: Code::UnitUnreadable, ..fault }.into()));
            }
        };
        if number != 1.0 {
            terms.push(Atom::Number(number).into());
        }
        let is_bare_factor = is_first && (number == 1.0 || start.nth(1).kind == Kind::Caret);
        if is_bare_factor && (is_per(self.cursor.peek()) || self.cursor.peek().ends_clause()) {
            return Ok(());
        }
        self.cursor.eat_if(|token| matches!(token.kind, Kind::Dot | Kind::Times));
        self.product(terms)
    }

    fn product(&mut self, terms: &mut Vec<Term>) -> Parsed<()> {
        terms.extend(self.factor()?);
        while self.continues_product(terms) {
            self.cursor.eat_if(|token| matches!(token.kind, Kind::Dot | Kind::Period | Kind::Minus));
            terms.extend(self.factor()?);
            self.check_length(terms)?;
        }
        Ok(())
    }

    fn factor(&mut self) -> Parsed<Vec<Term>> {
        let leading = leading_power(self.cursor.peek());
        if leading.is_some() {
            self.cursor.bump();
            self.cursor.eat_if(|token| token.is_glued(Kind::Period) || token.is_glued(Kind::Minus));
        }
        let is_word = self.cursor.kind() == Kind::Word;
        let mut terms = self.primary()?;
        self.pass_abbreviation_point();
        if let Some(power) = self.trailing_power(&terms)? {
            // The power of a run-together word belongs to its last unit.
            let raised = terms.split_off(if is_word { terms.len().saturating_sub(1) } else { 0 });
            terms.extend(self.raised(raised, power)?);
        }
        match leading {
            Some(power) => self.raised(terms, power),
            None => Ok(terms),
        }
    }

    fn primary(&mut self) -> Parsed<Vec<Term>> {
        match self.cursor.kind() {
            Kind::Word => self.word(),
            Kind::Open => self.enclosed(Kind::Close),
            Kind::OpenGroup => self.enclosed(Kind::CloseGroup),
            Kind::Fraction if self.cursor.nth(1).kind == Kind::OpenGroup => {
                self.cursor.bump();
                let mut terms = self.enclosed(Kind::CloseGroup)?;
                if self.cursor.kind() != Kind::OpenGroup {
                    return self.fault(self.cursor.span_here(), "should be the lower half of a fraction");
                }
                let below = self.enclosed(Kind::CloseGroup)?;
                terms.extend(self.raised(below, -1.0)?);
                Ok(terms)
            }
            _ if self.cursor.peek().ends_clause() && self.cursor.at > 0 => {
                self.fault(self.cursor.back(1).span, "needs a unit after it")
            }
            _ => self.fault(self.cursor.span_here(), "stands where a unit should"),
        }
    }

    fn enclosed(&mut self, close: Kind) -> Parsed<Vec<Term>> {
        let open = self.cursor.bump();
        let terms = self.expression()?;
        match self.cursor.kind() {
            kind if kind == close => self.cursor.at += 1,
            Kind::End | Kind::Line | Kind::Paragraph => return self.fault(open.span, "is never closed"),
            _ => return self.fault(self.cursor.span_here(), "cannot be part of a unit here"),
        }
        Ok(terms)
    }

    fn raised(&self, mut terms: Vec<Term>, power: f64) -> Parsed<Vec<Term>> {
        for term in &mut terms {
            match Power::of(term.power.value() * power).filter(|&power| power != Power::ZERO) {
                Some(power) => term.power = power,
                None => {
                    let end = self.cursor.tokens()[..self.cursor.at]
                        .iter()
                        .rfind(|token| token.kind != Kind::CloseGroup);
                    let complaint =
                        "is no power for a unit: it must be a simple fraction, not zero, up to 100";
                    return self.fault(end.map_or(Span::default(), |token| token.span), complaint);
                }
            }
        }
        Ok(terms)
    }
}

/// A pound or an ounce is a force in a torque or a work (`ft-lb`, `oz-in`) and in a pressure (`lb/in^2`).
fn read_pound_as_force(terms: &mut [Term]) {
    let is_length = |term: Option<&Term>, power: i32| {
        term.is_some_and(|term| {
            term.power == Power::whole(power) && (term.atom.is("ft") || term.atom.is("in"))
        })
    };
    for index in 0..terms.len() {
        let (before, after) = (index.checked_sub(1).map(|at| &terms[at]), terms.get(index + 1));
        let is_torque = is_length(before, 1) || (terms.len() == 2 && is_length(after, 1));
        let is_pressure = terms.len() == 2 && is_length(after, -2);
        let force = match &terms[index] {
            term if term.power != Power::ONE => None,
            term if term.atom.is("lb") && (is_torque || is_pressure) => TABLE.symbol("lbf"),
            term if term.atom.is("oz") && is_torque => TABLE.symbol("ozf"),
            _ => None,
        };
        if let Some(force) = force {
            terms[index].atom = Atom::Named(force);
        }
    }
}
