"""From options to a language method that is ready to use.

Importing torch takes seconds, so it waits until the options have been found good.
"""

from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path

from saycan_planner.core.errors import InputError
from saycan_planner.core.files import shipped_path, user_path
from saycan_planner.core.protocols import Language
from saycan_planner.language.adapter import Adapter, read_adapter
from saycan_planner.language.chat_template import chosen_opening
from saycan_planner.language.download import model_folder
from saycan_planner.language.generative import Generative
from saycan_planner.language.goals import Goals
from saycan_planner.language.int8.store import converted_folder
from saycan_planner.language.int8.support import why_unsupported
from saycan_planner.language.local_scorer import LocalScorer
from saycan_planner.language.options import INT8, SENTENCE_MODEL, LanguageOptions
from saycan_planner.language.runtime import Floats, Runtime, UnscorableError
from saycan_planner.language.scorer import Scorer
from saycan_planner.language.self_check import check_tokens, scoring_fault
from saycan_planner.language.servers.client import ServerClient
from saycan_planner.language.servers.selection import connect
from saycan_planner.language.stepwise import Stepwise

_Loaded = tuple[Runtime, Callable[[], Floats]]  # with the plain logits for its check


def fetch_model(options: LanguageOptions) -> None:
    """Download and convert what the options need, or probe their server. Loads nothing."""
    _adapter_file(options)
    if options.is_server:
        connect(ServerClient(options.model))
    elif _runs_in_int8(options, folder := model_folder(options.model)):
        converted_folder(folder)
    if options.method == "generative":
        model_folder(SENTENCE_MODEL)


def load_goals(options: LanguageOptions) -> Goals:
    return Goals(*_load_scorer(options), shortens_large_rooms=not options.is_server)


def load_language(options: LanguageOptions, goals: Goals | None = None) -> Language:
    """`goals` lends its model, where that is loaded already."""
    goals = goals or load_goals(options)
    scorer = goals.scorer
    if options.method == "goals":
        return goals
    if options.method == "generative":
        from saycan_planner.language.sentences import sentence_encoder

        return Generative(scorer, sentence_encoder(SENTENCE_MODEL).nearest)
    return Stepwise(
        scorer.fork(),  # the goals' prompt, which triage and listings use, must not evict its own
        uses_affordances=options.method != "no-affordances",
        explains=options.method == "explain",
        listing=goals.listing,
    )


def load_local_scorer(options: LanguageOptions, adapter: Adapter | None = None) -> LocalScorer:
    """Load and check a local model. The options' own `adapter` is not applied."""
    folder = model_folder(options.model)
    runtime, plain_logits = (_int8 if _runs_in_int8(options, folder) else _torch)(
        options, folder, adapter
    )
    if fault := scoring_fault(runtime, plain_logits):
        advice = "; try the precision float32" if runtime.precision == INT8 else ""
        raise UnscorableError(folder, fault + advice)
    # An adapter was trained on plain text.
    return LocalScorer(runtime, opening=() if adapter else chosen_opening(folder, runtime))


def _runs_in_int8(options: LanguageOptions, folder: Path) -> bool:
    from saycan_planner.language.devices import choose_device

    reason = "it runs only on the CPU" if options.device == "cuda" else why_unsupported(folder)
    if options.precision == INT8 and reason:
        raise InputError(f"the model '{options.model}' cannot run in int8: {reason}")
    if options.precision == "auto" and choose_device(options.device).type == "cpu":
        return not reason
    return options.precision == INT8


def _int8(options: LanguageOptions, folder: Path, adapter: Adapter | None) -> _Loaded:
    import torch

    from saycan_planner.language.int8.runtime import Int8Runtime

    runtime = Int8Runtime(converted_folder(folder), adapter, torch.get_num_threads())
    return runtime, runtime.check_logits


def _torch(options: LanguageOptions, folder: Path, adapter: Adapter | None) -> _Loaded:
    from saycan_planner.language.devices import choose_device, choose_precision
    from saycan_planner.language.pytorch.lora import apply_adapter
    from saycan_planner.language.pytorch.network import load_network, load_tokens
    from saycan_planner.language.pytorch.runtime import TorchRuntime

    device, tokens = choose_device(options.device), load_tokens(folder)
    network = load_network(folder, device, choose_precision(options.precision, device))
    if adapter:
        apply_adapter(network, adapter)
    runtime = TorchRuntime(network, tokens)
    return runtime, partial(runtime.plain_logits, check_tokens(tokens))


def _load_scorer(options: LanguageOptions) -> tuple[Scorer, Collection[str]]:
    """The scorer, and the forms of goal clause that its adapter has learnt."""
    path = _adapter_file(options)
    if options.is_server:
        return connect(ServerClient(options.model)), ()
    adapter = read_adapter(path) if path else None
    return load_local_scorer(options, adapter), adapter.config.goal_texts if adapter else ()


def shipped_for(options: LanguageOptions, folder: str, suffix: str) -> Path | None:
    """The file of `models/` that has the local model's name."""
    files = () if options.is_server else shipped_path(f"models/{folder}").glob(f"*{suffix}")
    return next((f for f in files if f.stem.lower() == Path(options.model).name.lower()), None)


def adapter_name(options: LanguageOptions) -> str:
    return file.name if (file := _adapter_file(options)) else "none"


def _adapter_file(options: LanguageOptions) -> Path | None:
    choice = options.adapter.strip()
    applies = options.method == "goals" and not options.is_server
    if choice.lower() == "none":
        return None
    if choice.lower() == "auto":
        return shipped_for(options, "adapters", ".safetensors") if applies else None
    if not applies:
        raise InputError("an adapter serves only the goals method with a local model")
    if not (path := user_path(choice)).is_file():
        raise InputError(f"no adapter file '{choice}'")
    return path
