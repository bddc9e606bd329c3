"""Random tabletops in MuJoCo, each with where a demonstrator would pick and place.

The demonstrator reads true poses, and labels every object and place of a scene at once.
"""

import math
from contextlib import closing
from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray

from saycan_planner.core.scene import Place, Scene, SceneObject
from saycan_planner.perception.overhead.view import cell_spots, overhead_view
from saycan_planner.policies.cliport.network import YAWS
from saycan_planner.robot.geometry import Array, as_matrix, to_frame
from saycan_planner.robot.surfaces import furniture_frame
from saycan_planner.robot.tabletop import TABLETOP, regions_of, workspace
from saycan_planner.sim.appearance import load_appearances
from saycan_planner.sim.mujoco_world import MujocoWorld
from saycan_planner.sim.objects.tabletop import SLOTS, is_on_open_table
from saycan_planner.skills.pick_place import BLOCK_M, FINGER_GAP_M, TABLE, policy_inputs

_BLOCKS, _BOWLS = (2, 7), (1, 4)
_FINGER_M = np.array([0.024, 0.01])  # along and across the hand
_FREE_SLOT_M = np.array([0.04, 0.053])  # from a block's centre, for another one and the fingers
_ROOM_M, _YAW_SPREAD = 0.002, 0.15


@dataclass(frozen=True, eq=False)
class Demonstration:
    inputs: tuple[NDArray[np.generic], ...]
    picks: dict[str, tuple[Array, Array]]  # an object's spot, and the weight of each yaw
    places: dict[str, Array]  # the spots (N, 2) that are equally good


def demonstrate(seed: int, number: int) -> Demonstration:
    random = Random(f"cliport/{seed}/{number}")
    with closing(MujocoWorld(_random_scene(random), random.getrandbits(63))) as world:
        table = world.scene.place(TABLE)
        view = overhead_view(world.render_head(), world.observe().base_pose, table)
        frame, items = furniture_frame(table), world.true_objects()
        spots = to_frame(frame, [item.pose.position[:2] for item in items])
        axes = (as_matrix(item.pose)[:2, 0] for item in items)
        yaws = [math.atan2(y, x) - frame.yaw for x, y in axes]
        picks = {
            item.name: (spots[n], _yaw_weights(spots[n], yaws[n], np.delete(spots, n, axis=0)))
            for n, item in enumerate(items)
        }
        centres = world.bowls | regions_of(world.scene)
        places = {name: _free_slots(centre + SLOTS, spots) for name, centre in centres.items()}
        cells, bowls = cell_spots().reshape(-1, 2), np.array([*world.bowls.values()])
        if len(free := cells[is_on_open_table(cells, bowls, spots)]):
            places[TABLE] = free
    colours, heights, patches = policy_inputs(view)
    return Demonstration(
        (colours, *(each.astype(np.float16) for each in (heights, patches))), picks, places
    )


def _random_scene(random: Random) -> Scene:
    words = load_appearances().colours
    shades = sorted({*words.values()})

    def names(noun: str, counts: tuple[int, int]) -> list[str]:
        chosen = random.sample(shades, random.randint(*counts))
        return [
            f"{random.choice([w for w in words if words[w] == each])} {noun}" for each in chosen
        ]

    places = [*names(workspace().bowl.word, _BOWLS), *workspace().regions]
    crowded, objects = random.choice(places), list[SceneObject]()
    for name in names("block", _BLOCKS):
        at = random.choice([TABLE, crowded, random.choice(places)])
        is_full = sum(item.at == at for item in objects) == len(SLOTS)
        objects.append(
            SceneObject(
                name=name, at=random.choice([p for p in places if p != at]) if is_full else at
            )
        )
    table = Place(name=TABLE, furniture=TABLETOP)
    return Scene(places=(table, *(Place(name=name) for name in places)), objects=(*objects,))


def _yaw_weights(spot: Array, yaw: float, others: Array) -> Array:
    """Prefer the hand's yaws that meet two faces, and have room for both fingers."""
    faces = yaw + np.array([0.0, math.pi / 2])
    room = np.array([_finger_room(spot, face, others) for face in faces])
    good = faces[room >= min(room.max(), _ROOM_M)]
    turns = np.arange(YAWS)[:, None] * math.pi / YAWS - good
    errors = (turns + math.pi / 2) % math.pi - math.pi / 2
    return np.asarray(np.exp(-((errors / _YAW_SPREAD) ** 2) / 2).sum(axis=1))


def _finger_room(spot: Array, yaw: float, others: Array) -> float:
    """Return the least gap between an open finger and another block, taken as square to it."""
    turn = np.array([[math.cos(yaw), -math.sin(yaw)], [math.sin(yaw), math.cos(yaw)]])
    finger = np.array([0.0, BLOCK_M / 2 + FINGER_GAP_M + _FINGER_M[1] / 2])
    gaps = abs(abs((others - spot) @ turn) - finger) - (_FINGER_M + BLOCK_M) / 2
    return float(gaps.max(axis=1).min(initial=math.inf))


def _free_slots(slots: Array, blocks: Array) -> Array:
    """Where no slot is free, a block goes on top of another."""
    is_near = np.asarray((abs(slots[:, None] - blocks) < _FREE_SLOT_M).all(axis=2))
    is_taken = is_near.any(axis=1)
    return np.asarray(blocks[is_near.any(axis=0)] if is_taken.all() else slots[~is_taken])
