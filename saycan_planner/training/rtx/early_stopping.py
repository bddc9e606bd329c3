"""Keeps the weights that did best on held-out episodes."""

import copy
from collections.abc import Callable
from typing import Generic, TypeVar

import torch
from torch import Tensor, nn

_CHECKS = 20  # in a run
_Network = TypeVar("_Network", bound=nn.Module)


class BestWeights(nn.Module, Generic[_Network]):
    """A module, so that a run's checkpoint holds it."""

    loss: Tensor
    steps_done: Tensor

    def __init__(self, network: _Network, steps: int) -> None:
        super().__init__()
        self.network = copy.deepcopy(network).requires_grad_(False)
        self._checked = {-(-steps * check // _CHECKS) for check in range(1, _CHECKS + 1)}
        self.register_buffer("loss", torch.tensor(torch.inf))
        self.register_buffer("steps_done", torch.tensor(0))

    @torch.no_grad()
    def after_step(self, network: _Network, held_out_loss: Callable[[], float]) -> None:
        """Now and then, and at the last step, take the weights unless they do worse."""
        if int(self.steps_done.add_(1)) in self._checked:
            network.eval()
            if (loss := held_out_loss()) <= self.loss:
                self.loss.fill_(loss)
                self.network.load_state_dict(network.state_dict())
            network.train()
