"""SigLIP's embeddings of images and texts, through ONNX Runtime."""

import hashlib
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import onnxruntime
import psutil
from tokenizers import Tokenizer

from saycan_planner.core.errors import InputError
from saycan_planner.core.files import write_atomically
from saycan_planner.language.download import model_folder
from saycan_planner.language.int8.store import cached_conversion
from saycan_planner.perception.cloud import Floats
from saycan_planner.perception.options import DETECTOR_MODEL
from saycan_planner.perception.recognition import conversion
from saycan_planner.perception.recognition.conversion import PATCH, TEXT_LENGTH
from saycan_planner.robot.signals import Pixels

WIDTH = 768
LOGIT_SCALE, LOGIT_BIAS = 117.33, -12.93  # the model's own, from a cosine to nats
_END_TOKEN = 1  # which also pads
_MOST_THREADS = 8
_Item = TypeVar("_Item")


class Encoder:
    """Embeddings have length 1. Each input runs alone, so none depends on the others."""

    def __init__(self, source: Path) -> None:
        self._source = source
        self._folder = cached_conversion(source, conversion.CACHE_FOLDER, conversion.convert)
        self._image_session = _open(self._folder / conversion.IMAGE_GRAPH)

    def embed_images(self, images: Sequence[Pixels]) -> Floats:
        """Each image is RGB, and `SIDE` pixels square."""
        return _in_parallel(self._embed_image, images)

    def embed_patches(self, image: Pixels) -> Floats:
        """Return the last layer's features (row, column, WIDTH) of such an image's patches."""
        features = self._image_session.run(None, {"patches": _patches(image)})[1]
        return np.asarray(features.reshape(len(image) // PATCH, -1, WIDTH))

    def embed_texts(self, texts: Sequence[str]) -> Floats:
        """The results are kept on disk."""
        stored = {text: self._stored(text) for text in texts}
        if missing := [text for text, embedding in stored.items() if embedding is None]:
            session, tokenizer, table = self._text_tower

            def embed(text: str) -> Floats:
                tokens = tokenizer.encode(text, add_special_tokens=False).ids[: TEXT_LENGTH - 1]
                tokens += [_END_TOKEN] * (TEXT_LENGTH - len(tokens))
                return _run(session, tokens=table[tokens][None].astype(np.float32))

            for text, embedding in zip(missing, _in_parallel(embed, missing), strict=True):
                stored[text] = embedding
                with suppress(InputError):  # a full or read-only cache only costs time
                    write_atomically(self._text_file(text), embedding.tobytes())
        return np.array([stored[text] for text in texts], np.float32).reshape(-1, WIDTH)

    def open_text_tower(self) -> None:
        """Load now what the first new text would otherwise wait for."""
        _ = self._text_tower

    @cached_property
    def _text_tower(self) -> tuple[Any, Tokenizer, Floats]:
        tokenizer = Tokenizer.from_file(str(self._source / "tokenizer.json"))
        tokenizer.encode_special_tokens = True  # "</s>" in a name stays text
        table = np.load(self._folder / conversion.TOKEN_TABLE, mmap_mode="r")
        return _open(self._folder / conversion.TEXT_GRAPH), tokenizer, table

    def _text_file(self, text: str) -> Path:
        return self._folder / "texts" / hashlib.sha256(text.encode()).hexdigest()[:32]

    def _stored(self, text: str) -> Floats | None:
        with suppress(OSError, ValueError):
            embedding = np.frombuffer(self._text_file(text).read_bytes(), np.float32)
            if len(embedding) == WIDTH and abs(np.linalg.norm(embedding) - 1) < 1e-3:
                return embedding
        return None

    def _embed_image(self, image: Pixels) -> Floats:
        return _run(self._image_session, patches=_patches(image))


@cache
def load_encoder() -> Encoder:
    """Downloads and converts the model on first use. Raises InputError."""
    return Encoder(model_folder(DETECTOR_MODEL))


def _open(path: Path) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # threads take whole inputs, so none waits for another
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


def _patches(image: Pixels) -> Floats:
    count = len(image) // PATCH
    pixels = (image.astype(np.float32) / 127.5 - 1).reshape(count, PATCH, count, PATCH, 3)
    return pixels.transpose(0, 2, 4, 1, 3).reshape(1, count**2, -1)


def _run(session: Any, **inputs: Floats) -> Floats:
    embedding = session.run(None, inputs)[0].ravel()
    return np.asarray(embedding / np.linalg.norm(embedding))


def _in_parallel(embed: Callable[[_Item], Floats], items: Sequence[_Item]) -> Floats:
    wanted = os.environ.get("OMP_NUM_THREADS", "")
    threads = int(wanted) if wanted.isdecimal() else len(psutil.Process().cpu_affinity() or ())
    with ThreadPoolExecutor(min(max(threads, 1), _MOST_THREADS)) as pool:
        return np.array([*pool.map(embed, items)], np.float32).reshape(-1, WIDTH)
