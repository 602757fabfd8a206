//! Each test is a tiny file with a `$0` cursor, and a snapshot of what a feature makes of it.

mod actions;
mod completion;
mod diagnostics;
mod equations;
mod half_typed;
mod hover;
mod navigation;
mod symbols;

use dimgrade_core::internal::Action;
use expect_test::Expect;

use crate::files::{Claim, Role, TextFile};
use crate::workspace::Workspace;

const ROOF: &str = "--- roof.problem.toml\nquestion = \"What do the *panels* give?\"\nanswer = \"3.96 kW\"\n";

/// `files` are each a line `--- NAME` and its text. The one with `$0` is the document, and the others lie beside it.
fn check(files: &str, feature: impl Fn(&TextFile<'_>, usize, &Workspace) -> String, expected: Expect) {
    let folder = tempfile::tempdir().unwrap();
    let mut open = None;
    for file in format!("\n{files}").split("\n--- ").skip(1) {
        let (name, text) = file.split_once('\n').unwrap();
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, text.replace("$0", "")).unwrap();
        open = open.or(text.find("$0").map(|offset| (path, text.replace("$0", ""), offset)));
    }
    let (path, text, offset) = open.unwrap();
    let workspace = Workspace { roots: vec![folder.path().to_owned()], ..Workspace::default() };
    let document =
        TextFile { path: Some(&path), text: &text, role: Role::of(&path).unwrap(), claim: Claim::Nothing };
    expected
        .assert_eq(&feature(&document, offset, &workspace).replace(folder.path().to_str().unwrap(), "ROOT"));
}

fn lines(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().map(|line| line + "\n").collect()
}

fn edited(text: &str, edit: &Action) -> String {
    let mut text = text.to_owned();
    for (span, new) in edit.changes.iter().rev() {
        text.replace_range(span.start..span.end, new);
    }
    text
}
