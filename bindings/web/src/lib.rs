//! The grader as WebAssembly. This file is all that JavaScript can call.

mod attempt;
mod entry;
mod file;
mod listing;
mod reading;
mod samples;

use dimgrade_core::internal::{self, Run};
use dimgrade_core::{Grade, Quantity, Settings};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use attempt::Attempt;
use entry::Entry;
use file::{Item, ProblemFile};
use listing::Listing;
use reading::{FormulaReading, UnitReading};
use samples::Sample;

#[wasm_bindgen(typescript_custom_section)]
const CORE_TYPES: &str = include_str!("core.d.ts");

/// The core's grade, whose TypeScript type is in `core.d.ts`.
#[derive(Serialize, Tsify)]
#[serde(transparent)]
#[tsify(type = "Grade")]
pub struct GradeRow(Grade);

/// The core's runs of a text, likewise.
#[derive(Serialize, Tsify)]
#[serde(transparent)]
#[tsify(type = "Run[]")]
pub struct Runs(Vec<Run>);

/// A question or a piece of feedback, cut into what is set as text and what as mathematics.
#[wasm_bindgen]
pub fn runs(text: &str) -> Result<Ts<Runs>, JsError> {
    Ok(Runs(internal::runs(text)).into_ts()?)
}

/// Why a file that could not be decoded is no text, and what to do.
#[wasm_bindgen(js_name = whyNotText)]
pub fn why_not_text(bytes: &[u8]) -> String {
    internal::why_not_text(bytes)
}

/// Problems by id. A method that takes an id throws if there is no such problem.
#[wasm_bindgen]
pub struct ProblemSet(ProblemFile);

#[wasm_bindgen]
impl ProblemSet {
    /// The built-in problems, under the settings of a `dimgrade.toml` with this text.
    pub fn corpus(settings: Option<String>) -> Result<Self, JsError> {
        let settings = file::settings(&settings.unwrap_or_default()).map_err(|fault| JsError::new(&fault))?;
        Ok(Self(ProblemFile::read("problems.jsonl", dimgrade_corpus::PROBLEMS, &settings, false)))
    }

    /// The problems of a file, whose name gives its format, likewise. What cannot be used is in `faults`.
    pub fn read(name: &str, text: &str, settings: Option<String>) -> Self {
        let settings = file::settings(&settings.unwrap_or_default());
        Self(
            settings
                .map_or_else(ProblemFile::failed, |settings| ProblemFile::read(name, text, &settings, true)),
        )
    }

    /// How many problems there are.
    #[wasm_bindgen(getter)]
    pub fn size(&self) -> usize {
        self.0.items.len()
    }

    /// What is wrong with the file. Each fault starts with its place.
    pub fn faults(&self) -> Vec<String> {
        self.0.faults.clone()
    }

    /// Every problem, in the file's order.
    pub fn list(&self) -> Result<Vec<Ts<Listing>>, JsError> {
        self.0.items.iter().map(|item| Ok(Listing::of(item).into_ts()?)).collect()
    }

    /// Grades any text, as `dimgrade grade --json` does.
    pub fn grade(&self, id: &str, reply: &str) -> Result<Ts<GradeRow>, JsError> {
        Ok(GradeRow(self.item(id)?.problem.grade(reply)).into_ts()?)
    }

    /// Grades what is in the quiz's boxes.
    pub fn attempt(&self, id: &str, entries: Vec<Ts<Entry>>) -> Result<Ts<Attempt>, JsError> {
        let entries: Vec<Entry> = entries.iter().map(Ts::to_rust).collect::<Result<_, _>>()?;
        Ok(Attempt::new(self.item(id)?, &entries).into_ts()?)
    }

    /// Right and wrong answers, derived from the key.
    pub fn samples(&self, id: &str) -> Result<Vec<Ts<Sample>>, JsError> {
        samples::of(self.item(id)?).map(|sample| Ok(sample.into_ts()?)).collect()
    }

    /// How a unit is read: under the settings of the problem `id`, if one is given.
    #[wasm_bindgen(js_name = readUnit)]
    pub fn read_unit(&self, text: &str, id: Option<String>) -> Result<Ts<UnitReading>, JsError> {
        let reading = match id {
            Some(id) => UnitReading::in_answer(text, self.item(&id)?),
            None => UnitReading::of(text, &Settings::default()),
        };
        Ok(reading.into_ts()?)
    }

    /// Whether a unit has been typed along with the number in a number box.
    #[wasm_bindgen(js_name = hasUnit)]
    pub fn has_unit(&self, text: &str, id: &str) -> Result<bool, JsError> {
        let typed = Quantity::parse(text, &self.item(id)?.settings());
        Ok(typed.is_ok_and(|typed| !typed.unit().to_string().is_empty()))
    }

    /// How a formula that is typed for the problem `id` is read.
    #[wasm_bindgen(js_name = readFormula)]
    pub fn read_formula(&self, text: &str, id: &str) -> Result<Ts<FormulaReading>, JsError> {
        Ok(FormulaReading::of(text, self.item(id)?).into_ts()?)
    }

    /// The entry for a value on a problem's slider, if it has one.
    #[wasm_bindgen(js_name = entryAt)]
    pub fn entry_at(&self, id: &str, value: f64) -> Result<Option<Ts<Entry>>, JsError> {
        Ok(Entry::on_slider(self.item(id)?, value).map(|entry| entry.into_ts()).transpose()?)
    }

    /// An entry's value on a problem's slider, if it has one and the entry is of its kind.
    #[wasm_bindgen(js_name = sliderValue)]
    pub fn slider_value(&self, id: &str, entry: Ts<Entry>) -> Result<Option<f64>, JsError> {
        Ok(entry.to_rust()?.slider_value(self.item(id)?))
    }
}

impl ProblemSet {
    fn item(&self, id: &str) -> Result<&Item, JsError> {
        let found = self.0.items.iter().find(|item| item.id == id);
        found.ok_or_else(|| JsError::new(&format!("no problem has the id {}", internal::quote(id))))
    }
}
