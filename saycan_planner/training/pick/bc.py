"""Training the pick policy and its success detector."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import nn

from saycan_planner.core.errors import InputError
from saycan_planner.data.episodes import Episode, decode_image
from saycan_planner.language.options import SENTENCE_MODEL
from saycan_planner.language.sentences import sentence_encoder
from saycan_planner.policies.pick import spaces
from saycan_planner.policies.pick.checkpoints import Backbone, ModelConfig
from saycan_planner.policies.pick.network import PolicyNetwork
from saycan_planner.policies.pick.policy import LearnedPolicy
from saycan_planner.policies.pick.success import success_features
from saycan_planner.policies.weights_file import save_weights
from saycan_planner.robot.embodiment import Embodiment
from saycan_planner.robot.signals import HEAD_CAMERA
from saycan_planner.training.fitting import DistributedContext, ProgressCallback, Schedule, fit
from saycan_planner.training.pick.cloning import CloningObjective
from saycan_planner.training.pick.views import View, fingerprint, robot_of, views_of

_MIN_SCALE = 0.01  # avoids dividing by zero for a constant dimension
_DETECTOR_STEPS, _DETECTOR_EPISODES = 400, 1500


def train_policy(
    episodes: Sequence[Episode],
    start: Backbone | LearnedPolicy,
    schedule: Schedule,
    context: DistributedContext,
    out: Path,
    report: ProgressCallback,
) -> None:
    """Train by behavior cloning, from scratch on a backbone or from an existing policy.

    The leader saves the result to `out`. Raises InputError if the episodes are unsuitable.
    """
    torch.manual_seed(schedule.seed)
    robot = robot_of(episodes)
    views = [view for episode in episodes for view in views_of(episode)]
    if not any(view.grasps and len(view.state) for view in views):
        raise InputError("no episode shows a pick to learn from")
    if isinstance(start, Backbone):
        network, origin = _new_network(robot, start, views), start.model_dump_json()
    else:
        network, origin = start.network.train(), start.name
        if robot != network.config.robot or not _skills(views) <= set(network.config.skills):
            raise InputError("the episodes have another robot or other skills than that policy")
    network.locator.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    network.success.requires_grad_(False)
    settings = {"episodes": fingerprint(episodes), "start": origin}
    run = fit(
        CloningObjective(network, views, schedule.batch), schedule, context, out, settings, report
    )
    if context.is_leader:
        _fit_success_detector(network.cpu(), episodes)
        save_weights(out, network, network.config)
        run.discard()


def _skills(views: Sequence[View]) -> set[str]:
    return {view.skill for view in views} | {g.skill for view in views for g in view.grasps}


def _new_network(robot: Embodiment, backbone: Backbone, views: Sequence[View]) -> PolicyNetwork:
    skills = sorted(_skills(views))
    table = sentence_encoder(SENTENCE_MODEL).embed(skills)
    states = np.concatenate([view.state for view in views])
    labels = np.concatenate([view.label for view in views])
    action_scale = np.ones(len(spaces.ACTION_NAMES))
    drives = labels[:, spaces.DRIVE] > 0.5
    for part, rows in ((spaces.ARM, ~drives), (spaces.BASE, drives)):
        action_scale[part] = labels[rows, part].std(0) if rows.any() else 0.0
    network = PolicyNetwork(
        ModelConfig(
            kind="policy",
            robot=robot,
            trunk=backbone,
            sentence_model=SENTENCE_MODEL,
            embedding_size=table.shape[1],
            skills=tuple(skills),
            grasp_height=float(np.mean([grasp.z for view in views for grasp in view.grasps])),
            state_mean=states.mean(0).tolist(),
            state_scale=states.std(0).clip(min=_MIN_SCALE).tolist(),
            action_scale=action_scale.clip(min=_MIN_SCALE).tolist(),
        )
    )
    network.skills.table.copy_(table)
    return network


def _fit_success_detector(network: PolicyNetwork, episodes: Sequence[Episode]) -> None:
    """Fit the detector. Each attempt also gives negatives: other objects, and an empty gripper."""
    config, locator = network.config, network.locator
    rows, labels = [], []
    with torch.no_grad():
        skills = network.skills(config.skills)
        attempts = [e for e in episodes if len(e.images[HEAD_CAMERA]) > e.frame[-1] + 1]
        for episode in attempts[-_DETECTOR_EPISODES:]:
            images = episode.images[HEAD_CAMERA]
            before, after = (
                locator.heat_maps(locator.encode(decode_image(image)), skills)[0]
                for image in (images[episode.frame[-1]], images[-1])
            )
            state = torch.tensor(episode.state[-1])
            succeeded = [
                episode.info.success and skill == episode.info.skill for skill in config.skills
            ]
            rows += [
                success_features(before, after, state),
                success_features(before, after, 0 * state),
            ]
            labels += [*succeeded, *[False] * len(succeeded)]
    if not any(labels):
        raise InputError("no successful episode has an image after its last step")
    inputs, targets = torch.cat(rows), torch.tensor(labels).float()
    loss = nn.BCEWithLogitsLoss(pos_weight=(1 - targets).sum() / targets.sum() / 4)
    optimizer = torch.optim.AdamW(network.success.requires_grad_().parameters(), lr=0.03)
    for _ in range(_DETECTOR_STEPS):
        optimizer.zero_grad()
        loss(network.success(inputs), targets).backward()
        optimizer.step()
