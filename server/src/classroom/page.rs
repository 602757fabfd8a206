//! The frame of the pages that students get: their sheets, the key, and their feedback.

use dimgrade_core::internal::figures;
use maud::{Markup, html};

use crate::files::html_page::html_page;

/// A page that needs nothing else, and runs nothing.
pub(super) fn page(title: &str, body: &Markup) -> String {
    let style = concat!(include_str!("page.css"), include_str!("../report/formula.css"));
    html_page(title, "default-src 'none'; style-src 'unsafe-inline'", style, body)
}

/// One student's part of a page, under a heading that each printed page repeats.
pub(super) fn section(heading: &Markup, questions: impl Iterator<Item = Markup>) -> Markup {
    html! { section { header { h1 { (heading) } } @for question in questions { (question) } } }
}

pub(super) fn question(number: usize, student: Option<&str>, aside: &str, body: &Markup) -> Markup {
    html! { article {
        h2 {
            "Question " (number)
            small { @if let Some(student) = student { span.owner { (student) " · " } } (aside) }
        }
        (body)
    } }
}

pub(super) fn points(points: f64) -> String {
    figures(points, 4)
}
