"""Checks a loaded model in three short passes: a cached token tree must give its plain logits."""

import torch
from torch import Tensor

from saycan_planner.core.text import one_line
from saycan_planner.language.local_scorer import LocalScorer
from saycan_planner.language.prompt_cache import PromptCache
from saycan_planner.language.token_tree import TokenTree

_PROMPT = "Bring me the"
_BRANCHES = (" never mind.\n", " red cup and")
# The error, as a share of the logits' spread. Rounding in bfloat16 alone gives a few percent.
_TOLERANCE = {torch.float32: 0.01, torch.bfloat16: 0.15}


def scoring_fault(scorer: LocalScorer) -> str | None:
    """What goes wrong when this model is scored, if anything does."""
    if not scorer.tokens.of_candidates([_PROMPT])[0]:
        return "its tokenizer's files are missing or empty"
    try:
        scorer.checked_tokens(_PROMPT)
        cached, plain = _both_ways(scorer)
    except Exception as error:  # an architecture can fail in any way
        return f"a test pass failed with {type(error).__name__}: {one_line(str(error))[:200]}"
    difference = float(((cached - plain).std(1) / plain.std(1)).mean())
    if difference <= _TOLERANCE[scorer.network.dtype]:
        return None
    return f"its logits in a cached token tree differ from its plain ones by {difference:.0%}"


@torch.inference_mode()
def _both_ways(scorer: LocalScorer) -> tuple[Tensor, Tensor]:
    """The last branch's logits. It follows the other in the cache, and must not attend to it."""
    network, prompt = scorer.network, scorer.tokens.of_prompt(_PROMPT)
    branches = scorer.tokens.of_candidates(_BRANCHES)
    other, leaf = TokenTree(branches).leaves
    cache = PromptCache(network)
    cache.set_prompt(prompt)
    cache.read_prompt()
    cached = cache.outputs([other, *leaf.path()])[1:]
    tokens = torch.tensor([prompt + branches[-1]], device=network.device)
    plain = network(input_ids=tokens, use_cache=False).logits[0, len(prompt) :]
    return cached, plain.float().cpu()
