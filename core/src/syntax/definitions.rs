//! The LaTeX commands that define or configure, in whatever markup they stand.

use super::language::writes_comma;
use super::preamble::{Macro, Preamble};
use super::scan::{command_name, group_after, window};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Definer {
    /// `\newcommand{\name}[2][default]{body}`
    Command,
    /// `\def\name#1#2{body}`
    Def,
    /// `\NewDocumentCommand\name{m m}{body}`
    Signature,
    /// `\DeclareSIUnit[options]\name{body}`
    Unit,
}

pub(super) fn definer(name: &str) -> Option<Definer> {
    Some(match name {
        "newcommand" | "renewcommand" | "providecommand" | "DeclareRobustCommand" => Definer::Command,
        "def" | "gdef" => Definer::Def,
        "NewDocumentCommand" | "RenewDocumentCommand" | "DeclareDocumentCommand" => Definer::Signature,
        "DeclareSIUnit" => Definer::Unit,
        _ => return None,
    })
}

/// The groups after a command.
struct Arguments<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Arguments<'a> {
    fn group(&mut self, open: u8, close: u8) -> Option<&'a str> {
        let inside = group_after(self.text, self.at, open, close)?;
        self.at = inside.end + 1;
        Some(inside.of(self.text))
    }

    fn required(&mut self) -> Option<&'a str> {
        self.group(b'{', b'}')
    }

    fn optional(&mut self) -> Option<&'a str> {
        self.group(b'[', b']')
    }

    /// `\name` or `{\name}`.
    fn name(&mut self) -> Option<&'a str> {
        self.at +=
            window(&self.text[self.at..]).bytes().take_while(|byte| matches!(byte, b'*' | b' ')).count();
        self.optional();
        match self.required() {
            Some(inside) => inside.trim().strip_prefix('\\'),
            None => {
                let name = command_name(self.text[self.at..].strip_prefix('\\')?);
                self.at += 1 + name.len();
                Some(name)
            }
        }
    }
}

/// The definition whose defining command ends at `at`: its name, the macro if it can be followed, and its end.
pub(super) fn read_definition(
    text: &str,
    at: usize,
    definer: Definer,
) -> Option<(&str, Option<Macro>, usize)> {
    let mut rest = Arguments { text, at };
    let name = rest.name()?;
    let (arguments, default) = match definer {
        Definer::Command => {
            (rest.optional().map_or(Some(0), |count| count.trim().parse().ok()), rest.optional())
        }
        Definer::Def => {
            let parameters = window(&text[rest.at..]).split_once('{')?.0;
            rest.at += parameters.len();
            let is_plain = parameters.bytes().all(|byte| matches!(byte, b'#' | b'1'..=b'9' | b' '));
            (is_plain.then(|| parameters.matches('#').count()), None)
        }
        Definer::Signature => {
            let kinds = rest.required()?;
            (kinds.chars().all(|c| matches!(c, 'm' | ' ')).then(|| kinds.matches('m').count()), None)
        }
        Definer::Unit => (Some(0), None),
    };
    let body = rest.required()?;
    // Both branches of a condition would be read.
    let is_program = [r"\if", r"\If", r"\csname", "@", "##"].iter().any(|sign| body.contains(sign));
    let definition = arguments.filter(|&count| count < 10 && !is_program).map(|arguments| Macro {
        body: body.lines().map(without_comment).collect::<Vec<_>>().concat().replace(['\t', '\r'], " "),
        arguments,
        default: default.map(str::to_owned),
        is_unit: definer == Definer::Unit,
    });
    Some((name, definition, rest.at))
}

fn without_comment(line: &str) -> &str {
    let mut signs = line.match_indices('%').map(|(at, _)| at);
    &line[..signs.find(|&at| !line[..at].ends_with('\\')).unwrap_or(line.len())]
}

/// The value of `key` in a list of options. A key with no value is `true`.
pub(super) fn option<'a>(options: &'a str, key: &str) -> Option<&'a str> {
    let after = options.split_once(key)?.1.trim_start();
    let Some(value) = after.strip_prefix('=').map(str::trim_start) else { return Some("true") };
    let braced = group_after(value, 0, b'{', b'}').map(|inside| inside.of(value));
    braced.or_else(|| value.split([',', '\n', '\r']).next()).map(str::trim)
}

/// The comma or the point, if siunitx's `input-ignore` holds one.
pub(super) fn ignored_mark(options: &str) -> Option<char> {
    option(options, "input-ignore")?.replace(r"\,", "").chars().find(|mark| matches!(mark, ',' | '.'))
}

fn configure_siunitx(options: &str, preamble: &mut Preamble) {
    preamble.is_per_sticky |= option(options, "sticky-per") == Some("true");
    preamble.ignored_mark = ignored_mark(options).or(preamble.ignored_mark);
    preamble.leaves_numbers_unparsed |= option(options, "parse-numbers") == Some("false");
    preamble.has_decimal_comma |= option(options, "output-decimal-marker")
        .is_some_and(|mark| mark.contains(','))
        || option(options, "locale").is_some_and(|locale| writes_comma(&locale.to_lowercase()));
}

/// babel's main language is the one named so, or else the last.
fn has_comma_language(options: &str) -> bool {
    let last = || options.split(',').map(str::trim).rfind(|name| !name.is_empty() && !name.contains('='));
    option(options, "main").or_else(last).is_some_and(writes_comma)
}

/// Takes in the command `name`, which ends at `at`. Returns the end of its arguments if it only defines or configures.
pub(super) fn read_command(text: &str, name: &str, at: usize, preamble: &mut Preamble) -> Option<usize> {
    if let Some(definer) = definer(name) {
        let (defined, definition, end) = read_definition(text, at, definer)?;
        definition.into_iter().for_each(|definition| preamble.define(defined, definition));
        return Some(end);
    }
    let mut rest = Arguments { text, at };
    match name {
        "usepackage" | "RequirePackage" => {
            let options = rest.optional().unwrap_or("");
            for package in rest.required()?.split(',').map(str::trim) {
                match package {
                    "siunitx" => configure_siunitx(options, preamble),
                    "esdiff" | "diffcoeff" => preamble.has_derivatives = true,
                    "babel" => preamble.has_decimal_comma |= has_comma_language(options),
                    "icomma" | "ziffer" | "ngerman" | "german" => preamble.has_decimal_comma = true,
                    _ => preamble.imports.push(format!("{package}.sty")),
                }
            }
        }
        "documentclass" | "LoadClass" => {
            let (options, class) = (rest.optional().unwrap_or(""), rest.required()?);
            let mut names = options.split(',').map(str::trim);
            preamble.has_decimal_comma |= names.any(|name| name.len() > 2 && writes_comma(name));
            preamble.imports.push(if class == "subfiles" {
                options.to_owned()
            } else {
                format!("{class}.cls")
            });
        }
        "input" | "include" | "subfile" => preamble.imports.push(rest.required()?.trim().to_owned()),
        "sisetup" => configure_siunitx(rest.required()?, preamble),
        "setmainlanguage" | "setdefaultlanguage" => {
            rest.optional();
            preamble.has_decimal_comma |= writes_comma(rest.required()?);
        }
        "lstnewenvironment" | "DefineVerbatimEnvironment" | "newtcblisting" | "excludecomment" => {
            preamble.listings.push(rest.required()?.to_owned());
        }
        "newminted" => {
            let (own, language) = (rest.optional(), rest.required()?);
            preamble.listings.push(own.map_or_else(|| format!("{language}code"), str::to_owned));
            rest.required();
        }
        _ => return None,
    }
    Some(rest.at)
}

/// Takes in the commands of a text that is not LaTeX, but may hold some for MathJax or for print.
pub(super) fn read_all(text: &str, preamble: &mut Preamble) {
    let mut reached = 0;
    for at in memchr::memchr_iter(b'\\', text.as_bytes()) {
        if at >= reached && !text[..at].ends_with('%') {
            let name = command_name(&text[at + 1..]);
            reached = read_command(text, name, at + 1 + name.len(), preamble).unwrap_or(at);
        }
    }
}
