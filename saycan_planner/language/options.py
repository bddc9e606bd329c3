"""The choice of model and method. Light enough to import without torch."""

from dataclasses import dataclass

from saycan_planner.core.text import one_line, one_of

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
NO_MODEL = "none"
DEFAULT_METHOD = "goals"
SENTENCE_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
METHODS = ("goals", "stepwise", "no-affordances", "generative", "explain")
INT8 = "int8"
PRECISIONS = ("auto", INT8, "float32", "bfloat16")
DEVICES = ("auto", "cpu", "cuda")


@dataclass(frozen=True)
class LanguageOptions:
    model: str = DEFAULT_MODEL
    method: str = DEFAULT_METHOD
    precision: str = "auto"
    device: str = "auto"
    adapter: str = "auto"  # the one shipped for the model, `none`, or a file

    @property
    def is_server(self) -> bool:
        return self.model.lower().startswith(("http://", "https://"))

    def __post_init__(self) -> None:
        object.__setattr__(self, "model", self.model.strip())
        for field, known in (("method", METHODS), ("precision", PRECISIONS), ("device", DEVICES)):
            object.__setattr__(self, field, one_of(known, field, one_line(getattr(self, field))))
