//! A class: the papers that it is set, its answers, its gradebook, and the feedback that students get.

mod answer_table;
pub(crate) mod attempts;
pub(crate) mod columns;
pub(crate) mod export;
pub(crate) mod feedback;
pub(crate) mod gradebook;
mod handed_out;
pub(crate) mod marks;
mod page;
pub(crate) mod papers;
pub(crate) mod receipt;
pub(crate) mod register;
pub(crate) mod report;
pub(crate) mod review;
mod roster;
pub(crate) mod sheet;
mod sittings;
mod table_out;
