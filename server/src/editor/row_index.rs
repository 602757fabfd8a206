//! The diagnostics of a file of rows, kept row by row so that an edit costs only the rows that it touches.

use std::collections::HashMap;
use std::path::Path;

use dimgrade_core::internal::{
    DiagnosticExt, Ids, MOST_DIAGNOSTICS, check_row, finished, hash, may_have_silences, unsilenced_in_toml,
};
use dimgrade_core::{Diagnostic, Format, Record};
use ropey::Rope;

use super::row_map::RowMap;
use crate::files::stem;
use crate::workspace::{Catalogue, Workspace};

struct Row {
    /// The hash of a problem's id.
    id: Option<u64>,
    /// With their spans in the row's excerpt.
    faults: Vec<Diagnostic>,
    may_silence: bool,
}

#[derive(Default)]
pub(crate) struct RowIndex {
    fingerprints: Vec<u64>,
    rows: Vec<Row>,
    /// Whether each row has faults, in one byte, so that a pass over all of them is quick.
    are_faulty: Vec<bool>,
    /// How many rows have each id, and how many ids have more than one row.
    uses: HashMap<u64, usize>,
    repeats: usize,
    /// How many rows may hold a comment that silences something.
    silencers: usize,
}

/// An open file whose rows can be read alone.
pub(crate) struct RowFile<'a> {
    pub text: &'a Rope,
    pub map: &'a RowMap,
    pub format: Format,
    pub path: Option<&'a Path>,
}

impl RowFile<'_> {
    fn ids(&self) -> Ids {
        Ids::for_file(&self.path.map(stem).unwrap_or_default())
    }

    fn read<T>(&self, row: usize, read: impl FnOnce(&str, &[Result<Record<'_>, Diagnostic>]) -> T) -> T {
        let text = self.map.excerpt(self.text, row..row + 1).text;
        read(&text, &Record::read_all(&text, self.format))
    }
}

/// Problems with no id are numbered, and so repeat none.
fn problem_in<'r, 'a>(records: &'r [Result<Record<'a>, Diagnostic>]) -> Option<&'r Record<'a>> {
    records.iter().flatten().find(|record| !record.has("reply") && Ids::is_written_in(record))
}

impl RowIndex {
    /// The same as [`super::diagnostics::diagnostics`] gives for the whole text, except that
    /// broken syntax in one row does not hide the faults of the others.
    pub(crate) fn diagnostics(&mut self, file: &RowFile<'_>, workspace: &Workspace) -> Vec<Diagnostic> {
        let settings = workspace.settings(file.path);
        let (usable, catalogue) =
            (settings.clone().unwrap_or_default(), Catalogue::for_reply(workspace, file.path));
        self.update(file, |record| check_row(record, &usable, |row| catalogue.of_row(row, &usable)));
        let faulty = self.are_faulty.iter().enumerate().filter(|(_, is_faulty)| **is_faulty);
        let faults = faulty.flat_map(|(row, _)| {
            self.rows[row]
                .faults
                .iter()
                .map(move |fault| fault.clone().moved(|span| file.map.locate(row, span)))
        });
        let mut found: Vec<Diagnostic> =
            faults.take(2 * MOST_DIAGNOSTICS).chain(self.repeated_ids(file)).collect();
        if self.silencers > 0 {
            let is_complete = found.len() < MOST_DIAGNOSTICS;
            found = unsilenced_in_toml(found, &file.text.to_string(), is_complete);
        }
        finished(found, &settings)
    }

    /// Reads the rows between those at either end that are as they were.
    fn update(&mut self, file: &RowFile<'_>, check: impl Fn(&Record<'_>) -> Vec<Diagnostic>) {
        let (old, new) = (&self.fingerprints, &file.map.fingerprints);
        let start = old.iter().zip(new).take_while(|(old, new)| old == new).count();
        let after = old[start..]
            .iter()
            .rev()
            .zip(new[start..].iter().rev())
            .take_while(|(old, new)| old == new)
            .count();
        let (gone, fresh) = (start..old.len() - after, start..new.len() - after);
        let read = |text: &str, records: &[Result<Record<'_>, Diagnostic>]| Row {
            id: problem_in(records).map(|record| hash(file.ids().next(record).0)),
            faults: records
                .iter()
                .flat_map(|record| record.as_ref().map_or_else(|fault| vec![fault.clone()], &check))
                .collect(),
            may_silence: file.format == Format::Toml && may_have_silences(text),
        };
        let rows: Vec<Row> = fresh.clone().map(|row| file.read(row, read)).collect();
        rows.iter().for_each(|row| self.count(row));
        self.fingerprints.splice(gone.clone(), new[fresh].iter().copied());
        self.are_faulty.splice(gone.clone(), rows.iter().map(|row| !row.faults.is_empty()));
        for row in self.rows.splice(gone, rows).collect::<Vec<_>>() {
            self.discount(&row);
        }
    }

    fn count(&mut self, row: &Row) {
        self.silencers += usize::from(row.may_silence);
        if let Some(id) = row.id {
            let uses = self.uses.entry(id).or_default();
            *uses += 1;
            self.repeats += usize::from(*uses == 2);
        }
    }

    fn discount(&mut self, row: &Row) {
        self.silencers -= usize::from(row.may_silence);
        if let Some(id) = row.id {
            let uses = self.uses.remove(&id).unwrap_or(1) - 1;
            self.repeats -= usize::from(uses == 1);
            self.uses.extend((uses > 0).then_some((id, uses)));
        }
    }

    fn repeated_ids(&self, file: &RowFile<'_>) -> Vec<Diagnostic> {
        let mut ids = file.ids();
        let rows = self.rows.iter().enumerate().take_while(|_| self.repeats > 0);
        let repeated = rows.filter(|(_, row)| row.id.is_some_and(|id| self.uses[&id] > 1));
        let fault = |(row, _)| {
            let fault = file.read(row, |_, records| ids.next(problem_in(records)?).1)?;
            Some(fault.moved(|span| file.map.locate(row, span)))
        };
        repeated.filter_map(fault).take(MOST_DIAGNOSTICS + 1).collect()
    }
}
