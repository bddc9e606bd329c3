"""Collecting episodes in parallel. Each depends only on the seed and its number."""

import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import cache, partial
from multiprocessing import get_context, parent_process
from pathlib import Path
from random import Random

import numpy as np

from saycan_planner.core.errors import InputError
from saycan_planner.core.files import FileModel, read_text, validate_json, write_atomically
from saycan_planner.core.scene import Scene
from saycan_planner.data.episodes import SUFFIX, Episode, write_episode
from saycan_planner.policies.protocols import PickPolicy
from saycan_planner.robot.profile import simulated_robot
from saycan_planner.sim.mujoco_robot import run_controller
from saycan_planner.sim.trials import SITUATIONS, draw_trial
from saycan_planner.skills.policy_pick import PolicyPickController
from saycan_planner.training.collection.recorder import Recorder

_SHARES = (0.4, 0.3, 0.25, 0.05)  # of the situations
_NOISE_LEVELS = (0.0, 0.3, 0.6, 1.0)
_SETTINGS_FILE = "collection.json"


class Collection(FileModel):
    room: Scene
    skills: dict[str, str]  # the text of each object's pick
    seed: int
    policy: str | None = None  # its name; None for demonstrations


def missing_episodes(folder: Path, collection: Collection, episodes: int) -> list[int]:
    """Claims the folder for this collection, or checks that it was."""
    settings = folder / _SETTINGS_FILE
    if not settings.exists():
        if any(folder.glob(f"*{SUFFIX}")):
            raise InputError(f"'{folder}' holds other episodes; name a new folder")
        write_atomically(settings, collection.model_dump_json().encode())
    elif validate_json(Collection, read_text(settings, 10**6), str(settings)) != collection:
        raise InputError(f"'{folder}' was collected with another scene, seed or policy")
    return [number for number in range(episodes) if not _path(folder, number).exists()]


def collect(
    folder: Path, collection: Collection, policy: Path | None, numbers: list[int], workers: int
) -> Iterator[bool]:
    """Yields whether each episode succeeded."""
    pool = ProcessPoolExecutor(workers, get_context("spawn"), _start_worker)
    try:
        yield from pool.map(partial(_save_one, folder, collection, policy), numbers)
    finally:
        pool.shutdown(cancel_futures=True)


def record(collection: Collection, number: int, policy: PickPolicy | None) -> Episode:
    random, skills = Random(f"collect/{collection.seed}/{number}"), collection.skills
    name, situation = random.choice(list(skills)), random.choices(SITUATIONS, _SHARES)[0]
    trial = draw_trial(collection.room, name, situation, random)
    noise = 0.0 if policy else random.choice(_NOISE_LEVELS)
    with closing(trial.world()) as world:
        recorder = Recorder(world, skills, policy, noise, np.random.default_rng(trial.seed))
        run_controller(
            world, PolicyPickController(world.scene, simulated_robot(), skills[name], recorder)
        )
        return recorder.episode(
            skills[name], trial.picked(world) == name, collection.policy or "demonstrator"
        )


def _path(folder: Path, number: int) -> Path:
    return folder / f"{number:06}{SUFFIX}"


def _save_one(folder: Path, collection: Collection, policy: Path | None, number: int) -> bool:
    episode = record(collection, number, _loaded(policy) if policy else None)
    write_episode(_path(folder, number), episode)
    return episode.info.success


@cache
def _loaded(policy: Path) -> PickPolicy:
    from saycan_planner.policies.pick.policy import load_policy

    return load_policy(policy, simulated_robot())


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl-C
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = parent_process()
    assert parent
    parent.join()
    os._exit(1)
