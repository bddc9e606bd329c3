"""Splits episodes into views for training: each image with the steps that acted on it."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from saycan_planner.core.errors import InputError
from saycan_planner.data.episodes import EncodedImage, Episode, GraspLabel, Table
from saycan_planner.policies.pick import spaces
from saycan_planner.robot.embodiment import Embodiment
from saycan_planner.robot.signals import HEAD_CAMERA


@dataclass(frozen=True, eq=False)
class View:
    image: EncodedImage
    skill: str
    grasps: tuple[GraspLabel, ...]
    complete: bool  # `grasps` lists every visible object
    state: Table
    label: Table


def robot_of(episodes: Sequence[Episode]) -> Embodiment:
    """Return the episodes' robot. Raises InputError unless all suit the same pick policy."""
    for episode in episodes:
        info = episode.info
        if (info.state_names, info.action_names) != (spaces.STATE_NAMES, spaces.ACTION_NAMES):
            raise InputError("an episode has other states or actions than the pick policy")
        if HEAD_CAMERA not in episode.images:
            raise InputError(f"an episode has no '{HEAD_CAMERA}' camera")
    robots = {episode.info.robot for episode in episodes}
    if len(robots) > 1 or (robot := robots.pop()) is None:
        raise InputError("the episodes must all name one and the same robot")
    return robot


def fingerprint(episodes: Sequence[Episode]) -> str:
    return hashlib.sha256(b"".join(episode.action.tobytes() for episode in episodes)).hexdigest()


def views_of(episode: Episode) -> list[View]:
    """Split an episode by image. A failure without a demonstrator's labels gives no views."""
    info = episode.info
    if episode.label is None and not info.success:
        return []
    labels = episode.action if episode.label is None else episode.label
    views = []
    for index, image in enumerate(episode.images[HEAD_CAMERA]):
        state, label = episode.state[episode.frame == index], labels[episode.frame == index]
        complete = info.grasps is not None
        grasps = info.grasps[index] if info.grasps else _hindsight_grasps(info.skill, state, label)
        if complete or len(state):
            views.append(View(image, info.skill, grasps, complete, state, label))
    return views


def _hindsight_grasps(skill: str, state: Table, label: Table) -> tuple[GraspLabel, ...]:
    """Label the grasp as the pose at which the gripper first closed."""
    closing = np.flatnonzero(label[:, spaces.CLOSE] > 0.5)[:1]
    return tuple(GraspLabel(skill, *state[step, spaces.ARM].tolist()) for step in closing)
