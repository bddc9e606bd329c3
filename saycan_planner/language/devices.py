"""The device and the precision. Needs only torch, so that a policy server can ask too."""

import torch

from saycan_planner.core.errors import InputError


def choose_device(name: str) -> torch.device:
    if name == "cuda" and not torch.cuda.is_available():
        raise InputError("the device 'cuda' was asked for, but PyTorch finds no CUDA device")
    return torch.device("cuda" if name != "cpu" and torch.cuda.is_available() else "cpu")


def choose_precision(name: str, device: torch.device) -> torch.dtype:
    """`auto` is bfloat16 only where the hardware computes in it; emulation is slower."""
    if name == "auto":
        native = (
            torch.cuda.is_bf16_supported(including_emulation=False)
            if device.type == "cuda"
            else torch.cpu.get_capabilities().get("avx512_bf16", False)
        )
        name = "bfloat16" if native else "float32"
    return {"bfloat16": torch.bfloat16, "float32": torch.float32}[name]


def mixed_precision(device: torch.device) -> torch.autocast:
    """Return a context that computes in bfloat16, on a device where that is the default."""
    is_default = choose_precision("auto", device) == torch.bfloat16
    return torch.autocast(device.type, torch.bfloat16, enabled=is_default)
