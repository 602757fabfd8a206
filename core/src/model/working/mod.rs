//! The values of one worked example, followed from line to line: what each symbol is, what each result depends on,
//! and which number is to blame where they disagree.

pub(crate) mod agreement;
mod arithmetic;
mod blame;
mod calculation;
mod conclusion;
mod definitions;
mod facts;
mod inequality;
mod meant;
mod miscopy;
mod outcome;
mod pairing;
pub(crate) mod precision;
mod slip;
pub(crate) mod sources;
mod step;
mod survey;
mod ties;

pub(crate) use calculation::{Calculation, Side};
pub(crate) use definitions::{Definition, Figure, Home, Origin, Role, Use};
use rustc_hash::FxHashMap;
pub(crate) use slip::{Cause, Slip};
pub(crate) use step::Step;
pub(crate) use survey::survey;
pub(crate) use ties::{Accord, Tie};

use self::calculation::Unfinished;
use self::facts::{Change, Fact, facts};
use crate::Span;
use crate::math::quantity::Shape;
use crate::model::planting::Planted;
use crate::read::Passage;
use crate::read::chains::Chain;

#[derive(Default)]
pub(crate) struct Worksheet {
    /// Whether the text is set apart as a problem, whose working draws on nothing but its givens.
    is_example: bool,
    pub definitions: Vec<Definition>,
    pub figures: Vec<Figure>,
    pub uses: Vec<Use>,
    pub calculations: Vec<Calculation>,
    pub slips: Vec<Slip>,
    /// The calculations whose values settle what their symbols are, so that their formulas need no other check.
    pub verified: Vec<Span>,
    /// The names that calculations use, and that the example does not define.
    pub wants: Vec<String>,
    /// While a planted slip is tried, the place of its side. Then other steps and its cause are of no interest.
    rehearsed: Option<usize>,
    latest: FxHashMap<String, usize>,
    /// By subject, the working that has no result yet.
    pending: FxHashMap<String, Unfinished>,
    /// Whether bare angles are in degrees, and whether `log` is natural, once a step has shown it.
    conventions: [Option<bool>; 2],
    /// The figures of each side whose numbers come from outside its chain, and those of them that nothing accounts for.
    unexplained: Vec<(std::ops::Range<usize>, usize)>,
}

impl Worksheet {
    /// Goes on from what it holds, which is known beforehand.
    pub(crate) fn read<'p>(self, passages: &'p [Passage<'p>], chains: &'p [Chain<'p>]) -> Self {
        self.rehearse(passages, chains, &[])
    }

    /// The same, and notes which of the `planted` slips would be found. Those are in the order of their places.
    pub(crate) fn rehearse<'p>(
        mut self,
        passages: &'p [Passage<'p>],
        chains: &'p [Chain<'p>],
        planted: &[&Planted],
    ) -> Self {
        for (block, fact) in facts(passages, chains) {
            let passage = &passages[block];
            match fact {
                Fact::Chain(chain) => self.follow(chain, planted),
                Fact::Given(symbol, mention) => {
                    let (number, statement) =
                        (passage.expression(mention), symbol.span.to(mention.quantity.span));
                    let value = number.as_ref().and_then(|number| number.as_written());
                    let index = self.define(Definition::new(symbol, statement, Origin::Given, value));
                    self.note_use(symbol);
                    number.iter().for_each(|number| self.see(number, block, Role::Named(index)));
                }
                Fact::Number(mention) => {
                    let Some(number) = passage.expression(mention) else { continue };
                    let is_stated = mention.shape == Shape::Alone;
                    self.slips.extend(
                        is_stated.then(|| self.misquotation(&number, mention, passage, block)).flatten(),
                    );
                    self.see(&number, block, if is_stated { Role::Stated } else { Role::Operand });
                }
                Fact::Change(change) => self.doubt(&change),
            }
        }
        self.find_miscopies();
        self.wants.sort_unstable();
        self.wants.dedup();
        self
    }

    /// After "the speed is doubled", any speed may be out of date.
    fn doubt(&mut self, change: &Change<'_>) {
        for definition in self.definitions.iter_mut().rev().take(definitions::MEMORY) {
            let kind = definition.value.as_ref().map(|value| value.unit.dimension());
            definition.is_doubtful |= change.is_open
                || change.symbols.contains(&definition.name.as_str())
                || kind.is_some_and(|kind| change.kinds.contains(kind));
        }
    }

    /// The symbol at `offset`, if it has a value or may be a constant.
    pub(crate) fn use_at(&self, offset: usize) -> Option<&Use> {
        let known =
            || self.uses.iter().filter(|own| self.value_of(&own.symbol.name, own.definition).is_some());
        let under = known().find(|own| own.symbol.span.overlaps(Span::new(offset, offset + 1)));
        under.or_else(|| known().find(|own| own.symbol.span.touches(offset)))
    }

    /// The calculation whose last side ends in `span`.
    pub(crate) fn ending_in(&self, span: Span) -> Option<&Calculation> {
        let ends_there = |Side { expression: side, .. }: &Side| {
            side.is_lone() && side.span.overlaps(span) && side.span.end <= span.end
        };
        self.calculations.iter().find(|calculation| calculation.sides.last().is_some_and(ends_there))
    }
}
