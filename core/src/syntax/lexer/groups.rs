//! Braces, and what takes them: roots, boxes, fractions, powers and subscripts.

use super::commands::{Command, RAISED, command};
use super::{Lexer, is_letter};
use crate::Span;
use crate::syntax::scan::{command_name, group_length};
use crate::syntax::widen::without_command;
use crate::syntax::{Kind, Style, Token};

/// A brace that is still open.
pub(super) struct Group {
    outer: Style,
    /// The index of its first token.
    start: usize,
    brace: Brace,
    /// Whether an `\over` has made a fraction of it.
    is_fraction: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Brace {
    Dress,
    /// Is a bracket.
    Shown,
    Argument {
        more: u8,
    },
    /// Holds the index of the box's token.
    Box(usize),
    /// Has a remark after it: `\underbrace{…}_{…}`.
    Annotated,
    /// Has its subscript in the next braces: `\vv*{v}{0}`.
    Subscripted,
    /// Is mathematics, wherever it stands.
    Math,
}

impl<'a> Lexer<'a> {
    pub(super) fn root(&mut self, degree: &'a str, span: Span) {
        self.push(Kind::Root, degree, span);
        self.arguments = u8::from(self.rest().trim_start_matches(' ').starts_with('{'));
    }

    pub(super) fn open_box(&mut self, span: Span) {
        while self.skip_group(b'[', b']').is_some() {}
        self.take_while(|c| c == ' ');
        if !self.rest().starts_with('{') {
            return self.braceless_box(span);
        }
        if self.style.boxed {
            return self.open_brace();
        }
        self.at += 1;
        self.enter_group(Brace::Box(self.tokens.len()));
        self.push(Kind::OpenEndedBox, "", Span::new(span.start, self.at));
        self.style = Style { boxed: true, math: true, text: false, ..self.style };
        self.spaced = true;
    }

    /// TeX would box only the first digit of `\boxed 35`, but the writer means the number.
    fn braceless_box(&mut self, span: Span) {
        let number = self.take_while(|c| c.is_ascii_digit());
        let goes_on =
            self.rest().strip_prefix(['.', ',']).is_some_and(|rest| rest.starts_with(char::is_numeric));
        if number.start == number.end || goes_on || self.style.boxed {
            return self.at = number.start;
        }
        self.push(Kind::Box, "", span);
        self.style.boxed = true;
        self.push(Kind::Digits, number.of(self.source), number);
        self.style.boxed = false;
    }

    pub(super) fn open_brace(&mut self) {
        let span = self.take(1);
        let brace = match self.arguments {
            0 if self.is_bracket(span) => {
                self.push(Kind::Open, "(", span);
                Brace::Shown
            }
            0 => Brace::Dress,
            count => {
                self.push(Kind::OpenGroup, "{", span);
                Brace::Argument { more: count - 1 }
            }
        };
        self.enter_group(brace);
    }

    /// Outside LaTeX, the braces of `2{a + b}` are brackets.
    fn is_bracket(&self, brace: Span) -> bool {
        let group = &self.source[brace.start..];
        let is_plain =
            |length: usize| !group[..length].contains('\\') && group[..length].contains(['+', '-', '/']);
        self.expects_formula()
            && !self.style.math
            && without_command(self.source[..brace.start].trim_end_matches(' ')).is_none()
            && group_length(group, b'{', b'}').is_some_and(is_plain)
    }

    fn enter_group(&mut self, brace: Brace) {
        self.groups.push(Group { outer: self.style, start: self.tokens.len(), brace, is_fraction: false });
    }

    /// Opens the group that follows a command, and says whether there is one.
    pub(super) fn open_argument(&mut self, brace: Brace) -> bool {
        let spaces = self.rest().len() - self.rest().trim_start_matches(' ').len();
        let is_there = self.rest()[spaces..].starts_with('{');
        if is_there {
            self.at += spaces;
            self.open_brace();
            self.groups.last_mut().filter(|group| matches!(group.brace, Brace::Dress)).into_iter().for_each(
                |group| {
                    group.brace = brace;
                },
            );
        }
        is_there
    }

    /// TeX's `{a \over b}` gives the tokens of `\frac{a}{b}`.
    pub(super) fn over(&mut self, span: Span) {
        let is_open = |group: &&mut Group| !group.is_fraction && !matches!(group.brace, Brace::Box(_));
        let Some(group) = self.groups.last_mut().filter(is_open) else { return self.push_code(span) };
        let Some(first) = self.tokens.get(group.start).cloned() else { return self.push_code(span) };
        group.is_fraction = true;
        let place = Span::new(first.span.start, first.span.start);
        let style = Style { usage: group.outer.usage, ..first.style };
        let opener = |kind, spaced| Token { span: place, style, ..first.like(kind, "", spaced) };
        let openers = [opener(Kind::Fraction, first.spaced), opener(Kind::OpenGroup, false)];
        self.tokens.splice(group.start..group.start, openers);
        self.push(Kind::CloseGroup, "}", span);
        self.push(Kind::OpenGroup, "{", span);
    }

    pub(super) fn close_brace(&mut self) {
        let span = self.take(1);
        let Some(group) = self.groups.pop() else { return };
        if group.is_fraction {
            self.push(Kind::CloseGroup, "}", span);
        }
        match group.brace {
            Brace::Dress => {}
            Brace::Shown => self.push(Kind::Close, ")", span),
            Brace::Math => self.style.math = group.outer.math,
            Brace::Annotated if self.rest().starts_with(['_', '^']) => {
                self.at += 1;
                if self.skip_group(b'{', b'}').is_none() {
                    self.push_code(span);
                }
            }
            Brace::Annotated => {}
            Brace::Subscripted => {
                if let Some(raw) = self.skip_group(b'{', b'}') {
                    self.push_subscript(&subscript_text(raw), Span::new(span.start, self.at));
                }
            }
            Brace::Argument { more } => {
                self.push(Kind::CloseGroup, "}", span);
                self.arguments = more;
            }
            Brace::Box(index) => {
                self.tokens[index].kind = Kind::Box;
                self.style.math = group.outer.math;
            }
        }
        self.style =
            Style { math: self.style.math, bold: self.style.bold, usage: self.style.usage, ..group.outer };
    }

    /// The braceless arguments of `\frac12`.
    pub(super) fn one_digit_argument(&mut self) {
        let more = self.arguments - 1;
        let span = self.take(1);
        self.push_argument(span.of(self.source).to_owned(), span);
        self.arguments = more;
    }

    pub(super) fn push_argument(&mut self, digits: String, span: Span) {
        self.push(Kind::OpenGroup, "{", span);
        self.push(Kind::Digits, digits, span);
        self.push(Kind::CloseGroup, "}", span);
    }

    pub(super) fn caret(&mut self) {
        if self.push_spelled(RAISED) {
            return;
        }
        let span = self.take(1);
        // Pandoc's footnote.
        if self.markup.is_markdown() && !self.style.math && self.rest().starts_with('[') {
            return self.push_code(span);
        }
        let raised = self.rest().trim_start_matches([' ', '{']);
        if [r"\circ", r"\\circ", r"\degree", "°", "∘"].iter().any(|sign| raised.starts_with(sign)) {
            self.lead = Some(self.site_of(span));
        } else {
            self.push(Kind::Caret, "^", span);
            self.arguments = u8::from(self.power_between_carets().is_none());
        }
    }

    /// `_` is a subscript after a word, and emphasis elsewhere.
    pub(super) fn underscore(&mut self) {
        let start = self.at;
        let before = self.source[..start].trim_end_matches('\\').chars().next_back();
        let attached = self.site.is_some()
            || self.style.math
            || self.expects_formula() && matches!(before, Some('\'' | ']'))
            || before.is_some_and(|c| c.is_alphanumeric() || matches!(c, '}' | ')'));
        if self.take_while(|c| c == '_').end - start > 1 || !attached {
            return;
        }
        let is_raised = self.expects_formula()
            && self.tokens.iter().rev().nth(1).is_some_and(|own| own.kind == Kind::Caret);
        if !is_raised
            && before.is_some_and(|c| c.is_ascii_digit())
            && self.rest().starts_with(|c: char| c.is_ascii_digit())
        {
            // `1_000` groups its digits as `1 000` does.
            return self.spaced = true;
        }
        if self.style.math && self.rest().starts_with(" \\") {
            self.at += 1;
        }
        let raw = match self.skip_group(b'{', b'}') {
            Some(inside) => inside,
            None => {
                let from = self.at;
                self.at += usize::from(self.rest().starts_with('\\'));
                let run = self.take_while(|c| is_letter(c) || c.is_ascii_digit());
                if run.start == from && self.is_in_formula() {
                    let is_sign = self.source[from..].starts_with(['+', '-', '*']);
                    self.at = from + if is_sign { 1 } else { subscript_length(run.of(self.source)) };
                }
                if self.source[from..].starts_with('\\') && self.skip_group(b'{', b'}').is_none() {
                    // A font takes the next letter as its argument: `F_\mathrm R`.
                    let name = run.of(self.source);
                    let argument = self.rest().trim_start_matches(' ');
                    if matches!(command(name), Some(Command::Upright | Command::Text | Command::Accent(_)))
                        && argument.starts_with(char::is_alphanumeric)
                    {
                        self.at += self.rest().len() - argument.len() + argument.ceil_char_boundary(1);
                    }
                }
                &self.source[from..self.at]
            }
        };
        if !raw.is_empty() {
            self.push_subscript(&subscript_text(raw), Span::new(start, self.at));
        }
    }
}

/// TeX lowers one character, so `m_pc` is a product. People mean more by `x_10` and `F_net`.
fn subscript_length(run: &str) -> usize {
    let digits = run.bytes().take_while(u8::is_ascii_digit).count();
    let is_word = run.len() > 2 && run.bytes().all(|byte| byte.is_ascii_lowercase());
    match digits {
        0 if is_word => run.len(),
        0 => run.ceil_char_boundary(1),
        _ => digits,
    }
}

fn subscript_text(raw: &str) -> String {
    if raw.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return raw.to_owned();
    }
    let mut parts = raw.split('\\');
    let mut text = parts.next().unwrap_or("").to_owned();
    for part in parts {
        let name = command_name(part);
        match (name, command(name)) {
            ("odot", _) => text.push_str("sun"),
            ("oplus", _) => text.push_str("earth"),
            (_, Some(Command::Upright | Command::Text | Command::Accent(_) | Command::Ignored)) => {
                text.push_str(&part[name.len()..])
            }
            _ => text.push_str(part),
        }
    }
    // `x_{j+1}` is not `x_{j-1}`, but the hyphen of `F_{net-x}` only parts words.
    let is_hyphen = text.trim_end().ends_with(char::is_alphabetic) && text.len() > 4;
    let mut spelled = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '+' => spelled.push_str("plus"),
            '-' if !is_hyphen => spelled.push_str("minus"),
            '*' => spelled.push_str("star"),
            '<' => spelled.push_str("less"),
            '>' => spelled.push_str("more"),
            '\'' | '′' => spelled.push_str("prime"),
            c if c.is_alphanumeric() => spelled.push(c),
            _ => {}
        }
    }
    spelled
}
