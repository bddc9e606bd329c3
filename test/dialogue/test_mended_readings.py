"""What the words say and a reading has lost: an "or", or a match of colours."""

import pytest

from saycan_planner.core.scene import load_scene
from scripted import Talk

BOTH = "task: move the block [blue] | to the middle; move the block [green] | to the middle"
TWICE = "task: move the blue block | to the middle; move the blue block | to the green bowl"
SORTED = [f"{colour} block to {colour} bowl" for colour in ("blue", "green", "yellow")]


def result_of(said, reading, scene=None):
    talk = Talk(scene or load_scene("tabletop"))
    talk.reader.readings[said] = reading
    return talk(said)


@pytest.mark.parametrize(
    ("said", "reading", "steps"),
    [
        ("Put either the blue block or the green one in the middle", BOTH, 1),
        ("The blue OR green block goes in the middle", BOTH, 1),
        ("Put the blue block in the middle or the green bowl", TWICE, 1),
        ("Put the blue and the green block in the middle", BOTH, 2),
        ("Sooner or later, put the blue and green blocks in the middle", BOTH, 2),
    ],
)
def test_of_two_alternatives_only_one_is_done(said, reading, steps):
    result = result_of(said, reading)
    assert (result["outcome"], len(result["steps"])) == ("done", steps)


@pytest.mark.parametrize(
    ("said", "reading", "moves"),
    [
        ("Sort the blocks into bowls by colour", "move all blocks [colour] | to the bowls", SORTED),
        ("Blocks go in the matching bowls", "move all blocks | to the bowls [matching]", SORTED),
        (
            "Put the yellow block in the bowl of the same color",
            "move the block [yellow] | to the bowl [same color]",
            SORTED[2:],
        ),
        (
            "Put the matching blue block in the green bowl",
            "move the blue block | to the bowl [green]",
            ["blue block to green bowl"],
        ),
    ],
)
def test_each_thing_goes_to_the_place_of_its_colour(said, reading, moves):
    assert result_of(said, f"task: {reading}")["moves"] == moves


def test_nothing_moves_if_one_thing_has_no_place_of_its_colour(room):
    places = ("user", "red box", "green box")
    scene = room("red pen@user", "blue pen@user", places=places)
    result = result_of("Sort the pens by colour", "task: move all pens | to the boxes", scene)
    assert (result["outcome"], result["steps"]) == ("refused", [])
    assert "the colour of the blue pen" in result["message"]
