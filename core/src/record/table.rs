//! Tables, as text or as the cells of a spreadsheet, and the one search for their header.

use std::cmp::Reverse;

use super::text::Quoting;
use super::{Field, MOST_ROWS, Node, Provenance, Record, Text, csv, cut_short, is_named, too_many_rows};
use crate::wording::{quote, series, too_large};
use crate::{Diagnostic, Span};

/// As many as a spreadsheet has.
pub(super) const MOST_COLUMNS: usize = 16_384;
/// A cell takes some 100 bytes of memory, however few it takes in its file.
pub const MOST_CELLS: usize = 10_000_000;
/// What the records of one table may take. Each has its own copy of the header's names.
const MOST_MEMORY: usize = 1 << 30;
/// How many rows of titles and notes may stand above the header.
const MOST_TITLE_ROWS: usize = 20;

/// A row that holds anything.
#[derive(Debug)]
pub struct Row<'a> {
    /// Where it is in its file.
    pub span: Span,
    /// Its cells, unless a quotation mark is left open or a limit is passed.
    pub cells: Result<Vec<Text<'a>>, Diagnostic>,
    /// How many cells were found, whether or not they are read.
    pub(super) width: usize,
    /// `None` where the cells are a [`Grid`]'s own.
    pub(super) separator: Option<u8>,
}

impl<'a> Row<'a> {
    /// Whether semicolons separate its cells.
    pub fn is_among_semicolons(&self) -> bool {
        self.separator == Some(b';')
    }

    /// The text of each cell, or nothing if they cannot be read.
    pub fn texts(&self) -> Vec<&str> {
        self.cells.iter().flatten().map(Text::as_str).collect()
    }

    /// The mark between its cells, if it is a line of text.
    pub fn separator(&self) -> Option<u8> {
        self.separator
    }

    /// Its cells.
    ///
    /// # Errors
    /// If they cannot be read, or there are more than the header's `width`. Even a blank one may have been pushed
    /// there by the comma of `3,96 kW`.
    pub fn cells_within(&self, width: usize) -> Result<&[Text<'a>], Diagnostic> {
        let cells = self.cells.as_deref().map_err(Clone::clone)?;
        let Some(extra) = cells.get(width) else { return Ok(cells) };
        let advice = self.separator.map(|separator| {
            format!(
                "; put quotation marks round a cell with `{}` in it",
                char::from(separator).escape_default()
            )
        });
        let message =
            format!("the row has more cells than the header's {width}{}", advice.unwrap_or_default());
        Err(Diagnostic::invalid(extra.span(), message))
    }

    /// Whether its cells are these names in any order, as where two tables have been joined.
    pub fn repeats(&self, header: &[&str]) -> bool {
        let is_among =
            |name: &str, names: &[&str]| names.iter().any(|own| own.trim().eq_ignore_ascii_case(name.trim()));
        let starts_so =
            self.cells.iter().flatten().next().is_some_and(|first| is_among(first.as_str(), header));
        let sorted = |names: &[&str]| {
            let mut names: Vec<String> = names.iter().map(|name| name.trim().to_lowercase()).collect();
            names.retain(|name| !name.is_empty());
            names.sort_unstable();
            names
        };
        starts_so && sorted(&self.texts()) == sorted(header)
    }

    /// Whether a decimal comma may have cut a number in two.
    fn may_split_a_number(&self) -> bool {
        let is_whole =
            |cell: &str| cell.rsplit([' ', '=']).next().is_some_and(|last| last.parse::<i64>().is_ok());
        let is_split = |pair: &[&str]| is_whole(pair[0]) && pair[1].starts_with(|c: char| c.is_ascii_digit());
        self.separator == Some(b',') && self.texts().windows(2).any(is_split)
    }
}

/// The filled rows of a spreadsheet. It has no text to point into, so every span in it is the number of a row.
#[derive(Debug, Default)]
pub struct Grid {
    /// Each with its number, and its cells up to the last that is filled.
    pub rows: Vec<(usize, Vec<String>)>,
}

impl Grid {
    fn width(&self) -> usize {
        self.rows.iter().map(|(_, cells)| cells.len()).max().unwrap_or(0)
    }

    /// With a `separator`, each cell is split at it.
    fn rows(&self, separator: Option<u8>) -> Rows<'_> {
        Box::new(self.rows.iter().map(move |&(number, ref cells)| {
            let parts = cells
                .iter()
                .flat_map(|cell| cell.splitn(MOST_COLUMNS, move |c| separator.map(char::from) == Some(c)));
            let cells: Vec<_> =
                parts.map(|cell| Text::new(cell.into(), "", number, Quoting::Opaque)).collect();
            Row { span: Span::new(number, number), width: cells.len(), cells: Ok(cells), separator }
        }))
    }
}

/// Rows of cells, among which a header has yet to be found.
#[derive(Clone, Copy, Debug)]
pub enum Table<'a> {
    /// Separated by commas, semicolons or tabs.
    Text(&'a str),
    /// From a workbook.
    Grid(&'a Grid),
}

type Rows<'a> = Box<dyn Iterator<Item = Row<'a>> + 'a>;

/// A table, from its header on.
pub struct Headed<'a> {
    /// What the header scored. At zero, it is only the first row.
    pub score: usize,
    /// The names of the columns.
    pub header: Row<'a>,
    /// The rows below it.
    pub body: Rows<'a>,
}

impl<'a> Table<'a> {
    /// Its rows, under each separator that it may have.
    fn readings(self) -> Vec<Rows<'a>> {
        match self {
            Self::Text(text) => {
                csv::SEPARATORS.map(|mark| Box::new(csv::rows(text, mark)) as Rows<'a>).into()
            }
            // A spreadsheet that expects commas opens any other table as one column.
            Self::Grid(grid) if grid.width() == 1 => {
                [None, Some(b';'), Some(b'\t')].map(|mark| grid.rows(mark)).into()
            }
            Self::Grid(grid) => vec![grid.rows(None)],
        }
    }

    /// The header is the first row whose names `score` best, under the separator that makes the most of it.
    /// `None` if the table is empty.
    pub fn split_at_header(self, score: impl Fn(&[&str]) -> usize) -> Option<Headed<'a>> {
        let best_of = |mut rows: Rows<'a>| {
            let mut first: Vec<Row<'a>> = rows.by_ref().take(MOST_TITLE_ROWS + 1).collect();
            let scores = first.iter().map(|row| score(&row.texts())).enumerate();
            let (index, score) = scores.min_by_key(|&(_, score)| Reverse(score))?;
            let below = first.split_off(index + 1);
            Some(Headed { score, header: first.pop()?, body: Box::new(below.into_iter().chain(rows)) })
        };
        let candidates = self.readings().into_iter().filter_map(best_of);
        let mut best =
            candidates.min_by_key(|own| (Reverse((own.score, own.header.width)), own.header.span.start))?;
        // A spreadsheet has cells to the right of those that it stores.
        if let (Self::Grid(grid), Ok(names)) = (self, &mut best.header.cells) {
            names.resize(grid.width().max(names.len()), Text::plain("", best.header.span.start));
        }
        Some(best)
    }

    /// The header of a table of problems or replies names some of `columns`. Two of them leave no doubt.
    pub(super) fn split_at_columns(self, columns: &[&str]) -> Option<Headed<'a>> {
        let is_known = |name: &&&str| columns.iter().any(|column| is_named(name, column));
        self.split_at_header(|names| names.iter().filter(is_known).take(2).count())
    }

    /// A record for each row below a header that names some of `columns`.
    pub(crate) fn records(self, columns: &[&str]) -> Vec<Result<Record<'a>, Diagnostic>> {
        let Some(Headed { score, header, mut body }) = self.split_at_columns(columns) else {
            return Vec::new();
        };
        let header = match header.cells {
            Ok(names) if score > 0 => names,
            Err(refusal) if header.width > MOST_COLUMNS => return vec![Err(refusal)],
            _ => {
                let names = series(columns.iter().map(|column| quote(column)), "or");
                let message = format!("no row is a header, with a column named {names}");
                return vec![Err(Diagnostic::invalid(header.span, message))];
            }
        };
        let names: Vec<&str> = header.iter().map(Text::as_str).collect();
        let mut columns = Column::all(&header);
        let each: usize = columns.iter().map(|column| size_of::<Field<'_>>() + column.name.len()).sum();
        let most = MOST_MEMORY / (size_of::<Result<Record<'_>, Diagnostic>>() + each);
        let read = |row: Row<'a>| {
            if row.repeats(&names) {
                columns = Column::all(row.cells.as_deref().unwrap_or_default());
                return None;
            }
            Some(record(&columns, names.len(), row))
        };
        let mut records: Vec<_> = body.by_ref().take(most.min(MOST_ROWS)).filter_map(read).collect();
        records.extend(body.next().map(|row| {
            let excess = if most < MOST_ROWS {
                too_large("the table in memory", MOST_MEMORY)
            } else {
                too_many_rows()
            };
            Err(cut_short(row.span, &excess))
        }));
        records
    }
}

/// One that has a name.
struct Column {
    index: usize,
    name: String,
    name_span: Span,
}

impl Column {
    fn all(header: &[Text<'_>]) -> Vec<Self> {
        header.iter().enumerate().filter_map(Self::named).collect()
    }

    fn named((index, header): (usize, &Text<'_>)) -> Option<Self> {
        // A unit in brackets keeps its case.
        let written = header.as_str().trim();
        let (words, unit) = written.split_at(written.find(['(', '[', '（']).unwrap_or(written.len()));
        (!written.is_empty()).then(|| Self {
            index,
            name: words.to_lowercase() + unit,
            name_span: header.span(),
        })
    }
}

/// `width` counts the header's cells that have no name too.
fn record<'a>(columns: &[Column], width: usize, row: Row<'a>) -> Result<Record<'a>, Diagnostic> {
    let named = columns.last().map_or(0, |last| last.index + 1);
    if row.cells.iter().flatten().skip(named).any(|cell| !cell.as_str().trim().is_empty()) {
        row.cells_within(named)?;
    }
    // Some programs end each row of data with a separator, which does no harm where nothing can have shifted.
    if row.width > width && (columns.iter().any(|own| own.name == "student") || row.may_split_a_number()) {
        row.cells_within(width)?;
    }
    let provenance = if row.is_among_semicolons() { Provenance::SemicolonTable } else { Provenance::Plain };
    let (mut cells, blank) = (row.cells?, || Text::plain("", row.span.start));
    let mut fields = Vec::with_capacity(columns.len());
    for Column { index, name, name_span } in columns {
        let cell = match cells.get_mut(*index) {
            Some(cell) => std::mem::replace(cell, blank()),
            // A spreadsheet's row goes on with blank cells, where a line of text just ends.
            None if row.separator.is_none() => blank(),
            None => break,
        };
        fields.push(Field { name: name.clone().into(), name_span: *name_span, node: Node::Scalar(cell) });
    }
    Ok(Record { provenance, ..Record::from_node(Node::Table(row.span, fields))? })
}
