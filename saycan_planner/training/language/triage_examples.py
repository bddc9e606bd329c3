"""Requests and dialogues by kind, in rooms: what the triage probe learns from."""

from collections.abc import Iterator
from pathlib import Path

from pydantic import Field

from saycan_planner.core.conversation import Dialogue, Exchange, Question
from saycan_planner.core.files import (
    FileModel,
    VersionedFile,
    read_yaml,
    shipped_path,
)
from saycan_planner.core.scene import DEFAULT_SKILL_SET
from saycan_planner.core.skills import load_skills
from saycan_planner.core.text import Line, Word
from saycan_planner.dialogue.judgement import KINDS, Kind
from saycan_planner.dialogue.situation import Situation, skill_texts

Said = tuple[Line | tuple[Line, Line, Line], ...]  # a request, or one with a question and a reply


class TriageRoom(FileModel):
    robot: Line | None = None
    skills: tuple[Line, ...] | None = None
    places: dict[Word, tuple[Word, ...]] = Field(min_length=1)
    around: tuple[Word, ...] = ()
    holding: Word | None = None
    named: Said = ()
    described: Said = ()
    any: Said = ()
    several: Said = ()
    unstated: Said = ()
    absent: Said = ()
    unable: Said = ()
    withdrawn: Said = ()

    def situation(self) -> Situation:
        usual = load_skills(DEFAULT_SKILL_SET)
        skills = skill_texts(usual) if self.skills is None else self.skills
        robot = self.robot or usual.robot or ""
        return Situation(robot, skills, self.places, self.around, self.holding)

    def examples(self) -> Iterator[tuple[Dialogue, Kind]]:
        for kind in KINDS:
            for said in getattr(self, kind):
                if isinstance(said, str):
                    yield Dialogue(said), kind
                else:
                    yield Dialogue(said[0], Exchange(Question(said[1]), said[2])), kind


class _ExampleFile(VersionedFile):
    rooms: tuple[TriageRoom, ...]


def shipped_files() -> list[Path]:
    return sorted(shipped_path("training_data/triage").glob("*.yaml"))


def read_rooms(path: Path) -> tuple[TriageRoom, ...]:
    return read_yaml(path, _ExampleFile).rooms
