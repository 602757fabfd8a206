"""Grades one reply, or many."""

from __future__ import annotations

import functools
import json
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from . import _native
from ._encoding import problem_json, to_json, well_formed
from ._fields import Answer, Fields, from_answer, from_keywords
from ._grade import Grade, from_row

if TYPE_CHECKING:
    from typing_extensions import Unpack

# Ctrl-C is seen between batches.
_BATCH_SIZE = 2048


def grade(
    reply: str,
    answer: Answer,
    *,
    distance: Callable[[float, float], float] | None = None,
    **fields: Unpack[Fields],
) -> Grade:
    """Grades a reply. No text makes this raise: text with no answer in it gets `no_answer`.

    >>> result = grade("So it delivers about 4 kW.", "3.96 kW", rel_tol=0.02)
    >>> result.verdict, result.si_value, result.text
    ('correct', 4000.0, '4 kW')

    Args:
        reply: The whole reply, in plain text, Markdown or LaTeX.
        answer: The key, such as `"3.96 kW"`, `42`, `"sqrt(2*g*h)"` or a list. Or a whole
            problem, as a mapping whose unknown fields are ignored.
        distance: `distance(reply, key)`, both in the key's unit, takes the place of their
            difference and is held to the tolerance. What it raises is passed on.
        **fields: Fields of the problem (`band`, `class_`, `rel_tol`, `abs_tol`, `sig_figs`,
            `match`, `interval`, ...) and settings (`bare_key`, `answer_from`, `ambiguous`,
            `decimal`, ...). They replace those of a whole problem.

    Raises:
        ValueError: The key, a tolerance or a setting is invalid. It is a
            `NotNumericKeyError` if the key is neither a quantity nor a scalar formula.
        TypeError: The reply is not a `str`, or a keyword is unknown.
    """
    reply = well_formed(reply, "reply")
    if distance is not None and not callable(distance):
        raise TypeError(f"distance must be a function, not {type(distance).__name__}")
    problem = _native.Problem(problem_json(from_answer(answer) | from_keywords(fields)))
    return from_row(json.loads(_native.grade(reply, problem, distance)), reply.encode())


def grade_in_log(reply: str, row: Mapping[str, Any]) -> Grade:
    """Grades a reply against the problem in a row of another tool's log."""
    reply = well_formed(reply, "reply")
    return from_row(json.loads(_native.grade(reply, _native.Problem(to_json(row)))), reply.encode())


def grade_many(
    replies: Iterable[str],
    answers: Iterable[Answer],
    *,
    jobs: int | None = None,
    **fields: Unpack[Fields],
) -> list[Grade]:
    """Grades each reply against its own answer, in parallel and without the GIL.

    >>> [result.verdict for result in grade_many(["100 cm", "3 kg"], ["1 m", "3 s"])]
    ['correct', 'dimension_wrong']

    Args:
        replies: The replies.
        answers: A key or a whole problem for each reply.
        jobs: The most threads to use. The default is one for each core.
        **fields: As for `grade`, for every answer.

    Raises:
        ValueError: An answer is invalid, or there is not one for each reply. Nothing is graded.
        TypeError: A reply is not a `str`, or a keyword is unknown.
    """
    if jobs is not None and jobs < 1:
        raise ValueError(f"jobs must be 1 or more, not {jobs}")
    shared = from_keywords(fields)
    texts = [
        well_formed(reply, f"replies[{index}]") for index, reply in enumerate(_items(replies, "replies"))
    ]
    problems = _read_problems(_items(answers, "answers"), shared)
    if len(texts) != len(problems):
        raise ValueError(f"each reply needs one answer, but there are {len(texts)} and {len(problems)}")

    pairs = list(zip(texts, problems, strict=True))
    grades = []
    for start in range(0, len(pairs), _BATCH_SIZE):
        batch = pairs[start : start + _BATCH_SIZE]
        for (reply, _), row in zip(batch, _native.grade_many(batch, jobs), strict=True):
            grades.append(from_row(json.loads(row), reply.encode()))
    return grades


def _items(values: Iterable[Any], name: str) -> Iterable[Any]:
    # These iterate too, over characters and field names.
    if isinstance(values, (str, Mapping)):
        raise TypeError(f"{name} must be a list or other iterable, not a single {type(values).__name__}")
    return values


def _read_problems(answers: Iterable[Answer], shared: dict[str, Any]) -> list[_native.Problem]:
    # Rollouts repeat their problem.
    read = functools.cache(_native.Problem)
    problems = []
    for index, answer in enumerate(answers):
        try:
            problems.append(read(problem_json(from_answer(answer) | shared)))
        except ValueError as error:
            raise type(error)(f"answers[{index}]: {error}") from None
    return problems
