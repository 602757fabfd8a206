//! The comments `dimgrade: ignore[CODE]`, `dimgrade: off` and `dimgrade: on`.

use super::declarations::{WORD, entries};
use crate::syntax::{Document, Markup};
use crate::{Code, Span};

/// One comment that silences findings.
pub(crate) struct Silence {
    /// From its opener to its closer, or else to the end of its line.
    pub comment: Span,
    /// Each that it names. With none, it silences all.
    pub codes: Vec<Span>,
    /// The line or the stretch that it holds for.
    pub reach: Span,
    pub is_stretch: bool,
    pub stands_alone: bool,
    /// Whether its author has written more in it, such as a reason.
    pub has_remark: bool,
}

impl Silence {
    /// Only a comment that names `ignore_unused` silences that, since any other would excuse itself.
    pub(crate) fn names(&self, code: Code, source: &str) -> bool {
        self.codes.is_empty() && code != Code::IgnoreUnused
            || self.codes.iter().any(|own| own.of(source) == code.as_str())
    }
}

/// Those of one text.
#[derive(Default)]
pub(crate) struct Silences {
    /// In the order of their reaches.
    lines: Vec<Silence>,
    stretches: Vec<Silence>,
}

/// The comment whose first word is at `at`, with its verb. It reaches over its own line.
fn comment_at<'d>(document: &Document<'d>, at: usize) -> Option<(&'d str, Silence)> {
    let (source, line) = (document.source, document.line_at(at));
    let lead = source[line.start..at].trim_end();
    let mut kinds = document.markup.comments().iter();
    let (before, closer) = kinds.find_map(|(opener, closer)| Some((lead.strip_suffix(opener)?, *closer)))?;
    let rest = source[at + WORD.len()..line.end].trim_start();
    let (verb, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len()));
    let brackets = rest.trim_start().strip_prefix('[').and_then(|inside| inside.split_once(']'));
    let (list, after) = brackets.unwrap_or(("", rest));
    let list_end = line.end - after.len() - 1;
    let codes = entries(source, Span::new(list_end - list.len(), list_end));
    let closed = after.split_once(closer).filter(|_| !closer.is_empty());
    let (remark, outside) = closed.unwrap_or((after, ""));
    let silence = Silence {
        comment: Span::new(line.start + before.len(), line.end - outside.len()),
        codes: codes.filter(|code| code.start < code.end).collect(),
        reach: line,
        is_stretch: false,
        stands_alone: before.trim_matches([' ', '\t', '>', '%', '\u{FEFF}']).is_empty(),
        has_remark: !remark.trim().is_empty() || closed.is_none() && !closer.is_empty(),
    };
    Some((verb, silence))
}

impl Silences {
    pub(crate) fn of(document: &Document<'_>) -> Self {
        let (source, mut silences, mut closed) = (document.source, Self::default(), 0);
        let places = memchr::memmem::find_iter(source.as_bytes(), WORD);
        for at in places.filter(|&at| !document.is_code_before(at)) {
            match comment_at(document, at) {
                Some(("ignore", own)) if own.stands_alone => {
                    silences.lines.push(Silence { reach: next_line(document, own.reach), ..own })
                }
                Some(("ignore", own)) => silences.lines.push(own),
                Some(("off", own)) => silences.stretches.push(Silence {
                    reach: Span::new(at, source.len()),
                    is_stretch: true,
                    ..own
                }),
                Some(("on", _)) => {
                    silences.stretches[closed..].iter_mut().for_each(|open| open.reach.end = at);
                    closed = silences.stretches.len();
                }
                _ => {}
            }
        }
        silences
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &Silence> {
        self.lines.iter().chain(&self.stretches)
    }

    /// Those that hold at a finding's place, for whichever codes.
    pub(crate) fn at(&self, span: Span) -> impl Iterator<Item = &Silence> {
        let [lines, stretches] =
            [(&self.lines, span.end), (&self.stretches, span.start)].map(|(all, last)| {
                let near = &all[all.partition_point(|own| own.reach.end < span.start)..];
                near.iter().take_while(move |own| own.reach.start <= last)
            });
        lines.chain(stretches)
    }
}

/// The next line that has more than another such comment. In reStructuredText, where no comment can stand
/// inside a paragraph, all of its paragraph.
fn next_line(document: &Document<'_>, mut line: Span) -> Span {
    const MOST_LINES: usize = 10;
    let source = document.source;
    for _ in 0..MOST_LINES {
        line = document.line_at(source.len() - source[line.end..].trim_start().len());
        let text = line.of(source).trim_start_matches([' ', '\t', '>']);
        let is_comment = document.markup.comments().iter().any(|(opener, _)| text.starts_with(opener));
        if !(is_comment && text.contains(WORD)) {
            break;
        }
    }
    let block = document.block_at(line.end).filter(|_| document.markup == Markup::Rst);
    block.map_or(line, |index| Span::new(line.start, document.blocks()[index].span.end.max(line.end)))
}
