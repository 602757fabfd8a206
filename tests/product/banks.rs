//! Moodle's question banks as problem files.

use serde_json::json;

use crate::folder::Folder;

const XML: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<quiz>
  <question type="category"><category><text>$course$/top</text></category></question>
  <question type="essay"><name><text>why</text></name></question>
  <question type="numerical">
    <name><text>area</text></name>
    <questiontext format="html"><text><![CDATA[<p>How large is a 3&nbsp;m square, in m<sup>2</sup>?</p>]]></text></questiontext>
    <defaultgrade>2.0000000</defaultgrade>
    <answer fraction="100"><text>9</text><tolerance>0.1</tolerance></answer>
    <answer fraction="50"><text>9</text><tolerance>1</tolerance><feedback><text>Close.</text></feedback></answer>
    <answer fraction="0"><text>12</text><tolerance>0</tolerance><feedback><text>That is its edge.</text></feedback></answer>
    <answer fraction="0"><text>*</text><tolerance></tolerance></answer>
    <units><unit><multiplier>1</multiplier><unit_name>m^2</unit_name></unit></units>
    <unitgradingtype>1</unitgradingtype><unitpenalty>0.1000000</unitpenalty>
  </question>
  <question type="numerical">
    <name><text>broken</text></name><answer fraction="100"><text>many</text></answer>
  </question>
</quiz>
"#;

const GIFT: &str = "// Week 1\r\n$CATEGORY: top\r\n\r\n::near::[html]Near what\\: <b>this</b>? {#14:0.5}\r\n\r\n\
    ::yes::Is it so? {T}\r\n\r\n::range::From one to five {#1..5####Any will do.}\r\n\r\n\
    The year was {#\r\n=1822:0 #Yes.\r\n=%50%1822:2 #Nearly \\= right.\r\n~#No.\r\n} or so.\r\n\r\nPick. {=a ~b}";

/// Each reply's verdict, score and feedback.
fn grades(bank: (&str, &str), replies: &[(&str, &str)]) -> (serde_json::Value, String) {
    let rows: String =
        replies.iter().map(|(id, reply)| format!("{}\n", json!({ "id": id, "reply": reply }))).collect();
    let ran = Folder::with(&[bank]).pipe(&["grade", "-", "--problems", bank.0, "--json"], rows);
    (ran.rows().iter().map(|row| json!([row["verdict"], row["score"], row["feedback"]])).collect(), ran.err)
}

#[test]
fn moodle_xml_keeps_its_tolerances_units_part_marks_and_feedback() {
    let replies = ["90500 cm^2", "9.5 m^2", "12 m^2", "9", "9.5", "7"].map(|reply| ("area", reply));
    let (grades, warnings) = grades(("bank.xml", XML), &replies);
    let wanted = json!([
        ["correct", 1.0, null],
        ["correct", 0.5, "Close."],
        ["numeric_off", 0.0, "That is its edge."],
        ["unit_missing", 0.9, null],
        ["unit_missing", 0.45, null],
        ["unit_missing", 0.0, null],
    ]);
    assert_eq!(grades, wanted);
    assert!(
        warnings.contains("bank.xml: skipped the questions that are not numerical: 1 essay"),
        "{warnings}"
    );
    assert!(warnings.contains("bank.xml:16: "), "{warnings}");
}

#[test]
fn a_bank_beside_a_sheet_is_matched_by_its_questions_and_gives_their_points() {
    let sheet = "student,\"How large is a 3 m square, in m^2?\"\nS1,9 m^2\n";
    let folder =
        Folder::with(&[("bank.xml", &XML.replace("many", "1")), ("class.csv", sheet), ("other.xml", "<a>")]);
    folder.run(&["grade", "class.csv", "--gradebook", "out.csv"]);
    assert_eq!(folder.read("out.csv"), "student,area,total,out_of,percent\nS1,2,2,2,100\n");
}

#[test]
fn gift_keeps_its_tolerances_part_marks_and_feedback() {
    let replies = [
        ("near", "14.4 m"),
        ("near", "14.6"),
        ("range", "5"),
        ("Question 4", "1822"),
        ("Question 4", "1823"),
    ];
    let (grades, warnings) = grades(("bank.txt", GIFT), &replies);
    let wanted = json!([
        ["correct", 1.0, null],
        ["numeric_off", 0.0, null],
        ["correct", 1.0, null],
        ["correct", 1.0, "Yes."],
        ["correct", 0.5, "Nearly = right."],
    ]);
    assert_eq!(grades, wanted);
    assert!(warnings.contains("not numerical: 1 multichoice, 1 truefalse"), "{warnings}");
}

#[test]
fn a_bank_that_is_cut_off_says_where() {
    let folder = Folder::with(&[("bank.xml", &XML[..XML.find("<defaultgrade>").unwrap() + 5])]);
    let ran = folder.pipe(&["grade", "-", "--problems", "bank.xml"], "id,reply\narea,9\n");
    assert!(ran.status == 1 && ran.err.contains("this is not valid XML"), "{}", ran.err);
}

#[test]
fn a_banks_point_is_a_decimal_point_whatever_the_replies_use() {
    let folder = Folder::with(&[("b.gift", "::g::{#9.810:0.005}\n\n::r::{#1.125..1.375}\n")]);
    let replies = "id;reply\ng;9,81\nr;1,25\ng;9810\nr;1250\n";
    let ran = folder.pipe(&["grade", "-", "--problems", "b.gift", "--decimal", "comma", "--json"], replies);
    assert_eq!(ran.verdicts(), ["correct", "correct", "numeric_off", "numeric_off"]);
}

#[test]
fn the_first_answer_that_fits_counts_and_an_id_number_names_it() {
    let bank = "// [id:G1]\n::g::{#=9.81:0.2 =%50%10:1}\n\n::h::{#=%0%10.5:0.4 =10:1}\n";
    let (grades, _) = grades(("b.gift", bank), &[("G1", "9.95"), ("G1", "10.5"), ("h", "10.2"), ("h", "10")]);
    let scores: Vec<_> = grades.as_array().unwrap().iter().map(|grade| grade[1].as_f64().unwrap()).collect();
    assert_eq!(scores, [1.0, 0.5, 0.0, 1.0]);
}

const PICTURED: &str = "::a::[html]Find <i>I</i><sub>n+1</sub>. <img src\\=\"a.png\" alt\\=\"circuit\">\
    <table><tr><th>R</th><th>U</th></tr><tr><td>10</td><td>200</td></tr></table> {#20:1}\n\n";

#[test]
fn a_sheet_keeps_a_tables_rows_and_says_that_pictures_are_left_out() {
    let folder = Folder::with(&[("b.gift", PICTURED)]);
    assert!(folder.run(&["sheet", "b.gift", "-o", "out"]).err.contains("no pictures, which these have: `a`"));
    assert!(folder.read("out/sheets.html").contains("Find I<sub>n+1</sub>. [circuit]\nR | U\n10 | 200"));
}

#[test]
fn moodles_report_is_matched_with_its_bank_and_no_question_counts_twice() {
    let bank = format!(
        "{PICTURED}::b::See above. {{#2:0.1}}\n\n::c::See above. {{#5:0.1}}\n\n::d::Reworded. {{#7}}\n"
    );
    let slots = (1..=4).map(|slot| format!(",Question {slot},Response {slot},Right answer {slot}"));
    let row = "S1,\"Find _I_n+1. [circuit]\n\tR\tU\n\t10\t200\",20.9,20,See above.,5.09,5,See above.,2.09,2,Other.,7,7";
    let sheet = format!("Name{}\n{row}\n", slots.collect::<String>());
    let folder = Folder::with(&[("b.gift", &bank), ("class.csv", &sheet)]);
    let ran = folder.run(&["grade", "class.csv", "--problems", "b.gift", "--gradebook", "out.csv"]);
    assert_eq!(folder.read("out.csv"), "student,a,b,c,Question 4,total,out_of,percent\nS1,1,1,1,1,4,4,100\n");
    for warning in ["for 1 point: `Question 4`", "leave out 1 problem with no reply, starting with `d`"] {
        assert!(ran.err.contains(warning), "{}", ran.err);
    }
}

/// A question whose answer is 5, with these elements besides.
fn question(name: &str, rest: &str) -> String {
    format!(
        r#"<question type="numerical"><name><text>{name}</text></name><questiontext><text>{name}, {}?</text></questiontext>
        <answer fraction="100"><text>5</text><tolerance>-0.1</tolerance></answer>{rest}</question>"#,
        rest.len()
    )
}

fn with_units(units: &[(&str, f64)], rule: &str) -> String {
    let unit = |(name, multiplier): &(&str, f64)| {
        format!("<unit><multiplier>{multiplier}</multiplier><unit_name>{name}</unit_name></unit>")
    };
    format!("<units>{}</units>{rule}", units.iter().map(unit).collect::<String>())
}

/// What each reply to one question earns in a gradebook.
fn points(rest: &str, replies: &[&str]) -> Vec<String> {
    let rows: String = (0..).zip(replies).map(|(number, reply)| format!("S{number},{reply}\n")).collect();
    let bank = format!("<quiz>{}</quiz>", question("q", rest));
    let folder = Folder::with(&[("bank.xml", &bank), ("class.csv", &format!("student,q\n{rows}"))]);
    folder.run(&["grade", "class.csv", "--gradebook", "out.csv"]);
    folder.read("out.csv").lines().skip(1).map(|row| row.split(',').nth(1).unwrap().to_owned()).collect()
}

#[test]
fn a_banks_own_units_count_as_typed_and_at_its_multipliers() {
    let graded = "<unitgradingtype>1</unitgradingtype>";
    let heat = with_units(&[("cal", 1.0), ("J", 4.0)], graded);
    assert_eq!(
        points(&heat, &["20 J", "21 J", "0.005 kcal", "5 J", "5", "5 kg", "7"]),
        ["1", "0", "1", "0.9", "0.9", "0.9", "0"]
    );
    let unknown = with_units(&[("crates", 1.0), ("$", 2.0)], graded);
    assert_eq!(
        points(&unknown, &["5crates", "$ 10", "5", "6 crates", "5 kg"]),
        ["1", "1", "0.9", "0", "not graded"]
    );
    assert_eq!(points(&with_units(&[("C", 1.0)], graded), &["5 C", "5 °C"]), ["1", "not graded"]);
    assert_eq!(
        points(&with_units(&[("m", 1.0)], ""), &["5", "500 cm", "5 kg", "6"]),
        ["1", "1", "not graded", "0"]
    );
    let speeds = with_units(&[("ms-1", 1.0), ("km/h", 3.6)], "");
    assert_eq!(points(&speeds, &["5 m s-1", "18 km/h", "5 km/h"]), ["1", "1", "not graded"]);
}

#[test]
fn a_banks_scores_are_shares_of_the_whole_question() {
    let half =
        r#"<answer fraction="50"><text>8</text></answer><answer fraction="10"><text>*</text></answer>"#;
    let of_question = "<unitgradingtype>2</unitgradingtype><unitpenalty>0.2</unitpenalty>";
    let rest = format!("{half}{}", with_units(&[("m", 1.0)], of_question));
    assert_eq!(points(&rest, &["8 m", "8", "5", "1 m", "1", ""]), ["0.5", "0.3", "0.8", "0.1", "0", "0"]);
    let (grades, _) =
        grades(("b.gift", "::h::{#=%50%5 =%-50%6 =%10%*#No.}"), &[("h", "5"), ("h", "6"), ("h", "7")]);
    assert_eq!(
        grades,
        json!([["correct", 0.5, null], ["numeric_off", 0.0, null], ["numeric_off", 0.1, "No."]])
    );
}

#[test]
fn questions_of_one_name_are_told_apart() {
    let bank = format!("<quiz>{}{}</quiz>", question("Speed", ""), question("Speed", " "));
    let folder =
        Folder::with(&[("bank.xml", &bank), ("class.csv", "student,\"Speed, 0?\",\"Speed, 1?\"\nS1,5,6\n")]);
    folder.run(&["grade", "class.csv", "--gradebook", "out.csv"]);
    assert_eq!(folder.read("out.csv"), "student,Speed (1),Speed (2),total,out_of,percent\nS1,1,0,1,2,50\n");
}
