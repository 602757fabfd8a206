//! The review file: the answers that await the teacher, and what the teacher has decided.

mod check;
mod decisions;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use check::Check;
pub(crate) use decisions::{Decision, Decisions, Names};
use dimgrade_core::Problem;
use dimgrade_core::internal::{Headed, Lines, ProblemExt, Table};

use super::marks::Case;
use super::table_out::{Field, as_csv, unguarded};
use crate::files::Error;
use crate::files::text::text_or_nothing;
use crate::files::write::Outputs;
use crate::workspace::plain;

const COLUMNS: [&str; 10] =
    ["student", "problem", "points", "out_of", "written", "key", "doubt", "feedback", "place", "check"];
const LAPSED: &str = "this is no longer the answer that counts";

pub(super) fn is_header(names: &[&str]) -> bool {
    COLUMNS[..3].iter().all(|column| names.iter().any(|name| plain(name) == *column))
}

fn key_of(problem: &Problem) -> String {
    problem.key_texts().join("; ")
}

/// `marks.review.csv` for `marks.xlsx`.
pub(crate) fn beside(gradebook: &Path) -> PathBuf {
    gradebook.with_extension("review.csv")
}

/// The file as the teacher left it. Their own columns and their separator are kept.
pub(crate) struct Review {
    pub path: PathBuf,
    header: Vec<String>,
    /// Each with its line, and a cell for every column.
    rows: Vec<(usize, Vec<String>)>,
    separator: u8,
}

impl Review {
    /// An empty one if there is no such file yet.
    pub(crate) fn read(path: &Path) -> Result<Self, Error> {
        let mut review =
            Self { path: path.to_owned(), header: Vec::new(), rows: Vec::new(), separator: b',' };
        let text = text_or_nothing(path).map_err(Error::reading(path))?;
        let lines = Lines::new(&text);
        if let Some(Headed { score, header, body }) =
            Table::Text(&text).split_at_header(|names| is_header(names).into())
        {
            if score == 0 {
                let cause = "it is no review file, which has the columns `student`, `problem` and `points`";
                return Err(review.fault(1, cause));
            }
            review.separator = header.separator().unwrap_or(b',');
            review.header = header.texts().into_iter().map(str::to_owned).collect();
            for row in body {
                let line = lines.line(row.span.start);
                let cells = row
                    .cells_within(review.header.len())
                    .map_err(|fault| review.fault(line, &fault.message))?;
                review
                    .rows
                    .push((line, cells.iter().map(|cell| unguarded(cell.as_str()).to_owned()).collect()));
            }
        }
        let missing: Vec<&str> =
            COLUMNS.into_iter().filter(|column| review.place_of(column).is_none()).collect();
        review.header.extend(missing.into_iter().map(str::to_owned));
        review.rows.iter_mut().for_each(|(_, cells)| cells.resize(review.header.len(), String::new()));
        Ok(review)
    }

    fn fault(&self, line: usize, cause: &str) -> Error {
        Error::Usage(format!("{}:{line}: {cause}", self.path.display()))
    }

    fn place_of(&self, column: &str) -> Option<usize> {
        self.header.iter().position(|name| plain(name) == column)
    }

    fn cell<'r>(&self, cells: &'r [String], column: &str) -> &'r str {
        self.place_of(column).map_or("", |at| cells[at].trim())
    }

    fn set(&self, cells: &mut [String], column: &str, text: String) {
        self.place_of(column).into_iter().for_each(|at| cells[at].clone_from(&text));
    }

    /// Whether the teacher has put anything in a row.
    fn is_filled_in(&self, cells: &[String]) -> bool {
        let is_theirs = |name: &str| ["points", "feedback"].contains(&name) || !COLUMNS.contains(&name);
        self.header.iter().zip(cells).any(|(name, cell)| !cell.trim().is_empty() && is_theirs(&plain(name)))
    }

    /// Whether it has any such row.
    pub(crate) fn has_decisions(&self) -> bool {
        self.rows.iter().any(|(_, cells)| self.is_filled_in(cells))
    }

    /// What the teacher wrote stays as it is, and the rest is brought up to date.
    fn row(&self, case: &Case<'_>) -> Vec<String> {
        let mut cells = case
            .decision
            .map_or_else(|| vec![String::new(); self.header.len()], |own| self.rows[own.row].1.clone());
        let key = case.problem.map(key_of);
        let ours = [
            ("student", case.student.to_owned()),
            ("problem", case.id.to_owned()),
            ("written", case.submission.written.excerpt()),
            ("key", key.unwrap_or_default()),
            ("doubt", case.reason()),
            ("place", case.submission.place.clone()),
            ("check", Check::of(case.student, case.id, case.submission.written.fingerprint).to_string()),
        ];
        ours.into_iter().for_each(|(column, text)| self.set(&mut cells, column, text));
        // Points that have been given keep the figure that they were out of.
        if let Some(worth) = case
            .worth
            .filter(|_| case.decision.is_none_or(|own| own.out_of.is_none() || own.points.is_none()))
        {
            self.set(&mut cells, "out_of", Field::points(worth).shown());
        }
        cells
    }

    /// Adds the file to `outputs`, unless it would say the same. No row that the teacher has filled in is dropped.
    /// Returns the lines of those whose answer has changed since they were last used.
    pub(crate) fn add(
        &self,
        cases: &[Case<'_>],
        decisions: &Decisions,
        outputs: &mut Outputs,
    ) -> Result<Vec<usize>, Error> {
        let mut rows: Vec<Vec<String>> = cases.iter().map(|case| self.row(case)).collect();
        let mut unused: HashMap<usize, bool> = decisions.with_whether_named().collect();
        cases.iter().filter_map(|case| case.decision).for_each(|used| _ = unused.remove(&used.row));
        let mut lapsed = Vec::new();
        for (index, (line, cells)) in
            self.rows.iter().enumerate().filter(|(_, (_, cells))| self.is_filled_in(cells))
        {
            let Some(&is_of_this_run) = unused.get(&index) else { continue };
            let mut cells = cells.clone();
            if is_of_this_run && self.cell(&cells, "doubt") != LAPSED {
                self.set(&mut cells, "doubt", LAPSED.to_owned());
                lapsed.push(*line);
            }
            rows.push(cells);
        }
        if !self.path.exists() || self.rows.iter().map(|(_, cells)| cells).ne(&rows) {
            let fields = |cells: &Vec<String>| cells.iter().map(|cell| cell.as_str().into()).collect();
            let table: Vec<Vec<Field>> = [&self.header].into_iter().chain(&rows).map(fields).collect();
            outputs.add(&self.path, as_csv(&table, self.separator).map_err(Error::saving(&self.path))?)?;
        }
        Ok(lapsed)
    }
}
