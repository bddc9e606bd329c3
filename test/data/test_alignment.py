import zlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from installed import outside_data
from saycan_planner.core.errors import InputError
from saycan_planner.core.files import read_yaml, shipped_path, validate
from saycan_planner.data.alignment import Alignment, align_episode, aligned_actions
from saycan_planner.data.rlds.decoding import decode_episode
from saycan_planner.data.rlds.example import serialize_example
from saycan_planner.data.rlds.schema import TEXT, read_schema
from saycan_planner.data.trajectory import ImageSequence, Trajectory
from saycan_planner.robot.actions import GRIPPER, POSITION, ROTATION, TERMINATE

SHIPPED = sorted(shipped_path("config/alignments").glob("*.yaml"))
MOVE = {"key": "move", "mode": "relative"}


def declared(**keys):
    return validate(
        Alignment, {"name": "x", "rate": 5, "camera": "eye", "position": MOVE} | keys, ""
    )


def episode(steps=2, **columns):
    usual = {
        "move": np.tile([1.0, 2.0, 3.0], (steps, 1)),
        "eye": ImageSequence([b""] * steps),
        "language_instruction": ["pick"] * steps,
    }
    return Trajectory(usual | columns, "here")


def closedness(values, **grip):
    alignment = declared(gripper={"key": "grip"} | grip)
    return aligned_actions(episode(len(values), grip=np.array(values)), alignment)[:, GRIPPER]


def test_what_a_robot_lacks_is_filled_in():
    assert align_episode(episode(), declared()).actions.tolist() == [
        [1, 2, 3, 0, 0, 0, 1, 0],
        [1, 2, 3, 0, 0, 0, 1, 1],
    ]


def test_columns_are_picked_and_limited():
    position = MOVE | {"columns": [2, "zero", 0], "limit": 2.5}
    alignment = declared(position=position, terminate={"key": "Stop", "column": 1})
    actions = aligned_actions(episode(stop=np.array([[0, 1], [1, 0]])), alignment)
    assert actions[0, POSITION].tolist() == [2.5, 0, 1]
    assert actions[:, TERMINATE].tolist() == [1, 0]


@settings(max_examples=25)
@given(st.tuples(*[st.floats(-1.5, 1.5)] * 3), st.sampled_from(["quaternion", "rotation_vector"]))
def test_any_form_of_rotation_gives_the_same_angles(angles, form):
    turn = Rotation.from_euler("xyz", [angles, angles])
    values = turn.as_quat() if form == "quaternion" else turn.as_rotvec()
    alignment = declared(rotation={"key": "turn", "mode": "relative", "form": form})
    actions = aligned_actions(episode(turn=values), alignment)
    assert actions[0, ROTATION] == pytest.approx(angles, abs=1e-6)


def test_an_absolute_gripper_of_either_sign():
    assert closedness([1, 0.25, -3], mode="absolute", open=1, closed=0).tolist() == [0, 0.75, 1]
    assert closedness([-1, 0, 1], mode="absolute", open=-1, closed=1).tolist() == [0, 0.5, 1]


@pytest.mark.parametrize(
    ("commands", "states"),
    [([0, 1, 0.05, -1, 0], [0, 1, 1, 0, 0]), ([0, -1, 0], [1, 0, 0]), ([0, 0], [0, 0])],
)
def test_a_relative_gripper_command_lasts(commands, states):
    assert closedness(commands, mode="relative", open=-1, closed=1).tolist() == states


@pytest.mark.parametrize(
    ("columns", "keys", "message"),
    [
        ({"language_instruction": ["", " \n"]}, {}, "the episode has no instruction"),
        ({}, {"camera": "eyes"}, "no column 'eyes'; did you mean 'eye'"),
        ({}, {"camera": "move"}, "holds no images"),
        ({}, {"instruction": "move"}, "holds no text"),
        ({"move": ["a", "b"]}, {}, "holds no numbers"),
        ({"move": np.zeros((2, 2))}, {}, "has no column 2"),
        ({"move": np.full((2, 3), np.nan)}, {}, "not finite"),
        ({"move": np.zeros((2, 4))}, {"rotation": MOVE | {"form": "quaternion"}}, "of zeros"),
    ],
)
def test_an_episode_that_does_not_fit(columns, keys, message):
    with pytest.raises(InputError, match=f"here: .*{message}"):
        align_episode(episode(**columns), declared(**keys))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"version": 2}, "versions up to 1"),
        ({"position": {"key": "move"}}, "position: mode"),
        ({"gripper": {"key": "g", "mode": "absolute", "open": 1, "closed": 1}}, "same value"),
    ],
)
def test_a_wrong_declaration(keys, message):
    with pytest.raises(InputError, match=message):
        declared(**keys)


@pytest.mark.parametrize("file", SHIPPED, ids=lambda file: file.stem)
def test_a_shipped_alignment_fits_the_real_schema(file):
    alignment = read_yaml(file, Alignment)
    assert alignment.name == file.stem
    found = outside_data(f"rlds/**/{file.stem}/**/features.json")
    schema, lists = read_schema(found[0]), {}
    for key, feature in schema.items():
        count = 2 if feature.depth else 1
        if feature.kind == "image" or feature.dtype == TEXT:
            lists[key] = [b"pick"] * count
        else:
            table = np.zeros((count, *feature.shape), feature.dtype)
            zipped = feature.encoding == "zlib"
            lists[key] = [zlib.compress(row.tobytes()) for row in table] if zipped else table
    demonstration = align_episode(decode_episode(serialize_example(lists), schema, ""), alignment)
    assert (demonstration.instruction, demonstration.actions.shape) == ("pick", (2, 8))
    assert type(demonstration.frames) is ImageSequence  # colour, not depth
