"""Scoring with transformers alone: the reference for the token tree."""

import torch


@torch.inference_mode()
def score_uncached(network, prompt, candidate):
    """Return the candidate's log-probability, from one uncached pass that includes the prompt."""
    tokens = torch.tensor([[*prompt, *candidate[:-1]]], device=network.device)
    logits = network(input_ids=tokens, use_cache=False, logits_to_keep=len(candidate)).logits
    return float(logits[0].float().log_softmax(-1)[range(len(candidate)), list(candidate)].sum())
