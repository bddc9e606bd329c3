from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from saycan_planner.core.belief import Belief
from saycan_planner.core.outcomes import Code, Observation, Sighting
from saycan_planner.language.listing import MOST_NAMES_LISTED_WHOLE, excerpt, mentioned_names

NAMES = ("red mug", "blue mug", "mug", "red sock", "sock", "box", "knife", "battery", "tea glass")


@pytest.mark.parametrize(
    ("request_text", "expected"),
    [
        ("Bring the Red Mug!", {"red mug"}),
        ("all the mugs", {"red mug", "blue mug", "mug"}),
        ("the red mug and all socks", {"red mug", "red sock", "sock"}),
        ("the blue mug and anything red", {"blue mug", "red mug", "red sock"}),
        ("boxes, knives, batteries, glasses", {"box", "knife", "battery", "tea glass"}),
        ("I am thirsty", set()),
    ],
)
def test_mentioned_names(request_text, expected):
    assert mentioned_names(request_text, NAMES) == expected


@given(st.lists(st.sampled_from(NAMES), min_size=1, max_size=4))
def test_a_name_that_is_said_is_never_left_out(said):
    assert {*said} <= mentioned_names(f"take the {' and the '.join(said)}", NAMES)


def test_a_mentioned_place_is_listed_whole_and_a_guessed_one_is_not():
    whole = {"user": ("hat",), "desk": ("pen", "cup"), "shelf": ("tea", "key"), "bin": ()}
    listed = excerpt(whole, "clear the desk", {"user", "tea"})
    assert listed == {"user": (), "desk": ("pen", "cup"), "shelf": ("tea",)}


@pytest.fixture
def stocked(room):
    return lambda count: room("juice@desk", "pen@shelf", *(f"part{n}@shelf" for n in range(count)))


def test_the_prompt_of_a_large_room_depends_only_on_what_the_request_concerns(planner, stocked):
    openings = []
    for count in (MOST_NAMES_LISTED_WHOLE, 150):
        robot = planner(stocked(count), "juice to user")
        robot.language = goals = replace(robot.language, shortens_large_rooms=True)
        openings.append(goals.opening(robot.belief, "A drink, not the pen"))
        robot.belief.observe(Observation(sightings=(Sighting("bin", ("part7",)),)))
        openings.append(goals.opening(robot.belief, "A drink, not the pen"))
        assert robot.carry_out("A drink, not the pen").code is Code.NONE
        assert "user: juice\n" in goals.opening(robot.belief, "A drink, not the pen")
    assert len({*openings}) == 1
    assert "objects:\nuser: nothing\ndesk: juice\nshelf: pen\nRobot at user" in openings[0]


def test_a_small_room_is_listed_whole(planner, stocked):
    scene = stocked(MOST_NAMES_LISTED_WHOLE - 6)
    goals = replace(planner(scene).language, shortens_large_rooms=True)
    assert "part41\nbin: nothing" in goals.opening(Belief(scene), "the pen")
