"""Tests the claim of `check --coverage`, by planting slips in the text of equations.

It prints the share that get a warning, in the equations that are called checked and in the others, and the
share that get none and are still called checked.

DIMGRADE names the program. The slips are made by rules that share nothing with the program's own.
"""

import argparse
import json
import os
import random
import re
import subprocess
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any, NamedTuple

from equations import copy_of
from planting import plant

# One equation in so many is changed at a time, so that the rest still bears witness.
STRIDE = 12
RESULT = re.compile(
    r"(?:=|\\approx|≈)[&\s-]*(?:\\(?:SI|qty|num|boxed){)?(\d+(?:\.\d+)?)(?![\d.,]*\s*[=^/*)])[^=]*$"
)
COEFFICIENT = re.compile(r"\d(?:[a-zA-Z]|\s*\\(?:pi|cdot))")

Row = dict[str, Any]


class Trial(NamedTuple):
    sound: Row
    kind: str
    text: str
    is_warned: bool
    is_still_checked: bool


def checked(folder: Path) -> list[Row]:
    command = [os.environ["DIMGRADE"], "check", "--json", "--coverage", str(folder)]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    if run.returncode not in (0, 1, 2):
        raise SystemExit(f"dimgrade failed on {folder}: {run.stderr[-2000:]}")
    return [json.loads(line) for line in run.stdout.split("\n") if line]


def warned(rows: list[Row]) -> Counter[tuple[str, int]]:
    return Counter((row["file"], row["line"]) for row in rows if row.get("severity", "hint") != "hint")


def is_checked(row: Row) -> bool:
    return row.get("status") == "checked"


def share(hits: list[bool]) -> str:
    return f"{sum(hits):5} of {len(hits):5} ({sum(hits) / max(len(hits), 1):4.0%})"


def in_result(equation: str, chance: random.Random) -> tuple[str, str] | None:
    """Another first digit, or a lost decimal place."""
    result = RESULT.search(equation)
    # A small whole number before a letter is a coefficient, and no result.
    if not result or float(result[1]) in (0, 1) or COEFFICIENT.match(equation, result.start(1)):
        return None
    number = result[1]
    first = next(at for at, digit in enumerate(number) if digit in "123456789")
    other = chance.choice([digit for digit in "123456789" if digit != number[first]])
    slips = [
        ("wrong digit", number[:first] + other + number[first + 1 :]),
        ("wrong decade", f"{10 * float(number):.10g}"),
    ]
    kind, text = chance.choice(slips)
    return kind, equation[: result.start(1)] + text + equation[result.end(1) :]


def with_slip(row: Row, turn: int) -> tuple[str, str] | None:
    chance = random.Random(f"{row['equation']} {turn}")
    slips = [plant(row["equation"], row["file"].endswith(".typ"), chance), in_result(row["equation"], chance)]
    made = [slip for slip in slips if slip and slip[1].count("\n") == row["equation"].count("\n")]
    return chance.choice(made) if made else None


def measure(folder: Path, turns: int) -> list[Trial]:
    rows = checked(folder)
    before, by_file = warned(rows), defaultdict(list)
    for row in rows:
        # One that is wrong already shows nothing. The lines of a notebook's file are not those of its cells.
        if "status" in row and "cell" not in row and not any(before[line] for line in lines(row)):
            by_file[row["file"]].append(row)
    originals, found = {file: Path(file).read_text(encoding="utf-8-sig") for file in by_file}, []
    for turn in range(turns):
        planted = []
        for file, equations in by_file.items():
            text = originals[file]
            starts = [0, *(end.end() for end in re.finditer("\n", text))]
            for row in reversed(equations[(turn + len(file)) % STRIDE :: STRIDE]):
                row["equation"] = row["equation"].replace("\r\n", "\n")
                if slip := with_slip(row, turn):
                    start = starts[row["line"] - 1] + row["column"] - 1
                    text = text[:start] + slip[1] + text[start + len(row["equation"]) :]
                    planted.append((row, *slip))
            Path(file).write_text(text, encoding="utf-8")
        rows = checked(folder)
        after = warned(rows)
        passed = {(row["file"], row["line"], row["equation"]) for row in rows if is_checked(row)}
        for row, kind, text in planted:
            is_warned = any(after[line] for line in lines(row))
            is_still_checked = (row["file"], row["line"], text.strip()) in passed
            found.append(Trial(row, kind, text, is_warned, is_still_checked))
    return found


def lines(row: Row) -> list[tuple[str, int]]:
    return [(row["file"], line) for line in range(row["line"], row["end_line"] + 1)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--turns", type=int, default=STRIDE, help=f"each changes one equation in {STRIDE}")
    parser.add_argument("--misses", action="store_true", help="list the slips that pass as checked")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        found = measure(copy_of(arguments.folder, Path(scratch)), arguments.turns)
    if not found:
        raise SystemExit(f"there is no equation in {arguments.folder} to plant a slip in")
    for trial in found:
        if arguments.misses and trial.is_still_checked and not trial.is_warned:
            print(f"{trial.kind}: {trial.sound['equation']!r} as {trial.text!r}")
    print(f"{'':14}{'warned, in checked':>23}{'warned, in unchecked':>23}{'passed as checked':>23}")
    for kind in [*sorted({trial.kind for trial in found}), "all"]:
        own = [trial for trial in found if kind in (trial.kind, "all")]
        columns = [
            [trial.is_warned for trial in own if is_checked(trial.sound)],
            [trial.is_warned for trial in own if not is_checked(trial.sound)],
            [trial.is_still_checked and not trial.is_warned for trial in own],
        ]
        print(f"{kind:14}" + "".join(f"{share(hits):>23}" for hits in columns))


if __name__ == "__main__":
    main()
