use expect_test::{Expect, expect};

use super::lines;
use crate::editor::diagnostics::diagnostics;

fn check(files: &str, expected: Expect) {
    super::check(
        files,
        |document, _, workspace| {
            lines(
                diagnostics(document, workspace).iter().map(|fault| {
                    format!("{} [{}] {fault}", fault.code.as_str(), fault.span.of(document.text))
                }),
            )
        },
        expected,
    );
}

#[test]
fn ranges_hold_through_every_kind_of_quoting() {
    check(
        "--- a.problem.toml\n$0question = \"\\u00e9 \\\"x\\\" is 3,6 kW\"\nanswer = '57 F'",
        expect![[r#"
        number_unreadable [3,6] the comma in `3,6` is no thousands separator, so it may be 3.6 or the two numbers 3 and 6; write `3.6`, or set `decimal`
        unit_ambiguous [F] `F` can be farad or degree Fahrenheit; write `farad` or `°F`
    "#]],
    );
    check(
        "--- a.json\n$0[{\"question\": \"\\ud83d\\ude00\\n3,6 kW\", \"answer\": \"1 blorp\"}]",
        expect![[r#"
            number_unreadable [3,6] the comma in `3,6` is no thousands separator, so it may be 3.6 or the two numbers 3 and 6; write `3.6`, or set `decimal`
            unit_unreadable [blorp] `blorp` is not a known unit
        "#]],
    );
    check(
        "--- a.csv\n$0id,question,answer\na,\"\"\"x\"\" is 3,6 kW\",57 F",
        expect![[r#"
        number_unreadable [3,6] the comma in `3,6` is no thousands separator, so it may be 3.6 or the two numbers 3 and 6; write `3.6`, or set `decimal`
        unit_ambiguous [F] `F` can be farad or degree Fahrenheit; write `farad` or `°F`
    "#]],
    );
}

#[test]
fn a_half_typed_file_gets_one_error() {
    check(
        "--- set.toml\n$0answer = \"3 km\"\nclass = \"giv\nband = ",
        expect![[r#"
        problem_invalid [] this is not valid TOML: invalid basic string, expected `"`
    "#]],
    );
    check(
        "--- set.json\n$0[\n {\"answer\": \"3 km\"},\n {\"answer\": \n]",
        expect![[r#"
        problem_invalid []] this is not valid JSON: expected value
    "#]],
    );
}

#[test]
fn other_data_gets_nothing() {
    check("--- quiz.json\n$0[{\"answer\": \"Paris\", \"note\": \"3,6 kW\"}]", expect![[""]]);
    check("--- Cargo.toml\n$0[package\nname = \"57 F\"", expect![[""]]);
    check("--- data.csv\n$0a,b\n\"3,6 kW\",57 F", expect![[""]]);
}

#[test]
fn a_mistake_in_the_settings() {
    check(
        "--- dimgrade.toml\n$0decimals = \"comma\"",
        expect![[r#"
        problem_invalid [decimals] `decimals` is not a setting; did you mean `decimal`?
    "#]],
    );
    check(
        "--- a.md\n$0Text.\n--- dimgrade.toml\ndecimal = \"coma\"",
        expect![[r#"
        problem_invalid [] the settings are not in use: dimgrade.toml:1: `decimal` must be `point` or `comma`, not `coma`
    "#]],
    );
}

#[test]
fn a_mistake_in_a_template() {
    check(
        "--- a.template.toml\n$0[[template]]\nname = \"a\"\nfamily = \"b\"\nquestion = \"{x} m?\"\nworking = \"1 m\"\nunit = \"m\"",
        expect![[r#"
            problem_invalid ["{x} m?"] the placeholder `x` has no variable
        "#]],
    );
}

#[test]
fn the_symbols_of_a_formula_are_no_units() {
    let problem = "--- pull.problem.toml\nquestion = \"Two ropes each pull with a force F. Find the total.\"\nanswer = \"2F\"\n";
    check(&problem.replace("question", "$0question"), expect![""]);
    check(
        &["--- pull.reply.md\n$0Together they give 2F.\n\nFinal answer: 2F", problem].join("\n"),
        expect![""],
    );
    check(
        &["--- pull.reply.md\n$0Final answer: 2*(F", problem].join("\n"),
        expect![[r#"
        number_unreadable [(] `2*(F` lacks a bracket or an operand, at `(`
    "#]],
    );
}
