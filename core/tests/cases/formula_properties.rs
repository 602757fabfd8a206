//! What holds for any formula. Each is made with its own values, so that the grader is held to something other than itself.

use dimgrade_core::internal::ProblemExt;
use dimgrade_core::{Problem, Settings, Verdict, check_answer};
use proptest::prelude::*;
use proptest::sample::select;

use crate::properties::config;

/// Each symbol in plain text and in LaTeX, with its value at three points.
#[rustfmt::skip]
const SYMBOLS: &[(&str, &str, [f64; 3])] = &[
    ("m", "m", [1.3, 0.4, 2.9]), ("g", "g", [0.7, 2.2, 1.1]), ("v0", "v_{0}", [1.9, 0.8, 0.5]), ("omega", r"\omega", [0.6, 1.7, 3.1]),
    ("2", "2", [2.0; 3]), ("3", "3", [3.0; 3]),
];

#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "m", "g", "h", "e", "i", "d", "t", "2", "0", "0.5", "10", " ", " ", "+", "-", "*", "/", "^", "_", "'", "=", "≈", "<", "(", ")", "{", "}", "|", "!",
    ",", ".", "°", "Δ", "θ", "²", "₁", "√", "$", "\n", "sin", "log", "pi", "sqrt", r"\frac", r"\sqrt", r"\vec", r"\dot", r"\nabla", r"\partial",
    r"\langle", r"\rangle", r"\boxed{", r"\text{", r"\quad", r"\\", " or ", " where ", " for ", " m/s", "(a) ", "Final answer: ", "mgh",
    "[", "]", "[A]", "[H", "90",
];

#[derive(Clone, Debug)]
struct Made {
    plain: String,
    latex: String,
    values: [f64; 3],
}

fn formula() -> impl Strategy<Value = Made> {
    let leaf = select(SYMBOLS).prop_map(|(plain, latex, values)| Made {
        plain: plain.into(),
        latex: latex.into(),
        values,
    });
    let tree = leaf.prop_recursive(3, 12, 2, |inner| {
        (inner.clone(), inner, 0..6).prop_map(|(a, b, operation)| {
            let (plain, latex, work): (_, _, fn(f64, f64) -> f64) = match operation {
                0 => ("(A + B)", r"\left(A + B\right)", |a, b| a + b),
                1 => ("(A*B)", r"(A \cdot B)", |a, b| a * b),
                2 => ("(A/B)", r"\frac{A}{B}", |a, b| a / b),
                3 => ("sqrt(A + B)", r"\sqrt{A + B}", |a, b| (a + b).sqrt()),
                4 => ("((A)**2/B)", r"[(A)^{2} \div B]", |a, b| a * a / b),
                _ => ("ln(1 + A/B)", r"\ln\left(1 + \frac{A}{B}\right)", |a, b| (a / b).ln_1p()),
            };
            Made {
                plain: plain.replace('A', &a.plain).replace('B', &b.plain),
                latex: latex.replace('A', &a.latex).replace('B', &b.latex),
                values: std::array::from_fn(|at| work(a.values[at], b.values[at])),
            }
        })
    });
    tree.prop_filter("it has a symbol", |made| made.values[0] != made.values[1])
}

fn problem(key: &str) -> Problem {
    let fields = [("answer", key), ("question", r"Use $m$, $g$, $v_0$ and $\omega$.")];
    Problem::from_fields(fields, &Settings::default()).unwrap()
}

fn any_text() -> impl Strategy<Value = String> {
    prop::collection::vec(select(FRAGMENTS), 0..16).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn a_formula_is_itself_in_either_markup_and_as_it_is_shown(made in formula()) {
        let (of_latex, of_plain) = (problem(&format!("y = {}", made.latex)), problem(&format!("y = {}", made.plain)));
        let grade = of_latex.grade(&made.plain);
        prop_assert_eq!(grade.verdict, Verdict::Correct, "{}", grade.why);
        prop_assert_eq!(of_plain.grade(&format!(r"\boxed{{{}}}", made.latex)).verdict, Verdict::Correct);
        prop_assert_eq!(of_plain.grade(&format!("${}$", grade.formula.unwrap())).verdict, Verdict::Correct);
        prop_assert_eq!(of_plain.grade(&format!("y^2 = ({})^2", made.plain)).verdict, Verdict::Correct);
    }

    #[test]
    fn two_formulas_are_the_same_only_if_their_values_are(key in formula(), other in formula()) {
        let problem = problem(&format!("y = {}", key.latex));
        let agree = key.values.iter().zip(other.values).all(|(own, other)| (own / other - 1.0).abs() < 1e-9);
        prop_assert_eq!(problem.grade(&other.plain).verdict == Verdict::Correct, agree);
        prop_assert_eq!(problem.grade(&format!("2y = 2*{}", other.plain)).verdict == Verdict::Correct, agree);
        prop_assert_ne!(problem.grade(&format!("{} + {}/1000", key.plain, other.plain)).verdict, Verdict::Correct);
    }
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn no_key_and_no_reply_makes_grading_fail(key in any_text(), reply in any_text()) {
        let settings = Settings::default();
        let own = Problem::from_fields([("answer", key.as_str()), ("question", reply.as_str())], &settings);
        for problem in own.into_iter().chain([problem("y = m g/v_0")]) {
            let grade = problem.grade(&reply);
            prop_assert!(grade.span.is_none_or(|span| reply.get(span.start..span.end).is_some()));
            for fault in check_answer(&reply, Some(&problem), &settings) {
                prop_assert!(reply.get(fault.span.start..fault.span.end).is_some());
            }
            prop_assert!(!problem.expected().is_empty());
        }
    }
}
