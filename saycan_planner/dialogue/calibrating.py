"""A user's examples, and the score that the model's reading of each gets."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator, Field

from saycan_planner.core.belief import Belief
from saycan_planner.core.domain import Clause
from saycan_planner.core.errors import InputError
from saycan_planner.core.files import FileModel, VersionedFile, read_yaml, validate
from saycan_planner.core.scene import Scene
from saycan_planner.core.text import Line, Word, suggestion
from saycan_planner.dialogue.conformal import LEAST_ODDS
from saycan_planner.language.goals import Goals

_Listed = BeforeValidator(lambda entry: [entry] if isinstance(entry, str) else entry)
_Choices = Annotated[tuple[Line, ...], _Listed, Field(min_length=1)]  # any of these would do


class _Example(FileModel):
    request: Line
    goal: Annotated[tuple[_Choices, ...], _Listed, Field(min_length=1)]
    ambiguous: bool = False


class _Room(FileModel):
    places: dict[Word, tuple[Word, ...] | None] | None = None
    examples: tuple[_Example, ...] = Field(min_length=1)


class _File(VersionedFile):
    rooms: tuple[_Room, ...] = Field(min_length=1)


@dataclass(frozen=True)
class Meaning:
    belief: Belief
    request: str
    goal: tuple[frozenset[Clause], ...]
    ambiguous: bool


def read_meanings(path: Path, scene: Scene) -> Iterator[Meaning]:
    """A room without places is the scene itself; the others have only its skills."""
    for number, room in enumerate(read_yaml(path, _File).rooms, start=1):
        where = f"{path}, room {number}"
        belief = Belief(_scene_of(room, scene, where))
        clauses = {clause.text.lower(): clause for clause in belief.domain.clauses}
        for example in room.examples:
            goal = [[text.lower() for text in choices] for choices in example.goal]
            for text in (text for choices in goal for text in choices if text not in clauses):
                hint = suggestion(text, clauses) if len(clauses) else ""
                raise InputError(f"{where}: '{text}' is no goal there{hint[:200]}")
            meant = tuple(frozenset(clauses[text] for text in choices) for choices in goal)
            yield Meaning(belief, example.request, meant, example.ambiguous)


def _scene_of(room: _Room, scene: Scene, where: str) -> Scene:
    if not room.places:
        return scene
    objects = [{"name": n, "at": at} for at, names in room.places.items() for n in names or ()]
    return validate(
        Scene, {"skills": scene.skills, "places": [*room.places], "objects": objects}, where
    )


def score(goals: Goals, meaning: Meaning) -> float:
    """The odds of the least likely clause that was meant, in the order that the model likes.

    Nothing is asked about where a goal ends, so a model that ends it elsewhere scores 0.
    """
    model, left = goals.odds(meaning.request, meaning.belief), list(meaning.goal)
    reached: list[Clause] = []
    least = 1.0
    while left:
        odds = model.after(reached, LEAST_ODDS)
        clause = next((c for c in odds if c and any(c in choices for choices in left)), None)
        if not clause or next(iter(odds)) is None:
            return 0.0
        left.remove(min((choices for choices in left if clause in choices), key=len))
        reached.append(clause)
        least = min(least, odds[clause])
    return least if next(iter(model.after(reached, LEAST_ODDS))) is None else 0.0
