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

#[test]
fn textbook_workings_give_textbook_keys() {
    for (working, unit, wanted) in [
        ("1/(4 s)", "Hz", "0.25 Hz"),
        ("3 A * (1/(2 kΩ)) / (1/(2 kΩ) + 1/(500 Ω))", "A", "0.6 A"),
        ("1/2 kg", "g", "500 g"),
        ("9 kWh * £0.28/kWh", "GBP", "2.52 GBP"),
        ("(10 * log(1000)) dB", "dB", "30 dB"),
        ("50 N / (pi * (2 cm)^2)", "kPa", "39.7887 kPa"),
        ("50 N / ((2 cm)^2 * pi)", "kPa", "39.7887 kPa"),
        ("2*pi*50 Hz", "rad/s", "314.159 rad/s"),
        ("50 Hz", "rad/s", "314.159 rad/s"),
        ("2*pi*60 rpm", "rad/s", "6.28319 rad/s"),
        ("100 rad/s / (2*pi)", "Hz", "15.9155 Hz"),
        ("4*pi rad/s", "Hz", "2 Hz"),
        ("2*pi*60 rpm * 2 m", "m/s", "12.5664 m/s"),
        ("10 * 3 cm", "mm", "300 mm"),
    ] {
        assert_eq!(key("Of 10 things?", working, unit, "").as_deref(), Ok(wanted), "{working}");
    }
}

#[test]
fn a_working_for_a_calculator_is_refused() {
    for (working, unit, cause) in [
        ("50 W/(200 W)*100", "%", "`100` converts a unit"),
        ("asin(1/1.5)*180/pi", "°", "`180/pi` converts a unit"),
        ("0.5 * 2 kg * (72 km/h / 3.6)^2", "J", "`3.6` converts a unit"),
        ("250 g / 1000 * 4 J/kg", "kJ", "`1000` converts a unit"),
        ("30 rpm * 2*pi/60", "rad/s", "converts a unit"),
        ("1/(1/47 Ω + 1/68 Ω)", "Ω", "write `1/(47 Ω)`"),
        ("90 - asin(1/1.5)", "°", "the angle `90` may be in degrees"),
        ("60 rpm * 2 m", "m/s", "`60 rpm` may count radians or revolutions"),
    ] {
        let refusal = key("How much?", working, unit, "").unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_temperature_and_its_change_are_not_taken_for_each_other() {
    let fall = "It falls by 5 °C from 20 °C. What is the final temperature?";
    assert!(key(fall, "20 °C - 5 °C", "K", "").unwrap_err().contains("write a step in `K`"));
    assert_eq!(key(fall, "20 °C - 5 K", "K", "").unwrap(), "288.15 K");
    assert!(
        key("How far does it go up?", "500 J/(100 J/K)", "°C", "").unwrap_err().contains("fields.interval")
    );
    let mix = |working| key("Mix water at 90 °C and 20 °C. What is its temperature?", working, "°C", "");
    assert!(mix("(90 K + 20 K) / 2").unwrap_err().contains("far colder"));
    assert_eq!(mix("((90 + 273.15) K + (20 + 273.15) K) / 2").unwrap(), "55 °C");
    assert_eq!(key("What is 77 K in °C?", "77 K", "°C", "").unwrap(), "-196.15 °C");
    let both = |rest| {
        drawn(
            "Find (a) the rise and (b) the final temperature.",
            "['500 J/(100 J/K)', '20 °C + 5 K']",
            "'°C'",
            rest,
        )
    };
    assert_eq!(verdicts(both("").unwrap(), &["5 K; 298.15 K", "5 K; 25 K"]), ["correct", "numeric_off"]);
    assert!(both("fields.interval = true").unwrap_err().contains("holds for every part"));
}

#[test]
fn a_formula_keeps_the_degrees_of_its_question() {
    let problem =
        run("question = 'F pulls m at {a}°.'\nanswer = 'F*cos({a})/m'\nvariables.a = [5]").rows().remove(0);
    assert_eq!(verdicts(problem, &["F cos(5°)/m", "0.2837 F/m"]), ["correct", "numeric_off"]);
}

#[test]
fn a_point_in_the_working_is_a_decimal_point_under_any_setting() {
    let template = "[[template]]\nname = 't'\nquestion = '{v}?'\nworking = '{v} m * 1.125'\nunit = 'm'\nvariables.v = [0.5]";
    let folder = Folder::with(&[("t.template.toml", template), ("dimgrade.toml", "decimal = 'comma'")]);
    assert_eq!(folder.run(&["generate", "t.template.toml"]).rows()[0]["answer"], "0.5625 m");
}
