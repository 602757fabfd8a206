//! Solves one part of a document: the names and the equations tell each other what they have heard, in rounds.

use super::binding::Ground;
use super::document::Entry;
use super::finding::Finding;
use super::givens::value_in;
use super::meanings::{Chain, hear_siblings, hear_subject};
use super::packed::Packed;
use super::part::{Outside, Part, Source};
use super::suspicion::Judge;
use super::weights::WEIGHTS;
use super::{exact, laws};
use crate::Dimension;
use crate::read::conventions::Conventions;

/// How often the equations pass on what they have heard.
const ROUNDS: usize = 3;
/// How many other equations nearby make a meaning sure.
const WITNESSES: f32 = 2.5;

#[derive(Clone, Copy, Debug)]
pub(super) struct Meaning {
    pub dimension: Packed,
    pub chance: f32,
    /// Whether the author says so, or several equations do.
    pub is_sure: bool,
    pub source: Source,
    /// Where it is declared, the index of that among the part's declarations.
    pub declaration: Option<usize>,
}

pub(super) struct Solution {
    /// For each block and each of its equations, where the meanings of its names start.
    pub starts: Vec<Vec<usize>>,
    pub meanings: Vec<Meaning>,
    pub declarations: Vec<(Dimension, Source)>,
    /// The last meaning of each name that rests on more than custom.
    pub exits: Vec<Outside>,
    /// Their places count blocks of the part.
    pub findings: Vec<Finding>,
    /// What it was solved under.
    pub context: Vec<Outside>,
    pub conventions: Conventions,
}

/// The part, with the readings of all its names.
pub(super) fn infer<'a>(entries: &'a [Entry], context: &'a [Outside], conventions: Conventions) -> Part<'a> {
    let mut part = Part::lay_out(entries, context, conventions);
    let families = part.families();
    for round in 0..ROUNDS + 2 {
        if round > 1 {
            part.hear_equations();
        }
        if round == 1 || round == 3 {
            hear_subject(&mut part.chains, &part.sites);
        }
        if round > 0 {
            hear_siblings(&mut part.chains, &part.sites, &families);
        }
        part.chains.iter().for_each(|chain| chain.infer(&mut part.sites));
    }
    part
}

pub(super) fn solve(entries: &[Entry], context: Vec<Outside>, conventions: Conventions) -> Solution {
    let part = infer(entries, &context, conventions);
    let mut starts = vec![Vec::new(); entries.len()];
    part.equations.iter().for_each(|stated| starts[stated.block].push(stated.first));
    let meanings: Vec<Meaning> = (0..part.sites.len()).map(|site| part.meaning(site)).collect();
    let exit = |chain: &Chain<'_>| {
        let last = meanings[*chain.sites.last()?];
        let is_told =
            last.chance > WEIGHTS.sure && last.source.ground < Ground::Sibling && last.declaration.is_none();
        is_told.then(|| Outside {
            name: chain.name.clone(),
            dimension: last.dimension.dimension(),
            source: last.source,
            is_later: false,
        })
    };
    let judge = Judge::of(&part);
    let mut findings = exact::findings(&judge);
    findings.extend((0..part.equations.len()).filter_map(|index| judge.finding(index)));
    Solution {
        starts,
        exits: part.chains.iter().filter_map(exit).collect(),
        meanings,
        findings,
        declarations: part.declarations,
        context,
        conventions,
    }
}

impl Part<'_> {
    fn hear_equations(&mut self) {
        for index in 0..self.equations.len() {
            let stated = &self.equations[index];
            let (first, mut heard) = (stated.first, vec![Vec::new(); stated.equation.names.len()]);
            for (_, link) in stated
                .equation
                .links
                .iter()
                .enumerate()
                .filter(|&(at, link)| link.is_evidence && !stated.repeats[at] && !stated.are_open[at])
            {
                let balance = self.balance(stated, &link.quotient);
                let doubt = match value_in(link) {
                    Some(_) => WEIGHTS.misread_value,
                    None if link.is_loose() => WEIGHTS.misread_loosely,
                    None => WEIGHTS.misread,
                };
                for (variable, _) in balance.live() {
                    let evidence = balance.evidence(variable, doubt);
                    for &(name, _, shift) in balance.members.iter().filter(|(_, own, _)| *own == variable) {
                        heard[name]
                            .extend(evidence.iter().map(|&(dimension, ratio)| (dimension + shift, ratio)));
                    }
                }
                for (name, dimension) in laws::readings(&link.quotient, &stated.equation.names) {
                    heard[name].push((dimension, WEIGHTS.law));
                }
            }
            self.sites[first..].iter_mut().zip(heard).for_each(|(site, evidence)| site.evidence = evidence);
        }
    }

    fn meaning(&self, site: usize) -> Meaning {
        let (dimension, chance) = self.sites[site].belief.top().unwrap_or_default();
        let source = self.source(site, dimension, true);
        let is_sure = chance >= WEIGHTS.sure
            && (source.ground.is_stated()
                || source.ground == Ground::Equation && self.witnesses(site, dimension).0 > WITNESSES);
        Meaning { dimension, chance, is_sure, source, declaration: self.sources[site].1 }
    }
}
