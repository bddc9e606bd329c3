"""Run a trained value function."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch

from saycan_planner.affordance.calibration import calibrated_probabilities
from saycan_planner.affordance.q_network import QNetwork
from saycan_planner.affordance.sources import PickQuery
from saycan_planner.policies.pick.checkpoints import read_config
from saycan_planner.policies.weights_file import load_weights
from saycan_planner.robot.geometry import Array
from saycan_planner.robot.profile import RobotProfile
from saycan_planner.robot.signals import Pixels


@dataclass(frozen=True)
class LearnedValue:
    """Returns the calibrated maximum of Q over actions."""

    network: QNetwork

    def knows(self, skill: str) -> bool:
        return self.network.config.knows(skill)

    @torch.inference_mode()
    def values(self, image: Pixels, state: Array, picks: Sequence[PickQuery]) -> list[float]:
        network, locator = self.network, self.network.locator
        skills = network.skills([pick.skill for pick in picks])
        location = locator.find(locator.encode(image), skills)
        situation = network.features(location, skills.new_tensor(state).expand(len(picks), -1))
        logits, _ = network.critic.best(situation)
        return calibrated_probabilities(network.config.calibration, logits.sigmoid()).tolist()


def load_value(path: Path, robot: RobotProfile | None) -> LearnedValue:
    """Load a checkpoint. Raises InputError. With None for `robot`, any robot's is accepted."""
    return LearnedValue(load_weights(path, QNetwork(read_config(path, "value", robot))))
