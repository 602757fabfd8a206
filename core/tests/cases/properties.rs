use dimgrade_core::internal::{Content, Markup, Memo, OpenFile, Preamble};
use dimgrade_core::*;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::table::problem;

#[rustfmt::skip]
const SYMBOLS: &[&str] = &[
    "m", "km", "mm", "kg", "g", "s", "ms", "min", "h", "K", "mK", "°C", "°F", "mol", "L", "J", "kWh", "W", "N", "Pa", "bar", "farad",
    "coulomb", "V", "Ω", "ft", "in", "lb", "lbf", "US gal", "imperial pint", "GiB", "bit", "Hz", "rad", "rpm", "%", "eV", "M", "USD", "Δ°C",
];

#[rustfmt::skip]
const SAME_KIND: &[&[&str]] = &[
    &["m", "km", "ft", "inches", "nautical miles", "Å"], &["kW", "J/s", "hp", "Btu/h", "kN m/s", "kcal/day"],
    &["K", "°C", "degF", "°R"], &["Hz", "rpm", "rad/s", "kHz"], &["L/100 km", "mL/km", "US gal/mi"],
    &["GB", "Mbit", "KiB"], &["atm", "psi", "mmHg", "kPa"], &["J/(mol K)", "cal/mol·°C", "kJ mol^-1 K^-1"],
];

#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "3", "0", "10", "3,6", "1,000", ".", ",", " ", " ", "\n", "\n\n", "\r", "e", "-", "−", "+", "×", "·", "/", "^", "**", "*", "_", "=", "≈", "±", "(",
    ")", "[", "]", "{", "}", "$", "\\", r"\boxed{", r"\frac", r"\sqrt", r"\text{", r"\,", r"\ang{", r"^\circ", "°", "F", "kW", "m", "s", "in", "per",
    "%", "π", "²", "½", "㎏", "😀", "\u{30A}", "é", "'", "\"", "or", "and", "not", "is", "Final answer:", "#### ", "<think>", "</think>", "<sub>", "~",
    "(a)", "(b)", "sin", "ln", "&", "|", "ft", "million", ":", ";", "\t", "- ",
];

pub(crate) fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn unit(text: &str) -> Result<Unit, Diagnostic> {
    Unit::parse(text, &Settings::default())
}

fn any_text() -> impl Strategy<Value = String> {
    let piece = prop_oneof![20 => select(FRAGMENTS).prop_map(str::to_owned), 1 => any::<char>().prop_map(String::from)];
    prop::collection::vec(piece, 0..24).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(config(1000))]

    #[test]
    fn printing_then_parsing_is_the_identity(
        factors in prop::collection::vec((select(SYMBOLS), select(&["1", "1", "-1", "2", "-2", "1/2", "-3/2"][..])), 1..5),
        number in -1e6..1e6,
    ) {
        let text = factors.iter().map(|(symbol, power)| format!("({symbol})^({power})")).collect::<Vec<_>>().join("·");
        let first = unit(&text).unwrap();
        let second = unit(&first.to_string()).map_err(|fault| TestCaseError::fail(format!("{first}: {fault}")))?;
        prop_assert_eq!((first.to_string(), first.dimension(), first.offset()), (second.to_string(), second.dimension(), second.offset()));
        prop_assert!((first.factor() / second.factor() - 1.0).abs() < 1e-12, "{}", first);
        let quantity = Quantity::new(number, first);
        let again = Quantity::parse(&quantity.to_string(), &Settings::default()).unwrap();
        prop_assert!((again.si_value() / quantity.si_value() - 1.0).abs() < 1e-9, "{}", quantity);
    }

    #[test]
    fn restating_a_reply_keeps_its_verdict(
        (key_unit, from, to) in select(SAME_KIND).prop_flat_map(|units| (select(units), select(units), select(units))),
        other_kind in prop::option::weighted(0.1, select(SAME_KIND)),
        key in 1.0..1e4f64,
        ratio in prop_oneof![0.97..1.03f64, 0.1..10.0],
        tolerance in select(&[r#""band": 1.01"#, r#""rel_tol": 0.02"#, r#""abs_tol": 5"#, r#""sig_figs": 2"#][..]),
    ) {
        let reply = Quantity::new(key * ratio, unit(key_unit).unwrap());
        let key_unit = other_kind.map_or(key_unit, |units| units[0]);
        let problem = problem(&format!(r#"{{"answer": "{key} {key_unit}", {tolerance}}}"#));
        let verdict = |spelling| problem.grade(&format!("It is {:e} {spelling}.", reply.to(&unit(spelling).unwrap()).unwrap().number())).verdict;
        prop_assert_eq!(verdict(from), verdict(to));
        prop_assert!(verdict(from) >= Verdict::DimensionWrong);
    }

    #[test]
    fn the_value_of_the_key_never_steers_what_is_read(text in any_text(), key in 0..11) {
        prop_assert_eq!(problem("3 kW").grade(&text).span, problem(&format!("{key} W")).grade(&text).span);
    }

    #[test]
    fn no_text_panics_or_splits_a_character(text in any_text(), at in any::<prop::sample::Index>()) {
        let settings = Settings::default();
        let offset = text.floor_char_boundary(at.index(text.len() + 1));
        let list = problem(r#"{"answer": ["3 m", 3], "match": "unordered"}"#);
        let mut faults = [check_prose(&text, &settings, true), check_answer(&text, Some(&list), &settings)].concat();
        faults.extend(unit(&text).err().into_iter().chain(Quantity::evaluate(&text, &settings).err()));
        for (file, format) in [(format!("answer,question\n{text}"), Format::Csv), (format!("answer = '{text}'"), Format::Toml), (text.clone(), Format::Json)] {
            for row in Record::read_all(&file, format) {
                let found = row.map_or_else(|fault| vec![fault], |record| Problem::check(&record, &settings));
                prop_assert!(found.iter().all(|fault| file.get(fault.span.start..fault.span.end).is_some()), "{:?}", found);
            }
        }
        let content = Content::Prose { markup: Markup::Chat, preamble: Preamble::default(), around: Default::default() };
        let spans = (faults.iter().map(|fault| fault.span))
            .chain([problem("3 kW"), list].iter().filter_map(|problem| problem.grade(&text).span))
            .chain(OpenFile { text: &text, content, settings: &settings, memo: &Memo::default() }.hover(offset).map(|hover| hover.span))
            .collect::<Vec<_>>();
        prop_assert!(spans.iter().all(|span| text.get(span.start..span.end).is_some()), "{:?}", spans);
    }
}
