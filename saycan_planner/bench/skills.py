"""How often the pick skill succeeds at its first attempt, in MuJoCo."""

import time
from collections.abc import Iterator
from contextlib import closing
from itertools import cycle, islice
from random import Random
from typing import Any

from saycan_planner.core.errors import InputError
from saycan_planner.core.scene import RobotStart, Scene, SceneObject, load_scene
from saycan_planner.policies.pick import TruePosePickController
from saycan_planner.sim.mujoco_robot import run_controller
from saycan_planner.sim.mujoco_world import MujocoWorld

MAX_DISTRACTORS = 9
_HOLD_S = 1.0  # a pick counts if the object is still in the gripper this much later


def measure_skills(episodes: int, seed: int) -> dict[str, Any]:
    """Each of the shipped scene's objects in turn, at a random pose among others."""
    if episodes < 1:
        raise InputError(f"the number of episodes must be at least 1, not {episodes}")
    random, started = Random(seed), time.monotonic()
    failures, wrong, sim_seconds = [], 0, 0.0
    for number, (name, scene) in enumerate(islice(_trials(random), episodes)):
        with closing(MujocoWorld(scene, random.getrandbits(63))) as world:
            controller = TruePosePickController(world.scene, name, world.true_object_poses)
            result = run_controller(world, controller)
            sim_seconds += world.time
            world.step(_HOLD_S)
            held = world.truth()["holding"]
        wrong += held not in (None, name)
        if held != name or not result.succeeded:
            failures.append(
                {"episode": number, "object": name, "holding": held, "message": result.message}
            )
    return {
        "episodes": episodes,
        "seed": seed,
        "policy": "classical, reading true object poses",
        "pick_success": 1 - len(failures) / episodes,
        "wrong_object": wrong / episodes,
        "pick_sim_s": round(sim_seconds / episodes, 2),
        "wall_s": round(time.monotonic() - started, 1),
        "failures": failures,
    }


def _trials(random: Random) -> Iterator[tuple[str, Scene]]:
    room = load_scene()
    names = sorted({item.name for item in room.objects})
    surfaces = sorted({item.at for item in room.objects})
    for name in cycle(random.sample(names, len(names))):
        at = random.choice(surfaces)
        others = [other for other in names if other != name]
        present = [name, *random.sample(others, random.randint(1, MAX_DISTRACTORS))]
        objects = tuple(SceneObject(name=item, at=at) for item in present)
        yield name, Scene(places=(room.place(at),), objects=objects, robot=RobotStart(at=at))
