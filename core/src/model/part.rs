//! One part of a document: a run of blocks, with what the rest of the document says of its names.

use rustc_hash::{FxHashMap, FxHashSet};

use super::balance::Balance;
use super::binding::{Ground, Place};
use super::equation::Equation;
use super::link::{Link, Quotient};
use super::meanings::{Chain, Site};
use super::name::Name;
use super::packed::Packed;
use super::term::Term;
use super::weights::WEIGHTS;
use crate::Dimension;
use crate::read::conventions::Conventions;

/// What a meaning rests on. Its place counts blocks of the part, or with [`Source::OUTSIDE`] items of its context.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Source {
    pub ground: Ground,
    pub place: Option<Place>,
}

impl Source {
    pub(super) const OUTSIDE: usize = usize::MAX / 2;
    pub(super) const CUSTOM: Self = Self { ground: Ground::Custom, place: None };
}

/// What the rest of the document says of a name.
#[derive(Clone, Debug)]
pub(super) struct Outside {
    pub name: Name,
    pub dimension: Dimension,
    pub source: Source,
    pub is_later: bool,
}

/// An equation in its part.
pub(super) struct Stated<'a> {
    pub equation: &'a Equation,
    pub block: usize,
    /// The site of its first name. The others follow.
    pub first: usize,
    /// How far back the text last spoke of scaling its variables.
    pub since_scaling: f32,
    /// For each link, whether a bracket in it follows a symbol that is a function elsewhere.
    pub are_open: Vec<bool>,
    /// For each link, whether it only says again what one just before it has.
    pub repeats: Vec<bool>,
}

impl<'a> Stated<'a> {
    /// The two terms of one of its links, each with its side.
    pub(super) fn terms(&self, link: &Link) -> [&'a (usize, Term); 2] {
        link.terms.map(|at| &self.equation.groups[link.group].terms[at])
    }
}

pub(super) struct Part<'a> {
    pub sites: Vec<Site>,
    pub chains: Vec<Chain<'a>>,
    pub equations: Vec<Stated<'a>>,
    pub conventions: Conventions,
    /// Whether it writes `∇`, so that a `Δ` may be a Laplacian.
    pub has_fields: bool,
    /// For each site, what its evidence comes from, and its declaration.
    pub sources: Vec<(Source, Option<usize>)>,
    pub declarations: Vec<(Dimension, Source)>,
    pub by_key: FxHashMap<u64, usize>,
    /// The keys of the names that have arguments somewhere.
    pub functions: FxHashSet<u64>,
    pub last_scaling: f32,
    pub section: usize,
}

impl Part<'_> {
    /// A link by the readings that the rest of the document gives its symbols.
    pub(super) fn balance(&self, stated: &Stated<'_>, quotient: &Quotient) -> Balance<'_> {
        Balance::of(quotient, &stated.equation.names, |name| &self.sites[stated.first + name].readings)
    }

    /// Where a site is, and what kind of evidence it is.
    pub(super) fn origin(&self, site: usize) -> Source {
        self.sources[site].0
    }

    pub(super) fn declaration(&self, site: usize) -> Option<&(Dimension, Source)> {
        self.sources[site].1.map(|index| &self.declarations[index])
    }

    /// How much the other places of a site's name speak for this dimension, and how much against it.
    pub(super) fn witnesses(&self, site: usize, dimension: Packed) -> (f32, f32) {
        let (mut agreeing, mut dissenting) = (0.0, 0.0);
        for &other in self.near(site).iter().filter(|&&other| other != site) {
            let (own, is_stated) = (&self.sites[other], self.sources[other].0.ground.is_stated());
            let weight = libm::expf(-2.0 * (own.position - self.sites[site].position).abs())
                * if is_stated { 2.0 } else { 1.0 };
            if own.tells(dimension) {
                agreeing += weight;
            } else if own.belief.top().is_some_and(|(kind, _)| own.tells(kind)) {
                dissenting += weight;
            }
        }
        (agreeing, dissenting)
    }

    /// From 1 if words at least this firm give a site this dimension right beside it, to 0 if none do on its page.
    pub(super) fn nearness(&self, site: usize, dimension: Packed, firmest: Ground) -> f32 {
        const PAGE: f32 = 3000.0;
        let tells = |other: &&usize| {
            **other != site
                && self.sources[**other].0.ground <= firmest
                && self.sites[**other].tells(dimension)
        };
        let gaps = self
            .near(site)
            .iter()
            .filter(tells)
            .map(|&other| (self.sites[other].position - self.sites[site].position).abs());
        libm::expf(-gaps.fold(f32::INFINITY, f32::min) * WEIGHTS.reach / PAGE)
    }

    /// The sites of the same name around one.
    pub(super) fn near(&self, site: usize) -> &[usize] {
        const FURTHEST: usize = 40;
        let (own, all) = (&self.sites[site], &self.chains[self.sites[site].name].sites);
        let at = all.partition_point(|&other| self.sites[other].position < own.position);
        &all[at.saturating_sub(FURTHEST)..all.len().min(at + FURTHEST)]
    }

    /// The firmest and nearest evidence that a site has this dimension.
    pub(super) fn source(&self, site: usize, dimension: Packed, counts_itself: bool) -> Source {
        if let Some(&(_, source)) = self.declaration(site) {
            return source;
        }
        let (own, chain) = (&self.sites[site], &self.chains[self.sites[site].name]);
        let near = self.near(site).iter().filter(|&&other| counts_itself || other != site);
        let tells = |other: &&usize| self.sites[**other].tells(dimension);
        let rank = |&other: &usize| {
            let (source, gap) = (self.sources[other].0, self.sites[other].position - own.position);
            (!source.ground.is_stated(), if gap > 0.0 { 2.0 * gap } else { -gap })
        };
        let firmest = near
            .filter(tells)
            .min_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(std::cmp::Ordering::Equal));
        let sibling = || {
            let &(.., other) =
                chain.nearest_sibling.iter().find(|&&(kind, weight, _)| kind == dimension && weight > 0.4)?;
            let source = self.sources[other].0;
            let is_news =
                chain.customs.top().is_none_or(|(kind, _)| kind != dimension) || source.ground.is_stated();
            is_news.then_some(Source { ground: Ground::Sibling, ..source })
        };
        firmest.map(|&other| self.sources[other].0).or_else(sibling).unwrap_or(Source::CUSTOM)
    }
}
