"""CLIPort's two streams, and Transporter's pick and place maps.

A spatial stream reads the overhead image. A semantic stream brings in the patch features of a
frozen image-text model, and a name's embedding gates both at every scale.
"""

from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional

YAWS = 12  # of the hand, over half a turn
_WIDTHS = (12, 24, 40, 64)  # at strides 1, 2, 4 and 8
_EMBEDDING, _SEMANTIC, _WORDS, _KEYS = 768, 24, 64, 3
_KERNEL = 9  # cells; a little more than a block
_HEIGHT_M = 0.03


def _layer(inputs: int, outputs: int, stride: int = 1, dilation: int = 1) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, 3, stride, dilation, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU())


def _correlation(maps: Tensor, kernels: Tensor) -> Tensor:
    """Correlate each image with its own kernel. On a CPU, this beats a grouped convolution."""
    padded = functional.pad(maps, [_KERNEL // 2] * 4)
    size = padded.shape[2:]
    spectrum = (torch.fft.rfft2(padded) * torch.fft.rfft2(kernels, size).conj()).sum(1)
    products: Tensor = torch.fft.irfft2(spectrum, size)
    return products[:, : maps.shape[2], : maps.shape[3]]


class _Decoder(nn.Module):
    """From the streams' maps, coarsest last, and a name to maps of the image's size."""

    def __init__(self, outputs: int) -> None:
        super().__init__()
        inputs = [*_WIDTHS[:-1], _WIDTHS[-1] + _SEMANTIC]
        self.gates = nn.ModuleList(nn.Linear(_WORDS, 2 * each) for each in inputs)
        self.layers = nn.ModuleList(map(_layer, inputs, _WIDTHS))
        self.context = _layer(_WIDTHS[-1], _WIDTHS[-1], dilation=2)
        self.narrowing = nn.ModuleList(
            nn.Conv2d(coarse, fine, 1) for fine, coarse in pairwise(_WIDTHS)
        )
        self.head = nn.Conv2d(_WIDTHS[0], outputs, 1)

    def forward(self, maps: list[Tensor], words: Tensor) -> Tensor:
        def gated(level: int) -> Tensor:
            gain, shift = self.gates[level](words)[..., None, None].chunk(2, dim=1)
            return torch.addcmul(shift, maps[level], 1 + gain).relu()

        features = self.layers[-1](gated(-1))
        features = features + self.context(features)
        for level in reversed(range(len(_WIDTHS) - 1)):
            size = maps[level].shape[2:]
            coarse = functional.interpolate(self.narrowing[level](features), size, mode="bilinear")
            features = self.layers[level](gated(level) + coarse)
        logits: Tensor = self.head(features)
        return logits


class CliportNetwork(nn.Module):
    word_mean: Tensor
    word_spread: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("word_mean", torch.zeros(_EMBEDDING))
        self.register_buffer("word_spread", torch.ones(()))
        self.words = nn.Linear(_EMBEDDING, _WORDS)
        self.semantic = nn.Sequential(nn.LayerNorm(_EMBEDDING), nn.Linear(_EMBEDDING, _SEMANTIC))
        self.colours = nn.Sequential(nn.Conv2d(6, 16, 1), nn.ReLU(), _layer(16, _WIDTHS[0]))
        self.spatial = nn.ModuleList(
            nn.Sequential(_layer(fine, coarse, stride=2), _layer(coarse, coarse))
            for fine, coarse in pairwise(_WIDTHS)
        )
        self.attention, self.key = _Decoder(YAWS), _Decoder(_KEYS)
        self.query = nn.Conv2d(_WIDTHS[0], _KEYS, 1)

    def standardise_on(self, embeddings: Tensor) -> None:
        """Fit the standardisation of names, whose embeddings are much alike."""
        self.word_mean.copy_(embeddings.mean(0))
        self.word_spread.copy_((embeddings - embeddings.mean(0)).square().mean().sqrt())

    def streams(self, colours: Tensor, heights: Tensor, patches: Tensor) -> list[Tensor]:
        """Encode bytes (B, H, W, 3), metres (B, H, W) and features (B, 14, 14, 768)."""
        axes = (torch.linspace(-1, 1, size) for size in heights.shape[1:])
        positions = torch.stack(torch.meshgrid(*axes, indexing="ij"), -1).to(heights)
        channels = (
            colours / 64 - 2,
            heights[..., None] / _HEIGHT_M,
            positions.expand(len(heights), -1, -1, -1),
        )
        maps = [self.colours(torch.cat(channels, -1).permute(0, 3, 1, 2))]
        for stage in self.spatial:
            maps.append(stage(maps[-1]))
        semantic = self.semantic(patches.float()).permute(0, 3, 1, 2)
        semantic = functional.interpolate(semantic, maps[-1].shape[2:], mode="bilinear")
        return [*maps[:-1], torch.cat([maps[-1], semantic], 1)]

    def pick_logits(self, maps: list[Tensor], names: Tensor) -> Tensor:
        """Return (B, YAWS, H, W) for the embeddings (B, 768) of the objects to pick."""
        logits: Tensor = self.attention(maps, self._words(names))
        return logits

    def place_logits(
        self, maps: list[Tensor], names: Tensor, picks: list[tuple[int, int] | None]
    ) -> Tensor:
        """Return (B, H, W): the crop around each picked cell, correlated with the key's map.

        A pick is None for a load that is already in the hand.
        """
        queries = functional.pad(self.query(maps[0]), [_KERNEL // 2] * 4)
        kernels = [
            query[:, pick[0] : pick[0] + _KERNEL, pick[1] : pick[1] + _KERNEL]
            if pick
            else query.new_zeros(_KEYS, _KERNEL, _KERNEL)
            for query, pick in zip(queries, picks, strict=True)
        ]
        keys = self.key(maps, self._words(names)).float()
        return keys[:, 0] + _correlation(keys, torch.stack(kernels).float() / _KERNEL**2)

    def _words(self, embeddings: Tensor) -> Tensor:
        words: Tensor = self.words((embeddings - self.word_mean) / self.word_spread)
        return words
