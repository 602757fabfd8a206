//! Output, colour and exit status of the commands.

use serde_json::json;

use crate::folder::{Folder, ROOF, Ran, repository};

#[test]
fn unit_prints_a_row_for_each_line_and_fails_if_any_is_refused() {
    let ran = Folder::with(&[]).pipe(&["unit", "--json", "-"], "kWh\r\nF\nblorp\n");
    let rows = ran.rows();
    let dimension = json!({ "length": 2, "mass": 1, "time": -2 });
    assert_eq!(
        rows[0],
        json!({ "expr": "kWh", "status": "ok", "factor": 3600000.0, "offset": 0.0, "dimension": dimension, "kind": "an energy" })
    );
    assert_eq!(
        (&rows[1]["status"], &rows[2]["status"], ran.status),
        (&json!("ambiguous"), &json!("unreadable"), 1)
    );
}

#[test]
fn the_exit_status_tells_results_from_faults_and_misuse() {
    let folder = Folder::with(&[
        ROOF,
        ("roof.reply", "1 kWh"),
        ("lost.reply", "1 m"),
        ("a.md", "57 F"),
        ("b.md", "3 kwh"),
    ]);
    let cases: &[(&[&str], i32)] = &[
        (&["grade", "roof.reply"], 0),
        (&["grade", "lost.reply"], 1),
        (&["grade", "absent.reply", "roof.reply"], 2),
        (&["grade", "--key", "57 F", "--reply", "1"], 2),
        (&["grade", ROOF.0], 2),
        (&["check", "b.md"], 1),
        (&["check", "b.md", "--fail-on", "error"], 0),
        (&["check", "a.md"], 1),
        (&["check", "absent.md"], 2),
        (&["convert", "3 m", "ft"], 0),
        (&["convert", "3/4 h", "min"], 0),
        (&["convert", "3 m", "kg"], 1),
        (&["convert", "3.10^8 m", "m"], 1),
        (&["convert", "3 m"], 2),
        (&["completions", "bash"], 0),
    ];
    for (args, status) in cases {
        assert_eq!(folder.run(args).status, *status, "{args:?}");
    }
}

#[test]
fn check_counts_lines_and_columns_from_one() {
    let row = &Folder::with(&[("a.reply.md", "x\r\n\r\n😀 Answer: 3,6 kW")])
        .run(&["check", "--json", "a.reply.md"])
        .rows()[0];
    assert_eq!(
        json!([row["file"], row["line"], row["column"], row["code"], row["severity"]]),
        json!(["a.reply.md", 3, 11, "number_unreadable", "error"])
    );
}

#[test]
fn colour_follows_the_environment_and_text_cannot_drive_the_terminal() {
    let folder = Folder::with(&[
        ROOF,
        ("roof.reply", "\u{1b}[2J \u{9b}2J It is 57 F"),
        ("r.jsonl", "{\"id\":\"roof\",\"model\":\"\\u001b[2J\",\"reply\":\"1 \\u001b[2J\"}"),
    ]);
    for args in [["check", "."], ["grade", "."]] {
        let plain = Ran::of(folder.command(&args).env("CLICOLOR_FORCE", "1").env("NO_COLOR", "1"), b"");
        assert!(!(plain.out + &plain.err).contains(['\u{1b}', '\u{9b}']));
        assert!(Ran::of(folder.command(&args).env("CLICOLOR_FORCE", "1"), b"").out.contains("\u{1b}[1m"));
    }
}

#[test]
fn a_problem_beats_flags_which_beat_the_nearest_settings_file() {
    let folder = Folder::with(&[
        ("dimgrade.toml", "region = \"uk\""),
        ("us/dimgrade.toml", "region = \"us\""),
        ("us/a.problem.toml", "answer = \"3.785 L\""),
        ("us/b.problem.toml", "answer = \"3.785 L\"\nregion = \"us\""),
        ("us/a.reply", "1 gal"),
        ("us/b.reply", "1 gal"),
    ]);
    assert_eq!(folder.run(&["grade", "us", "--json"]).verdicts(), ["correct", "correct"]);
    assert_eq!(
        folder.run(&["grade", "us", "--json", "--region", "uk"]).verdicts(),
        ["numeric_off", "correct"]
    );
}

#[test]
fn the_nearest_problem_wins_and_two_at_one_level_are_both_named() {
    let other = "answer = \"1 m\"";
    let folder = Folder::with(&[
        ("a/roof.problem.toml", ROOF.1),
        ("b/roof.problem.toml", other),
        ("a/roof.reply", "3960 W"),
        ("roof.reply", "1 m"),
    ]);
    let verdicts = folder.run(&["grade", ".", "--json"]).verdicts();
    assert_eq!(verdicts[0], "correct");
    assert!(
        verdicts[1].replace('\\', "/").ends_with("a/roof.problem.toml:1 and b/roof.problem.toml:1"),
        "{verdicts:?}"
    );
}

#[test]
fn long_markdown_gets_no_false_alarms() {
    let ran = Ran::of(
        Folder::with(&[]).command(&["check", "--json", "README.md", "docs"]).current_dir(repository()),
        b"",
    );
    assert!(std::fs::read_to_string(repository().join("docs/units.md")).unwrap().len() > 10_000);
    assert_eq!(ran.out + &ran.err, "");
}
