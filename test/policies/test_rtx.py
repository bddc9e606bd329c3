import math

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.spatial.transform import Rotation

from saycan_planner.core.errors import InputError
from saycan_planner.data.alignment import Alignment
from saycan_planner.policies.rtx.config import (
    RT1_PRESETS,
    RtxConfig,
    TrainedDataset,
    read_rtx_config,
)
from saycan_planner.policies.rtx.policy import load_rtx
from saycan_planner.policies.rtx.rt1 import Rt1Network
from saycan_planner.policies.rtx.tokens import BINS, range_of

SMALL = RT1_PRESETS["small"]
STATE = np.array([0.5, 0.0, 1.0, math.pi, 0.0, 0.3, 0.1])


def alignment(name="lab", mode="relative", unit=1.0, frame="base", **more):
    motion = {"key": "action", "mode": mode, "unit": unit, "frame": frame}
    return Alignment(name=name, rate=5, camera="image", position=motion, rotation=motion, **more)


def source(own, reach=1.0):
    extent = range_of(np.full((1, 8), reach), own)
    return TrainedDataset(alignment=own, range=extent, weight=1, episodes=1)


@pytest.fixture(scope="module")
def network():
    torch.manual_seed(0)
    made = Rt1Network(SMALL).eval()
    torch.nn.init.normal_(made.heads)
    return made


@given(
    arrays(float, (12, 8), elements=st.floats(-1, 1, width=32)),
    st.sets(st.integers(0, 7)),
    st.sampled_from([1e-4, 1.0, 1e4]),
    st.sampled_from(["relative", "absolute", "velocity"]),
)
def test_an_action_comes_back_within_half_a_bin(actions, constant, scale, mode):
    actions[:, [*constant]] = actions[0, [*constant]]
    actions = np.column_stack([actions[:, :6] * scale, abs(actions[:, 6:])])
    extent = range_of(actions, alignment(mode=mode))
    tokens = extent.tokens(actions)
    assert 0 <= tokens.min() <= tokens.max() < BINS
    assert (abs(extent.actions(tokens) - actions) <= extent.bin_width / 2 + 1e-12 * scale).all()


def test_one_token_is_one_motion_in_metres_and_in_millimetres_a_second():
    sources = source(alignment(), 0.1), source(alignment(mode="velocity", unit=0.001), 500.0)
    tokens = [255, 0, 191, 128, 128, 255, 255, 0]
    first, second = (s.alignment.command(s.range.actions(tokens), STATE) for s in sources)
    assert first.target.position == pytest.approx((0.6, -0.1, 1.05), abs=1e-3)
    assert second.target.position == pytest.approx(first.target.position)
    assert second.target.orientation == pytest.approx(first.target.orientation)
    assert (first.closed, first.terminate, first.period) == (1.0, False, 0.2)


@pytest.mark.parametrize(
    ("own", "height", "yaw"),
    [
        (alignment(), 1.1, 0.5),
        (alignment(frame="tool"), 0.9, 0.1),
        (alignment(mode="absolute"), 0.1, 0.2),
    ],
)
def test_an_action_means_what_its_alignment_says(own, height, yaw):
    target = own.command(np.array([0, 0, 0.1, 0, 0, 0.2, 0, 1]), STATE).target
    assert target.position[2] == pytest.approx(height)
    assert Rotation.from_quat(target.orientation).as_euler("xyz")[2] == pytest.approx(yaw)


def test_the_units_are_those_of_the_robot_or_of_the_named_data_set():
    owns = alignment("Lab", robot="arm"), alignment("other"), alignment("vague", unit=None)
    config = RtxConfig(shape=SMALL, sources=[source(own) for own in owns])
    assert config.dataset_for("arm").alignment.name == "Lab"
    assert config.dataset_for("arm", " OTHER").alignment.name == "other"
    with pytest.raises(InputError, match="lab, other, vague"):
        config.dataset_for("crane")
    with pytest.raises(InputError, match="no 'unit'"):
        config.dataset_for("arm", "vague")


def test_the_large_preset_has_the_papers_size():
    with torch.device("meta"):
        size = sum(each.numel() for each in Rt1Network(RT1_PRESETS["paper"]).parameters())
    assert size == pytest.approx(35e6, rel=0.05)


@torch.inference_mode()
def test_a_step_sees_earlier_frames_and_no_later_ones(network):
    frames = torch.randn(1, 3, SMALL.tokens, SMALL.width)
    changed = frames.clone()
    changed[:, 1] += torch.randn(SMALL.width)
    gaps = (network.logits(frames) - network.logits(changed)).abs().amax((0, 2, 3))
    assert gaps[0] < 1e-4 < 0.01 < gaps[1:].min()


@pytest.mark.model
def test_each_frame_is_encoded_once_and_attempts_share_no_history(network):
    images = np.random.default_rng(0).integers(256, size=(5, 60, 80, 3), dtype=np.uint8)
    sizes = []
    with network.encoder.resnet.register_forward_hook(
        lambda _, seen, __: sizes.append(len(seen[0]))
    ):
        first, second = network.actor("pick"), network.actor("pick")
        alone = [first(image) for image in images]
    assert sizes == [1] * 5
    assert np.array_equal([second(image) for image in images], alone)


@pytest.mark.model
def test_a_checkpoint_comes_back_whole_and_a_damaged_one_is_refused(network, tmp_path):
    path, config = tmp_path / "rt1", RtxConfig(shape=SMALL, sources=[source(alignment())])
    network.save(path, config)
    assert read_rtx_config(path) == config
    assert load_rtx(path, config, config.sources[0]).network.heads.equal(network.heads)
    wider = config.model_copy(update={"shape": SMALL.model_copy(update={"layers": 4})})
    with pytest.raises(InputError, match="do not fit"):
        load_rtx(path, wider, config.sources[0])
    network.save(path, config.model_copy(update={"version": 2}))
    with pytest.raises(InputError, match="versions up to 1"):
        read_rtx_config(path)
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.raises(InputError, match="not a whole policy"):
        read_rtx_config(path)
