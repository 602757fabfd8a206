//! A text, parsed once into blocks.

use std::sync::Arc;

use super::outline::{Block, BlockKind, Mark, Meaning};
use super::parse::Parse;
use super::{Boundary, Preamble, Token, lexer};
use crate::Span;

/// What a text is written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Markup {
    /// A question or a reply, in which Markdown and LaTeX may turn up and nothing is code.
    #[default]
    Chat,
    /// The same, with code between backticks.
    Plain,
    /// CommonMark, with what GitHub, MyST, Pandoc and Obsidian add.
    Markdown,
    /// Markdown with JSX, in which indentation means nothing.
    Mdx,
    /// LaTeX.
    Latex,
    /// Typst.
    Typst,
    /// reStructuredText.
    Rst,
}

impl Markup {
    /// What opens and closes a comment on one line. The first is the usual kind.
    pub(crate) fn comments(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Chat | Self::Plain => &[("#", ""), ("<!--", "-->"), ("//", ""), ("%", "")],
            Self::Markdown => &[("<!--", "-->"), ("%", ""), ("{/*", "*/}")],
            Self::Mdx => &[("{/*", "*/}"), ("<!--", "-->"), ("%", "")],
            Self::Latex => &[("%", "")],
            Self::Typst => &[("//", ""), ("/*", "*/")],
            Self::Rst => &[("..", ""), ("%", "")],
        }
    }

    /// Whether the end of a line is only a space. In Markdown people count on it, as for lists of givens.
    pub(super) fn reflows(self) -> bool {
        matches!(self, Self::Latex | Self::Typst | Self::Rst)
    }

    pub(super) fn is_markdown(self) -> bool {
        matches!(self, Self::Markdown | Self::Mdx)
    }
}

/// A text with its blocks and its definitions.
#[derive(Debug, PartialEq)]
pub struct Document<'a> {
    pub(crate) source: &'a str,
    pub(crate) markup: Markup,
    pub(crate) preamble: Preamble,
    parse: Arc<Parse>,
}

impl<'a> Document<'a> {
    /// `outer` is what other files define for it. No text fails to parse.
    pub fn parse(source: &'a str, markup: Markup, outer: &Preamble) -> Self {
        Self::of(source, Parse::new(source, markup, outer).into())
    }

    pub(super) fn of(source: &'a str, parse: Arc<Parse>) -> Self {
        Self { source, markup: parse.markup, preamble: parse.preamble.clone(), parse }
    }

    /// The document that an edit makes of this one.
    pub(crate) fn revised<'b>(&self, source: &'b str) -> Document<'b> {
        let mut parse = Parse::clone(&self.parse);
        parse.revise(self.source, source);
        Document { preamble: self.preamble.clone(), ..Document::of(source, parse.into()) }
    }

    /// A text with no file around it, such as a question.
    pub(crate) fn plain(source: &'a str) -> Self {
        Self::parse(source, Markup::Chat, &Preamble::default())
    }

    pub(crate) fn blocks(&self) -> &[Block] {
        &self.parse.blocks
    }

    /// In order.
    pub(crate) fn boundaries(&self) -> &[Boundary] {
        &self.parse.boundaries
    }

    pub(super) fn marks(&self, block: &Block) -> &[Mark] {
        &self.parse.marks[block.marks.clone()]
    }

    pub(crate) fn tokens(&self, block: &Block) -> Vec<Token<'_>> {
        self.tokens_and_growth(block).0
    }

    /// With how many bytes its macros add.
    pub(crate) fn tokens_and_growth(&self, block: &Block) -> (Vec<Token<'_>>, usize) {
        lexer::tokenize_block(self, block)
    }

    /// The index of the block that a cursor at `offset` is in.
    pub(crate) fn block_at(&self, offset: usize) -> Option<usize> {
        self.blocks().partition_point(|block| block.span.start <= offset).checked_sub(1)
    }

    /// The mark that the character before `offset` is under.
    fn meaning_before(&self, offset: usize) -> Option<&Meaning> {
        let mark =
            self.parse.marks[..self.parse.marks.partition_point(|mark| mark.span.start < offset)].last();
        mark.filter(|mark| offset <= mark.span.end).map(|mark| &mark.meaning)
    }

    pub(crate) fn is_code_before(&self, offset: usize) -> bool {
        let block = self.block_at(offset.saturating_sub(1)).map(|index| self.blocks()[index].kind);
        block == Some(BlockKind::Code) || self.meaning_before(offset) == Some(&Meaning::Code)
    }

    pub(crate) fn is_hidden_before(&self, offset: usize) -> bool {
        self.meaning_before(offset) == Some(&Meaning::Nothing)
    }

    /// The line that `offset` is on, without its end.
    pub(crate) fn line_at(&self, offset: usize) -> Span {
        Span::new(super::scan::line_start(self.source, offset), super::scan::line_end(self.source, offset))
    }

    /// What ends the line at `offset`, or else the one before it.
    pub(crate) fn line_ending(&self, offset: usize) -> &'static str {
        let (line, endings) = (self.line_at(offset), ["\r\n", "\r", "\n"]);
        let own = endings.into_iter().find(|ending| self.source[line.end..].starts_with(ending));
        own.or(endings.into_iter().find(|ending| self.source[..line.start].ends_with(ending))).unwrap_or("\n")
    }
}
