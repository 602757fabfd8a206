use expect_test::{Expect, expect};

use super::ROOF;
use crate::editor::features::hover;

fn check(files: &str, expected: Expect) {
    super::check(
        files,
        |document, offset, workspace| match hover(document, offset, workspace) {
            Some(found) => format!("[{}]\n{}\n", found.span.of(document.text), found.text.markdown),
            None => "nothing".to_owned(),
        },
        expected,
    );
}

#[test]
fn a_unit() {
    check(
        "--- a.problem.toml\nquestion = \"The meter counts k$0Wh.\"\nanswer = \"1 J\"",
        expect![[r#"
        [kWh]
        `kWh` is **an energy**

        - SI factor: `3600000 J`
        - Dimension: `length^2 mass time^-2`
        - Read as: kilowatt-hour
        - One is: `3600 kJ`, `3.6 MJ`, `1000 Wh`, `860.42 kcal`
    "#]],
    );
}

#[test]
fn a_whole_quantity() {
    check(
        "--- a.md\nUnder 1,0$000 W/m^2 of sun.",
        expect![[r#"
        [1,000 W/m^2]
        `1000 W/m^2` is **a power per area**

        - SI value: `1000 W/m^2`
        - SI factor: `1 W/m^2`
        - Dimension: `mass time^-3`
        - Read as: watt per square metre
        - Also: `1 kW/m^2`
    "#]],
    );
    check(
        "--- a.md\nIt is 14 °$0C today.",
        expect![[r#"
        [14 °C]
        `14 °C` is **a temperature**

        - SI value: `287.15 K`
        - SI factor: `1 K`
        - Zero at: `273.15 K`
        - Dimension: `temperature`
        - Read as: degree Celsius
        - Also: `57.2 °F`
    "#]],
    );
}

#[test]
fn both_readings_of_an_ambiguous_unit() {
    check(
        "--- a.md\nIt is 57 $0F today.",
        expect![[r#"
            [57 F]
            This unit is **ambiguous**.

            `57 °F` is **a temperature**

            - SI value: `287.0388889 K`
            - SI factor: `0.5555555556 K`
            - Zero at: `255.3722222 K`
            - Dimension: `temperature`
            - Read as: degree Fahrenheit
            - Also: `13.889 °C`

            `57 farad` is **a capacitance**

            - SI value: `57 farad`
            - SI factor: `1 farad`
            - Dimension: `length^-2 mass^-1 time^4 current^2`
            - Read as: farad
        "#]],
    );
}

#[test]
fn an_expression() {
    check(
        "--- a.md\nSo 150 km $0/ 2 h is the speed.",
        expect![[r#"
            [150 km / 2 h]
            `75 km/h` is **a speed**

            - SI value: `20.83333333 m/s`
            - SI factor: `0.2777777778 m/s`
            - Dimension: `length time^-1`
            - Read as: kilometre per hour
            - Also: `46.603 mph`, `40.497 kn`, `68.351 ft/s`
        "#]],
    );
}

#[test]
fn the_window_of_a_key_or_a_tolerance() {
    check(
        "--- a.problem.toml\nanswer = \"3.96 kW\"\nrel_tol = 0.0$05\nreason = \"See [this](http://a.example) <b>\"",
        expect![[r#"
            [0.05]
            The key `3.96 kW` **accepts** `3.762 kW` to `4.158 kW`

            ```text
            within 5 % (See [this](http://a.example) <b>)
            ```
        "#]],
    );
    check(
        "--- a.problem.toml\nanswer = [\"1\", \"$02\"]\nclass = \"estimate\"",
        expect![[r#"
        [2]
        The key `2` **accepts** `1` to `4`

        ```text
        within a factor of 2 (class estimate: it rests on a typical value that must be estimated)
        ```
    "#]],
    );
}

#[test]
fn the_question_but_not_the_key() {
    check(
        &["--- a.reply.md\nproblem: ro$0of\n", ROOF].join("\n"),
        expect![[r#"
        [problem: roof]
        **Question**

        ```text
        What do the *panels* give?
        ```
    "#]],
    );
    check(
        &["--- replies.jsonl\n{\"id\": \"ro$0of\", \"reply\": \"1 W\"}\n", ROOF].join("\n"),
        expect![[r#"
        [roof]
        **Question**

        ```text
        What do the *panels* give?
        ```
    "#]],
    );
    check(
        "--- a.reply.md\nproblem: b$0\n--- b.problem.toml\nanswer = \"57 F\"",
        expect![[r#"
        [problem: b]
        ```text
        the problem at b.problem.toml:1 is invalid
        ```
    "#]],
    );
}

#[test]
fn through_escapes() {
    check(
        "--- atkins.json\n[{\"problemid\": \"1\", \"problem_text\": \"°\\u00b0\", \"answer_number\": \"5\", \"unit\": \"$\\\\mathrm{~k$0J}$\"}]",
        expect![[r#"
            [kJ]
            `kJ` is **an energy**

            - SI factor: `1000 J`
            - Dimension: `length^2 mass time^-2`
            - Read as: kilojoule
            - One is: `0.001 MJ`, `0.27778 Wh`, `0.23901 kcal`, `0.94782 Btu`

            The key `5 kJ` **accepts** `4.85 kJ` to `5.15 kJ`

            ```text
            within 3 % (the benchmark's tolerance)
            ```
        "#]],
    );
}

#[test]
fn a_half_typed_file() {
    check(
        "--- set.toml\nanswer = \"3 k$0m\"\nclass = \"giv",
        expect![[r#"
        [3 km]
        `3 km` is **a length**

        - SI value: `3000 m`
        - SI factor: `1000 m`
        - Dimension: `length`
        - Read as: kilometre
        - Also: `300000 cm`, `9842.5 ft`, `118110 in`, `1.8641 mi`
    "#]],
    );
}

#[test]
fn nothing_in_code_or_other_data() {
    check("--- a.md\nRun `sleep 5 m$0s` first.", expect!["nothing"]);
    check("--- package.json\n{\"timeout\": \"5 m$0s\"}", expect!["nothing"]);
}

#[test]
fn the_everyday_thing_comes_before_its_dimension() {
    check(
        "--- a.md\n5 mg/kg$0/day",
        expect![[r#"
        [5 mg/kg/day]
        `5 mg/(kg·d)` is **a dose rate**, with the dimension of a frequency

        - SI value: `5.787037037e-11 s^-1`
        - SI factor: `1.157407407e-11 s^-1`
        - Dimension: `time^-1`
        - Read as: milligram per kilogram day
        - Also: `3.4722 µg/(kg·min)`, `0.20833 mg/(kg·h)`
    "#]],
    );
    check(
        "--- a.md\n6.5 L$0/100 km",
        expect![[r#"
        [6.5 L/100 km]
        `6.5 L/(100 km)` is **a fuel consumption**, with the dimension of an area

        - SI value: `6.5e-8 m^2`
        - SI factor: `1e-8 m^2`
        - Dimension: `length^2`
        - Read as: litre per 100 kilometre
        - Also: `65 mL/km`, `0.065 L/km`
    "#]],
    );
    check(
        "--- a.md\n2 m$0Gy",
        expect![[r#"
        [2 mGy]
        `2 mGy` is **an absorbed dose**, with the dimension of a specific energy

        - SI value: `0.002 J/kg`
        - SI factor: `0.001 J/kg`
        - Dimension: `length^2 time^-2`
        - Read as: milligray
    "#]],
    );
}

#[test]
fn a_formula_key_as_it_is_read() {
    check(
        "--- a.problem.toml\nquestion = \"A bob of mass m swings. Find the tension T.\"\nanswer = \"T = 3m$0g\"",
        expect![[r#"
            [T = 3mg]
            The key is a formula for **a force**, read as

            ```text
            T = 3 m g
            ```

            ```text
            It accepts the same formula, with any decimal within 1 % (class given by default, as no tolerance is set)
            ```
        "#]],
    );
}
