"""Which tokens a decoder holds: one prompt, and a tree of tokens that hangs from it."""

from collections.abc import Mapping, Sequence

import numpy as np

from saycan_planner.core.errors import InputError
from saycan_planner.language.heap import release_memory
from saycan_planner.language.runtime import Floats, Mask, Pass, Runtime
from saycan_planner.language.token_tree import Node, shared_length

_LONGEST_PASS = 128  # bounds the memory that reading a long prompt takes
_ROOM_FOR_A_CANDIDATE = 128


class PromptCache:
    """Reads only those tokens of a prompt that differ from the prompt before it."""

    def __init__(
        self,
        runtime: Runtime,
        adapted: bool,
        depths: Sequence[int] = (),
        opening: Sequence[int] = (),
    ) -> None:
        self._runtime, self._opening = runtime, opening
        self._decoder = runtime.decoder(adapted, depths)
        self._read: list[int] = []
        self._unread: list[int] = []
        self._slots: dict[Node, int] = {}

    def warm(self, prompt: str) -> None:
        """Read a prompt. The first is stored, since the next start will probably have it too."""
        is_first = not self._read
        self.set_prompt(prompt, score_next=False)
        is_new = bool(self._unread)
        self._read_prompt(leave=0)
        if is_first and is_new:
            self._decoder.store(self._read)

    def set_prompt(self, prompt: str, score_next: bool = True) -> None:
        """Begin a new token tree. Raises InputError if the prompt is too long for the model.

        The output after the prompt itself can be asked for only with `score_next`.
        """
        tokens = checked_tokens(self._runtime, prompt, self._opening)
        known = shared_length(self._read, tokens) if self._read else self._decoder.restore(tokens)
        kept = min(known, len(tokens) - score_next)
        self._read, self._unread, self._slots = tokens[:kept], tokens[kept:], {}

    def outputs(self, nodes: Sequence[Node], vocabulary: Sequence[int] | None = None) -> Floats:
        """Return the decoder's row after each node. Each may be asked for once for a prompt."""
        self._read_prompt(leave=_LONGEST_PASS)
        fed = list(dict.fromkeys(n for node in nodes for n in node.path() if n not in self._slots))
        unread = len(self._unread)
        rows = {node: unread + index for index, node in enumerate(fed)}
        wanted = [rows[node] if node.parent else unread - 1 for node in nodes]
        return self._forward(unread, fed, wanted, vocabulary)

    def _read_prompt(self, leave: int) -> None:
        while len(self._unread) > leave:
            count = min(len(self._unread), _LONGEST_PASS)
            self._forward(count, [], [count - 1], vocabulary=[])
            release_memory()

    def _forward(
        self,
        unread: int,
        fed: Sequence[Node],
        wanted: Sequence[int],
        vocabulary: Sequence[int] | None,
    ) -> Floats:
        prompt_tokens = self._unread[:unread]
        cached = len(self._read) + len(self._slots)
        prompt_end = len(self._read) + unread
        slots = self._slots | {node: cached + unread + index for index, node in enumerate(fed)}
        visible = np.tri(unread + len(fed), cached + unread + len(fed), cached, dtype=bool)
        visible[unread:, prompt_end:] = ancestry(fed, slots, visible.shape[1])[:, prompt_end:]
        positions = [*range(len(self._read), prompt_end), *(prompt_end + n.depth - 1 for n in fed)]
        tokens = prompt_tokens + [node.token for node in fed]
        rows = self._decoder.run(Pass(tokens, positions, visible, wanted, vocabulary))
        self._read += prompt_tokens
        self._unread, self._slots = self._unread[unread:], slots
        return rows


def checked_tokens(runtime: Runtime, prompt: str, opening: Sequence[int] = ()) -> list[int]:
    """Return the prompt's tokens. Raises InputError if they leave no room for a candidate."""
    tokens = runtime.tokens.of_prompt(prompt, opening)
    limit = runtime.shape.context_length - _ROOM_FOR_A_CANDIDATE
    if len(tokens) > limit:
        raise InputError(
            f"the scene and request take {len(tokens):,} tokens; the model reads {limit:,}"
        )
    return tokens


def ancestry(nodes: Sequence[Node], slots: Mapping[Node, int], width: int) -> Mask:
    """A row for each node, true at its own slot and those of its ancestors."""
    visible = np.zeros((len(nodes), width), dtype=bool)
    for row, node in enumerate(nodes):
        visible[row, [slots[ancestor] for ancestor in node.path()]] = True
    return visible
