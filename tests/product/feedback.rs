//! What students and the printed key are told, and how it is set.

use crate::folder::Folder;

/// The text of one student's page, with the key hidden.
fn page(problem: &str, reply: &str) -> String {
    let sheet = format!("student,q\nS1,\"{reply}\"\n");
    let folder = Folder::with(&[("q.problem.toml", problem), ("class.csv", &sheet)]);
    folder.run(&["grade", "class.csv", "--feedback", "pages", "--hide-key"]);
    folder.read("pages/S1-feedback.html").split_once("<body>").unwrap().1.to_owned()
}

#[test]
fn feedback_says_what_to_do_better_and_keeps_the_key() {
    for (reply, advice) in [
        ("48 kW", "Check the power of ten."),
        ("4.8 W", "Check a prefix, or the power of ten."),
        ("-4800 W", "Check the sign."),
        ("4,9 kW", "write a point, as in “4.9 kW”"),
        ("5 kg/(m s^3)", "is a power density, but the answer must be a power"),
        ("5 kg^2/m", "is a value in m<sup>−1</sup>·kg<sup>2</sup>"),
    ] {
        let page = page("answer = '4.80 kW'\nclass = 'given'", reply);
        assert!(page.contains(advice), "{reply}: {page}");
        assert!(
            !["4.80", "given", "`", "length", "decimal", "times too"].iter().any(|word| page.contains(word)),
            "{page}"
        );
    }
}

#[test]
fn feedback_names_the_part_and_shows_the_authors_words() {
    let problem = "question = '(a) How long? (b) How fast?'\nanswer = ['2 s', '20 m/s']\nmatch = 'ordered'\nfeedback = 'Use $v = gt$.'";
    let page = page(problem, "2 s, 200 m/s");
    for part in [
        "1 of 2 parts is right.",
        "Part (a): This is right.",
        "Part (b): The value is not close enough. Check the power",
        "Use <span",
    ] {
        assert!(page.contains(part), "{part}: {page}");
    }
}

#[test]
fn every_page_typesets_alike_and_what_cannot_be_is_named() {
    let problem = r"question = 'Ignore 10 $\mu$F at 25$^\circ$C, and \SI{3}{m}.'
        answer = '3.6443e-19 J'
        require_sig_figs = 2
        class = 'constant'";
    let folder = Folder::with(&[("q.problem.toml", problem), ("class.csv", "student,q\nS1,1 J\n")]);
    for args in [
        &["sheet", "q.problem.toml", "-o", "out"][..],
        &["grade", "class.csv", "--feedback", "out", "--html", "out/report.html"],
    ] {
        assert!(folder.run(args).err.contains(r"in `q`, `\SI` cannot be typeset"));
    }
    for name in ["sheets", "key", "S1-feedback", "report"] {
        let page = folder.read(&format!("out/{name}.html"));
        assert!(
            page.matches("<math").count() == 2 && !page.contains(r"\mu") && !page.contains(r"\circ"),
            "{name}"
        );
    }
    let key = folder.read("out/key.html");
    assert!(
        key.contains("3.6\u{A0}×\u{A0}10<sup>−19</sup> J")
            && key.contains("at most 4.76 % too low or 5 % too high"),
        "{key}"
    );
    assert!(!key.contains("constant"));
}

#[test]
fn a_key_in_newton_metres_may_be_a_torque() {
    let ran = Folder::with(&[]).run(&["grade", "--key", "10.4 N m", "--reply", "10.4 N/m"]);
    assert!(ran.out.contains("must be a torque or an energy"), "{}", ran.out);
}
