import json
import pickle
from pathlib import Path

import pytest
from safetensors.torch import load_file, save_file

from saycan_planner.core.errors import InputError
from saycan_planner.policies.pick.policy import load_policy
from saycan_planner.policies.weights_file import CONFIG_KEY
from saycan_planner.robot.profile import simulated_robot
from saycan_planner.skills.options import SkillOptions


@pytest.fixture
def altered(shipped, policy, tmp_path):
    def write(change):
        config, tensors = (
            json.loads(policy.network.config.model_dump_json()),
            load_file(shipped.policy),
        )
        change(config, tensors)
        save_file(tensors, tmp_path / "altered", {CONFIG_KEY: json.dumps(config)})
        return tmp_path / "altered"

    return write


@pytest.mark.parametrize("keep", [0, 7, 500, -1])
def test_a_truncated_checkpoint_is_refused(shipped, tmp_path, keep):
    (tmp_path / "cut").write_bytes(Path(shipped.policy).read_bytes()[:keep])
    with pytest.raises(InputError, match="not a whole policy checkpoint"):
        load_policy(tmp_path / "cut", simulated_robot())


def test_a_pickle_and_the_other_kind_of_model_are_refused(shipped, tmp_path):
    (tmp_path / "pickle").write_bytes(pickle.dumps({"weights": [1.0]}))
    with pytest.raises(InputError, match="not a whole policy checkpoint"):
        load_policy(tmp_path / "pickle", simulated_robot())
    with pytest.raises(InputError, match="a value checkpoint, not a policy"):
        load_policy(Path(shipped.value), simulated_robot())


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda config, _: config.update(version=2), "versions up to 1"),
        (lambda config, _: config["trunk"].update(features=8), "do not fit"),
        (lambda config, _: config["trunk"].update(blocks=[1]), "blocks"),
        (lambda config, _: config.update(state_mean=[0.0]), "state_mean"),
        (lambda _, tensors: tensors.pop("locator.match"), "do not fit"),
        (lambda _, tensors: tensors["locator.match"].div_(0), "not finite"),
    ],
)
def test_a_mismatched_checkpoint_is_refused(altered, change, cause):
    with pytest.raises(InputError, match=cause):
        load_policy(altered(change), simulated_robot())


def test_another_robots_policy_is_refused_unless_that_is_allowed(altered):
    path = altered(lambda config, _: config["robot"].update(name="rover", max_opening=0.2))
    with pytest.raises(InputError, match=r"'rover'.*name, max_opening.*--any-robot"):
        load_policy(path, simulated_robot())
    assert load_policy(path, None).network.config.robot.name == "rover"


def resolved(scene, policy="auto"):
    return SkillOptions(policy).resolved(scene, simulated_robot())


def test_auto_is_learned_only_for_objects_that_were_trained_on(room, shipped):
    assert resolved(room("Coke@desk"), " Auto") == shipped
    assert resolved(room("coke@desk", "pen@desk")) == SkillOptions("detector", "detector")
    assert resolved(room("pen@desk"), shipped.policy) == shipped
    with pytest.raises(InputError, match="no value file 'detecter'"):
        SkillOptions("classical", "detecter").check(room(), simulated_robot(), ground_truth=True)


def test_the_shipped_weights_are_small(shipped):
    weights = Path(shipped.policy).parents[1].rglob("*.safetensors")
    assert 0 < sum(path.stat().st_size for path in weights) <= 70e6
