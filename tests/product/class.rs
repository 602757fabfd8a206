//! From a class's answers to a gradebook.

use calamine::{Data, Reader, Xlsx};

use crate::folder::{Folder, Ran};

pub(crate) const PROBLEMS: (&str, &str) = (
    "quiz.problems.csv",
    "id,question,answer,points\nroof,What does the roof deliver?,3.96 kW,3\ntank,How full is the tank?,40 L,\n",
);
const HEADER: &str = "student,roof,tank,total,out_of,percent\n";

/// The run, and the gradebook's rows below its header.
pub(crate) fn grade(folder: &Folder, input: &str, more: &[&str]) -> (Ran, String) {
    let ran = folder.run(&[&["grade", input, "--gradebook", "out.csv"], more].concat());
    assert!(folder.path("out.csv").exists(), "{}", ran.err);
    let book = folder.read("out.csv");
    (ran, book.replacen(HEADER, "", 1))
}

pub(crate) fn grade_sheet(sheet: &str, more: &[&str]) -> (Ran, String) {
    grade(&Folder::with(&[PROBLEMS, ("class.csv", sheet)]), "class.csv", more)
}

#[test]
fn each_tools_export_gives_the_same_gradebook() {
    let sheets = [
        "student,ROOF,tank\nS 1,3960 W,0.04 m^3\nS 2,3.96 kWh,\n",
        "Period 3;;\n\nName;roof;tank\r\nS 1;3960 W;40 L\r\nS 2;3.96 kWh\r\n",
        "id,student,reply\nroof,S 1,3960 W\ntank,S 1,40 L\nroof,S 2,3.96 kWh\n",
        // Moodle, which has drawn the questions in another order for the second student.
        "Last name,First name,Email address,Status,Started,Completed,Duration,Grade/4.00,\
         Question 1,Response 1,Right answer 1,Question 2,Response 2,Right answer 2\n\
         1,S,1@example.org,Finished,,,,4,What does the roof deliver?,3960 W,3.96 kW,How full is the tank?,40 L,40 L\n\
         2,S,2@example.org,Finished,,,,0,How full is the tank?,-,40 L,What does the roof deliver?,3.96 kWh,3.96 kW\n",
        // Canvas
        "name,id,section,section_id,submitted,attempt,7: What does the roof deliver?,3.0,8: How full is the tank?,3.0,\
         n correct,n incorrect,score\nS 1,11,A,5,,1,3960 W,0,40 L,0,0,2,0\nS 2,12,A,5,,1,3.96 kWh,0,,0,0,2,0\n",
        // Google Forms
        "Timestamp,Username,Total score,Name,What does the  roof deliver?,What does the roof deliver? [Score],\
         How full is the tank?\n,1@example.org,,S 1,3960 W,0 / 3,40 L\n,2@example.org,,S 2,3.96 kWh,0 / 3,\n",
        // Microsoft Forms
        "ID,Start time,Completion time,Email,Name,Total points,What does the roof deliver?,\
         Points - What does the roof deliver?,How full is the tank?\n\
         1,,,anonymous,S 1,0,3960 W,0,40 L\n2,,,anonymous,S 2,0,3.96 kWh,0,\n",
    ];
    for sheet in sheets {
        let (ran, rows) = grade_sheet(sheet, &[]);
        assert_eq!((ran.status, &*ran.err, &*rows), (0, "", "S 1,3,1,4,4,100\nS 2,0,0,0,4,0\n"), "{sheet}");
    }
}

#[test]
fn a_moodle_sheet_holds_its_own_keys() {
    let sheet = "Surname,First name,Response 1,Right answer 1\n1,S,3960 W,3.96 kW\n2,S,-,-\n";
    let (_, book) = grade(&Folder::with(&[("class.csv", sheet)]), "class.csv", &[]);
    assert_eq!(book, "student,Question 1,total,out_of,percent\nS 1,1,1,1,100\nS 2,0,0,1,0\n");
}

#[test]
fn a_problem_with_no_answers_is_never_a_column_of_zeros() {
    for sheet in ["id,student,reply\ntank,S1,40 L\n", "student,tank\nS1,40 L\n"] {
        let (ran, book) = grade_sheet(sheet, &[]);
        assert!(ran.status == 1 && book.ends_with("not graded,4,not graded\n"), "{book}");
    }
    assert_eq!(grade_sheet("student,roof,tank\nS1,,40 L\n", &[]).1, "S1,0,1,1,4,25\n");
}

#[test]
fn totals_and_repeated_headers_are_no_students() {
    for sheet in [
        "student,roof,tank\nS1,3.96 kW,40 L\nstudent,tank,roof\nS2,40 L,3.96 kW\nTotal,7,7\nClass average,,\n",
        "id,student,reply\nroof,S1,3.96 kW\ntank,S1,40 L\nstudent,id,reply\nS2,roof,3.96 kW\nS2,tank,40 L\n",
    ] {
        let (ran, rows) = grade_sheet(sheet, &[]);
        assert_eq!((ran.status, &*rows), (0, "S1,3,1,4,4,100\nS2,3,1,4,4,100\n"), "{}", ran.err);
    }
    let (ran, rows) = grade_sheet("student,roof,tank\nAway\n", &[]);
    assert!(rows == "Away,0,0,0,4,0\n" && ran.err.contains("earns zero: `Away`"), "{}", ran.err);
}

#[test]
fn a_header_may_differ_from_its_question_in_its_punctuation_and_may_be_a_common_word() {
    let (ran, rows) = grade_sheet(
        "student,Period,What does the roof deliver,how full is the tank:\nS1,3,3.96 kW,40 L\n",
        &[],
    );
    assert_eq!((&*ran.err, &*rows), ("", "S1,3,1,4,4,100\n"));
    let folder = Folder::with(&[
        ("p.csv", "id,answer\nduration,12 s\n"),
        ("class.csv", "student,Duration,Status\nS1,12 s,3\n"),
    ]);
    assert_eq!(grade(&folder, "class.csv", &[]).1, "student,duration,total,out_of,percent\nS1,1,1,1,100\n");
}

#[test]
fn a_column_that_fits_no_one_problem_is_not_graded() {
    let (ran, rows) = grade_sheet("student,roof,tnak\nS1,3.96 kW,40 L\nS2,3.96 kW,\n", &[]);
    assert_eq!(rows, "S1,3,not graded,not graded,4,not graded\nS2,3,0,3,4,75\n");
    assert!(ran.err.contains("column 3 is not graded: `tnak` is no problem's id or question"), "{}", ran.err);
    let sheet = "student,roof,tank,Locker,Mood\nS1,3.96 kW,40 L,17,fine\n";
    let book = grade_sheet(sheet, &[]).1;
    assert!(
        book.starts_with("student,roof,tank,Locker,total,out_of,percent\nS1,3,1,not graded,not graded"),
        "{book}"
    );
    let (ran, rows) = grade_sheet(sheet, &["--skip-column", "locker"]);
    assert_eq!((ran.status, &*rows), (0, "S1,3,1,4,4,100\n"));

    let twins = ("twins.problems.csv", "id,question,answer\na,How far?,1 m\nb,How far?,2 m\n");
    for (sheet, cause) in [
        ("student,How far?\nS1,1 m\n", "may be the problem at"),
        ("student,a,A\nS1,1 m,2 m\n", "columns 2 and 3"),
    ] {
        let ran = Folder::with(&[twins, ("class.csv", sheet)]).run(&["grade", "class.csv"]);
        assert!(ran.status == 1 && ran.err.contains(cause), "{}", ran.err);
    }
}

#[test]
fn the_attempt_that_counts_is_chosen_by_its_number_its_time_or_its_place() {
    let numbered = "name,attempt,roof,tank\nS1,3,1 kW,\nS1,2,3.96 kW,40 L\nS1,1,2 kW,1 L\n";
    let in_order = "name,roof,tank\nS1,2 kW,1 L\nS1,3.96 kW,40 L\nS1,1 kW,\n";
    let timed = "Timestamp,name,roof,tank\n10/13/2026 9:05,S1,1 kW,\n9/14/2026 21:00,S1,2 kW,1 L\n10/2/2026 8:00,S1,3.96 kW,40 L\n";
    let timed_replies = "timestamp,student,id,reply\n2026-03-03 10:40,S1,roof,1 kW\n2026-03-03 9:20,S1,roof,2 kW\n\
        2026-03-03 9:30,S1,roof,3.96 kW\n2026-03-03 9:30,S1,tank,40 L\n2026-03-03 9:20,S1,tank,1 L\n";
    let with_points = numbered.replace(",3,", ",3.0,").replace(",2,", ",2.0,");
    let row_a_reply = "student,Attempt,id,reply\nS1,3,roof,1 kW\nS1,2,roof,3.96 kW\nS1,2,tank,40 L\n\
                       S1,1,roof,2 kW\nS1,1,tank,1 L\n";
    for (attempt, points) in [("last", "S1,0,1,"), ("best", "S1,3,1,"), ("first", "S1,0,0,")] {
        for sheet in [numbered, in_order, &with_points, row_a_reply, timed, timed_replies] {
            let (_, rows) = grade_sheet(sheet, &["--attempt", attempt]);
            assert!(rows.starts_with(points) && rows.lines().count() == 1, "{attempt}: {rows}");
        }
    }
}

#[test]
fn attempts_that_cannot_be_put_in_order_are_not_graded_where_the_order_counts() {
    let odd = "name,attempt,roof,tank\nS1,1,3.96 kW,40 L\nS1,2nd,1 kW,40 L\n";
    let day_or_month =
        "Timestamp,email,roof,tank\n3/4/2026 9:00,S1,3.96 kW,40 L\n4/3/2026 9:00,S1,1 kW,40 L\n";
    for sheet in [odd, day_or_month] {
        assert_eq!(grade_sheet(sheet, &[]).1, "S1,not graded,1,not graded,4,not graded\n");
        assert_eq!(grade_sheet(sheet, &["--attempt", "best"]).1, "S1,3,1,4,4,100\n");
    }
    let settled = format!("{day_or_month}25/3/2026 9:00,S2,,\n");
    assert!(grade_sheet(&settled, &[]).1.starts_with("S1,3,1,4,"));
}

#[test]
fn namesakes_and_the_nameless_stay_apart() {
    let sheet =
        "name,email,roof,tank\nS1,a@example.org,3.96 kW,\nS1,b@example.org,,40 L\n,,,40 L\n,,3.96 kW,\n";
    let (_, rows) = grade_sheet(sheet, &[]);
    assert_eq!(
        rows,
        "S1 (a@example.org),3,0,3,4,75\nS1 (b@example.org),0,1,1,4,25\nline 4,0,1,1,4,25\nline 5,3,0,3,4,75\n"
    );
}

#[test]
fn an_account_is_one_student_and_a_name_alone_may_be_two() {
    let (ran, rows) =
        grade_sheet("name,email,roof,tank\nS1,a@example.org,3.96 kW,\ns 1,A@example.org,,40 L\n", &[]);
    assert_eq!((&*rows, &*ran.err), ("S1,3,1,4,4,100\n", ""));
    let unknown = ",not graded,not graded,not graded,4,not graded\n";
    assert_eq!(
        grade_sheet("name,roof,tank\nS 1,3.96 kW,\ns  1,,40 L\n", &[]).1,
        format!("S 1 (1){unknown}S 1 (2){unknown}")
    );
    assert_eq!(grade_sheet("name,roof,tank\nS 1,3.96 kW,\nS 1,3.96 kW,\n", &[]).1, "S 1,3,0,3,4,75\n");
    let replies = "student,email,id,reply\nS 1,a@example.org,roof,3.96 kW\nS 1,b@example.org,roof,1 kW\n";
    assert_eq!(grade_sheet(replies, &[]).1, format!("S 1{unknown}"));
}

#[test]
fn what_cannot_be_graded_is_never_a_zero() {
    let problems = ("quiz.problems.csv", "id,answer\nroof,3.96 kW\ntank,40 gal\n");
    let folder =
        Folder::with(&[problems, ("class.csv", "student,roof,tank\nS1,3.96 kW,40 L\nS2,3,96 kW,\n")]);
    let (ran, rows) = grade(&folder, "class.csv", &[]);
    assert_eq!(
        (ran.status, &*rows),
        (1, &*format!("S1,1{}\nS2{}\n", ",not graded".repeat(4), ",not graded".repeat(5)))
    );
    assert!(ran.err.contains("class.csv:3: the row has more cells"), "{}", ran.err);
}

#[test]
fn points_follow_part_marks_and_the_scores_of_a_list() {
    let problems = "[[problem]]\nid = 'roof'\nanswer = '3.96 kW'\npoints = 4\npartial = { unit_missing = 0.5, no_answer = 0.25 }\n\
        [[problem]]\nid = 'tank'\nanswer = ['1 m', '2 s']\nmatch = 'each'\npoints = 3\n";
    let sheet = "student,roof,tank\nS1,3.96,1 m\nS2,,\"1 m, 2 s\"\n";
    let (_, rows) =
        grade(&Folder::with(&[("q.problems.toml", problems), ("class.csv", sheet)]), "class.csv", &[]);
    assert_eq!(rows, "S1,2,1.5,3.5,7,50\nS2,0,3,3,7,42.86\n");
}

#[test]
fn points_that_are_no_number_stop_only_the_gradebook() {
    let row = r#"{"id": "a", "student": "S1", "answer": "1 m", "reply": "1 m", "points": "A and B", "partial": true}"#;
    let folder = Folder::with(&[("r.jsonl", row)]);
    assert_eq!(folder.run(&["grade", "r.jsonl", "--json"]).verdicts(), ["correct"]);
    let ran = folder.run(&["grade", "r.jsonl", "--gradebook", "out.csv"]);
    assert!(ran.status == 2 && ran.err.contains("`points` must be a number"), "{}", ran.err);
}

#[test]
fn a_workbook_goes_in_and_comes_out_and_a_name_stays_text() {
    let folder = Folder::with(&[PROBLEMS]);
    let mut book = rust_xlsxwriter::Workbook::new();
    let rows = [["student", "roof", "tank"], ["=1+1", "3960 W", "40 L"], ["Ś2", "", "40 L"]];
    book.add_worksheet().write_row_matrix(2, 0, rows).unwrap();
    book.save(folder.path("class.xlsx")).unwrap();
    let (_, rows) = grade(&folder, "class.xlsx", &[]);
    assert_eq!(rows, "\u{FEFF}'=1+1,3,1,4,4,100\nŚ2,0,1,1,4,25\n");

    // An earlier gradebook is replaced, and is not taken for answers.
    for _ in 0..2 {
        let ran = folder.run(&["grade", ".", "--gradebook", "out.xlsx", "--json"]);
        assert_eq!((ran.status, ran.rows().len()), (0, 4), "{}", ran.err);
    }
    let mut written: Xlsx<_> = calamine::open_workbook(folder.path("out.xlsx")).unwrap();
    let cells = written.worksheet_range("Gradebook").unwrap();
    assert_eq!(cells[1][..2], [Data::String("=1+1".into()), Data::Float(3.0)]);
    let ran = folder.run(&["grade", "class.xlsx", "--gradebook", "class.xlsx"]);
    assert!(ran.status == 2 && ran.err.contains("is no gradebook"), "{}", ran.err);
}

#[test]
fn an_export_with_no_names_has_a_student_on_each_line() {
    for sheet in [
        "Timestamp,Total score,roof,roof [Score],tank\nnoon,0,3960 W,0,\n",
        "submitted,attempt,roof,tank\nnoon,1,3960 W,\n",
        "Timestamp,roof,tank\nnoon,3960 W,\n",
    ] {
        assert_eq!(grade_sheet(sheet, &[]).1, "line 2,3,0,3,4,75\n");
    }
}

#[test]
fn students_who_share_an_account_stay_apart() {
    let sheet = "name,email,roof,tank\nS 1,home@example.org,3.96 kW,\nS 2,home@example.org,,40 L\n\"1, S\",home@example.org,,1 L\n";
    let (ran, rows) = grade_sheet(sheet, &[]);
    assert_eq!(rows, "S 1,3,0,3,4,75\nS 2,0,1,1,4,25\n");
    assert!(ran.err.contains("though they share an email or an id: `home@example.org`"), "{}", ran.err);
}

#[test]
fn an_account_tells_who_is_who_across_files() {
    let first =
        ("a.csv", "name,email,roof\nS 1,1@example.org,3.96 kW\nS 2,2@example.org,3.96 kW\nS 3,,3.96 kW\n");
    let second = (
        "b.csv",
        "name,email,tank\n1 S,1@example.org,40 L\nS 2,9@example.org,40 L\ns 3,3@example.org,40 L\n",
    );
    let (ran, rows) = grade(&Folder::with(&[PROBLEMS, first, second]), "a.csv", &["b.csv"]);
    assert_eq!(rows, "S 1,3,1,4,4,100\nS 2,3,0,3,4,75\nS 3,3,1,4,4,100\nS 2 (9@example.org),0,1,1,4,25\n");
    assert!(ran.err.contains("taken for another student's: `S 2 (9@example.org)`"), "{}", ran.err);
}

#[test]
fn a_name_is_one_student_in_any_letter_case_and_form_of_unicode() {
    let replies = "id,student,reply\nroof,Zo\u{EB},3.96 kW\ntank,Zoe\u{308},40 L\n";
    assert_eq!(grade_sheet(replies, &[]).1, "\u{FEFF}Zo\u{EB},3,1,4,4,100\n");
    assert_eq!(grade_sheet("id,student,reply\nroof,S1,3.96 kW\ntank,s1,40 L\n", &[]).1, "S1,3,1,4,4,100\n");
}

#[test]
fn a_comma_with_two_readings_among_semicolons_is_not_graded() {
    for sheet in ["name;roof;tank\nS1;3,960 kW;\n", "id;student;reply\nroof;S1;3,960 kW\ntank;S1;\n"] {
        let (ran, rows) = grade_sheet(sheet, &["--json"]);
        assert!(
            ran.verdicts()[0].starts_with("class.csv:2: the comma in `3,960` has two readings"),
            "{}",
            ran.out
        );
        assert!(rows.starts_with("S1,not graded"), "{rows}");
        let (ran, rows) = grade_sheet(sheet, &["--decimal", "comma"]);
        assert!(rows == "S1,3,0,3,4,75\n" && !ran.err.contains("two readings"), "{rows}{}", ran.err);
    }
    assert_eq!(grade_sheet("name,roof,tank\nS1,\"3,960 W\",\n", &[]).0.err, "");
}

#[test]
fn a_name_neither_drives_a_terminal_nor_becomes_a_formula_where_semicolons_part_cells() {
    let (_, rows) = grade_sheet("student,roof,tank\n\u{1b}[31mS1,,\nS;=1+1,,\n", &[]);
    assert_eq!(rows, "\\u{1b}[31mS1,0,0,0,4,0\n\"S;=1+1\",0,0,0,4,0\n");
}

#[test]
fn a_problem_whose_row_cannot_be_read_does_not_shorten_the_quiz() {
    let problems = ("p.jsonl", "{\"id\":\"a\",\"answer\":\"3 m\"}\n{\"id\":\"b\",\"answer\":\"4 s\",}\n");
    for sheet in ["student,a,b\nS1,3 m,9 s\n", "student,a,b\nS1,3 m,\n", "student,id,reply\nS1,a,3 m\n"] {
        let (ran, book) = grade(&Folder::with(&[problems, ("class.csv", sheet)]), "class.csv", &[]);
        assert!(ran.status == 1 && book.ends_with(&format!("S1,1{}\n", ",not graded".repeat(4))), "{book}");
    }
}

#[test]
fn a_column_that_seems_to_be_a_tolerance_is_used_or_stops_the_marks() {
    let run = |tolerance: &str| {
        let problems = format!("id,answer,Tolerance\na,14 m/s,{tolerance}\n");
        let folder = Folder::with(&[("p.csv", &problems), ("class.csv", "student,a\nS1,14.4 m/s\n")]);
        let ran = folder.run(&["grade", "class.csv", "--gradebook", "out.csv"]);
        (ran.status, folder.path("out.csv").exists().then(|| folder.read("out.csv").ends_with(",100\n")))
    };
    assert_eq!([run("5%"), run("0.5"), run("")], [(0, Some(true)), (2, None), (0, Some(false))]);
}

#[test]
fn a_sheet_that_cannot_be_read_is_not_told_to_name_its_students() {
    let folder = Folder::with(&[PROBLEMS, ("class.csv", "name,roof,roof\nS1,1 W,2 W\n")]);
    let ran = folder.run(&["grade", "class.csv", "--gradebook", "out.csv"]);
    assert!(ran.err.ends_with("no student's answers could be read\n"), "{}", ran.err);
}
