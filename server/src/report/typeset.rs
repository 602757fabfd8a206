//! Questions, keys and feedback, with their mathematics typeset.

use std::sync::LazyLock;

use dimgrade_core::Problem;
use dimgrade_core::internal::{ProblemExt, Run, quote, runs};
use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use maud::{Markup, PreEscaped, html};

/// LaTeX that is longer may be wider than a printed page.
const LONGEST_ON_PAPER: usize = 80;

/// `None` if it has a command that is not known.
fn formula(latex: &str, display: MathDisplay) -> Option<Markup> {
    static CONVERTER: LazyLock<LatexToMathML> =
        LazyLock::new(|| LatexToMathML::new(MathCoreConfig::default()).expect("it defines no macros"));
    // The converter escapes all text, and makes no links or scripts.
    Some(PreEscaped(CONVERTER.convert_with_local_state(latex, display).ok()?.mathml))
}

/// The error is LaTeX that cannot be set.
fn set(run: &Run) -> Result<Markup, &str> {
    Ok(match run {
        Run::Text(text) => html! { (text) },
        Run::Raised(text) => html! { sup { (text) } },
        Run::Lowered(text) => html! { sub { (text) } },
        Run::Inline(tex) | Run::Display(tex) => {
            let is_display = matches!(run, Run::Display(_));
            let math = formula(tex, if is_display { MathDisplay::Block } else { MathDisplay::Inline })
                .ok_or(tex.as_str())?;
            html! { span.formula.display[is_display].long[tex.len() > LONGEST_ON_PAPER] { (math) } }
        }
        Run::Command(name) => return Err(name),
        Run::Unbroken(runs) => html! { span.unbroken { @for run in runs { (set_or_shown(run)) } } },
    })
}

fn set_or_shown(run: &Run) -> Markup {
    set(run).unwrap_or_else(|latex| html! { code { (latex) } })
}

/// What cannot be typeset is shown as it is written.
pub(crate) fn typeset(text: &str) -> Markup {
    html! { @for run in runs(text) { (set_or_shown(&run)) } }
}

/// One of the grader's messages, which quote in backticks.
pub(crate) fn quoting(message: &str) -> Markup {
    html! { @for (at, part) in message.split('`').enumerate() { @if at % 2 == 1 { code { (part) } } @else { (part) } } }
}

/// The right answer, with each part under its name.
pub(crate) fn key(problem: &Problem) -> Markup {
    let (keys, names) = (problem.key_markup(), problem.part_names());
    let are_lettered =
        names.len() == keys.len() && names.len() > 1 && names.iter().all(|name| name.starts_with('('));
    let joint = if names.len() > 1 { "; " } else { " or " };
    html! { @for (index, key) in keys.iter().enumerate() {
        @if index > 0 { (joint) }
        @if are_lettered { (names[index]) " " }
        (typeset(key))
    } }
}

/// A warning about the first thing in a problem that cannot be typeset.
pub(crate) fn untypeset(id: &str, problem: &Problem) -> Option<String> {
    let parts = |run| if let Run::Unbroken(runs) = run { runs } else { vec![run] };
    let keys = problem.key_markup();
    let texts =
        problem.question().into_iter().chain(problem.feedback()).chain(keys.iter().map(String::as_str));
    let latex = texts.flat_map(runs).flat_map(parts).find_map(|run| set(&run).err().map(quote))?;
    Some(format!("in {}, {latex} cannot be typeset, and is shown as it is written", quote(id)))
}

#[cfg(test)]
mod tests {
    use super::typeset;

    #[test]
    fn formulas_are_typeset_and_all_else_stays_text() {
        let set = |text| typeset(text).into_string();
        assert_eq!(
            set(r"Pay $5 or $6, \$7, for 2 m^2 <b>"),
            "Pay $5 or $6, $7, for 2 m<sup>2</sup> &lt;b&gt;"
        );
        let all = set(r"10 $\mu$F at 25$^\circ$C, $ v $ is \(\frac{d}{t}\)");
        assert!(all.matches("<math").count() == 4 && !all.contains(['$', '\\']), "{all}");
        assert_eq!(set(r"$\mine{<i>}$"), r"<code>\mine{&lt;i&gt;}</code>");
        assert!(!set(r"$\text{<script>} <i> \operatorname{<b>}$").contains("<script"));
    }
}
