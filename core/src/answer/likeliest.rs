//! The value that a refused reply most likely means. It is only ever shown to a person, and earns nothing.

use std::cmp::Reverse;

use super::grammar::vocabulary::*;
use super::reply::Reply;
use super::sentences::sentences;
use super::{Answer, Symbols, WrittenFormula};
use crate::Span;
use crate::math::quantity::{Mention, Shape, mentions};
use crate::math::symbolic::{Chain, formula_at};
use crate::syntax::{Cursor, Kind, Phrases, Piece, tokenize_pieces};

/// It is looked for in so many tokens at the end of a reply.
const REACH: usize = 64;
/// How many bytes at the start of a reply may give its answer in bold.
const OPENING: usize = 400;
/// How many words before a value may show it to be denied or someone else's.
const LONGEST_CLAUSE: usize = 8;

/// Adds the likeliest value to a refusal that names none.
pub(super) fn with_likeliest(reply: &Reply<'_>, mut refusal: Answer) -> Answer {
    if let Answer::Missing { likeliest: likeliest @ None, .. } = &mut refusal
        && !reply.wants_more.get()
    {
        *likeliest = match reply.sought.symbols {
            Some(symbols) => last_formula(reply, symbols),
            None => {
                let opening =
                    opening_values(reply, true).into_iter().find(|first| reply.sought.wants_mention(first));
                opening.or_else(|| best_at_end(reply)).map(|best| best.quantity.span)
            }
        };
    }
    refusal
}

/// The last that is in the symbols of the key, and is more than one of them.
fn last_formula(reply: &Reply<'_>, symbols: &Symbols) -> Option<Span> {
    let spelling = symbols.spelling(&reply.settings.notation, false);
    let (mut cursor, mut found) =
        (reply.text.moved_to(reply.text.tokens().len().saturating_sub(4 * REACH)), None);
    while cursor.kind() != Kind::End {
        let text = formula_at(cursor, spelling);
        if text.kind() != Kind::End {
            let own = WrittenFormula::of(Chain::read(text, spelling), None, symbols);
            let is_likely = own.formula().is_some_and(|own| symbols.want(own) && own.tree.symbol().is_none());
            found = is_likely.then(|| own.span()).or(found);
        }
        cursor.at = text.tokens().len().max(cursor.at + 1);
    }
    found
}

fn best_at_end(reply: &Reply<'_>) -> Option<Mention> {
    let count = reply.text.tokens().len();
    let mut found = mentions(reply.text.moved_to(count.saturating_sub(REACH)), &reply.settings.notation);
    found.retain(|mention| mention.shape == Shape::Alone);
    let has_wanted = found.iter().any(|mention| reply.sought.wants_mention(mention));
    found.retain(|mention| !has_wanted || reply.sought.wants_mention(mention));
    let claims: Vec<Claim> = found.iter().map(|mention| claim(reply, mention)).collect();
    // A last paragraph that is short may only comment on the one before.
    let is_stated = has_wanted && claims.iter().any(|&claim| claim >= Claim::Stated);
    reply.ask_for_more_if(count < if is_stated { REACH / 4 } else { REACH / 2 });
    // Working ends in its answer. A short reply with no working gives its answer first, and then comments.
    let is_short = count <= REACH && reply.unread.is_empty();
    let best = found.into_iter().zip(claims).max_by_key(|(mention, claim)| match *claim {
        claim if is_short && claim < Claim::Outcome => (claim, Reverse(mention.tokens.start)),
        Claim::Stated => (Claim::Outcome, Reverse(0)),
        claim => (claim, Reverse(0)),
    });
    best.map(|(mention, _)| mention)
}

/// The value that is all of the reply's first sentence and, if `with_bold`, those that this sets in bold.
pub(super) fn opening_values(reply: &Reply<'_>, with_bold: bool) -> Vec<Mention> {
    let (source, notation) = (reply.text.source(), &reply.settings.notation);
    let opening = reply.opening.of(source).trim_start();
    let start = reply.opening.end - opening.len();
    let first_line = opening[..opening.floor_char_boundary(OPENING)].lines().next().unwrap_or("");
    let has_bold = || first_line.split("**").skip(1).step_by(2).any(|bold| bold.contains(char::is_numeric));
    if !(first_line.trim_start_matches(['*', '$', '-']).starts_with(char::is_numeric)
        || (with_bold && has_bold()))
    {
        return Vec::new();
    }
    let line = Piece::new(Span::new(start, start + first_line.len()), false);
    let tokens = tokenize_pieces(source, &[line], reply.sought.letters());
    let text = Cursor::new(source, &tokens);
    let end = sentences(text, notation).first().map_or(0, |first| first.end);
    // The `1.` of a numbered step is no value.
    let is_alone = |found: &Mention| {
        found.tokens.start == 0
            && (found.tokens.end == end || (found.tokens.end + 1 == end && found.quantity.unit.is_some()))
    };
    let mut found = mentions(text.until(end), notation);
    found.retain(|found| is_alone(found) || (with_bold && tokens[found.tokens.start].style.bold));
    found
}

/// How strongly the words around a value put it forward, the weakest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    /// It only describes something: "the 5 kg block".
    Described,
    /// It is denied, supposed or someone else's.
    Disowned,
    Mentioned,
    /// A verb leads to it.
    Stated,
    /// It ends some working, stands by itself, or comes somewhere after a "so".
    Outcome,
    /// It is stated after a "so".
    Concluded,
    Bold,
}

fn claim(reply: &Reply<'_>, mention: &Mention) -> Claim {
    let value = reply.text.moved_to(mention.tokens.start);
    let start = ABOUT.before(value).or_else(|| FILLER.before(value)).unwrap_or(value);
    let (before, after) = (start.back(1), reply.text.moved_to(mention.tokens.end));
    let clause = (start.at.saturating_sub(LONGEST_CLAUSE)..start.at)
        .rev()
        .map(|at| start.moved_to(at))
        .take_while(|place| place.kind() == Kind::Colon || !place.peek().ends_clause());
    let clause_has = |sets: &[&Phrases]| clause.clone().any(|place| is_any_at(sets, place));
    let opens_reply = start.at == 0 && reply.unread.is_empty();
    let is_alone = before.ends_clause() && after.peek().ends_clause() && mention.quantity.has_unit();
    let follows = |sets: &[&Phrases]| sets.iter().any(|set| set.before(start).is_some());
    let is_outcome = opens_reply
        || is_alone
        || matches!(before.kind, Kind::Equals | Kind::Arrow | Kind::Colon)
        || follows(&[&RESULT, &YIELDS, &CONCLUSION, &OUTCOME]);
    let is_stated = is_outcome || follows(&[&COPULA, &MEASURES]);
    let is_concluded = clause_has(&[&CONCLUSION, &OUTCOME]);
    if value.peek().style.bold || value.peek().style.boxed {
        Claim::Bold
    } else if before.is_any(&["the", "a", "an", "than", "original", "each", "from"]) {
        Claim::Described
    } else if clause_has(&[&OFF_TOPIC, &NEGATION, &EXCLUSION, &SUPPOSITION]) {
        Claim::Disowned
    } else if is_stated && is_concluded {
        Claim::Concluded
    } else if is_outcome || is_concluded {
        Claim::Outcome
    } else if is_stated {
        Claim::Stated
    } else {
        Claim::Mentioned
    }
}
