//! The lines that stand under a case's text and say what is found in it.

use std::ops::Range;

use crate::product::Finding;

const SEVERITIES: [&str; 3] = ["error", "warning", "hint"];
/// How the lines start that go on from a line of carets.
const DETAILS: [&str; 4] = [EMPTY, THROUGH, "= related ", "= fix: "];
const EMPTY: &str = "= empty";
const THROUGH: &str = "= through ";

/// A line such as `  ^^^ warning[step_value]: …`.
pub(crate) struct Annotation<'a> {
    /// The line up to the end of its code, with its indent.
    mark: &'a str,
    pub code: &'a str,
    pub message: &'a str,
}

impl<'a> Annotation<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let after_carets = line.trim_start_matches(' ').strip_prefix('^')?.trim_start_matches('^');
        let (severity, rest) = after_carets.strip_prefix(' ')?.split_once('[')?;
        if !SEVERITIES.contains(&severity) {
            return None;
        }
        let (code, rest) = rest.split_once(']')?;
        Some(Self {
            mark: &line[..line.len() - rest.len()],
            code,
            message: rest.trim_start_matches([':', ' ']),
        })
    }
}

enum Line<'a> {
    Text(&'a str),
    Annotation(Annotation<'a>),
    Detail(&'a str),
}

fn lines(annotated: &str) -> impl Iterator<Item = Line<'_>> {
    let mut is_under_carets = false;
    annotated.lines().map(move |line| {
        let is_detail = is_under_carets && DETAILS.iter().any(|start| line.trim_start().starts_with(start));
        let annotation = Annotation::parse(line);
        is_under_carets = is_detail || annotation.is_some();
        match annotation {
            Some(annotation) => Line::Annotation(annotation),
            None if is_detail => Line::Detail(line.trim_start()),
            None => Line::Text(line),
        }
    })
}

pub(crate) fn annotations(annotated: &str) -> impl Iterator<Item = Annotation<'_>> {
    lines(annotated).filter_map(|line| match line {
        Line::Annotation(annotation) => Some(annotation),
        _ => None,
    })
}

/// The text as its author wrote it.
pub(crate) fn strip(annotated: &str) -> String {
    let text = |line| match line {
        Line::Text(text) => Some(format!("{text}\n")),
        _ => None,
    };
    lines(annotated).filter_map(text).collect()
}

/// The text with only the place, the severity and the code of each annotation.
pub(crate) fn without_wording(annotated: &str) -> String {
    let kept = |line| match line {
        Line::Text(text) | Line::Annotation(Annotation { mark: text, .. }) => Some(text),
        Line::Detail(detail) if detail.starts_with(EMPTY) || detail.starts_with(THROUGH) => Some(detail),
        Line::Detail(_) => None,
    };
    lines(annotated).filter_map(kept).map(|line| format!("{line}\n")).collect()
}

/// `text`, which ends in a line break, with each finding under the line where it starts.
pub(crate) fn annotate(text: &str, findings: &[Finding]) -> String {
    let mut annotated = String::new();
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        annotated += line;
        for finding in findings.iter().filter(|own| (start..start + line.len()).contains(&own.place.start)) {
            annotated += &describe(text, finding);
        }
        start += line.len();
    }
    assert_eq!(annotations(&annotated).count(), findings.len(), "a finding lies outside the text");
    annotated
}

fn describe(
    text: &str,
    Finding { place, severity, code, message, related, fixes, is_fix_safe }: &Finding,
) -> String {
    let marked = &text[place.clone()];
    let indent = " ".repeat(line_and_column(text, place.start).1 - 1);
    let carets = "^".repeat(marked.chars().take_while(|&c| c != '\n').count().max(1));
    let mut lines = vec![format!("{carets} {severity}[{code}]: {message}")];
    if marked.is_empty() {
        lines.push(EMPTY.to_owned());
    }
    if let Some((_, last_line)) = marked.rsplit_once('\n') {
        let (line, column) = line_and_column(text, place.end);
        lines.push(format!("{THROUGH}{line}:{}: `{last_line}`", column - 1));
    }
    for (place, label) in related {
        let label = label.as_ref().map(|label| format!(": {label}")).unwrap_or_default();
        lines.push(format!("= related {}{label}", cite(text, place)));
    }
    let safety = if *is_fix_safe { ", safe" } else { "" };
    lines.extend(fixes.iter().map(|fix| format!("= fix: `{fix}`{safety}")));
    lines.iter().map(|line| format!("{indent}{}\n", line.replace('\n', "⏎"))).collect()
}

fn cite(text: &str, place: &Range<usize>) -> String {
    let (line, column) = line_and_column(text, place.start);
    format!("{line}:{column}: `{}`", &text[place.clone()])
}

/// Both count from 1, and columns count characters.
fn line_and_column(text: &str, offset: usize) -> (usize, usize) {
    let before = &text[..offset];
    (before.matches('\n').count() + 1, before.chars().rev().take_while(|&c| c != '\n').count() + 1)
}
