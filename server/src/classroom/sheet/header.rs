//! A sheet's header: which column is for which problem, and who a row's student is.

use dimgrade_core::Text;
use dimgrade_core::internal::quote;

use crate::classroom::columns::{Column, Who, canvas_question, columns};
use crate::classroom::register::Signature;
use crate::classroom::table_out::unguarded;
use crate::workspace::{Catalogue, Entry, plain};

pub(in crate::classroom) struct Header {
    pub names: Vec<String>,
    pub columns: Vec<Column>,
    /// For each column that may hold answers: its problem, or why it has none.
    pub ids: Vec<Option<Result<String, String>>>,
}

/// The id of the one problem that has `text` for its id or its question. The error says why there is none.
/// Questions that differ only in a picture are told apart by their `right_answer`.
pub(super) fn problem_with(
    text: &str,
    right_answer: Option<&str>,
    catalogue: &Catalogue<'_>,
) -> Result<String, String> {
    let id = text.trim();
    let mut found = catalogue.titled(id, canvas_question(text).unwrap_or(text));
    if found.iter().any(|entry| entry.common_id() == id) {
        found.retain(|entry| entry.common_id() == id);
    }
    let takes_right_answer = |entry: &&Entry| {
        let problem = entry.problem.as_ref().ok().zip(right_answer);
        problem.is_some_and(|(problem, answer)| problem.grade(answer).score >= problem.full_score())
    };
    if found.len() > 1 && found.iter().any(takes_right_answer) {
        found.retain(takes_right_answer);
    }
    let Some((first, others)) = found.split_first() else {
        return Err(format!("{} is no problem's id or question", quote(text)));
    };
    // Students' own copies of a problem are one.
    match others.iter().find(|other| other.assigned_to.is_none() || other.common_id() != first.common_id()) {
        None => Ok(first.common_id().to_owned()),
        Some(second) => {
            Err(format!("{} may be the problem at {} or at {}", quote(text), first.place, second.place))
        }
    }
}

pub(in crate::classroom) fn cell<'r>(cells: &'r [Text<'_>], index: usize) -> &'r str {
    cells.get(index).map_or("", |cell| cell.as_str().trim())
}

impl Header {
    /// One that is asked only who the students are.
    pub(in crate::classroom) fn of_names(names: &[&str]) -> Self {
        Self {
            columns: columns(names),
            names: names.iter().map(|&name| name.to_owned()).collect(),
            ids: Vec::new(),
        }
    }

    /// The columns with `skipped` headers are left alone. The error says which two are for one problem.
    pub(super) fn new(names: &[&str], skipped: &[String], catalogue: &Catalogue<'_>) -> Result<Self, String> {
        let mut header = Self::of_names(names);
        let is_skipped = |name: &str| skipped.iter().any(|own| plain(own) == plain(name));
        for (name, column) in names.iter().zip(&header.columns) {
            let id = (*column == Column::Other && !is_skipped(name)).then(|| match name.trim() {
                "" => Err("it has no header".to_owned()),
                _ => problem_with(name, None, catalogue),
            });
            if let Some(earlier) =
                header.ids.iter().position(|other| matches!(other, Some(Ok(_))) && *other == id)
            {
                let (earlier, later) = (earlier + 1, header.ids.len() + 1);
                return Err(format!(
                    "columns {earlier} and {later} are both for the problem {}",
                    quote(name)
                ));
            }
            header.ids.push(id);
        }
        // A problem may well be called `duration`, and a question start with "Points".
        for (index, name) in names.iter().enumerate().filter(|(_, name)| !is_skipped(name)) {
            let is_free = matches!(header.columns[index], Column::Bookkeeping | Column::Time)
                && (name.contains(' ') || !header.is_of_a_platform());
            let id = is_free.then(|| problem_with(name, None, catalogue)).filter(Result::is_ok);
            if id.is_some() && !header.ids.contains(&id) {
                (header.columns[index], header.ids[index]) = (Column::Other, id);
            }
        }
        Ok(header)
    }

    /// Whether it is Moodle's or Canvas's, which list just the questions that each student was set.
    pub(super) fn is_of_a_platform(&self) -> bool {
        self.columns.iter().any(|column| matches!(column, Column::Response(_) | Column::Points))
    }

    pub(super) fn has_answers(&self) -> bool {
        self.ids.iter().flatten().any(Result::is_ok)
            || self.columns.iter().any(|column| matches!(column, Column::Response(_)))
    }

    pub(in crate::classroom) fn place_of(&self, column: &Column) -> Option<usize> {
        self.columns.iter().position(|own| own == column)
    }

    pub(super) fn cell_under<'r>(&self, cells: &'r [Text<'_>], column: &Column) -> Option<&'r str> {
        Some(cell(cells, self.place_of(column)?))
    }

    /// Whether a row is a header too, as where two tables have been joined. Its columns may be in another order.
    pub(super) fn is_repeated_by(&self, cells: &[Text<'_>]) -> bool {
        let mut students =
            (0..self.names.len()).filter(|&index| matches!(self.columns[index], Column::Student(_)));
        students.any(|index| cell(cells, index).eq_ignore_ascii_case(self.names[index].trim()))
    }

    pub(in crate::classroom) fn signature(&self, cells: &[Text<'_>]) -> Signature {
        let filled = |who: Who| {
            let own =
                (0..self.columns.len()).filter(move |&index| self.columns[index] == Column::Student(who));
            // Microsoft Forms writes this where it asks for no account.
            own.map(|index| unguarded(cell(cells, index)))
                .find(|text| !text.is_empty() && *text != "anonymous")
        };
        let parts: Vec<&str> = [Who::FirstName, Who::LastName].into_iter().filter_map(filled).collect();
        let name = filled(Who::Name).map_or_else(|| parts.join(" "), str::to_owned);
        Signature { name, account: filled(Who::Account).unwrap_or_default().to_owned() }
    }
}
