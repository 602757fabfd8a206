//! Spans that take in the markup around their tokens, so that what is marked or quoted is whole.

use crate::Span;
use crate::wording::quote;

/// Widens a span to the partners of its braces and quotes, where they are next to it: `3\,\text{kW` gets its `}`.
pub(crate) fn with_partners(mut span: Span, source: &str) -> Span {
    let bytes = &source.as_bytes()[span.start..span.end];
    let Some(first) = memchr::memchr3(b'{', b'}', b'"', bytes) else { return span };
    let (mut unclosed, mut unopened, mut quotes) = (0, 0, 0);
    for byte in &bytes[first..] {
        match byte {
            b'{' => unclosed += 1,
            b'}' if unclosed > 0 => unclosed -= 1,
            b'}' => unopened += 1,
            b'"' => quotes += 1,
            _ => {}
        }
    }
    for _ in 0..unclosed {
        let Some(rest) = source[span.end..].trim_start_matches(' ').strip_prefix('}') else { break };
        span.end = source.len() - rest.len();
    }
    for _ in 0..unopened {
        let Some(before) = source[..span.start].trim_end_matches([' ', '~']).strip_suffix('{') else { break };
        span.start = without_command(before).unwrap_or(before).len();
    }
    // The number of `\unit[3]{m}` is in an optional argument, and that of `\SI3{m}` has no braces.
    let (before, text) = (&source[..span.start], span.of(source));
    let is_in_option = text.find(['[', ']']).is_some_and(|at| text[at..].starts_with("]{"));
    let is_bare_argument = matches!(text.as_bytes(), [b'0'..=b'9', b'{', ..]);
    let command = before.strip_suffix('[').filter(|_| is_in_option).or(is_bare_argument.then_some(before));
    span.start = command.and_then(without_command).map_or(span.start, str::len);
    match (&source[..span.start], &source[span.end..]) {
        _ if quotes == 0 => {}
        // Typst's `qty("2", "kg")`, and its strings.
        (before, after) if before.ends_with("(\"") && after.starts_with("\")") => {
            let callee = before[..before.len() - 2].trim_end_matches(|c: char| c.is_ascii_alphabetic());
            span = Span::new(callee.len(), span.end + 2);
        }
        (_, after) if quotes % 2 == 1 && after.starts_with('"') => span.end += 1,
        (before, _) if quotes % 2 == 1 && before.ends_with('"') => span.start -= 1,
        _ => {}
    }
    span
}

/// `text` without the command that it ends in.
pub(super) fn without_command(text: &str) -> Option<&str> {
    text.trim_end_matches(|c: char| c.is_ascii_alphabetic()).strip_suffix('\\')
}

/// The text at `span`, with the partners of its brackets, as a message quotes it.
pub(crate) fn quote_at(span: Span, source: &str) -> String {
    quote(with_partners(span, source).of(source))
}
