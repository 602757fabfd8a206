//! Comments that silence nothing.

use rustc_hash::FxHashSet;

use crate::read::silences::{Silence, Silences};
use crate::syntax::{Document, Markup};
use crate::wording::{quote, series};
use crate::{Code, Diagnostic, Span};

page! {
    /// Finds a `dimgrade: ignore` or `dimgrade: off` comment that silences nothing, and a code in one that does not exist.
    ///
    /// Such a comment is left over from a finding that has been mended. It would hide the next slip in its place.
    ///
    /// ```text
    /// v = 150 km / 2 h = 75 km/h <!-- dimgrade: ignore[step_value] -->
    /// ```
    ///
    /// Remove the comment, as `check --fix` does. To keep it, add `ignore_unused` to its codes.
}

/// The findings that no comment silences, and one for each comment that is judged and silences none.
pub(crate) fn unsilenced(
    mut found: Vec<Diagnostic>,
    document: &Document<'_>,
    is_judged: impl Fn(&Silence) -> bool,
) -> Vec<Diagnostic> {
    let (source, silences) = (document.source, Silences::of(document));
    let mut used: FxHashSet<(Span, &str)> = FxHashSet::default();
    found.retain(|fault| {
        let mut covering = silences.at(fault.span).filter(|own| own.names(fault.code, source)).peekable();
        let is_silenced =
            covering.peek().inspect(|_| tracing::debug!(fault.message, "a comment silences this")).is_some();
        used.extend(covering.flat_map(|own| [(own.comment, fault.code.as_str()), (own.comment, "")]));
        !is_silenced
    });
    let is_kept = |silence: &Silence| {
        silences.at(silence.comment).chain([silence]).any(|own| own.names(Code::IgnoreUnused, source))
    };
    let judged = silences.all().filter(|own| is_judged(own) && !is_kept(own));
    found.extend(judged.filter_map(|own| fault(own, document, |code| used.contains(&(own.comment, code)))));
    found
}

/// `is_used` takes a code, or nothing for any.
fn fault(silence: &Silence, document: &Document<'_>, is_used: impl Fn(&str) -> bool) -> Option<Diagnostic> {
    let source = document.source;
    let warning = |span, message| Diagnostic::warning(Code::IgnoreUnused, span, message);
    if let Some((span, message)) =
        silence.codes.iter().find_map(|&own| Some((own, Code::parse(own.of(source)).err()?)))
    {
        return Some(
            warning(span, message)
                .with_fixes(Code::near(span.of(source)).map(|near| near.as_str().to_owned())),
        );
    }
    if !is_used("") {
        let fault = warning(silence.comment, "this comment silences nothing; remove it".to_owned());
        // An `off` has its `on`, and one of them alone must not go.
        let Some((span, is_safe)) = (!silence.is_stretch).then(|| removal(silence, document)) else {
            return Some(fault);
        };
        return Some(fault.at(span).with_fixes([String::new()]).safe_if(is_safe && !silence.has_remark));
    }
    let (used, unused): (Vec<&str>, Vec<&str>) =
        silence.codes.iter().map(|code| code.of(source)).partition(|code| is_used(code));
    let list = silence.codes.first().filter(|_| !unused.is_empty())?.to(*silence.codes.last()?);
    let message = format!("there is no {} here to silence", series(unused.into_iter().map(quote), "or"));
    Some(warning(list, message).with_fixes([used.join(", ")]).safe_if(true))
}

/// What goes with a comment, and whether the text is surely set the same without that.
fn removal(Silence { comment, .. }: &Silence, document: &Document<'_>) -> (Span, bool) {
    let (source, line) = (document.source, document.line_at(comment.start));
    let (before, after) = (&source[line.start..comment.start], &source[comment.end..line.end]);
    let is_blank = |text: &str| text.trim_matches([' ', '\t', '>']).is_empty();
    if !is_blank(before) || !is_blank(after) {
        let gap = before.len() - before.trim_end_matches([' ', '\t']).len();
        // A `%` with no space before it also hides the end of its line.
        return (Span::new(comment.start - gap.min(1), comment.end), gap > 0 && !is_blank(before));
    }
    let next = |line: Span| {
        let ending = if source[line.end..].starts_with("\r\n") { 2 } else { 1 };
        document.line_at((line.end + ending).min(source.len()))
    };
    let below =
        Some(next(line)).filter(|below| below.start > line.start).unwrap_or(Span::new(line.end, line.end));
    let above = source[..line.start].trim_end_matches([' ', '\t', '>']);
    let above = above.strip_suffix("\r\n").or(above.strip_suffix(['\n', '\r'])).unwrap_or(above);
    let is_first = is_blank(above.rsplit(['\n', '\r']).next().unwrap_or_default());
    let is_last = is_blank(below.of(source));
    let end = if is_first && is_last { next(below).start.max(below.start) } else { below.start };
    // Elsewhere a comment on its own line may be all that parts two paragraphs.
    let parts_nothing = matches!(document.markup, Markup::Latex | Markup::Typst)
        || comment.of(source).starts_with('%')
        || is_first
        || is_last
        || below.of(source).trim_start_matches([' ', '>']).starts_with("$$");
    (Span::new(line.start, end), parts_nothing)
}
