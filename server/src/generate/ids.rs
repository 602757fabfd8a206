//! Ids of the form `family-123`.

use std::collections::HashMap;

use dimgrade_core::internal::quote;

use super::Random;
use super::draw::Drawn;
use super::template::Template;
use crate::workspace::built_in;

const NUMBERS: usize = 1000;

/// Gives each problem its id. Ids from a case or from `first_id` are fixed, and a clash is an error,
/// with the index of its template. The rest take the next free number after one that the name gives.
pub(crate) fn assign_ids(sets: &mut [(&Template, Vec<Drawn>)]) -> Result<(), (usize, String)> {
    let id = |template: &Template, number: usize| format!("{}-{number:03}", template.family());
    let mut owners: HashMap<String, &str> = HashMap::new();
    for (index, (template, problems)) in sets.iter_mut().enumerate() {
        for (offset, problem) in problems.iter_mut().enumerate() {
            let reserved = template
                .first_id
                .filter(|_| offset < template.own_count())
                .map(|first| id(template, first + offset));
            problem.id = problem.id.take().or(reserved);
            if let Some(id) = &problem.id
                && let Some(other) = owners.insert(id.clone(), template.name())
            {
                return Err((
                    index,
                    format!(
                        "the id {} is also that of a problem of {}; change `first_id`",
                        quote(id),
                        quote(other)
                    ),
                ));
            }
        }
    }
    for (template, problems) in sets {
        let start = Random::new(0, template.name()).below(NUMBERS);
        let mut numbers = (start..NUMBERS).chain(0..start).chain(NUMBERS..);
        for problem in problems.iter_mut().filter(|problem| problem.id.is_none()) {
            problem.id =
                numbers.by_ref().map(|number| id(template, number)).find(|id| !owners.contains_key(id));
            owners.extend(problem.id.clone().map(|id| (id, template.name())));
        }
    }
    Ok(())
}

/// Marks each id that a different built-in problem has, so that no reply to it can be graded against that one's key.
pub(crate) fn mark_namesakes<'d>(problems: impl Iterator<Item = &'d mut Drawn>, seed: u64) {
    let built_in: HashMap<&str, _> =
        built_in::entries().iter().map(|entry| (entry.id.as_str(), &entry.question)).collect();
    for Drawn { id, fields } in problems {
        let question = fields.get("question").and_then(|question| question.as_str());
        let is_namesake =
            |id: &&mut String| built_in.get(id.as_str()).is_some_and(|own| own.as_deref() != question);
        if let Some(id) = id.as_mut().filter(is_namesake) {
            id.push_str(&format!("-s{seed}"));
        }
    }
}
