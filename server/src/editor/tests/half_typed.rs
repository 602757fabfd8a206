//! Every feature, on every beginning of some awkward files.

use std::path::Path;

use dimgrade_core::Span;

use crate::editor::{diagnostics, features, grading, navigation};
use crate::files::{Claim, Role, TextFile};
use crate::workspace::Workspace;

const FILES: &[(&str, &str)] = &[
    (
        "a.reply.md",
        "\u{FEFF}---\r\nproblem: é\r\n---\r\n\r\n`😀 5 é` 3,6 °F = $2\\,\\mathrm{kwh}$ 5 µ`é`\r\r\\boxed{5 ft 11 in}",
    ),
    ("a.tex", "% é 5 µm\n\n\\SI{3}{\\kilo\\metre} 5 é%é"),
    (
        "a.problem.toml",
        "class = 'oom'\n[[problem]]\nquestion = \"\"\"\n\\u00e9 \\\n  5 kwh😀\"\"\"\nanswer = [\"3 µm\", { value = 2 }]",
    ),
    (
        "a.replies.jsonl",
        "{\"id\":\"é\",\"reply\":[{\"type\":\"text\",\"text\":\"\\ud83d\\ude00 5 \\u00b5m\\n57 F\"}],\"answer\":\"['1 µm']\"}\n",
    ),
    ("a.problems.csv", "id;answer;reply\r\né;\"5 \"\"é\";\"3,6\r\nµm\"\r\n"),
];

#[test]
fn no_feature_fails_or_points_outside_the_text() {
    let (folder, workspace) = (tempfile::tempdir().unwrap(), Workspace::default());
    for (name, whole) in FILES {
        let (path, role) = (folder.path().join(name), Role::of(Path::new(name)).unwrap());
        let cuts = || whole.char_indices().map(|(offset, _)| offset).chain([whole.len()]);
        for (text, offset) in cuts().flat_map(|cut| [(&whole[..cut], cut), (*whole, cut)]) {
            let (document, here) = (
                TextFile { path: Some(&path), text, role, claim: Claim::Nothing },
                Span::new(offset, offset),
            );
            let spans = (diagnostics::diagnostics(&document, &workspace).into_iter().map(|fault| fault.span))
                .chain(features::hover(&document, offset, &workspace).map(|found| found.span))
                .chain(features::complete(&document, offset, true, &workspace).map(|found| found.span))
                .chain(
                    features::actions(&document, here, &workspace)
                        .into_iter()
                        .flat_map(|edit| edit.changes)
                        .map(|(span, _)| span),
                )
                .chain(
                    features::inlay_hints(&document, here, &workspace)
                        .into_iter()
                        .map(|hint| Span::new(0, hint.offset)),
                )
                .chain(
                    navigation::outline(&document)
                        .into_iter()
                        .flat_map(|symbol| [symbol.span, symbol.id_span]),
                )
                .chain(
                    grading::grade_document(&document, &workspace)
                        .unwrap_or_default()
                        .grades
                        .into_iter()
                        .map(|graded| graded.place),
                );
            for span in spans {
                assert!(text.get(span.start..span.end).is_some(), "{span:?} at {offset} of {text:?}");
            }
        }
    }
}
