//! Which problems have a column in a run's gradebook.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use dimgrade_core::internal::{counted, quote};

use crate::classroom::gradebook::Gradebook;
use crate::files::bank;
use crate::workspace::{Entry, built_in};

fn is_wanted(entry: &Entry) -> bool {
    entry.is_wanted.load(Ordering::Relaxed)
}

/// Gives the problems that were set their columns. Returns a warning about those that are left out.
pub(super) fn set_problems(gradebook: &mut Gradebook, problems: &[Arc<Entry>]) -> Option<String> {
    // Nobody is set all the built-in problems.
    let own = || problems.iter().filter(|entry| !entry.is_unreadable && !built_in::has(entry));
    let answered: Vec<bool> = own().map(|entry| gradebook.has_column(entry.common_id())).collect();
    let mut left_out = Vec::new();
    for (entry, is_answered) in own().zip(answered) {
        let id = entry.common_id();
        // A bank is a pool to draw from.
        if !is_answered && (gradebook.knows_what_was_set || bank::is_named_so(&entry.path)) {
            left_out.push(entry);
            continue;
        } else if !is_answered {
            let advice = "give it a column, or take it out of the problems";
            gradebook.set_unanswered(id, format!("no answers were found for this problem; {advice}"));
        }
        gradebook.set(id, entry.assigned_to.as_deref(), entry.problem.as_ref().ok());
    }
    gradebook.place_strays();
    // A row that cannot be read must not make the quiz shorter.
    let is_in_use = |broken: &&Arc<Entry>| {
        broken.is_unreadable && own().any(|entry| entry.path == broken.path && is_wanted(entry))
    };
    if !gradebook.knows_what_was_set && !gradebook.has_column_with_no_problem() {
        for entry in problems.iter().filter(is_in_use) {
            let fault = entry.problem.as_ref().err().map_or("", |fault| &fault.cause);
            gradebook.set_unanswered(&entry.place, format!("this problem cannot be read: {fault}"));
        }
    }
    let warning = |first: &&Arc<Entry>| {
        let count = counted(left_out.len(), "problem");
        format!(
            "the marks leave out {count} with no reply, starting with {} at {}",
            quote(&first.id),
            first.place
        )
    };
    left_out.first().map(warning)
}
