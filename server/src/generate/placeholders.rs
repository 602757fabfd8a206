//! `{name}` in a template's text. A value goes in as a value: it never changes what stands around it.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use dimgrade_core::internal::{formula_spans, quote};
use dimgrade_core::{Diagnostic, Span};
use regex::{Captures, Regex};

use super::template::fault;

pub(super) type Values = BTreeMap<String, String>;

const WITH_TWO_ARGUMENTS: &[&str] =
    &["frac", "dfrac", "tfrac", "cfrac", "sfrac", "nicefrac", "binom", "SI", "qty"];
/// Commands whose argument is a name or a unit, by how they start.
#[rustfmt::skip]
const OF_NAMES: &[&str] = &[
    "text", "math", "operatorname", "boldsymbol", "bm", "vec", "hat", "bar", "dot", "ddot", "tilde", "over", "wide", "begin", "end", "unit", "ce",
];

pub(super) fn unfilled(name: &str, span: Span) -> Diagnostic {
    fault(span, format!("the placeholder {} has no variable", quote(name)))
}

/// A name in braces, and what stands on either side.
struct Site<'t> {
    lead: &'t str,
    name: &'t str,
    rest: &'t str,
}

fn braces() -> &'static Regex {
    static BRACES: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\{([A-Za-z_]\w*)\}").expect("the pattern is valid"));
    &BRACES
}

fn site<'t>(text: &'t str, found: &Captures<'t>) -> Site<'t> {
    let whole = found.get_match().range();
    Site { lead: &text[..whole.start], name: &text[whole.start + 1..whole.end - 1], rest: &text[whole.end..] }
}

/// The name of the command that `text` ends with.
fn last_command(text: &str) -> Option<&str> {
    let before = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    Some(&text[before.len()..]).filter(|name| !name.is_empty() && before.ends_with('\\'))
}

/// `text` without the group in `open` and `close` that it ends with.
fn before_group(text: &str, [open, close]: [char; 2]) -> Option<&str> {
    let mut depth = 0;
    let is_opener = |c: char| {
        depth += i32::from(c == close) - i32::from(c == open);
        depth == 0
    };
    Some(&text[..Some(text).filter(|text| text.ends_with(close))?.rfind(is_opener)?])
}

fn is_number(value: &str) -> bool {
    value.contains(|c: char| c.is_ascii_digit()) && value.replacen(',', ".", 1).parse::<f64>().is_ok()
}

impl Site<'_> {
    /// The command whose argument it is, and whether it is the second.
    fn command(&self) -> Option<(&str, bool)> {
        let first = last_command(before_group(self.lead, ['[', ']']).unwrap_or(self.lead));
        let second = || {
            last_command(before_group(self.lead, ['{', '}'])?)
                .filter(|name| WITH_TWO_ARGUMENTS.contains(name))
        };
        first.map(|name| (name, false)).or_else(|| Some((second()?, true)))
    }

    /// Whether it can only be a name, as in `\text{m}`.
    fn is_a_name(&self) -> bool {
        self.command().is_some_and(|(name, is_second)| {
            OF_NAMES.iter().any(|start| name.starts_with(start))
                || name == "si"
                || (is_second && ["SI", "qty"].contains(&name))
        })
    }

    fn is_script(&self) -> bool {
        self.lead.ends_with(['^', '_'])
    }

    /// Whether its braces may be LaTeX's own, so that it needs no variable.
    fn may_be_latex(&self) -> bool {
        self.is_script() || self.lead.ends_with('}') || self.command().is_some()
    }

    fn is_raised(&self) -> bool {
        let rest = self.rest.trim_start();
        rest.starts_with(['^', '²', '³', '⁻']) || rest.starts_with("**")
    }

    /// Whether it is the angle of a sine or the like, and nothing there says in which unit.
    fn is_bare_angle(&self) -> bool {
        static CALL: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?:^|[^a-z])(?:sin|cos|tan|cot|sec|csc)(?:\^\{?\d\}?)?\s*(?:\\left)?\(?[\d.\s*+-]*$")
                .expect("the pattern is valid")
        });
        let rest = self.rest.split(')').next().unwrap_or_default();
        CALL.is_match(self.lead)
            && !["°", "circ", "deg", "rad", "pi", "π"].iter().any(|unit| rest.contains(unit))
    }

    fn is_in_degrees(&self) -> bool {
        let rest = self.rest.trim_start_matches([' ', '$', '^', '{', '\\', ',']);
        ["°", "circ", "deg"].iter().any(|unit| rest.starts_with(unit))
    }

    fn is_bracketed(&self) -> bool {
        self.lead.trim_end().ends_with('(') && self.rest.trim_start().starts_with(')')
    }
}

/// Puts what `spell` gives in place of each placeholder. One for which it gives nothing stays as it is.
/// The error is the name of one that has no value.
fn filled(
    text: &str,
    values: &Values,
    spell: impl Fn(&Site<'_>, &str) -> Option<String>,
) -> Result<String, String> {
    let mut unknown = None;
    let filled = braces().replace_all(text, |found: &Captures<'_>| {
        let site = site(text, found);
        let value = values.get(site.name);
        if value.is_none() && !site.may_be_latex() {
            unknown = Some(site.name.to_owned());
        }
        value
            .filter(|_| !site.is_a_name())
            .and_then(|value| spell(&site, value))
            .unwrap_or_else(|| found[0].to_owned())
    });
    unknown.map_or(Ok(filled.into_owned()), Err)
}

/// For a unit, a tolerance or the like, which is the value as it is written.
pub(super) fn fill(text: &str, values: &Values) -> Result<String, String> {
    filled(text, values, |site, value| site.command().is_none().then(|| value.to_owned()))
}

/// For arithmetic, where `{v}^2` gives `(-3)^2`, and `1 / {x}` gives `1 / (2 m)`.
pub(super) fn fill_working(text: &str, values: &Values) -> Result<String, String> {
    filled(text, values, |site, value| {
        let lead = site.lead.trim_end();
        let is_number = is_number(value);
        let is_compound = value.contains(['+', '-', '−', '/', '*', '×', '·', '^', ' ']) && !is_number;
        let is_sum = [" + ", " - ", " − "].iter().any(|sign| value.contains(sign))
            || value.contains('+') && !is_number;
        let is_negative = value.starts_with(['-', '−']);
        // `1e{p}` and `0.{d}` spell a number.
        let is_spelling = site.lead.ends_with(|c: char| c.is_alphanumeric() || c == '.') && !is_negative
            || site.lead.ends_with(['e', 'E']);
        let needs_brackets = is_sum
            || (is_compound && (site.is_raised() || lead.ends_with(['/', '^'])))
            || (is_negative
                && (site.is_raised() || !(lead.is_empty() || lead.ends_with(['(', '=', '*', '/', '^']))))
            || (is_number && lead.ends_with(|c: char| c.is_ascii_digit()));
        Some(match () {
            _ if site.command().is_some() => format!("{{{value}}}"),
            _ if needs_brackets && !is_spelling && !site.is_bracketed() => format!("({value})"),
            _ => value.to_owned(),
        })
    })
}

/// For a formula, where each value stays one operand: `x{n}` gives `x(12)`, and `\frac{a}{b}` keeps its braces.
/// An angle that the `question` gives in degrees keeps them.
pub(super) fn fill_formula(text: &str, question: &str, values: &Values) -> Result<String, String> {
    let given = || braces().captures_iter(question).map(|found| site(question, &found));
    filled(text, values, |site, value| {
        let command = site.command().map(|(name, _)| name);
        let is_glued = site.lead.ends_with(|c: char| c.is_alphanumeric() || c == '}')
            || site.rest.starts_with(['e', 'E', '{']);
        Some(match command {
            _ if site.is_script() => format!("{{{value}}}"),
            _ if site.is_bare_angle() && given().any(|own| own.name == site.name && own.is_in_degrees()) => {
                format!("({value}°)")
            }
            Some(name) if name == "sqrt" || WITH_TWO_ARGUMENTS.contains(&name) => format!("{{{value}}}"),
            _ if value.contains(['+', '-', '/', '*', ' ']) || is_number(value) && is_glued => {
                format!("({value})")
            }
            Some(_) => format!(" {value}"),
            None => value.to_owned(),
        })
    })
}

/// A number as a textbook prints it: `5.5 × 10^14`, and in LaTeX `2{,}5`.
fn printed(number: &str, is_in_math: bool) -> String {
    let (digits, power) = number
        .split_once(['e', 'E'])
        .map_or((number, None), |(digits, power)| (digits, power.parse::<i32>().ok()));
    match (power, is_in_math) {
        (None, false) => digits.to_owned(),
        (None, true) => digits.replace(',', "{,}"),
        (Some(power), false) => format!("{digits} × 10^{power}"),
        (Some(power), true) => format!(r"{} \times 10^{{{power}}}", digits.replace(',', "{,}")),
    }
}

/// For a question, or other `text` that is read beside it. As the argument of a command, as in `\frac{F}{m}`, a
/// name stays a symbol if the question gives its value elsewhere.
pub(super) fn fill_prose(text: &str, question: &str, values: &Values) -> Result<String, String> {
    let given: Vec<&str> = braces()
        .captures_iter(question)
        .map(|found| site(question, &found))
        .filter(|site| site.command().is_none())
        .map(|site| site.name)
        .collect();
    // Whether a `$` is money depends on the digits after it.
    let formulas = formula_spans(&braces().replace_all(text, |found: &Captures<'_>| {
        if values.contains_key(&found[1]) && site(text, found).command().is_none() {
            "0".repeat(found[0].len())
        } else {
            found[0].to_owned()
        }
    }));
    let filled = filled(text, values, |site, value| {
        let is_in_math = formulas.iter().any(|formula| formula.touches(site.lead.len() + 1));
        let is_number = is_number(value);
        let shown = if is_number { printed(value, is_in_math) } else { value.to_owned() };
        let (is_negative, lead) = (is_number && value.starts_with('-'), site.lead.trim_end());
        Some(match () {
            _ if site.command().is_some() => (!given.contains(&site.name)).then(|| format!("{{{shown}}}"))?,
            _ if site.is_script() && (is_in_math || value.parse::<i64>().is_err()) => format!("{{{shown}}}"),
            _ if site.is_bracketed() => shown,
            _ if is_number && site.is_raised() && (is_negative || shown.contains(' ')) => {
                format!("({shown})")
            }
            _ if is_negative && lead.ends_with('+') => format!("{TURNS_SIGN}{}", &shown[1..]),
            _ if is_negative && is_in_math && lead.ends_with(['-', '−']) => format!("({shown})"),
            _ => shown,
        })
    })?;
    static SIGN: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(&format!(r"\+(\s*){TURNS_SIGN}")).expect("the pattern is valid"));
    Ok(SIGN.replace_all(&filled, "-$1").into_owned())
}

/// Marks where `+ {b}` is to become `- 3`. Unicode reserves the character for such use.
const TURNS_SIGN: char = '\u{FDD4}';

#[cfg(test)]
mod tests {
    use dimgrade_core::{Quantity, Settings};

    use super::{Values, fill_formula, fill_prose, fill_working};

    fn values() -> Values {
        let values = [
            ("a", "-3"),
            ("n", "12"),
            ("s", "r"),
            ("f", "5.50e14"),
            ("d", "2 m"),
            ("sum", "1 + 2"),
            ("u", "m/s"),
        ];
        values.map(|(name, value)| (name.to_owned(), value.to_owned())).into()
    }

    #[test]
    fn a_value_stays_one_operand_of_a_formula() {
        let cases = [
            ("{a}^2 x", "(-3)^2 x"),
            ("{n} x{n}", "12 x(12)"),
            (r"\frac{n}{a} \sqrt{s} x^{n} m_{n}", r"\frac{12}{-3} \sqrt{r} x^{12} m_{12}"),
            (r"2\pi{s} \frac{x}{y} \text{s}", r"2\pi r \frac{x}{y} \text{s}"),
        ];
        for (text, filled) in cases {
            assert_eq!(fill_formula(text, "", &values()).as_deref(), Ok(filled));
        }
        assert_eq!(fill_formula("{b} x", "", &values()), Err("b".to_owned()));
    }

    #[test]
    fn a_value_goes_into_the_working_as_a_value() {
        let cases = [
            ("{a}^2", 9.0),
            ("{a}² m", 9.0),
            ("-{a}", 3.0),
            ("2 {a}", -6.0),
            ("2{a}", -6.0),
            ("2 {n}", 24.0),
            ("6 m / {a} m/s", -2.0),
            ("6 / {a} m/s", -2.0),
            ("6 m / {a}^2 / 2", 1.0 / 3.0),
            ("{d}^2", 4.0),
            ("1 / {d}", 0.5),
            ("2 * {sum} m", 6.0),
            ("3 {u}^2 / (1 m^2/s^2)", 3.0),
            ("10^{a}", 0.001),
            ("2e{a}", 0.002),
            ("0.{n}", 0.12),
            (r"\frac{n}{a}", -4.0),
        ];
        for (text, wanted) in cases {
            let working = fill_working(text, &values()).unwrap();
            assert_eq!(
                Quantity::evaluate(&working, &Settings::default()).map(|value| value.si_value()),
                Ok(wanted),
                "{working}"
            );
        }
    }

    #[test]
    fn a_question_reads_as_a_textbooks() {
        let cases = [
            ("{f} Hz, ${f}$ Hz", r"5.50 × 10^14 Hz, $5.50 \times 10^{14}$ Hz"),
            ("5t^3 + {a}t, ${a}^2 - {a}$, 10^{a}", "5t^3 - 3t, $(-3)^2 - (-3)$, 10^-3"),
            (r"$x^{n} + \frac{n}{a}$, {s}", r"$x^{12} + \frac{n}{-3}$, r"),
            (r"{n} over {a}: $\frac{n}{a} = \frac{{n}}{{a}}$", r"12 over -3: $\frac{n}{a} = \frac{12}{-3}$"),
            (r"$\sqrt[3]{n}\ \text{s}\ v_{max}$", r"$\sqrt[3]{12}\ \text{s}\ v_{max}$"),
            ("${n} or ${f}", "$12 or $5.50 × 10^14"),
        ];
        for (text, filled) in cases {
            assert_eq!(fill_prose(text, text, &values()).as_deref(), Ok(filled));
        }
    }
}
