"""Run a policy that was trained with LeRobot. This runs in LeRobot's own environment."""

from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch

from saycan_planner.core.errors import InputError, SayCanError
from saycan_planner.core.text import one_line
from saycan_planner.data.alignment import Alignment, aligned_actions
from saycan_planner.data.trajectory import Trajectory
from saycan_planner.robot.actions import HAND_STATE, TERMINATE, HandCommand
from saycan_planner.robot.geometry import Array
from saycan_planner.robot.signals import Pixels

_ACTION, _STATE = "action", "observation.state"


@dataclass(frozen=True)
class Pipeline:
    """LeRobot's preprocessor, policy and postprocessor. Each may keep state between steps."""

    before: Any
    policy: Any
    after: Any

    def fresh_copy(self) -> "Pipeline":
        """Return a copy that shares the weights and has its state reset."""
        weights = {id(tensor): tensor for tensor in self.policy.state_dict(keep_vars=True).values()}
        copy = deepcopy(self, weights)
        for part in (copy.before, copy.policy, copy.after):
            part.reset()
        return copy

    @torch.inference_mode()
    def action(self, observation: dict[str, Any]) -> Array:
        action = self.after(self.policy.select_action(self.before(observation)))
        return np.asarray(action[0].float().cpu(), float)


class LeRobotPolicy:
    """A LeRobot policy as a `VisualPolicy`. `alignment` is that of its training data.

    Raises InputError if its inputs or the alignment do not fit.
    """

    def __init__(self, pipeline: Pipeline, alignment: Alignment) -> None:
        self.pipeline, config = pipeline, pipeline.policy.config
        inputs = {name: tuple(feature.shape) for name, feature in config.input_features.items()}
        cameras = [name for name, shape in inputs.items() if len(shape) == 3]
        others = {name: shape for name, shape in inputs.items() if name not in cameras}
        if len(cameras) != 1 or others not in ({}, {_STATE: (len(HAND_STATE),)}):
            reads = ", ".join(f"{name} {list(shape)}" for name, shape in inputs.items())
            raise InputError(
                f"the policy reads {reads}; it can be given one camera,"
                f" and {_STATE} as {', '.join(HAND_STATE)}"
            )
        self._camera, self._reads_state = cameras[0], bool(others)
        _, height, width = inputs[self._camera]
        self._size, self.alignment = (width, height), _output_alignment(alignment)
        # Fail early if the alignment reads columns that the policy does not output.
        self.aligned(np.ones((1, *config.output_features[_ACTION].shape)))

    def knows(self, instruction: str) -> bool:
        return True  # its checkpoint lists no instructions

    def start(self, instruction: str) -> "LeRobotRollout":
        return LeRobotRollout(self, self.pipeline.fresh_copy(), instruction)

    def observation(self, image: Pixels, state: Array, instruction: str) -> dict[str, Any]:
        """Return the inputs as a LeRobot batch of one."""
        pixels = torch.from_numpy(cv2.resize(image, self._size, interpolation=cv2.INTER_AREA))
        batch = {self._camera: pixels.permute(2, 0, 1)[None].contiguous() / 255}
        if self._reads_state:
            batch[_STATE] = torch.tensor(state, dtype=torch.float32)[None]
        return {**batch, "task": instruction, "robot_type": self.alignment.robot or ""}

    def aligned(self, actions: Array) -> Array:
        """Align the last action. A relative gripper command depends on the earlier ones."""
        action = aligned_actions(Trajectory({_ACTION: actions}, "the policy"), self.alignment)[-1]
        if not self.alignment.terminate:  # the alignment would mark the last step as terminal
            action[TERMINATE] = 0.0
        return np.asarray(action)


@dataclass(frozen=True)
class LeRobotRollout:
    """One attempt of a LeRobot policy, with its actions so far."""

    policy: LeRobotPolicy
    pipeline: Pipeline
    instruction: str
    actions: list[Array] = field(default_factory=list)

    def act(self, image: Pixels, state: Array) -> HandCommand:
        action = self.pipeline.action(self.policy.observation(image, state, self.instruction))
        if not np.isfinite(action).all():
            raise SayCanError("the policy's output is not finite")
        self.actions.append(action)
        return self.policy.alignment.command(self.policy.aligned(np.array(self.actions)), state)


def _output_alignment(alignment: Alignment) -> Alignment:
    alignment.require_units()
    for part in (alignment.position, alignment.rotation, alignment.gripper):
        if part and part.key.lower() != _ACTION:
            raise InputError(
                f"the alignment reads '{part.key}', but a LeRobot policy gives only '{_ACTION}';"
                " take the alignment.yaml of the LeRobot data set that it was trained on"
            )
    predicted = alignment.terminate and alignment.terminate.key.lower() == _ACTION
    return alignment if predicted else alignment.model_copy(update={"terminate": None})


def load_lerobot(folder: Path, alignment: Alignment, device: torch.device) -> LeRobotPolicy:
    """Load a `pretrained_model` folder, or the checkpoint that holds one. Raises InputError."""
    if (folder / "pretrained_model").is_dir():
        folder /= "pretrained_model"
    for name in ("config.json", "model.safetensors"):
        if not (folder / name).is_file():
            raise InputError(f"'{folder}' is not a LeRobot policy: it has no {name}")
    try:
        from lerobot.configs.policies import PreTrainedConfig
        from lerobot.policies.factory import get_policy_class, make_pre_post_processors
    except ImportError as error:
        raise InputError(
            f"a LeRobot policy is served from LeRobot's own environment ({error});"
            " see docs/serving.md"
        ) from error
    try:
        config = PreTrainedConfig.from_pretrained(folder)
        config.device = device.type  # the default is the device that it was trained on
        policy = get_policy_class(config.type).from_pretrained(folder, config=config)
        overrides = {"device_processor": {"device": device.type}}
        before, after = make_pre_post_processors(
            config, str(folder), preprocessor_overrides=overrides
        )
    except Exception as error:  # LeRobot and its libraries share no base class
        raise InputError(f"LeRobot cannot load '{folder}': {one_line(str(error))[:300]}") from error
    return LeRobotPolicy(Pipeline(before, policy, after), alignment)
