//! `check --coverage`: an equation counts as checked only if a slip in it is reported.

use expect_test::expect;
use serde_json::Value;

use crate::folder::Folder;

const DECLARED: &str = "% dimgrade: let F: N, m: kg, a: m/s^2, v: m/s, t: s, x: m, k: N/m, \\omega: 1/s, E: J, c: m/s, \\gamma: 1\n";
const GIVEN: &str = "A car of mass $m = 1200\\,\\mathrm{kg}$ travels at $v = 25\\,\\mathrm{m/s}$.\n";

/// What is right, and what is written for it.
type Slip = (&'static str, &'static str);

/// What comes before an equation, the equation, and slips that a person might make in it.
#[rustfmt::skip]
const EQUATIONS: &[(&str, &str, &[Slip])] = &[
    (DECLARED, r"F = m a", &[("m a", "m"), ("m a", "m / a"), ("m a", "m v")]),
    (DECLARED, r"\omega = \sqrt{k/m}", &[("k/m", "m/k"), (r"\sqrt", "")]),
    (DECLARED, r"x = x_0 \cos(\omega t) + v t", &[(r"\omega t", r"\omega"), ("v t", "v t^2")]),
    (DECLARED, r"a = \frac{dv}{dt}", &[("dt", "dx")]),
    (DECLARED, r"E = \int F \, dx", &[("dx", "dt")]),
    (DECLARED, r"\gamma = 1 / \sqrt{1 - v^2/c^2}", &[("c^2", "c")]),
    (DECLARED, r"F = w x", &[("w x", "w x^2")]),
    (DECLARED, r"E(v) = m v^2", &[("v^2", "v")]),
    (DECLARED, r"E = \det(M) x", &[(" x", " x^2")]),
    (DECLARED, r"E = m c^2 \ln x", &[("ln x", "ln t")]),
    (GIVEN, r"E = \frac12 m v^2 = \frac12 (1200)(25)^2 = 375\,\mathrm{kJ}",
        &[("v^2", "v"), ("(1200)", "(1300)"), ("(25)^2", "(25)"), ("375", "357"), ("kJ", "J"), ("kJ", "kW")]),
    (GIVEN, r"p = m v = 30000\,\mathrm{kg\,m/s}", &[("30000", "3000"), ("30000", "36000"), ("m v", "m v^2"), ("m/s}", "m}")]),
    ("", r"150\,\mathrm{km} / 2\,\mathrm{h} = 75\,\mathrm{km/h}", &[("75", "85"), ("km/h", "m/s"), ("km/h", "km")]),
    ("", r"12 \times 12 = 144", &[("144", "154"), ("144", "1440"), (r"12 \times", r"13 \times")]),
    ("", r"3.00\,\mathrm{m/s} / 2.42 = 1.24\,\mathrm{m/s}", &[(r"1.24\,\mathrm{m/s}", r"1.24\,\mathrm{m}")]),
    ("", r"Q = 120 \times 35 = 4200\,\mathrm{J}", &[("{J}", "{kJ}")]),
    ("A body of mass $m$ and speed $v$ has the kinetic energy\n", r"K = \frac12 m v^2", &[("m v", "v")]),
    ("", r"z = w q + \zeta", &[("w q", "w q^2")]),
];

fn rows(before: &str, equation: &str) -> Vec<Value> {
    let folder = Folder::with(&[("a.tex", &format!("{before}\\[ {equation} \\]\n"))]);
    folder.run(&["check", "--coverage", "--json", "a.tex"]).rows()
}

#[test]
fn the_checked_equations_are_those_in_which_every_planted_slip_gets_a_warning() {
    let mut told = String::new();
    for &(before, equation, slips) in EQUATIONS {
        let [sound] = &rows(before, equation)[..] else { panic!("`{equation}` must have one row") };
        let is_reported = |(right, wrong): &(&str, &str)| {
            assert!(equation.contains(right));
            rows(before, &equation.replacen(right, wrong, 1)).iter().any(|row| row["severity"] == "warning")
        };
        let missed: Vec<_> = slips.iter().filter(|slip| !is_reported(slip)).collect();
        assert_eq!(sound["status"] == "checked", missed.is_empty(), "{sound} misses {missed:?}");
        told += &format!(
            "{equation}\n    {}: {}\n",
            sound["status"].as_str().unwrap(),
            sound["reason"].as_str().unwrap()
        );
    }
    expect![[r#"
        F = m a
            checked: its dimensions balance
        \omega = \sqrt{k/m}
            checked: its dimensions balance
        x = x_0 \cos(\omega t) + v t
            checked: its dimensions balance
        a = \frac{dv}{dt}
            checked: its dimensions balance
        E = \int F \, dx
            checked: its dimensions balance
        \gamma = 1 / \sqrt{1 - v^2/c^2}
            checked: its dimensions balance
        F = w x
            unchecked: `w` has no known dimension, though it may be a force per length
        E(v) = m v^2
            unchecked: `E(v)` can be read in two ways, so a slip would get at most a hint
        E = \det(M) x
            unchecked: `\det` is not understood
        E = m c^2 \ln x
            unchecked: `x` stands where its dimension is compared with nothing
        E = \frac12 m v^2 = \frac12 (1200)(25)^2 = 375\,\mathrm{kJ}
            checked: its dimensions balance, its numbers agree and its result has the right unit
        p = m v = 30000\,\mathrm{kg\,m/s}
            checked: its dimensions balance, its numbers agree and its result has the right unit
        150\,\mathrm{km} / 2\,\mathrm{h} = 75\,\mathrm{km/h}
            checked: its numbers agree and its result has the right unit
        12 \times 12 = 144
            checked: its numbers agree
        3.00\,\mathrm{m/s} / 2.42 = 1.24\,\mathrm{m/s}
            unchecked: its numbers agree, but the unit of `1.24\,\mathrm{m/s}` does not follow from the rest
        Q = 120 \times 35 = 4200\,\mathrm{J}
            unchecked: its numbers agree, but the unit of `4200\,\mathrm{J}` does not follow from the rest
        K = \frac12 m v^2
            unchecked: a slip in `m` would get no warning until the symbols are declared
        z = w q + \zeta
            unchecked: `ζ` has no known dimension, though it may be a pure number
    "#]]
    .assert_eq(&told);
}

#[test]
fn what_would_be_hushed_is_not_checked() {
    let folder = Folder::with(&[
        ("comment.md", "12 × 12 = 145 <!-- dimgrade: ignore[step_value] -->\n"),
        ("mistake.md", "Find the mistake: 12 × 12 = 144\n"),
        ("off/dimgrade.toml", "[severity]\nstep_value = 'hint'\n"),
        ("off/a.md", "12 × 12 = 144\n"),
        ("sound.md", "With m = 2 kg:\n\n12 × 12 = 144\n"),
    ]);
    expect![[r#"
        ./comment.md:1:1: unchecked: `12 × 12 = 145`: a comment silences it
        ./mistake.md:1:19: unchecked: `12 × 12 = 144`: its numbers agree, but the text near it speaks of a mistake, so a slip would get only a hint
        ./off/a.md:1:1: unchecked: `12 × 12 = 144`: its numbers agree, but `[severity]` gives `step_value` no warning
        0 errors, 0 warnings in 5 files; 1 of 4 equations checked
    "#]].assert_eq(&folder.run(&["check", "--coverage", "."]).out.replace('\\', "/"));
}

#[test]
fn a_result_that_passes_with_any_power_of_ten_is_not_checked() {
    let folder = Folder::with(&[("a.md", "$202 / 101 = 2.0$ widgets, or $202 / 101 = 20$ widgets\n")]);
    expect![[r#"
        a.md:1:2: unchecked: `202 / 101 = 2.0`: its digits agree, but a wrong power of ten in `2.0` would get no warning
        a.md:1:32: unchecked: `202 / 101 = 20`: its digits agree, but a wrong power of ten in `20` would get no warning
        0 errors, 0 warnings in 1 file; 0 of 2 equations checked
    "#]].assert_eq(&folder.run(&["check", "--coverage", "a.md"]).out);
}

#[test]
fn an_equation_that_is_wrong_already_does_not_pass_for_checked() {
    let before = "The wavelength $\\lambda$, the speed of light $c$, the frequency $f$.\n\n";
    let equation = r"f = \frac{c}{\lambda} = \frac{3.00 \times 10^8\,\mathrm{m/s}}{5.00 \times 10^{14}\,\mathrm{Hz}}
        = 6.00 \times 10^{-7}\,\mathrm{m}";
    let rows = rows(before, equation);
    assert!(rows.iter().any(|row| row["severity"] == "warning" || row["status"] == "unchecked"), "{rows:?}");
}

#[test]
fn the_summary_tells_a_verified_page_from_one_that_was_not_understood() {
    let folder =
        Folder::with(&[("a.md", "12 × 12 = 144\n"), ("b.md", "$z = w q$\n"), ("c.md", "A mass m = 2 kg.\n")]);
    expect![[r#"
        0 errors, 0 warnings in 1 file; 1 of 1 equation checked
        0 errors, 0 warnings in 1 file; 0 of 1 equation checked (--coverage lists the others)
        0 errors, 0 warnings in 1 file; no equations found
    "#]]
    .assert_eq(&["a.md", "b.md", "c.md"].map(|name| folder.run(&["check", name]).out).concat());
}

#[test]
fn an_equation_in_a_notebook_is_placed_in_its_cell() {
    let notebook = r#"{"cells": [{"cell_type": "code", "source": "x = 1 + 1"}, {"cell_type": "markdown", "source": ["So:\n", "$12 \\times 12 = 144$"]}]}"#;
    let ran = Folder::with(&[("a.ipynb", notebook)]).run(&["check", "--coverage", "--json", "a.ipynb"]);
    expect![[r#"
        {"file":"a.ipynb","cell":2,"line":2,"column":2,"end_line":2,"end_column":20,"equation":"12 \\times 12 = 144","status":"checked","reason":"its numbers agree"}
    "#]].assert_eq(&ran.out);
}
