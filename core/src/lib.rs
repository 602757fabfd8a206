//! Reads units, numbers and final answers, and grades replies as physical quantities.
//!
//! ```
//! use dimgrade_core::{Problem, Settings, Verdict};
//!
//! let problem = Problem::from_fields([("answer", "3.96 kW")], &Settings::default())?;
//! assert_eq!(problem.grade("Final answer: 3960 J/s").verdict, Verdict::Correct);
//! assert_eq!(problem.grade(r"\boxed{3.96\ \text{kWh}}").verdict, Verdict::DimensionWrong);
//! # Ok::<(), dimgrade_core::Diagnostic>(())
//! ```
//!
//! Text goes in, and values with byte spans come out. The crate does no I/O.

mod answer;
mod check;
mod diagnostic;
mod formats;
mod grade;
mod hash;
mod ide;
mod math;
mod model;
mod number;
mod problem;
#[cfg(feature = "documents")]
mod project;
mod read;
mod record;
mod rules;
mod scale;
mod settings;
mod span;
mod syntax;
mod units;
mod verdict;
mod wording;

#[doc(hidden)]
pub mod internal;

pub use answer::Basis;
pub use check::check_prose;
pub use diagnostic::{Code, Diagnostic, Severity};
pub use formats::Layout;
pub use grade::{ChemQa, Grade, Metrics};
pub use ide::{Sighting, check_answer, sightings};
pub use math::quantity::Quantity;
pub use problem::Problem;
pub use record::{Format, Record, Text};
pub use settings::Settings;
pub use span::Span;
pub use units::{Dimension, Unit};
pub use verdict::Verdict;
