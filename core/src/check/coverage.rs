//! Which equations are checked. Slips are planted in each, and it counts only if every one of them is reported.

use super::Analysis;
use super::on_purpose::is_near_talk_of_mistakes;
use super::scopes::Scope;
use crate::math::formula::Statement;
use crate::math::tree::{Expression, Form, Operation};
use crate::model::planting::{Aspect, Outcome, Planted, bearing_parts, slips_for};
use crate::model::{Binding, Ground, Rehearsal, algebra};
use crate::read::Passage;
use crate::read::chains::{Chain, chains};
use crate::read::silences::Silences;
use crate::{Code, Diagnostic, Dimension, Severity, Span};

/// Why a slip in an equation may go unreported.
#[derive(Clone, Debug)]
pub(crate) enum Gap {
    /// It gives a value, and claims nothing. It is not counted as an equation.
    Given,
    Silenced,
    TurnedOff(Code),
    NearMistakes,
    /// It has a hint, so it may be wrong already.
    Doubted,
    Unread(Span),
    /// No declaration settles whether this is, say, a function or a product.
    TwoReadings(Span),
    /// Where it starts or ends is in doubt.
    Unbounded,
    /// It has no two terms to compare.
    OneTerm,
    PureNumbers,
    /// A symbol, by its name, with the best guess at it.
    Unknown(String, Option<Dimension>),
    /// A slip in this symbol is missed, though the text seems to say what all of them are.
    Undeclared(Span),
    /// A slip in this symbol is missed, though all are declared.
    Unnoticed(Span),
    /// Nothing bears out the numbers of this side. The name is that of a symbol with no value.
    Unworked(Span, Option<String>),
    /// Nothing bears out the unit of this side.
    Unitless(Span),
    /// This result has no unit, and would pass with another power of ten.
    Unscaled(Span),
}

/// One equation, and what is known to be right in it.
#[derive(Clone, Debug)]
pub(crate) struct Coverage {
    pub span: Span,
    /// Each place of a symbol that bears on it, with its name and its meaning.
    pub symbols: Vec<(Span, String, Option<Binding>)>,
    /// Those in which every planted slip is reported.
    pub verified: Vec<Aspect>,
    pub gap: Option<Gap>,
}

impl Coverage {
    fn is_declared(&self) -> bool {
        self.symbols
            .iter()
            .all(|(.., own)| own.as_ref().is_some_and(|own| own.reason.ground == Ground::Declared))
    }
}

/// An equation while it is tried.
struct Trial {
    found: Coverage,
    sides: Vec<Span>,
    planted: Vec<Planted>,
    /// Those that it is made of, each with the start of its block.
    statements: Vec<(usize, Statement)>,
    /// The first part that has two readings.
    doubtful: Option<Span>,
    is_given: bool,
    /// Whether all its other terms are zero.
    is_one_term: bool,
    /// A symbol of its formula that has no value.
    unvalued: Option<String>,
}

/// `m = 2 kg`, and `x = y = 0`.
fn only_gives_value(chain: &Chain<'_>) -> bool {
    let is_name = |side: &Expression| match &side.form {
        Form::Operation(Operation::Applied, parts) => parts[0].symbol().is_some(),
        Form::Operation(Operation::Unread, parts) => parts.is_empty(),
        _ => side.symbol().is_some(),
    };
    let mut values = chain.sides.iter().filter(|side| !is_name(side.expression));
    matches!((values.next(), values.next()), (Some(value), None) if !value.expression.has_symbols())
}

/// The first thing in it that is not understood.
fn unread(chain: &Chain<'_>) -> Option<Gap> {
    let source = chain.start.source();
    // Words before a whole calculation only name it.
    let is_label = chain.sides.len() > 2 && chain.sides[0].expression.children().is_empty();
    let terms = chain.sides[usize::from(is_label)..].iter().flat_map(|side| side.expression.terms());
    let mut all = terms.flat_map(|term| bearing_parts(term).into_iter().map(move |(part, _)| (term, part)));
    let (term, part) = all.find(|(_, part)| part.is_unread())?;
    // An edge that is in doubt is marked by a second part in the place of the first or the last.
    let is_doubled = term
        .parts()
        .any(|other| !other.is_unread() && other.children().is_empty() && other.span.overlaps(part.span));
    let is_edge =
        part.children().is_empty() && is_doubled || !term.span.of(source).contains(char::is_alphanumeric);
    Some(match part.span.of(source).contains(char::is_alphabetic) {
        _ if is_edge => Gap::Unbounded,
        true => Gap::Unread(part.span),
        false => Gap::Unread(term.span),
    })
}

impl Trial {
    fn of(chain: &Chain<'_>, passages: &[Passage<'_>], starts: &[usize]) -> Self {
        let sides: Vec<&Expression> = chain.sides.iter().map(|side| side.expression).collect();
        let blocks = chain.sides[0].block..=chain.sides[chain.sides.len() - 1].block;
        let mut statements = Vec::new();
        for (passage, &start) in passages[blocks.clone()].iter().zip(&starts[blocks]) {
            let all = passage.statements();
            let from = all.partition_point(|own| own.span.end <= chain.span.start);
            let own = all[from..].iter().take_while(|own| own.span.start < chain.span.end);
            statements.extend(own.map(|own| (start, own.clone())));
        }
        let parts: Vec<&Expression> =
            sides.iter().flat_map(|side| bearing_parts(side)).map(|own| own.0).collect();
        let symbols =
            parts.iter().filter_map(|part| part.symbol()).map(|own| (own.span, own.name.clone(), None));
        let doubtful = parts.iter().find(|part| matches!(part.form, Form::Operation(Operation::Likely, _)));
        let found = Coverage {
            span: chain.span,
            symbols: symbols.collect(),
            verified: Vec::new(),
            gap: unread(chain),
        };
        let is_given = only_gives_value(chain) && !chain.is_concluded();
        let terms = sides.iter().flat_map(|side| side.terms()).filter(|term| term.constant() != Some(0.0));
        let (is_one_term, planted) = (terms.count() < 2, slips_for(&sides, chain.start.source()));
        Self {
            found,
            sides: sides.iter().map(|side| side.span).collect(),
            planted,
            statements,
            doubtful: doubtful.map(|part| part.span),
            is_given,
            is_one_term,
            unvalued: None,
        }
    }

    fn outcomes(&self, aspect: Aspect) -> impl Iterator<Item = Outcome> {
        self.planted.iter().filter(move |slip| slip.aspect == aspect).map(Planted::outcome)
    }

    fn is_verified(&self, aspect: Aspect) -> bool {
        self.outcomes(aspect).any(|own| own == Outcome::Warning)
            && self.outcomes(aspect).all(|own| own >= Outcome::Harmless)
    }

    /// What the slips that were not reported show to be missing.
    fn gap(&self) -> Option<Gap> {
        let is_open = |slip: &&Planted| {
            slip.aspect != Aspect::Sign && !slip.is_settled() && !self.found.verified.contains(&slip.aspect)
        };
        let Some(slip) = self.planted.iter().find(is_open) else {
            let is_idle = self.found.verified.iter().all(|own| *own == Aspect::Sign);
            let is_pure = self.outcomes(Aspect::Dimension).next().is_some();
            return is_idle.then_some(if is_pure { Gap::PureNumbers } else { Gap::OneTerm });
        };
        let side = self.sides.iter().copied().find(|side| side.overlaps(slip.at)).unwrap_or(slip.at);
        let unsure =
            self.found.symbols.iter().filter(|(.., own)| own.as_ref().is_none_or(|own| !own.is_sure));
        let least_known =
            unsure.rev().max_by_key(|(.., own)| (own.is_none(), own.as_ref().map(|own| own.reason.ground)));
        Some(match slip.aspect {
            Aspect::Dimension if self.is_one_term => Gap::OneTerm,
            Aspect::Dimension if let Some(span) = self.doubtful => Gap::TwoReadings(span),
            Aspect::Dimension if let Some((_, name, guess)) = least_known => {
                Gap::Unknown(name.clone(), guess.as_ref().map(|own| own.dimension))
            }
            Aspect::Dimension if self.found.is_declared() => Gap::Unnoticed(slip.at),
            Aspect::Dimension => Gap::Undeclared(slip.at),
            Aspect::Digits => Gap::Unworked(side, self.unvalued.clone()),
            _ if self.outcomes(Aspect::Unit).next().is_none() => Gap::Unscaled(side),
            _ => Gap::Unitless(side),
        })
    }
}

impl Analysis<'_> {
    /// Tries the slips of one scope on its values and its algebra.
    fn trials(&self, scope: &Scope, span: Span) -> Vec<Trial> {
        let passages = self.passages(scope.blocks.iter().copied());
        let starts: Vec<usize> =
            scope.blocks.iter().map(|&index| self.document.blocks()[index].span.start).collect();
        let (chains, mut trials) = (chains(&passages), Vec::new());
        for (at, chain) in chains.iter().enumerate() {
            if chain.span.meets(span) && chain.sides[1..].iter().any(|side| side.link.is_equality()) {
                let trial = Trial::of(chain, &passages, &starts);
                let signs = trial.planted.iter().filter(|slip| slip.aspect == Aspect::Sign);
                signs.for_each(|slip| algebra::rehearse(&chains, at, slip));
                trials.push(trial);
            }
        }
        if trials.iter().flat_map(|trial| &trial.planted).next().is_none() {
            return trials;
        }
        let mut planted: Vec<&Planted> = trials.iter().flat_map(|trial| &trial.planted).collect();
        planted.retain(|slip| slip.aspect != Aspect::Sign);
        planted.sort_by_key(|slip| slip.at);
        let wants = &self.manuscript.memo.works(self, false, [(scope, &[][..])].into_iter())[0].wants;
        let sheet =
            self.worksheet(scope, &self.inherited(scope, wants)).rehearse(&passages, &chains, &planted);
        for trial in &mut trials {
            let own = &sheet.calculations
                [sheet.calculations.partition_point(|own| own.span.end <= trial.found.span.start)..];
            let inputs = own
                .iter()
                .take_while(|own| own.span.start < trial.found.span.end)
                .flat_map(|own| &own.inputs);
            let mut unvalued = inputs.filter(|(name, index)| sheet.value_of(name, *index).is_none());
            trial.unvalued = unvalued.next().map(|(name, _)| name.clone());
        }
        trials
    }

    /// What keeps a fault that is found from being a warning.
    fn hush(&self, found: &Coverage, silences: &Silences) -> Option<Gap> {
        let source = self.document.source;
        let working = || Code::ALL.into_iter().filter(|code| code.is_of_working());
        if silences.at(found.span).any(|own| working().any(|code| own.names(code, source))) {
            return Some(Gap::Silenced);
        }
        let needed = found.verified.iter().flat_map(|aspect| match aspect {
            Aspect::Dimension | Aspect::Unit => &[Code::StepDimension][..],
            Aspect::Digits | Aspect::Size => &[Code::StepValue, Code::ValueMismatch],
            Aspect::Sign => &[],
        });
        let is_off = |code: &&Code| {
            let weighed = self.settings.weigh(Diagnostic::warning(**code, found.span, ""));
            weighed.is_none_or(|own| own.severity == Severity::Hint)
        };
        let is_exact = found.verified.iter().all(|own| *own == Aspect::Dimension) && found.is_declared();
        let may_be_on_purpose = || {
            !found.verified.is_empty()
                && !is_exact
                && self.manuscript.question.is_none()
                && is_near_talk_of_mistakes(source, found.span)
        };
        needed
            .into_iter()
            .find(is_off)
            .copied()
            .map(Gap::TurnedOff)
            .or(may_be_on_purpose().then_some(Gap::NearMistakes))
    }

    /// That of each equation that meets `span`, in order.
    pub(crate) fn coverage(&self, span: Span) -> Vec<Coverage> {
        let scopes: Vec<Scope> = self.scopes_in(span).collect();
        let mut trials: Vec<Trial> = scopes.iter().flat_map(|scope| self.trials(scope, span)).collect();
        trials.sort_by_key(|trial| trial.found.span);
        let Some(reach) = trials.iter().map(|trial| trial.found.span).reduce(Span::to) else {
            return Vec::new();
        };
        let tried = trials.iter().filter(|trial| !trial.is_given && trial.found.gap.is_none());
        let rehearsals = tried.flat_map(|Trial { statements, planted, .. }| {
            statements.iter().map(move |(origin, statement)| Rehearsal {
                statement,
                origin: *origin,
                planted,
            })
        });
        let model = self.manuscript.model();
        model.rehearse(self.text, &rehearsals.collect::<Vec<_>>(), self.document.source);
        let mut bindings = model.bindings(self.text, reach);
        bindings.sort_by_key(|own| own.place);
        let mut faults: Vec<Diagnostic> = self.faults(&scopes, reach, false);
        faults.retain(|fault| fault.code.is_of_working());
        faults.sort_by_key(|fault| fault.span);
        let silences = Silences::of(self.document);
        let finished = |mut trial: Trial| {
            for (span, _, binding) in &mut trial.found.symbols {
                *binding = bindings
                    .binary_search_by_key(span, |own| own.place.span)
                    .ok()
                    .map(|at| bindings[at].clone());
            }
            let span = trial.found.span;
            let own = &faults[faults.partition_point(|fault| fault.span.end <= span.start)..];
            let own = own.iter().take_while(|fault| fault.span.start < span.end);
            let worst =
                own.filter_map(|fault| self.settings.weigh(fault.clone())).map(|fault| fault.severity).max();
            let aspects = [Aspect::Dimension, Aspect::Digits, Aspect::Size, Aspect::Unit, Aspect::Sign];
            trial.found.verified = aspects.into_iter().filter(|&own| trial.is_verified(own)).collect();
            let is_given = trial.is_given && !trial.found.verified.contains(&Aspect::Digits);
            let gap = match worst {
                Some(Severity::Hint) | None if is_given => Some(Gap::Given),
                _ if let Some(hush) = self.hush(&trial.found, &silences) => Some(hush),
                Some(Severity::Hint) => Some(Gap::Doubted),
                Some(_) => None,
                None => trial.found.gap.take().or_else(|| trial.gap()),
            };
            let is_said =
                worst.is_none() && !matches!(gap, Some(Gap::Unread(_) | Gap::Unbounded | Gap::Silenced));
            trial.found.verified.retain(|_| is_said);
            Coverage { gap, ..trial.found }
        };
        trials.into_iter().map(finished).collect()
    }
}
