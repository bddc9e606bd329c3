"""From options to a language method that is ready to use.

Importing torch takes seconds, so it waits until the options have been found good.
"""

from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING

from saycan_planner.core.errors import InputError
from saycan_planner.core.files import shipped_path, user_path
from saycan_planner.core.protocols import Language
from saycan_planner.language.download import model_folder
from saycan_planner.language.generative import Generative
from saycan_planner.language.goals import Goals
from saycan_planner.language.options import SENTENCE_MODEL, LanguageOptions
from saycan_planner.language.scorer import Scorer
from saycan_planner.language.servers.client import ServerClient
from saycan_planner.language.servers.selection import connect
from saycan_planner.language.stepwise import Stepwise

if TYPE_CHECKING:
    from saycan_planner.language.local_scorer import LocalScorer


def fetch_model(options: LanguageOptions) -> None:
    """Download what the options need, or probe their server, without loading anything."""
    _adapter_file(options)
    if options.is_server:
        connect(ServerClient(options.model))
    else:
        model_folder(options.model)
    if options.method == "generative":
        model_folder(SENTENCE_MODEL)


def load_goals(options: LanguageOptions) -> Goals:
    return Goals(*_load_scorer(options))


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
        scorer,
        uses_affordances=options.method != "no-affordances",
        explains=options.method == "explain",
    )


def load_local_scorer(options: LanguageOptions) -> "LocalScorer":
    """The model as it was published, without an adapter."""
    folder = model_folder(options.model)
    from saycan_planner.language.devices import choose_device
    from saycan_planner.language.local_scorer import LocalScorer
    from saycan_planner.language.network import UnscorableError, choose_precision, load_network
    from saycan_planner.language.self_check import scoring_fault

    device = choose_device(options.device)
    scorer = LocalScorer(*load_network(folder, device, choose_precision(options.precision, device)))
    if fault := scoring_fault(scorer):
        raise UnscorableError(folder, fault)
    return scorer


def _load_scorer(options: LanguageOptions) -> tuple[Scorer, Collection[str]]:
    """The scorer, and the forms of goal clause that its adapter has learnt."""
    adapter = _adapter_file(options)
    if options.is_server:
        return connect(ServerClient(options.model)), ()
    scorer = load_local_scorer(options)
    from saycan_planner.language.adapter import load_adapter

    return scorer, load_adapter(scorer.network, adapter).goal_texts if adapter else ()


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
