//! A cell as its number format shows it.

use std::sync::LazyLock;

use dimgrade_core::internal::figures;
use regex::Regex;

/// As many as Excel keeps.
const FIGURES: usize = 15;

/// One of a format's sections, which semicolons part.
#[derive(Default)]
struct Section<'f> {
    /// As in `[>=1000]`.
    condition: Option<&'f str>,
    before: String,
    /// What stands for the value, such as `#,##0.00`, `General` or `@`.
    pattern: String,
    after: String,
    is_percentage: bool,
}

fn sections(format: &str) -> Vec<Section<'_>> {
    static PIECE: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r#"(?sx) "(?<quoted>[^"]*)" | \\(?<escaped>.) | \[\$(?<currency>[^\]-]*)[^\]]*\]
            | \[(?<condition>[<>=][^\]]*)\] | \[[^\]]*\] | [_*].
            | (?<pattern>(?i:general) | @ | \.?[0\#?][0\#?,.]*(?:[Ee][+-][0\#]+|/[0-9?\#]+)?) | (?<plain>.)"#;
        Regex::new(pattern).expect("the pattern is valid")
    });
    let (mut all, mut section) = (Vec::new(), Section::default());
    for piece in PIECE.captures_iter(format) {
        let named = |name| piece.name(name).map(|own| own.as_str());
        section.is_percentage |= named("plain") == Some("%");
        section.condition = section.condition.or(named("condition"));
        if named("plain") == Some(";") {
            all.push(std::mem::take(&mut section));
        } else if let Some(pattern) = named("pattern") {
            // What stands between digits, as in `# ?/?`, is no unit.
            section.after.clear();
            section.pattern.push_str(pattern);
        } else if let Some(text) = ["quoted", "escaped", "currency", "plain"].into_iter().find_map(named) {
            if section.pattern.is_empty() { &mut section.before } else { &mut section.after }.push_str(text);
        }
    }
    all.push(section);
    all
}

impl Section<'_> {
    fn holds_for(&self, number: f64) -> bool {
        let Some(condition) = self.condition else { return true };
        let (signs, limit) =
            condition.split_at(condition.len() - condition.trim_start_matches(['<', '>', '=']).len());
        let side = limit.trim().parse().ok().and_then(|limit: f64| number.partial_cmp(&limit));
        side.is_some_and(|side| signs.contains(['<', '=', '>'][(side as isize + 1) as usize]))
    }

    /// With at least the pattern's decimals.
    fn digits(&self, number: f64) -> String {
        let mantissa = self.pattern.split(['E', 'e']).next().unwrap_or_default();
        let thousands = mantissa.len() - mantissa.trim_end_matches(',').len();
        let scaled = number * if self.is_percentage { 100.0 } else { 1.0 } / 1000f64.powi(thousands as i32);
        let number: f64 = figures(scaled, FIGURES).parse().unwrap_or(scaled);
        let places = mantissa.split_once('.').map_or(0, |(_, decimals)| decimals.matches('0').count());
        let [padded, whole] = match self.pattern.contains(['+', '-']) {
            true => [format!("{number:.places$e}"), format!("{number:e}")],
            false => [format!("{number:.places$}"), number.to_string()],
        };
        if padded.parse() == Ok(number) { padded } else { whole }
    }
}

/// A number with the zeros, the scale and the unit that a format such as `0.00" W"` gives it. It is never rounded.
pub(super) fn formatted(number: f64, format: &str) -> String {
    // The section for negative numbers only dresses the sign, so the first will do.
    let sections = sections(format);
    let Some(section) = sections.iter().find(|section| section.holds_for(number)) else {
        return number.to_string();
    };
    let sign = if number < 0.0 { "-" } else { "" };
    let shown =
        format!("{sign}{}{}{}", section.before.trim_start(), section.digits(number.abs()), section.after);
    shown.trim_end().to_owned()
}

/// A text with what a format such as `@" m"` adds.
pub(super) fn dressed(text: String, format: &str) -> String {
    let section =
        format.contains('@').then(|| sections(format).into_iter().find(|section| section.pattern == "@"));
    match section.flatten() {
        Some(Section { before, after, .. }) if !text.trim().is_empty() => before + &text + &after,
        _ => text,
    }
}

#[cfg(test)]
mod tests {
    use super::{dressed, formatted};

    #[test]
    fn a_format_adds_zeros_and_a_unit_and_never_rounds() {
        let cases = [
            (2.5, "0.00", "2.50"),
            (2.456, "0.00", "2.456"),
            (1000.0, r#"#,##0" W";[Red]-0" W""#, "1000 W"),
            (-3.0, r#"[Blue]0.0" m";\(0.0" m"\)"#, "-3.0 m"),
            (3.0, r"0.0\ \k\g", "3.0 kg"),
            (0.07, "0.0%", "7.0%"),
            (7.0, r#"0" %""#, "7 %"),
            (1e-7, "0.00E+00", "1.00e-7"),
            (2512.0, r#"0.0E+00" Pa""#, "2.512e3 Pa"),
            (2.5, "General", "2.5"),
            (3.0, r#"General" kg""#, "3 kg"),
            (3.0, r#"@" m""#, "3 m"),
            (0.5, "# ?/?", "0.5"),
            (30.0, "0°", "30°"),
            (12.5, r##""$"#,##0.00_);\("$"#,##0.00\)"##, "$12.50"),
            (12.5, r"#,##0.00\ [$€-407]", "12.50 €"),
            (3.0, r#"[$-409]0.0" m""#, "3.0 m"),
            (12.5, r#"_($* #,##0.00_);_($* (#,##0.00);_($* "-"??_);_(@_)"#, "$12.50"),
            // Each comma at the end divides by a thousand.
            (3960.0, r#"0.00," kW""#, "3.96 kW"),
            (3960.0, r#"[>=1000]#,##0," kW";0" W""#, "3.96 kW"),
            (396.0, r#"[>=1000]#,##0," kW";0" W""#, "396 W"),
        ];
        for (number, format, text) in cases {
            assert_eq!(formatted(number, format), text, "{format}");
        }
        assert_eq!([r#"@" m""#, r#"0" m""#].map(|format| dressed("3".to_owned(), format)), ["3 m", "3"]);
    }
}
