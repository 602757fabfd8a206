//! The page's editor counts UTF-16 units, and one for any line end. The core counts bytes.

use dimgrade_core::Span;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// A stretch of a text, as the editor counts.
#[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
pub struct Range {
    pub from: usize,
    pub to: usize,
}

#[derive(Serialize, Deserialize, Tsify)]
pub struct Change {
    #[serde(flatten)]
    pub range: Range,
    pub insert: String,
}

/// Both counts, after each character that they count differently.
pub(crate) struct Offsets(Vec<(usize, usize)>);

impl Offsets {
    pub(crate) fn of(text: &str) -> Self {
        let mut marks = vec![(0, 0)];
        let uneven = text.char_indices().filter_map(|(at, c)| match c {
            '\r' if text[at..].starts_with("\r\n") => Some((at, 2, 1)),
            _ => (!c.is_ascii()).then(|| (at, c.len_utf8(), c.len_utf16())),
        });
        for (at, bytes, units) in uneven {
            let (byte, unit) = marks[marks.len() - 1];
            marks.push((at + bytes, unit + at - byte + units));
        }
        Self(marks)
    }

    pub(crate) fn range(&self, span: Span) -> Range {
        let [from, to] = [span.start, span.end].map(|offset| {
            let (byte, unit) = self.0[self.0.partition_point(|&(byte, _)| byte <= offset) - 1];
            unit + offset - byte
        });
        Range { from, to }
    }

    pub(crate) fn span(&self, range: Range, text: &str) -> Span {
        let [start, end] = [range.from, range.to].map(|offset| {
            let (byte, unit) = self.0[self.0.partition_point(|&(_, unit)| unit <= offset) - 1];
            text.floor_char_boundary(byte + offset - unit)
        });
        Span::new(start, end.max(start))
    }
}

/// `text` after the editor's changes, which are in order. New lines end as its first does, and the others as they did.
pub(crate) fn changed(text: &str, changes: &[Change]) -> String {
    let first = text.find(['\r', '\n']).map_or("\n", |at| &text[at..]);
    let ending = ["\r\n", "\r"].into_iter().find(|ending| first.starts_with(ending)).unwrap_or("\n");
    let (offsets, mut new, mut done) = (Offsets::of(text), String::with_capacity(text.len()), 0);
    let mut add = |piece: &str| {
        // Two line ends must not become one.
        new.extend((new.ends_with('\r') && piece.starts_with('\n')).then_some('\n'));
        new += piece;
    };
    for Change { range, insert } in changes {
        let span = offsets.span(*range, text);
        add(&text[done..span.start.max(done)]);
        add(&insert.replace('\n', ending));
        done = span.end.max(done);
    }
    add(&text[done..]);
    new
}
