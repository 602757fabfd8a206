//! What each file is, and how it is read.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use dimgrade_core::internal::{ProblemExt, Rows, has_log_rows, quote};
use dimgrade_core::{Format, Problem, Span};
use rayon::prelude::*;

use super::finished::Finished;
use super::unread::{self, Unread};
use super::{Run, STANDARD_INPUT, stream};
use crate::classroom::sheet::Sheet;
use crate::files::inspect_log::{Samples, is_inspect_log, unfinished_status};
use crate::files::recognise::format_of;
use crate::files::text::{decoded, glance, read_all, refuse_binary, unpacked};
use crate::files::walk::{Input, inputs};
use crate::files::workbook::{self, is_workbook};
use crate::files::{Claim, Data, Error, Notice, Role, TextFile};
use crate::grading::Grader;
use crate::workspace::Catalogue;

fn has_replies(rows: &Rows<'_>) -> bool {
    rows.iter().flatten().any(|row| row.has("reply"))
}

/// The start of a text, with at least its first line, and a reader of it all. It waits for no more than that line.
fn peeked(mut text: impl Read) -> io::Result<(String, BufReader<impl Read>)> {
    let (mut start, mut chunk) = (Vec::new(), vec![0; stream::START_BYTES]);
    while start.len() < stream::BATCH_BYTES && !start.trim_ascii_start().contains(&b'\n') {
        match text.read(&mut chunk)? {
            0 => break,
            length => start.extend(&chunk[..length]),
        }
    }
    refuse_binary(&start)?;
    let shown = String::from_utf8_lossy(&start).into_owned();
    Ok((shown, BufReader::with_capacity(stream::BATCH_BYTES, io::Cursor::new(start).chain(text))))
}

/// Whether a document starts as a reply does, by naming its problem.
fn is_a_reply(path: &Path, role: Role) -> bool {
    glance(path).is_ok_and(|text| {
        TextFile { path: Some(path), text: &text, role, claim: Claim::Nothing }.holds_replies()
    })
}

impl Run<'_> {
    fn warn_of_unfinished_run(&self, status: Option<String>, name: &str) {
        if let Some(status) = status {
            self.results.warn(format!(
                "{name}: its run did not finish, so samples may be missing; its status is `{status}`"
            ));
        }
    }

    /// Grades a file, or those in a folder.
    pub(super) fn path(&mut self, path: &PathBuf) -> Result<(), Error> {
        let mut found = HashSet::new();
        for input in inputs(std::slice::from_ref(path)) {
            found.extend(input.iter().map(|input| input.path.clone()));
            let real = input.as_ref().ok().and_then(|input| input.path.canonicalize().ok());
            if real.as_ref().is_some_and(|real| self.read.contains(real)) {
                continue;
            }
            let before = self.results.replies();
            let outcome = input.and_then(|input| self.input(&input));
            self.read.extend(real.filter(|_| self.results.replies() > before));
            match &outcome {
                Err(error @ Error::Read { path, cause }) => {
                    let unread = Unread { why: cause.to_string(), has_replies: true };
                    self.results.count_unread(self.workspace.shown(path), unread);
                    self.results.audience.notice(Notice::Error(error.to_string()));
                    self.has_unreadable_file = true;
                }
                _ => outcome?,
            }
        }
        for ignored in path.is_dir().then(|| unread::ignored(path, &found)).into_iter().flatten() {
            let why = "an ignore file lists it; name it to have it graded";
            self.results.pass_over(&self.workspace.shown(&ignored), Unread::perhaps(why));
        }
        Ok(())
    }

    fn input(&mut self, Input { path, is_named }: &Input) -> Result<(), Error> {
        let file = Some(path.as_path()).filter(|path| *path != STANDARD_INPUT);
        let name = file.map_or_else(|| "standard input".to_owned(), |path| self.workspace.shown(path));
        self.results.repeats.start_file(&name);
        if is_workbook(path) {
            return self.workbook(path, *is_named);
        }
        let role = match file.and_then(Role::of) {
            _ if is_inspect_log(path) => Some(Role::Rows(Format::JsonLines)),
            Some(role @ Role::Prose(_)) => is_a_reply(path, role).then_some(Role::Reply),
            role => role.filter(|role| matches!(role, Role::Reply | Role::Rows(_))),
        };
        if role.is_none() && !is_named {
            tracing::debug!(?path, "passed over, since it is not named as a reply, a table or a log");
            Unread::by_name(path).into_iter().for_each(|unread| self.results.pass_over(&name, unread));
            return Ok(());
        }
        let text: Box<dyn Read> = match file {
            Some(path) if is_inspect_log(path) => {
                let mut samples = Samples::open(path).map_err(Error::reading(path))?;
                self.warn_of_unfinished_run(samples.unfinished_status(), &name);
                Box::new(samples)
            }
            Some(path) => {
                unpacked(path, self.results.audience.watch(File::open(path).map_err(Error::reading(path))?))
            }
            None => Box::new(decoded(io::stdin())),
        };
        let (start, reader) = peeked(text).map_err(Error::reading(path))?;
        let format = match (role, format_of(&start)) {
            (Some(Role::Rows(Format::Json | Format::JsonLines)), Format::Json) => Some(Format::Json),
            (Some(Role::Rows(format)), _) => Some(format),
            (Some(_), _) => None,
            (None, _) if start.trim_start().starts_with("problem:") => None,
            (None, format) => Some(format)
                .filter(|&format| file.is_none() || has_replies(&self.layout.read(&start, format))),
        };
        let catalogue = Catalogue::for_reply(self.workspace, file);
        let grader = Grader::new(self.workspace, &catalogue, file);
        if format == Some(Format::JsonLines) {
            return self.stream(reader, &grader, path, *is_named);
        }
        let text = read_all(reader).map_err(Error::reading(path))?;
        let Some(format) = format else {
            let graded = grader.reply_file(&TextFile {
                path: file,
                text: &text,
                role: Role::Reply,
                claim: Claim::Named,
            });
            let finished = self.finisher.finish(graded, &text, || grader.name.clone());
            return self.results.take_reply(finished, Some(&grader.name), &text);
        };
        self.table(&Data::Text(text, format), &grader, &catalogue, *is_named)
    }

    fn workbook(&mut self, path: &Path, is_named: bool) -> Result<(), Error> {
        // Excel's lock on a workbook that is open.
        if !is_named && path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"~$")) {
            return Ok(());
        }
        let sheet = workbook::read(path).map_err(Error::reading(path))?;
        let catalogue = Catalogue::for_reply(self.workspace, Some(path));
        let grader = Grader::new(self.workspace, &catalogue, Some(path));
        if let Some(second) = sheet.others.first() {
            self.results.warn(format!(
                "{}: only the first sheet that shows is read, and not {}",
                grader.name,
                quote(second)
            ));
        }
        let (before, has_numbers) = (self.results.numbers_short_of_figures, sheet.has_numbers);
        self.table(&Data::Worksheet(sheet), &grader, &catalogue, is_named)?;
        if has_numbers && self.results.numbers_short_of_figures > before {
            self.results.warn(format!(
                "{}: a number fails on its significant figures, but a workbook drops the zeros at a number's end; format the cells as text",
                grader.name
            ));
        }
        Ok(())
    }

    /// Grades a file that is read whole: a reply in each row, or a student.
    fn table(
        &mut self,
        data: &Data,
        grader: &Grader<'_>,
        catalogue: &Catalogue<'_>,
        is_named: bool,
    ) -> Result<(), Error> {
        let (rows, line_of) = (data.records(self.layout), &data.line_finder());
        let may_list_students = !has_replies(&rows) && !rows.iter().flatten().any(Problem::is_in);
        match data
            .table()
            .filter(|_| may_list_students)
            .and_then(|table| Sheet::read(table, self.choices, catalogue))
        {
            Some(Ok(sheet)) => {
                drop(rows);
                return self.class_sheet(&sheet, line_of, grader, catalogue);
            }
            Some(Err(why)) if is_named => {
                let graded = grader.failure(None, 1, Span::default(), why);
                return self.results.take_rows(vec![self.finisher.finish(graded, "", String::new)]);
            }
            Some(Err(why)) => {
                self.results.pass_over(
                    &grader.name,
                    Unread::by_column(&rows).unwrap_or_else(|| Unread::perhaps(why)),
                );
                return Ok(());
            }
            None => {}
        }
        if !self.is_wanted(data, &rows, grader, is_named) {
            return Ok(());
        }
        self.warn_of_unfinished_run(unfinished_status(data.text().as_bytes()), &grader.name);
        for batch in rows.chunks(stream::BATCH_ROWS) {
            let grade = |row| self.finisher.row(grader.row(row, line_of), grader, row, line_of);
            let finished: Vec<Finished> = self.pool.install(|| batch.par_iter().map(grade).collect());
            self.results.take_rows(finished)?;
        }
        Ok(())
    }

    /// Whether a file that starts with these rows is to be graded. One that was named gets its errors shown.
    pub(super) fn is_wanted(
        &mut self,
        data: &Data,
        rows: &Rows<'_>,
        grader: &Grader<'_>,
        is_named: bool,
    ) -> bool {
        let is_problem_set =
            !rows.is_empty() && rows.iter().all(|row| row.as_ref().is_ok_and(Problem::is_in));
        let with_key = rows.iter().flatten().find(|row| row.has("reply") && Problem::is_in(row));
        for doubt in with_key.into_iter().flat_map(Problem::misspelt_fields) {
            self.results.warn(format!("{}: {doubt}", grader.name));
        }
        let ignored =
            with_key.and_then(Problem::ignored_mark).map(|field| format!("{}: {field}", grader.name));
        self.results.ignored_mark = self.results.ignored_mark.take().or(ignored);
        let is_broken =
            || rows.iter().any(Result::is_err) && (data.mentions_replies() || has_log_rows(data.text()));
        if has_replies(rows)
            || (!is_problem_set && (is_named || grader.name.contains("replies") || is_broken()))
        {
            return true;
        }
        let unread =
            Unread::by_column(rows).or_else(|| Unread::by_fault(Some(grader.name.as_ref()), data, rows));
        match unread.or_else(|| Unread::by_nesting(data.text(), rows)) {
            Some(unread) => self.results.pass_over(&grader.name, unread),
            None if is_named => self.results.warn(format!("{} holds problems, and no replies", grader.name)),
            None => tracing::debug!(file = grader.name, "passed over, since no row has a reply"),
        }
        false
    }
}
