//! The hover of an equals sign, and of a code in a comment.

use dimgrade_core::Span;
use expect_test::{Expect, expect};

use super::{edited, lines};
use crate::editor::features::{actions, equations, hover};
use crate::files::TextFile;

fn hovered(files: &str, expected: Expect) {
    super::check(
        files,
        |document, offset, workspace| hover(document, offset, workspace).unwrap().text.plain + "\n",
        expected,
    );
}

#[test]
fn a_calculation_says_what_was_verified() {
    hovered(
        "--- a.md\nIt goes d = 540 m in t = 45 s. So v $0= d/t = 540 m / 45 s = 12 m/s.",
        expect![[r#"
            Checked: its dimensions balance, its numbers agree and its result has the right unit.
        "#]],
    );
}

#[test]
fn a_formula_says_what_its_dimensions_cannot_show() {
    hovered(
        "--- a.tex\n% dimgrade: let F: N, k: N/m, x: m\n\\[ F $0= -k x \\]",
        expect![[r#"
        Checked: its dimensions balance.

        Dimensions cannot show a wrong sign, or a wrong factor such as ½.
    "#]],
    );
}

#[test]
fn a_given_has_nothing_to_check() {
    hovered(
        "--- a.md\nA mass $m $0= 2$ kg.",
        expect![[r#"
        Nothing to check: it gives a value, and claims nothing.
    "#]],
    );
}

#[test]
fn an_unknown_symbol_is_left_blank_in_the_declaration() {
    hovered(
        "--- a.typ\n$ w $0= q / zeta $",
        expect![[r#"
        Not checked: w has no known dimension.

        With a unit for each ?, this comment above it settles that:

        // dimgrade: let w: ?, q: ?, zeta: 1
    "#]],
    );
}

#[test]
fn no_declaration_is_offered_where_it_would_not_help() {
    hovered(
        "--- a.tex\n\\[ E $0= \\det(M) x \\]",
        expect![[r#"
        Not checked: \det is not understood.
    "#]],
    );
    hovered(
        "--- a.tex\nAt the pressure $p$, the energy $E$ is \\[ E $0= E_0 \\ln p \\]",
        expect![[r#"
        Not checked: E_0 has no known dimension, though it may be an energy.
    "#]],
    );
}

#[test]
fn the_declaration_on_offer_gets_the_equation_checked() {
    let files = "--- a.md\n# Energy\n\nA body of mass $m$ and speed $v$ has the kinetic energy\n$K $0= \\frac12 m v^2$.\n";
    hovered(
        files,
        expect![[r#"
        Not checked: a slip in m would get no warning until the symbols are declared.

        If these units are right, this comment above it settles that:

        <!-- dimgrade: let K: J, m: kg, v: m/s -->
    "#]],
    );
    super::check(
        files,
        |document, offset, workspace| {
            let all = actions(document, Span::new(offset, offset), workspace);
            let text =
                edited(document.text, all.iter().find(|own| own.title.ends_with("this equation")).unwrap());
            let after = equations(&TextFile { text: &text, ..*document }, workspace);
            text + &lines(after.into_iter().map(|own| format!("{}: {}", own.is_checked, own.reason)))
        },
        expect![[r#"
            # Energy

            <!-- dimgrade: let K: J, m: kg, v: m/s -->

            A body of mass $m$ and speed $v$ has the kinetic energy
            $K = \frac12 m v^2$.
            true: its dimensions balance
        "#]],
    );
}

#[test]
fn a_code_in_a_comment_shows_its_page() {
    hovered(
        "--- a.tex\n% dimgrade: ignore[unit_style, kind_$0mismatch]\nText.",
        expect![[r#"
        kind_mismatch

        Finds a quantity that is not what its sentence or its column's header calls it. Everyday habits, such as a weight
        in kilograms, are left alone.

        ```text
        The battery stores an energy of 5 kW.
        ```

        Write `5 kWh`, or "a power".
    "#]],
    );
}

#[test]
fn an_unused_comment_can_be_removed_from_where_it_stands() {
    super::check(
        "--- a.tex\nOne.\n\n% dimgrade: ig$0nore\n\n\\section{Two}\n",
        |document, offset, workspace| {
            edited(document.text, &actions(document, Span::new(offset, offset), workspace)[0])
        },
        expect![[r#"
            One.

            \section{Two}
        "#]],
    );
}
