"""What a model's configuration says about its attention, which a short test pass cannot show."""

import inspect
from typing import Any

from transformers import PreTrainedModel

from saycan_planner.language.runtime import ModelShape

_FULL, _SLIDING = "full_attention", "sliding_attention"


def unsupported_feature(network: PreTrainedModel) -> str | None:
    """Why a token tree cannot be scored on this model, if the configuration shows it."""
    config = network.config.get_text_config()
    if others := set(attention_windows(network)) - {_FULL, _SLIDING, "attention"}:
        return f"it has layers of the type {', '.join(sorted(others))}"
    takes_positions = "position_ids" in inspect.signature(network.forward).parameters
    if not takes_positions or _setting(config, "alibi"):
        return "it does not take token positions (it is recurrent, or uses ALiBi)"
    # Such windows are applied inside the layers, by place in the cache and not by position.
    if own := [key for key in config.to_dict() if "window_size" in key and _setting(config, key)]:
        return f"it has an attention window of its own kind ({own[0]})"
    return None


def attention_windows(network: PreTrainedModel) -> dict[str, int | None]:
    """How many tokens each type of layer attends to, the current one included. None for all."""
    config = network.config.get_text_config()
    window = _setting(config, "sliding_window")
    kinds = _setting(config, "layer_types") or [_SLIDING if window else _FULL]
    return {kind: window if kind == _SLIDING else None for kind in kinds}


def model_shape(network: PreTrainedModel) -> ModelShape:
    config = network.config.get_text_config()
    return ModelShape(config.num_hidden_layers, config.hidden_size, _context_length(config))


def _context_length(config: Any) -> int:
    rope = getattr(config, "rope_parameters", None) or {}
    if rope.get("rope_type") == "longrope":  # past this length, cached keys would have to change
        return int(rope["original_max_position_embeddings"])
    return int(config.max_position_embeddings)


def _setting(config: Any, key: str) -> Any:
    """A model ignores the keys of config.json that its architecture does not declare."""
    return getattr(config, key) if hasattr(type(config), key) else None
