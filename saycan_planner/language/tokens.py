"""Text to tokens and back."""

from collections.abc import Sequence
from functools import lru_cache

from tokenizers import Tokenizer

from saycan_planner.language.token_tree import TokenTree


class Tokens:
    """What looks like a control token in a user's text stays text."""

    def __init__(
        self, tokenizer: Tokenizer, end_of_text: int | None, chat_opening: tuple[int, ...] = ()
    ) -> None:
        """`chat_opening` is the chat template, up to where the assistant begins to write."""
        tokenizer.encode_special_tokens = True
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self.tokenizer = tokenizer
        self.end_of_text = end_of_text
        self.chat_opening = chat_opening
        self.tree = lru_cache(maxsize=8)(self._tree)
        # SentencePiece may put a space before a text, so a candidate is encoded after a line break.
        both, first, second = self._encode(["a b", "a", " b"])
        self._lead = "" if both == first + second else "\n"

    def of_prompt(self, prompt: str, opening: Sequence[int] = ()) -> list[int]:
        """`opening` takes the place of the tokens with which the model's texts usually begin."""
        return [*opening, *self.tokenizer.encode(prompt, add_special_tokens=not opening).ids]

    def of_candidates(self, candidates: Sequence[str]) -> list[list[int]]:
        lead, *texts = self._encode([self._lead + text for text in ("", *candidates)])
        return [tokens[len(lead) :] for tokens in texts]

    def text(self, tokens: Sequence[int]) -> str:
        return str(self.tokenizer.decode(tokens, skip_special_tokens=False))

    def _encode(self, texts: list[str]) -> list[list[int]]:
        encodings = self.tokenizer.encode_batch_fast(texts, add_special_tokens=False)
        return [encoding.ids for encoding in encodings]

    def _tree(self, candidates: tuple[str, ...]) -> TokenTree:
        return TokenTree(self.of_candidates(candidates))
