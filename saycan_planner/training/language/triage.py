"""Training the triage probe on the hidden states of labelled requests."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import torch
from torch import Tensor, nn

from saycan_planner.dialogue.judgement import KINDS
from saycan_planner.dialogue.probe import Probe, ProbeConfig, read_states, save_probe
from saycan_planner.language.hidden_states import StateReader
from saycan_planner.language.loading import load_local_scorer
from saycan_planner.language.local_scorer import LocalScorer
from saycan_planner.language.options import LanguageOptions
from saycan_planner.training.language.triage_examples import TriageRoom

# Fractions of the model's depth. Lower layers have not yet compared the request with the scene, and
# higher ones mostly encode the next token.
_DEPTHS = (0.54, 0.62)
_EXAMPLES_PER_PASS, _BATCH, _EPOCHS = 16, 32, 8
_LEARNING_RATE = 1e-3

Example = tuple[Tensor, int]  # hidden states (tokens, features), and the class index


def train_probe(
    options: LanguageOptions, rooms: Iterable[TriageRoom], seed: int, out: Path
) -> None:
    """Train the probe on the rooms' labelled dialogues, and save it to `out`."""
    scorer = load_local_scorer(options)
    config = probe_config(options.model, scorer)
    reader = StateReader(scorer, config.depths)
    examples = [example for room in rooms for example in encode_room(reader, room)]
    save_probe(out, fit_probe(config, examples, seed))


def probe_config(model: str, scorer: LocalScorer) -> ProbeConfig:
    layers, size = scorer.runtime.shape.layers, scorer.runtime.shape.hidden_size
    depths = tuple(sorted({max(round(share * layers), 1) for share in _DEPTHS}))
    return ProbeConfig(model=model, layers=layers, depths=depths, features=size * len(depths))


def encode_room(reader: StateReader, room: TriageRoom) -> Iterator[Example]:
    """Yield the hidden states and the label of each of the room's dialogues."""
    situation, labelled = room.situation(), list(room.examples())
    for start in range(0, len(labelled), _EXAMPLES_PER_PASS):
        dialogues, kinds = zip(*labelled[start : start + _EXAMPLES_PER_PASS], strict=True)
        for states, kind in zip(read_states(reader, situation, dialogues), kinds, strict=True):
            yield states.to(torch.bfloat16), KINDS.index(kind)


def fit_probe(config: ProbeConfig, examples: Sequence[Example], seed: int) -> Probe:
    torch.manual_seed(seed)
    probe = Probe(config)
    probe.spread, probe.mean = torch.std_mean(torch.cat([s for s, _ in examples]).float(), 0)
    probe.spread.clamp_(min=1e-6)
    batches = [b for _ in range(_EPOCHS) for b in torch.randperm(len(examples)).split(_BATCH)]
    optimizer = torch.optim.AdamW(probe.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, _LEARNING_RATE, len(batches))
    for batch in batches:
        states, kinds = zip(*(examples[index] for index in batch), strict=True)
        loss = nn.functional.cross_entropy(probe(states), torch.tensor(kinds), label_smoothing=0.02)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()
    return probe.eval()
