"""Which stretches of a tree SayCan may take over before staff are called."""

from collections.abc import Sequence
from dataclasses import dataclass

from saycan_planner.core.expressions import Condition
from saycan_planner.core.skills import SkillSet
from saycan_planner.core.state import HOLDING
from saycan_planner.trees import model
from saycan_planner.trees.meanings import STATE, Act, Available, Can, Goal, Reached, Worked
from saycan_planner.trees.model import Node
from saycan_planner.trees.vocabulary import Vocabulary

_PLAIN = (model.SEQUENCE, model.RETRY, model.TIMEOUT, model.SUBTREE)


@dataclass(frozen=True)
class Stretch:
    nodes: Sequence[Node]
    goals: Sequence[Goal]  # any of which stands in for the nodes; none where nothing can


def stretches(children: Sequence[Node], vocabulary: Vocabulary) -> list[Stretch]:
    """The children of a sequence, cut after each that ends in a goal."""
    found, start = [], 0
    for end, child in enumerate(children, start=1):
        if (check := _final_check(child, vocabulary)) or end == len(children):
            nodes, start = children[start:end], end
            goals = _goals_of(check, vocabulary) if check else []
            only_means = all(_is_means(node, check, goals, vocabulary) for node in nodes)
            found.append(Stretch(nodes, goals if only_means else []))
    return found


def _final_check(node: Node, vocabulary: Vocabulary) -> Node | None:
    while node.id in _PLAIN:
        node = node.children[-1]
    return node if _goals_of(node, vocabulary) else None


def _goals_of(node: Node, vocabulary: Vocabulary) -> list[Goal]:
    options = node.children if node.id == model.FALLBACK else [node]
    meanings = [None if n.id in model.SUPPORTED else vocabulary.meaning(n) for n in options]
    goals = [meaning for meaning in meanings if isinstance(meaning, Can | Reached)]
    return goals if len(goals) == len(options) else []


def _is_means(node: Node, check: Node | None, goals: Sequence[Goal], words: Vocabulary) -> bool:
    """Would reaching the goal by another way leave nothing of the node undone or unchecked?"""
    if node is check:
        return True
    if node.id in model.SUPPORTED:
        return node.id in _PLAIN and all(_is_means(c, check, goals, words) for c in node.children)
    meaning, skill_set = words.meaning(node), words.domain.skill_set
    if not isinstance(meaning, Act):
        by_state = isinstance(meaning, Worked) and meaning.judge == STATE
        return by_state or isinstance(meaning, Available | Can)
    skill = skill_set.skills[meaning.call.skill]
    names = {n for g in goals for n in (g.call if isinstance(g, Can) else g.clause).arguments}
    takes_another = any(
        effect.attribute == HOLDING and effect.source.argument for effect in skill.changes
    ) and names.isdisjoint(meaning.call.arguments)
    return not takes_another and meaning.call.skill in _skills_towards(goals, skill_set)


def _skills_towards(goals: Sequence[Goal], skill_set: SkillSet) -> set[str]:
    """Those that set an attribute which a goal reads, or which another of them needs."""
    conditions: list[Condition] = []
    for goal in goals:
        if isinstance(goal, Can):
            conditions += skill_set.skills[goal.call.skill].preconditions
        else:
            conditions += skill_set.goals[goal.clause.form].conditions
    useful: set[str] = set()
    for _ in skill_set.skills:
        read = {name for c in conditions for name in (*c.left.attributes, *c.right.attributes)}
        for key, skill in skill_set.skills.items():
            if key not in useful and any(effect.attribute in read for effect in skill.changes):
                useful.add(key)
                conditions += skill.preconditions
    return useful
