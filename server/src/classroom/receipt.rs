//! The hidden file beside a gradebook. It tells a later run whether the gradebook has been changed, and which review
//! file belongs to its responses.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::files::Error;
use crate::files::write::{Outputs, destination};

const ENDING: &str = ".dimgrade";
/// How far below the current folder receipts are looked for.
const DEPTH: usize = 3;

/// Its paths count from its own folder in the file, so that the folder can be moved, and are absolute here.
#[derive(Default, Deserialize, Serialize)]
pub(crate) struct Receipt {
    pub gradebook_digest: Option<String>,
    pub review: PathBuf,
    pub responses: BTreeSet<PathBuf>,
    /// As [`Gradebook::fingerprints`](super::gradebook::Gradebook::fingerprints) gives them.
    pub questions: BTreeSet<u32>,
}

pub(crate) fn real(path: &Path) -> PathBuf {
    destination(path).unwrap_or_else(|_| path.to_owned())
}

fn place(output: &Path) -> PathBuf {
    let output = real(output);
    output.with_file_name(format!(".{}{ENDING}", output.file_name().unwrap_or_default().to_string_lossy()))
}

fn seen_from(folder: &Path, path: &Path) -> PathBuf {
    let shared = folder.components().zip(path.components()).take_while(|(one, other)| one == other).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    up.chain(path.components().skip(shared)).collect()
}

impl Receipt {
    fn with_paths(self, change: impl Fn(&Path) -> PathBuf) -> Self {
        Self {
            review: change(&self.review),
            responses: self.responses.iter().map(|path| change(path)).collect(),
            ..self
        }
    }

    /// One that cannot be read counts as none, so its gradebook is not replaced.
    fn read(path: &Path) -> Option<Self> {
        let receipt: Self =
            serde_json::from_slice(&std::fs::read(Some(path).filter(|path| path.is_file())?).ok()?).ok()?;
        let folder = path.parent()?;
        Some(receipt.with_paths(|own| real(&folder.join(own))))
    }

    /// Responses may be downloaded again under a new name, and questions corrected, but not all at once.
    pub(crate) fn is_of_another_quiz(
        &self,
        responses: &BTreeSet<PathBuf>,
        questions: &BTreeSet<u32>,
    ) -> bool {
        self.responses.is_disjoint(responses)
            && !self.questions.is_empty()
            && self.questions.is_disjoint(questions)
    }

    pub(crate) fn of(output: &Path) -> Option<Self> {
        Self::read(&place(output))
    }

    pub(crate) fn add_beside(self, output: &Path, outputs: &mut Outputs) -> Result<(), Error> {
        let path = place(output);
        let folder = path.parent().unwrap_or(Path::new(""));
        let text = serde_json::to_string_pretty(&self.with_paths(|own| seen_from(folder, own)));
        outputs.add_unnamed(&path, text.map_err(|error| Error::saving(&path)(error.into()))? + "\n")
    }

    /// The review files that earlier runs kept for any of these responses, in and around their folders and this one.
    pub(crate) fn reviews_of(responses: &BTreeSet<PathBuf>) -> BTreeSet<PathBuf> {
        let beside = responses.iter().flat_map(|path| path.ancestors().skip(1).take(2));
        let folders: BTreeSet<(&Path, usize)> =
            beside.map(|folder| (folder, 1)).chain([(Path::new("."), DEPTH)]).collect();
        let is_hidden_folder = |entry: &ignore::DirEntry| {
            entry.file_type().is_some_and(|kind| kind.is_dir())
                && entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        let files = folders.into_iter().flat_map(|(folder, depth)| {
            let mut walk = ignore::WalkBuilder::new(folder);
            walk.standard_filters(false)
                .max_depth(Some(depth))
                .filter_entry(move |entry| !is_hidden_folder(entry));
            walk.build().flatten().map(ignore::DirEntry::into_path)
        });
        let receipts = files
            .filter(|path| path.to_string_lossy().ends_with(ENDING))
            .filter_map(|path| Self::read(&path));
        receipts
            .filter(|own| !own.responses.is_disjoint(responses) && own.review.is_file())
            .map(|own| own.review)
            .collect()
    }
}
