import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from safetensors.numpy import load_file, save_file

from saycan_planner.core.errors import InputError
from saycan_planner.data.episodes import (
    Episode,
    EpisodeInfo,
    decode_image,
    encode_image,
    read_episode,
    read_episodes,
    write_episode,
)

IMAGE = np.random.default_rng(0).integers(256, size=(4, 6, 3), dtype=np.uint8)


def outside_episode(steps=3, skill="fold the towel", cameras=("wrist",)):
    """As a reader of another data set would make it: other names, no robot and no labels."""
    info = EpisodeInfo(
        skill=skill,
        success=True,
        source="x",
        period=0.2,
        state_names=["a"],
        action_names=["u", "v"],
    )
    images = {camera: [encode_image(IMAGE + index) for index in range(steps)] for camera in cameras}
    table = np.arange(3 * steps, dtype=np.float32).reshape(steps, 3)
    return Episode(info, images, np.arange(steps, dtype=np.int32), table[:, :1], table[:, 1:])


@settings(max_examples=25)
@given(st.integers(1, 12), st.text(), st.sampled_from([("wrist",), ("head", "left/eye")]))
def test_an_episode_comes_back_as_it_was_written(tmp_path_factory, steps, skill, cameras):
    episode, path = outside_episode(steps, skill, cameras), tmp_path_factory.mktemp("e") / "e"
    write_episode(path, episode)
    read = read_episode(path)
    assert (read.info, read.label, set(read.images)) == (episode.info, None, set(cameras))
    assert np.array_equal(read.state, episode.state)
    assert np.array_equal(read.action, episode.action)
    assert np.array_equal(decode_image(read.images[cameras[-1]][-1]), IMAGE + (steps - 1))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"action": np.full((3, 2), np.nan, np.float32)}, "not finite"),
        ({"state": np.zeros((2, 1), np.float32)}, "do not match their names"),
        ({"frame": np.array([0, 1, 3], np.int32)}, "images and grasps do not match"),
        ({"frame": np.array([0, 2, 1], np.int32)}, "earlier frame"),
        ({"images": {}}, "images and grasps do not match"),
    ],
)
def test_an_inconsistent_episode_is_refused_by_name(tmp_path, change, cause):
    write_episode(tmp_path / "odd.episode", replace(outside_episode(), **change))
    with pytest.raises(InputError, match=f"odd.episode.*{cause}"):
        read_episodes([tmp_path])


def test_a_truncated_episode_a_newer_one_and_an_empty_folder_are_refused(tmp_path):
    with pytest.raises(InputError, match="no episodes in"):
        read_episodes([tmp_path])
    path = tmp_path / "one.episode"
    write_episode(path, outside_episode())
    newer = outside_episode().info.model_dump() | {"version": 2}
    save_file(load_file(path), tmp_path / "newer", {"saycan_episode": json.dumps(newer)})
    with pytest.raises(InputError, match="versions up to 1, not 2"):
        read_episode(tmp_path / "newer")
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.raises(InputError, match="not a whole episode"):
        read_episode(path)
