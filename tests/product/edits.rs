//! Every fix, conversion and silencing comment leaves valid markup that reads back as meant.

use std::process::Command;

use dimgrade_core::internal::Markup;
use dimgrade_core::{Diagnostic, Sighting, Span};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::documents::{analyse, rows};
use crate::folder::Folder;

fn replaced(text: &str, span: Span, new: &str) -> String {
    [&text[..span.start], new, &text[span.end..]].concat()
}

fn faults(text: &str, markup: Markup) -> Vec<Diagnostic> {
    analyse(text, markup, |analysis| analysis.diagnostics(false))
}

fn last_quantity(text: &str, markup: Markup) -> Option<Sighting> {
    analyse(text, markup, |analysis| analysis.sightings(Span::new(0, text.len())).pop())
}

fn in_si(seen: &Sighting) -> Vec<f64> {
    seen.units.iter().map(|unit| unit.to_si(seen.number.unwrap())).collect()
}

/// The text after each edit on offer, each of which has been checked.
fn edited(template: &str, markup: Markup, number: &str) -> Vec<String> {
    let (text, offset) = (template.replace("NUMBER", number), template.find("NUMBER").unwrap());
    let (before, mut all) = (last_quantity(&text, markup), Vec::new());
    for fault in faults(&text, markup) {
        let (place, comment) =
            analyse(&text, markup, |analysis| analysis.silences(&[(fault.span, vec![fault.code])]).pop())
                .expect(&text);
        let silenced = replaced(&text, place, &comment);
        assert_eq!(
            last_quantity(&silenced, markup).as_ref().map(in_si),
            before.as_ref().map(in_si),
            "{silenced}"
        );
        let fixed: Vec<String> = fault.fixes.iter().map(|fix| replaced(&text, fault.span, fix)).collect();
        if fault.code.as_str().starts_with("unit") {
            let readings = fixed.iter().flat_map(|fixed| in_si(&last_quantity(fixed, markup).expect(fixed)));
            assert_eq!(readings.collect::<Vec<_>>(), in_si(before.as_ref().unwrap()), "{fixed:?}");
        }
        assert!(!fixed.is_empty(), "{text} has no fix");
        all.extend(fixed.into_iter().chain([silenced]));
    }
    all.iter().for_each(|text| assert_eq!(faults(text, markup), [], "{text}"));
    for new in analyse(&text, markup, |analysis| analysis.restatements(offset)) {
        let converted = replaced(&text, new.span, &new.text);
        let (old, seen) = (before.as_ref().unwrap(), last_quantity(&converted, markup).expect(&converted));
        // Two figures are always kept, in the new unit's own scale.
        let slack =
            if new.is_rounded { 0.05 } else { 1e-9 } * (seen.number.unwrap() * seen.units[0].factor()).abs();
        assert!(
            (in_si(&seen)[0] - in_si(old)[0]).abs() <= slack + 1e-12 * in_si(old)[0].abs(),
            "{converted}"
        );
        assert_eq!(seen.units[0].dimension(), old.units[0].dimension(), "{converted}");
        all.push(converted);
    }
    assert!(!all.is_empty(), "nothing is offered in {text}");
    for text in &all {
        let count = |sign: &str| text.matches(sign).count() - text.matches(&format!("\\{sign}")).count();
        let is_balanced = count("{") == count("}")
            && count("$") % 2 == 0
            && count("\"") % 2 == 0
            && text.matches('(').count() == text.matches(')').count();
        assert!(is_balanced, "{text}");
    }
    all
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 6, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_edit_reads_back_as_meant(whole in 33..500, fraction in "(\\.[0-9]{1,3})?") {
        for (markup, template) in rows("edits.txt") {
            edited(&template, markup, &format!("{whole}{fraction}"));
        }
    }
}

/// Compiles every edited row of one markup as one document.
fn typeset(markup: Markup, name: &str, [opening, closing]: [&str; 2], command: &[&str]) {
    let templates = rows("edits.txt").into_iter().filter(|(own, _)| *own == markup);
    let texts: Vec<String> = templates
        .flat_map(|(_, template)| ["75", "293.5"].map(|number| edited(&template, markup, number)))
        .flatten()
        .collect();
    let folder = Folder::with(&[(name, &[opening, &texts.join("\n\n"), closing].join("\n"))]);
    let ran =
        Command::new(command[0]).args(&command[1..]).arg(name).current_dir(folder.path("")).output().unwrap();
    let log = String::from_utf8_lossy(&[ran.stdout, ran.stderr].concat()).into_owned();
    assert!(ran.status.success() && !log.contains("invalid in math mode"), "{log}");
    println!("{} edits compile with {}", texts.len(), command[0]);
}

#[test]
#[ignore = "needs LaTeX; tests/typesetting/run installs it"]
fn edits_compile_with_latex() {
    let preamble = r"\documentclass{article}\usepackage{amsmath,siunitx}\begin{document}";
    typeset(
        Markup::Latex,
        "edits.tex",
        [preamble, r"\end{document}"],
        &["pdflatex", "-halt-on-error", "-interaction=nonstopmode"],
    );
}

#[test]
#[ignore = "needs Typst; tests/typesetting/run installs it"]
fn edits_compile_with_typst() {
    typeset(Markup::Typst, "edits.typ", ["", ""], &["typst", "compile"]);
}
