//! The keys and the questions that templates give.

use serde_json::Value;

use crate::folder::{Folder, Ran};

fn run(rest: &str) -> Ran {
    Folder::with(&[("t.template.toml", &format!("[[template]]\nname = 't'\n{rest}"))])
        .run(&["generate", "t.template.toml"])
}

fn drawn(question: &str, working: &str, unit: &str, rest: &str) -> Result<Value, String> {
    let ran = run(&format!("question = '{question}'\nworking = {working}\nunit = {unit}\n{rest}"));
    ran.rows().pop().ok_or(ran.err)
}

fn key(question: &str, working: &str, unit: &str, rest: &str) -> Result<String, String> {
    drawn(question, &format!("'{working}'"), &format!("'{unit}'"), rest)
        .map(|row| row["answer"].as_str().unwrap().to_owned())
}

fn verdicts(mut problem: Value, replies: &[&str]) -> Vec<String> {
    let row = |reply: &&str| {
        problem["reply"] = (*reply).into();
        format!("{problem}\n")
    };
    Folder::with(&[]).pipe(&["grade", "-", "--json"], replies.iter().map(row).collect::<String>()).verdicts()
}

#[test]
fn a_negative_value_is_squared_whole_and_zero_is_zero() {
    assert_eq!(key("At {v} m/s?", "0.5 * 2 kg * {v}^2 m^2/s^2", "J", "variables.v = [-3]").unwrap(), "9 J");
    assert_eq!(key("What is left?", "0.3 m - 0.1 m - {c} m", "m", "variables.c = [0.2]").unwrap(), "0 m");
}

#[test]
fn an_angle_has_the_unit_that_the_question_gives_it_or_is_refused() {
    let part = |question, working| key(question, working, "N", "variables.a = [3]");
    assert_eq!(part("At {a}0 degrees?", "10 N * sin({a}0)").unwrap(), "5 N");
    assert_eq!(part("At {a}°?", "10 N * cos(20 * {a})").unwrap(), "5 N");
    assert_eq!(part("At {a}0°?", "10 N * sin(180 - {a}0)").unwrap(), "5 N");
    assert_eq!(part("At {a} rad?", "10 N * sin({a})").unwrap(), "1.4112 N");
    assert_eq!(part("At {a}?", "10 N * cos(pi / {a})").unwrap(), "5 N");
    assert_eq!(part("At {a}0°?", "10 N * sin({a}0 * 3.14159265 / 180)").unwrap(), "5 N");
    assert!(
        part("At an angle of {a}?", "10 N * sin({a})")
            .unwrap_err()
            .contains("may be in degrees or in radians")
    );
}

#[test]
fn a_rise_of_temperature_is_no_temperature() {
    let heat = "100 kJ / (2 kg * 4180 J/(kg*K))";
    for (question, unit, rest) in [
        ("Water takes in heat.", "'°C'", "fields.interval = true"),
        ("By how many degrees does it warm?", "'°C'", ""),
        ("What is the rise in temperature?", "'K'", ""),
    ] {
        let problem = drawn(question, &format!("'{heat}'"), unit, rest).unwrap();
        assert_eq!(
            verdicts(problem, &["12.0 °C", "12.0 K", "-261.2 °C"]),
            ["correct", "correct", "numeric_off"],
            "{question}"
        );
    }
    assert_eq!(key("From 20 °C to 32 °C.", "32 °C - 20 °C", "°C", "").unwrap(), "ΔT = 12 °C");
    assert!(key("It warms, and your answer is?", heat, "°C", "").unwrap_err().contains("fields.interval"));
    assert_eq!(
        key("It warms. What is its temperature?", &format!("20 °C + {heat}"), "°C", "").unwrap(),
        "31.9617 °C"
    );
}

#[test]
fn a_key_of_two_parts_needs_both() {
    for (units, replies) in [("['m', 's']", ["2 m, 3 s", "2 m"]), ("'m'", ["2 m, 3 m", "2 m"])] {
        let second = if units == "'m'" { "3 m" } else { "3 s" };
        let problem = drawn("Both?", &format!("['2 m', '{second}']"), units, "").unwrap();
        assert_eq!(verdicts(problem, &replies), ["correct", "no_answer"]);
    }
}

#[test]
fn numbers_print_as_they_are_written_and_in_powers_of_ten() {
    let variables = "variables.f = [5.5e14]\nvariables.x = [2.50]\nvariables.m = { from = 3e24, to = 3e24 , step = 1e24 }";
    let problem = drawn("{f} Hz, ${x}$ m, ${m}$ kg?", "'{f} Hz'", "'Hz'", variables).unwrap();
    assert_eq!(problem["question"], r"5.5 × 10^14 Hz, $2.50$ m, $3 \times 10^{24}$ kg?");
}
