//! Terms of unlike kinds.

use super::Wording;
use crate::math::slip::mending_factor;
use crate::model::{Binding, Certainty, Finding, Ground, Repair, Role};
use crate::syntax::{quote_at, with_partners};
use crate::wording::quote;
use crate::{Code, Diagnostic, Severity, Span, Unit};

page! {
    /// Finds a term that is not of the kind of what it is added to or equated with, and a function's argument or an
    /// exponent that is not a pure number.
    ///
    /// Such an equation cannot be right in any units. Most often a square, a root or a factor has been lost.
    ///
    /// ```text
    /// A body of mass $m$ and speed $v$ has the kinetic energy $K = \frac12 m v$.
    /// ```
    ///
    /// Here `\frac12 m v` is a momentum. Write `\frac12 m v^2`. If a symbol has been taken for something that it is not,
    /// say what it is with a `dimgrade: let` comment.
}

/// How many places are shown as evidence.
const MOST_EVIDENCE: usize = 4;

/// Where another file declares a symbol.
pub(crate) struct Elsewhere<'a> {
    pub symbol: &'a str,
    pub file: &'a str,
    pub line: usize,
}

/// `None` if the finding is too unsure to speak of.
pub(crate) fn of_formula(
    finding: &Finding,
    source: &str,
    declared: Option<Elsewhere<'_>>,
) -> Option<Diagnostic> {
    let (severity, is) = match finding.certainty {
        Certainty::Sure => (Severity::Warning, "is"),
        Certainty::Likely => (Severity::Hint, "seems to be"),
        Certainty::Doubtful => return None,
    };
    let Finding { term: (span, own), model: (model, wanted), .. } = finding;
    let quoted = |span: Span| quote_at(span, source);
    let demand = match (finding.role, model) {
        (Role::Argument, _) => "a function's argument must be a pure number".to_owned(),
        (Role::Exponent, _) | (_, None) => "an exponent must be a pure number".to_owned(),
        (_, Some(model)) if finding.are_added => {
            format!("{} in the same sum {is} {}", quoted(*model), wanted.kind())
        }
        (_, Some(model)) => format!("{} {is} {}", quoted(*model), wanted.kind()),
    };
    let factor = || Some(format!("to match, {}", mending_factor(own, wanted).filter(|_| model.is_some())?));
    let advice = finding.repair.as_ref().map(question).or_else(factor);
    let advice = advice.map(|advice| format!("; {advice}")).unwrap_or_default();
    let origin = declared.map_or(String::new(), |Elsewhere { symbol, file, line }| {
        format!(" ({} is declared on line {line} of {})", quote(symbol), quote(file))
    });
    let message = format!("{} {is} {}, but {demand}{origin}{advice}", quoted(*span), own.kind());
    let fault = Diagnostic::warning(Code::StepDimension, with_partners(*span, source), message);
    Some(Diagnostic { severity, ..fault }.resting_on(evidence(finding, source)))
}

/// For arithmetic whose result is of another kind.
pub(crate) fn of_result(worked: (Span, &Unit), result: (Span, &Unit), source: &str) -> Diagnostic {
    let advice = mending_factor(worked.1.dimension(), result.1.dimension())
        .map(|mend| format!("; to get that, {mend}"));
    let [own, other] =
        [worked, result].map(|(span, unit)| format!("{} is {}", quote_at(span, source), unit.kind()));
    Diagnostic::warning(
        Code::StepDimension,
        result.0,
        format!("{own}, but {other}{}", advice.unwrap_or_default()),
    )
}

impl Wording<'_> {
    /// In the `fitting` unit, the number would be right.
    pub(super) fn wrong_kind(
        self,
        worked: Span,
        [own, written]: &[Unit; 2],
        fitting: Option<&Unit>,
    ) -> Diagnostic {
        let Some(unit) = fitting else {
            return of_result(
                (worked, own),
                (self.slip.blamed.span, written),
                self.passage.cursor().source(),
            );
        };
        let (worked, right) = (self.quote(worked), quote(&unit.to_string()));
        let message =
            format!("{worked} is {}, but {} is {}; write {right}", own.kind(), self.blamed(), written.kind());
        self.fault(Code::StepDimension, message, self.unit_edit(unit))
    }
}

fn question(repair: &Repair) -> String {
    match repair {
        Repair::Power { symbol, written, right } => {
            let symbol = quote(symbol);
            match right.abs() {
                0.0 => format!("should {symbol} be left out?"),
                _ if *right == -written => format!("should {symbol} be on the other side of the line?"),
                1.0 if written.abs() > 1.0 => format!("should {symbol} have no power?"),
                2.0 => format!("should {symbol} be squared?"),
                3.0 => format!("should {symbol} be cubed?"),
                0.5 => format!("should {symbol} be under a root?"),
                power => format!("should {symbol} come to the power {power}?"),
            }
        }
        Repair::Raise(..0.0) => "is it upside down?".to_owned(),
        Repair::Raise(..1.0) => "is a square root missing?".to_owned(),
        Repair::Raise(_) => "should it be without the root?".to_owned(),
        Repair::Swap { written, right } => format!("should {} be {}?", quote(written), quote(right)),
        Repair::Factor { symbol, divides: true } => format!("should it be divided by {}?", quote(symbol)),
        Repair::Factor { symbol, divides: false } => format!("is a factor {} missing?", quote(symbol)),
    }
}

/// The places in the same text that the finding rests on, the firmest first.
fn evidence(finding: &Finding, source: &str) -> Vec<(Span, String)> {
    let mut symbols: Vec<&Binding> = finding.symbols.iter().collect();
    symbols.sort_by_key(|symbol| !symbol.reason.ground.is_stated());
    let told =
        symbols.into_iter().filter(|symbol| symbol.reason.ground < Ground::Sibling).filter_map(|symbol| {
            Some((
                symbol.reason.place?,
                format!("{} is {} here", quote(&symbol.name), symbol.dimension.kind()),
            ))
        });
    let twin = finding.twin.map(|place| (place, "it disagrees with this equation".to_owned()));
    let mut found: Vec<(Span, String)> = Vec::new();
    for (place, label) in
        twin.into_iter().chain(told).filter(|(place, _)| place.text == finding.equation.text)
    {
        let span = with_partners(place.span, source);
        if found.len() < MOST_EVIDENCE && found.iter().all(|(known, own)| *known != span && *own != label) {
            found.push((span, label));
        }
    }
    found
}
