from collections import Counter
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from saycan_planner.core.errors import InputError
from saycan_planner.core.files import validate
from saycan_planner.core.handbook import Expert, Handbook
from saycan_planner.core.outcomes import Code, RequestEndedError
from saycan_planner.core.scene import load_scene
from saycan_planner.dialogue.answers import Reader
from saycan_planner.dialogue.cascade import Cascade
from saycan_planner.dialogue.unknowns import Unknowns
from saycan_planner.language.scorer import Completion
from saycan_planner.trees.generation.builder import TreeBuilder, TreeStyle
from saycan_planner.trees.generation.drafting import draft_tree
from saycan_planner.trees.generation.from_run import RunRecord, tree_of
from saycan_planner.trees.generation.generator import tasks_of
from saycan_planner.trees.generation.tasks import add_task, style_for
from saycan_planner.trees.registry import registry_of
from saycan_planner.trees.similarity import edit_distance, embedding_similarity
from saycan_planner.trees.writing import xml_of
from scripted import LiteralReader
from scripted_trees import Literal

BAR, SMOOTHIE = load_scene("bar"), load_scene("smoothie")
(COCKTAIL,), (BLEND,) = tasks_of(BAR).values(), tasks_of(SMOOTHIE).values()


def any_values(task):
    choices = {n: u.options or [*map(str, u.question.numbers)] for n, u in task.unknowns.items()}
    return st.fixed_dictionaries({name: st.sampled_from(each) for name, each in choices.items()})


def built(scene, task, values):
    builder = TreeBuilder(scene, registry_of(scene), style_for(values, TreeStyle()))
    add_task(builder, task, values)
    return builder.tree("")


def cycles(tree):
    return [node.number for node in tree.nodes() if node.id == "Repeat"]


@settings(max_examples=8)
@given(values=any_values(COCKTAIL))
def test_any_cocktail_is_mixed_and_served(play, values):
    tree, drinks, measures = (
        built(BAR, COCKTAIL, values),
        *map(int, (values["drinks"], values["measures"])),
    )
    line, stage = play(tree, BAR, replan=False)
    done = Counter(step["target"] for step in line["steps"] if step["skill"] == "pour")
    assert (line["outcome"], stage.at(values["table"])) == ("done", ["glass"] * drinks)
    assert done["tequila"] + done["rum"] + done["gin"] == drinks * measures
    assert done["ice"] == drinks * (values["ice"] == "yes")
    assert cycles(tree) == [count for count in (drinks, measures) if count > 1]


@settings(max_examples=10)
@given(values=any_values(BLEND))
def test_any_smoothie_gets_its_fruit_by_repeats(play, values):
    tree, counts = built(SMOOTHIE, BLEND, values), [int(values[n]) for n in [*BLEND.unknowns][:3]]
    fruit = Counter(play(tree, SMOOTHIE, replan=False)[1].at("blender"))
    assert [fruit["strawberry"], fruit["banana"], fruit["kiwi"]] == counts
    assert cycles(tree) == [count for count in counts if count > 1]
    retries = {node.number for node in tree.nodes() if node.id == "RetryUntilSuccessful"}
    assert retries == {int(values["attempts"])}


def interview(request, knowledge, *replies, task=BLEND, confirms=False):
    left, asked = list(replies), []
    experts = [Expert(name=f"e{n}", knowledge=text) for n, text in enumerate(knowledge)]

    def person(question):
        asked.append(question.text)
        return left.pop(0)

    cascade = Cascade(Literal(), Literal())
    talk = Unknowns(request, cascade, experts, LiteralReader(), person, lambda _: None, 3, confirms)
    values = talk.fill(task)
    assert not left
    return values, talk, asked


def test_each_question_is_answered_once_by_the_first_who_knows():
    values, talk, _ = interview(
        "kiwis=0", ["attempts=3", "attempts=9 seconds=20 kiwis=2"], "2", "1"
    )
    assert values == {
        "kiwis": "0",
        "attempts": "3",
        "seconds": "20",
        "strawberries": "2",
        "bananas": "1",
    }
    said = talk.conversation.as_json()
    assert (sorted(said["answered_by"]), said["proxy_ratio"]) == (
        ["e0", "e1", "human", "human"],
        0.5,
    )


def test_an_answer_opens_further_questions_only_where_it_needs_them():
    known = "drinks=1 ice=no served=user closed=yes seconds=5 used=sink attempts=3 measures=2"
    _, talk, asked = interview(known, [], "margarita", "yes", task=COCKTAIL)
    assert (talk.rounds, "salt" in asked[-1]) == (2, True)
    assert "salt" not in interview(known, [], "gimlet", task=COCKTAIL)[0]


def test_one_confirmation_covers_all_experts_answers():
    request, knowledge = "strawberries=1 bananas=1 kiwis=1", ["seconds=20 attempts=3"]
    values, talk, asked = interview(request, knowledge, "7", "1 is wrong", "45", confirms=True)
    assert "(1)" in asked[0]
    assert "(2)" in asked[0]
    assert (values["seconds"], values["attempts"], len(talk.exchanges)) == ("45", "3", 2)


def test_a_wish_out_of_range_goes_to_the_person_and_not_to_an_expert():
    request = "strawberries=1 bananas=1 kiwis=1 attempts=3 seconds=999"
    assert interview(request, ["seconds=20"], "60")[0]["seconds"] == "60"


def test_a_free_choice_takes_the_middle_and_a_second_try_is_one_exchange():
    values, talk, asked = interview(
        "strawberries=1 bananas=1 kiwis=1 attempts=3", [], "unsure", "any"
    )
    assert (values["seconds"], asked[1]) == ("91", f"That did not settle it. {asked[0]}")
    said = talk.conversation.as_json()
    assert (said["questions"], said["replies"]) == (asked[:1], ["91"])


@pytest.mark.parametrize(
    ("replies", "code"), [(["unsure"] * 3, Code.UNCLEAR), (["unsure", "cancel"], Code.WITHDRAWN)]
)
@pytest.mark.parametrize("known", ["", "seconds=20"], ids=["unknown", "confirmation"])
def test_replies_that_settle_nothing_end_the_dialogue(replies, code, known):
    with pytest.raises(RequestEndedError) as error:
        interview("strawberries=1 bananas=1 kiwis=1 attempts=3", [known], *replies, confirms=True)
    assert error.value.code is code


@pytest.mark.parametrize(("reply", "value"), [("3", "3"), ("7", None), ("-1", None), ("2.5", None)])
def test_digits_need_no_model(reply, value):
    reader = Reader(SimpleNamespace(fork=lambda: None))
    assert reader.reply(reply, BLEND.unknowns["strawberries"].question) == value


@pytest.mark.parametrize(
    ("task", "problem"),
    [
        ({"parts": [{"goal": "$thing to user"}]}, "no unknown is called 'thing'"),
        ({"parts": [{"goal": "a", "do": "b"}]}, "one of"),
        ({"parts": [{"do": "a", "count": "51"}]}, "up to 50"),
        (
            {
                "parts": [{"do": "a", "when": {"x": "c"}}],
                "unknowns": {"x": {"ask": "?", "options": ["b"]}},
            },
            "never 'c'",
        ),
    ],
)
def test_a_faulty_task_is_refused(task, problem):
    with pytest.raises(InputError, match=problem):
        validate(Handbook, {"tasks": {"t": {"text": "t", **task}}}, "file")


def saved(planner, scene, *goal):
    record = RunRecord("request")
    assert planner(scene, *goal).carry_out("request", [record]).code is Code.NONE
    return tree_of(record, scene, registry_of(scene), TreeStyle())


@settings(max_examples=25)
@given(
    spots=st.lists(st.sampled_from(["desk", "shelf"]), min_size=3, max_size=3),
    start=st.sampled_from(["user", "desk"]),
    holding=st.sampled_from([None, "pen", "hat"]),
    hearsay=st.sampled_from([{}, {"believed_at": "bin"}]),
    count=st.integers(0, 3),
    then=st.sampled_from(["cup, red to bin", "go to shelf", "cup, red in gripper"]),
)
def test_a_saved_run_replays_to_the_same_end(
    play, planner, room, spots, start, holding, hearsay, count, then
):
    scene = room(
        *(f"pen@{s}" for s in spots), ("cup, red@shelf", hearsay), at=start, holding=holding
    )
    goal = [*["pen to user"] * count, then]
    first = planner(scene, *goal)
    first.carry_out("request")
    line, stage = play(saved(planner, scene, *goal), scene, replan=False)
    assert line["outcome"] == "done", line["message"]
    assert [stage.at("user").count("pen"), stage.at("bin"), stage.world.truth()["holding"]] == [
        sum(item == {"name": "pen", "at": "user"} for item in first.robot.truth()["final"]),
        [item["name"] for item in first.robot.truth()["final"] if item["at"] == "bin"],
        first.robot.truth()["holding"],
    ]


def test_a_count_becomes_a_repeat_and_substitutes_stay(planner, room):
    scene = room("pen@desk", "pen@shelf", "pen@desk", "cup@desk", "mug@shelf")
    tree = saved(planner, scene, *["pen to user"] * 3, {"cup to bin": 0.6, "mug to bin": 0.4})
    assert cycles(tree) == [3]
    assert "MoveReached(mug, bin)" in [node.label for node in tree.nodes()]


def test_a_run_without_stated_goals_is_saved_as_its_steps(play, room):
    scene = room("pen@desk")
    calls = {call.text: call for call in registry_of(scene).domain.calls}
    texts = ["find the pen", "pick up the pen", "pick up the pen", "put down the pen"]
    record = RunRecord("", [(calls[text], "I will move it") for text in texts], "I will move it")
    line, _ = play(tree_of(record, scene, registry_of(scene), TreeStyle()), scene)
    assert [step["text"] for step in line["steps"]] == list(dict.fromkeys(texts))


def test_a_free_draft_is_taken_only_if_it_is_safe_and_does_the_job(planner, room, caplog):
    scene = room("pen@desk", "cup@desk")
    registry, ours = registry_of(scene), saved(planner, scene, "pen to user")
    good = xml_of(ours, {}).replace('name="request"', 'name="its own"')

    def drafted(*texts):
        left = list(texts)
        writer = SimpleNamespace(complete=lambda *_: Completion(left.pop(0)))
        return draft_tree(writer, "wish", ours, scene, registry)

    assert drafted("<Fly/>", f"Here:\n```xml\n{good}```").name == "its own"
    assert drafted('<Go place="desk"/>', good.replace('"pen"', '"cup"')) is None
    assert "needs its check" in caplog.text
    assert "leaves the room otherwise" in caplog.text


@pytest.mark.model
def test_the_similarity_measures(planner, room):
    scene = room("pen@desk", "pen@desk", "cup@desk")
    one, two, cup = (
        saved(planner, scene, *goal)
        for goal in (["pen to user"], ["pen to user"] * 2, ["cup to bin"])
    )
    assert (edit_distance(one, one), embedding_similarity(one, one)) == pytest.approx((0, 1))
    assert edit_distance(one, two) == 2 * 3 / (21 + 23 + 3)  # Repeat, IsAvailable and `once`
    assert embedding_similarity(one, cup) < embedding_similarity(one, two) < 1
