//! A bare `C` or `F`: a coulomb or a farad on evidence in the text, no unit in a list of grades, and otherwise left in doubt.

use super::namings::{APPROXIMATELY, sentence as sentence_at};
use super::statements;
use crate::Span;
use crate::math::quantity::{Mention, Shape, mentions};
use crate::math::tree::Expression;
use crate::math::value::Convention;
use crate::syntax::{Cursor, Kind, Token, Usage};
use crate::units::Notation;

/// How many tokens a chain is followed back for.
const REACH: usize = 60;
/// Temperatures are not given to this many places, and lie between these.
const SMALLEST_TEMPERATURE: f64 = 1e-3;
const COLDEST: f64 = -460.0;
const HOTTEST: f64 = 2e4;

struct Letter {
    letter: &'static str,
    electrical: &'static str,
    thermal: &'static str,
    /// The symbols that stand for its electrical quantity.
    symbols: &'static [char],
    /// The beginnings of the words for that quantity.
    nouns: &'static [&'static str],
}

#[rustfmt::skip]
const LETTERS: &[Letter] = &[
    Letter { letter: "C", electrical: "coulomb", thermal: "celsius", symbols: &['q', 'Q', 'e'], nouns: &["charge", "coulomb", "faraday", "ladung", "carga", "carica"] },
    Letter { letter: "F", electrical: "farad", thermal: "fahrenheit", symbols: &['C'], nouns: &["capacit", "supercap", "ultracap", "farad", "kapazit", "kondensator", "condensat"] },
];

#[rustfmt::skip]
const THERMAL: &[&str] = &["temperat", "températ", "degree", "celsius", "fahrenheit", "kelvin", "heat", "warm", "hot", "cold", "cool", "boil", "freez", "melt", "oven", "ambient", "weather", "outside"];
/// Words that tie a value to a noun earlier in its sentence.
#[rustfmt::skip]
const LINKS: &[&str] = &["of", "is", "are", "was", "be", "equals", "about", "approximately", "and", "de", "est", "vaut", "von", "ist", "beträgt", "carries", "stores", "holds"];
const LEVELS: &[&str] = &["at", "to", "from", "above", "below", "bei", "à"];
/// Words that show the letter to be a mark, an element or a battery's rate.
const OTHER_SENSES: &[&str] =
    &["grade", "grades", "graded", "carbon", "atom", "atoms", "isotope", "rate", "rates"];

#[rustfmt::skip]
const CHANGES: &[&str] = &[
    "rise", "drop", "fall", "increase", "decrease", "change", "difference", "differences", "step", "steps", "increment", "increments",
    "interval", "intervals", "uncertainty", "accuracy", "tolerance", "resolution", "anomaly", "warming",
];
const COMPARING: &[&str] =
    &["warmer", "colder", "cooler", "hotter", "higher", "lower", "above", "below", "apart", "more", "less"];

/// Whether the temperature from `start` to `end` is a difference: "a rise of", "the change is", "5 °C warmer", `ΔT = … =`.
pub(super) fn is_difference(start: Cursor<'_>, end: Cursor<'_>) -> bool {
    let link = start.moved_to(start.at - usize::from(start.back(1).is_any(APPROXIMATELY)));
    let (before, subject) = (link.back(1), link.back(2));
    let is_linked = before.is_any(&["of", "is", "was"]) || before.kind == Kind::Colon;
    // "The rise in temperature is"
    let noun =
        if subject.is("temperature") && link.back(3).is_any(&["in", "of"]) { link.back(4) } else { subject };
    let is_whole = !matches!(end.kind(), Kind::Plus | Kind::Minus);
    before.is_any(&["by", "within"])
        || is_linked && noun.is_any(CHANGES)
        || is_whole && label(start).is_some_and(|symbol| symbol.starts_with('Δ'))
        || end.peek().is_any(CHANGES)
        || end.peek().is_any(COMPARING)
}

fn begins_any(token: &Token<'_>, beginnings: &[&str]) -> bool {
    let begins =
        |start: &&str| token.text.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start));
    token.kind == Kind::Word && beginnings.iter().any(begins)
}

/// The tokens of the sentence before and after the cursor.
fn sentence<'t>(cursor: Cursor<'t>) -> [&'t [Token<'t>]; 2] {
    let all = sentence_at(cursor);
    [&cursor.tokens()[all.start..cursor.at], &cursor.tokens()[cursor.at..all.end]]
}

fn mentions_any(cursor: Cursor<'_>, beginnings: &[&str]) -> bool {
    sentence(cursor).into_iter().flatten().any(|token| begins_any(token, beginnings))
}

pub(crate) fn is_about_heat(cursor: Cursor<'_>) -> bool {
    let is_scale = |pair: &[Token<'_>]| pair[0].text == "°" && matches!(pair[1].text.as_ref(), "C" | "F");
    mentions_any(cursor, THERMAL) || sentence(cursor).iter().any(|part| part.windows(2).any(is_scale))
}

/// Whether a bare letter is set as a temperature is. `Gliese 667C` and `SOD-123F` are names.
pub(super) fn may_be_temperature(start: Cursor<'_>, end: Cursor<'_>) -> bool {
    let before = start.back(1);
    let is_led = before.is_any(LINKS)
        || before.is_any(LEVELS)
        || before.kind == Kind::End
        || label(start).and_then(initial).is_some()
        || start.kind() == Kind::Minus;
    end.back(1).spaced && end.back(2).kind != Kind::Close || is_led || is_about_heat(end)
}

fn letter_of(token: &Token<'_>) -> Option<&'static Letter> {
    LETTERS
        .iter()
        .find(|letter| token.text == letter.letter && token.kind == Kind::Word && !token.is_no_unit())
}

/// Whoever sets mathematics has a degree sign at hand.
fn is_set_as_unit(start: Cursor<'_>, end: Cursor<'_>) -> bool {
    end.back(1).style.upright && !start.back(1).is_any(LEVELS)
}

/// Whether a letter that is still in doubt, in the quantity from `start` to `end`, is more likely electrical.
pub(super) fn leans_electrical(start: Cursor<'_>, end: Cursor<'_>) -> bool {
    let is_likely = |letter: &Letter| mentions_any(end, letter.nouns) || is_set_as_unit(start, end);
    !start.back(1).is_any(&["at", "below", "above"])
        && letter_of(end.back(1)).is_some_and(is_likely)
        && !is_about_heat(end)
}

/// The symbol whose value starts at the cursor: the `Q_1` of `Q_1 = I t = 5 C`.
fn label(start: Cursor<'_>) -> Option<&str> {
    (start.back(1).kind == Kind::Equals).then_some(())?;
    let is_in_chain = |token: &&Token<'_>| {
        let is_prose = token.kind == Kind::Word
            && !token.style.math
            && token.text.len() > 3
            && !token.text.contains('_');
        !is_prose && !matches!(token.kind, Kind::Separator | Kind::Semicolon | Kind::Arrow | Kind::Paragraph)
    };
    let chain = start.tokens()[..start.at].iter().rev().take(REACH).take_while(is_in_chain).count();
    let is_label = |at: &Cursor<'_>| {
        at.kind() == Kind::Word
            && at.nth(1).kind == Kind::Equals
            && at.back(1).kind != Kind::Digits
            && !matches!(at.back(1).kind, Kind::Slash | Kind::Dot | Kind::Times | Kind::Plus | Kind::Minus)
            && !(at.back(1).is_italic() && at.back(1).kind == Kind::Word)
    };
    Some(&(start.at - chain..start.at).rev().map(|at| start.moved_to(at)).find(is_label)?.peek().text)
}

/// `None` for a word.
fn initial(symbol: &str) -> Option<char> {
    let mut letters = symbol.trim_start_matches('Δ').chars();
    letters.next().filter(|_| letters.next().is_none_or(|c| c == '_' || c.is_ascii_digit()))
}

enum Finding {
    Electrical,
    NoUnit,
    /// Nothing else may settle it.
    Thermal,
    Open,
}

/// `is_electrical` is whether the block speaks of the letter's electrical quantity.
fn judge(letter: &Letter, mention: &Mention, text: Cursor<'_>, is_electrical: bool) -> Finding {
    let (start, end) = (text.moved_to(mention.tokens.start), text.moved_to(mention.tokens.end));
    let (symbol, [before, after]) = (label(start).and_then(initial), [sentence(start)[0], sentence(end)[1]]);
    let is_noun = |token: &Token<'_>| begins_any(token, letter.nouns);
    let names_it = is_noun(end.peek()) || end.peek().is("of") && is_noun(end.nth(1));
    let is_linked = start.back(1).is_any(LINKS)
        || matches!(start.back(1).kind, Kind::Equals | Kind::Colon | Kind::Open)
        || is_noun(start.back(1));
    let is_no_temperature = mention.quantity.number().is_some_and(|number| {
        !(COLDEST..HOTTEST).contains(&number.value)
            || (number.value != 0.0 && number.value.abs() < SMALLEST_TEMPERATURE)
    });
    let marks = before.windows(2).chain(after.windows(2)).filter(|pair| {
        pair[0].kind == Kind::Digits && matches!(pair[1].text.as_ref(), "B" | "D" | "E" | "H" | "O")
    });
    let has_other_sense = marks.count() > 0
        || before.iter().rev().take(4).chain(after.iter().take(2)).any(|token| token.is_any(OTHER_SENSES));
    let follows_at = start.back(1).is_any(LEVELS);
    // Few temperatures are as small as the charges and capacitances that people give in full.
    let is_fine = !follows_at
        && mention.quantity.number().is_some_and(|own| own.value.abs() < 10.0 && own.rounding < 0.5);
    match symbol {
        Some(symbol) if letter.symbols.contains(&symbol) => Finding::Electrical,
        Some('T' | 'θ' | 'ϑ') => Finding::Thermal,
        _ if names_it && !start.back(1).is("at") => Finding::Electrical,
        _ if is_fine && !has_other_sense && before.iter().chain(after).any(is_noun) => Finding::Electrical,
        _ if is_about_heat(end) => Finding::Thermal,
        _ if has_other_sense && !is_no_temperature => Finding::NoUnit,
        _ if is_no_temperature
            || is_set_as_unit(start, end) && mention.shape != Shape::Alone
            || is_electrical && !follows_at
            || (is_linked && before.iter().any(is_noun)) =>
        {
            Finding::Electrical
        }
        _ => Finding::Open,
    }
}

/// The steps whose sides are of one kind when each open letter is read by `name`.
fn sound_steps(
    text: Cursor<'_>,
    notation: &Notation,
    open: &[(usize, &Letter)],
    name: fn(&Letter) -> &'static str,
) -> Vec<Span> {
    let mut tokens = text.tokens().to_vec();
    open.iter().for_each(|&(at, letter)| tokens[at].respell(Kind::Word, name(letter)));
    let kind = |side: &Expression| {
        Some(*side.as_arithmetic(text.source()).value(Convention::USUAL).ok()?.unit.dimension())
    };
    let is_sound = |pair: &&[Expression]| kind(&pair[0]).is_some_and(|own| Some(own) == kind(&pair[1]));
    let statements = statements(Cursor::new(text.source(), &tokens), notation, &[]);
    let steps = statements.iter().flat_map(|statement| statement.sides.windows(2));
    steps.filter(is_sound).map(|pair| pair[0].span.to(pair[1].span)).collect()
}

/// Respells each bare letter that is electrical with its name.
pub(crate) fn settle(source: &str, tokens: &mut [Token<'_>], notation: &Notation) {
    let is_bare = |pair: &[Token<'_>]| letter_of(&pair[1]).is_some() && pair[0].kind != Kind::Word;
    if !tokens.windows(2).any(is_bare) {
        return;
    }
    let text = Cursor::new(source, tokens);
    let is_named = |letter: &Letter| tokens.iter().any(|token| begins_any(token, letter.nouns));
    let named: Vec<&str> =
        LETTERS.iter().filter(|letter| is_named(letter)).map(|letter| letter.letter).collect();
    let judged = mentions(text, notation).into_iter().filter_map(|mention| {
        let at = mention.tokens.end - 1;
        let letter = letter_of(&tokens[at])
            .filter(|_| mention.quantity.units().len() > 1 && is_bare(&tokens[at - 1..]))?;
        Some((at, letter, judge(letter, &mention, text, named.contains(&letter.letter))))
    });
    let mut open = Vec::new();
    for (at, letter, finding) in judged.collect::<Vec<_>>() {
        match finding {
            Finding::Electrical => tokens[at].respell(Kind::Word, letter.electrical),
            Finding::NoUnit => tokens[at].style.usage = Usage::Formula,
            Finding::Open => open.push((at, letter)),
            Finding::Thermal => {}
        }
    }
    if open.is_empty() {
        return;
    }
    let [electrical, thermal] = [|letter: &Letter| letter.electrical, |letter: &Letter| letter.thermal]
        .map(|name| sound_steps(Cursor::new(source, tokens), notation, &open, name));
    for (at, letter) in open {
        let place = tokens[at].span;
        let holds = |steps: &[Span]| {
            steps
                .get(steps.partition_point(|step| step.end <= place.start))
                .is_some_and(|step| step.overlaps(place))
        };
        if holds(&electrical) && !holds(&thermal) {
            tokens[at].respell(Kind::Word, letter.electrical);
        }
    }
}
