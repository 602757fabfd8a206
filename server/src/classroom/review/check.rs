//! What ties a row of the review file to one answer. A spreadsheet may rewrite the other cells, as `2.50` or `3/4`.

use std::fmt;

use dimgrade_core::internal::hash_bytes;

use crate::workspace::plain;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Check {
    /// Of the student and the problem.
    pub cell: u64,
    pub answer: u32,
}

/// No spreadsheet takes a word that starts so for a number.
const LEAD: char = 'x';

pub(super) fn cell_of(student: &str, id: &str) -> u64 {
    hash_bytes(format!("{}\n{}", plain(student), plain(id)).as_bytes())
}

impl Check {
    pub(super) fn of(student: &str, id: &str, answer: u32) -> Self {
        Self { cell: cell_of(student, id), answer }
    }

    pub(super) fn read(text: &str) -> Option<Self> {
        let (cell, answer) = text.strip_prefix(LEAD)?.split_once(LEAD)?;
        Some(Self {
            cell: u64::from_str_radix(cell, 16).ok()?,
            answer: u32::from_str_radix(answer, 16).ok()?,
        })
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{LEAD}{:x}{LEAD}{:x}", self.cell, self.answer)
    }
}
