"""From options to a language method that is ready to use."""

from collections.abc import Collection
from pathlib import Path

from saycan_planner.core.errors import InputError
from saycan_planner.core.files import config_directory
from saycan_planner.core.protocols import Language
from saycan_planner.language.download import model_folder
from saycan_planner.language.goals import Goals
from saycan_planner.language.options import LanguageOptions
from saycan_planner.language.scorer import Scorer
from saycan_planner.language.stepwise import Stepwise


def fetch_model(options: LanguageOptions) -> None:
    """Download what the options need, without loading it."""
    _adapter_file(options)
    model_folder(options.model)


def load_language(options: LanguageOptions) -> Language:
    scorer, learnt_goal_texts = load_scorer(options)
    if options.method == "goals":
        return Goals(scorer, learnt_goal_texts)
    return Stepwise(scorer)


def load_scorer(options: LanguageOptions) -> tuple[Scorer, Collection[str]]:
    """The scorer, and the forms of goal clause that its adapter has learnt."""
    adapter, folder = _adapter_file(options), model_folder(options.model)

    # Importing torch takes seconds, so bad options are refused first.
    from saycan_planner.language.adapter import load_adapter
    from saycan_planner.language.local_scorer import LocalScorer
    from saycan_planner.language.network import choose_device, choose_precision, load_network

    device = choose_device(options.device)
    network, tokenizer = load_network(folder, device, choose_precision(options.precision, device))
    learnt = load_adapter(network, adapter).goal_texts if adapter else ()
    return LocalScorer(network, tokenizer), learnt


def _adapter_file(options: LanguageOptions) -> Path | None:
    if options.adapter == "none" or options.method != "goals":
        return None
    if options.adapter == "auto":
        shipped = (config_directory() / "adapters").glob("*.safetensors")
        name = Path(options.model).name.lower()
        return next((file for file in shipped if file.stem.lower() == name), None)
    if not (path := Path(options.adapter).expanduser()).is_file():
        raise InputError(f"no adapter file '{options.adapter}'")
    return path
