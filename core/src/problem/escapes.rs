//! LaTeX in double quotes, where TOML and JSON take the `\f` of `\frac` for a form feed.

use crate::record::{Node, Record, Text};
use crate::{Code, Diagnostic, Severity, Span};

/// The commands that start like a tab, a return or a new line, each of which may well be meant before other letters.
#[rustfmt::skip]
const COMMANDS: &[&str] = &[
    "tan", "tanh", "tau", "text", "textbf", "textcelsius", "textdegree", "textit", "textmu", "textrm", "textsuperscript",
    "textsubscript", "tfrac", "therefore", "theta", "tilde", "times", "to", "tonne", "triangle",
    "rangle", "rho", "right", "rightarrow", "rightleftharpoons", "rm", "radian",
    "nabla", "nano", "neq", "newton", "num",
];
/// A line may start with `u = 3 m/s`, but not inside mathematics.
const IN_MATHEMATICS: &[&str] = &["ne", "nu"];

fn in_text(text: &Text<'_>) -> Vec<Diagnostic> {
    let Some(raw) = text.with_escapes() else { return Vec::new() };
    let (mut found, mut next, mut is_mathematics) = (Vec::new(), 0, false);
    for at in memchr::memchr2_iter(b'\\', b'$', raw.as_bytes()) {
        is_mathematics ^= raw[at..].starts_with('$');
        if at < next || raw[at..].starts_with('$') {
            continue;
        }
        next = at + 2;
        let name = raw[at + 1..].split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or("");
        let is_command = (name.len() > 1 && name.starts_with(['b', 'e', 'f']))
            || COMMANDS.contains(&name)
            || (is_mathematics && IN_MATHEMATICS.contains(&name));
        if is_command {
            let message = format!(
                "in double quotes, the `\\{}` of `\\{name}` stands for a control character; write `\\\\{name}`, or in TOML use single quotes",
                &name[..1]
            );
            let span = Span::new(at, at + 1 + name.len()).shifted(text.span().start);
            found.push(
                Diagnostic::warning(Code::ProblemInvalid, span, message).with_fixes([format!(r"\\{name}")]),
            );
        }
    }
    found
}

/// What is left of `\theta` reads as a product, and would be graded as one.
pub(super) fn refuse_in_formula(key: &Node<'_>) -> Result<(), Diagnostic> {
    let Some(text) = key.text() else { return Ok(()) };
    let is_lost =
        |pair: &[u8]| pair[0].is_ascii_control() && pair[0] != b'\n' && pair[1].is_ascii_lowercase();
    let unplaced = text.as_str().as_bytes().windows(2).any(is_lost).then(|| {
        let message = "the key has a control character where a command of LaTeX seems meant; write its backslash twice, or use a raw string";
        Diagnostic::invalid(key.span(), message)
    });
    let fault =
        in_text(text).into_iter().next().map(|fault| Diagnostic { severity: Severity::Error, ..fault });
    fault.or(unplaced).map_or(Ok(()), Err)
}

impl Record<'_> {
    /// The commands of LaTeX that have lost their backslash, outside any reply.
    pub(crate) fn lost_commands(&self) -> Vec<Diagnostic> {
        let own = self.texts().into_iter().filter(|(name, _)| *name != "reply");
        own.flat_map(|(_, text)| in_text(text)).collect()
    }
}
