"""The worked examples in the prompts of triage and of the experts."""

from functools import cache
from pathlib import Path

from saycan_planner.core.conversation import Exchange, Question
from saycan_planner.core.files import FileModel, VersionedFile, read_yaml
from saycan_planner.dialogue.judgement import Kind
from saycan_planner.dialogue.situation import Situation


class Action(FileModel):
    robot: str
    things: str
    request: str
    action: str


class Case(FileModel):
    request: str
    kind: Kind
    reason: str = ""
    question: str = ""


class Room(FileModel):
    robot: str
    places: dict[str, tuple[str, ...]]
    cases: tuple[Case, ...]

    @property
    def situation(self) -> Situation:
        return Situation(self.robot, (), self.places)


class Reply(FileModel):
    asked: str
    reply: str
    meant: str

    @property
    def exchange(self) -> Exchange:
        return Exchange(Question(self.asked), self.reply)


class Notes(FileModel):
    request: str
    notes: str
    settle: tuple[str, ...]
    leave: tuple[str, ...]


class Answer(FileModel):
    ask: str
    text: str = ""
    options: tuple[str, ...] = ()
    answer: str = ""


class Passage(FileModel):
    text: str
    answers: tuple[Answer, ...]


class Routines(FileModel):
    tasks: tuple[str, ...]
    requests: dict[str, str]


class Examples(VersionedFile):
    actions: tuple[Action, ...]
    rooms: tuple[Room, ...]
    replies: tuple[Reply, ...]
    notes: tuple[Notes, ...]
    answers: tuple[Answer, ...]
    numbers: tuple[Answer, ...]
    choices: tuple[Answer, ...]
    passages: tuple[Passage, ...]
    routines: tuple[Routines, ...]


@cache
def examples() -> Examples:
    return read_yaml(Path(__file__).with_name("examples.yaml"), Examples)
