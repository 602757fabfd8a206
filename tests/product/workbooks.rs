//! Excel's workbooks, read as they are shown.

use std::fs::File;
use std::io::{self, Cursor, Write};

use rust_xlsxwriter::{Format, FormatScript, Workbook};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::folder::Folder;

#[test]
fn a_cell_keeps_its_superscripts_and_what_its_format_adds() {
    let problems = "id,answer,require_sig_figs\np,1 kW,\nn,2.5,3\n";
    let folder = Folder::with(&[("q.problems.csv", problems)]);
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    sheet
        .write_row_matrix(1, 1, [["student", "p", "n"], ["S1", "", ""], ["S2", "", ""], ["S3", "103 W", ""]])
        .unwrap();
    let (plain, raised) = (Format::new(), Format::new().set_font_script(FormatScript::Superscript));
    sheet.write_rich_string(2, 2, &[(&plain, "10"), (&raised, "3"), (&plain, " W")]).unwrap();
    sheet.write_with_format(3, 2, 1000, &Format::new().set_num_format(r#"0" W""#)).unwrap();
    for row in 2..=4 {
        sheet.write_with_format(row, 3, 2.5, &Format::new().set_num_format("0.00")).unwrap();
    }
    book.save(folder.path("class.xlsx")).unwrap();
    let ran = folder.run(&["grade", "class.xlsx", "--json"]);
    assert_eq!(ran.verdicts(), ["correct", "correct", "correct", "correct", "numeric_off", "correct"]);
    assert_eq!(ran.err, "");

    book.worksheet_from_index(0).unwrap().write_with_format(2, 3, 2.5, &plain).unwrap();
    book.save(folder.path("class.xlsx")).unwrap();
    assert!(folder.run(&["grade", "class.xlsx"]).err.contains("a workbook drops the zeros"));
}

#[test]
fn a_superscript_is_one_power_however_it_is_made_up() {
    let folder = Folder::with(&[("q.problems.csv", "id,answer\nroot,1.414 m\nlarge,1e10 m\nspaced,2 m\n")]);
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    sheet.write_row_matrix(0, 0, [["student", "root", "large", "spaced"], ["S1", "", "", ""]]).unwrap();
    let (plain, raised) = (Format::new(), Format::new().set_font_script(FormatScript::Superscript));
    let bold = raised.clone().set_bold();
    sheet.write_rich_string(1, 1, &[(&plain, "2"), (&raised, "1/2"), (&plain, " m")]).unwrap();
    sheet.write_rich_string(1, 2, &[(&plain, "10"), (&raised, "1"), (&bold, "0"), (&plain, " m")]).unwrap();
    sheet.write_rich_string(1, 3, &[(&plain, "2"), (&raised, " "), (&plain, "m")]).unwrap();
    book.save(folder.path("class.xlsx")).unwrap();
    assert_eq!(folder.run(&["grade", "class.xlsx", "--json"]).verdicts(), ["correct"; 3]);
}

#[test]
fn a_formula_is_read_by_its_saved_result_and_refused_without_one() {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    sheet.write_row_matrix(1, 1, [["student", "n"], ["S1", ""]]).unwrap();
    sheet.write_formula(2, 2, "=1+1").unwrap();
    let mut parts = ZipArchive::new(Cursor::new(book.save_to_buffer().unwrap())).unwrap();
    let names: Vec<String> = parts.file_names().flatten().map(Into::into).collect();
    let awaiting = r#" fullCalcOnLoad="1""#;
    let cases = [
        ("><f>1+1</f><v>2</v>", awaiting, Some("correct")),
        ("><f>1-1</f><v>0</v>", "", Some("numeric_off")),
        (r#" t="str"><f>""</f><v></v>"#, "", Some("no_answer")),
        ("><f>1+1</f><v>0</v>", awaiting, None),
        ("><f>1+1</f><v/>", awaiting, None),
        ("><f>1+1</f>", "", None),
    ];
    for (cell, request, verdict) in cases {
        let folder = Folder::with(&[("q.problems.csv", "id,answer\nn,2\n")]);
        let mut copy = ZipWriter::new(File::create(folder.path("class.xlsx")).unwrap());
        for name in &names {
            let part = io::read_to_string(parts.by_name(name).unwrap()).unwrap();
            copy.start_file(name, SimpleFileOptions::default()).unwrap();
            copy.write_all(part.replace("><f>1+1</f><v>0</v>", cell).replace(awaiting, request).as_bytes())
                .unwrap();
        }
        copy.finish().unwrap();
        let ran = folder.run(&["grade", "class.xlsx", "--json"]);
        match verdict {
            Some(verdict) => assert_eq!(ran.verdicts(), [verdict], "{cell}: {}", ran.err),
            None => {
                assert!(ran.status == 2 && ran.err.contains("C3 has no saved result"), "{cell}: {}", ran.err)
            }
        }
    }
}

#[test]
fn problems_may_be_in_a_workbook() {
    let folder = Folder::with(&[("class.csv", "student,roof\nS1,3960 W\n")]);
    let mut book = Workbook::new();
    book.add_worksheet().write_row_matrix(0, 0, [["id", "answer"], ["roof", "3.96 kW"]]).unwrap();
    book.save(folder.path("keys.xlsx")).unwrap();
    assert_eq!(
        folder.run(&["grade", "class.csv", "--problems", "keys.xlsx", "--json"]).verdicts(),
        ["correct"]
    );
}

#[test]
fn a_gradebook_with_a_sheet_added_is_not_replaced() {
    let folder = Folder::with(&[("r.csv", "student,answer,reply\nS1,1 m,1 m\n")]);
    let mut book = Workbook::new();
    book.add_worksheet().write_row(0, 0, ["student", "total", "out_of", "percent"]).unwrap();
    book.add_worksheet().write(0, 0, "the term's marks").unwrap();
    book.save(folder.path("out.xlsx")).unwrap();
    let ran = folder.run(&["grade", "r.csv", "--gradebook", "out.xlsx"]);
    assert!(ran.status == 2 && ran.err.contains("has been added to"), "{}", ran.err);
}

#[test]
fn a_table_that_was_opened_as_one_column_is_still_read() {
    let folder = Folder::with(&[("q.problems.csv", "id,answer\nroof,3.96 kW\n")]);
    for rows in [["\u{FEFF}id;reply", "roof;3960 W"], ["student\troof", "S1\t3960 W"]] {
        let mut book = Workbook::new();
        book.add_worksheet().write_column(0, 0, rows).unwrap();
        book.save(folder.path("class.xlsx")).unwrap();
        assert_eq!(folder.run(&["grade", "class.xlsx", "--json"]).verdicts(), ["correct"], "{rows:?}");
    }
}

#[test]
fn a_hidden_sheet_is_passed_over_a_merged_name_fills_its_rows_and_a_date_goes_to_review() {
    let folder = Folder::with(&[("q.problems.csv", "id,answer\na,1 m\nb,0.75\n")]);
    let mut book = Workbook::new();
    book.add_worksheet().set_hidden(true).write_row_matrix(0, 0, [["student", "a"], ["Old", "1 m"]]).unwrap();
    let sheet = book.add_worksheet().set_active(true);
    sheet.write_row_matrix(0, 0, [["id", "student", "reply"], ["a", "", "1 m"], ["b", "", ""]]).unwrap();
    sheet.merge_range(1, 1, 2, 1, "S1", &Format::new()).unwrap();
    sheet.write_with_format(2, 2, 46085, &Format::new().set_num_format("d-mmm")).unwrap();
    book.save(folder.path("class.xlsx")).unwrap();
    folder.run(&["grade", "class.xlsx", "--gradebook", "out.csv"]);
    assert_eq!(
        folder.read("out.csv"),
        "student,a,b,total,out_of,percent\nS1,1,not graded,not graded,2,not graded\n"
    );
    assert!(folder.read("out.review.csv").contains("`2026-03-04T00:00:00` is a date"));
}
