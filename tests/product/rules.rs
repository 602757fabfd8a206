//! The page of each code: in the command, in the manual and in the editor. And the schemas, which name the codes too.

use dimgrade_core::internal::{CODES, CodeExt};
use expect_test::expect_file;
use lsp_types::Url;
use serde_json::json;

use crate::client::{Client, at};
use crate::folder::{Folder, repository};

#[test]
fn the_manual_has_the_pages_that_the_command_prints() {
    let folder = Folder::with(&[]);
    let pages = CODES.map(|code| format!("\n#{}", folder.run(&["explain", code.as_str()]).out)).concat();
    let opening = "# Rules\n\nEach finding has one of these codes. `dimgrade explain CODE` prints the same text. \
        [`[severity]`](settings.md#diagnostics) sets how much a code\nmatters, and a [comment](documents.md#silencing) silences it in one place.\n";
    expect_file![repository().join("docs/rules.md")].assert_eq(&format!("{opening}{pages}"));
}

#[test]
fn the_example_on_each_page_gets_its_code() {
    for code in CODES {
        let page = code.page();
        let (language, example) = page.split("```").nth(1).unwrap().split_once('\n').unwrap();
        let name = if language == "toml" { "a.problem.toml" } else { "a.md" };
        let rows = Folder::with(&[(name, example)]).run(&["check", "--json", name]).rows();
        assert_eq!(rows.iter().map(|row| &row["code"]).collect::<Vec<_>>(), [code.as_str()], "{example}");
    }
}

#[test]
fn a_misspelt_code_is_refused_with_the_right_one() {
    let ran = Folder::with(&[]).run(&["explain", "step_valeu"]);
    assert_eq!(
        (ran.status, ran.err.as_str()),
        (2, "error: `step_valeu` is not a code; did you mean `step_value`?\n")
    );
}

#[test]
fn the_editor_reaches_the_page_from_a_diagnostic() {
    let folder = Folder::with(&[]);
    let capabilities = json!({
        "textDocument": { "publishDiagnostics": { "codeDescriptionSupport": true } },
        "window": { "showDocument": { "support": true } },
    });
    let mut client = Client::start_with(&folder, json!({ "capabilities": capabilities }));
    let document =
        json!({ "uri": client.uri("a.md"), "languageId": "markdown", "version": 1, "text": "12 × 12 = 145" });
    client.notify("textDocument/didOpen", json!({ "textDocument": document }));
    let shown =
        client.next(|message| message["params"]["diagnostics"][0].is_object())["params"]["diagnostics"]
            .clone();
    let link = &shown[0]["codeDescription"]["href"];
    let page = std::fs::read_to_string(Url::parse(link.as_str().unwrap()).unwrap().to_file_path().unwrap());
    assert_eq!(page.unwrap(), folder.run(&["explain", "step_value"]).out);

    let range = json!({ "start": at(0, 11), "end": at(0, 11) });
    let params = json!({ "textDocument": { "uri": client.uri("a.md") }, "range": range, "context": { "diagnostics": shown } });
    let actions = client.request("textDocument/codeAction", params);
    let action = actions.as_array().unwrap().iter().find(|own| own["title"] == "Explain step_value").unwrap();
    client.run(action["command"].as_str().unwrap(), action["arguments"].clone());
    assert_eq!(&client.next_call("window/showDocument")["uri"], link);
}

#[test]
fn the_published_schemas_are_those_that_the_command_prints() {
    for kind in ["settings", "problems"] {
        let printed = Folder::with(&[]).run(&["schema", kind]).out;
        expect_file![repository().join(format!("docs/schemas/{kind}-schema.json"))].assert_eq(&printed);
    }
}
