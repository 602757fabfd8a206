//! The keys of sheets that may have been handed out. A later run adds to them, and never replaces them.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use dimgrade_core::internal::{counted, hash_bytes, listed, quote};
use serde_json::{Map, Value};

use crate::files::Error;
use crate::files::text::text_or_nothing;
use crate::workspace::own_id;

pub(super) const DRAWN_KEYS: &str = "drawn.problems.jsonl";
/// The field that tells whether a person has edited the others.
const SEAL: &str = "drawn";

/// One line of the file of keys.
#[derive(Clone, PartialEq)]
pub(super) struct DrawnKey(Map<String, Value>);

impl DrawnKey {
    pub(super) fn new(id: &str, mut fields: Map<String, Value>, student: Option<&str>) -> Self {
        fields.shift_insert(
            0,
            "id".to_owned(),
            student.map_or_else(|| id.to_owned(), |student| own_id(id, student)).into(),
        );
        fields.extend(student.map(|student| ("assigned_to".to_owned(), student.into())));
        Self(fields).sealed()
    }

    fn sealed(mut self) -> Self {
        self.0.shift_remove(SEAL);
        let seal = format!("{:x}", hash_bytes(self.line().as_bytes()) as u32);
        self.0.insert(SEAL.to_owned(), seal.into());
        self
    }

    fn text(&self, name: &str) -> Option<&str> {
        self.0.get(name)?.as_str()
    }

    pub(super) fn student(&self) -> Option<&str> {
        self.text("assigned_to")
    }

    fn id(&self) -> &str {
        self.text("id").unwrap_or_default()
    }

    pub(super) fn line(&self) -> String {
        format!("{}\n", Value::Object(self.0.clone()))
    }

    fn differs_in(&self, other: &Self, name: &str) -> bool {
        self.0.get(name) != other.0.get(name)
    }

    /// This one, with the fields `names` of the `other`.
    fn keeping(mut self, other: &Self, names: &[&str]) -> Self {
        self.0.extend(names.iter().filter_map(|&name| Some((name.to_owned(), other.0.get(name)?.clone()))));
        self.sealed()
    }
}

/// The ids of the problems to which a thing has happened.
type Tally = BTreeSet<String>;

#[derive(Default)]
pub(super) struct HandedOut {
    /// The students, in the order of their keys.
    pub students: Vec<String>,
    keys: HashMap<String, DrawnKey>,
    is_empty: bool,
    /// Whether keys are taken from the templates again, and edits given up.
    updates_all: bool,
    /// The problems that the templates now ask otherwise, give other keys, or mark otherwise than a line that was edited.
    reworded: Tally,
    other_keys: Tally,
    edited: Tally,
    /// Those whose marking has been brought up to date.
    updated: Tally,
    added: usize,
}

impl HandedOut {
    pub(super) fn read(path: &Path, updates_all: bool) -> Result<Self, Error> {
        let text = text_or_nothing(path).map_err(Error::reading(path))?;
        let mut own = Self { updates_all, ..Self::default() };
        for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
            let fault = |cause: String| Error::Usage(format!("{}:{number}: {cause}", path.display()));
            let key = DrawnKey(
                serde_json::from_str(line).map_err(|error| fault(format!("this is no problem: {error}")))?,
            );
            own.students.extend(key.student().map(str::to_owned));
            if let Some(twin) = own.keys.insert(key.id().to_owned(), key) {
                return Err(fault(format!("the id {} is used earlier in this file", quote(twin.id()))));
            }
        }
        let mut seen = BTreeSet::new();
        own.students.retain(|student| seen.insert(student.clone()));
        own.is_empty = own.keys.is_empty();
        Ok(own)
    }

    /// What a problem that has just been drawn under the common `id` comes to. `None` if it would be new on a sheet that is out.
    pub(super) fn settle(&mut self, id: &str, new: DrawnKey, is_late: bool) -> Option<DrawnKey> {
        let Some(old) = self.keys.remove(new.id()) else {
            self.added += 1;
            return (self.is_empty || is_late).then_some(new);
        };
        let [is_reworded, has_other_key] = ["question", "answer"].map(|name| old.differs_in(&new, name));
        let note = |tally: &mut Tally, happens: bool| tally.extend(happens.then(|| quote(id)));
        note(&mut self.reworded, is_reworded);
        if is_reworded && has_other_key {
            return Some(old);
        }
        note(&mut self.other_keys, has_other_key && !self.updates_all);
        let next = new
            .keeping(&old, if self.updates_all { &["question"] } else { &["question", "answer", "working"] });
        let resealed = old.clone().sealed();
        let (is_edited, is_changed) = (resealed != old, resealed != next);
        let is_taken = is_changed && (self.updates_all || !is_edited);
        note(&mut self.edited, is_changed && !is_taken);
        note(&mut self.updated, is_taken);
        Some(if is_taken { next } else { old })
    }

    /// What the teacher should know, once every problem is settled. The error says why nothing should be written.
    pub(super) fn outcome(self) -> Result<Vec<String>, String> {
        if let Some(id) = self.keys.keys().min() {
            return Err(format!("they have the problem {}, which the templates do not give", quote(id)));
        } else if !self.reworded.is_empty() && self.added == 0 && self.updated.is_empty() {
            return Err(format!(
                "the templates or the seed now give other questions for {}",
                listed(self.reworded)
            ));
        }
        let notes = [
            (self.updated, "brought up to date from the templates", ""),
            (
                self.reworded,
                "kept as they were handed out, though the templates or the seed now give other questions",
                "",
            ),
            (self.other_keys, "kept, though the templates now give other keys", "; --update takes those"),
            (
                self.edited,
                "kept, since they may have been edited, though the templates now mark them otherwise",
                "; --update applies that",
            ),
        ];
        let note = |(ids, what, remedy): (Tally, &str, &str)| {
            format!("{} {what}: {}{remedy}", counted(ids.len(), "problem"), listed(ids))
        };
        Ok(notes.into_iter().filter(|(ids, ..)| !ids.is_empty()).map(note).collect())
    }
}
