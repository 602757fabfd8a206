//! Quantities, and arithmetic on them.

mod evaluate;
mod exact;
pub(crate) mod formula;
mod functions;
mod grammar;
pub(crate) mod quantity;
pub(crate) mod sample;
pub(crate) mod slip;
pub(crate) mod symbol;
pub(crate) mod symbolic;
pub(crate) mod tree;
pub(crate) mod undefined;
pub(crate) mod value;

pub(crate) use evaluate::{arithmetic, evaluate, unit_after_turns};
pub(crate) use exact::read_exact_form;
