//! `{name}` in a template's text.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use dimgrade_core::internal::quote;
use dimgrade_core::{Diagnostic, Span};
use regex::{Captures, Regex};

use super::template::fault;

pub(super) type Values = BTreeMap<String, String>;

static BRACES: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(\\[A-Za-z]+|[\^_])?\{([A-Za-z_]\w*)\}").expect("the pattern is valid"));

pub(super) fn unfilled(name: &str, span: Span) -> Diagnostic {
    fault(span, format!("the placeholder {} has no variable", quote(name)))
}

/// As [`fill`], where each value stays one operand: `{a}^2` gives `(-3)^2`, and `\frac{a}{b}` keeps its braces.
pub(super) fn fill_formula(text: &str, values: &Values) -> Result<String, String> {
    let filled = BRACES.replace_all(text, |found: &Captures<'_>| {
        let (whole, before) = (found.get_match(), found.get(1).map_or("", |before| before.as_str()));
        let (lead, rest) = (&text[..whole.start()], &text[whole.end()..]);
        let Some(value) = values.get(&found[2]) else { return found[0].to_owned() };
        let is_number = value.parse::<f64>().is_ok();
        let is_glued =
            lead.ends_with(|c: char| c.is_alphanumeric() || c == '}') || rest.starts_with(['e', 'E', '{']);
        match before {
            "^" | "_" => format!("{before}{{{value}}}"),
            _ if is_argument(&text[..whole.start() + before.len()]) => format!("{before}{{{value}}}"),
            _ if value.contains(['+', '-', '/', '*', ' '])
                || is_number && (is_glued || !before.is_empty()) =>
            {
                format!("{before}({value})")
            }
            "" => value.clone(),
            _ => format!("{before} {value}"),
        }
    });
    // What is left in braces must be LaTeX's.
    let is_latex = |name: &String| values.values().any(|value| value == name);
    fill(&filled, &Values::new()).err().filter(|name| !is_latex(name)).map_or(Ok(filled.into_owned()), Err)
}

/// Whether braces after `lead` hold an argument of a root or a fraction.
fn is_argument(lead: &str) -> bool {
    let mut depth = 0;
    let opener = lead.rfind(|c: char| {
        depth += i32::from(c == '}') - i32::from(c == '{');
        depth == 0
    });
    let before_group = opener.filter(|_| lead.ends_with('}')).map(|at| &lead[..at]);
    lead.ends_with("sqrt")
        || [Some(lead), before_group].into_iter().flatten().any(|own| own.ends_with("frac"))
}

/// `text` with its placeholders filled. The error is the name of one that has no value.
pub(super) fn fill(text: &str, values: &Values) -> Result<String, String> {
    let mut unknown = None;
    let filled = BRACES.replace_all(text, |found: &Captures<'_>| {
        let before = found.get(1).map_or("", |before| before.as_str());
        // The braces of `\text{m}` and of `x_{max}` are LaTeX's.
        let follows_brace = found.get(0).is_some_and(|whole| text[..whole.start()].ends_with('}'));
        match values.get(&found[2]) {
            Some(value) if !before.starts_with('\\') => return format!("{before}{value}"),
            None if before.is_empty() && !follows_brace => unknown = Some(found[2].to_owned()),
            _ => {}
        }
        found[0].to_owned()
    });
    unknown.map_or(Ok(filled.into_owned()), Err)
}

#[cfg(test)]
mod tests {
    use super::{Values, fill_formula};

    #[test]
    fn a_value_stays_one_operand_of_a_formula() {
        let values = Values::from(
            [("a", "-3"), ("n", "12"), ("s", "r")].map(|(name, value)| (name.to_owned(), value.to_owned())),
        );
        let cases = [
            ("{a}^2 x", "(-3)^2 x"),
            ("{n} x{n}", "12 x(12)"),
            (r"\frac{n}{a} \sqrt{s} x^{n} m_{n}", r"\frac{12}{-3} \sqrt{r} x^{12} m_{12}"),
            (r"2\pi{s} \frac{x}{y}", r"2\pi r \frac{x}{y}"),
        ];
        assert_eq!(
            cases.map(|(text, _)| fill_formula(text, &values)),
            cases.map(|(_, filled)| Ok(filled.to_owned()))
        );
        assert_eq!(fill_formula("{b} x", &values), Err("b".to_owned()));
    }
}
