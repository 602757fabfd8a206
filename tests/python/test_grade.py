import dataclasses
import pickle
import re
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from dimgrade import NotNumericKeyError, grade, grade_many


@pytest.mark.parametrize(
    ("reply", "answer", "fields", "by_default", "with_fields"),
    [
        ("5 kW", "3.96 kW", {"band": 2}, "numeric_off", "correct"),
        ("5 kW", "3.96 kW", {"class_": "estimate"}, "numeric_off", "correct"),
        ("5 kW", "3.96 kW", {"class": "estimate"}, "numeric_off", "correct"),
        ("4.05 kW", "3.96 kW", {"rel_tol": 0.03}, "numeric_off", "correct"),
        ("4.05 kW", "3.96 kW", {"abs_tol": "100 W"}, "numeric_off", "correct"),
        ("3.96001 kW", "3.96 kW", {"abs_tol": 0}, "correct", "numeric_off"),
        ("4.2 kW", "3.96 kW", {"sig_figs": 1}, "numeric_off", "correct"),
        ("10 K", "10 °C", {"interval": True}, "numeric_off", "correct"),
        ("3960 W", 3.96, {"unit": "kW"}, "dimension_wrong", "correct"),
        ("57 F", "57 °F", {"ambiguous": "fit"}, "unit_ambiguous", "correct"),
        ("3.96", "3.96 kW", {"bare_number": "key-unit"}, "unit_missing", "correct"),
        ("3,96 kW", "3.96 kW", {"decimal": "comma"}, "number_unreadable", "correct"),
        ("1 gal", "4.546 L", {"region": "uk"}, "unit_ambiguous", "correct"),
        ("2 Gy", "2 Sv", {"strict_kind": False}, "dimension_wrong", "correct"),
        ("Answer: 1 zork", "2 m", {"units": {"zork": "2 m"}}, "unit_unreadable", "correct"),
        ("2 m", ["2 m", "3 m"], {"match": "ordered"}, "correct", "no_answer"),
        ("5 kW", "3.96 kW", {"band": None}, "numeric_off", "numeric_off"),
    ],
)
def test_keywords_reach_the_grader(reply, answer, fields, by_default, with_fields):
    assert grade(reply, answer).verdict == by_default
    assert grade(reply, answer, **fields).verdict == with_fields


@pytest.mark.parametrize(
    "key",
    [0.5, Decimal("0.5"), Fraction(1, 2), np.float32(0.5), np.float64(0.5), (7, 0.5), np.array([7, 0.5])],
)
def test_a_key_may_be_any_number_or_list(key):
    assert grade("0.5", key, abs_tol=0).correct
    assert not grade("0.6", key, abs_tol=0).correct


def test_items_carry_scores_and_feedback():
    result = grade("3.14", [1, {"value": "pi", "score": 5, "feedback": "well done"}], abs_tol=0.1)
    assert (result.score, result.feedback) == (5, "well done")


def test_a_whole_problem_keeps_its_id_and_ignores_other_columns():
    problem = {"id": 7, "answer": "3 m", "band": 2, "rel_tol": float("nan"), "image": object(), "x": "\ud800"}
    result = grade("5 m", problem)
    assert (result.id, result.verdict) == ("7", "correct")


@pytest.mark.parametrize("columns", [{"prompt": "Q", "completion": "A"}, {"reply": [{"score": 1}]}])
def test_a_problem_is_never_taken_for_a_log_of_replies(columns):
    assert grade("5 m", {"answer": "3 m", "band": 2, **columns}).correct


def test_keywords_replace_the_fields_of_a_problem_without_changing_it():
    problem = {"answer": "3 m", "band": 2}
    assert grade("5 m", problem, band=1.1).verdict == "numeric_off"
    assert grade("5 m", problem, band=None).verdict == "correct"
    assert problem == {"answer": "3 m", "band": 2}


def test_span_counts_bytes_and_text_is_what_lies_there():
    result = grade("Voilà ≈ (a) 3 µm, (b) 4 °C", ["3 µm", "4 °C"], match="ordered")
    assert [(part.span, part.text) for part in result.parts] == [((15, 20), "3 µm"), ((26, 31), "4 °C")]
    assert grade("", "3 m").text is None


def test_an_answer_is_found_after_surrogates_and_nuls():
    reply = "\ud83d\0 so \udc00\nFinal answer: 3 m"
    result = grade(reply, "3 m")
    assert result.correct
    assert reply.encode(errors="surrogatepass")[slice(*result.span)] == b"3 m"


FRAGMENTS = st.sampled_from(
    [
        *"{}$^/,.-−×°%()\n\0 ",
        "\ud83d",
        "\udc00",
        "😀",
        "\\boxed{",
        "\\frac",
        "3",
        "1e999",
        "kW",
        "µm",
        "Answer:",
    ]
)


@settings(max_examples=1000, deadline=None, derandomize=True, database=None)
@given(
    st.lists(FRAGMENTS | st.characters(exclude_categories=())).map("".join), st.sampled_from(["one", "each"])
)
@example("{" * 50_000, "one")
@example("9" * 50_000 + " kW", "each")
def test_no_reply_raises(reply, match):
    result = grade(reply, ["3 kW", "3 µm"], match=match)
    assert result.why
    assert (result.text is None) == (result.span is None)


@pytest.mark.parametrize(
    ("answer", "fields", "cause"),
    [
        ("3,6 kW", {}, "`3,6`"),
        ("57 F", {}, "farad"),
        ("3 blorps", {}, "`blorps`"),
        ("", {}, "`answer` is empty"),
        (None, {}, "`answer` is empty"),
        (float("nan"), {}, "`nan`"),
        ({"question": "How far?"}, {}, "no `answer`"),
        ("3 m", {"band": 0.5}, "`band` must be"),
        ("3 m", {"rel_tol": float("nan")}, "`rel_tol` must be"),
        ("3 m", {"abs_tol": "1 s"}, "`abs_tol` is a time"),
        ("3 m", {"region": "mars"}, "`region` must be"),
        ("3 m", {"units": {"zork": "0 m"}}, "larger than zero"),
    ],
)
def test_a_bad_problem_raises_with_the_cause(answer, fields, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        grade("3 m", answer, **fields)


def test_a_misspelt_keyword_is_refused():
    with pytest.raises(TypeError, match="'reltol'; did you mean 'rel_tol'"):
        grade("3 m", "3 m", reltol=0.1)


@pytest.mark.parametrize("reply", [None, 3.0, b"3 m"])
def test_a_reply_must_be_text(reply):
    with pytest.raises(TypeError, match=f"reply must be a str, not {type(reply).__name__}"):
        grade(reply, "3 m")


def test_a_distance_function_is_held_to_the_tolerance():
    def round_the_circle(reply, key):
        return 180 - abs((reply - key) % 360 - 180)

    assert not grade("1°", "359°", abs_tol=3).correct
    assert grade("1°", "359°", abs_tol=3, distance=round_the_circle).correct
    assert not grade("9°", "359°", abs_tol=3, distance=round_the_circle).correct


def test_a_distance_function_gets_the_key_s_unit_and_its_first_exception_is_passed_on():
    calls, error = [], KeyboardInterrupt()

    def failing(reply, key):
        calls.append((reply, key))
        raise error

    with pytest.raises(KeyboardInterrupt) as raised:
        grade("2000 m", ["3 km", "4 km"], distance=failing)
    assert raised.value is error
    assert calls == [(2, 3)]


@pytest.mark.parametrize(("distance", "cause"), [(3, "must be a function"), (lambda *_: None, "NoneType")])
def test_a_distance_must_be_a_function_that_gives_a_number(distance, cause):
    with pytest.raises(TypeError, match=cause):
        grade("2 m", "3 m", distance=distance)


def test_a_grade_pickles_hashes_and_is_frozen():
    result = grade("2 m, 3 s", ["2 m", "3 s"], match="ordered")
    assert pickle.loads(pickle.dumps(result)) in {result}
    with pytest.raises(dataclasses.FrozenInstanceError):
        result.score = 0


def test_a_grade_says_what_it_rests_on():
    marked = grade("Final answer: 100 mmHg", 100, bare_key="number", answer_from="marked")
    assert (marked.verdict, marked.basis, marked.key) == ("correct", "marker", "100")
    assert grade("It is 5 kg.", "5 kg", answer_from="marked").verdict == "no_answer"
    assert grade("5 kg END 7 kg", "5 kg", stop=["END"]).correct


def test_a_formula_is_graded_by_value_and_by_dimension():
    symbols = {"m": "kg", "v": "m/s", "r": "m"}
    right, wrong = grade_many(["F = v^2*m/r", "mv/r"], [r"\frac{mv^2}{r}"] * 2, symbols=symbols)
    assert (right.verdict, right.text, right.formula) == ("correct", "v^2*m/r", r"F = \frac{v^{2} m}{r}")
    assert right.to_dict()["formula"] == right.formula
    assert wrong.verdict == "dimension_wrong"


def test_a_vector_can_be_handed_to_another_grader():
    with pytest.raises(NotNumericKeyError, match=r"answers\[0\].*vector") as raised:
        grade_many(["1"], [r"m \vec{a}"])
    assert isinstance(raised.value, ValueError)
