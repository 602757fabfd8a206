//! What may follow a value in its sentence: the same value again, its uncertainty, and words that leave it as it is.

use super::subject::{after_noun, is_plain};
use super::value::{eat_option, is_noun, pass_fillers};
use super::vocabulary::*;
use super::working::side_at;
use super::{Evidence, Grammar, Misfit, Parsed, Stated, eat_joint};
use crate::math::quantity::{Mention, Shape, mentions, read_quantity, read_uncertainty};
use crate::syntax::{Cursor, Kind};

/// A value whose uncertainty is a greater share of it says too little to be an answer.
const WIDEST_UNCERTAINTY: f64 = 0.5;
/// How many tokens may go on with the name of a counted thing, or with a unit that is not known.
const LONGEST_NAME: usize = 4;

impl<'r> Grammar<'r> {
    /// Reads up to the end, or to the joint before another result.
    pub(super) fn tail(self, cursor: &mut Cursor<'r>, stated: &mut Stated) -> Parsed<()> {
        let Mention { quantity, tokens, .. } = &stated.mention;
        let own = self.sentence.until(tokens.end).moved_to(tokens.start);
        check_uncertainty(stated, read_uncertainty(own, quantity, &self.settings.notation), own)?;
        // The fault in the value is the one to report.
        if quantity.number().is_none() || stated.mention.units().is_empty() {
            *cursor = cursor.at_end();
        }
        // "24 different 4-letter codes"
        for _ in (0..LONGEST_NAME).filter(|_| is_count(stated)) {
            let is_compound = after_hyphen(cursor.ahead(1)).at > cursor.at + 1;
            cursor.at += if is_compound { 3 } else { usize::from(is_noun(*cursor)) };
        }
        while !self.is_end(*cursor) {
            match self.tail_part(*cursor, stated)? {
                Some(after) => *cursor = after,
                None if eat_joint(&mut cursor.clone()).is_some() => return Ok(()),
                None if self.may_be_more_unit(*cursor, stated) => {
                    self.take_unknown_word(&mut stated.mention, after_hyphen(*cursor));
                    break;
                }
                None => return Err(self.rival_in(*cursor, stated).unwrap_or(Misfit::Wording)),
            }
        }
        cursor.at = cursor.at.max(cursor.tokens().len());
        Ok(())
    }

    /// Whether nothing is left but the marks that close a sentence or a table's row.
    pub(super) fn is_end(self, cursor: Cursor<'_>) -> bool {
        cursor.places().all(|place| match place.kind() {
            Kind::Period | Kind::Tag | Kind::Line | Kind::Paragraph => true,
            // `5!` is a factorial.
            Kind::Stop => {
                place.peek().text == "!" && !(place.back(1).kind == Kind::Digits && place.peek().style.math)
            }
            Kind::Bar => self.sentence.kind() == Kind::Bar,
            _ => TICKS.contains(&place.peek().text.as_ref()),
        })
    }

    fn may_be_more_unit(self, next: Cursor<'r>, stated: &Stated) -> bool {
        let (word, mention) = (after_hyphen(next), &stated.mention);
        // An abbreviation may be spelt like a word that is no noun, as `US` is.
        let is_abbreviation = word.peek().text.len() > 1 && word.peek().text.chars().all(char::is_uppercase);
        let is_name = mention.quantity.has_unit() && (is_noun(word) || word.peek().looks_like_variable());
        let goes_on =
            next.at == mention.tokens.end && !word.has(Kind::Digits) && (is_name || is_abbreviation);
        // Where no count is wanted, the name of a thing is the start of a unit: `ltire per 100 km`.
        let has_begun = is_count(stated) && !self.sought.wants_mention(mention);
        (goes_on || has_begun)
            && word.rest().len() <= LONGEST_NAME
            && (self.evidence == Evidence::Mark || stated.is_unworded)
    }

    /// The place after one thing that may follow the value.
    pub(super) fn tail_part(self, mut cursor: Cursor<'r>, stated: &mut Stated) -> Parsed<Option<Cursor<'r>>> {
        if let Some(close) = cursor.partner() {
            let is_read = eat_option(&mut cursor.clone())
                || (cursor.peek().spaced && self.bracket(cursor.ahead(1).until(close), stated)?);
            return Ok(is_read.then(|| cursor.moved_to(close + 1)));
        }
        // The point of `2 in. long`.
        cursor.at += usize::from(cursor.kind() == Kind::Period && cursor.nth(1).starts_lowercase());
        let has_pause = cursor.eat(Kind::Comma);
        let is_open_ended = OPEN_ENDED
            .after(cursor)
            .is_some_and(|after| after.peek().ends_clause() || cursor.peek().is("or"));
        if is_open_ended || self.ends_range(cursor, stated) {
            return Err(Misfit::Open(stated.span().to(side_at(cursor.ahead(1)).span_to_end())));
        }
        if let Some(after) = self.uncertainty(cursor, stated)?.or(self.restatement(cursor, stated)?) {
            return Ok(Some(after));
        }
        if stated.aspect.read(&mut cursor, &stated.mention.quantity) || DESCRIPTION.eat(&mut cursor) {
            return Ok(Some(cursor));
        }
        let (word, is_count) = (cursor.peek(), is_count(stated));
        let is_reason = REASON.is_at(cursor)
            || (word.is("as") && (has_pause || cursor.nth(1).is_italic()))
            || (is_count && word.kind == Kind::Colon);
        let is_apart = has_pause || cursor.back(1).kind == Kind::Open || !word.is("not");
        let is_approval = ((has_pause && APPROVAL.is_at(cursor)) || COURTESY.is_at(cursor))
            && self.rival_in(cursor, stated).is_none();
        Ok(match () {
            _ if is_reason || is_approval => self.is_clause(cursor).then(|| cursor.at_end()),
            _ if PREPOSITION.is_at(cursor) || (is_count && word.is("that")) => {
                after_phrase(cursor).inspect(|end| {
                    // "at 30° north of east"
                    let after_angle =
                        cursor.until(end.at).places().find(|place| place.back(1).is_any(&["°", "degrees"]));
                    if let Some(mut place) = after_angle {
                        stated.aspect.read(&mut place, &stated.mention.quantity);
                    }
                })
            }
            // `5 kg, not 7 kg`
            _ => EXCLUSION.after(cursor).filter(|_| is_apart && !self.settings.wants_marks()).and_then(
                |mut after| {
                    self.value(&mut after).filter(|other| !other.agrees_with(&stated.mention)).map(|_| after)
                },
            ),
        })
    }

    /// Whether `to 7 kg` or `– 7 kg` comes next.
    fn ends_range(self, mut cursor: Cursor<'r>, stated: &Stated) -> bool {
        let is_joined = cursor
            .eat_if(|token| matches!(token.kind, Kind::Minus | Kind::Ellipsis) || token.text == "~")
            || UP_TO.eat(&mut cursor);
        let Some(other) = is_joined.then(|| read_quantity(&mut cursor, &self.settings.notation)).flatten()
        else {
            return false;
        };
        // The 3 of "to 3 figures" and of "to 3 s.f." is no end of a range.
        let counts_figures = (cursor.kind() == Kind::Word && !FUNCTION_WORD.is_at(cursor))
            || cursor.nth(1).is_glued(Kind::Word);
        let own = &stated.mention.quantity;
        let is_other_thing =
            (own.has_unit() && other.has_unit()) || counts_figures || cursor.peek().is_operator();
        (own.has_unit() && own.shares_kind_with(&other)) || !is_other_thing
    }

    /// The place after `give or take 0.1 kg`.
    pub(crate) fn uncertainty(self, start: Cursor<'r>, stated: &Stated) -> Parsed<Option<Cursor<'r>>> {
        let Some(mut after) =
            UNCERTAINTY.after(start).or((start.kind() == Kind::PlusMinus).then(|| start.ahead(1)))
        else {
            return Ok(None);
        };
        pass_fillers(&mut after);
        let reach = read_quantity(&mut after, &self.settings.notation)
            .and_then(|reach| stated.mention.quantity.reach_of(&reach));
        check_uncertainty(stated, reach.or(Some(f64::INFINITY)), start).map(|()| Some(after))
    }

    /// The place after `i.e. 5.3 hp`, `or 3960 W` or `or kJ/s`. A value of another size after "or" is left as the next result.
    fn restatement(self, start: Cursor<'r>, stated: &mut Stated) -> Parsed<Option<Cursor<'r>>> {
        let restated = RESTATEMENT.after(start).or(start.peek().is_equals().then_some(start));
        let Some(mut after) = restated.or_else(|| ALTERNATIVE.after(start)) else { return Ok(None) };
        while after.eat(Kind::Comma) | pass_fillers(&mut after) {}
        let Some(other) = self.value(&mut after) else {
            let unit = self
                .unit(&mut after)
                .filter(|unit| unit.readings().iter().any(|unit| unit.is_among(stated.mention.units())));
            return Ok(unit.filter(|_| after.peek().ends_clause()).map(|_| after));
        };
        if restated.is_none() && !other.agrees_with(&stated.mention) {
            return Ok(None);
        }
        // In "93.3, which rounds to 93 mmHg", the bare number is working.
        if (stated.mention.quantity.unit.is_none()
            || (is_count(stated) && !self.sought.wants_mention(&stated.mention)))
            && !other.quantity.shares_kind_with(&stated.mention.quantity)
        {
            stated.mention = other;
            return Ok(Some(after));
        }
        add_form(stated, other).map(|()| Some(after))
    }

    /// Whether all of a bracket after the value leaves it as it is.
    fn bracket(self, inside: Cursor<'r>, stated: &mut Stated) -> Parsed<bool> {
        let mut cursor = inside;
        pass_fillers(&mut cursor);
        if let Some(other) = self
            .value(&mut cursor)
            .filter(|other| other.quantity.has_unit() || other.quantity.unit.is_none())
            .filter(|_| cursor.kind() == Kind::End)
        {
            return add_form(stated, other).map(|()| true);
        }
        cursor = inside;
        while let Some(after) = self.tail_part(cursor, stated)? {
            cursor = after;
        }
        let is_remark = match cursor.kind() {
            Kind::End => return Ok(cursor.at > inside.at),
            _ if ALTERNATIVE.is_at(cursor) => {
                return Err(Misfit::Open(stated.span().to(inside.span_to_end())));
            }
            // "(3 s.f.)", "(18 % of 22 kW)"
            Kind::Digits => true,
            Kind::Word if cursor.rest().len() == 1 && cursor.peek().is_any(&["g", "l", "s", "aq"]) => true,
            Kind::Word => {
                self.evidence > Evidence::Place
                    && !cursor.peek().looks_like_variable()
                    && !is_any_at(&CHANGES_VALUE, cursor)
            }
            _ => false,
        };
        self.rival_in(cursor, stated)
            .map_or(Ok(is_remark && cursor.at == inside.at && is_plain(cursor) && !has_scale(cursor)), Err)
    }

    /// Whether the rest of the sentence keeps to the physics. Only after a mark may it draw a further conclusion.
    pub(super) fn is_clause(self, words: Cursor<'_>) -> bool {
        let goes_on = self.evidence < Evidence::Mark
            && words.rest().iter().any(|token| token.is_any(&["so", "therefore", "thus", "hence"]));
        words.rest().len() > 1
            && !goes_on
            && !OFF_TOPIC.is_in(words)
            && !CONTRAST.is_in(words)
            && words.at_end().back(1).text != "?"
    }

    /// Whether a clause after a marked value and a comma leaves that value standing.
    pub(super) fn is_comment(self, words: Cursor<'r>, stated: &Stated) -> Parsed<bool> {
        let is_apart =
            self.evidence == Evidence::Mark && words.back(1).kind == Kind::Comma && !words.peek().style.boxed;
        let is_prose =
            words.kind() == Kind::Word && words.rest().len() > 2 && !is_any_at(&CHANGES_VALUE, words);
        self.rival_in(words, stated).map_or(Ok(is_apart && is_prose && self.is_clause(words)), Err)
    }

    /// The first value of the same kind and another size, unless it is an operand or the word before it ties it to something else.
    pub(crate) fn rival_in(self, text: Cursor<'r>, stated: &Stated) -> Option<Misfit> {
        let is_rival = |other: &Mention| {
            let mut start = text.moved_to(other.tokens.start);
            start = ABOUT.before(start).unwrap_or(start);
            start.at -= usize::from(start.back(1).is_any(&["a", "an"]));
            let word = start.back(1);
            let is_tied = word.is_any(&["than", "assuming", "that", "the"])
                || (word.is("not") && !self.settings.wants_marks())
                || (PREPOSITION.before(start).is_some() && !word.is("to"));
            other.shape == Shape::Alone
                && other.quantity.has_unit()
                && stated.mention.differs_from(other)
                && !(is_tied && start.at > text.at)
        };
        let other = text
            .has(Kind::Digits)
            .then(|| mentions(text, &self.settings.notation).into_iter().find(is_rival))??;
        Some(Misfit::Rivals(stated.span(), other.quantity.span))
    }
}

/// The place after the hyphen of `kilowatt-hour`, if one is next.
fn after_hyphen(cursor: Cursor<'_>) -> Cursor<'_> {
    let word = cursor.nth(1);
    cursor.ahead(usize::from(
        cursor.peek().is_glued(Kind::Minus) && word.is_glued(Kind::Word) && word.text.len() > 2,
    ))
}

fn has_scale(words: Cursor<'_>) -> bool {
    MULTIPLES.is_in(words) || words.rest().iter().any(|token| token.is("percent"))
}

fn is_count(stated: &Stated) -> bool {
    stated.mention.quantity.unit.is_some() && !stated.mention.quantity.has_unit()
}

fn add_form(stated: &mut Stated, other: Mention) -> Parsed<()> {
    if stated.mention.contradicts(&other)
        || (stated.mention.quantity.has_unit()
            && !other.quantity.has_unit()
            && !other.agrees_with(&stated.mention))
    {
        return Err(Misfit::Rivals(stated.span(), other.quantity.span));
    }
    stated.other_forms.push(other);
    Ok(())
}

fn check_uncertainty(stated: &Stated, reach: Option<f64>, written: Cursor<'_>) -> Parsed<()> {
    let quantity = &stated.mention.quantity;
    let size = quantity
        .number()
        .zip(quantity.units().first())
        .map_or(0.0, |(number, unit)| (number.value + unit.zero()).abs());
    let is_too_wide = |&reach: &f64| reach > WIDEST_UNCERTAINTY * size && (size > 0.0 || reach.is_infinite());
    reach.filter(is_too_wide).map_or(Ok(()), |_| Err(Misfit::Open(stated.span().to(written.span_to_end()))))
}

/// The place after a preposition and its nouns: at a pause, a bracket, a reason or another result.
fn after_phrase(start: Cursor<'_>) -> Option<Cursor<'_>> {
    let joins_nouns = |and: Cursor<'_>| {
        let is_paired = start.until(and.at).rest().iter().any(|token| token.is_any(&["between", "being"]));
        is_paired || (!and.has(Kind::Digits) && !COPULA.is_in(and) && !PRONOUN.is_in(and))
    };
    let ends = |place: &Cursor<'_>| match place.kind() {
        Kind::Comma | Kind::Colon => place.is_at_pause(),
        Kind::Open => place.peek().spaced,
        Kind::Period => place.nth(1).kind == Kind::End,
        Kind::Semicolon | Kind::Stop | Kind::Bar | Kind::Ellipsis | Kind::Arrow | Kind::Close | Kind::Tag => {
            true
        }
        Kind::Word if place.peek().is("and") => !joins_nouns(*place),
        _ => {
            REASON.is_at(*place)
                || (CONCLUSION.is_at(*place) && !place.peek().is("in"))
                || (COPULA.is_at(*place) && DESCRIPTION.is_at(*place))
        }
    };
    let end = start.outermost().skip(1).find(ends).unwrap_or(start.at_end());
    let words = start.until(end.at);
    // The "that" of "18 % of that" opens no clause.
    let own = RELATIVE
        .find(words)
        .filter(|clause| clause.at != start.at + 1)
        .map_or(words, |clause| words.until(clause.at));
    // "5 kg of flour plus the bag", "5 kg above the true value"
    let changes = |place: Cursor<'_>| {
        matches!(place.kind(), Kind::Plus | Kind::Times)
            || place.peek().is_any(&["plus", "minus", "answer", "value", "result"])
    };
    let is_verb = |place: Cursor<'_>| {
        // A listed verb is one even where an adjective could stand: "of each makes 5 kg".
        let states_measure = MEASURES.after(place).is_some_and(|object| object.kind() == Kind::Digits);
        COPULA.is_at(place)
            || (states_measure && !place.peek().text.ends_with("ing"))
            || states_number(own, place)
    };
    let is_neutral = !own.outermost().any(is_verb)
        && !words.outermost().any(changes)
        && is_plain(words)
        && !has_scale(words);
    // "5 m over 2" and "5 m by x" are arithmetic.
    let has_noun =
        words.rest()[1..].iter().any(|token| token.kind == Kind::Word && !token.looks_like_variable());
    let is_operation = !has_noun && (BOUND.is_at(start) || start.peek().is("by"));
    (is_neutral && !is_operation && (end.at > start.at + 1 || start.peek().is("rounded"))).then_some(end)
}

/// Whether `word` is the verb of "of them fill 44.8 L". Verbs are an open set, so the words that are none are listed.
fn states_number(phrase: Cursor<'_>, word: Cursor<'_>) -> bool {
    let introduces = |place: Cursor<'_>| {
        is_any_at(&[&PREPOSITION, &DEFINITE, &ABOUT, &FILLER], place)
            || place.peek().is_any(&["a", "an", "and", "than", "per"])
    };
    let mut object = word.ahead(1);
    pass_fillers(&mut object);
    word.kind() == Kind::Word
        && object.kind() == Kind::Digits
        && object.peek().spaced
        && word.at > phrase.at + 1
        && !word.peek().looks_like_variable()
        && !word.peek().text.ends_with("ing")
        && !introduces(word)
        && !introduces(word.previous())
        && after_noun(word).is_none()
}
