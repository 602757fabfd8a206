//! Outputs: through links, never two to one place, and all of them or none.

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use crate::folder::{Folder, PROGRAM, ROOF, Ran};

const CLASS: (&str, &str) = ("class.csv", "student,roof\nS1,3960 W\n");

/// `script` starts the program as `"$0"`.
fn in_shell(folder: &Folder, script: &str) -> Ran {
    Ran::of(Command::new("sh").args(["-c", script, PROGRAM]).current_dir(folder.path("")), b"")
}

/// No file can grow past some 20 KB, which fails a write as a full disk does.
fn on_a_small_disk(folder: &Folder, args: &str) -> Ran {
    in_shell(folder, &format!("trap '' XFSZ; ulimit -f 40; exec \"$0\" {args}"))
}

fn contents(folder: &Folder, name: &str) -> BTreeMap<String, String> {
    let files = folder.path(name).read_dir().unwrap().map(Result::unwrap);
    files
        .map(|file| (file.file_name().into_string().unwrap(), fs::read_to_string(file.path()).unwrap()))
        .collect()
}

fn mode(folder: &Folder, name: &str) -> u32 {
    folder.path(name).metadata().unwrap().permissions().mode() & 0o777
}

#[test]
fn a_link_is_written_through_and_its_target_keeps_its_mode() {
    let folder = Folder::with(&[ROOF, CLASS, ("private/report.html", "old")]);
    fs::set_permissions(folder.path("private/report.html"), Permissions::from_mode(0o600)).unwrap();
    for (link, target) in
        [("a.html", "b.html"), ("b.html", "private/report.html"), ("marks.csv", "private/new.csv")]
    {
        symlink(target, folder.path(link)).unwrap();
    }
    assert_eq!(folder.run(&["grade", "class.csv", "--html", "a.html", "--gradebook", "marks.csv"]).status, 0);
    assert!(["a.html", "b.html", "marks.csv"].iter().all(|link| folder.path(link).is_symlink()));
    assert!(folder.read("private/report.html").contains("Mean 100.0 %"));
    assert!(folder.read("private/new.csv").contains("S1,1,1,1,100"));
    assert_eq!((mode(&folder, "private/report.html"), mode(&folder, "private/new.csv") & 0o111), (0o600, 0));

    symlink("loop.html", folder.path("loop.html")).unwrap();
    assert!(folder.run(&["grade", "class.csv", "--html", "loop.html"]).err.contains("lead in a circle"));
}

#[test]
fn a_link_in_a_folder_of_outputs_never_leads_onto_an_input() {
    let folder = Folder::with(&[ROOF, CLASS, ("out/note.txt", "")]);
    symlink("../class.csv", folder.path("out/S1-feedback.html")).unwrap();
    symlink("../roof.problem.toml", folder.path("out/key.html")).unwrap();
    for args in [["grade", "class.csv", "--feedback", "out"], ["sheet", ROOF.0, "-o", "out"]] {
        assert!(folder.run(&args).err.contains("a link to a file that may be an input"), "{args:?}");
    }
    assert_eq!([folder.read(ROOF.0), folder.read(CLASS.0)], [ROOF.1, CLASS.1]);
}

#[test]
fn one_path_for_two_outputs_is_refused() {
    let folder = Folder::with(&[ROOF, CLASS, ("pages/note.txt", "")]);
    symlink("out.csv", folder.path("link.html")).unwrap();
    for outputs in [
        "--html out.csv --gradebook out.csv",
        "--html ./pages/../out.csv --gradebook out.csv",
        "--html link.html --gradebook out.csv",
        "--feedback out.csv --gradebook out.csv",
        "--feedback pages --html pages/S1-feedback.html",
        "--html printed.html > printed.html",
    ] {
        let ran = in_shell(&folder, &format!("exec \"$0\" grade class.csv {outputs}"));
        assert!(ran.status == 2 && ran.err.contains("two outputs would go to"), "{outputs}: {}", ran.err);
        assert!(!folder.path("out.csv").exists() && contents(&folder, "pages").len() == 1, "{outputs}");
    }
}

#[test]
fn a_full_disk_leaves_a_folder_of_sheets_as_it_was() {
    // Only the keys, which are written third, hold the long note.
    let template = format!(
        "[[template]]\nname = 'a'\nfamily = 'a'\nquestion = 'What is {{d}} km in m?'\nworking = '{{d}} km'\nunit = 'm'\n\
         variables.d = {{ from = 1, to = 9000 }}\nfields.note = '{}'\n",
        "n".repeat(50_000)
    );
    let folder = Folder::with(&[("a.template.toml", &template), ("roster.csv", "name\nS1\n")]);
    let sheet = ["sheet", "a.template.toml", "-o", "quiz", "--roster", "roster.csv"];
    assert_eq!(folder.run(&sheet).status, 0);
    let before = contents(&folder, "quiz");
    folder.write("roster.csv", "name\nS2\n");
    let ran = on_a_small_disk(&folder, &sheet.join(" "));
    assert!(ran.status == 2 && ran.err.contains("cannot write quiz/drawn.problems.jsonl"), "{}", ran.err);
    assert!(contents(&folder, "quiz") == before && ran.out.is_empty());
    folder.run(&sheet);
    assert!(contents(&folder, "quiz")["sheets.html"] != before["sheets.html"]);
}

#[test]
fn a_large_class_gets_all_its_pages_or_none() {
    let class = |reply: &str, last: &str| {
        let rows: String = (1..100).map(|student| format!("S{student},{reply}\n")).collect();
        format!("student,roof\n{rows}S100,{last}\n")
    };
    let folder = Folder::with(&[ROOF, ("class.csv", &class("1 W", "1 W"))]);
    let grade = "grade class.csv --feedback pages --gradebook pages/marks.csv";
    let with_few_files = format!("ulimit -n 100; exec \"$0\" {grade}");
    assert_eq!(in_shell(&folder, &with_few_files).status, 0);
    let before = contents(&folder, "pages");
    assert_eq!(before.len(), 103);

    folder.write("class.csv", class("3960 W", &"a ".repeat(25_000)));
    assert!(on_a_small_disk(&folder, grade).err.contains("cannot write pages/S100-feedback.html"));
    assert!(contents(&folder, "pages") == before);

    fs::set_permissions(folder.path("pages/S99-feedback.html"), Permissions::from_mode(0o600)).unwrap();
    assert_eq!(in_shell(&folder, &with_few_files).status, 0);
    assert!(folder.read("pages/S99-feedback.html").contains("This is right."));
    assert_eq!((contents(&folder, "pages").len(), mode(&folder, "pages/S99-feedback.html")), (103, 0o600));
}
