"""The outcome of grading one reply."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

Verdict: TypeAlias = Literal[
    "no_answer",
    "number_unreadable",
    "unit_missing",
    "unit_unreadable",
    "unit_ambiguous",
    "dimension_wrong",
    "numeric_off",
    "correct",
]
"""The eight verdicts, in the order they are checked."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Grade:
    """A verdict with its cause, and what was read: the fields of `dimgrade grade --json`, and `text`."""

    id: str | None
    """The problem's id."""
    verdict: Verdict
    score: float
    """1 or 0, unless the key gives scores or `match` is `each`."""
    number: float | None
    """The number that was read."""
    unit: str | None
    """The unit that was read, in its standard spelling; as written, if it has no single reading."""
    si_value: float | None
    """The answer in coherent SI units."""
    dimension: dict[str, float] | None = field(hash=False)
    """The answer's powers of `length`, `mass`, `time` and so on, without the zeros."""
    formula: str | None = None
    """The formula that was read, in LaTeX, where the key is one."""
    span: tuple[int, int] | None
    """Where the answer lies in the reply's UTF-8 bytes. These are not indices into the `str`."""
    text: str | None
    """The text under `span`."""
    basis: Literal["box", "marker", "whole", "statement"] | None = None
    """What the reading rests on."""
    key: str | None = None
    """The item of the key that the reply matched."""
    why: str
    """One sentence that gives the cause of the verdict."""
    hint: str | None
    """What may have gone wrong, or a better spelling."""
    feedback: str | None
    """The feedback of the key's item that the reply matched."""
    parts: tuple[Grade, ...]
    """Where the answer is a list, the grade of each element."""

    @property
    def correct(self) -> bool:
        """Whether the verdict is `correct`."""
        return self.verdict == "correct"

    def to_dict(self) -> dict[str, Any]:
        """The row that `dimgrade grade --json` prints."""
        return {"id": self.id, **_to_part(self)}


def _to_part(grade: Grade) -> dict[str, Any]:
    row: dict[str, Any] = {
        "verdict": grade.verdict,
        "score": grade.score,
        "number": grade.number,
        "unit": grade.unit,
        "si_value": grade.si_value,
        "dimension": None if grade.dimension is None else dict(grade.dimension),
        "span": None if grade.span is None else list(grade.span),
        "basis": grade.basis,
        "key": grade.key,
        "why": grade.why,
        "hint": grade.hint,
    }
    if grade.formula is not None:
        row["formula"] = grade.formula
    if grade.feedback is not None:
        row["feedback"] = grade.feedback
    if grade.parts:
        row["parts"] = [_to_part(part) for part in grade.parts]
    return row


def from_row(row: dict[str, Any], reply: bytes) -> Grade:
    span = row["span"]
    return Grade(
        id=row.get("id"),
        verdict=row["verdict"],
        score=row["score"],
        number=row["number"],
        unit=row["unit"],
        si_value=row["si_value"],
        dimension=row["dimension"],
        formula=row.get("formula"),
        span=None if span is None else (span[0], span[1]),
        text=None if span is None else reply[span[0] : span[1]].decode(),
        basis=row["basis"],
        key=row["key"],
        why=row["why"],
        hint=row["hint"],
        feedback=row.get("feedback"),
        parts=tuple(from_row(part, reply) for part in row.get("parts", ())),
    )
