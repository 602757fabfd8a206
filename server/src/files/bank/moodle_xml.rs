//! Moodle XML.

use dimgrade_core::internal::{BankRules, UnitPenalty};
use roxmltree::{Document, Node};

use super::html::words_of;
use super::{Item, Numerical, Question, within};

/// What Moodle assumes where a bank does not say.
const DEFAULT_UNIT_PENALTY: f64 = 0.1;

/// The text at a path of elements, or nothing.
fn at<'d>(node: Node<'d, '_>, path: &[&str]) -> &'d str {
    let found =
        path.iter().try_fold(node, |node, name| node.children().find(|child| child.has_tag_name(*name)));
    found.and_then(|node| node.text()).unwrap_or_default().trim()
}

fn numerical(question: Node<'_, '_>) -> Numerical {
    // The answer `*` stands for every other reply.
    let all = question.children().filter(|child| child.has_tag_name("answer"));
    let (others, answers): (Vec<_>, Vec<_>) = all.partition(|answer| at(*answer, &["text"]) == "*");
    let item = |answer: Node<'_, '_>| Item {
        value: within(at(answer, &["text"]), at(answer, &["tolerance"])),
        percent: answer.attribute("fraction").and_then(|percent| percent.trim().parse().ok()).unwrap_or(0.0),
        feedback: words_of(at(answer, &["feedback", "text"])).text,
    };
    let name = [at(question, &["idnumber"]), at(question, &["name", "text"])]
        .into_iter()
        .find(|name| !name.is_empty());
    let otherwise = others.into_iter().map(item).next().map(|other| (other.percent / 100.0, other.feedback));
    Numerical {
        name: name.unwrap_or_default().to_owned(),
        wording: words_of(at(question, &["questiontext", "text"])),
        items: answers.into_iter().map(item).collect(),
        feedback: words_of(at(question, &["generalfeedback", "text"])).text,
        points: Some(at(question, &["defaultgrade"]).to_owned()),
        rules: BankRules { otherwise, ..unit_rules(question) },
    }
}

fn unit_rules(question: Node<'_, '_>) -> BankRules {
    let listed =
        question.children().filter(|child| child.has_tag_name("units")).flat_map(|units| units.children());
    let unit = |unit: Node<'_, '_>| {
        let multiplier = at(unit, &["multiplier"]).parse().unwrap_or(1.0);
        Some((at(unit, &["unit_name"]).to_owned(), multiplier))
            .filter(|(name, _)| !name.is_empty() && multiplier != 0.0)
    };
    let share = at(question, &["unitpenalty"]).parse().unwrap_or(DEFAULT_UNIT_PENALTY);
    let penalty = match at(question, &["unitgradingtype"]) {
        "1" => UnitPenalty::OfAnswer(share),
        "2" => UnitPenalty::OfQuestion(share),
        _ => UnitPenalty::Nothing,
    };
    BankRules { units: listed.filter_map(unit).collect(), penalty, otherwise: None }
}

pub(super) fn questions(text: &str) -> Result<Vec<Question>, String> {
    let document = Document::parse(text)
        .map_err(|error| format!("{}: this is not valid XML: {error}", error.pos().row))?;
    let read = |question: Node<'_, '_>| {
        let read = match question.attribute("type").unwrap_or("with no type") {
            "category" => return None,
            "numerical" => Ok(numerical(question)),
            other => Err(other.to_owned()),
        };
        Some((question.range().start, read))
    };
    Ok(document
        .root_element()
        .children()
        .filter(|child| child.has_tag_name("question"))
        .filter_map(read)
        .collect())
}
