//! Text to blocks and tokens. Markup is handled here and nowhere else: `\mathrm{~kJ}\,\mathrm{mol}^{-1}`,
//! `"kJ" "mol"^(-1)` and `kJ mol⁻¹` give the same tokens, each with its source span.
//!
//! A front end cuts a document into blocks, and marks what its markup hides or spells in its own way.
//! The one lexer reads the rest.

// What only the optional front ends use is unused without them.
#![cfg_attr(not(feature = "documents"), allow(dead_code))]

mod cursor;
mod definitions;
mod division;
mod document;
mod front;
mod language;
mod lexer;
mod limits;
mod outline;
mod parse;
mod phrases;
mod preamble;
mod runs;
mod scan;
mod spellings;
mod token;
mod versions;
mod widen;
mod write;

pub(crate) use cursor::Cursor;
pub(crate) use division::{Boundary, Division, Purpose, title_number, title_reference};
pub use document::{Document, Markup};
pub(crate) use front::transcript::{Piece, Transcript};
pub(crate) use language::{Tongue, tongue_of};
pub(crate) use lexer::siunitx;
pub(crate) use lexer::{Letters, letter_named, tokenize, tokenize_pieces, tokenize_symbols};
pub(crate) use limits::GrowthAllowance;
pub(crate) use outline::{Block, BlockKind};
pub(crate) use phrases::Phrases;
pub use preamble::Preamble;
pub use runs::{Run, formula_spans, runs};
pub(crate) use scan::{arguments_end, changed, group_after, line_end, line_start};
pub(crate) use spellings::{Sieve, WordKey, WordSet};
pub(crate) use token::{Kind, Style, Token, Usage, VECTOR};
pub(crate) use versions::Versions;
pub(crate) use widen::{quote_at, with_partners};
pub use write::applied;
pub(crate) use write::{Edit, Writer};
