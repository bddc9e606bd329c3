"""A site's handbook file: its experts' knowledge, its long tasks, and names for tree nodes."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from saycan_planner.core.conversation import HUMAN, Question
from saycan_planner.core.files import FileModel, VersionedFile, locate, read_yaml
from saycan_planner.core.scene import Scene
from saycan_planner.core.text import Line, Name, Word, one_line, suggestion

MAX_EXPERTS = 10
MAX_KNOWLEDGE_LENGTH = 6000
MAX_COUNT = 50
MAX_ATTEMPTS = 20
ATTEMPTS = "attempts"  # an unknown of this name sets the retries
_VARIABLE_PREFIX = "$"


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str) else value


Words = Annotated[tuple[Word, ...], BeforeValidator(_as_list)]


class Expert(FileModel):
    """A named source of knowledge that may answer the robot's questions in place of a person."""

    name: Word
    knowledge: Annotated[str, AfterValidator(one_line), Field(max_length=MAX_KNOWLEDGE_LENGTH)] = ""


def _unique_names(experts: tuple[Expert, ...]) -> tuple[Expert, ...]:
    names = [HUMAN, *(expert.name for expert in experts)]
    if taken := [name for name in names if names.count(name) > 1]:
        raise ValueError(f"the name '{taken[0]}' is taken")
    return experts


Experts = Annotated[
    tuple[Expert, ...], Field(max_length=MAX_EXPERTS), AfterValidator(_unique_names)
]


class Unknown(FileModel):
    """A task parameter to ask for: one of `options`, or an integer from `least` to `most`."""

    ask: Line
    options: Words = ()
    least: int = Field(default=0, ge=0)
    most: int | None = Field(default=None, le=86_400)

    @model_validator(mode="after")
    def _is_a_choice_or_a_number(self) -> "Unknown":
        if bool(self.options) == (self.most is not None):
            raise ValueError("give either 'options' or 'most'")
        if self.most is not None and self.most < self.least:
            raise ValueError("'most' is less than 'least'")
        return self

    @property
    def question(self) -> Question:
        numbers = None if self.most is None else range(self.least, self.most + 1)
        return Question(self.ask, self.options, numbers)


class TaskPart(FileModel):
    """One goal, skill or wait of a task. A word `$name` stands for that unknown's value."""

    goal: Line | None = None
    do: Line | None = None
    wait: Line | None = None
    count: Line = "1"
    when: dict[Word, Words] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _has_one_kind(self) -> "TaskPart":
        if sum(text is not None for text in (self.goal, self.do, self.wait)) != 1:
            raise ValueError("give one of 'goal', 'do' and 'wait'")
        return self

    @property
    def text(self) -> str:
        return self.goal or self.do or self.wait or ""


class Task(FileModel):
    """A long task: its parts in order, and the unknowns that they depend on."""

    text: Line
    unknowns: dict[Word, Unknown] = Field(default_factory=dict, max_length=30)
    count: Line = "1"
    parts: tuple[TaskPart, ...] = Field(min_length=1, max_length=200)

    @model_validator(mode="after")
    def _check_unknowns(self) -> "Task":
        self._require_number(self.count, MAX_COUNT)
        if ATTEMPTS in self.unknowns:
            self._require_number(_VARIABLE_PREFIX + ATTEMPTS, MAX_ATTEMPTS)
            if not self.unknowns[ATTEMPTS].least:
                raise ValueError(f"'{ATTEMPTS}' needs a 'least' of 1 or more")
        if len({unknown.ask.lower() for unknown in self.unknowns.values()}) < len(self.unknowns):
            raise ValueError("two unknowns ask the same question")
        for part in self.parts:
            self._require_number(part.count, MAX_COUNT)
            self._require_number(part.wait or "0", 86_400)
            for name in variable_names(part.text):
                self._unknown(name)
            for name, values in part.when.items():
                options = self._unknown(name).options
                if bad := [value for value in values if value not in options]:
                    raise ValueError(f"'{name}' is never '{bad[0]}'{suggestion(bad[0], options)}")
        return self

    def _unknown(self, name: str) -> Unknown:
        if name not in self.unknowns:
            raise ValueError(f"no unknown is called '{name}'{suggestion(name, self.unknowns)}")
        return self.unknowns[name]

    def _require_number(self, text: str, most: int) -> None:
        names = list(variable_names(text)) if " " not in text else []
        largest = self._unknown(names[0]).most if names else int(text) if text.isdecimal() else None
        if largest is None or largest > most:
            raise ValueError(f"'{text}' must be a whole number up to {most}, or such an unknown")


class Handbook(VersionedFile):
    """The top level of a handbook file."""

    experts: Experts = ()
    tasks: dict[Word, Task] = Field(default_factory=dict, max_length=50)
    nodes: dict[Name, dict[Word, Line]] = Field(default_factory=dict)


def variable_names(text: str) -> Iterator[str]:
    """Yield the name of each `$name` in the text, in lower case."""
    return (word[1:].lower() for word in text.split() if _is_variable(word))


def substitute(text: str, values: Mapping[str, str]) -> str:
    """Replace each `$name` in the text with its value."""
    return " ".join(
        values[word[1:].lower()] if _is_variable(word) else word for word in text.split()
    )


def _is_variable(word: str) -> bool:
    return word.startswith(_VARIABLE_PREFIX) and word[1:2].isalpha()


def load_handbook(name_or_path: str | Path) -> Handbook:
    """Read a handbook file, or a shipped one by name. Raises InputError."""
    return read_yaml(locate(name_or_path, "handbook"), Handbook)


def handbook_of(scene: Scene) -> Handbook:
    """Load the scene's handbook, or return an empty one if it names none. Raises InputError."""
    return load_handbook(scene.handbook) if scene.handbook else Handbook()
