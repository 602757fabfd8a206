//! The way back from plain spellings to markup, so that an edit is valid where it stands and looks like its text.

mod balance;
mod numbers;
mod spelling;

use super::token::Host;
use super::widen::without_command;
use super::{Kind, Markup, Token};
use crate::{Code, Diagnostic, Span};

/// What to put in place of a span.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Edit {
    pub span: Span,
    pub text: String,
}

/// `text` after `changes`, which are in order. One that overlaps an earlier one is left out.
pub fn applied<'c>(text: &str, changes: impl IntoIterator<Item = (Span, &'c str)>) -> String {
    let (mut new, mut done) = (String::with_capacity(text.len()), 0);
    for (span, replacement) in changes {
        if span.start >= done {
            new.extend([&text[done..span.start], replacement]);
            done = span.end;
        }
    }
    new + &text[done..]
}

impl Edit {
    /// The same change, as a replacement for at least `span`.
    pub(crate) fn over(&self, span: Span, source: &str) -> Self {
        let span = span.to(self.span);
        Self {
            span,
            text: [&source[span.start..self.span.start], &self.text, &source[self.span.end..span.end]]
                .concat(),
        }
    }
}

/// Writes in place of tokens of one block.
#[derive(Clone, Copy)]
pub(crate) struct Writer<'t> {
    pub source: &'t str,
    pub markup: Markup,
    pub tokens: &'t [Token<'t>],
}

impl Writer<'_> {
    /// The brackets of `(1200)(25)` are all that keeps the numbers apart.
    fn inside_brackets(&self, mut span: Span) -> Span {
        loop {
            let first = self.tokens.partition_point(|token| token.span.start < span.start);
            let end = self.tokens.partition_point(|token| token.span.start < span.end);
            match &self.tokens[first..end] {
                [open, inner @ .., close]
                    if open.kind == Kind::Open && close.kind == Kind::Close && !inner.is_empty() =>
                {
                    span = inner[0].span.to(inner[inner.len() - 1].span);
                }
                _ => return span,
            }
        }
    }

    /// The source of the tokens inside `span`, and what kind of place that starts in.
    fn place(self, span: Span) -> Option<(Span, Host)> {
        let rest = &self.tokens[self.tokens.partition_point(|token| token.span.start < span.start)..];
        // The brace that ends what came before may have no width, and so seem to be inside.
        let mut inside = rest.iter().skip_while(|token| token.ends_clause() && token.span.end == span.start);
        let first = inside.next().filter(|first| first.span.end <= span.end)?;
        let rest: Vec<&Token<'_>> = inside.take_while(|token| token.span.end <= span.end).collect();
        // A macro that stands for a whole quantity has no place for its number alone.
        let is_one_macro =
            first.kind == Kind::Digits && rest.first().is_some_and(|next| next.span == first.span);
        let is_in_macro = rest.iter().chain([&first]).any(|token| token.host == Host::Macro);
        (!is_one_macro && !is_in_macro)
            .then(|| (first.span.to(rest.last().unwrap_or(&first).span), first.host))
    }

    /// A unit, from its standard spelling. `None` if it cannot be written there.
    pub(crate) fn unit(self, span: Span, spelling: &str) -> Option<Edit> {
        let (span, host) = self.place(span)?;
        let text = self.spell_unit(spelling, span, host)?;
        Some(self.tidied(self.balanced(span, host, text)))
    }

    /// What to type for a unit at the token that starts at `offset`.
    pub(crate) fn typed_unit(self, offset: usize, spelling: &str) -> Option<String> {
        let before = &self.tokens[..self.tokens.partition_point(|token| token.span.start <= offset)];
        self.spell_unit(spelling, Span::new(offset, offset), before.last()?.host)
    }

    fn spell_unit(self, spelling: &str, span: Span, host: Host) -> Option<String> {
        let old = span.of(self.source);
        let is_latin = |text: &str| text.chars().all(|c| c < '\u{100}');
        Some(match (self.markup, host) {
            (_, Host::Macro) => return None,
            (_, Host::Package) => spelling::for_package(spelling)?,
            (_, Host::Siunitx) => spelling::for_siunitx(spelling, old.starts_with('\\')),
            (Markup::Typst, Host::Math | Host::Upright) => format!("\"{}\"", spelling::unicode(spelling)),
            (Markup::Typst, Host::Text) => spelling::unicode(spelling),
            (_, Host::Math) => format!(r"\mathrm{{{}}}", spelling::tex(spelling)),
            (_, Host::Upright) => spelling::tex(spelling),
            (Markup::Latex, Host::Prose) => spelling::text_with_math(spelling, "$", "$"),
            (markup, Host::Text)
                if markup == Markup::Latex
                    || old.contains(['\\', '^'])
                    || !is_latin(&spelling::unicode(spelling)) =>
            {
                spelling::text_with_math(spelling, "}", self.text_opener(span.start))
            }
            (_, Host::Text) => spelling::unicode(spelling).replace('%', r"\%").replace('$', r"\$"),
            (Markup::Chat | Markup::Plain, Host::Prose) if !old.contains(['²', '³', '⁻']) => {
                spelling.to_owned()
            }
            (_, Host::Prose) => spelling::unicode(spelling).replace('$', r"\$"),
        })
    }

    /// The `\text{` that is open at `offset`.
    fn text_opener(&self, offset: usize) -> &str {
        let before = &self.source
            [self.source.ceil_char_boundary(offset.saturating_sub(super::scan::LOOKAHEAD))..offset];
        let opener = before
            .rfind('{')
            .and_then(|brace| Some(&before[without_command(&before[..brace])?.len()..=brace]));
        opener.filter(|opener| opener.starts_with(r"\text") || opener.ends_with("box{")).unwrap_or(r"\text{")
    }

    /// Without the empty groups and formulas that are left where text and mathematics meet.
    fn tidied(self, mut edit: Edit) -> Edit {
        let opener = self.text_opener(edit.span.start);
        if edit.text.starts_with('}') && self.source[..edit.span.start].ends_with(opener) {
            edit = edit.over(Span::new(edit.span.start - opener.len(), edit.span.end), self.source);
        }
        if edit.text.ends_with(opener) && self.source[edit.span.end..].starts_with('}') {
            edit = edit.over(Span::new(edit.span.start, edit.span.end + 1), self.source);
        }
        edit.text = edit.text.replace(&format!("{opener}}}"), "");
        edit
    }

    /// A number and its unit as one edit, with a space between them where the new unit needs one.
    pub(crate) fn quantity(self, number: &Edit, unit: &Edit, needs_space: bool) -> Option<Edit> {
        let gap = self.source.get(number.span.end..unit.span.start)?;
        let space = match self.place(unit.span)?.1 {
            _ if !needs_space => "",
            Host::Math | Host::Upright if self.markup != Markup::Typst => r"\,",
            _ => " ",
        };
        Some(Edit { span: number.span.to(unit.span), text: [&number.text, gap, space, &unit.text].concat() })
    }

    /// `fault`, with fixes that are spellings of a unit written in the markup of its place.
    pub(crate) fn dressed(self, fault: Diagnostic) -> Diagnostic {
        match fault.code {
            Code::UnitAmbiguous | Code::UnitUnreadable | Code::UnitStyle => {
                let edits: Vec<Edit> =
                    fault.fixes.iter().filter_map(|fix| self.unit(fault.span, fix)).collect();
                self.fixed_by(fault, &edits)
            }
            _ => fault,
        }
    }

    /// `fault` with these fixes, over a span that holds them all.
    pub(crate) fn fixed_by(self, fault: Diagnostic, edits: &[Edit]) -> Diagnostic {
        let span = edits.iter().fold(fault.span, |span, edit| span.to(edit.span));
        fault.at(span).with_fixes(edits.iter().map(|edit| edit.over(span, self.source).text))
    }
}
