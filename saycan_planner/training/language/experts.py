"""Trains the probe that predicts whether an expert's notes answer a question."""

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
    leaves: tuple[Line, ...] = ()  # questions on the same topic that the fact does not answer


class Wish(FileModel):
    request: Line
    settles: tuple[Line, ...] = ()
    leaves: tuple[Line, ...] = ()


class Setting(FileModel):
    """A request with facts and labelled questions, from which training examples are drawn."""

    request: Line
    robot: tuple[Fact, ...] = ()
    domain: tuple[Fact, ...] = ()
    common: tuple[Line, ...] = ()
    human: tuple[Line, ...] = ()
    wishes: tuple[Wish, ...] = ()


class _Settings(VersionedFile):
    settings: tuple[Setting, ...] = Field(min_length=1)


class LabelledNotes(NamedTuple):
    """An expert's notes, with the questions that they answer and those that they do not."""

    notes: str
    request: str
    answered: Sequence[str]
    unanswered: Sequence[str]


def read_settings(own: Sequence[Path]) -> list[Setting]:
    """Read the given files and then the shipped ones. Raises InputError if one is invalid."""
    shipped = sorted(shipped_path("training_data/experts").glob("*.yaml"))
    return [setting for file in (*own, *shipped) for setting in read_yaml(file, _Settings).settings]


def train_support(
    options: LanguageOptions, settings: Iterable[Setting], seed: int, out: Path
) -> None:
    """Train the probe on the model's hidden states, and save it to `out`."""
    scorer, random = load_local_scorer(options), Random(seed)
    config = probe_config(options.model, scorer).model_copy(update={"purpose": EXPERTS})
    reader = StateReader(scorer, config.depths)
    examples = [
        example
        for setting in settings
        for labelled in labelled_notes_of(setting, random)
        for example in encode_notes(reader, labelled)
    ]
    save_probe(out, fit_probe(config, examples, seed))


def encode_notes(reader: StateReader, labelled: LabelledNotes) -> Iterator[Example]:
    """Yield each question's hidden states, with label 1 if the notes answer it and 0 if not."""
    states = question_states(
        reader, labelled.notes, labelled.request, [*labelled.answered, *labelled.unanswered]
    )
    for index, each in enumerate(states):
        yield each.to(torch.bfloat16), int(index < len(labelled.answered))


def labelled_notes_of(setting: Setting, random: Random) -> Iterator[LabelledNotes]:
    """Yield notes both with and without a question's fact, so that the probe must read them."""

    def sample(questions: Sequence[str], count: int) -> list[str]:
        return random.sample(questions, min(count, len(questions)))

    def questions_of(facts: Iterable[Fact]) -> list[str]:
        return [question for fact in facts for question in fact.answers]

    request, human, common = setting.request, setting.human, setting.common
    for own, other, human_count in (
        (setting.robot, setting.domain, 3),
        (setting.domain, setting.robot, 12),
    ):
        facts = random.sample(own, len(own))
        kept, dropped = facts[: len(facts) // 2], facts[len(facts) // 2 :]
        if own:
            others = [
                *sample(human, human_count),
                *sample(common, 3),
                *sample(questions_of(other), 2),
            ]
            others += [question for fact in own for question in fact.leaves]
            yield LabelledNotes(" ".join(f.fact for f in own), request, questions_of(own), others)
        if kept:
            yield LabelledNotes(
                " ".join(f.fact for f in kept),
                request,
                sample(questions_of(kept), 2),
                questions_of(dropped),
            )
    fact_questions = sample(questions_of((*setting.robot, *setting.domain)), 5)
    if common:
        yield LabelledNotes(
            random.choice(_COMMON_SENSE), request, common, [*human, *fact_questions]
        )
    for wish in setting.wishes:
        unanswered = [*wish.leaves, *sample(fact_questions, 1)]
        yield LabelledNotes(as_notes(wish.request), wish.request, wish.settles, unanswered)
    wish_questions = sorted({question for wish in setting.wishes for question in wish.leaves})
    yield LabelledNotes(
        as_notes(request), request, (), [*sample(wish_questions, 2), *sample(common, 1)]
    )
