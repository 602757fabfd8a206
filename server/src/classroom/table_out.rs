//! Tables for a spreadsheet, in which users' text stays text.

use std::io;
use std::sync::LazyLock;

use csv::{QuoteStyle, WriterBuilder};
use regex::Regex;
use rust_xlsxwriter::{Format, Workbook, XlsxError};

use super::columns::number;
use crate::files::visible::readable;

/// What a spreadsheet would take for the start of a formula.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

#[derive(Clone)]
pub(super) enum Field {
    Text(String),
    Number(f64),
}

impl From<&str> for Field {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl Field {
    /// Rounded to four decimals.
    pub(super) fn points(points: f64) -> Self {
        // Adding zero takes the sign from a negative one.
        Self::Number((points * 1e4).round() / 1e4 + 0.0)
    }

    pub(super) fn shown(&self) -> String {
        match self {
            Self::Text(text) => readable(text).into_owned(),
            Self::Number(number) => number.to_string(),
        }
    }
}

/// A text without the apostrophe that [`as_lines`] may have put before it.
pub(super) fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| rest.starts_with(FORMULA_STARTS)).unwrap_or(text)
}

/// A spreadsheet that expects another separator cuts a line at each `;` or tab, and heeds only the first cell's quotes.
fn guarded((column, field): (usize, &Field)) -> String {
    static CUT: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"([;\t\n\r])([=+@-])").expect("the pattern is valid"));
    let text = field.shown();
    let text = if column == 0 { text } else { CUT.replace_all(&text, "$1 $2").into_owned() };
    if text.starts_with(FORMULA_STARTS) && number(&text).is_none() { format!("'{text}") } else { text }
}

pub(super) fn as_lines(table: &[Vec<Field>], separator: u8) -> io::Result<String> {
    let mut bytes = Vec::new();
    for row in table {
        let cells: Vec<String> = row.iter().enumerate().map(guarded).collect();
        let may_be_cut = cells.first().is_some_and(|first| first.contains([',', ';', '\t']));
        let style = if may_be_cut { QuoteStyle::NonNumeric } else { QuoteStyle::Necessary };
        let mut line = WriterBuilder::new().delimiter(separator).quote_style(style).from_writer(&mut bytes);
        line.write_record(cells)?;
        line.flush()?;
    }
    String::from_utf8(bytes).map_err(io::Error::other)
}

pub(super) fn as_csv(table: &[Vec<Field>], separator: u8) -> io::Result<Vec<u8>> {
    let text = as_lines(table, separator)?;
    // Without the mark, Excel garbles the accents in names.
    Ok(if text.is_ascii() { text } else { format!("\u{FEFF}{text}") }.into_bytes())
}

pub(super) fn as_workbook(table: &[Vec<Field>], name: &str) -> Result<Vec<u8>, XlsxError> {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet().set_name(name)?.set_freeze_panes(1, 1)?;
    sheet.set_row_format(0, &Format::new().set_bold())?;
    for (row, cells) in (0..).zip(table) {
        for (cell, column) in cells.iter().zip(0..=u16::MAX) {
            match cell {
                Field::Text(_) => sheet.write_string(row, column, cell.shown())?,
                Field::Number(number) => sheet.write_number(row, column, *number)?,
            };
        }
    }
    sheet.autofit();
    book.save_to_buffer()
}
