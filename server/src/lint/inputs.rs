//! The files of a run: those that are named, those in folders, and those that a named document takes in.

use std::collections::HashSet;
use std::path::{Path, PathBuf, absolute};

use dimgrade_core::internal::{Files, Lines, Markup, quote, without_dots};

use crate::files::walk::{Input, inputs};
use crate::files::{Error, Notice, Notify, Role};
use crate::workspace::Workspace;

/// Gives each file once, however often it is named or taken in.
#[derive(Default)]
pub(crate) struct Inputs {
    seen: HashSet<PathBuf>,
    followed: HashSet<PathBuf>,
    /// How many that a document takes in were not found.
    pub missing: usize,
}

fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

impl Inputs {
    pub(crate) fn is_new(&mut self, path: &Path) -> bool {
        self.seen.insert(identity(path))
    }

    /// Those for one argument, with those that have been given before.
    pub(crate) fn at(
        &mut self,
        path: &Path,
        follows: bool,
        workspace: &Workspace,
        notify: Notify<'_>,
    ) -> Vec<Result<Input, Error>> {
        let mut found: Vec<_> = inputs(&[path.to_owned()]).collect();
        if let (Some(Role::Prose(markup @ (Markup::Latex | Markup::Typst))), Ok(main)) =
            (Role::of(path), absolute(path))
            && follows
            && let Ok(text) = workspace.text(&main)
        {
            let main = without_dots(&main);
            let base = workspace.project().base(&main, &text, markup);
            let chapters = self.chapters(main, &base, markup, workspace, notify).into_iter().skip(1);
            found.extend(
                chapters.map(|own| Ok(Input { path: workspace.shown(&own).into(), is_named: false })),
            );
        }
        found
    }

    /// `main` and all that it takes in, in the order in which they are printed.
    fn chapters(
        &mut self,
        main: PathBuf,
        base: &Path,
        markup: Markup,
        workspace: &Workspace,
        notify: Notify<'_>,
    ) -> Vec<PathBuf> {
        let (mut waiting, mut found) = (vec![main], Vec::new());
        while let Some(path) = waiting.pop() {
            if self.followed.insert(identity(&path)) && !workspace.is_excluded(Some(&path)) {
                // One that cannot be read is reported when it is checked.
                let text = workspace.text(&path).unwrap_or_default();
                let (inclusions, lines) =
                    (workspace.project().inclusions(&path, &text, base, markup), Lines::new(&text));
                // A name with `#` is a macro's parameter.
                for missing in inclusions.iter().filter(|own| own.path.is_none() && !own.name.contains('#')) {
                    self.missing += 1;
                    let (file, line, name) =
                        (workspace.shown(&path), lines.line(missing.at), quote(&missing.name));
                    notify(Notice::Warning(format!(
                        "{file}:{line}: {name} is not found, so it is not checked"
                    )));
                }
                waiting.extend(inclusions.into_iter().rev().filter_map(|own| own.path));
            }
            found.push(path);
        }
        found
    }
}
