//! Where a box or a marker may stand, told from raw bytes so that the rest of a reply need not be lexed.

/// Each cue, and where in it its two rarest bytes are. A new marker must hold one.
#[rustfmt::skip]
const CUES: [(&str, usize); 14] = [
    ("oxed", 0), ("fbox", 2), ("bbox", 2), ("framebox", 6), ("nswer", 1), ("NSWER", 1), ("####", 0), ("Ans", 0), ("ANS", 0),
    ("esult", 2), ("ESULT", 2), ("<final", 0), ("答", 0), ("A:", 0),
];
/// The only words that may follow a marker's "answer".
pub(super) const LINKS: &[&str] =
    &["is", "are", "was", "equals", "comes", "would", "will", "must", "should", "in", "to", "for"];
/// How many bytes of letters and markup may lie between the start of `final result` and its cue.
const LONGEST_LEAD: usize = 24;
/// How many places are tested before any is looked at.
const BLOCK: usize = 256;

/// It does not branch, so that the compiler can test many places at once.
fn is_rare_pair(first: u8, next: u8) -> bool {
    let is_of = |(cue, at): (&str, usize)| (first == cue.as_bytes()[at]) & (next == cue.as_bytes()[at + 1]);
    CUES.into_iter().fold(false, |found, cue| found | is_of(cue))
}

/// The start of the cue whose rare bytes are at `pair`.
fn cue_around(text: &[u8], pair: usize) -> Option<usize> {
    let start =
        CUES.iter().filter(|(cue, at)| cue.as_bytes()[*at] == text[pair]).find_map(|&(cue, at)| {
            pair.checked_sub(at).filter(|&start| text[start..].starts_with(cue.as_bytes()))
        })?;
    // Only a final result is a marker, and `<result>`.
    let lead = &text[start.saturating_sub(LONGEST_LEAD)..start];
    let is_final = || lead.contains(&b'<') || lead.windows(4).any(|word| word.eq_ignore_ascii_case(b"inal"));
    let is_unlinked = text[start..].strip_prefix(b"nswer").is_some_and(|rest| match rest {
        [b' ', rest @ ..] if rest.first().is_some_and(u8::is_ascii_lowercase) => {
            let length = rest.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
            !LINKS.iter().any(|link| link.as_bytes() == &rest[..length])
        }
        rest => matches!(rest, [b',' | b'.' | b'e' | b'i', ..]),
    });
    (!is_unlinked && (!text[start].eq_ignore_ascii_case(&b'e') || is_final())).then_some(start)
}

pub(super) fn last_cue(text: &[u8]) -> Option<usize> {
    (1..=text.len()).rev().step_by(BLOCK).find_map(|end| {
        let (start, mut flags) = (end.saturating_sub(BLOCK), [0; BLOCK]);
        for ((flag, &first), &next) in flags.iter_mut().zip(&text[start..end]).zip(&text[start + 1..]) {
            *flag = u8::from(is_rare_pair(first, next));
        }
        memchr::memrchr_iter(1, &flags).find_map(|at| cue_around(text, start + at))
    })
}
