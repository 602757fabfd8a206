//! What the symbols of a document stand for, and which of its equations do not balance. It returns data, never English.
//!
//! Each block is read alone into [`Notes`]: its equations, and what it says of its symbols. The blocks are then
//! solved in parts, from the first to the last. In a part, each place of a symbol has weighted readings, which come
//! from the evidence along its own name ([`meanings`]) and from the equations that it stands in ([`balance`]). An
//! equation is judged by the readings that all the rest gives, unless its symbols are all declared ([`exact`]).
//!
//! Values are followed through each worked example by [`working`], and [`algebra`] tries steps at sample points.

pub(crate) mod algebra;
mod balance;
mod binding;
pub(crate) mod constants;
mod customs;
mod document;
mod equation;
mod exact;
mod excuses;
mod finding;
mod givens;
mod laws;
mod layout;
mod link;
mod meanings;
mod name;
mod notes;
mod packed;
mod part;
pub(crate) mod planting;
mod readings;
mod rehearsal;
mod repair;
pub(crate) mod restatements;
mod signs;
mod solution;
mod suspicion;
pub(crate) mod tables;
mod term;
mod trial;
mod twins;
mod weights;
pub(crate) mod working;

pub(crate) use binding::{Binding, Ground, Place};
pub(crate) use customs::{customary, nearly_always};
pub(crate) use document::{Entry, Model, Solutions};
pub(crate) use equation::Role;
pub(crate) use finding::{Certainty, Finding};
pub(crate) use notes::Notes;
pub(crate) use rehearsal::Rehearsal;
pub(crate) use repair::Repair;
