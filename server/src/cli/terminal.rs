//! Standard output: JSON lines, or reports that point at the source. Colour follows the terminal
//! and `NO_COLOR`.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};

use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet};
use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use dimgrade_core::internal::{DiagnosticExt, Lines, is_unseen};
use dimgrade_core::{Diagnostic, Severity, Span};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use crate::files::Notice;
use crate::files::visible::{printable, printable_json, readable};

pub(super) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(super) const BAD: Style = AnsiColor::Red.on_default().bold();
const DOUBT: Style = AnsiColor::Yellow.on_default().bold();
pub(super) const STRONG: Style = Style::new().bold();

pub(super) fn severity_style(severity: Severity) -> Style {
    match severity {
        Severity::Error => BAD,
        Severity::Warning => DOUBT,
        Severity::Hint => GOOD,
    }
}

/// How many bytes of a long line are shown on each side of a place.
const CONTEXT: usize = 1000;

pub(super) struct Terminal {
    out: BufWriter<StdoutLock<'static>>,
    has_colour: bool,
    /// Whether the command has work to finish once nobody reads its output, as after `| head`.
    pub outlasts_reader: bool,
}

/// A text that reports point into.
pub(super) struct Source<'a> {
    name: Option<String>,
    text: &'a str,
    pub lines: Lines<'a>,
}

impl<'a> Source<'a> {
    pub(super) fn new(name: Option<&str>, text: &'a str) -> Self {
        Self { name: name.map(printable), text, lines: Lines::new(text) }
    }
}

/// What a report says about a place.
pub(super) struct Remark<'a> {
    pub level: Level<'a>,
    pub code: Option<&'a str>,
    pub message: &'a str,
    pub hint: Option<&'a str>,
    pub span: Span,
    pub related: Vec<(Span, &'a str)>,
}

impl<'a> From<&'a Diagnostic> for Remark<'a> {
    fn from(fault: &'a Diagnostic) -> Self {
        let level = match fault.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Hint => Level::HELP.with_name("hint"),
        };
        Self {
            level,
            code: Some(fault.code.as_str()),
            message: &fault.message,
            hint: None,
            span: fault.span,
            related: fault.related_places(),
        }
    }
}

/// The line of a place, or as much of a long one as is shown, with each of the `related` places that it holds.
fn excerpt<'a>(
    (span, kind, label): (Span, AnnotationKind, Option<&'a str>),
    related: &mut Vec<(Span, &'a str)>,
    source: &'a Source<'_>,
) -> Vec<Element<'a>> {
    let Source { name, text, lines } = source;
    let line_start = lines.line_start(span.start);
    let start = text.ceil_char_boundary(span.start.saturating_sub(CONTEXT)).max(line_start);
    // A comment that is to go takes the end of its line along.
    let length = span.of(text).trim_end_matches(['\n', '\r']).len();
    let marked = text.floor_char_boundary(span.start + CONTEXT.min(length));
    let after = &text[marked..text.floor_char_boundary(marked + CONTEXT)];
    let end = marked + after.find(['\n', '\r']).unwrap_or(after.len());
    // The renderer would count columns from the cut.
    let origin = name
        .as_deref()
        .filter(|_| start > line_start)
        .map(|name| Origin::path(name).line(lines.line(start)).char_column(lines.column(span.start)));
    // The renderer makes ASCII controls visible. The stand-ins for the others take as many bytes as they do.
    let stand_in = |c: char| match c.len_utf8() {
        2 if is_unseen(c) => '¿',
        3 if is_unseen(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    let shown: String = text[start..end].chars().map(stand_in).collect();
    let beside = related
        .extract_if(.., |(own, _)| start <= own.start && own.end <= end)
        .map(|(own, label)| AnnotationKind::Context.span(own.start - start..own.end - start).label(label));
    let snippet = Snippet::source(shown)
        .line_start(lines.line(start))
        .path(name.as_deref().filter(|_| origin.is_none()))
        .annotation(kind.span(span.start - start..marked - start).label(label))
        .annotations(beside);
    origin.map(Element::from).into_iter().chain([snippet.into()]).collect()
}

fn render(remark: &Remark<'_>, source: &Source<'_>, has_colour: bool) -> String {
    let mut related = remark.related.clone();
    let mut excerpts = excerpt((remark.span, AnnotationKind::Primary, None), &mut related, source);
    related.sort_by_key(|(span, _)| std::cmp::Reverse(span.start));
    while let Some((span, label)) = related.pop() {
        excerpts.extend(excerpt((span, AnnotationKind::Context, Some(label)), &mut related, source));
    }
    let title = remark.level.clone().primary_title(printable(remark.message));
    let title = remark.code.into_iter().fold(title, |title, code| title.id(code));
    let hint = remark.hint.map(|hint| Level::HELP.with_name("hint").message(printable(hint)));
    let renderer = if has_colour { Renderer::styled().help(GOOD) } else { Renderer::plain() };
    renderer.render(&[Group::with_title(title).elements(excerpts).elements(hint)])
}

impl Terminal {
    pub(super) fn new() -> Self {
        let has_colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        Self { out: BufWriter::new(io::stdout().lock()), has_colour, outlasts_reader: false }
    }

    fn settled(&self, outcome: io::Result<()>) -> io::Result<()> {
        outcome.or_else(|error| {
            if self.outlasts_reader && error.kind() == io::ErrorKind::BrokenPipe {
                Ok(())
            } else {
                Err(error)
            }
        })
    }

    pub(super) fn styled(&self, style: Style, text: impl Display) -> String {
        if self.has_colour { format!("{style}{text}{style:#}") } else { text.to_string() }
    }

    pub(super) fn line(&mut self, text: impl Display) -> io::Result<()> {
        let outcome = writeln!(self.out, "{text}");
        self.settled(outcome)
    }

    /// Users' text as it is, for another program. Only a terminal gets its controls spelled out.
    pub(super) fn text(&mut self, bytes: &[u8]) -> io::Result<()> {
        let outcome = match io::stdout().is_terminal() {
            true => self.out.write_all(readable(&String::from_utf8_lossy(bytes)).as_bytes()),
            false => self.out.write_all(bytes),
        };
        self.settled(outcome)
    }

    pub(super) fn json(&mut self, row: &impl Serialize) -> io::Result<()> {
        self.line(printable_json(&serde_json::to_string(row)?))
    }

    pub(super) fn remark(&mut self, remark: &Remark<'_>, source: &Source<'_>) -> io::Result<()> {
        self.line(render(remark, source, self.has_colour) + "\n")
    }

    pub(super) fn flush(&mut self) -> io::Result<()> {
        let outcome = self.out.flush();
        self.settled(outcome)
    }
}

/// If standard error is closed, there is nobody left to tell.
pub(super) fn report_error(error: &impl Display) {
    writeln!(anstream::stderr(), "{BAD}error{BAD:#}: {}", printable(&error.to_string())).ok();
}

pub(super) fn report_warning(warning: &impl Display) {
    writeln!(anstream::stderr(), "{DOUBT}warning{DOUBT:#}: {}", printable(&warning.to_string())).ok();
}

pub(super) fn report_line(line: &str) {
    writeln!(anstream::stderr(), "{line}").ok();
}

pub(super) fn report_note(note: &str) {
    writeln!(anstream::stderr(), "{STRONG}note{STRONG:#}: {}", printable(note)).ok();
}

pub(super) fn report(notice: Notice<'_>) {
    match notice {
        Notice::Warning(warning) => report_warning(&warning),
        Notice::Error(error) => report_error(&error),
        Notice::Fault { fault, path, text } => report_in(fault, &Source::new(path.to_str(), text)),
    }
}

/// A bar on standard error, if that is a terminal. It is cleared when it is dropped.
pub(super) fn progress_bar(template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the templates are valid");
    ProgressBar::new(0).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// Shows on standard error what is wrong with an argument.
pub(super) fn report_fault(fault: &Diagnostic, argument: &str) {
    report_in(fault, &Source::new(None, argument));
}

fn report_in(fault: &Diagnostic, source: &Source<'_>) {
    writeln!(anstream::stderr(), "{}", render(&fault.into(), source, true)).ok();
}
