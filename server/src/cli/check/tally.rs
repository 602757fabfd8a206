//! The counts of a run, and the lines that give them.

use dimgrade_core::Severity;
use dimgrade_core::internal::counted;

use super::CheckArgs;
use crate::lint::file::Outcome;

#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    files: usize,
    /// Those of them that hold anything of ours.
    pub read: usize,
    pub excluded: usize,
    pub missing: usize,
    pub worst: Option<Severity>,
    errors: usize,
    warnings: usize,
    fixable: usize,
    pub equations: usize,
    pub checked: usize,
    /// Files, and what was done in them.
    pub mended: usize,
    fixes: usize,
    comments: usize,
}

impl Tally {
    pub(super) fn add(&mut self, outcome: &Outcome) {
        self.excluded += usize::from(matches!(outcome, Outcome::Excluded));
        let Outcome::Checked(own) = outcome else { return };
        self.files += 1;
        self.read += usize::from(own.is_ours);
        for fault in &own.faults {
            self.worst = self.worst.max(Some(fault.severity));
            self.errors += usize::from(fault.severity == Severity::Error);
            self.warnings += usize::from(fault.severity == Severity::Warning);
            self.fixable += usize::from(fault.is_fix_safe);
        }
        self.equations += own.equations.len();
        self.checked += own.equations.iter().filter(|equation| equation.is_checked).count();
        if let Some(Ok(mending)) = &own.mending {
            self.mended += 1;
            self.fixes += mending.fixes;
            self.comments += mending.comments;
        }
    }

    /// What was mended, or could be.
    pub(super) fn mending(&self, args: &CheckArgs) -> Option<String> {
        let (task, [fix, add]) =
            (args.task(), if args.diff { ["would fix", "would add"] } else { ["fixed", "added"] });
        let parts = [
            task.fixes.then(|| format!("{fix} {}", counted(self.fixes, "finding"))),
            task.ignores.map(|_| format!("{add} {}", counted(self.comments, "ignore comment"))),
        ];
        let done = parts.into_iter().flatten().collect::<Vec<_>>().join(" and ");
        match () {
            _ if done.is_empty() => {
                (self.fixable > 0).then(|| format!("--fix would mend {}", counted(self.fixable, "finding")))
            }
            _ if self.mended == 0 => Some(done),
            _ => Some(format!("{done} in {}", counted(self.mended, "file"))),
        }
    }

    pub(super) fn summary(&self, args: &CheckArgs) -> String {
        let Self { files, errors, warnings, excluded, missing, equations, checked, .. } = *self;
        let left_out = match (excluded, missing) {
            (0, 0) => String::new(),
            (_, 0) => format!(", with {excluded} excluded"),
            (0, _) => format!(", with {missing} not found"),
            _ => format!(", with {excluded} excluded and {missing} not found"),
        };
        let coverage = match equations {
            0 => "no equations found".to_owned(),
            _ => format!("{checked} of {} checked", counted(equations, "equation")),
        };
        let rest = if checked < equations && !args.coverage { " (--coverage lists the others)" } else { "" };
        let [errors, warnings, files] = [(errors, "error"), (warnings, "warning"), (files, "file")]
            .map(|(count, noun)| counted(count, noun));
        format!("{errors}, {warnings} in {files}{left_out}; {coverage}{rest}")
    }
}
