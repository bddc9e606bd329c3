"""RT-1: a decoder-only transformer over the tokens of the last few images."""

from collections import deque
from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel

from saycan_planner.language.sentences import sentence_encoder
from saycan_planner.policies.rtx.config import Rt1Shape
from saycan_planner.policies.rtx.encoder import FilmEncoder, TokenLearner
from saycan_planner.policies.rtx.network import Actor, TokenNetwork, median_bins, resized
from saycan_planner.policies.rtx.tokens import BINS, ActionTokens
from saycan_planner.robot.actions import DIMENSIONS
from saycan_planner.robot.signals import Pixels

_ACTION_DIMS = len(DIMENSIONS)
_EMBED_BATCH = 256


class Rt1Network(TokenNetwork):
    """RT-1-X: a FiLM encoder, TokenLearner and a causal transformer."""

    instruction_mean: Tensor
    instruction_spread: Tensor

    def __init__(self, shape: Rt1Shape) -> None:
        super().__init__()
        self.shape, width = shape, shape.width
        self.register_buffer("instruction_mean", torch.zeros(shape.embedding_size))
        self.register_buffer("instruction_spread", torch.ones(()))
        self.encoder, self.token_learner = FilmEncoder(shape), TokenLearner(shape)
        self.places = nn.Parameter(0.3 * torch.randn(shape.tokens + _ACTION_DIMS, width))
        self.times = nn.Parameter(0.3 * torch.randn(shape.history, 1, width))
        self.layers = nn.ModuleList(
            nn.TransformerEncoderLayer(
                width, shape.heads, 4 * width, 0.0, "gelu", batch_first=True, norm_first=True
            )
            for _ in range(shape.layers)
        )
        self.norm = nn.LayerNorm(width)
        self.heads = nn.Parameter(torch.zeros(_ACTION_DIMS, width, BINS))

    def embeddings(self, instructions: Sequence[str]) -> Tensor:
        """Return the sentence embeddings (instruction, embedding_size)."""
        encoder = sentence_encoder(self.shape.sentence_model)
        starts = range(0, len(instructions), _EMBED_BATCH)
        return torch.cat([encoder.embed(instructions[n : n + _EMBED_BATCH]) for n in starts])

    def standardise_on(self, embeddings: Tensor) -> None:
        """Fit the standardisation of embeddings, which one changed word barely moves."""
        self.instruction_mean.copy_(embeddings.mean(0))
        spread = (embeddings - embeddings.mean(0)).square().mean().sqrt()
        self.instruction_spread.copy_(spread.clamp(min=0.01) * 3)

    def frozen_features(self, images: Sequence[Pixels]) -> Tensor:
        return self.encoder.frozen_features(resized(images, self.shape.image).to(self.heads.device))

    def frame_tokens(self, views: Tensor, embeddings: Tensor) -> Tensor:
        """Return tokens (frame, token, width). Frames are independent, so these can be cached."""
        instructions = (embeddings - self.instruction_mean) / self.instruction_spread
        tokens: Tensor = self.token_learner(self.encoder(views, instructions))
        return tokens

    def logits(self, frames: Tensor) -> Tensor:
        """Map (clip, step, token, width) to logits (clip, step, dimension, bin)."""
        return torch.einsum("csdw,dwb->csdb", self.states(frames), self.heads)

    def states(self, frames: Tensor) -> Tensor:
        """Return the last layer's states (clip, step, dimension, width) of the action queries.

        As in RT-1, earlier actions are not fed back into the positions of the action tokens.
        """
        steps = frames.shape[1]
        queries = frames.mean(2, keepdim=True).expand(-1, -1, _ACTION_DIMS, -1)
        states = (torch.cat([frames, queries], 2) + self.places + self.times[:steps]).flatten(1, 2)
        mask = nn.Transformer.generate_square_subsequent_mask(states.shape[1], states.device)
        with sdpa_kernel(SDPBackend.MATH):  # the fused kernel trains slower on so few tokens
            for layer in self.layers:
                states = layer(states, mask, is_causal=True)
        last: Tensor = self.norm(states.unflatten(1, (steps, -1))[:, :, -_ACTION_DIMS:])
        return last

    def actor(self, instruction: str) -> Actor:
        embedding = self.embeddings([instruction]).to(self.heads.device)
        history: deque[Tensor] = deque(maxlen=self.shape.history)

        @torch.inference_mode()
        def act(image: Pixels) -> ActionTokens:
            history.append(self.frame_tokens(self.frozen_features([image]), embedding))
            return median_bins(self.logits(torch.stack([*history], 1))[0, -1])

        return act
