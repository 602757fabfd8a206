//! Which of a model's output is its reply: not its reasoning, hidden text, an echoed prompt, or what runs on after its end.

use std::sync::LazyLock;

use memchr::memmem::{self, Finder};

use crate::Span;
use crate::syntax::scan::{line_end, line_start, window};

/// Names of tags, once their brackets, a namespace such as `seed:` and an affix such as `begin_of_` are gone.
const REASONING_TAGS: &[&str] =
    &["think", "thinking", "thought", "thoughts", "reasoning", "scratchpad", "reflection", "analysis"];
/// Reasoning whose two ends have different names.
const REASONING_PAIRS: &[(&str, &str)] =
    &[("<|channel|>analysis", "<|end|>"), ("<|channel>thought", "<channel|>"), ("<unused94>", "<unused95>")];
const HIDDEN_PAIRS: &[(&str, &str)] = &[
    ("<!--", "-->"),
    (r"\iffalse", r"\fi"),
    ("<|start|>", "assistant"),
    ("<|channel|>final", "<|message|>"),
];
const HIDDEN_TAGS: &[&str] = &["del", "strike", "script", "style", "template"];
const HIDING_ATTRIBUTES: &[&str] =
    &[" hidden", "display:none", "display: none", "visibility:hidden", "visibility: hidden"];

#[rustfmt::skip]
const ENDS_OF_TEXT: &[&str] = &[
    "<|endoftext|>", "<|end_of_text|>", "<|im_end|>", "<|eot_id|>", "<|end|>", "<|return|>", "<|eot|>", "</s>", "<eos>",
    "<end_of_turn>", "<｜end▁of▁sentence｜>", "<|END_OF_TURN_TOKEN|>", "<|user|>", "<|im_start|>user",
];
/// What opens a prompt that was echoed, and what opens the reply after it.
const ECHOES: &[(&str, &str)] = &[
    ("### Instruction:", "### Response:"),
    ("<|im_start|>system", "<|im_start|>assistant"),
    ("<|im_start|>user", "<|im_start|>assistant"),
    ("[INST]", "[/INST]"),
    // Reasoning and its end, where the special tokens between them were dropped.
    ("analysis", "assistantfinal"),
];
const PROGRAMS: &[&str] = &["py", "r\n", "julia", "bash", "sh", "c\n", "cpp", "java", "js\n", "rust"];
/// Words that open a question and its answer, before a colon.
const QUESTIONS: &[&str] = &["Question", "Q", "Problem", "Exercise", "Instruction", "Human", "User"];
const REPLIES: &[&str] = &["Answer:", "A:", "Solution:", "Response:", "Assistant:", "####"];

/// What the settings add to the built-in tags and ends.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Transcript {
    pub reasoning_tags: Option<Vec<String>>,
    pub stop: Option<Vec<String>>,
}

/// A stretch of text to read.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece<'a> {
    pub span: Span,
    /// Whether a paragraph ends before it. A comment in a line ends none.
    pub follows_break: bool,
    /// The text to read in its place, where the source has it escaped.
    pub spelling: Option<&'a str>,
}

impl Piece<'_> {
    pub(crate) const fn new(span: Span, follows_break: bool) -> Self {
        Self { span, follows_break, spelling: None }
    }
}

/// What a mark does to the text around it. Each holds where reading goes on.
enum Effect {
    Hides {
        end: usize,
        is_block: bool,
    },
    /// It closes reasoning that the prompt opened.
    HidesAllBefore {
        end: usize,
    },
    Ends,
}

/// The length of the tag that `text` starts with, its bare name, and whether it closes.
fn tag(text: &str) -> Option<(usize, String, bool)> {
    let (opener, closer) =
        [('<', '>'), ('[', ']'), ('◁', '▷')].into_iter().find(|(opener, _)| text.starts_with(*opener))?;
    let inside = &text[opener.len_utf8()..];
    let is_name = |c: char| c.is_ascii_alphanumeric() || "/|_-:".contains(c);
    let length = inside.bytes().take(48).position(|byte| !is_name(byte.into()))?;
    // `[think]` may be the text of a link.
    let is_tag = inside[length..].starts_with(closer)
        && (opener != '[' || !inside[..length].contains(char::is_lowercase));
    let name = is_tag.then(|| inside[..length].trim_matches('|').to_ascii_lowercase())?;
    let bare = |affixes: &[&str]| affixes.iter().find_map(|affix| name.strip_prefix(affix));
    let closing = bare(&["/", "end_of_", "end_"]);
    let name = closing.or(bare(&["begin_of_", "start_of_", "begin_", "start_"])).unwrap_or(&name);
    let name = name.rsplit(':').next()?.to_owned();
    Some((opener.len_utf8() + length + closer.len_utf8(), name, closing.is_some()))
}

/// The places from `from` on where a tag may start.
fn tag_starts(text: &str, from: usize) -> impl Iterator<Item = usize> {
    let is_whole = |&at: &usize| text.as_bytes()[at].is_ascii() || text[at..].starts_with('◁');
    memchr::memchr3_iter(b'<', b'[', "◁".as_bytes()[0], &text.as_bytes()[from..])
        .map(move |at| from + at)
        .filter(is_whole)
}

/// The places where a mark may start, in order. A line end counts only before a line that may do more than speak.
fn marks(text: &str) -> Vec<usize> {
    static CONDITION: LazyLock<Finder<'static>> = LazyLock::new(|| Finder::new(r"\iffalse"));
    let bytes = text.as_bytes();
    let is_mark = |&at: &usize| {
        let indent = bytes[at + 1..].iter().take_while(|byte| matches!(byte, b' ' | b'*')).count();
        let opens_question = |rest: &[u8]| QUESTIONS.iter().any(|opener| rest.starts_with(opener.as_bytes()));
        match &bytes[at + 1 + indent..] {
            _ if bytes[at] == 0x1B => true,
            [b'%' | b'[' | b'#' | b'/' | b'`', ..] => true,
            rest @ [b'A'..=b'Z', ..] => opens_question(rest),
            _ => false,
        }
    };
    let is_tag = |&at: &usize| {
        bytes[at] != b'[' || bytes.get(at + 1).is_some_and(|next| *next == b'/' || next.is_ascii_uppercase())
    };
    let mut marks: Vec<usize> = memchr::memchr3_iter(b'\n', b'\r', 0x1B, bytes).filter(is_mark).collect();
    marks.extend(tag_starts(text, 0).filter(is_tag).chain(CONDITION.find_iter(bytes)));
    marks.sort_unstable();
    marks
}

/// `fence` is the text after the backticks.
fn is_program(fence: &str) -> bool {
    PROGRAMS.iter().any(|name| fence.starts_with(name))
}

fn after(text: &str, from: usize, closer: &str) -> usize {
    memmem::find(&text.as_bytes()[from..], closer.as_bytes())
        .map_or(text.len(), |at| from + at + closer.len())
}

/// Where the reply starts, if the output opens by repeating its prompt.
fn end_of_echo(text: &str) -> Option<usize> {
    let opening = window(text);
    let opening = &opening[..opening.find(char::is_numeric).unwrap_or(opening.len())];
    ECHOES.iter().filter(|(prompt, _)| opening.contains(prompt)).find_map(|(prompt, reply)| {
        let start = opening.find(prompt)?;
        text[start..].find(reply).map(|at| start + at + reply.len())
    })
}

impl Transcript {
    pub(crate) fn or(&self, fallback: &Self) -> Self {
        Self {
            reasoning_tags: self.reasoning_tags.clone().or_else(|| fallback.reasoning_tags.clone()),
            stop: self.stop.clone().or_else(|| fallback.stop.clone()),
        }
    }

    /// The pieces of `text` that are its reply, in order.
    pub(crate) fn spoken(&self, text: &str) -> Vec<Piece<'static>> {
        let mut pieces: Vec<Piece<'static>> = Vec::new();
        let mut open = Piece::new(Span::new(end_of_echo(text).unwrap_or(0), text.len()), false);
        let in_program = text.strip_prefix("```").is_some_and(is_program);
        let (mut at, mut said) = (open.span.start, Said { in_program, ..Said::default() });
        for mark in marks(text) {
            if mark < at {
                continue;
            }
            said.note(&text[at..mark]);
            if let Some(language) =
                text[mark..].strip_prefix(['\n', '\r']).and_then(|line| line.strip_prefix("```"))
            {
                said.in_program = !said.in_program && is_program(language);
            }
            let before = Piece { span: Span::new(open.span.start, mark), ..open };
            let (end, follows_break) = match self.effect(text, mark, said) {
                Some(Effect::Ends) => {
                    open = before;
                    break;
                }
                Some(Effect::Hides { end, is_block }) => {
                    pieces.push(before);
                    (end, is_block)
                }
                Some(Effect::HidesAllBefore { end }) => {
                    (pieces, said) = (Vec::new(), Said::default());
                    (end, true)
                }
                None => {
                    at = text.ceil_char_boundary(mark + 1);
                    continue;
                }
            };
            (at, open) = (end, Piece::new(Span::new(end, text.len()), follows_break));
        }
        pieces.push(open);
        self.cut_at_stop(text, &mut pieces);
        pieces
    }

    fn cut_at_stop(&self, text: &str, pieces: &mut Vec<Piece<'_>>) {
        let stop_in = |piece: &Piece<'_>| {
            self.stop.iter().flatten().filter_map(|stop| piece.span.of(text).find(stop.as_str())).min()
        };
        if let Some((index, length)) =
            pieces.iter().enumerate().find_map(|(at, piece)| Some((at, stop_in(piece)?)))
        {
            pieces.truncate(index + 1);
            pieces[index].span.end = pieces[index].span.start + length;
        }
    }

    fn is_reasoning(&self, name: &str) -> bool {
        let is_named = |own: &String| {
            tag(own).map_or_else(|| own.eq_ignore_ascii_case(name), |(_, bare, _)| bare == name)
        };
        REASONING_TAGS.contains(&name) || self.reasoning_tags.iter().flatten().any(is_named)
    }

    fn effect(&self, text: &str, at: usize, said: Said) -> Option<Effect> {
        let rest = &text[at..];
        if let Some(codes) = rest.strip_prefix("\x1b[") {
            // A terminal's colours.
            let length = codes.bytes().take_while(|byte| byte.is_ascii_digit() || *byte == b';').count();
            return codes[length..]
                .starts_with('m')
                .then_some(Effect::Hides { end: at + length + 3, is_block: false });
        }
        if rest.starts_with(['\n', '\r']) {
            return line_effect(text, at + 1, said);
        }
        for (pairs, is_block) in [(REASONING_PAIRS, true), (HIDDEN_PAIRS, false)] {
            if let Some((opener, closer)) = pairs.iter().find(|(opener, _)| rest.starts_with(opener)) {
                return Some(Effect::Hides { end: after(text, at + opener.len(), closer), is_block });
            }
        }
        if let Some(token) = ENDS_OF_TEXT.iter().find(|token| rest.starts_with(**token)) {
            let passed = Effect::Hides { end: at + token.len(), is_block: true };
            return Some(if said.anything { Effect::Ends } else { passed });
        }
        match tag(rest).filter(|(_, name, _)| self.is_reasoning(name)) {
            Some((length, _, true)) => Some(Effect::HidesAllBefore { end: at + length }),
            Some((length, name, false)) => {
                Some(Effect::Hides { end: end_of_reasoning(text, at + length, &name), is_block: true })
            }
            None => hidden_element(text, at, said).map(|end| Effect::Hides { end, is_block: false }),
        }
    }
}

/// What the reply has held so far.
#[derive(Clone, Copy, Default)]
struct Said {
    anything: bool,
    a_number: bool,
    /// Whether a fenced program is open.
    in_program: bool,
}

impl Said {
    fn note(&mut self, text: &str) {
        self.anything = self.anything || !text.trim().is_empty();
        self.a_number = self.a_number || text.bytes().any(|byte| byte.is_ascii_digit());
    }
}

fn end_of_reasoning(text: &str, from: usize, name: &str) -> usize {
    let closes = |at: usize| match tag(&text[at..]) {
        Some((length, other, true)) if other == name => Some(at + length),
        _ => None,
    };
    tag_starts(text, from).find_map(closes).unwrap_or(text.len())
}

/// The end of an HTML element at `at` that is not shown, or is struck out.
fn hidden_element(text: &str, at: usize, said: Said) -> Option<usize> {
    let line = window(text[at..].strip_prefix('<')?).split(['\n', '\r']).next()?;
    let inside = line.split_once('>')?.0.to_ascii_lowercase();
    let name =
        inside.split(' ').next().filter(|name| name.bytes().all(|byte| byte.is_ascii_alphanumeric()))?;
    // Elsewhere, `<s>` and `</s>` are a model's start and end of text.
    let is_struck = name == "s" && said.anything && line.contains("</s>");
    let is_hidden = HIDDEN_TAGS.contains(&name) || HIDING_ATTRIBUTES.iter().any(|mark| inside.contains(mark));
    (is_struck || is_hidden).then(|| after(text, at, &format!("</{name}>")))
}

/// A line that is a comment, or that asks a new question.
fn line_effect(text: &str, at: usize, said: Said) -> Option<Effect> {
    let line = text[at..].trim_start_matches(' ');
    if ["% ", "%%", r"%\", "[//]:", "[comment]:"].iter().any(|mark| line.starts_with(mark)) {
        // `% yield = 80` is no comment.
        let is_label =
            window(line).split(['\n', '\r']).next()?.split_once(['=', ':']).is_some_and(|(label, _)| {
                label.starts_with("% ")
                    && label.split_whitespace().count() <= 4
                    && !label.to_lowercase().contains("answer")
            });
        return (!is_label).then(|| Effect::Hides { end: line_end(text, at), is_block: false });
    }
    if said.in_program && (line.starts_with('#') || line.starts_with("//")) {
        return Some(Effect::Hides { end: line_end(text, at), is_block: false });
    }
    (said.a_number && is_new_question(text, at)).then_some(Effect::Ends)
}

fn title(line: &str) -> &str {
    line.trim_start_matches(['#', '*', ' '])
}

/// Whether the line at `at` opens a question of its own: one that follows an answer, or gets one.
fn is_new_question(text: &str, at: usize) -> bool {
    let line = title(&text[at..]);
    let Some((opener, rest)) = QUESTIONS.iter().find_map(|opener| Some((opener, line.strip_prefix(opener)?)))
    else {
        return false;
    };
    let number = rest.trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit());
    // A reply that opens with `Question 1:` answers several of its own.
    let is_next_part = number.len() < rest.len()
        && window(&text[..at]).split(['\n', '\r']).any(|line| title(line).starts_with(opener));
    let before = text[..at].trim_end();
    let last_line = &before[line_start(before, before.len())..];
    let follows_answer = ["####", "nswer", "boxed"].iter().any(|mark| last_line.contains(mark))
        && last_line.contains(char::is_numeric);
    // A reply may restate its own question, under a heading or after a colon.
    let is_introduced = last_line.trim_end_matches('*').ends_with(':') || last_line.starts_with(['#', '*']);
    let gets_answer = || {
        window(rest)
            .split(['\n', '\r'])
            .any(|line| REPLIES.iter().any(|reply| line.starts_with(reply) || title(line).starts_with(reply)))
    };
    number.starts_with(':') && !is_next_part && (follows_answer || (!is_introduced && gets_answer()))
}
