//! The text of a reply that counts. Most of it is working, so it is lexed from its end, and only as far as is needed.

use super::reply::Reply;
use super::{Answer, Sought, cue, json, parts};
use crate::syntax::{Cursor, Piece, Token, tokenize_pieces};
use crate::{Settings, Span};

/// How many bytes of a reply are read at most.
const LONGEST: usize = 256 << 10;
/// Of a longer paragraph, only so many bytes before the place in question are read at first.
const LONGEST_LEAD: usize = 600;
/// How many places that only look marked are passed over.
const MOST_FALSE_CUES: usize = 16;

pub(super) struct Spoken<'r> {
    text: &'r str,
    pieces: Vec<Piece<'r>>,
    sought: Sought<'r>,
    settings: &'r Settings,
    /// Those from byte `lexed` on.
    tokens: Vec<Token<'r>>,
    lexed: usize,
    /// Whether that is inside a paragraph, where the tokens may be wrong for want of the markup before them.
    is_rough: bool,
}

/// What `span` covers of the pieces.
fn within<'a>(pieces: &[Piece<'a>], span: Span) -> Vec<Piece<'a>> {
    let cut = |piece: &Piece<'a>| Piece {
        span: Span::new(piece.span.start.max(span.start), piece.span.end.min(span.end)),
        ..*piece
    };
    pieces
        .iter()
        .filter(|piece| piece.span.end > span.start && piece.span.start < span.end)
        .map(cut)
        .collect()
}

impl<'r> Spoken<'r> {
    /// Calls `read` with the reply's text, or says why it has none.
    pub(super) fn read<T>(
        text: &str,
        sought: Sought<'_>,
        settings: &Settings,
        read: impl FnOnce(&mut Spoken<'_>) -> T,
    ) -> Result<T, Answer> {
        let mut pieces = settings.transcript.spoken(text);
        pieces.retain(|piece| piece.follows_break || piece.span.start < piece.span.end);
        let Some(last) = pieces.iter().rposition(|piece| !piece.span.of(text).trim().is_empty()) else {
            let is_empty = text.trim().is_empty();
            let why =
                if is_empty { "the reply is empty" } else { "the reply has nothing outside its reasoning" };
            return Err(Answer::missing(None, why));
        };
        let end = pieces[last].span;
        let object = json::object(text, end);
        let fields = object.as_ref().and_then(|object| json::pieces(text, object));
        let tokens = fields.as_ref().map(|fields| tokenize_pieces(text, fields, sought.letters()));
        let pieces = within(
            &pieces[..=last],
            Span::new(text.ceil_char_boundary(end.end.saturating_sub(LONGEST)), end.end),
        );
        let lexed = if tokens.is_some() { pieces[0].span.start } else { end.end };
        Ok(read(&mut Spoken {
            text,
            pieces,
            sought,
            settings,
            tokens: tokens.unwrap_or_default(),
            lexed,
            is_rough: false,
        }))
    }

    fn whole(&self) -> Span {
        self.pieces[0].span.to(self.pieces[self.pieces.len() - 1].span)
    }

    /// The first answer that `find` gives, going back from one box or marker to the next.
    pub(super) fn last_marked(&mut self, find: impl Fn(&Reply<'_>) -> Option<Answer>) -> Option<Answer> {
        if self.lexed == self.whole().start {
            return self.settle(find);
        }
        for _ in 0..MOST_FALSE_CUES {
            self.lex_from(self.cue_before(self.lexed)?, LONGEST_LEAD);
            if let Some(answer) = self.settle(&find) {
                return Some(answer);
            }
        }
        None
    }

    /// What `find` gives from the paragraph of the last digit on, if that is near the end.
    pub(super) fn at_end<T>(&mut self, find: impl Fn(&Reply<'_>) -> T) -> T {
        let (start, text) = (self.whole().start, self.whole().of(self.text).trim_end().as_bytes());
        let last_digit = text.iter().rev().take(LONGEST_LEAD).position(u8::is_ascii_digit).unwrap_or(0);
        self.lex_from(start + text.len().saturating_sub(last_digit + 1), LONGEST_LEAD);
        self.settle(find)
    }

    pub(super) fn as_list<T>(&mut self, find: impl Fn(&Reply<'_>) -> T) -> T {
        self.lex_from(self.whole().start, 0);
        parts::separate_unspaced_lists(self.text, &mut self.tokens, &self.settings.notation);
        self.settle(find)
    }

    fn cue_before(&self, end: usize) -> Option<usize> {
        self.pieces.iter().rev().filter(|piece| piece.span.start < end).find_map(|piece| {
            let span = Span::new(piece.span.start, piece.span.end.min(end));
            Some(span.start + cue::last_cue(span.of(self.text).as_bytes())?)
        })
    }

    /// What `find` gives once it no longer asks for a sentence before those that have been lexed.
    fn settle<T>(&mut self, find: impl Fn(&Reply<'_>) -> T) -> T {
        loop {
            let whole = self.whole();
            let unread = &self.text[whole.start..self.lexed];
            let mut reply = Reply::new(Cursor::new(self.text, &self.tokens), self.sought, self.settings);
            (reply.unread, reply.is_rough, reply.opening) = (unread, self.is_rough, self.pieces[0].span);
            let found = find(&reply);
            if !reply.wants_more.get() {
                return found;
            }
            let read = whole.end - self.lexed;
            let before = whole.start + unread.trim_end().len().saturating_sub(1);
            self.lex_from(
                before.min(self.lexed.saturating_sub(read / 2)).max(whole.start),
                LONGEST_LEAD + 2 * read,
            );
        }
    }

    /// Lexes from the start of the paragraph that byte `at` is in, if that lies within `reach`. Markup ends with its paragraph.
    fn lex_from(&mut self, at: usize, reach: usize) {
        let whole = self.whole();
        if at >= self.lexed {
            return;
        }
        let floor = self.text.floor_char_boundary(at.saturating_sub(reach)).max(whole.start);
        let is_spoken =
            |at: usize| self.pieces.iter().any(|piece| piece.span.start <= at && at < piece.span.end);
        let bytes = self.text.as_bytes();
        let starts_blank_line = |&at: &usize| {
            let rest = bytes[at + 1..].iter().find(|byte| !matches!(byte, b' ' | b'\t' | b'\r'));
            rest == Some(&b'\n') && is_spoken(at)
        };
        let blank_line =
            memchr::memrchr_iter(b'\n', &bytes[floor..at]).map(|at| floor + at).find(starts_blank_line);
        let start = blank_line.unwrap_or(floor);
        let end = if self.is_rough { whole.end } else { self.lexed };
        let mut tokens =
            tokenize_pieces(self.text, &within(&self.pieces, Span::new(start, end)), self.sought.letters());
        if !self.is_rough {
            tokens.pop_if(|last| last.is_break() && !self.tokens.is_empty());
            tokens.append(&mut self.tokens);
        }
        (self.tokens, self.lexed, self.is_rough) =
            (tokens, start, blank_line.is_none() && start > whole.start);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Dimension;
    use crate::answer::{closing, final_answer, marked};

    /// The replies of the case tables, five at a time, and with some of their marks taken out.
    fn replies() -> impl Iterator<Item = String> {
        let read = |name| {
            std::fs::read_to_string(format!("{}/../fixtures/cases/{name}.txt", env!("CARGO_MANIFEST_DIR")))
        };
        let table = ["answers", "evidence", "refusals"].map(|name| read(name).unwrap()).concat();
        let rows: Vec<String> =
            table.lines().filter_map(|row| Some(row.split(" ¦ ").nth(2)?.replace('⏎', "\n"))).collect();
        (0..12 * rows.len()).map(move |index| {
            let parts = [7, 11, 13, 17, 19]
                .map(|step| rows[(index * step + index / rows.len()) % rows.len()].as_str());
            let reply = parts.join(["\n\n", "\n", ".\n\n", ".\n"][index % 4]);
            reply.replacen("nswer", "", 2 * (index % 5)).replacen("boxed", "text", index % 7)
        })
    }

    #[test]
    fn lexing_from_the_end_changes_no_answer() {
        let settings = Settings::default();
        let sought = Sought { kinds: &[Dimension::POWER], ..Sought::default() };
        let shown = |answer: Answer| match answer {
            Answer::Value(value) => format!("{:?} {:?}", value.mention.quantity.span, value.basis),
            Answer::Hedge { why, .. } | Answer::Missing { why, .. } => why,
        };
        let differences: Vec<String> = replies()
            .filter_map(|reply| {
                let of_whole = Spoken::read(&reply, sought, &settings, |spoken| {
                    spoken.lex_from(spoken.whole().start, 0);
                    spoken.settle(|all| {
                        marked::marked_answer(all).unwrap_or_else(|| closing::closing_answer(all))
                    })
                });
                let (lazy, whole) = (shown(final_answer(&reply, sought, &settings)), shown(of_whole.ok()?));
                (lazy != whole).then(|| format!("{reply:?}\n{lazy}\n{whole}"))
            })
            .collect();
        assert!(differences.is_empty(), "{} differ:\n{}", differences.len(), differences.join("\n\n"));
    }
}
