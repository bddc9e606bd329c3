"""Frozen sentence embeddings of skills."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from saycan_planner.policies.pick.checkpoints import ModelConfig


class SkillEmbeddings(nn.Module):
    """Stores the trained skills' embeddings, so the sentence model loads only for other text."""

    table: Tensor

    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        self._model = config.sentence_model
        self._rows = {text.lower(): row for row, text in enumerate(config.skills)}
        self.register_buffer("table", torch.zeros(len(config.skills), config.embedding_size))

    def forward(self, texts: Sequence[str]) -> Tensor:
        """Return embeddings (text, size), standardised over the trained skills.

        Without that they would be nearly equal, since the texts differ in only a word or two.
        """
        rows = torch.stack([self._embedding(text.lower()) for text in texts])
        if len(self.table) == 1:
            return rows
        mean = self.table.mean(0)
        return (rows - mean) / (self.table - mean).square().mean().sqrt().clamp(min=1e-3) / 2

    def _embedding(self, text: str) -> Tensor:
        if text in self._rows:
            return self.table[self._rows[text]]
        from saycan_planner.language.sentences import sentence_encoder

        return sentence_encoder(self._model).embed([text])[0].to(self.table)
