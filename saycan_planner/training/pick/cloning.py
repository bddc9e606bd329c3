"""The losses of behavior cloning: the paper's, and an auxiliary one for finding the object."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from saycan_planner.data.episodes import decode_image
from saycan_planner.language.devices import mixed_precision
from saycan_planner.policies.pick import spaces
from saycan_planner.policies.pick.network import PolicyNetwork
from saycan_planner.policies.pick.vision import (
    CELL,
    GraspEstimate,
    neighbourhood,
    peak_cells,
    resize_to_camera,
)
from saycan_planner.training.augmentation import augment_image
from saycan_planner.training.fitting import Objective
from saycan_planner.training.pick.views import View

_STEPS_PER_VIEW = 24
_IDLE_VIEW_WEIGHT = 0.25  # an image after a pick is nearly the same as the one before it
_SIGMA_CELLS = 0.5
_POINT_SCALE_M = 0.01


class CloningObjective(Objective):
    def __init__(self, network: PolicyNetwork, views: Sequence[View], batch: int) -> None:
        super().__init__()
        self.network, self._views, self._batch = network, views, batch
        self._rows = {skill: row for row, skill in enumerate(network.config.skills)}
        weights = np.array([1.0 if len(view.state) else _IDLE_VIEW_WEIGHT for view in views])
        self._probabilities = weights / weights.sum()

    def forward(self, random: np.random.Generator) -> dict[str, Tensor]:
        locator, skills = self.network.locator, self.network.skills(self.network.config.skills)
        drawn = random.choice(len(self._views), self._batch, p=self._probabilities)
        views = [self._views[index] for index in drawn]
        images, shifts, grasps = (part.to(skills.device) for part in self._augment(views, random))
        with mixed_precision(images.device):
            features = locator.encoder(images).float()
        heat = locator.heat_maps(features, skills)
        pairs, true_cells, truth = grasps[:, :2].long(), grasps[:, 2:4], grasps[:, 4:]
        own_pairs = torch.tensor([[i, self._rows[v.skill]] for i, v in enumerate(views)]).to(pairs)
        # First the labelled grasps, then the highest-scoring cell for each view's own skill.
        cells = torch.cat(
            [
                _best_neighbours(heat, pairs, true_cells),
                peak_cells(heat[own_pairs[:, 0], own_pairs[:, 1]]),
            ]
        )
        all_pairs = torch.cat([pairs, own_pairs])
        found = locator.locate(features, skills, heat, torch.cat([all_pairs, cells], 1), shifts)
        # Among objects with the same name, the demonstrator picked the first.
        attended = (all_pairs == own_pairs[:, None]).all(-1).int().argmax(1)
        return {
            "finding": self._localisation_loss(heat, pairs, true_cells, views),
            **_grasp_losses(found, truth),
            **self._action_losses(found[attended], views, random),
        }

    def _augment(
        self, views: list[View], random: np.random.Generator
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Return augmented images, their shifts, and a table with one row for each grasp.

        A row is: image index, skill index, row and column in cells, x, y, z and yaw.
        """
        camera = self.network.config.robot.camera
        images, shifts, grasps = [], [], []
        for index, view in enumerate(views):
            points = np.reshape([(g.x, g.y, g.z) for g in view.grasps], (-1, 3))
            pixels = camera.pixels_of(points)
            image, shift = augment_image(
                resize_to_camera(decode_image(view.image), camera), pixels, random
            )
            images.append(image)
            shifts.append(shift)
            for g, (column, row) in zip(view.grasps, (pixels + shift + 0.5) / CELL, strict=True):
                grasps.append((index, self._rows[g.skill], row, column, g.x, g.y, g.z, g.yaw))
        table = torch.tensor(np.reshape(grasps, (-1, 8))).float()
        return torch.from_numpy(np.stack(images)), torch.tensor(np.array(shifts)).float(), table

    def _localisation_loss(
        self, heat: Tensor, pairs: Tensor, true_cells: Tensor, views: list[View]
    ) -> Tensor:
        """Cross-entropy over the cells and one more choice, "absent", whose logit is 0."""
        cells = neighbourhood(true_cells.long(), heat)
        gaps = (cells + 0.5 - true_cells[:, None]).square().sum(-1)
        soft_targets = (-gaps / (2 * _SIGMA_CELLS**2)).softmax(1)
        logits = (
            heat[pairs[:, :1], pairs[:, 1:], cells[..., 0], cells[..., 1]] * soft_targets
        ).sum(1)
        index, blank = tuple(pairs.T), heat.new_zeros(heat.shape[:2])
        counts = blank.index_put(index, torch.ones_like(logits), accumulate=True)
        wanted = blank.index_put(index, logits, accumulate=True) / counts.clamp(min=1)
        losses = functional.softplus(heat.flatten(2).logsumexp(2)) - wanted
        known = (counts > 0) | torch.tensor([[view.complete] for view in views]).to(heat.device)
        return 4 * _masked_mean(losses, known)

    def _action_losses(
        self, location: GraspEstimate, views: list[View], random: np.random.Generator
    ) -> dict[str, Tensor]:
        rows, states, labels = [], [], []
        for row, view in enumerate(views):
            if count := len(view.state):
                # The first step decides whether to try at all, so it is always sampled.
                steps = [0, *random.integers(count, size=min(4 * count, _STEPS_PER_VIEW) - 1)]
                rows += [row] * len(steps)
                states += list(view.state[steps])
                labels += list(view.label[steps])
        state, label = (
            location.point.new_tensor(np.reshape(table, (-1, len(names))))
            for table, names in ((states, spaces.STATE_NAMES), (labels, spaces.ACTION_NAMES))
        )
        outputs = self.network.outputs(location[state.new_tensor(rows).long()], state)
        squares = (outputs - label / self.network.action_scale).square()
        entropies = functional.binary_cross_entropy_with_logits(outputs, label, reduction="none")
        continues, drives = label[:, spaces.TERMINATE] < 0.5, label[:, spaces.DRIVE] > 0.5
        return {
            "end_effector": _masked_mean(squares[:, spaces.ARM].sum(1), continues & ~drives),
            "base": _masked_mean(squares[:, spaces.BASE].sum(1), drives),
            "gripper": _masked_mean(entropies[:, spaces.CLOSE], continues),
            "drive": _masked_mean(entropies[:, spaces.DRIVE], continues),
            "terminate": _masked_mean(entropies[:, spaces.TERMINATE], torch.ones_like(continues)),
        }


def _best_neighbours(heat: Tensor, pairs: Tensor, true_cells: Tensor) -> Tensor:
    """Return the highest-scoring cell next to each true one, where the policy would attend."""
    cells = neighbourhood(true_cells.long(), heat)
    best = heat[pairs[:, :1], pairs[:, 1:], cells[..., 0], cells[..., 1]].argmax(1)
    return cells[torch.arange(len(cells)), best]


def _grasp_losses(found: GraspEstimate, truth: Tensor) -> dict[str, Tensor]:
    count, doubled = len(truth), 2 * truth[:, 3]
    point_errors = (found.point[:count] - truth[:, :3]) / _POINT_SCALE_M
    axis_errors = found.axis[:count] - torch.stack([doubled.cos(), doubled.sin()], -1)
    return {
        "grasp_point": point_errors.abs().sum() / max(3 * count, 1),
        "grasp_yaw": 3 * axis_errors.abs().sum() / max(count, 1),
    }


def _masked_mean(values: Tensor, mask: Tensor) -> Tensor:
    return (values * mask).sum() / mask.sum().clamp(min=1)
