//! What the server does with the files and settings around a document.

use lsp_types::Url;
use serde_json::json;

use crate::client::{Client, at};
use crate::editing::capable;
use crate::folder::{Folder, ROOF};

#[test]
fn a_lost_problem_says_where_it_was_looked_for() {
    let folder = Folder::with(&[]);
    let mut client = Client::start(&folder);
    client.open("runs/lost.reply.md", "3 kW");
    let error = client.grade("runs/lost.reply.md")[0]["error"].to_string();
    assert!(
        ["`lost`", "the reply's folder", "the workspace", "the built-in corpus"]
            .iter()
            .all(|part| error.contains(part)),
        "{error}"
    );
    assert_eq!(client.next_call("window/showMessage")["type"], 1);
}

#[test]
fn problems_are_found_in_any_root_and_by_an_untitled_reply() {
    let (folder, other) = (Folder::with(&[]), Folder::with(&[ROOF]));
    let mut client = Client::start(&folder);
    client.open("untitled:1", "problem: roof\n3960 W");
    assert!(client.grade("untitled:1")[0]["error"].is_string());
    let added = json!([{ "uri": Url::from_file_path(other.path("")).unwrap(), "name": "other" }]);
    client
        .notify("workspace/didChangeWorkspaceFolders", json!({ "event": { "added": added, "removed": [] } }));
    client.until("untitled:1", &["correct 1:0-6"]);
}

#[test]
fn settings_take_effect_whether_sent_asked_for_or_saved() {
    let folder = Folder::with(&[]);
    let mut client = Client::start_with(&folder, capable());
    let squiggle = ["number_unreadable 0:0-3"];
    assert_eq!(client.open("a.md", "3,6 kW"), squiggle);
    client.notify(
        "workspace/didChangeConfiguration",
        json!({ "settings": { "dimgrade": { "decimal": "comma" } } }),
    );
    client.until("a.md", &[]);
    client.settings = json!({ "decimal": "point" });
    client.notify("workspace/didChangeConfiguration", json!({ "settings": null }));
    client.until("a.md", &squiggle);
    folder.write("dimgrade.toml", "decimal = \"comma\"");
    client.notify(
        "workspace/didChangeWatchedFiles",
        json!({ "changes": [{ "uri": client.uri("dimgrade.toml"), "type": 1 }] }),
    );
    client.until("a.md", &[]);
    assert_eq!(
        client.next_call("client/registerCapability")["registrations"][0]["method"],
        "workspace/didChangeWatchedFiles"
    );

    client.notify(
        "workspace/didChangeConfiguration",
        json!({ "settings": { "dimgrade": { "region": "mars" } } }),
    );
    assert!(
        client.next_call("window/showMessage")["message"]
            .as_str()
            .unwrap()
            .contains("`region` must be `us` or `uk`")
    );
}

#[test]
fn changes_on_disk_are_seen_by_a_client_that_cannot_report_them() {
    let folder = Folder::with(&[("sets/roof.problem.toml", ROOF.1)]);
    let mut client = Client::start(&folder);
    client.open("roof.reply", "3,96 kW");
    client.grade("roof.reply");
    folder.write("dimgrade.toml", "decimal = \"comma\"");
    client.until("roof.reply", &["correct 0:0-7"]);
    folder.write("sets/roof.problem.toml", "answer = \"1 kW\"");
    client.until("roof.reply", &["numeric_off 0:0-7"]);
}

#[test]
fn grade_all_marks_files_that_are_not_open_and_reports_progress() {
    let rows = "id,reply\nroof,3 kWh\nroof,3960 W\n";
    let folder = Folder::with(&[
        ROOF,
        ("roof.reply.md", "1 W"),
        ("runs/b.csv", rows),
        ("other.json", "{\"reply\": \"hello\"}"),
    ]);
    let mut client = Client::start_with(&folder, capable());
    client.open("roof.reply.md", "3.96 kW");
    assert_eq!(client.run("dimgrade.gradeAll", json!([])).as_array().unwrap().len(), 2);
    client.until("roof.reply.md", &["correct 0:0-7"]);
    client.until("runs/b.csv", &["dimension_wrong 1:5-10"]);
    assert_eq!(
        client.next_call("window/showMessage")["message"],
        "2 of 3 replies are correct; 1 dimension_wrong"
    );
    assert_eq!(client.next_call("$/progress")["value"]["kind"], "begin");
    client.next(|message| message["params"]["value"]["kind"] == "end");
    assert_eq!(client.open("runs/b.csv", rows), ["dimension_wrong 1:5-10"]);
}

#[test]
fn a_built_in_problem_can_be_opened_and_leads_back() {
    let folder = Folder::with(&[("power_budget-121.reply.md", "3960 W")]);
    let mut client = Client::start(&folder);
    client.open("power_budget-121.reply.md", "3960 W");
    let uri =
        client.ask("definition", "power_budget-121.reply.md", at(0, 0))["uri"].as_str().unwrap().to_owned();
    let text = std::fs::read_to_string(Url::parse(&uri).unwrap().to_file_path().unwrap()).unwrap();
    assert!(text.contains("answer = \"3.96 kW\""), "{text}");
    assert!(client.open(&uri, &text.replace("3.96", "3.961")).is_empty());
    assert_eq!(client.ask("references", &uri, at(1, 0))[0]["uri"], client.uri("power_budget-121.reply.md"));
    assert!(client.grade("power_budget-121.reply.md")[0]["why"].as_str().unwrap().contains("`3.96 kW`"));
}

#[test]
fn a_new_reply_replaces_no_file_and_stays_in_the_folder() {
    let folder = Folder::with(&[("---a.reply.md", "mine")]);
    let mut client = Client::start_with(&folder, capable());
    client.open("set.problems.jsonl", "{\"id\":\"../a\",\"answer\":\"1 m\"}");
    let action = client.ask("codeAction", "set.problems.jsonl", at(0, 2))[0].clone();
    assert_eq!(action["title"], "New reply to `../a`");
    client.request("workspace/executeCommand", action["command"].clone());
    assert_eq!(client.next_call("window/showDocument")["uri"], client.uri("---a.2.reply.md"));
    assert_eq!(
        [folder.read("---a.reply.md"), folder.read("---a.2.reply.md")],
        ["mine", "problem: ../a\n\nFinal answer: "]
    );
}

#[test]
fn a_verdict_lasts_until_its_own_reply_changes() {
    let rows = "id,student,reply\nroof,S1,1 kWh\nroof,S2,2 kWh\n";
    let folder =
        Folder::with(&[ROOF, ("b.csv", rows), ("late.md", "problem: roof\n\n1 kW\n"), ("notes.md", "1 kW")]);
    let mut client = Client::start(&folder);
    assert_eq!(client.run("dimgrade.gradeAll", json!([])).as_array().unwrap().len(), 2);
    let both = ["dimension_wrong 1:8-13", "dimension_wrong 2:8-13"];
    let shown = client.until("b.csv", &both).to_string();
    assert!(shown.contains("S2, roof: dimension_wrong: "), "{shown}");

    assert_eq!(client.open("b.csv", rows), both);
    client.edit("b.csv", at(1, 8), at(1, 9), "5");
    client.until("b.csv", &both[1..]);
    // The edit was never saved.
    client.notify("textDocument/didClose", json!({ "textDocument": { "uri": client.uri("b.csv") } }));
    client.until("b.csv", &both);
}

#[test]
fn a_class_is_graded_in_the_editor_against_a_bank_anywhere_in_the_workspace() {
    let sheet = "student,drop\nS1,14\nS2,9\nS3,\"14,2\"\n";
    let folder = Folder::with(&[
        ("banks/b.gift", "::drop::How fast? {#14:0.5}\n"),
        ("week/class.csv", sheet),
        ("data.csv", "x,y\n1,2\n"),
    ]);
    let mut book = rust_xlsxwriter::Workbook::new();
    book.add_worksheet().write_row_matrix(0, 0, [["student", "drop"], ["S4", "14.1"]]).unwrap();
    book.save(folder.path("late.xlsx")).unwrap();
    let mut client = Client::start(&folder);
    let all = client.run("dimgrade.gradeAll", json!([]));
    let counts: Vec<_> =
        all.as_array().unwrap().iter().map(|file| file["grades"].as_array().unwrap().len()).collect();
    assert_eq!(counts, [1, 3]);
    let shown = client.until("week/class.csv", &["numeric_off 2:3-4", "number_unreadable 3:4-8"]);
    assert!(shown.to_string().contains("S3, drop: number_unreadable, for you to review"), "{shown}");
}

#[test]
fn grading_a_file_with_no_replies_says_so_and_leaves_no_mark_on_it() {
    let folder = Folder::with(&[ROOF]);
    let mut client = Client::start(&folder);
    for (name, text) in [ROOF, ("notes.md", "It gives 3 kW.\n"), ("data.csv", "x,y\n1,2\n")] {
        client.open(name, text);
        assert_eq!(client.grade(name), json!([]));
        assert!(client.next_call("window/showMessage")["message"].to_string().contains("holds no replies"));
        client.edit(name, at(0, 0), at(0, 0), "");
        assert_eq!(client.diagnostics(name), [""; 0]);
    }
}
