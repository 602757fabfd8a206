//! Other tools' logs, as they stand.

use std::io::{Cursor, Write};

use serde_json::{Value, json};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::folder::{Folder, ROOF, Ran};

fn grade(name: &str, bytes: impl AsRef<[u8]>, more: &[&str]) -> Ran {
    let folder = Folder::with(&[ROOF]);
    folder.write(name, bytes);
    folder.run(&[&["grade", ".", "--json"], more].concat())
}

fn harness(doc: Value, target: &str, reply: &str) -> String {
    json!({ "doc_id": 0, "doc": doc, "target": target, "resps": [[reply]], "filter": "none" }).to_string()
}

fn inspects(id: u32, said: &str, ending: &str) -> Value {
    let message = json!({ "role": "assistant", "content": [{ "type": "reasoning", "reasoning": "7" }, { "type": "text", "text": said }] });
    let output = json!({ "model": "m", "choices": [{ "message": message, "stop_reason": ending }] });
    json!({ "id": id, "epoch": 1, "input": "How far? Answer in km.", "target": "5", "output": output, "metadata": { "class": "B" } })
}

#[test]
fn the_harnesss_target_is_the_key_whatever_columns_its_data_has() {
    let worked = "Six times three is <<6*3=18>>18.\n#### 18";
    let rows = [
        (json!({ "answer": worked }), worked, "She has 18 pens.\n#### 18", "correct"),
        (json!({ "answer": worked }), worked, "#### 18.1", "numeric_off"),
        (json!({ "answer": 2, "choices": ["1 kW", "3 kW", "2 kW"] }), "2 kW", "2000 W", "correct"),
        (
            json!({ "class": "optics", "region": "Europe", "band": "B", "reply": "x" }),
            "2 kW",
            "2000 W",
            "correct",
        ),
        (json!({ "unit": "Chapter 3" }), "18", "Final answer: 18 m", "correct"),
        (json!({ "question": "How many cups are left?" }), "18", "Final answer: 18 cups", "correct"),
        (json!({ "question": "How many cups are left?" }), "18", "Final answer: 18 pints", "unit_ambiguous"),
        // Columns that are valid as fields still count, also beside one that is not.
        (json!({ "class": "estimate", "region": "Europe" }), "2 kW", "3 kW", "correct"),
        (json!({ "unit": "kW" }), "2", "2 W", "numeric_off"),
        (json!({ "answer": "2 kW" }), "2", "2 W", "numeric_off"),
        (json!({ "answer_number": "2", "unit": "kW" }), "2", "2050 W", "correct"),
        (json!({ "rel_tol": "wide" }), "2 kW", "2 kW", "log.jsonl:1: `rel_tol` must be"),
    ];
    for (doc, target, reply, wanted) in rows {
        let row = harness(doc, target, reply);
        let found = grade("log.jsonl", &row, &[]).verdicts();
        assert!(found[0].starts_with(wanted), "{row}: {found:?}");
    }
    let row = harness(json!({}), "18", "Final answer: 18 m");
    assert_eq!(grade("log.jsonl", row, &["--bare-key", "pure"]).verdicts(), ["dimension_wrong"]);
}

#[test]
fn a_near_miss_of_a_whole_number_needs_a_tolerance_and_is_then_counted() {
    let folder = Folder::with(&[("log.jsonl", &harness(json!({}), "243", "241"))]);
    let summary =
        |more: &[&str]| folder.run(&[&["grade", ".", "--summary-json"], more].concat()).rows().remove(0);
    let [lenient, exact] = [summary(&["--tolerance", "0.01"]), summary(&[])];
    assert_eq!(json!([lenient["accuracy"], lenient["inexact"], exact["accuracy"]]), json!([1.0, 1, 0.0]));
}

#[test]
fn inspects_logs_are_read_in_both_formats() {
    let mut failed = inspects(11, "", "stop");
    failed["error"] = json!({ "message": "timed out" });
    let samples = [inspects(2, "5000 m", "stop"), inspects(10, "Final answer: 5 m", "max_tokens"), failed];
    let log =
        json!({ "version": 2, "eval": { "model": "m" }, "results": { "stderr": "NAN" }, "samples": samples });
    let mut logs = vec![("log.json", format!("{log:#}").replace("\"NAN\"", "NaN").into_bytes())];
    for method in [CompressionMethod::Deflated, CompressionMethod::Zstd] {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for sample in samples.iter().rev() {
            let options = SimpleFileOptions::default().compression_method(method);
            archive.start_file(format!("samples/{}_epoch_1.json", sample["id"]), options).unwrap();
            write!(archive, "{sample:#}").unwrap();
        }
        logs.push(("log.eval", archive.finish().unwrap().into_inner()));
    }
    for (name, bytes) in logs {
        let rows = grade(name, bytes, &[]).rows();
        let brief = |row: &Value| json!(["id", "model", "verdict", "truncated"].map(|name| &row[name]));
        assert_eq!(
            json!([brief(&rows[0]), brief(&rows[1])]),
            json!([["2", "m", "correct", null], ["10", "m", "numeric_off", true]])
        );
        assert!(rows[2]["error"].as_str().unwrap().ends_with("the request failed: `timed out` (id `11`)"));
    }
    let empty = json!({ "status": "success", "eval": {}, "plan": {} }).to_string();
    assert!(grade("log.json", empty, &[]).verdicts()[0].ends_with("holds no samples"));
}

#[test]
fn a_sample_that_a_retry_logs_again_counts_once() {
    let log = |uuids: &[&str]| {
        let sample = |(id, uuid)| {
            let mut sample = inspects(id, "5 km", "stop");
            sample["uuid"] = json!(uuid);
            sample
        };
        json!({ "eval": {}, "samples": (1..).zip(uuids).map(sample).collect::<Vec<_>>() }).to_string()
    };
    for (second, count) in [(["a", "b"], 2), (["c", "b"], 3)] {
        let folder = Folder::with(&[("1.json", &log(&["a"])), ("2.json", &log(&second))]);
        assert_eq!(folder.run(&["grade", ".", "--json"]).rows().len(), count);
    }
}

#[test]
fn a_later_shard_counts_on_from_those_before_it() {
    let shard = |said: [&str; 2]| {
        let [first, second] = said.map(|said| json!({ "origin_prompt": "?", "prediction": said }));
        json!({ "0": first, "1": second }).to_string()
    };
    let problems: String = (0..4)
        .map(|id| format!("{}\n", json!({ "id": id.to_string(), "answer": format!("1{id} m") })))
        .collect();
    let (first, second) = (shard(["10 m", "11 m"]), shard(["12 m", "11 m"]));
    let folder =
        Folder::with(&[("keys.jsonl", &problems), ("run/set_0.json", &first), ("run/set_1.json", &second)]);
    let ran = folder.run(&["grade", "run/set_1.json", "--problems", "keys.jsonl", "--json"]);
    assert_eq!(
        (ran.verdicts(), &ran.rows()[0]["id"]),
        (vec!["correct".into(), "numeric_off".into()], &json!("2"))
    );

    let alone = Folder::with(&[("keys.jsonl", &problems), ("set_1.json", &second)]);
    let refusal = &alone.run(&["grade", "set_1.json", "--problems", "keys.jsonl", "--json"]).verdicts()[0];
    assert!(refusal.contains("count on from those of set_0.json"), "{refusal}");
    let refusal = &grade("set.json", first, &[]).verdicts()[0];
    assert!(refusal.contains("the row has no `gold`"), "{refusal}");
}

#[test]
fn a_text_that_citations_cut_into_blocks_is_one_text() {
    let content = json!([{ "type": "text", "text": "The power is 3.9" }, { "type": "text", "text": "6 kW.", "citations": [{}] }]);
    let row = json!({ "custom_id": "roof", "result": { "type": "succeeded", "message": { "role": "assistant", "content": content } } });
    assert_eq!(grade("log.jsonl", row.to_string(), &[]).rows()[0]["number"], 3.96);
}

#[test]
fn a_data_sets_own_class_sets_no_tolerance() {
    let verdict = |class| {
        let row = json!({ "id": "a", "answer": "2 kW", "class": class, "reply": "3 kW" });
        grade("replies.jsonl", row.to_string(), &[]).verdicts().remove(0)
    };
    assert_eq!([verdict("mechanics"), verdict("estimate")], ["numeric_off", "correct"]);
    assert!(verdict("estimat").contains("`class` must be"));
}

#[test]
fn opencompass_and_verl_are_read_and_so_is_gzip() {
    let row = |said| json!({ "origin_prompt": [{ "role": "HUMAN", "prompt": "?" }], "prediction": said, "gold": "So.\n#### 18" });
    let predictions = json!({ "0": row("18 kg"), "1": row("19") });
    let ran = grade("gsm8k.json", format!("{predictions:#}"), &[]);
    assert_eq!(
        (ran.verdicts(), &ran.rows()[1]["id"]),
        (vec!["correct".into(), "numeric_off".into()], &json!("1"))
    );

    let rollout = |input| {
        format!(
            "{{\"input\": \"{input}\", \"output\": \"18 kg\", \"gts\": 18, \"score\": -Infinity, \"step\": 1}}\n"
        )
    };
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(["a", "a", "b"].map(rollout).concat().as_bytes()).unwrap();
    let ran = grade("1.jsonl.gz", packed.finish().unwrap(), &[]);
    assert_eq!(ran.verdicts(), ["correct"; 3]);
    let older = r#"{"input": "a", "output": "18", "score": 1, "step": 1}"#;
    assert_eq!(grade("1.jsonl", older, &[]).verdicts(), ["1.jsonl:1: the row has no `gts`"]);
    assert!(ran.rows()[0]["id"] == ran.rows()[1]["id"] && ran.rows()[1]["id"] != ran.rows()[2]["id"]);
}

#[test]
fn every_tools_mark_of_a_truncated_reply_is_carried_over() {
    let rows = |is_cut: bool| {
        let ending = |cut| if is_cut { cut } else { "stop" };
        let said = json!({ "role": "assistant", "content": [{ "type": "thinking" }, { "type": "text", "text": "3960 W" }] });
        let batch = |body| json!({ "custom_id": "roof", "response": { "body": body } });
        let trace = |trace| json!({ "task": { "data": { "id": "roof" } }, "traces": [trace] });
        let mut limited = inspects(1, "5 km", "stop");
        limited["limit"] = json!(is_cut.then(|| json!({ "type": "token" })));
        let mut message = said.clone();
        message["stop_reason"] = json!(ending("max_tokens"));
        [
            batch(json!({ "choices": [{ "message": said, "finish_reason": ending("length") }] })),
            batch(
                json!({ "output": [said], "incomplete_details": { "reason": ending("max_output_tokens") } }),
            ),
            json!({ "custom_id": "roof", "result": { "type": "succeeded", "message": message } }),
            json!({ "prompt": [], "completion": [said], "answer": "3.96 kW", "is_truncated": is_cut }),
            trace(json!({ "nodes": [said], "stop_condition": ending("max_turns") })),
            trace(json!({ "nodes": [said], "calls": [{ "finish_reason": ending("length") }] })),
            json!({ "id": "roof", "reply": "3960 W", "finish_reason": ending("length") }),
            limited,
        ]
    };
    for is_cut in [false, true] {
        for row in rows(is_cut) {
            let graded = &grade("log.jsonl", row.to_string(), &[]).rows()[0];
            assert_eq!(
                (&graded["verdict"], graded["truncated"] == true),
                (&json!("correct"), is_cut),
                "{row}"
            );
        }
    }
}

#[test]
fn only_a_true_repeat_is_dropped_and_the_folder_names_the_model() {
    let row = |reply, filter| harness(json!({}), "2", reply).replace("none", filter) + "\n";
    let rows = grade("org__m/log.jsonl", row("2", "a") + &row("3", "b") + &row("2", "b"), &[]).rows();
    let found: Value = rows.iter().map(|row| json!([row["model"], row["number"]])).collect();
    assert_eq!(found, json!([["org/m", 2.0], ["org/m", 3.0]]));
}

#[test]
fn a_run_of_inspects_that_did_not_finish_gets_a_warning() {
    let sample = inspects(1, "5 km", "stop");
    for (status, is_warned_of) in [(Some("success"), false), (Some("cancelled"), true), (None, true)] {
        let log =
            json!({ "version": 2, "status": status.unwrap_or("started"), "eval": {}, "samples": [sample] });
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, part) in
            [("samples/1_epoch_1.json", &sample)].into_iter().chain(status.map(|_| ("header.json", &log)))
        {
            archive.start_file(name, SimpleFileOptions::default()).unwrap();
            write!(archive, "{part:#}").unwrap();
        }
        for ran in [
            grade("a.json", log.to_string(), &[]),
            grade("a.eval", archive.finish().unwrap().into_inner(), &[]),
        ] {
            assert_eq!(ran.err.contains("its run did not finish"), is_warned_of, "{}", ran.err);
        }
    }
}
