//! Lays the notes of a part out along the text: a site for each place of a name, with the evidence that is there.

use rustc_hash::FxHashMap;

use super::binding::{Ground, Place};
use super::customs::commonness;
use super::document::Entry;
use super::equation::Equation;
use super::givens::value_in;
use super::link::Link;
use super::meanings::{Chain, Site};
use super::name::Name;
use super::notes::Lead;
use super::packed::Packed;
use super::part::{Outside, Part, Source, Stated};
use super::readings::add;
use super::twins;
use super::weights::{Sign, WEIGHTS};
use crate::Span;
use crate::read::conventions::Conventions;
use crate::read::descriptions::Wording;
use crate::units::Power;

/// How far off the rest of the document is taken to be.
const OUTSIDE: f32 = 0.3;
/// How many bytes of blank lines and fences may stand between a sentence and the equation that ends it.
const WIDEST_GAP: usize = 24;

fn trust(ground: Ground) -> f32 {
    match ground {
        Ground::Described(Wording::Unit) => WEIGHTS.unit,
        Ground::Described(Wording::Defined) => WEIGHTS.defined,
        Ground::Described(Wording::Beside) => WEIGHTS.beside,
        Ground::Described(Wording::Leading) => WEIGHTS.leading,
        Ground::Described(Wording::Distant) => WEIGHTS.distant,
        _ => WEIGHTS.elsewhere,
    }
}

/// The evidence of words that are right `odds` times as often as they are wrong.
fn described(kinds: &[(Packed, f32)], odds: f32) -> Vec<(Packed, f32)> {
    kinds.iter().map(|&(kind, share)| (kind, 1.0 + odds * share / commonness(kind).max(0.005))).collect()
}

/// The subject of the equation that opens the last block, with the words of the block before that lead up to it.
fn led(entries: &[Entry]) -> Option<(&Name, &Lead)> {
    let [.., before, own] = entries else { return None };
    let is_next =
        own.notes.takes_lead && own.text == before.text && own.headings == 0 && own.gap <= WIDEST_GAP;
    Some((own.notes.equations.first().filter(|_| is_next)?.names.first()?, before.notes.lead.as_ref()?))
}

impl<'a> Part<'a> {
    pub(super) fn lay_out(entries: &'a [Entry], context: &'a [Outside], conventions: Conventions) -> Self {
        let has_fields = entries
            .iter()
            .flat_map(|entry| &entry.notes.equations)
            .flat_map(|own| &own.links)
            .any(|link| link.marks.has(Sign::Nabla));
        let mut part = Self {
            sites: Vec::new(),
            chains: Vec::new(),
            equations: Vec::new(),
            conventions,
            has_fields,
            sources: Vec::new(),
            declarations: Vec::new(),
            by_key: FxHashMap::default(),
            functions: Default::default(),
            last_scaling: f32::MIN,
            section: 0,
        };
        let mut declared: FxHashMap<u64, usize> = FxHashMap::default();
        let outside = |index: usize, own: &Outside| Source {
            place: Some(Place { text: Source::OUTSIDE + index, span: Span::default() }),
            ..own.source
        };
        for (index, own) in context.iter().enumerate().filter(|(_, own)| !own.is_later) {
            if own.source.ground == Ground::Declared {
                declared.insert(own.name.key, part.declarations.len());
                part.declarations.push((own.dimension, outside(index, own)));
            }
            part.add_outside(own, outside(index, own), -OUTSIDE);
        }
        part.functions = (entries.iter().flat_map(|entry| &entry.notes.equations))
            .flat_map(|own| {
                own.uses.iter().filter(|place| place.is_applied).map(|place| own.names[place.name].key)
            })
            .collect();
        let mut position = 0.0;
        part.section += 1;
        for (block, entry) in entries.iter().enumerate() {
            position += f32::from(entry.headings) * WEIGHTS.heading + entry.gap as f32 / WEIGHTS.reach;
            let (notes, at) = (&*entry.notes, |span: Span| position + span.start as f32 / WEIGHTS.reach);
            let source = |ground, span| Source { ground, place: Some(Place { text: block, span }) };
            part.section += usize::from(entry.headings > 0);
            part.last_scaling =
                if notes.conventions.has(Conventions::SCALED) { position } else { part.last_scaling };
            if let Some((name, lead)) = led(&entries[..=block]) {
                let place = Some(Place { text: block - 1, span: lead.span });
                part.add_claim(
                    name,
                    &lead.kinds,
                    position,
                    Source { ground: Ground::Described(Wording::Leading), place },
                );
            }
            for claim in &notes.claims {
                part.add_claim(&claim.name, &claim.kinds, at(claim.span), source(claim.ground(), claim.span));
            }
            let mut waiting = notes.declared.iter().peekable();
            for equation in notes.equations.iter().map(Some).chain([None]) {
                while let Some(own) =
                    waiting.next_if(|own| equation.is_none_or(|equation| own.span.start < equation.span.end))
                {
                    declared.insert(own.name.key, part.declarations.len());
                    part.declarations.push((own.dimension, source(Ground::Declared, own.span)));
                    let site = part.add(&own.name, at(own.span), source(Ground::Declared, own.span));
                    part.sites[site].declared = Packed::of(&own.dimension);
                }
                equation.into_iter().for_each(|own| part.add_equation(own, block, at(own.span), &declared));
            }
            position += entry.length as f32 / WEIGHTS.reach;
        }
        part.section += 1;
        for (index, own) in context.iter().enumerate().filter(|(_, own)| own.is_later) {
            part.add_outside(own, outside(index, own), position + 2.0 * OUTSIDE);
        }
        for chain in &mut part.chains {
            chain.sites.sort_by(|&a, &b| part.sites[a].position.total_cmp(&part.sites[b].position));
        }
        part.measure_closeness();
        twins::mark_repeats(&mut part.equations);
        part
    }

    fn measure_closeness(&mut self) {
        const PARAGRAPH: f32 = 600.0;
        const CLOSEST: f32 = 0.9;
        for chain in &self.chains {
            let is_firm = |&&site: &&usize| self.sources[site].0.ground <= Ground::Described(Wording::Beside);
            let firm: Vec<f32> =
                chain.sites.iter().filter(is_firm).map(|&site| self.sites[site].position).collect();
            for &site in &chain.sites {
                let site = &mut self.sites[site];
                let at = firm.partition_point(|&position| position < site.position);
                let gaps = firm[at.saturating_sub(1)..]
                    .iter()
                    .take(2)
                    .map(|position| (position - site.position).abs());
                site.closeness =
                    CLOSEST * libm::expf(-gaps.fold(f32::INFINITY, f32::min) * WEIGHTS.reach / PARAGRAPH);
            }
        }
    }

    fn add(&mut self, name: &'a Name, position: f32, source: Source) -> usize {
        let chain = *self.by_key.entry(name.key).or_insert_with(|| {
            let (described, siblings, nearest_sibling) = Default::default();
            self.chains.push(Chain {
                name,
                sites: Vec::new(),
                customs: name.customs(),
                described,
                siblings,
                nearest_sibling,
            });
            self.chains.len() - 1
        });
        self.chains[chain].sites.push(self.sites.len());
        self.sites.push(Site { name: chain, position, section: self.section, ..Site::default() });
        self.sources.push((source, None));
        self.sites.len() - 1
    }

    fn add_claim(&mut self, name: &'a Name, kinds: &[(Packed, f32)], position: f32, source: Source) {
        let (site, trust) = (self.add(name, position, source), trust(source.ground));
        self.sites[site].evidence = described(kinds, trust);
        let (all, weight) =
            (&mut self.chains[self.sites[site].name].described, trust.min(WEIGHTS.beside) / WEIGHTS.beside);
        kinds.iter().for_each(|&(kind, share)| add(all, kind, share * weight));
    }

    fn add_outside(&mut self, outside: &'a Outside, source: Source, position: f32) {
        let site = self.add(&outside.name, position, source);
        let Some(kind) = Packed::of(&outside.dimension) else { return };
        self.sites[site].evidence = described(&[(kind, 1.0)], WEIGHTS.elsewhere);
        self.sites[site].declared = (source.ground == Ground::Declared).then_some(kind);
    }

    fn add_equation(
        &mut self,
        equation: &'a Equation,
        block: usize,
        position: f32,
        declared: &FxHashMap<u64, usize>,
    ) {
        let (first, place) = (self.sites.len(), Some(Place { text: block, span: equation.span }));
        for (index, name) in equation.names.iter().enumerate() {
            let gives_value = |link: &Link| value_in(link).is_some_and(|(own, _)| own == index);
            let ground =
                if equation.links.iter().any(gives_value) { Ground::Value } else { Ground::Equation };
            let site = self.add(name, position, Source { ground, place });
            let own = declared.get(&name.key).map(|&own| (own, Packed::PURE));
            if let Some((mut declaration, shift)) =
                own.or_else(|| Some((*declared.get(&name.root)?, name.shift)))
            {
                let (dimension, source) = self.declarations[declaration];
                if shift != Packed::PURE {
                    declaration = self.declarations.len();
                    self.declarations
                        .push((dimension.times(&shift.dimension(), Power::ONE).unwrap_or(dimension), source));
                }
                (self.sites[site].declared, self.sources[site].1) =
                    (Packed::of(&self.declarations[declaration].0), Some(declaration));
            }
        }
        self.equations.push(Stated {
            equation,
            block,
            first,
            since_scaling: position - self.last_scaling,
            are_open: self.are_open(equation),
            repeats: Vec::new(),
        });
    }

    fn are_open(&self, equation: &Equation) -> Vec<bool> {
        let is_function = |&name: &usize| {
            self.functions.contains(&equation.names[name].key) || equation.names[name].may_be_function()
        };
        let is_open =
            |link: &Link| link.applied.as_ref().is_some_and(|(_, before)| before.iter().any(is_function));
        equation.links.iter().map(is_open).collect()
    }

    /// Puts an equation with the same names in place of the one at `index`.
    pub(super) fn restate(&mut self, index: usize, equation: &'a Equation) {
        self.equations[index].are_open = self.are_open(equation);
        self.equations[index].equation = equation;
    }

    /// The sites of each letter that has several names, in order.
    pub(super) fn families(&self) -> Vec<Vec<usize>> {
        let mut families: FxHashMap<u64, (usize, Vec<usize>)> = FxHashMap::default();
        for chain in &self.chains {
            let (names, sites) = families.entry(chain.name.family).or_default();
            *names += 1;
            sites.extend(&chain.sites);
        }
        let mut families: Vec<Vec<usize>> =
            families.into_values().filter(|(names, _)| *names > 1).map(|(_, sites)| sites).collect();
        for family in &mut families {
            family.sort_by(|&a, &b| self.sites[a].position.total_cmp(&self.sites[b].position));
        }
        families
    }
}
