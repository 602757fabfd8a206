//! The pieces that messages are made of: numbers, quotations and lists.

const LONGEST_QUOTATION: usize = 60;

/// `value` to at most `figures` significant figures, in e-notation only when it is very large or small.
pub fn figures(value: f64, figures: usize) -> String {
    let rounded = round_to_figures(value, figures);
    if rounded == 0.0 {
        "0".to_owned()
    } else if (1e-4..1e9).contains(&rounded.abs()) {
        format!("{rounded}")
    } else {
        format!("{rounded:e}")
    }
}

/// `value` with just so many significant figures showing: `2.50`, and `1.20e3` where zeros would leave that open.
pub fn with_figures(value: f64, figures: usize) -> String {
    let scientific = format!("{value:.*e}", figures.saturating_sub(1));
    let power: i32 = scientific.rsplit('e').next().and_then(|power| power.parse().ok()).unwrap_or(0);
    match usize::try_from(figures as i32 - 1 - power) {
        Ok(places) if power >= -4 => format!("{value:.places$}"),
        _ => scientific,
    }
}

pub(crate) fn round_to_figures(value: f64, figures: usize) -> f64 {
    let by_printing = || format!("{value:.*e}", figures.saturating_sub(1)).parse().unwrap_or(value);
    round_by_scaling(value, figures).unwrap_or_else(by_printing)
}

/// The same, where arithmetic is sure to give what printing would.
fn round_by_scaling(value: f64, figures: usize) -> Option<f64> {
    const EXACT_POWERS: std::ops::RangeInclusive<i32> = 0..=22;
    if figures >= 17 {
        return Some(value);
    }
    let places = (figures as i32 - 1).checked_sub(libm::log10(value.abs()).floor() as i32)?;
    let power = EXACT_POWERS.contains(&places).then(|| 10f64.powi(places))?;
    let (scaled, least) = (value * power, 10f64.powi(figures as i32 - 1));
    let is_clear_of_a_tie = 0.5 - (scaled - scaled.round()).abs() > scaled.abs() * 2.0 * f64::EPSILON;
    (figures > 0 && is_clear_of_a_tie && (least..10.0 * least).contains(&scaled.abs()))
        .then(|| scaled.round() / power)
}

/// Whether a character acts on the text around it and does not show: a control, or a mark of direction.
pub fn is_unseen(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// Users' text in backticks, on one line, without control characters or stray markup, and cut short if it is long.
pub fn quote(text: &str) -> String {
    let (mut line, mut rest) = (String::with_capacity(2 * LONGEST_QUOTATION), text.chars());
    let (mut count, mut follows_gap) = (0, false);
    // One character past the limit shows where it is safe to cut.
    for c in rest.by_ref().take(16 * LONGEST_QUOTATION) {
        if c == '`' || (!c.is_ascii_graphic() && (c.is_whitespace() || is_unseen(c))) {
            follows_gap = count > 0;
            continue;
        }
        if std::mem::take(&mut follows_gap) {
            line.push(' ');
            count += 1;
        }
        line.push(c);
        count += 1;
        if count > LONGEST_QUOTATION + 1 {
            break;
        }
    }
    let is_long = count > LONGEST_QUOTATION;
    if is_long {
        let limit = line.char_indices().nth(LONGEST_QUOTATION).map_or(line.len(), |(at, _)| at);
        line.truncate(last_gap(&line, limit).unwrap_or(limit));
    }
    let open_braces = if line.contains(char::is_alphanumeric) { drop_stray_markup(&mut line) } else { 0 };
    if is_long || !rest.as_str().trim().is_empty() {
        // The mark stands where the cut is, or `T_{}` would seem to be what was written.
        line.truncate(line.trim_end_matches(['\\', ' ']).len());
        line.push('…');
    }
    line.extend(std::iter::repeat_n('}', open_braces.min(LONGEST_QUOTATION)));
    line.insert(0, '`');
    line + "`"
}

/// The last place up to `limit` that is in no number, word or command.
fn last_gap(line: &str, limit: usize) -> Option<usize> {
    let bytes = line.as_bytes();
    let is_gap = |&at: &usize| {
        let is_in_number =
            bytes[at - 1].is_ascii_digit() && bytes.get(at + 1).is_some_and(u8::is_ascii_digit);
        let opens =
            matches!(bytes[at], b'\\' | b'(' | b'+' | b'=') && !matches!(bytes[at - 1], b'\\' | b'e' | b'E');
        (bytes[at] == b' ' && !is_in_number && bytes[at - 1] != b'\\') || opens
    };
    (1..=limit).rev().find(is_gap)
}

/// Removes the marks of mathematics and emphasis whose partners lie outside `text`. Gives how many braces stay open.
fn drop_stray_markup(text: &mut String) -> usize {
    let has = |text: &str, mark: u8| text.as_bytes().contains(&mark);
    let has_bracket_command =
        text.as_bytes().windows(2).any(|pair| matches!(pair, [b'\\' | b't', b'(' | b')' | b'[' | b']']));
    for (open, close) in [(r"\(", r"\)"), (r"\[", r"\]"), (r"\left(", r"\right)"), (r"\left[", r"\right]")] {
        let is_paired = || {
            text.matches(open).count() == text.matches(close).count() && text.find(close) >= text.find(open)
        };
        if has_bracket_command && !is_paired() {
            // Only a sized bracket is a bracket too.
            let bare = |mark: &'static str| if mark.len() > 2 { &mark[mark.len() - 1..] } else { "" };
            *text = text.replace(open, bare(open)).replace(close, bare(close));
        }
    }
    for mark in ["**", "$$", "$"] {
        if !has(text, mark.as_bytes()[0]) {
            continue;
        }
        let is_markup = |(at, _): &(usize, &str)| {
            let (before, after) = (&text[..*at], &text[at + mark.len()..]);
            // `$5`, `5 $/h` and `m**2` mean something.
            let has_sense = after.starts_with(|c: char| c.is_ascii_digit() || "/-(".contains(c))
                || before.ends_with(['\\', '/']);
            let is_amount = mark == "$" && after.is_empty() && !text.contains(['\\', '^', '=']);
            let opens_emphasis = mark == "**" && !before.ends_with(|c: char| c.is_alphanumeric() || c == ')');
            opens_emphasis || (!has_sense && !is_amount)
        };
        let stray = text.rmatch_indices(mark).find(is_markup).filter(|_| text.matches(mark).count() % 2 == 1);
        if let Some((at, _)) = stray {
            text.replace_range(at..at + mark.len(), "");
        }
    }
    let mut depth = 0_usize;
    text.retain(|c| match c {
        '{' => {
            depth += 1;
            true
        }
        '}' => depth.checked_sub(1).map(|outer| depth = outer).is_some(),
        _ => true,
    });
    text.truncate(text.trim_end().len());
    text.drain(..text.len() - text.trim_start().len());
    depth
}

/// An author's sentence, ready to be set inside one of ours.
pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// `1 value`, `2 values`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The first few of them.
pub fn listed(names: impl IntoIterator<Item = String, IntoIter: ExactSizeIterator>) -> String {
    const MOST_NAMED: usize = 10;
    let names = names.into_iter();
    let more = names.len().saturating_sub(MOST_NAMED);
    let more = (more > 0).then(|| format!("and {more} more"));
    names.take(MOST_NAMED).chain(more).collect::<Vec<_>>().join(", ")
}

/// That `what` is past a `limit` of whole mebibytes.
pub fn too_large(what: &str, limit: usize) -> String {
    format!("{what} is larger than the limit of {} MiB", limit >> 20)
}

/// `a`, `a or b`, `a, b or c`.
pub(crate) fn series(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    match items.pop() {
        Some(last) if items.is_empty() => last,
        Some(last) => format!("{} {conjunction} {last}", items.join(", ")),
        None => String::new(),
    }
}

/// How many letters of a word may be wrong before it is another word.
pub(crate) fn allowed_slips(word: &str) -> usize {
    match word.chars().count() {
        0..=2 => 0,
        3..=7 => 1,
        _ => 2,
    }
}

/// The candidate that `word` is most likely a slip for.
pub(crate) fn nearest<'a>(word: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let length = word.chars().count();
    let allowed = allowed_slips(&word);
    candidates
        .filter(|candidate| candidate.chars().count().abs_diff(length) <= allowed)
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate))
        .filter(|(distance, _)| *distance <= allowed)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_by_arithmetic_gives_what_printing_does() {
        let values = (1..4000)
            .flat_map(|n| [0.005, -1.25, 0.1, 1.0 / 3.0, 9.9995e-7, 2.5e11].map(|step| f64::from(n) * step));
        for (value, figures) in values.zip((1..=17).cycle()) {
            let printed: f64 = format!("{value:.*e}", figures - 1).parse().unwrap();
            assert_eq!(round_to_figures(value, figures), printed, "{value} to {figures}");
        }
    }
}
