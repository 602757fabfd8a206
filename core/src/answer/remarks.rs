//! The sentences that may follow a closing statement, since they are known to leave it standing.

use super::grammar::vocabulary::*;
use super::grammar::{eat_option, is_plain, starts};
use super::reply::Reply;
use crate::syntax::{Cursor, Kind, Token};

/// How many remarks may come after the answer.
pub(super) const MOST_REMARKS: usize = 6;

pub(super) fn is_remark(reply: &Reply<'_>, index: usize) -> bool {
    let mut words = reply.sentence(index);
    words.skip_while(|token| matches!(token.kind, Kind::Bullet | Kind::Open | Kind::Tag));
    let is_dress = |token: &Token<'_>| {
        (token.text.is_ascii() && !matches!(token.kind, Kind::Word | Kind::Digits | Kind::Stop))
            || TICKS.contains(&token.text.as_ref())
    };
    let introduces_choice = || {
        words.at_end().back(1).kind == Kind::Colon
            && index + 1 < reply.count()
            && is_choice(reply.sentence(index + 1))
    };
    words.rest().iter().all(is_dress)
        || is_choice(words)
        || introduces_choice()
        || is_result_in_words(words)
        || (APPROVAL.is_at(words) && is_plain(words))
        || (COURTESY.is_at(words)
            && !words.rest().iter().any(|token| token.is_any(&["but", "however", "though"])))
        || is_in_note(reply, index)
}

/// Whether a sentence is part of a note, which goes on to the end of its line, and does not turn against what it explains.
fn is_in_note(reply: &Reply<'_>, index: usize) -> bool {
    let line = (0..=index).rev().take_while(|&earlier| earlier == index || !reply.starts_line(earlier + 1));
    let sentences = line.take(MOST_REMARKS).map(|earlier| reply.sentence(earlier));
    let length = sentences.clone().position(|words| NOTE.is_at(words));
    length.is_some_and(|length| {
        sentences.take(length + 1).all(|words| is_plain(words) && !UNFINISHED_WORK.is_in(words))
    })
}

/// "The answer is (C)."
pub(super) fn is_choice(words: Cursor<'_>) -> bool {
    let mut letter = words.at_end().previous();
    while letter.at > words.at
        && (matches!(letter.kind(), Kind::Period | Kind::Close) || letter.peek().is_break())
    {
        letter.at -= 1;
    }
    let option = letter.moved_to(letter.at - usize::from(letter.back(1).kind == Kind::Open));
    let is_letter = matches!(letter.peek().text.as_bytes(), [b'A'..=b'J']) || eat_option(&mut option.clone());
    let mut lead = words.until(option.at);
    lead.skip_while(|token| token.kind == Kind::Bullet || token.is_break());
    let names_answer = |start: Cursor<'_>| {
        start.kind() == Kind::End || (ANSWER.is_in(start) && COPULA.is_in(start) && is_plain(start))
    };
    is_letter && option.at >= words.at && !words.has(Kind::Digits) && starts(lead).any(names_answer)
}

/// `Phase: superheated vapor`, beside the result in numbers.
pub(super) fn is_result_in_words(line: Cursor<'_>) -> bool {
    let value = WORDED_RESULT.after(line).filter(|sign| matches!(sign.kind(), Kind::Colon | Kind::Equals));
    value.is_some_and(|sign| is_only_words(sign.ahead(1)))
}

/// Whether they are plain words, with no number and no formula.
pub(super) fn is_only_words(words: Cursor<'_>) -> bool {
    use Kind::*;
    let is_prose = |token: &Token<'_>| match token.kind {
        Word => !token.is_italic() || (token.text.len() > 3 && !token.looks_like_variable()),
        kind => matches!(kind, Comma | Period | Colon | Minus | Open | Close | Slash | Tag | Line),
    };
    words.kind() != End && words.rest().iter().all(is_prose) && is_plain(words)
}
