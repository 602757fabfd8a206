//! The public interface against the tables in `fixtures/cases`, and against properties.
#![allow(clippy::unwrap_used)]

mod formula_keys;
mod formula_properties;
mod grades;
mod problems;
mod properties;
mod records;
mod table;
mod texts;
mod touching;
mod units;
