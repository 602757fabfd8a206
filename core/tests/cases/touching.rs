//! Nothing that touches a marked value is dropped.

use dimgrade_core::{Grade, Verdict};

use crate::table::problem;

const VALUES: &[&str] = &[
    "5 m",
    "12 V",
    "4 J/(kg K)",
    "1.5e3 W",
    "-3 m/s^2",
    r"9.8\,\text{N}",
    "7",
    r"\frac{3}{4}",
    "35 %",
    "2√3",
];
/// `{}` stands for the value.
const MARKS: &[&str] = &[
    r"\boxed{{}}",
    r"So $\boxed{{}}$.",
    "Final answer: {}",
    "<answer>{}</answer>",
    "Done.\n#### {}",
    r#"{"answer": "{}"}"#,
    "{}",
];

/// Each kind of token that has a meaning beside a number. Markup, a full stop and "about" have none.
#[rustfmt::skip]
const TOKENS: &[&str] = &[
    "2", "10", "0.5", "½", "²", "⁻¹", "⸍", "π", "x", "IR", "kg", "s", "θ", "erf(1)", "ln", "sin", "√", "∞", "%", "°", "′",
    "+", "-", "−", "±", "×", "·", "/", "÷", "^", "<", ">", "≤", "≠", "(", ")", "[", "]", "(2)", "(x)", "@", "?", "∫", "∑", "∂", "…",
    "not", "or", "minus", "times", "twice", "half", "squared", "million", "per", "under", "over", "by",
    r"\pi", r"\cdot", r"\sqrt", r"\le", r"\pm", r"\hbar", r"\mod", r"\unknown",
];

fn reading(grade: &Grade) -> Option<(f64, Option<String>)> {
    grade.number.map(|number| (number, grade.unit.clone()))
}

fn marked(mark: &str, value: &str) -> String {
    let is_json = mark.starts_with("{\"");
    mark.replace("{}", &if is_json { value.replace('\\', r"\\") } else { value.to_owned() })
}

/// A plus sign, an uncertainty, a dash typed as two hyphens, and the `^` that closes Pandoc's exponent.
fn leaves_value_as_it_is(text: &str, value: &str) -> bool {
    let (before, after) = text.split_once(value).unwrap();
    let after = after.replace(' ', "");
    before.trim() == "+"
        || text.starts_with("--")
        || ["±6", r"\pm6"].contains(&after.as_str())
        || text.ends_with("^2^")
}

/// The value with one token or two on either side, with and without a space.
fn touched(value: &str) -> impl Iterator<Item = String> {
    let pairs = TOKENS.iter().flat_map(|first| {
        ["6", "x"].map(|second| [format!("{first} {second}"), format!("{second} {first}")])
    });
    let additions = TOKENS.iter().map(|token| token.to_string()).chain(pairs.flatten());
    additions.flat_map(move |more| {
        ["", " "]
            .into_iter()
            .flat_map(move |gap| [format!("{more}{gap}{value}"), format!("{value}{gap}{more}")])
    })
}

#[test]
fn a_token_added_to_a_marked_value_changes_or_refuses_the_reading() {
    let mut dropped = Vec::new();
    for (index, value) in VALUES.iter().enumerate() {
        let problem = problem(value);
        for mark in MARKS {
            assert_eq!(problem.grade(&marked(mark, value)).verdict, Verdict::Correct, "{mark} {value}");
        }
        let own = reading(&problem.grade(value));
        for (count, text) in touched(value).filter(|text| !leaves_value_as_it_is(text, value)).enumerate() {
            for mark in MARKS.iter().cycle().skip(index + count).take(2) {
                let reply = marked(mark, &text);
                let grade = problem.grade(&reply);
                if grade.verdict == Verdict::Correct && reading(&grade) == own {
                    dropped.push(reply);
                }
            }
        }
    }
    assert!(dropped.is_empty(), "{} are read as if untouched:\n{}", dropped.len(), dropped.join("\n"));
}
