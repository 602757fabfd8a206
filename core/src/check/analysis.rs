//! A document under its settings and its habits: the one thing that every feature reads.

use super::inheritance::Linked;
use super::memo::{Joined, Work};
use super::on_purpose::is_near_talk_of_mistakes;
use super::scopes::{Scope, scopes};
use super::{Manuscript, Memo, Source};
use crate::model::working::{Definition, Worksheet};
use crate::model::{Certainty, Finding, Ground};
use crate::read::Passage;
use crate::read::chains::chains;
use crate::read::silences::{Silence, Silences};
use crate::record::Lines;
use crate::rules::step_dimension::{self, Elsewhere};
use crate::rules::{self, ignore_unused};
use crate::syntax::{Block, BlockKind, Document, Edit, applied};
use crate::units::Notation;
use crate::{Code, Diagnostic, Settings, Severity, Span};

/// Past this many in one text, the worst are kept.
const MOST_FAULTS: usize = 1200;

/// One text of a manuscript, ready to be asked about.
pub struct Analysis<'d> {
    pub(crate) manuscript: &'d Manuscript<'d>,
    /// Its index there.
    pub(crate) text: usize,
    pub(crate) document: &'d Document<'d>,
    pub(crate) settings: &'d Settings,
    pub(crate) notation: &'d Notation,
}

impl Analysis<'_> {
    /// What `read` makes of a text with no file around it.
    pub(crate) fn of_plain<T>(text: &str, settings: &Settings, read: impl FnOnce(&Analysis<'_>) -> T) -> T {
        read(&Manuscript::new([&Document::plain(text)], settings, &Memo::default()).analysis(0))
    }

    /// What `read` makes of the document as `edits`, which are in order, would leave it.
    pub(crate) fn after<T>(&self, edits: &[Edit], read: impl FnOnce(&Analysis<'_>) -> T) -> T {
        let text = applied(self.document.source, edits.iter().map(|edit| (edit.span, edit.text.as_str())));
        read(&self.manuscript.revised(self.text, &self.document.revised(&text)).analysis(self.text))
    }

    pub(crate) fn passage(&self, block: &Block) -> Passage<'_> {
        Passage::read(
            self.document,
            block,
            self.notation,
            self.manuscript.habits.units,
            self.manuscript.words(),
        )
    }

    pub(crate) fn passage_at(&self, offset: usize) -> Option<Passage<'_>> {
        Some(self.passage(&self.document.blocks()[self.document.block_at(offset)?]))
    }

    /// The blocks of text and the tables that meet `span`.
    pub(crate) fn blocks_in(&self, span: Span) -> impl Iterator<Item = &Block> {
        let from = self.document.block_at(span.start.saturating_sub(1)).unwrap_or(0);
        let blocks =
            self.document.blocks()[from..].iter().take_while(move |block| block.span.start <= span.end);
        blocks.filter(|block| block.kind != BlockKind::Code && self.manuscript.habits.overgrown.is_none())
    }

    /// Every fault that no comment silences. Where the text `is_graded`, every ambiguous unit is an error.
    pub fn diagnostics(&self, is_graded: bool) -> Vec<Diagnostic> {
        let (scopes, refusals) = (self.scopes(), self.document.refusals(self.manuscript.habits.overgrown));
        let (markup, paragraphs) =
            (self.document.markup, scopes.iter().map(|scope| scope.blocks.len()).sum::<usize>());
        tracing::debug!(?markup, paragraphs, scopes = scopes.len(), decimal = ?self.notation.decimal, "read");
        let whole = Span::new(0, self.document.source.len());
        let mut found =
            self.unsilenced([refusals, self.faults(&scopes, whole, is_graded)].concat(), whole, is_graded);
        if found.len() > MOST_FAULTS {
            found.sort_by_key(|fault| std::cmp::Reverse(fault.severity));
            found.truncate(MOST_FAULTS);
        }
        found
    }

    /// Those of the scopes that meet `span`.
    pub fn diagnostics_near(&self, span: Span, is_graded: bool) -> Vec<Diagnostic> {
        // Whether a comment there is needed shows on the line that it is for.
        let silences = Silences::of(self.document);
        let here = silences.all().filter(|own| !own.is_stretch && own.comment.meets(span));
        let span = here.fold(span, |all, own| all.to(own.reach));
        let scopes: Vec<Scope> = self.scopes_in(span).collect();
        let blocks = scopes.iter().flat_map(|scope| &scope.blocks);
        let reach = blocks.map(|&index| self.document.blocks()[index].span).fold(span, Span::to);
        self.unsilenced(self.faults(&scopes, reach, is_graded), span, is_graded)
    }

    /// Those of the values in `scopes`, and of the formulas and the declarations that meet `span`.
    pub(super) fn faults(&self, scopes: &[Scope], span: Span, is_graded: bool) -> Vec<Diagnostic> {
        let memo = self.manuscript.memo;
        let alone = memo.works(self, is_graded, scopes.iter().map(|scope| (scope, &[][..])));
        let inherited: Vec<_> =
            scopes.iter().zip(&alone).map(|(scope, work)| self.inherited(scope, &work.wants)).collect();
        let works = match inherited.iter().all(Vec::is_empty) {
            true => alone,
            false => memo.works(self, is_graded, scopes.iter().zip(inherited.iter().map(Vec::as_slice))),
        };
        let (mut faults, mut verified) = (Vec::new(), Vec::new());
        for (scope, work) in
            scopes.iter().zip(works).filter(|(_, work)| work.faults.len() + work.verified.len() > 0)
        {
            let joined = Joined::of(self.document, scope);
            faults.extend(work.faults.iter().map(|fault| fault.clone().moved(|span| joined.outside(span))));
            verified.extend(work.verified.iter().map(|&span| joined.outside(span)));
        }
        verified.sort_unstable();
        let is_verified = |equation: Span| {
            verified
                .get(verified.partition_point(|own| own.end <= equation.start))
                .is_some_and(|own| own.overlaps(equation))
        };
        let mut findings = self.manuscript.model().findings(self.text);
        findings.retain(|finding| finding.equation.span.meets(span) && !is_verified(finding.equation.span));
        if self.manuscript.question.is_none() {
            let may_be_on_purpose = |span: Span| is_near_talk_of_mistakes(self.document.source, span);
            for fault in
                faults.iter_mut().filter(|own| own.code.is_of_working() && may_be_on_purpose(own.span))
            {
                fault.severity = Severity::Hint;
            }
            for finding in
                findings.iter_mut().filter(|own| !own.is_declared() && may_be_on_purpose(own.equation.span))
            {
                finding.certainty = finding.certainty.min(Certainty::Likely);
            }
        }
        let declared = self.manuscript.faulty_declarations(self.text).filter(|fault| fault.span.meets(span));
        self.merged(faults, findings).into_iter().chain(declared).collect()
    }

    /// One slip gives one fault, though it may upset both a formula and its values.
    fn merged(&self, mut faults: Vec<Diagnostic>, mut findings: Vec<Finding>) -> Vec<Diagnostic> {
        findings.sort_by_key(|finding| (finding.equation.span, std::cmp::Reverse(finding.certainty)));
        findings.dedup_by_key(|finding| finding.equation.span);
        findings.iter().for_each(|finding| self.log(finding));
        let mut is_explained = vec![false; findings.len()];
        faults.retain_mut(|fault| {
            let at = findings.partition_point(|finding| finding.equation.span.end <= fault.span.start);
            let Some(finding) = findings
                .get(at)
                .filter(|own| own.equation.span.overlaps(fault.span) && fault.code.is_of_working())
            else {
                return true;
            };
            let is_in_formula = finding.repair.is_some() && fault.fixes.is_empty();
            let stays = finding.certainty < Certainty::Sure
                || match fault.code {
                    Code::StepDimension => {
                        !is_in_formula
                            && (fault.severity > Severity::Hint || finding.term.0.overlaps(fault.span))
                    }
                    Code::StepValue | Code::StepAlgebra => false,
                    _ => fault.severity > Severity::Hint,
                };
            if stays && finding.certainty == Certainty::Sure {
                fault.severity = Severity::Warning;
            }
            is_explained[at] |= stays;
            stays
        });
        let unexplained = findings.iter().zip(is_explained).filter(|(_, is_explained)| !is_explained);
        faults.extend(unexplained.filter_map(|(finding, _)| {
            step_dimension::of_formula(finding, self.document.source, self.declared_elsewhere(finding))
        }));
        faults
    }

    /// The first of its symbols that another file declares, where no mark in this text can show that.
    fn declared_elsewhere<'f>(&'f self, finding: &'f Finding) -> Option<Elsewhere<'f>> {
        finding.symbols.iter().filter(|own| own.reason.ground == Ground::Declared).find_map(|own| {
            let place = own.reason.place?;
            let Source::File(file) = self.manuscript.source(place.text) else { return None };
            let line = Lines::new(&file.text[..place.span.start]).line(place.span.start);
            Some(Elsewhere { symbol: &own.name, file: &file.name, line })
        })
    }

    fn log(&self, Finding { term: (term, _), certainty, signs, .. }: &Finding) {
        let line = || 1 + self.document.source[..term.start].matches('\n').count();
        tracing::trace!(text = self.text, line = line(), "suspect {certainty:?}{signs}");
    }

    pub(super) fn scopes(&self) -> Vec<Scope> {
        if self.manuscript.habits.overgrown.is_some() {
            return Vec::new();
        }
        scopes(self.document, self.manuscript.question.is_some())
    }

    pub(super) fn scopes_in(&self, span: Span) -> impl Iterator<Item = Scope> {
        let meets = move |&index: &usize| {
            let block = self.document.blocks()[index].span;
            block.start <= span.end && span.start <= block.end
        };
        self.scopes().into_iter().filter(move |scope| scope.blocks.iter().any(meets))
    }

    pub(super) fn passages(&self, blocks: impl IntoIterator<Item = usize>) -> Vec<Passage<'_>> {
        blocks.into_iter().map(|index| self.passage(&self.document.blocks()[index])).collect()
    }

    /// What the working of a scope starts from.
    pub(super) fn worksheet(&self, scope: &Scope, inherited: &[Definition]) -> Worksheet {
        let of_question = |analysis: &Analysis<'_>| {
            let passages = analysis.passages(0..analysis.document.blocks().len());
            Worksheet::default().read(&passages, &chains(&passages)).into_question()
        };
        match self.manuscript.question {
            Some(question) => Self::of_plain(&question(), self.settings, of_question),
            None => Worksheet::inheriting(inherited, scope.is_example),
        }
    }

    /// The blocks of the scope at `offset`, and its working.
    pub(crate) fn working_at(&self, offset: usize) -> Option<(Vec<Passage<'_>>, Worksheet)> {
        Some(self.working_in(&self.scopes_in(Span::new(offset, offset)).last()?))
    }

    /// The same for all the sections that hang together with it.
    pub(crate) fn linked_working_at(&self, offset: usize) -> Option<(Vec<Passage<'_>>, Worksheet, Linked)> {
        let (scope, starts) = self.linked(self.scopes_in(Span::new(offset, offset)).last()?);
        let (passages, sheet) = self.working_in(&scope);
        Some((passages, sheet, Linked { starts, bequeathed: self.bequeathed(&scope) }))
    }

    /// Only their working, which needs no search of the later texts.
    pub(crate) fn linked_sheet_at(&self, offset: usize) -> Option<Worksheet> {
        let (scope, _) = self.linked(self.scopes_in(Span::new(offset, offset)).last()?);
        Some(self.working_in(&scope).1)
    }

    fn working_in(&self, scope: &Scope) -> (Vec<Passage<'_>>, Worksheet) {
        let passages = self.passages(scope.blocks.iter().copied());
        let chains = chains(&passages);
        let alone = self.worksheet(scope, &[]).read(&passages, &chains);
        let inherited = self.inherited(scope, &alone.wants);
        let sheet = if inherited.is_empty() {
            alone
        } else {
            self.worksheet(scope, &inherited).read(&passages, &chains)
        };
        drop(chains);
        (passages, sheet)
    }

    pub(super) fn work(&self, scope: &Scope, inherited: &[Definition], is_graded: bool) -> Work {
        let (passages, joined) =
            (self.passages(scope.blocks.iter().copied()), Joined::of(self.document, scope));
        self.manuscript.memo.keep_notes(self, scope, &passages);
        let chains = chains(&passages);
        let sheet = self.worksheet(scope, inherited).read(&passages, &chains);
        let faults = rules::faults(&passages, &chains, &sheet, is_graded);
        Work {
            faults: faults.into_iter().map(|fault| fault.moved(|span| joined.inside(span))).collect(),
            verified: sheet.verified.iter().map(|&span| joined.inside(span)).collect(),
            wants: sheet.wants,
            definitions: sheet.definitions,
        }
    }

    /// `found` has all the faults in `reach`.
    fn unsilenced(&self, found: Vec<Diagnostic>, reach: Span, is_graded: bool) -> Vec<Diagnostic> {
        // A comment in a question may be meant for a fault of its problem, and one in a reply is not ours to mend.
        let is_judged = |own: &Silence| {
            !is_graded && self.manuscript.habits.overgrown.is_none() && reach.to(own.reach) == reach
        };
        let mut found = ignore_unused::unsilenced(found, self.document, is_judged);
        let is_settled =
            |fault: &mut Diagnostic| self.settings.fits_ambiguous() && fault.code == Code::UnitAmbiguous;
        for fault in found.extract_if(.., is_settled) {
            tracing::debug!(fault.message, "`ambiguous = \"fit\"` settles this");
        }
        found
    }
}
