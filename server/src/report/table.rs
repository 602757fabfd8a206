//! The summary as plain text.

use dimgrade_core::Verdict;
use dimgrade_core::internal::figures;

use super::{Summary, Tally, interval, percent};

/// The heading of a table of all eight verdicts, with each name over two lines to keep it narrow.
pub(crate) fn verdict_headings(first: &str) -> [Vec<String>; 2] {
    let halves =
        Verdict::ALL.map(|verdict| verdict.as_str().split_once('_').unwrap_or(("", verdict.as_str())));
    let (upper, lower): (Vec<_>, Vec<_>) =
        [("", first)].into_iter().chain(halves).map(|(a, b)| (a.to_owned(), b.to_owned())).unzip();
    [upper, lower]
}

/// Rows of cells as lines, with the first column flush left and the others flush right.
pub(crate) fn aligned(rows: &[Vec<String>]) -> Vec<String> {
    let width = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(width).collect();
    let line = |row: &Vec<String>| {
        let cell = |(column, (text, &width)): (usize, (&String, &usize))| match column {
            0 => format!("{text:<width$}"),
            _ => format!("  {text:>width$}"),
        };
        row.iter().zip(&widths).enumerate().map(cell).collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

fn cells<const N: usize>(texts: [&str; N]) -> Vec<String> {
    texts.map(str::to_owned).into()
}

fn figures_row((name, tally): &(&str, &Tally)) -> Vec<String> {
    let shares = [tally.unit_failure_share(), tally.share_of(Verdict::NumericOff)].map(percent);
    let accuracy = percent(tally.share_of(Verdict::Correct));
    let mut row =
        cells([name, &tally.count().to_string(), &accuracy, &interval(tally), &shares[0], &shares[1]]);
    row.extend((tally.not_graded > 0).then(|| format!("and {} not graded", tally.not_graded)));
    row
}

/// The mean score where keys give scores, and the preset's metrics.
pub(super) fn means(tally: &Tally) -> impl Iterator<Item = (&'static str, String)> {
    let means = tally.own_mean_score().map(|mean| ("score", Some(mean))).into_iter().chain(tally.metrics());
    means.map(|(name, mean)| (name, mean.map_or_else(|| "-".to_owned(), |mean| figures(mean, 4))))
}

pub(crate) fn summary(summary: &Summary) -> Vec<String> {
    // A class's verdicts do not show its teacher's decisions, so its points take their place.
    if !summary.points.is_empty() {
        let notes = summary.sources.sentences().chain(summary.review_note.clone());
        return aligned(&summary.points).into_iter().chain([String::new()]).chain(notes).collect();
    }
    let overall = &summary.overall;
    let mut verdicts = vec![cells(["verdict", "replies", "share"])];
    verdicts.extend(overall.verdicts().map(|(verdict, count)| {
        cells([verdict.as_str(), &count.to_string(), &percent(overall.share_of(verdict))])
    }));
    let (mut shares, mut counts) = (Vec::new(), Vec::new());
    for (heading, rows) in summary.sections() {
        shares.extend([
            Vec::new(),
            cells([heading, "n", "accuracy", "95 % interval", "fails on unit", "numerically off"]),
        ]);
        shares.extend(rows.iter().map(figures_row));
        if rows.len() > 1 {
            counts.extend([Vec::new()].into_iter().chain(verdict_headings(heading)));
            let row = |(name, tally): &(&str, &Tally)| {
                [(*name).to_owned()]
                    .into_iter()
                    .chain(tally.verdicts().map(|(_, count)| count.to_string()))
                    .collect()
            };
            counts.extend(rows.iter().map(row));
        }
    }
    let mut lines = [aligned(&verdicts), aligned(&shares), aligned(&counts)].concat();

    let notes: Vec<String> =
        means(overall).map(|(name, mean)| format!("mean {name}: {mean}")).chain(summary.caveats()).collect();
    lines.extend((!notes.is_empty()).then(String::new).into_iter().chain(notes));
    lines
}
