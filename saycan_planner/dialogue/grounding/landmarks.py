"""An object that is named as a destination, as in "next to the lamp", stands for its place."""

import re
from dataclasses import replace

from saycan_planner.core.outcomes import Code, RequestEndedError
from saycan_planner.core.text import one_line, singular_words
from saycan_planner.dialogue.grounding.references import OBJECTS, TARGETS, Resolver
from saycan_planner.meaning.statements import OTHER, OWN_WORDS, PLACE, UNSAID, Reference, Statement

_CONTACT = {"in", "into", "inside", "on", "onto", "under"}  # the goal language has no prepositions
_SURE = 0.9  # of the model's match
_ARTICLES = {"the", "a", "an", "my", "that", "top", "of"}
# Not in "the cup that is next to the tea", which says where the thing is now.
_BESIDE = re.compile(
    r"(?<!\bis )(?<!\bare )(?<!'s )\b(?:next to|close to|beside|alongside|near) "
    r"(?:the |an? |my )?([^,.;!?]+)"
)


def with_landmark(statement: Statement, said: str, resolver: Resolver) -> Statement:
    """Raises RequestEndedError if a thing is to go in or on the object, which no skill can do."""
    to, subject = statement.to, statement.subject
    if to and to.head == UNSAID:
        to = _unread_landmark(statement, said, resolver)
    if statement.verb not in ("move", "guide", "follow") or not to or to.head in OWN_WORDS:
        return statement
    targets = resolver.resolve(to, TARGETS)
    if targets.candidates and targets.is_named:
        return statement
    objects, is_beside = resolver.resolve(to, OBJECTS), _preposition(said, to) not in _CONTACT
    is_sure = objects.is_named or any(c.weight >= _SURE for c in objects.candidates.values())
    if not (objects.candidates and is_sure) or (
        targets.candidates and not (objects.is_named and is_beside)
    ):
        return statement
    if not is_beside:
        message = f"I can put a thing beside the {to.head}, but not {_preposition(said, to)} it"
        raise RequestEndedError(Code.REFUSED, message)
    if OTHER in to.qualities and subject and subject.qualities:
        to = replace(to, exceptions=(*to.exceptions, subject))
    return replace(statement, to=Reference(PLACE, at=to))


def _unread_landmark(statement: Statement, said: str, resolver: Resolver) -> Reference | None:
    """Return the object that the words put the thing next to, where the reading has lost it."""
    read = {word for part in statement.references() for word in singular_words(part.head)}
    names = {e.name for e in resolver.belief.domain.entities if e.kind == "object"}
    for phrase in map(singular_words, _BESIDE.findall(one_line(said).lower())):
        for name in sorted(names, key=len, reverse=True):
            if (words := singular_words(name)) == phrase[: len(words)] and not {*words} <= read:
                return Reference(name)
    return None


def _preposition(said: str, reference: Reference) -> str:
    """Return the word before the last mention of the noun, its article and its adjectives."""
    words, head = singular_words(said), singular_words(reference.head)
    own = _ARTICLES | {*head, *singular_words(" ".join(reference.qualities))}
    end = max((index for index, word in enumerate(words) if word in head), default=0)
    return next((word for word in reversed(words[:end]) if word not in own), "")
