//! JSON schemas of the settings and of problem files, for editors that know nothing of dimgrade.

use serde_json::{Map, Value, json};

use super::field_names::{Field, PROBLEM, PROJECT, RARE, SETTINGS, Shape, TABLES, UNITS};
use crate::settings::SEVERITIES;
use crate::{Code, Verdict};

/// The latest that editors of TOML all know.
const DRAFT: &str = "http://json-schema.org/draft-07/schema#";

fn closed(properties: impl IntoIterator<Item = (&'static str, Value)>) -> Value {
    let properties: Map<String, Value> =
        properties.into_iter().map(|(name, own)| (name.to_owned(), own)).collect();
    json!({ "type": "object", "properties": properties, "additionalProperties": false })
}

fn schema(shape: Shape) -> Value {
    let scalar = json!({ "type": ["string", "number"] });
    let one_or_more = |item: &Value| json!({ "anyOf": [item, { "type": "array", "items": item }] });
    match shape {
        Shape::Scalar => scalar,
        Shape::Scalars => one_or_more(&scalar),
        Shape::Amount => json!({ "type": ["number", "string"], "minimum": 0 }),
        Shape::Truth => json!({ "type": "boolean" }),
        Shape::Choice(choices) => json!({ "enum": choices }),
        Shape::Key => one_or_more(&json!({
            "type": ["string", "number", "object"],
            "properties": { "value": scalar, "score": scalar, "feedback": { "type": "string" } },
            "required": ["value"],
        })),
        Shape::Units => json!({ "type": "object", "additionalProperties": scalar }),
        Shape::Shares => {
            let lesser = Verdict::ALL.into_iter().filter(|verdict| *verdict != Verdict::Correct);
            let shares = closed(
                lesser.map(|own| (own.as_str(), json!({ "type": "number", "minimum": 0, "maximum": 1 }))),
            );
            json!({ "anyOf": [shares, { "type": "string" }] })
        }
        Shape::Severities => {
            let names: Vec<&str> = SEVERITIES.iter().map(|(name, _)| *name).collect();
            closed(
                Code::ALL
                    .map(|code| (code.as_str(), json!({ "description": code.summary(), "enum": names }))),
            )
        }
    }
}

fn described(field: &Field) -> (&'static str, Value) {
    let mut own = schema(field.shape);
    own["description"] = field.meaning.into();
    (field.name, own)
}

/// That of a `dimgrade.toml`.
pub fn settings_schema() -> Value {
    let mut own = closed(SETTINGS.iter().chain(PROJECT).chain([&UNITS]).chain(TABLES).map(described));
    (own["$schema"], own["title"]) = (DRAFT.into(), "dimgrade settings".into());
    own
}

/// That of one problem, of `[[problem]]` tables under the fields that they share, or of a list of problems.
pub fn problems_schema() -> Value {
    let mut fields = closed(PROBLEM.iter().chain(RARE).chain(SETTINGS).chain([&UNITS]).map(described));
    // A data set may have any others, and its `units` and `symbols` may be columns of text.
    fields["additionalProperties"] = true.into();
    for name in ["units", "symbols"] {
        fields["properties"][name]["type"] = json!(["object", "string", "array"]);
    }
    let any = json!({ "$ref": "#/definitions/fields" });
    let tables = json!({ "type": "array", "items": any });
    json!({
        "$schema": DRAFT,
        "title": "dimgrade problems",
        "definitions": { "fields": fields, "problem": { "allOf": [any], "required": ["answer"] } },
        "anyOf": [
            { "$ref": "#/definitions/problem" },
            { "allOf": [any], "properties": { "problem": tables }, "required": ["problem"] },
            { "type": "array", "items": { "$ref": "#/definitions/problem" } },
        ],
    })
}
