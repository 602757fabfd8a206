//! The edits on offer at a place: updates and fixes for its working, comments that silence it or declare its
//! symbols, and conversions.

use super::OpenFile;
use super::coverage::at_sign;
use super::declare::Settling;
use super::stretch::Stretch;
use super::update::Update;
use crate::wording::quote;
use crate::{Code, Diagnostic, Span};

/// How many faults of one selection are each offered a comment.
const MOST_SILENCED: usize = 4;

/// Changes that are made together.
pub struct Action {
    /// What they do, in a line.
    pub title: String,
    /// Each span and what to put there.
    pub changes: Vec<(Span, String)>,
    /// The fault that they answer.
    pub fixes: Option<Diagnostic>,
    /// Whether they mend something, where a conversion only rewrites.
    pub is_fix: bool,
    /// Whether they reach beyond the cursor, so that the author should see them first.
    pub needs_review: bool,
    /// Why they cannot be made. There are none then.
    pub obstacle: Option<String>,
}

impl Action {
    fn new(title: String, changes: Vec<(Span, String)>) -> Self {
        Self { title, changes, fixes: None, is_fix: false, needs_review: false, obstacle: None }
    }

    fn fixing(self, fault: &Diagnostic) -> Self {
        Self { fixes: Some(fault.clone()), is_fix: true, ..self }
    }
}

/// What a fix does, in a line.
pub fn fix_title(fix: &str) -> String {
    if fix.is_empty() { "Remove it".to_owned() } else { format!("Write {}", quote(fix)) }
}

fn fixes(fault: &Diagnostic) -> impl Iterator<Item = Action> {
    let action = |fix: &String| Action::new(fix_title(fix), vec![(fault.span, fix.clone())]);
    fault.fixes.iter().map(move |fix| action(fix).fixing(fault))
}

fn update(stretch: &Stretch<'_>, offset: usize) -> Option<Action> {
    let Update { title, edits } = stretch.analysis.update(Span::new(offset, offset))?;
    let changes =
        edits.iter().flatten().map(|(span, text)| stretch.change(*span, text)).collect::<Option<_>>()?;
    Some(Action { is_fix: true, needs_review: true, obstacle: edits.err(), ..Action::new(title, changes) })
}

fn declaration(stretch: &Stretch<'_>, span: Span) -> Option<Action> {
    let edit = stretch.analysis.declaration(span)?;
    let title = "Declare the symbols of this section".to_owned();
    Some(Action::new(title, vec![stretch.change(edit.span, &edit.text)?]))
}

fn settling(stretch: &Stretch<'_>, offset: usize) -> Option<Action> {
    let Settling { edit, .. } =
        stretch.analysis.settling(&at_sign(stretch, offset)?.1).filter(|own| own.is_complete)?;
    let title = "Declare the symbols of this equation".to_owned();
    Some(Action::new(title, vec![stretch.change(edit.span, &edit.text)?]))
}

fn conversions(stretch: &Stretch<'_>, offset: usize) -> Option<Vec<Action>> {
    let actions = stretch.analysis.restatements(offset).into_iter().filter_map(|new| {
        let title = format!("Convert to {}{}", new.label, if new.is_rounded { " (rounded)" } else { "" });
        Some(Action::new(title, vec![stretch.change(new.span, &new.text)?]))
    });
    Some(actions.collect())
}

impl OpenFile<'_> {
    /// What can be done at `span`. `faults` are the diagnostics that are shown around it.
    pub fn actions(&self, span: Span, faults: &[Diagnostic]) -> Vec<Action> {
        let here = || faults.iter().filter(|fault| fault.span.meets(span));
        let fixes: Vec<Action> = here().flat_map(fixes).collect();
        // An update of one value is the fix of that value again.
        let is_new = |update: &Action| update.changes.len() != 1 || fixes.is_empty();
        let update = self.read_stretch(span.start, update).filter(is_new);
        let silences = here().take(MOST_SILENCED).filter_map(|fault| self.silence(fault));
        let conversions = self.read_stretch(span.start, conversions).unwrap_or_default();
        // A fault's first place may be a fraction or a bracket, and no symbol.
        let around = here()
            .filter(|fault| fault.code == Code::StepDimension)
            .fold(span, |all, fault| all.to(fault.span));
        let declaration = self
            .is_prose()
            .then(|| self.read_stretch(span.start, |stretch, _| declaration(stretch, stretch.part(around))));
        update
            .into_iter()
            .chain(fixes)
            .chain(silences)
            .chain(conversions)
            .chain(self.is_prose().then(|| self.read_stretch(span.start, settling)).flatten())
            .chain(declaration.flatten())
            .collect()
    }

    /// Only an author's own text is offered one: a comment would change a reply.
    fn silence(&self, fault: &Diagnostic) -> Option<Action> {
        if !self.is_prose() || !fault.code.can_be_ignored() {
            return None;
        }
        self.read_stretch(fault.span.start, |stretch, _| {
            let (span, text) =
                stretch.analysis.silences(&[(stretch.part(fault.span), vec![fault.code])]).pop()?;
            let title = format!("Ignore {} on this line", fault.code.as_str());
            Some(Action::new(title, vec![stretch.change(span, &text)?]).fixing(fault))
        })
    }
}
