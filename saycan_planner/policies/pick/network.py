"""The pick policy's network, after BC-Z, and the configuration that is stored with it."""

import torch
from torch import Tensor, nn

from saycan_planner.policies.pick import spaces
from saycan_planner.policies.pick.checkpoints import ModelConfig
from saycan_planner.policies.pick.conditioning import SkillEmbeddings
from saycan_planner.policies.pick.success import SuccessDetector
from saycan_planner.policies.pick.vision import GraspEstimate, Locator, mlp

SITUATION_SIZE = 25
_WIDTH = 192
_NEAR_M, _CLOSE_M, _ROOM_M = 0.1, 0.02, 0.3


class VisualNetwork(nn.Module):
    """What the policy and the value function share: from image, skill and state to a vector."""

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

    def situation(self, location: GraspEstimate, state: Tensor) -> Tensor:
        """The way to the grasp comes at several scales: it matters from a metre to a millimetre."""
        way = location.point - state[:, spaces.POSITION]
        cosine, sine = location.axis.unbind(-1)
        doubled = torch.atan2(sine, cosine).detach() - 2 * state[:, spaces.YAW]
        turn = torch.atan2(doubled.sin(), doubled.cos())[:, None] / 2
        aside = way[:, :2].norm(dim=-1, keepdim=True)
        offsets = torch.cat([way, aside], -1)
        parts = [
            (location.presence[:, None].detach() / 4).tanh(),
            (state - self.state_mean) / self.state_scale,
            (location.point - self.state_mean[spaces.POSITION]) / _NEAR_M,
            offsets / _ROOM_M,
            (offsets / _NEAR_M).tanh() * 2,
            (offsets / _CLOSE_M).tanh() * 2,
            turn,
            (4 * turn).tanh(),
            turn.abs(),
        ]
        return torch.cat(parts, -1).clamp(-12, 12)


class PolicyNetwork(VisualNetwork):
    def __init__(self, config: ModelConfig) -> None:
        super().__init__(config)
        self.body = mlp(SITUATION_SIZE, _WIDTH, _WIDTH)
        sizes = {"end_effector": 4, "base": 2, "gripper": 1, "drive": 1, "terminate": 1}
        self.heads = nn.ModuleDict({name: nn.Linear(_WIDTH, size) for name, size in sizes.items()})
        self.success = SuccessDetector()

    def outputs(self, location: GraspEstimate, state: Tensor) -> Tensor:
        """In the action's order: motions divided by their scale, then logits."""
        hidden = nn.functional.silu(self.body(self.situation(location, state)))
        return torch.cat([head(hidden) for head in self.heads.values()], -1)

    def action(self, location: GraspEstimate, state: Tensor) -> Tensor:
        outputs = self.outputs(location, state)
        action = outputs * self.action_scale
        action[:, spaces.SWITCHES] = outputs[:, spaces.SWITCHES].sigmoid().round()
        return action
