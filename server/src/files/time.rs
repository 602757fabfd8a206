//! Dates and times, as forms, course platforms and spreadsheets write them.

use jiff::civil::DateTime;
use jiff::fmt::strtime::BrokenDownTime;

/// Whether `3/4/2026` is in April or in March.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum DateOrder {
    DayFirst,
    MonthFirst,
}

impl DateOrder {
    pub(crate) const BOTH: [Self; 2] = [Self::DayFirst, Self::MonthFirst];
}

const YEAR_FIRST: &[&str] = &["%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d"];
const YEAR_LAST: &[&str] = &["%d.%m.%Y", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y", "%d-%b-%Y"];
const DAY_FIRST: &[&str] = &["%d/%m/%Y", "%d-%m-%Y"];
const MONTH_FIRST: &[&str] = &["%m/%d/%Y", "%m-%d-%Y"];
const CLOCKS: &[&str] = &["%I:%M:%S %p", "%I:%M %p", "%H:%M:%S", "%H:%M"];
/// What a spreadsheet saves of the `3/4` that it took for a date.
const NO_YEAR: &[&str] = &["%d-%b", "%b-%y", "%d. %b", "%d.%b", "%d %b"];

/// What `text` starts with in the first format that fits, and the rest.
fn read<'t>(formats: &[&str], text: &'t str) -> Option<(BrokenDownTime, &'t str)> {
    let found = formats.iter().find_map(|format| BrokenDownTime::parse_prefix(format, text).ok());
    found.and_then(|(time, length)| Some((time, text.get(length..)?)))
}

/// The moment that a text starts with, and what follows it.
fn leading_moment(text: &str, order: DateOrder) -> Option<(DateTime, String)> {
    let words: Vec<&str> =
        text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty()).collect();
    let spaced = words.join(" ");
    let text = read(&["%A "], &spaced).map_or(&*spaced, |(_, rest)| rest);
    let starts_with_year = text.bytes().take_while(u8::is_ascii_digit).count() == 4;
    let in_order = if order == DateOrder::DayFirst { DAY_FIRST } else { MONTH_FIRST };
    let (date, rest) = match starts_with_year {
        true => read(YEAR_FIRST, text)?,
        false => read(YEAR_LAST, text).or_else(|| read(in_order, text))?,
    };
    let date = date.to_date().ok()?;
    Some(match read(CLOCKS, rest.trim_start_matches([' ', 'T'])) {
        Some((clock, rest)) => (date.to_datetime(clock.to_time().ok()?), rest.to_owned()),
        None => (date.into(), rest.to_owned()),
    })
}

/// A time zone after it is left aside, since one export has one.
pub(crate) fn moment(text: &str, order: DateOrder) -> Option<DateTime> {
    let is_zone = |rest: &str| !rest.trim_start().starts_with(|c: char| c.is_ascii_digit() || c == ':');
    leading_moment(text, order).filter(|(_, rest)| is_zone(rest)).map(|(moment, _)| moment)
}

/// Whether all of a cell is a date, or a time of day.
pub(crate) fn is_date(text: &str) -> bool {
    let is_whole = |order| leading_moment(text, order).is_some_and(|(_, rest)| rest.is_empty());
    DateOrder::BOTH.into_iter().any(is_whole)
        || [NO_YEAR, CLOCKS]
            .iter()
            .any(|formats| read(formats, text.trim()).is_some_and(|(_, rest)| rest.is_empty()))
}

#[cfg(test)]
mod tests {
    use super::{DateOrder, is_date, moment};

    #[test]
    fn each_tools_timestamp_is_read() {
        let read = |text| DateOrder::BOTH.map(|order| moment(text, order).map(|moment| moment.to_string()));
        for text in [
            "2026-03-04 21:20:00 UTC",
            "2026-03-04T21:20:00Z",
            "2026/03/04 9:20:00 PM GMT+1",
            "4 March 2026  9:20 PM",
            "Wednesday, 4 March 2026, 9:20\u{202F}pm",
            "March 4, 2026 21:20",
            "04.03.2026 21:20",
        ] {
            assert_eq!(read(text), [(); 2].map(|()| Some("2026-03-04T21:20:00".to_owned())), "{text}");
        }
        let both = ["2026-04-03T00:05:00", "2026-03-04T00:05:00"].map(|text| Some(text.to_owned()));
        assert_eq!(read("3/4/2026 12:05 AM"), both);
        assert_eq!(read("3/14/2026").map(|moment| moment.is_some()), [false, true]);
        assert_eq!([read("noon"), read("4.3.2026 9.20")], [[None, None], [None, None]]);
    }

    #[test]
    fn a_fraction_or_a_quantity_is_no_date() {
        assert!(["04-Mar", "Mar-04", "3/4/2026", "2026-03-04T00:00:00", "2:30"].into_iter().all(is_date));
        assert!(!["3/4", "3.4", "4 m", "2026", "3/4/5 m", "5 mA"].into_iter().any(is_date));
    }
}
