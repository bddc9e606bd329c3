"""Training the probe that tells whether an expert's knowledge settles a question."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import torch
from pydantic import Field

from saycan_planner.core.files import (
    FileModel,
    VersionedFile,
    read_yaml,
    shipped_path,
)
from saycan_planner.core.text import Line
from saycan_planner.dialogue.experts import EVERYDAY_KNOWLEDGE
from saycan_planner.dialogue.learned_support import question_states
from saycan_planner.dialogue.probe import EXPERTS, save_probe
from saycan_planner.dialogue.support import as_notes
from saycan_planner.language.hidden_states import StateReader
from saycan_planner.language.loading import load_local_scorer
from saycan_planner.language.options import LanguageOptions
from saycan_planner.training.language.triage import Example, fit_probe, probe_config

_COMMON_SENSE = (
    EVERYDAY_KNOWLEDGE,
    "Common sense. It knows nothing of this person, this machine or this building.",
    "General knowledge that most people share. No facts about the user, the robot or the place.",
    "Ordinary everyday knowledge only.",
)


class Fact(FileModel):
    fact: Line
    answers: tuple[Line, ...]
    leaves: tuple[Line, ...] = ()  # on the same topic


class Wish(FileModel):
    request: Line
    settles: tuple[Line, ...] = ()
    leaves: tuple[Line, ...] = ()


class Setting(FileModel):
    request: Line
    robot: tuple[Fact, ...] = ()
    domain: tuple[Fact, ...] = ()
    common: tuple[Line, ...] = ()
    human: tuple[Line, ...] = ()
    wishes: tuple[Wish, ...] = ()


class _Settings(VersionedFile):
    settings: tuple[Setting, ...] = Field(min_length=1)


class Sheet(NamedTuple):
    notes: str
    request: str
    settled: Sequence[str]
    left: Sequence[str]


def read_settings(own: Sequence[Path]) -> list[Setting]:
    shipped = sorted(shipped_path("training_data/experts").glob("*.yaml"))
    return [setting for file in (*own, *shipped) for setting in read_yaml(file, _Settings).settings]


def train_support(
    options: LanguageOptions, settings: Iterable[Setting], seed: int, out: Path
) -> None:
    scorer, random = load_local_scorer(options), Random(seed)
    config = probe_config(options.model, scorer).model_copy(update={"purpose": EXPERTS})
    reader = StateReader(scorer, config.depths)
    examples = [
        example
        for setting in settings
        for sheet in sheets_of(setting, random)
        for example in read_sheet(reader, sheet)
    ]
    save_probe(out, fit_probe(config, examples, seed))


def read_sheet(reader: StateReader, sheet: Sheet) -> Iterator[Example]:
    states = question_states(reader, sheet.notes, sheet.request, [*sheet.settled, *sheet.left])
    for index, each in enumerate(states):
        yield each.to(torch.bfloat16), int(index < len(sheet.settled))


def sheets_of(setting: Setting, random: Random) -> Iterator[Sheet]:
    """A question comes with its fact and without, so that the probe must read the notes."""

    def some(questions: Sequence[str], count: int) -> list[str]:
        return random.sample(questions, min(count, len(questions)))

    def asked(facts: Iterable[Fact]) -> list[str]:
        return [question for fact in facts for question in fact.answers]

    request, human, common = setting.request, setting.human, setting.common
    for own, other, humans in (
        (setting.robot, setting.domain, 3),
        (setting.domain, setting.robot, 12),
    ):
        facts = random.sample(own, len(own))
        kept, dropped = facts[: len(facts) // 2], facts[len(facts) // 2 :]
        if own:
            others = [*some(human, humans), *some(common, 3), *some(asked(other), 2)]
            others += [question for fact in own for question in fact.leaves]
            yield Sheet(" ".join(f.fact for f in own), request, asked(own), others)
        if kept:
            yield Sheet(
                " ".join(f.fact for f in kept), request, some(asked(kept), 2), asked(dropped)
            )
    facts_asked = some(asked((*setting.robot, *setting.domain)), 5)
    if common:
        yield Sheet(random.choice(_COMMON_SENSE), request, common, [*human, *facts_asked])
    for wish in setting.wishes:
        left = [*wish.leaves, *some(facts_asked, 1)]
        yield Sheet(as_notes(wish.request), wish.request, wish.settles, left)
    settled = sorted({question for wish in setting.wishes for question in wish.leaves})
    yield Sheet(as_notes(request), request, (), [*some(settled, 2), *some(common, 1)])
