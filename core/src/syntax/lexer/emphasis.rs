//! Markdown and HTML dress: emphasis, bullets, headings, tags and entities.

use super::Lexer;
use super::structure::Edge;
use crate::Span;
use crate::syntax::scan::{bullet_length, marker_length, window};
use crate::syntax::{Kind, Markup};

const DRESS_TAGS: &[&str] = &[
    "b", "i", "u", "s", "em", "strong", "mark", "span", "code", "small", "font", "center", "output",
    "response",
];
const BREAK_TAGS: &[&str] = &["br", "p", "div", "li", "tr"];
const REASONING_TAGS: &[&str] = &["think", "thinking", "thought", "reasoning", "scratchpad"];
const ANSWER_TAGS: &[&str] = &["answer", "final_answer", "final-answer", "final", "result"];
const ENTITIES: &[(&str, char)] = &[
    ("&nbsp;", ' '),
    ("&thinsp;", ' '),
    ("&deg;", '°'),
    ("&times;", '×'),
    ("&middot;", '·'),
    ("&sdot;", '·'),
    ("&minus;", '−'),
    ("&plusmn;", '±'),
    ("&asymp;", '≈'),
    ("&micro;", 'µ'),
    ("&mu;", 'µ'),
    ("&Omega;", 'Ω'),
    ("&lt;", '<'),
    ("&gt;", '>'),
];

const RAISED_ENTITIES: &[(&str, &str)] =
    &[("&sup1;", "¹"), ("&sup2;", "²"), ("&sup3;", "³"), ("&#178;", "²"), ("&#179;", "³")];

fn rest_of_line(text: &str) -> &str {
    let text = window(text);
    text[..memchr::memchr(b'\n', text.as_bytes()).unwrap_or(text.len())].trim_end_matches('\r')
}

/// The length of the `<<7*4=28>>` that some models write before a result.
pub(super) fn calculator_note(text: &str) -> Option<usize> {
    let (inside, _) = rest_of_line(text.strip_prefix("<<")?).split_once(">>")?;
    (inside.contains('=') && !inside.contains(' ')).then_some(inside.len() + 4)
}

fn starts_exponent(text: &str) -> bool {
    let text = text.strip_prefix('(').unwrap_or(text);
    text.strip_prefix(['-', '−', '+']).unwrap_or(text).starts_with(|c: char| c.is_ascii_digit())
}

fn is_rule(line: &str) -> bool {
    line.len() >= 3 && ['-', '*', '_', '='].iter().any(|&mark| line.chars().all(|c| c == mark))
}

fn is_fence(line: &str) -> bool {
    line.starts_with("```") && line.trim_start_matches('`').trim().chars().all(char::is_alphabetic)
}

impl Lexer<'_> {
    pub(super) fn line_start(&mut self) {
        self.take_while(|c| matches!(c, ' ' | '\t' | '\u{FEFF}'));
        if matches!(self.markup, Markup::Latex | Markup::Typst) {
            return;
        }
        while self.has_lines
            && (self.rest().starts_with("> ") || self.markup.is_markdown() && self.rest().starts_with('>'))
        {
            self.at += 1;
            self.take_while(|c| c == ' ');
        }
        // No heading, rule, fence or bullet starts so, and most lines do.
        if matches!(self.rest().as_bytes(), [b'A'..=b'Z' | b'\\' | b'$', ..] | [b'*', b'*', b'A'..=b'Z', ..])
        {
            return;
        }
        let line = rest_of_line(self.rest());
        let hashes = line.len() - line.trim_start_matches('#').len();

        if hashes > 0 {
            self.push_source(Kind::Heading, hashes);
        } else if is_rule(line.trim_end()) || is_fence(line) {
            self.at += line.len();
        } else if let Some(length) = self.bullet_in(line).filter(|_| self.has_lines) {
            self.push_source(Kind::Bullet, length);
            // A row of a `list-table` opens with its first cell.
            if self.markup == Markup::Rst || self.markup.is_markdown() {
                self.take_while(|c| c == ' ');
                let inner = self.bullet_in(rest_of_line(self.rest()));
                inner.into_iter().for_each(|length| self.push_source(Kind::Bullet, length));
                self.spaced = true;
            }
        }
    }

    /// An item may open with markup, at which the text at hand is cut off.
    fn bullet_in(&self, line: &str) -> Option<usize> {
        let is_cut = self.document.is_some() && line.len() == self.rest().len();
        if is_cut { marker_length(line) } else { bullet_length(line) }
    }

    /// `*` multiplies and `**` raises, unless they pair up as emphasis.
    pub(super) fn asterisks(&mut self) {
        let before = self.previous_char();
        let span = self.take_while(|c| c == '*');
        let after = self.rest();
        let after_value = before.is_some_and(|c| c.is_alphanumeric() || matches!(c, ')' | ']' | '}'));
        let both_spaced = before == Some(' ') && after.starts_with(' ');
        let joins =
            both_spaced || (after_value && after.starts_with(|c: char| c.is_alphanumeric() || c == '('));
        let raises_symbol = self.expects_formula() && !self.style.bold && after_value && joins;
        match span.end - span.start {
            2 if raises_symbol => self.push(Kind::Caret, "^", span),
            1 if joins || self.style.math => self.push(Kind::Times, "*", span),
            1 if self.open.emphasis => self.open.emphasis = false,
            1 if !after_value && rest_of_line(after).contains('*') => self.open.emphasis = true,
            1 => self.push(Kind::Times, "*", span),
            2 if (after_value && starts_exponent(after)) || (both_spaced && starts_exponent(&after[1..])) => {
                self.push(Kind::Caret, "^", span);
            }
            _ => self.style.bold = !self.style.bold,
        }
    }

    /// `~` is a space in LaTeX and "about" in prose.
    pub(super) fn tilde(&mut self) {
        if self.markup.reflows() || self.style.math {
            self.at += 1;
            return self.set_apart();
        }
        if self.subscript_between_tildes().is_some() {
            return;
        }
        let starts_word = self.previous_char().is_none_or(|c| c.is_whitespace() || "(*:=".contains(c));
        let span = self.take_while(|c| c == '~');
        let before_number =
            self.rest().trim_start_matches([' ', '=', '-']).starts_with(|c: char| c.is_ascii_digit());
        if span.end - span.start == 2 && self.pass_struck_out() {
            self.spaced = true;
        } else if starts_word && before_number {
            self.push(Kind::Equals, "~", span);
        } else {
            self.set_apart();
        }
    }

    /// Pandoc's `H~2~O`.
    fn subscript_between_tildes(&mut self) -> Option<()> {
        self.glued_token().filter(|last| last.kind == Kind::Word && self.markup.is_markdown())?;
        let (text, _) = rest_of_line(&self.rest()[1..]).split_once('~')?;
        (!text.is_empty() && text.chars().all(char::is_alphanumeric)).then_some(())?;
        let span = self.take(text.len() + 2);
        self.push_subscript(text, span);
        Some(())
    }

    /// Pandoc's `ft^3^`, after the first caret. Only a number is taken, since `m^2/s^2` has two carets as well.
    pub(super) fn power_between_carets(&mut self) -> Option<()> {
        (!self.style.math && !self.markup.reflows() && !self.expects_formula()).then_some(())?;
        let length = window(self.rest()).find(|c: char| !c.is_ascii_digit() && !"-−+./".contains(c))?;
        let after = self.rest()[length..].strip_prefix('^')?;
        (length > 0 && !starts_exponent(after) && !after.starts_with('{')).then_some(())?;
        let power = self.take(length);
        self.push(Kind::OpenGroup, "{", Span::new(power.start, power.start));
        self.read_part(power);
        let closer = self.take(1);
        self.push(Kind::CloseGroup, "}", closer);
        Some(())
    }

    /// Struck-out text has been withdrawn.
    fn pass_struck_out(&mut self) -> bool {
        let Some(length) = rest_of_line(self.rest()).find("~~") else { return false };
        self.at += length + 2;
        true
    }

    pub(super) fn ampersand(&mut self) {
        if let Some(&(name, c)) = ENTITIES.iter().find(|(name, _)| self.rest().starts_with(name)) {
            let span = self.take(name.len());
            self.push_char(c, span);
        } else if let Some(&(name, text)) =
            RAISED_ENTITIES.iter().find(|(name, _)| self.rest().starts_with(name))
        {
            let span = self.take(name.len());
            self.expand(text, span);
        } else if self.style.math {
            let span = self.take_while(|c| c == '&');
            let edge = if span.end - span.start > 1 { Edge::Display } else { Edge::Space };
            self.separate(if self.in_matrix() { Edge::Cell } else { edge }, span);
        } else if self.markup == Markup::Latex {
            let span = self.take(1);
            self.spaced = true;
            self.push(Kind::Bar, "|", span);
            self.spaced = true;
        } else {
            self.push_source(Kind::Other, 1);
        }
    }

    pub(super) fn angle_bracket(&mut self) {
        if let Some(length) = calculator_note(self.rest()).filter(|_| !self.markup.reflows()) {
            self.at += length;
        } else if self.rest().starts_with("<=") {
            self.push_source(Kind::Equals, 2);
        } else if self.markup.reflows() || self.tag().is_none() {
            self.push_source(Kind::Bound, 1);
        }
    }

    fn tag(&mut self) -> Option<()> {
        let line = rest_of_line(self.rest());
        let length = line.find('>')? + 1;
        let inside = &line[1..length - 1];
        let closing = inside.starts_with('/');
        let name = inside.trim_matches('/').split(' ').next()?.to_ascii_lowercase();
        let is_any = |names: &[&str]| names.contains(&name.as_str());
        if name == "sub" && !closing {
            let (text, _) = line[length..].split_once("</sub>")?;
            let span = self.take(length + text.len() + "</sub>".len());
            self.push_subscript(text, span);
            return Some(());
        }
        let known =
            name == "sup" || [DRESS_TAGS, BREAK_TAGS, REASONING_TAGS, ANSWER_TAGS].into_iter().any(is_any);
        let span = (known || name.starts_with('|')).then(|| self.take(length))?;
        match name.as_str() {
            "sup" if closing => self.push(Kind::CloseGroup, "}", span),
            "sup" => {
                self.push(Kind::Caret, "^", span);
                self.push(Kind::OpenGroup, "{", span);
            }
            _ if is_any(BREAK_TAGS) => self.push_break(Kind::Line, span),
            _ if is_any(REASONING_TAGS) => {
                self.push(Kind::Tag, if closing { "/think" } else { "think" }, span)
            }
            _ if is_any(ANSWER_TAGS) => {
                self.push(Kind::Tag, if closing { "/answer" } else { "answer" }, span)
            }
            // The rest is dress, or a model's control token such as `<|im_end|>`.
            _ => {}
        }
        Some(())
    }
}
