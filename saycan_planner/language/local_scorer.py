"""Scoring with a transformers model in this process."""

from collections.abc import Sequence
from functools import lru_cache, partial

from torch.distributions import Categorical
from transformers import PreTrainedModel, PreTrainedTokenizerBase

from saycan_planner.core.errors import InputError
from saycan_planner.language.architecture import context_length
from saycan_planner.language.prompt_cache import PromptCache
from saycan_planner.language.scorer import Completion, Query, cut_at_stop
from saycan_planner.language.token_tree import Node, TokenTree
from saycan_planner.language.tree_search import TreeSearch

_ROOM_FOR_A_CANDIDATE = 128


class Tokens:
    """Text to tokens. What looks like a control token in a user's text stays text."""

    def __init__(self, tokenizer: PreTrainedTokenizerBase) -> None:
        self.tokenizer = tokenizer
        self.tree = lru_cache(maxsize=4)(self._tree)
        # SentencePiece may put a space before a text, so a candidate is encoded after a line break.
        both, first, second = self._encode(["a b", "a", " b"])
        self._lead = "" if both == first + second else "\n"

    def of_prompt(self, prompt: str) -> list[int]:
        return list(self.tokenizer(prompt, split_special_tokens=True)["input_ids"])

    def of_candidates(self, candidates: Sequence[str]) -> list[list[int]]:
        lead, *texts = self._encode([self._lead + text for text in ("", *candidates)])
        return [tokens[len(lead) :] for tokens in texts]

    def _encode(self, texts: list[str]) -> list[list[int]]:
        encoded = self.tokenizer(texts, add_special_tokens=False, split_special_tokens=True)
        return list(encoded["input_ids"])

    def _tree(self, candidates: tuple[str, ...]) -> TokenTree:
        return TokenTree(self.of_candidates(candidates))


class LocalScorer:
    """One caller at a time."""

    def __init__(
        self, network: PreTrainedModel, tokenizer: PreTrainedTokenizerBase, adapted: bool = True
    ) -> None:
        self.network = network
        self.tokens = Tokens(tokenizer)
        self._cache = PromptCache(network, adapted=adapted)
        self._latest: tuple[object, TreeSearch] | None = None

    def fork(self) -> "LocalScorer":
        return LocalScorer(self.network, self.tokens.tokenizer, adapted=False)

    def warm(self, prompt: str) -> None:
        self._set_prompt(prompt)
        self._cache.read_prompt()

    def score(self, query: Query) -> dict[int, float]:
        key = (query.prompt, query.candidates, query.constrained)
        if self._latest and self._latest[0] == key:
            search = self._latest[1]
        else:
            self._set_prompt(query.prompt)
            expand = partial(self._expand, constrained=query.constrained)
            search = TreeSearch(self.tokens.tree(query.candidates), expand, query.constrained)
        self._latest = None  # a search that is interrupted cannot be continued
        scores = search.run(query.weights, query.within)
        self._latest = key, search
        return scores

    def complete(self, prompt: str, stop: Sequence[str], max_tokens: int) -> Completion:
        self._set_prompt(prompt)
        tokenizer, node, text = self.tokens.tokenizer, Node(), ""
        log_probability, entropies = 0.0, []
        while node.depth < max_tokens and cut_at_stop(text, stop) == text:
            following = Categorical(logits=self._cache.outputs([node])[0])
            node = Node(int(following.mode), node, node.depth + 1)
            log_probability += float(following.logits[node.token])
            entropies.append(float(following.entropy()))
            if node.token == tokenizer.eos_token_id:
                break
            text = str(tokenizer.decode([step.token for step in node.path()]))
        return Completion(cut_at_stop(text, stop), log_probability, tuple(entropies))

    def checked_tokens(self, prompt: str) -> list[int]:
        tokens = self.tokens.of_prompt(prompt)
        limit = context_length(self.network) - _ROOM_FOR_A_CANDIDATE
        if len(tokens) > limit:
            raise InputError(
                f"the scene and request take {len(tokens):,} tokens; the model reads {limit:,}"
            )
        return tokens

    def _set_prompt(self, prompt: str) -> None:
        self._cache.set_prompt(self.checked_tokens(prompt))
        self._latest = None

    def _expand(self, nodes: Sequence[Node], constrained: bool) -> dict[Node, float]:
        steps: dict[Node, float] = {}
        for node, logits in zip(nodes, self._cache.outputs(nodes), strict=True):
            allowed = logits[list(node.children)]
            total = (allowed if constrained else logits).logsumexp(0)
            steps.update(zip(node.children.values(), (allowed - total).tolist(), strict=True))
        return steps
