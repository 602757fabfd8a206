"""Turns problems into tasks."""

from typing import Any

import verifiers.v1 as vf

from dimgrade import _native
from dimgrade._encoding import to_json
from dimgrade._fields import problem_fields

from ._config import ChemQaConfig
from ._sources import problems_of
from ._task import ChemQaTask, ProblemData

SYSTEM_PROMPT = r"Solve the problem step by step. End with the answer, a number and its unit, in \boxed{}."


class ChemQaTaskset(vf.Taskset[ChemQaTask, ChemQaConfig]):
    """Questions whose answers are physical quantities."""

    def load(self) -> list[ChemQaTask]:
        """The tasks. An invalid problem is an error here, before any model is called."""
        config = self.config
        preset = config.task.preset()
        tasks = []
        for row in problems_of(config):
            # The core takes a field's name in any letter case.
            fields = problem_fields({name.strip().lower(): value for name, value in row.items()})
            problem = _native.Problem(to_json(fields), preset)
            if config.keep_restating or not problem.restates:
                data = ProblemData(prompt=_prompt(problem, fields), system_prompt=SYSTEM_PROMPT, **fields)
                tasks.append(ChemQaTask(data, config.task))
        return tasks if config.max_examples == -1 else tasks[: config.max_examples]


def _prompt(problem: _native.Problem, fields: dict[str, Any]) -> str:
    if problem.question is None:
        raise ValueError(f"the problem `{fields['id']}` has no `question` to ask")
    # SciBench's questions leave the unit to a column. A power of ten there would give the size away.
    unit = next(iter(problem.units), "") if "unit" in fields else ""
    return f"{problem.question}\n\nGive the answer in {unit}." if unit else problem.question
