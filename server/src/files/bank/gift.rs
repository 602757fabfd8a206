//! GIFT, Moodle's format for questions in plain text.

use dimgrade_core::internal::BankRules;

use super::html::{Words, words_of};
use super::{Item, Numerical, Question, number, within};

/// The text before and after the first `mark` that no backslash escapes.
fn cut<'t>(text: &'t str, mark: &str) -> Option<(&'t str, &'t str)> {
    let is_bare = |&at: &usize| text[..at].bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 0;
    let at = text.match_indices(mark).map(|(at, _)| at).find(is_bare)?;
    Some((&text[..at], &text[at + mark.len()..]))
}

fn before<'t>(text: &'t str, mark: &str) -> &'t str {
    cut(text, mark).map_or(text, |(before, _)| before)
}

fn words(text: &str) -> Words {
    let formats = ["[html]", "[moodle]", "[plain]", "[markdown]"];
    let text = formats.iter().find_map(|format| text.trim_start().strip_prefix(format)).unwrap_or(text);
    let (mut plain, mut characters) = (String::new(), text.chars().peekable());
    while let Some(c) = characters.next() {
        let escaped = characters.next_if(|&next| c == '\\' && r"~=#{}:\n".contains(next));
        plain.push(escaped.map_or(c, |escaped| if escaped == 'n' { ' ' } else { escaped }));
    }
    words_of(&plain)
}

/// `%50%14:1#Close.` or `13..15`
fn item(text: &str) -> Item {
    let (answer, feedback) = cut(text, "#").unwrap_or((text, ""));
    let weighted = answer.trim().strip_prefix('%').and_then(|rest| rest.split_once('%'));
    let (percent, answer) =
        weighted.and_then(|(percent, rest)| Some((percent.parse().ok()?, rest))).unwrap_or((100.0, answer));
    let value = match (answer.split_once(".."), answer.split_once(':')) {
        (Some((least, most)), _) => format!("{} to {}", number(least), number(most)),
        (_, Some((value, tolerance))) => within(value, tolerance),
        _ => within(answer, ""),
    };
    Item { value, percent, feedback: words(feedback).text }
}

fn kind_of(answers: &str) -> &'static str {
    match before(answers, "#").trim() {
        "" => "essay",
        "T" | "F" | "TRUE" | "FALSE" => "truefalse",
        _ if cut(answers, "~").is_some() => "multichoice",
        _ if answers.contains("->") => "matching",
        _ => "shortanswer",
    }
}

/// Moodle keeps the ID number in a comment, as `[id:G1]`.
fn id_number(comment: &str) -> Option<String> {
    Some(cut(comment.split_once("[id:")?.1, "]")?.0.trim().replace(r"\]", "]"))
}

fn question(text: &str, id: Option<String>) -> Result<Numerical, String> {
    let (name, text) = text.strip_prefix("::").and_then(|rest| cut(rest, "::")).unwrap_or(("", text));
    let (lead, rest) = cut(text, "{").ok_or("description")?;
    let (answers, tail) = cut(rest, "}").ok_or("with no closing `}`")?;
    let (answers, feedback) = cut(answers, "####").unwrap_or((answers, ""));
    let numbers = answers.trim().strip_prefix('#').ok_or(kind_of(answers.trim()))?;
    // What follows a `~` is about every other reply.
    let after_tilde = cut(numbers, "~").map(|(_, other)| Item { percent: 0.0, ..item(other) });
    let mut rest = Some(before(numbers, "~"));
    let items = std::iter::from_fn(|| {
        let text = rest.take()?;
        Some(cut(text, "=").inspect(|(_, after)| rest = Some(after)).map_or(text, |(own, _)| own))
    });
    // So is the answer `*`.
    let (others, items): (Vec<Item>, _) =
        items.filter(|text| !text.trim().is_empty()).map(item).partition(|item| item.value == "*");
    let otherwise =
        others.into_iter().chain(after_tilde).next().map(|other| (other.percent / 100.0, other.feedback));
    let gap = if tail.trim().is_empty() { "" } else { "_____" };
    Ok(Numerical {
        name: id.unwrap_or_else(|| words(name).text),
        wording: words(&[lead, gap, tail].concat()),
        items,
        feedback: words(feedback).text,
        rules: BankRules { otherwise, ..BankRules::default() },
        points: None,
    })
}

/// A blank line ends each question.
pub(super) fn questions(text: &str) -> Vec<Question> {
    let (mut found, mut open, mut offset) = (Vec::new(), None::<(usize, String)>, 0);
    let mut id = None;
    for line in text.split_inclusive(if text.contains('\n') { '\n' } else { '\r' }).chain([""]) {
        match line.trim() {
            "" => {
                let id = id.take();
                found.extend(open.take().map(|(start, text)| (start, question(text.trim(), id))));
            }
            comment if comment.starts_with("//") => id = id.or_else(|| id_number(comment)),
            remark if remark.starts_with("$CATEGORY:") => {}
            _ => open.get_or_insert((offset, String::new())).1.push_str(line),
        }
        offset += line.len();
    }
    found
}
