//! Diagnostics and verdicts as the protocol's types.

use std::sync::OnceLock;

use dimgrade_core::internal::{CODES, DiagnosticExt, MOST_DIAGNOSTICS, counted};
use dimgrade_core::{Code, Severity, Span, Verdict};
use lsp_types::{
    CodeDescription, Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, Location, MessageType,
    NumberOrString, Url,
};
use ropey::Rope;

use super::positions;
use super::state::Snapshot;
use crate::files::visible::readable;
use crate::grading::{Graded, Outcome};
use crate::workspace::pages::page_file;

fn diagnostic(
    text: &Rope,
    span: Span,
    severity: DiagnosticSeverity,
    code: &str,
    message: String,
) -> Diagnostic {
    Diagnostic {
        range: positions::range(text, span),
        severity: Some(severity),
        code: Some(NumberOrString::String(code.to_owned())),
        source: Some("dimgrade".to_owned()),
        message: readable(&message).into(),
        ..Diagnostic::default()
    }
}

/// The page of a code, which is written the first time that it is linked to.
fn link(code: Code) -> Option<CodeDescription> {
    static PAGES: [OnceLock<Option<Url>>; CODES.len()] = [const { OnceLock::new() }; CODES.len()];
    let page = PAGES[CODES.iter().position(|own| *own == code)?].get_or_init(|| {
        let file = page_file(code).inspect_err(|error| tracing::debug!(%error, "no page to link to"));
        Url::from_file_path(file.ok()?).ok()
    });
    Some(CodeDescription { href: page.clone()? })
}

pub(super) fn fault(uri: &Url, snapshot: &Snapshot, fault: dimgrade_core::Diagnostic) -> Diagnostic {
    let text = &snapshot.buffer.text;
    let severity = match fault.severity {
        Severity::Error => DiagnosticSeverity::ERROR,
        Severity::Warning => DiagnosticSeverity::WARNING,
        Severity::Hint => DiagnosticSeverity::HINT,
    };
    let related = |(span, label): (Span, &str)| DiagnosticRelatedInformation {
        location: Location::new(uri.clone(), positions::range(text, span)),
        message: readable(label).into(),
    };
    let related: Vec<_> = fault.related_places().into_iter().map(related).collect();
    Diagnostic {
        code_description: snapshot.takes.code_links.then(|| link(fault.code)).flatten(),
        related_information: (snapshot.takes.related_places && !related.is_empty()).then_some(related),
        ..diagnostic(text, fault.span, severity, fault.code.as_str(), fault.message)
    }
}

fn sentence(graded: &Graded) -> String {
    match &graded.outcome {
        Outcome::Grade(grade) if let Some(doubt) = &graded.doubt => {
            format!("{}, for you to review: {doubt}", grade.verdict)
        }
        Outcome::Grade(grade) => {
            let hint = grade.hint.as_ref().map(|hint| format!("\nhint: {hint}"));
            format!("{}: {}{}", grade.verdict, grade.why, hint.unwrap_or_default())
        }
        Outcome::Error { error, .. } => error.clone(),
    }
}

fn code(graded: &Graded) -> &'static str {
    graded.verdict().map_or(Code::ProblemInvalid.as_str(), Verdict::as_str)
}

/// The faults of a document, and its verdicts: of many, those that are not correct.
/// A verdict replaces the fault that it repeats.
pub(super) fn diagnostics(
    uri: &Url,
    snapshot: &Snapshot,
    faults: Vec<dimgrade_core::Diagnostic>,
    grades: &[Graded],
) -> Vec<Diagnostic> {
    let shown: Vec<&Graded> = grades.iter().take(MOST_DIAGNOSTICS).collect();
    let is_repeated = |fault: &dimgrade_core::Diagnostic| {
        let from = shown.partition_point(|graded| graded.place.end <= fault.span.start);
        shown
            .get(from)
            .is_some_and(|graded| graded.place.overlaps(fault.span) && code(graded) == fault.code.as_str())
    };
    let verdicts = shown.iter().map(|graded| {
        let severity = match graded.doubt {
            Some(_) => DiagnosticSeverity::WARNING,
            None if graded.is_correct() => DiagnosticSeverity::INFORMATION,
            None => DiagnosticSeverity::ERROR,
        };
        let whose = graded
            .model
            .as_ref()
            .map(|model| format!("{model}, {}: ", graded.id.as_deref().unwrap_or("no id")));
        diagnostic(
            &snapshot.buffer.text,
            graded.place,
            severity,
            code(graded),
            whose.unwrap_or_default() + &sentence(graded),
        )
    });
    faults
        .into_iter()
        .filter(|found| !is_repeated(found))
        .map(|found| fault(uri, snapshot, found))
        .chain(verdicts)
        .collect()
}

/// The message that follows a grading: the sentence for one reply, and the counts for many.
pub(super) fn grading_message(grades: &[&Graded]) -> (MessageType, String) {
    let count = |verdict: Option<Verdict>| grades.iter().filter(|graded| graded.verdict() == verdict).count();
    match grades {
        [] => (MessageType::INFO, "found no replies in the workspace's folders or the open files".to_owned()),
        [graded] if graded.verdict().is_none() => (MessageType::ERROR, sentence(graded)),
        [graded] => (
            if graded.is_correct() { MessageType::INFO } else { MessageType::WARNING },
            sentence(graded).replace('\n', "; "),
        ),
        _ => {
            let wrong = Verdict::ALL.into_iter().rev().skip(1).map(|verdict| (count(Some(verdict)), verdict));
            let mut rest: Vec<String> = wrong
                .filter(|(count, _)| *count > 0)
                .map(|(count, verdict)| format!("{count} {verdict}"))
                .collect();
            rest.extend(
                (count(None) > 0).then(|| format!("{} could not be graded", counted(count(None), "row"))),
            );
            let rest = if rest.is_empty() { String::new() } else { format!("; {}", rest.join(", ")) };
            (
                MessageType::INFO,
                format!(
                    "{} of {} replies are correct{rest}",
                    count(Some(Verdict::Correct)),
                    grades.len() - count(None)
                ),
            )
        }
    }
}

/// Text for a message or a title, which VS Code would otherwise search for `[label](target)` and `$(icon)`.
pub(super) fn inert(text: &str) -> String {
    readable(text).replace("](", "] (").replace("$(", "$ (")
}
