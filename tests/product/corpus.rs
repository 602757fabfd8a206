//! The built-in problems, their templates, the baselines and the frozen replies.

use std::collections::BTreeMap;

use expect_test::{expect, expect_file};
use serde_json::{Value, json};

use crate::folder::{Folder, Ran, json_lines, repository};

fn run(args: &[&str]) -> Ran {
    Ran::of(Folder::with(&[]).command(args).current_dir(repository()), b"")
}

#[test]
fn the_problems_are_what_the_templates_give_and_are_clean() {
    // A problem that differs from the built-in one of its id gets this ending, until the program is built again.
    let generated = run(&["generate", "corpus/templates"]).out.replace("-s0\"", "\"");
    expect_file![repository().join("corpus/problems.jsonl")].assert_eq(&generated);
    assert_eq!(run(&["corpus", "--json"]).out, generated);
    let checked = run(&["check", "corpus", "--json"]);
    assert_eq!((checked.status, checked.out.as_str()), (0, ""));
}

#[test]
fn the_families_and_classes_have_their_sizes() {
    let mut counts: BTreeMap<String, [usize; 3]> = BTreeMap::new();
    for problem in run(&["corpus", "--json"]).rows() {
        assert!(problem["reason"].is_string());
        for field in ["class", "family"] {
            let [all, open, restating] =
                counts.entry(format!("{field} {}", problem[field].as_str().unwrap())).or_default();
            *all += 1;
            *open += usize::from(problem["unit_open"] == true);
            *restating += usize::from(problem["restates"] == true);
        }
    }
    let table: String = counts.iter().map(|(name, counts)| format!("{name} {counts:?}\n")).collect();
    expect![[r#"
        class constant [20, 8, 0]
        class defined [125, 38, 90]
        class estimate [10, 4, 0]
        class given [235, 92, 0]
        class oom [10, 4, 0]
        family data_rate [50, 20, 0]
        family dosage [40, 14, 0]
        family estimation [75, 30, 0]
        family fuel [40, 16, 0]
        family power_budget [50, 20, 5]
        family pressure_energy [35, 14, 30]
        family size [30, 0, 15]
        family speed [25, 10, 20]
        family storage [40, 16, 5]
        family temperature [15, 6, 15]
    "#]]
    .assert_eq(&table);
}

#[test]
fn a_reply_to_a_redrawn_problem_is_not_graded_against_a_built_in_key() {
    let built_in = run(&["corpus", "--json"]).rows();
    let redrawn = run(&["generate", "corpus/templates", "--seed", "7"]).rows();
    let namesake = |own: &Value| built_in.iter().find(|other| other["id"] == own["id"]);
    assert!(redrawn.iter().all(|own| namesake(own).is_none_or(|other| other["question"] == own["question"])));

    let row =
        json!({ "id": built_in[0]["id"], "question": "How far is it?", "reply": built_in[0]["answer"] });
    let ran = Folder::with(&[("replies.jsonl", &row.to_string())]).run(&["grade", ".", "--json"]);
    assert!(ran.verdicts()[0].contains("is not the one that was asked"), "{}", ran.out);
}

#[test]
fn the_baselines_score_as_they_must() {
    let brief = |row: &Value| {
        format!("{} {} {}\n", row["responder"], row["verdicts"], row["correct_excluding_restating"])
    };
    expect![[r#"
        "oracle" {"correct":400} 310
        "oracle-restated" {"correct":400} 310
        "number-right-unit-wrong" {"dimension_wrong":400} 0
        "unit-right-number-1000x" {"numeric_off":400} 0
        "three-times-the-answer" {"numeric_off":390,"correct":10} 10
        "echo-the-question" {"no_answer":3,"unit_missing":5,"dimension_wrong":225,"numeric_off":77,"correct":90} 0
        "always-one" {"unit_missing":400} 0
        "unit-only" {"no_answer":400} 0
    "#]]
    .assert_eq(&run(&["baselines", "--json"]).rows().iter().map(brief).collect::<String>());
}

#[test]
fn a_built_in_problem_needs_no_other_file() {
    let replies = [
        ("estimation-366.reply", "2000 L"),
        ("power_budget-121.reply.md", "3960 J/s"),
        ("temperature-091.reply", "287.15 K"),
    ];
    assert_eq!(Folder::with(&replies).run(&["grade", ".", "--json"]).verdicts(), ["correct"; 3]);
}

#[test]
fn a_template_gives_fresh_problems_with_list_keys_and_stable_ids() {
    let template = |name: &str| {
        format!(
            "[[template]]\nname = \"{name}\"\nfamily = \"f\"\ncount = 3\nquestion = \"{name}: {{x}} m?\"\nworking = [\"{{x}} m\", \"({{x}} m)^2\"]\n\
         unit = [\"cm\", \"m^2\"]\nvariables.x = {{ from = 1, to = 99 }}\nfields.match = \"ordered\"\n"
        )
    };
    let folder = Folder::with(&[("b.template.toml", &template("b"))]);
    let first = folder.run(&["generate", "."]);
    assert_eq!(first.rows().len(), 3);
    assert_ne!(first.out, folder.run(&["generate", ".", "--seed", "1"]).out);
    folder.write("a.template.toml", template("a"));
    assert!(folder.run(&["generate", "."]).out.ends_with(&first.out));
    folder.write("set.jsonl", &first.out);
    assert_eq!(
        folder.run(&["baselines", "set.jsonl", "--json"]).rows()[1]["verdicts"],
        json!({ "correct": 3 })
    );
}

#[test]
fn the_frozen_replies_keep_their_verdicts() {
    let replies =
        json_lines(&std::fs::read_to_string(repository().join("fixtures/frozen/replies.jsonl")).unwrap());
    let line = |(row, grade): (&Value, &Value)| {
        let [start, end] = [0, 1].map(|index| grade["span"][index].as_u64().unwrap_or(0) as usize);
        format!(
            "{} {} {:?}\n",
            grade["id"].as_str().unwrap(),
            grade["verdict"].as_str().unwrap(),
            &row["reply"].as_str().unwrap()[start..end]
        )
    };
    let grades = run(&["grade", "fixtures/frozen/replies.jsonl", "--json"]).rows();
    assert_eq!(grades.len(), 40);
    expect_file![repository().join("fixtures/frozen/verdicts.txt")]
        .assert_eq(&replies.iter().zip(&grades).map(line).collect::<String>());
}
