"""Grounds skills and goals from names, as trees and handbooks give them.

Unlike `Domain.calls` and `Domain.clauses`, this covers free text and any number of arguments.
"""

import re
from collections.abc import Iterator, Sequence
from string import Formatter

from saycan_planner.core.domain import Clause, Domain, GroundedSkill, Step, kinds_for
from saycan_planner.core.skills import Template
from saycan_planner.core.state import Entity, State

TEXT = "text"


def entities_of(domain: Domain, kind: str) -> list[Entity]:
    """Return the entities that an argument of this kind can be."""
    return [entity for each in kinds_for(kind) for entity in domain.entities if entity.kind == each]


def calls_of(domain: Domain, call: GroundedSkill, state: State) -> Iterator[GroundedSkill]:
    """Yield the call with each choice of entities that its names may mean."""
    for binding in domain.bindings(domain.skill_set.skills[call.skill], call.arguments, state):
        yield domain.call(call.skill, [*binding.values()])


def steps_of(domain: Domain, call: GroundedSkill, state: State) -> Iterator[Step]:
    """Yield the steps that the call may mean, of those whose preconditions hold."""
    steps = (domain.step(each, state, True) for each in calls_of(domain, call, state))
    return filter(None, steps)


def call_named(domain: Domain, key: str, names: Sequence[str]) -> GroundedSkill | None:
    """Return the skill with these arguments, or None if it does not apply to them."""
    text = _text(domain, domain.skill_set.skills.get(key), names)
    return GroundedSkill(key, (*names,), text) if text else None


def clause_named(domain: Domain, key: str, names: Sequence[str]) -> Clause | None:
    """Return the goal form with these arguments, or None if it does not apply to them."""
    text = _text(domain, domain.skill_set.goals.get(key), names)
    return Clause(key, (*names,), text) if text else None


def parse_call(domain: Domain, text: str) -> GroundedSkill | None:
    """Return the grounded skill that has this text, in any letter case."""
    found = (
        call_named(domain, key, names)
        for key, skill in domain.skill_set.skills.items()
        for names in _arguments(domain, skill, text)
    )
    return next(filter(None, found), None)


def parse_clause(domain: Domain, text: str) -> Clause | None:
    """Return the goal clause that has this text, in any letter case."""
    found = (
        clause_named(domain, key, names)
        for key, form in domain.skill_set.goals.items()
        for names in _arguments(domain, form, text)
    )
    return next(filter(None, found), None)


def _text(domain: Domain, template: Template | None, names: Sequence[str]) -> str:
    if not template or len(names) != len(template.arguments):
        return ""
    bindings = domain.bindings(template, names, {})
    if not any(domain.admits(template, [*binding.values()]) for binding in bindings):
        return ""
    return template.text.format_map(dict(zip(template.arguments, names, strict=True)))


def _arguments(domain: Domain, template: Template, text: str) -> Iterator[list[str]]:
    """Yield the arguments with which the template gives the text, if there are any."""
    known = {
        role: {entity.name.lower(): entity.name for entity in entities_of(domain, kind)}
        for role, kind in template.arguments.items()
        if kind != TEXT
    }
    pattern, roles = "", list[str]()
    for literal, role, _, _ in Formatter().parse(template.text):
        # A handbook's `$name` is a word of its own, so a space may part it from a colon.
        pattern += " ?" * bool(roles) + re.escape(literal)
        if role:
            choices = map(re.escape, known[role].values()) if role in known else [".+?"]
            pattern += f"({'|'.join(choices)})"
            roles.append(role)
    if match := re.fullmatch(pattern, text, re.IGNORECASE):
        said = dict(zip(roles, match.groups(), strict=True))
        yield [known.get(r, {}).get(said[r].lower(), said[r]) for r in template.arguments]
