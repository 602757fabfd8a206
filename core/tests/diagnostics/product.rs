//! Every call into the core, made as the `dimgrade` program makes it for a file that stands alone.

use std::ops::Range;
use std::sync::Arc;

use dimgrade_core::internal::{
    CODES, Content, Ids, Markup, Memo, OpenFile, Preamble, ReplyFile, check_row, finished, read_settings,
    stem, unsilenced_in_toml,
};
use dimgrade_core::{Diagnostic, Format, Problem, Record, Settings, Span};

/// A file to check, and the files beside it.
#[derive(Clone, Copy, Default)]
pub(crate) struct File<'a> {
    /// Its ending tells the kind of file.
    pub name: &'a str,
    pub text: &'a str,
    /// The text of a `dimgrade.toml`.
    pub settings: &'a str,
    /// For a reply, its problem in TOML.
    pub problem: Option<&'a str>,
}

/// A diagnostic, in types that do not change when the core's do.
pub(crate) struct Finding {
    pub place: Range<usize>,
    pub severity: &'static str,
    pub code: &'static str,
    pub message: String,
    /// Each with what it shows, if it is evidence.
    pub related: Vec<(Range<usize>, Option<String>)>,
    pub fixes: Vec<String>,
    pub is_fix_safe: bool,
}

/// In the order of their places.
pub(crate) fn findings(file: File<'_>) -> Vec<Finding> {
    let settings =
        read_settings(file.settings, &Settings::default()).expect("the case's settings are faulty");
    let found = finished(diagnostics(file, &settings), &Ok(settings));
    let finding = |fault: Diagnostic| Finding {
        place: fault.span.start..fault.span.end,
        severity: fault.severity.as_str(),
        code: fault.code.as_str(),
        message: fault.message,
        related: match fault.evidence.is_empty() {
            true => fault.related.into_iter().map(|span| (span.into(), None)).collect(),
            false => fault.evidence.into_iter().map(|(span, label)| (span.into(), Some(label))).collect(),
        },
        fixes: fault.fixes,
        is_fix_safe: fault.is_fix_safe,
    };
    found.into_iter().map(finding).collect()
}

pub(crate) fn codes() -> Vec<String> {
    CODES.map(|code| code.as_str().to_owned()).into()
}

/// The document after the update that is offered at `offset`, or why there is none.
pub(crate) fn updated(File { name, text, .. }: File<'_>, offset: usize) -> Result<String, String> {
    let (content, settings) = (prose(name.split_once('.').unwrap().1).unwrap(), &Settings::default());
    let actions =
        OpenFile { text, content, settings, memo: &Memo::default() }.actions(Span::new(offset, offset), &[]);
    let update = actions
        .into_iter()
        .find(|action| action.title.starts_with("Update"))
        .ok_or("no update is offered")?;
    let mut text = text.to_owned();
    update.changes.iter().rev().for_each(|(span, new)| text.replace_range(span.start..span.end, new));
    update.obstacle.map_or(Ok(text), Err)
}

fn prose(ending: &str) -> Option<Content<'static>> {
    let markup = match ending {
        "md" => Markup::Markdown,
        "mdx" => Markup::Mdx,
        "tex" => Markup::Latex,
        "typ" => Markup::Typst,
        "rst" => Markup::Rst,
        "txt" => Markup::Plain,
        _ => return None,
    };
    Some(Content::Prose { markup, preamble: Preamble::default(), around: Default::default() })
}

fn diagnostics(File { name, text, problem, .. }: File<'_>, settings: &Settings) -> Vec<Diagnostic> {
    let content = match name.split_once('.').unwrap().1 {
        ending if let Some(prose) = prose(ending) => prose,
        "ipynb" => Content::Notebook(Preamble::default()),
        "reply.md" => Content::Reply {
            body: ReplyFile::new(text).body,
            problem: problem.map(|toml| read_problem(toml, settings).into()),
        },
        "dimgrade.toml" => return read_settings(text, settings).err().into_iter().collect(),
        ending => {
            return in_rows(
                name,
                text,
                Format::of_extension(ending).expect("no such kind of file"),
                settings,
            );
        }
    };
    OpenFile { text, content, settings, memo: &Memo::default() }.faults_near(Span::new(0, text.len()))
}

fn read_problem(toml: &str, settings: &Settings) -> Problem {
    let row = Record::read_all(toml, Format::Toml).remove(0);
    row.and_then(|row| Problem::from_record(&row, settings)).expect("the case's problem is faulty")
}

fn in_rows(name: &str, text: &str, format: Format, settings: &Settings) -> Vec<Diagnostic> {
    let rows = Record::read_all(text, format);
    let mut ids = Ids::for_rows(stem(name), &rows);
    let mut found: Vec<Diagnostic> = rows.iter().filter_map(|row| row.as_ref().err().cloned()).collect();
    for row in rows.iter().flatten() {
        found.extend(check_row(row, settings, |row| Problem::from_record(row, settings).ok().map(Arc::new)));
        if !row.has("reply") {
            found.extend(ids.next(row).1);
        }
    }
    if format == Format::Toml { unsilenced_in_toml(found, text, true) } else { found }
}
