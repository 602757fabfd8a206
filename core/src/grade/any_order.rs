//! Values that may come in any order. Keys of one unit are sorted, so that each value meets only those near it.

use super::compare::Pairing;
use super::{Grade, Grading, Verdict, settle};
use crate::Problem;
use crate::answer::{Answer, Value};
use crate::problem::Key;
use crate::wording::quote;

/// A key, with its place in the problem.
type Placed<'k> = (usize, &'k Key);
/// Keys that differ only in their numbers and their own `±`, by rising number.
type Shelf<'k> = Vec<Placed<'k>>;

fn shelves<'k>(keys: impl Iterator<Item = Placed<'k>>) -> Vec<Shelf<'k>> {
    // Zero and a key with no `±` may each have a tolerance of their own.
    let rules = |key: &Key| (key.is_right(), key.number == 0.0, key.reach.is_some(), key.is_count());
    let mut shelves: Vec<Shelf<'k>> = Vec::new();
    for (index, key) in keys {
        match shelves.iter_mut().find(|shelf| shelf[0].1.is_read_like(key) && rules(shelf[0].1) == rules(key))
        {
            Some(shelf) => shelf.push((index, key)),
            None => shelves.push(vec![(index, key)]),
        }
    }
    shelves.iter_mut().for_each(|shelf| shelf.sort_by(|a, b| a.1.number.total_cmp(&b.1.number)));
    shelves
}

impl Grading<'_> {
    pub(super) fn in_any_order(&self, answers: &[Answer], problem: &Problem) -> Vec<Grade> {
        let keys = &problem.keys;
        let quantities = || keys.iter().enumerate().filter(|(_, key)| key.is_quantity());
        let formulas = || (0..keys.len()).filter(|&key| !keys[key].is_quantity());
        let all = shelves(quantities());
        let widest = keys.iter().filter_map(|key| key.reach).reduce(f64::max);
        let matches = |answer: &Answer| match answer {
            Answer::Value(value) => {
                let same = formulas().filter(|&key| self.compare(value, &keys[key]).matches());
                same.chain(self.matches(value, &all, widest)).collect()
            }
            _ => Vec::new(),
        };
        // A value that is closest to a known wrong answer takes no right one that lies further off.
        let up_to_a_wrong_one =
            |answer| matches(answer).into_iter().take_while(|&key| keys[key].is_right()).collect();
        let choices: Vec<Vec<usize>> = answers.iter().map(up_to_a_wrong_one).collect();
        let owners = matching(&choices, keys.len());
        let open = shelves(quantities().filter(|(key, _)| owners[*key].is_none()));
        let part = |(index, (answer, choices)): (usize, (&Answer, &Vec<usize>))| {
            let Answer::Value(value) = answer else { return self.answer(answer, keys) };
            match (choices.iter().find(|&&key| owners[key] == Some(index)), choices.first()) {
                (Some(&own), _) => self.compare(value, &keys[own]).awarded(),
                (_, Some(&taken)) => Grade {
                    verdict: Verdict::NumericOff,
                    score: 0.0,
                    why: format!(
                        "the key {} has been matched already, and counts once",
                        quote(&keys[taken].text)
                    ),
                    ..self.compare(value, &keys[taken]).grade
                },
                _ => {
                    let mut near: Vec<usize> =
                        open.iter().flat_map(|shelf| self.nearest(value, shelf)).collect();
                    near.extend(matches(answer).into_iter().find(|&key| owners[key].is_none()));
                    near.extend(formulas().filter(|&key| owners[key].is_none()));
                    near.sort_unstable();
                    near.dedup();
                    settle(&self.trials(value, near.into_iter().map(|key| &keys[key])))
                }
            }
        };
        answers.iter().zip(&choices).enumerate().map(part).collect()
    }

    /// The keys that the value matches, the closest first. `widest` is the greatest `±` of any.
    fn matches(&self, value: &Value, shelves: &[Shelf<'_>], widest: Option<f64>) -> Vec<usize> {
        let mut found: Vec<(f64, usize)> = Vec::new();
        for shelf in shelves {
            for pairing in &self.pairings(value, shelf[0].1) {
                let accepts = |key: &Key, reach| {
                    self.allowance(pairing, key, reach).accepts(pairing.value, self.distance)
                };
                // A caller's own distance follows no order.
                let may_accept =
                    |(_, key): &&Placed<'_>| self.distance.is_some() || accepts(key, key.reach.and(widest));
                let (below, above) = either_side(shelf, pairing);
                let near =
                    below.iter().rev().take_while(may_accept).chain(above.iter().take_while(may_accept));
                let matched = near.filter(|(_, key)| accepts(key, key.reach));
                found.extend(matched.map(|&(index, key)| (self.gap(pairing, key), index)));
            }
        }
        found.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        found.into_iter().map(|(_, index)| index).collect()
    }

    /// For each reading of the value, the key of the shelf that is closest. With no reading, the one listed first.
    fn nearest(&self, value: &Value, shelf: &Shelf<'_>) -> Vec<usize> {
        let closest = |pairing: &Pairing| {
            let (below, above) = either_side(shelf, pairing);
            let last =
                below.last().map_or(0, |last| below.partition_point(|(_, key)| key.number < last.1.number));
            let beside = [below.get(last), above.first()].into_iter().flatten();
            let near = beside.chain(shelf.iter().take_while(|_| self.distance.is_some()));
            near.map(|&(index, key)| (self.gap(pairing, key), index))
                .min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))
        };
        match &self.pairings(value, shelf[0].1)[..] {
            [] => shelf.iter().map(|&(index, _)| index).min().into_iter().collect(),
            pairings => pairings.iter().filter_map(closest).map(|(_, index)| index).collect(),
        }
    }
}

fn either_side<'s, 'k>(shelf: &'s Shelf<'k>, pairing: &Pairing) -> (&'s [Placed<'k>], &'s [Placed<'k>]) {
    shelf.split_at(shelf.partition_point(|(_, key)| key.number < pairing.value))
}

/// The value that each key goes to, in a matching of as many values as can be (Kuhn's algorithm).
/// `choices` has, for each value, the keys that it matches, closest first.
fn matching(choices: &[Vec<usize>], keys: usize) -> Vec<Option<usize>> {
    fn place(
        value: usize,
        choices: &[Vec<usize>],
        owners: &mut [Option<usize>],
        tried: &mut [bool],
        is_moved: bool,
    ) -> bool {
        // A value that has to give way takes a free key if it can, which keeps equal keys from passing each one along.
        let free = choices[value].iter().copied().take_while(|_| is_moved).find(|&key| owners[key].is_none());
        let found = free.or_else(|| {
            choices[value].iter().copied().find(|&key| {
                !std::mem::replace(&mut tried[key], true)
                    && owners[key].is_none_or(|owner| place(owner, choices, owners, tried, true))
            })
        });
        found.inspect(|&key| owners[key] = Some(value)).is_some()
    }
    let (mut owners, mut tried) = (vec![None; keys], vec![false; keys]);
    for value in 0..choices.len() {
        // Keys that led nowhere still lead nowhere, until the matching changes.
        if place(value, choices, &mut owners, &mut tried, false) {
            tried.fill(false);
        }
    }
    owners
}
