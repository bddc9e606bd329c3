"""Files of worked examples: utterances with their meanings, and words with what they fit."""

from dataclasses import dataclass
from functools import cached_property

from pydantic import model_validator

from saycan_planner.core.files import VersionedFile
from saycan_planner.core.text import one_line
from saycan_planner.meaning.prompts import ANSWERS, TOPICS, Topic
from saycan_planner.meaning.syntax import parse_meaning


@dataclass(frozen=True)
class ReadingExample:
    said: str
    meaning: str
    question: str = ""  # to which `said` replies


@dataclass(frozen=True)
class MatchingExample:
    topic: Topic
    words: str
    answers: dict[str, str]  # by candidate


class ExampleFile(VersionedFile):
    """Each key holds a block of lines. docs/understanding.md gives their format."""

    examples: str = ""
    things: str = ""
    qualities: str = ""
    actions: str = ""

    @cached_property
    def readings(self) -> list[ReadingExample]:
        return [_reading(*sides) for sides in _lines(self.examples)]

    @cached_property
    def matchings(self) -> list[MatchingExample]:
        return [_matching(t, *sides) for t in TOPICS for sides in _lines(getattr(self, t))]

    @model_validator(mode="after")
    def _lines_parse(self) -> "ExampleFile":
        _ = self.readings, self.matchings
        return self


def _lines(block: str) -> list[list[str]]:
    lines = [line.split(" => ") for line in map(one_line, block.splitlines()) if line]
    for sides in lines:
        if len(sides) != 2:
            raise ValueError(f"'{sides[0]}' needs one ' => '")
    return lines


def _reading(said: str, meaning: str) -> ReadingExample:
    try:
        parse_meaning(meaning)
    except ValueError as error:
        raise ValueError(f"'{said}': {error}") from error
    question, _, said = said.rpartition(" >> ")
    return ReadingExample(said, meaning, question)


def _matching(topic: Topic, words: str, groups: str) -> MatchingExample:
    answers: dict[str, str] = {}
    for group in groups.lower().split(";"):
        answer, _, candidates = group.strip().partition(":")
        if answer not in ANSWERS or not candidates.strip():
            raise ValueError(f"'{words}': write 'yes:', 'no:' or 'maybe:' before the candidates")
        answers |= {candidate.strip(): answer for candidate in candidates.split(",")}
    return MatchingExample(topic, words, answers)
