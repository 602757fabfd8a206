//! `check --fix`, `--diff` and `--add-ignores` change what they say, and nothing else.

use expect_test::expect;

use crate::folder::Folder;

const FAULTY: &str = "At 101 KPa and 57 F,\r\nthe mass is 12 Kg.\nNo end";
const FIXED: &str = "At 101 kPa and 57 F,\r\nthe mass is 12 kg.\nNo end";

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn only_safe_fixes_are_made_and_each_file_keeps_its_encoding() {
    let folder = Folder::with(&[
        ("plain.md", FAULTY),
        ("marked.md", &format!("\u{FEFF}{FAULTY}")),
        ("a.reply.md", FAULTY),
    ]);
    folder.write("wide.md", utf16(FAULTY));
    folder.write("a.ipynb", r#"{"cells":  [{"cell_type": "markdown", "source": ["\u00e9\n", "101 KPa"]}]}"#);
    let ran = folder.run(&["check", "--fix", "."]);
    assert_eq!(ran.status, 1);
    assert!(ran.out.contains("fixed 7 findings in 4 files\n"), "{}", ran.out);
    assert_eq!(
        [folder.read("plain.md"), folder.read("marked.md")],
        [FIXED.to_owned(), format!("\u{FEFF}{FIXED}")]
    );
    assert_eq!(std::fs::read(folder.path("wide.md")).unwrap(), utf16(FIXED));
    assert_eq!(
        folder.read("a.ipynb"),
        r#"{"cells":  [{"cell_type": "markdown", "source": ["\u00e9\n", "101 kPa"]}]}"#
    );
    assert_eq!(folder.read("a.reply.md"), FAULTY);
}

#[test]
fn a_diff_writes_nothing_and_fails_if_it_has_anything() {
    let folder = Folder::with(&[("a.md", "One.\n101 KPa\n"), ("b.md", "57 F\n")]);
    let ran = folder.run(&["check", "--diff", "."]);
    expect![[r#"
        --- a.md
        +++ a.md
        @@ -1,2 +1,2 @@
         One.
        -101 KPa
        +101 kPa
        note: would fix 1 finding in 1 file
    "#]]
    .assert_eq(&(ran.out + &ran.err));
    assert_eq!((ran.status, folder.read("a.md").as_str()), (1, "One.\n101 KPa\n"));
    assert_eq!(folder.run(&["check", "--diff", "b.md"]).status, 0);
    assert_eq!(folder.run(&["check", "--fix", "a.md"]).status, 0);
}

#[cfg(unix)]
#[test]
fn modes_and_links_are_kept_and_what_cannot_be_kept_is_refused() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::with(&[
        ("real/a.md", FAULTY),
        ("locked.md", FAULTY),
        ("bad/dimgrade.toml", "decimal = 3"),
        ("bad/a.md", FAULTY),
    ]);
    symlink("real/a.md", folder.path("link.md")).unwrap();
    for (name, mode) in [("real/a.md", 0o750), ("locked.md", 0o444)] {
        std::fs::set_permissions(folder.path(name), PermissionsExt::from_mode(mode)).unwrap();
    }
    // Half a character, which would be saved as another.
    let broken = [utf16(FAULTY), vec![0x00, 0xD8]].concat();
    folder.write("broken.md", &broken);
    let ran = folder.run(&["check", "--fix", "."]);
    assert_eq!(ran.status, 2);
    expect![[r#"
        error: cannot write ./broken.md: it has changed since it was read, or has bytes that are no text
        error: cannot write ./locked.md: it is read-only
    "#]]
    .assert_eq(&ran.err);
    assert_eq!(["real/a.md", "locked.md", "bad/a.md"].map(|name| folder.read(name)), [FIXED, FAULTY, FAULTY]);
    assert_eq!(std::fs::read(folder.path("broken.md")).unwrap(), broken);
    assert_eq!(folder.path("real/a.md").metadata().unwrap().permissions().mode() & 0o777, 0o750);
    assert!(folder.path("link.md").is_symlink());
}

#[test]
fn standard_input_comes_back_whole_even_if_nothing_is_mended() {
    let folder = Folder::with(&[("dimgrade.toml", "exclude = ['draft.md']")]);
    let piped = |name, text| folder.pipe(&["check", "--fix", "-", "--stdin-filename", name], text);
    let ran = piped("a.md", FAULTY);
    assert_eq!((ran.out.as_str(), ran.status), (FIXED, 1));
    assert!(ran.err.starts_with("a.md:1:19: error[unit_ambiguous]"), "{}", ran.err);
    assert_eq!([piped("a.md", FIXED).out, piped("draft.md", FAULTY).out], [FIXED, FAULTY]);
}

/// Each has `145` for 144 and `57 F` for 57 °F, where a comment is hard to place.
const BOOK: &[(&str, &str)] = &[
    (
        "a.tex",
        "It is 57 F, so $12 \\times 12 = 145$.\n\\begin{align}\n  12 \\times 12 &= 145\n\\end{align}\n",
    ),
    (
        "b.md",
        "# At 57 F {#hot}\n\n| 57 F | b |\n| --- | --- |\n| 1 | 12 × 12 = 145 |\n\n$$ 12 \\times 12\n= 145 $$\n\n- 57 F\\\n  5 Nm\n",
    ),
    ("c.typ", "$\n  12 times 12 = 145\n$\n"),
    ("d.rst", "Text.\n\nIt is 57 F,\nso :math:`12 \\times 12 = 145`.\n"),
    ("e.mdx", "It is 57 F.\n"),
    (
        "f.ipynb",
        "{\"cells\": [{\"cell_type\": \"markdown\", \"source\": [\"$$12 \\\\times 12 = 145$$\\n\", \"\\n\", \"57 F\"]}]}\n",
    ),
];

#[test]
fn an_old_book_starts_clean_and_its_comments_go_when_it_is_mended() {
    let mend = |text: &str| text.replace("145", "144").replace("57 F", "57 °F");
    for ending in ["\n", "\r\n", "\r"] {
        let folder = Folder::with(&[]);
        BOOK.iter().for_each(|(name, text)| folder.write(name, text.replace('\n', ending)));
        assert_eq!(folder.run(&["check", "--add-ignores", "."]).status, 0);
        assert_eq!(folder.run(&["check", "."]).status, 0);
        let silenced: String = BOOK.iter().map(|(name, _)| folder.read(name)).collect();
        assert!(!silenced.replace(ending, "").contains(['\n', '\r']));
        expect![[r#"
            % dimgrade: ignore[step_value, unit_ambiguous]
            It is 57 F, so $12 \times 12 = 145$.
            \begin{align}
              % dimgrade: ignore[step_value]
              12 \times 12 &= 145
            \end{align}
            <!-- dimgrade: ignore[unit_ambiguous] -->
            # At 57 F {#hot}

            | 57 F | b  <!-- dimgrade: ignore[unit_ambiguous] -->|
            | --- | --- |
            | 1 | 12 × 12 = 145  <!-- dimgrade: ignore[step_value] -->|

            $$ 12 \times 12
            % dimgrade: ignore[step_value]
            = 145 $$

            - 57 F <!-- dimgrade: ignore[unit_ambiguous] -->\
              5 Nm
            $
              // dimgrade: ignore[step_value]
              12 times 12 = 145
            $
            Text.

            .. dimgrade: ignore[step_value, unit_ambiguous]

            It is 57 F,
            so :math:`12 \times 12 = 145`.
            It is 57 F. {/* dimgrade: ignore[unit_ambiguous] */}
            {"cells": [{"cell_type": "markdown", "source": ["<!-- dimgrade: ignore[step_value] -->\n$$12 \\times 12 = 145$$\n", "\n", "57 F <!-- dimgrade: ignore[unit_ambiguous] -->"]}]}
        "#]].assert_eq(&silenced.replace(ending, "\n"));

        BOOK.iter().for_each(|(name, _)| folder.write(name, mend(&folder.read(name))));
        assert_eq!(folder.run(&["check", "."]).status, 1);
        assert_eq!(folder.run(&["check", "--fix", "."]).status, 0);
        BOOK.iter().for_each(|(name, text)| assert_eq!(folder.read(name), mend(text).replace('\n', ending)));
    }
}

#[test]
fn more_findings_than_are_shown_are_all_mended() {
    let folder = Folder::with(&[("a.md", &"It has 101 KPa at 57 F.\n\n".repeat(700))]);
    let ran = folder.run(&["check", "--fix", "--add-ignores", "a.md"]);
    assert!(
        ran.out.starts_with("fixed 700 findings and added 700 ignore comments in 1 file\n0 errors"),
        "{}",
        ran.out
    );
}
