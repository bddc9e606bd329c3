"""Trains the value function by temporal-difference learning, on the policy encoder's features."""

from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as log_loss

from saycan_planner.affordance.calibration import clamp_calibration, fit_calibration
from saycan_planner.affordance.q_network import Critic, QNetwork, normalised
from saycan_planner.core.errors import InputError
from saycan_planner.data.episodes import Episode, decode_image
from saycan_planner.policies.pick.policy import LearnedPolicy
from saycan_planner.policies.weights_file import save_weights
from saycan_planner.robot.signals import HEAD_CAMERA
from saycan_planner.training.fitting import (
    DistributedContext,
    Objective,
    ProgressCallback,
    Schedule,
    fit,
)
from saycan_planner.training.pick.views import fingerprint, robot_of

MIN_ROLLOUTS = 20
_LOOKAHEAD, _DISCOUNT = 5, 0.99  # n-step target: the discounted value n steps later
_TARGET_RATE = 0.02
_FIRST_STEP_FRACTION = 0.3  # the planner asks only about first steps


def train_value(
    episodes: Sequence[Episode],
    policy: LearnedPolicy,
    clamp: tuple[float, float] | None,
    schedule: Schedule,
    context: DistributedContext,
    out: Path,
    report: ProgressCallback,
) -> None:
    """Train and calibrate the value function. The leader saves it to `out`.

    Every second rollout of the policy is held out for calibration, unless `clamp` gives fixed
    bounds. Raises InputError if the episodes are unsuitable.
    """
    torch.manual_seed(schedule.seed)
    if robot_of(episodes) != policy.network.config.robot:
        raise InputError("the episodes are of another robot than the policy")
    rollouts = [episode for episode in episodes if episode.info.source == policy.name]
    if not clamp and len(rollouts) < MIN_ROLLOUTS:
        raise InputError(
            f"the calibration needs {MIN_ROLLOUTS} rollouts of this policy, and there are "
            f"{len(rollouts)}; `saycan data collect --policy` makes them"
        )
    held_out = [] if clamp else rollouts[::2]
    replayed = [episode for episode in episodes if episode not in held_out]
    if len({episode.info.success for episode in replayed}) < 2:
        raise InputError("a value function needs both successes and failures to learn from")
    network = QNetwork(policy.network.config.model_copy(update={"kind": "value"})).eval()
    network.skills, network.locator = policy.network.skills, policy.network.locator
    situations = [_situations(network, episode) for episode in replayed]
    objective = TdObjective(network.critic, replayed, situations, schedule.batch)
    settings = {"episodes": fingerprint(replayed), "policy": policy.name}
    run = fit(objective, schedule, context, out, settings, report)
    if context.is_leader:
        calibration = (
            clamp_calibration(*clamp)
            if clamp
            else fit_calibration(*_first_step_values(network, held_out))
        )
        network.config = network.config.model_copy(update={"calibration": calibration})
        save_weights(out, network, network.config)
        run.discard()


class TdObjective(Objective):
    situation: Tensor
    action: Tensor

    def __init__(
        self, critic: Critic, episodes: Sequence[Episode], situations: list[Tensor], batch: int
    ) -> None:
        super().__init__()
        self.critic, self.target = critic, deepcopy(critic).requires_grad_(False)
        self._batch = batch
        self._lengths = np.array([len(episode.frame) for episode in episodes])
        self._starts = self._lengths.cumsum() - self._lengths
        self._rewards = np.array([episode.info.success for episode in episodes])
        actions = torch.from_numpy(np.concatenate([episode.action for episode in episodes]))
        self.register_buffer("situation", torch.cat(situations), persistent=False)
        self.register_buffer("action", normalised(actions), persistent=False)

    def replay(self, random: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        """Sample episode indices and a step in each, equally from successes and failures."""
        groups = (np.flatnonzero(self._rewards == succeeded) for succeeded in (True, False))
        drawn = np.concatenate([random.choice(group, self._batch // 2) for group in groups])
        later = random.random(len(drawn)) > _FIRST_STEP_FRACTION
        return drawn, random.integers(self._lengths[drawn]) * later

    def forward(self, random: np.random.Generator) -> dict[str, Tensor]:
        drawn, steps = self.replay(random)
        rows, ends = self._starts[drawn] + steps, steps + _LOOKAHEAD >= self._lengths[drawn]
        seed, now = int(random.integers(2**31)), self.situation[rows]
        next_value, _ = self.target.best(self.situation[rows + _LOOKAHEAD * ~ends], seed)
        target = torch.where(
            now.new_tensor(ends).bool(),
            now.new_tensor(self._rewards[drawn]),
            _DISCOUNT * next_value.sigmoid(),
        )
        _, greedy = self.critic.best(now, seed)
        taken, untried = self.critic(now, torch.stack([self.action[rows], greedy], 1)).T
        # The greedy action is never executed, so penalise valuing it above the recorded action.
        ceiling = torch.minimum(taken, untried).detach().sigmoid()
        return {"td": log_loss(taken, target), "caution": log_loss(untried, ceiling)}

    @torch.no_grad()
    def after_step(self) -> None:
        for slow, fast in zip(self.target.parameters(), self.critic.parameters(), strict=True):
            slow.lerp_(fast, _TARGET_RATE)


@torch.no_grad()
def _situations(network: QNetwork, episode: Episode) -> Tensor:
    locator, skill = network.locator, network.skills([episode.info.skill])
    parts = []
    for frame in np.unique(episode.frame):
        image = decode_image(episode.images[HEAD_CAMERA][frame])
        state = torch.tensor(episode.state[episode.frame == frame])
        location = locator.find(locator.encode(image), skill)
        parts.append(network.features(location[torch.zeros(len(state)).long()], state))
    return torch.cat(parts)


def _first_step_values(
    network: QNetwork, rollouts: Sequence[Episode]
) -> tuple[list[float], list[bool]]:
    starts = torch.stack([_situations(network.cpu(), episode)[0] for episode in rollouts])
    logits, _ = network.critic.best(starts)
    return logits.sigmoid().tolist(), [episode.info.success for episode in rollouts]
