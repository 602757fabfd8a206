//! Every reading of a written unit. The parser takes one branch at each fork; here it is run again
//! until all branches have been taken.

use super::Notation;
use super::Unit;
use super::fault::{Fault, UNKNOWN};
use super::parser::Parser;
use crate::syntax::{Cursor, Kind};
use crate::wording::{quote, series};
use crate::{Code, Diagnostic, Span};

const MOST_READINGS: usize = 16;

/// What may follow the unit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Context {
    /// Nothing: every token must be part of it.
    Whole,
    /// Running text, which is left unread.
    Prose,
}

#[derive(Clone, Debug)]
pub(crate) enum Reading {
    One(Box<Unit>),
    Several(Vec<Unit>),
    Unreadable(Fault),
}

/// A unit as it stands in the text, readable or not.
#[derive(Clone, Debug)]
pub(crate) struct WrittenUnit {
    pub span: Span,
    pub reading: Reading,
    /// Whether it is miscased or run together.
    pub is_irregular: bool,
    pub is_miscased: bool,
    /// Whether it has several readings, and is a standard spelling of each that is no temperature.
    pub is_standard: bool,
}

impl WrittenUnit {
    pub(crate) fn of(unit: Unit, span: Span) -> Self {
        Self::new(Reading::One(unit.into()), span)
    }

    fn new(reading: Reading, span: Span) -> Self {
        Self { span, reading, is_irregular: false, is_miscased: false, is_standard: false }
    }

    pub(crate) fn unknown(span: Span) -> Self {
        Self::new(Reading::Unreadable(Fault::Complaint(span, UNKNOWN)), span)
    }

    pub(crate) fn readings(&self) -> &[Unit] {
        match &self.reading {
            Reading::One(unit) => std::slice::from_ref(&**unit),
            Reading::Several(units) => units,
            Reading::Unreadable(_) => &[],
        }
    }

    /// Every reading, multiplied by a `unit` written elsewhere, as the `$` of `$0.12/kWh` is.
    pub(crate) fn times(mut self, unit: &Unit) -> Self {
        let units = match &mut self.reading {
            Reading::One(one) => std::slice::from_mut(&mut **one),
            Reading::Several(several) => several,
            Reading::Unreadable(_) => &mut [],
        };
        for own in units {
            *own = Unit::from_terms([&unit.terms[..], &own.terms].concat()).unwrap_or_else(|| own.clone());
        }
        self
    }

    /// The one reading, or why there is not exactly one.
    pub(crate) fn unit(&self, source: &str) -> Result<&Unit, Diagnostic> {
        match &self.reading {
            Reading::One(unit) => Ok(unit),
            Reading::Unreadable(fault) => Err(fault.worded(source)),
            Reading::Several(units) => Err(self.ambiguity(units, source)),
        }
    }

    pub(crate) fn ambiguity(&self, units: &[Unit], source: &str) -> Diagnostic {
        let message = format!(
            "{} can be {}; write {}",
            quote(self.span.of(source)),
            series(units.iter().map(Unit::name), "or"),
            series(units.iter().map(|unit| format!("`{unit}`")), "or"),
        );
        Diagnostic::error(Code::UnitAmbiguous, self.span, message)
            .with_fixes(units.iter().map(Unit::to_string))
    }

    pub(super) fn into_unit(self, source: &str) -> Result<Unit, Diagnostic> {
        self.unit(source).cloned()
    }

    /// The standard spelling, for a unit that was read although it is miscased or run together.
    pub(crate) fn style(&self, source: &str) -> Option<Diagnostic> {
        let Reading::One(unit) = &self.reading else { return None };
        let message =
            || format!("{} is read as {}; write `{unit}`", quote(self.span.of(source)), unit.name());
        self.is_irregular.then(|| {
            Diagnostic::warning(Code::UnitStyle, self.span, message()).with_fixes([unit.to_string()])
        })
    }
}

/// Reads all that is left as a unit.
pub(crate) fn read_whole(mut cursor: Cursor<'_>, notation: &Notation) -> WrittenUnit {
    cursor.skip_while(|token| token.is_break());
    read_unit(&mut cursor, notation, Context::Whole).unwrap_or_else(|| {
        let span = Span::new(0, cursor.source().len());
        let fault =
            Fault::Worded(Diagnostic::error(Code::UnitUnreadable, span, "no unit is written here").into());
        WrittenUnit::new(Reading::Unreadable(fault), span)
    })
}

/// Reads the unit at the cursor, and passes it. Where no unit begins, the cursor stays.
pub(crate) fn read_unit(
    cursor: &mut Cursor<'_>,
    notation: &Notation,
    context: Context,
) -> Option<WrittenUnit> {
    let start = *cursor;
    let mut picks = Vec::new();
    let mut units: Vec<Unit> = Vec::new();
    let (mut is_irregular, mut is_miscased, mut is_standard) = (false, false, true);
    for _ in 0..MOST_READINGS {
        let mut parser = Parser::new(start, notation, context, &picks);
        if start.kind() == Kind::End || (context == Context::Prose && !parser.starts_unit()) {
            return None;
        }
        let result = parser.unit();
        cursor.at = parser.cursor.at;
        is_irregular |= parser.is_irregular;
        is_miscased |= parser.is_miscased;
        is_standard &= parser.standard_forks == parser.forks.len();
        match result {
            Ok(unit) if parser.forks.is_empty() => {
                let (span, reading) = (cursor.span_since(start), Reading::One(unit.into()));
                return Some(WrittenUnit { is_irregular, is_miscased, ..WrittenUnit::new(reading, span) });
            }
            Ok(unit) if units.contains(&unit) => {}
            Ok(unit) => units.push(unit),
            Err(fault) => {
                let span = cursor.span_since(start).to(fault.span());
                return Some(WrittenUnit {
                    is_irregular,
                    is_miscased,
                    ..WrittenUnit::new(Reading::Unreadable(fault), span)
                });
            }
        }
        match next_picks(&picks, &parser.forks) {
            Some(next) => picks = next,
            None => break,
        }
    }
    let reading = if units.len() == 1 { Reading::One(units.pop()?.into()) } else { Reading::Several(units) };
    Some(WrittenUnit { span: cursor.span_since(start), reading, is_irregular, is_miscased, is_standard })
}

/// Counts on like an odometer whose wheels have `forks` positions each.
fn next_picks(picks: &[usize], forks: &[usize]) -> Option<Vec<usize>> {
    let pick = |index: usize| picks.get(index).copied().unwrap_or(0);
    let wheel = (0..forks.len()).rfind(|&index| pick(index) + 1 < forks[index])?;
    Some((0..=wheel).map(|index| pick(index) + usize::from(index == wheel)).collect())
}
