"""Pairs each thing with the destination of its own colour, which the goal language cannot say."""

import re
from collections.abc import Sequence
from dataclasses import replace

from saycan_planner.core.evidence import COLOURS
from saycan_planner.core.outcomes import Code, RequestEndedError
from saycan_planner.core.state import Entity, properties_of
from saycan_planner.core.text import split_words
from saycan_planner.dialogue.grounding.references import OBJECTS, TARGETS, Resolver
from saycan_planner.meaning.statements import ALL, Reference, Statement

_MATCHING = re.compile(r"\b(?:(?:same|own|by)\s+colou?rs?|matching)\b(?!\s+(?:as|the|my)\b)", re.I)
_NEGATED = re.compile(r"\b(?:not|non|no|never)\b|n['’]t\b", re.I)
_ABOUT_COLOUR = re.compile(r"colou?r|match|same", re.I)


def paired_by_colour(
    statements: Sequence[Statement], said: str, resolver: Resolver
) -> list[Statement]:
    """Spell out a lone move to "the bowl of the same colour" as one move for each thing.

    Raises RequestEndedError unless each thing has exactly one such destination.
    """
    if len(statements) != 1 or not _MATCHING.search(said) or _NEGATED.search(said):
        return [*statements]
    move = statements[0]
    if move.verb != "move" or not (move.subject and move.to):
        return [move]
    items = resolver.resolve(_plain(move.subject), OBJECTS).candidates
    targets = resolver.resolve(replace(_plain(move.to), quantity=ALL), TARGETS).candidates
    colours = {entity: _colours_of(entity, resolver) for entity in (*items, *targets)}
    takes_all = resolver.belief.is_complete if move.subject.quantity == ALL else len(items) == 1
    if not (items and takes_all) or sum(bool(colours[each]) for each in targets) < 2:
        return [move]
    moves = []
    for item in items:
        fitting = [target for target in targets if colours[target] & colours[item]]
        if len(fitting) != 1:
            reason = f"{len(fitting) or 'none'} of the places have the colour of the {item.name}"
            raise RequestEndedError(Code.REFUSED, reason)
        subject, to = (Reference(each.name, chosen=(each,)) for each in (item, *fitting))
        moves.append(replace(move, subject=subject, to=to))
    return moves


def _plain(reference: Reference) -> Reference:
    """Drop the qualities by which the reading has tried to say "matching"."""
    qualities = (each for each in reference.qualities if not _ABOUT_COLOUR.search(each))
    return replace(reference, qualities=(*qualities,))


def _colours_of(entity: Entity, resolver: Resolver) -> set[str]:
    values = properties_of(resolver.belief.state, entity).values()
    return {*COLOURS} & {*split_words(" ".join(map(str, (entity.name, *values))))}
