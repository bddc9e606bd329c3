import pytest

from saycan_planner.core.conversation import Exchange
from scripted import StatedGoal, Talk

PEN = "task: move the pen | to the trash"


@pytest.mark.parametrize(
    ("reply", "moved"),
    [
        ("blue", {5}),
        (" Blue Pen.", {5}),
        ("2", {5}),
        ("option 2", {5}),
        ("choose the thing [blue]", {5}),
        ("choose the thing [except the pen [red]]", {5}),
        ("choose the nut bar", {9}),
        ("any", {4}),
        ("all", {4, 5}),
        ("cancel", set()),
    ],
)
def test_a_reply_settles_a_choice(home, reply, moved):
    result = home()(PEN, reply)
    assert (result["verdict"], result["questions"]) == ("ambiguous", ["Which pen: red or blue?"])
    assert set(result["moved"]) == moved


def test_a_question_is_repeated_a_bounded_number_of_times(home):
    result = home()(PEN, "unsure", "choose the thing [green]", "insist")
    assert result["questions"][1:] == ["That did not settle it. Which pen: red or blue?"] * 2
    assert (result["outcome"], result["steps"]) == ("unclear", [])


def test_namesakes_are_told_apart_by_their_properties(home):
    result = home()("task: move the mug | to Bo", "choose the thing [white]")
    assert result["questions"] == ["Which mug: user's green or ana's white?"]
    assert result["moved"] == {3: "Bo"}


def test_every_question_comes_before_the_first_step(home):
    result = home()("task: move a pear | to me; move the red pen | to ?")
    assert (result["outcome"], result["questions"], result["steps"]) == (
        "unanswered",
        ["Where to?"],
        [],
    )


def test_two_open_arguments_take_two_questions(home):
    result = home()("task: move ? | to him", "choose Cy", "choose the blue pen")
    assert result["moves"] == ["blue pen to Cy"]


def test_what_was_chosen_gets_no_substitute(home):
    talk = home({"name": "gold pen", "at": "desk", "stuck": True})
    result = talk(PEN, "gold")
    assert (result["outcome"], result["moved"]) == ("infeasible", {})


def test_a_weak_match_is_confirmed(home):
    talk = home(matches={"quince: pear": 0.55})
    assert talk("task: move the quince | to Bo", "insist")["moved"] == {}
    assert talk("task: move the quince | to Bo", "yes")["moves"] == ["pear to Bo"]


def test_a_doubtful_reading_is_confirmed_sooner_if_it_cannot_be_undone(home):
    talk = home()
    talk.reader.confidence = 0.3
    assert talk("task: move the red pen | to the shelf")["questions"] == []
    result = talk("task: move the red pen | to the trash", "no")
    assert (result["questions"], result["moved"]) == (
        ["Shall I take the red pen to the trash?"],
        {},
    )


def test_without_asking_it_takes_its_best_guess(home):
    assert len(home()(PEN, may_ask=False)["moved"]) == 1


@pytest.fixture
def plain(room):
    """A conversation in which the goal model and triage say what they are told to."""

    def start(*goal, **options):
        scene = room("tea@desk", "cocoa@desk", "sponge@shelf")
        return Talk(scene, {"biro: tea": 0.01}, StatedGoal(*goal), **options)

    return start


DRINKS = {"tea to user": 0.6, "cocoa to user": 0.35, "sponge to user": 0.05}
THIRST = "task: move a thing [for thirst] | to me"


def test_the_goal_model_chooses_where_no_word_names_a_thing(plain):
    assert plain(DRINKS)(THIRST)["moves"] == ["tea to user"]


@pytest.mark.parametrize(
    ("meaning", "goal"),
    [(THIRST, "tea to bin"), ("task: move a biro | to me", "tea to user")],
)
def test_a_goal_that_does_not_read_back_is_not_pursued(plain, meaning, goal):
    result = plain(goal)(meaning)
    assert (result["outcome"], result["steps"]) == ("refused", [])


@pytest.mark.parametrize(("threshold", "options"), [(0.2, 2), (0.05, 3)])
def test_the_options_are_the_prediction_set(plain, threshold, options):
    talk = plain(DRINKS, kind="unstated", threshold=threshold, reads=False)
    result = talk("The usual", "cocoa")
    assert result["questions"][0].count(",") + 2 == options
    assert result["moves"] == ["cocoa to user"]


def test_an_expert_answers_before_the_person_and_is_not_asked_twice(plain):
    def talk(reply):
        def experts(request, belief, question):
            return Exchange(question, reply, "clerk")

        return plain(DRINKS, kind="unstated", reads=False, experts=experts)

    assert talk("cocoa")("The usual")["proxy_ratio"] == 1
    assert talk("unsure")("The usual", "tea")["answered_by"] == ["clerk", "human"]


def test_triage_declines_what_is_infeasible(plain):
    result = plain(DRINKS, kind="unable", reads=False)("Sing")
    assert (result["outcome"], result["verdict"], result["steps"]) == ("refused", "infeasible", [])
    assert result["message"].startswith("I have no skill for that. I can find an object")
