//! The logs of other tools, and where each keeps what.

use crate::Diagnostic;
use crate::record::{Format, Node, Record};

/// The layout of one tool's rows. Of several paths, the first that a row has counts.
pub(super) struct Tool {
    /// The fields that identify it.
    pub marks: &'static [&'static str],
    pub id: &'static [&'static str],
    /// Whether that counts from 0 in each of the files that a run is split into.
    pub is_sharded: bool,
    /// The prompt, for a tool that has nothing else to tell the rollouts of one problem by.
    pub prompt: &'static [&'static str],
    /// What a sample is known by in every log that holds it.
    pub uuid: &'static [&'static str],
    pub reply: &'static [&'static str],
    /// The table with the data set's own fields, which may be a problem's.
    pub data: &'static str,
    /// Whether a key in that table is put there for graders. Elsewhere it may be an option's index.
    pub trusts_data: bool,
    pub key: &'static [&'static str],
    /// Whether it defines a list of keys as alternatives.
    pub takes_any_key: bool,
    /// Only where it stands without worked examples.
    pub question: &'static [&'static str],
    pub model: &'static [&'static str],
    pub error: &'static [&'static str],
    /// Why the reply ended.
    pub ending: &'static [&'static str],
}

const NONE: Tool = Tool {
    marks: &[],
    id: &[],
    is_sharded: false,
    prompt: &[],
    uuid: &[],
    reply: &[],
    data: "",
    trusts_data: false,
    key: &[],
    takes_any_key: false,
    question: &[],
    model: &[],
    error: &[],
    ending: &[],
};

const VERL: Tool = Tool {
    marks: &["input", "output", "gts"],
    prompt: &["input"],
    reply: &["output"],
    key: &["gts.target", "gts.ground_truth", "gts"],
    ..NONE
};

const TOOLS: &[Tool] = &[
    // lm-evaluation-harness, `--log_samples`
    Tool {
        marks: &["doc_id", "resps"],
        id: &["doc.id", "doc_id"],
        reply: &["resps.0"],
        data: "doc",
        key: &["target"],
        ..NONE
    },
    // OpenAI's batch API, for the chat, completions and responses endpoints
    Tool {
        marks: &["custom_id", "response"],
        id: &["custom_id"],
        reply: &["response.body.choices", "response.body.output"],
        model: &["response.body.model"],
        error: &["error.message", "response.body.error.message"],
        ending: &["response.body.incomplete_details.reason"],
        ..NONE
    },
    // Anthropic's message batches
    Tool {
        marks: &["custom_id", "result"],
        id: &["custom_id"],
        reply: &["result.message"],
        model: &["result.message.model"],
        error: &["result.error.error.message", "result.error.message", "result.type"],
        ..NONE
    },
    // verifiers 0.1, `results.jsonl`
    Tool {
        marks: &["completion", "prompt"],
        id: &["info.id", "example_id", "id"],
        reply: &["completion"],
        data: "info",
        trusts_data: true,
        key: &["answer"],
        model: &["model"],
        error: &["error.error_chain_repr", "error.error", "error"],
        ending: &["is_truncated"],
        ..NONE
    },
    // verifiers 0.4, `traces.jsonl`
    Tool {
        marks: &["traces", "task"],
        id: &["task.data.id", "task.data.name", "task.data.idx"],
        reply: &["traces.-1.nodes"],
        data: "task.data",
        trusts_data: true,
        key: &["task.data.answer"],
        model: &["traces.-1.calls.0.model"],
        error: &["errors.0.message", "traces.-1.errors.0.message"],
        ending: &["traces.-1.stop_condition", "traces.-1.calls.-1.finish_reason"],
        ..NONE
    },
    // A sample of Inspect's. Its scorers read the completion, which older logs have only as a choice.
    Tool {
        marks: &["epoch", "target", "output"],
        id: &["id"],
        uuid: &["uuid"],
        reply: &["output.completion", "output.choices.0", "output.choices"],
        data: "metadata",
        key: &["target"],
        takes_any_key: true,
        question: &["input"],
        model: &["model", "output.model"],
        error: &["error.message"],
        ending: &["limit", "output.choices.0.stop_reason"],
        ..NONE
    },
    // OpenCompass, `predictions/`
    Tool {
        marks: &["origin_prompt", "prediction"],
        id: &["idx"],
        is_sharded: true,
        reply: &["prediction"],
        key: &["gold"],
        ..NONE
    },
    // verl's dumps, of which the older have no keys
    VERL,
    Tool { marks: &["input", "output", "score", "step"], ..VERL },
];

pub(super) fn tool_of(row: &Record<'_>) -> Option<&'static Tool> {
    if row.has("reply") {
        return None;
    }
    TOOLS.iter().find(|tool| tool.marks.iter().all(|mark| row.has(mark)))
}

/// Whether JSON has a row of one of these tools, however little of use that holds.
pub fn has_log_rows(text: &str) -> bool {
    Record::read_raw(text, Format::Json, &[]).iter().flatten().any(|row| tool_of(row).is_some())
}

/// The rows of a log that is one object. `None` if `whole` is no such log.
pub(super) fn rows_of<'a>(whole: &mut Record<'a>) -> Option<Vec<Result<Record<'a>, Diagnostic>>> {
    let with = |row: Node<'a>, name, value: Option<Node<'a>>| {
        let mut row = Record::from_node(row)?;
        value.into_iter().for_each(|value| row.set(name, value));
        Ok(row)
    };
    let is_inspects = whole.has("samples") || (whole.has("plan") && whole.has("status"));
    if let Some(run) = whole.get("eval").filter(|run| is_inspects && run.table().is_some()) {
        let (model, place) = (run.child("model").cloned(), whole.place());
        return Some(match whole.take("samples") {
            Some(Node::List(_, samples)) if !samples.is_empty() => {
                samples.into_iter().map(|sample| with(sample, "model", model.clone())).collect()
            }
            _ => vec![Err(Diagnostic::invalid(place, "this log of Inspect's holds no samples"))],
        });
    }
    // OpenCompass names each row by its index.
    whole.fields.first()?.node.child("origin_prompt")?;
    let rows = std::mem::take(&mut whole.fields).into_iter().map(|field| {
        let index = field.name_as_text();
        with(field.node, "idx", Some(Node::Scalar(index)))
    });
    Some(rows.collect())
}
