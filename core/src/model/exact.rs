//! Terms whose symbols are all certain are compared exactly. Declarations allow no excuse. Values, units and nouns
//! beside an equation allow those of [`super::excuses`].

use rustc_hash::FxHashSet;

use super::binding::{Binding, Ground, Place, Reason};
use super::equation::{Group, Role};
use super::excuses::{is_conventional, is_in_gravities, is_per_kilogram, is_per_mole, unwritten};
use super::finding::{Certainty, Finding};
use super::givens::{self, Doubt, Givens};
use super::laws;
use super::packed::Packed;
use super::part::{Part, Source, Stated};
use super::repair::{Repair, mends, only};
use super::suspicion::{Judge, Support};
use super::term::{Powers, Term};
use super::weights::{Sign, WEIGHTS};
use crate::Dimension;
use crate::read::conventions::Conventions;
use crate::read::descriptions::Wording;
use crate::units::Power;

/// How many of the terms that agree an odd one is held against.
const MOST_MODELS: usize = 4;
/// Where fewer letters are named, a misread noun is as likely as a slip.
const FEWEST_NAMED: usize = 3;
/// How likely a reading of the subject must be to take sides.
const LEAST_SUITING: f32 = 0.25;

/// The dimension of a term with its brackets taken as factors, and as arguments.
type Kinds = [Dimension; 2];

/// An equation with what is certain of each of its names.
struct Known<'a> {
    part: &'a Part<'a>,
    stated: &'a Stated<'a>,
    names: Vec<Option<(Dimension, Source)>>,
    doubts: Vec<Doubt>,
}

pub(super) fn findings(judge: &Judge<'_>) -> Vec<Finding> {
    let mut givens = Givens::default();
    (0..judge.part.equations.len()).filter_map(|index| pass(judge, index, &mut givens)).collect()
}

/// That of one equation, under the values that are given before it.
pub(super) fn finding(judge: &Judge<'_>, index: usize, givens: &Givens) -> Option<Finding> {
    let stated = Some(&judge.part.equations[index]).filter(|own| !own.equation.groups.is_empty())?;
    let known = Known::of(judge.part, stated, Some(givens));
    // The innermost comes first.
    let (finding, doubt) = (0..stated.equation.groups.len()).find_map(|group| known.finding(group))?;
    Some(Finding { certainty: certainty(judge, index, &finding, doubt)?, ..finding })
}

/// The same, and takes in the values that it gives.
pub(super) fn pass(judge: &Judge<'_>, index: usize, givens: &mut Givens) -> Option<Finding> {
    let (found, stated) = (finding(judge, index, givens), &judge.part.equations[index]);
    if !stated.equation.groups.is_empty() {
        givens.pass(judge.part, stated, found.is_some());
    }
    found
}

/// Words and units are often loose or misread, so a finding that does not rest on a declaration stands only as far
/// as the weighing of all the evidence bears it out.
fn certainty(judge: &Judge<'_>, index: usize, finding: &Finding, doubt: Doubt) -> Option<Certainty> {
    let grounds = || finding.symbols.iter().map(|own| own.reason.ground);
    if doubt == Doubt::None && grounds().any(|ground| ground == Ground::Declared) {
        return Some(Certainty::Sure);
    }
    if !judge.is_tried(index) {
        return None;
    }
    let is_worked = judge.part.equations[index].equation.is_worked();
    let is_borne_out = |own: Support| match (doubt, is_worked) {
        (Doubt::None, _) => own.score >= WEIGHTS.by_units && finding.symbols.len() > 1 && !own.is_doubtful,
        (Doubt::Slight, true) => {
            own.score + f32::from(own.is_common) * WEIGHTS.common_slip >= WEIGHTS.by_values
        }
        (Doubt::Slight, false) => {
            grounds().all(|ground| ground <= Ground::Described(Wording::Beside))
                && own.is_common
                && !own.is_doubtful
                && own.score + own.least_customary * WEIGHTS.customary_noun >= WEIGHTS.by_nouns
        }
        (Doubt::Some, _) => is_worked && own.score >= WEIGHTS.by_few_values,
    };
    let is_valued = finding.symbols.len() > 1 && grounds().all(|ground| ground == Ground::Value);
    if doubt == Doubt::None && (is_worked || is_valued) || judge.support(index).is_some_and(is_borne_out) {
        return Some(Certainty::Sure);
    }
    (doubt == Doubt::None).then_some(Certainty::Likely)
}

/// Whether declarations alone settle these terms, so that nothing is to be guessed of them.
pub(super) fn are_declared(part: &Part<'_>, stated: &Stated<'_>, terms: [&Term; 2]) -> bool {
    !part.declarations.is_empty() && {
        let known = Known::of(part, stated, None);
        terms.iter().all(|term| known.kinds(term).is_some())
    }
}

fn agree(a: &Kinds, b: &Kinds) -> bool {
    a.iter().any(|own| b.contains(own))
}

fn missing(own: &Kinds, wanted: &Kinds) -> Option<Packed> {
    Packed::of(&wanted[0].over(&own[0])?)
}

impl<'a> Known<'a> {
    fn of(part: &'a Part<'a>, stated: &'a Stated<'a>, givens: Option<&Givens>) -> Self {
        let all = &stated.equation.names;
        let mut doubts = vec![Doubt::None; all.len()];
        let mut given = |name: usize| {
            let (kind, source, doubt) = givens?.of(part, stated, name)?;
            doubts[name] = doubt;
            Some((kind.dimension(), source))
        };
        let mut names: Vec<_> = (0..all.len())
            .map(|name| part.declaration(stated.first + name).copied().or_else(|| given(name)))
            .collect();
        let is_worked = givens.is_some() && stated.equation.is_worked();
        if is_worked || names.iter().any(Option::is_some) {
            for name in 0..all.len() {
                let assumed = || givens::assumed(part, stated, name, givens.is_some());
                if let Some((kind, source, doubt)) = names[name].is_none().then(assumed).flatten() {
                    (names[name], doubts[name]) = (Some((kind.dimension(), source)), doubt);
                }
            }
        }
        Self { part, stated, names, doubts }
    }

    fn kinds(&self, term: &Term) -> Option<Kinds> {
        let dimension = |powers: &Powers| {
            let times = |all: Dimension, &(name, power): &(usize, f64)| {
                all.times(&self.names[name]?.0, Power::of(power)?)
            };
            powers.symbols.iter().try_fold(powers.constant, times)
        };
        // Numbers that are put in for symbols have lost their units.
        let is_substituted =
            term.hides_unit && !term.has_symbols && !term.marks.has_any(&[Sign::Integer, Sign::One]);
        if term.marks.has_any(&[Sign::Likely, Sign::NoDifferential]) || is_substituted {
            return None;
        }
        Some([dimension(&term.powers)?, dimension(&term.as_applied()?)?])
    }

    fn grounds(&self, terms: [&Term; 2]) -> impl Iterator<Item = Ground> {
        let symbols = terms.into_iter().flat_map(|term| &term.powers.symbols);
        symbols
            .filter_map(|&(name, _)| self.names[name])
            .map(|(_, source)| source.ground)
            .filter(|ground| *ground != Ground::Custom)
    }

    fn doubt(&self, terms: [&Term; 2]) -> Doubt {
        let names = || terms.into_iter().flat_map(|own| &own.powers.symbols).map(|&(name, _)| name);
        let equation = self.stated.equation;
        let is_stated = |name: &usize| self.names[*name].is_some_and(|(_, source)| source.ground.is_stated());
        let letters: FxHashSet<u64> = match equation.is_worked() {
            true => equation.names.iter().map(|name| name.family).collect(),
            false => names().filter(is_stated).map(|name| equation.names[name].family).collect(),
        };
        match names().map(|name| self.doubts[name]).fold(Doubt::None, Doubt::max) {
            Doubt::None => Doubt::None,
            _ if letters.len() < FEWEST_NAMED || !names().any(|name| is_stated(&name)) => Doubt::Some,
            _ if equation.is_worked() => Doubt::Slight,
            doubt => doubt,
        }
    }

    /// Whether two terms of a group that differ by `residual` prove a slip.
    fn is_slip(&self, group: usize, places: [usize; 2], residual: Option<Packed>) -> bool {
        let equation = self.stated.equation;
        let terms = places.map(|at| &equation.groups[group].terms[at].1);
        let is_worked = terms.iter().any(|term| term.is_quantity());
        let Some(weakest) = self.grounds(terms).max().or(is_worked.then_some(Ground::Custom)) else {
            return false;
        };
        if weakest == Ground::Declared && self.doubt(terms) == Doubt::None {
            return true;
        }
        let link = equation
            .links
            .iter()
            .find(|link| link.group == group && places.iter().all(|at| link.terms.contains(at)));
        let is_firm = link.is_some_and(|link| {
            !link.is_loose()
                && !link.is_doubtful()
                && !link.marks.has_any(&[Sign::Near, Sign::Order, Sign::MayBeWord])
                && !(link.marks.has(Sign::One)
                    && (link.marks.has(Sign::AmongNumbers) || link.quotient.symbols.len() < 2))
        });
        // A law that everybody knows brings its own meanings.
        let is_law = link.is_some_and(|link| {
            !link.marks.has(Sign::Measured) && !laws::readings(&link.quotient, &equation.names).is_empty()
        });
        // A noun does not tell an energy from an energy for each kilogram, or a charge from one in Gaussian units.
        let is_noun = weakest > Ground::Described(Wording::Unit);
        let is_vague =
            |residual| is_per_kilogram(residual) || is_conventional(residual, Conventions::COULOMB);
        let is_excused = |residual| {
            is_per_mole(residual)
                || is_in_gravities(residual, equation)
                || is_conventional(residual, unwritten(self.part.conventions, equation))
                || is_noun && is_vague(residual)
        };
        // Two lone quantities are `kind_mismatch`'s, or a new meaning.
        let is_statement =
            link.is_some_and(|link| link.marks.has(Sign::LoneSides)) && (is_noun || !equation.has_working);
        is_firm && !is_law && !is_statement && residual.is_some_and(|residual| !is_excused(residual))
    }

    fn finding(&self, index: usize) -> Option<(Finding, Doubt)> {
        let group: &Group = &self.stated.equation.groups[index];
        // A side of bare numbers is a substitution.
        let has_substance = |side: usize| {
            group.role != Role::Terms || group.terms.iter().any(|(own, term)| *own == side && !term.is_bare)
        };
        let written = group.terms.iter().enumerate().filter(|(_, (side, _))| has_substance(*side));
        let known: Vec<(usize, Kinds)> =
            written.filter_map(|(at, (_, term))| Some((at, self.kinds(term)?))).collect();
        let support = |(at, own): &&(usize, Kinds)| {
            let agreeing = known.iter().filter(|(_, other)| agree(own, other)).count();
            // Of two that disagree, the wrong one is that which is unlike the subject, or else that which a lost
            // square or root explains, and else the result.
            let is_mendable = known.iter().any(|(_, other)| {
                self.mends(&group.terms[*at].1, own, other).is_some_and(|repair| repair.is_likely())
            });
            (agreeing, self.suits_subject(own), !is_mendable, group.terms[*at].1.has_symbols)
        };
        let &(model, wanted) = if group.role == Role::Terms {
            known.iter().rev().max_by_key(support)?
        } else {
            known.first()?
        };
        let alike = known.iter().rev().filter(|(_, kinds)| group.role == Role::Terms && *kinds == wanted);
        let models: Vec<usize> =
            [model].into_iter().chain(alike.map(|&(at, _)| at).take(MOST_MODELS)).collect();
        let (odd, own, model) =
            known.iter().filter(|(_, own)| !agree(own, &wanted)).find_map(|&(at, own)| {
                let model =
                    models.iter().find(|&&model| self.is_slip(index, [at, model], missing(&own, &wanted)))?;
                Some((at, own, *model))
            })?;
        let [(side, term), (model_side, model)] = [odd, model].map(|at| &group.terms[at]);
        let (equation, place) = (self.stated.equation, |span| Place { text: self.stated.block, span });
        let binding = |&(name, _): &(usize, f64)| {
            let (dimension, Source { ground, place: said }) = self.names[name]?;
            let span = equation.uses.iter().find(|own| own.name == name)?.span;
            Some(Binding {
                name: equation.names[name].text.clone(),
                place: place(span),
                dimension,
                is_sure: true,
                reason: Reason { ground, place: said },
            })
        };
        let finding = Finding {
            certainty: Certainty::Sure,
            equation: place(equation.span),
            role: group.role,
            term: (term.span, own[0]),
            model: ((group.role == Role::Terms).then_some(model.span), wanted[0]),
            are_added: side == model_side,
            repair: self.mends(term, &own, &wanted),
            symbols: term.powers.symbols.iter().chain(&model.powers.symbols).filter_map(binding).collect(),
            twin: None,
            signs: " ".to_owned(),
        };
        Some((finding, self.doubt([term, model])))
    }

    fn suits_subject(&self, kinds: &Kinds) -> bool {
        let chance = |kind| self.part.sites[self.stated.first].readings.chance(kind);
        self.stated.equation.has_subject
            && Packed::of(&kinds[0]).is_some_and(|kind| chance(kind) > LEAST_SUITING)
    }

    /// The one repair that gives a term of the kind `own` the kind `wanted`.
    fn mends(&self, term: &Term, own: &Kinds, wanted: &Kinds) -> Option<Repair> {
        let names = &self.stated.equation.names;
        let read = |name: usize| {
            (
                names[name].text.as_str(),
                self.names[name].and_then(|(own, _)| Packed::of(&own)).unwrap_or_default(),
            )
        };
        only(term, mends(term, (missing(own, wanted)?, 1), read, &[]))
    }
}
