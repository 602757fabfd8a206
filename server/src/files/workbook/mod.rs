//! Excel's workbooks, read cell by cell, so that the space between the cells costs nothing.

mod number_format;
mod parts;

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor};
use std::path::Path;

use calamine::{Data, DataRef, Dimensions, Reader, SheetVisible, Style, Xlsx, XlsxError};
use dimgrade_core::internal::{Grid, MOST_CELLS, too_large};
use rust_xlsxwriter::utility::row_col_to_cell;

use super::limits::LARGEST_FILE;
use super::superscript::on_the_line;

type Book = Xlsx<Cursor<Vec<u8>>>;
/// A row and a column, from zero.
type Position = (u32, u32);

pub(crate) fn is_workbook(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("xlsx"))
}

/// A workbook's first sheet that shows, and holds anything.
pub(crate) struct Worksheet {
    pub grid: Grid,
    /// Whether it has cells that are numbers, which do not keep the zeros that were typed at their end.
    pub has_numbers: bool,
    /// The names of the later such sheets.
    pub others: Vec<String>,
}

fn shown(cell: Data, style: Option<&Style>) -> String {
    let format =
        style.and_then(|style| style.number_format.as_ref()).map_or("General", |own| &own.format_code);
    match cell {
        // Excel makes a date of `1/2`, and its serial number is nobody's answer.
        Data::DateTime(moment) => {
            let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
            let clock = format!("{hour:02}:{minute:02}:{second:02}");
            if moment.as_f64() < 1.0 { clock } else { format!("{year}-{month:02}-{day:02}T{clock}") }
        }
        Data::Float(number) if format == "General" => number.to_string(),
        Data::Float(number) => number_format::formatted(number, format),
        Data::String(text) => {
            number_format::dressed(on_the_line(text.trim_start_matches('\u{FEFF}')), format)
        }
        other => other.to_string(),
    }
}

/// The first cell of a sheet whose value and formula pass `test`. A chart's sheet has none.
fn find_cell(
    book: &mut Book,
    sheet: &str,
    test: impl Fn(&DataRef<'_>, bool) -> bool,
) -> Result<Option<Position>, XlsxError> {
    let mut cells = match book.worksheet_cells_reader(sheet) {
        Err(XlsxError::NotAWorksheet(_)) => return Ok(None),
        cells => cells?,
    };
    while let Some(cell) = cells.next_cell_with_formula()? {
        if test(&cell.value, cell.formula.is_some_and(|formula| !formula.is_empty())) {
            return Ok(Some(cell.pos));
        }
    }
    Ok(None)
}

/// Libraries that write workbooks calculate nothing. They leave a formula's result out, or put a zero for it.
fn refuse_missing_results(book: &mut Book, sheet: &str, awaits_calculation: bool) -> io::Result<()> {
    let lacks_result = |value: &DataRef<'_>, is_formula: bool| {
        is_formula && (*value == DataRef::Empty || awaits_calculation && *value == DataRef::Float(0.0))
    };
    let Some((row, column)) = find_cell(book, sheet, lacks_result).map_err(io::Error::other)? else {
        return Ok(());
    };
    Err(io::Error::other(format!(
        "the formula in {} has no saved result; recalculate the workbook in a spreadsheet program, and save it",
        row_col_to_cell(row, column as u16)
    )))
}

/// What each cell shows, of those that show anything, and whether any is a number.
fn filled_cells(book: &mut Book, sheet: &str) -> io::Result<(BTreeMap<Position, String>, bool)> {
    let mut cells = book.worksheet_cells_reader(sheet).map_err(io::Error::other)?;
    let (mut filled, mut has_numbers, mut length) = (BTreeMap::new(), false, 0);
    while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(io::Error::other)? {
        has_numbers |= matches!(cell.get_value(), DataRef::Float(_));
        let text = shown(cell.get_value().clone().into(), cells.styles().get(style));
        // Any number of cells may share one long text.
        length += text.len();
        if length > LARGEST_FILE {
            return Err(io::Error::other(too_large("its text", LARGEST_FILE)));
        }
        if !text.trim().is_empty() {
            filled.insert(cell.get_position(), text);
        }
    }
    Ok((filled, has_numbers))
}

/// A cell that is merged downwards, as a name beside several replies, belongs to each row that holds anything.
fn fill_merged(filled: &mut BTreeMap<Position, String>, merged: &[Dimensions]) -> io::Result<()> {
    let rows: BTreeSet<u32> = filled.keys().map(|&(row, _)| row).collect();
    let mut room = LARGEST_FILE;
    for Dimensions { start, end } in merged.iter().filter(|area| area.start.0 < area.end.0) {
        let Some(text) = filled.get(start).cloned() else { continue };
        for &row in rows.range(start.0 + 1..=end.0) {
            room = room
                .checked_sub(text.len() + size_of::<String>())
                .ok_or_else(|| io::Error::other(too_large("its text", LARGEST_FILE)))?;
            filled.insert((row, start.1), text.clone());
        }
    }
    Ok(())
}

/// Its columns start at the first that is used.
fn grid(filled: BTreeMap<Position, String>) -> io::Result<Grid> {
    let left = filled.keys().map(|&(_, column)| column).min().unwrap_or(0);
    let (mut rows, mut count) = (Vec::<(usize, Vec<String>)>::new(), 0);
    for ((row, column), text) in filled {
        let (number, index) = (row as usize + 1, (column - left) as usize);
        let mut cells = rows.pop_if(|(last, _)| *last == number).unwrap_or_default().1;
        count += index + 1 - cells.len();
        if count > MOST_CELLS {
            return Err(io::Error::other(format!("the table has more than the limit of {MOST_CELLS} cells")));
        }
        cells.resize(index, String::new());
        cells.push(text);
        rows.push((number, cells));
    }
    Ok(Grid { rows })
}

pub(crate) fn read(path: &Path) -> io::Result<Worksheet> {
    // calamine says best why a file is no workbook, such as that it has a password.
    let explained = |error: io::Error| match error.kind() {
        io::ErrorKind::FileTooLarge => error,
        _ => calamine::open_workbook::<Xlsx<_>, _>(path).err().map_or(error, io::Error::other),
    };
    let parts::Unpacked { archive, awaits_calculation } = parts::unpack(path).map_err(explained)?;
    let mut book = Xlsx::new(archive).map_err(io::Error::other)?;
    let showing = book.sheets_metadata().iter().filter(|sheet| sheet.visible == SheetVisible::Visible);
    let mut used = Vec::new();
    for name in showing.map(|sheet| sheet.name.clone()).collect::<Vec<_>>() {
        let first = find_cell(&mut book, &name, |value, is_formula| is_formula || *value != DataRef::Empty);
        used.extend(first.map_err(io::Error::other)?.map(|_| name));
    }
    let (name, others) =
        used.split_first().ok_or_else(|| io::Error::other("all its sheets are empty or hidden"))?;
    refuse_missing_results(&mut book, name, awaits_calculation)?;
    let (mut filled, has_numbers) = filled_cells(&mut book, name)?;
    fill_merged(&mut filled, &book.merge_cells_by_sheet_name(name).map_err(io::Error::other)?)?;
    Ok(Worksheet { grid: grid(filled)?, has_numbers, others: others.to_vec() })
}
