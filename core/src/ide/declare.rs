//! Writes the comments that declare the symbols of a section or of an equation, with the units that they seem to have.

use crate::Span;
use crate::check::{Analysis, Coverage, Gap};
use crate::model::{Binding, Ground};
use crate::read::declarations::{dimension_of, entries, symbol_name};
use crate::syntax::{BlockKind, Division, Edit, Markup, with_partners};

/// How many characters of symbols and units one comment takes.
const WIDEST_LINE: usize = 80;

/// The comment after which an equation is checked.
pub(super) struct Settling {
    pub edit: Edit,
    /// Whether it has a unit for every symbol. The others have a `?`.
    pub is_complete: bool,
}

impl Analysis<'_> {
    /// `None` unless declaring its symbols is all that the equation needs.
    pub(super) fn settling(&self, equation: &Coverage) -> Option<Settling> {
        if !matches!(equation.gap, Some(Gap::Unknown(..) | Gap::Undeclared(_))) {
            return None;
        }
        let mut entries: Vec<(&str, Option<String>)> = Vec::new();
        for (span, name, binding) in &equation.symbols {
            if binding.as_ref().is_none_or(|own| own.reason.ground != Ground::Declared) {
                let spelling = self.spelling(*span, plain(name))?;
                let is_new = entries.iter().all(|(known, _)| *known != spelling);
                entries
                    .extend(is_new.then(|| (spelling, binding.as_ref().and_then(|own| self.unit_of(own)))));
            }
        }
        let at =
            self.line_start(self.document.blocks()[self.document.block_at(equation.span.start)?].span.start);
        let written = |blank: &str| {
            let entry = |(spelling, unit): &(&str, Option<String>)| {
                format!("{spelling}: {}", unit.as_deref().unwrap_or(blank))
            };
            self.comments(at, entries.iter().map(entry))
        };
        // With any unit for an unknown symbol, the equation either balances or is faulted.
        let tried = written("m")?;
        let is_settled = self.after(std::slice::from_ref(&tried), |edited| {
            edited.coverage(equation.span.shifted(tried.text.len())).iter().any(|own| own.gap.is_none())
        });
        let is_complete = entries.iter().all(|(_, unit)| unit.is_some());
        Some(Settling { edit: written("?").filter(|_| is_settled)?, is_complete })
    }

    /// `None` unless a symbol that is not declared meets `span`.
    pub(super) fn declaration(&self, span: Span) -> Option<Edit> {
        let model = self.manuscript.model();
        let is_open = |binding: &Binding| binding.reason.ground != Ground::Declared;
        model.bindings(self.text, span).iter().find(|binding| is_open(binding))?;
        let (heading, section) = self.section(span.start);
        let mut bindings = model.bindings(self.text, section);
        bindings.retain(is_open);
        bindings.sort_by(|a, b| plain(&a.name).cmp(plain(&b.name)));
        // One that has two meanings here would be wrong in one of its places.
        let names = bindings.chunk_by(|a, b| plain(&a.name) == plain(&b.name));
        let mut firsts: Vec<&Binding> = names
            .filter(|all| all.iter().all(|own| own.dimension == all[0].dimension))
            .map(|all| &all[0])
            .collect();
        firsts.sort_by_key(|binding| binding.place);
        let entry = |own: &Binding| {
            Some(format!("{}: {}", self.spelling(own.place.span, plain(&own.name))?, self.unit_of(own)?))
        };
        self.comments(self.place_for_comments(heading)?, firsts.into_iter().filter_map(entry))
    }

    /// Those that hold `entries`, to go before the line that starts at `at`.
    fn comments(&self, at: usize, entries: impl Iterator<Item = String>) -> Option<Edit> {
        let mut lines: Vec<String> = Vec::new();
        for entry in entries {
            match lines.last_mut().filter(|line| line.len() + entry.len() < WIDEST_LINE) {
                Some(line) => line.extend([", ", &entry]),
                None => lines.push(entry),
            }
        }
        let (markup, ending) = (self.document.markup, self.document.line_ending(at));
        let (opener, closer) = markup.comments()[0];
        let comment =
            |line: &String| format!("{opener} dimgrade: let {line} {closer}").trim_end().to_owned() + ending;
        let gap = if matches!(markup, Markup::Latex | Markup::Typst) { "" } else { ending };
        let text = lines.iter().map(comment).collect::<String>() + gap;
        (!lines.is_empty()).then_some(Edit { span: Span::new(at, at), text })
    }

    /// The title of the section at `offset` if it has one, and all of that section.
    fn section(&self, offset: usize) -> (Option<Span>, Span) {
        let headings =
            self.document.boundaries().iter().filter(|own| matches!(own.division, Division::Heading(_)));
        let (before, after): (Vec<Span>, Vec<Span>) =
            headings.map(|own| own.title).partition(|title| title.start <= offset);
        let end = after.first().map_or(self.document.source.len(), |next| next.start);
        (before.last().copied(), Span::new(before.last().map_or(0, |title| title.start), end))
    }

    /// The start of the first line under a heading, or of the first line of text.
    fn place_for_comments(&self, heading: Option<Span>) -> Option<usize> {
        let mut blocks = self
            .document
            .blocks()
            .iter()
            .filter(|block| block.kind != BlockKind::Code && block.purpose.is_some());
        let from = match heading {
            Some(title) if self.document.markup == Markup::Latex => title.end,
            Some(title) => blocks.find(|block| block.span.start > title.start)?.span.start,
            None => blocks.next()?.span.start,
        };
        Some(self.line_start(from))
    }

    /// The start of the first line with any text from `from` on.
    fn line_start(&self, from: usize) -> usize {
        let source = self.document.source;
        let first = source.len()
            - source[from..].trim_start_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}').len();
        let line = self.document.line_at(first);
        line.end - line.of(source).trim_start_matches('\u{FEFF}').len()
    }

    /// The symbol at `span`, in a spelling that reads back as `name`.
    fn spelling<'s>(&'s self, span: Span, name: &'s str) -> Option<&'s str> {
        let document = self.document;
        let written = with_partners(span, document.source).of(document.source);
        let written =
            written.trim_start_matches(r"\Delta").trim_start_matches("Delta ").trim_start_matches(['Δ', ' ']);
        let is_same = |spelling: &&str| {
            let is_inert = !spelling.contains(['\n', '\r', ':', '%'])
                && !spelling.contains("--")
                && !spelling.contains("*/");
            let is_one_entry = entries(spelling, Span::new(0, spelling.len())).count() == 1;
            is_inert
                && is_one_entry
                && symbol_name(spelling, document.markup, &document.preamble).is_some_and(|own| own == name)
        };
        [written, name].into_iter().find(is_same)
    }

    /// One that reads back as the same dimension.
    fn unit_of(&self, binding: &Binding) -> Option<String> {
        let unit = Some(binding.dimension.si_unit())
            .filter(|unit| !unit.is_empty())
            .unwrap_or_else(|| "1".to_owned());
        (dimension_of(&unit, self.notation).ok()? == binding.dimension).then_some(unit)
    }
}

/// A change is declared by its symbol.
fn plain(name: &str) -> &str {
    name.strip_prefix('Δ').filter(|rest| !rest.is_empty()).unwrap_or(name)
}
