//! Prints what is found in a file, in the format that was asked for.

use std::io;
use std::path::Path;

use dimgrade_core::internal::{Equation, Lines, quote};
use dimgrade_core::{Diagnostic, Span};
use serde_json::Value;
use similar::TextDiff;

use super::{CheckArgs, Format};
use crate::cli::terminal::{STRONG, Source, Terminal, report_line, severity_style};
use crate::files::visible::{printable, printable_json};
use crate::lint::file::Checked;
use crate::lint::json::Part;
use crate::lint::place::{Cells, Position, in_cell};
use crate::lint::{github, sarif};
use crate::workspace::Workspace;

pub(super) struct Printer<'a> {
    args: &'a CheckArgs,
    pub terminal: &'a mut Terminal,
    /// SARIF is one object, and so is printed last.
    results: Vec<Value>,
}

/// From the current folder and with `/`, as tools that work on a repository want it.
fn portable(path: &Path, workspace: &Workspace) -> String {
    workspace.shown(path).replace(std::path::MAIN_SEPARATOR, "/")
}

fn name(Part { file, cell, .. }: Part<'_>) -> String {
    cell.map_or_else(|| file.to_owned(), |cell| format!("{file}:cell {cell}"))
}

fn place(part: Part<'_>, span: Span) -> String {
    let Position { line, column } = Position::of(span.start, part.lines);
    format!("{}:{line}:{column}", printable(&name(part)))
}

impl<'a> Printer<'a> {
    pub(super) fn new(args: &'a CheckArgs, terminal: &'a mut Terminal) -> Self {
        Self { args, terminal, results: Vec::new() }
    }

    pub(super) fn file(&mut self, checked: &Checked, workspace: &Workspace) -> io::Result<()> {
        let (file, cells) = (&checked.path.display().to_string(), Cells::of(&checked.text, checked.role));
        let whole = Source::new(Some(file), &checked.text);
        let part = Part { file, cell: None, text: &checked.text, lines: &whole.lines };
        for fault in &checked.faults {
            match (self.args.format(), cells.holding(fault.span)) {
                // These two point into the file as it is stored.
                (Format::Github, _) => self.terminal.line(github::annotation(
                    fault,
                    &portable(&checked.path, workspace),
                    part.lines,
                ))?,
                (Format::Sarif, _) => {
                    self.results.push(sarif::result(fault, &portable(&checked.path, workspace), part.lines))
                }
                (_, Some((cell, _))) => {
                    let part = Part { cell: Some(cell.number), text: &cell.text, ..part };
                    let source = Source::new(Some(&name(part)), &cell.text);
                    self.fault(&in_cell(fault, cell), Part { lines: &source.lines, ..part }, &source)?
                }
                (_, None) => self.fault(fault, part, &whole)?,
            }
        }
        for equation in checked.equations.iter().filter(|_| self.args.coverage) {
            match cells.holding(equation.span) {
                Some((cell, span)) => {
                    let lines = &Lines::new(&cell.text);
                    let part = Part { cell: Some(cell.number), text: &cell.text, lines, ..part };
                    self.equation(&Equation { span, ..equation.clone() }, part)?
                }
                None => self.equation(equation, part)?,
            }
        }
        Ok(())
    }

    fn fault(&mut self, fault: &Diagnostic, part: Part<'_>, source: &Source<'_>) -> io::Result<()> {
        let (label, message) =
            (format!("{}[{}]", fault.severity.as_str(), fault.code.as_str()), printable(&fault.message));
        match self.args.format() {
            _ if self.args.prints_text() => {
                report_line(&format!("{}: {label}: {message}", place(part, fault.span)));
                Ok(())
            }
            Format::Json => self.terminal.json(&part.finding(fault)),
            Format::Concise => {
                let label = self.terminal.styled(severity_style(fault.severity), label);
                self.terminal.line(format!("{}: {label}: {message}", place(part, fault.span)))
            }
            _ => self.terminal.remark(&fault.into(), source),
        }
    }

    fn equation(&mut self, equation: &Equation, part: Part<'_>) -> io::Result<()> {
        if self.args.format() == Format::Json {
            return self.terminal.json(&part.coverage(equation));
        }
        if equation.is_checked {
            return Ok(());
        }
        let (label, text) = (self.terminal.styled(STRONG, "unchecked"), quote(equation.span.of(part.text)));
        self.terminal.line(format!(
            "{}: {label}: {text}: {}",
            place(part, equation.span),
            printable(&equation.reason)
        ))
    }

    /// From the `original` text to the mended one, as `patch -p0` takes it.
    pub(super) fn diff(
        &mut self,
        checked: &Checked,
        original: &str,
        workspace: &Workspace,
    ) -> io::Result<()> {
        let (file, diff) =
            (printable(&portable(&checked.path, workspace)), TextDiff::from_lines(original, &checked.text));
        // A tab ends a name that has spaces.
        let header = format!("{file}{}", if file.contains(' ') { "\t" } else { "" });
        self.terminal.text(diff.unified_diff().header(&header, &header).to_string().as_bytes())
    }

    pub(super) fn sarif(self, is_complete: bool, equations: [usize; 2]) -> io::Result<()> {
        let log = serde_json::to_string_pretty(&sarif::log(self.results, is_complete, equations))?;
        self.terminal.line(printable_json(&log))
    }
}
