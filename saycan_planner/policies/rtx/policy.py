"""Run a trained RT-1-X or RT-2-X in the action units of one data set."""

from dataclasses import dataclass
from pathlib import Path

import torch

from saycan_planner.language.devices import choose_precision
from saycan_planner.policies.rtx.config import Rt1Shape, Rt2Shape, RtxConfig, TrainedDataset
from saycan_planner.policies.rtx.network import Actor, TokenNetwork
from saycan_planner.policies.rtx.rt1 import Rt1Network
from saycan_planner.policies.rtx.rt2 import Rt2Network
from saycan_planner.robot.actions import HandCommand
from saycan_planner.robot.geometry import Array
from saycan_planner.robot.signals import Pixels


@dataclass(frozen=True)
class RtxPolicy:
    """An RT-X network as a `VisualPolicy`. `source` converts its tokens to commands."""

    network: TokenNetwork
    source: TrainedDataset

    def knows(self, instruction: str) -> bool:
        return self.source.knows(instruction)

    def start(self, instruction: str) -> "RtxRollout":
        return RtxRollout(self.network.actor(instruction), self.source)


@dataclass(frozen=True)
class RtxRollout:
    """One attempt of an RT-X policy."""

    actor: Actor
    source: TrainedDataset

    def act(self, image: Pixels, state: Array) -> HandCommand:
        return self.source.alignment.command(self.source.range.actions(self.actor(image)), state)


def load_rtx(
    path: Path, config: RtxConfig, source: TrainedDataset, device: torch.device | None = None
) -> RtxPolicy:
    """Load a checkpoint, on the CPU by default. Raises InputError."""
    device = device or torch.device("cpu")
    network = _network_for(config.shape, device)
    network.load(path)
    network.to(device).eval().actor("wake up")  # load the sentence model before any skill
    return RtxPolicy(network, source)


def _network_for(shape: Rt1Shape | Rt2Shape, device: torch.device) -> TokenNetwork:
    if isinstance(shape, Rt1Shape):
        return Rt1Network(shape)
    return Rt2Network(shape, choose_precision("auto", device))
