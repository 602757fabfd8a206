//! The fields of problems and settings, as completion and the JSON schemas give them.

use Shape::*;

/// What a field may hold.
#[derive(Clone, Copy)]
pub(super) enum Shape {
    /// A text, or a number that is read as one.
    Scalar,
    /// One such, or a list.
    Scalars,
    /// A number that is not negative, with or without quotation marks.
    Amount,
    Truth,
    Choice(&'static [&'static str]),
    Key,
    /// From names to units.
    Units,
    Shares,
    Severities,
}

pub(super) struct Field {
    pub name: &'static str,
    pub meaning: &'static str,
    pub shape: Shape,
}

impl Field {
    /// Every value that it can have, if they are few.
    pub(super) fn choices(&self) -> &'static [&'static str] {
        match self.shape {
            Choice(choices) => choices,
            Truth => &["true", "false"],
            _ => &[],
        }
    }
}

const fn field(name: &'static str, meaning: &'static str, shape: Shape) -> Field {
    Field { name, meaning, shape }
}

#[rustfmt::skip]
pub(super) const PROBLEM: &[Field] = &[
    field("id", "what replies call this problem", Scalar),
    field("question", "the text that is asked", Scalar),
    field("answer", "the key: a quantity, a number, a formula or a list", Key),
    field("class", "a named band with its reason", Choice(&["defined", "given", "constant", "estimate", "oom"])),
    field("band", "right from key / band to key × band", Amount),
    field("rel_tol", "a fraction of the key", Amount),
    field("abs_tol", "a number in the key's unit, or a quantity", Amount),
    field("sig_figs", "right if it rounds to the key at this many figures", Amount),
    field("require_sig_figs", "how many significant figures a reply must show", Amount),
    field("points", "its weight in a gradebook", Amount),
    field("partial", "a share of the score for each verdict, as in { unit_missing = 0.5 }", Shares),
    field("feedback", "what every student is told once they have answered", Scalar),
    field("reason", "why the tolerance is fair", Scalar),
    field("working", "arithmetic that gives the key", Scalars),
    field("symbols", "the unit of each symbol of a formula, as in { g = \"m/s^2\" }", Units),
    field("match", "how a list is matched", Choice(&["one", "first", "each", "ordered", "unordered"])),
    field("family", "the group that reports count it in", Scalar),
    field("interval", "the key is a temperature difference", Truth),
    field("range", "the ends of the quiz page's slider", Scalars),
    field("unit_open", "the question names no unit", Truth),
    field("restates", "the question's own quantity is a right answer", Truth),
];

/// Those of a problem that are seldom typed by hand.
#[rustfmt::skip]
pub(super) const RARE: &[Field] = &[
    field("unit", "the unit of a key that is a bare number, or one for each part", Scalars),
    field("assigned_to", "the student whose own numbers it has", Scalar),
    field("drawn", "how `dimgrade sheet` tells whether the problem has been edited", Scalar),
];

#[rustfmt::skip]
pub(super) const SETTINGS: &[Field] = &[
    field("ambiguous", "what to do with a unit that has two readings", Choice(&["refuse", "fit"])),
    field("bare_number", "how to read an answer with no unit", Choice(&["missing", "key-unit"])),
    field("bare_key", "whether a key with no unit has left it out", Choice(&["pure", "number"])),
    field("answer_from", "whether an answer must be boxed or marked", Choice(&["any", "marked"])),
    field("reasoning_tags", "further tags whose text is not read", Scalars),
    field("stop", "texts at which a reply ends", Scalars),
    field("decimal", "the decimal mark", Choice(&["point", "comma"])),
    field("region", "whose gallons, pints and tons are meant", Choice(&["us", "uk"])),
    field("strict_kind", "refuse a different thing of the same dimension", Truth),
];

/// What only a file of settings has.
pub(super) const PROJECT: &[Field] = &[
    field("exclude", "patterns of files that get no diagnostics", Scalars),
    field("root", "build on no dimgrade.toml further up", Truth),
];

pub(super) const UNITS: Field = field("units", "your own units, and pinned readings", Units);

/// The other tables of a file of settings.
pub(super) const TABLES: &[Field] = &[
    field("symbols", "the unit of each symbol, or 1 for a pure number", Units),
    field("severity", "how much each code matters", Severities),
];

/// The fields that together say which replies pass.
pub(super) const ABOUT_THE_KEY: &[&str] =
    &["answer", "answer_number", "unit", "class", "band", "rel_tol", "abs_tol", "sig_figs", "reason"];
