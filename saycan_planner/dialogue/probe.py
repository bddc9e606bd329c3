"""A small network that sorts texts by a language model's hidden states."""

from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save
from torch import Tensor, nn

from saycan_planner.core.conversation import Dialogue
from saycan_planner.core.errors import InputError
from saycan_planner.core.files import VersionedFile, write_atomically
from saycan_planner.dialogue.judgement import KINDS
from saycan_planner.dialogue.situation import Situation, dialogue_text
from saycan_planner.language.hidden_states import StateReader
from saycan_planner.language.local_scorer import LocalScorer

TRIAGE, EXPERTS = "triage", "experts"
_CONFIG_KEY = "saycan_probe"
# Worked checks make the model weigh what follows in the same way.
_INTRODUCTION = """\
A robot checks each request against its skills and against what is there.

This is a robot that carries things.
Places and objects:
user: nothing
desk: red mug, blue mug, comb
bin: nothing

Request: Pass me a mug
Check: fine
Request: Fetch the spade
Check: missing from the room
Request: Bin the mug
Check: which one?
Request: Comb my hair
Check: beyond its skills
Request: Bin the comb
Check: fine
Request: Deal with that
Check: too vague

"""


class ProbeConfig(VersionedFile):
    """The version also fixes the prompt and the kinds."""

    purpose: str = TRIAGE
    model: str
    layers: int  # of that model
    depths: tuple[int, ...]  # the layers whose output it reads, counted from 1
    features: int
    width: int = 256


class Probe(nn.Module):
    mean: Tensor
    spread: Tensor

    def __init__(self, config: ProbeConfig) -> None:
        super().__init__()
        self.config = config
        self.register_buffer("mean", torch.zeros(config.features))
        self.register_buffer("spread", torch.ones(config.features))
        self.tokens = nn.Linear(config.features, config.width)
        self.kinds = nn.Linear(3 * config.width, len(KINDS) if config.purpose == TRIAGE else 2)

    def forward(self, texts: Sequence[Tensor]) -> Tensor:
        """Logits by kind. The maximum over tokens lets one word of a long request decide."""
        lengths = torch.tensor([len(states) for states in texts])
        states = (torch.cat([*texts]).float() - self.mean) / self.spread
        kept = nn.functional.dropout(torch.ones_like(self.mean), 0.4, self.training)
        found = nn.functional.gelu(self.tokens(states * kept))
        pooled = [torch.segment_reduce(found, how, lengths=lengths) for how in ("max", "mean")]
        summary = torch.cat([*pooled, found[lengths.cumsum(0) - 1]], 1)
        logits: Tensor = self.kinds(nn.functional.dropout(summary, 0.2, self.training))
        return logits


def reader_for(scorer: LocalScorer, probe: Probe) -> StateReader:
    config, model = probe.config, scorer.runtime.shape
    shape = model.layers, model.hidden_size * len(config.depths)
    if shape != (config.layers, config.features):
        raise InputError(
            f"the {config.purpose} probe does not fit: it was trained for {config.model}"
        )
    return StateReader(scorer, config.depths)


def opening(situation: Situation) -> str:
    return f"{_INTRODUCTION}{situation.text}\nRequest:"


def read_states(
    reader: StateReader, situation: Situation, dialogues: Sequence[Dialogue]
) -> list[Tensor]:
    texts = [f"{dialogue_text(dialogue)}\nCheck:" for dialogue in dialogues]
    return [states.flatten(1) for states in reader.read(opening(situation), texts)]


def save_probe(path: Path, probe: Probe) -> None:
    tensors = {name: value.to(torch.bfloat16) for name, value in probe.state_dict().items()}
    write_atomically(path, save(tensors, {_CONFIG_KEY: probe.config.model_dump_json()}))


def load_probe(path: Path, purpose: str = TRIAGE) -> Probe:
    try:
        with safe_open(path, "pt") as file:
            probe = Probe(ProbeConfig.model_validate_json(file.metadata()[_CONFIG_KEY]))
        probe.load_state_dict(load_file(path))
    except (OSError, SafetensorError, KeyError, TypeError, ValueError, RuntimeError) as error:
        raise InputError(f"{path} is not a probe that this release reads") from error
    if probe.config.purpose != purpose:
        raise InputError(f"{path} is a probe for {probe.config.purpose}, not for {purpose}")
    return probe.eval().requires_grad_(False)
