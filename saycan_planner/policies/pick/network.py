"""The pick policy's network, based on BC-Z, and the layers that the value function also uses."""

import torch
from torch import Tensor, nn

from saycan_planner.policies.pick import spaces
from saycan_planner.policies.pick.checkpoints import ModelConfig
from saycan_planner.policies.pick.conditioning import SkillEmbeddings
from saycan_planner.policies.pick.success import SuccessDetector
from saycan_planner.policies.pick.vision import GraspEstimate, Locator, mlp

SITUATION_SIZE = 25
_WIDTH = 192
_MEDIUM_SCALE_M, _FINE_SCALE_M, _COARSE_SCALE_M = 0.1, 0.02, 0.3


class VisualNetwork(nn.Module):
    """The base of the policy and the value function: from image, skill and state to features."""

    state_mean: Tensor
    state_scale: Tensor
    action_scale: Tensor

    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        self.config = config
        self.skills = SkillEmbeddings(config)
        camera = config.robot.camera
        self.locator = Locator(config.trunk, config.embedding_size, camera, config.grasp_height)
        for name in ("state_mean", "state_scale", "action_scale"):
            self.register_buffer(name, torch.tensor(getattr(config, name)), persistent=False)

    def features(self, location: GraspEstimate, state: Tensor) -> Tensor:
        """Return features (B, SITUATION_SIZE) of a grasp estimate and states (B, 6).

        The offset to the grasp is given at several scales, since it matters from metres down to
        millimetres.
        """
        to_grasp = location.point - state[:, spaces.POSITION]
        cosine, sine = location.axis.unbind(-1)
        doubled = torch.atan2(sine, cosine).detach() - 2 * state[:, spaces.YAW]
        turn = torch.atan2(doubled.sin(), doubled.cos())[:, None] / 2
        horizontal = to_grasp[:, :2].norm(dim=-1, keepdim=True)
        offsets = torch.cat([to_grasp, horizontal], -1)
        parts = [
            (location.presence[:, None].detach() / 4).tanh(),
            (state - self.state_mean) / self.state_scale,
            (location.point - self.state_mean[spaces.POSITION]) / _MEDIUM_SCALE_M,
            offsets / _COARSE_SCALE_M,
            (offsets / _MEDIUM_SCALE_M).tanh() * 2,
            (offsets / _FINE_SCALE_M).tanh() * 2,
            turn,
            (4 * turn).tanh(),
            turn.abs(),
        ]
        return torch.cat(parts, -1).clamp(-12, 12)


class PolicyNetwork(VisualNetwork):
    """The behavior-cloned pick policy, with its success detector."""

    def __init__(self, config: ModelConfig) -> None:
        super().__init__(config)
        self.body = mlp(SITUATION_SIZE, _WIDTH, _WIDTH)
        sizes = {"end_effector": 4, "base": 2, "gripper": 1, "drive": 1, "terminate": 1}
        self.heads = nn.ModuleDict({name: nn.Linear(_WIDTH, size) for name, size in sizes.items()})
        self.success = SuccessDetector()

    def outputs(self, location: GraspEstimate, state: Tensor) -> Tensor:
        """Return (B, 9) in the order of ACTION_NAMES: scaled motions, then switch logits."""
        hidden = nn.functional.silu(self.body(self.features(location, state)))
        return torch.cat([head(hidden) for head in self.heads.values()], -1)

    def action(self, location: GraspEstimate, state: Tensor) -> Tensor:
        """Return actions (B, 9) in metres and radians, with each switch 0 or 1."""
        outputs = self.outputs(location, state)
        action = outputs * self.action_scale
        action[:, spaces.SWITCHES] = outputs[:, spaces.SWITCHES].sigmoid().round()
        return action
