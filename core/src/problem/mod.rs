//! Problems: keys, a tolerance and the settings to read replies with.

mod asked;
mod bank;
mod by_hand;
mod change;
mod comma;
mod drawn;
mod escapes;
mod expected;
mod fields;
mod formula;
mod ids;
mod key;
mod lint;
mod marks;
mod scibench;
mod stored;
mod tolerance;

use std::borrow::Cow;
use std::sync::Arc;

pub(crate) use asked::{lettered_parts, units as asked_units};
pub use bank::{BankRules, UnitPenalty};
pub use comma::comma_doubt;
pub use drawn::{Recipe, WorkedKey};
pub use expected::{Expected, ExpectedFormula};
pub(crate) use formula::FormulaKey;
pub use ids::Ids;
pub(crate) use key::{Key, kinds_of};
pub(crate) use marks::Marks;
pub(crate) use tolerance::{Allowance, Distance, Tolerance};

use crate::answer::{Sought, Symbols};
use crate::read::labels::Label;
use crate::record::{Node, Record, Text};
use crate::settings::{TRUTH_VALUES, choice};
use crate::{Diagnostic, Dimension, Quantity, Settings, Unit};

/// How a reply is matched with a list of keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Matching {
    One,
    Each,
    Ordered,
    Unordered,
}

/// Which key counts, where a value fits several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Winner {
    Closest,
    First,
}

const MATCHINGS: &[(&str, (Matching, Winner))] = &[
    ("one", (Matching::One, Winner::Closest)),
    ("first", (Matching::One, Winner::First)),
    ("each", (Matching::Each, Winner::Closest)),
    ("ordered", (Matching::Ordered, Winner::Closest)),
    ("unordered", (Matching::Unordered, Winner::Closest)),
];

/// A problem that replies can be graded against. One that exists is valid.
#[derive(Clone, Debug)]
pub struct Problem {
    /// At least one of them is a right answer.
    pub(crate) keys: Vec<Key>,
    pub(crate) matching: Matching,
    pub(crate) winner: Winner,
    pub(crate) tolerance: Tolerance,
    pub(crate) marks: Marks,
    /// The problem's own settings, which beat all others.
    own_settings: Settings,
    /// Its own settings over those that it was read under.
    pub(crate) settings: Settings,
    /// Only where it is from a question bank.
    pub(crate) bank_rules: Option<Arc<BankRules>>,
    question: Option<String>,
    /// For every reply, whatever its verdict.
    feedback: Option<String>,
    family: Option<String>,
    restates: bool,
    range: Option<[Quantity; 2]>,
    /// Only where a key is a formula.
    pub(crate) symbols: Option<Symbols>,
}

impl Problem {
    /// Builds a problem from field names and their text, such as `("rel_tol", "0.03")`.
    /// A list is given as a JSON array.
    ///
    /// # Errors
    /// As [`Problem::from_record`]. The span is within the faulty field's text.
    pub fn from_fields<'a>(
        fields: impl IntoIterator<Item = (&'a str, &'a str)>,
        settings: &Settings,
    ) -> Result<Self, Diagnostic> {
        Self::from_record(&Record::from_pairs(fields), settings)
    }

    /// Reads a problem from a row of a file. Fields that it does not know are left alone.
    ///
    /// # Errors
    /// If the key is missing, unreadable or ambiguous, or a tolerance or setting is invalid.
    pub fn from_record(record: &Record<'_>, settings: &Settings) -> Result<Self, Diagnostic> {
        Self::read(record, settings).or_else(|fault| match fields::incidental(record, &fault) {
            Some(name) => {
                let mut rest = record.clone();
                rest.unset(name);
                Self::from_record(&rest, settings)
            }
            None => Err(fault),
        })
    }

    fn read(record: &Record<'_>, settings: &Settings) -> Result<Self, Diagnostic> {
        let own_settings = Settings::among(record, settings)?;
        let settings = own_settings.or(settings).or(&defaults(record));
        if record.is_among_semicolons() {
            comma::refuse_doubt(record, &settings)?;
        }
        let interval = one_of(record, "interval", TRUTH_VALUES)?;
        let (mut keys, usual) = key::read_all(record, interval.unwrap_or(false), &settings)?;
        if let Some(question) = question_in(record).filter(|_| interval.is_none()) {
            change::settle(&mut keys, question.as_str());
        }
        let (matching, winner) = one_of(record, "match", MATCHINGS)?.unwrap_or((usual, Winner::Closest));
        flag(record, "unit_open")?;
        let text = |text: &Text<'_>| Some(text.as_str().trim().to_owned()).filter(|text| !text.is_empty());
        Ok(Self {
            tolerance: Tolerance::read(record, &keys, &settings)?,
            marks: Marks::read(record, &settings)?,
            range: record.get("range").map(|node| read_range(node, &keys, &settings)).transpose()?.flatten(),
            question: question_in(record).and_then(text),
            feedback: record.text("feedback").and_then(text),
            bank_rules: None,
            family: record.text("family").or_else(|| scibench::book(record)).and_then(text),
            restates: flag(record, "restates")?,
            symbols: symbols_of(&keys),
            keys,
            matching,
            winner,
            own_settings,
            settings,
        })
    }

    /// A text that is the same for two rows only if they hold the same problem.
    pub(crate) fn source_in(record: &Record<'_>) -> String {
        let mut source = String::with_capacity(64);
        let own = record
            .fields()
            .iter()
            .filter(|field| !["id", "reply", "model", "student"].contains(&field.name.as_ref()));
        own.for_each(|field| field.spell(&mut source));
        source.push(char::from(b'0' + record.provenance as u8));
        source
    }

    /// Whether a problem has a field or a setting of this name.
    pub(crate) fn has_field(name: &str) -> bool {
        fields::known().any(|known| known == name) || name == "unit"
    }

    /// Whether a row has a key, and so is meant as a problem.
    pub fn is_in(record: &Record<'_>) -> bool {
        record.has("answer") || scibench::is_in(record)
    }

    /// Whether a row of an unknown file looks like a problem: its key starts with a number or is a formula, or it has a tolerance.
    pub fn is_likely_in(record: &Record<'_>) -> bool {
        let has_tolerance = || tolerance::FIELDS.iter().any(|name| record.has(name));
        scibench::is_in(record)
            || record.get("answer").is_some_and(key::is_numeric)
            || (record.has("answer") && has_tolerance())
            || (record.has("answer")
                && Self::from_record(record, &Settings::default()).is_ok_and(|own| own.symbols.is_some()))
    }

    /// The settings that a row's text is read under: its own, if they are valid, over `outer`.
    pub fn settings_in(record: &Record<'_>, outer: &Settings) -> Settings {
        Settings::among(record, outer).unwrap_or_default().or(outer).or(&defaults(record))
    }

    /// The settings for a reply that comes with `nearby` settings of its own.
    pub fn settings_for_reply(&self, nearby: &Settings) -> Settings {
        self.own_settings.or(nearby).or(&self.settings)
    }

    /// The question.
    pub fn question(&self) -> Option<&str> {
        self.question.as_deref()
    }

    /// What its author says to everyone who has answered it.
    pub fn feedback(&self) -> Option<&str> {
        self.feedback.as_deref()
    }

    /// The group that reports count it in.
    pub fn family(&self) -> Option<&str> {
        self.family.as_deref()
    }

    /// Whether the question's own quantity is a right answer.
    pub fn restates(&self) -> bool {
        self.restates
    }

    /// Its weight in a gradebook.
    ///
    /// # Errors
    /// If its `points` are no number. Grading does not need them, and goes on.
    pub fn points(&self) -> Result<f64, Diagnostic> {
        self.marks.points.clone()
    }

    /// The score of a reply that is wholly right: 1, unless the key gives scores.
    pub fn full_score(&self) -> f64 {
        let scores = self.right_keys().map(Key::worth);
        match self.matching {
            // A bank's scores are shares of the whole, even if no answer earns all of it.
            _ if self.bank_rules.is_some() => 1.0,
            Matching::One => scores.fold(0.0, f64::max),
            _ if self.sums_parts() => scores.sum(),
            _ => 1.0,
        }
    }

    /// How many significant figures a reply must show.
    pub fn required_figures(&self) -> Option<usize> {
        self.marks.figures
    }

    /// [`Problem::answers`] as the problem has them written.
    pub(crate) fn key_texts(&self) -> Vec<&str> {
        self.shown_keys().map(|key| key.text.as_str()).collect()
    }

    /// Every part, or all those of the best score where any will do.
    fn shown_keys(&self) -> impl Iterator<Item = &Key> {
        let best = self.right_keys().map(Key::worth).fold(0.0, f64::max);
        self.right_keys().filter(move |key| self.matching != Matching::One || key.worth() == best)
    }

    /// Whether a list's score is the sum of its parts' scores.
    pub(crate) fn sums_parts(&self) -> bool {
        self.matching == Matching::Each || self.keys.iter().any(|key| key.score.is_some())
    }

    /// The ends of a slider for the answer, in the key's unit.
    pub fn range(&self) -> Option<&[Quantity; 2]> {
        self.range.as_ref()
    }

    /// One key for each part, or the best one where any will do.
    fn best_keys(&self) -> Vec<&Key> {
        let best = self.right_keys().reduce(|best, key| if key.worth() > best.worth() { key } else { best });
        if self.matching == Matching::One { best.into_iter().collect() } else { self.right_keys().collect() }
    }

    /// A reply's worth of right answers: one for each part, or the best one where any will do. Formulas are left out.
    pub fn answers(&self) -> Vec<Quantity> {
        self.best_keys().into_iter().filter(|key| key.is_quantity()).map(Key::quantity).collect()
    }

    /// Every quantity of the key that is not a known wrong answer.
    pub fn right_answers(&self) -> Vec<Quantity> {
        self.right_keys().filter(|key| key.is_quantity()).map(Key::quantity).collect()
    }

    /// Every formula of the key that is not a known wrong answer, in LaTeX, as it was read.
    pub fn formulas(&self) -> Vec<String> {
        self.right_keys().filter_map(|key| Some(key.formula.as_ref()?.tex())).collect()
    }

    /// The unit that a row's key should have, going by its question or else its working. The key need not be written yet.
    pub fn unit_wanted(record: &Record<'_>, settings: &Settings) -> Option<Unit> {
        let asked = question_in(record)
            .and_then(|question| asked::units(question.as_str(), &settings.notation).pop());
        let worked =
            || Some(Quantity::evaluate(record.text("working")?.as_str(), settings).ok()?.unit().clone());
        asked.and_then(|unit| unit.readings().first().cloned()).or_else(worked)
    }

    /// The least and the greatest value that pass for `key`, which is one of [`Problem::right_answers`].
    pub fn window(&self, key: &Quantity) -> [Quantity; 2] {
        self.allowance(key).window().map(|end| Quantity::new(end, key.unit().clone()))
    }

    /// The tolerance for `key` and its reason, in words.
    pub fn describe_tolerance(&self, key: &Quantity) -> String {
        let allowance = self.allowance(key);
        let is_count = self.right_keys().any(|own| own.is_count() && own.quantity() == *key);
        match allowance.for_whole_numbers(is_count.then_some(0.0)).is_for_whole_numbers() {
            true => format!("equal if it is a whole number, and otherwise {}", allowance.describe(None)),
            false => allowance.describe(None),
        }
    }

    fn allowance<'a>(&'a self, key: &'a Quantity) -> Allowance<'a> {
        let own = self.right_keys().find(|own| own.number == key.number() && own.units.contains(key.unit()));
        self.tolerance.around(key.number(), key.unit(), own.and_then(|own| own.reach))
    }

    /// The problem as `settings` have it: a bare key takes the unit that the question names, or may have left any unit out.
    pub(crate) fn under(&self, settings: &Settings) -> Cow<'_, Self> {
        let may_have_unit = settings.key_leaves_unit_out.unwrap_or(self.question.is_some());
        if !may_have_unit || !self.keys.iter().any(|key| key.is_bare) {
            return Cow::Borrowed(self);
        }
        let question = self.question().filter(|_| self.matching == Matching::One);
        let asked = question.map(|question| asked::units(question, &settings.notation)).unwrap_or_default();
        // Of several units that are asked for, it is not known which is this key's.
        let asked = asked.last().filter(|last| asked.iter().all(|other| other.readings() == last.readings()));
        if asked.is_none() && settings.key_leaves_unit_out.is_none() {
            return Cow::Borrowed(self);
        }
        let mut problem = self.clone();
        for key in problem.keys.iter_mut().filter(|key| key.is_bare) {
            match asked {
                Some(unit) => {
                    let read = |unit: &Unit| if key.is_interval { unit.as_interval() } else { unit.clone() };
                    (key.units, key.has_asked_unit) = (unit.readings().iter().map(read).collect(), true);
                }
                None => key.takes_any_unit = true,
            }
        }
        Cow::Owned(problem)
    }

    /// Calls `search` with all that the search for a final answer may know of the keys.
    pub(crate) fn seek<T>(&self, search: impl FnOnce(Sought<'_>) -> T) -> T {
        let takes_any = self.right_keys().any(|key| key.takes_any_unit);
        let units = self.right_keys().filter(|_| !takes_any).flat_map(|key| &key.units);
        let kinds: Vec<Dimension> = units.map(|unit| *unit.dimension()).collect();
        let labels: Vec<Option<Label>> = self.right_keys().map(|key| key.label.clone()).collect();
        search(Sought {
            kinds: &kinds,
            labels: &labels,
            has_parts: self.matching != Matching::One,
            symbols: self.symbols.as_ref(),
        })
    }

    /// The keys that are not known wrong answers.
    pub(crate) fn right_keys(&self) -> impl Iterator<Item = &Key> + Clone {
        self.keys.iter().filter(|key| key.is_right())
    }
}

fn symbols_of(keys: &[Key]) -> Option<Symbols> {
    let mut symbols = Symbols { has_quantities: keys.iter().any(Key::is_quantity), ..Symbols::default() };
    keys.iter().filter_map(|key| key.formula.as_ref()).for_each(|formula| formula.tell(&mut symbols));
    (!keys.iter().all(Key::is_quantity)).then_some(symbols)
}

/// The settings that a row's layout implies.
fn defaults(record: &Record<'_>) -> Settings {
    let mut settings = scibench::defaults(record);
    let result = record.get("answer").and_then(key::result_of_solution);
    // Benchmarks compare numbers, and so store no unit with a key. SciBench has a column for it.
    if (record.is_of_a_log() && !scibench::is_in(record)) || result.is_some() {
        settings.key_leaves_unit_out = Some(true);
    }
    // GSM8K's results are whole numbers, and exact.
    if result.is_some_and(|result| {
        result.text().is_some_and(|text| text.as_str().replace(',', "").parse::<i64>().is_ok())
    }) {
        settings.default_rel_tol = Some(0.0);
    }
    settings
}

fn question_in<'r, 'a>(record: &'r Record<'a>) -> Option<&'r Text<'a>> {
    record.text("question").or_else(|| scibench::question(record))
}

fn one_of<T: Copy>(record: &Record<'_>, name: &str, choices: &[(&str, T)]) -> Result<Option<T>, Diagnostic> {
    let read = |node: &Node<'_>| {
        choice(name, node.scalar(name)?, choices).map_err(|message| Diagnostic::invalid(node.span(), message))
    };
    record.get(name).map(read).transpose()
}

fn flag(record: &Record<'_>, name: &str) -> Result<bool, Diagnostic> {
    Ok(one_of(record, name, TRUTH_VALUES)?.unwrap_or(false))
}

/// `None` for a `range` that is no list, since other data sets use the name for their own ends. A formula has no slider.
fn read_range(
    node: &Node<'_>,
    keys: &[Key],
    settings: &Settings,
) -> Result<Option<[Quantity; 2]>, Diagnostic> {
    let Some(items) = node.items().filter(|_| keys.iter().all(Key::is_quantity)) else { return Ok(None) };
    let unit = &keys.iter().find(|key| key.is_right()).unwrap_or(&keys[0]).units[0];
    let end = |item: &Node<'_>| {
        let quantity =
            Quantity::parse(item.scalar("range")?, settings).map_err(|fault| item.relocate(fault))?;
        let own = match quantity.unit() {
            own if own.is_bare() => unit.clone(),
            own if unit.is_interval() => own.as_interval(),
            own => own.clone(),
        };
        let converted = Quantity::new(quantity.number(), own).to(unit);
        converted.map_err(|fault| {
            Diagnostic::invalid(item.span(), format!("`range` does not fit the key: {fault}"))
        })
    };
    match &items.iter().map(end).collect::<Result<Vec<_>, _>>()?[..] {
        [low, high] if low.number() < high.number() => Ok(Some([low.clone(), high.clone()])),
        _ => Err(Diagnostic::invalid(node.span(), "`range` must be two quantities, the smaller first")),
    }
}
