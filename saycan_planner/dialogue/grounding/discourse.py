"""What a conversation keeps between utterances, and the follow-ups that draw on it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from saycan_planner.core.belief import Belief
from saycan_planner.core.outcomes import Code, RequestEndedError
from saycan_planner.core.state import Entity
from saycan_planner.meaning.statements import (
    ALL,
    ANY,
    IT,
    ME,
    OTHER,
    PRONOUNS,
    THE,
    THEM,
    THING,
    UNSAID,
    Reference,
    Statement,
)

_FOLLOW_UPS = ("again", "instead")


@dataclass
class Discourse:
    """One speaker's side of it."""

    things: tuple[Entity, ...] = ()  # what "it" and "them" mean
    people: tuple[Entity, ...] = ()  # what "him" and "her" mean
    place: Entity | None = None
    task: tuple[Statement, ...] = ()  # the latest
    done: list[str] = field(default_factory=list)  # the latest tasks, in words

    @staticmethod
    def of(belief: Belief, speaker: str) -> "Discourse":
        discourse: Discourse = belief.memory.setdefault(speaker.lower(), Discourse())
        return discourse

    def mention(self, entities: Sequence[Entity]) -> None:
        self.things = tuple(e for e in entities if e.kind == "object") or self.things
        self.people = tuple(e for e in entities if e.kind == "person") or self.people
        self.place = next((e for e in entities if e.kind == "place"), self.place)

    def spelt_out(self, statements: Sequence[Statement]) -> list[Statement]:
        """Replace each follow-up by the task that it repeats or corrects.

        What follows a trip is taken to be where the trip ends, if it can be.
        """
        full: list[Statement] = []
        for statement in statements:
            earlier = [each for each in full or self.task if each.subject or each.action][-1:]
            if statement.verb in _FOLLOW_UPS:
                statement = self._follow_up(statement, earlier, bool(full))
            elif earlier and earlier[0].subject and _stands_for_a_noun(statement.subject):
                assert statement.subject
                head = earlier[0].subject.head
                statement = replace(statement, subject=replace(statement.subject, head=head))
            if full and full[-1].verb == "go" and statement.subject and statement.verb != "go":
                statement = replace(
                    statement, subject=replace(statement.subject, near=full[-1].subject)
                )
            full.append(statement)
        return full

    def _follow_up(self, change: Statement, earlier: list[Statement], same_turn: bool) -> Statement:
        if not earlier:
            if not change.subject:
                raise RequestEndedError(Code.UNCLEAR, "I have done nothing for you to refer to")
            subject = change.subject
            subject = Reference(UNSAID) if _stands_for_a_noun(subject) else subject
            return Statement("move", subject, change.to or Reference(ME), when=change.when)
        last = replace(earlier[0], when=change.when)
        if last.verb not in ("move", "guide"):  # the others have no recipient but their subject
            return replace(last, subject=change.subject or change.to or last.subject)
        old, new = last.subject, change.subject
        assert old
        if old.head in (*PRONOUNS, UNSAID, THING) and self.things and not same_turn:
            old = Reference(self.things[0].name, old.quantity)
        if new and new.head != THING:
            subject = new
        elif change.verb == "again":
            quantity = new.quantity if new else old.quantity
            qualities = new.qualities if new and new.qualities else old.qualities
            quantity = ANY if quantity in (THE, ALL) and last.verb == "move" else quantity
            subject = replace(old, quantity=quantity, qualities=(*qualities, OTHER), chosen=())
        elif new:
            subject = replace(new, head=old.head)
        else:
            subject = Reference(THEM if len(self.things) > 1 else IT)
        return replace(last, subject=subject, to=change.to or last.to)


def _stands_for_a_noun(reference: Reference | None) -> bool:
    """As "one" does in "the other one" and "give her one"."""
    if not reference or reference.head != THING or reference.quantity == ALL:
        return False
    is_bare = reference == Reference(THING, reference.quantity) and reference.quantity != THE
    return is_bare or OTHER in reference.qualities
