"""Plants slips in the equations of a folder of documents. Prints the share that `dimgrade check` catches,
and how often it speaks of the documents as they are.

DIMGRADE names the program. With --fit, it also prints the weights of the signs that tell the two apart best.
"""

import argparse
import json
import os
import random
import re
import subprocess
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from equations import Document, copy_of, documents
from fitting import Example, Signs, fit
from planting import plant

# One equation in so many is changed at a time, so that the rest still bears witness.
STRIDE = 24
# Of the slips in the documents, this share is planted. The rest are the authors' own.
KNOWN_SHARE = 0.95
# How many times a judged alarm counts, since it is worth more than a planted slip.
REAL_COUNT, FALSE_COUNT = 6, 3
SUSPECT = re.compile(r'path="(.*?)"}.* suspect (\w+) (.*) text=(\d+) line=(\d+)')

# A file, the index of a text in it, and a line of that.
Line = tuple[Path, int, int]


@dataclass
class Suspect:
    certainty: str
    signs: Signs


def suspects(folder: Path) -> dict[Line, Suspect]:
    """The equations that were weighed, as the log gives them."""
    command, environment = [os.environ["DIMGRADE"], "check", "--json", str(folder)], {"DIMGRADE_LOG": "trace"}
    run = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    if run.returncode not in (0, 1, 2):
        raise SystemExit(f"dimgrade failed on {folder}: {run.stderr[-2000:]}")
    found = {}
    for path, certainty, signs, text, line in SUSPECT.findall(run.stderr):
        values = {name: float(value) for name, value in (sign.split("=") for sign in signs.split())}
        found[Path(path), int(text), int(line)] = Suspect(certainty, values)
    return found


def planted(document: Document, turn: int) -> list[tuple[str, list[Line]]]:
    """Saves the document with slips in it, and gives the kind and the lines of each."""
    chance, slips, texts, count = (
        random.Random(f"{document.path.name} {turn}"),
        [],
        [],
        len(document.path.name),
    )
    for index, text in enumerate(document.texts):
        for start, end in reversed(list(document.equations(index))):
            count += 1
            is_due = count % STRIDE == 5 * turn % STRIDE
            slip = plant(text[start:end], document.path.suffix == ".typ", chance) if is_due else None
            if slip:
                first = text.count("\n", 0, start) + 1
                lines = range(first, first + text.count("\n", start, end) + 1)
                slips.append((slip[0], [(document.path, index, line) for line in lines]))
                text = text[:start] + slip[1] + text[end:]
        texts.append(text)
    Document(document.path, texts).write()
    return slips


class Measured(NamedTuple):
    # The suspects of the documents as they are.
    before: dict[Line, Suspect]
    # The kind of each slip, and the suspects that it brings.
    slips: list[tuple[str, list[Suspect]]]
    # The suspects of the other equations of the changed documents.
    bystanders: list[Suspect]
    equations: int


def measure(folder: Path, turns: int) -> Measured:
    originals = documents(folder)
    count = sum(1 for own in originals for text in range(len(own.texts)) for _ in own.equations(text))
    found = Measured(suspects(folder), [], [], count)
    for turn in range(turns):
        places = [slip for document in originals for slip in planted(document, turn)]
        after = suspects(folder)
        for kind, lines in places:
            if all(found.before[line].certainty == "Doubtful" for line in lines if line in found.before):
                new = [line for line in lines if line in after and after[line] != found.before.get(line)]
                found.slips.append((kind, [after[line] for line in new]))
        changed = {line for _, lines in places for line in lines}
        # Each line is taken from one turn.
        found.bystanders.extend(
            own for line, own in after.items() if line not in changed and line[2] % turns == turn
        )
    return found


def examples(measured: Measured, judged: dict[Line, bool]) -> list[Example]:
    """Sound equations come from the changed documents, so that a slip nearby is no sign of either kind."""
    found = [Example(own.signs, True, 1, KNOWN_SHARE) for _, new in measured.slips for own in new]
    found += [Example(own.signs, False, 1, KNOWN_SHARE) for own in measured.bystanders]
    for line, is_real in judged.items():
        if line in measured.before:
            count, share = (REAL_COUNT, KNOWN_SHARE) if is_real else (FALSE_COUNT, 0.9999)
            found.append(Example(measured.before[line].signs, is_real, count, share))
    # An exact finding has no signs.
    return [own for own in found if own.signs]


def verdicts(file: Path, folder: Path) -> dict[Line, bool]:
    rows = (json.loads(line) for line in file.read_text().splitlines())
    return {(folder / row["file"], row.get("text", 0), row["line"]): row["real"] for row in rows}


def report(measured: Measured) -> None:
    before, slips, _, count = measured

    def shares(kinds: set[str]) -> str:
        found = [{own.certainty for own in new} for kind, new in slips if kind in kinds]
        warned = sum("Sure" in own for own in found) / len(found)
        hinted = sum(bool(own & {"Sure", "Likely"}) for own in found) / len(found)
        return f"{len(found):6} planted, {warned:5.1%} warned of, {hinted:5.1%} with hints"

    kinds = {kind for kind, _ in slips}
    for kind in sorted(kinds):
        print(f"{kind:14}{shares({kind})}")
    print(f"{'all':14}{shares(kinds)}")
    alarms = Counter(own.certainty for own in before.values())
    print(
        f"As they are, the {count} equations get {1000 * alarms['Sure'] / count:.1f} warnings"
        f" and {1000 * alarms['Likely'] / count:.1f} hints for each thousand."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--turns", type=int, default=4, help=f"each changes one equation in {STRIDE}")
    parser.add_argument("--fit", action="store_true")
    parser.add_argument(
        "--judged", type=Path, help="alarms to fit to as well: JSON Lines of file, text, line and real"
    )
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        copy = copy_of(arguments.folder, Path(scratch))
        measured = measure(copy, arguments.turns)
    if not measured.slips:
        raise SystemExit(f"there is no equation in {arguments.folder} to plant a slip in")
    report(measured)
    if arguments.fit:
        judged = verdicts(arguments.judged, copy) if arguments.judged else {}
        for name, weight in fit(examples(measured, judged)).items():
            print(f"{name} = {weight:.2f}")


if __name__ == "__main__":
    main()
