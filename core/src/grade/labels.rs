//! Pairs the values of a reply with the parts of a key, by their labels.

use crate::answer::{Answer, Listed};
use crate::problem::Key;
use crate::read::labels::Likeness;
use crate::wording::quote;

fn fits_kind(answer: &Answer, key: &Key) -> bool {
    let Answer::Value(value) = answer else { return true };
    key.takes_any_unit || key.units.iter().any(|unit| value.mention.quantity.may_be(unit.dimension()))
}

fn is_named(answer: &Answer, key: &Key, likeness: Likeness) -> bool {
    answer.label().zip(key.label.as_ref()).is_some_and(|(own, key)| own.likeness(key) >= Some(likeness))
}

/// The one answer that those with the same label come to.
fn merged(reply: &str, named: Vec<Answer>) -> Option<Answer> {
    named.into_iter().reduce(|first, next| match (&first, &next) {
        (Answer::Value(a), Answer::Value(b)) if a.agrees_with(b) => next,
        (Answer::Value(a), Answer::Value(b)) => {
            let [a, b] = [a, b].map(|value| value.mention.quantity.span);
            let why = format!(
                "the reply gives both {} and {} for it; give one",
                quote(a.of(reply)),
                quote(b.of(reply))
            );
            Answer::Hedge { span: a.to(b), why }
        }
        _ => first,
    })
}

/// For each key, its answer, if the reply has one. `None` if no label matches.
pub(super) fn pair(reply: &str, listed: &Listed, keys: &[&Key]) -> Option<Vec<Option<Answer>>> {
    keys.iter().any(|key| key.label.is_some()).then_some(())?;
    let mut left: Vec<Answer> = listed
        .closing
        .iter()
        .filter(|answer| answer.span().is_some() && !matches!(answer, Answer::Missing { .. }))
        .cloned()
        .collect();
    let mut paired: Vec<Option<Answer>> = vec![None; keys.len()];
    // `W_net` and `w_net` are told apart by their kinds, and failing that by their case.
    for (likeness, needs_kind) in
        [(Likeness::Same, true), (Likeness::ButForCase, true), (Likeness::Same, false)]
    {
        for (slot, key) in paired.iter_mut().zip(keys).filter(|(slot, _)| slot.is_none()) {
            let is_own = |answer: &mut Answer| {
                is_named(answer, key, likeness) && (!needs_kind || fits_kind(answer, key))
            };
            *slot = merged(reply, left.extract_if(.., is_own).collect());
        }
    }
    let open = paired.iter().filter(|slot| slot.is_none()).count();
    let falls_back_on_order = open == left.len();
    if falls_back_on_order && open == keys.len() {
        return None;
    }
    let mut in_order = left.into_iter().filter(|_| falls_back_on_order);
    for (slot, key) in paired.iter_mut().zip(keys).filter(|(slot, _)| slot.is_none()) {
        let earlier = || listed.by_label.iter().find(|answer| is_named(answer, key, Likeness::Same)).cloned();
        *slot = in_order.next().or_else(earlier);
    }
    paired.iter().any(Option::is_some).then_some(paired)
}
