//! The texts in `core/src` that no diagnostic of a file can say. All others need a case.

/// Folders and files, by how their paths start.
pub(crate) const FILES: &[&str] = &[
    // Verdicts, their hints, and hovers.
    "answer/",
    "grade/",
    "ide/",
    "units/sense.rs",
    // Markup and tables of spellings.
    "check/on_purpose.rs",
    "syntax/",
    "read/aspect.rs",
    "read/substances.rs",
    "units/ambiguity.rs",
    "units/familiar.rs",
    // Patterns, and faults that need other files. tests/product has them.
    "project/",
    // Faults of templates, which the program draws from. tests/product has them.
    "problem/by_hand.rs",
    "problem/drawn.rs",
    // Why a file is refused before it has any text.
    "formats/not_text.rs",
];

pub(crate) const SENTENCES: &[&str] = &[
    // Why a side in a document is not understood, which the checker keeps to itself.
    "has no value",
    "may be a symbol",
    "may be an exponent and a factor; add braces",
    "may be an uncertainty or a factor",
    // Only in a verdict's hint.
    "; if the key is a difference, the problem needs `interval = true`",
    // Only in feedback to a student.
    "check a conversion, {}",
    "check the sign",
    "check which scale of temperature your number is in",
    "at most {} % too low or {} % too high{}",
    // Only of a reply's formula.
    "a formula stands where a number is wanted",
    "cannot be read, as {}",
    "has the word {} in it",
    // Only in the quiz.
    "Final answer: {}",
    "the same formula, with any decimal {}",
    "this is a quantity, and no formula",
    // Only for input too large for a case. tests/product has them.
    "the {} has more than the limit of {} cells",
    "the table in memory",
    "the file has more than the limit of {} rows",
    "a list or object has more than the limit of {} items",
    "the JSON has more than the limit of {} values",
    "{}, so nothing is read from here on",
    "{} is larger than the limit of {} MiB",
    // Only among other files. tests/product has it.
    " ({} is declared on line {} of {})",
    // The labels of related places, which are no part of a message.
    "given here",
    "it disagrees with this equation",
    "the step starts here",
    "the term that it repeats",
    "used here",
    // Only in a command's warnings.
    "and {} more",
    // Only from `Problem::points` and `Settings::set`.
    "a number, 0 or more",
    "`{}` cannot hold an empty text",
    // What is cut from the JSON parser's own message.
    " at line ",
    // How a verdict or a hover describes a tolerance.
    "at most {} % below it{}",
    "class `given` by default, as no tolerance is set",
    "equal but for its rounding, and within 1 %",
    "equal if it is a whole number, and otherwise {}",
    "equal to machine precision",
    "equal to {}",
    "every input is stated, so only rounding can differ",
    "it rests on a measured figure that sources give differently",
    "it rests on a typical value that must be estimated",
    "only the order of magnitude is asked for",
    "significant figure",
    "the benchmark's tolerance",
    "the conversion is exact by definition",
    "the default for a key in degrees, as no tolerance is set",
    "within a factor of {}{}",
    "within {} of its middle",
    "{} (both are whole numbers{})",
    ", and no tolerance is set",
    // Words that are looked for in a question.
    "in terms of",
    "it; your|the answer|result",
];
