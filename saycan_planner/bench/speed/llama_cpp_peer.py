"""llama.cpp, which users would otherwise run. It has a process to itself, for its own threads."""

import ctypes
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from importlib import import_module
from itertools import islice
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from saycan_planner.bench.speed.llama_cpp_install import installed_packages, q8_file
from saycan_planner.bench.speed.workload import timed
from saycan_planner.core.errors import SayCanError

TYPES = ("Q4_0", "Q8_0")
_CONTEXT_TOKENS = 2048


@dataclass(frozen=True)
class PeerTimes:
    goal_s: float  # from the request to the last token of the goal
    request_s: float  # one pass over the request's own tokens


@dataclass(frozen=True)
class LlamaCpp:
    worker: ProcessPoolExecutor
    q8_file: Path
    threads: int

    def measure(self, kind: str, opening: str, request: str, rest: str, goal: str) -> PeerTimes:
        """With `opening` cached, read `request + rest`, and decode `goal` under a grammar."""
        model = self.q8_file, kind, self.threads
        return self.worker.submit(_measure, model, opening, request, rest, goal).result()

    def reading_s(self, kind: str, opening: str, prompt: str, meaning: str) -> float:
        """With `opening` cached, time reading `prompt` and writing `meaning` token by token."""
        model = self.q8_file, kind, self.threads
        return self.worker.submit(_reading_s, model, opening, prompt, meaning).result()


@contextmanager
def llama_cpp(model: Path, threads: int) -> Iterator[LlamaCpp]:
    """Raises SayCanError if it cannot be built, or cannot convert the model."""
    packages, file = installed_packages(), q8_file(model)
    with ProcessPoolExecutor(1, get_context("spawn"), _use_packages, (packages,)) as worker:
        yield LlamaCpp(worker, file, threads)


def _use_packages(folder: Path) -> None:
    sys.path.insert(0, str(folder))


@cache
def _load(q8: Path, kind: str, threads: int) -> Any:
    library, path = import_module("llama_cpp"), q8.with_name(q8.name.replace("Q8_0", kind))
    import_module("llama_cpp._logger").set_verbose(False)
    if not path.is_file():
        settings, unfinished = library.llama_model_quantize_default_params(), path.with_suffix("")
        settings.ftype = getattr(library, f"LLAMA_FTYPE_MOSTLY_{kind}")
        settings.allow_requantize = True  # it is only timed
        if not library.llama_model_quantize(bytes(q8), bytes(unfinished), ctypes.byref(settings)):
            unfinished.rename(path)
    return library.Llama(
        str(path), n_ctx=_CONTEXT_TOKENS, n_threads=threads, n_threads_batch=threads, verbose=False
    )


def _cache(llama: Any, opening: str) -> list[int]:
    """Leave just the opening in the context, and return its tokens."""
    cached: list[int] = llama.tokenize(opening.encode())
    if llama.input_ids[: len(cached)].tolist() != cached:
        llama.reset()
        llama.eval(cached)
    llama.n_tokens = len(cached)
    return cached


def _reading_s(model: tuple[Path, str, int], opening: str, prompt: str, meaning: str) -> float:
    """It has no reader adapter, so it is fed our tokens, a pass each, as decoding would."""
    llama = _load(*model)
    _cache(llama, opening)

    def read() -> None:
        llama.eval(llama.tokenize(prompt.encode(), add_bos=False))
        for token in llama.tokenize(meaning.encode(), add_bos=False)[:-1]:
            llama.eval([token])

    return timed(read)[0]


def _measure(
    model: tuple[Path, str, int], opening: str, request: str, rest: str, goal: str
) -> PeerTimes:
    llama = _load(*model)
    # Tokens and not characters, or a model that prefers another goal would spell this one slowly.
    wanted = llama.tokenize(goal.encode(), add_bos=False)
    rule = "root ::= " + " ".join(f"<[{token}]>" for token in wanted)
    grammar = import_module("llama_cpp").LlamaGrammar.from_string(rule, verbose=False)
    cached = _cache(llama, opening)

    def decode() -> None:
        prompt = llama.tokenize((opening + request + rest).encode())
        if [*islice(llama.generate(prompt, temp=0, grammar=grammar), len(wanted))] != wanted:
            raise SayCanError(f"llama.cpp did not decode '{goal}'")

    request_s, _ = timed(partial(llama.eval, llama.tokenize(request.encode(), add_bos=False)))
    llama.n_tokens = len(cached)
    return PeerTimes(timed(decode)[0], request_s)
