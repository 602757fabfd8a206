use dimgrade_core::internal::quote;
use dimgrade_core::{ChemQa, Format, Problem, Record, Settings, Verdict};
use serde_json::{Value, json};

use crate::table::{check_all, problem};

fn check_json_rows(name: &str) {
    check_all(name, |row| {
        let case: Value = serde_json::from_str(row).unwrap();
        let grade = problem(row).grade(case["reply"].as_str().unwrap());
        (!case["expect"].as_array().unwrap().contains(&json!(grade.verdict))).then_some(grade.why)
    });
}

fn check_text_rows(name: &str) {
    check_all(name, |row| {
        let cells: Vec<&str> = row.split(" ¦ ").collect();
        let grade = problem(cells[0]).grade(cells[2]);
        let mut whole = json!(grade);
        whole.as_object_mut().unwrap().remove("parts");
        let is_right = grade.verdict.as_str() == cells[1]
            && cells.get(3).is_none_or(|text| whole.to_string().contains(text));
        (!is_right).then(|| whole.to_string())
    });
}

#[test]
fn the_eight_verdicts() {
    check_json_rows("basics.jsonl");
}

#[test]
fn numbers_signs_and_temperatures() {
    check_json_rows("grades.jsonl");
}

#[test]
fn final_answers() {
    check_text_rows("answers.txt");
}

#[test]
fn an_answer_needs_evidence() {
    check_text_rows("evidence.txt");
}

#[test]
fn a_refusal_names_the_value_to_confirm() {
    check_text_rows("refusals.txt");
}

#[test]
fn keys_as_benchmarks_store_them() {
    check_text_rows("keys.txt");
}

#[test]
fn formulas_by_value_and_by_dimension() {
    check_text_rows("formulas.txt");
}

#[test]
fn a_list_of_bare_numbers_may_be_a_vector() {
    let warnings = |fields: &str| {
        Problem::check(Record::read_all(fields, Format::Json)[0].as_ref().unwrap(), &Settings::default())
            .len()
    };
    let problems =
        [r#"{"answer": [3, 4]}"#, r#"{"answer": [3, 4], "match": "one"}"#, r#"{"answer": ["3 m", "4 m"]}"#];
    assert_eq!(problems.map(warnings), [1, 0, 0]);
}

#[test]
fn a_quotation_has_no_half_number_and_no_stray_markup() {
    let cases = [
        (r"\boxed{5}$ kW", r"`\boxed{5} kW`"),
        (r"5\) kW", "`5 kW`"),
        ("for **220 Ω", "`for 220 Ω`"),
        (r"5}\,\text{m", r"`5\,\text{m}`"),
        ("$5 or m**2", "`$5 or m**2`"),
        ("{", "`{`"),
    ];
    assert_eq!(cases.map(|(text, _)| quote(text)), cases.map(|(_, quoted)| quoted.to_owned()));
    assert!(quote(&format!("{} 1 234 567.891", "a".repeat(52))).ends_with("a…`"));
    for (cut, end) in [(r"T_{\text{out}}", "T_{…}`"), (r"{5.4\ \text{g}}", "{5.4…}`")] {
        let quoted = quote(&format!("{} {cut}", "a".repeat(51)));
        assert!(quoted.ends_with(end), "{quoted}");
    }
}

#[test]
fn line_ends_and_colours_change_no_verdict() {
    let reply = "So \x1b[32m20 m\x1b[0m.\n% \\boxed{1 m}\n\nQuestion: more?\nAnswer: 9 m\n";
    for end in ["\n", "\r\n", "\r"] {
        assert_eq!(problem("20 m").grade(&reply.replace('\n', end)).verdict, Verdict::Correct, "{end:?}");
    }
}

#[test]
fn tolerances_scores_and_lists() {
    check_text_rows("scoring.txt");
}

#[test]
fn slips_and_impostors() {
    check_text_rows("hints.txt");
}

#[test]
fn each_part_has_its_own_grade_and_span() {
    let reply = "44, 17, 23";
    let grade = problem(r#"{"answer": [2, 17, 23], "match": "each"}"#).grade(reply);
    let parts: Vec<_> = grade.parts.iter().map(|part| (part.span.unwrap().of(reply), part.verdict)).collect();
    assert_eq!(parts, [("44", Verdict::NumericOff), ("17", Verdict::Correct), ("23", Verdict::Correct)]);
}

#[test]
fn a_callers_distance_decides_which_key_is_closest() {
    let problem =
        problem(r#"{"answer": [{"value": 10, "score": 1}, {"value": 100, "score": 2}], "abs_tol": 100}"#);
    assert_eq!(problem.grade("40").score, 1.0);
    assert_eq!(problem.grade_by("40", &|reply, key| (reply / key).log10().abs()).score, 2.0);
    assert_eq!(problem.grade_by("40", &|_, _| f64::NAN).verdict, Verdict::NumericOff);
}

fn chem_qa(preset: &ChemQa, key: &str, reply: &str) -> [f64; 4] {
    let problem = Problem::from_fields([("answer", key)], &preset.settings().unwrap()).unwrap();
    let metrics = preset.metrics(&problem.grade(reply));
    [metrics.reward, metrics.numeric_correctness, metrics.unit_match, metrics.parseable]
}

#[test]
fn chem_qa_converts_quantities() {
    let preset = ChemQa::default();
    assert_eq!(chem_qa(&preset, "50.7 atm", "5137 kPa"), [1.05, 1.0, 1.0, 1.0]);
    assert_eq!(chem_qa(&preset, "50.7 atm", "50.7 kJ"), [0.0, 0.0, 0.0, 1.0]);
    assert_eq!(chem_qa(&preset, "50.7 atm", "52"), [1.0, 1.0, 0.0, 1.0]);
    assert_eq!(chem_qa(&preset, "50.7 atm", "53 atm"), [0.05, 0.0, 1.0, 1.0]);
    assert_eq!(chem_qa(&preset, "50.7 atm", "No idea."), [0.0; 4]);
}

#[test]
fn chem_qa_has_an_absolute_tolerance_only_at_zero() {
    let preset = ChemQa::default();
    assert_eq!(chem_qa(&preset, "6.33e-46", "8.7e-48")[1], 0.0);
    assert_eq!(chem_qa(&preset, "0 J", "1e-9 J")[1], 1.0);
    assert_eq!(chem_qa(&preset, "0 J", "1e-7 J")[1], 0.0);
}

#[test]
fn chem_qa_takes_its_options() {
    let mut preset = ChemQa::default();
    (preset.tolerance, preset.unit_bonus, preset.require_units) = (0.1, 0.5, true);
    assert_eq!(chem_qa(&preset, "50 atm", "54 atm"), [1.5, 1.0, 1.0, 1.0]);
    assert_eq!(chem_qa(&preset, "50 atm", "50"), [0.0, 0.0, 0.0, 1.0]);
    assert_eq!(preset.metrics(&problem("50 atm").grade("60 atm")).mape, Some(0.2));
    preset.tolerance = 3.0;
    assert!(preset.settings().is_err());
}
