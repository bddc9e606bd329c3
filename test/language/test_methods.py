import math

import pytest

from saycan_planner.core.belief import Belief
from saycan_planner.core.loop import Planner
from saycan_planner.core.outcomes import Code, SkillResult
from saycan_planner.core.scene import load_scene
from saycan_planner.core.skills import load_skills
from saycan_planner.language import prompts
from saycan_planner.language.download import model_folder
from saycan_planner.language.generative import Generative
from saycan_planner.language.goals import Goals
from saycan_planner.language.options import SENTENCE_MODEL
from saycan_planner.language.scorer import Completion
from saycan_planner.language.sentences import SentenceEncoder
from saycan_planner.language.stepwise import Stepwise
from saycan_planner.sim.symbolic import SymbolicWorld


class WrittenSteps:
    """A scorer that favours the next line of a plan, and has other lines as a second thought."""

    def __init__(self, *plan, text=""):
        self.plan, self.text, self.prompts = [*plan, "done"], text, []

    def score(self, query):
        self.prompts.append(query.prompt)
        line = query.prompt.rsplit("Plan:\n", 1)[1].count("\n")
        wanted = self.plan[min(line, len(self.plan) - 1)]
        shares = {"done": 0.01} | ({wanted: 0.9} if isinstance(wanted, str) else wanted)
        return {i: math.log(shares.get(c.strip(), 1e-9)) for i, c in enumerate(query.candidates)}

    def complete(self, prompt, stop, max_tokens):
        return Completion(self.text)


def carry_out(language, scene, request="Hold the pen"):
    result = Planner(language, Belief(scene), SymbolicWorld(scene)).carry_out(request)
    return result.code, [step.call.text for step in result.steps]


def test_affordances_save_a_plan_that_picks_too_early(room):
    model = WrittenSteps({"pick up the pen": 0.7, "find the pen": 0.2}, "pick up the pen")
    scene = room("pen@desk")
    assert carry_out(Stepwise(model), scene) == (Code.NONE, ["find the pen", "pick up the pen"])
    assert carry_out(Stepwise(model, uses_affordances=False), scene) == (Code.INFEASIBLE, [])


def test_a_pick_in_the_wrong_place_is_not_repeated_and_misplaces_nothing(room):
    class Sighted(SymbolicWorld):
        def execute(self, step):
            return SkillResult(Code.NOT_FOUND, "the camera does not show the object")

    scene = room("pen@desk")
    belief, language = (
        Belief(scene),
        Stepwise(WrittenSteps("pick up the pen"), uses_affordances=False),
    )
    result = Planner(language, belief, Sighted(scene)).carry_out("a pen")
    assert (result.code, result.failed_attempts) == (Code.NOT_FOUND, 1)
    assert [item.name for item in belief.objects_at("desk")] == ["pen"]


def test_done_does_not_win_merely_because_the_wanted_step_is_impossible(room):
    model, scene = (
        WrittenSteps("find the pen", "pick up the pen"),
        room(("pen@desk", {"stuck": True})),
    )
    assert carry_out(Stepwise(model), scene) == (Code.INFEASIBLE, ["find the pen"])


def test_done_does_not_win_because_the_object_is_missing(room):
    model = WrittenSteps("find the pen", "pick up the pen")
    scene = room(("pen@shelf", {"believed_at": "desk"}))
    assert carry_out(Stepwise(model), scene) == (Code.INFEASIBLE, ["go to the desk"])


def test_a_model_that_goes_in_circles_is_stopped(room):
    model = WrittenSteps(*["go to the desk", "go to the shelf"] * 40)
    code, steps = carry_out(Stepwise(model), room("pen@desk"))
    assert (code, len(steps)) == (Code.STEP_LIMIT, 5)


def test_the_explanation_precedes_the_plan(room):
    model = WrittenSteps("find the pen", text=" A pen writes.")
    carry_out(Stepwise(model, explains=True), room("pen@desk"))
    assert model.prompts[0].endswith("Hold the pen\nExplanation: A pen writes.\nPlan:\n1.")


@pytest.mark.model
def test_generated_lines_become_the_nearest_skills(room):
    model = WrittenSteps(text=" locate a pen\n2. pick up that pen\n3. done\n")
    language = Generative(model, SentenceEncoder(model_folder(SENTENCE_MODEL)).nearest)
    expected = ["find the pen", "pick up the pen"]
    assert carry_out(language, room("pen@desk", "cup@desk")) == (Code.NONE, expected)


def test_a_real_model_states_a_plain_goal(scorer):
    code, steps = carry_out(Goals(scorer), load_scene(), "Throw away the apple")
    assert (code, steps[-2:]) == (Code.NONE, ["go to the trash can", "put down the apple"])


def test_names_stay_text_in_the_prompt(room):
    name = 'l\'éclair {0} "<b>" 茶'
    assert f"desk: {name}\n" in prompts.scene_text(Belief(room(f"{name}@desk")))


def test_examples_are_shown_unless_the_adapter_knows_every_clause(room):
    belief = Belief(room("pen@desk"))
    learnt = [goal.text for goal in belief.domain.skill_set.goals.values()]
    assert "Goal:" not in Goals(None, learnt).opening(belief)
    assert "Goal: stapler to user, done." in Goals(None, learnt[1:]).opening(belief)


@pytest.mark.parametrize("skills", ["mobile_manipulator", "drawers", "tabletop"])
def test_each_shipped_example_plan_can_be_carried_out(room, skills):
    example_room = load_skills(skills).rooms[-1]
    places = [{"name": p, "properties": {"drawer": "drawer" in p}} for p in example_room.places]
    objects = [
        (f"{name}@{place}", {"properties": {"inside": "drawer" in place}})
        for place, names in example_room.places.items()
        for name in names
    ]
    for example in (example for example in example_room.examples if example.steps):
        start = {"at": example.at or places[0]["name"], "holding": example.holding}
        scene = room(*objects, places=places, skills=skills, **start)
        assert carry_out(Stepwise(WrittenSteps(*example.steps)), scene) == (0, [*example.steps])
