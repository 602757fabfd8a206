//! What is wrong with a piece of text, and where.

use std::fmt;

use crate::Span;
use crate::wording::{nearest, quote};

/// The kind of fault that a [`Diagnostic`] reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Code {
    /// A number with no reading, or with more than one.
    NumberUnreadable,
    /// A unit with more than one reading.
    UnitAmbiguous,
    /// A unit that does not parse.
    UnitUnreadable,
    /// A unit that was read, but has a standard spelling.
    UnitStyle,
    /// A problem, or a file of problems, replies or settings, that cannot be used.
    ProblemInvalid,
    /// A key that disagrees with its own question or working.
    KeyMismatch,
    /// A step of working whose sides are different kinds of quantity.
    StepDimension,
    /// A step of working whose sides differ in size.
    StepValue,
    /// A value that is used or restated otherwise than it was given.
    ValueMismatch,
    /// A quantity that is not of the kind that its sentence or its column names.
    KindMismatch,
    /// A key that is a formula or a text, and so needs another grader.
    KeyNotNumeric,
    /// A step of algebra that does not follow from the one before.
    StepAlgebra,
    /// A known constant with the wrong digits, power of ten or unit.
    ConstantValue,
    /// A comment that silences nothing.
    IgnoreUnused,
}

impl Code {
    pub(crate) const ALL: [Self; 14] = [
        Self::NumberUnreadable,
        Self::UnitAmbiguous,
        Self::UnitUnreadable,
        Self::UnitStyle,
        Self::ProblemInvalid,
        Self::KeyMismatch,
        Self::StepDimension,
        Self::StepValue,
        Self::ValueMismatch,
        Self::KindMismatch,
        Self::KeyNotNumeric,
        Self::StepAlgebra,
        Self::ConstantValue,
        Self::IgnoreUnused,
    ];

    /// The one whose name is `name`, or nearly so.
    pub(crate) fn near(name: &str) -> Option<Self> {
        let near = nearest(name, Self::ALL.map(Self::as_str).into_iter())?;
        Self::ALL.into_iter().find(|code| code.as_str() == near)
    }

    /// The error says what may have been meant.
    pub(crate) fn parse(name: &str) -> Result<Self, String> {
        match Self::near(name) {
            Some(code) if code.as_str() == name => Ok(code),
            Some(code) => Err(format!("{} is not a code; did you mean `{}`?", quote(name), code.as_str())),
            None => Err(format!("{} is not a code; `dimgrade explain` lists them", quote(name))),
        }
    }

    /// The code as editors and `dimgrade check` show it.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::NumberUnreadable => "number_unreadable",
            Self::UnitAmbiguous => "unit_ambiguous",
            Self::UnitUnreadable => "unit_unreadable",
            Self::UnitStyle => "unit_style",
            Self::ProblemInvalid => "problem_invalid",
            Self::KeyMismatch => "key_mismatch",
            Self::StepDimension => "step_dimension",
            Self::StepValue => "step_value",
            Self::ValueMismatch => "value_mismatch",
            Self::KindMismatch => "kind_mismatch",
            Self::KeyNotNumeric => "key_not_numeric",
            Self::StepAlgebra => "step_algebra",
            Self::ConstantValue => "constant_value",
            Self::IgnoreUnused => "ignore_unused",
        }
    }

    /// Whether a comment that silences it is offered. What is not read, or not needed, is better mended.
    pub(crate) fn can_be_ignored(self) -> bool {
        !matches!(self, Self::ProblemInvalid | Self::IgnoreUnused)
    }

    /// Whether it is about what a text says, and not about whether that can be read.
    pub(crate) fn is_of_working(self) -> bool {
        use Code::*;
        matches!(self, StepDimension | StepValue | StepAlgebra | ValueMismatch | KindMismatch | ConstantValue)
    }
}

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// Worth knowing.
    Hint,
    /// Readable, but probably not what was meant.
    Warning,
    /// Not readable without a guess.
    Error,
}

impl Severity {
    /// The severity as `dimgrade check` shows it.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Hint => "hint",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

/// A fault in some text: its place, its cause and what to write instead.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The kind of fault.
    pub code: Code,
    /// How much it matters.
    pub severity: Severity,
    /// Just the offending text.
    pub span: Span,
    /// One sentence, with the user's text in backticks.
    pub message: String,
    /// What could be written in place of the offending text.
    pub fixes: Vec<String>,
    /// Whether its one fix cannot change what the text means, and so may be made unasked.
    pub is_fix_safe: bool,
    /// Where the same text gives the value or the unit that it disagrees with.
    pub related: Option<Span>,
    /// The places in the same text that a fault in a formula rests on, each with what it shows. `related` is the first.
    pub evidence: Box<[(Span, String)]>,
}

impl Diagnostic {
    /// A diagnostic of severity [`Severity::Error`].
    pub fn error(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self {
            code,
            severity: Severity::Error,
            span,
            message: message.into(),
            fixes: Vec::new(),
            is_fix_safe: false,
            related: None,
            evidence: Box::default(),
        }
    }

    pub(crate) fn warning(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, span, message) }
    }

    pub(crate) fn invalid(span: Span, message: impl Into<String>) -> Self {
        Self::error(Code::ProblemInvalid, span, message)
    }

    pub(crate) fn with_fixes(self, fixes: impl IntoIterator<Item = String>) -> Self {
        Self { fixes: fixes.into_iter().collect(), is_fix_safe: false, ..self }
    }

    pub(crate) fn safe_if(self, is_fix_safe: bool) -> Self {
        Self { is_fix_safe, ..self }
    }

    pub(crate) fn relating_to(self, related: Option<Span>) -> Self {
        Self { related, ..self }
    }

    pub(crate) fn resting_on(self, evidence: Vec<(Span, String)>) -> Self {
        Self { related: evidence.first().map(|&(span, _)| span), evidence: evidence.into(), ..self }
    }

    /// Each related place, with what is said there.
    pub(crate) fn related_places(&self) -> Vec<(Span, &str)> {
        match &self.evidence[..] {
            [] => self.related.iter().map(|&span| (span, "given here")).collect(),
            evidence => evidence.iter().map(|(span, label)| (*span, label.as_str())).collect(),
        }
    }

    /// The same diagnostic, with each of its spans put through `locate`.
    pub(crate) fn moved(self, locate: impl Fn(Span) -> Span) -> Self {
        let evidence = self.evidence.into_iter().map(|(span, label)| (locate(span), label)).collect();
        Self { span: locate(self.span), related: self.related.map(&locate), evidence, ..self }
    }

    /// The same diagnostic at another place.
    pub(crate) fn at(self, span: Span) -> Self {
        Self { span, ..self }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Diagnostic {}
