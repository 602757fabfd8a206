//! Documents in each markup: what is read in them, and that no text makes the checker panic.

use dimgrade_core::internal::{Analysis, Document, Manuscript, Markup, Memo, Preamble, SightingExt};
use dimgrade_core::{Quantity, Settings, Span};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::folder::repository;

pub(crate) const MARKUPS: &[(&str, Markup)] = &[
    ("tex", Markup::Latex),
    ("md", Markup::Markdown),
    ("mdx", Markup::Mdx),
    ("typ", Markup::Typst),
    ("rst", Markup::Rst),
    ("txt", Markup::Plain),
];

pub(crate) fn analyse<T>(text: &str, markup: Markup, read: impl FnOnce(&Analysis<'_>) -> T) -> T {
    let document = Document::parse(text, markup, &Preamble::default());
    read(&Manuscript::new([&document], &Settings::default(), &Memo::default()).analysis(0))
}

/// The markup and the rest of each row of a case table.
pub(crate) fn rows(name: &str) -> Vec<(Markup, String)> {
    let table = std::fs::read_to_string(repository().join("fixtures/cases").join(name)).unwrap();
    let row = |line: &str| {
        let (extension, rest) = line.split_once(" ¦ ").unwrap();
        (MARKUPS.iter().find(|(own, _)| *own == extension).unwrap().1, rest.replace('⏎', "\n"))
    };
    let rows: Vec<_> = table.lines().filter(|line| !line.starts_with("//")).map(row).collect();
    assert!(rows.len() > 10, "{name} has lost its rows");
    rows
}

/// Runs `check` on each row with either ending of lines. It returns what it got, if that is wrong.
fn check_all(name: &str, check: impl Fn(Markup, &str) -> Option<String>) {
    let variants =
        rows(name).into_iter().flat_map(|(markup, row)| [(markup, row.replace('\n', "\r\n")), (markup, row)]);
    let mut failures: Vec<String> =
        variants.filter_map(|(markup, row)| Some(format!("{row:?}\n    {}", check(markup, &row)?))).collect();
    failures.dedup();
    assert!(failures.is_empty(), "{} rows fail:\n{}", failures.len(), failures.join("\n"));
}

#[test]
fn each_quantity_is_read_as_its_author_meant() {
    check_all("hovers.txt", |markup, row| {
        let (text, expected) = row.rsplit_once(" ¦ ").unwrap();
        let seen = analyse(&text.replace('▶', ""), markup, |analysis| {
            analysis.sighting_at(text.find('▶').unwrap())
        });
        let readings = seen.iter().flat_map(|seen| {
            seen.numbers().into_iter().flat_map(|number| {
                seen.units.iter().map(move |unit| Quantity::new(number, unit.clone()).to_string())
            })
        });
        let got = readings.reduce(|all, next| format!("{all} or {next}")).unwrap_or("nothing".to_owned());
        (got != expected).then_some(got)
    });
}

#[test]
fn long_sums_and_deep_brackets_are_checked() {
    let terms: Vec<String> = (0..200).map(|term| (2 * term + 1).to_string()).collect();
    let nested = |opener: &str, closer: &str| format!("{}1{} = 5", opener.repeat(14), closer.repeat(14));
    for text in [format!("{} = 2574", terms.join(" + ")), nested("sin(", ")"), nested("(1 + ", ") %")] {
        assert_eq!(
            dimgrade_core::check_prose(&text, &Settings::default(), false).len(),
            usize::from(!text.contains('%')),
            "{text}"
        );
    }
}

#[rustfmt::skip]
pub(crate) const FRAGMENTS: &[&str] = &[
    "3", "10", "3,6", "1.000", " ", " ", "\n", "\n\n", "\r\n", "    ", "=", "-", "+", "/", "^", "_", "(", ")", "[", "]", "{", "}", "$", "$$", "&",
    "\\", "\\\\", "%", "#", "#1", "\"", "`", "```", ":::", "{math}", "> ", "|", "|---|", "<", "<!--", "-->", "<b>", "&deg;", "F", "kwh", "m", "é", "²",
    "😀", "\u{FEFF}", r"\SI", r"\SI{3}{m}", r"\ang{1;", r"\pu{", r"\unit[", r"\per", r"\over", r"\frac", r"\text{", r"\,", r"\quad", r"^\circ", r"\left(",
    r"\def\a#1{#1\a{#1}}", r"\newcommand{\b}[2][x]{#2 #1}", r"\a", r"\b", r"\begin{align}", r"\begin{pmatrix}", r"\begin{tabular}{S}",
    r"\begin{document}", r"\end{align}", r"\end{document}", r"\verb|", r"\boxed{", "qty(", "#table(columns: 2,", "#let a = ", "vec(", ",", ";",
    ".. math::", "::", ":math:`", "dimgrade: ignore", "// ", "---", "[a](b)", "[[a]]", "%%",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_markup_panics_or_splits_a_character(
        pieces in prop::collection::vec(select(FRAGMENTS), 0..24),
        (_, markup) in select(MARKUPS),
        at in any::<prop::sample::Index>(),
    ) {
        let text = pieces.concat();
        let offset = text.floor_char_boundary(at.index(text.len() + 1));
        let spans = analyse(&text, markup, |analysis| {
            let faults = analysis.diagnostics(true);
            (faults.iter().map(|fault| fault.span))
                .chain(analysis.silences(&Vec::from_iter(faults.iter().map(|own| (own.span, vec![own.code])))).into_iter().map(|(span, _)| span))
                .chain(analysis.sightings(Span::new(0, text.len())).iter().map(|seen| seen.span))
                .chain(analysis.sighting_at(offset).map(|seen| seen.span))
                .chain(analysis.expression_at(offset).map(|(span, _)| span))
                .chain(analysis.restatements(offset).iter().map(|new| new.span))
                .collect::<Vec<_>>()
        });
        prop_assert!(spans.iter().all(|span| text.get(span.start..span.end).is_some()), "{:?}", spans);
    }
}
