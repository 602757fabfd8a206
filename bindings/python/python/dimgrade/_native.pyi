from collections.abc import Callable, Sequence
from typing import Final, final

__all__ = [
    "CORPUS",
    "SETTINGS_FILE",
    "VERSION",
    "ChemQa",
    "NotNumericKeyError",
    "Problem",
    "SettingsFile",
    "convert",
    "grade",
    "grade_many",
    "is_problem_file",
    "last_reply",
    "read_rows",
    "run",
    "unit",
    "why_not_text",
]

CORPUS: Final[str]
SETTINGS_FILE: Final[str]
VERSION: Final[str]

class NotNumericKeyError(ValueError): ...

@final
class ChemQa:
    def __new__(
        cls, tolerance: float, absolute_tol: float, unit_bonus: float, require_units: bool
    ) -> ChemQa: ...

@final
class Problem:
    def __new__(cls, fields: str, preset: ChemQa | None = None) -> Problem: ...
    @property
    def question(self) -> str | None: ...
    @property
    def family(self) -> str | None: ...
    @property
    def restates(self) -> bool: ...
    @property
    def units(self) -> list[str]: ...

@final
class SettingsFile:
    def __new__(cls, text: str, name: str, outer: SettingsFile | None) -> SettingsFile: ...
    @staticmethod
    def is_root(text: str) -> bool: ...

def grade(reply: str, problem: Problem, distance: Callable[[float, float], float] | None = None) -> str: ...
def grade_many(pairs: Sequence[tuple[str, Problem]], jobs: int | None) -> list[str]: ...
def last_reply(row: str) -> str: ...
def unit(expr: str, settings: str) -> str: ...
def convert(expr: str, to: str, settings: str) -> str: ...
def is_problem_file(name: str) -> bool: ...
def read_rows(
    source: str, name: str, shared: str, nearest: SettingsFile | None, preset: ChemQa | None
) -> str: ...
def why_not_text(data: bytes) -> str: ...
def run(arguments: Sequence[str]) -> int: ...
