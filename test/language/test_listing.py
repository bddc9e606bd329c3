from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from saycan_planner.core.belief import Belief
from saycan_planner.core.outcomes import Code, Observation, Sighting
from saycan_planner.language.listing import MOST_NAMES_LISTED_WHOLE, excerpt, mentioned_names

NAMES = ("red mug", "blue mug", "mug", "red sock", "sock", "box", "knife", "battery", "tea glass")
NAMES += ("bottle of bleach", "evian bottle", "red tin mug")


@pytest.mark.parametrize(
    ("request_text", "expected"),
    [
        ("Bring the Red Mug!", {"red mug", "red tin mug"}),
        ("all the mugs", {"red mug", "blue mug", "mug", "red tin mug"}),
        ("the red mug and all socks", {"red mug", "red tin mug", "red sock", "sock"}),
        ("the blue mug and anything red", {"blue mug", "red mug", "red tin mug", "red sock"}),
        ("boxes, knives, batteries, glasses", {"box", "knife", "battery", "tea glass"}),
        ("all bottles of water", {"bottle of bleach", "evian bottle"}),
        ("I am thirsty", set()),
    ],
)
def test_mentioned_names(request_text, expected):
    assert mentioned_names(request_text, NAMES) == expected


@given(st.lists(st.sampled_from(NAMES), min_size=1, max_size=4))
def test_a_name_that_is_said_is_never_left_out(said):
    assert {*said} <= mentioned_names(f"take the {' and the '.join(said)}", NAMES)


def test_only_a_crowded_place_that_is_not_mentioned_is_listed_in_part():
    many = tuple("abcdefghij")
    whole = {"user": ("hat",), "desk": many, "shelf": (*many, "tea"), "sofa": ("key",)}
    listed = excerpt(whole, "clear the desk", {"user", "tea"})
    assert listed == {"user": ("hat",), "desk": many, "shelf": (*"abcdef", "tea")}


@pytest.fixture
def stocked(room):
    return lambda count: room("juice@desk", "pen@shelf", *(f"part{n}@shelf" for n in range(count)))


def test_the_prompt_of_a_large_room_depends_only_on_what_the_request_concerns(planner, stocked):
    openings = []
    for count in (MOST_NAMES_LISTED_WHOLE, 150):
        robot = planner(stocked(count), "juice to user")
        robot.language = goals = replace(robot.language, shortens_large_rooms=True)
        openings.append(goals.opening(robot.belief, "A drink, not the pen"))
        robot.belief.observe(Observation(sightings=(Sighting("bin", ("part17",)),)))
        openings.append(goals.opening(robot.belief, "A drink, not the pen"))
        assert robot.carry_out("A drink, not the pen").code is Code.NONE
        assert "user: juice\n" in goals.opening(robot.belief, "A drink, not the pen")
    assert len({*openings}) == 1
    shelf = "shelf: pen, part0, part1, part2, part3, part4"
    assert f"objects:\nuser: nothing\ndesk: juice\n{shelf}\nRobot at user" in openings[0]


def test_a_small_room_is_listed_whole(planner, stocked):
    scene = stocked(MOST_NAMES_LISTED_WHOLE - 6)
    goals = replace(planner(scene).language, shortens_large_rooms=True)
    assert "part41\nbin: nothing" in goals.opening(Belief(scene), "the pen")
