//! Problems and replies in the shapes that people have them.

use serde_json::json;

use crate::folder::{Folder, ROOF};

#[test]
fn a_table_as_people_save_it_grades_like_a_clean_one() {
    let clean = "id,reply\nroof,\"3,960.0 W\"\nroof,4 µJ\n";
    let utf16: Vec<u8> = format!("\u{FEFF}{}", "id\treply\r\nroof\t3,960.0 W\r\nroof\t4 µJ\r\n")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let variants: [&[u8]; 5] = [
        clean.as_bytes(),
        "\u{FEFF}ID,Reply\r\nroof,\"3,960.0 W\"\r\n\r\n,\r\nroof,4 µJ".as_bytes(),
        "Class 4b, spring term\n\nid;reply\nroof;3,960.0 W\nroof;4 µJ\n".as_bytes(),
        "id\treply\rroof\t3,960.0 W\rroof\t4 µJ\r".as_bytes(),
        &utf16,
    ];
    let folder = Folder::with(&[ROOF]);
    for bytes in variants {
        folder.write("replies.csv", bytes);
        assert_eq!(
            folder.run(&["grade", "replies.csv", "--json"]).verdicts(),
            ["correct", "dimension_wrong"]
        );
        assert_eq!(folder.pipe(&["grade", "-", "--json"], bytes).verdicts(), ["correct", "dimension_wrong"]);
    }
}

#[test]
fn problems_come_in_any_format_or_on_standard_input() {
    let sets = [
        ("set.toml", "[[problem]]\nid = \"a\"\nanswer = \"2 m\"\n"),
        ("set.json", "[\n{\"id\": \"a\", \"answer\": \"2 m\"}\n]"),
        ("set.jsonl", "{\"id\": \"a\", \"answer\": \"2 m\"}\n"),
        ("set.tsv", "id\tanswer\tunit\na\t2\tm\n"),
    ];
    for (name, text) in sets {
        let folder = Folder::with(&[(name, text), ("a.reply.txt", "200 cm")]);
        assert_eq!(folder.run(&["grade", "a.reply.txt", "--json"]).verdicts(), ["correct"], "{name}");
        assert_eq!(
            folder.pipe(&["grade", "a.reply.txt", "--json", "--problems", "-"], text).verdicts(),
            ["correct"],
            "{name}"
        );
    }
}

#[test]
fn a_bad_row_is_reported_with_its_place_and_the_rest_is_graded() {
    let rows = "{\"id\":\"roof\",\"reply\":\"3960 W\"}\n{broken\n\n{\"id\":\"lost\",\"reply\":\"1\"}\n{\"answer\":\"57 F\",\"reply\":\"1\"}\n{\"answer\":\"1 m\",\"reply\":\"1 m\"}\n";
    let ran = Folder::with(&[ROOF, ("r.jsonl", rows)]).run(&["grade", "r.jsonl", "--json"]);
    let starts = [
        "correct",
        "r.jsonl:2: this is not valid JSON",
        "r.jsonl:4: no problem has the id `lost`",
        "r.jsonl:5: `F` can be",
        "correct",
    ];
    assert!(
        ran.verdicts().len() == 5
            && ran.verdicts().iter().zip(starts).all(|(found, start)| found.starts_with(start)),
        "{}",
        ran.out
    );
    assert_eq!((ran.status, &ran.rows()[4]["id"]), (1, &json!("6")));
}

#[test]
fn other_tools_rows_and_dotted_paths_are_read() {
    let said = json!([{ "role": "assistant", "content": "3960 W" }]);
    let batch = json!({ "custom_id": "roof", "response": { "body": { "choices": [{ "message": said[0] }] } }, "error": null });
    let harness = |filter| json!({ "doc_id": 0, "doc": {}, "target": "3.96 kW", "resps": [["3960 W"]], "filter": filter });
    let verifiers =
        json!({ "example_id": 0, "prompt": [], "completion": said, "answer": "4.2 kW", "rel_tol": 0.1 });
    let folder = Folder::with(&[ROOF]);
    for text in
        [batch.to_string(), format!("{}\n{}", harness("strict"), harness("loose")), verifiers.to_string()]
    {
        folder.write("out.jsonl", &text);
        assert_eq!(folder.run(&["grade", "out.jsonl", "--json"]).verdicts(), ["correct"], "{text}");
    }
    let own =
        json!({ "task": { "name": "x", "gold": "2 m" }, "outputs": [{ "text": "200 cm" }] }).to_string();
    let ran = folder.pipe(
        &[
            "grade",
            "-",
            "--json",
            "--id-field",
            "task.name",
            "--key-field",
            "task.gold",
            "--reply-field",
            "outputs.0.text",
        ],
        own,
    );
    assert_eq!((ran.verdicts(), &ran.rows()[0]["id"]), (vec!["correct".to_owned()], &json!("x")));
}

#[test]
fn rows_keep_their_order_under_any_number_of_jobs() {
    let rows: String =
        (1..=9000).map(|n| format!("{{\"answer\":\"{n} m\",\"reply\":\"{n} m\"}}\n")).collect();
    let folder = Folder::with(&[("r.jsonl", &rows)]);
    let [one, four] = ["1", "4"].map(|jobs| folder.run(&["grade", "r.jsonl", "--json", "--jobs", jobs]));
    assert!(
        one.out == four.out
            && four.rows().iter().map(|row| row["number"].as_f64().unwrap()).eq((1..=9000).map(f64::from))
    );
}

#[test]
fn a_tolerance_under_another_name_is_read_or_else_warned_of() {
    let grade = |header: &str| {
        let apart = Folder::with(&[
            ("p.csv", &format!("id,answer,{header}\na,2 m,0.5\nb,3 m,0.5")),
            ("a.reply", "2.5 m"),
        ]);
        let together = apart.pipe(&["grade", "-", "--json"], format!("answer,{header},reply\n2 m,0.5,2.5 m"));
        [apart.run(&["grade", "a.reply", "--json"]), together]
            .map(|ran| (ran.verdicts().remove(0), ran.err.matches("did you mean `rel_tol`").count()))
    };
    assert_eq!(grade("Rel Tol"), [("correct".to_owned(), 0), ("correct".to_owned(), 0)]);
    assert_eq!(grade("tolerance"), [("numeric_off".to_owned(), 1), ("numeric_off".to_owned(), 1)]);
}

#[test]
fn a_reply_is_never_its_own_key_and_given_problems_beat_a_rows_own() {
    let folder = Folder::with(&[
        ("key.csv", "id,answer\nQ3,2.5 h"),
        ("class.csv", "id,student,answer\nQ3,1,150 min\nQ3,2,99 kg\nq3,3,1 h"),
    ]);
    for more in [&["--problems", "key.csv"][..], &["--key-field", "answer", "--problems", "key.csv"]] {
        let ran = folder.run(&[&["grade", "class.csv", "--json", "--reply-field", "answer"], more].concat());
        assert_eq!(
            (&ran.verdicts()[..2], &ran.rows()[1]["model"]),
            (&["correct", "dimension_wrong"].map(String::from)[..], &json!("2"))
        );
        assert!(ran.verdicts()[2].ends_with("did you mean `Q3`?"));
    }
    assert_ne!(
        folder.run(&["grade", "class.csv", "--json", "--reply-field", "answer"]).verdicts()[1],
        "correct"
    );
    assert_eq!(
        folder
            .pipe(&["grade", "-", "--json", "--problems", "key.csv"], "id,answer,reply\nQ3,1 h,1 h")
            .verdicts(),
        ["numeric_off"]
    );
}

#[test]
fn problem_files_whose_names_give_one_id_are_warned_of() {
    let key = "answer = '1 m'";
    let folder =
        Folder::with(&[("q1.1.problem.toml", key), ("q1.2.problem.toml", key), ("q2.problem.toml", key)]);
    let rows = folder.run(&["check", ".", "--json"]).rows();
    assert_eq!(rows.len(), 2, "{rows:?}");
    assert!(
        rows[0]["message"].as_str().unwrap().contains("and so is that at q1.2.problem.toml:1"),
        "{rows:?}"
    );
}

#[test]
fn a_file_of_an_unknown_kind_is_told_by_its_start() {
    let folder = Folder::with(&[ROOF, ("rows.dat", "id,reply\nroof,3960 W\n")]);
    assert_eq!(folder.run(&["grade", "rows.dat", "--json"]).verdicts(), ["correct"]);
    assert_eq!(folder.pipe(&["grade", "-", "--json"], "problem: roof\n3960 W").verdicts(), ["correct"]);
}
