//! A problem's right answers, and its known wrong ones.

use std::cell::LazyCell;
use std::sync::Arc;

use super::formula::{self, FormulaKey, MOST_VALUES, Question, Value};
use super::stored::{self, NO_UNIT, Stored};
use super::{Matching, asked, fields, question_in, scibench};
use crate::math::quantity::WrittenQuantity;
use crate::number::is_in_digits;
use crate::read::aspect::Aspect;
use crate::read::labels::Label;
use crate::record::{Node, Record, lookup};
use crate::syntax::{Cursor, Kind, Token, tokenize};
use crate::units::{self, WrittenUnit};
use crate::wording::{counted, one_line, quote, series};
use crate::{Code, Diagnostic, Dimension, Settings, Span, Unit};

const MOST_KEYS: usize = 1000;

#[derive(Clone, Debug)]
pub(crate) struct Key {
    /// As the problem has it, for verdicts to quote.
    pub text: String,
    /// For a formula, it is the 1 of a right reply's ratio to that, with no unit.
    pub number: f64,
    pub formula: Option<Arc<FormulaKey>>,
    /// How far the true value may lie from `number`, going by the digits written.
    pub rounding: f64,
    /// More than one only under `ambiguous = "fit"`.
    pub units: Vec<Unit>,
    /// The power of ten that was written as part of the unit, or 1.
    pub unit_multiplier: f64,
    pub is_interval: bool,
    /// Whether nothing says what its unit is, or that it has none.
    pub is_bare: bool,
    /// Whether only its number counts. SciBench gives no unit for a key of zero, and `bare_key` may say so of any.
    pub takes_any_unit: bool,
    /// Whether its unit is the question's, so that a reply need not repeat it.
    pub has_asked_unit: bool,
    /// Whether it is a whole number, written out in digits.
    is_whole: bool,
    pub label: Option<Label>,
    pub aspect: Aspect,
    /// Its own `±`, or half its range.
    pub reach: Option<f64>,
    pub score: Option<f64>,
    pub feedback: Option<String>,
}

/// The values of a record's `answer`, which is one or a list.
pub(super) fn values_in<'a>(record: &Record<'a>) -> Vec<Node<'a>> {
    let Some(answer) = record.get("answer").or_else(|| scibench::answer(record)) else { return Vec::new() };
    answer.items().unwrap_or_else(|| vec![result_of_solution(answer).unwrap_or_else(|| answer.clone())])
}

/// GSM8K stores a worked solution, whose last line is `#### 18`.
pub(super) fn result_of_solution<'a>(answer: &Node<'a>) -> Option<Node<'a>> {
    let text = answer.text()?;
    let (_, result) = text.as_str().rsplit_once("####")?;
    Some(Node::Scalar(text.standing_for(result.trim().to_owned())))
}

pub(super) fn value_of<'n, 'a>(item: &'n Node<'a>) -> Option<&'n Node<'a>> {
    item.table().map_or(Some(item), |fields| lookup(fields, "value"))
}

/// Data sets often keep the unit in a column of its own, and there may be one for each part.
fn unit_field<'r, 'a>(record: &'r Record<'a>) -> Option<&'r Node<'a>> {
    let is_unit = |node: &&Node<'_>| node.text().is_some() || node.list().is_some();
    ["unit", "units"].into_iter().filter_map(|name| record.get(name)).find(is_unit)
}

/// The units of `["m", "s"]` or `(m, s)`, or the one unit of any other field.
fn unit_tuple<'a>(field: &Node<'a>) -> Vec<Node<'a>> {
    field.items().unwrap_or_else(|| {
        let Some(text) = field.text().filter(|text| text.as_str().contains([',', ';'])) else {
            return vec![field.clone()];
        };
        let inside = text.as_str().trim().trim_matches('$');
        let inside = [('(', ')'), ('[', ']')]
            .iter()
            .find_map(|&(open, close)| inside.strip_prefix(open)?.strip_suffix(close))
            .unwrap_or(inside);
        // LaTeX's `\,` is a space.
        let mut start = 0;
        let commas =
            inside.match_indices([',', ';']).map(|(at, _)| at).filter(|&at| !inside[..at].ends_with('\\'));
        let parts: Vec<&str> = commas
            .chain([inside.len()])
            .map(|end| &inside[std::mem::replace(&mut start, end + 1)..end])
            .collect();
        match parts.len() {
            1 => vec![field.clone()],
            _ => parts
                .into_iter()
                .map(|part| Node::Scalar(text.standing_for(part.trim().to_owned())))
                .collect(),
        }
    })
}

/// Whether an `answer` starts as a number does.
pub(super) fn is_numeric(answer: &Node<'_>) -> bool {
    let items = answer.items().unwrap_or_else(|| vec![answer.clone()]);
    let mut texts = items.iter().filter_map(|item| value_of(item)?.text());
    texts.any(|text| text.as_str().chars().take(8).any(char::is_numeric) || text.as_str().contains("pi"))
}

/// The keys, and how their form shows that a reply is to be matched with them.
pub(super) fn read_all(
    record: &Record<'_>,
    is_interval: bool,
    settings: &Settings,
) -> Result<(Vec<Key>, Matching), Diagnostic> {
    let items = values_in(record);
    let field = unit_field(record);
    let units = field.map(unit_tuple).unwrap_or_default();
    let symbols = question_in(record).map(|question| asked::symbols(question.as_str())).unwrap_or_default();
    let question = LazyCell::new(|| Arc::new(Question::of(record, settings)));
    let reader = Reader {
        units: &units,
        symbols: &symbols,
        question: &|| Arc::clone(&question),
        may_name_symbols: question_in(record).is_some() || record.has("symbols"),
        is_one_text: items.len() == 1,
        is_interval,
        settings,
    };
    let mut keys = Vec::new();
    for item in items.iter().take(MOST_KEYS + 1) {
        keys.extend(reader.item(item, keys.len())?);
    }
    match &mut keys[..] {
        [] => return Err(fields::missing_answer(record)),
        [key] => key.takes_any_unit = scibench::is_in(record) && key.number == 0.0 && field.is_none(),
        _ => {}
    }
    if let Some(field) =
        field.filter(|_| units.len() > 1 && units.len() != keys.len() && keys.iter().any(|key| key.is_bare))
    {
        let message = format!("there are {} units for {}", units.len(), counted(keys.len(), "value"));
        return Err(Diagnostic::invalid(field.span(), message));
    }
    let has_own_label = |(index, key): (usize, &Key)| {
        key.label.is_some() && keys[..index].iter().all(|other| other.label != key.label)
    };
    let is_plain_list = items.iter().all(|item| item.table().is_none());
    let are_parts = keys.len() > 1
        && is_plain_list
        && (items.len() == 1 || units.len() > 1 || keys.iter().enumerate().all(has_own_label));
    let refuse = |message: String| Err(Diagnostic::invalid(items[0].span(), message));
    match keys.len() {
        count if count > MOST_KEYS => refuse(format!("`answer` lists more than {MOST_KEYS} values")),
        count if count > MOST_VALUES && !keys.iter().all(Key::is_quantity) => {
            refuse(format!("with a formula among them, `answer` may list only {MOST_VALUES} values"))
        }
        _ if !keys.iter().any(Key::is_right) => refuse("no item of `answer` scores above zero".to_owned()),
        _ if are_parts => Ok((keys, Matching::Ordered)),
        _ => {
            let matching = matching_by_kinds(&keys);
            Ok((keys, matching))
        }
    }
}

/// Unscored items of different kinds cannot be one answer in several forms, so they are its parts.
/// A formula is a kind of its own. Their order counts only if some share a kind. A bare number that another item repeats is that item without its unit.
fn matching_by_kinds(keys: &[Key]) -> Matching {
    let is_repeat =
        |key: &&Key| key.is_bare && keys.iter().any(|other| !other.is_bare && other.number == key.number);
    let mut kinds: Vec<Option<&Dimension>> = Vec::new();
    for kind in keys
        .iter()
        .filter(|key| !is_repeat(key))
        .map(|key| key.is_quantity().then(|| key.units[0].dimension()))
    {
        if !kinds.contains(&kind) {
            kinds.push(kind);
        }
    }
    match kinds.len() {
        _ if keys.iter().any(|key| key.score.is_some()) => Matching::One,
        0 | 1 => Matching::One,
        count if count == keys.len() => Matching::Unordered,
        _ => Matching::Ordered,
    }
}

struct Reader<'r> {
    /// One for all keys, or one for each.
    units: &'r [Node<'r>],
    /// The letters that the question wants its answer in terms of.
    symbols: &'r str,
    /// It is read only for a key that may be a formula.
    question: &'r dyn Fn() -> Arc<Question>,
    may_name_symbols: bool,
    /// Whether `answer` is no list, and so may hold a tuple.
    is_one_text: bool,
    is_interval: bool,
    settings: &'r Settings,
}

impl Reader<'_> {
    /// `index` is that of its first key.
    fn item(&self, item: &Node<'_>, index: usize) -> Result<Vec<Key>, Diagnostic> {
        let Some(fields) = item.table() else { return self.values(item, index) };
        if let Some(field) =
            fields.iter().find(|field| !["value", "score", "feedback"].contains(&field.name.as_ref()))
        {
            let message =
                format!("an item has `value`, `score` and `feedback`, but no {}", quote(&field.name));
            return Err(Diagnostic::invalid(field.name_span, message));
        }
        let value =
            value_of(item).ok_or_else(|| Diagnostic::invalid(item.span(), "the item has no `value`"))?;
        let given = |name| lookup(fields, name).filter(|node| !node.is_blank());
        let score = given("score")
            .map(|node| node.number("score", self.settings.notation.decimal, "a number", |_| true));
        let feedback = given("feedback").map(|node| node.scalar("feedback").map(one_line));
        let (score, feedback) = (score.transpose()?, feedback.transpose()?);
        let scored = |key: Key| Key { score, feedback: feedback.clone(), ..key };
        Ok(self.values(value, index)?.into_iter().map(scored).collect())
    }

    fn values(&self, node: &Node<'_>, index: usize) -> Result<Vec<Key>, Diagnostic> {
        let text = node.scalar("answer")?;
        // A file's own numbers always have a point, and so has a key with no comma to say otherwise.
        let mut notation = self.settings.notation.clone();
        notation.decimal.take_if(|_| !text.contains(',') && text.matches('.').count() == 1);
        let is_tuple = self.is_one_text && self.units.len() > 1;
        let mut tokens = tokenize(text);
        crate::read::degrees::settle(text, &mut tokens, &notation);
        let has_letters = |own: &Stored| {
            let is_loose = |token: &Token<'_>| {
                token.kind == Kind::Word && !token.style.upright && token.text.chars().count() <= 3
            };
            let unit = own.written.unit.as_ref().filter(|_| self.may_name_symbols);
            unit.is_some_and(|unit| {
                tokens.iter().any(|token| token.span.overlaps(unit.span) && is_loose(token))
            })
        };
        let values = match stored::read(Cursor::new(text, &tokens), &notation, self.symbols, is_tuple) {
            Ok(all) if !all.iter().any(has_letters) => {
                all.into_iter().map(|own| Value::Quantity(own.into())).collect()
            }
            quantities => {
                formula::values(text, quantities, &(self.question)(), (&notation, self.is_one_text))
                    .map_err(|fault| node.relocate(fault))?
            }
        };
        if values.iter().any(|own| matches!(own, Value::Formula { .. })) {
            (self.question)().table()?;
            super::escapes::refuse_in_formula(node)?;
        }
        if values.len() > 1 && !self.is_one_text {
            return Err(Diagnostic::invalid(
                node.span(),
                format!("{} is several values, in a list of single ones", quote(text)),
            ));
        }
        let is_whole = values.len() == 1;
        let shown = |span: Span| if is_whole { text } else { span.of(text) }.trim();
        let key = |(offset, value): (usize, Value)| match value {
            Value::Formula { span, label, key } => Ok(Key::of_formula(shown(span), label, key)),
            Value::Quantity(stored) => {
                let (shown, unit) = (
                    shown(stored.span),
                    self.units.get(if self.units.len() == 1 { 0 } else { index + offset }),
                );
                self.key(node, *stored, shown, unit)
            }
        };
        values.into_iter().enumerate().map(key).collect()
    }

    fn key(
        &self,
        node: &Node<'_>,
        stored: Stored,
        shown: &str,
        unit: Option<&Node<'_>>,
    ) -> Result<Key, Diagnostic> {
        let (text, Stored { written, label, aspect, reach, is_pure, .. }) = (node.scalar("answer")?, stored);
        let number = written.numeral.read().map_err(|fault| node.relocate(fault))?;
        let apart = unit.filter(|unit| written.unit.is_none() && !unit.is_blank());
        let (multiplier, units) = match apart {
            Some(field) => self.unit_apart(field.scalar("unit")?).map_err(|fault| field.relocate(fault))?,
            None => (1.0, self.own_unit(&written, text).map_err(|fault| node.relocate(fault))?),
        };
        let is_change = label.as_ref().is_some_and(Label::is_change)
            && units.iter().all(|unit| *unit.dimension() == Dimension::TEMPERATURE);
        let is_interval = self.is_interval || is_change || units.iter().any(Unit::is_interval);
        let units: Vec<Unit> =
            units.into_iter().map(|unit| if is_interval { unit.as_interval() } else { unit }).collect();
        let value = crate::scale::product(number.value, multiplier);
        if units.iter().any(|unit| !unit.to_si(value).is_finite()) {
            let message = format!("{} is too large to hold", quote(text));
            return Err(Diagnostic::error(Code::NumberUnreadable, node.span(), message));
        }
        let spelled = || crate::Quantity::new(value, units[0].clone()).to_string();
        Ok(Key {
            text: match apart {
                Some(_) if reach.is_some() || label.is_some() => {
                    format!("{shown} {}", units[0].scaled(multiplier).unwrap_or(Unit::ONE)).trim().to_owned()
                }
                Some(_) => spelled(),
                None => shown.to_owned(),
            },
            is_bare: written.unit.is_none() && apart.is_none() && !is_pure,
            has_asked_unit: false,
            is_whole: value.fract() == 0.0
                && multiplier == 1.0
                && is_in_digits(written.numeral.span.of(text)),
            label,
            aspect,
            reach: reach.map(|reach| reach * multiplier),
            number: value,
            formula: None,
            rounding: number.rounding * multiplier,
            units,
            unit_multiplier: multiplier,
            is_interval,
            takes_any_unit: false,
            score: None,
            feedback: None,
        })
    }

    fn readings(&self, unit: &WrittenUnit, text: &str) -> Result<Vec<Unit>, Diagnostic> {
        if !self.settings.fits_ambiguous() || unit.readings().is_empty() {
            unit.unit(text)?;
        }
        Ok(unit.readings().to_vec())
    }

    fn own_unit(&self, written: &WrittenQuantity, text: &str) -> Result<Vec<Unit>, Diagnostic> {
        written.unit.as_ref().map_or(Ok(vec![Unit::ONE]), |unit| self.readings(unit, text))
    }

    /// A unit that may start with a power of ten, which belongs to the number: `10^{-19} J`.
    fn unit_apart(&self, text: &str) -> Result<(f64, Vec<Unit>), Diagnostic> {
        let tokens = tokenize(text);
        let mut cursor = Cursor::new(text, &tokens);
        cursor.skip_while(|token| token.is_break() || token.kind == Kind::Times || token.is("x"));
        let has_power = cursor.peek().text == "10" && cursor.nth(1).kind == Kind::Caret;
        let power = has_power.then(|| crate::number::read_number(&mut cursor, None)).flatten();
        let multiplier = power.map_or(Ok(1.0), |power| power.read().map(|number| number.value))?;
        cursor.skip_while(Token::is_break);
        let is_blank = cursor.kind() == Kind::End || NO_UNIT.contains(&text.trim().to_lowercase().as_str());
        let units = if is_blank {
            vec![Unit::ONE]
        } else {
            self.readings(&units::read_whole(cursor, &self.settings.notation), text)?
        };
        Ok((multiplier, units))
    }
}

impl Key {
    fn of_formula(text: &str, label: Option<Label>, formula: Arc<FormulaKey>) -> Self {
        Self {
            text: text.to_owned(),
            number: 1.0,
            formula: Some(formula),
            rounding: 0.0,
            units: vec![Unit::ONE],
            unit_multiplier: 1.0,
            is_interval: false,
            is_bare: false,
            takes_any_unit: false,
            has_asked_unit: false,
            is_whole: false,
            label,
            aspect: Aspect::default(),
            reach: None,
            score: None,
            feedback: None,
        }
    }

    pub(crate) fn is_quantity(&self) -> bool {
        self.formula.is_none()
    }

    pub(crate) fn quantity(&self) -> crate::Quantity {
        crate::Quantity::new(self.number, self.units[0].clone())
    }

    /// Whether a value is read the same way against both, whatever their numbers.
    pub(crate) fn is_read_like(&self, other: &Self) -> bool {
        let traits =
            |key: &Self| (key.unit_multiplier, key.is_interval, key.takes_any_unit, key.has_asked_unit);
        self.units == other.units && self.aspect.is_like(&other.aspect) && traits(self) == traits(other)
    }

    /// Whether it is a whole number with no unit, or one of bits or bytes that the question counts.
    pub(crate) fn is_count(&self) -> bool {
        let counts = |unit: &Unit| {
            let is_data = || ["bit", "B"].into_iter().any(|name| Unit::named(name).as_ref() == Some(unit));
            unit.is_bare() || (self.has_asked_unit && is_data())
        };
        self.is_whole && self.units.iter().all(counts)
    }

    /// What a reply that matches it scores.
    pub(crate) fn worth(&self) -> f64 {
        self.score.unwrap_or(1.0)
    }

    pub(crate) fn is_right(&self) -> bool {
        self.worth() > 0.0
    }

    /// The kind of quantity wanted, with its article.
    pub(crate) fn kind(&self) -> String {
        kinds_of(self.units.iter())
    }
}

/// "a power or an energy"
pub(crate) fn kinds_of<'u>(units: impl Iterator<Item = &'u Unit>) -> String {
    let mut kinds: Vec<String> = Vec::new();
    for kind in units.map(Unit::kind) {
        if !kinds.contains(&kind) {
            kinds.push(kind);
        }
    }
    series(kinds, "or")
}
