//! `check` as a linter: its status, its formats, and the files that it reads.

use expect_test::expect;
use serde_json::Value;

use crate::folder::Folder;

const WARNING: &str = "12 × 12 = 145\n";

#[test]
fn a_warning_fails_the_run_unless_only_errors_are_to() {
    let folder = Folder::with(&[
        ("hint.md", "A torque of 5 Nm."),
        ("warning.md", WARNING),
        ("error.md", "It is 57 F."),
    ]);
    let statuses = |flags: &[&str]| {
        ["hint.md", "warning.md", "error.md"]
            .map(|name| folder.run(&[&["check", name], flags].concat()).status)
    };
    assert_eq!(statuses(&[]), [0, 1, 1]);
    assert_eq!(statuses(&["--fail-on", "error"]), [0, 0, 1]);
    assert_eq!(statuses(&["--format", "sarif"]), [0, 1, 1]);
}

#[test]
fn each_format_gives_the_same_findings() {
    let folder = Folder::with(&[("a, 100%.md", "Größe: 5 Nm and 101 KPa.\n\n50 % × 12 = 7\n")]);
    let printed = ["concise", "github", "json"]
        .map(|format| folder.run(&["check", "a, 100%.md", "--format", format]).out);
    expect![[r#"
        a, 100%.md:1:10: hint[unit_style]: `Nm` is read as newton metre; write `N·m`
        a, 100%.md:1:21: warning[unit_style]: `KPa` is read as kilopascal; write `kPa`
        a, 100%.md:3:13: warning[step_value]: `50 % × 12` is 6, not `7`
        --fix would mend 1 finding
        0 errors, 2 warnings in 1 file; 1 of 1 equation checked
        ::notice file=a%2C 100%25.md,line=1,endLine=1,col=10,endColumn=12,title=dimgrade (unit_style)::a, 100%25.md:1:10: `Nm` is read as newton metre; write `N·m`
        ::warning file=a%2C 100%25.md,line=1,endLine=1,col=21,endColumn=24,title=dimgrade (unit_style)::a, 100%25.md:1:21: `KPa` is read as kilopascal; write `kPa`
        ::warning file=a%2C 100%25.md,line=3,endLine=3,col=13,endColumn=14,title=dimgrade (step_value)::a, 100%25.md:3:13: `50 %25 × 12` is 6, not `7`
        --fix would mend 1 finding
        0 errors, 2 warnings in 1 file; 1 of 1 equation checked
        {"file":"a, 100%.md","line":1,"column":10,"end_line":1,"end_column":12,"code":"unit_style","severity":"hint","message":"`Nm` is read as newton metre; write `N·m`","fixes":[{"text":"N·m","safe":false}]}
        {"file":"a, 100%.md","line":1,"column":21,"end_line":1,"end_column":24,"code":"unit_style","severity":"warning","message":"`KPa` is read as kilopascal; write `kPa`","fixes":[{"text":"kPa","safe":true}]}
        {"file":"a, 100%.md","line":3,"column":13,"end_line":3,"end_column":14,"code":"step_value","severity":"warning","message":"`50 % × 12` is 6, not `7`","fixes":[]}
    "#]].assert_eq(&printed.concat());

    let log: Value = serde_json::from_str(&folder.run(&["check", ".", "--format", "sarif"]).out).unwrap();
    let (run, result) = (&log["runs"][0], &log["runs"][0]["results"][1]);
    assert_eq!(run["results"].as_array().unwrap().len(), 3);
    assert_eq!(
        run["tool"]["driver"]["rules"][result["ruleIndex"].as_u64().unwrap() as usize]["id"],
        "unit_style"
    );
    expect![[r#"[{"physicalLocation":{"artifactLocation":{"uri":"a%2C%20100%25.md"},"region":{"startLine":1,"startColumn":21,"endLine":1,"endColumn":24}}}]"#]].assert_eq(&result["locations"].to_string());
}

#[test]
fn a_main_file_brings_what_it_takes_in_once_each() {
    let main = "\\begin{document}\n\\input{one} 50\\% \\include{part/two.tex}\n% \\input{unused}\n\\input three\n\\import{part/}{four}\n\\input{gone}\n";
    let slip = "$12 \\times 12 = 145$\n";
    let folder = Folder::with(&[
        ("main.tex", main),
        ("one.tex", &format!("{slip}\\input{{part/two}}\\input{{main}}")),
        ("part/two.tex", slip),
        ("three.tex", slip),
        ("part/four.tex", slip),
        ("unused.tex", slip),
        ("book.typ", "#include \"part/five.typ\""),
        ("part/five.typ", "$12 times 12 = 145$"),
    ]);
    let files = |args: &[&str]| {
        let rows = folder.run(&[&["check", "--json"], args].concat()).rows();
        rows.iter().map(|row| row["file"].as_str().unwrap().replace('\\', "/")).collect::<Vec<_>>()
    };
    assert_eq!(files(&["main.tex", "three.tex"]), ["one.tex", "part/two.tex", "three.tex", "part/four.tex"]);
    assert_eq!(files(&["book.typ"]), ["part/five.typ"]);
    assert_eq!(files(&["--only-ours", "main.tex"]), [""; 0]);
    let ran = folder.run(&["check", "main.tex"]);
    assert_eq!(ran.err, "warning: main.tex:6: `gone` is not found, so it is not checked\n");
    assert!(ran.out.contains(" files, with 1 not found; "), "{}", ran.out);
}

#[test]
fn a_finding_names_the_chapter_that_declares_its_symbol() {
    let folder = Folder::with(&[
        ("main.tex", "\\begin{document}\n\\input{springs}\n\\input{waves}\n"),
        ("springs.tex", "Springs\n% dimgrade: let k: N/m, x: m\n"),
        ("waves.tex", "$y = \\sin(k x)$\n"),
    ]);
    expect![[r#"
        waves.tex:1:10: warning[step_dimension]: `(k x)` is a force, but a function's argument must be a pure number (`k` is declared on line 2 of `springs.tex`)
        0 errors, 1 warning in 1 file; 1 of 1 equation checked
    "#]].assert_eq(&folder.run(&["check", "--format=concise", "waves.tex"]).out);
}

#[test]
fn standard_input_is_read_as_the_file_that_it_is_named_for() {
    let folder = Folder::with(&[
        ("book/main.tex", "\\newcommand{\\dozen}{12}\n\\begin{document}\\input{one}"),
        ("book/one.tex", "What is saved."),
        ("book/dimgrade.toml", "exclude = ['draft.tex']\n[severity]\nstep_value = 'error'"),
    ]);
    let piped = |flags: &[&str]| {
        folder.pipe(
            &[&["check", "-", "--format", "concise"], flags].concat(),
            "$\\dozen \\times 12 = 145$, 57 F\n",
        )
    };
    let runs = [
        piped(&["--stdin-filename", "book/one.tex"]),
        piped(&["--stdin-filename", "book/draft.tex"]),
        piped(&[]),
    ];
    assert_eq!(runs.each_ref().map(|ran| ran.status), [1, 0, 1]);
    expect![[r#"
        book/one.tex:1:21: error[step_value]: `\dozen \times 12` is 144, not `145`
        book/one.tex:1:30: error[unit_ambiguous]: `F` can be degree Fahrenheit or farad; write `°F` or `farad`
        2 errors, 0 warnings in 1 file; 1 of 1 equation checked
        0 errors, 0 warnings in 0 files, with 1 excluded; no equations found
        -:1:30: error[unit_ambiguous]: `F` can be degree Fahrenheit or farad; write `°F` or `farad`
        1 error, 0 warnings in 1 file; 0 of 1 equation checked (--coverage lists the others)
    "#]]
    .assert_eq(&runs.map(|ran| ran.out).concat());
    assert_eq!(folder.run(&["check", "-", "book"]).status, 2);
}

#[test]
fn nested_settings_build_on_those_above_them() {
    let outer = "exclude = ['old*']\ndecimal = 'comma'\n[units]\nsack = '50 kg'\n[severity]\nstep_value = 'error'\nunit_style = 'off'";
    let inner = "exclude = ['!older.md']\n[units]\ncart = '4 sack'\n[severity]\nunit_style = 'error'";
    let text = "1 cart = 300 kg\n\nIt has 3,6 KPa.\n";
    let folder = Folder::with(&[
        ("dimgrade.toml", outer),
        ("a/dimgrade.toml", inner),
        ("a/old.md", text),
        ("a/older.md", text),
    ]);
    folder.write("b/dimgrade.toml", "root = true");
    folder.write("b/old.md", text);
    let ran = folder.run(&["check", "--format", "concise", "a", "a/../b"]);
    expect![[r#"
        a/older.md:1:10: error[step_value]: `1 cart` is 200 kg, not `300 kg`
        a/older.md:3:12: error[unit_style]: `KPa` is read as kilopascal; write `kPa`
        a/../b/old.md:3:8: error[number_unreadable]: the comma in `3,6` is no thousands separator, so it may be 3.6 or the two numbers 3 and 6; write `3.6`, or set `decimal`
        a/../b/old.md:3:12: warning[unit_style]: `KPa` is read as kilopascal; write `kPa`
        --fix would mend 2 findings
        3 errors, 1 warning in 4 files, with 1 excluded; 1 of 1 equation checked
    "#]].assert_eq(&ran.out.replace('\\', "/"));

    folder.write("dimgrade.toml", "\ndecimal = 3");
    assert!(
        folder.run(&["check", "a/older.md"]).out.contains("not in use: dimgrade.toml:2: `decimal` must be")
    );
}
