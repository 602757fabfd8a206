"""Grades JSON Lines of replies with the Python package. The argument is the `units` setting."""

import json
import sys

import dimgrade


def main() -> None:
    units = json.loads(sys.argv[1])
    problems = {problem["id"]: problem for problem in dimgrade.corpus()}
    for line in sys.stdin.buffer:
        row = json.loads(line)
        grade = dimgrade.grade(row["reply"], row if "answer" in row else problems[row["id"]], units=units)
        print(json.dumps(grade.to_dict()))


if __name__ == "__main__":
    main()
