//! The `dimgrade` program: a command line and a language server over the same features.
//!
//! It is a library only so that the Python package can carry it, and is no interface for other programs.

// What only `lsp` and `ask` use is unused without those features.
#![cfg_attr(not(all(feature = "lsp", feature = "ask")), allow(dead_code, unused_imports))]

#[cfg(feature = "ask")]
mod ask;
mod batch;
mod classroom;
mod cli;
mod editor;
mod files;
mod generate;
mod grading;
mod lint;
#[cfg(feature = "lsp")]
mod lsp;
mod report;
mod workspace;

#[doc(hidden)]
pub use cli::run;
