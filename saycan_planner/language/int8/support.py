"""Which models can be converted. Reads only config.json, since transformers is slow to import."""

import json
from pathlib import Path

_MODEL_TYPES = ("llama", "mistral", "phi3", "qwen2", "qwen3", "smollm3")
_HEAD_SIZE_STEP = 8  # ONNX Runtime's attention needs a multiple of it


def why_unsupported(folder: Path) -> str | None:
    """Return the reason, or None if the model can run in int8."""
    try:
        config = json.loads((folder / "config.json").read_bytes())
        if config["model_type"] not in _MODEL_TYPES:
            return f"its type is not one of {', '.join(_MODEL_TYPES)}"
        head_size = config.get("head_dim") or config["hidden_size"] // config["num_attention_heads"]
        if head_size % _HEAD_SIZE_STEP:
            return f"its attention heads have {head_size} features"
    except (OSError, ValueError, LookupError, TypeError, ZeroDivisionError):
        return "its config.json is damaged or incomplete"
    if config.get("quantization_config"):
        return "its weights are already quantised in another way"
    return None if config.get("hidden_act", "silu") == "silu" else "its activation is not SiLU"
