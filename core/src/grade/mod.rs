//! A final answer against its key: the verdict, and the sentence that explains it.

mod any_order;
mod bank;
mod chem_qa;
mod compare;
mod doubt;
mod figures;
mod formula;
mod labels;
mod lists;
mod miss;
mod outcome;
mod student;

pub use chem_qa::{ChemQa, Metrics};
pub use outcome::Grade;
pub use student::Secrecy;

use crate::answer::{Answer, Symbols, Value, final_answer};
use crate::problem::{Distance, Key, Matching, Tolerance, Winner};
use crate::wording::quote;
use crate::{Problem, Settings, Verdict};

/// One reply, and the rules that it is held to.
#[derive(Clone, Copy)]
struct Grading<'a> {
    reply: &'a str,
    tolerance: &'a Tolerance,
    settings: &'a Settings,
    distance: Distance<'a>,
    winner: Winner,
    /// How many significant figures each value must show.
    figures: Option<usize>,
    /// Only where a key is a formula.
    symbols: Option<&'a Symbols>,
}

/// A grade against one key.
#[derive(Clone)]
struct Trial<'k> {
    key: &'k Key,
    grade: Grade,
    /// How far the value lies from the key, in SI unless the caller measures it.
    gap: f64,
}

impl Problem {
    /// The most bytes that a reply may have. A longer one is not read, and gets [`Verdict::NoAnswer`].
    pub const LONGEST_REPLY: usize = 4 << 20;

    /// Grades a reply. No text makes this fail: text with no answer in it gets [`Verdict::NoAnswer`].
    pub fn grade(&self, reply: &str) -> Grade {
        self.grade_under(reply, &self.settings)
    }

    /// Grades a reply under other settings, such as those from [`Problem::settings_for_reply`].
    pub fn grade_under(&self, reply: &str, settings: &Settings) -> Grade {
        self.grade_with(reply, settings, None)
    }

    /// Grades a reply with `distance(reply, key)`, both in the key's unit, in place of their difference.
    /// The distance is held to the problem's tolerance, and decides which of several keys is closest.
    ///
    /// ```
    /// use dimgrade_core::{Problem, Settings, Verdict};
    ///
    /// let bearing = Problem::from_fields([("answer", "359°"), ("abs_tol", "3")], &Settings::default())?;
    /// let round_the_circle = |a: f64, b: f64| 180.0 - ((a - b).rem_euclid(360.0) - 180.0).abs();
    /// assert_eq!(bearing.grade("1°").verdict, Verdict::NumericOff);
    /// assert_eq!(bearing.grade_by("1°", &round_the_circle).verdict, Verdict::Correct);
    /// # Ok::<(), dimgrade_core::Diagnostic>(())
    /// ```
    pub fn grade_by(&self, reply: &str, distance: &dyn Fn(f64, f64) -> f64) -> Grade {
        self.grade_with(reply, &self.settings, Some(distance))
    }

    fn grade_with(&self, reply: &str, settings: &Settings, distance: Distance<'_>) -> Grade {
        let (tolerance, figures) = (&self.tolerance, self.marks.figures);
        let mut grade = self.verdict(Grading {
            reply,
            tolerance,
            settings,
            distance,
            winner: self.winner,
            figures,
            symbols: self.symbols.as_ref(),
        });
        if let Some(rules) = &self.bank_rules {
            grade = self.as_in_bank(rules, grade, reply, settings);
        }
        if let Some(share) = self.marks.share(grade.verdict).filter(|_| !reply.trim().is_empty()) {
            let at_stake = if grade.verdict.is_unit_failure() {
                self.worth_of_numbers(&grade)
            } else {
                self.full_score()
            };
            grade.score = grade.score.max(share * at_stake);
        }
        grade
    }

    /// Whether a number in the key's unit is within its tolerance.
    fn fits(&self, key: &Key, number: f64) -> bool {
        self.tolerance.around(key.number, &key.units[0], key.reach).accepts(number, None)
    }

    /// What the reply would score if each of its numbers were in the key's unit.
    fn worth_of_numbers(&self, grade: &Grade) -> f64 {
        let key_of = |grade: &Grade| {
            let fits = |key: &&Key| self.fits(key, grade.number.unwrap_or(f64::NAN));
            self.keys
                .iter()
                .filter(|key| key.is_quantity() && (key.is_right() || self.winner == Winner::First))
                .find(fits)
        };
        match &grade.parts[..] {
            [] => key_of(grade).map_or(0.0, Key::worth),
            parts if parts.iter().all(|part| part.verdict == Verdict::Correct || key_of(part).is_some()) => {
                self.full_score()
            }
            _ => 0.0,
        }
    }

    fn verdict(&self, grading: Grading<'_>) -> Grade {
        match self.matching {
            _ if grading.reply.len() > Self::LONGEST_REPLY => {
                let why = format!("the reply is larger than the limit of {} MiB", Self::LONGEST_REPLY >> 20);
                Grade::new(Verdict::NoAnswer, None, why)
            }
            Matching::One => {
                let problem = self.under(grading.settings);
                grading.answer(
                    &problem.seek(|sought| final_answer(grading.reply, sought, grading.settings)),
                    &problem.keys,
                )
            }
            _ => grading.list(&self.under(grading.settings)),
        }
    }
}

impl Grading<'_> {
    /// Grades one answer against whichever of `keys` it comes closest to.
    fn answer<'k>(&self, answer: &Answer, keys: impl IntoIterator<Item = &'k Key>) -> Grade {
        match answer {
            Answer::Value(value) => settle(&self.trials(value, keys)),
            Answer::Hedge { span, why } => Grade::new(Verdict::NumberUnreadable, Some(*span), why.clone()),
            Answer::Missing { span, why, likeliest } => Grade {
                may_be_right: likeliest.is_some(),
                hint: likeliest.map(|value| {
                    let value = quote(value.of(self.reply));
                    format!(
                        "its likeliest value is {value}; a person should confirm whether that is its answer"
                    )
                }),
                ..Grade::new(Verdict::NoAnswer, *span, why.clone())
            },
        }
    }

    /// The value against each key, best first. In a tie, the key listed first wins.
    fn trials<'k>(&self, value: &Value, keys: impl IntoIterator<Item = &'k Key>) -> Vec<Trial<'k>> {
        let mut trials: Vec<Trial<'k>> = keys.into_iter().map(|key| self.compare(value, key)).collect();
        let gap =
            |trial: &Trial<'_>| if trial.matches() && self.winner == Winner::First { 0.0 } else { trial.gap };
        trials.sort_by(|a, b| b.grade.verdict.cmp(&a.grade.verdict).then(gap(a).total_cmp(&gap(b))));
        trials
    }
}

impl Trial<'_> {
    fn matches(&self) -> bool {
        self.grade.verdict == Verdict::Correct
    }

    /// The grade of a value that matches this key, with the key's score and feedback.
    fn awarded(&self) -> Grade {
        let feedback = self.key.feedback.clone();
        let why =
            self.grade.why.clone() + &feedback.as_ref().map(|text| format!("; {text}")).unwrap_or_default();
        Grade {
            score: self.key.worth(),
            key: Some(self.key.text.clone()),
            feedback,
            why,
            ..self.grade.clone()
        }
    }
}

/// The grade that a value's trials come to. One of their keys is a right answer.
fn settle(trials: &[Trial<'_>]) -> Grade {
    let nearest_right = trials.iter().find(|trial| trial.key.is_right()).unwrap_or(&trials[0]);
    match &trials[0] {
        best if !best.matches() => nearest_right.grade.clone(),
        best if best.key.is_right() => best.awarded(),
        best => {
            let feedback = best.key.feedback.as_ref().map(|text| format!(": {text}")).unwrap_or_default();
            Grade {
                // The kind still counts: a known wrong answer may be an energy where a power is wanted.
                verdict: nearest_right.grade.verdict.min(Verdict::NumericOff),
                why: format!("the reply matches {}, a known wrong answer{feedback}", quote(&best.key.text)),
                hint: nearest_right.grade.hint.clone(),
                advice: nearest_right.grade.advice.clone(),
                fit: nearest_right.grade.fit,
                ..best.awarded()
            }
        }
    }
}
