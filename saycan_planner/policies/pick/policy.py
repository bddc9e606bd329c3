"""Run a trained pick policy."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor

from saycan_planner.policies.pick.checkpoints import read_config
from saycan_planner.policies.pick.network import PolicyNetwork
from saycan_planner.policies.pick.success import success_features
from saycan_planner.policies.pick.vision import GraspEstimate
from saycan_planner.policies.weights_file import load_weights
from saycan_planner.robot.geometry import Array
from saycan_planner.robot.profile import RobotProfile
from saycan_planner.robot.signals import Pixels


@dataclass(frozen=True)
class LearnedPolicy:
    """A trained `PolicyNetwork` as a `PickPolicy`."""

    network: PolicyNetwork
    name: str  # has a hash of its file, to identify the rollouts of this policy

    def knows(self, instruction: str) -> bool:
        return self.network.config.knows(instruction)

    @torch.inference_mode()
    def condition(self, image: Pixels, skill: str) -> "LearnedConditionedPolicy":
        locator, embedding = self.network.locator, self.network.skills([skill])
        features = locator.encode(image)
        heat = locator.heat_maps(features, embedding)[0]
        return LearnedConditionedPolicy(
            self.network, embedding, heat, locator.find(features, embedding)
        )


@dataclass(frozen=True)
class LearnedConditionedPolicy:
    """A `ConditionedPolicy` that keeps the heat map and grasp estimate of one image."""

    network: PolicyNetwork
    embedding: Tensor
    heat: Tensor
    location: GraspEstimate

    @property
    def sees_object(self) -> bool:
        return bool(self.location.presence > 0)

    @torch.inference_mode()
    def act(self, state: Array) -> Array:
        return self.network.action(self.location, self.heat.new_tensor(state)[None])[0].numpy()

    @torch.inference_mode()
    def succeeded(self, image_after: Pixels, state: Array) -> bool:
        locator = self.network.locator
        after = locator.heat_maps(locator.encode(image_after), self.embedding)[0]
        return bool(
            self.network.success(success_features(self.heat, after, after.new_tensor(state))) > 0
        )


def load_policy(path: Path, robot: RobotProfile | None) -> LearnedPolicy:
    """Load a checkpoint. Raises InputError. With None for `robot`, any robot's is accepted."""
    network = load_weights(path, PolicyNetwork(read_config(path, "policy", robot)))
    return LearnedPolicy(network, f"policy {hashlib.sha256(path.read_bytes()).hexdigest()[:16]}")
