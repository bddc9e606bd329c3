"""CPU or CUDA. Needs only torch, so that a policy server in another environment can ask too."""

import torch

from saycan_planner.core.errors import InputError


def choose_device(name: str) -> torch.device:
    if name == "cuda" and not torch.cuda.is_available():
        raise InputError("the device 'cuda' was asked for, but PyTorch finds no CUDA device")
    return torch.device("cuda" if name != "cpu" and torch.cuda.is_available() else "cpu")
