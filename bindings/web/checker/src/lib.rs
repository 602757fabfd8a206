//! The checker of documents as WebAssembly. This file is all that JavaScript can call.

mod archive;
mod folder;
mod offsets;
mod results;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use dimgrade_core::internal::{
    CodeExt, Content, Dependencies, Memo, OpenFile, Project, Role, Searches, Surroundings, finished, quote,
};
use dimgrade_core::{Code, Diagnostic, Span};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use folder::{File, Folder, path_of};
use offsets::{Change, Range, changed};
use results::{Action, Equation, Finding, Hover, Listed, Telling};

/// The files that are open in the page. A method that takes a name throws if that is no text among them.
#[wasm_bindgen]
#[derive(Default)]
pub struct Checker {
    folder: Folder,
    /// The zip that they came in.
    archive: Option<Vec<u8>>,
    searches: Searches,
    dependencies: Dependencies,
    /// The work on the file that was last asked about.
    memo: RefCell<(PathBuf, Rc<Memo>)>,
}

fn refusal(cause: impl ToString) -> JsError {
    JsError::new(&cause.to_string())
}

fn all<T: Tsify + Serialize>(items: impl IntoIterator<Item = T>) -> Result<Vec<Ts<T>>, JsError> {
    items.into_iter().map(|item| Ok(item.into_ts()?)).collect()
}

#[wasm_bindgen]
impl Checker {
    /// One with no files.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes in a file, or all the files of a zip. If it throws, this checker is of no more use.
    pub fn add(&mut self, name: &str, bytes: Vec<u8>) -> Result<(), JsError> {
        if !name.to_lowercase().ends_with(".zip") {
            return self.folder.add(name, bytes).map_err(refusal);
        }
        archive::unpack(&bytes, |name, bytes| self.folder.add(name, bytes))
            .map_err(|cause| refusal(format!("{name}: {cause}")))?;
        self.archive = Some(bytes);
        Ok(())
    }

    /// The documents and their settings, in the order of `dimgrade check`, which also passes over hidden ones.
    pub fn files(&self) -> Result<Vec<Ts<Listed>>, JsError> {
        let is_hidden = |path: &Path| {
            path.iter().any(|part| part.as_encoded_bytes().starts_with(b".") || part == "node_modules")
        };
        let listed = |(path, file): (&PathBuf, &File)| {
            let refusal = match (Role::of(path).filter(|_| !is_hidden(path))?, &file.text) {
                (Role::Reply | Role::Rows(_), _) => {
                    Some("data, problems and replies are checked only by `dimgrade check`".to_owned())
                }
                (role, _) if role != Role::Settings && self.project(&Memo::default()).is_excluded(path) => {
                    Some("`exclude` has it".to_owned())
                }
                (_, text) => text.as_ref().err().cloned(),
            };
            Some(Listed { name: file.name.clone(), refusal })
        };
        all(self.folder.0.iter().filter_map(listed))
    }

    /// As it is now.
    pub fn text(&self, name: &str) -> Result<String, JsError> {
        Ok(self.text_of(name)?.to_owned())
    }

    /// Makes the changes of one edit, which are in order.
    pub fn edit(&mut self, name: &str, changes: Vec<Ts<Change>>) -> Result<(), JsError> {
        let changes: Vec<Change> = changes.iter().map(Ts::to_rust).collect::<Result<_, _>>()?;
        let text = changed(self.text_of(name)?, &changes);
        self.folder
            .0
            .entry(path_of(name))
            .and_modify(|file| (file.text, file.version) = (Ok(text), file.version + 1));
        self.searches = Searches::default();
        Ok(())
    }

    /// As `dimgrade check` gives them.
    pub fn findings(&self, name: &str) -> Result<Vec<Ts<Finding>>, JsError> {
        self.ask(name, |file, telling| {
            all(self.faults(name, file, Span::new(0, file.text.len())).iter().map(|own| telling.finding(own)))
        })?
    }

    /// As `dimgrade check --coverage` gives them.
    pub fn equations(&self, name: &str) -> Result<Vec<Ts<Equation>>, JsError> {
        self.ask(name, |file, telling| all(file.equations().into_iter().map(|own| telling.equation(own))))?
    }

    /// What an editor shows for the character after `offset`.
    pub fn hover(&self, name: &str, offset: usize) -> Result<Option<Ts<Hover>>, JsError> {
        let found = self.ask(name, |file, telling| {
            let span = telling.offsets.span(Range { from: offset, to: offset }, file.text);
            file.hover(span.start).map(|own| telling.hover(own))
        })?;
        Ok(all(found)?.pop())
    }

    /// The edits that an editor offers there.
    pub fn actions(&self, name: &str, from: usize, to: usize) -> Result<Vec<Ts<Action>>, JsError> {
        self.ask(name, |file, telling| {
            let span = telling.offsets.span(Range { from, to }, file.text);
            all(file.actions(span, &self.faults(name, file, span)).into_iter().map(|own| telling.action(own)))
        })?
    }

    /// The page of a code, in Markdown.
    pub fn explain(&self, code: &str) -> Result<String, JsError> {
        Ok(Code::parse(code).map_err(refusal)?.page())
    }

    /// One file, with its own encoding and line ends.
    pub fn saved(&self, name: &str) -> Result<Vec<u8>, JsError> {
        self.file(name)?.saved().ok_or_else(|| refusal(format!("{} is no text", quote(name))))
    }

    /// The zip that was opened, with the edits in it, or else a zip of all the texts.
    pub fn zipped(&self) -> Result<Vec<u8>, JsError> {
        let edited = |name: &str| self.file(name).ok().filter(|file| file.version > 0)?.saved();
        let texts = self.folder.0.values().filter_map(|file| Some((file.name.as_str(), file.saved()?)));
        self.archive
            .as_ref()
            .map_or_else(|| archive::pack(texts), |bytes| archive::repack(bytes, edited))
            .map_err(refusal)
    }
}

impl Checker {
    fn file(&self, name: &str) -> Result<&File, JsError> {
        self.folder.0.get(&path_of(name)).ok_or_else(|| refusal(format!("there is no file {}", quote(name))))
    }

    fn text_of(&self, name: &str) -> Result<&str, JsError> {
        self.file(name)?.text.as_deref().map_err(refusal)
    }

    fn project<'a>(&'a self, memo: &'a Memo) -> Project<'a> {
        Project { files: &self.folder, searches: &self.searches, dependencies: &self.dependencies, memo }
    }

    fn ask<T>(
        &self,
        name: &str,
        question: impl FnOnce(&OpenFile<'_>, &Telling<'_>) -> T,
    ) -> Result<T, JsError> {
        let (path, text) = (path_of(name), self.text_of(name)?);
        if self.memo.borrow().0 != path {
            self.memo.replace((path.clone(), Rc::default()));
        }
        let memo = &self.memo.borrow().1.clone();
        let project = self.project(memo);
        let settings = &project.settings(&path).unwrap_or_default();
        let content = match Role::of(&path) {
            Some(Role::Prose(markup)) => {
                Content::of_prose(project, Some(&path), text, markup, settings, Surroundings::default())
            }
            Some(Role::Notebook) => Content::of_notebook(project, Some(&path), text),
            _ => Content::Settings,
        };
        Ok(question(&OpenFile { text, content, settings, memo }, &Telling::of(text)))
    }

    fn faults(&self, name: &str, file: &OpenFile<'_>, span: Span) -> Vec<Diagnostic> {
        let (path, project) = (path_of(name), self.project(file.memo));
        match file.content {
            Content::Settings => project.fault_in_settings(Some(&path), file.text).into_iter().collect(),
            _ => finished(file.faults_near(span), &project.settings(&path)),
        }
    }
}
