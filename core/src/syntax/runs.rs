//! A question, a key or a piece of feedback, cut into the runs that a page sets in different ways.

use serde::Serialize;

use super::lexer::{MathEdge, math_edges};
use crate::Span;

/// A stretch of text that is set in one way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "set", content = "text", rename_all = "snake_case")]
pub enum Run {
    /// As it stands.
    Text(String),
    /// A power in plain text.
    Raised(String),
    /// An index in plain text.
    Lowered(String),
    /// LaTeX, within the line.
    Inline(String),
    /// LaTeX, on a line of its own.
    Display(String),
    /// A command outside mathematics, which no page can set.
    Command(String),
    /// A short formula with the letters and signs that touch it, as in `k$\Omega$`. No line ends inside it.
    Unbroken(Vec<Run>),
}

/// A longer formula, or a longer word beside one, may not fit on a line with the other.
const LONGEST_UNBROKEN: usize = 40;

/// One formula: all of it, and its LaTeX.
struct Formula {
    whole: Span,
    inside: Span,
    is_display: bool,
}

fn formulas(text: &str) -> Vec<Formula> {
    let edges = math_edges(text);
    let pairs = edges.windows(2).filter(|pair| pair[0].opens && !pair[1].opens);
    let formula = |pair: &[MathEdge]| {
        let whole = pair[0].span.to(pair[1].span);
        // An environment's marks say how it is laid out.
        let is_environment = whole.of(text).starts_with(r"\begin");
        let inside = if is_environment { whole } else { Span::new(pair[0].span.end, pair[1].span.start) };
        Formula { whole, inside, is_display: pair[0].is_display }
    };
    pairs.map(formula).collect()
}

/// Where a text has mathematics, as the grader finds it.
pub fn formula_spans(text: &str) -> Vec<Span> {
    formulas(text).into_iter().map(|formula| formula.whole).collect()
}

/// The runs of a text, in order.
pub fn runs(text: &str) -> Vec<Run> {
    let (mut runs, mut at) = (Vec::new(), 0);
    let mut formulas = formulas(text).into_iter().peekable();
    while let Some(Formula { whole, inside, is_display }) = formulas.next() {
        // In `25$^\circ$C`, what is raised stands on the text before it.
        let base = if inside.of(text).trim_start().starts_with(['^', '_']) { "{}" } else { "" };
        let tex = format!("{base}{}", inside.of(text));
        let (before, after) = (
            &text[at..whole.start],
            &text[whole.end..formulas.peek().map_or(text.len(), |next| next.whole.start)],
        );
        let touching = [before.rsplit(char::is_whitespace).next(), after.split(char::is_whitespace).next()];
        let is_short = !is_display
            && touching.iter().flatten().chain([&tex.as_str()]).all(|own| own.len() <= LONGEST_UNBROKEN);
        let [lead, tail] = touching.map(|word| word.filter(|_| is_short).unwrap_or_default());
        push_prose(&before[..before.len() - lead.len()], &mut runs);
        let mut own = Vec::new();
        push_prose(lead, &mut own);
        own.push(if is_display { Run::Display(tex) } else { Run::Inline(tex) });
        push_prose(tail, &mut own);
        runs.extend(if own.len() > 1 { vec![Run::Unbroken(own)] } else { own });
        at = whole.end + tail.len();
    }
    push_prose(&text[at..], &mut runs);
    runs
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// The length of the `-3` or the `0.5` that `text` starts with.
fn signed_number(text: &str) -> Option<usize> {
    let unsigned = text.strip_prefix(['-', '−', '+']).unwrap_or(text);
    let whole = Some(digits(unsigned)).filter(|&length| length > 0)?;
    let decimals = unsigned[whole..].strip_prefix('.').map_or(0, digits);
    Some(text.len() - unsigned.len() + whole + if decimals > 0 { decimals + 1 } else { 0 })
}

/// The `2` or the `{n+1}` after a caret or an underscore, and how long it is written.
fn script(text: &str) -> Option<(&str, usize)> {
    let braced = || {
        let inside = text.strip_prefix('{')?;
        let end = inside.find(['{', '}']).filter(|&end| end > 0 && inside[end..].starts_with('}'))?;
        Some((&inside[..end], end + 2))
    };
    signed_number(text).map(|length| (&text[..length], length)).or_else(braced)
}

/// The power of the `e-7` that `rest` starts with, if what is `before` it is a number by itself.
fn power_of_ten<'t>(before: &str, rest: &'t str) -> Option<&'t str> {
    let power = &rest[1..][..signed_number(&rest[1..])?];
    let lead = before.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.' || c == ',');
    let is_number = before.ends_with(|c: char| c.is_ascii_digit()) && !lead.ends_with(char::is_alphabetic);
    (is_number && !power.contains('.')).then_some(power)
}

/// What `rest` starts with, if that is not set as it stands: the text that it adds, its own run, and its length.
fn marked(before: &str, rest: &str) -> Option<(&'static str, Option<Run>, usize)> {
    let after = rest.get(1..)?;
    let with_minus = |script: &str| script.replace('-', "−");
    Some(match rest.as_bytes()[0] {
        b'^' => script(after).map(|(own, length)| ("", Some(Run::Raised(with_minus(own))), length + 1))?,
        b'_' if before.ends_with(char::is_alphanumeric) => {
            script(after).map(|(own, length)| ("", Some(Run::Lowered(with_minus(own))), length + 1))?
        }
        b'e' | b'E' => {
            let power = power_of_ten(before, rest)?;
            let plain = power.parse::<i32>().map_or_else(|_| power.to_owned(), |power| power.to_string());
            ("\u{A0}×\u{A0}10", Some(Run::Raised(with_minus(&plain))), power.len() + 1)
        }
        b' ' if after.starts_with("× 10^") || (before.ends_with('×') && after.starts_with("10^")) => {
            ("\u{A0}", None, 1)
        }
        b'-' if digits(after) > 0 && (before.is_empty() || before.ends_with([' ', '(', '=', '\n'])) => {
            ("−", None, 1)
        }
        b'\\' => match after.bytes().take_while(u8::is_ascii_alphabetic).count() {
            0 => ["$", "%", "&", "#", "_"]
                .into_iter()
                .find(|sign| after.starts_with(sign))
                .map(|sign| (sign, None, 2))?,
            length => ("", Some(Run::Command(rest[..=length].to_owned())), length + 1),
        },
        _ => return None,
    })
}

fn push_prose(text: &str, runs: &mut Vec<Run>) {
    let (mut plain, mut at) = (String::new(), 0);
    let flush = |plain: &mut String| (!plain.is_empty()).then(|| Run::Text(std::mem::take(plain)));
    while let Some(next) = text[at..].chars().next() {
        let Some((added, run, length)) = marked(&text[..at], &text[at..]) else {
            plain.push(next);
            at += next.len_utf8();
            continue;
        };
        plain.push_str(added);
        if let Some(run) = run {
            runs.extend(flush(&mut plain).into_iter().chain([run]));
        }
        at += length;
    }
    runs.extend(flush(&mut plain));
}

#[cfg(test)]
mod tests {
    use super::{Run, runs};

    fn spelled(run: Run) -> String {
        match run {
            Run::Text(text) => text.replace('\u{A0}', " "),
            Run::Raised(text) => format!("⌈{text}⌉"),
            Run::Lowered(text) => format!("⌊{text}⌋"),
            Run::Inline(text) => format!("‹{text}›"),
            Run::Display(text) => format!("«{text}»"),
            Run::Command(text) => format!("?{text}"),
            Run::Unbroken(runs) => format!("[{}]", runs.into_iter().map(spelled).collect::<String>()),
        }
    }

    fn set(text: &str) -> String {
        runs(text).into_iter().map(spelled).collect()
    }

    #[test]
    fn mathematics_is_found_as_the_grader_finds_it() {
        for (text, wanted) in [
            (r"10 $\mu$F at 25$^\circ$C, 5 k$\Omega$", r"10 [‹\mu›F] at [25‹{}^\circ›C,] 5 [k‹\Omega›]"),
            (r"Use $ a = \frac{F}{m} $ on $12$kg", r"Use ‹ a = \frac{F}{m} › on [‹12›kg]"),
            (r"Pay $5 or $6, \$7, for 5\%", "Pay $5 or $6, $7, for 5%"),
            (r"\(a\) $$b$$ \[c\]", "‹a› «b» «c»"),
            (r"$a$$b$ and $\text{if $x$}$", r"‹a›‹b› and ‹\text{if $x$}›"),
            (r"So \begin{align*}a &= b\end{align*}.", r"So «\begin{align*}a &= b\end{align*}»."),
            (r"$$\begin{aligned}a\end{aligned}$$", r"«\begin{aligned}a\end{aligned}»"),
            (r"\SI{3}{m} and \(x", r"?\SI{3}{m} and \(x"),
        ] {
            assert_eq!(set(text), wanted);
        }
    }

    #[test]
    fn plain_text_is_set_as_a_textbook_sets_it() {
        for (text, wanted) in [
            ("2 m^2, s^-1, x^0.5, 2^{-1/2}.", "2 m⌈2⌉, s⌈−1⌉, x⌈0.5⌉, 2⌈−1/2⌉."),
            ("v_0, _1, x_{n+1}, file_name", "v⌊0⌋, _1, x⌊n+1⌋, file_name"),
            ("5.5e14 Hz, 2.50E-07 m, Q2e5, 3 eV, 2e", "5.5 × 10⌈14⌉ Hz, 2.50 × 10⌈−7⌉ m, Q2e5, 3 eV, 2e"),
            ("-3 m, (-2), 3-4, é^", "−3 m, (−2), 3-4, é^"),
        ] {
            assert_eq!(set(text), wanted);
        }
    }
}
