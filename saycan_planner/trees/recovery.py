"""Which stretches of a tree SayCan may take over before staff are called."""

from collections.abc import Sequence
from dataclasses import dataclass

from saycan_planner.core.expressions import Condition
from saycan_planner.core.skills import SkillSet
from saycan_planner.core.state import HOLDING
from saycan_planner.trees import model
from saycan_planner.trees.leaf_types import (
    STATE,
    CanRun,
    Goal,
    GoalReached,
    IsAvailable,
    SkillAction,
    SkillWorked,
)
from saycan_planner.trees.model import Node
from saycan_planner.trees.registry import NodeRegistry

_PLAIN = (model.SEQUENCE, model.RETRY, model.SUBTREE)


@dataclass(frozen=True)
class RecoverySegment:
    nodes: Sequence[Node]
    goals: Sequence[Goal] = ()  # any of which stands in for the nodes; none where nothing can
    acts: Sequence[SkillAction] = ()


def recovery_segments(children: Sequence[Node], registry: NodeRegistry) -> list[RecoverySegment]:
    """The children of a sequence, cut after each that ends in a goal."""
    found, start = [], 0
    for end, child in enumerate(children, start=1):
        if (check := _final_check(child, registry)) or end == len(children):
            nodes, start = children[start:end], end
            found.append(_stretch(nodes, check, registry) if check else RecoverySegment(nodes))
    return found


def _stretch(nodes: Sequence[Node], check: Node, registry: NodeRegistry) -> RecoverySegment:
    """Has goals only if reaching one by another way would leave nothing undone or unchecked."""
    goals, acts, pending = _goals_of(check, registry), [], list(reversed(nodes))
    while (node := pending.pop()) is not check:
        meaning = None if node.id in model.SUPPORTED else registry.meaning(node)
        by_state = isinstance(meaning, SkillWorked) and meaning.judge == STATE
        if isinstance(meaning, SkillAction):
            acts.append(meaning)
        elif not (node.id in _PLAIN or by_state or isinstance(meaning, IsAvailable | CanRun)):
            return RecoverySegment(nodes)
        pending += reversed(node.children)
    serves = acts and _are_means(acts, goals, registry.domain.skill_set)
    return RecoverySegment(nodes, goals, acts) if serves else RecoverySegment(nodes)


def _final_check(node: Node, registry: NodeRegistry) -> Node | None:
    while node.id in _PLAIN:
        node = node.children[-1]
    return node if _goals_of(node, registry) else None


def _goals_of(node: Node, registry: NodeRegistry) -> list[Goal]:
    options = node.children if node.id == model.FALLBACK else [node]
    meanings = [None if n.id in model.SUPPORTED else registry.meaning(n) for n in options]
    goals = [meaning for meaning in meanings if isinstance(meaning, CanRun | GoalReached)]
    return goals if len(goals) == len(options) else []


def _are_means(acts: Sequence[SkillAction], goals: Sequence[Goal], skill_set: SkillSet) -> bool:
    names = {n for g in goals for n in (g.call if isinstance(g, CanRun) else g.clause).arguments}
    useful, leads_to_work = _skills_towards(goals, skill_set), False
    for act in reversed(acts):
        skill, is_named = skill_set.skills[act.call.skill], bool(names & {*act.call.arguments})
        is_trip = skill.affordance == "distance"
        takes = any(e.attribute == HOLDING and e.source.argument for e in skill.changes)
        is_errand = not is_named and (takes or (is_trip and not leads_to_work))
        if is_errand or act.call.skill not in useful:
            return False
        leads_to_work = is_named and not is_trip
    return True


def _skills_towards(goals: Sequence[Goal], skill_set: SkillSet) -> set[str]:
    """Those that set an attribute which a goal reads, or which another of them needs."""
    conditions: list[Condition] = []
    for goal in goals:
        if isinstance(goal, CanRun):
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
