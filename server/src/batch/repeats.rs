//! Replies that come more than once: under several filters, in a copy of a file, or in several files.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use dimgrade_core::internal::hash;

use crate::grading::Graded;

#[derive(Default)]
pub(super) struct Repeats {
    /// Each file's name, its count of rows, and a hash of them all. The last is being read.
    files: Vec<(String, usize, u64)>,
    /// For each reply of that file, the first filter that lm-evaluation-harness logged it under.
    filters: HashMap<u64, u64>,
    /// For each sample of Inspect's, the first file that has it.
    samples: HashMap<u64, usize>,
    /// For each student and problem, the last file that has an answer.
    last_seen_in: HashMap<u64, usize>,
    overlaps: BTreeSet<(usize, usize)>,
}

impl Repeats {
    pub(super) fn start_file(&mut self, name: &str) {
        self.files.push((name.to_owned(), 0, 0));
        self.filters.clear();
    }

    /// How many rows each file had, of those that had any.
    pub(super) fn rows_by_file(&self) -> BTreeMap<String, usize> {
        let mut counts = BTreeMap::new();
        for (name, count, _) in self.files.iter().filter(|(_, count, _)| *count > 0) {
            *counts.entry(name.clone()).or_default() += count;
        }
        counts
    }

    /// Whether the harness has logged this reply before, under another filter. Both are given as hashes.
    pub(super) fn is_refiltered(&mut self, (reply, filter): (u64, u64)) -> bool {
        *self.filters.entry(reply).or_insert(filter) != filter
    }

    /// Whether an earlier file has this sample. The log of a retry repeats those that had succeeded.
    pub(super) fn is_logged_again(&mut self, sample: u64) -> bool {
        *self.samples.entry(sample).or_insert(self.files.len()) != self.files.len()
    }

    pub(super) fn add(&mut self, graded: &Graded, reply_length: usize) {
        let index = self.files.len().saturating_sub(1);
        let Some((_, count, all)) = self.files.last_mut() else { return };
        let number = graded.grade().and_then(|grade| grade.number).map(f64::to_bits);
        (*count, *all) = (*count + 1, hash((*all, &graded.id, &graded.model, reply_length, number)));
        let answer = (graded.is_by_student && reply_length > 0).then(|| hash((&graded.model, &graded.id)));
        let earlier = answer.and_then(|answer| self.last_seen_in.insert(answer, index));
        self.overlaps.extend(earlier.filter(|&earlier| earlier != index).map(|earlier| (earlier, index)));
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        let mut first_with = HashMap::new();
        // Two students may well give the same single reply.
        let copies = self.files.iter().filter(|(_, count, _)| *count > 1).filter_map(|(name, _, all)| {
            let first = *first_with.entry(all).or_insert(name);
            (first != name).then(|| format!("{name} seems to be a copy of {first}, and both are counted"))
        });
        let overlaps = self.overlaps.iter().map(|&(earlier, later)| {
            let [earlier, later] = [earlier, later].map(|index| &self.files[index].0);
            format!("a student answers one problem in both {earlier} and {later}, which count as attempts in that order")
        });
        copies.chain(overlaps).collect()
    }
}
