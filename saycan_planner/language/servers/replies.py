"""The values in a server's reply. Each function raises for one that is not what it should be."""

import math
from typing import Any

_LOWEST = -9999.0  # what OpenAI and vLLM send for a probability of zero
_ROUNDING = 1e-3


def reply_text(value: Any) -> str:
    """JSON can carry half of a surrogate pair, which cannot be printed or saved."""
    return str.encode(value, errors="replace").decode()


def log_probability(value: Any) -> float:
    if not value <= _ROUNDING:  # true of NaN as well
        raise ValueError("not a log-probability")
    return float(min(max(value, _LOWEST), 0.0))


def top_tokens(listed: Any) -> dict[str, float]:
    """Probabilities by token, from the completions API's mapping or the chat API's list."""
    is_mapping = isinstance(listed, dict)
    pairs = listed.items() if is_mapping else ((e["token"], e["logprob"]) for e in listed)
    tokens: dict[str, float] = {}
    for token, value in pairs:
        text = reply_text(token)
        tokens[text] = tokens.get(text, 0.0) + math.exp(log_probability(value))
    return tokens
