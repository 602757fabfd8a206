"""The fields of a problem and the settings, as keywords and as rows."""

import difflib
import math
from collections.abc import Collection, Mapping, Sequence
from typing import Any, Literal, SupportsFloat, TypeAlias, TypedDict

Value: TypeAlias = str | SupportsFloat
Key: TypeAlias = Value | Sequence[Value | Mapping[str, Any]]
Answer: TypeAlias = Key | Mapping[str, Any]
"""A key, or a whole problem."""


class Settings(TypedDict, total=False):
    ambiguous: Literal["refuse", "fit"] | None
    answer_from: Literal["any", "marked"] | None
    bare_key: Literal["pure", "number"] | None
    bare_number: Literal["missing", "key-unit"] | None
    decimal: Literal["point", "comma"] | None
    reasoning_tags: Sequence[str] | None
    region: Literal["us", "uk"] | None
    stop: Sequence[str] | None
    strict_kind: bool | None
    units: Mapping[str, str] | None


class Fields(Settings, total=False):
    band: float | None
    class_: Literal["defined", "given", "constant", "estimate", "oom"] | None
    rel_tol: float | str | None
    abs_tol: float | str | None
    sig_figs: int | None
    require_sig_figs: int | None
    partial: Mapping[str, float] | None
    points: float | None
    reason: str | None
    match: Literal["one", "first", "each", "ordered", "unordered"] | None
    interval: bool | None
    unit: str | Sequence[str] | None
    id: str | int | None
    question: str | None
    symbols: Mapping[str, str] | None
    family: str | None
    working: str | Sequence[str] | None
    range: Sequence[Value] | None
    unit_open: bool | None
    restates: bool | None


SETTING_NAMES = frozenset(Settings.__annotations__)
FIELD_NAMES = frozenset({*Fields.__annotations__, "class"})
# SciBench's layout has the second.
KEY_NAMES = frozenset({"answer", "answer_number"})
_COLUMN_NAMES = FIELD_NAMES | KEY_NAMES


def from_keywords(keywords: Mapping[str, object], known: Collection[str] = FIELD_NAMES) -> dict[str, Any]:
    """The fields that keywords set. A misspelt one would leave a default in force, so it is refused."""
    for name in keywords:
        if name not in known:
            near = difflib.get_close_matches(name, known, n=1)
            advice = f"did you mean {near[0]!r}?" if near else f"there are {', '.join(sorted(known))}"
            raise TypeError(f"unexpected keyword argument {name!r}; {advice}")
    return {name.removesuffix("_"): value for name, value in keywords.items() if value is not None}


def from_answer(answer: Answer) -> dict[str, Any]:
    """The fields of a key, or of a whole problem."""
    if not isinstance(answer, Mapping):
        return {"answer": answer}
    return {name: value for name, value in answer.items() if not _is_empty_cell(value)}


def problem_fields(row: Mapping[str, Any]) -> dict[str, Any]:
    """The fields of a row that the grader reads."""
    return {name: value for name, value in from_answer(row).items() if name in _COLUMN_NAMES}


def _is_empty_cell(value: object) -> bool:
    # pandas has NaN where a row lacks a column.
    return value is None or (isinstance(value, float) and math.isnan(value))
