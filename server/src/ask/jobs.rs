//! The requests of a run, and sending several at once.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::mpsc;

use dimgrade_core::Problem;
use dimgrade_core::internal::quote;
use parking_lot::Mutex;
use serde_json::{Map, Value, json};

use super::Endpoint;
use super::journal::Row;
use super::queue::Queue;
use crate::files::{Error, Notice, Notify};
use crate::generate::Random;
use crate::workspace::ProblemSet;

const FOR_QUANTITIES: &str = "Work the problem out briefly. End with a line that starts with \"Final answer:\" and gives the number with its unit.";
const FOR_FORMULAS: &str = "Work the problem out briefly. End with a line that starts with \"Final answer:\" and gives the answer in the symbols of the question.";

/// What is to be asked, and how.
pub(crate) struct Plan<'a> {
    pub model: &'a str,
    /// In place of the usual instruction. An empty one is not sent.
    pub system: Option<&'a str>,
    /// How many problems to sample, if not all.
    pub examples: Option<usize>,
    pub seed: u64,
    pub rollouts: NonZeroUsize,
    pub max_tokens: Option<NonZeroUsize>,
    pub temperature: Option<f64>,
    /// More fields for each request.
    pub body: Option<Map<String, Value>>,
}

/// One reply that is wanted.
pub(crate) struct Job {
    id: String,
    rollout: usize,
    request: Value,
}

impl Plan<'_> {
    fn request(&self, question: &str, problem: &Problem) -> Value {
        let usual = if problem.formulas().is_empty() { FOR_QUANTITIES } else { FOR_FORMULAS };
        let messages = [("system", self.system.unwrap_or(usual)), ("user", question)];
        let sent = messages.iter().filter(|(_, text)| !text.is_empty());
        let messages: Vec<Value> =
            sent.map(|(role, text)| json!({ "role": role, "content": text })).collect();
        let fields = [
            ("model", json!(self.model)),
            ("messages", json!(messages)),
            ("max_tokens", json!(self.max_tokens)),
            ("temperature", json!(self.temperature)),
        ];
        let given = fields.into_iter().filter(|(_, value)| !value.is_null());
        given
            .map(|(name, value)| (name.to_owned(), value))
            .chain(self.body.clone().into_iter().flatten())
            .collect()
    }

    /// The sample is ranked by id, so that a larger one holds the smaller.
    pub(crate) fn jobs(&self, set: &mut ProblemSet, notify: Notify<'_>) -> Vec<Job> {
        let mut ranked: Vec<usize> = (0..set.problems.len()).collect();
        ranked.sort_by_cached_key(|&index| {
            Random::new(self.seed, &set.problems[index].0).below(u32::MAX as usize)
        });
        ranked.truncate(self.examples.unwrap_or(usize::MAX));
        ranked.sort_unstable();
        let mut jobs = Vec::new();
        for (id, problem) in ranked.into_iter().map(|index| &set.problems[index]) {
            let Some(question) = problem.question() else {
                notify(Notice::Error(format!("the problem {} has no question", quote(id))));
                set.has_faults = true;
                continue;
            };
            let job = |rollout| Job { id: id.clone(), rollout, request: self.request(question, problem) };
            jobs.extend((1..=self.rollouts.get()).map(job));
        }
        jobs
    }
}

/// The jobs that `done` has no reply for. Replies to different requests are not mixed under one model's name.
pub(crate) fn remaining(mut jobs: Vec<Job>, done: &[Row], model: &str) -> Result<Vec<Job>, Error> {
    let own = done.iter().filter(|row| row.model == model);
    let done: HashMap<(&str, usize), &Value> =
        own.map(|row| ((row.id.as_str(), row.rollout), &row.request)).collect();
    let asked = |job: &Job| done.get(&(job.id.as_str(), job.rollout)).copied();
    if let Some(job) = jobs.iter().find(|job| asked(job).is_some_and(|request| *request != job.request)) {
        return Err(Error::Usage(format!(
            "the output has a reply to {} that was asked with another question or other settings; give it another name",
            quote(&job.id)
        )));
    }
    jobs.retain(|job| asked(job).is_none());
    Ok(jobs)
}

/// How a run went.
pub(crate) struct Tally {
    pub received: usize,
    pub truncated: usize,
    /// Whether it left requests unsent, since they would fail alike.
    pub has_given_up: bool,
}

/// Gives `take` each reply as it comes, or the cause of its failure.
pub(crate) fn run(
    jobs: &[Job],
    endpoint: &Endpoint,
    model: &str,
    concurrency: NonZeroUsize,
    mut take: impl FnMut(Result<Row, String>) -> Result<(), Error>,
) -> Result<Tally, Error> {
    let queue = &Mutex::new(Queue::new(jobs.len()));
    let next = move || Some(&jobs[queue.lock().next()?]);
    std::thread::scope(|scope| {
        let (sender, outcomes) = mpsc::channel();
        for sender in vec![sender; concurrency.get().min(jobs.len())] {
            scope.spawn(move || {
                while let Some(job) = next() {
                    let outcome = endpoint.complete(&job.request);
                    queue.lock().record(&job.id, outcome.as_ref().err());
                    if sender.send((job, outcome)).is_err() {
                        break;
                    }
                }
            });
        }
        let mut truncated = 0;
        for (job, outcome) in outcomes {
            let row = outcome.map(|completion| Row {
                id: job.id.clone(),
                rollout: job.rollout,
                model: model.to_owned(),
                reply: completion.text,
                truncated: completion.is_truncated,
                request: job.request.clone(),
            });
            truncated += usize::from(row.as_ref().is_ok_and(|row| row.truncated));
            take(row.map_err(|failure| format!("{}: {}", job.id, failure.cause)))?;
        }
        let queue = queue.lock();
        Ok(Tally { received: queue.received, truncated, has_given_up: queue.has_given_up })
    })
}
