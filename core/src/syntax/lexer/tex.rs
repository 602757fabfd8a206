//! LaTeX's commands.

use super::Lexer;
use super::commands::{BEFORE_A_LETTER, COMPOSITES, Command, command};
use super::groups::Brace;
use super::structure::Edge;
use crate::Span;
use crate::syntax::scan::{command_name, group_length};
use crate::syntax::{Kind, Markup, Usage};

impl<'a> Lexer<'a> {
    pub(super) fn backslash(&mut self) {
        let after = &self.rest()[1..];
        let name = command_name(after);
        let may_be_composite =
            COMPOSITES.iter().any(|(text, _)| text.as_bytes().get(1) == after.as_bytes().first());
        if may_be_composite && self.push_spelled(COMPOSITES) {
            return;
        }
        if !name.is_empty() {
            let span = self.take(1 + name.len());
            return self.command(name, span);
        }
        let Some(c) = after.chars().next().filter(char::is_ascii) else { return self.at += 1 };
        let may_be_doubled =
            self.document.is_none() || (!self.markup.reflows() && self.environments.is_empty());
        if c == '\\' && may_be_doubled && is_doubled_backslash(&after[1..]) {
            return self.at += 1;
        }
        let span = self.take(if matches!(c, '\n' | '\r' | '_' | '*') { 1 } else { 2 });
        match c {
            '(' | ')' | '[' | ']' => self.set_math(matches!(c, '(' | '['), matches!(c, '[' | ']'), span),
            ',' | ';' | ':' | ' ' | '>' => self.set_apart(),
            '\\' => self.row_end(span),
            '%' => self.push(Kind::Word, "%", span),
            '$' => self.push(Kind::Word, "$", span),
            '{' => self.push(Kind::Open, "(", span),
            '}' => self.push(Kind::Close, ")", span),
            '!' | '\n' | '\r' | '_' | '*' => {}
            // Accents, and hints for hyphenation and spacing.
            '"' | '\'' | '`' | '^' | '~' | '-' | '/' | '@' if self.markup == Markup::Latex => {}
            _ => self.push_char(c, span),
        }
    }

    pub(super) fn push_spelled(&mut self, spellings: &[(&str, char)]) -> bool {
        let rest = self.rest().as_bytes();
        let is_next = |text: &[u8]| text.get(1) == rest.get(1) && rest.starts_with(text);
        let Some(&(text, c)) = spellings.iter().find(|(text, _)| is_next(text.as_bytes())) else {
            return false;
        };
        let span = self.take(text.len());
        self.push_char(c, span);
        true
    }

    /// Inside a unit siunitx's names come first, and elsewhere the author's own.
    fn command(&mut self, name: &'a str, span: Span) {
        let is_read = self
            .unit_macro(name, span)
            .or_else(|| self.own_command(name, span))
            .or_else(|| self.quantity_command(name, span))
            .or_else(|| self.package_command(name, span));
        match command(name) {
            _ if is_read.is_some() => {}
            Some(command) => self.known_command(command, name, span),
            None => self.other_command(name, span),
        }
    }

    fn known_command(&mut self, command: Command, name: &str, span: Span) {
        match command {
            Command::Char(c) => self.character_command(c, span),
            Command::Spelled(tex) => self.expand(tex, span),
            Command::Space => self.set_apart(),
            Command::WideSpace => self.separate(Edge::Space, span),
            Command::Kern => self.kern(),
            Command::Ignored => {}
            Command::Size if self.rest().starts_with('.') => self.at += 1,
            Command::Size if self.follows_symbols() && self.rest().starts_with(['<', '>']) => {
                let bracket = if self.rest().starts_with('<') { '⟨' } else { '⟩' };
                let end = self.take(1);
                self.push_char(bracket, span.to(end));
            }
            Command::Size => self.lead = self.rest().starts_with(['(', '[']).then(|| self.site_of(span)),
            Command::Hidden(count) => self.skip_arguments(count),
            Command::Accent(mark) => {
                self.accent(mark, span);
                if name == "vv" && self.rest().starts_with('*') {
                    self.at += 1;
                    self.open_argument(Brace::Subscripted);
                }
            }
            Command::Brace => drop(self.open_argument(Brace::Annotated)),
            // A cancelled unit is still the unit of its number, but is no part of a final answer.
            Command::Cancel => self.skip_arguments(u8::from(self.document.is_none())),
            Command::Unsure if self.document.is_some() && self.declared.is_none() => self.push_code(span),
            Command::Unsure => self.other_command(name, span),
            Command::Substance if self.document.is_some() && self.substance(span).is_some() => {}
            Command::Text | Command::Upright | Command::Substance => {
                if self.open_argument(Brace::Dress) || name == "rm" {
                    self.style.upright = true;
                    self.style.text |= matches!(command, Command::Text);
                }
            }
            Command::Math if self.open_argument(Brace::Math) => {
                self.style.upright &= !self.style.text;
                (self.style.math, self.style.text) = (true, false);
            }
            Command::Math => {}
            Command::Superscript => {
                self.push(Kind::Caret, "^", span);
                self.arguments = 1;
            }
            Command::Subscript => {
                let text = self.skip_group(b'{', b'}').unwrap_or("");
                self.push_subscript(text, Span::new(span.start, self.at));
            }
            Command::Over => self.over(span),
            Command::Row => self.row_end(span),
            Command::Box => self.open_box(span),
            Command::Fraction => {
                self.push(Kind::Fraction, "", span);
                self.arguments = 2;
            }
            Command::Root => {
                let degree = self.skip_group(b'[', b']').unwrap_or("2");
                self.root(degree, span);
            }
            Command::Begin => self.begin_environment(span),
            Command::End => self.end_environment(span),
        }
    }

    fn character_command(&mut self, c: char, span: Span) {
        // Math mode ignores the space in `\mathrm{m} \Omega`, which is a milliohm.
        let is_prefix = |text: &str| matches!(text, "m" | "k" | "M" | "G" | "µ");
        let follows_prefix =
            !self.is_set_apart && self.tokens.last().is_some_and(|last| is_prefix(&last.text));
        self.spaced &= !(c == 'Ω' && follows_prefix);
        // `2\,m\omega` is a product, not a longer word.
        self.spaced |=
            matches!(c, 'α'..='ω' | 'ħ') && self.tokens.last().is_some_and(|last| last.text != "Δ");
        self.push_char(c, span);
        if c == 'Δ' {
            self.take_while(|c| c == ' ');
        }
    }

    fn accent(&mut self, mark: char, span: Span) {
        if self.is_among_symbols() {
            let site = self.site_of(span);
            let (marks, _) = self.accent.get_or_insert((String::new(), site));
            // One order, so that `\dot{\vec r}` and `\vec{\dot r}` are one symbol.
            if !marks.contains(mark) {
                marks.insert(marks.find(|other| other > mark).unwrap_or(marks.len()), mark);
            }
        }
    }

    /// Unit macros and unknown commands are words; the unit table tells them apart.
    fn other_command(&mut self, name: &str, span: Span) {
        let has_argument = self.rest().starts_with(['{', '[']) && !self.rest().starts_with("{}");
        let follows_number = self.tokens.last().is_some_and(|last| last.kind == Kind::Digits);
        let operand = self.rest().trim_start_matches([' ', '{']);
        let is_greek =
            operand.strip_prefix('\\').is_some_and(|rest| super::letter_named(command_name(rest)).is_some());
        let has_letter = self.is_in_formula()
            && operand.starts_with(|c: char| c.is_alphabetic() || c == '\\')
            && (has_argument
                || name == "dot"
                || is_greek
                || !follows_number && command_name(operand).len() == 1);
        match BEFORE_A_LETTER.iter().find(|(accent, _)| *accent == name) {
            Some(&(_, mark)) if has_letter || has_argument && name != "overline" => self.accent(mark, span),
            _ if has_argument
                && self.markup == Markup::Latex
                && !self.style.math
                && self.declared.is_none() =>
            {
                self.push_code(span);
                self.spaced = true;
            }
            _ => {
                self.spaced |= self.tokens.last().is_some_and(|last| last.kind == Kind::Word);
                self.push(Kind::Word, span.of(self.source), span);
            }
        }
    }

    /// A formula of mhchem's is one word, so that no element is taken for a unit.
    fn substance(&mut self, span: Span) -> Option<()> {
        let formula = self.skip_group(b'{', b'}')?;
        let outer = std::mem::replace(&mut self.style.usage, Usage::Substance);
        self.spaced = true;
        self.push(Kind::Word, formula, Span::new(span.start, self.at));
        self.style.usage = outer;
        Some(())
    }

    fn kern(&mut self) {
        self.take_while(|c| matches!(c, '*' | ' '));
        if self.skip_group(b'{', b'}').is_none() {
            let width = self.take_while(|c| c.is_ascii_digit() || matches!(c, '-' | '.'));
            self.at += if width.start < width.end { command_name(self.rest()).len().min(2) } else { 0 };
        }
        self.set_apart();
    }

    fn skip_arguments(&mut self, count: u8) {
        self.at += usize::from(count > 0 && self.rest().starts_with('*'));
        for _ in 0..count {
            while self.skip_group(b'[', b']').is_some() {}
            self.skip_group(b'{', b'}');
        }
    }

    pub(super) fn skip_group(&mut self, open: u8, close: u8) -> Option<&'a str> {
        let length = group_length(self.rest(), open, close)?;
        Some(&self.take(length).of(self.source)[1..length - 1])
    }
}

/// Text that went through one round of escaping too many has `\\text` for `\text`.
fn is_doubled_backslash(after: &str) -> bool {
    let name = command_name(after);
    command(name).is_some()
        || super::siunitx::is_command(name)
        || after.starts_with([',', ';', '(', ')', '%', ']'])
}
