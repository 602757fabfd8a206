//! Findings as a log in SARIF 2.1.0, which code scanning services read.

use std::path::Path;

use dimgrade_core::internal::{CODES, CodeExt, DiagnosticExt, Lines, fix_title};
use dimgrade_core::{Code, Diagnostic, Severity, Span};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::place::Position;

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

fn uri(file: &str) -> String {
    let encoded = utf8_percent_encode(file, IN_PATHS);
    match Path::new(file).is_absolute() {
        true => format!("file:///{}", encoded.to_string().trim_start_matches('/')),
        false => encoded.to_string(),
    }
}

/// In a message, square brackets make a link and braces a placeholder.
fn message(text: &str) -> Value {
    let inert = text.replace("](", "] (").replace('{', "{{").replace('}', "}}");
    json!({ "text": inert })
}

pub(crate) fn result(fault: &Diagnostic, file: &str, lines: &Lines<'_>) -> Value {
    let artifact = json!({ "uri": uri(file) });
    let region = |span: Span| {
        let [start, end] = [span.start, span.end].map(|offset| Position::of(offset, lines));
        json!({ "startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column })
    };
    let place = |span: Span| json!({ "artifactLocation": artifact, "region": region(span) });
    let related = |(id, (span, label)): (usize, (Span, &str))| json!({ "id": id, "physicalLocation": place(span), "message": message(label) });
    let fix = |text: &String| {
        let replacement = json!({ "deletedRegion": region(fault.span), "insertedContent": { "text": text } });
        let change = json!({ "artifactLocation": artifact, "replacements": [replacement] });
        json!({ "description": message(&fix_title(text)), "artifactChanges": [change] })
    };
    json!({
        "ruleId": fault.code.as_str(),
        "ruleIndex": CODES.iter().position(|code| *code == fault.code),
        "level": if fault.severity == Severity::Hint { "note" } else { fault.severity.as_str() },
        "message": message(&fault.message),
        "locations": [{ "physicalLocation": place(fault.span) }],
        "relatedLocations": fault.related_places().into_iter().enumerate().map(related).collect::<Value>(),
        "fixes": fault.fixes.iter().map(fix).collect::<Value>(),
    })
}

/// It `is_complete` if every file could be read. `equations` counts the checked ones and all.
pub(crate) fn log(results: Vec<Value>, is_complete: bool, equations: [usize; 2]) -> Value {
    let rule = |code: Code| {
        json!({
            "id": code.as_str(),
            "shortDescription": { "text": code.summary() },
            "fullDescription": { "text": code.summary() },
            "help": { "text": code.page(), "markdown": code.page() },
        })
    };
    let driver =
        json!({ "name": "dimgrade", "version": env!("CARGO_PKG_VERSION"), "rules": CODES.map(rule) });
    let run = json!({
        "tool": { "driver": driver },
        "invocations": [{ "executionSuccessful": is_complete }],
        "columnKind": "unicodeCodePoints",
        "properties": { "equationsChecked": equations[0], "equations": equations[1] },
        "results": results,
    });
    json!({ "$schema": SCHEMA, "version": "2.1.0", "runs": [run] })
}
