//! What a unit, a quantity, a symbol, a key or a problem's id stands for.

use super::coverage::describe_equation;
use super::field_names::ABOUT_THE_KEY;
use super::rich_text::RichText;
use super::stretch::Stretch;
use super::symbol_hover::describe_symbol;
use super::{OpenFile, Sighting};
use crate::read::silences::Silences;
use crate::wording::figures;
use crate::{Code, Problem, Quantity, Span, Unit};

const MOST_FAMILIAR: usize = 4;
const MOST_WINDOWS: usize = 8;

/// What is said about a part of a file.
pub struct Hover {
    /// That part.
    pub span: Span,
    /// What is said.
    pub text: RichText,
}

impl Hover {
    /// For the id of a problem, which is in another file. The error says why there is none to show.
    pub fn of_problem(span: Span, problem: Result<&Problem, &str>) -> Self {
        let mut text = RichText::default();
        match problem {
            Ok(problem) => text
                .block("**Question**")
                .verbatim(problem.question().unwrap_or("The problem has no question.")),
            Err(cause) => text.verbatim(cause),
        };
        Self { span, text }
    }
}

impl OpenFile<'_> {
    /// Describes the code, the equation, the symbol or else the quantity at `offset`, and the key that it is part of.
    pub fn hover(&self, offset: usize) -> Option<Hover> {
        self.read_stretch(offset, |stretch, offset| {
            let mut text = RichText::default();
            if describe_formula_key(stretch, &mut text).is_some() {
                return Some(Hover { span: stretch.locate(Span::new(0, stretch.text().len())), text });
            }
            let own = describe_code(stretch, offset, &mut text)
                .or_else(|| describe_equation(stretch, offset, self.is_prose(), &mut text))
                .or_else(|| describe_symbol(stretch, offset, &mut text))
                .or_else(|| describe_quantity(stretch, offset, &mut text));
            let key = describe_key(stretch, &mut text).map(|()| Span::new(0, stretch.text().len()));
            Some(Hover { span: stretch.locate(own.or(key)?), text })
        })
    }
}

/// The page of a code that a comment silences.
fn describe_code(stretch: &Stretch<'_>, offset: usize, text: &mut RichText) -> Option<Span> {
    let (source, line) = (stretch.text(), stretch.analysis.document.line_at(offset));
    let silences =
        super::may_have_silences(line.of(source)).then(|| Silences::of(stretch.analysis.document))?;
    let span = silences.all().flat_map(|own| &own.codes).copied().find(|code| code.touches(offset))?;
    let code = Code::parse(span.of(source)).ok()?;
    text.block(&format!("**{}**", code.as_str())).page(code.page().trim_end());
    Some(span)
}

fn describe_quantity(stretch: &Stretch<'_>, offset: usize, text: &mut RichText) -> Option<Span> {
    let expression = stretch.analysis.expression_at(offset);
    // `150 km / 2 h` can be read as one quantity too, but its value says more.
    let is_less = |seen: &Sighting| {
        seen.units.len() > 1 || expression.as_ref().is_none_or(|(whole, _)| *whole != seen.span)
    };
    let Some(seen) = stretch.analysis.sighting_at(offset).filter(is_less) else {
        let (span, value) = expression?;
        describe(Some(value.number()), value.unit(), text);
        return Some(span);
    };
    let mut numbers: Vec<Option<f64>> = seen.numbers().into_iter().map(Some).collect();
    if seen.units.len() > 1 {
        text.block("This unit is **ambiguous**.");
    }
    if numbers.is_empty() {
        numbers.push(None);
    } else if seen.number.is_none() {
        text.block("This number is **ambiguous**.");
    }
    for number in numbers {
        seen.units.iter().for_each(|unit| describe(number, unit, text));
    }
    if let Some((_, value)) = expression {
        text.block(&format!("The whole expression is `{value:.6}`, **{}**.", value.unit().kind()));
    }
    Some(seen.span)
}

fn describe(number: Option<f64>, unit: &Unit, text: &mut RichText) {
    let si_unit = unit.dimension().si_unit();
    let in_si = |value: f64| format!("`{}`", format!("{} {si_unit}", figures(value, 10)).trim_end());
    let quantity = Quantity::new(number.unwrap_or(1.0), unit.clone());
    let subject = if number.is_some() { quantity.to_string() } else { unit.to_string() };
    let alone = (number.is_some() || unit.offset() == 0.0).then(|| familiar(&quantity)).flatten();
    let facts = [
        ("SI value", number.map(|number| in_si(unit.to_si(number)))),
        ("SI factor", Some(in_si(unit.factor()))),
        ("Zero at", (unit.offset() != 0.0).then(|| in_si(unit.offset()))),
        ("Dimension", Some(format!("`{}`", unit.dimension()))),
        ("Read as", Some(unit.name().replace('_', " ")).filter(|name| !name.is_empty())),
        (if number.is_some() { "Also" } else { "One is" }, alone),
    ];
    let lines: Vec<String> =
        facts.into_iter().filter_map(|(name, fact)| Some(format!("- {name}: {}", fact?))).collect();
    let kind = match unit.everyday_kind() {
        Some(everyday) => format!("**{everyday}**, with the dimension of {}", unit.kind()),
        None => format!("**{}**", unit.kind()),
    };
    text.block(&format!("`{subject}` is {kind}")).block(&lines.join("\n"));
}

/// The quantity in the familiar units in which its number is easiest to read.
fn familiar(quantity: &Quantity) -> Option<String> {
    let is_new = |unit: &Unit| unit != quantity.unit() && (unit.factor() != 1.0 || unit.offset() != 0.0);
    let others = quantity.familiar().into_iter().filter(|other| is_new(other.unit()));
    let shown: Vec<String> = others.take(MOST_FAMILIAR).map(|other| format!("`{other:.5}`")).collect();
    (!shown.is_empty()).then(|| shown.join(", "))
}

/// Its letters are no units, so this is all that is said of it.
fn describe_formula_key(stretch: &Stretch<'_>, text: &mut RichText) -> Option<()> {
    let (record, _) = stretch.field.filter(|(_, name)| *name == "answer")?;
    let problem = Problem::from_record(record, stretch.analysis.settings).ok()?;
    let formulas = problem.keys.iter().filter_map(|key| key.formula.as_ref());
    let mut own = formulas.filter(|own| own.source == stretch.text()).take(MOST_WINDOWS).peekable();
    own.peek()?;
    for formula in own {
        let kind = formula.background().kind().filter(|_| formula.is_labelled);
        let what = if formula.is_labelled { "a formula" } else { "an equation" };
        let kind = kind.map(|kind| format!(" for **{}**", kind.kind())).unwrap_or_default();
        text.block(&format!("The key is {what}{kind}, read as")).verbatim(&formula.tex());
    }
    text.verbatim(&format!("It accepts {}", problem.describe_decimals().replace('`', "")));
    Some(())
}

fn describe_key(stretch: &Stretch<'_>, text: &mut RichText) -> Option<()> {
    let (record, _) = stretch.field.filter(|(_, name)| ABOUT_THE_KEY.contains(name))?;
    let problem = Problem::from_record(record, stretch.analysis.settings).ok()?;
    let mut keys = problem.right_answers();
    let hovered = Quantity::parse(stretch.text(), stretch.analysis.settings)
        .ok()
        .filter(|hovered| keys.contains(hovered));
    keys.retain(|key| hovered.as_ref().is_none_or(|hovered| hovered == key));
    for key in keys.iter().take(MOST_WINDOWS) {
        let [low, high] = problem.window(key);
        text.block(&format!("The key `{key}` **accepts** `{low:.6}` to `{high:.6}`"));
    }
    text.verbatim(&problem.describe_tolerance(keys.first()?).replace('`', ""));
    Some(())
}
