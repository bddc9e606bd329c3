"""Checks a loaded model in two short passes: a cached token tree must give its plain logits."""

from collections.abc import Callable

from saycan_planner.core.text import one_line
from saycan_planner.language.prompt_cache import PromptCache
from saycan_planner.language.runtime import Floats, Runtime
from saycan_planner.language.token_tree import TokenTree
from saycan_planner.language.tokens import Tokens

_PROMPT = "Bring me the"
_BRANCHES = (" never mind.\n", " red cup and")
# The error, as a share of the logits' spread. Rounding alone gives a few percent in the last two.
_TOLERANCE = {"float32": 0.01, "bfloat16": 0.15, "int8": 0.15}


def check_tokens(tokens: Tokens) -> list[int]:
    """Return the sequence whose plain logits the check needs."""
    return tokens.of_prompt(_PROMPT) + tokens.of_candidates(_BRANCHES)[-1]


def scoring_fault(runtime: Runtime, plain_logits: Callable[[], Floats]) -> str | None:
    """What goes wrong when this model is scored, if anything does.

    `plain_logits` gives transformers' logits after each of the `check_tokens`.
    """
    try:
        cached = _cached_logits(runtime)
        plain = plain_logits()[-len(cached) :]
    except Exception as error:  # an architecture can fail in any way
        return f"a test pass failed with {type(error).__name__}: {one_line(str(error))[:200]}"
    difference = float(((cached - plain).std(1) / plain.std(1)).mean())
    if difference <= _TOLERANCE[runtime.precision]:
        return None
    return f"its logits in a cached token tree differ from its plain ones by {difference:.0%}"


def _cached_logits(runtime: Runtime) -> Floats:
    """The last branch's logits. It follows the other in the cache, and must not attend to it."""
    tree = TokenTree(runtime.tokens.of_candidates(_BRANCHES))
    other, leaf = tree.leaves
    cache = PromptCache(runtime, adapted=False)
    cache.set_prompt(_PROMPT)
    cache.outputs([tree.root])
    return cache.outputs([other, *leaf.path()])[1:]
