"""The calls here are those of TRL 1.20's `GRPOTrainer` and verl 0.9.1's reward managers."""

import functools
import pickle

import numpy as np
import pytest

from dimgrade import load_problems
from dimgrade.rewards import TrlReward, verl_reward


def call_as_trl(reward, completions, rows):
    return reward(
        prompts=["How far?"] * len(rows),
        completions=completions,
        completion_ids=[[1, 2]] * len(rows),
        trainer_state=object(),
        log_extra=print,
        log_metric=print,
        **{name: [row[name] for row in rows] for name in rows[0]},
    )


def call_as_verl(reward, reply, ground_truth, extra_info=(), **more):
    extra_info = {"num_turns": None, "rollout_reward_scores": {}, **dict(extra_info)}
    return reward(
        data_source="physics", solution_str=reply, ground_truth=ground_truth, extra_info=extra_info, **more
    )


def test_trl_reads_each_row_s_own_fields():
    rows = [{"answer": "3 m", "band": 2}, {"answer": "3 m", "band": None}, {"answer": None, "band": None}]
    assert call_as_trl(TrlReward(), ["5 m"] * 3, rows) == [1.0, 0.0, None]
    assert call_as_trl(TrlReward(band=1.1), ["5 m"] * 3, rows) == [0.0, 0.0, None]


@pytest.mark.parametrize(
    ("completion", "reward"),
    [
        ([{"role": "assistant", "content": "\ud83d\0 Answer: 3 m"}], 1.0),
        ([{"content": "3 m"}], 1.0),
        ([{"role": "assistant", "content": [{"type": "text", "text": "3 m"}]}], 1.0),
        ([{"role": "assistant", "content": "5 m"}, {"role": "assistant", "content": "3 m"}], 1.0),
        ([{"role": "assistant", "content": None, "tool_calls": []}, {"role": "tool", "content": "3 m"}], 0.0),
        ([{"role": "assistant", "content": "", "reasoning_content": "3 m"}], 0.0),
        ([], 0.0),
    ],
)
def test_trl_grades_what_the_model_said_last(completion, reward):
    assert call_as_trl(TrlReward(), [completion], [{"answer": "3 m"}]) == [reward]


def test_trl_takes_the_key_or_a_problem_from_another_column():
    rows = [{"solution": key, "answer": "prose"} for key in ["5 m", {"answer": "3 m", "band": 2}]]
    assert call_as_trl(TrlReward(answer_column="solution"), ["5 m"] * 2, rows) == [1.0, 1.0]


def test_trl_takes_scibench_s_columns(scibench):
    replies = ["52 atm", "7.3 kJ", "3.61e-19 J", "0 J"]
    assert call_as_trl(TrlReward(), replies, load_problems(scibench)) == [1.0, 0.0, 1.0, 1.0]


def test_trl_takes_a_mix_of_layouts():
    rows = [{"answer": "100", "answer_number": None}, {"answer": None, "answer_number": "100"}]
    assert call_as_trl(TrlReward(), ["102"] * 2, rows) == [0.0, 1.0]


def test_trl_faults_are_named():
    with pytest.raises(ValueError, match="no column 'answer'"):
        call_as_trl(TrlReward(), ["3 m"], [{"solution": "3 m"}])
    with pytest.raises(ValueError, match=r"row 1 of the batch: .*`3,6`"):
        call_as_trl(TrlReward(), ["3 m"] * 2, [{"answer": "3 m"}, {"answer": "3,6 m"}])
    with pytest.raises(ValueError, match="'answer' must have a value for each of the 2"):
        TrlReward()(["1", "2"], answer="12")
    with pytest.raises(TypeError, match="'reltol'"):
        TrlReward(reltol=0.1)


def test_verl_gets_a_score_and_values_to_log():
    assert call_as_verl(verl_reward, "3 s", "3 m") == {"score": 0.0, "acc": 0.0, "verdict": "dimension_wrong"}
    parts = np.array(["2 m", "3 s"], dtype=object)
    scored = call_as_verl(verl_reward, "2 m, 3 s", {"answer": parts, "match": "each"})
    assert scored == {"score": 2.0, "acc": 1.0, "verdict": "correct"}


def test_both_reward_a_formula():
    rows = [{"answer": r"\sqrt{2gh}", "symbols": {"g": "m/s^2", "h": "m"}}] * 2
    assert call_as_trl(TrlReward(), [r"\boxed{(2hg)^{1/2}}", r"\boxed{\sqrt{gh}}"], rows) == [1.0, 0.0]
    scored = call_as_verl(verl_reward, r"\boxed{2gh}", rows[0]["answer"], {"symbols": rows[0]["symbols"]})
    assert scored["verdict"] == "dimension_wrong"


def test_verl_takes_fields_but_no_key_from_extra_info():
    assert call_as_verl(verl_reward, "5 m", "3 m", {"band": 2, "answer": "prose"})["score"] == 1
    assert call_as_verl(verl_reward, "5 m", "3 m", {"band": 2}, band=1.1)["score"] == 0


def test_verl_s_other_ways_of_calling():
    assert verl_reward("physics", "3 m", "3 m", None)["score"] == 1
    with_reward_model = {"reward_router_address": "unused", "reward_model_tokenizer": object()}
    assert call_as_verl(verl_reward, "3 m", "3 m", **with_reward_model)["score"] == 1


def test_both_pickle_with_their_options():
    trl, verl = pickle.loads(pickle.dumps([TrlReward(band=2), functools.partial(verl_reward, band=2)]))
    assert (trl.__name__, call_as_trl(trl, ["5 m"], [{"answer": "3 m"}])) == ("dimgrade", [1.0])
    assert call_as_verl(verl, "5 m", "3 m")["score"] == 1
