"""Whole data sets: written, read back, and damaged."""

import shutil
import tempfile
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from saycan_planner.bench.reading import measure_reading
from saycan_planner.core.errors import InputError
from saycan_planner.data.opening import open_dataset
from saycan_planner.data.rlds.records import frame_record
from saycan_planner.data.rlds.writing import write_rlds
from saycan_planner.data.trajectory import ImageSequence, Trajectory

TYPES = ["bool", "uint8", "int16", "int64", "uint64", "float16", "float32", "float64"]


def numbered(count, width=8):
    return (Trajectory({"n": np.full((2, width), n, np.float32)}, f"e{n}") for n in range(count))


def numbers(folder, damage=None):
    episodes = open_dataset(folder).episodes("train", *([] if damage is None else [damage.append]))
    return [int(episode.steps["n"][0, 0]) for episode in episodes]


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    """Six episodes of one size, in two shards."""
    folder = tmp_path_factory.mktemp("whole")
    write_rlds(folder, "six", {"train": numbered(6)}, shard_bytes=600)
    assert list(open_dataset(folder).shards("train").values()) == [3, 3]
    return folder


@pytest.fixture
def shard(whole, tmp_path):
    return shutil.copytree(whole, tmp_path / "copy") / "six-train.tfrecord-00000-of-00002"


@settings(max_examples=25)
@given(arrays(st.sampled_from(TYPES), array_shapes(max_dims=3, max_side=3)), st.text(max_size=8))
def test_what_is_written_is_read(table, text):
    steps = {"a/b/c": table, "a": table, "said": [text] * len(table)}
    with tempfile.TemporaryDirectory() as folder:
        episode = Trajectory(steps, "", {"about/said": text, "first": table[0], "steps": 3})
        write_rlds(Path(folder), "Any name!", {"train": [episode]})
        (read,) = open_dataset(Path(folder)).episodes("train")
    for key in ("a/b/c", "a"):
        np.testing.assert_array_equal(read.steps[key], table, strict=True)
    np.testing.assert_array_equal(read.metadata["first"], table[0])
    assert read.steps["said"] == steps["said"]
    assert read.metadata["about/said"] == text
    assert read.steps["is_last"].tolist() == [False] * (len(table) - 1) + [True]


def test_images_may_differ_in_size_between_episodes(tmp_path):
    images = [np.full((side, 4, 3), (side, 0, 9), np.uint8) for side in (2, 3)]
    write_rlds(
        tmp_path, "x", {"train": [Trajectory({"eye": ImageSequence([i])}, "") for i in images]}
    )
    dataset = open_dataset(tmp_path)
    assert dataset.schema["steps/eye"].shape == (-1, -1, 3)
    for episode, image in zip(dataset.episodes("train"), images, strict=True):
        assert np.array_equal(episode.steps["eye"].pixels(0), image)


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ({"n": np.zeros((2, 7), np.float32)}, r"is float32 \[7\], but was float32 \[8\]"),
        ({"m": np.zeros(2)}, "only some of the episodes have 'steps/m'"),
        ({"n": np.zeros(2), "m": np.zeros(3)}, "3 steps, not 2"),
        ({"n": ImageSequence([b"text"])}, "neither a PNG nor a JPEG"),
        ({}, "no steps"),
    ],
)
def test_an_odd_episode_leaves_nothing_written(tmp_path, steps, message):
    with pytest.raises(InputError, match=f"odd: .*{message}"):
        write_rlds(tmp_path / "out", "x", {"train": [*numbered(1), Trajectory(steps, "odd")]})
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("splits", [{"train": []}, {"../up": numbered(1)}])
def test_no_episodes_or_a_bad_split_name(tmp_path, splits):
    with pytest.raises(InputError, match=r"no episodes|split named"):
        write_rlds(tmp_path / "out", "x", splits)


def test_any_changed_byte_costs_its_record_alone(shard):
    content = shard.read_bytes()
    size = len(content) // 3
    for place in [*range(size, size + 16), *range(0, len(content), 23), len(content) - 1]:
        shard.write_bytes(content[:place] + bytes([content[place] ^ 0x10]) + content[place + 1 :])
        damage, record = [], place // size
        assert numbers(shard.parent, damage) == [n for n in range(6) if n != record]
        (error,) = damage
        assert str(error).startswith(f"{shard}, byte {record * size}: the record is corrupt")


def test_any_cut_is_noticed_even_between_records(shard):
    content = shard.read_bytes()
    size = len(content) // 3
    for end in [size, size + 5, 2 * size, *range(0, len(content), 29)]:
        shard.write_bytes(content[:end])
        with pytest.raises(InputError, match=f"{shard.name}, byte {end // size * size}: "):
            numbers(shard.parent)
        assert numbers(shard.parent, []) == [*range(end // size), 3, 4, 5]


def test_a_whole_record_of_something_else(shard):
    shard.write_bytes(frame_record(b"\xff") + shard.read_bytes())
    with pytest.raises(InputError, match=r"byte 0: the record is not a tf\.train\.Example"):
        numbers(shard.parent)


def test_a_missing_shard_is_named_before_any_episode(shard):
    shard.with_name("six-train.tfrecord-00001-of-00002").unlink()
    with pytest.raises(InputError, match="00001-of-00002: the shard is missing"):
        next(open_dataset(shard.parent).episodes("train"))
    assert numbers(shard.parent, []) == [0, 1, 2]


def test_memory_does_not_grow_with_a_shard(tmp_path):
    peaks = []
    for count in (5, 50):
        write_rlds(tmp_path / str(count), "x", {"train": numbered(count, width=20_000)})
        tracemalloc.start()
        assert numbers(tmp_path / str(count)) == list(range(count))
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.1 * peaks[0]


def test_the_benchmark_reads_ten_times_as_much(whole):
    figures = measure_reading(whole, 4)
    assert figures["episodes"] == [4, 40]
    assert figures["cpu_time_ratio"] > 1
    assert figures["peak_resident_mb"][1] < 1.1 * figures["peak_resident_mb"][0]
