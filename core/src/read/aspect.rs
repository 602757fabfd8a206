//! What a key or a reply says of its value besides its size: which way it points, and of what substance it is.

use super::substances::count_elements;
use crate::math::quantity::WrittenQuantity;
use crate::syntax::{Cursor, Kind, Phrases, tokenize};
use crate::{Dimension, Span};

/// The directions of one row exclude each other. Those of different rows, such as "up" and "north", may be one.
#[rustfmt::skip]
static DIRECTIONS: [(u8, Phrases); 26] = [
    (0, Phrases::new("up|upward|upwards")), (0, Phrases::new("down|downward|downwards")),
    (0, Phrases::new("[to+the] left|leftward|leftwards")), (0, Phrases::new("[to+the] right|rightward|rightwards")),
    (0, Phrases::new("into the page|screen")), (0, Phrases::new("out of the page|screen")),
    (1, Phrases::new("[to+the] north|northward|northwards")), (1, Phrases::new("[to+the] south|southward|southwards")),
    (1, Phrases::new("[to+the] east|eastward|eastwards")), (1, Phrases::new("[to+the] west|westward|westwards")),
    (1, Phrases::new("northeast; north [-] east; north of east; east of north")), (1, Phrases::new("northwest; north [-] west; north of west; west of north")),
    (1, Phrases::new("southeast; south [-] east; south of east; east of south")), (1, Phrases::new("southwest; south [-] west; south of west; west of south")),
    (2, Phrases::new("clockwise")), (2, Phrases::new("anticlockwise|counterclockwise; anti|counter [-] clockwise")),
    (3, Phrases::new("forward|forwards|downstream")), (3, Phrases::new("backward|backwards|upstream")),
    (4, Phrases::new("inward|inwards")), (4, Phrases::new("outward|outwards")),
    (5, Phrases::new("attractive|attraction")), (5, Phrases::new("repulsive|repulsion")),
    (6, Phrases::new("[in] tension|tensile")), (6, Phrases::new("[in] compression|compressive")),
    (7, Phrases::new("lagging")), (7, Phrases::new("leading")),
];
/// The letters of a bearing, and their places in [`DIRECTIONS`].
const BEARINGS: [(&str, usize); 8] =
    [("N", 6), ("S", 7), ("E", 8), ("W", 9), ("NE", 10), ("NW", 11), ("SE", 12), ("SW", 13)];

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Aspect {
    /// Its place in [`DIRECTIONS`], and where it is written.
    direction: Option<(usize, Span)>,
    /// A chemical formula, and where it is written.
    substance: Option<(String, Span)>,
}

impl Aspect {
    /// Reads one direction or one formula after `quantity`. A second of either is not read, since it may be a rival.
    pub(crate) fn read(&mut self, cursor: &mut Cursor<'_>, quantity: &WrittenQuantity) -> bool {
        let start = *cursor;
        if let Some((place, length)) = direction(start, quantity).filter(|_| self.direction.is_none()) {
            cursor.at += length;
            self.direction = Some((place, cursor.span_since(start)));
        } else if let Some(end) = end_of_formula(start, quantity).filter(|_| self.substance.is_none()) {
            let formula = start.tokens()[start.at..end].iter().filter(|token| !token.is("of"));
            cursor.at = end;
            self.substance =
                Some((formula.map(|token| token.text.as_ref()).collect(), cursor.span_since(start)));
        }
        cursor.at > start.at
    }

    /// The words of this one that say something else than `key` does.
    pub(crate) fn contradiction(&self, key: &Self) -> Option<Span> {
        let direction = self.direction.zip(key.direction).and_then(|((own, span), (wanted, _))| {
            (own != wanted && DIRECTIONS[own].0 == DIRECTIONS[wanted].0).then_some(span)
        });
        let substances = self.substance.as_ref().zip(key.substance.as_ref());
        direction.or(substances.filter(|(own, wanted)| own.0 != wanted.0).map(|(own, _)| own.1))
    }

    pub(crate) fn has_direction(&self) -> bool {
        self.direction.is_some()
    }

    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let content = |own: &Self| {
            (own.direction.map(|(place, _)| place), own.substance.clone().map(|(formula, _)| formula))
        };
        content(self) == content(other)
    }

    /// Whether `key` has a direction that this one does not confirm.
    pub(crate) fn lacks_direction_of(&self, key: &Self) -> bool {
        key.direction.is_some_and(|(wanted, _)| self.direction.is_none_or(|(own, _)| own != wanted))
    }
}

/// Whether `reply` points against the way that the `question` takes as positive.
pub(crate) fn opposes_positive(question: &str, reply: &str) -> bool {
    let ways = |text: &str| {
        let tokens = tokenize(text);
        let is_named = |words: &Phrases| {
            (0..tokens.len()).any(|at| words.after(Cursor::new(text, &tokens).moved_to(at)).is_some())
        };
        (0..DIRECTIONS.len()).filter(|&place| is_named(&DIRECTIONS[place].1)).collect::<Vec<_>>()
    };
    let mut clauses = question.split([',', '.', ';', '(']).filter(|clause| clause.contains("positive"));
    clauses.any(|clause| {
        let is_opposed = |wanted: &usize| {
            ways(reply).iter().any(|own| own != wanted && DIRECTIONS[*own].0 == DIRECTIONS[*wanted].0)
        };
        ways(clause).first().is_some_and(is_opposed)
    })
}

fn direction(cursor: Cursor<'_>, quantity: &WrittenQuantity) -> Option<(usize, usize)> {
    let word = Some(cursor.peek()).filter(|word| word.kind == Kind::Word)?;
    let bearing = BEARINGS.iter().find(|(letters, _)| *letters == word.text && !word.is_italic());
    let in_words = DIRECTIONS
        .iter()
        .enumerate()
        .filter_map(|(place, (_, words))| Some((place, words.after(cursor)?.at - cursor.at)));
    let is_bearing = quantity.has_unit() && !has_substance(quantity);
    bearing
        .filter(|_| is_bearing)
        .map(|&(_, place)| (place, 1))
        .or_else(|| in_words.max_by_key(|&(_, length)| length))
}

/// Whether it is an amount, a mass, a volume or a ratio of those, which can be of a substance.
fn has_substance(quantity: &WrittenQuantity) -> bool {
    quantity.units().iter().any(|unit| {
        let dimension = unit.dimension();
        dimension.has("amount") || [Dimension::MASS, Dimension::VOLUME].contains(dimension)
    })
}

/// The index after `NaCl`, `of O2` or `Ca(OH)2`.
fn end_of_formula(mut cursor: Cursor<'_>, quantity: &WrittenQuantity) -> Option<usize> {
    cursor.eat_if(|token| token.is("of"));
    let first = cursor.bump();
    let is_symbol = first.is_italic() && first.text.len() == 1;
    if count_elements(&first.text).is_none() || is_symbol || !has_substance(quantity) {
        return None;
    }
    let mut depth = 0;
    // Plain text needs a space to end the subscript of `Na_2 SO_4`.
    while !cursor.peek().spaced
        || (cursor.back(1).text.ends_with(|c: char| c.is_ascii_digit())
            && count_elements(&cursor.peek().text).is_some())
    {
        match cursor.kind() {
            Kind::Open if count_elements(&cursor.nth(1).text).is_some() => depth += 1,
            Kind::Close if depth > 0 => depth -= 1,
            Kind::Digits => {}
            Kind::Word
                if cursor.peek().text.starts_with('_') || count_elements(&cursor.peek().text).is_some() => {}
            _ => break,
        }
        cursor.bump();
    }
    Some(cursor.at)
}
