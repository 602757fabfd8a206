//! Judges each equation by the readings that the rest of the document gives its symbols.
//!
//! The odds of a slip start as the chance that one small repair balances a link, over the chance that it balances as
//! written. Each sign for or against a slip then adds its weight.

use std::fmt::Write;

use super::binding::{Binding, Place, Reason};
use super::equation::{Equation, Role};
use super::finding::{Certainty, Finding};
use super::link::Link;
use super::packed::Packed;
use super::part::{Part, Stated};
use super::repair::{Mend, only};
use super::signs::{Signs, Topics, signs};
use super::term::Term;
use super::trial::{SOUND, Trial, try_link};
use super::twins::Twins;
use super::weights::{SIGNS, Sign, WEIGHTS};
use crate::Dimension;
use crate::units::Power;

/// How far the sign of a scaling must have faded for a warning to be given.
const LEAST_SCALED: f32 = 0.05;

/// For each link of an equation, its chance of balancing, and its trial if that is low.
type Trials = Vec<(f32, Option<Trial>)>;

fn tried(part: &Part<'_>, index: usize) -> Trials {
    (0..part.equations[index].equation.links.len()).map(|link| try_link(part, index, link)).collect()
}

fn worst_clash(links: &Trials) -> Option<f32> {
    links.iter().map(|(_, trial)| trial.as_ref().map_or(0.0, Trial::clash)).reduce(f32::max)
}

/// All that a [`Judge`] has worked out.
pub(super) struct Record(Vec<Trials>, Vec<Option<f32>>, Twins, Topics);

pub(super) struct Judge<'a> {
    pub part: &'a Part<'a>,
    pub trials: Vec<Trials>,
    /// For each equation, the worst clash of its links.
    pub clashes: Vec<Option<f32>>,
    pub twins: Twins,
    pub topics: Topics,
}

/// The link of an equation that is most likely a slip.
struct Suspect {
    link: usize,
    score: f32,
    signs: Signs,
    twin: Option<usize>,
}

pub(super) struct Support {
    /// The sum of the signs.
    pub score: f32,
    /// Whether the slip is of a common kind. A noun that was misread leaves an odd factor.
    pub is_common: bool,
    pub is_doubtful: bool,
    pub least_customary: f32,
}

impl Suspect {
    /// Never below 0, which a sign that is absent has.
    fn value(&self, wanted: Sign) -> f32 {
        self.signs.iter().filter(|(sign, _)| *sign == wanted).map(|&(_, value)| value).fold(0.0, f32::max)
    }

    fn has(&self, sign: Sign) -> bool {
        self.value(sign) > 0.5
    }

    /// Whether it may well have been misread, whatever its score.
    fn is_doubtful(&self, equation: &Equation) -> bool {
        equation.links[self.link].is_doubtful()
            || self.value(Sign::Scaled) > LEAST_SCALED
            || [Sign::Excusable, Sign::Likely, Sign::MayBeScaled, Sign::Numbered, Sign::UnusualMarkup]
                .into_iter()
                .any(|sign| self.has(sign))
    }
}

impl<'a> Judge<'a> {
    pub(super) fn of(part: &'a Part<'a>) -> Self {
        let trials: Vec<Trials> = (0..part.equations.len()).map(|index| tried(part, index)).collect();
        let (twins, topics) = (Twins::of(&part.equations), Topics::of(part));
        Self { part, clashes: trials.iter().map(worst_clash).collect(), trials, twins, topics }
    }

    /// Lets go of the part, so that one of its equations can be changed.
    pub(super) fn adjourn(self) -> Record {
        Record(self.trials, self.clashes, self.twins, self.topics)
    }

    pub(super) fn resume(Record(trials, clashes, twins, topics): Record, part: &'a Part<'a>) -> Self {
        Self { part, trials, clashes, twins, topics }
    }

    /// Takes in that the equation at `index` has changed.
    pub(super) fn retried(mut self, index: usize) -> Self {
        self.trials[index] = tried(self.part, index);
        self.clashes[index] = worst_clash(&self.trials[index]);
        self
    }

    fn suspect(&self, index: usize) -> Option<Suspect> {
        let scored = |(link, (_, trial)): (usize, &'_ (f32, Option<Trial>))| {
            let (signs, twin) =
                signs(self, index, link, trial.as_ref().filter(|trial| trial.residual != Packed::PURE)?)?;
            let score = signs.iter().map(|&(sign, value)| SIGNS[sign as usize] * value).sum();
            Some(Suspect { link, score, signs, twin })
        };
        self.trials[index].iter().enumerate().filter_map(scored).max_by(|a, b| a.score.total_cmp(&b.score))
    }

    /// Whether any link of an equation is unlikely to balance.
    pub(super) fn is_tried(&self, index: usize) -> bool {
        self.trials[index].iter().any(|(_, trial)| trial.is_some())
    }

    /// How far all the evidence speaks for a slip in an equation.
    pub(super) fn support(&self, index: usize) -> Option<Support> {
        let suspect = self.suspect(index)?;
        let has = |sign: Sign| suspect.has(sign);
        Some(Support {
            score: suspect.score,
            is_common: [Sign::SquareRepair, Sign::PowerRepair, Sign::InverseRepair, Sign::NearLaw]
                .into_iter()
                .any(has)
                || has(Sign::SwapRepair) && has(Sign::Differential),
            is_doubtful: suspect.is_doubtful(self.part.equations[index].equation),
            least_customary: suspect.value(Sign::LeastCustomary),
        })
    }

    pub(super) fn finding(&self, index: usize) -> Option<Finding> {
        let stated = &self.part.equations[index];
        let suspect = self.suspect(index)?;
        let (is_doubtful, lacks_square) =
            (suspect.is_doubtful(stated.equation), suspect.has(Sign::SquareRepair));
        // A law or an equation with the same letters shows that none is missing.
        let witnesses =
            [Sign::NearLaw, Sign::Contradicts].into_iter().filter(|&sign| suspect.has(sign)).count();
        let Suspect { link: at, score, signs, twin } = suspect;
        if score < WEIGHTS.hint && !tracing::enabled!(tracing::Level::TRACE) {
            return None;
        }
        let (link, trial) = (&stated.equation.links[at], self.trials[index][at].1.as_ref()?);
        let blamed = self.blame(index, at, trial);
        let (role, pair) = (stated.equation.groups[link.group].role, stated.terms(link));
        let [(side, term), (model_side, model)] = [pair[blamed], pair[1 - blamed]];
        let dimension = |term: &Term| {
            let powers = &term.powers;
            let times = |all: Dimension, &(name, power): &(usize, f64)| {
                all.times(&trial.readings[name].dimension(), Power::of(power)?)
            };
            powers.symbols.iter().try_fold(powers.constant, times)
        };
        let place = |stated: &Stated<'_>, span| Place { text: stated.block, span };
        let binding = |&(name, _): &(usize, f64)| {
            let source = self.part.source(stated.first + name, trial.readings[name], false);
            let span = stated.equation.uses.iter().find(|own| own.name == name)?.span;
            let (reason, dimension) =
                (Reason { ground: source.ground, place: source.place }, trial.readings[name].dimension());
            Some(Binding {
                name: stated.equation.names[name].text.clone(),
                place: place(stated, span),
                dimension,
                is_sure: source.ground.is_stated(),
                reason,
            })
        };
        let own_mends = trial.mends[blamed].iter().map(|mend| Mend { repair: mend.repair.clone(), ..*mend });
        let is_own = |mend: &Mend| ![Sign::FactorRepair, Sign::SwapRepair].contains(&mend.sign);
        let repair = only(term, own_mends.clone().collect())
            .or_else(|| only(term, own_mends.filter(is_own).collect()).filter(|_| witnesses > 0));
        // A misreading leaves an odd factor, where a slip has a plain repair.
        let is_explained = repair.is_some() || lacks_square || witnesses == 2;
        let certainty = match score {
            score if score >= WEIGHTS.warning && is_explained && !is_doubtful => Certainty::Sure,
            score if score >= WEIGHTS.hint => Certainty::Likely,
            _ => Certainty::Doubtful,
        };
        Some(Finding {
            certainty,
            equation: place(stated, stated.equation.span),
            role,
            term: (term.span, dimension(term)?),
            model: ((role == Role::Terms).then_some(model.span), dimension(model)?),
            are_added: side == model_side,
            repair,
            symbols: term.powers.symbols.iter().chain(&model.powers.symbols).filter_map(binding).collect(),
            twin: twin.map(|twin| &self.part.equations[twin]).map(|twin| place(twin, twin.equation.span)),
            signs: signs.iter().fold(String::new(), |mut all, (sign, value)| {
                write!(all, " {sign:?}={value:.2}").ok();
                all
            }),
        })
    }

    /// The other links of a group that one of its terms is in, with their chances and their trials.
    fn others(&self, index: usize, at: usize, term: usize) -> impl Iterator<Item = &(f32, Option<Trial>)> {
        let links = &self.part.equations[index].equation.links;
        let has_term = move |&(other, link): &(usize, &Link)| {
            other != at && link.group == links[at].group && link.terms.contains(&links[at].terms[term])
        };
        links.iter().enumerate().filter(has_term).map(move |(other, _)| &self.trials[index][other])
    }

    /// How far the other terms of its group bear out one term of a link, less how far they speak against it.
    pub(super) fn standing(&self, index: usize, at: usize, term: usize) -> (f32, f32) {
        let vote = |(balances, trial): &(f32, Option<Trial>)| {
            (f32::from(*balances > SOUND), trial.as_ref().map_or(0.0, Trial::clash))
        };
        self.others(index, at, term).map(vote).fold((0.0, 0.0), |all, own| (all.0 + own.0, all.1 + own.1))
    }

    /// Which term of a link is the wrong one.
    fn blame(&self, index: usize, at: usize, trial: &Trial) -> usize {
        let stated = &self.part.equations[index];
        let (link, pair) = (&stated.equation.links[at], stated.terms(&stated.equation.links[at]));
        let guilt = |term: usize| {
            let (agreeing, clashing) = self.standing(index, at, term);
            let repair = trial.mends[term]
                .iter()
                .filter(|mend| mend.sign != Sign::FactorRepair)
                .map(|mend| mend.weight)
                .fold(0.0, f32::max);
            let is_name = pair[term].1.powers.symbols.len() == 1 && term == 0 && pair[0].0 != pair[1].0;
            clashing - agreeing + 3.0 * repair
                - if is_name { 0.6 } else { 0.0 }
                - f32::from(pair[term].1.is_bare)
        };
        usize::from(stated.equation.groups[link.group].role != Role::Terms || guilt(1) >= guilt(0))
    }
}
