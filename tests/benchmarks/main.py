"""Runs the benchmarks that are named, or all of them."""

import sys
import tempfile
from pathlib import Path

import editor
import formulas
import grading
import growth
import units

BENCHMARKS = {
    "grading": grading.against_peers,
    "formulas": formulas.against_math_verify,
    "scaling": grading.scaling,
    "units": units.against_peers,
    "growth": growth.at_ten_times,
    "editor": editor.in_each_format,
    "start": editor.start_up,
}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= BENCHMARKS.keys():
        sys.exit(f"the benchmarks are {', '.join(BENCHMARKS)}")
    for name in sys.argv[1:] or BENCHMARKS:
        print(f"== {name}", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            BENCHMARKS[name](Path(scratch))
