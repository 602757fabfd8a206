//! A grade in words for the student who gave the reply: what to do better, and no name of a setting.

use super::{Grade, Verdict};
use crate::wording::{counted, quote};
use crate::{Problem, Settings};

/// Whether the words may quote the key, and say how far off a reply is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Secrecy {
    /// They may, as the key is shown beside them.
    Open,
    /// They give nothing of it away but its kind.
    Kept,
}

fn has_comma_in_a_number(text: &str) -> bool {
    text.as_bytes().windows(3).any(|own| own[0].is_ascii_digit() && own[1] == b',' && own[2].is_ascii_digit())
}

struct Wording<'w> {
    problem: &'w Problem,
    reply: &'w str,
    settings: &'w Settings,
    secrecy: Secrecy,
}

impl Wording<'_> {
    /// `None` where the grader's own sentence will do.
    fn why(&self, grade: &Grade) -> Option<String> {
        let written = grade.span.map_or("", |span| span.of(self.reply));

        let wants_formula = self.problem.answers().is_empty();
        let words = match grade.verdict {
            Verdict::Correct | Verdict::NumericOff if self.secrecy == Secrecy::Open => return None,
            Verdict::Correct => "this is right",
            Verdict::NumericOff if grade.formula.is_some() => "the formula is not the right one",
            Verdict::NumericOff => match grade.figures_missed {
                Some(count) => {
                    let figures = counted(count, "significant figure");
                    return Some(format!("the value is close enough, but it must be written with {figures}"));
                }
                None => "the value is not close enough",
            },
            // These quote only the reply.
            _ if grade.formula.is_some() => return None,
            Verdict::NoAnswer if wants_formula => "no final formula could be read in this",
            Verdict::NoAnswer if written.is_empty() || !self.reply.contains(char::is_numeric) => {
                "no final value could be found"
            }
            Verdict::NoAnswer if self.problem.expected().len() > 1 => {
                "it is not clear which values are your answers; give one for each part, with its unit, and commas between them"
            }
            Verdict::NoAnswer => {
                "it is not clear which value is your answer; end with one value and its unit"
            }
            Verdict::NumberUnreadable
                if has_comma_in_a_number(written) && self.settings.has_decimal_comma() != Some(true) =>
            {
                let is_decimal = written.matches([',', '.']).count() == 1;
                let example = if is_decimal { written.replace(',', ".") } else { "1234.5".to_owned() };
                return Some(format!(
                    "a comma in a number can be read in two ways; write a point, as in {}",
                    quote(&example)
                ));
            }
            Verdict::NumberUnreadable => "this cannot be read as one number; give one value, in plain digits",
            // Where it is the key's unit that has two readings, the sentence would quote the key.
            Verdict::UnitAmbiguous if self.secrecy == Secrecy::Kept && self.settings.fits_ambiguous() => {
                "the unit has more than one meaning; write out the one that you mean"
            }
            Verdict::UnitMissing | Verdict::UnitUnreadable | Verdict::UnitAmbiguous => return None,
            // Its own sentence would quote a known wrong answer.
            Verdict::DimensionWrong if grade.key.is_some() => {
                "the unit measures another kind of quantity than is asked for"
            }
            Verdict::DimensionWrong => return None,
        };
        Some(words.to_owned())
    }

    fn of_one(&self, grade: Grade) -> Grade {
        let is_for_author = grade.met_bare_key || grade.verdict < Verdict::DimensionWrong;
        let hint = match grade.verdict {
            _ if is_for_author => None,
            Verdict::Correct => grade.hint.clone(),
            _ if grade.advice.is_some() || self.secrecy == Secrecy::Kept => grade.advice.clone(),
            _ => grade.hint.clone(),
        };
        // The key's feedback is shown apart, where it can be typeset.
        let own = grade.feedback.as_ref().and_then(|feedback| grade.why.strip_suffix(feedback.as_str()));
        let own = own.map_or(grade.why.as_str(), |why| why.trim_end_matches([';', ':', ' ']));
        Grade { why: self.why(&grade).unwrap_or_else(|| own.to_owned()), hint, ..grade }
    }

    fn of_list(&self, mut grade: Grade) -> Grade {
        let parts: Vec<Grade> = grade.parts.drain(..).map(|part| self.of_one(part)).collect();
        let wanted = self.problem.expected().len();
        let right = parts.iter().filter(|part| part.verdict == Verdict::Correct).count();
        let why = match parts.len() {
            given if given < wanted => format!("the answer has {wanted} parts, and this gives {given}"),
            _ if right == wanted => "every part is right".to_owned(),
            _ => format!("{right} of {wanted} parts {} right", if right == 1 { "is" } else { "are" }),
        };
        Grade { why, hint: None, parts, ..grade }
    }
}

impl Problem {
    /// The grade of [`Problem::grade_under`], with each `why` and `hint` in words for a student.
    pub(crate) fn grade_for_student(&self, reply: &str, settings: &Settings, secrecy: Secrecy) -> Grade {
        let problem = &self.for_students();
        let (grade, wording) =
            (problem.grade_under(reply, settings), Wording { problem, reply, settings, secrecy });
        if grade.parts.is_empty() { wording.of_one(grade) } else { wording.of_list(grade) }
    }
}
