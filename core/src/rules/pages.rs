//! The page of each code, which `dimgrade explain`, the editor and the manual all show.

use super::*;

impl Code {
    /// In Markdown, without its title.
    pub(crate) fn page(self) -> String {
        let page = match self {
            Self::NumberUnreadable => number_unreadable::PAGE,
            Self::UnitAmbiguous => unit_ambiguous::PAGE,
            Self::UnitUnreadable => unit_unreadable::PAGE,
            Self::UnitStyle => unit_style::PAGE,
            Self::ProblemInvalid => problems::problem_invalid::PAGE,
            Self::KeyMismatch => problems::key_mismatch::PAGE,
            Self::KeyNotNumeric => problems::key_not_numeric::PAGE,
            Self::StepDimension => step_dimension::PAGE,
            Self::StepValue => step_value::PAGE,
            Self::StepAlgebra => step_algebra::PAGE,
            Self::ValueMismatch => value_mismatch::PAGE,
            Self::KindMismatch => kind_mismatch::PAGE,
            Self::ConstantValue => constant_value::PAGE,
            Self::IgnoreUnused => ignore_unused::PAGE,
        };
        page.lines().flat_map(|line| [line.strip_prefix(' ').unwrap_or(line), "\n"]).collect()
    }

    /// The same under its title.
    pub(crate) fn titled_page(self) -> String {
        format!("# {}\n\n{}", self.as_str(), self.page())
    }

    /// The first sentence of its page.
    pub(crate) fn summary(self) -> String {
        let text = self.page().replace('\n', " ");
        text.split_inclusive(". ").next().unwrap_or_default().trim_end().to_owned()
    }
}
