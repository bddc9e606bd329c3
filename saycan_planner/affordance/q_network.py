"""Q(image, skill, action) after MT-Opt, and its maximum over actions."""

import torch
from torch import Tensor, nn

from saycan_planner.policies.pick import spaces
from saycan_planner.policies.pick.checkpoints import ModelConfig
from saycan_planner.policies.pick.network import SITUATION_SIZE, VisualNetwork
from saycan_planner.policies.pick.vision import mlp

_WIDTH = 64
_ROUNDS, _SAMPLES, _ELITES = 2, 32, 5


def normalised(action: Tensor) -> Tensor:
    """From -1 to 1."""
    low, high = action.new_tensor(spaces.LOWEST_ACTION), action.new_tensor(spaces.HIGHEST_ACTION)
    return 2 * (action - low) / (high - low) - 1


class Critic(nn.Module):
    """The situation is digested once, and each action is then added to it."""

    def __init__(self) -> None:
        super().__init__()
        self.situation = mlp(SITUATION_SIZE, 2 * _WIDTH, _WIDTH)
        self.action = nn.Linear(len(spaces.ACTION_NAMES), _WIDTH)
        self.head = nn.Sequential(nn.SiLU(), mlp(_WIDTH, _WIDTH // 2, 1, layers=1))

    def forward(self, situation: Tensor, actions: Tensor) -> Tensor:
        """The logit of Q for each situation, and each of its normalised actions."""
        return self._logits(self.situation(situation), actions)

    @torch.no_grad()
    def best(self, situation: Tensor, seed: int = 0) -> tuple[Tensor, Tensor]:
        """The highest logit that the cross-entropy method finds, and its action.

        All situations share the random draws, so no answer depends on what else is asked.
        """
        size = (_ROUNDS, _SAMPLES, len(spaces.ACTION_NAMES))
        draws = torch.randn(size, generator=torch.Generator().manual_seed(seed)).to(situation)
        digested = self.situation(situation)
        mean = situation.new_zeros(len(situation), 1, size[-1])
        spread, elites = mean + 0.6, mean[:, :0]
        for draw in draws:
            actions = torch.cat([(mean + spread * draw).clamp(-1, 1), elites], 1)
            actions[..., spaces.SWITCHES] = actions[..., spaces.SWITCHES].sign()
            logits, ranks = self._logits(digested, actions).topk(_ELITES)
            elites = actions.take_along_dim(ranks[..., None], 1)
            spread, mean = torch.std_mean(elites, 1, keepdim=True)
        return logits[:, 0], elites[:, 0]

    def _logits(self, digested: Tensor, actions: Tensor) -> Tensor:
        logits: Tensor = self.head(digested[:, None] + self.action(actions))
        return logits[..., 0]


class QNetwork(VisualNetwork):
    def __init__(self, config: ModelConfig) -> None:
        super().__init__(config)
        self.critic = Critic()
