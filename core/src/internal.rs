//! What the `dimgrade` program and the bindings build on. None of it is part of this crate's interface, and any
//! release may change it.

use serde_json::{Map, Value};

pub use crate::answer::in_parts;
pub use crate::check::{Analysis, Glossary, Input, Manuscript, Memo};
pub use crate::formats::{
    Loaded, Role, SETTINGS_FILE, binary_kind, encoded_like, has_log_rows, is_cut_off, is_root, load,
    read_settings, stem, why_not_text,
};
pub use crate::grade::Secrecy;
pub use crate::hash::{hash, hash_bytes, split_mix};
pub use crate::ide::{
    Action, Completion, CompletionKind, Completions, Content, Equation, Hover, InlayHint, LONGEST_TEXT,
    ListedProblem, MOST_DIAGNOSTICS, MOST_ITEMS, Occurrences, OpenFile, ReplyFile, Restatement, Surroundings,
    check_row, finished, fix_title, id_place, line_at, may_have_silences, outline, problems_schema, refusal,
    safe_fixes, settings_schema, unsilenced_in_toml,
};
pub use crate::problem::{
    BankRules, Expected, ExpectedFormula, Ids, Recipe, UnitPenalty, WorkedKey, comma_doubt,
};
#[cfg(feature = "documents")]
pub use crate::project::{Dependencies, Files, Inclusion, Project, Searches, without_dots};
pub use crate::record::{
    Cell, Grid, Headed, Lines, MOST_CELLS, Partition, Rows, Table, TableRow, markdown_cells,
};
pub use crate::syntax::{Document, Markup, Preamble, Run, applied, formula_spans, runs};
pub use crate::wording::{counted, figures, is_unseen, listed, one_line, quote, too_large, with_figures};
use crate::{Code, Diagnostic, Format, Grade, Layout, Problem, Record, Settings, Sighting, Span, Text};

/// Every kind of fault.
pub const CODES: [Code; Code::ALL.len()] = Code::ALL;

/// Lends the crate's own methods of a public type to whoever imports the trait. Each is documented where it is written.
macro_rules! lend {
    ($($name:ident $(<$life:lifetime>)? for $owner:ty {
        $(fn $method:ident($($argument:ident: $kind:ty),*) $(-> $result:ty)?;)*
    })*) => {$(
        #[allow(missing_docs)]
        pub trait $name $(<$life>)? {
            $(fn $method($($argument: $kind),*) $(-> $result)?;)*
        }

        impl $(<$life>)? $name $(<$life>)? for $owner {
            $(fn $method($($argument: $kind),*) $(-> $result)? {
                <$owner>::$method($($argument),*)
            })*
        }
    )*};
}

lend! {
    CodeExt for Code {
        fn is_of_working(self: Self) -> bool;
        fn parse(name: &str) -> Result<Code, String>;
        fn page(self: Self) -> String;
        fn summary(self: Self) -> String;
        fn titled_page(self: Self) -> String;
    }
    DiagnosticExt for Diagnostic {
        fn moved(self: Self, locate: impl Fn(Span) -> Span) -> Diagnostic;
        fn related_places(self: &Self) -> Vec<(Span, &str)>;
    }
    FormatExt for Format {
        fn of_name(name: &str) -> Option<Format>;
    }
    GradeExt for Grade {
        fn figures_missed(self: &Self) -> Option<usize>;
        fn met_bare_key(self: &Self) -> bool;
    }
    LayoutExt<'a> for Layout {
        fn read_table(self: &Self, table: Table<'a>) -> Vec<Result<Record<'a>, Diagnostic>>;
    }
    ProblemExt for Problem {
        fn describe_decimals(self: &Self) -> String;
        fn doubt_of_right(self: &Self, grade: &Grade, reply: &str) -> Option<String>;
        fn expected(self: &Self) -> Vec<Expected>;
        fn for_students(self: &Self) -> Problem;
        fn grade_for_student(self: &Self, reply: &str, settings: &Settings, secrecy: Secrecy) -> Grade;
        fn ignored_mark(record: &Record<'_>) -> Option<Diagnostic>;
        fn is_in_doubt(self: &Self, grade: &Grade, reply: &str) -> bool;
        fn is_ordered(self: &Self) -> bool;
        fn part_names(self: &Self) -> Vec<String>;
        fn under_bank_rules(self: &Self, rules: BankRules) -> Problem;
        fn key_markup(self: &Self) -> Vec<String>;
        fn key_texts(self: &Self) -> Vec<&str>;
        fn read_formula(self: &Self, typed: &str) -> Result<String, String>;
        fn source_in(record: &Record<'_>) -> String;
    }
    RecordExt<'a> for Record<'a> {
        fn from_values(members: &'a Map<String, Value>, at: usize) -> Record<'a>;
        fn is_among_semicolons(self: &Self) -> bool;
        fn is_of_a_log(self: &Self) -> bool;
        fn is_set(self: &Self, name: &str) -> bool;
        fn is_truncated(self: &Self) -> bool;
        fn lost_commands(self: &Self) -> Vec<Diagnostic>;
        fn override_with(self: &mut Self, other: &Self);
        fn text_at(self: &Self, path: &str) -> Option<&Text<'a>>;
        fn to_json(self: &Self, source: &str) -> Map<String, Value>;
        fn unset(self: &mut Self, name: &str);
    }
    SettingsExt for Settings {
        fn has_decimal_comma(self: &Self) -> Option<bool>;
        fn set_default_rel_tol(self: &mut Self, share: f64);
        fn with_decimal_comma(self: &Self, is_comma: bool) -> Settings;
    }
    SightingExt for Sighting {
        fn numbers(self: &Self) -> Vec<f64>;
    }
    SpanExt for Span {
        fn meets(self: Self, other: Span) -> bool;
    }
    TextExt<'a> for Text<'a> {
        fn plain(text: &'a str, start: usize) -> Text<'a>;
        fn locate(self: &Self, span: Span) -> Span;
        fn offset_of(self: &Self, file_offset: usize) -> usize;
    }
}
