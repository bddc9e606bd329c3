"""Records a policy's actions in MuJoCo, with the demonstrator's actions as labels."""

from dataclasses import dataclass, field

import numpy as np

from saycan_planner.data.episodes import (
    EncodedImage,
    Episode,
    EpisodeInfo,
    GraspLabel,
    encode_image,
)
from saycan_planner.policies.pick import spaces
from saycan_planner.policies.protocols import ConditionedPolicy, PickPolicy
from saycan_planner.robot.geometry import Array
from saycan_planner.robot.signals import HEAD_CAMERA, Pixels
from saycan_planner.sim.grasp_labels import visible_grasps
from saycan_planner.sim.mujoco_robot import image_and_state
from saycan_planner.sim.mujoco_world import MujocoWorld
from saycan_planner.sim.robot_model import simulated_embodiment
from saycan_planner.training.collection.demonstrator import Demonstrator

_NOISE = np.array([0.02, 0.02, 0.01, 0.15, 0.1, 0.02, 0.0, 0.0, 0.0])  # std at noise level 1


@dataclass
class Recorder:
    """Wraps a policy, or the demonstrator if there is none, adds noise and records each step."""

    world: MujocoWorld
    skills: dict[str, str]
    policy: PickPolicy | None
    noise: float
    random: np.random.Generator
    _images: list[EncodedImage] = field(default_factory=list)
    _grasps: list[tuple[GraspLabel, ...]] = field(default_factory=list)
    _steps: list[tuple[int, Array, Array, Array]] = field(default_factory=list)

    def condition(self, image: Pixels, skill: str) -> "Recorder":
        self._record_image(image)
        nearest = next((grasp for grasp in self._grasps[-1] if grasp.skill == skill), None)
        self._demonstrator = Demonstrator(nearest)
        self._actor: ConditionedPolicy = (
            self.policy.condition(image, skill) if self.policy else self._demonstrator
        )
        return self

    @property
    def sees_object(self) -> bool:
        return self._actor.sees_object

    def act(self, state: Array) -> Array:
        action = self._actor.act(state) + self.random.normal(0.0, self.noise * _NOISE)
        action = action.clip(spaces.LOWEST_ACTION, spaces.HIGHEST_ACTION)
        self._steps.append((len(self._images) - 1, state, action, self._demonstrator.act(state)))
        return action

    def succeeded(self, image_after: Pixels, state: Array) -> bool:
        self._record_image(image_after)
        return self._actor.succeeded(image_after, state)

    def episode(self, skill: str, success: bool, source: str) -> Episode:
        if not self._steps:  # the controller refused to start, which counts as terminating
            image, state = image_and_state(self.world)
            self._record_image(image)
            stop = np.zeros(len(spaces.ACTION_NAMES))
            stop[[spaces.CLOSE, spaces.TERMINATE]] = 1.0
            self._steps.append((0, state, stop, stop))
        info = EpisodeInfo(
            skill=skill,
            success=success,
            source=source,
            robot=simulated_embodiment(),
            period=spaces.ACTION_PERIOD_S,
            state_names=spaces.STATE_NAMES,
            action_names=spaces.ACTION_NAMES,
            grasps=tuple(self._grasps),
        )
        frame, *tables = zip(*self._steps, strict=True)
        states, actions, labels = (np.array(table, np.float32) for table in tables)
        images = {HEAD_CAMERA: self._images}
        return Episode(info, images, np.array(frame, np.int32), states, actions, labels)

    def _record_image(self, image: Pixels) -> None:
        self._images.append(encode_image(image))
        self._grasps.append(tuple(visible_grasps(self.world, self.skills)))
