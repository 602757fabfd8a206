//! Moodle's and Canvas's reports, read as those tools mean them.

use crate::class::{PROBLEMS, grade, grade_sheet};
use crate::folder::Folder;

/// The rows of the gradebook for a Moodle report with its own keys. Each row starts at its grade.
fn self_keyed(most: &str, slots: usize, rows: &[&str]) -> Vec<String> {
    let columns: String =
        (1..=slots).map(|slot| format!(",Question {slot},Response {slot},Right answer {slot}")).collect();
    let rows: String = (1..).zip(rows).map(|(number, row)| format!("S{number},Finished,{row}\n")).collect();
    let sheet = format!("Email address,Status,\"Grade/{most}\"{columns}\n{rows}");
    let (_, book) = grade(&Folder::with(&[("class.csv", &sheet)]), "class.csv", &[]);
    book.lines().skip(1).map(|row| row.split(',').skip(1).take(slots).collect::<Vec<_>>().join(",")).collect()
}

#[test]
fn only_finished_attempts_count_and_each_student_is_marked_out_of_what_they_drew() {
    let (roof, tank) = ("What does the roof deliver?", "How full is the tank?");
    let sheet = format!(
        "Email address,State,Completed,Question 1,Response 1\n\
         S1,Finished,4 March 2026  9:20 AM,{roof},3.96 kW\nS1,In progress,-,{roof},1\nS1,Finished,3 March 2026  9:20 AM,{tank},1 L\n\
         S2,Finished,2 March 2026  9:20 AM,{tank},40 L\nS2,Finished,3 March 2026  9:20 AM,{tank},-\nS3,Never submitted,-,{tank},40 L\nS4,-,-,-,-\n"
    );
    let rows = grade_sheet(&sheet, &[]).1;
    let none = "S3,,not graded,not graded,1,not graded\nS4,not graded,not graded,not graded,4,not graded\n";
    assert_eq!(rows, format!("S1,3,,3,3,100\nS2,,0,0,1,0\n{none}"));
    assert!(grade_sheet(&sheet, &["--attempt", "first"]).1.starts_with("S1,,0,0,1,0\n"));
}

#[test]
fn an_attempt_counts_as_a_whole_wherever_its_questions_stand() {
    let sheet = "Email address,Question 1,Response 1,Right answer 1,Question 2,Response 2,Right answer 2\n\
        S1,A?,5 m,5 m,B?,1 m,7 m\nS1,B?,-,7 m,A?,5 m,5 m\nS2,A?,5 m,5 m,B?,1 m,7 m\nS2,A?,5 m,5 m,B?,\"7,0 m\",7 m\n";
    let folder = Folder::with(&[("class.csv", sheet)]);
    assert!(grade(&folder, "class.csv", &[]).1.contains("\nS1,0,1,1,2,50\n"));
    assert!(
        grade(&folder, "class.csv", &["--attempt", "best"])
            .1
            .ends_with("\nS1,1,0,1,2,50\nS2,1,not graded,not graded,2,not graded\n")
    );
}

#[test]
fn a_question_that_only_reads_as_a_problem_does_is_not_held_to_its_key_unseen() {
    let book = |columns: &str, rows: &str| {
        let sheet = format!("Email address,Question 1,Response 1,Right answer 1{columns}\n{rows}");
        let folder = Folder::with(&[("b.gift", "::g::Find g.{#9.8:0.1}"), ("class.csv", &sheet)]);
        grade(&folder, "class.csv", &[]).1.split_once('\n').unwrap().1.replace("not graded", "?")
    };
    assert_eq!(
        book("", "S1,Find g.,1.6,1.6\nS2,Find g.,9.8,1.6\nS3,Find g.,5,1.6\n"),
        "S1,?,?,1,?\nS2,?,?,1,?\nS3,0,0,1,0\n"
    );
    assert_eq!(
        book(",Question 2,Response 2,Right answer 2", "S1,Find g.,9.8,9.8,Find g.,1.6,1.6\n"),
        "S1,1,1,2,2,100\n"
    );
}

#[test]
fn where_moodles_tolerance_may_explain_its_mark_the_answer_goes_to_review() {
    let rows = [
        "10,Far?,14.4 m,14 m,Long?,2 s,2 s",
        "5,Far?,14.4 m,14 m,Long?,2 s,2 s",
        "5,Far?,14.1 m,14 m,Long?,2 s,2 s",
        "5,Far?,1400 cm,14 m,Long?,2 s,2 s",
        "10,Far?,99 m,14 m,Long?,2 s,2 s",
        "10,Far?,0.004,0.00,Long?,2 s,2 s",
        "5,Hot?,25 C,25 C,Many?,11 crates,12 crates",
    ];
    assert_eq!(
        self_keyed("10.00", 2, &rows),
        ["not graded,1", "0,1", "not graded,1", "1,1", "0,1", "not graded,1", "1,0"]
    );
}

#[test]
fn a_choice_must_be_the_right_one_and_each_blank_of_a_cloze_has_its_share() {
    let choice = ["0,\"g? : 9.8; 9.81; 10\",9.8,9.81", "1,\"g?\n: 9.8\n; 9.81\",9.81,9.81"];
    assert_eq!(self_keyed("1.00", 1, &choice), ["0", "1"]);
    let worded = [
        "0,Which? : 2.5 m; 2.50 m,2.5 m,2.50 m",
        "0,Which? : 5 m; more than 5 m,more than 5 m,5 m",
        "0.5,Which? : 2; 3; 4,2,2; 3",
    ];
    assert_eq!(self_keyed("1.00", 1, &worded), ["not graded", "0", ""]);
    let cloze =
        ["part 1: 14; part 2: 3.5", "part 1: ; part 2: 3.5", "part 1: 3.5; part 2: 14", "part 1: ; part 2: "]
            .map(|reply| format!("-,_ and _,{reply},part 1: 14; part 2: 3.5"));
    assert_eq!(self_keyed("1.00", 1, &cloze.each_ref().map(String::as_str)), ["1", "0.5", "0", "0"]);
}

#[test]
fn moodles_own_marks_show_what_a_comma_means() {
    let rows = ["-,Fast?,\"4,05 m/s\",\"4,050 m/s\"", "-,Fast?,4050 m/s,\"4,050 m/s\""];
    assert_eq!(self_keyed("10,00", 1, &rows), ["1", "0"]);
    assert_eq!(self_keyed("10", 1, &rows), ["not graded"; 2]);
}

#[test]
fn a_question_in_words_is_left_out_and_a_report_in_another_language_is_refused() {
    let sheet = "Name,Question 1,Response 1,Right answer 1,Question 2,Response 2,Right answer 2,Question 3,Response 3,Right answer 3\n\
        S1,Far?,3 m,3 m,Where?,Paris,Paris,Why?,For 2 reasons,-\n";
    let (ran, book) = grade(&Folder::with(&[("class.csv", sheet)]), "class.csv", &[]);
    assert_eq!((ran.status, &*book), (0, "student,Question 1,total,out_of,percent\nS1,1,1,1,100\n"));
    assert!(ran.err.contains("left out of the marks: `Question 2`, `Question 3`"), "{}", ran.err);
    let sheet = "Nom,Prénom,\"Note/10,00\",Réponse 1\nS,1,10,3 m\n";
    let ran = Folder::with(&[("class.csv", sheet)]).run(&["grade", "class.csv"]);
    assert!(ran.status == 1 && ran.err.contains("not in English"), "{}", ran.err);
}

#[test]
fn canvas_has_groups_formula_questions_and_blanks() {
    let groups = "name,id,7: What does the roof deliver?,3.0,8: How full is the tank?,1.0\nS1,1,3.96 kW,3,,\nS2,2,,,,0.0\nS3,3,,,40,1.0\n";
    assert_eq!(
        grade(&Folder::with(&[PROBLEMS, ("class.csv", groups)]), "class.csv", &[]).1,
        "S1,3,,3,3,100\nS2,,0,0,1,0\nS3,,not graded,not graded,1,not graded\n"
    );

    let problems = r#"{"id": "p", "question": "[m] kg at [v] m/s?", "answer": "1500"}
        {"id": "b", "question": "[a] m in [b] s.", "answer": ["1200", "4"], "match": "ordered"}"#;
    let sheet = "name,id,1: [m] kg at [v] m/s?,1.0,2: [a] m in [b] s.,1.0\n\
        S1,1,\"m=>500,v=>3,1\\,500\",1,\"1\\,200,4\",1\nS2,2,\"m=>2,v=>1,500\",0,\"4,1200\",0\nS3,3,\"m=>2,v=>3,6\",1,1200,0\n";
    let (_, book) = grade(&Folder::with(&[("p.jsonl", problems), ("class.csv", sheet)]), "class.csv", &[]);
    assert!(
        book.ends_with("S1,1,1,2,2,100\nS2,0,0,0,2,0\nS3,not graded,not graded,not graded,2,not graded\n"),
        "{book}"
    );
}
