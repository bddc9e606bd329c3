"""Loading a causal language model so that short passes are fast."""

import ctypes
import platform
from pathlib import Path
from typing import Any

import torch
import transformers
from torch import Tensor, nn

from saycan_planner.core.errors import InputError
from saycan_planner.core.text import one_line
from saycan_planner.language.architecture import unsupported_feature

_TYPICAL_TOKENS_A_PASS = 32


class UnscorableError(InputError):
    def __init__(self, folder: Path, reason: str) -> None:
        super().__init__(
            f"the model in {folder} cannot be scored here: {reason}. "
            "Choose another, or run it on a model server and pass its URL"
        )


class PackedLinear(nn.Module):
    """A linear layer in oneDNN's blocked layout, which `nn.Linear` rebuilds on every call."""

    def __init__(self, linear: nn.Linear, dtype: torch.dtype) -> None:
        super().__init__()
        self.in_features, self.out_features = linear.in_features, linear.out_features
        weight = linear.weight.detach().to(dtype)
        self._weight = torch.ops.mkldnn._reorder_linear_weight(weight, _TYPICAL_TOKENS_A_PASS)
        self._bias = None if linear.bias is None else linear.bias.detach().to(dtype, copy=True)

    def forward(self, inputs: Tensor) -> Tensor:
        packed = torch.ops.mkldnn._linear_pointwise
        outputs: Tensor = packed(inputs, self._weight, self._bias, "none", [], "")
        return outputs


class StoredEmbedding(nn.Module):
    """Leaves the table in its file's precision, and converts only the rows that are looked up."""

    def __init__(self, embedding: nn.Embedding, dtype: torch.dtype) -> None:
        super().__init__()
        self._table, self._dtype = embedding.weight.detach(), dtype

    def forward(self, tokens: Tensor) -> Tensor:
        return self._table[tokens].to(self._dtype)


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


def load_network(
    folder: Path, device: torch.device, dtype: torch.dtype, packed: bool = True
) -> tuple[transformers.PreTrainedModel, transformers.PreTrainedTokenizerBase]:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    packed = packed and device.type == "cpu" and _can_pack(dtype)
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
        # Packing converts and frees the layers one by one, which a mapped file would prevent.
        loaded: Any = transformers.AutoModelForCausalLM.from_pretrained(
            folder,
            dtype="auto" if packed else dtype,
            use_safetensors=True,
            disable_mmap=packed,
            output_loading_info=True,
            trust_remote_code=False,
        )
    except Exception as error:  # transformers and safetensors share no base class
        reason = one_line(str(error))[:200]
        raise InputError(
            f"{folder} cannot be loaded as a causal language model: {reason}"
        ) from error
    network, report = loaded
    if missing := report["missing_keys"]:  # transformers fills these with random numbers
        raise InputError(f"{folder} is not a whole causal language model: it lacks {min(missing)}")
    if feature := unsupported_feature(network):
        raise UnscorableError(folder, feature)
    network.eval().requires_grad_(False)
    if packed:
        _pack(network, dtype)
    return network.to(device), tokenizer


def _can_pack(dtype: torch.dtype) -> bool:
    on_glibc_x86 = (platform.libc_ver()[0], platform.machine()) == ("glibc", "x86_64")
    if not on_glibc_x86 or not torch.backends.mkldnn.is_available():
        return False
    return dtype == torch.float32 or bool(torch.ops.mkldnn._is_mkldnn_bf16_supported())


def _pack(network: nn.Module, dtype: torch.dtype) -> None:
    # Names and not layers are listed, so that each layer is freed as it is replaced.
    for name in reversed([name for name, _ in network.named_modules()]):
        layer = network.get_submodule(name)
        if type(layer) is nn.Linear:
            network.set_submodule(name, PackedLinear(layer, dtype))
        elif type(layer) is nn.Embedding:
            network.set_submodule(name, StoredEmbedding(layer, dtype))
        ctypes.CDLL(None).malloc_trim(0)  # or glibc keeps half of what was freed
    for parameter in network.parameters():
        parameter.data = parameter.data.to(dtype)
