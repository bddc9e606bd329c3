"""Runs the grasp model: as a cloned policy, as MT-Opt, and as a value function."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import ArrayLike
from safetensors.torch import save
from torch import Tensor

from saycan_planner.core.errors import InputError
from saycan_planner.core.files import write_atomically
from saycan_planner.data.grasp_records import GRASP_NAMES
from saycan_planner.data.height_maps import CELL_M, OTHERS, HeightMap
from saycan_planner.policies.grasp.actions import STEP, distinct, limited, random_grasps
from saycan_planner.policies.grasp.checkpoints import BC, CONFIG_KEY, Method, read_grasp_config
from saycan_planner.policies.grasp.network import GraspNetwork, Maps
from saycan_planner.policies.weights_file import load_weights
from saycan_planner.robot.geometry import Array

_STARTS, _ACTIONS = 64, 3  # of the actor
_FIRST_SAMPLES, _SEARCHES, _ROUNDS, _SAMPLES, _ELITES = 320, 8, 3, 24, 5
_OFFERED = 8
_FAR_SHARES = (0.8, 0.95, 1.1)  # of the arm's reach


@dataclass(frozen=True)
class GraspModel:
    network: GraspNetwork
    method: Method

    @torch.no_grad()
    def grasps(self, height_map: HeightMap, seed: int = 0) -> tuple[Array, Array]:
        """Return different grasps, the best first, and the critic's probability that each holds."""
        maps, random = Maps.of([height_map]), np.random.default_rng(seed)
        act = self._by_actor if self.method == BC else self._by_cross_entropy
        grasps = act(height_map, maps, random)
        logits = self._logits(maps, grasps)
        kept = distinct(grasps, logits, _OFFERED)
        return grasps[kept], 1 / (1 + np.exp(-logits[kept]))

    @torch.no_grad()
    def value(self, height_map: HeightMap, reach: ArrayLike) -> float:
        """Return the probability that a pick succeeds. `reach` is as in a `PickOutcome`."""
        if not len(height_map.spots):
            return 0.0
        return float(self.network.robot_value(self.value_inputs(height_map, reach)).sigmoid())

    @torch.no_grad()
    def q_inputs(self, height_map: HeightMap, grasp: Array) -> Tensor:
        critic = self.network.critic
        features = critic.features(Maps.of([height_map]), _batch(grasp))[0, 0]
        return torch.cat([critic.head(features), features / (1 + features.norm())])

    def value_inputs(self, height_map: HeightMap, reach: ArrayLike) -> Tensor:
        """Describe the best grasp, and what may keep the arm from it."""
        grasps, chances = self.grasps(height_map)
        spots, others = height_map.spots, height_map.heights[OTHERS]
        x, y, z = np.asarray(reach, float)
        surroundings = [
            *(10 * (np.hypot(x, y) - np.array(_FAR_SHARES)).clip(0, 0.3)),
            2 * abs(y),
            2 * z,
            chances.mean(),
            spots[:, 2].max() / 0.1,
            np.hypot(*spots.T[:2]).max() / 0.07,
            np.cbrt(others.sum() * CELL_M**2) / 0.1,
        ]
        best = self.q_inputs(height_map, grasps[0])
        return torch.cat([best, best.new_tensor(surroundings)])

    def save(self, path: Path) -> None:
        """Write the file atomically, in half precision. Raises InputError."""
        config = self.network.config.model_copy(update={"method": self.method})
        tensors = {
            name: each.half().contiguous() for name, each in self.network.state_dict().items()
        }
        write_atomically(path, save(tensors, {CONFIG_KEY: config.model_dump_json()}))

    def _by_actor(self, height_map: HeightMap, maps: Maps, random: np.random.Generator) -> Array:
        hand = self.network.config.hand
        grasps = random_grasps(height_map, hand, _STARTS, random)
        for _ in range(_ACTIONS):
            corrected = self.network.corrected(maps, _batch(grasps))[0].double().numpy()
            grasps = limited(corrected, height_map, hand)
        return grasps

    def _by_cross_entropy(
        self, height_map: HeightMap, maps: Maps, random: np.random.Generator
    ) -> Array:
        """Several searches run side by side, since the arm may have no way to the best grasp."""
        hand, size = self.network.config.hand, len(GRASP_NAMES)
        first = random_grasps(height_map, hand, _FIRST_SAMPLES, random)
        best = first[distinct(first, self._logits(maps, first), _SEARCHES), None]
        mean, spread = best, STEP
        for _ in range(_ROUNDS):
            drawn = random.normal(mean, spread, (len(best), _SAMPLES, size))
            drawn = limited(drawn.reshape(-1, size), height_map, hand).reshape(drawn.shape)
            drawn = np.concatenate([drawn, best], axis=1)
            ranks = np.argsort(-self._logits(maps, drawn).reshape(len(best), -1))
            elites = np.take_along_axis(drawn, ranks[:, :_ELITES, None], axis=1)
            best, mean = elites[:, :1], elites.mean(axis=1, keepdims=True)
            spread = elites.std(axis=1, keepdims=True) + STEP / 10
        return best[:, 0]

    def _logits(self, maps: Maps, grasps: Array) -> Array:
        return np.asarray(self.network.critic(maps, _batch(grasps)).flatten().numpy(), float)


def _batch(grasps: Array) -> Tensor:
    return torch.tensor(grasps, dtype=torch.float32).reshape(1, -1, len(GRASP_NAMES))


def load_grasp_model(path: Path, method: Method | None = None) -> GraspModel:
    """Raises InputError."""
    if not (config := read_grasp_config(path)):
        raise InputError(f"'{path}' is not a grasp model's file")
    return GraspModel(load_weights(path, GraspNetwork(config)), method or config.method)
