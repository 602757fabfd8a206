//! The report as one self-contained page. Maud escapes every value, so replies stay text.

use dimgrade_core::internal::{ProblemExt, quote};
use dimgrade_core::{Grade, Span, Verdict};
use maud::{Markup, PreEscaped, html};

use super::table::means;
use super::typeset::{quoting, typeset};
use super::{Summary, Tally, interval, percent};
use crate::files::html_page::html_page;
use crate::grading::{Graded, Outcome};

/// A browser slows down beyond this much markup for replies. The figures still count every one.
const MOST_LISTED_BYTES: usize = 1 << 26;
/// Of a longer reply, this much on each side of its answer is shown.
const CONTEXT: usize = 10_000;
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// The reply, with the spans that were read marked.
fn marked(reply: &str, grade: &Grade) -> Markup {
    let whole = grade.span.unwrap_or(Span::new(reply.len(), reply.len()));
    let mut spans: Vec<Span> = grade.parts.iter().filter_map(|part| part.span).collect();
    spans.sort();
    if spans.is_empty() || spans.windows(2).any(|pair| pair[0].overlaps(pair[1])) {
        spans = grade.span.into_iter().collect();
    }
    let start = reply.floor_char_boundary(whole.start.saturating_sub(CONTEXT));
    let end = reply.ceil_char_boundary(whole.end + CONTEXT);
    let gaps = [start].into_iter().chain(spans.iter().map(|span| span.end));
    html! {
        @if start > 0 { i { "[earlier text left out] " } }
        @for (from, span) in gaps.zip(&spans) { (reply[from..span.start]) mark { (span.of(reply)) } }
        (reply[spans.last().map_or(start, |last| last.end)..end])
        @if end < reply.len() { i { " [later text left out]" } }
    }
}

fn shortened(text: &str) -> String {
    quote(text).trim_matches('`').to_owned()
}

/// One reply in the page's lists.
pub(crate) struct Entry {
    verdict: &'static str,
    family: Option<String>,
    model: Option<String>,
    id: Option<String>,
    /// What follows its verdict on its line, and what shows when it is opened.
    line: Markup,
    details: Markup,
    is_inferred: bool,
}

pub(crate) fn reply(graded: &Graded, reply: &str, place: &str) -> Entry {
    let question = graded.problem.as_ref().and_then(|problem| problem.question());
    let key = graded.problem.as_ref().map(|problem| problem.key_texts().join("; "));
    let line = html! {
        span.who { b { (graded.id.as_deref().unwrap_or("")) } @if let Some(model) = &graded.model { " " span { (model) } } }
        span.why {
            @match &graded.outcome {
                Outcome::Grade(grade) => {
                    span.pair {
                        @if let Some(read) = grade.span { span.faint { "read " } code { (shortened(read.of(reply))) } " " }
                        @if let Some(key) = &key { span.faint { "key " } code { (shortened(key)) } }
                    }
                    (quoting(graded.doubt.as_ref().unwrap_or(&grade.why)))
                }
                Outcome::Error { error, .. } => (quoting(error)),
            }
        }
    };
    let details = html! {
        @if let Some(question) = question { p { b { "Question. " } (typeset(question)) } }
        @if let Some(grade) = graded.grade() {
            pre { (marked(reply, grade)) }
            @if let Some(hint) = &grade.hint { p { b { "Hint. " } (quoting(hint)) } }
        }
        p.faint { (place) }
    };
    Entry {
        verdict: graded.verdict().map_or("error", Verdict::as_str),
        family: graded.problem.as_ref().and_then(|problem| problem.family()).map(str::to_owned),
        model: graded.model.clone(),
        id: graded.id.clone(),
        line,
        details,
        is_inferred: graded.is_inferred(),
    }
}

impl Entry {
    fn with_lead(&self, mark: Option<&str>, lead: &Markup) -> Markup {
        html! {
            details data-verdict=(self.verdict) data-family=[&self.family] data-model=[&self.model] data-question=[mark.and(self.id.as_ref())] data-mark=[mark] {
                summary { (lead) (self.line) }
                (self.details)
            }
        }
    }

    fn with_verdict(&self) -> Markup {
        self.with_lead(None, &html! { span class={ "verdict " (self.verdict) } { (self.verdict) } })
    }

    /// With a mark in place of its verdict. `name` is what a filter calls that.
    pub(crate) fn with_mark(&self, name: &str, mark: &Markup) -> Markup {
        self.with_lead(Some(name), mark)
    }
}

/// A name that lists only the replies with that `value` in their data.
pub(crate) fn shows(filter: &str, value: &str) -> Markup {
    html! { button data-shows=(filter) value=(value) { (value) } }
}

fn bar(tally: &Tally) -> Markup {
    let present = || tally.verdicts().filter(|(_, count)| *count > 0).collect::<Vec<_>>().into_iter().rev();
    let label = present().map(|(verdict, count)| format!("{count} {verdict}")).collect::<Vec<_>>().join(", ");
    html! {
        div.bar role="img" aria-label=(label) {
            @for (verdict, count) in present() {
                span class=(verdict) style={ "flex-grow:" (count) } title={ (verdict) ": " (count) } {}
            }
        }
    }
}

/// The accuracy as a dot on a line from 0 to 100 %, inside its interval.
fn drawn_interval(tally: &Tally) -> Markup {
    let at = |share: f64| format!("{:.1}%", 100.0 * share);
    html! {
        @if let Some(([low, high], share)) = tally.interval().zip(tally.share_of(Verdict::Correct)) {
            div.interval role="img" aria-label=(interval(tally)) {
                span style={ "left:" (at(low)) ";width:" (at(high - low)) } {}
                i style={ "left:" (at(share)) } {}
            }
        }
    }
}

/// The name of the filter for a section's rows, as the replies have it in their data.
fn filter_name(heading: &str) -> Option<&str> {
    match heading {
        "family" => Some(heading),
        "replies" => None,
        _ => Some("model"),
    }
}

fn section(heading: &str, rows: &[(&str, &Tally)]) -> Markup {
    let (filter, has_ungraded) = (filter_name(heading), rows.iter().any(|(_, tally)| tally.not_graded > 0));
    let title = |text: &str| html! { @if filter.is_some() { button.sort { (text) } } @else { (text) } };
    html! {
        div.scroll { table {
            thead { tr {
                th { (title(heading)) } th { (title("accuracy")) } th.chart colspan="2" { "95 % interval" } th.more { (title("n")) } @if has_ungraded { th.more { (title("not graded")) } }
                th.more { (title("fails on unit")) } th.more { (title("numerically off")) } th.chart.more { "verdicts" }
            } }
            tbody { @for (name, tally) in rows { tr {
                th scope="row" { @if let Some(filter) = filter { (shows(filter, name)) } @else { (name) } }
                td { (percent(tally.share_of(Verdict::Correct))) }
                td.chart { (drawn_interval(tally)) }
                td { span.more { (interval(tally)) } }
                td.more { (tally.count()) }
                @if has_ungraded { td.more { (tally.not_graded) } }
                td.more { (percent(tally.unit_failure_share())) }
                td.more { (percent(tally.share_of(Verdict::NumericOff))) }
                td.chart.more { (bar(tally)) }
            } } }
        } }
    }
}

fn verdict_chart(tally: &Tally) -> Markup {
    html! {
        div.scroll { table {
            thead { tr { th { "verdict" } th { "replies" } th { "share" } th.chart {} } }
            @for (verdict, count) in tally.verdicts() { tr {
                th scope="row" { span class={ "verdict " (verdict) } { (verdict) } }
                td { (count) }
                td { (percent(tally.share_of(verdict))) }
                td.chart { div.bar { span class=(verdict) style={ "flex-grow:" (count) } {} span style={ "flex-grow:" (tally.count() - count) } {} } }
            } }
        } }
    }
}

/// `field` is what the replies have it under in their data.
pub(crate) fn filter<'n>(
    label: &str,
    field: &str,
    options: impl ExactSizeIterator<Item = &'n str>,
) -> Markup {
    html! {
        @if options.len() > 0 {
            label { (label) " " select data-filter=(field) {
                option value="" { "any" }
                @for option in options { option value=(option) { (option) } }
            } }
        }
    }
}

pub(crate) fn filters(filters: &[Markup]) -> Markup {
    html! {
        div #filters {
            @for filter in filters { (filter) }
            label { "text " input #search type="search"; }
            output #shown {}
        }
    }
}

pub(crate) fn framed(body: &Markup) -> String {
    let style = concat!(include_str!("page.css"), include_str!("formula.css"));
    html_page(
        "dimgrade report",
        POLICY,
        style,
        &html! { (body) script { (PreEscaped(include_str!("page.js"))) } },
    )
}

/// The list of replies, until the summary is known.
#[derive(Default)]
pub(crate) struct Page {
    entries: Vec<Entry>,
    bytes: usize,
    left_out: usize,
}

impl Page {
    /// Returns its place in the list, if there is room for it.
    pub(crate) fn push(&mut self, entry: Entry) -> Option<usize> {
        if self.bytes > MOST_LISTED_BYTES {
            self.left_out += 1;
            return None;
        }
        self.bytes += size_of::<Entry>() + entry.line.0.len() + entry.details.0.len();
        self.entries.push(entry);
        Some(self.entries.len() - 1)
    }

    pub(crate) fn entry(&self, place: usize) -> Option<&Entry> {
        self.entries.get(place)
    }

    pub(crate) fn left_out(&self) -> Markup {
        html! { @if self.left_out > 0 { p { "The last " (self.left_out) " replies are counted above, but not listed." } } }
    }

    pub(crate) fn render(&self, summary: &Summary) -> String {
        let overall = &summary.overall;
        let verdicts: Vec<&str> =
            ["not correct"].into_iter().chain(Verdict::ALL.map(Verdict::as_str)).chain(["error"]).collect();
        let (inferred, others): (Vec<&Entry>, Vec<&Entry>) =
            self.entries.iter().partition(|entry| entry.is_inferred);
        framed(&html! {
            h1 { (percent(overall.share_of(Verdict::Correct))) " correct" }
            p.faint {
                (overall.of(Verdict::Correct)) " of " (overall.count()) " replies; 95 % interval " (interval(overall)) "."
                @for (name, mean) in means(overall) { " Mean " (name) " " (mean) "." }
                @for caveat in summary.caveats() { br; (caveat) }
            }
            (verdict_chart(overall))
            @for (heading, rows) in summary.sections() { (section(heading, &rows)) }
            h2 #replies { "Replies" }
            (filters(&[
                filter("verdict", "verdict", verdicts.into_iter()),
                filter("family", "family", summary.by_family.keys().map(String::as_str)),
                filter(summary.author(), "model", summary.by_model.keys().map(String::as_str)),
            ]))
            (self.left_out())
            main {
                @if !inferred.is_empty() {
                    section #inferred {
                        h3 { "Inferred, for a second look" }
                        p.faint { "These have no box or marker. Check that the highlighted value is the one that the reply gives as its answer." }
                        @for entry in &inferred { (entry.with_verdict()) }
                    }
                    @if !others.is_empty() { h3 { "All others" } }
                }
                @for entry in &others { (entry.with_verdict()) }
            }
        })
    }
}
