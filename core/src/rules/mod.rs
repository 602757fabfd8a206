//! One file for each code: its page of the manual, and the words for what the model finds.

/// Makes the `PAGE` of a code from the comment that it is given.
macro_rules! page {
    ($(#[doc = $line:literal])+) => {
        pub(in crate::rules) const PAGE: &str = concat!($($line, "\n"),+);
    };
}

mod constant_value;
pub(crate) mod ignore_unused;
mod kind_mismatch;
mod number_unreadable;
mod pages;
mod problems;
mod step_algebra;
pub(crate) mod step_dimension;
mod step_value;
mod unit_ambiguous;
mod unit_style;
mod unit_unreadable;
mod value_mismatch;

use rustc_hash::FxHashSet;

use crate::math::value::Value;
use crate::model::working::{Cause, Slip, Worksheet, precision};
use crate::model::{algebra, constants, restatements, tables};
use crate::number::Number;
use crate::read::chains::Chain;
use crate::read::{InText, Passage};
use crate::syntax::{Edit, quote_at, with_partners};
use crate::wording::round_to_figures;
use crate::{Code, Diagnostic, Quantity, Severity, Span, Unit};

/// A slip, with the text that it is in.
#[derive(Clone, Copy)]
struct Wording<'a> {
    slip: &'a Slip,
    passage: &'a Passage<'a>,
}

impl Wording<'_> {
    fn quote(self, span: Span) -> String {
        quote_at(span, self.passage.cursor().source())
    }

    fn blamed(self) -> String {
        self.quote(self.slip.blamed.span)
    }

    /// How many the blamed number has, and `fewest` at least.
    fn figures(self, fewest: usize) -> usize {
        let written = self.slip.blamed.lone().and_then(|(number, _)| number.written_number());
        written.and_then(Number::figures).map_or(4, |count| count.clamp(fewest, 12))
    }

    /// A value to the figures of the blamed number. A whole number is given in full.
    fn rounded(self, value: &Value, fewest: usize) -> Quantity {
        let is_whole = value.number.fract() == 0.0 && value.number.abs() < 1e9;
        let count = if is_whole { 9 } else { self.figures(fewest) };
        Quantity::new(round_to_figures(value.number, count), value.unit.clone())
    }

    fn number_edit(self, number: f64) -> Option<Edit> {
        let (digits, _) = self.slip.blamed.lone()?;
        self.passage.writer().number_alike(
            digits.span,
            &precision::copied(digits.written_number(), number),
            self.passage.notation.writes_comma(),
        )
    }

    fn unit_edit(self, unit: &Unit) -> Option<Edit> {
        let mut mentions = self.passage.mentions.iter().map(|mention| &mention.quantity);
        let written = mentions.rfind(|own| own.numeral.span.overlaps(self.slip.blamed.span))?;
        self.passage.writer().unit(written.unit.as_ref()?.span, &unit.after_number())
    }

    fn fault(self, code: Code, message: String, fixes: impl IntoIterator<Item = Edit>) -> Diagnostic {
        self.passage.writer().fixed_by(
            Diagnostic::warning(
                code,
                with_partners(self.slip.blamed.span, self.passage.cursor().source()),
                message,
            ),
            &Vec::from_iter(fixes),
        )
    }

    fn worded(self, sheet: &Worksheet) -> Option<Diagnostic> {
        let fault = match &self.slip.cause {
            Cause::Result { worked, right, written, has_fix, fitting } => {
                self.wrong_result(*worked, right, *written, *has_fix, fitting.as_ref())
            }
            Cause::Order { other, values } => self.wrong_order(*other, values),
            Cause::Unsolved(equation) => self.wrong_solution(*equation),
            Cause::Total(sum) => self.wrong_total(sum),
            Cause::Kind { worked, units, fitting, .. } => self.wrong_kind(*worked, units, fitting.as_ref()),
            Cause::Undefined(cause) => cause.worded(self.passage.cursor().source()),
            Cause::Power { written, right, changes_kind } => {
                self.wrong_power(*written, *right, *changes_kind)
            }
            Cause::GivenUnit { used, unit } => self.wrong_given_unit(*used, unit),
            Cause::PutIn(index, meant) => self.put_in(&sheet.definitions[*index], meant.as_ref())?,
            Cause::Regiven(index) => self.regiven(&sheet.definitions[*index])?,
            Cause::Miscopied { source, is_used, gives_result } => {
                self.miscopied(&sheet.figures[*source], *is_used, *gives_result)?
            }
            Cause::Misquoted { source, right } => self.misquoted(*source, right),
            Cause::Constant(constant) => self.wrong_constant(constant)?,
            Cause::Repeated(original) => self.repeated(*original),
            Cause::Algebra { from, part, mending } => self.wrong_algebra(*from, *part, *mending),
        };
        let fault = fault.moved(|span| with_partners(span, self.passage.cursor().source()));
        Some(Diagnostic {
            severity: if self.slip.is_sure { Severity::Warning } else { Severity::Hint },
            ..fault
        })
    }
}

/// The faults of a quantity's number and of its unit.
fn in_spelling(quantity: &InText<'_>, passage: &Passage<'_>, is_graded: bool) -> [Option<Diagnostic>; 2] {
    let dressed = |fault| passage.writer().dressed(fault);
    let in_unit = || {
        let style = unit_style::fault(quantity, is_graded)
            .map(|own| unit_style::vetted(dressed(own), quantity, is_graded));
        style.or_else(|| unit_ambiguous::fault(quantity, is_graded).map(dressed))
    };
    [number_unreadable::fault(quantity), (!unit_style::is_misread(quantity)).then(in_unit).flatten()]
}

/// All that is wrong with the quantities and the values of one example. Where it `is_graded`, every ambiguous unit is.
pub(crate) fn faults(
    passages: &[Passage<'_>],
    chains: &[Chain<'_>],
    sheet: &Worksheet,
    is_graded: bool,
) -> Vec<Diagnostic> {
    let (mut found, mut about_values) = (Vec::new(), Vec::new());
    let worded = |slip: &Slip| Wording { slip, passage: &passages[slip.block] }.worded(sheet);
    for (block, passage) in passages.iter().enumerate() {
        let quantities = passage.mentions.iter().filter_map(|mention| passage.quantity(mention));
        found.extend(quantities.flat_map(|own| in_spelling(&own, passage, is_graded)).flatten());
        found.extend(unit_unreadable::misspelt_macros(passage));
        let slips = constants::slips(passage, block)
            .chain(restatements::slips(passage, block))
            .chain(tables::slips(passage, block));
        about_values.extend(slips.filter_map(|slip| worded(&slip)).chain(kind_mismatch::faults(passage)));
    }
    about_values.extend(sheet.slips.iter().chain(&algebra::slips(chains)).filter_map(worded));
    // A quantity that is wrong upsets the working that uses it too, and is spoken of once.
    about_values.sort_by_key(|fault| std::cmp::Reverse(fault.severity));
    let mut ends = FxHashSet::default();
    found.extend(about_values.into_iter().filter(|fault| ends.insert(fault.span.end)));
    found
}
