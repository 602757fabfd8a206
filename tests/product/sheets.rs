//! From a template and a roster to sheets, and from their answers to feedback.

use crate::folder::{Folder, json_lines, repository};

const TEMPLATE: (&str, &str) = (
    "walk.template.toml",
    "[[template]]\nname = 'walk'\nfamily = 'walk'\nfirst_id = 1\nquestion = 'How long does $d = {d}$ km take at 5 km/h?'\n\
     working = '{d} km / (5 km/h)'\nunit = 'min'\nvariables.d = { from = 2, to = 900 }\n",
);
const FIXED: (&str, &str) = (
    "roof.problem.toml",
    "question = 'What does <b> deliver?'\nanswer = '3.96 kW'\npoints = 3\nrequire_sig_figs = 3\n",
);
const SHEET: &[&str] = &["sheet", ".", "--roster", "roster.csv", "-o", "quiz"];

fn classroom() -> Folder {
    let folder = Folder::with(&[TEMPLATE, FIXED, ("roster.csv", "First name;Last name\nS;1\nS;2\nS;3\n")]);
    let ran = folder.run(SHEET);
    assert_eq!((ran.status, &*ran.err), (0, ""));
    folder
}

#[test]
fn each_student_is_held_to_their_own_numbers() {
    let folder = classroom();
    let keys = json_lines(&folder.read("quiz/drawn.problems.jsonl"));
    let (first, second) = (keys[0]["answer"].as_str().unwrap(), keys[1]["answer"].as_str().unwrap());
    assert_ne!(first, second);
    assert_eq!(folder.read("quiz/answers.csv"), "student,roof,walk-001\nS 1,,\nS 2,,\nS 3,,\n");
    let (sheets, key) = (folder.read("quiz/sheets.html"), folder.read("quiz/key.html"));
    assert!(
        sheets.contains("<math>")
            && sheets.contains("&lt;b&gt;")
            && sheets.contains("to 3 significant figures")
    );
    assert!(!sheets.contains(first) && key.contains(first) && key.contains(second));

    folder.write(
        "quiz/answers.csv",
        format!("student,roof,walk-001\nS 1,3.96 kW,{first}\nS 2,,{first}\nS 9,,{first}\n"),
    );
    let ran = folder.run(&["grade", "quiz/answers.csv", "--gradebook", "out.csv"]);
    assert!(ran.status == 1 && ran.err.contains("there are none for `S 9`"), "{}", ran.err);
    let rows = "S 1,3,1,4,4,100\nS 2,0,0,0,4,0\nS 9,0,not graded,not graded,4,not graded\nS 3,not graded,not graded,not graded,4,not graded\n";
    assert_eq!(folder.read("out.csv"), format!("student,roof,walk-001,total,out_of,percent\n{rows}"));
}

#[test]
fn a_late_student_is_added_to_the_keys_the_sheets_and_the_answers() {
    let folder = classroom();
    let keys = folder.read("quiz/drawn.problems.jsonl");
    let typed = "\u{FEFF}student;roof;walk-001;note\r\nS 1;4 kW;;late\r\nS 2;;;\r\nS 3;;;";
    folder.write("quiz/answers.csv", typed);
    folder.write("roster.csv", "student\nS 0\ns 1\n");
    let ran = folder.run(SHEET);
    assert_eq!((ran.status, &*ran.err), (0, ""));
    let added = folder.read("quiz/drawn.problems.jsonl").strip_prefix(&keys).map(json_lines).unwrap();
    assert_eq!(added.iter().map(|key| &key["id"]).collect::<Vec<_>>(), ["walk-001@S 0"]);
    assert_eq!(folder.read("quiz/answers.csv"), format!("{typed}\r\nS 0;;;\r\n"));
    assert_eq!(folder.read("quiz/sheets.html").matches("<section>").count(), 4);

    folder.write("quiz/answers.csv", "student,roof\nS 1,4 kW\n");
    let ran = folder.run(SHEET);
    assert!(ran.status == 2 && ran.err.contains("has answers, and no column for `walk-001`"), "{}", ran.err);
    assert_eq!(folder.read("quiz/answers.csv"), "student,roof\nS 1,4 kW\n");
}

#[test]
fn a_late_namesake_gives_nobody_a_second_sheet() {
    let folder = classroom();
    let keys = folder.read("quiz/drawn.problems.jsonl");
    folder.write("roster.csv", "student,email\nS 1,a@example.org\nS 1,b@example.org\n");
    let ran = folder.run(SHEET);
    assert!(ran.status == 2 && ran.err.contains("`S 1` has a sheet, and now a namesake"), "{}", ran.err);
    assert_eq!(folder.read("quiz/drawn.problems.jsonl"), keys);
}

#[test]
fn keys_that_were_drawn_are_never_replaced() {
    let folder = classroom();
    let keys = folder.read("quiz/drawn.problems.jsonl");
    let changes = [
        ("to = 900", "to = 800"),
        ("first_id = 1", "first_id = 2"),
        ("first_id = 1", "first_id = 1\ncount = 2"),
    ];
    let runs = changes
        .iter()
        .map(|(old, new)| (TEMPLATE.1.replace(old, new), "0"))
        .chain([(TEMPLATE.1.to_owned(), "1")]);
    for (template, seed) in runs {
        folder.write(TEMPLATE.0, template);
        let ran = folder.run(&[SHEET, &["--seed", seed, "--update"]].concat());
        assert!(ran.status == 2 && ran.err.contains("may have been handed out"), "{}", ran.err);
        assert_eq!(folder.read("quiz/drawn.problems.jsonl"), keys);
    }
    folder.write("roster.csv", "student\nS 0\n");
    assert!(folder.run(&[SHEET, &["--seed", "1"]].concat()).err.contains("kept as they were handed out"));
    assert!(folder.read("quiz/drawn.problems.jsonl").starts_with(&keys));
}

#[test]
fn a_changed_tolerance_or_mark_reaches_drawn_problems_but_spares_edits() {
    let folder = classroom();
    let field = |name: &str| {
        let keys = json_lines(&folder.read("quiz/drawn.problems.jsonl"));
        keys.iter().map(|key| key[name].to_string()).collect::<Vec<_>>()
    };
    let answers = field("answer");
    let edited =
        folder.read("quiz/drawn.problems.jsonl").replacen("\"family\"", "\"points\":9,\"family\"", 1);
    folder.write("quiz/drawn.problems.jsonl", edited);
    folder.write(
        TEMPLATE.0,
        TEMPLATE.1.replace("/ (5 km/h)", "/ (4 km/h)") + "fields.points = 2\nfields.rel_tol = 0.3\n",
    );
    let said = folder.run(SHEET).err;
    assert!(
        ["brought up to date", "other keys", "may have been edited"].iter().all(|part| said.contains(part)),
        "{said}"
    );
    assert_eq!(
        (field("points"), field("answer")),
        (["9", "2", "2"].map(String::from).into(), answers.clone())
    );
    folder.run(&[SHEET, &["--update"]].concat());
    assert!(field("points") == ["2"; 3] && field("answer")[0] != answers[0]);
}

#[test]
fn the_settings_that_sheets_were_made_under_reach_the_grading() {
    let template = "[[template]]\nname = 'a'\nfirst_id = 1\nquestion = 'Double {x} sack.'\nworking = '2 * {x} sack'\nunit = 'kg'\nvariables.x = [1.125]\n";
    let folder = Folder::with(&[
        ("set/a.template.toml", template),
        ("set/dimgrade.toml", "[units]\nsack = '2 kg'\n"),
        ("tank.problem.toml", "question = 'How much?'\nanswer = '2 gal'\n"),
    ]);
    let ran = folder.run(&[
        "sheet",
        "set",
        "tank.problem.toml",
        "-o",
        "quiz",
        "--decimal",
        "comma",
        "--region",
        "us",
    ]);
    assert!(ran.status == 0 && folder.read("quiz/sheets.html").contains("Double 1,125 sack"), "{}", ran.err);
    folder.write("quiz/answers.csv", "student;tank;a-001\nS1;7,571 L;2,25 sack\n");
    assert_eq!(folder.run(&["grade", "quiz/answers.csv", "--json"]).verdicts(), ["correct"; 2]);
}

#[test]
fn a_folder_and_a_gradebook_from_the_last_release_still_work() {
    let folder = Folder::with(&[]);
    for name in
        ["walk.template.toml", "roster.csv", "marks.csv", "quiz/answers.csv", "quiz/drawn.problems.jsonl"]
    {
        folder.write(name, std::fs::read(repository().join("fixtures/saved-v2").join(name)).unwrap());
    }
    let (keys, marks) = (folder.read("quiz/drawn.problems.jsonl"), folder.read("marks.csv"));
    let grade = || folder.run(&["grade", "quiz/answers.csv", "--gradebook", "marks.csv"]);
    assert_eq!((grade().status, folder.read("marks.csv")), (0, marks.clone()));
    folder.write("roster.csv", "student\nS3\n");
    assert_eq!(folder.run(SHEET).status, 0);
    assert!(folder.read("quiz/drawn.problems.jsonl").starts_with(&keys));
    assert_eq!((grade().status, folder.read("marks.csv")), (0, format!("{marks}S3,0,0,2,0\n")));
}

#[test]
fn feedback_has_one_students_answers_and_may_withhold_the_key() {
    let sheet = "student,roof\nS/1,3.960 kW\ns_1,<i>39.6 kW\nS3,\n";
    let folder = Folder::with(&[FIXED, ("class.csv", sheet)]);
    for (flags, shows_key) in [(&[][..], true), (&["--hide-key"], false)] {
        assert_eq!(folder.run(&[&["grade", "class.csv", "--feedback", "pages"], flags].concat()).status, 0);
        let [first, second, third] = ["S_1-feedback", "s_1-feedback-2", "S3-feedback"]
            .map(|name| folder.read(&format!("pages/{name}.html")));
        assert!(first.contains("must be written with 3 significant figures") && !first.contains("39.6"));
        assert!(
            second.contains("&lt;i&gt;39.6 kW")
                && second.contains("not close enough")
                && second.contains("0 of 3")
        );
        assert!(third.contains("You gave no answer"));
        assert_eq!([&second, &third].map(|page| page.contains("3.96")), [shows_key; 2]);
    }
}

#[test]
fn a_folder_that_is_used_again_says_what_no_longer_fits() {
    let folder = classroom();
    assert_eq!(folder.run(SHEET).err, "");
    let feedback = |student| {
        folder.write("class.csv", format!("student,roof\n{student},1 W\n"));
        folder.run(&["grade", "class.csv", "--problems", FIXED.0, "--feedback", "pages"]).err
    };
    assert_eq!([feedback("S1"), feedback("S1")], ["", ""]);
    assert!(feedback("S2").contains("an earlier run's pages: S1-feedback.html"));
}

#[test]
fn canvass_roster_is_read_and_a_student_may_sign_in_any_letter_case() {
    let folder = Folder::with(&[TEMPLATE, ("roster.csv", "Student,ID\n    Points Possible,\nŚ 1,7\n")]);
    folder.run(SHEET);
    let keys = json_lines(&folder.read("quiz/drawn.problems.jsonl"));
    folder.write("quiz/form.csv", format!("name,walk-001\nś 1,{}\n", keys[0]["answer"].as_str().unwrap()));
    folder.run(&["grade", "quiz/form.csv", "--gradebook", "out.csv"]);
    assert_eq!(folder.read("out.csv"), "\u{FEFF}student,walk-001,total,out_of,percent\nś 1,1,1,1,100\n");
}

#[test]
fn a_blank_table_with_accents_in_its_names_is_not_taken_for_answers() {
    let folder = Folder::with(&[FIXED, ("roster.csv", "name\nZoë\n")]);
    folder.run(SHEET);
    folder.write("roster.csv", "name\nZoë\nBo\n");
    assert_eq!(folder.run(SHEET).status, 0);
    folder.write("quiz/answers.csv", folder.read("quiz/answers.csv").replace("Bo,", "Bo,3 kW"));
    folder.run(SHEET);
    assert_eq!(folder.read("quiz/answers.csv"), "\u{FEFF}student,roof\nZoë,\nBo,3 kW\n");
}

#[test]
fn a_template_may_give_formulas_for_a_class_to_answer() {
    let template = r#"[[template]]
name = 'fall'
family = 'fall'
first_id = 1
question = 'A ball falls through {n} times a height $h$. Find {k} times its speed.'
answer = '{k}\sqrt{2{n} g h}'
fields.symbols = { g = 'm/s^2' }
rows = [{ n = 3, k = -2 }]
"#;
    let folder =
        Folder::with(&[("fall.template.toml", template), ("roster.csv", "student\nS1\nS2\nS3\nS4\n")]);
    assert_eq!(folder.run(SHEET).status, 0);
    assert_eq!(json_lines(&folder.read("quiz/drawn.problems.jsonl"))[0]["answer"], r"(-2)\sqrt{2(3) g h}");
    assert!(folder.read("quiz/key.html").contains("<msqrt>"));

    folder.write(
        "quiz/answers.csv",
        "student,fall-001\nS1,-sqrt(24gh)\nS2,-12gh\nS3,sqrt(24gh)\nS4,sqrt(24gy)\n",
    );
    let ran = folder.run(&["grade", "quiz/answers.csv", "--json", "--feedback", "pages", "--hide-key"]);
    assert_eq!(ran.verdicts(), ["correct", "dimension_wrong", "numeric_off", "no_answer"]);
    let pages = ["S2", "S3", "S4"].map(|name| folder.read(&format!("pages/{name}-feedback.html")));
    assert!(pages[0].contains("“-12gh” is a speed squared, but the answer must be a speed."), "{}", pages[0]);
    assert!(
        pages[1].contains("The formula is not the right one.")
            && pages[2].contains("has “y”, which the problem")
    );
    assert!(pages.iter().all(|page| !page.contains("<msqrt>") && !page.contains(r"\sqrt")));

    let ran = folder.run(&["baselines", "quiz/drawn.problems.jsonl", "--json"]);
    let right: Vec<_> = ran.rows().iter().map(|row| row["correct_excluding_restating"].clone()).collect();
    assert_eq!(right, [4, 4, 0, 0, 0, 0, 0, 0]);
}
