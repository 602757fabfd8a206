"""The scorer under real Inspect with its mock model, and the command on the logs that this writes."""

import json
import subprocess
import sys

import pytest
from inspect_ai import Task
from inspect_ai import eval as run_task
from inspect_ai.dataset import Sample
from inspect_ai.model import ModelOutput, ModelUsage, get_model

from dimgrade.inspect import quantity

WORKING = "The panels turn light into power, and we work it out. " * 5
CASES = [
    (Sample("What power?", target="3.96 kW"), f"{WORKING}\nFinal answer: 3960 J/s", "correct"),
    (Sample("What power?", target="3.96 kW"), "Final answer: 3.96 kWh", "dimension_wrong"),
    (Sample("How far?", target="Two and three.\n#### 5", metadata={"class": "B"}), "5 km", "correct"),
    (Sample("How far?", target=["1 m", "2 m"], metadata={"rel_tol": 0.2}), "2.3 m", "correct"),
    (Sample("How far?", target="1 m"), "Let me think about", "no_answer"),
]


def output_of(reply):
    output = ModelOutput.from_content(
        "mockllm/model", reply, "max_tokens" if reply.endswith("about") else "stop"
    )
    # Else the mock would download a tokenizer to count with.
    output.usage = ModelUsage(input_tokens=1, output_tokens=1, total_tokens=2)
    return output


def run(cases, folder, scorer, **options):
    model = get_model(
        "mockllm/model", custom_outputs=[output_of(reply) for _, reply, _ in cases], memoize=False
    )
    task = Task([sample for sample, *_ in cases], scorer=scorer)
    return run_task(task, model, log_dir=str(folder), display="none", max_samples=1, **options)[0]


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    for name in ["XDG_DATA_HOME", "XDG_CACHE_HOME"]:
        monkeypatch.setenv(name, str(tmp_path_factory.mktemp("home")))


@pytest.mark.parametrize("log_format", ["eval", "json"])
def test_the_scorer_and_the_command_agree_on_a_real_log(tmp_path, log_format):
    log = run(CASES, tmp_path, quantity(), log_format=log_format)
    scores = [sample.scores["quantity"] for sample in log.samples]
    assert [score.metadata["verdict"] for score in scores] == [verdict for *_, verdict in CASES]
    assert (scores[0].value, scores[0].answer, scores[1].value) == ("C", "3960 J/s", "I")
    assert log.results.scores[0].metrics["accuracy"].value == pytest.approx(0.6)

    command = [sys.executable, "-m", "dimgrade", "grade", tmp_path, "--json"]
    rows = [json.loads(line) for line in subprocess.check_output(command).splitlines()]
    assert [row.pop("truncated", False) for row in rows] == [False] * 4 + [True]
    assert rows == [{"model": "mockllm/model", **score.metadata} for score in scores]


def test_keywords_apply_and_a_bad_one_or_a_bad_target_is_an_error(tmp_path):
    assert run(CASES[2:3], tmp_path, quantity(bare_key="pure")).samples[0].scores["quantity"].value == "I"
    with pytest.raises(ValueError, match="`region` must be"):
        quantity(region="Europe")
    log = run([(Sample("Which?", target=r"m \vec{g}"), "1", "")], tmp_path, quantity())
    assert (log.status, "needs another grader" in log.error.message) == ("error", True)
