//! The model of a whole document. It is cut into parts, so that an edit costs only the part that it is in.

use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::binding::{Binding, Ground, Place, Reason};
use super::finding::Finding;
use super::name::Name;
use super::notes::Notes;
use super::part::{Outside, Source};
use super::rehearsal::{Rehearsal, rehearse, shelves};
use super::solution::{Meaning, Solution, infer, solve};
use crate::hash::FnvHasher;
use crate::read::conventions::Conventions;
use crate::{Dimension, Span};

/// How much work one part may be.
const LARGEST_PART: usize = 600;
/// A reading that is less likely is not shown.
const LEAST_SHOWN: f32 = 0.25;

/// A block that says something, or all that another file says.
#[derive(Clone)]
pub(crate) struct Entry {
    pub notes: Arc<Notes>,
    /// Equal for entries with the same notes.
    pub fingerprint: u64,
    pub text: usize,
    pub start: usize,
    pub length: usize,
    /// How many bytes and how many headings lie between it and the entry before.
    pub gap: usize,
    pub headings: u8,
    pub is_other_file: bool,
}

/// What a part says and uses, which the others are told before it is solved.
struct Index {
    /// Its names, their roots and their letters.
    keys: Vec<u64>,
    /// The first and the last firm description of each name, and each declaration.
    first: Vec<Outside>,
    last: Vec<Outside>,
    conventions: Conventions,
}

/// The work on parts that is kept from one edit to the next.
#[derive(Default)]
pub(crate) struct Solutions {
    indices: FxHashMap<u64, Arc<Index>>,
    solutions: FxHashMap<u64, Arc<Solution>>,
}

struct Solved {
    entries: Range<usize>,
    /// The places of what it was told.
    context: Vec<Option<Place>>,
    solution: Arc<Solution>,
}

#[derive(Default)]
pub(crate) struct Model {
    entries: Vec<Entry>,
    parts: Vec<Solved>,
}

/// A long run is cut at a heading near its middle, or else before its longest block there. An edit seldom changes which that is.
fn cut(entries: &[Entry], range: Range<usize>, sizes: &[usize], parts: &mut Vec<Range<usize>>) {
    let (count, size) = (range.len(), sizes[range.end] - sizes[range.start]);
    let middle = range.start + (count / 4).max(1)..range.end - count / 4;
    let is_large = count > 1 && size > LARGEST_PART;
    match middle.filter(|_| is_large).max_by_key(|&at| (entries[at].headings, entries[at].length)) {
        Some(at) => {
            [range.start..at, at..range.end].into_iter().for_each(|half| cut(entries, half, sizes, parts))
        }
        None => parts.push(range),
    }
}

fn ranges(entries: &[Entry]) -> Vec<Range<usize>> {
    let sums = entries
        .iter()
        .scan(0, |sum, entry| Some(std::mem::replace(sum, *sum + entry.notes.size()) + entry.notes.size()));
    let (sizes, mut parts, mut start) = ([0].into_iter().chain(sums).collect::<Vec<_>>(), Vec::new(), 0);
    for run in entries.chunk_by(|a, b| !a.is_other_file && !b.is_other_file) {
        cut(entries, start..start + run.len(), &sizes, &mut parts);
        start += run.len();
    }
    parts
}

impl Index {
    fn of(entries: &[Entry]) -> Self {
        let (mut keys, mut said, mut conventions) =
            (FxHashSet::default(), Vec::new(), Conventions::default());
        for (block, Entry { notes, .. }) in entries.iter().enumerate() {
            keys.extend(
                notes
                    .equations
                    .iter()
                    .flat_map(|own| &own.names)
                    .flat_map(|name| [name.key, name.root, name.family]),
            );
            let outside = |name: &Name, dimension, ground, span| Outside {
                name: name.clone(),
                dimension,
                source: Source { ground, place: Some(Place { text: block, span }) },
                is_later: false,
            };
            let firm = notes.claims.iter().filter(|claim| claim.is_firm());
            said.extend(
                firm.map(|claim| {
                    outside(&claim.name, claim.kinds[0].0.dimension(), claim.ground(), claim.span)
                }),
            );
            said.extend(
                notes
                    .declared
                    .iter()
                    .map(|own| outside(&own.name, own.dimension, Ground::Declared, own.span)),
            );
            conventions = conventions.and(notes.conventions);
        }
        let mut seen = FxHashSet::default();
        let first = said
            .iter()
            .filter(|own| own.source.ground != Ground::Declared && seen.insert(own.name.key))
            .cloned()
            .collect();
        let mut seen = FxHashSet::default();
        let mut last: Vec<Outside> = said
            .into_iter()
            .rev()
            .filter(|own| seen.insert((own.name.key, own.source.ground == Ground::Declared)))
            .collect();
        last.reverse();
        let mut keys: Vec<u64> = keys.into_iter().collect();
        keys.sort_unstable();
        Self { keys, first, last, conventions }
    }
}

/// Something that a part says, with its place in the document.
type Said<'a> = (&'a Outside, Option<Place>);

impl Model {
    /// `settings` holds the symbols that the project declares.
    pub(crate) fn new(entries: Vec<Entry>, settings: &[(String, Dimension)], kept: &mut Solutions) -> Self {
        let mut model = Self { entries, parts: Vec::new() };
        let (mut old, ranges) = (std::mem::take(kept), ranges(&model.entries));
        let index = |range: &Range<usize>| {
            let (entries, mut hasher) = (&model.entries[range.clone()], FnvHasher::default());
            entries.iter().for_each(|entry| (entry.fingerprint, entry.gap, entry.headings).hash(&mut hasher));
            let key = hasher.finish();
            let index = kept
                .indices
                .entry(key)
                .or_insert_with(|| old.indices.remove(&key).unwrap_or_else(|| Index::of(entries).into()));
            (key, index.clone())
        };
        let indices: Vec<(u64, Arc<Index>)> = ranges.iter().map(index).collect();
        let conventions =
            indices.iter().zip(&ranges).filter(|(_, range)| !model.entries[range.start].is_other_file);
        let conventions =
            conventions.fold(Conventions::default(), |all, ((_, index), _)| all.and(index.conventions));
        // For each name, the parts that describe it, the nearest last.
        let mut later: FxHashMap<u64, Vec<(usize, &Outside)>> = FxHashMap::default();
        for (part, (_, index)) in indices.iter().enumerate().rev() {
            index.first.iter().for_each(|own| later.entry(own.name.key).or_default().push((part, own)));
        }
        let of_settings = |(name, dimension): &(String, Dimension)| Outside {
            name: Name::of(name),
            dimension: *dimension,
            source: Source { ground: Ground::Declared, place: None },
            is_later: false,
        };
        let of_settings: Vec<Outside> = settings.iter().rev().map(of_settings).collect();
        let mut declared: FxHashMap<u64, Said<'_>> =
            of_settings.iter().map(|own| (own.name.key, (own, None))).collect();
        // The name, and the exit of a solved part or what another file says.
        let mut earlier: FxHashMap<u64, (usize, usize)> = FxHashMap::default();
        for (part, (range, (key, index))) in ranges.iter().zip(&indices).enumerate() {
            let (mut context, mut hasher): (Vec<(Said<'_>, bool)>, _) = (Vec::new(), FnvHasher::default());
            for name in &index.keys {
                let before = earlier.get(name).map(|&(part, at)| {
                    let own = &model.exits(part, &indices[part].1)[at];
                    (own, model.parts[part].locate(own.source.place, &model.entries))
                });
                context.extend(declared.get(name).copied().or(before).map(|said| (said, false)));
                let Some(waiting) = later.get_mut(name) else { continue };
                while waiting.pop_if(|(own, _)| *own <= part).is_some() {}
                let after = waiting.last().filter(|_| before.is_none());
                context.extend(after.map(|&(part, own)| {
                    (
                        (
                            own,
                            own.source.place.map(|place| {
                                model.entries[ranges[part].start + place.text].locate(place.span)
                            }),
                        ),
                        true,
                    )
                }));
            }
            (key, conventions).hash(&mut hasher);
            context.iter().for_each(|((own, _), is_later)| {
                (own.name.key, own.dimension, own.source.ground, is_later).hash(&mut hasher)
            });
            let solve = || {
                let told: Vec<Outside> =
                    context.iter().map(|&((own, _), is_later)| Outside { is_later, ..own.clone() }).collect();
                let entries = &model.entries[range.clone()];
                solve(if entries[0].is_other_file { &[] } else { entries }, told, conventions).into()
            };
            let key = hasher.finish();
            let solution = kept
                .solutions
                .entry(key)
                .or_insert_with(|| old.solutions.remove(&key).unwrap_or_else(solve))
                .clone();
            let context = context.iter().map(|((_, place), _)| *place).collect();
            model.parts.push(Solved { entries: range.clone(), context, solution });
            earlier.extend(
                model
                    .exits(part, index)
                    .iter()
                    .enumerate()
                    .filter(|(_, own)| own.source.ground != Ground::Declared)
                    .map(|(at, own)| (own.name.key, (part, at))),
            );
            let declarations = index.last.iter().filter(|own| own.source.ground == Ground::Declared);
            declared.extend(declarations.map(|own| {
                (own.name.key, (own, model.parts[part].locate(own.source.place, &model.entries)))
            }));
        }
        // An edit that is only being tried out must not cost the work on the text as it stands.
        if old.solutions.len() <= ranges.len() {
            kept.indices.extend(old.indices);
            kept.solutions.extend(old.solutions);
        }
        model
    }

    fn exits<'a>(&'a self, part: usize, index: &'a Index) -> &'a [Outside] {
        let part = &self.parts[part];
        if self.entries[part.entries.start].is_other_file { &index.last } else { &part.solution.exits }
    }

    pub(crate) fn findings(&self, text: usize) -> Vec<Finding> {
        let mut found = Vec::new();
        for part in &self.parts {
            let is_in_text =
                |finding: &&Finding| self.entries[part.entries.start + finding.equation.text].text == text;
            let located = |finding: &Finding| {
                let start = self.entries[part.entries.start + finding.equation.text].start;
                finding.clone().moved(start, |place| part.locate(Some(place), &self.entries))
            };
            found.extend(part.solution.findings.iter().filter(is_in_text).map(located));
        }
        found
    }

    /// Notes which of the slips that are planted in statements of a text would be found. Those are in order.
    pub(crate) fn rehearse(&self, text: usize, rehearsals: &[Rehearsal<'_>], source: &str) {
        for part in &self.parts {
            let (entries, Solution { context, conventions, .. }) =
                (&self.entries[part.entries.clone()], &*part.solution);
            let all = entries
                .iter()
                .flat_map(|entry| entry.notes.equations.iter().map(move |own| entry.locate(own.span)));
            let rehearsal = |(index, place): (usize, Place)| {
                let at = rehearsals.binary_search_by_key(&place.span, |own| own.statement.span).ok()?;
                (place.text == text).then_some((index, &rehearsals[at]))
            };
            let own: Vec<(usize, &Rehearsal<'_>)> = all.enumerate().filter_map(rehearsal).collect();
            if !own.is_empty() {
                let shelves = shelves(&own);
                rehearse(infer(entries, context, *conventions), &own, &shelves, source);
            }
        }
    }

    /// Those of the symbols that meet `span` of a text, where anything tells.
    pub(crate) fn bindings(&self, text: usize, span: Span) -> Vec<Binding> {
        let is_near = |entry: &Entry| {
            entry.text == text && Span::new(entry.start, entry.start + entry.length).meets(span)
        };
        self.uses(is_near, |_, own| own.meets(span))
    }

    /// The places in its text where a symbol has this meaning.
    pub(crate) fn places(&self, binding: &Binding) -> Vec<Span> {
        let key = Name::of(&binding.name).key;
        let uses = self.uses(|entry| entry.text == binding.place.text, |name, _| name.key == key);
        let alike =
            uses.into_iter().filter(|own| own.dimension == binding.dimension && own.name == binding.name);
        alike.map(|own| own.place.span).collect()
    }

    fn uses(
        &self,
        is_near: impl Fn(&Entry) -> bool,
        is_wanted: impl Fn(&Name, Span) -> bool,
    ) -> Vec<Binding> {
        let mut found = Vec::new();
        for part in &self.parts {
            let blocks = self.entries[part.entries.clone()]
                .iter()
                .zip(&part.solution.starts)
                .filter(|(entry, _)| is_near(entry));
            for (entry, starts) in blocks {
                for (equation, first) in entry.notes.equations.iter().zip(starts) {
                    for own in equation
                        .uses
                        .iter()
                        .filter(|own| is_wanted(&equation.names[own.name], own.span.shifted(entry.start)))
                    {
                        let name = &equation.names[own.name].text;
                        let written =
                            if own.is_change && name != "Δ" { format!("Δ{name}") } else { name.clone() };
                        found.extend(part.binding(
                            part.solution.meanings[first + own.name],
                            written,
                            entry.locate(own.span),
                            &self.entries,
                        ));
                    }
                }
            }
        }
        found
    }
}

impl Entry {
    fn locate(&self, span: Span) -> Place {
        Place { text: self.text, span: span.shifted(self.start) }
    }
}

impl Solved {
    /// Where a place of the part is in the document.
    fn locate(&self, place: Option<Place>, entries: &[Entry]) -> Option<Place> {
        let Place { text: block, span } = place?;
        match block.checked_sub(Source::OUTSIDE) {
            Some(told) => self.context[told],
            None => Some(entries[self.entries.start + block].locate(span)),
        }
    }

    fn binding(&self, meaning: Meaning, name: String, place: Place, entries: &[Entry]) -> Option<Binding> {
        let Meaning { dimension, chance, is_sure, source, declaration } = meaning;
        let declared = declaration.map(|index| self.solution.declarations[index].0);
        let reason = Reason { ground: source.ground, place: self.locate(source.place, entries) };
        let is_sure = declared.is_some() || is_sure;
        (is_sure || chance >= LEAST_SHOWN).then(|| Binding {
            name,
            place,
            dimension: declared.unwrap_or(dimension.dimension()),
            is_sure,
            reason,
        })
    }
}
