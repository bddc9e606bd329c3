"""Whether and how to triage. Light enough to import without torch."""

from dataclasses import dataclass

from saycan_planner.core.errors import InputError
from saycan_planner.core.text import one_of

AUTO, LEARNED, CONFORMAL, FEW_SHOT, CLARA = "auto", "learned", "conformal", "few-shot", "clara"
NO_EXPERTS = NO_READER = "none"
PROMPTED = "prompt"
ENTROPIES = ("entropy", "normalised-entropy", "semantic-entropy")
SAMPLED = (CLARA, "lexical-similarity", *ENTROPIES)
TRIAGES = (AUTO, LEARNED, CONFORMAL, FEW_SHOT, *SAMPLED)
RANGES = {
    "coverage": (0.5, 0.99),
    "samples": (2, 50),
    "max_questions": (1, 10),
    "reply_timeout": (0.1, 1200.0),
}


@dataclass(frozen=True)
class TriageOptions:
    ask: bool = True
    triage: str = AUTO
    probe: str = AUTO  # the one shipped for the model, or a file
    calibration: str = AUTO  # likewise
    coverage: float = 0.95
    samples: int = 5
    max_questions: int = 3
    reply_timeout: float = 120.0
    experts: str = AUTO  # those of the scene's handbook, none, or a handbook
    expert_probe: str = AUTO
    reader: str = AUTO  # the adapter shipped for the model, a file, prompt or none

    def __post_init__(self) -> None:
        object.__setattr__(self, "triage", one_of(TRIAGES, "triage", self.triage))
        for name, (low, high) in RANGES.items():
            if not low <= getattr(self, name) <= high:
                raise InputError(f"{name.replace('_', ' ')} must be from {low:g} to {high:g}")
