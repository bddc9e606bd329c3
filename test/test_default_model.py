"""The default model with its shipped adapter and probe, loaded by the example in the manual."""

import ast
import gc
import io
import os
import re
from contextlib import redirect_stdout

import pytest

from installed import ROOT
from saycan_planner.core.belief import Belief
from saycan_planner.core.loop import Planner
from saycan_planner.core.outcomes import Code
from saycan_planner.dialogue.learned import LearnedJudge
from saycan_planner.language.scorer import Query
from saycan_planner.sim.symbolic import SymbolicWorld

pytestmark = pytest.mark.model


@pytest.fixture(scope="module")
def example():
    """The example's variables after it has run, and what it printed as `output`."""
    manual = (ROOT / "docs/commands.md").read_text("utf-8")
    (code,) = re.findall(r"^```python\n(.*?)^```", manual, re.DOTALL | re.MULTILINE)
    reading, writing = os.pipe()
    os.write(writing, b"the rice ones\n")
    os.close(writing)
    variables, output = {"__name__": "__main__"}, io.StringIO()
    with pytest.MonkeyPatch.context() as patch, os.fdopen(reading) as pipe, redirect_stdout(output):
        patch.setattr("sys.stdin", pipe)
        exec(code, variables)
    variables["output"] = output.getvalue()
    yield variables
    variables.clear()  # the model takes 2 GB
    gc.collect()


@pytest.fixture
def carry_out(example):
    """From the scene's start, whose prompts the model has read already."""
    scene, language, triage = (example[name] for name in ("scene", "language", "triage"))
    return Planner(language, Belief(scene), SymbolicWorld(scene), clarifier=triage).carry_out


def test_the_example_asks_which_chips_and_brings_those(example):
    question, brace, line = example["output"].partition("{")
    result = ast.literal_eval(brace + line)
    assert question.startswith("Which chips: ")
    assert (result["verdict"], result["outcome"]) == ("ambiguous", "done")
    assert [step["text"] for step in result["steps"]] == [
        "find the rice chips",
        "pick up the rice chips",
        "go to the user",
        "put down the rice chips",
    ]


def test_a_clear_request_is_carried_out_unasked(carry_out):
    result = carry_out("Toss the apple").as_json()
    assert (result["verdict"], result["questions"], result["outcome"]) == ("clear", [], "done")
    assert [step["target"] for step in result["steps"]] == ["apple", "apple", "trash can", "apple"]


def test_an_infeasible_request_is_declined(carry_out):
    result = carry_out("Sing me a song")
    assert (result.code, result.steps) == (Code.REFUSED, [])
    assert result.as_json()["verdict"] == "infeasible"


def test_the_learned_probe_judges(example):
    assert isinstance(example["triage"].triage.judge, LearnedJudge)


def test_the_adapter_changes_the_scores_and_replaces_the_worked_examples(example):
    language, query = example["language"], Query("Goal:", (" tea", " done"), (1.0, 1.0), 0.0)
    assert "Goal:" not in language.opening(Belief(example["scene"]))
    adapted, published = language.scorer.score(query), language.scorer.fork().score(query)
    assert adapted != pytest.approx(published, abs=0.01)
