//! The templates of several files, drawn from together.

use std::path::PathBuf;

use dimgrade_core::internal::{counted, quote};
use dimgrade_core::{Diagnostic, Settings};

use super::draw::{Drawn, refuse_too_many};
use super::ids::assign_ids;
use super::template::{self, FILE_ENDING, Template, fault};
use crate::files::text::read_text;
use crate::files::walk::inputs;
use crate::files::{Error, Notice, Notify};
use crate::workspace::Workspace;

struct TemplateFile {
    path: PathBuf,
    text: String,
    settings: Settings,
    templates: Result<Vec<Template>, Diagnostic>,
}

impl TemplateFile {
    fn report(&self, fault: &Diagnostic, notify: Notify<'_>) {
        notify(Notice::Fault { fault, path: &self.path, text: &self.text });
    }
}

pub(crate) struct TemplateFiles(Vec<TemplateFile>);

impl TemplateFiles {
    pub(crate) fn read(paths: &[PathBuf], workspace: &Workspace) -> Result<Self, Error> {
        let mut files = Vec::new();
        for input in inputs(paths) {
            let input = input?;
            if input.is_named || input.path.to_string_lossy().ends_with(FILE_ENDING) {
                let text = read_text(&input.path).map_err(Error::reading(&input.path))?;
                let settings = workspace.settings(Some(&input.path)).map_err(Error::Usage)?;
                files.push(TemplateFile {
                    templates: template::read(&text, &settings),
                    settings,
                    path: input.path,
                    text,
                });
            }
        }
        Ok(Self(files))
    }

    pub(crate) fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.0.iter().map(|file| &file.path)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether one run may draw `count` from each template for so many `students`. If not, that is reported.
    pub(crate) fn are_within_limit(&self, count: Option<usize>, students: usize, notify: Notify<'_>) -> bool {
        let all = self
            .0
            .iter()
            .flat_map(|file| file.templates.iter().flatten().map(move |template| (file, template)));
        let Err((index, fault)) = refuse_too_many(all.clone().map(|(_, template)| template), count, students)
        else {
            return true;
        };
        all.skip(index).take(1).for_each(|(file, _)| file.report(&fault, notify));
        false
    }

    /// The problems of every template, with their ids and settings. `None` if any has a fault, which is reported.
    pub(crate) fn draw(
        &self,
        seed: u64,
        count: Option<usize>,
        notify: Notify<'_>,
    ) -> Option<Vec<(Drawn, &Settings)>> {
        let mut faults: Vec<(usize, Diagnostic)> = Vec::new();
        let (mut sets, mut origins) = (Vec::new(), Vec::new());
        for (file, TemplateFile { settings, templates, .. }) in self.0.iter().enumerate() {
            faults.extend(templates.as_ref().err().map(|fault| (file, fault.clone())));
            for template in templates.iter().flatten() {
                let drawn = template.draw(seed, count, settings).map_err(|fault| faults.push((file, fault)));
                if let Some(drawn) =
                    drawn.as_ref().ok().filter(|drawn| drawn.len() < count.unwrap_or(template.own_count()))
                {
                    notify(Notice::Warning(format!(
                        "{} gives only {}",
                        quote(template.name()),
                        counted(drawn.len(), "different problem")
                    )));
                }
                sets.push((template, drawn.unwrap_or_default()));
                origins.push(file);
            }
        }
        if let Err((index, message)) = assign_ids(&mut sets) {
            faults.push((origins[index], fault(sets[index].0.place(), message)));
        }
        faults.iter().for_each(|(file, fault)| self.0[*file].report(fault, notify));
        let drawn = sets.into_iter().zip(origins).flat_map(|((_, problems), file)| {
            problems.into_iter().map(move |problem| (problem, &self.0[file].settings))
        });
        faults.is_empty().then(|| drawn.collect())
    }
}
