//! The units that a question asks for: "Answer in kW", "How many litres…?", "Convert 5 km to miles".

use crate::answer::PART_LABELS;
use crate::syntax::{Cursor, Kind, Token, tokenize};
use crate::units::Notation;
use crate::units::{Context, WrittenUnit, read_unit};

/// Verbs whose `in` can only bring a unit, so that even one letter counts as one.
const STATING: &[&str] = &["answer", "express", "expressed", "give", "report", "state", "convert"];
const ASKING: &[&str] = &["what", "how", "calculate", "compute", "find", "determine", "estimate"];
/// Words that make the unit named only a part of the one wanted: "How many litres flow each second?"
const RATES: &[&str] =
    &["per", "each", "every", "daily", "hourly", "weekly", "monthly", "yearly", "rate", "molar"];

pub(crate) fn units(question: &str, notation: &Notation) -> Vec<WrittenUnit> {
    let tokens = tokenize(question);
    let text = Cursor::new(question, &tokens);
    let ends_sentence = |at: &usize| {
        let cursor = text.moved_to(*at);
        matches!(cursor.kind(), Kind::Stop | Kind::Paragraph)
            || (cursor.kind() == Kind::Period && cursor.nth(1).spaced)
    };
    let mut start = 0;
    let mut found = Vec::new();
    for end in (0..tokens.len()).filter(ends_sentence).chain([tokens.len()]) {
        let sentence = Sentence::new(&tokens[start..end]);
        found.extend((start..end).filter_map(|at| sentence.unit_at(text.until(end).moved_to(at), notation)));
        start = (end + 1).min(tokens.len());
    }
    found
}

/// Where the labels `(a)`, `(b)` and so on end, or `(i)`, `(ii)`, as far as they run in order.
pub(crate) fn lettered_parts(tokens: &[Token<'_>]) -> Vec<usize> {
    let of_series = |series: &[&str; 8]| {
        let mut places = 0..tokens.len();
        let is_label = |at: usize, name: &str| match tokens[at].kind {
            Kind::Bullet => tokens[at].text.trim_matches(['(', ')', '.']) == name,
            kind => kind == Kind::Close && at > 0 && tokens[at - 1].text == name,
        };
        series.iter().map_while(|name| places.find(|&at| is_label(at, name))).collect::<Vec<_>>()
    };
    PART_LABELS.iter().map(of_series).find(|ends| ends.len() > 1).unwrap_or_default()
}

/// The letters that follow "in terms of", to the end of that sentence.
pub(super) fn symbols(question: &str) -> String {
    let Some((_, rest)) = question.split_once("in terms of") else { return String::new() };
    let tokens = tokenize(rest);
    let named =
        tokens.iter().take_while(|token| !matches!(token.kind, Kind::Period | Kind::Stop | Kind::Paragraph));
    named.filter(|token| token.looks_like_variable()).flat_map(|token| token.text.chars()).collect()
}

struct Sentence {
    states: bool,
    asks: bool,
    converts: bool,
    rates: usize,
}

fn count_rates(tokens: &[Token<'_>]) -> usize {
    let is_a_period = |pair: &&[Token<'_>]| {
        pair[0].is_any(&["a", "an"])
            && pair[1].is_any(&["second", "minute", "hour", "day", "week", "month", "year"])
    };
    tokens.iter().filter(|token| token.is_any(RATES)).count() + tokens.windows(2).filter(is_a_period).count()
}

impl Sentence {
    fn new(tokens: &[Token<'_>]) -> Self {
        let has = |words: &[&str]| tokens.iter().any(|token| token.is_any(words));
        Self {
            states: has(STATING),
            asks: has(ASKING),
            converts: has(&["convert"]),
            rates: count_rates(tokens),
        }
    }

    fn unit_at(&self, start: Cursor<'_>, notation: &Notation) -> Option<WrittenUnit> {
        let (before, earlier) = (start.back(1), start.back(2));
        let is_counted = earlier.is("how") && before.is("many");
        // `(Unit: m/s)`
        let is_labelled = before.kind == Kind::Colon && earlier.is_any(&["units", "unit"]);
        let is_introduced = (before.is("in") && (self.states || self.asks))
            || (before.is_any(&["to", "into"]) && self.converts)
            || (before.is("of") && earlier.is_any(&["units", "unit"]) && (self.states || self.asks))
            || is_labelled;
        (is_counted || is_introduced).then_some(())?;
        let mut end = start;
        let unit = read_unit(&mut end, notation, Context::Prose)?;
        // "How many degrees" may be an angle or a temperature.
        let is_real = unit
            .readings()
            .iter()
            .any(|unit| !(unit.is_bare() || is_counted && unit.dimension().is_dimensionless()));
        // "the pressure in B" names a vessel.
        let is_letter = end.at == start.at + 1 && start.peek().text.chars().count() == 1;
        let is_firm = (self.states && !is_counted) || is_labelled;
        let is_whole = is_firm || count_rates(&start.tokens()[start.at..end.at]) == self.rates;
        let is_closed =
            is_counted || end.peek().ends_clause() || end.peek().is_any(&["to", "and", "with", "rounded"]);
        (is_real && is_whole && is_closed && (is_firm || !is_letter)).then_some(unit)
    }
}
