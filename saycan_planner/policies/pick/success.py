"""Did the pick succeed? From the gripper, and from images before and after it."""

import torch
from torch import Tensor, nn

from saycan_planner.policies.pick import spaces
from saycan_planner.policies.pick.vision import mlp

_SURE = 8.0  # logits beyond this say nothing more
_OPENING_SCALE_M = 0.05


def success_features(heat_before: Tensor, heat_after: Tensor, state: Tensor) -> Tensor:
    """A row for each skill's pair of heat maps, taken from one base pose.

    Fingers that hold something do not say what. A spot that showed the object and no longer does
    says it, also where namesakes remain.
    """
    still_there = nn.functional.max_pool2d(heat_after, 3, stride=1, padding=1)
    vanished = torch.minimum(heat_before, -still_there)
    seen = torch.stack([maps.flatten(1).amax(1) for maps in (vanished, heat_before)], -1)
    gripper = torch.stack([state[spaces.OPENING] / _OPENING_SCALE_M, state[spaces.HOLDING]])
    return torch.cat([seen.clamp(-_SURE, _SURE) / 4, gripper.expand(len(seen), -1)], -1)


class SuccessDetector(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = mlp(4, 16, 1, layers=1)

    def forward(self, rows: Tensor) -> Tensor:
        """The logit of success for each row of evidence."""
        logits: Tensor = self.layers(rows)
        return logits[:, 0]
