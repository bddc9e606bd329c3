"""RT-1's image tokens: a pretrained ResNet with FiLM on the instruction, then TokenLearner."""

import torch
from torch import Tensor, nn
from transformers import ResNetConfig, ResNetModel

from saycan_planner.policies.pick.vision import mlp
from saycan_planner.policies.rtx.config import Rt1Shape

_RESNET_WIDTHS = (64, 128, 256, 512)
_IMAGENET_MEAN, _IMAGENET_STD = (123.7, 116.3, 103.5), (58.4, 57.1, 57.4)
_OFFSET_GAIN = 6.0  # tanh saturates for offsets beyond a sixth of the image's half-width
_JITTER = 0.02


class Film(nn.Module):
    """A FiLM layer. It starts as the identity, which preserves pretrained features."""

    def __init__(self, embedding: int, channels: int) -> None:
        super().__init__()
        self.linear = nn.Linear(embedding, 2 * channels)
        nn.init.zeros_(self.linear.weight)
        nn.init.zeros_(self.linear.bias)

    def forward(self, maps: Tensor, instructions: Tensor) -> Tensor:
        gain, shift = self.linear(instructions)[..., None, None].chunk(2, dim=1)
        return torch.addcmul(shift, maps, 1 + gain)


class _FilmLayer(nn.Module):
    def __init__(self, inputs: int, outputs: int, size: int, embedding: int) -> None:
        super().__init__()
        self.convolution = nn.Conv2d(inputs, outputs, size, padding="same", bias=False)
        self.norm = nn.BatchNorm2d(outputs)
        self.film = Film(embedding, outputs)

    def forward(self, maps: Tensor, instructions: Tensor) -> Tensor:
        return torch.relu(self.film(self.norm(self.convolution(maps)), instructions))


class FilmEncoder(nn.Module):
    """A ResNet whose feature maps are conditioned on the instruction's embedding."""

    def __init__(self, shape: Rt1Shape) -> None:
        super().__init__()
        widths, embedding = [*_RESNET_WIDTHS[: shape.stages]], shape.embedding_size
        self._frozen = shape.frozen
        self.resnet = ResNetModel(
            ResNetConfig(hidden_sizes=widths, depths=[2] * len(widths), layer_type="basic")
        ).requires_grad_(not shape.frozen)
        film_widths = [] if shape.frozen else [width for width in widths for _ in range(2)]
        self.films = nn.ModuleList(Film(embedding, width) for width in film_widths)
        self.entry = _FilmLayer(widths[-1], shape.features, 1, embedding)
        self.blocks = nn.ModuleList(
            _FilmLayer(shape.features, shape.features, 3, embedding) for _ in range(shape.blocks)
        )

    def train(self, mode: bool = True) -> "FilmEncoder":
        super().train(mode)
        self.resnet.eval()  # a batch is a few short clips, too few for batch norm statistics
        return self

    def frozen_features(self, images: Tensor) -> Tensor:
        """Apply the ResNet if it is frozen. Channels come last, here and in `forward`."""
        if not self._frozen:
            return images
        maps: Tensor = self.resnet(_standardised(images)).last_hidden_state
        return maps.permute(0, 2, 3, 1).to(torch.bfloat16)

    def forward(self, views: Tensor, instructions: Tensor) -> Tensor:
        if self._frozen:
            maps = views.permute(0, 3, 1, 2)
            maps = maps if torch.is_autocast_enabled(maps.device.type) else maps.float()
        else:
            maps = self.resnet.embedder(_standardised(views))
            layers = (layer for stage in self.resnet.encoder.stages for layer in stage.layers)  # type: ignore[union-attr]
            for layer, film in zip(layers, self.films, strict=True):
                maps = film(layer(maps), instructions)
        maps = self.entry(maps, instructions)
        for block in self.blocks:
            maps = maps + block(maps, instructions)
        return maps.permute(0, 2, 3, 1)


def _standardised(images: Tensor) -> Tensor:
    images = images.float()
    images = (images - images.new_tensor(_IMAGENET_MEAN)) / images.new_tensor(_IMAGENET_STD)
    return images.permute(0, 3, 1, 2)


class TokenLearner(nn.Module):
    """Pools a feature map into tokens, and adds the attention centroids of all to each.

    Without the centroids, the transformer takes far longer to learn the offset from the hand to an
    object.
    """

    def __init__(self, shape: Rt1Shape) -> None:
        super().__init__()
        count = shape.tokens
        self.attention = mlp(shape.features, 32, count, layers=1)
        self.content = nn.Linear(shape.features, shape.width)
        self.layout = mlp(count * (count + 1), shape.width, shape.width, layers=1)

    def forward(self, maps: Tensor) -> Tensor:
        """From (frame, row, column, feature) to (frame, token, width)."""
        cells = maps.flatten(1, 2)
        weights = (2 * self.attention(cells).mT.float()).softmax(-1)
        content = self.content(weights.to(cells.dtype) @ cells)
        axes = (torch.linspace(-1, 1, size, device=maps.device) for size in maps.shape[1:3])
        # Half precision resolves only a few steps per pixel, which is too coarse for positions.
        with torch.autocast(maps.device.type, enabled=False):
            centroids = weights @ torch.cartesian_prod(*axes)
            first, second = torch.triu_indices(centroids.shape[1], centroids.shape[1], 1)
            offsets = (_OFFSET_GAIN * (centroids[:, first] - centroids[:, second])).tanh()
            if self.training:
                centroids = centroids + _JITTER * torch.randn_like(centroids[:, :1])
            layout = self.layout(torch.cat([3 * centroids, 2 * offsets], 1).flatten(1))
        tokens: Tensor = content + layout[:, None]
        return tokens
