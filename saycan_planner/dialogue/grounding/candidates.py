"""What a reference may mean, and narrowing that down by what was said of it."""

from dataclasses import dataclass, replace

from saycan_planner.core.state import Entity
from saycan_planner.core.text import words_of
from saycan_planner.dialogue.grounding.actions import Action, actions_for
from saycan_planner.dialogue.grounding.qualities import Qualities
from saycan_planner.meaning.statements import ALL, PERSON, THING, Reference


@dataclass(frozen=True)
class Candidate:
    weight: float = 1.0
    unverified: tuple[str, ...] = ()  # what was said of it, and nothing known confirms
    treatments: tuple[Action, ...] = ()  # that would make it as it was asked for


Candidates = dict[Entity, Candidate]


def having(
    quality: str, found: Candidates, qualities: Qualities, may_treat: bool = False
) -> Candidates:
    """Keep those that have it, or else could be given it, or else are not known to lack it."""
    if said := {e: each for e, each in found.items() if words_of(quality) <= words_of(e.name)}:
        return said
    domain = qualities.belief.domain
    may_treat = may_treat and bool(found) and not quality.startswith("not ")
    for action in (
        actions_for(quality, domain.skill_set, qualities.matcher, qualities.threshold)
        if may_treat
        else ()
    ):
        able = [
            e for e in found if action.kinds == ("object",) and domain.admits(action.template, [e])
        ]
        if able and not any(qualities.by_words(quality, entity) for entity in found):
            return {e: replace(found[e], treatments=(*found[e].treatments, action)) for e in able}
    verdicts = qualities.verdicts(quality, [*found])
    if sure := {entity: each for entity, each in found.items() if verdicts[entity]}:
        return sure
    lacking = {entity.name for entity, verdict in verdicts.items() if verdict is False}
    return {  # where a namesake lacks it, the word was meant to tell the two apart
        e: each if e.name in lacking else replace(each, unverified=(*each.unverified, quality))
        for e, each in found.items()
        if verdicts[e] is None
    }


def at_an_unknown_place(
    reference: Reference, found: Candidates, qualities: Qualities
) -> Candidates:
    """The words may be part of a name or property, as in "the shelf on the left"."""
    assert reference.at
    place = reference.at.head
    if named := {e: each for e, each in found.items() if qualities.by_words(place, e)}:
        return named
    if reference.quantity == ALL or reference.head in (THING, PERSON):
        return {}
    return {e: replace(each, unverified=(f"at the {place}",)) for e, each in found.items()}
