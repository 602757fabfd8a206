//! Printable questions, their key, and a table to put the answers in.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use dimgrade_core::internal::{ProblemExt, counted, figures, quote};
use dimgrade_core::{Format, Problem, Record, Settings};
use maud::{Markup, html};
use serde_json::{Map, Value};

use super::export::{Field, as_csv};
use super::sheet;
use super::typeset::{page, typeset};
use crate::files::text::read_text;
use crate::files::write::{Outputs, refuse_irregular};
use crate::files::{Data, Error, Notice, Notify};
use crate::generate::{Random, TemplateFiles};
use crate::workspace::{Entry, ProblemSet, own_id};

const DRAWN_KEYS: &str = "drawn.problems.jsonl";

/// What one student is asked, or all are.
struct Paper {
    student: Option<String>,
    problems: Vec<(String, Arc<Problem>)>,
}

impl Paper {
    /// `closing` gives what stands under each question.
    fn section(&self, title: &str, closing: impl Fn(&Problem) -> Markup) -> Markup {
        html! { section {
            h1 { (title) @match &self.student { Some(student) => (student), None => span.blank {} } }
            @for (number, (id, problem)) in (1..).zip(&self.problems) { article {
                h2 {
                    "Question " (number)
                    small { (id) @if let Ok(points) = problem.points() { " · " (figures(points, 4)) (if points == 1.0 { " point" } else { " points" }) } }
                }
                p { (typeset(problem.question().unwrap_or_default())) }
                (closing(problem))
            } }
        } }
    }
}

fn room_to_answer(problem: &Problem) -> Markup {
    let precision =
        problem.required_figures().map(|count| format!(", to {}", counted(count, "significant figure")));
    html! { p.room { "Answer" (precision.unwrap_or_default()) ": " span.blank {} } }
}

fn key(problem: &Problem) -> Markup {
    let of_quantity = problem.answers().first().map(|key| problem.describe_tolerance(key));
    let tolerance = of_quantity.unwrap_or_else(|| problem.describe_decimals()).replace('`', "");
    html! { p { b { (typeset(&problem.key_markup().join("; "))) } " " span.faint { (tolerance) } } }
}

fn roster(path: &Path) -> Result<Vec<String>, Error> {
    let table = Data::read_table(path).map_err(Error::reading(path))?;
    sheet::roster(&table).map_err(|why| Error::Usage(format!("{}: {why}", path.display())))
}

/// A drawn problem, and its line in the file of keys.
fn kept(
    id: &str,
    mut fields: Map<String, Value>,
    student: Option<&str>,
    settings: &Settings,
) -> Result<(Arc<Problem>, String), Error> {
    fields.shift_insert(
        0,
        "id".to_owned(),
        student.map_or_else(|| id.to_owned(), |student| own_id(id, student)).into(),
    );
    fields.extend(student.map(|student| ("assigned_to".to_owned(), student.into())));
    let line = format!("{}\n", Value::Object(fields));
    let row = Record::read_all(&line, Format::JsonLines).remove(0);
    let problem = row.and_then(|row| Problem::from_record(&row, settings));
    Ok((problem.map_err(|fault| Error::Usage(format!("{}: {fault}", quote(id))))?.into(), line))
}

fn blank_answers(papers: &[Paper]) -> std::io::Result<Vec<u8>> {
    let ids = papers.iter().take(1).flat_map(|paper| &paper.problems).map(|(id, _)| id.as_str());
    let header: Vec<Field> = ["student"].into_iter().chain(ids).map(Field::from).collect();
    let width = header.len();
    let rows = papers.iter().filter_map(|paper| paper.student.as_deref());
    let rows = rows.map(|student| {
        [student].into_iter().chain(std::iter::repeat("")).take(width).map(Field::from).collect()
    });
    as_csv(&[header].into_iter().chain(rows).collect::<Vec<_>>())
}

/// The papers of a class.
pub(crate) struct Papers {
    papers: Vec<Paper>,
    /// The problems that came from templates, as JSON Lines.
    drawn_keys: String,
}

impl Papers {
    /// One for each student on the roster, or else one for all. `None` if a problem has a fault, which is reported.
    pub(crate) fn draw(
        templates: &TemplateFiles,
        mut fixed: Vec<Arc<Entry>>,
        roster_path: Option<&Path>,
        seed: u64,
        notify: Notify<'_>,
    ) -> Result<Option<Self>, Error> {
        // A folder may hold the keys that an earlier run drew.
        fixed.retain(|entry| !entry.path.ends_with(DRAWN_KEYS));
        let fixed = ProblemSet::of(&fixed, notify);
        let students = roster_path.map(roster).transpose()?;
        let students = students.map_or(vec![None], |students| students.into_iter().map(Some).collect());
        if !templates.are_within_limit(None, students.len(), notify) {
            return Ok(None);
        }
        let (mut papers, mut drawn_keys) = (Vec::new(), String::new());
        for student in students {
            let seed = student
                .as_ref()
                .map_or(seed, |student| Random::new(seed, student).below(u32::MAX as usize) as u64);
            let Some(drawn) = templates.draw(seed, None, notify).filter(|_| !fixed.has_faults) else {
                return Ok(None);
            };
            let mut problems = fixed.problems.clone();
            for (drawn, settings) in drawn {
                let id = drawn.id.unwrap_or_default();
                let (problem, line) = kept(&id, drawn.fields, student.as_deref(), settings)?;
                drawn_keys.push_str(&line);
                problems.push((id, problem));
            }
            papers.push(Paper { student, problems });
        }
        let problems = &papers[0].problems;
        if let Some((id, _)) = problems.iter().find(|(_, problem)| problem.question().is_none()) {
            return Err(Error::Usage(format!("the problem {} has no `question` to print", quote(id))));
        } else if problems.is_empty() {
            return Err(Error::Usage("found no problems and no templates".to_owned()));
        }
        Ok(Some(Self { papers, drawn_keys }))
    }

    /// Writes all their files, or none. Returns each with what it is for.
    pub(crate) fn write(
        self,
        folder: &Path,
        notify: Notify<'_>,
    ) -> Result<Vec<(PathBuf, &'static str)>, Error> {
        let (answers, keys) = (folder.join("answers.csv"), folder.join(DRAWN_KEYS));
        [&answers, &keys].into_iter().try_for_each(|path| refuse_irregular(path))?;
        let blank = blank_answers(&self.papers).map_err(Error::saving(&answers))?;
        let is_filled_in = std::fs::read(&answers)
            .is_ok_and(|old| old != blank && sheet::has_answers(&String::from_utf8_lossy(&old)));
        if is_filled_in {
            return Err(Error::Usage(format!(
                "{} has answers to the sheets that are there; write in another folder",
                answers.display()
            )));
        }
        let kept_keys: HashSet<&str> = self.drawn_keys.lines().collect();
        let changes_keys = read_text(&keys).is_ok_and(|old| old.lines().any(|key| !kept_keys.contains(key)));
        let pages = |title, closing: fn(&Problem) -> Markup| html! { @for paper in &self.papers { (paper.section(title, closing)) } };
        let (sheets, key) =
            (page("Questions", &pages("Name: ", room_to_answer)), page("Key", &pages("Key: ", key)));
        let files = [
            (folder.join("sheets.html"), sheets.into_bytes(), "the questions, to print"),
            (folder.join("key.html"), key.into_bytes(), "their answers"),
            (keys.clone(), self.drawn_keys.into_bytes(), "the keys that `grade` reads"),
            (answers, blank, "a table to fill in and grade"),
        ];
        std::fs::create_dir_all(folder).map_err(Error::saving(folder))?;
        let (mut outputs, mut written) = (Outputs::default(), Vec::new());
        for (path, bytes, purpose) in files.into_iter().filter(|(_, bytes, _)| !bytes.is_empty()) {
            outputs.add_unnamed(&path, bytes)?;
            written.push((path, purpose));
        }
        outputs.commit()?;
        if changes_keys {
            notify(Notice::Warning(format!(
                "{} had other keys, so sheets that were printed earlier may no longer fit",
                keys.display()
            )));
        }
        Ok(written)
    }
}
