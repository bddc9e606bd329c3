"""Saying why a request is declined, and what the robot could do instead."""

from functools import partial

from saycan_planner.core.belief import Belief
from saycan_planner.core.domain import Clause
from saycan_planner.core.search import shortest_plan
from saycan_planner.core.skills import Skill
from saycan_planner.core.text import split_words
from saycan_planner.dialogue.examples import examples
from saycan_planner.dialogue.questions import either
from saycan_planner.language.scorer import Query, Scorer

_LONGEST_PHRASE_WORDS = 5
_MOST_WORDS_READ = 60


def lacking(scorer: Scorer, request: str, belief: Belief) -> str | None:
    """The request's own words for what the room does not have."""
    names = [thing.name.lower() for thing in belief.domain.entities]
    words = split_words(request)[:_MOST_WORDS_READ]
    phrases = {
        " ".join(words[start : start + count])
        for start in range(len(words))
        for count in range(1, _LONGEST_PHRASE_WORDS + 1)
    }
    candidates = sorted(p for p in phrases if not any(f" {p} " in f" {n} " for n in names))
    if not candidates:
        return None
    named = [name for name in dict.fromkeys(names) if not set(name.split()).isdisjoint(words)]
    worked = (
        f"Request: {text}\nNot here: {thing}\n\n" for text, thing in examples().lacking.items()
    )
    here = f"Here: {', '.join(named)}\n" if named else ""
    prompt = f"{''.join(worked)}Request: {request}\n{here}Not here:"
    scores = scorer.score(
        Query(prompt, tuple(f" {c}\n" for c in candidates), (1.0,) * len(candidates))
    )
    return candidates[max(scores, key=scores.__getitem__)]


def offer(belief: Belief, nearest: Clause | None) -> str:
    """The steps to the nearest goal that can be reached, or else the robot's skills."""
    domain = belief.domain
    if nearest:
        bindings = list(domain.bindings(domain.form(nearest), nearest.arguments, belief.state))
        if plan := shortest_plan(domain, belief.state, bindings, partial(domain.holds, nearest)):
            return f"I could {either([step.call.text for step in plan], 'and')}"
    return f"I can {either([*map(_in_general, domain.skill_set.skills.values())])}"


def _in_general(skill: Skill) -> str:
    words = {
        role: "an object" if kind == "object" else "a place"
        for role, kind in skill.arguments.items()
    }
    return skill.text.replace("the {", "{").format_map(words)
