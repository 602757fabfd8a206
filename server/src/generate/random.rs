//! Random numbers that no update changes.

use dimgrade_core::internal::{hash_bytes, split_mix};

pub(crate) struct Random {
    seed: u64,
    drawn: u64,
}

impl Random {
    pub(crate) fn new(seed: u64, name: &str) -> Self {
        Self { seed: hash_bytes(&[&seed.to_le_bytes(), name.as_bytes()].concat()), drawn: 0 }
    }

    pub(crate) fn below(&mut self, count: usize) -> usize {
        let bits = split_mix(self.seed, self.drawn);
        self.drawn += 1;
        ((u128::from(bits) * count as u128) >> 64) as usize
    }
}
