"""The dialogue, with a judge and a goal model that say what each test tells them to."""

import math

import pytest

from saycan_planner.core.belief import Belief
from saycan_planner.core.conversation import Exchange
from saycan_planner.core.loop import Planner
from saycan_planner.core.outcomes import Code
from saycan_planner.dialogue.judgement import VERDICT_OF, Judgement
from saycan_planner.dialogue.prompting import Explainer
from saycan_planner.dialogue.triage import Triage
from saycan_planner.language.goals import Goals
from saycan_planner.sim.symbolic import SymbolicWorld

PLACES = ("user", "left shelf", "right shelf", "desk", "bin")
OBJECTS = ("red pen@desk", "blue pen@desk", "cup@desk")
PENS = {"red pen to bin": 0.6, "blue pen to bin": 0.4}


class Model:
    """Its goal is that of the last key which the request contains."""

    def __init__(self, goals, choice):
        self.goals, self.choice, self.prompts = goals, choice, []

    def fork(self):
        return self

    def score(self, query):
        self.prompts.append(query.prompt)
        if not query.prompt.endswith(("Goal:", ",")):
            wanted = "chooses" if query.prompt.endswith("The user") else self.choice
            return {query.candidates.index(f" {wanted}\n"): 0.0}
        request, reached = query.prompt.rsplit("Request:", 1)[1].split("\nGoal:")
        goal = [entries for key, entries in self.goals.items() if key in request][-1]
        entry = [*goal, None][min(reached.count(","), len(goal))]
        if entry is None:
            return {len(query.candidates) - 1: 0.0}
        shares = {entry: 1.0} if isinstance(entry, str) else entry
        return {query.candidates.index(f" {text},"): math.log(p) for text, p in shares.items()}


class Judge:
    def __init__(self, kinds):
        self.kinds = list(kinds)

    def judge(self, dialogue, situation, rivalry):
        kind = self.kinds.pop(0)
        return Judgement(VERDICT_OF[kind], 0.0, kind)

    def hear(self, dialogue, situation):
        return self.kinds.pop(0)


@pytest.fixture
def talk(room):
    def carry_out(request, goals, kinds, *replies, objects=OBJECTS, choice=None, bar=0.2, **more):
        scene, left = room(*objects, places=PLACES), list(replies)
        model = Model(goals if isinstance(goals, dict) else {"": goals}, choice)
        judge = Judge(kinds.split())
        triage = Triage(judge, judge.hear, Goals(model), Explainer(model), bar, 3, **more)
        planner = Planner(triage.goals, Belief(scene), SymbolicWorld(scene), clarifier=triage)
        person = {"person": lambda question: left.pop(0)} if replies else {}
        result = planner.carry_out(request, **person)
        assert not left
        assert not triage.judge.kinds
        moves = [f"{s.object} to {s.place}" for s in result.steps if s.call.skill == "place"]
        return result.as_json() | {"code": result.code, "moves": moves, "prompts": model.prompts}

    return carry_out


def test_an_expert_answers_before_the_person_and_is_not_asked_twice(talk):
    def knowing(reply):
        return lambda request, belief, question: Exchange(question, reply, "clerk")

    result = talk("Bin the pen", [PENS], "several", experts=knowing("blue pen"))
    assert (result["moves"], result["proxy_ratio"]) == (["blue pen to bin"], 1)
    result = talk("Bin the pen", [PENS], "several absent", "red", experts=knowing("the quill"))
    assert (result["moves"], result["answered_by"]) == (["red pen to bin"], ["clerk", "human"])


def test_a_clear_request_is_not_questioned_and_nothing_is_scored_twice(talk):
    result = talk("Bin a pen", [PENS], "any")
    assert (result["verdict"], result["questions"]) == ("clear", [])
    assert result["moves"] == ["red pen to bin"]
    assert len(result["prompts"]) == len(set(result["prompts"]))


@pytest.mark.parametrize("reply", ["blue", " Blue Pen.", "2"])
def test_an_option_is_taken_whatever_the_model_thinks(talk, reply):
    result = talk("Bin the pen", ["red pen to bin"], "several", reply.strip())
    assert result["questions"] == ["Which pen: red or blue?"]
    assert (result["verdict"], result["moves"]) == ("ambiguous", ["blue pen to bin"])


def test_what_was_chosen_gets_no_substitute(talk):
    objects = ("red pen@desk", ("blue pen@desk", {"stuck": True}))
    result = talk("Bin the pen", [PENS], "several", "blue", objects=objects)
    assert (result["code"], result["moves"]) == (Code.INFEASIBLE, [])


def test_a_reply_in_free_text_is_read_with_the_request(talk):
    goals = {"": [PENS], "(the blue one, I think)": ["blue pen to bin"]}
    result = talk(
        "Bin the pen.", goals, "several several", "the blue one, I think", choice="blue pen"
    )
    assert (result["replies"], result["moves"]) == (["the blue one, I think"], ["blue pen to bin"])


def test_a_reply_that_describes_an_option_is_weighed_with_the_question(talk):
    result = talk("Bin the pen", [PENS], "several described", "the second", choice="blue pen")
    assert result["moves"] == ["blue pen to bin"]
    assert any("Which pen: red or blue?\nUser: the second" in text for text in result["prompts"])


def test_an_option_is_not_taken_for_being_mentioned(talk):
    result = talk("Bin the pen", [PENS], "several named", "not the red one", choice="blue pen")
    assert result["moves"] == ["blue pen to bin"]


@pytest.mark.parametrize("misread", [["blue pen to bin"], ["blue pen to bin", "cup to user"]])
def test_a_reply_that_misleads_the_model_loses_no_errand(talk, misread):
    goals = {"": ["cup to user", PENS], "(blue pen)": misread}
    result = talk("Bring the cup and bin the pen", goals, "several", "blue")
    assert result["moves"] == ["cup to user", "blue pen to bin"]


def test_a_choice_holds_after_an_earlier_errand_took_a_substitute(talk):
    objects = (*OBJECTS[:2], ("cup@desk", {"stuck": True}), "mug@desk")
    goal = [{"cup to user": 0.9, "mug to user": 0.1}, PENS]
    result = talk("Bring a cup and bin the pen", goal, "several", "blue", objects=objects)
    assert result["moves"] == ["mug to user", "blue pen to bin"]


def test_one_of_the_things_that_the_model_took_for_all_is_chosen(talk):
    result = talk("Bin the pens", ["red pen to bin", "blue pen to bin"], "several", "blue")
    assert result["moves"] == ["blue pen to bin"]


@pytest.mark.parametrize(("reply", "kind"), [("a blue pen", "named"), ("whichever", "any")])
def test_a_reply_adds_no_errand_that_it_does_not_ask_for(talk, reply, kind):
    goals = {
        "": [{"blue pen to bin": 0.6, "red pen to bin": 0.4}],
        "(": ["blue pen to bin", "red pen to bin"],
    }
    result = talk("Bin the pen", goals, f"several {kind}", reply, choice="blue pen")
    assert result["moves"] == ["blue pen to bin"]


def test_the_real_options_are_offered_where_the_model_has_misread_the_place(talk):
    result = talk("Put the cup on the shelf", ["cup to desk"], "several", "right")
    assert result["questions"] == ["Which shelf: left or right?"]
    assert result["moves"] == ["cup to right shelf"]


def test_a_reply_may_name_what_neither_the_question_nor_the_model_had(talk):
    result = talk("Bin that", [PENS], "unstated named", "no, my cup", choice="cup")
    assert result["moves"] == ["cup to bin"]


def test_a_reply_replaces_all_of_the_guesses_at_what_was_left_unsaid(talk):
    guesses = [{"red pen to user": 0.6, "blue pen to user": 0.4}, "cup to user"]
    result = talk("The usual", {"": guesses, "(": ["blue pen to user"]}, "unstated", "blue")
    assert result["moves"] == ["blue pen to user"]


def test_both_can_be_chosen(talk):
    goals = {"": [PENS], "(both)": ["red pen to bin", "blue pen to bin"]}
    result = talk("Bin the pen", goals, "several named", "both", choice="red pen")
    assert result["moves"] == ["red pen to bin", "blue pen to bin"]


def test_any_will_do_for_one_choice_leaves_the_other_open(talk):
    goal = [{"red pen to left shelf": 0.6, "blue pen to left shelf": 0.4}]
    result = talk("Put the pen on the shelf", goal, "several any several", "any pen", "right")
    assert result["moves"] == ["red pen to right shelf"]


def test_any_will_do_settles_it_and_keeps_the_substitutes(talk):
    objects = (("red pen@desk", {"stuck": True}), "blue pen@desk")
    result = talk("Bin the pen", [PENS], "several any", "whichever", objects=objects)
    assert (len(result["questions"]), result["moves"]) == (1, ["blue pen to bin"])


def test_two_open_choices_take_two_questions(talk):
    goal = [
        {"red pen to left shelf": 0.5, "blue pen to left shelf": 0.3, "red pen to right shelf": 0.2}
    ]
    result = talk("Put the pen on the shelf", goal, "several several", "blue", "right")
    assert result["questions"] == ["Which pen: red or blue?", "Which shelf: left or right?"]
    assert result["moves"] == ["blue pen to right shelf"]


def test_a_later_errand_is_asked_about_before_the_first_begins(talk):
    result = talk("Bring the cup and bin the pen", ["cup to user", PENS], "several")
    assert (result["code"], result["steps"]) == (Code.UNANSWERED, [])
    assert result["questions"] == ["Which pen: red or blue?"]
    assert result["replies"] == [None]


@pytest.mark.parametrize(
    ("bar", "options"), [(0.2, "cup or red pen"), (0.05, "cup, red pen or blue pen")]
)
def test_the_options_are_the_prediction_set(talk, bar, options):
    goal = [{"cup to user": 0.6, "red pen to user": 0.3, "blue pen to user": 0.06}]
    assert talk("Bring that", goal, "unstated", bar=bar)["questions"] == [f"Which one: {options}?"]


def test_a_destination_that_was_left_out_is_asked_for_even_if_the_model_is_sure(talk):
    result = talk("Move the cup", ["cup to user"], "unstated", "bin")
    assert result["questions"] == ["Where: user, left shelf, right shelf or bin?"]
    assert result["moves"] == ["cup to bin"]


def test_replies_that_fit_no_option_are_asked_again_a_bounded_number_of_times(talk):
    result = talk("Bin the pen", [PENS], "several absent several unstated", "green", "huh", "what")
    assert result["questions"][1:] == ["That did not settle it. Which pen: red or blue?"] * 2
    assert (result["outcome"], result["steps"]) == ("unclear", [])


def test_a_reply_that_fits_nothing_is_forgotten(talk):
    goals = {"": [PENS], "green": ["cup to bin", "cup to user"]}
    result = talk("Bin the pen", goals, "several absent", "green", "blue")
    assert result["moves"] == ["blue pen to bin"]


def test_a_reply_can_call_the_request_off(talk):
    result = talk("Bin the pen", [PENS], "several withdrawn", "forget it")
    assert (result["outcome"], result["steps"]) == ("withdrawn", [])


def test_a_reply_that_may_call_it_off_or_choose_is_asked_about(talk):
    result = talk("Bin the pen", [PENS], "several withdrawn", "forget red", "blue")
    assert result["moves"] == ["blue pen to bin"]


def test_a_refusal_names_what_is_lacking_and_an_alternative(talk):
    result = talk("Hold the green pen", ["red pen in gripper"], "absent", choice="green pen")
    assert (result["outcome"], result["verdict"], result["steps"]) == ("refused", "infeasible", [])
    assert result["message"] == (
        "I know of nothing here that fits 'green pen'. "
        "I could find the red pen and pick up the red pen."
    )


def test_a_refusal_of_an_unrelated_task_lists_the_skills(talk):
    assert talk("Sing", ["cup to user"], "unable")["message"] == (
        "I have no skill for that. "
        "I can find an object, go to a place, pick up an object or put down an object."
    )
