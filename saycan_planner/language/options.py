"""The choice of model and method. Light enough to import without torch."""

from dataclasses import dataclass

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
DEFAULT_METHOD = "goals"
METHODS = ("goals", "stepwise")


@dataclass(frozen=True)
class LanguageOptions:
    model: str = DEFAULT_MODEL
    method: str = DEFAULT_METHOD
    precision: str = "auto"
    device: str = "auto"
    adapter: str = "auto"
