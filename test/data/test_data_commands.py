"""`saycan data info` and `convert`, and how they find a format and an alignment."""

import json
import sys

import numpy as np
import pytest
from typer.testing import CliRunner

from installed import outside_data
from saycan_planner.cli.data import app
from saycan_planner.core.errors import InputError, SayCanError
from saycan_planner.data.alignment import align_episode
from saycan_planner.data.episodes import Episode, EpisodeInfo, encode_image, write_episode
from saycan_planner.data.opening import alignment_of, open_dataset
from saycan_planner.data.rlds.writing import write_rlds
from saycan_planner.data.trajectory import ImageSequence, Trajectory
from saycan_planner.policies.pick.spaces import ACTION_NAMES

IMAGE = np.zeros((4, 4, 3), np.uint8)
DECLARED = "name: lab\nrate: 4\ncamera: eye\nposition: {key: action, mode: relative}\n"


def run(*arguments):
    return CliRunner().invoke(app, [*map(str, arguments)], catch_exceptions=False).stdout


def info(*arguments):
    return json.loads(run("info", *arguments, "--json"))


def told(text, value):
    steps = {"action": np.full((2, 3), value), "eye": ImageSequence([IMAGE] * 2)}
    return Trajectory(steps | {"language_instruction": [text] * 2}, "")


@pytest.fixture
def lab(tmp_path):
    splits = {"train": [told("<b>pick</b>", 1.0), told("", 3.0)], "val": [told("push", 5.0)]}
    write_rlds(tmp_path / "lab/1.10.0", "lab", splits, shard_bytes=1)
    return tmp_path / "lab/1.10.0"


def test_the_real_sample():
    (path,) = outside_data("rlds/bridge_dataset")
    figures = info(path, "--split", "train")
    assert (figures["episodes"], figures["steps"]) == (25, 250)
    assert figures["instructions"]["put carrot on plate"] == 8
    assert figures["actions"]["action"]["mean"][6] == pytest.approx(0.7392, abs=1e-4)
    assert figures["aligned"]["mean"][6] == pytest.approx(1 - 0.7392, abs=1e-4)


def test_info_needs_no_alignment(lab, caplog):
    figures = info(lab)
    assert (figures["episodes"], figures["steps"], figures["aligned"]) == (3, 6, None)
    assert figures["instructions"] == {"<b>pick</b>": 1, "push": 1}
    assert figures["actions"]["action"]["mean"] == [3, 3, 3]
    assert figures["without_instruction"] == 1
    assert "00001-of-00002, byte 0: the episode has no instruction" in caplog.text
    assert "lab: 1 episodes, 2 steps" in run("info", lab, "--split", "val")


def test_the_report_escapes_text_and_holds_its_pictures(lab, tmp_path):
    (lab / "alignment.yaml").write_text(DECLARED)
    run("info", lab, "--report", tmp_path / "report")
    page = (tmp_path / "report/report.html").read_text()
    assert "&lt;b&gt;pick" in page and "<b>" not in page
    assert page.count('src="data:image/jpeg') == page.count("src=") == 1 + 3 * 2
    assert page.count("<svg") == 8 + 3


def test_damage_is_skipped_on_request(lab):
    (lab / "lab-train.tfrecord-00000-of-00002").write_bytes(b"cut")
    with pytest.raises(InputError, match=r"00002, byte 0: .*truncated.*--skip-damaged"):
        info(lab)
    assert info(lab, "--skip-damaged")["episodes"] == 2


def test_a_conversion_that_fails_leaves_nothing(lab, tmp_path):
    (lab / "lab-val.tfrecord-00000-of-00001").unlink()
    with pytest.raises(InputError, match="the shard is missing"):
        run("convert", lab, "--out", tmp_path / "out")
    assert [path.name for path in tmp_path.iterdir()] == ["lab"]


def test_a_conversion_carries_the_alignment_and_fills_in_instructions(lab, tmp_path):
    (tmp_path / "mine.yaml").write_text(DECLARED)
    options = ["--alignment", tmp_path / "mine.yaml", "--instruction", "wipe", "--split", "train"]
    run("convert", lab, "--out", tmp_path / "out", "--to", "RLDS", *options)
    figures = info(tmp_path / "out")
    assert figures["instructions"] == {"<b>pick</b>": 1, "wipe": 1}
    assert figures["alignment"]["rate"] == 4
    assert figures["aligned"]["mean"] == [2, 2, 2, 0, 0, 0, 1, 0.5]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["info", "--split", "trian"], "did you mean 'train'"),
        (["info", "--alignment", "kuka"], "no episode fits the alignment"),
        (["info", "--alignment", "kukka"], "did you mean 'kuka'"),
        (["convert", "--out", "new", "--to", "lerobot"], "pass --rate"),
        (["convert", "--out", "new", "--rate", "nan"], "--rate must be"),
        (["convert", "--out", "new", "--alignment", "kuka", "--rate", "3"], "does not resample"),
        (["convert", "--out", "new", "--to", "hdf5"], "unknown format"),
        (["convert", "--out", "lab"], "not an empty folder"),
    ],
)
def test_wrong_options(lab, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=message):
        run(*arguments, lab)


def test_a_parent_folder_opens_its_newest_version(lab):
    write_rlds(lab.with_name("1.9.0"), "older", {"train": [told("", 0)]})
    assert open_dataset(lab.parent).name == "lab"


def test_where_an_alignment_comes_from(lab, tmp_path):
    with pytest.raises(InputError, match=r"schema of 'lab' is unknown.*alignment\.yaml"):
        alignment_of(lab, open_dataset(lab))
    write_rlds(folder := tmp_path / "x", "viola", {"train": [told("", 0)]})
    dataset = open_dataset(folder)
    assert alignment_of(folder, dataset).name == "viola"
    (folder / "alignment.yaml").write_text(DECLARED)
    assert alignment_of(folder, dataset).name == "lab"
    assert alignment_of(folder, dataset, "kuka").name == "kuka"


def test_what_is_no_data_set(tmp_path):
    with pytest.raises(InputError, match="there is no data set"):
        open_dataset(tmp_path / "absent")
    with pytest.raises(InputError, match="is not a data set"):
        open_dataset(tmp_path)


def test_a_missing_library_names_the_extra(tmp_path, monkeypatch):
    (tmp_path / "meta").mkdir()
    (tmp_path / "meta/info.json").touch()
    for name in [name for name in sys.modules if name.startswith("saycan_planner.data.lerobot")]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(SayCanError, match=r"pyarrow: pip install 'saycan_planner\[data\]'"):
        open_dataset(tmp_path)


def test_collected_episodes_keep_their_failures_apart(tmp_path):
    action = np.tile(np.float32([1, 2, 3, 4, 5, 6, 1, 0, 0]), (2, 1))
    names = {"state_names": ACTION_NAMES, "action_names": ACTION_NAMES}
    for number, success in enumerate([True, False, True]):
        about = EpisodeInfo(skill="pick cup", success=success, source="x", period=0.1, **names)
        episode = Episode(about, {"head": [encode_image(IMAGE)]}, np.int32([0, 0]), action, action)
        write_episode(tmp_path / f"{number}.episode", episode)
    (tmp_path / "3.episode").write_bytes(b"cut")
    splits = info(tmp_path, "--skip-damaged")["splits"]
    assert {name: counts["episodes"] for name, counts in splits.items()} == {
        "train": 2,
        "failed": 1,
    }
    dataset = open_dataset(tmp_path)
    shown = align_episode(next(dataset.episodes("train")), alignment_of(tmp_path, dataset))
    assert (shown.instruction, len(shown.frames)) == ("pick cup", 2)
    assert shown.actions[0].tolist() == [1, 2, 3, 0, 0, 4, 1, 0]
