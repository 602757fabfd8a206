//! Finds the problem that a reply's id names: in the reply's folder, then in the workspace, then built in.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, OnceLock};

use dimgrade_core::internal::{ReplyFile, one_line, quote};
use dimgrade_core::{Problem, Record, Settings};
use parking_lot::Mutex;
use unicode_normalization::UnicodeNormalization;

use super::problem_file::{Entry, Failure, own_id, row_id};
use super::{Workspace, built_in};
use crate::files::stem;
use crate::files::walk::files_in;

/// How many ids are tried in another letter case, so that a run of unknown ids stays quick.
const MOST_COMPARED: usize = 2000;

/// Text as it is compared: letter case, spacing and how Unicode spells an accent do not matter.
pub(crate) fn plain(text: &str) -> String {
    one_line(text).to_lowercase().nfc().collect()
}

/// What a column's header may call a problem, as [`plain`] text.
#[derive(PartialEq, Eq, Hash)]
enum Title {
    Id(String),
    Question(String),
    /// The id of one student's copy.
    Copy(String),
}

impl Title {
    /// Moodle's reports drop the marks of powers and indices, and add some for italics and lists. A header that is
    /// typed again may have other quotation marks, a number in front, and end otherwise.
    fn of_question(question: &str) -> Self {
        let is_kept = |c: &char| !"^_{}*|'‘’\"“”".contains(*c);
        let words = plain(&question.nfkc().filter(is_kept).collect::<String>());
        let numbered = words.split_once(' ').filter(|(first, _)| {
            first
                .trim_start_matches('q')
                .strip_suffix(['.', ')'])
                .is_some_and(|number| number.parse::<u8>().is_ok())
        });
        Self::Question(
            numbered.map_or(&*words, |(_, rest)| rest).trim_end_matches(['.', '?', '!', ':', ' ']).to_owned(),
        )
    }
}

/// The problems at one level of the search.
#[derive(Default)]
pub(crate) struct Level {
    name: String,
    by_id: HashMap<String, Vec<Arc<Entry>>>,
    by_title: OnceLock<HashMap<Title, Vec<Arc<Entry>>>>,
    /// The ids under which each student has a copy of their own.
    assigned: HashSet<String>,
    /// The first file or row that could not be read, and so may hide the problem.
    unreadable: Option<String>,
}

static BUILT_IN: LazyLock<Level> =
    LazyLock::new(|| Level::new(built_in::SOURCE.to_owned(), built_in::entries().iter().cloned()));

impl Level {
    fn new(name: String, entries: impl Iterator<Item = Arc<Entry>>) -> Self {
        let mut level = Self { name, ..Self::default() };
        for entry in entries {
            if let (Err(fault), true) = (&entry.problem, entry.is_unreadable) {
                level.unreadable.get_or_insert_with(|| fault.cause.clone());
            }
            level.assigned.extend(entry.assigned_to.as_ref().map(|_| entry.common_id().to_owned()));
            level.by_id.entry(entry.id.clone()).or_default().push(entry);
        }
        // An id that is written beats a row's number, and that a file's name.
        let rank = |entry: &Arc<Entry>| (entry.is_unreadable, entry.is_numbered);
        for candidates in level.by_id.values_mut() {
            let best = candidates.iter().map(rank).min();
            candidates.retain(|entry| Some(rank(entry)) == best);
        }
        level
    }

    fn titled(&self, title: &Title) -> impl Iterator<Item = &Entry> + use<'_> {
        let index = self.by_title.get_or_init(|| {
            let mut index: HashMap<_, Vec<_>> = HashMap::new();
            for entry in self.by_id.values().flatten().filter(|entry| !entry.is_unreadable) {
                let question = entry.question.as_deref().map(Title::of_question);
                let copy = entry.assigned_to.as_ref().map(|_| Title::Copy(plain(&entry.id)));
                for title in question.into_iter().chain(copy).chain([Title::Id(plain(entry.common_id()))]) {
                    index.entry(title).or_default().push(entry.clone());
                }
            }
            index
        });
        index.get(title).into_iter().flatten().map(Arc::as_ref)
    }
}

/// The problems of each folder that a reply has been in.
pub(crate) type Folders = Mutex<HashMap<PathBuf, Arc<OnceLock<Level>>>>;

/// The problems that the replies in one folder can refer to. Each level is read when first needed.
pub(crate) struct Catalogue<'w> {
    pub workspace: &'w Workspace,
    near: Option<(PathBuf, Arc<OnceLock<Level>>)>,
}

impl<'w> Catalogue<'w> {
    pub(crate) fn for_reply(workspace: &'w Workspace, reply: Option<&Path>) -> Self {
        let folder = reply.and_then(|path| Some(std::path::absolute(path).ok()?.parent()?.to_owned()));
        let folder = folder.filter(|_| workspace.problem_paths.is_empty());
        let level = |folder: &PathBuf| workspace.near.lock().entry(folder.clone()).or_default().clone();
        Self { workspace, near: folder.map(|folder| (folder.clone(), level(&folder))) }
    }

    /// The id that a reply's file names: in its text, or else in its name, where ids may have dots.
    /// `q1.2.reply.md` is for `q1.2` if there is such a problem, and else for `q1`.
    pub(crate) fn id_of(&self, reply: &ReplyFile<'_>, path: Option<&Path>) -> Option<String> {
        let name = path
            .and_then(Path::file_name)
            .filter(|_| !reply.has_header)
            .unwrap_or_default()
            .to_string_lossy();
        let mut longer = name.rmatch_indices('.').map(|(at, _)| &name[..at]).filter(|id| id.contains('.'));
        let dotted = longer.find(|id| !id.to_lowercase().contains(".reply") && self.has(id));
        dotted.or(reply.id).map(str::to_owned).or_else(|| path.map(stem))
    }

    /// The problem of a reply's file, if it can be found and is valid.
    pub(crate) fn of_file(&self, reply: &ReplyFile<'_>, path: Option<&Path>) -> Option<Arc<Problem>> {
        let found = self.entry(&self.id_of(reply, path)?).map_err(Failure::from).and_then(Entry::wanted);
        found.inspect_err(|why| tracing::debug!(?path, why.cause, "the reply is read with no problem")).ok()
    }

    fn has(&self, id: &str) -> bool {
        self.levels().any(|level| level.by_id.contains_key(id))
    }

    /// The problem with an id, where each student may have a copy of their own.
    pub(crate) fn entry_for(&self, id: &str, student: Option<&str>) -> Result<&Entry, String> {
        let level = self.levels().find(|level| level.by_id.contains_key(id) || level.assigned.contains(id));
        let Some(level) = level.filter(|level| level.assigned.contains(id)) else { return self.entry(id) };
        let as_on_the_roster = |own: String| match level.by_id.contains_key(&own) {
            true => Some(own),
            false => Some(level.titled(&Title::Copy(plain(&own))).next()?.id.clone()),
        };
        match student.map(|student| own_id(id, student)).and_then(as_on_the_roster) {
            Some(own) => self.entry(&own),
            None => {
                let who = student.map_or("a reply that names no student".to_owned(), quote);
                Err(format!(
                    "each student has their own numbers for {}, and there are none for {who}",
                    quote(id)
                ))
            }
        }
    }

    /// The problem of a reply's row: its own if that is valid, or else the one that its id names.
    pub(crate) fn of_row(&self, row: &Record<'_>, settings: &Settings) -> Option<Arc<Problem>> {
        Problem::from_record(row, settings).ok().map(Arc::new).or_else(|| {
            let student = row.text("student").map(|student| student.as_str().trim());
            self.entry_for(&row_id(row)?, student).ok()?.wanted().ok()
        })
    }

    /// Every problem that an id could name, the nearest first.
    pub(crate) fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.levels()
            .flat_map(|level| level.by_id.values().flatten())
            .map(Arc::as_ref)
            .filter(|entry| !entry.is_unreadable)
    }

    /// The problems with this id in the folder itself.
    pub(crate) fn beside(&self, id: &str) -> &[Arc<Entry>] {
        let level = self.near.as_ref().map(|(folder, level)| level.get_or_init(|| self.read_folder(folder)));
        level.and_then(|level| level.by_id.get(id)).map_or(&[], Vec::as_slice)
    }

    /// The problems with this id or this question in any letter case and spacing, at the nearest level that has any.
    pub(crate) fn titled(&self, id: &str, question: &str) -> Vec<&Entry> {
        let titles = [Title::Id(plain(id)), Title::of_question(question)];
        let mut fitting = self
            .levels()
            .map(|level| titles.iter().flat_map(|title| level.titled(title)).collect::<Vec<_>>());
        let mut nearest = fitting.find(|entries| !entries.is_empty()).unwrap_or_default();
        nearest.sort_by_key(|entry| (&entry.path, entry.span));
        nearest.dedup_by(|one, other| std::ptr::eq(*one, *other));
        nearest
    }

    fn is_near(&self, level: &Level) -> bool {
        self.near.iter().filter_map(|(_, near)| near.get()).any(|near| std::ptr::eq(near, level))
    }

    fn levels(&self) -> impl Iterator<Item = &Level> {
        let near = self.near.iter().map(|(folder, level)| level.get_or_init(|| self.read_folder(folder)));
        let far = std::iter::once_with(|| self.workspace.far.get_or_init(|| self.read_workspace()));
        let built_in =
            std::iter::once_with(|| &*BUILT_IN).take(usize::from(self.workspace.problem_paths.is_empty()));
        near.chain(far).chain(built_in)
    }

    pub(crate) fn entry(&self, id: &str) -> Result<&Entry, String> {
        let mut searched: Vec<&Level> = Vec::new();
        for level in self.levels() {
            match level.by_id.get(id).map(Vec::as_slice) {
                // Any set with no ids has a problem 1, so one that was only found somewhere is not taken for it.
                Some([entry, ..])
                    if entry.is_numbered
                        && self.workspace.problem_paths.is_empty()
                        && !self.is_near(level) =>
                {
                    return Err(format!(
                        "no problem has the id {}; if it numbers those in {}, keep them beside the replies, or use --problems",
                        quote(id),
                        entry.source
                    ));
                }
                Some([entry]) => return Ok(entry),
                Some([first, second, ..]) => {
                    return Err(format!(
                        "two problems have the id {}: {} and {}",
                        quote(id),
                        first.place,
                        second.place
                    ));
                }
                _ => searched.push(level),
            }
        }
        let places: Vec<&str> = searched.iter().map(|level| level.name.as_str()).collect();
        let unreadable = searched.iter().find_map(|level| level.unreadable.as_ref());
        let near = || {
            searched
                .iter()
                .flat_map(|level| level.by_id.keys().take(MOST_COMPARED))
                .filter(|known| known.eq_ignore_ascii_case(id))
                .min()
        };
        let numbered = || {
            let first = searched
                .iter()
                .filter_map(|level| level.by_id.get("1")?.first())
                .find(|first| first.is_numbered)?;
            Some(format!("those in {} have no ids, and are numbered from 1", first.source))
        };
        let note = unreadable
            .cloned()
            .or_else(numbered)
            .or_else(|| Some(format!("did you mean {}?", quote(near()?))));
        let note = note.map(|note| format!("; {note}")).unwrap_or_default();
        Err(format!("no problem has the id {}; looked in {}{note}", quote(id), places.join(", then in ")))
    }

    fn read_folder(&self, folder: &Path) -> Level {
        let open = self.workspace.buffers.keys().filter(|path| path.parent() == Some(folder)).cloned();
        self.read_level(
            format!("the reply's folder ({})", self.workspace.shown(folder)),
            files_in(folder).chain(open),
        )
    }

    fn read_workspace(&self) -> Level {
        let Workspace { roots, problem_paths, buffers, named_files, .. } = self.workspace;
        let (paths, name) = if problem_paths.is_empty() {
            (roots, "the workspace")
        } else {
            (problem_paths, "the problems given")
        };

        let shown: Vec<String> = paths.iter().map(|path| path.display().to_string()).collect();
        let name = if shown.is_empty() {
            "the open files".to_owned()
        } else {
            format!("{name} ({})", shown.join(", "))
        };
        self.read_level(
            name,
            self.workspace
                .listing()
                .iter()
                .chain(buffers.keys())
                .chain(named_files.iter().filter(|_| problem_paths.is_empty()))
                .cloned(),
        )
    }

    fn read_level(&self, name: String, paths: impl Iterator<Item = PathBuf>) -> Level {
        let mut paths: Vec<PathBuf> = paths.collect();
        paths.sort();
        paths.dedup();
        let files = paths.iter().filter_map(|path| self.workspace.entries_of(path));
        Level::new(name, files.flat_map(|entries| entries.to_vec()))
    }
}
