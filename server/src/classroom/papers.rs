//! Printable questions and their key, and the folder that holds them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use dimgrade_core::internal::{Expected, ProblemExt, SETTINGS_FILE, counted, quote};
use dimgrade_core::{Format, Problem, Record, Settings};
use maud::{Markup, html};

use super::answer_table::answer_table;
use super::handed_out::{DRAWN_KEYS, DrawnKey, HandedOut};
use super::page::{page, points, question, section};
use super::roster::roster;
use crate::files::write::{Outputs, refuse_irregular};
use crate::files::{Data, Error, Notice, Notify};
use crate::generate::{Random, TemplateFiles};
use crate::report::typeset::{self, typeset, untypeset};
use crate::workspace::{Entry, ProblemSet, plain};

const ANSWERS: &str = "answers.csv";

/// What one student is asked, or all are.
struct Paper {
    student: Option<String>,
    problems: Vec<(String, Arc<Problem>)>,
}

impl Paper {
    /// `closing` gives what stands under each question.
    fn section(&self, title: &str, closing: impl Fn(&Problem) -> Markup) -> Markup {
        let heading =
            html! { (title) @match &self.student { Some(student) => (student), None => span.blank {} } };
        let one = |(number, (id, problem)): (usize, &(String, Arc<Problem>))| {
            let worth = problem
                .points()
                .map(|own| format!(" · {} point{}", points(own), if own == 1.0 { "" } else { "s" }));
            let body = html! { p { (typeset(problem.question().unwrap_or_default())) } (closing(problem)) };
            question(number, self.student.as_deref(), &format!("{id}{}", worth.unwrap_or_default()), &body)
        };
        section(&heading, (1..).zip(&self.problems).map(one))
    }
}

fn room_to_answer(problem: &Problem) -> Markup {
    let precision =
        problem.required_figures().map(|count| format!(", to {}", counted(count, "significant figure")));
    let names = problem.part_names();
    html! { p.room { @for name in &names {
        "Answer" @if names.len() > 1 { " " (typeset(name)) } (precision.as_deref().unwrap_or_default()) ": " span.blank {} br;
    } } }
}

fn key(problem: &Problem) -> Markup {
    let problem = problem.for_students();
    let tolerance = |part: &Expected| match part {
        Expected::Quantity(key) => problem.describe_tolerance(key),
        Expected::Formula(_) => problem.describe_decimals(),
    };
    let mut tolerances: Vec<String> = problem.expected().iter().map(tolerance).collect();
    tolerances.dedup();
    html! { p { b { (typeset::key(&problem)) } " " span.faint { (typeset(&tolerances.join("; "))) } } }
}

fn problem_of(key: &DrawnKey, id: &str, settings: &Settings) -> Result<Arc<Problem>, Error> {
    let line = key.line();
    let problem = Record::read_all(&line, Format::JsonLines)
        .remove(0)
        .and_then(|row| Problem::from_record(&row, settings));
    Ok(problem.map_err(|fault| Error::Usage(format!("{}: {fault}", quote(id))))?.into())
}

/// What `dimgrade sheet` is asked for.
pub(crate) struct Order<'o> {
    pub folder: &'o Path,
    pub roster: Option<&'o Path>,
    pub seed: u64,
    /// Whether keys that were drawn before are worked out again, and edits to them given up.
    pub updates_all: bool,
}

impl Order<'_> {
    fn refusal(&self, cause: &str) -> Error {
        Error::Usage(format!(
            "the sheets in {} may have been handed out, and {cause}; delete that folder if they were not, or write in another",
            self.folder.display()
        ))
    }

    /// Those who have sheets, and then those on the roster who have none. With neither, one paper is for all.
    fn students(&self, earlier: &[String]) -> Result<Vec<Option<String>>, Error> {
        let read = |path: &Path| {
            let table = Data::read_table(path).map_err(Error::reading(path))?;
            roster(&table).map_err(|why| Error::Usage(format!("{}: {why}", path.display())))
        };
        let known: HashSet<String> = earlier.iter().map(|student| plain(student)).collect();
        let listed = self.roster.map(read).transpose()?.unwrap_or_default();
        let late: Vec<String> =
            listed.into_iter().filter(|student| !known.contains(&plain(student))).collect();
        // Namesakes go by their name and their account, so the one who has a sheet would be given a second.
        if let Some(name) = late
            .iter()
            .filter_map(|student| Some(student.rsplit_once(" (")?.0))
            .find(|name| known.contains(&plain(name)))
        {
            return Err(Error::Usage(format!(
                "{} has a sheet, and now a namesake; give the late one a name of their own, in the roster and with their answers",
                quote(name)
            )));
        }
        let all: Vec<Option<String>> = earlier.iter().cloned().chain(late).map(Some).collect();
        Ok(if all.is_empty() { vec![None] } else { all })
    }
}

/// The papers of a class.
pub(crate) struct Papers {
    papers: Vec<Paper>,
    /// The problems that came from templates, as JSON Lines.
    drawn_keys: String,
    /// What became of those that were drawn before.
    notes: Vec<String>,
}

impl Papers {
    /// `None` if a problem has a fault, which is reported.
    pub(crate) fn draw(
        templates: &TemplateFiles,
        mut fixed: Vec<Arc<Entry>>,
        order: &Order<'_>,
        notify: Notify<'_>,
    ) -> Result<Option<Self>, Error> {
        // A folder may hold the keys that an earlier run drew.
        fixed.retain(|entry| !entry.path.ends_with(DRAWN_KEYS));
        let fixed = ProblemSet::of(&fixed, notify);
        [ANSWERS, DRAWN_KEYS].into_iter().try_for_each(|name| refuse_irregular(&order.folder.join(name)))?;
        let mut handed_out = HandedOut::read(&order.folder.join(DRAWN_KEYS), order.updates_all)?;
        let (students, with_sheets) = (order.students(&handed_out.students)?, handed_out.students.len());
        if !templates.are_within_limit(None, students.len(), notify) {
            return Ok(None);
        }
        let (mut papers, mut drawn_keys) = (Vec::new(), String::new());
        for (index, student) in students.into_iter().enumerate() {
            let seed = student.as_ref().map_or(order.seed, |student| {
                Random::new(order.seed, student).below(u32::MAX as usize) as u64
            });
            let Some(drawn) = templates.draw(seed, None, notify).filter(|_| !fixed.has_faults) else {
                return Ok(None);
            };
            let (mut problems, is_late) = (fixed.problems.clone(), with_sheets > 0 && index >= with_sheets);
            for (drawn, settings) in drawn {
                let id = drawn.id.unwrap_or_default();
                let key =
                    handed_out.settle(&id, DrawnKey::new(&id, drawn.fields, student.as_deref()), is_late);
                let key = key.ok_or_else(|| {
                    order.refusal(&format!("they were drawn otherwise, with no such {}", quote(&id)))
                })?;
                drawn_keys.push_str(&key.line());
                let problem = problem_of(&key, &id, settings)?;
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
        let mut notes = handed_out.outcome().map_err(|cause| order.refusal(&cause))?;
        let unset = |index: usize| {
            papers.iter().find_map(|paper| paper.problems.get(index).and_then(|(id, own)| untypeset(id, own)))
        };
        notes.extend((0..problems.len()).filter_map(unset));
        Ok(Some(Self { papers, drawn_keys, notes }))
    }

    /// Writes all their files, or none. `settings` is the text of the folder's `dimgrade.toml`, if it needs a new one.
    /// Returns each file with what it is for.
    pub(crate) fn write(
        self,
        folder: &Path,
        settings: Option<String>,
        notify: Notify<'_>,
    ) -> Result<Vec<(PathBuf, &'static str)>, Error> {
        let ids: Vec<&str> = self.papers[0].problems.iter().map(|(id, _)| id.as_str()).collect();
        let students: Vec<&str> = self.papers.iter().filter_map(|paper| paper.student.as_deref()).collect();
        let answers = answer_table(&folder.join(ANSWERS), &ids, &students)?;
        let pages = |title, closing: fn(&Problem) -> Markup| html! { @for paper in &self.papers { (paper.section(title, closing)) } };
        let files = [
            (
                "sheets.html",
                page("Questions", &pages("Name: ", room_to_answer)).into_bytes(),
                "the questions, to print",
            ),
            ("key.html", page("Key", &pages("Key: ", key)).into_bytes(), "their answers"),
            (DRAWN_KEYS, self.drawn_keys.into_bytes(), "the keys that `grade` reads"),
            (SETTINGS_FILE, settings.unwrap_or_default().into_bytes(), "the settings that `grade` reads"),
            (ANSWERS, answers.unwrap_or_default(), "a table to fill in and grade"),
        ];
        std::fs::create_dir_all(folder).map_err(Error::saving(folder))?;
        let (mut outputs, mut written) = (Outputs::default(), Vec::new());
        for (name, bytes, purpose) in files.into_iter().filter(|(_, bytes, _)| !bytes.is_empty()) {
            outputs.add_unnamed(&folder.join(name), bytes)?;
            written.push((folder.join(name), purpose));
        }
        outputs.commit()?;
        self.notes.into_iter().map(Notice::Warning).for_each(notify);
        Ok(written)
    }
}
