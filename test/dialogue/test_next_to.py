"""A destination that is an object, for a robot that can put one thing next to another."""

import pytest

from saycan_planner.core.outcomes import Code, SkillResult


def steps(result):
    return [step["text"] for step in result["steps"]]


def test_the_thing_is_put_next_to_the_other(home):
    result = home(skills="next_to")("task: move the red pen | to the nut bar")
    assert steps(result)[-1] == "put the red pen next to the nut bar"
    assert (result["outcome"], result["moved"]) == ("done", {4: "shelf"})


def test_sharing_a_place_is_not_enough(home):
    result = home(skills="next_to")("task: move the red pen | to the blue pen")
    assert steps(result)[1:] == ["pick up the red pen", "put the red pen next to the blue pen"]


def test_a_place_as_the_destination_gets_a_plain_put_down(home):
    assert home(skills="next_to")("task: move the red pen | to the shelf")["skills"][-1] == "place"


def test_the_other_thing_stays_where_there_is_no_room_beside_it(home):
    talk = home(skills="next_to")
    execute, full = talk.world.execute, SkillResult(Code.INFEASIBLE, "no room")
    talk.world.execute = lambda step: full if step.call.skill == "put_next_to" else execute(step)
    result = talk("task: move the red pen | to the nut bar")
    assert result["outcome"] == "infeasible"
    assert "pick up the nut bar" not in steps(result)


def test_one_of_two_namesakes_side_by_side_is_refused(home):
    result = home(skills="next_to")("task: move the red pen | to the plate [dirty]")
    assert (result["outcome"], result["steps"]) == ("refused", [])


def test_nothing_is_put_next_to_a_thing_in_a_drawer(home):
    talk = home({"name": "stamp", "at": "shelf", "properties": {"inside": True}}, skills="drawers")
    result = talk("task: move the red pen | to the stamp")
    assert (result["outcome"], result["steps"]) == ("refused", [])


@pytest.mark.parametrize(
    ("said", "is_destination"),
    [
        ("Take the red pen and put it next to the nut bar", True),
        ("Set the red pen BESIDE my nut bar, please", True),
        ("Move the red pen that is next to the nut bar", False),
        ("Move the red pen that's near the nut bar", False),
    ],
)
def test_a_landmark_that_the_reading_has_lost_is_taken_from_the_words(home, said, is_destination):
    talk = home(skills="next_to")
    talk.reader.readings[said] = "task: move the red pen | to ?"
    result = talk(said, *[] if is_destination else ["the sink"])
    assert (steps(result)[-1] == "put the red pen next to the nut bar") == is_destination
