//! The features of the editor and of `check`, for a file among others. What needs only one text is in the core's `ide`.

pub(crate) mod diagnostics;
pub(crate) mod features;
pub(crate) mod grading;
pub(crate) mod navigation;
pub(crate) mod open;
pub(crate) mod row_index;
pub(crate) mod row_map;
#[cfg(test)]
mod tests;
