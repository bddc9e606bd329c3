"""Detect whether a pick succeeded, from the gripper and the images before and after it."""

import torch
from torch import Tensor, nn

from saycan_planner.policies.pick import spaces
from saycan_planner.policies.pick.vision import mlp

_MAX_LOGIT = 8.0  # larger logits add no information
_OPENING_SCALE_M = 0.05


def success_features(heat_before: Tensor, heat_after: Tensor, state: Tensor) -> Tensor:
    """Return features (skill, 4) from heat maps (skill, row, column) taken at one base pose.

    The gripper's state does not say which object is held. A cell that showed the object before and
    not afterwards does, even if other objects of that name remain.
    """
    still_there = nn.functional.max_pool2d(heat_after, 3, stride=1, padding=1)
    vanished = torch.minimum(heat_before, -still_there)
    peaks = torch.stack([maps.flatten(1).amax(1) for maps in (vanished, heat_before)], -1)
    gripper = torch.stack([state[spaces.OPENING] / _OPENING_SCALE_M, state[spaces.HOLDING]])
    return torch.cat([peaks.clamp(-_MAX_LOGIT, _MAX_LOGIT) / 4, gripper.expand(len(peaks), -1)], -1)


class SuccessDetector(nn.Module):
    """A small classifier of the rows from `success_features`."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = mlp(4, 16, 1, layers=1)

    def forward(self, rows: Tensor) -> Tensor:
        """Return the logit of success for each row."""
        logits: Tensor = self.layers(rows)
        return logits[:, 0]
