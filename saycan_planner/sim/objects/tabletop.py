"""Where the bowls and the blocks of a tabletop scene start, and the shape of a bowl.

Spots are in the furniture's frame, in metres.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from saycan_planner.core.errors import InputError
from saycan_planner.core.scene import Place, Scene
from saycan_planner.robot.geometry import Array, to_map, yaw_quaternion
from saycan_planner.robot.signals import Pose3D
from saycan_planner.robot.surfaces import furniture_frame, furniture_of
from saycan_planner.robot.tabletop import bowls_of, regions_of, workspace
from saycan_planner.sim.appearance import main_colour
from saycan_planner.sim.objects.bodies import body_of
from saycan_planner.sim.primitives import Primitive

# Around the centre of a bowl or a region. They leave room for fingers that close along y.
SLOTS = np.array([(-0.023, -0.03), (-0.023, 0.03), (0.023, -0.03), (0.023, 0.03)])
CLEAR_OF_BLOCK_M, CLEAR_OF_BOWL_M, CLEAR_OF_EDGE_M = 0.075, 0.04, 0.03  # from a block's centre
_BOWL_FLOOR_M, _BOWL_SLOPE_M, _BOWL_SIDES = 0.004, 0.01, 20
_LONE_BLOCK_M = 0.035  # how far off centre the only block of a place may lie
_SAMPLES, _RESTARTS = 400, 60


@dataclass(frozen=True, eq=False)
class TabletopLayout:
    bowls: dict[str, Array]  # the centre of each
    blocks: Array  # x, y and yaw of each of the scene's objects


def lay_out(scene: Scene, seed: int) -> TabletopLayout:
    """Place the bowls and objects of a staged scene at random. Raises InputError if too many."""
    random = np.random.default_rng(seed % 2**64)
    for _ in range(_RESTARTS):
        if layout := _try_layout(scene, random):
            return layout
    raise InputError("the tabletop has no room for so many bowls and objects")


def is_on_open_table(spots: Array, bowls: Array, blocks: Array) -> NDArray[np.bool_]:
    """Select the spots (N, 2) where a block lies clear of all regions, bowls and blocks."""
    return (
        (_gaps_to_regions(spots) > CLEAR_OF_EDGE_M / 2)
        & (_gaps_to_edge(spots) > CLEAR_OF_EDGE_M)
        & (_nearest(spots, bowls) > workspace().bowl.radius + CLEAR_OF_BOWL_M)
        & (_nearest(spots, blocks) > CLEAR_OF_BLOCK_M)
    )


def object_poses(scene: Scene, table: Place, layout: TabletopLayout) -> list[Pose3D]:
    """Return a resting map pose for each of the scene's objects."""
    frame, poses = furniture_frame(table), []
    for item, (*spot, yaw) in zip(scene.objects, layout.blocks, strict=True):
        support = furniture_of(table).surface.height + _BOWL_FLOOR_M * (item.at in layout.bowls)
        x, y = to_map(frame, spot).tolist()
        position = x, y, support + body_of(item).rest_height
        poses.append(Pose3D(position, yaw_quaternion(frame.yaw + yaw)))
    return poses


def bowl_parts(table: Place, layout: TabletopLayout) -> Iterator[Primitive]:
    """Yield the shapes of all bowls, in the map. They are fixed to the table, as in the paper."""
    bowl, level = workspace().bowl, furniture_of(table).surface.height
    radius = bowl.radius - _BOWL_SLOPE_M / 2
    side = (
        _BOWL_FLOOR_M,
        math.tau * bowl.radius / _BOWL_SIDES,
        math.hypot(bowl.height, _BOWL_SLOPE_M),
    )
    for name, centre in layout.bowls.items():
        (x, y), colour = to_map(furniture_frame(table), centre), main_colour(name)
        size, at = (2 * radius, 2 * radius, _BOWL_FLOOR_M), (x, y, level + _BOWL_FLOOR_M / 2)
        yield Primitive(shape="cylinder", size=size, at=at, colour=colour, solid=True)
        for angle in np.linspace(0, math.tau, _BOWL_SIDES, endpoint=False):
            at = (
                x + radius * math.cos(angle),
                y + radius * math.sin(angle),
                level + bowl.height / 2,
            )
            rpy = (0.0, math.atan2(_BOWL_SLOPE_M, bowl.height), angle)
            yield Primitive(size=side, at=at, rpy=rpy, colour=colour, solid=True)


def _try_layout(scene: Scene, random: np.random.Generator) -> TabletopLayout | None:
    area, bowls = workspace(), dict[str, Array]()
    for name in bowls_of(scene):
        spots, others = random.uniform(area.low, area.high, (_SAMPLES, 2)), _stacked(bowls)
        room = np.min([_gaps_to_regions(spots), _gaps_to_edge(spots)], axis=0)
        room = np.minimum(room, _nearest(spots, others) - area.bowl.radius - _BOWL_SLOPE_M)
        if not len(free := spots[room > area.bowl.radius]):
            return None
        bowls[name] = free[0]
    centres, blocks = bowls | regions_of(scene), np.full((len(scene.objects), 3), np.inf)
    for place, centre in centres.items():
        here = [n for n, item in enumerate(scene.objects) if item.at == place]
        if len(here) > len(SLOTS):
            raise InputError(f"the place '{place}' has {len(here)} objects, but holds {len(SLOTS)}")
        blocks[here] = np.append(centre, 0.0) + _offsets(len(here), random)
    for n in np.flatnonzero(np.isinf(blocks[:, 0])):
        spots = random.uniform(area.low, area.high, (_SAMPLES, 2))
        if not len(free := spots[is_on_open_table(spots, _stacked(bowls), blocks[:, :2])]):
            return None
        blocks[n] = *free[0], random.uniform(-math.pi, math.pi)
    return TabletopLayout(bowls, blocks)


def _offsets(number: int, random: np.random.Generator) -> Array:
    """Return x, y and yaw from a place's centre: as the robot leaves blocks, or a person one."""
    if number == 1 and random.random() < 0.5:
        return random.uniform(-1, 1, (1, 3)) * (_LONE_BLOCK_M / 2, _LONE_BLOCK_M / 2, math.pi)
    slots = np.pad(random.permutation(SLOTS)[:number], ((0, 0), (0, 1)))
    return np.asarray(slots + random.uniform(-1, 1, slots.shape) * (0.004, 0.004, 0.08))


def _stacked(centres: dict[str, Array]) -> Array:
    return np.reshape([*centres.values()], (-1, 2))


def _nearest(spots: Array, others: Array) -> Array:
    distances = np.linalg.norm(spots[:, None] - others, axis=-1)
    return np.asarray(distances.min(axis=1, initial=np.inf))


def _gaps_to_regions(spots: Array) -> Array:
    area = workspace()
    beyond = abs(spots[:, None] - [*area.regions.values()]) - area.region_side / 2
    return np.asarray(np.linalg.norm(beyond.clip(min=0), axis=-1).min(axis=1))


def _gaps_to_edge(spots: Array) -> Array:
    return np.asarray(np.minimum(spots - workspace().low, workspace().high - spots).min(axis=1))
