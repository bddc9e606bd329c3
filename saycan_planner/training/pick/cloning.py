"""The losses of behavior cloning: the paper's, and an auxiliary one for finding the object."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from saycan_planner.data.episodes import decode_image
from saycan_planner.language.network import choose_precision
from saycan_planner.policies.pick import spaces
from saycan_planner.policies.pick.network import PolicyNetwork
from saycan_planner.policies.pick.vision import (
    CELL,
    GraspEstimate,
    neighbourhood,
    peak_cells,
    resize_to_camera,
)
from saycan_planner.training.augmentation import augmented
from saycan_planner.training.fitting import Objective
from saycan_planner.training.pick.views import View

_STEPS_A_VIEW = 24
_IDLE_VIEW_WEIGHT = 0.25  # an image after a pick nearly repeats the one before it
_SPREAD_CELLS = 0.5
_POINT_SCALE_M = 0.01


class CloningObjective(Objective):
    def __init__(self, network: PolicyNetwork, views: Sequence[View], batch: int) -> None:
        super().__init__()
        self.network, self._views, self._batch = network, views, batch
        self._rows = {skill: row for row, skill in enumerate(network.config.skills)}
        weights = np.array([1.0 if len(view.state) else _IDLE_VIEW_WEIGHT for view in views])
        self._shares = weights / weights.sum()

    def forward(self, random: np.random.Generator) -> dict[str, Tensor]:
        locator, skills = self.network.locator, self.network.skills(self.network.config.skills)
        drawn = random.choice(len(self._views), self._batch, p=self._shares)
        views = [self._views[index] for index in drawn]
        images, shifts, grasps = (part.to(skills.device) for part in self._augment(views, random))
        reduced = choose_precision("auto", images.device) == torch.bfloat16
        with torch.autocast(images.device.type, torch.bfloat16, enabled=reduced):
            features = locator.encoder(images).float()
        heat = locator.heat(features, skills)
        pairs, spots, truth = grasps[:, :2].long(), grasps[:, 2:4], grasps[:, 4:]
        own = torch.tensor([[i, self._rows[v.skill]] for i, v in enumerate(views)]).to(pairs)
        # First the labelled grasps, then the hottest cell for each view's own skill.
        cells = torch.cat([_near(heat, pairs, spots), peak_cells(heat[own[:, 0], own[:, 1]])])
        every = torch.cat([pairs, own])
        found = locator.locate(features, skills, heat, torch.cat([every, cells], 1), shifts)
        # Among namesakes, the demonstrator went for the first.
        attended = (every == own[:, None]).all(-1).int().argmax(1)
        return {
            "finding": self._finding(heat, pairs, spots, views),
            **_grasp_losses(found, truth),
            **self._action_losses(found[attended], views, random),
        }

    def _augment(
        self, views: list[View], random: np.random.Generator
    ) -> tuple[Tensor, Tensor, Tensor]:
        """A grasp's row is its image, skill, row and column in cells, position and yaw."""
        camera = self.network.config.robot.camera
        images, shifts, grasps = [], [], []
        for index, view in enumerate(views):
            points = np.reshape([(g.x, g.y, g.z) for g in view.grasps], (-1, 3))
            pixels = camera.pixels_of(points)
            image, shift = augmented(
                resize_to_camera(decode_image(view.image), camera), pixels, random
            )
            images.append(image)
            shifts.append(shift)
            for g, (column, row) in zip(view.grasps, (pixels + shift + 0.5) / CELL, strict=True):
                grasps.append((index, self._rows[g.skill], row, column, g.x, g.y, g.z, g.yaw))
        table = torch.tensor(np.reshape(grasps, (-1, 8))).float()
        return torch.from_numpy(np.stack(images)), torch.tensor(np.array(shifts)).float(), table

    def _finding(self, heat: Tensor, pairs: Tensor, spots: Tensor, views: list[View]) -> Tensor:
        """Cross-entropy over the cells and one more choice, "absent", whose logit is 0."""
        cells = neighbourhood(spots.long(), heat)
        gaps = (cells + 0.5 - spots[:, None]).square().sum(-1)
        shares = (-gaps / (2 * _SPREAD_CELLS**2)).softmax(1)
        logits = (heat[pairs[:, :1], pairs[:, 1:], cells[..., 0], cells[..., 1]] * shares).sum(1)
        index, blank = tuple(pairs.T), heat.new_zeros(heat.shape[:2])
        counts = blank.index_put(index, torch.ones_like(logits), accumulate=True)
        wanted = blank.index_put(index, logits, accumulate=True) / counts.clamp(min=1)
        losses = functional.softplus(heat.flatten(2).logsumexp(2)) - wanted
        known = (counts > 0) | torch.tensor([[view.complete] for view in views]).to(heat.device)
        return 4 * _mean(losses, known)

    def _action_losses(
        self, location: GraspEstimate, views: list[View], random: np.random.Generator
    ) -> dict[str, Tensor]:
        rows, states, labels = [], [], []
        for row, view in enumerate(views):
            if count := len(view.state):
                # The first step decides whether to try at all, so it is always among them.
                steps = [0, *random.integers(count, size=min(4 * count, _STEPS_A_VIEW) - 1)]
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
        goes_on, drives = label[:, spaces.TERMINATE] < 0.5, label[:, spaces.DRIVE] > 0.5
        return {
            "end_effector": _mean(squares[:, spaces.ARM].sum(1), goes_on & ~drives),
            "base": _mean(squares[:, spaces.BASE].sum(1), drives),
            "gripper": _mean(entropies[:, spaces.CLOSE], goes_on),
            "drive": _mean(entropies[:, spaces.DRIVE], goes_on),
            "terminate": _mean(entropies[:, spaces.TERMINATE], torch.ones_like(goes_on)),
        }


def _near(heat: Tensor, pairs: Tensor, spots: Tensor) -> Tensor:
    """The hottest cell beside each true one, which is where the policy would attend."""
    cells = neighbourhood(spots.long(), heat)
    best = heat[pairs[:, :1], pairs[:, 1:], cells[..., 0], cells[..., 1]].argmax(1)
    return cells[torch.arange(len(cells)), best]


def _grasp_losses(found: GraspEstimate, truth: Tensor) -> dict[str, Tensor]:
    count, doubled = len(truth), 2 * truth[:, 3]
    misses = (found.point[:count] - truth[:, :3]) / _POINT_SCALE_M
    turns = found.axis[:count] - torch.stack([doubled.cos(), doubled.sin()], -1)
    return {
        "grasp_point": misses.abs().sum() / max(3 * count, 1),
        "grasp_yaw": 3 * turns.abs().sum() / max(count, 1),
    }


def _mean(values: Tensor, counted: Tensor) -> Tensor:
    return (values * counted).sum() / counted.sum().clamp(min=1)
