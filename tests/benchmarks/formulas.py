"""The time for one formula key and its reply, beside Math-Verify's."""

import json
import os
import statistics
import subprocess
import time
from pathlib import Path
from typing import Any

from grading import fastest, grade

TABLE = Path(__file__).parents[2] / "fixtures/cases/formulas.txt"
PAIRS = 10_000

Row = dict[str, Any]


def table_rows() -> list[Row]:
    """Those with a plain key, since Math-Verify takes no other field."""
    lines = TABLE.read_text(encoding="utf-8").splitlines()
    cells = [line.replace("⏎", "\n").split(" ¦ ") for line in lines if " ¦ " in line and line[0] != "{"]
    return [{"answer": key, "expect": [verdict], "reply": reply} for key, verdict, reply, *_ in cells]


def by_math_verify(row: Row) -> tuple[bool, float]:
    from math_verify import parse, verify

    start = time.perf_counter()
    is_same = verify(parse(f"${row['answer']}$"), parse(row["reply"]))
    return is_same, time.perf_counter() - start


def write_pairs(path: Path, rows: list[Row], rounds: int) -> Path:
    """Each round has its own question, so that no problem is read only once."""
    with path.open("w", encoding="utf-8") as file:
        for number in range(rounds):
            for row in rows:
                question = row.get("question", "") + " " * number
                print(json.dumps({**row, "id": None, "question": question}), file=file)
    return path


def accepts(rows: list[Row], accepted: list[bool]) -> str:
    right = [own for row, own in zip(rows, accepted, strict=True) if row["expect"] == ["correct"]]
    wrong = sum(accepted) - sum(right)
    return f"accepts {sum(right)} of {len(right)} right, {wrong} of {len(rows) - len(right)} others"


def against_math_verify(scratch: Path) -> None:
    path = os.environ.get("FORMULAS")
    rows = [json.loads(line) for line in Path(path).read_bytes().splitlines()] if path else table_rows()
    rounds = max(1, PAIRS // len(rows))
    command = grade(write_pairs(scratch / "pairs.jsonl", rows, rounds), 1)
    grades = subprocess.run(command, check=False, capture_output=True).stdout.splitlines()[: len(rows)]
    own = fastest({"dimgrade": command})["dimgrade"] / (rounds * len(rows))
    is_correct = [json.loads(line).get("verdict") == "correct" for line in grades]
    print(f"dimgrade     {own * 1e3:8.3f} ms a pair; {accepts(rows, is_correct)}")

    # Its start is not counted. It keeps what it has parsed, so each pair is timed only once.
    by_math_verify({"answer": "q^2", "reply": "$q q + 1$"})
    is_same, times = map(list, zip(*map(by_math_verify, rows), strict=True))
    mean, median = statistics.mean(times), statistics.median(times)
    print(f"Math-Verify  {mean * 1e3:8.3f} ms a pair; {accepts(rows, is_same)}")
    print(f"its median is {median * 1e3:.0f} ms, and its worst {max(times):.1f} s")
    print(f"dimgrade is {mean / own:.0f} times as fast")
