//! Writes the comment that silences a fault, where the markup allows one.

use crate::check::Analysis;
use crate::syntax::{BlockKind, Document, Edit, Kind, Markup};
use crate::{Code, Span};

/// How the lines of Markdown start that must end as they do: displays, headings, figures and directives.
const OWN_LINES: &[&str] = &["$$", r"\[", r"\begin{", "#", "![", "```", ":::"];

impl Analysis<'_> {
    /// The comments that silence the codes at each place, in order. One that would not do so is left out.
    pub fn silences(&self, places: &[(Span, Vec<Code>)]) -> Vec<(Span, String)> {
        let mut wanted: Vec<(usize, &(Span, Vec<Code>))> =
            places.iter().filter_map(|own| Some((self.comment(own.0, &own.1)?.span.start, own))).collect();
        wanted.sort_by_key(|(at, _)| *at);
        // The lines of a paragraph of reStructuredText share the place above it.
        let merged = |alike: &[(usize, &(Span, Vec<Code>))]| {
            let mut codes: Vec<Code> = alike.iter().flat_map(|(_, own)| own.1.iter().copied()).collect();
            codes.sort_by_key(|code| code.as_str());
            codes.dedup();
            let (_, &(span, _)) = alike[0];
            Some((self.comment(span, &codes)?, (span, codes)))
        };
        let (edits, targets): (Vec<Edit>, Vec<_>) =
            wanted.chunk_by(|a, b| a.0 == b.0).filter_map(merged).unzip();
        let added: Vec<usize> = edits
            .iter()
            .scan(0, |sum, edit| Some(std::mem::replace(sum, *sum + edit.text.len()) + edit.text.len()))
            .collect();
        let moved = |span: Span| {
            let before = edits.partition_point(|edit| edit.span.start <= span.start);
            span.shifted(added[..before].last().copied().unwrap_or(0))
        };
        // Each comment as it then stands, and what it is for.
        let written = |at: usize| {
            Span::new(moved(edits[at].span).start - edits[at].text.len(), moved(edits[at].span).start)
        };
        let all = (0..edits.len()).map(|at| written(at).to(moved(targets[at].0)));
        let Some(reach) = all.reduce(Span::to) else { return Vec::new() };
        let left = self.after(&edits, |edited| edited.diagnostics_near(reach, false));
        // One that is not needed has made its fault go by breaking the markup.
        let works = |at: &usize| {
            let (span, codes) = &targets[*at];
            !left.iter().any(|other| match other.code {
                Code::IgnoreUnused => other.span.overlaps(written(*at)),
                code => codes.contains(&code) && other.span.overlaps(moved(*span)),
            })
        };
        (0..edits.len()).filter(works).map(|at| (edits[at].span, edits[at].text.clone())).collect()
    }

    fn comment(&self, span: Span, codes: &[Code]) -> Option<Edit> {
        let Document { source, markup, .. } = *self.document;
        let (line, passage) = (self.document.line_at(span.start), self.passage_at(span.start)?);
        let list = codes.iter().map(|code| code.as_str()).collect::<Vec<_>>().join(", ");
        let comment = |(opener, closer): (&str, &str)| {
            format!("{opener} dimgrade: ignore[{list}] {closer}").trim_end().to_owned()
        };
        let own = comment(markup.comments()[0]);
        let ending = self.document.line_ending(span.start);
        let above = |line: Span, own: &str, gap: &str| {
            let text = line.of(source).trim_start_matches('\u{FEFF}');
            let margin = &text[..text.len() - text.trim_start_matches([' ', '\t', '>']).len()];
            (line.end - text.len(), format!("{margin}{own}{ending}{gap}"))
        };
        let tokens = passage.cursor().tokens();
        let last = tokens[..tokens.partition_point(|token| token.span.start < line.end)].last();
        let content = line.of(source).trim_end();
        let closes =
            |text: &str| ["$", r"\)", r"\]", "`", r"\end{"].iter().any(|closer| text.contains(closer));
        let ends_in_math = last.is_some_and(|last| {
            last.style.math
                && last.kind != Kind::Separator
                && !closes(source.get(last.span.end..line.end).unwrap_or(""))
        });
        let text = content.trim_start_matches([' ', '>', '\u{FEFF}']);
        let has_own_line = OWN_LINES.iter().any(|start| text.starts_with(start));
        let ends_display = !has_own_line
            && (text.matches("$$").count() == 1
                || text.contains(r"\]") && !text.contains(r"\[")
                || text.starts_with(r"\end{"));
        let is_table_row = passage.kind == BlockKind::Table && content.ends_with('|');
        let (at, text) = match markup {
            Markup::Latex | Markup::Typst => above(line, &own, ""),
            _ if ends_in_math => (line.start + content.len(), format!(" {}", comment(("%", "")))),
            Markup::Rst => {
                let block = self.document.blocks()[self.document.block_at(span.start)?].span;
                let first = self.document.line_at(block.end - block.of(source).trim_start().len());
                let follows_text = !self
                    .document
                    .line_at(first.start.saturating_sub(ending.len()))
                    .of(source)
                    .trim()
                    .is_empty();
                let (at, text) = above(first, &own, ending);
                (at, if follows_text && at > 0 { format!("{ending}{text}") } else { text })
            }
            // Nothing may follow what closes a display.
            _ if ends_display => above(line, &comment(("%", "")), ""),
            // Anywhere else, a comment on its own line would end the paragraph.
            _ if has_own_line => above(line, &own, ""),
            // After the last bar it would be one more cell.
            _ if is_table_row => (line.start + content.len() - 1, format!(" {own}")),
            _ => (line.start + content.strip_suffix('\\').unwrap_or(content).len(), format!(" {own}")),
        };
        Some(Edit { span: Span::new(at, at), text })
    }
}
