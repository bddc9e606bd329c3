"""What only a simulator must know about the shipped robot."""

from functools import cache

from pydantic import PositiveFloat, PositiveInt, field_validator

from saycan_planner.core.files import FileModel, config_directory, read_yaml, require_version

HARDWARE_VERSION = 1


class Hardware(FileModel):
    version: int = HARDWARE_VERSION
    wheel_joints: tuple[str, str]  # left, right
    wheel_radius: PositiveFloat
    wheel_separation: PositiveFloat
    casters: tuple[str, ...]
    acceleration: tuple[PositiveFloat, PositiveFloat]
    braking: tuple[PositiveFloat, PositiveFloat]
    camera_frame: str
    vertical_fov: PositiveFloat
    image_size: tuple[PositiveInt, PositiveInt]

    @field_validator("version")
    @classmethod
    def _known_version(cls, version: int) -> int:
        return require_version(version, HARDWARE_VERSION)


@cache
def load_hardware() -> Hardware:
    return read_yaml(config_directory() / "sim" / "hardware.yaml", Hardware)
