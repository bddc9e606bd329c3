"""The Q-function Q(image, skill, action), based on MT-Opt, and its maximum over actions."""

import torch
from torch import Tensor, nn

from saycan_planner.policies.pick import spaces
from saycan_planner.policies.pick.checkpoints import ModelConfig
from saycan_planner.policies.pick.network import SITUATION_SIZE, VisualNetwork
from saycan_planner.policies.pick.vision import mlp

_WIDTH = 64
_ROUNDS, _SAMPLES, _ELITES = 2, 32, 5


def normalised(action: Tensor) -> Tensor:
    """Scale actions from their limits to [-1, 1]."""
    low, high = action.new_tensor(spaces.LOWEST_ACTION), action.new_tensor(spaces.HIGHEST_ACTION)
    return 2 * (action - low) / (high - low) - 1


class Critic(nn.Module):
    """The Q head. It embeds the state features once, and adds each action's embedding."""

    def __init__(self) -> None:
        super().__init__()
        self.situation = mlp(SITUATION_SIZE, 2 * _WIDTH, _WIDTH)
        self.action = nn.Linear(len(spaces.ACTION_NAMES), _WIDTH)
        self.head = nn.Sequential(nn.SiLU(), mlp(_WIDTH, _WIDTH // 2, 1, layers=1))

    def forward(self, situation: Tensor, actions: Tensor) -> Tensor:
        """Return Q logits (B, N) for features (B, SITUATION_SIZE) and normalised actions.

        `actions` has the shape (B, N, len(ACTION_NAMES)).
        """
        return self._logits(self.situation(situation), actions)

    @torch.no_grad()
    def best(self, situation: Tensor, seed: int = 0) -> tuple[Tensor, Tensor]:
        """Maximise Q by the cross-entropy method. Return logits (B,) and normalised actions.

        All rows share the random samples, so no result depends on the rest of the batch.
        """
        size = (_ROUNDS, _SAMPLES, len(spaces.ACTION_NAMES))
        noise = torch.randn(size, generator=torch.Generator().manual_seed(seed)).to(situation)
        embedded = self.situation(situation)
        mean = situation.new_zeros(len(situation), 1, size[-1])
        std, elites = mean + 0.6, mean[:, :0]
        for round_noise in noise:
            actions = torch.cat([(mean + std * round_noise).clamp(-1, 1), elites], 1)
            actions[..., spaces.SWITCHES] = actions[..., spaces.SWITCHES].sign()
            logits, ranks = self._logits(embedded, actions).topk(_ELITES)
            elites = actions.take_along_dim(ranks[..., None], 1)
            std, mean = torch.std_mean(elites, 1, keepdim=True)
        return logits[:, 0], elites[:, 0]

    def _logits(self, embedded: Tensor, actions: Tensor) -> Tensor:
        logits: Tensor = self.head(embedded[:, None] + self.action(actions))
        return logits[..., 0]


class QNetwork(VisualNetwork):
    """The value function: the pick policy's visual layers, followed by a critic."""

    def __init__(self, config: ModelConfig) -> None:
        super().__init__(config)
        self.critic = Critic()
