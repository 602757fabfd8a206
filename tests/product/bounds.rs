//! Small files that could ask for endless work. Each ends, in 2 GB of memory, with a result or a refusal.

use std::io::Write;
use std::process::Command;

use dimgrade_core::{Format, Record};
use flate2::Compression;
use flate2::write::GzEncoder;
use rust_xlsxwriter::Workbook;
use serde_json::json;

use crate::client::Client;
use crate::folder::{Folder, PROGRAM, ROOF, Ran};

/// Only a run that hangs meets the limit on time.
fn capped(folder: &Folder, args: &[&str]) -> Ran {
    let mut command = Command::new("sh");
    command.args(["-c", r#"ulimit -v 2097152; exec timeout 600 "$0" "$@""#, PROGRAM]).args(args);
    Ran::of(command.current_dir(folder.path("")).env("RAYON_NUM_THREADS", "2"), b"")
}

/// Each as `line: message`.
fn findings(name: &str, text: &str) -> Vec<String> {
    let ran = capped(&Folder::with(&[(name, text)]), &["check", name, "--json", "--fail-on", "error"]);
    assert_eq!((ran.status, &*ran.err), (0, ""), "{name}");
    ran.rows().iter().map(|row| format!("{}: {}", row["line"], row["message"].as_str().unwrap())).collect()
}

const SLIP: &str = "\n\nSo 2 × 3 = 7.\n";
const SLIP_FOUND: &str = "`2 × 3` is 6, not `7`";
const OVERGROWN: &str =
    "macros add more than the limit of 512 KiB and 4 times the text's length, so it is not checked";

/// A definition for each level, which repeats the one before ten times. `define` takes a name and a body.
fn tower(levels: usize, escape: &str, define: fn(&str, &str) -> String) -> String {
    let name = |level: usize| format!("m{}", char::from(b'a' + level as u8));
    let body = |level: usize| match level {
        0 => "1 m = ".to_owned(),
        _ => format!("{escape}{} ", name(level - 1)).repeat(10),
    };
    let definitions: String = (0..=levels).map(|level| define(&name(level), &body(level))).collect();
    definitions + &format!("\n${escape}{} 1 m$\n", name(levels)).repeat(2000)
}

#[test]
fn macros_that_multiply_are_refused() {
    let in_latex = |name: &str, body: &str| format!("\\newcommand{{\\{name}}}{{{body}}}\n");
    let in_typst = |name: &str, body: &str| format!("#let {name} = ${body}$\n");
    for levels in [2, 10] {
        for (name, text) in [("a.tex", tower(levels, "\\", in_latex)), ("a.typ", tower(levels, "", in_typst))]
        {
            let found = findings(name, &text);
            assert!(
                !found.is_empty() && found.iter().all(|own| own.ends_with(OVERGROWN)),
                "{name}: {found:?}"
            );
        }
    }
    assert_eq!(findings("a.tex", &(tower(1, "\\", in_latex) + SLIP)), [format!("4005: {SLIP_FOUND}")]);
}

#[test]
fn a_deep_chain_in_typst_is_refused_alone() {
    let refusal = "1: this is nested or chained deeper than the limit of 500, and is not read".to_owned();
    for (start, link, end) in [("$", "1/", "1$"), ("$", "1^", "1$"), ("#(", "1+", "1)"), ("#a", ".b", "")] {
        let text = [start, &link.repeat(50_000), end, SLIP].concat();
        assert_eq!(findings("a.typ", &text), [refusal.clone(), format!("3: {SLIP_FOUND}")], "{link}");
    }
}

#[test]
fn an_endless_line_is_refused_alone_and_an_endless_paragraph_is_read() {
    let refusal = "1: this line is longer than the limit of 512 KiB, and is not read".to_owned();
    for name in ["a.md", "a.tex", "a.txt", "a.rst"] {
        let text = "x = 1 m = ".repeat(400_000) + SLIP;
        assert_eq!(findings(name, &text), [refusal.clone(), format!("3: {SLIP_FOUND}")], "{name}");
    }
    let picture = format!("![](data:image/png;base64,{})", "A".repeat(600_000));
    assert_eq!(findings("a.md", &(picture + SLIP)), [format!("3: {SLIP_FOUND}")]);
    let paragraph = "Nothing is worked out on this line.\n".repeat(15_000) + SLIP.trim();
    assert_eq!(findings("a.txt", &paragraph), [format!("15001: {SLIP_FOUND}")]);
}

#[test]
fn a_table_is_read_as_far_as_its_limits() {
    let folder = Folder::with(&[]);
    let graded = |rest: &str| {
        let mut packed = GzEncoder::new(Vec::new(), Compression::fast());
        packed.write_all(format!("answer,reply\n1 m,1 m\n{rest}\n").as_bytes()).unwrap();
        folder.write("r.csv.gz", packed.finish().unwrap());
        capped(&folder, &["grade", "r.csv.gz", "--json"]).verdicts()
    };
    assert_eq!(graded(&format!("1 m,2 m{}", ",".repeat(16_382))), ["correct", "numeric_off"]);
    let refusal =
        "r.csv.gz:3: the row has more than the limit of 16384 cells, so nothing is read from here on";
    assert_eq!(graded(&format!("1 m,2 m{}", ",".repeat(16_383))), ["correct", refusal]);
}

#[test]
fn a_table_cannot_multiply_itself_in_memory() {
    let graded =
        |table: &str| capped(&Folder::with(&[("r.csv", table)]), &["grade", "r.csv", "--json"]).verdicts();
    let blank_rows = format!("{}\n", ",".repeat(10_000)).repeat(1001);
    assert_eq!(graded(&format!("answer,reply\n{blank_rows}1 m,1 m\n")), ["correct"]);
    let long_name = graded(&format!("answer,reply,{}\n{}", "x".repeat(500_000), "1 m,1 m\n".repeat(5000)));
    let refusal = "the table in memory is larger than the limit of 1024 MiB, so nothing is read from here on";
    assert!(long_name[0] == "correct" && long_name.last().unwrap().ends_with(refusal));
    let swallowed = graded(&format!("answer,reply\n1 m,\"a\n{}", "a\n".repeat(100_500)));
    assert!(swallowed[0].contains("swallows the next 100500 lines") && swallowed.len() == 100_001);
}

#[test]
fn json_is_read_as_far_as_its_limits() {
    let row = |extra: &str| format!(r#"{{"answer":"1 m","reply":"1 m","extra":{extra}}}"#);
    let list = |items: usize| format!("[{}0]", "0,".repeat(items - 1));
    let commas_in_text = format!("\"{}\"", ",".repeat(2_000_001));
    let rows = [row(&commas_in_text), row(&list(2_000_001)), row("0")].join("\n");
    let many_lists = row(&format!("[{}]", vec![list(2_000_000); 5].join(",")));
    let folder = Folder::with(&[("r.jsonl", &rows), ("r.json", &many_lists)]);
    let too_long = "a list or object has more than the limit of 2000000 items";
    let streamed = capped(&folder, &["grade", "r.jsonl", "--json"]).verdicts();
    assert_eq!(streamed, ["correct", &format!("r.jsonl:2: {too_long}"), "correct"]);
    let checked = capped(&folder, &["check", "r.jsonl", "--json"]).rows();
    assert_eq!((checked.len(), &checked[0]["line"]), (1, &json!(2)));
    assert_eq!(checked[0]["message"], format!("{too_long}, so nothing is read from here on"));
    assert_eq!(
        capped(&folder, &["grade", "r.json", "--json"]).verdicts(),
        ["r.json:1: the JSON has more than the limit of 10000000 values"]
    );
}

#[test]
fn a_file_is_read_as_far_as_the_limit_on_rows() {
    let refusal = "the file has more than the limit of 2000000 rows, so nothing is read from here on";
    for (format, header, row) in [(Format::JsonLines, "", "{}\n"), (Format::Csv, "reply\n", "1\n")] {
        let text = header.to_owned() + &row.repeat(2_000_002);
        let rows = Record::read_all(&text, format);
        assert_eq!(rows.iter().position(Result::is_err), Some(2_000_000));
        assert_eq!((rows.len(), &*rows[2_000_000].as_ref().unwrap_err().message), (2_000_001, refusal));
    }
}

#[test]
fn a_class_past_its_limits_is_refused_whole() {
    let tall = format!("id,roof\n{}", "7,1 W\n".repeat(200_001));
    let wide = format!("student,roof{}\n{}", ",".repeat(98), "Ann,1 W\n".repeat(20_001));
    let refusal = "c.csv:1: a table of students may have at most 200000 rows and 2000000 cells";
    for sheet in [tall, wide] {
        let folder = Folder::with(&[ROOF, ("c.csv", &sheet)]);
        assert_eq!(capped(&folder, &["grade", "c.csv", "--json"]).verdicts(), [refusal]);
    }
}

#[test]
fn a_stray_cell_far_from_a_table_costs_nothing() {
    let folder = Folder::with(&[ROOF]);
    let graded = |stray: &str| {
        let mut book = Workbook::new();
        let sheet = book.add_worksheet();
        sheet.write_row_matrix(0, 0, [["id", "reply"], ["roof", "3960 W"]]).unwrap();
        sheet.write(1_048_575, 16_383, stray).unwrap();
        book.save(folder.path("r.xlsx")).unwrap();
        capped(&folder, &["grade", "r.xlsx", "--json"]).verdicts()
    };
    assert_eq!(graded(" "), ["correct"]);
    assert_eq!(graded("x"), ["correct", "r.xlsx:1048576: the row has more cells than the header's 2"]);
}

#[test]
fn a_huge_count_is_refused_unless_the_template_runs_out_first() {
    let template = |count: u64, to: u64| {
        format!(
            "[[template]]\nname = 'a'\nfamily = 'a'\ncount = {count}\nquestion = 'What is {{d}} km in m?'\n\
             working = '{{d}} km'\nunit = 'm'\nvariables.d = {{ from = 1, to = {to} }}\n"
        )
    };
    let folder = Folder::with(&[("roster.csv", "name\nA\nB\n")]);
    let is_refused = |args: &[&str]| {
        let ran = capped(&folder, args);
        ran.status == 1 && (ran.err + &ran.out).contains("more than the limit of 200000 problems")
    };
    folder.write("a.template.toml", template(200_001, 1 << 40));
    assert!(
        is_refused(&["generate", "."])
            && is_refused(&["check", "."])
            && is_refused(&["sheet", ".", "-o", "out"])
    );
    folder.write("a.template.toml", template(100_001, 1 << 40));
    assert!(is_refused(&["generate", ".", "--count", "999999999"]));
    assert!(is_refused(&["sheet", "a.template.toml", "--roster", "roster.csv", "-o", "out"]));
    assert_eq!(capped(&folder, &["check", "."]).status, 0);
    folder.write("a.template.toml", template(1 << 40, 3));
    assert_eq!(capped(&folder, &["generate", "."]).rows().len(), 3);
}

#[test]
fn a_named_pipe_in_a_folder_is_never_opened() {
    let folder = Folder::with(&[ROOF, ("roof.reply.md", "3960 W")]);
    for name in ["x.csv", "x.reply.md", "answers.csv"] {
        assert!(Command::new("mkfifo").arg(folder.path(name)).status().unwrap().success());
    }
    assert_eq!(capped(&folder, &["check", "."]).out, "0 errors, 0 warnings in 2 files; no equations found\n");
    assert_eq!(capped(&folder, &["grade", ".", "--json"]).verdicts(), ["correct"]);
    for args in [&["grade", ".", "--gradebook", "x.csv"][..], &["sheet", "roof.problem.toml", "-o", "."]] {
        assert!(capped(&folder, args).err.contains("it is no regular file"), "{args:?}");
    }
    let mut client = Client::start(&folder);
    assert_eq!(client.open("roof.reply.md", "57 F"), ["unit_ambiguous 0:3-4"]);
    assert_eq!(client.run("dimgrade.gradeAll", json!([])).as_array().unwrap().len(), 1);
    let pipe = client.uri("x.csv");
    assert!(client.run("dimgrade.grade", json!([pipe])).to_string().contains("it is no regular file"));
}
