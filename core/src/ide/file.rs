//! A file as the features see it, and its stretches: all of its text, its cells, or the fields of its rows.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::LONGEST_TEXT;
use super::stretch::{Origin, Stretch};
use crate::check::{Analysis, Input, Manuscript, Memo, Question};
use crate::record::Rows;
use crate::syntax::{Markup, Preamble};
use crate::{Format, Problem, Record, Settings, Span, Text};

/// The rest of the document that a text is part of.
#[derive(Default)]
pub struct Surroundings {
    /// The cells of its notebook before it.
    pub cells_before: Vec<String>,
    /// Those after it.
    pub cells_after: Vec<String>,
    /// The other files, in their order.
    pub inputs: Vec<Input>,
}

/// What a file holds, with whatever that needs from other files.
pub enum Content<'a> {
    /// A document, or one cell of a notebook.
    Prose {
        /// What it is written in.
        markup: Markup,
        /// What other files define for it.
        preamble: Preamble,
        /// What it shares its symbols with.
        around: Surroundings,
    },
    /// A Jupyter notebook as it is stored, with what other files define for it.
    Notebook(Preamble),
    /// One reply.
    Reply {
        /// All but the line that names its problem.
        body: Text<'a>,
        /// That problem, if it was found.
        problem: Option<Arc<Problem>>,
    },
    /// Problems or replies.
    Rows {
        /// What they are written in.
        format: Format,
        /// All of them.
        rows: Vec<Result<Record<'a>, crate::Diagnostic>>,
        /// Finds the problem of a reply's row.
        problem_of: &'a dyn Fn(&Record<'_>) -> Option<Arc<Problem>>,
    },
    /// A `dimgrade.toml`.
    Settings,
    /// Templates of problems.
    Templates,
}

/// A file, ready to be asked about. Offsets and spans count bytes of its text.
pub struct OpenFile<'a> {
    /// All of it.
    pub text: &'a str,
    /// What that holds.
    pub content: Content<'a>,
    /// Those that hold where it lies.
    pub settings: &'a Settings,
    /// The work that is kept from its last version.
    pub memo: &'a Memo,
}

/// The line that `offset` is on, without its end.
pub fn line_at(text: &str, offset: usize) -> Span {
    Span::new(crate::syntax::line_start(text, offset), crate::syntax::line_end(text, offset))
}

/// What `read` makes of a text that has no definitions but its own.
fn analyse<T>(
    text: &str,
    markup: Markup,
    settings: &Settings,
    question: Option<Question<'_>>,
    memo: &Memo,
    read: impl FnOnce(&Analysis<'_>) -> T,
) -> T {
    let parsed = memo.documents(&[text], markup, &Preamble::default());
    read(&Manuscript::new(&parsed, settings, memo).replying_to(question).analysis(0))
}

/// Every feature reads a reply here: as Markdown, under its problem's settings, and with its question's givens.
pub(super) fn read_reply<T>(
    reply: &Text<'_>,
    problem: Option<&Problem>,
    nearby: &Settings,
    memo: &Memo,
    read: impl FnOnce(Stretch<'_>) -> T,
) -> T {
    let settings = &problem.map_or_else(|| nearby.clone(), |problem| problem.settings_for_reply(nearby));
    let question = || problem.and_then(Problem::question).unwrap_or("").to_owned();
    analyse(reply.as_str(), Markup::Markdown, settings, Some(&question), memo, |analysis| {
        read(Stretch { origin: Origin::Text(reply), analysis, field: None, problem })
    })
}

impl OpenFile<'_> {
    pub(super) fn whole(&self) -> Span {
        Span::new(0, self.text.len())
    }

    /// Whether it is an author's own running text.
    pub(super) fn is_prose(&self) -> bool {
        matches!(self.content, Content::Prose { .. } | Content::Notebook(_))
    }

    pub(super) fn is_too_long(&self) -> bool {
        matches!(self.content, Content::Prose { .. } | Content::Reply { .. })
            && self.text.len() > LONGEST_TEXT
    }

    /// What `read` makes of the stretch at `offset`. It is given that offset within the stretch's text.
    pub(super) fn read_stretch<T>(
        &self,
        offset: usize,
        read: impl Fn(&Stretch<'_>, usize) -> Option<T>,
    ) -> Option<T> {
        let cursor = Span::new(offset, offset);
        let found = self.read_stretches(cursor, |stretch| read(stretch, stretch.part(cursor).start));
        found.into_iter().flatten().next()
    }

    /// What `read` makes of each stretch that meets `span`.
    pub(super) fn read_stretches<T>(&self, span: Span, mut read: impl FnMut(&Stretch<'_>) -> T) -> Vec<T> {
        let Self { text, settings, memo, .. } = *self;
        match &self.content {
            _ if self.is_too_long() => Vec::new(),
            Content::Prose {
                markup,
                preamble,
                around: Surroundings { cells_before, cells_after, inputs },
            } => {
                let (before, after) =
                    (cells_before.iter().map(String::as_str), cells_after.iter().map(String::as_str));
                let texts: Vec<&str> = before.chain([text]).chain(after).collect();
                let parsed = memo.documents(&texts, *markup, preamble);
                let manuscript = Manuscript::new(&parsed, settings, memo).among(inputs);
                let analysis = manuscript.analysis(cells_before.len());
                vec![read(&Stretch::of(Origin::Text(&Text::plain(text, 0)), &analysis))]
            }
            Content::Notebook(preamble) => {
                let cells = memo.markdown_cells(text).unwrap_or_default();
                let texts: Vec<&str> = cells.iter().map(|cell| &*cell.text).collect();
                let parsed = memo.documents(&texts, Markup::Markdown, preamble);
                let manuscript = Manuscript::new(&parsed, settings, memo);
                let near = cells.iter().zip(0..).filter(|(cell, _)| {
                    span == self.whole()
                        || cell.span.meets(span) && cell.locate(Span::new(0, cell.text.len())).meets(span)
                });
                near.map(|(cell, own)| read(&Stretch::of(Origin::Cell(cell), &manuscript.analysis(own))))
                    .collect()
            }
            Content::Reply { body, .. } if !body.span().meets(span) => Vec::new(),
            Content::Reply { body, problem } => {
                vec![read_reply(body, problem.as_deref(), settings, memo, |stretch| read(&stretch))]
            }
            Content::Rows { rows, .. } if is_half_typed(rows, span) => {
                vec![self.read_as_it_stands(line_at(text, span.start).to(line_at(text, span.end)), read)]
            }
            Content::Rows { rows, problem_of, .. } => read_fields(rows, span, settings, problem_of, read),
            Content::Settings | Content::Templates => vec![self.read_as_it_stands(self.whole(), read)],
        }
    }

    fn read_as_it_stands<T>(&self, part: Span, read: impl FnOnce(&Stretch<'_>) -> T) -> T {
        let text = Text::plain(part.of(self.text), part.start);
        analyse(text.as_str(), Markup::Chat, self.settings, None, &Memo::default(), |analysis| {
            read(&Stretch::of(Origin::Text(&text), analysis))
        })
    }
}

fn is_half_typed(rows: &Rows<'_>, span: Span) -> bool {
    rows.iter().any(Result::is_err) && !rows.iter().flatten().any(|record| record.span().meets(span))
}

/// What `read` makes of each field that meets `span`.
fn read_fields<T>(
    rows: &Rows<'_>,
    span: Span,
    nearby: &Settings,
    problem_of: &dyn Fn(&Record<'_>) -> Option<Arc<Problem>>,
    mut read: impl FnMut(&Stretch<'_>) -> T,
) -> Vec<T> {
    let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
    for record in rows.iter().flatten() {
        for (name, text) in record.texts() {
            // Fields above TOML's `[[problem]]` tables are part of each.
            if !text.span().meets(span) || !seen.insert(text.span()) {
                continue;
            }
            let (field, memo) = (Some((record, name)), &Memo::default());
            found.push(if name == "reply" {
                read_reply(text, problem_of(record).as_deref(), nearby, memo, |own| {
                    read(&Stretch { field, ..own })
                })
            } else {
                analyse(
                    text.as_str(),
                    Markup::Chat,
                    &Problem::settings_in(record, nearby),
                    None,
                    memo,
                    |analysis| read(&Stretch { field, ..Stretch::of(Origin::Text(text), analysis) }),
                )
            });
        }
    }
    found
}
