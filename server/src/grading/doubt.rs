//! Why a grade from a table cannot stand as a mark.

use dimgrade_core::internal::{ProblemExt, SettingsExt, TextExt, comma_doubt, quote};
use dimgrade_core::{Grade, Problem, Settings, Text};

use super::{Graded, Grader};
use crate::files::time::is_date;

/// What a table shows of the decimal mark of those who made it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Locale {
    Unknown,
    /// Its cells are parted so, as they are where the comma is taken.
    Semicolons,
    /// Its tool writes numbers of its own with this mark.
    Comma,
    Point,
}

impl Locale {
    pub(crate) fn of_table(has_semicolons: bool) -> Self {
        if has_semicolons { Self::Semicolons } else { Self::Unknown }
    }
}

/// In a table with semicolons, a value such as `4,050` has two readings, whatever its verdict.
fn doubtful_comma(grade: &Grade, reply: &str, settings: &Settings) -> Option<String> {
    let mut values = grade.parts.iter().chain([grade]).filter(|part| part.number.is_some());
    let doubt = values.find_map(|value| comma_doubt(&Text::plain(value.span?.of(reply), 0), settings))?;
    Some(doubt.message)
}

/// A spreadsheet makes a date of `3/4`, and an error of `-3 m`.
fn spoilt_by_spreadsheet(reply: &str) -> Option<String> {
    let is_error = reply.starts_with('#') && (reply.ends_with(['!', '?']) || reply == "#N/A")
        || reply.starts_with("Err:");
    let what = if is_error { "an error" } else { Some("a date or a time").filter(|_| is_date(reply))? };
    Some(format!("{} is {what}, which a spreadsheet may have made of the answer", quote(reply)))
}

/// A student's answer, and how it was graded.
struct Marked<'m> {
    problem: &'m Problem,
    grade: &'m Grade,
    reply: &'m str,
    settings: &'m Settings,
    locale: Locale,
}

impl Marked<'_> {
    /// `4,050` may be 4.05 anywhere, and `1.250` may be 1250 where decimal commas are at home.
    fn better_with_other_mark(&self) -> Option<String> {
        let Self { problem, grade, reply, settings, locale } = *self;
        let is_open = (grade.number.is_some() || !grade.parts.is_empty())
            && settings.has_decimal_comma().is_none()
            && (reply.contains(',') || matches!(locale, Locale::Semicolons | Locale::Comma));
        let is_better = |&is_comma: &bool| {
            problem.grade_under(reply, &settings.with_decimal_comma(is_comma)).score > grade.score
        };
        let mark =
            if [true, false].into_iter().filter(|_| is_open).find(is_better)? { "comma" } else { "point" };
        Some(format!(
            "it earns more if its decimal mark is a {mark}; if that is so for the whole class, grade with `--decimal {mark}`"
        ))
    }

    fn doubt(&self) -> Option<String> {
        let Self { problem, grade, reply, .. } = *self;
        if let doubt @ Some(_) = problem.doubt_of_right(grade, reply) {
            return doubt;
        } else if grade.score >= problem.full_score() {
            return None;
        }
        let unread = || {
            let hint = grade.hint.as_ref().map(|hint| format!("; {hint}")).unwrap_or_default();
            problem.is_in_doubt(grade, reply).then(|| format!("{}{hint}", grade.why))
        };
        spoilt_by_spreadsheet(reply.trim()).or_else(unread).or_else(|| self.better_with_other_mark())
    }
}

impl Grader<'_> {
    /// Only students' answers go to review. A model's unreadable reply is a result like any other.
    pub(super) fn with_doubts(&self, mut graded: Graded, reply: &str, locale: Locale, line: usize) -> Graded {
        let (Some(grade), Some(problem), Some(nearby)) = (graded.grade(), &graded.problem, self.settings())
        else {
            return graded;
        };
        let settings = problem.settings_for_reply(nearby);
        if let Some(cause) =
            (locale == Locale::Semicolons).then(|| doubtful_comma(grade, reply, &settings)).flatten()
        {
            return Graded { outcome: self.failure(None, line, graded.place, cause).outcome, ..graded };
        }
        if graded.is_by_student && graded.doubt.is_none() {
            graded.doubt = Marked { problem, grade, reply, settings: &settings, locale }.doubt();
        }
        graded
    }
}
