"""The checkpoint of an unfinished training run, kept beside its output."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor

from saycan_planner.core.errors import InputError
from saycan_planner.core.files import write_atomically

_VERSION = "1"


@dataclass(frozen=True)
class RunState:
    out: Path
    settings: Mapping[str, Any]  # must be the same to resume
    tensors: Mapping[str, Tensor]  # parameters and buffers
    optimizer: torch.optim.AdamW

    @property
    def path(self) -> Path:
        return self.out.with_name(self.out.name + ".checkpoint")

    @property
    def _identity(self) -> dict[str, str]:
        return {"version": _VERSION, "settings": json.dumps(self.settings, sort_keys=True)}

    def save(self, step: int) -> None:
        parts = {
            f"{name}/{part}": value.detach().cpu().contiguous()
            for name, tensor in self.tensors.items()
            for part, value in {"value": tensor, **self.optimizer.state.get(tensor, {})}.items()
        }
        write_atomically(self.path, save(parts | {"step": torch.tensor(step)}, self._identity))

    def resume(self) -> int:
        """Load the checkpoint, if any, and return the steps done. Raises InputError if unusable."""
        if not self.path.exists():
            return 0
        try:
            with safe_open(self.path, "pt") as file:
                if file.metadata() != self._identity:
                    raise InputError(f"{self.path} is from a run with other settings; move it away")
                stored = {key: file.get_tensor(key).clone() for key in sorted(file.keys())}
        except SafetensorError as error:
            raise InputError(f"{self.path} is damaged; delete it to start again") from error
        for name, tensor in self.tensors.items():
            tensor.data.copy_(stored[f"{name}/value"])
            if f"{name}/step" in stored:
                self.optimizer.state[tensor] = {
                    "step": stored[f"{name}/step"].to(tensor.device)
                } | {
                    part: torch.empty_like(tensor).copy_(stored[f"{name}/{part}"])
                    for part in ("exp_avg", "exp_avg_sq")
                }
        return int(stored["step"])

    def discard(self) -> None:
        self.path.unlink(missing_ok=True)
