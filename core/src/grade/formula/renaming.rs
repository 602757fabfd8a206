//! A reply's symbols as the problem's own: other spellings, and those that it does not have.

use super::{Claim, Comparison, Judgement, quote_name};
use crate::Verdict;
use crate::math::symbolic::{Definition, Formula, Vocabulary};
use crate::model::constants::by_symbol;
use crate::wording::series;

/// A problem with one of these symbols or words is about heat, so that its `k` may be Boltzmann's.
const THERMAL_LETTERS: [char; 4] = ['T', 'τ', 'β', 'S'];
const THERMAL_WORDS: [&str; 4] = ["Boltzmann", "temperature", "entropy", "thermal"];

const MOST_NAMED: usize = 8;

/// `C_v` and `C_V`, and `ε_o` and `ε_0`, are each one name where the problem has only one of them.
fn loosely(name: &str) -> Option<(&str, String)> {
    name.split_once('_').map(|(stem, lowered)| (stem, lowered.to_lowercase().replace('o', "0")))
}

impl Comparison<'_> {
    pub(super) fn has(&self, name: &str) -> bool {
        self.grading.symbols.is_some_and(|symbols| symbols.known.has(name))
    }

    /// Whether `k` and `k_B` can only be one thing here.
    fn has_one_boltzmann(&self, own: &Vocabulary, key: &Vocabulary) -> bool {
        let (question, has_both) =
            (&self.key.question, |names: &Vocabulary| names.has("k") && names.has("k_B"));
        let is_thermal = key.names().any(|name| name.starts_with(THERMAL_LETTERS))
            || key.has("k_B")
            || THERMAL_WORDS.iter().any(|word| question.text().contains(word));
        let is_another = || {
            let kind = question.stated_kind("k");
            kind.is_some_and(|kind| by_symbol("k_B").is_some_and(|constant| constant.dimension() != kind))
        };
        is_thermal
            && ![own, key, question.given()].into_iter().any(has_both)
            && !(question.given().has("k") && is_another())
    }

    /// Those of the reply for symbols that the key lacks. A number may be one case of many, as in "where n = 1, 2, 3".
    fn own_definitions<'d>(&'d self, key: &'d Vocabulary) -> impl Iterator<Item = &'d Definition> {
        self.written.definitions.iter().filter(|own| !key.has(&own.name) && !own.formula.symbols.is_empty())
    }

    /// With its own definitions put in, and its symbols spelt as the key spells them.
    pub(super) fn in_own_symbols(&self, formula: &Formula) -> Formula {
        let key = self.key.symbols();
        let formula = formula.expanded(self.own_definitions(&key));
        let alias = |name: &str| {
            let boltzmann = [("k", "k_B"), ("k_B", "k"), ("k_b", "k")]
                .into_iter()
                .find(|(own, other)| *own == name && key.has(other));
            let mut alike = key
                .names()
                .filter(|own| loosely(own).is_some() && loosely(own) == loosely(name) && !self.has(name));
            let respelt = alike.next().filter(|own| alike.next().is_none() && !formula.symbols.has(own));
            respelt.or(boltzmann
                .filter(|_| self.has_one_boltzmann(&formula.symbols, &key))
                .map(|(_, other)| other))
        };
        match formula.symbols.is_within(&key) {
            true => formula,
            false => formula.with(|name| Some(Formula::named(alias(name).filter(|_| !key.has(name))?).tree)),
        }
    }

    /// A reply in other symbols may be right by what it means by them, so it is not marked wrong.
    pub(super) fn check_symbols(&self, claim: &Claim) -> Result<(), Judgement> {
        let is_constant =
            |name: &str| name == "e" || ["h", "ħ"].contains(&name) && self.planck(&claim.value).is_some();
        let left = claim.left.iter().flat_map(|left| left.symbols.names()).filter(|_| !self.key.is_labelled);
        // An equation may call the unknown what it likes.
        let is_unknown = |name: &str| {
            self.key.is_labelled && claim.subject.iter().chain(&claim.left).any(|left| left.symbols.has(name))
        };
        let names = claim.value.symbols.names().chain(left);
        let foreign: Vocabulary =
            names.filter(|name| !self.has(name) && !is_constant(name) && !is_unknown(name)).collect();
        if foreign.is_empty() {
            return Ok(());
        }
        let named = |names: &Vocabulary| series(names.names().take(MOST_NAMED).map(quote_name), "and");
        let why =
            format!("{} has {}, which the problem does not have", self.quote(self.span()), named(&foreign));
        Err((Verdict::NoAnswer, why, Some(self.renaming_hint(claim))))
    }

    /// Where the key has letters that its question does not name, a reply cannot know them, and its own may mean the same.
    pub(super) fn unnamed_symbols(&self, claim: &Claim) -> Option<Judgement> {
        let (form, key) = (&self.key.forms[0], self.key.symbols());
        let has_others = claim.value.symbols.names().any(|name| !key.has(name));
        let lacks_one = self.key.strangers(form).any(|name| !claim.value.symbols.has(name));
        let why = format!(
            "{} has other symbols than the key, which has some that the question does not name",
            self.quote(self.span())
        );
        (has_others && lacks_one).then(|| (Verdict::NoAnswer, why, Some(self.renaming_hint(claim))))
    }

    fn renaming_hint(&self, claim: &Claim) -> String {
        let (wanted, own) = (&self.key.forms[0].symbols, &claim.value.symbols);
        let others: Vec<&str> = own.names().filter(|name| !wanted.has(name)).collect();
        let lacking: Vec<&str> = wanted.names().filter(|name| !own.has(name)).collect();
        let renamed =
            |from: &str, to: &str| claim.value.with(|name| (name == from).then(|| Formula::named(to).tree));
        match (&others[..], &lacking[..]) {
            (&[from], &[to]) if self.fit(claim, &renamed(from, to)).is_some() => {
                format!(
                    "it is right if {} stands for {}; a person should confirm that",
                    quote_name(from),
                    quote_name(to)
                )
            }
            _ => "a person should confirm what it means by its symbols".to_owned(),
        }
    }
}
