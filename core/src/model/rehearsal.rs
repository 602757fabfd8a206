//! Judges an equation again with a slip planted in it, by what the rest of its part says as it stands.

use std::cell::OnceCell;

use super::binding::Ground;
use super::equation::Equation;
use super::exact;
use super::finding::{Certainty, Finding};
use super::givens::Givens;
use super::packed::Packed;
use super::part::Part;
use super::planting::{Aspect, Outcome, Planted};
use super::suspicion::Judge;
use crate::math::formula::Statement;

/// How likely a symbol must be a pure number for a slip in it to be harmless.
const LEAST_PURE: f32 = 0.5;

/// A statement, with the slips that are to be tried in it.
pub(crate) struct Rehearsal<'a> {
    pub statement: &'a Statement,
    /// Where its block starts.
    pub origin: usize,
    pub planted: &'a [Planted],
}

impl Rehearsal<'_> {
    fn equation(&self, slip: &Planted, original: &Equation, source: &str) -> Option<Equation> {
        let mut sides = self.statement.sides.iter().enumerate();
        let (at, side) = sides.find_map(|(at, side)| Some((at, slip.made_in(side)?)))?;
        let mut statement = self.statement.clone();
        statement.sides[at] = side;
        Some(Equation::with_names(&statement, source, self.origin, original.names.clone()))
    }
}

/// Room for the changed equations, which a part can only borrow.
pub(super) fn shelves(rehearsals: &[(usize, &Rehearsal<'_>)]) -> Vec<Vec<OnceCell<Option<Equation>>>> {
    rehearsals.iter().map(|(_, own)| own.planted.iter().map(|_| OnceCell::new()).collect()).collect()
}

/// The name that a slip in a symbol is in, by its place in the equation.
fn name_of(slip: &Planted, equation: &Equation, origin: usize) -> Option<usize> {
    let place = equation.uses.iter().find(|own| own.span.shifted(origin) == slip.at);
    place.filter(|_| slip.aspect == Aspect::Dimension).map(|own| own.name)
}

fn is_pure(part: &Part<'_>, site: usize) -> bool {
    match part.declaration(site) {
        Some((dimension, _)) => dimension.is_dimensionless(),
        None => part.sites[site].belief.chance(Packed::PURE) > LEAST_PURE,
    }
}

/// Whether a name is known only by a sibling in the same equation, as in `T_A = T_B`. A real slip would undo that.
fn leans_on_equation(part: &Part<'_>, index: usize, name: usize) -> bool {
    let (stated, names) = (&part.equations[index], &part.equations[index].equation.names);
    let top = part.sites[stated.first + name].readings.top().unwrap_or_default().0;
    part.source(stated.first + name, top, false).ground >= Ground::Sibling
        && names.iter().filter(|other| other.family == names[name].family).count() > 1
}

fn outcome(judge: &Judge<'_>, index: usize, name: Option<usize>, givens: &Givens) -> Outcome {
    let is_sure = |finding: Option<Finding>| finding.is_some_and(|own| own.certainty == Certainty::Sure);
    let is_found = is_sure(exact::finding(judge, index, givens))
        || !name.is_some_and(|name| leans_on_equation(judge.part, index, name))
            && is_sure(judge.finding(index));
    if is_found { Outcome::Warning } else { Outcome::Missed }
}

/// Notes the outcome of each slip. `rehearsals` are in order, each with the index of its equation.
pub(super) fn rehearse<'a>(
    mut part: Part<'a>,
    rehearsals: &[(usize, &Rehearsal<'_>)],
    shelves: &'a [Vec<OnceCell<Option<Equation>>>],
    source: &str,
) {
    let (mut record, mut givens) = (Judge::of(&part).adjourn(), Givens::default());
    let mut waiting = rehearsals.iter().zip(shelves).peekable();
    for index in 0..part.equations.len() {
        let original = part.equations[index].equation;
        if let Some(((_, rehearsal), shelf)) = waiting.next_if(|((own, _), _)| *own == index) {
            let mut missed = None;
            // If it does not seem to balance as it stands, a warning with a slip in it shows nothing.
            let judge = Judge::resume(record, &part);
            let seems_sound = !judge.is_tried(index);
            record = judge.adjourn();
            for (slip, room) in rehearsal.planted.iter().zip(shelf).filter(|_| seems_sound) {
                // One miss settles its aspect.
                if slip.is_settled()
                    || ![Aspect::Dimension, Aspect::Unit].contains(&slip.aspect)
                    || missed == Some(slip.aspect)
                {
                    continue;
                }
                let name = name_of(slip, original, rehearsal.origin);
                if name.is_some_and(|name| is_pure(&part, part.equations[index].first + name)) {
                    slip.note(Outcome::Harmless);
                    continue;
                }
                let Some(changed) = room.get_or_init(|| rehearsal.equation(slip, original, source)) else {
                    continue;
                };
                part.restate(index, changed);
                let judge = Judge::resume(record, &part).retried(index);
                slip.note(outcome(&judge, index, name, &givens));
                record = judge.adjourn();
                missed = (!slip.is_settled()).then_some(slip.aspect);
            }
            part.restate(index, original);
            record = Judge::resume(record, &part).retried(index).adjourn();
        }
        if waiting.peek().is_none() {
            return;
        }
        let judge = Judge::resume(record, &part);
        exact::pass(&judge, index, &mut givens);
        record = judge.adjourn();
    }
}
