"""Sentence embeddings."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import torch
import transformers
from torch import Tensor

from saycan_planner.language.download import model_folder


class SentenceEncoder:
    def __init__(self, folder: Path) -> None:
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        self._tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
        self._network = transformers.AutoModel.from_pretrained(folder, use_safetensors=True)
        self._embed_choices = lru_cache(maxsize=2)(self.embed)

    @torch.inference_mode()
    def embed(self, sentences: Sequence[str]) -> Tensor:
        """A unit vector each: the mean over the sentence's tokens."""
        batch = self._tokenizer([*sentences], padding=True, truncation=True, return_tensors="pt")
        states = self._network(**batch).last_hidden_state * batch["attention_mask"][..., None]
        return torch.nn.functional.normalize(states.sum(1))

    def nearest(self, sentences: Sequence[str], choices: tuple[str, ...]) -> list[int]:
        return (self.embed(sentences) @ self._embed_choices(choices).T).argmax(1).tolist()


@cache
def sentence_encoder(model: str) -> SentenceEncoder:
    return SentenceEncoder(model_folder(model))
