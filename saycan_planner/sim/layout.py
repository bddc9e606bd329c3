"""Where the places of a scene stand, and what furniture they have. Needs no simulator."""

from dataclasses import dataclass

from saycan_planner.core.scene import Place, Pose, Scene


@dataclass(frozen=True)
class Footprint:
    """A rectangle on the floor, in the map."""

    x: float
    y: float
    yaw: float
    half_depth: float
    half_width: float


def staged(scene: Scene) -> Scene:
    """The scene with a pose and furniture for every place. Deterministic and idempotent."""
    raise NotImplementedError


def footprints(scene: Scene) -> list[Footprint]:
    """The furniture and walls of a staged scene."""
    raise NotImplementedError


def place_at(scene: Scene, base: Pose) -> Place | None:
    """The place of a staged scene at which the base stands, if any."""
    raise NotImplementedError
