//! The teacher has the last word: the review file, and gradebooks that have been changed.

use serde_json::json;

use crate::class::{PROBLEMS, grade, grade_sheet};
use crate::folder::Folder;

const CLASS: &str = "student,roof,tank\nS1,\"3,96 kW\",40 L\nS2,1 kW,40 L\n";

fn reviewed() -> Folder {
    let folder = Folder::with(&[PROBLEMS, ("class.csv", CLASS)]);
    let (ran, rows) = grade(&folder, "class.csv", &[]);
    assert_eq!((ran.status, &*rows), (1, "S1,not graded,1,not graded,4,not graded\nS2,0,1,1,4,25\n"));
    folder
}

fn edit(folder: &Folder, name: &str, change: impl FnOnce(String) -> String) {
    folder.write(name, change(folder.read(name)));
}

/// S1 gets 2 for the comma, and S2 is overruled.
fn decided() -> Folder {
    let folder = reviewed();
    edit(&folder, "out.review.csv", |text| text.replace("S1,roof,,", "S1,roof,2,") + "s2,Roof,1.5\n");
    folder
}

const DECIDED: &str = "S1,2,1,3,4,75\nS2,1.5,1,2.5,4,62.5\n";

#[test]
fn what_may_be_right_but_cannot_be_read_is_never_a_zero() {
    let problems = "id,answer,partial\na,4.05 L,\nb,4.05 L,unit_unreadable = 0\nc,25 °C,\nd,7.5,\ne,\"[\"\"2 s\"\", \"\"9 m\"\"]\",\n";
    let in_doubt = [
        ("a", "4,05 L"),
        ("a", "4,050 L"),
        ("a", "1.07 gal"),
        ("a", "4.05 lts."),
        ("a", "I get 4.05 L but am not sure of it at all"),
        ("a", "04-May"),
        ("a", "#NAME?"),
        ("c", "25°"),
        ("c", "25 C"),
        ("d", "7.5 kg m/s"),
        ("e", "2 s; 9 mters"),
    ];
    let sure = [
        ("a", "4.05"),
        ("a", "4050 L"),
        ("a", "4.05 kg"),
        ("a", "no idea"),
        ("a", ""),
        ("b", "4.05 flurbs"),
        ("d", "9"),
        ("e", "2 s"),
    ];
    for (replies, wanted) in [(&in_doubt[..], "not graded"), (&sure, "0")] {
        for (id, reply) in replies {
            let row = problems.lines().find(|row| row.starts_with(&format!("{id},"))).unwrap();
            let problems = format!("id,answer,partial\n{row}\n");
            let folder = Folder::with(&[
                ("p.csv", &problems),
                ("class.csv", &format!("student,{id}\nS1,\"{reply}\"\n")),
            ]);
            let book = grade(&folder, "class.csv", &[]).1;
            assert_eq!(book.lines().nth(1).unwrap().split(',').nth(1), Some(wanted), "{reply}");
            assert_eq!(
                folder.read("out.review.csv").lines().count(),
                if wanted == "0" { 1 } else { 2 },
                "{reply}"
            );
        }
    }
    assert!(grade_sheet("student;roof;tank\nS1;3.960 W;40 L\n", &[]).1.starts_with("S1,not graded"));
}

#[test]
fn a_row_has_what_was_written_the_key_and_the_doubt() {
    let review = reviewed().read("out.review.csv");
    let (header, row) = review.split_once('\n').unwrap();
    assert_eq!(header, "student,problem,points,out_of,written,key,doubt,feedback,place,check");
    assert!(
        row.starts_with("S1,roof,,3,\"3,96 kW\",3.96 kW,\"the comma in `3,96`")
            && row.contains("class.csv:2"),
        "{row}"
    );
}

#[test]
fn decisions_hold_in_every_later_run_until_the_answer_changes() {
    let folder = decided();
    for _ in 0..2 {
        let (ran, rows) = grade(&folder, "class.csv", &[]);
        assert_eq!((ran.status, &*ran.err, &*rows), (0, "", DECIDED));
    }
    folder.write("class.csv", CLASS.replace("3,96", "3,95").replace("1 kW", "2 kW"));
    let (ran, rows) = grade(&folder, "class.csv", &[]);
    assert_eq!(rows, "S1,not graded,1,not graded,4,not graded\nS2,0,1,1,4,25\n");
    assert_eq!(ran.err.matches("is set aside").count(), 2, "{}", ran.err);
    folder.write("class.csv", "student,roof,tank\nS3,,\n");
    grade(&folder, "class.csv", &[]);
    folder.write("class.csv", CLASS);
    assert_eq!(grade(&folder, "class.csv", &[]).1, DECIDED);
}

#[test]
fn the_report_the_feedback_and_another_gradebook_follow_them_unasked() {
    let folder = decided();
    edit(&folder, "out.review.csv", |text| text.replace("s2,Roof,1.5", "s2,Roof,1.5,,,,,Good method."));
    let ran = folder.run(&["grade", "class.csv", "--feedback", "pages", "--html", "report.html"]);
    assert!(ran.out.contains("62.5 %") && ran.out.contains("2 decisions from out.review.csv"), "{}", ran.out);
    let page = folder.read("pages/S2-feedback.html");
    assert!(
        ["S2: 2.5 of 4", "by hand", "Good method."].iter().all(|part| page.contains(part))
            && !page.contains("not close"),
        "{page}"
    );
    let report = folder.read("report.html");
    assert!(report.contains("1.5 of 3 by hand") && !report.contains("To review"));
    folder.run(&["grade", ".", "--gradebook", "second.csv"]);
    assert!(folder.read("second.csv").ends_with(DECIDED));
    folder.write("other.csv", CLASS);
    folder.run(&["grade", "other.csv", "--gradebook", "third.csv"]);
    assert!(folder.read("third.csv").contains("S2,0,1,1"));
}

#[test]
fn a_spreadsheet_may_rewrite_the_review_file() {
    let folder = Folder::with(&[PROBLEMS, ("class.csv", "student,roof,tank\n007,04-May,40 L\n")]);
    grade(&folder, "class.csv", &[]);
    let check = folder.read("out.review.csv").trim_end().rsplit(',').next().unwrap().to_owned();
    let saved = format!(
        "\u{FEFF}Problem;Student;Points;Mine;written;check\r\nroof;7;2,5;seen;46146;{check}\r\ntank;007;0;;46146;{check}\r\n"
    );
    folder.write("out.review.csv", saved);
    assert_eq!(grade(&folder, "class.csv", &[]).1, "007,2.5,0,2.5,4,62.5\n");
    assert!(folder.read("out.review.csv").contains("\nroof;007;2,5;seen;04-May;"));
}

#[test]
fn a_decision_keeps_its_share_when_the_points_change() {
    let folder = decided();
    grade(&folder, "class.csv", &[]);
    folder.write(PROBLEMS.0, PROBLEMS.1.replace("kW,3", "kW,6"));
    let (ran, rows) = grade(&folder, "class.csv", &[]);
    assert!(rows.starts_with("S1,4,1,5,7,") && ran.err.contains("the same share"), "{rows}");
}

#[test]
fn a_row_that_cannot_be_used_stops_the_run() {
    for (row, cause) in [
        ("S9,roof,1", "out.review.csv:3: no student is called `S9`"),
        ("S2,rof,1", "no problem has the id `rof`"),
        ("S2,roof,full", "`points` must be a number"),
        ("S2,roof,1\nS2,roof,2", "line 3 is about the same answer"),
    ] {
        let folder = reviewed();
        edit(&folder, "out.review.csv", |text| format!("{text}{row}\n"));
        let before = folder.read("out.review.csv");
        let (ran, _) = grade(&folder, "class.csv", &[]);
        assert!(
            ran.status == 2 && ran.err.contains(cause) && folder.read("out.review.csv") == before,
            "{}",
            ran.err
        );
    }
    let folder = reviewed();
    let ran = folder.run(&["grade", "class.csv", "--review", "class.csv"]);
    assert!(ran.err.contains("is no review file") && folder.read("class.csv") == CLASS, "{}", ran.err);
}

#[test]
fn the_best_attempt_waits_for_one_that_may_be_better() {
    let sheet = "student,attempt,roof,tank\nS1,1,1 kW,\"4,5 L\"\nS1,2,\"3,96 kW\",40 L\n";
    let folder = Folder::with(&[PROBLEMS, ("class.csv", sheet)]);
    assert_eq!(
        grade(&folder, "class.csv", &["--attempt", "best"]).1,
        "S1,not graded,1,not graded,4,not graded\n"
    );
    edit(&folder, "out.review.csv", |text| text.replace("S1,roof,,", "S1,roof,2,") + "S1,tank,0\n");
    for _ in 0..2 {
        assert_eq!(grade(&folder, "class.csv", &["--attempt", "best"]).1, "S1,2,0,2,4,50\n");
    }
}

#[test]
fn a_gradebook_that_has_been_changed_is_never_replaced() {
    let changes: [fn(String) -> String; 3] = [
        |text| text.replace("S2,0,", "S2,3,"),
        |text| text.replace("student,", "student,comment,"),
        |text| text + "S9,3,1,4,4,100\n",
    ];
    for change in changes {
        let folder = decided();
        edit(&folder, "out.csv", change);
        let before = [folder.read("out.csv"), folder.read("out.review.csv")];
        let (ran, _) = grade(&folder, "class.csv", &[]);
        assert!(ran.status == 2 && ran.err.contains("has been changed"), "{}", ran.err);
        assert_eq!([folder.read("out.csv"), folder.read("out.review.csv")], before);
    }
    // Saved again by a spreadsheet, it is the same gradebook.
    let folder = decided();
    edit(&folder, "out.csv", |text| format!("\u{FEFF}{}", text.replace(',', ";").replace('\n', "\r\n")));
    assert_eq!(grade(&folder, "class.csv", &[]).1, DECIDED);

    let folder = decided();
    std::fs::remove_file(folder.path(".out.csv.dimgrade")).unwrap();
    assert!(grade(&folder, "class.csv", &[]).0.err.contains("may have been changed by hand"));
}

#[test]
fn a_workbook_is_replaced_until_a_person_saves_it() {
    let folder = reviewed();
    let run = |reply: &str| {
        folder.write("class.csv", format!("student,roof,tank\nS1,{reply},40 L\n"));
        folder.run(&["grade", "class.csv", "--gradebook", "marks.xlsx"]).status
    };
    assert_eq!([run("1 kW"), run("3.96 kW")], [0, 0]);
    let mut book = rust_xlsxwriter::Workbook::new();
    let sheet = book
        .add_worksheet()
        .write_row(0, 0, ["student", "roof", "tank", "total", "out_of", "percent"])
        .unwrap();
    sheet.write(1, 0, "S1").unwrap().write_row(1, 1, [3, 1, 4, 4, 100]).unwrap();
    sheet.insert_note(1, 1, &rust_xlsxwriter::Note::new("Ask about this.")).unwrap();
    book.save(folder.path("marks.xlsx")).unwrap();
    let saved = std::fs::read(folder.path("marks.xlsx")).unwrap();
    assert_eq!([run("3.96 kW"), run("1 kW")], [0, 2]);
    assert_eq!(std::fs::read(folder.path("marks.xlsx")).unwrap(), saved);
}

/// The mark of one answer to one problem.
fn mark(problem: &serde_json::Value, reply: &str) -> String {
    let mut problem = problem.clone();
    problem["id"] = "a".into();
    let folder = Folder::with(&[
        ("p.jsonl", &format!("{problem}\n")),
        ("class.csv", &format!("student,a\nS1,\"{reply}\"\n")),
    ]);
    grade(&folder, "class.csv", &[]).1.lines().nth(1).unwrap().split(',').nth(1).unwrap().to_owned()
}

#[test]
fn what_is_right_as_it_may_be_meant_goes_to_review() {
    let asked = |question: &str, answer: &str| json!({ "question": question, "answer": answer });
    let cases = [
        (asked("How fast?", "12 m/s"), &["12 M/S", "12 m\\s"][..], &["13 M/S", "12 m", "-12 m/s"][..]),
        (asked("What resistance?", "4700 ohm"), &["4.7K"], &["4700 W"]),
        (asked("What momentum?", "7.5 kg m/s"), &["7.5 ns"], &["7.5 N/s"]),
        (asked("What charge?", "96 coulomb"), &["96c"], &["96 A"]),
        (asked("What cost?", "£13.44"), &["13.44 pounds"], &["14 pounds"]),
        (asked("What amount?", "0.513 mol"), &[], &["0.513 g"]),
        (json!({ "answer": ["27 ohm", "0.44 A"], "match": "each" }), &["R=27 Ohms I=0.44 Amps"], &["5 ohm"]),
        (
            json!({ "question": "Find (a) the height, (b) the range.", "answer": ["5.6 m", "38.9 m"], "match": "each" }),
            &["(a) 5.6 m (b) 38.9x", "R = 38.9 m, H = 5.6 m"],
            &["(a) 1 m (b) no idea", "(a) H = 38.9 m (b) R = 5.6 m", "38.9 m, 5.6 m"],
        ),
        (
            asked("It spins at 750 rpm. Find its angular speed in rad/s.", "78.54 rad/s"),
            &["750 rpm"],
            &["750 rad/s"],
        ),
        (asked("What efficiency?", "64.6 %"), &["64.6"], &["6.46", "0.646 %"]),
        (asked("How hot?", "300 K"), &["27°", "27 c"], &["40°"]),
        (asked("How cold?", "-15.5714 °C"), &["257.4 K"], &["257 K"]),
        (
            asked("What acceleration?", "-5.11 m/s^2"),
            &["5.11 m/s^2 backwards", "deceleration = 5.11 m/s^2"],
            &["5.11 m/s^2", "6 m/s^2 backwards"],
        ),
        (asked("By how much does it fall?", "17.3 °C"), &["-17.3 K"], &["-18 K"]),
        (asked("Find the velocity, taking up as positive.", "12 m/s"), &["12 m/s downwards"], &[]),
        (
            json!({ "answer": "0.24975 mol", "require_sig_figs": 3 }),
            &["0.250 mol (0.24975 mol)"],
            &["0.24975 mol"],
        ),
        (json!({ "answer": ["2.02 s", "19.8 m/s"] }), &["2.02 s / 19.8 m/s"], &["2.02 s"]),
    ];
    for (problem, doubted, wrong) in cases {
        doubted.iter().for_each(|reply| assert_eq!(mark(&problem, reply), "not graded", "{reply}"));
        wrong.iter().for_each(|reply| assert_eq!(mark(&problem, reply), "0", "{reply}"));
    }
    assert_eq!(mark(&asked("Find the velocity, taking up as positive.", "12 m/s"), "12 m/s up"), "1");
    assert_eq!(mark(&asked("It goes 5 km and stops. How far is it from home?", "5000 m"), "5 km"), "1");
}

#[test]
fn parts_that_the_question_letters_keep_their_order() {
    let lettered = json!({ "question": "Find (a) one, (b) the other.", "answer": ["4 V", "8 V"], "match": "each", "points": 2 });
    for (reply, points) in [
        ("(a) 8 V (b) 4 V", "0"),
        ("8 V; 4 V", "0"),
        ("(b) 4 V", "0"),
        ("(b) 8 V", "1"),
        ("8 V", "1"),
        ("a) 4 V b) 8 V", "2"),
        ("a. 4V b. 8V", "2"),
    ] {
        assert_eq!(mark(&lettered, reply), points, "{reply}");
    }
    assert_eq!(
        mark(&json!({ "question": "Find both.", "answer": ["4 V", "8 V"], "match": "each" }), "8 V; 4 V"),
        "1"
    );
}

#[test]
fn a_decision_outlasts_its_key_with_a_warning() {
    let folder = decided();
    grade(&folder, "class.csv", &[]);
    folder.write(PROBLEMS.0, PROBLEMS.1.replace("3.96 kW", "5 kW"));
    let (ran, rows) = grade(&folder, "class.csv", &[]);
    assert_eq!((&*rows, ran.err.matches("the key has changed").count()), (DECIDED, 2), "{}", ran.err);
}

#[test]
fn the_gradebook_of_another_quiz_is_not_replaced() {
    let folder = decided();
    folder.write("again.csv", CLASS);
    assert_eq!(grade(&folder, "again.csv", &[]).1, DECIDED);
    folder.write("next/p.csv", "id,answer\nroof,1 m\n");
    folder.write("next/class.csv", "student,roof\nS1,1 m\n");
    let (ran, rows) = grade(&folder, "next/class.csv", &[]);
    assert!(
        ran.status == 2 && ran.err.contains("out.csv is of another quiz") && rows == DECIDED,
        "{}",
        ran.err
    );
}
