"""Estimate where to grasp a skill's object, from an image and the skill's sentence embedding."""

from dataclasses import dataclass

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from saycan_planner.policies.pick.checkpoints import Backbone
from saycan_planner.robot.embodiment import CameraModel
from saycan_planner.robot.signals import Pixels

CELL = 8  # pixels along the side of one cell of the feature map
_NEIGHBOUR_OFFSETS = torch.cartesian_prod(torch.arange(-1, 2), torch.arange(-1, 2))
_HEIGHT_SCALE_M = 0.1
_PRIOR_LOGIT = -7.0  # so that training starts with "absent" about as likely as "somewhere"


def resize_to_camera(image: Pixels, camera: CameraModel) -> Pixels:
    """Resize an image to the size of the camera that a network was trained with."""
    shrinks = image.shape[1] > camera.width
    method = cv2.INTER_AREA if shrinks else cv2.INTER_LINEAR
    return np.asarray(cv2.resize(image, (camera.width, camera.height), interpolation=method))


def _convolution(inputs: int, outputs: int, size: int = 3, stride: int = 1) -> nn.Module:
    padding = (size - stride + 1) // 2
    layer = nn.Conv2d(inputs, outputs, size, stride, padding, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs))


class _Block(nn.Module):
    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        stride = 1 if inputs == outputs else 2
        self.first = _convolution(inputs, outputs, stride=stride)
        self.second = _convolution(outputs, outputs)
        self.skip = nn.Identity() if stride == 1 else _convolution(inputs, outputs, 1, stride)

    def forward(self, inputs: Tensor) -> Tensor:
        return torch.relu_(self.second(self.first(inputs).relu_()) + self.skip(inputs))


class Encoder(nn.Module):
    """A CNN with a feature pyramid. It does not read the skill, so one pass serves all."""

    def __init__(self, trunk: Backbone) -> None:
        super().__init__()
        first = trunk.widths[0]
        self.stem = (
            nn.Sequential(_convolution(3, first, 4, 4), nn.ReLU(inplace=True))
            if trunk.stem == "patches"
            else nn.Sequential(_convolution(3, first, 7, 2), nn.ReLU(), nn.MaxPool2d(3, 2, 1))
        )
        self.stages = nn.ModuleList(
            nn.Sequential(*(_Block(width if index else before, width) for index in range(blocks)))
            for before, width, blocks in zip(
                (first, *trunk.widths), trunk.widths, trunk.blocks, strict=False
            )
        )
        self.laterals = nn.ModuleList(nn.Conv2d(w, trunk.features, 1) for w in trunk.widths[1:])
        self.blend = _convolution(trunk.features, trunk.features)

    def forward(self, images: Tensor) -> Tensor:
        """From bytes (image, row, column, colour) to features (image, row, column, feature)."""
        maps = [self.stem(images.permute(0, 3, 1, 2).float().mul_(1 / 64).sub_(2))]
        for stage in self.stages:
            maps.append(stage(maps[-1]))
        *finer, merged = (side(level) for side, level in zip(self.laterals, maps[2:], strict=True))
        for level in reversed(finer):
            merged = level + functional.interpolate(merged, level.shape[2:])
        features: Tensor = self.blend(merged).relu_()
        return features.permute(0, 2, 3, 1)


@dataclass(frozen=True)
class GraspEstimate:
    """Predicted grasps, with one row for each pair of an image and a skill."""

    presence: Tensor  # the logit that the image shows the object
    point: Tensor  # x, y, z of the grasp, in metres in the base frame
    axis: Tensor  # cosine and sine of twice its yaw, since a half turn gives the same grasp

    def __getitem__(self, rows: Tensor) -> "GraspEstimate":
        return GraspEstimate(self.presence[rows], self.point[rows], self.axis[rows])


class Locator(nn.Module):
    """Predicts a grasp: FiLM gives a heat map, and a head attends to the cells at its peak."""

    rotation: Tensor
    origin: Tensor

    def __init__(self, trunk: Backbone, embedding: int, camera: CameraModel, height: float) -> None:
        super().__init__()
        self._camera, self._default_height = camera, height
        self.encoder = Encoder(trunk)
        self.film = nn.Linear(embedding, 2 * trunk.features)
        self.match = nn.Parameter(torch.randn(trunk.features) * 0.3)
        self.grasp = mlp(trunk.features + 2, 128, 5)
        self.register_buffer("rotation", torch.tensor(camera.rotation), persistent=False)
        self.register_buffer("origin", torch.tensor(camera.position), persistent=False)

    def encode(self, image: Pixels) -> Tensor:
        """Return the features (1, row, column, feature) of one RGB image of any size."""
        features: Tensor = self.encoder(
            torch.from_numpy(resize_to_camera(image, self._camera))[None]
        )
        return features

    def heat_maps(self, features: Tensor, skills: Tensor) -> Tensor:
        """Return logits (image, skill, row, column): FiLM and a 1x1 convolution, fused."""
        gain, shift = self.film(skills).chunk(2, dim=-1)
        logits = torch.einsum("bhwc,sc->bshw", features, gain * self.match)
        return logits + (shift @ self.match + _PRIOR_LOGIT)[:, None, None]

    def locate(
        self, features: Tensor, skills: Tensor, heat: Tensor, cells: Tensor, shifts: Tensor
    ) -> GraspEstimate:
        """Estimate a grasp around each row of `cells`: image, skill, row and column indices.

        `shifts` are the pixels by which augmentation has moved each image.
        """
        image, skill = cells[:, :1], cells[:, 1:2]
        row, column = neighbourhood(cells[:, 2:], heat).unbind(-1)
        gain, shift = self.film(skills)[skill].chunk(2, dim=-1)
        local = features[image, row, column] * (1 + gain) + shift
        pixels = (torch.stack([column, row], -1) + 0.5) * CELL - 0.5 - shifts[image]
        slopes = (pixels - pixels.new_tensor(self._camera.centre)) / self._camera.focal
        outputs = self.grasp(torch.cat([local, 4 * slopes], -1))
        weights = heat[image, skill, row, column].softmax(1)[..., None]
        slope = (weights * (slopes + outputs[..., :2] * CELL / self._camera.focal)).sum(1)
        height, axis = (weights * outputs[..., 2:]).sum(1).split([1, 2], dim=-1)
        point = self._point_on_ray(slope, self._default_height + height * _HEIGHT_SCALE_M)
        presence = heat.flatten(2).logsumexp(2)[cells[:, 0], cells[:, 1]]
        return GraspEstimate(presence, point, axis)

    def find(self, features: Tensor, skills: Tensor) -> GraspEstimate:
        """Estimate a grasp at the peak of each skill's heat map, in one image."""
        heat = self.heat_maps(features, skills)
        skill = torch.arange(len(skills), device=heat.device)
        cells = torch.column_stack([skill * 0, skill, peak_cells(heat[0])])
        return self.locate(features, skills, heat, cells, heat.new_zeros(1, 2))

    def _point_on_ray(self, slope: Tensor, height: Tensor) -> Tensor:
        ray = functional.pad(slope, (0, 1), value=1.0) @ self.rotation.T
        # A ray near the horizon would put the point arbitrarily far away.
        return self.origin + ray * (height - self.origin[2]) / ray[:, 2:].clamp(max=-0.1)


def peak_cells(heat: Tensor) -> Tensor:
    """Return the row and column (..., 2) of the maximum of each heat map."""
    return torch.stack(torch.unravel_index(heat.flatten(-2).argmax(-1), heat.shape[-2:]), -1)


def neighbourhood(cells: Tensor, heat: Tensor) -> Tensor:
    """Return the 3x3 cells (N, 9, 2) around each of `cells`, clamped to the heat map."""
    last = cells.new_tensor(heat.shape[-2:]) - 1
    return (cells[:, None] + _NEIGHBOUR_OFFSETS.to(cells.device)).clamp(min=0).minimum(last)


def mlp(inputs: int, width: int, outputs: int, layers: int = 2) -> nn.Sequential:
    """Build a perceptron with `layers` hidden SiLU layers of size `width`."""
    hidden = [nn.Linear(width if index else inputs, width) for index in range(layers)]
    return nn.Sequential(
        *(part for layer in hidden for part in (layer, nn.SiLU())), nn.Linear(width, outputs)
    )
