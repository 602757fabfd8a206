//! Reading the case tables, and reporting every row that fails.

use dimgrade_core::{Format, Problem, Record, Settings};

pub(crate) fn lines(name: &str) -> Vec<String> {
    let path = format!("{}/../fixtures/cases/{name}", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap();
    text.lines()
        .filter(|line| !line.is_empty() && !line.starts_with("//"))
        .map(|line| line.replace('⏎', "\n"))
        .collect()
}

/// Runs `check` on each row, which returns what it got if that is wrong.
pub(crate) fn check_all(name: &str, check: impl Fn(&str) -> Option<String>) {
    let rows = lines(name);
    let failures: Vec<String> =
        rows.iter().filter_map(|row| Some(format!("{row:?}\n    {}", check(row)?))).collect();
    assert!(rows.len() > 10, "{name} has lost its rows");
    assert!(failures.is_empty(), "{} of {} rows fail:\n{}", failures.len(), rows.len(), failures.join("\n"));
}

/// A problem from a JSON object of fields, or from just its key.
pub(crate) fn problem(text: &str) -> Problem {
    let settings = Settings::default();
    let read = match text.starts_with('{') {
        true => Record::read_all(text, Format::Json)
            .remove(0)
            .and_then(|row| Problem::from_record(&row, &settings)),
        false => Problem::from_fields([("answer", text)], &settings),
    };
    read.unwrap_or_else(|fault| panic!("{text}: {fault}"))
}
