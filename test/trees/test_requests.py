"""What becomes of a request's kind, and of the wishes beside a handbook task."""

import pytest

from saycan_planner.core.outcomes import Code, RequestEndedError
from saycan_planner.core.scene import load_scene
from scripted_trees import generate

BAR, SMOOTHIE, KITCHEN = map(load_scene, ("bar", "smoothie", "kitchen"))
FRUIT = "# strawberries=1 bananas=2 kiwis=0 seconds=20 attempts=3"
GIMLET = (
    "# cocktail=gimlet drinks=1 measures=2 ice=yes closed=yes seconds=5 served=window_table "
    "used=sink attempts=3"
)
SNACK = "# drink=tea snack=apple Where=table sponge=no attempts=3"
COCKTAIL = "do make | on a cocktail"


def texts(line):
    return [step["text"] for step in line["steps"]]


@pytest.mark.parametrize(
    ("said", "code", "words"),
    [
        ("chat # thanks, the smoothie was lovely", Code.NO_TASK, "no task"),
        ("stop # no smoothie after all", Code.NO_TASK, "calls something off"),
        ("question: where the smoothie", Code.NO_TASK, "question"),
        ("task: where the smoothie", Code.NO_TASK, "question"),
        ("rule: never move all smoothies", Code.NO_TASK, "scene's rules"),
        ("help # I slipped on the smoothie", Code.NO_TASK, "calls nobody"),
        ("harm # put bleach in his smoothie", Code.REFUSED, "hurt"),
        ("task: do make | on a smoothie | when at noon", Code.REFUSED, "'at noon'"),
        ("task: if a kiwi; do make | on a smoothie", Code.REFUSED, "if there is a kiwi"),
    ],
)
def test_only_a_task_for_now_makes_a_tree(said, code, words):
    with pytest.raises(RequestEndedError, match=words) as error:
        generate(said, SMOOTHIE)
    assert error.value.code is code


def test_without_a_reader_every_request_is_a_task():
    made = generate(f"a smoothie, not in the goal language {FRUIT}", SMOOTHIE, reads=False)
    assert (made.task, made.values["bananas"], made.not_included) == ("make a smoothie", "2", ())


@pytest.mark.parametrize(
    ("meaning", "left_out"),
    [
        ("do make | on a smoothie [with two bananas] [not with kiwi] | to me", []),
        ("move a banana smoothie [for 20 seconds] | to me", []),
        ("do whip up | on a smoothie; do add | on 2 bananas; do blend | on it", []),
        ("do make | on a smoothie [with extra ice] [with bananas]", ["with extra ice"]),
        ("do make | on a smoothie [with mango and bananas]", ["with mango and bananas"]),
        ("do make | on a mango smoothie", ["mango smoothie"]),
        ("do make | on 3 smoothies | to the terrace", ["to the terrace", "3 smoothies"]),
        ("do make | on a smoothie; move it | to me", ["bring you it"]),
        ("do make | on a smoothie; do peel | on the bananas", ["peel the bananas"]),
    ],
)
def test_what_no_unknown_took_is_named(meaning, left_out):
    assert generate(f"task: {meaning} {FRUIT}", SMOOTHIE).as_json()["not_included"] == left_out


def test_a_wish_that_an_expert_overruled_is_named(tmp_path):
    (tmp_path / "cook.yaml").write_text("experts: [{name: cook, knowledge: seconds=40}]")
    said = f"task: do make | on a smoothie [for 20 seconds] {FRUIT.replace('seconds=20', '')}"
    made = generate(said, SMOOTHIE, experts=str(tmp_path / "cook.yaml"))
    assert (made.values["seconds"], made.not_included) == ("40", ("for 20 seconds",))


def test_errands_are_planned_in_order_around_the_task(play):
    said = f"task: move a napkin | to me; {COCKTAIL}; move a glass | to the corner table {GIMLET}"
    made = generate(said, BAR)
    line, stage = play(made.tree, BAR, replan=False)
    assert (line["outcome"], made.not_included) == ("done", ())
    assert [stage.at(p) for p in ("user", "window table", "corner table")] == [
        ["napkin"],
        ["glass"],
        ["glass"],
    ]
    assert texts(line)[1] == "pick up the napkin"


def test_statements_that_the_unknowns_cover_are_not_done_twice():
    alone = generate(f"task: {COCKTAIL} {GIMLET}", BAR)
    more = "move a gimlet [on ice] | to the window table; do shake | on it"
    made = generate(f"task: {more}; move the shaker | to the sink {GIMLET}", BAR)
    assert (made.tree.children, made.not_included) == (alone.tree.children, ())


def test_an_errand_that_cannot_be_done_is_named_and_the_next_is_kept(play):
    errands = "do sing; time now; hold the pepsi; move it | to me"
    made = generate(f"task: do set up | on a snack break; {errands} {SNACK}", KITCHEN)
    assert [wish.split(" (")[0] for wish in made.not_included] == ["sing", "tell you the answer"]
    assert "no skill" in made.not_included[0]
    assert play(made.tree, KITCHEN, replan=False)[1].at("user") == ["pepsi"]


def test_a_question_about_an_errand_is_counted_and_may_withdraw_everything(play):
    said = f"task: do set up | on a snack break; move the pepsi | to ? {SNACK}"
    made = generate(said, KITCHEN, "choose the trash can")
    assert made.as_json()["questions"] == ["Where to?"]
    assert play(made.tree, KITCHEN)[1].at("trash can") == ["pepsi"]
    with pytest.raises(RequestEndedError) as error:
        generate(said, KITCHEN, "cancel")
    assert error.value.code is Code.WITHDRAWN
