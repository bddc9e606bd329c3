"""Single records, against bytes and schemas laid out as tensorflow-datasets lays them out."""

import io
import json
import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from saycan_planner.core.errors import InputError
from saycan_planner.data.rlds.decoding import decode_episode
from saycan_planner.data.rlds.example import parse_example, serialize_example
from saycan_planner.data.rlds.records import frame_record
from saycan_planner.data.rlds.schema import read_schema


def tensor(dtype, *shape, encoding="none", kind="tensor", **more):
    return {kind: {"shape": {"dimensions": shape}, "dtype": dtype, "encoding": encoding, **more}}


def group(**features):
    return {"featuresDict": {"features": features}}


def sequence(feature):
    return {"sequence": {"feature": feature, "length": "-1"}}


def png(pixels):
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "png")
    return file.getvalue()


@pytest.fixture
def decode(tmp_path):
    def run(steps, lists, **outside):
        path = tmp_path / "features.json"
        path.write_text(json.dumps(group(steps=sequence(group(**steps)), **outside)))
        return decode_episode(serialize_example(lists), read_schema(path), "shard, byte 7")

    return run


def test_bytes_are_tensorflows():
    record = bytes.fromhex("0a0f0a0d0a0161120812060a040000803f")
    assert parse_example(record)["a"].tolist() == [1.0]
    assert serialize_example({"a": np.ones(1)}) == record
    assert frame_record(b"abc").hex() == "0300000000000000b099490e6162636e57f121"


@given(st.binary(max_size=40))
def test_any_bytes_parse_or_are_refused(data):
    try:
        assert all(isinstance(key, str) for key in parse_example(data))
    except ValueError as error:
        assert "Example" in str(error) or "multiple" in str(error)


def test_compressed_tensors_under_a_key_with_a_slash(decode):
    rows = np.arange(12, dtype=np.float32).reshape(2, 2, 3)
    inner = {"clip/bounds": tensor("float32", "2", "3", encoding="zlib")}
    lists = {"steps/observation/clip/bounds": [zlib.compress(row.tobytes()) for row in rows]}
    episode = decode({"observation": group(**inner)}, lists)
    assert np.array_equal(episode.steps["observation/clip/bounds"], rows)


def test_dimensions_that_vary(decode):
    steps = {
        "one": tensor("uint8", "-1", "2", encoding="bytes"),
        "two": tensor("uint8", "-1", "-1", encoding="bytes"),
        "nested": sequence(tensor("int32")),
    }
    lists = {
        "steps/one": [b"\1\2", b"\3\4\5\6"],
        "steps/two/value": [b"\1\2", b"\3\4"],
        "steps/two/shape": np.array([1, 2, 2, 1]),
        "steps/nested/ragged_flat_values": np.array([7, 8, 9]),
        "steps/nested/ragged_row_lengths_0": np.array([1, 2]),
        "path": np.arange(4.0),
    }
    episode = decode(steps, lists, path=tensor("float32", "-1", "2"))
    assert {key: [row.tolist() for row in rows] for key, rows in episode.steps.items()} == {
        "one": [[[1, 2]], [[3, 4], [5, 6]]],
        "two": [[[1, 2]], [[3], [4]]],
        "nested": [[7], [8, 9]],
    }
    assert episode.metadata["path"].tolist() == [[0, 1], [2, 3]]


def test_images_keep_their_numbers(decode):
    metres = np.array([[[0.5], [1.25]]], np.float32)
    millimetres = np.array([[300, 65535]], np.uint16)
    colour = np.array([[[255, 0, 10], [1, 2, 3]]], np.uint8)
    steps = {
        "metres": tensor("float32", "1", "2", "1", kind="image"),
        "millimetres": tensor("uint16", "1", "2", "1", kind="image"),
        "colour": tensor("uint8", "-1", "-1", "3", kind="image"),
    }
    files = map(png, (metres.view(np.uint8), millimetres, colour))
    read = decode(steps, {f"steps/{k}": [file] for k, file in zip(steps, files, strict=True)}).steps
    assert np.array_equal(read["metres"].values(0), metres)
    assert np.array_equal(read["millimetres"].values(0), millimetres[..., None])
    assert np.array_equal(read["colour"].pixels(0), colour)
    assert read["metres"].pixels(0).tolist() == [[[0, 0, 0], [255, 255, 255]]]


def test_labels_text_and_absent_optional_tensors(decode):
    steps = {"label": {"classLabel": {}}, "said": tensor("string")}
    lists = {"steps/label": np.array([2]), "steps/said": ["컵".encode()]}
    episode = decode(steps, lists, score=tensor("float32", optional=True))
    assert (episode.steps["label"].tolist(), episode.steps["said"]) == ([2], ["컵"])
    assert not episode.metadata


@pytest.mark.parametrize(
    ("feature", "values", "message"),
    [
        (tensor("float32", "3"), np.zeros(4), "'steps/a' does not fit"),
        (tensor("float32"), [b"1"], "holds no float32"),
        (tensor("int32"), np.array([0.5]), "holds no int32"),
        (tensor("string"), np.zeros(1), "numbers in place of bytes"),
        (tensor("float32", encoding="zlib"), [b"not zlib"], "does not fit"),
        (tensor("float32"), np.zeros(2), "'a' has 2 steps, but 'b' has 1"),
        (tensor("float32"), None, "lacks 'steps/a'"),
    ],
)
def test_a_record_that_does_not_fit_its_schema(decode, feature, values, message):
    lists = {"steps/b": np.array([1])} | ({} if values is None else {"steps/a": values})
    with pytest.raises(InputError, match=f"shard, byte 7: .*{message}"):
        decode({"b": tensor("bool"), "a": feature}, lists)


@pytest.mark.parametrize(
    "text",
    [
        "{",
        "[]",
        '{"type": "FeaturesDict", "content": {}}',
        json.dumps(group(label=tensor("int64"))),
        json.dumps(group(steps=group(a=tensor("int64")))),
        json.dumps(group(steps=sequence(group(a={"pythonClassName": "x.Audio", "audio": {}})))),
        json.dumps(group(steps=sequence(group(a=tensor("bfloat16"))))),
        json.dumps(group(steps=sequence(group(a=tensor("int8", encoding="lz4"))))),
    ],
)
def test_an_unknown_schema_says_so(tmp_path, text):
    (tmp_path / "features.json").write_text(text)
    with pytest.raises(InputError, match=r"features\.json: unknown schema"):
        read_schema(tmp_path / "features.json")
