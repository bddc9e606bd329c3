"""Choosing the most exact way of scoring that a model server allows."""

import logging
from collections.abc import Iterator

from saycan_planner.language.scorer import Scorer
from saycan_planner.language.servers.chat import ChatScorer
from saycan_planner.language.servers.client import RefusedError, ServerClient
from saycan_planner.language.servers.completions import EchoScorer, TopTokenScorer

_TOP_COUNTS = (20, 5)  # the limits of vLLM and OpenAI's chat, and of OpenAI's completions
_logger = logging.getLogger(__name__)


def connect(client: ServerClient) -> Scorer:
    """Probe the server, and say how it will be used."""
    for scorer in _best_first(client):
        try:
            scorer.probe()
        except RefusedError as error:
            refusal = error
        else:
            _logger.warning("Scoring on %s: %s.", client.base, scorer.description)
            return scorer
    raise refusal


def _best_first(client: ServerClient) -> Iterator[EchoScorer | TopTokenScorer | ChatScorer]:
    top_scorers = [TopTokenScorer(client, count) for count in _TOP_COUNTS]
    yield EchoScorer(client, top_scorers)
    yield from top_scorers
    yield from (ChatScorer(client, count) for count in (*_TOP_COUNTS, 0))
    yield ChatScorer(client, 0, greedy=False)  # hosted reasoning models refuse a temperature
