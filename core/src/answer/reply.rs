//! The last sentences of a reply, or all of them.

use std::cell::Cell;
use std::ops::Range;

use super::grammar::{Evidence, Grammar, Misfit, Parsed, Stated};
use super::sentences::{may_go_on, sentences};
use super::{Answer, Sought};
use crate::syntax::{Cursor, Kind};
use crate::{Settings, Span};

pub(super) struct Reply<'r> {
    pub text: Cursor<'r>,
    pub sought: Sought<'r>,
    pub settings: &'r Settings,
    /// The text before the tokens, and whether it ends inside a paragraph.
    pub unread: &'r str,
    pub is_rough: bool,
    /// The first stretch of the reply.
    pub opening: Span,
    sentences: Vec<Range<usize>>,
    /// Whether the search must run again, with more of the text before these sentences.
    pub wants_more: Cell<bool>,
}

impl<'r> Reply<'r> {
    pub(super) fn new(text: Cursor<'r>, sought: Sought<'r>, settings: &'r Settings) -> Self {
        let sentences = sentences(text, &settings.notation);
        Self {
            text,
            sought,
            settings,
            sentences,
            unread: "",
            is_rough: false,
            opening: Span::default(),
            wants_more: Cell::new(false),
        }
    }

    pub(super) fn ask_for_more_if(&self, is_needed: bool) {
        self.wants_more.set(self.wants_more.get() || (is_needed && !self.unread.is_empty()));
    }

    pub(super) fn count(&self) -> usize {
        self.sentences.len()
    }

    /// A cursor at the start of a sentence, with nothing to see beyond it.
    pub(super) fn sentence(&self, index: usize) -> Cursor<'r> {
        self.within(self.sentences[index].clone())
    }

    pub(super) fn within(&self, tokens: Range<usize>) -> Cursor<'r> {
        self.text.until(tokens.end).moved_to(tokens.start)
    }

    /// The sentences from token `start` on, with their indices. The first may be the rest of one.
    pub(super) fn sentences_from(&self, start: usize) -> impl Iterator<Item = (usize, Cursor<'r>)> + Clone {
        (self.sentence_at(start)..self.count())
            .map(move |index| (index, self.sentence(index).moved_to(start.max(self.sentences[index].start))))
    }

    /// The index of the sentence that has token `at`, or else of the next. It may be past the last.
    pub(super) fn sentence_at(&self, at: usize) -> usize {
        self.sentences.partition_point(|tokens| tokens.end <= at)
    }

    /// Makes sure that a sentence is whole and rightly lexed, as those of a paragraph that was cut may not be.
    pub(super) fn rely_on(&self, index: usize) {
        let is_cut = self.is_rough && !(1..=index).any(|index| self.starts_paragraph(index));
        self.ask_for_more_if(is_cut || (index == 0 && may_go_on(self.unread, self.sentence(0))));
    }

    pub(super) fn before(&self, index: usize) -> Option<usize> {
        self.ask_for_more_if(index == 0);
        index.checked_sub(1).inspect(|&before| self.rely_on(before))
    }

    pub(super) fn starts_paragraph(&self, index: usize) -> bool {
        matches!(self.sentence(index).back(1).kind, Kind::Paragraph | Kind::End)
    }

    pub(super) fn starts_line(&self, index: usize) -> bool {
        matches!(self.sentence(index).back(1).kind, Kind::Line | Kind::Paragraph | Kind::End)
    }

    pub(super) fn grammar(&self, index: usize, evidence: Evidence) -> Grammar<'r> {
        Grammar { sentence: self.sentence(index), settings: self.settings, sought: self.sought, evidence }
    }

    pub(super) fn statement(&self, index: usize, evidence: Evidence) -> Parsed<Vec<Stated>> {
        self.grammar(index, evidence).statement(self.sentence(index))
    }

    pub(super) fn quote(&self, span: Span) -> String {
        crate::wording::quote(span.of(self.text.source()))
    }

    /// The refusal of some words. `why` is the reason if they only fit no pattern, and has them in place of its `{}`.
    /// `{noun}` is a number or a formula.
    pub(super) fn refusal(&self, misfit: Misfit, words: Cursor<'_>, why: &str) -> Answer {
        let worded =
            |span, why: &str| why.replace("{noun}", self.sought.noun()).replace("{}", &self.quote(span));
        match misfit {
            Misfit::Wording => Answer::missing(words.span_to_end(), worded(words.span_to_end(), why)),
            Misfit::Open(span) => {
                Answer::Hedge { span, why: worded(span, "{} allows more than one value; give one") }
            }
            Misfit::Rivals(first, second) => self.rivals([first, second]),
            Misfit::Unsolved(span) => Answer::missing(
                span,
                worded(span, "the reply gives a value for {}, and leaves that equation unsolved"),
            ),
        }
    }

    /// Refuses a value that may yet be the answer, for the words in `cause`. `why` has `{value}` and `{cause}` for them.
    pub(super) fn doubt(&self, value: Span, cause: Span, why: &str) -> Answer {
        let why: Vec<String> =
            why.split("{value}").map(|part| part.replace("{cause}", &self.quote(cause))).collect();
        Answer::Missing { span: Some(value), why: why.join(&self.quote(value)), likeliest: Some(value) }
    }
}
