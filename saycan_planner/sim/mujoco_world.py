"""A room with the robot in it, in MuJoCo."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from saycan_planner.core.scene import Scene
from saycan_planner.policies.signals import (
    CONTROL_PERIOD_S,
    Action,
    CameraFrame,
    ObjectPoses,
    RobotObservation,
)


class MujocoWorld:
    """Not thread-safe, and all rendering must happen on one thread."""

    scene: Scene  # staged

    def __init__(self, scene: Scene, seed: int = 0) -> None:
        """Stages the scene; the seed decides where objects lie. Raises InputError."""
        raise NotImplementedError

    @property
    def time(self) -> float:
        raise NotImplementedError

    def apply(self, action: Action) -> None:
        """Commands last until they are replaced. One that is not finite raises ValueError."""
        raise NotImplementedError

    def halt(self) -> None:
        """Stop the base and the arm. The gripper keeps its grasp."""
        raise NotImplementedError

    def step(self, seconds: float = CONTROL_PERIOD_S) -> None:
        """Advance by a multiple of 0.025 s."""
        raise NotImplementedError

    def observe(self, cameras: bool = False) -> RobotObservation:
        raise NotImplementedError

    def render_head(self, size: tuple[int, int] | None = None) -> CameraFrame:
        """Colour, depth and intrinsics; `size` is width and height. SayCanError without OpenGL."""
        raise NotImplementedError

    def render_overview(self, size: tuple[int, int] = (640, 400)) -> NDArray[np.uint8]:
        """The whole room in RGB."""
        raise NotImplementedError

    def true_object_poses(self) -> ObjectPoses:
        """The centres of all objects, for demonstrators and judges only."""
        raise NotImplementedError

    def truth(self) -> dict[str, Any]:
        """Where everything really is, as the `final` and `holding` of a result line."""
        raise NotImplementedError

    def close(self) -> None:
        raise NotImplementedError
