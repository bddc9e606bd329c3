"""The training data of the triage probe: rooms with requests and dialogues, labelled by kind."""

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

_Examples = tuple[Line | tuple[Line, Line, Line], ...]  # request, or (request, question, reply)


class TriageRoom(FileModel):
    robot: Line | None = None
    skills: tuple[Line, ...] | None = None
    places: dict[Word, tuple[Word, ...]] = Field(min_length=1)
    around: tuple[Word, ...] = ()
    holding: Word | None = None
    named: _Examples = ()
    described: _Examples = ()
    any: _Examples = ()
    several: _Examples = ()
    unstated: _Examples = ()
    absent: _Examples = ()
    unable: _Examples = ()
    withdrawn: _Examples = ()

    def situation(self) -> Situation:
        default_skills = load_skills(DEFAULT_SKILL_SET)
        skills = skill_texts(default_skills) if self.skills is None else self.skills
        robot = self.robot or default_skills.robot or ""
        return Situation(robot, skills, self.places, self.around, self.holding)

    def examples(self) -> Iterator[tuple[Dialogue, Kind]]:
        for kind in KINDS:
            for example in getattr(self, kind):
                if isinstance(example, str):
                    yield Dialogue(example), kind
                else:
                    yield Dialogue(example[0], Exchange(Question(example[1]), example[2])), kind


class _ExampleFile(VersionedFile):
    rooms: tuple[TriageRoom, ...]


def shipped_files() -> list[Path]:
    """Return the example files that come with the package."""
    return sorted(shipped_path("training_data/triage").glob("*.yaml"))


def read_rooms(path: Path) -> tuple[TriageRoom, ...]:
    """Read an example file. Raises InputError if it is invalid."""
    return read_yaml(path, _ExampleFile).rooms
