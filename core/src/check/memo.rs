//! What is known of each block and scope, kept by its content so that an edit costs only what it changes.

use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::habits::Tally;
use super::scopes::Scope;
use super::{Analysis, Habits, Manuscript};
use crate::hash::FnvHasher;
use crate::model::working::Definition;
use crate::model::{Entry, Model, Notes, Solutions};
use crate::read::Passage;
use crate::record::{Cell, Sources};
use crate::syntax::{Block, Document, GrowthAllowance, Markup, Preamble, Versions};
use crate::units::Notation;
use crate::{Diagnostic, Span};

/// How many values of old blocks or scopes may be kept beside those of the present ones.
const MOST_STALE: usize = 2000;

/// What one scope comes to. Its spans are in its [`Joined`] blocks.
#[derive(Default)]
pub(super) struct Work {
    pub faults: Vec<Diagnostic>,
    pub verified: Vec<Span>,
    pub wants: Vec<String>,
    pub definitions: Vec<Definition>,
}

/// With the words that are declared to be symbols.
type Reading = (Preamble, Notation, Habits, Vec<String>);
/// Under the question that the text replies to. Each has the round in which it was last used.
type Works = Shelf<(Reading, Option<String>), (Arc<Work>, usize)>;

/// Work on one document, or on the cells of one notebook, that is kept from one edit to the next.
#[derive(Default)]
pub struct Memo {
    versions: Mutex<FxHashMap<Markup, Versions>>,
    cells: Mutex<Sources>,
    /// How many blocks there are at present.
    blocks: AtomicUsize,
    tallies: Mutex<Shelf<Preamble, Tally>>,
    works: Mutex<Works>,
    rounds: AtomicUsize,
    notes: Mutex<Shelf<Reading, Arc<Notes>>>,
    solutions: Mutex<(Reading, Solutions)>,
}

fn reading(manuscript: &Manuscript<'_>) -> Reading {
    let preamble = manuscript.documents.first().map(|first| first.preamble.clone()).unwrap_or_default();
    (preamble, manuscript.notation.clone(), manuscript.habits, manuscript.words().to_vec())
}

/// Values by the fingerprints of blocks, with all else that they depend on.
#[derive(Default)]
struct Shelf<C, T> {
    context: C,
    values: FxHashMap<(Markup, u64), T>,
}

impl<C: PartialEq, T> Shelf<C, T> {
    fn under(&mut self, context: C) -> &mut FxHashMap<(Markup, u64), T> {
        if self.context != context {
            *self = Self { context, values: FxHashMap::default() };
        }
        &mut self.values
    }
}

/// Forgets all but the `present` values, once there are too many others.
fn tidy<T>(
    values: &mut FxHashMap<(Markup, u64), T>,
    blocks: usize,
    present: impl Iterator<Item = (Markup, u64)>,
) {
    if values.len() > 2 * blocks + MOST_STALE {
        *values = present.filter_map(|key| values.remove_entry(&key)).collect();
    }
}

/// A panic leaves each value whole or absent.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Memo {
    /// Parses texts that share their definitions: one file, or the cells of a notebook.
    pub fn documents<'a>(&self, texts: &[&'a str], markup: Markup, outer: &Preamble) -> Vec<Document<'a>> {
        locked(&self.versions).entry(markup).or_default().documents(texts, markup, outer)
    }

    /// # Errors
    /// If `file` is not JSON with a list of cells.
    pub fn markdown_cells<'a>(&self, file: &'a str) -> Result<Vec<Cell<'a>>, Diagnostic> {
        locked(&self.cells).markdown_cells(file)
    }

    /// `outer`, with what `text` defines.
    pub fn definitions(&self, text: &str, markup: Markup, outer: &Preamble) -> Preamble {
        let mut preamble = self.documents(&[text], markup, outer)[0].preamble.clone();
        preamble.settle();
        preamble
    }

    /// The files that `text` names for its definitions, as it spells them.
    pub fn imports(&self, text: &str, markup: Markup) -> Vec<String> {
        // They decide its preamble, but do not depend on it. Under the last one, the parse can serve again.
        let outer = locked(&self.versions).get(&markup).and_then(Versions::outer).unwrap_or_default();
        self.documents(&[text], markup, &outer)[0].preamble.imports.clone()
    }

    /// The error is the block at which macros pass their limit.
    pub(super) fn tally<'d>(
        &self,
        preamble: &Preamble,
        blocks: impl Iterator<Item = (&'d Document<'d>, &'d Block)> + Clone,
    ) -> Result<Tally, &'d Block> {
        let mut shelf = locked(&self.tallies);
        let (known, mut count) = (shelf.under(preamble.clone()), 0);
        let key = |(document, block): (&Document<'_>, &Block)| (document.markup, block.fingerprint);
        let mut allowance = GrowthAllowance::new();
        let total = blocks.clone().try_fold(Tally::default(), |total, (document, block)| {
            count += 1;
            let own = known.entry(key((document, block))).or_insert_with(|| Tally::of(document, block));
            allowance.spend(block, own.growth).map(|()| total.and(own)).ok_or(block)
        });
        self.blocks.store(count, Ordering::Relaxed);
        tidy(known, count, blocks.map(key));
        total
    }

    /// Takes the notes of a scope while its blocks are at hand, which spares reading them again.
    pub(super) fn keep_notes(&self, analysis: &Analysis<'_>, scope: &Scope, passages: &[Passage<'_>]) {
        let (Analysis { manuscript, document, .. }, mut shelf) = (analysis, locked(&self.notes));
        let known = shelf.under(reading(manuscript));
        for (block, passage) in scope.blocks.iter().map(|&index| &document.blocks()[index]).zip(passages) {
            known
                .entry((document.markup, block.fingerprint))
                .or_insert_with(|| manuscript.notes(document, block, Some(passage)).into());
        }
    }

    /// Those of each block of a text.
    pub(super) fn notes(&self, manuscript: &Manuscript<'_>, document: &Document<'_>) -> Vec<Arc<Notes>> {
        let mut shelf = locked(&self.notes);
        let known = shelf.under(reading(manuscript));
        let of = |block: &Block| {
            known
                .entry((document.markup, block.fingerprint))
                .or_insert_with(|| manuscript.notes(document, block, None).into())
                .clone()
        };
        let found = document.blocks().iter().map(of).collect();
        let count = manuscript.documents.iter().map(|own| own.blocks().len()).sum();
        let present = manuscript
            .documents
            .iter()
            .flat_map(|own| own.blocks().iter().map(|block| (own.markup, block.fingerprint)));
        tidy(known, count, present);
        found
    }

    pub(super) fn model(&self, manuscript: &Manuscript<'_>, entries: Vec<Entry>) -> Model {
        let (reading, mut kept) = (reading(manuscript), locked(&self.solutions));
        if kept.0 != reading {
            *kept = (reading, Solutions::default());
        }
        Model::new(entries, &manuscript.settings.symbols, &mut kept.1)
    }

    /// The work on each scope, which starts from the definitions beside it.
    pub(super) fn works<'s>(
        &self,
        analysis: &Analysis<'_>,
        is_graded: bool,
        scopes: impl Iterator<Item = (&'s Scope, &'s [Definition])>,
    ) -> Vec<Arc<Work>> {
        let (Analysis { document, manuscript, .. }, round) =
            (analysis, self.rounds.fetch_add(1, Ordering::Relaxed));
        let context = (reading(manuscript), manuscript.question.map(|question| question()));
        let mut shelf = locked(&self.works);
        let known = shelf.under(context);
        let work = |(scope, inherited): (&Scope, &[Definition])| {
            let mut hasher = FnvHasher::default();
            scope.blocks.iter().for_each(|&index| hasher.write_u64(document.blocks()[index].fingerprint));
            let values = inherited.iter().filter_map(|own| Some((own, own.value.as_ref()?)));
            values.for_each(|(own, value)| {
                (
                    &own.name,
                    own.origin,
                    [value.number, value.rounding].map(f64::to_bits),
                    value.unit.to_string(),
                )
                    .hash(&mut hasher)
            });
            (is_graded, scope.is_example).hash(&mut hasher);
            let kept = known
                .entry((document.markup, hasher.finish()))
                .or_insert_with(|| (analysis.work(scope, inherited, is_graded).into(), round));
            kept.1 = round;
            kept.0.clone()
        };
        let found = scopes.map(work).collect();
        let most = self.blocks.load(Ordering::Relaxed);
        if known.len() > 4 * most + MOST_STALE {
            let mut rounds: Vec<usize> = known.values().map(|(_, round)| *round).collect();
            let oldest = *rounds.select_nth_unstable_by(2 * most, |a, b| b.cmp(a)).1;
            known.retain(|_, (_, round)| *round >= oldest);
        }
        found
    }
}

/// The blocks of a scope laid end to end, where a place stays the same however the blocks are moved.
pub(super) struct Joined {
    /// Where each block starts in the document, and in the scope.
    starts: Vec<(usize, usize)>,
}

impl Joined {
    pub(super) fn of(document: &Document<'_>, scope: &Scope) -> Self {
        let spans = scope.blocks.iter().map(|&index| document.blocks()[index].span);
        let starts = spans.scan(0, |length, span| {
            Some((span.start, std::mem::replace(length, *length + span.end - span.start + 1)))
        });
        Self { starts: starts.collect() }
    }

    /// Moves a span with the block that it starts in.
    fn moved(starts: impl DoubleEndedIterator<Item = (usize, usize)>, span: Span) -> Span {
        let (from, to) = starts.rev().find(|&(from, _)| from <= span.start).unwrap_or_default();
        Span::new(span.start - from + to, span.end - from + to)
    }

    pub(super) fn inside(&self, span: Span) -> Span {
        Self::moved(self.starts.iter().copied(), span)
    }

    pub(super) fn outside(&self, span: Span) -> Span {
        Self::moved(self.starts.iter().map(|&(outside, inside)| (inside, outside)), span)
    }
}
