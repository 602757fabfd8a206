//! A reply of several values against a list of keys.

use super::outcome::Fit;
use super::{Grade, Grading, Verdict, labels};
use crate::answer::{Answer, listed_answers};
use crate::problem::{Key, Matching, lettered_parts};
use crate::syntax::tokenize;
use crate::wording::{counted, quote};
use crate::{Problem, Span};

/// Whether the question has a letter for each key, and their kinds do not tell them apart.
fn letters_its_parts(problem: &Problem, keys: &[&Key]) -> bool {
    let is_lettered =
        problem.question().is_some_and(|question| lettered_parts(&tokenize(question)).len() == keys.len());
    let kind = |key: &Key| key.units.first().map(|unit| *unit.dimension());
    is_lettered && (1..keys.len()).any(|at| keys[..at].iter().any(|other| kind(other) == kind(keys[at])))
}

impl Grading<'_> {
    pub(super) fn list(&self, problem: &Problem) -> Grade {
        let keys: Vec<&Key> = problem.right_keys().collect();
        let is_lettered = problem.matching == Matching::Each && letters_its_parts(problem, &keys);
        let is_ordered = problem.matching == Matching::Ordered || is_lettered;
        let listed = problem.seek(|sought| listed_answers(self.reply, sought, is_ordered, self.settings));
        let (answers, wanted) = (&listed.closing, keys.len());
        // Of fewer values with no letters, it is not known which parts they are for.
        let is_ordered = is_ordered && (!is_lettered || answers.len() == wanted);
        let parts = match labels::pair(self.reply, &listed, &keys) {
            Some(paired) => self.by_label(paired, problem),
            None => {
                if let [answer @ Answer::Missing { .. }] = &answers[..] {
                    return self.answer(answer, &problem.keys);
                }
                if answers.len() > wanted {
                    let why =
                        format!("the reply gives {} values, but the key has only {wanted}", answers.len());
                    let span = answers.iter().filter_map(Answer::span).reduce(Span::to);
                    return Grade::new(Verdict::NumberUnreadable, span, why);
                }
                if is_ordered { self.in_order(answers, problem) } else { self.in_any_order(answers, problem) }
            }
        };
        let given = parts.len();
        let worst = parts
            .iter()
            .enumerate()
            .min_by_key(|(_, part)| part.verdict)
            .filter(|(_, part)| part.verdict != Verdict::Correct);
        let right = parts.iter().filter(|part| part.verdict == Verdict::Correct).count();
        let (verdict, why) = match worst {
            _ if given < wanted && problem.matching != Matching::Each => (
                Verdict::NoAnswer,
                format!("the reply gives {}, but {wanted} are wanted", counted(given, "value")),
            ),
            Some((index, part)) => (
                part.verdict,
                format!("{right} of {} right; in part {}, {}", counted(given, "part"), index + 1, part.why),
            ),
            None if given == 1 => (Verdict::Correct, parts[0].why.clone()),
            None => (Verdict::Correct, format!("all {given} parts are right; in part 1, {}", parts[0].why)),
        };
        let mut grade = Grade::new(verdict, parts.iter().filter_map(|part| part.span).reduce(Span::to), why);
        if problem.sums_parts() {
            grade.score = parts.iter().fold(0.0, |sum, part| sum + part.score);
        }
        let fits: Option<Vec<Fit>> = parts.iter().map(|part| part.fit).collect();
        let fit = fits.filter(|_| verdict > Verdict::DimensionWrong).map(|fits| Fit {
            has_unit: fits.iter().all(|fit| fit.has_unit),
            relative_error: fits.iter().map(|fit| fit.relative_error).sum::<f64>() / fits.len() as f64,
        });
        Grade {
            hint: worst.and_then(|(_, part)| part.hint.clone()),
            basis: parts.iter().filter_map(|part| part.basis).max(),
            met_bare_key: parts.iter().any(|part| part.met_bare_key),
            fit,
            parts,
            ..grade
        }
    }

    /// `paired` has each right key's answer. Under `each`, a part may be left out.
    fn by_label<'p>(&self, paired: Vec<Option<Answer>>, problem: &'p Problem) -> Vec<Grade> {
        let known_wrong = || problem.keys.iter().filter(|key| !key.is_right());
        let part = |(answer, key): (Option<Answer>, &'p Key)| {
            let missing =
                || Answer::missing(None, format!("the reply gives no value for {}", quote(&key.text)));
            let answer = answer.or_else(|| (problem.matching != Matching::Each).then(missing))?;
            Some(self.answer(&answer, std::iter::once(key).chain(known_wrong())))
        };
        paired.into_iter().zip(problem.right_keys()).filter_map(part).collect()
    }

    fn in_order(&self, answers: &[Answer], problem: &Problem) -> Vec<Grade> {
        let known_wrong = || problem.keys.iter().filter(|key| !key.is_right());
        let part = |(answer, key)| self.answer(answer, std::iter::once(key).chain(known_wrong()));
        answers.iter().zip(problem.right_keys()).map(part).collect()
    }
}
