//! The one hash: FNV-1a. It is the same in every run and release, so ids and seeds may rest on it.

use std::hash::{Hash, Hasher};

/// For the keys of caches. Unlike the hasher of our maps, it has 64 bits in WebAssembly too.
pub(crate) use fnv::FnvHasher;

/// For telling values apart within a run. The bytes that a value gives may change with the compiler.
pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = FnvHasher::default();
    value.hash(&mut hasher);
    hasher.finish()
}

/// For what users keep.
pub fn hash_bytes(bytes: &[u8]) -> u64 {
    let mut hasher = FnvHasher::default();
    hasher.write(bytes);
    hasher.finish()
}

/// The random number with this place among those of a seed, by SplitMix64. It is written out here, so that no update changes it.
pub fn split_mix(seed: u64, place: u64) -> u64 {
    let state = seed.wrapping_add((place + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15));
    let mixed = (state ^ (state >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    mixed ^ (mixed >> 31)
}
