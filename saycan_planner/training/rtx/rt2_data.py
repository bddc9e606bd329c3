"""What RT-2-X learns from, as the output of its frozen layers: steps, and visual questions."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from saycan_planner.data.questions import VisualQuestion
from saycan_planner.policies.rtx.rt2 import ActionPrompt, Rt2Network
from saycan_planner.training.rtx.frame_store import FrameStore, is_held_out


@dataclass(frozen=True, eq=False)
class Steps:
    """One data set, as the model's own image encoder and the vision adapter see it."""

    store: FrameStore
    adapter_views: Tensor
    states: Tensor  # the adapter's, for each step

    @classmethod
    def of(cls, network: Rt2Network, store: FrameStore, adapters: FrameStore) -> "Steps":
        embeddings = network.adapter.embeddings(store.instructions)
        episodes = adapters.views[0].split(np.diff(store.starts).tolist())
        states = (
            network.adapter_states(views, embedding.expand(len(views), -1)).cpu()
            for views, embedding in zip(episodes, embeddings, strict=True)
        )
        return cls(store, adapters.views[0], torch.cat([*states]))

    def prompt(self, network: Rt2Network, step: int) -> ActionPrompt:
        instruction = self.store.instructions[self.store.episode_at(step)]
        return ActionPrompt(
            self.store.views[0, step], instruction, network.queries(self.states[step])
        )


class Questions:
    """Every tenth image is held out, with all questions about it."""

    @torch.no_grad()
    def __init__(self, network: Rt2Network, rows: Sequence[VisualQuestion]) -> None:
        by_image = {row.image: row for row in rows}
        views = {path: network.frozen_features([row.pixels()])[0] for path, row in by_image.items()}
        held_out = dict(zip(by_image, is_held_out(len(by_image)), strict=True))
        self.rows, self._views = rows, [views[row.image] for row in rows]
        self.held_out = np.flatnonzero([held_out[row.image] for row in rows])
        self.trained = np.setdiff1d(range(len(rows)), self.held_out)

    def logits(self, network: Rt2Network, numbers: Sequence[int]) -> list[tuple[Tensor, Tensor]]:
        """Return `Rt2Network.answer_logits` of the questions with these numbers."""
        rows = [self.rows[n] for n in numbers]
        views = torch.stack([self._views[n] for n in numbers])
        return network.answer_logits(views, [r.question for r in rows], [r.answer for r in rows])
