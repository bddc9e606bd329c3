"""The robot's settings file, which names its URDF."""

from functools import cache
from pathlib import Path

from pydantic import PositiveFloat, PositiveInt, field_validator

from saycan_planner.core.files import FileModel, config_directory, read_yaml, require_version
from saycan_planner.policies.signals import Vector

ROBOT_VERSION = 1


class BaseSettings(FileModel):
    frame: str
    wheel_joints: tuple[str, str]  # left, right
    wheel_radius: PositiveFloat
    wheel_separation: PositiveFloat
    casters: tuple[str, ...]
    radius: PositiveFloat
    max_speed: PositiveFloat
    max_turn_rate: PositiveFloat
    max_acceleration: PositiveFloat
    max_turn_acceleration: PositiveFloat


class ArmSettings(FileModel):
    joints: tuple[str, ...]
    tool_frame: str
    shoulder: Vector
    reach: PositiveFloat
    stow_position: Vector
    rest_posture: tuple[float, ...]
    max_tool_speed: PositiveFloat
    max_tool_turn_rate: PositiveFloat


class GripperSettings(FileModel):
    finger_joints: tuple[str, str]
    max_opening: PositiveFloat
    fingertip: PositiveFloat


class CameraSettings(FileModel):
    frame: str
    vertical_fov: PositiveFloat
    width: PositiveInt
    height: PositiveInt


class RobotSettings(FileModel):
    version: int = ROBOT_VERSION
    urdf: Path
    base: BaseSettings
    arm: ArmSettings
    gripper: GripperSettings
    camera: CameraSettings

    @field_validator("version")
    @classmethod
    def _known_version(cls, version: int) -> int:
        return require_version(version, ROBOT_VERSION)


@cache
def load_robot() -> RobotSettings:
    """The shipped robot, with `urdf` as a full path."""
    path = config_directory() / "robot" / "robot.yaml"
    settings = read_yaml(path, RobotSettings)
    return settings.model_copy(update={"urdf": path.parent / settings.urdf})
