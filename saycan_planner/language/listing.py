"""Which places and objects a prompt lists, so that its length follows the request and not the room.

A small room is listed whole, and stays cached between requests. Of a large one the model sees what
the request names, and what a first reading without any listing points to. Every goal and skill of
the room can still be chosen.
"""

from collections.abc import Iterable

from saycan_planner.core.belief import Belief
from saycan_planner.core.domain import Clause
from saycan_planner.core.text import singular_words
from saycan_planner.language.goal_odds import GoalOdds
from saycan_planner.language.prompts import Listing

MOST_NAMES_LISTED_WHOLE = 48  # objects and places
_LEAST_ODDS = 0.05  # against the likeliest clause
_MOST_ALTERNATIVES = 8
_MOST_CLAUSES = 8
_MOST_NEIGHBOURS = 6  # of the other objects at a listed place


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
    """Keep the mentioned and guessed things, their neighbours, and all at a mentioned place."""
    mentioned = mentioned_names(request, [*whole, *(name for at in whole.values() for name in at)])
    wanted, listing = mentioned | {*guessed}, {}
    for place, objects in whole.items():
        if place in wanted or not wanted.isdisjoint(objects):
            shown = wanted.union(objects if place in mentioned else objects[:_MOST_NEIGHBOURS])
            listing[place] = tuple(name for name in objects if name in shown)
    return listing


def mentioned_names(request: str, names: Iterable[str]) -> set[str]:
    """Return the names that have a word of the request.

    Where it quotes the end of a name, all those words are needed: "the red mug" is not every mug.
    """
    stems = {name: singular_words(name) for name in names}
    endings = {tuple(words[start:]) for words in stems.values() for start in range(len(words))}
    longest = max(map(len, endings), default=1)
    words, mentioned, covered = singular_words(request), set[str](), 0
    for start in range(len(words)):
        ends = range(start + 2, min(start + longest, len(words)) + 1)
        end = max((end for end in ends if tuple(words[start:end]) in endings), default=start + 1)
        if end > covered:
            phrase, covered = set(words[start:end]), end
            mentioned.update(name for name in stems if phrase.issubset(stems[name]))
    return mentioned
