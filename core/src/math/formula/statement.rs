//! Cuts a text into statements: at words, commas, implications, rows and columns.

use std::ops::Range;

use super::glyph::{Glyph, Pause, Shape, span_of};
use super::nesting::nested;
use super::spelling::glyphs;
use super::term::Reader;
use crate::Span;
use crate::math::symbol::Symbol;
use crate::math::tree::{Expression, Form, Operation};
use crate::syntax::Cursor;
use crate::units::Notation;

/// A longer side is not understood, which bounds the depth of its tree.
const LONGEST_SIDE: usize = 400;
/// The same in tokens, with all that its brackets hold.
const WIDEST_SIDE: usize = 1000;
/// A longer chain is cut, since the work on one statement grows with the square of its terms.
const MOST_SIDES: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Equal,
    Near,
    /// Less or greater.
    Order,
    /// One that unlike things may stand in, such as `∝`, `∼` and `≠`.
    Loose,
}

/// Sides with a relation between each two, or one side alone.
#[derive(Clone, Debug)]
pub(crate) struct Statement {
    pub sides: Vec<Expression>,
    pub relations: Vec<Relation>,
    /// The index of the token of each relation.
    pub signs: Vec<usize>,
    pub span: Span,
    pub tokens: Range<usize>,
    /// The index of the token after its first side.
    pub subject_end: usize,
    /// Whether it starts outside any markup for mathematics.
    pub is_plain: bool,
    /// Whether it has markup that authors use in many ways, or any that is not understood.
    pub is_unusual: bool,
}

impl Statement {
    /// Whether it has no relation.
    pub(crate) fn is_lone(&self) -> bool {
        self.sides.len() == 1
    }

    /// The symbol that is all of its first side, with or without arguments.
    pub(crate) fn subject(&self) -> Option<&Symbol> {
        match &self.sides[0].form {
            Form::Operation(Operation::Applied, parts) => parts[0].symbol(),
            _ => self.sides[0].symbol(),
        }
    }
}

/// Whether a formula in plain text surely starts, or surely ends, at a cursor.
#[derive(Clone, Copy)]
pub(crate) struct Edges {
    pub opens: fn(Cursor<'_>) -> bool,
    pub closes: fn(Cursor<'_>) -> bool,
}

type Glyphs<'t> = Vec<Glyph<'t>>;

/// Those that have a symbol in them, or are arithmetic. `names` are the words that are one symbol each.
pub(crate) fn statements(
    text: Cursor<'_>,
    notation: &Notation,
    names: &[String],
    edges: Edges,
) -> Vec<Statement> {
    let (mut found, mut run) = (Vec::new(), Vec::new());
    let mut glyphs = glyphs(text, notation, names).into_iter().peekable();
    while let Some(glyph) = glyphs.next() {
        let is_text = matches!(glyph.shape, Shape::Text);
        run.extend((!is_text).then_some(glyph));
        if !is_text && glyphs.peek().is_some() {
            continue;
        }
        let has = |wanted: fn(&Shape<'_>) -> bool| run.iter().any(|glyph| wanted(&glyph.shape));
        if has(|own| matches!(own, Shape::Letter(_) | Shape::Name(_)))
            || has(|own| matches!(own, Shape::Number(_))) && run.len() > 2 - usize::from(has_relation(&run))
        {
            let pieces = pieces(nested(std::mem::take(&mut run), text.source()));
            found.extend(pieces.iter().flat_map(|piece| in_piece(trimmed(piece), text, edges)));
        }
        run.clear();
    }
    found
}

fn has_relation(glyphs: &[Glyph<'_>]) -> bool {
    glyphs.iter().any(Glyph::is_relation)
}

/// Whether a stretch is no equation and no remark, and so may go on with the product before it.
fn may_be_factor(glyphs: &[Glyph<'_>]) -> bool {
    let is_remark = |glyph: &Glyph<'_>| match &glyph.shape {
        Shape::Group(_, inside) => has_relation(inside),
        shape => matches!(shape, Shape::Operand | Shape::Name(_)),
    };
    !has_relation(glyphs) && glyphs.first().is_some_and(|first| !is_remark(first))
}

/// Gives the last term a factor that is not understood.
fn leave_open(piece: &mut Glyphs<'_>) {
    piece.extend(piece.last().map(|last| Glyph { shape: Shape::Operand, ..*last }));
}

/// The stretches between pauses, with each row that continues an equation joined to it.
fn pieces(glyphs: Glyphs<'_>) -> Vec<Glyphs<'_>> {
    let mut rows: Vec<Vec<Glyphs<'_>>> = vec![vec![Vec::new()]];
    let mut glyphs = glyphs.into_iter();
    while let Some(glyph) = glyphs.next() {
        let Some(row) = rows.last_mut() else { break };
        match glyph.shape {
            Shape::Pause(Pause::Row) => rows.push(vec![Vec::new()]),
            Shape::Pause(Pause::Column)
                if may_be_factor(
                    glyphs
                        .as_slice()
                        .split(|own| matches!(own.shape, Shape::Pause(_)))
                        .next()
                        .unwrap_or_default(),
                ) =>
            {
                row.last_mut().filter(|piece| has_relation(piece)).into_iter().for_each(leave_open);
                row.push(Vec::new());
            }
            Shape::Pause(_) => row.push(Vec::new()),
            _ => row.last_mut().into_iter().zip([glyph]).for_each(|(piece, glyph)| piece.push(glyph)),
        }
    }
    let mut found: Vec<Glyphs<'_>> = Vec::new();
    // Where the equation of the row above is, and whether that row had several.
    let (mut above, mut has_columns): (Option<usize>, bool) = (None, false);
    for mut row in rows {
        row.retain(|piece| !piece.is_empty());
        let equations = row.iter().filter(|piece| has_relation(piece)).count();
        let Some(first) = row.first() else { continue };
        let is_open =
            |at: usize| found[at].last().is_some_and(|last| last.is_operator() || last.is_relation());
        // `-x = 3` is an equation of its own, but `- 2 × 5 = 14` ends the arithmetic above it.
        let is_arithmetic = |side: Option<&[Glyph<'_>]>| {
            side.is_some_and(|side| {
                side.iter().any(|own| own.is_operator() || matches!(own.shape, Shape::Group(..)))
                    && !side.iter().any(|own| matches!(own.shape, Shape::Letter(_) | Shape::Name(_)))
            })
        };
        let ends_sum = |at: usize| {
            is_arithmetic(found[at].rsplit(Glyph::is_relation).next().and_then(|last| last.get(1..)))
                && is_arithmetic(first.split(Glyph::is_relation).next())
        };
        let is_equation =
            matches!(first[0].shape, Shape::Minus) && has_relation(first) && !above.is_some_and(ends_sum);
        let goes_on =
            first[0].is_relation() || above.is_some_and(is_open) || first[0].is_operator() && !is_equation;
        let may_be_factor = may_be_factor(first);
        let mut row = row.into_iter();
        match above {
            // The edges between the columns of such a row are lost.
            Some(_) if goes_on && has_columns => {
                found.extend(row.flat_map(|piece| {
                    piece.split(Glyph::is_relation).map(<[_]>::to_vec).collect::<Vec<_>>()
                }));
                continue;
            }
            Some(at) if goes_on => found[at].extend(row.next().unwrap_or_default()),
            Some(at) if may_be_factor => {
                leave_open(&mut found[at]);
                above = None;
            }
            _ => above = None,
        }
        has_columns = equations > 1;
        for piece in row {
            above =
                above.filter(|&at| has_relation(&found[at]) || !has_relation(&piece)).or(Some(found.len()));
            found.push(piece);
        }
    }
    found
}

/// Without the dashes and signs that only join it to a sentence.
fn trimmed<'p, 't>(mut piece: &'p [Glyph<'t>]) -> &'p [Glyph<'t>] {
    while let [rest @ .., last] = piece
        && (last.is_relation() || !last.is_math && last.is_operator())
    {
        piece = rest;
    }
    piece
}

fn in_piece(piece: &[Glyph<'_>], text: Cursor<'_>, edges: Edges) -> Vec<Statement> {
    let mut relations = 0;
    let is_cut = |glyph: &Glyph<'_>| {
        relations += usize::from(glyph.is_relation());
        matches!(glyph.shape, Shape::Obstacle) || glyph.is_relation() && relations % MOST_SIDES == 0
    };
    let parts: Vec<&[Glyph<'_>]> = piece.split(is_cut).collect();
    let statement = |(index, part): (usize, &&[Glyph<'_>])| {
        let (first, last) = (part.first()?, part.last()?);
        let is_lone = !has_relation(part);
        let opens = index == 0
            && !matches!(first.shape, Shape::Plus if !is_lone)
            && (first.is_math || is_lone || (edges.opens)(text.moved_to(first.tokens.0)));
        let closes = index + 1 == parts.len()
            && (last.is_math || is_lone || (edges.closes)(text.moved_to(last.tokens.1)));
        Some(read(part, opens, closes))
    };
    parts.iter().enumerate().filter_map(statement).collect()
}

/// Where it is not sure that the statement `opens` or `closes` here, the term at that end is not understood.
fn read(glyphs: &[Glyph<'_>], opens: bool, closes: bool) -> Statement {
    let (first, last) = (&glyphs[0], &glyphs[glyphs.len() - 1]);
    let reader = Reader::for_statement(glyphs);
    let unsure = |beside: &Glyph<'_>| Glyph { shape: Shape::Operand, ..*beside };
    let mut whole: Glyphs<'_> = Vec::new();
    let glyphs = if opens && closes {
        glyphs
    } else {
        whole.extend((!opens).then(|| unsure(first)));
        whole.extend(glyphs.iter().cloned().chain((!closes).then(|| unsure(last))));
        &whole
    };
    let side = |side: &[Glyph<'_>]| match side.len() {
        0 => Expression::unread(Span::new(first.span.start, first.span.start), Vec::new()),
        length @ 1..=LONGEST_SIDE if side[length - 1].tokens.1 <= side[0].tokens.0 + WIDEST_SIDE => {
            reader.sum(side)
        }
        _ => Expression::unread(span_of(side), Vec::new()),
    };
    let relation = |glyph: &Glyph<'_>| match glyph.shape {
        Shape::Relation(relation) => Some(relation),
        _ => None,
    };
    Statement {
        sides: glyphs.split(Glyph::is_relation).map(side).collect(),
        relations: glyphs.iter().filter_map(relation).collect(),
        signs: glyphs.iter().filter(|glyph| glyph.is_relation()).map(|sign| sign.tokens.0).collect(),
        span: span_of(glyphs),
        tokens: first.tokens.0..last.tokens.1,
        subject_end: glyphs
            .iter()
            .find(|glyph| glyph.is_relation())
            .map_or(last.tokens.1, |sign| sign.tokens.0),
        is_plain: !first.is_math,
        is_unusual: glyphs.iter().any(Glyph::is_unusual),
    }
}
