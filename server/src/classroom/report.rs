//! A class's report as one page: what awaits the teacher, the points by question and by student, and each answer.

use dimgrade_core::internal::{ProblemExt, counted};
use maud::{Markup, html};

use super::export::NOT_GRADED;
use super::marks::{Case, Cell, Marks, Row};
use super::page::points;
use crate::report::html::{Page, filter, filters, framed, shows};
use crate::report::typeset::quoting;
use crate::report::{Summary, percent};

/// What a filter calls a mark, with its colour.
const OUTCOMES: [(&str, &str); 4] = [
    ("full marks", "correct"),
    ("part marks", "number_unreadable"),
    ("no marks", "dimension_wrong"),
    (NOT_GRADED, "no_answer"),
];

fn outcome(cell: &Cell<'_>) -> usize {
    match cell.points {
        None => 3,
        Some(points) if cell.worth.is_some_and(|worth| points >= worth) => 0,
        Some(points) => {
            if points > 0.0 {
                1
            } else {
                2
            }
        }
    }
}

fn figure(figure: Option<f64>) -> String {
    figure.map_or_else(|| NOT_GRADED.to_owned(), points)
}

fn mean(figures: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = figures.fold((0.0, 0_u32), |(sum, count), figure| (sum + figure, count + 1));
    (count > 0).then(|| sum / f64::from(count))
}

fn percent_of(row: &Row<'_>) -> String {
    row.percent().map_or_else(|| NOT_GRADED.to_owned(), |share| percent(Some(share / 100.0)))
}

/// The students' points, as the rows of a table for the terminal.
pub(crate) fn points_table(marks: &Marks<'_>) -> Vec<Vec<String>> {
    let header = ["student", "points", "out of", "percent"].map(str::to_owned).into();
    let row = |row: &Row<'_>| {
        vec![row.student.to_owned(), figure(row.total()), figure(row.out_of()), percent_of(row)]
    };
    [header].into_iter().chain(marks.rows.iter().map(row)).collect()
}

fn to_review(open: &[&Case<'_>], file: Option<&str>) -> Markup {
    html! { section #review {
        h2 { "To review" }
        p.faint {
            "These may be right, and have no mark yet. "
            @match file {
                Some(file) => { "Fill in " code { "points" } " in " code { (file) } ", and grade again." }
                None => { "Grade with " code { "--gradebook" } " to get a file in which to give them points." }
            }
        }
        div.scroll { table.prose {
            thead { tr { @for name in ["student", "question", "written", "key", "doubt"] { th { (name) } } } }
            tbody { @for case in open { tr {
                th scope="row" { (case.student) }
                td { (case.id) }
                td { code { (case.submission.written.excerpt()) } }
                td { @if let Some(problem) = case.problem { code { (problem.key_texts().join("; ")) } } }
                td { (quoting(&case.reason())) }
            } } }
        } }
    } }
}

fn headings(names: &[&str]) -> Markup {
    html! { @for name in names { th { button.sort { (name) } } } }
}

fn questions(marks: &Marks<'_>) -> Markup {
    let row = |(column, id): (usize, &&str)| {
        let cells: Vec<&Cell<'_>> = marks.rows.iter().filter_map(|row| row.cells[column].as_ref()).collect();
        let count = |wanted: usize| cells.iter().filter(|cell| outcome(cell) == wanted).count();
        html! { tr {
            th scope="row" { (shows("question", id)) }
            td { (mean(cells.iter().filter_map(|cell| cell.points)).map_or_else(|| "-".to_owned(), |mean| format!("{mean:.2}"))) }
            td { (cells.iter().find_map(|cell| cell.worth).map_or_else(|| "-".to_owned(), points)) }
            @for index in 0..OUTCOMES.len() { td.more { (count(index)) } }
            td.chart { div.bar role="img" aria-label={ (count(0)) " of " (cells.len()) " with full marks" } {
                @for (index, (name, colour)) in OUTCOMES.iter().enumerate() {
                    span class=(colour) style={ "flex-grow:" (count(index)) } title={ (name) ": " (count(index)) } {}
                }
            } }
        } }
    };
    html! { div.scroll { table #questions {
        thead { tr {
            (headings(&["question", "mean points", "out of"]))
            @for (name, _) in OUTCOMES { th.more { button.sort { (name) } } }
            th.chart {}
        } }
        tbody { @for question in marks.ids.iter().enumerate() { (row(question)) } }
    } } }
}

fn students(marks: &Marks<'_>) -> Markup {
    html! { div.scroll { table #students {
        thead { tr { (headings(&["student", "points", "out of", "percent"])) th.chart {} } }
        tbody { @for row in &marks.rows { tr {
            th scope="row" { (shows("model", row.student)) }
            td { (figure(row.total())) }
            td { (figure(row.out_of())) }
            td { (percent_of(row)) }
            td.chart { @if let Some(share) = row.percent() {
                div.bar { span.correct style={ "width:" (share.clamp(0.0, 100.0)) "%" } {} }
            } }
        } } }
    } } }
}

fn answer(page: &Page, cell: &Cell<'_>) -> Option<Markup> {
    let (name, colour) = OUTCOMES[outcome(cell)];
    let mark = html! { span class={ "verdict " (colour) } {
        (figure(cell.points))
        @if let Some(worth) = cell.points.and(cell.worth) { " of " (points(worth)) }
        @if cell.is_decided() { " by hand" }
    } };
    Some(page.entry(cell.submission?.entry?)?.with_mark(name, &mark))
}

/// `review` is the name of the review file.
pub(crate) fn render(marks: &Marks<'_>, page: &Page, summary: &Summary, review: Option<&str>) -> String {
    let open: Vec<&Case<'_>> = marks.cases.iter().filter(|case| case.is_open()).collect();
    let totals = || marks.rows.iter().filter_map(Row::percent);
    let body = html! {
        h1 { @match mean(totals()) { Some(mean) => { "Mean " (percent(Some(mean / 100.0))) }, None => "No totals yet" } }
        p.faint {
            (totals().count()) " of " (counted(marks.rows.len(), "student")) " with a total; " (counted(marks.ids.len(), "question")) "."
            @for sentence in summary.sources.sentences() { br; (sentence) }
        }
        @if !open.is_empty() { (to_review(&open, review)) }
        (questions(marks))
        (students(marks))
        h2 #replies { "Answers" }
        (filters(&[
            filter("question", "question", marks.ids.iter().copied()),
            filter("student", "model", marks.rows.iter().map(|row| row.student)),
            filter("mark", "mark", OUTCOMES.iter().map(|(name, _)| *name)),
        ]))
        (page.left_out())
        main { @for cell in marks.rows.iter().flat_map(|row| row.cells.iter().flatten()) { @if let Some(answer) = answer(page, cell) { (answer) } } }
    };
    framed(&body)
}
