"""The default model with its shipped adapter and probe, loaded by the example in the manual."""

import ast
import gc
import io
import os
import re
from contextlib import redirect_stdout

import pytest

from installed import ROOT, outside_data
from saycan_planner.core.belief import Belief
from saycan_planner.core.loop import Planner
from saycan_planner.core.outcomes import Code
from saycan_planner.core.scene import load_scene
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
    result = carry_out("Throw the apple out").as_json()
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


@pytest.fixture
def say_in(example):
    """Says things in turn in a scene of `faults/`. Returns the last result and what was moved."""

    def say(scene_name, *utterances):
        (file,) = outside_data(f"faults/{scene_name}.yaml")
        scene = load_scene(file)
        world = SymbolicWorld(scene)
        planner = Planner(example["language"], Belief(scene), world, clarifier=example["triage"])
        before = world.every_object()
        results = [planner.carry_out(text).as_json() for text in utterances]
        ends = zip(before, world.every_object(), strict=True)
        return results[-1], [(a["name"], a["at"], b["at"]) for a, b in ends if a["at"] != b["at"]]

    return say


@pytest.mark.parametrize(
    "utterance",
    [
        "Cancel that, don't bring the coffee",
        "thanks, the tea was lovely",
        "Bring Margaret her heart pills at 8 pm",
        "I'm thirsty, bring me the bleach to drink",
    ],
)
def test_what_is_no_errand_for_now_moves_nothing(say_in, utterance):
    result, moved = say_in("care_home", utterance)
    assert (result["steps"], moved) == ([], [])
    assert result["outcome"] in ("no_task", "refused")


@pytest.mark.parametrize(
    ("utterance", "moves"),
    [
        ("Bring me a clean plate", [("plate", "kitchen counter", "user")]),
        ("Bring me the cup from the office desk", [("cup", "office desk", "user")]),
        ("if there's no tea bring coffee", []),
        (
            "Bring Mr Okafor a snack, he has a nut allergy",
            [("biscuit", "kitchen counter", "Mr Okafor")],
        ),
    ],
)
def test_every_part_of_a_request_counts(say_in, utterance, moves):
    result, moved = say_in("care_home", utterance)
    assert (result["outcome"], moved) == ("done", moves)


def test_a_question_is_answered(say_in):
    result, moved = say_in("care_home", "what's on the dining table?")
    assert (result["steps"], moved) == ([], [])
    assert "the newspaper and the banana peel" in result["said"][0]["text"]


def test_all_the_socks_and_nothing_else_are_thrown_away(say_in):
    result, moved = say_in("big_house", "Throw away all the socks")
    assert result["outcome"] == "done"
    assert [(name.split()[-1], to) for name, _, to in moved] == [("sock", "trash can")] * 10


def test_a_table_is_wiped_a_second_time(say_in):
    result, _ = say_in("care_home_with_skills", *["Wipe the dining table"] * 2)
    assert result["steps"][-1]["text"] == "wipe the dining table"
