"""Checks a reading against the words that were said, before the robot acts on it."""

from collections.abc import Sequence

from saycan_planner.core.text import words_of
from saycan_planner.dialogue.grounding.references import ANYTHING, TARGETS, Resolver
from saycan_planner.dialogue.reading.reader import Reading
from saycan_planner.meaning import statements as words
from saycan_planner.meaning.statements import Statement

# The least confidence at which a reading is not confirmed, by how many of these hold: it drops a
# name that was said or invents one; it cannot be undone.
_LEAST_CONFIDENCE = (0.12, 0.4, 0.6)


def needs_confirming(
    said: str, reading: Reading, statements: Sequence[Statement], resolver: Resolver
) -> bool:
    is_task = any(each.verb not in words.ASKING for each in statements)
    concerns = (is_task and _strays(said, reading, resolver)) + is_irreversible(
        statements, resolver
    )
    return reading.confidence < _LEAST_CONFIDENCE[concerns]


def concerns_nobody(reading: Reading, resolver: Resolver) -> bool:
    """Return whether it is a task that only takes things to furniture, or treats them."""
    statements = reading.meaning.statements if reading.meaning else ()
    parts = [part for each in statements for part in (each.subject, each.to) if part]
    found = [resolver.resolve(part, ANYTHING).candidates for part in parts]
    return bool(found) and not any(resolver.is_person(entity) for each in found for entity in each)


def is_irreversible(statements: Sequence[Statement], resolver: Resolver) -> bool:
    """Return whether anything goes into a bin."""
    targets = (each.to for each in statements if each.verb == "move" and each.to)
    places = [p for to in targets for p in resolver.resolve(to, TARGETS).candidates]
    places = [p for p in places if not resolver.is_person(p)]
    if any(resolver.belief.scene.place(place.name).furniture == "bin" for place in places):
        return True
    fits = resolver.matcher.fits("things", words.TRASH, (place.name for place in places))
    return any(fit.yes >= resolver.threshold for fit in fits.values())


def _strays(said: str, reading: Reading, resolver: Resolver) -> bool:
    assert reading.meaning
    spoken, read = words_of(said), words_of(reading.text.replace("[", " ").replace("]", " "))
    names = (words_of(entity.name) for entity in resolver.belief.domain.entities)
    heads = (part.head for each in reading.meaning.statements for part in each.references())
    drops = any(name <= spoken and name.isdisjoint(read) for name in names)
    return drops or any(spoken.isdisjoint(words_of(h)) for h in heads if h not in words.OWN_WORDS)
