import json
import subprocess
from dataclasses import replace

import cv2
import numpy as np
import pytest
import torch
import transformers
from safetensors.torch import load_file

from installed import torchrun
from saycan_planner.affordance.options import VLM_MODEL
from saycan_planner.core.errors import InputError
from saycan_planner.data.alignment import Alignment
from saycan_planner.data.mixture import read_mixture
from saycan_planner.data.questions import read_questions
from saycan_planner.data.rlds.writing import write_rlds
from saycan_planner.data.trajectory import INSTRUCTION, ImageSequence, Trajectory
from saycan_planner.policies.rtx.config import RT1_PRESETS, Rt2Shape, read_rtx_config
from saycan_planner.policies.rtx.policy import load_rtx
from saycan_planner.policies.rtx.rt1 import Rt1Network
from saycan_planner.policies.rtx.rt2 import Rt2Network
from saycan_planner.policies.shipped import shipped_weights
from saycan_planner.training import fitting
from saycan_planner.training.fitting import DistributedContext, Schedule
from saycan_planner.training.rtx.early_stopping import BestWeights
from saycan_planner.training.rtx.job import TrainingJob, sample_stores
from saycan_planner.training.rtx.rt1 import train_rt1
from saycan_planner.training.rtx.rt2 import Rt2Recipe, train_rt2

pytestmark = pytest.mark.training

TINY = RT1_PRESETS["small"].model_copy(update={"image": (32, 32), "width": 32, "layers": 1})
RED, BLUE = (np.full((32, 32, 3), colour, np.uint8) for colour in ((255, 0, 0), (0, 0, 255)))
SIGNS = {"go ahead": 1, "turn back": -1}


def write(folder, unit, instructions=(*SIGNS, *SIGNS)):
    """The hand moves 0.1 m: along x as the instruction says, and to the left at red."""
    position = {"key": "action", "mode": "relative", "unit": unit}
    own = Alignment(name=folder.name, rate=5, camera="image", position=position)
    episodes = []
    for number, text in enumerate(instructions):
        sides = [1, -1, -1, 1][number % 2 :]
        steps = {
            "image": ImageSequence([RED if side > 0 else BLUE for side in sides]),
            "action": np.array([[SIGNS.get(text, 0), side, 0] for side in sides]) * 0.1 / unit,
            INSTRUCTION: [text] * len(sides),
        }
        episodes.append(Trajectory(steps, "here"))
    write_rlds(folder, folder.name, {"train": episodes}, own)
    return folder


@pytest.fixture(scope="module")
def mixture(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mixture")
    write(folder / "metres", 1.0), write(folder / "millimetres", 0.001)
    text = (
        "Datasets:\r\n- {path: metres, weight: 3, split: ' Train'}\r\n-\r\n- path: millimetres\r\n"
    )
    (folder / "mix.yaml").write_text(text, "utf-8-sig")
    return folder / "mix.yaml"


def job(data, out, steps, batch=8, rate=4e-3, report=lambda *_: None):
    context = DistributedContext(torch.device("cpu"))
    return TrainingJob(read_mixture([data]), Schedule(steps, batch, rate), context, out, report)


def move(path, name, instruction, image):
    config = read_rtx_config(path)
    policy = load_rtx(path, config, config.dataset_for("", name))
    return policy.start(instruction).act(image, np.zeros(7)).target.position


def test_rt1_learns_from_words_and_images_and_acts_in_each_robots_units(mixture, tmp_path):
    train_rt1(job(mixture, tmp_path / "rt1", 120), TINY)
    for name, text, image, way in (
        ("metres", "go ahead", RED, (0.1, 0.1, 0)),
        ("millimetres", "turn back", BLUE, (-0.1, -0.1, 0)),
        ("millimetres", "go ahead", BLUE, (0.1, -0.1, 0)),
    ):
        assert move(tmp_path / "rt1", name, text, image) == pytest.approx(way, abs=0.02)
    assert {file.name for file in tmp_path.iterdir()} == {"rt1", "rt1.curves.csv", "rt1.curves.svg"}


@pytest.mark.parametrize("frozen", [True, False])
def test_a_resumed_run_ends_as_an_unbroken_one(mixture, tmp_path, monkeypatch, frozen):
    def interrupt(step, _):
        if step == 3:
            raise KeyboardInterrupt

    monkeypatch.setattr(fitting, "STEPS_BETWEEN_CHECKPOINTS", 2)
    shape, steps = TINY.model_copy(update={"frozen": frozen}), []
    train_rt1(job(mixture, tmp_path / "whole", 4), shape)
    with pytest.raises(KeyboardInterrupt):
        train_rt1(job(mixture, tmp_path / "broken", 4, report=interrupt), shape)
    train_rt1(job(mixture, tmp_path / "broken", 4, report=lambda n, _: steps.append(n)), shape)
    assert steps == [3, 4]
    assert (tmp_path / "whole").read_bytes() == (tmp_path / "broken").read_bytes()


def test_data_sets_are_drawn_by_weight(mixture, tmp_path):
    stores = job(mixture, tmp_path / "p", 1).stores(Rt1Network(TINY).eval(), "")
    drawn = sample_stores(stores, 4000, np.random.default_rng(0))
    assert drawn.count(stores[0]) / 4000 == pytest.approx(0.75, abs=0.03)
    assert np.array_equal(stores[0].tokens, stores[1].tokens)


def test_a_small_data_set_gets_augmented_copies_and_a_held_out_episode(mixture, tmp_path):
    store, _ = job(mixture, tmp_path / "p", 1).stores(Rt1Network(TINY).eval(), "", augments=True)
    assert len(store.views) == 16
    assert not store.views[0].equal(store.views[1])
    assert store.held_out_steps.tolist() == [11, 12, 13]
    assert store.trained_steps.tolist() == [*range(11)]


def test_the_weights_that_did_best_on_held_out_episodes_are_kept():
    network = torch.nn.Linear(1, 1)
    best = BestWeights(network, steps=4)
    for weight, loss in enumerate([3.0, 1.0, 2.0, 1.5]):
        torch.nn.init.constant_(network.weight, weight)
        best.after_step(network, lambda loss=loss: loss)
    assert best.network.weight.item() == 1


def test_an_episode_without_an_instruction_is_named_or_skipped(tmp_path):
    work = job(write(tmp_path / "lab", 1.0, ["go ahead", " "]), tmp_path / "p", 1)
    with pytest.raises(InputError, match=r"tfrecord.*no instruction"):
        train_rt1(work, TINY)
    skipped = []
    train_rt1(replace(work, on_damage=skipped.append), TINY)
    assert len(skipped) == read_rtx_config(tmp_path / "p").sources[0].episodes == 1


def test_a_name_may_stand_once_in_a_mixture(mixture):
    with pytest.raises(InputError, match="two data sets are called 'metres'"):
        read_mixture([mixture, mixture.with_name("metres")])


def test_two_processes_train_on_from_a_checkpoint_through_torchrun(mixture, tmp_path):
    train_rt1(job(mixture, tmp_path / "first", 1), TINY)
    train = ["train", "rt1", mixture, "--steps", "3", "--batch", "2"]
    files = ["--start-from", tmp_path / "first", "--out", tmp_path / "second"]
    subprocess.run(torchrun(*train, *files), check=True)
    assert read_rtx_config(tmp_path / "second") == read_rtx_config(tmp_path / "first")
    assert (tmp_path / "second").read_bytes() != (tmp_path / "first").read_bytes()


def test_training_starts_from_the_shipped_checkpoint_by_name(saycan, mixture, tmp_path):
    options = ["--steps", "1", "--batch", "2", "--start-from", "rt1", "--out", "further"]
    assert saycan("train", "rt1", mixture, *options).returncode == 0
    further, start = (load_file(file) for file in (tmp_path / "further", shipped_weights("rt1")))
    for name in (name for name in start if name.endswith(".weight")):
        torch.testing.assert_close(further[name], start[name], atol=0.01, rtol=0.01)


@pytest.fixture
def shallow_vlm(monkeypatch):
    """The real model's first layers are enough to learn this, and take a fraction of the time."""
    load = transformers.AutoModelForImageTextToText.from_pretrained

    def load_shallow(*arguments, **options):
        vlm = load(*arguments, **options)
        del vlm.model.text_model.layers[4:], vlm.model.vision_model.encoder.layers[2:]
        return vlm

    monkeypatch.setattr(transformers.AutoModelForImageTextToText, "from_pretrained", load_shallow)


@pytest.fixture
def questions(tmp_path):
    """As a person saves it: with a BOM, CRLF and an empty row."""
    rows = []
    for number, (image, colour) in enumerate([(RED, "Rouge"), (BLUE, "Bleu")] * 2):
        cv2.imwrite(str(tmp_path / f"{number}.png"), image[..., ::-1])
        rows.append({"image": f"{number}.png", "question": "What colour?", "answer": colour})
    text = "\r\n\r\n".join(map(json.dumps, rows))
    (tmp_path / "questions.jsonl").write_text(text, "utf-8-sig")
    return tmp_path / "questions.jsonl"


def test_a_question_without_its_image_is_named(questions):
    assert np.array_equal(read_questions(questions)[0].pixels(), RED)
    questions.with_name("2.png").unlink()
    with pytest.raises(InputError, match=r"no image .*2\.png"):
        read_questions(questions)


@pytest.mark.model
def test_rt2_learns_actions_from_its_camera_beside_questions(
    mixture, questions, shallow_vlm, tmp_path
):
    out = tmp_path / "rt2"
    recipe = Rt2Recipe(TINY, Schedule(80, 8, 4e-3), read_questions(questions), 1 / 4)
    work = job(mixture.with_name("metres"), out, 60, 4, 3e-3)
    figures = train_rt2(work, Rt2Shape(model=VLM_MODEL, image=(64, 64)), recipe)
    assert (figures["held_out_steps"], figures["held_out_questions"]) == (3, 1)
    assert figures["most_frequent_token"] == pytest.approx(19 / 24)
    assert figures["token_accuracy"] > figures["most_frequent_token"]
    assert figures["loss"] < figures["loss_with_shuffled_images"]
    assert figures["question_accuracy"] > figures["question_accuracy_before"]
    assert out.stat().st_size < 15e6
    assert move(out, "metres", "go ahead", BLUE) == pytest.approx((0.1, -0.1, 0), abs=0.02)
    assert move(out, "metres", "turn back", RED) == pytest.approx((-0.1, 0.1, 0), abs=0.02)


@pytest.mark.model
def test_an_rt2_checkpoint_without_a_vision_adapter_still_acts(shallow_vlm, tmp_path):
    shape = Rt2Shape(model=VLM_MODEL, image=(64, 64))
    network, config = Rt2Network(shape, torch.float32), read_rtx_config(shipped_weights("rt1"))
    assert {"words_in", "words_out"} < {*network.checkpoint_tensors()}
    network.save(tmp_path / "old", config.model_copy(update={"shape": shape}))
    assert np.isfinite(move(tmp_path / "old", "kitchen", "go <image> ahead", RED)).all()
