//! Which keys are formulas, and what `check` says of them.

use dimgrade_core::{Code, Diagnostic, Format, Problem, Record, Settings, Severity};
use serde_json::{Value, json};

fn read(fields: &Value) -> Result<Problem, Diagnostic> {
    let text = fields.to_string();
    Problem::from_record(Record::read_all(&text, Format::Json)[0].as_ref().unwrap(), &Settings::default())
}

#[test]
fn a_key_is_shown_as_it_was_read() {
    let keys = [
        (r"E = 2mc^2", "E = 2 m c^{2}"),
        ("mgh", "m g h"),
        ("m*g*h", "m g h"),
        ("2gh", "2 g h"),
        ("2 m g h", "2 m g h"),
        ("2*m*g", "2 m g"),
        ("2 pi r", "2 π r"),
        ("N_1 + N_2", "N_{1} + N_{2}"),
        ("N - 2", "N - 2"),
        (r"a = \frac{2}{7} g", r"a = \frac{2}{7} g"),
        (r"\ddot y + 6y = 0", r"\ddot{y} + 6 y = 0"),
        ("E/kT", r"\frac{E}{k T}"),
        ("-(a - b)^2", r"-\left(a - b\right)^{2}"),
        (r"\text{phase} = \tan^{-1}(2/\rho)", r"\operatorname{atan}\left(\frac{2}{ρ}\right)"),
        (r"\operatorname{Im} f(0) = k/\mu", r"\frac{k}{μ}"),
        (r"$\boxed{2 \times 10^{9} Z^3}$", r"2 \cdot 10^{9} Z^{3}"),
    ];
    let formulas = |key: &str| {
        read(&json!({"answer": key})).map(|own| own.formulas().concat()).map_err(|own| own.message)
    };
    assert_eq!(keys.map(|(key, _)| formulas(key)), keys.map(|(_, tex)| Ok(tex.to_owned())));
}

#[test]
fn what_is_no_scalar_formula_is_refused_and_told_why() {
    let keys = [
        (r"\mathbf{F} = -k \hat{x}", "a vector"),
        (r"\vec{a} \times \vec{b}", "a vector"),
        (r"-k \nabla T", "a vector"),
        ("T_1 > T_2", "another grader"),
        (r"\frac{1}{\sqrt{2}} \begin{pmatrix} i \\ 1 \end{pmatrix}", "a matrix"),
        (r"\frac{1}{\sqrt{2}} (|0\rangle + |1\rangle)", "a ket"),
        (r"\sum_n a_n x^n", "calculus"),
        (r"\frac{d}{dt}(m v)", "calculus"),
        (r"\pm\sqrt{k/m}", "two formulas"),
        (r"a/r for r < R, a/R for r > R", "another grader"),
        (r"\sqrt{a - a - 1}", "no real value"),
        ("1/2m + x", "add brackets"),
        ("T < 1 K", "another grader"),
        ("2x + y = 6 N", "another grader"),
        (r"\lambda \propto 1/T", "another grader"),
        ("T = 3mg", "may be symbols or a unit"),
        ("m/s", "symbols or a unit"),
        ("subcooled liquid", "text"),
        ("colder", "text"),
        ("Leo", "text"),
        ("DNA", "text"),
        ("(c)", "text"),
        ("x-axis", "another grader"),
        ("2H_2 + O_2", "another grader"),
        ("U-235", "another grader"),
        ("-39.02o", "another grader"),
        ("W_1 = W_2 = W_3", "another grader"),
        ("1s^2 2s^2 2p^6", "another grader"),
    ];
    for (key, what) in keys {
        let refusal = read(&json!({"answer": key})).map(|own| own.formulas()).unwrap_err();
        assert!(refusal.code == Code::KeyNotNumeric && refusal.message.contains(what), "{key}: {refusal}");
    }
}

#[test]
fn a_slip_in_a_problem_is_not_taken_for_a_formula() {
    let problems = [
        (json!({"answer": "v = 3 kilowats"}), Code::UnitUnreadable),
        (json!({"answer": "3.96 kWx"}), Code::UnitUnreadable),
        (json!({"answer": "2F"}), Code::UnitAmbiguous),
        (
            json!({"answer": "c", "question": "Does its speed $c$ (a) rise, (b) stay or (c) fall?"}),
            Code::KeyNotNumeric,
        ),
        (
            json!({"answer": "2V", "question": "The voltage V is doubled. What is the voltage?"}),
            Code::KeyNotNumeric,
        ),
        (json!({"answer": "m g \theta"}), Code::ProblemInvalid),
        (json!({"answer": "a + b", "abs_tol": 1}), Code::ProblemInvalid),
        (json!({"answer": "a + b", "symbols": {"a": "metrs"}}), Code::UnitUnreadable),
        (json!({"answer": "a + b", "symbols": {"a + b": "m"}}), Code::ProblemInvalid),
    ];
    for (fields, code) in problems {
        assert_eq!(
            read(&fields).map(|own| own.formulas()).map_err(|fault| fault.code),
            Err(code),
            "{fields}"
        );
    }
}

#[test]
fn a_key_is_checked_against_its_question() {
    let falls = "A ball falls from a height h, where gravity is g. Find its speed v.";
    let problems = [
        (json!({"question": falls, "answer": "v = sqrt(2gh)", "working": "g*sqrt(2h/g)"}), None),
        (
            json!({"question": falls, "answer": "v = 2gh"}),
            Some((Severity::Warning, "`2gh` is a speed squared, but `v` is a speed")),
        ),
        (
            json!({"question": falls, "answer": "sqrt(2h/g)"}),
            Some((Severity::Warning, "the key is a time, but the question asks for a speed")),
        ),
        (json!({"question": falls, "answer": "sqrt(2g + h)"}), Some((Severity::Warning, "in the same sum"))),
        (
            json!({"question": falls, "answer": "sqrt(2gH)"}),
            Some((Severity::Warning, "has `H`, which the question does not name")),
        ),
        (
            json!({"question": falls, "answer": "sqrt(2gh)", "working": "sqrt(gh)"}),
            Some((Severity::Error, "is not the key")),
        ),
        (
            json!({"answer": "a + b", "symbols": {"a": "m", "b": "s"}}),
            Some((Severity::Error, "in the same sum is a time")),
        ),
        (json!({"answer": "10 log(x)"}), Some((Severity::Warning, "has no base"))),
        (
            json!({"question": "At time t its position is x = 3t^2 + 2t. Find its speed.", "answer": "6t + 2"}),
            None,
        ),
        (
            json!({"question": "A charge q is at a distance r. Find the energy E.", "answer": "E = q^2/r"}),
            None,
        ),
        (json!({"question": "In natural units, find the energy E of a mass m.", "answer": "E = 2*m"}), None),
    ];
    for (fields, expected) in problems {
        let text = fields.to_string();
        let found =
            Problem::check(Record::read_all(&text, Format::Json)[0].as_ref().unwrap(), &Settings::default());
        let fits = match (&found[..], expected) {
            ([], None) => true,
            ([fault], Some((severity, words))) => fault.severity == severity && fault.message.contains(words),
            _ => false,
        };
        assert!(fits, "{fields}: {found:?}");
    }
}
