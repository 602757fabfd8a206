//! Where mathematics starts and ends: dollars, brackets and environments.

use super::emphasis::calculator_note;
use super::structure::Edge;
use super::{Lexer, MathEdge};
use crate::Span;
use crate::syntax::scan::window;
use crate::syntax::{Kind, Markup};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    /// Rows of equations.
    Rows,
    /// Rows that together are one value.
    Cases,
    Matrix,
}

pub(super) struct Environment {
    layout: Layout,
    is_inside_math: bool,
}

/// The layout of an environment for mathematics, and how many arguments it takes.
fn layout(name: &str) -> Option<(Layout, usize)> {
    Some(match name.trim_end_matches('*') {
        "equation" | "align" | "aligned" | "flalign" | "gather" | "gathered" | "multline" | "split"
        | "eqnarray" | "displaymath" | "math" | "dmath" => (Layout::Rows, 0),
        "array" | "alignat" | "alignedat" | "IEEEeqnarray" | "empheq" => (Layout::Rows, 1),
        name if name.ends_with("cases") => (Layout::Cases, 0),
        name if name.ends_with("matrix") => (Layout::Matrix, 0),
        _ => return None,
    })
}

impl Lexer<'_> {
    pub(super) fn set_math(&mut self, is_math: bool, is_display: bool, span: Span) {
        if is_display {
            self.separate(Edge::Display, span);
        }
        if let Some(edges) =
            self.math_edges.as_mut().filter(|_| self.site.is_none() && is_math != self.style.math)
        {
            edges.push(MathEdge {
                span: Span::new(span.start, self.at.max(span.end)),
                opens: is_math,
                is_display,
            });
        }
        self.style.math = is_math;
        if !self.style.boxed && self.declared.is_none() {
            (self.style.upright, self.style.text) = (false, false);
        }
    }

    pub(super) fn in_matrix(&self) -> bool {
        self.environments.last().is_some_and(|environment| environment.layout == Layout::Matrix)
    }

    pub(super) fn begin_environment(&mut self, span: Span) {
        let name = self.skip_group(b'{', b'}').unwrap_or("");
        let Some((layout, arguments)) = layout(name) else { return self.separate(Edge::Cell, span) };
        for _ in 0..arguments {
            self.skip_group(b'[', b']');
            self.skip_group(b'{', b'}');
        }
        self.environments.push(Environment { layout, is_inside_math: self.style.math });
        self.set_math(true, !self.style.math, span);
        self.enclose(layout, span);
    }

    pub(super) fn end_environment(&mut self, span: Span) {
        let name = self.skip_group(b'{', b'}').unwrap_or("");
        let Some((layout, _)) = layout(name) else { return self.separate(Edge::Cell, span) };
        let stays_in_math = self.environments.pop().is_some_and(|environment| environment.is_inside_math);
        self.enclose(layout, span);
        self.set_math(stays_in_math, !stays_in_math, span);
    }

    /// A matrix is one opaque operand to what is around it, and each cell stands alone.
    fn enclose(&mut self, layout: Layout, span: Span) {
        self.spaced = true;
        if layout != Layout::Rows && self.follows_symbols() {
            self.push_code(span);
            self.separate(Edge::Cell, span);
            self.push_code(span);
            self.separate(Edge::Cell, span);
        }
    }

    pub(super) fn row_end(&mut self, span: Span) {
        self.at += usize::from(self.rest().starts_with('*') && self.style.math);
        let start = self.at;
        let is_height =
            |inside: &str| inside.starts_with(['-', '.']) || inside.ends_with(char::is_alphabetic);
        if !self.skip_group(b'[', b']').is_some_and(|inside| inside.len() < 20 && is_height(inside)) {
            self.at = start;
        }
        match self.environments.last().map(|environment| environment.layout) {
            Some(Layout::Cases | Layout::Matrix) if self.document.is_some() => {
                self.separate(Edge::Cell, span)
            }
            _ => self.push_break(Kind::Line, span),
        }
    }

    /// Outside LaTeX, `$` opens math when a partner follows; otherwise it is money or a stray.
    pub(super) fn dollar(&mut self) {
        let before = self.previous_char();
        if self.markup == Markup::Typst {
            return self.push_source(Kind::Word, 1);
        }
        if self.style.math && self.style.text && self.math_inside_text().is_some() {
            return;
        }
        // In `$a$$b$`, one formula ends and the next begins.
        let is_display = self.rest().starts_with("$$") && !(self.in_dollars && self.is_inline);
        let span = self.take(if is_display { 2 } else { 1 });
        if is_display || (self.in_dollars && !self.style.boxed) {
            return self.toggle_dollars(is_display, span);
        }
        let paragraph = window(&self.rest()[calculator_note(self.rest()).unwrap_or(0)..]);
        let paragraph = &paragraph[..memchr::memchr_iter(b'\n', paragraph.as_bytes())
            .find(|&at| paragraph[at + 1..].starts_with('\n'))
            .unwrap_or(paragraph.len())];
        let opens = self.markup == Markup::Latex || has_partner(paragraph) || self.is_long_formula(paragraph);
        if self.style.boxed && has_partner_in_group(paragraph) {
            // `\fbox{$8$ N}`
            let inside = self.take(self.rest().find('$').unwrap_or(0) + 1);
            self.read_part(Span::new(inside.start, inside.end - 1));
        } else if self.style.boxed && starts_digit(paragraph) {
            self.push(Kind::Word, "$", span);
        } else if self.in_dollars || (opens && !self.style.math) {
            self.toggle_dollars(false, span);
        } else if self.document.is_some() && !self.environments.is_empty() {
            // A stray inside a display.
        } else if starts_digit(paragraph.strip_prefix(['-', '−']).unwrap_or(paragraph))
            || (self.document.is_none() && paragraph.strip_prefix([' ', '\u{A0}']).is_some_and(starts_digit))
            || paragraph.starts_with('/')
            || self.source[..span.start].trim_end().ends_with(|c: char| c.is_ascii_digit() || c == '/')
            || (before.is_none() && paragraph.is_empty())
        {
            self.push(Kind::Word, "$", span);
        }
    }

    fn toggle_dollars(&mut self, is_display: bool, span: Span) {
        self.in_dollars = !self.in_dollars;
        self.is_inline = !is_display && (self.document.is_some() || self.math_edges.is_some());
        self.set_math(self.in_dollars, is_display, span);
    }

    /// Whether what follows a `$` is LaTeX, although its partner is out of sight.
    fn is_long_formula(&self, text: &str) -> bool {
        self.document.is_some() && !text.contains('$') && !starts_digit(text) && text.contains(r"\frac")
    }

    /// `\text{for $x > 0$}`
    fn math_inside_text(&mut self) -> Option<()> {
        let (inside, after) = window(&self.rest()[1..]).split_once('$')?;
        (!inside.is_empty()
            && after.contains('}')
            && inside.matches('{').count() == inside.matches('}').count())
        .then_some(())?;
        let (span, outer) = (self.take(inside.len() + 2), self.style);
        (self.style.upright, self.style.text) = (false, false);
        self.read_part(Span::new(span.start + 1, span.end - 1));
        self.style = outer;
        Some(())
    }
}

fn starts_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

/// Whether the next `$` closes a formula inside the braces that are open.
fn has_partner_in_group(text: &str) -> bool {
    let mut depth = 0;
    let mut is_inside = |c: char| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth >= 0
    };
    has_partner(text) && text.chars().take_while(|&c| c != '$').all(&mut is_inside)
}

/// In `$5 or $6`, the second sign is money too; in `$5. Let $x$`, it opens a formula.
fn has_partner(text: &str) -> bool {
    text.split_once('$').is_some_and(|(inside, after)| {
        let is_price =
            starts_digit(inside) && inside.ends_with([' ', '(']) && !inside.contains(['\\', '^', '_', '=']);
        let opens_next = after.starts_with(|c: char| c.is_alphabetic() || c == '\\');
        !((starts_digit(inside) || inside.ends_with(' ')) && starts_digit(after) || is_price && opens_next)
    })
}
