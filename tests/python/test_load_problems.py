import gzip
import json

import pytest

from dimgrade import corpus, grade, load_problems


def test_scibench_rows_get_ids_questions_and_their_defaults(scibench):
    problems = load_problems(scibench)
    assert [problem["id"] for problem in problems] == ["gases/1.1", "gases/1.2", "light/1.1", "light/1.2"]
    assert (problems[0]["question"], problems[0]["family"]) == ("What is the pressure in the tank?", "gases")
    assert grade("3.7e-19 J", problems[2]).correct


def test_a_repeated_scibench_id_is_numbered_with_a_warning(tmp_path):
    (tmp_path / "book.jsonl").write_text('{"problemid": "1", "answer_number": "2"}\n' * 2)
    with pytest.warns(UserWarning, match=r"book\.jsonl:2: the id `book/1` is used earlier") as caught:
        assert [problem["id"] for problem in load_problems(tmp_path)] == ["book/1", "book/1#2"]
    assert caught[0].filename == __file__


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_spreadsheet_keeps_its_other_columns(tmp_path, encoding):
    path = tmp_path / "quiz.csv"
    path.write_bytes('Week 1\r\nID;Answer;Note;Band\r\n\r\na;3,5 µm;"x; ""y""";\r\n'.encode(encoding))
    expected = {"id": "a", "answer": "3,5 µm", "note": 'x; "y"', "band": "", "decimal": "comma"}
    assert load_problems(str(path), decimal="comma") == [expected]


def test_a_folder_gives_only_its_problems(tmp_path):
    (tmp_path / "roof.problem.toml").write_text('answer = "3.96 kW"')
    (tmp_path / "dimgrade.toml").write_text('region = "us"')
    (tmp_path / "replies.jsonl").write_text('{"id": "roof", "reply": "4 kW"}')
    (tmp_path / "notes.md").write_text("Nothing.")
    assert load_problems(tmp_path) == [{"id": "roof", "answer": "3.96 kW", "region": "us"}]


def test_the_nearest_settings_apply_as_on_the_command_line(tmp_path):
    (tmp_path / "dimgrade.toml").write_text('decimal = "comma"\nexclude = ["x"]\n[units]\nsack = "50 kg"')
    (tmp_path / "sets").mkdir()
    (tmp_path / "sets/a.csv").write_text("answer;units;decimal\n2,000;sack;\n2,000;kg;point")
    (tmp_path / "sets/b.toml").write_text('answer = "2 cart"\n[units]\ncart = "4 sack"')
    problems = load_problems(tmp_path / "sets")
    assert [problem["id"] for problem in problems] == ["1", "2", "b"]
    assert all(
        map(lambda reply, problem: grade(reply, problem).correct, ["100 kg", "40 sack", "8 sack"], problems)
    )
    (tmp_path / "dimgrade.toml").write_text("\ndecimal = 3")
    with pytest.raises(ValueError, match=r"dimgrade\.toml:2: `decimal` must be"):
        load_problems(tmp_path / "sets")


def test_nested_settings_build_on_those_above_unless_they_are_a_root(tmp_path):
    (tmp_path / "dimgrade.toml").write_text('region = "uk"\ndecimal = "comma"\n[units]\nsack = "50 kg"')
    (tmp_path / "sets").mkdir()
    (tmp_path / "sets/a.toml").write_text('answer = "2 cart"')
    (tmp_path / "sets/dimgrade.toml").write_text('decimal = "point"\n[units]\ncart = "4 sack"')
    [problem] = load_problems(tmp_path / "sets")
    assert (problem["region"], problem["decimal"]) == ("uk", "point")
    assert grade("400 kg", problem).correct
    (tmp_path / "sets/dimgrade.toml").write_text('root = true\n[units]\ncart = "200 kg"')
    assert load_problems(tmp_path / "sets") == [{"id": "a", "answer": "2 cart", "units": {"cart": "200 kg"}}]


def test_an_ignored_tolerance_is_warned_of_also_in_a_compressed_file(tmp_path):
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(b'{"answer": 1, "tolerance": 0.5}'))
    with pytest.warns(UserWarning, match="did you mean `rel_tol`"):
        assert load_problems(tmp_path) == [{"id": "a", "answer": "1", "tolerance": 0.5}]


def test_every_bad_row_is_named_with_its_line(tmp_path):
    rows = [
        '{"id": "é", "answer": "1 m"}',
        '{"id": "b", "answer": "3,6 m"}',
        "",
        "{",
        '{"id": "é", "answer": 1}',
    ]
    (tmp_path / "a.jsonl").write_text("\n".join(rows), encoding="utf-8")
    (tmp_path / "b.toml").write_text('id = "é"\nanswer = "1 m"', encoding="utf-8")
    with pytest.raises(ValueError, match="3,6") as raised:
        load_problems(tmp_path)
    faults = str(raised.value).replace(f"{tmp_path}/", "").splitlines()
    assert [fault.split(": ")[0] for fault in faults] == ["a.jsonl:2", "a.jsonl:4", "a.jsonl:5", "b.toml:1"]
    assert faults[-1] == "b.toml:1: the id `é` is also used at a.jsonl:1"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.doc", b"text", r"a\.doc is not a \.toml"),
        ("a.parquet", b"PAR1\xff", r"a\.parquet: it is a Parquet file"),
        ("a.csv", b"answer;unit\n4,050;kW", r"a\.csv:2: the comma in `4,050` has two readings"),
        ("a.jsonl", b"", "found no problems in"),
        ("a.toml", b"id = 1\nanswer = ", r"a\.toml:2: this is not valid TOML"),
        ("a.csv", b"id,answer\na,3 \xb5m", r"a\.csv: line 2 is not valid UTF-8.*CSV UTF-8"),
        ("a.csv", b"id,answer\n" + b"a,1 m\n" * 31, "\nand 10 more$"),
        ("a.csv", b"id,answer\n" + b"a,1 m\n" * 2, r"a\.csv:3: the id `a` is used earlier"),
        ("a.json", b'[{"id": "a", "answer": 1}, {"id": "a", "answer": 1}]', "the id `a` is used earlier"),
    ],
)
def test_a_bad_file_is_named(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ValueError, match=cause):
        load_problems(tmp_path / name)


def test_a_missing_file_is_an_os_error(tmp_path):
    with pytest.raises(FileNotFoundError, match="absent"):
        load_problems(tmp_path / "absent")


def test_the_corpus_loads_from_a_file_unchanged(tmp_path):
    (tmp_path / "all.json").write_text(json.dumps(corpus()))
    assert load_problems(tmp_path / "all.json") == corpus()


def test_a_corpus_problem_may_be_spread_as_keywords():
    assert {grade(problem["answer"], **problem).verdict for problem in corpus()} == {"correct"}


def test_changing_the_corpus_does_not_last():
    corpus()[0].clear()
    assert corpus()[0]["answer"]
