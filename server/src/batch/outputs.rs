//! Whether a run's outputs may be written. It is asked before any work is done.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use same_file::{Handle, is_same_file};

use super::Options;
use crate::classroom::export::is_gradebook;
use crate::classroom::review;
use crate::files::Error;
use crate::files::workbook::is_workbook;
use crate::files::write::{destination, may_be_input, refuse_irregular, used_twice};

fn is_standard_output(path: &Path) -> bool {
    path.is_file() && Handle::from_path(path).is_ok_and(|file| Handle::stdout().is_ok_and(|out| out == file))
}

pub(super) fn refuse_losses(options: &Options<'_>, problems: &[PathBuf]) -> Result<(), Error> {
    let beside = options.gradebook.map(review::beside);
    let review = options.review.or(beside.as_deref());
    [options.html, options.gradebook, review].into_iter().flatten().try_for_each(refuse_irregular)?;
    let mut destinations = HashSet::new();
    for path in [options.html, options.gradebook, review, options.feedback].into_iter().flatten() {
        if !destinations.insert(destination(path).map_err(Error::saving(path))?) || is_standard_output(path) {
            return Err(used_twice(path));
        }
    }
    let refusal = |path: &Path, cause| {
        Error::Usage(format!("{} {cause}; give the output another name", path.display()))
    };
    let is_named = |page: &Path| {
        options.paths.iter().chain(problems).any(|input| is_same_file(input, page).unwrap_or(false))
    };
    if let Some(page) = options.html.filter(|page| may_be_input(page) || is_named(page)) {
        return Err(refusal(page, "may be an input"));
    }
    if let Some(path) = review.filter(|path| is_workbook(path)) {
        return Err(refusal(path, "would be a workbook, but the review file is CSV"));
    }
    match options.gradebook.filter(|path| path.exists() && !is_gradebook(path)) {
        Some(path) => Err(refusal(path, "is no gradebook, or has been added to")),
        None => Ok(()),
    }
}
