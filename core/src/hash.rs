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
