//! Typst, through its own parser. Markup and code are handled here, and mathematics in `math`.

mod math;
mod quantities;

use typst_syntax::{SyntaxKind, SyntaxNode};

use crate::Span;
use crate::syntax::language::writes_comma;
use crate::syntax::limits::{DEEPEST_TREE, Excess, SPARE_GROWTH, STEADY_GROWTH};
use crate::syntax::outline::{BlockKind, Meaning, Outline};
use crate::syntax::preamble::Macro;
use crate::syntax::{Division, Preamble, Purpose};

/// A node, with its place in the source.
#[derive(Clone, Copy)]
struct Node<'a> {
    syntax: &'a SyntaxNode,
    start: usize,
}

impl<'a> Node<'a> {
    fn kind(self) -> SyntaxKind {
        self.syntax.kind()
    }

    fn span(self) -> Span {
        Span::new(self.start, self.start + self.syntax.len())
    }

    /// Without the quotes or brackets at its ends.
    fn inside(self) -> Span {
        Span::new(self.start + 1, (self.span().end - 1).max(self.start + 1))
    }

    fn children(self) -> impl Iterator<Item = Self> {
        self.syntax.children().scan(self.start, |start, syntax| {
            Some(Self { syntax, start: std::mem::replace(start, *start + syntax.len()) })
        })
    }

    fn is_too_deep(self) -> bool {
        let mut open = vec![self.syntax.children()];
        while let Some(children) = open.last_mut() {
            match children.next() {
                // Each level takes at least a byte.
                Some(child) if open.len() + child.len() > DEEPEST_TREE => open.push(child.children()),
                Some(_) => {}
                None => drop(open.pop()),
            }
            if open.len() > DEEPEST_TREE {
                return true;
            }
        }
        false
    }

    /// Its children, without punctuation, space and comments.
    fn parts(self) -> impl Iterator<Item = Self> {
        use SyntaxKind::*;
        self.children().filter(|child| {
            !child.kind().is_trivia()
                && !matches!(child.kind(), LeftParen | RightParen | Comma | Semicolon | Colon | Hash)
        })
    }
}

struct Walker<'a> {
    source: &'a str,
    preamble: &'a mut Preamble,
    /// All the definitions of the document, once they are known.
    settled: Option<&'a Preamble>,
    outline: Outline,
    in_table: bool,
    /// How many more bytes the uses of definitions may stand for. One definition is copied into the next.
    /// `None` once they have asked for more.
    allowance: Option<usize>,
}

/// Frees a tree level by level, where dropping it would recurse as deep as it is.
fn dismantle(tree: SyntaxNode) {
    let mut nodes = vec![tree];
    while let Some(node) = nodes.pop() {
        nodes.extend(node.children().filter(|child| child.len() > DEEPEST_TREE).cloned());
    }
}

/// As in LaTeX, a name has one meaning in all of a document, so that each stretch can be read alone.
pub(super) fn outline(source: &str, preamble: &mut Preamble, settled: Option<&Preamble>) -> Outline {
    let (tree, outer) = (typst_syntax::parse(source), preamble.clone());
    let walk = |preamble: &mut Preamble, settled: Option<&Preamble>| {
        let allowance = Some(SPARE_GROWTH + STEADY_GROWTH * source.len());
        let mut walker =
            Walker { source, preamble, settled, outline: Outline::default(), in_table: false, allowance };
        for node in (Node { syntax: &tree, start: 0 }).children() {
            if node.kind() == SyntaxKind::Parbreak {
                walker.outline.restart(node.start);
            }
            if node.is_too_deep() {
                walker.outline.mark(node.span(), Meaning::Unread(Excess::Depth));
            } else {
                walker.markup(node);
            }
        }
        walker.outline
    };
    let outline = match walk(preamble, settled) {
        outline if settled.is_some() || *preamble == outer => outline,
        _ => walk(&mut Preamble::default(), Some(preamble)),
    };
    dismantle(tree);
    outline
}

impl<'a> Walker<'a> {
    fn definition(&self, name: &str) -> Option<&Macro> {
        self.settled.unwrap_or(self.preamble).get(name)
    }

    fn text(&self, node: Node<'_>) -> &'a str {
        node.span().of(self.source)
    }

    fn paragraph(&mut self, at: usize) {
        if !self.in_table {
            self.outline.cut(at, BlockKind::Text);
        }
    }

    fn divide(&mut self, at: usize, division: Division) {
        if !self.in_table {
            self.outline.divide(self.source, at, division);
        }
    }

    /// Reads `inner`, with what is before and after it in `outer` standing for `opener` and `closer`.
    fn wrap(
        &mut self,
        outer: Span,
        inner: Node<'_>,
        [opener, closer]: [&'static str; 2],
        read: fn(&mut Self, Node<'_>),
    ) {
        self.outline.spell(outer.start..inner.start, opener);
        read(self, inner);
        self.outline.spell(inner.span().end..outer.end, closer);
    }

    fn markup(&mut self, node: Node<'_>) {
        use SyntaxKind::*;
        let span = node.span();
        match node.kind() {
            Text | Space | SmartQuote => {}
            // Whether it has a partner may depend on any earlier paragraph.
            Error if self.text(node) == "]" => {}
            Parbreak => self.paragraph(span.start),
            Markup | Strong | Emph => node.children().for_each(|child| self.markup(child)),
            Heading | ListItem | EnumItem | TermItem => {
                match self.text(node).bytes().take(8).take_while(|&byte| byte == b'=').count() {
                    0 => self.paragraph(span.start),
                    depth => self.divide(span.start, Division::Heading(depth as u8)),
                }
                node.children().for_each(|child| self.markup(child));
                self.paragraph(span.end);
            }
            Linebreak => self.outline.spell(span, r"\\"),
            Escape | Shorthand => self.symbol(node),
            Raw if self.text(node).starts_with("```") && !self.in_table => {
                self.outline.block(span, BlockKind::Code)
            }
            Raw | Link | Ref => self.outline.mark(span, Meaning::Code),
            _ => self.code(node),
        }
    }

    /// Code shows only the content and the quantities inside it.
    fn code(&mut self, node: Node<'_>) {
        use SyntaxKind::*;
        match node.kind() {
            Equation => self.equation(node),
            ContentBlock => node.children().for_each(|child| self.markup(child)),
            Ident | FieldAccess => self.symbol(node),
            FuncCall => self.call(node),
            // `#{ sym.times }`
            CodeBlock if let [only] = node.parts().flat_map(Node::parts).collect::<Vec<_>>()[..] => {
                self.wrap(node.span(), only, ["", ""], Self::code);
            }
            LetBinding => self.binding(node),
            SetRule | ShowRule => {
                let tag = self.text(node).split_once("lang:").and_then(|(_, rest)| rest.split('"').nth(1));
                self.preamble.has_decimal_comma |= tag.is_some_and(writes_comma);
                self.outline.hide(node.span());
            }
            ModuleImport => {
                let path = node
                    .children()
                    .find(|child| child.kind() == Str)
                    .map(|path| path.inside().of(self.source));
                self.preamble.imports.extend(path.filter(|path| !path.starts_with('@')).map(str::to_owned));
                self.outline.hide(node.span());
            }
            _ => self.contents(node, node.span(), ""),
        }
    }

    /// Reads the content below `node`, each piece apart from the next. The rest of `span` shows nothing.
    fn contents(&mut self, node: Node<'_>, span: Span, last_gap: &'static str) {
        fn collect<'n>(node: Node<'n>, found: &mut Vec<Node<'n>>) {
            for child in node.children() {
                match child.kind() {
                    SyntaxKind::ContentBlock | SyntaxKind::Equation | SyntaxKind::FuncCall => {
                        found.push(child)
                    }
                    _ => collect(child, found),
                }
            }
        }
        let (mut found, mut at) = (Vec::new(), span.start);
        collect(node, &mut found);
        for (index, &piece) in found.iter().enumerate() {
            self.outline.spell(at..piece.start, if index == 0 { "" } else { r"\\" });
            self.code(piece);
            at = piece.span().end;
        }
        self.outline.spell(at..span.end, if found.is_empty() { last_gap } else { "" });
    }

    fn call(&mut self, node: Node<'_>) {
        let mut parts = node.parts();
        let (Some(callee), Some(arguments)) = (parts.next(), parts.next()) else { return };
        let first = arguments.parts().next().filter(|first| first.kind() == SyntaxKind::ContentBlock);
        match (self.text(callee), first) {
            _ if self.quantity(node, callee, arguments).is_some() => {}
            ("super", Some(content)) => self.wrap(node.span(), content, ["^{", "}"], Self::code),
            ("table", _) if !self.in_table && self.table(node, arguments).is_some() => {}
            ("h", _) => self.outline.spell(node.span(), r"\,"),
            ("raw" | "ce" | "cite" | "ref", _) => self.outline.mark(node.span(), Meaning::Code),
            ("footnote", Some(content)) => self.wrap(node.span(), content, [r"\\", r"\\"], Self::code),
            (name, _) if Purpose::of(name) != Purpose::Other => {
                self.divide(node.start, Division::Open);
                self.contents(arguments, node.span(), "@");
                self.divide(node.span().end, Division::Close);
            }
            // A call that shows no content of the author's may show anything.
            _ => self.contents(arguments, node.span(), "@"),
        }
    }

    fn table(&mut self, node: Node<'_>, arguments: Node<'_>) -> Option<()> {
        let columns =
            arguments.parts().find(|part| self.text(*part).starts_with("columns:"))?.parts().nth(1)?;
        let width = self.text(columns).parse().unwrap_or(columns.parts().count());
        let cells = arguments.parts().flat_map(|part| match self.text(part).split('(').next() {
            Some("table.header") => part.parts().skip(1).flat_map(Node::parts).collect(),
            Some("table.hline" | "table.vline") => Vec::new(),
            _ => vec![part],
        });
        let cells: Vec<Node<'_>> = cells.filter(|cell| cell.kind() != SyntaxKind::Named).collect();
        // Spread or spanning cells leave no way to tell a cell's column.
        let is_irregular =
            |cell: &Node<'_>| cell.kind() == SyntaxKind::Spread || self.text(*cell).starts_with("table.");
        (width > 0 && !cells.iter().any(is_irregular)).then_some(())?;
        self.outline.block(node.span(), BlockKind::Table);
        self.in_table = true;
        let mut at = node.start;
        for (index, cell) in cells.into_iter().enumerate() {
            self.outline.spell(at..cell.start, if index % width == 0 { r"\\" } else { "|" });
            self.code(cell);
            at = cell.span().end;
        }
        self.outline.hide(at..node.span().end);
        self.in_table = false;
        Some(())
    }

    /// `#let kmh = $"km"/"h"$` makes a macro of what the value shows.
    fn binding(&mut self, node: Node<'_>) {
        use SyntaxKind::*;
        let parts: Vec<Node<'_>> = node.parts().collect();
        let [_, name, _, value] = parts[..] else { return self.outline.hide(node.span()) };
        let unit = self.text(value).strip_prefix("zi.declare(\"").and_then(|rest| rest.strip_suffix("\")"));
        let body = match (unit, value.kind()) {
            (Some(unit), _) => unit.to_owned(),
            (_, Str) => format!(r"\text{{{}}}", value.inside().of(self.source)),
            (_, Equation | ContentBlock | FuncCall) => self.transcript(value, Self::code),
            _ => return self.outline.hide(node.span()),
        };
        if self.allowance.is_none() {
            return self.outline.mark(node.span(), Meaning::Unread(Excess::Growth));
        }
        self.outline.hide(node.span());
        if name.kind() == Ident && !body.contains(['@', '\n', '\r']) {
            self.preamble
                .define(self.text(name), Macro { body, is_unit: unit.is_some(), ..Macro::default() });
        }
    }

    /// The LaTeX that means what `node` does.
    fn transcript(&mut self, node: Node<'_>, read: fn(&mut Self, Node<'_>)) -> String {
        let outer = std::mem::take(&mut self.outline);
        read(self, node);
        let (mut tex, mut at) = (String::new(), node.start);
        for mark in std::mem::replace(&mut self.outline, outer).marks {
            tex += self.source.get(at..mark.span.start).unwrap_or("");
            tex += match &mark.meaning {
                Meaning::Tex(spelled) if matches!(spelled.as_ref(), r"\(" | r"\[") => r"\ensuremath{",
                Meaning::Tex(spelled) if matches!(spelled.as_ref(), r"\)" | r"\]") => "}",
                Meaning::Tex(spelled) => spelled,
                Meaning::Number => r"\num{",
                Meaning::Unit => r"\si{",
                Meaning::End => "}",
                Meaning::Nothing => "",
                Meaning::Code | Meaning::Unread(_) => "@",
            };
            at = mark.span.end;
        }
        tex + self.source.get(at..node.span().end).unwrap_or("")
    }
}
