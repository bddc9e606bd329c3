"""Which places and objects a prompt lists, so that its length follows the request and not the room.

A small room is listed whole, and stays cached between requests. Of a large one the model sees what
the request names, and what a first reading without any listing points to. Every goal and skill of
the room can still be chosen.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from saycan_planner.core.belief import Belief
from saycan_planner.core.domain import Clause
from saycan_planner.core.text import split_words
from saycan_planner.language.goal_odds import GoalOdds
from saycan_planner.language.prompts import Listing

MOST_NAMES_LISTED_WHOLE = 48  # objects and places
_LEAST_ODDS = 0.05  # against the likeliest clause
_MOST_ALTERNATIVES = 8
_MOST_CLAUSES = 8
_ENDING = re.compile(r"(?<=\w\w)[eifsvy]+$")


def is_large(belief: Belief) -> bool:
    return len(belief.domain.entities) > MOST_NAMES_LISTED_WHOLE


def guessed_names(odds: GoalOdds) -> frozenset[str]:
    """Return the names in the likeliest goal, and in the likely alternatives to its clauses."""
    goal: list[Clause] = []
    names: set[str] = set()
    while len(goal) < _MOST_CLAUSES:
        ranked = [*odds.after(goal, _LEAST_ODDS)][:_MOST_ALTERNATIVES]
        if not ranked[0] or ranked[0] in goal:
            break
        goal.append(ranked[0])
        names.update(name for clause in ranked if clause for name in clause.arguments)
    return frozenset(names)


def excerpt(whole: Listing, request: str, guessed: Iterable[str]) -> Listing:
    """Keep the mentioned and guessed things, and all that lies at a mentioned place."""
    mentioned = mentioned_names(request, [*whole, *(name for at in whole.values() for name in at)])
    wanted = mentioned | {*guessed}
    kept = {
        place: tuple(name for name in objects if place in mentioned or name in wanted)
        for place, objects in whole.items()
    }
    return {place: objects for place, objects in kept.items() if objects or place in wanted}


def mentioned_names(request: str, names: Iterable[str]) -> set[str]:
    """For each longest run of the request's words that some name has, all names that have it.

    So "the red mug" mentions one mug, and "the mugs" all of them.
    """
    having: dict[tuple[str, ...], set[str]] = {}
    for name in names:
        for phrase in _phrases(_stems(name)):
            having.setdefault(phrase, set()).add(name)
    words, mentioned, covered = _stems(request), set[str](), 0
    for start in range(len(words)):
        end = start
        while end < len(words) and tuple(words[start : end + 1]) in having:
            end += 1
        if end > max(start, covered):
            mentioned |= having[tuple(words[start:end])]
            covered = end
    return mentioned


def _stems(text: str) -> list[str]:
    """Make singular and plural equal: box and boxes, battery and batteries, knife and knives."""
    return [_ENDING.sub("", word) or word for word in split_words(text)]


def _phrases(words: Sequence[str]) -> Iterator[tuple[str, ...]]:
    for start in range(len(words)):
        for end in range(start + 1, len(words) + 1):
            yield tuple(words[start:end])
