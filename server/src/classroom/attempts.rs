//! Which of a student's replies to one problem counts.

use std::collections::BTreeSet;

use dimgrade_core::internal::{listed, quote};

use super::gradebook::{Reply, Submission};
use crate::files::time::{DateOrder, moment};
use crate::workspace::plain;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Attempt {
    #[default]
    Last,
    Best,
    First,
}

impl Submission {
    /// pandas writes 2 as `2.0` if the column has a blank.
    fn attempt_number(&self) -> Option<usize> {
        self.attempt.trim_end_matches(".0").parse().ok()
    }
}

/// How the replies of a run are put in order.
pub(super) struct Chronology {
    pub counts: Attempt,
    /// The ways to read dates that none of them rules out.
    orders: Vec<DateOrder>,
}

/// The reply that counts, and why another may be the one.
pub(super) struct Choice<'r> {
    pub reply: &'r Reply,
    pub doubt: Option<String>,
}

impl Chronology {
    pub(super) fn of<'r>(counts: Attempt, replies: impl Iterator<Item = &'r Reply>) -> Self {
        let times: BTreeSet<&str> = replies.map(|reply| reply.submission.time.as_str()).collect();
        let is_read = |time: &str, order| moment(time, order).is_some();
        let fits_all = |&order: &DateOrder| {
            times.iter().all(|time| {
                is_read(time, order) || !DateOrder::BOTH.iter().any(|&other| is_read(time, other))
            })
        };
        let orders: Vec<DateOrder> = DateOrder::BOTH.into_iter().filter(fits_all).collect();
        Self { counts, orders: if orders.is_empty() { DateOrder::BOTH.into() } else { orders } }
    }

    /// By their numbers, then their times, then their rows.
    fn pick<'r>(&self, replies: &[&'r Reply], order: DateOrder) -> Option<&'r Reply> {
        let rank =
            |reply: &&Reply| (reply.submission.attempt_number(), moment(&reply.submission.time, order));
        let replies = replies.iter().copied();
        if self.counts == Attempt::First { replies.min_by_key(rank) } else { replies.max_by_key(rank) }
    }

    /// What these replies have for a number or a time that cannot be read as one.
    fn unread(&self, replies: &[&Reply]) -> BTreeSet<String> {
        let submissions = || replies.iter().map(|reply| &reply.submission);
        let are_numbered = submissions().all(|own| own.attempt_number().is_some());
        let attempts = submissions().filter(|own| own.attempt_number().is_none()).map(|own| &own.attempt);
        let is_unread = |time: &&String| self.orders.iter().any(|&order| moment(time, order).is_none());
        let times = submissions().map(|own| &own.time).filter(|time| !are_numbered && is_unread(time));
        attempts.chain(times).filter(|text| !text.is_empty()).map(|text| quote(text)).collect()
    }

    /// The last or the first. There is no doubt where they all earn the same.
    pub(super) fn choose<'r>(&self, replies: &[&'r Reply]) -> Option<Choice<'r>> {
        if let [reply] = replies {
            return Some(Choice { reply, doubt: None });
        }
        let picks: Vec<&Reply> = self.orders.iter().filter_map(|&order| self.pick(replies, order)).collect();
        let reply = *picks.first()?;
        let differs = |other: &&Reply| other.points != reply.points || other.doubt.is_some();
        let unread = self.unread(replies);
        let doubt = match () {
            _ if !unread.is_empty() && replies.iter().any(differs) => {
                Some(format!("the student's attempts cannot be put in order by {}", listed(unread)))
            }
            _ if picks[1..].iter().any(|other| !std::ptr::eq(*other, reply) && differs(other)) => {
                Some(format!(
                    "which attempt counts depends on whether {} has the day or the month first",
                    quote(&reply.submission.time)
                ))
            }
            _ => None,
        };
        Some(Choice { reply, doubt })
    }
}

/// Why replies under one name may be different students'.
pub(super) fn doubt_of_accounts(replies: &[&Reply]) -> Option<String> {
    let accounts =
        replies.iter().map(|reply| plain(&reply.submission.account)).filter(|account| !account.is_empty());
    let accounts: BTreeSet<String> = accounts.map(|account| quote(&account)).collect();
    (accounts.len() > 1).then(|| {
        format!(
            "replies under this name have different emails, {}; give namesakes different names",
            listed(accounts)
        )
    })
}
