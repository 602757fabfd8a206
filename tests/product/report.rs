//! The summary, the preset's metrics and the page.

use serde_json::json;

use crate::folder::Folder;

fn benchmark() -> Folder {
    let problems = "id,answer,family,restates\na,2 m,size,\nb,3 s,time,true\nunasked,1 kg,mass,\n";
    let replies =
        "id,model,reply\na,x,200 cm\na,y,2 kg\nb,x,3 s\nb,y,<script>alert()</script> It is 30 s\nlost,x,1\n";
    Folder::with(&[("problems.csv", problems), ("replies.csv", replies)])
}

#[test]
fn the_summary_counts_by_family_and_model_and_says_what_it_leaves_out() {
    let summary = &benchmark().run(&["grade", "replies.csv", "--summary-json"]).rows()[0];
    let paths = [
        "/n",
        "/accuracy",
        "/unit_failure_share",
        "/numeric_off_share",
        "/errors",
        "/unanswered",
        "/excluding_restating/n",
        "/by_model/x/accuracy",
        "/by_family/time/verdicts/numeric_off",
    ];
    assert_eq!(json!(paths.map(|path| summary.pointer(path))), json!([4, 0.5, 0.25, 0.25, 1, 1, 2, 1.0, 1]));
}

#[test]
fn rollouts_that_agree_do_not_narrow_the_interval() {
    let interval = |rollouts: usize| {
        let rows: String = (0..100)
            .map(|n| format!("{{\"id\":{n},\"answer\":\"1\",\"reply\":\"{}\"}}\n", n % 2).repeat(rollouts))
            .collect();
        Folder::with(&[]).pipe(&["grade", "-", "--summary-json"], rows).rows()[0]["confidence_interval"][0]
            .as_f64()
            .unwrap()
    };
    // Wilson's lower bound for 50 of 100.
    assert!([1, 8].iter().all(|&rollouts| (interval(rollouts) - 0.40383).abs() < 1e-5));
}

#[test]
fn the_preset_adds_its_metrics_to_rows_and_summary() {
    let rows = "answer,reply\n50.7 atm,5137 kPa\n50.7 atm,50.7 kJ\n50.7 atm,50.7\n";
    let run = |more: &[&str]| {
        Folder::with(&[]).pipe(&[&["grade", "-", "--preset", "chem-qa"], more].concat(), rows).rows()
    };
    let rewards = |more: &[&str]| json!(run(more).iter().map(|row| &row["reward"]).collect::<Vec<_>>());
    assert_eq!(rewards(&["--json"]), json!([1.05, 0.0, 1.0]));
    assert_eq!(rewards(&["--json", "--require-units", "--unit-bonus", "0.5"]), json!([1.5, 0.0, 0.0]));
    assert_eq!(rewards(&["--summary-json", "--max-examples", "2"]), json!([0.525]));
}

#[test]
fn the_page_marks_what_was_read_and_keeps_replies_as_text() {
    let folder = benchmark();
    folder.run(&["grade", "replies.csv", "--html", "report.html"]);
    let page = folder.read("report.html");
    assert!(
        page.contains("&lt;script&gt;alert()&lt;/script&gt; It is <mark>30 s</mark>")
            && !page.contains("<script>alert")
    );
    assert!(!page.contains("src=") && !page.contains("href="));
}

#[test]
fn inferred_answers_are_counted_and_listed_apart() {
    let folder = benchmark();
    let summary = &folder.run(&["grade", "replies.csv", "--summary-json", "--html", "report.html"]).rows()[0];
    let page = folder.read("report.html");
    let (inferred, others) = page.split_once("</section>").unwrap();
    assert_eq!(summary["inferred"], 1);
    assert!(inferred.contains("<mark>30 s</mark>") && others.contains("<mark>200 cm</mark>"));
}

#[test]
fn the_summary_points_to_the_setting_for_bare_keys() {
    let run = |more: &[&str]| {
        Folder::with(&[]).pipe(&[&["grade", "-"], more].concat(), "answer,reply\n100,100 mmHg\n7,7\n").out
    };
    assert!(run(&[]).contains(
        "1 row gave a unit for a key that has none; if the keys leave their units out, set `bare_key"
    ));
    assert!(
        run(&["--bare-key", "number"]).contains("100.0 %")
            && !run(&["--bare-key", "pure"]).contains("set `bare_key")
    );
}

#[test]
fn a_key_that_is_no_quantity_has_a_code_of_its_own() {
    let folder = Folder::with(&[
        ("problems.csv", "id,answer\nvector,\\vec{F} = m \\vec{a}\nword,superheated\ntypo,3 kilowats\n"),
        ("replies.csv", "id,reply\nvector,1\nword,1\ntypo,1\n"),
    ]);
    let rows = folder.run(&["grade", "replies.csv", "--json"]).rows();
    assert_eq!(
        json!(rows.iter().map(|row| &row["code"]).collect::<Vec<_>>()),
        json!(["key_not_numeric", "key_not_numeric", "unit_unreadable"])
    );
    assert_eq!(folder.run(&["grade", "replies.csv", "--summary-json"]).rows()[0]["keys_not_numeric"], 2);
}

#[test]
fn the_page_never_replaces_an_input() {
    let folder = benchmark();
    for input in ["replies.csv", "problems.csv"] {
        let before = folder.read(input);
        assert_eq!(folder.run(&["grade", "replies.csv", "--html", input]).status, 2);
        assert_eq!(folder.read(input), before);
    }
}

#[test]
fn students_are_ranked_under_their_own_heading_and_a_row_shows_what_was_read() {
    let folder =
        Folder::with(&[("replies.csv", "student,answer,reply\nS1,2 m,3 m\nS2,2 m,So it is 200 cm.\n")]);
    let out = folder.run(&["grade", "replies.csv"]).out;
    let ranking = out.split_once("\nstudent ").unwrap().1;
    assert!(ranking.find("S2") < ranking.find("S1") && !out.contains("model"), "{out}");
    folder.run(&["grade", "replies.csv", "--html", "report.html"]);
    let page = folder.read("report.html");
    let row = page.split("<summary>").nth(2).unwrap().split("</summary>").next().unwrap();
    assert!(
        ["1 of 1", "S2", "<code>200 cm</code>", "<code>2 m</code>"].iter().all(|part| row.contains(part)),
        "{row}"
    );
    assert!(page.contains("Mean 50.0 %"));
}

#[test]
fn a_ranking_weighs_how_many_replies_a_model_has_and_counts_ungraded_rows_apart() {
    let steady: String = (0..20).map(|n| format!("{n},steady,1 m,{} m\n", 1 + u8::from(n == 0))).collect();
    let rows = format!(
        "id,model,answer,reply\n0,lucky,1 m,1 m\n{steady}x,steady,some words,1 m\ny,lost,some words,1 m\n"
    );
    let folder = Folder::with(&[("replies.csv", &rows)]);
    let out = folder.run(&["grade", "replies.csv"]).out;
    let ranking: Vec<&str> = out.split_once("\nmodel ").unwrap().1.lines().skip(1).take(3).collect();
    assert!(
        ranking[0].starts_with("steady")
            && ranking[0].contains("95.0 %")
            && ranking[0].ends_with("and 1 not graded"),
        "{out}"
    );
    assert!(ranking[1].starts_with("lucky") && ranking[2].starts_with("lost"), "{out}");
}
