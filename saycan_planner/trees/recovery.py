"""Finds the segments of a tree that SayCan may replan before staff are called."""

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

_PLAIN_CONTROL_NODES = (model.SEQUENCE, model.RETRY, model.SUBTREE)


@dataclass(frozen=True)
class RecoverySegment:
    """Consecutive children of a sequence, with the goals and actions for replanning them."""

    nodes: Sequence[Node]
    goals: Sequence[Goal] = ()  # reaching any one replaces the nodes; empty if none can
    actions: Sequence[SkillAction] = ()


def recovery_segments(children: Sequence[Node], registry: NodeRegistry) -> list[RecoverySegment]:
    """Split the children of a sequence after each child that ends in a goal check."""
    segments, start = [], 0
    for end, child in enumerate(children, start=1):
        if (check := _final_check(child, registry)) or end == len(children):
            nodes, start = children[start:end], end
            segments.append(_segment(nodes, check, registry) if check else RecoverySegment(nodes))
    return segments


def _segment(nodes: Sequence[Node], check: Node, registry: NodeRegistry) -> RecoverySegment:
    """Build a segment. It has goals only if replanning would skip no needed action or check."""
    goals, actions, pending = _goals_of(check, registry), [], list(reversed(nodes))
    while (node := pending.pop()) is not check:
        leaf = None if node.id in model.SUPPORTED else registry.leaf_of(node)
        by_state = isinstance(leaf, SkillWorked) and leaf.judge == STATE
        if isinstance(leaf, SkillAction):
            actions.append(leaf)
        elif not (
            node.id in _PLAIN_CONTROL_NODES or by_state or isinstance(leaf, IsAvailable | CanRun)
        ):
            return RecoverySegment(nodes)
        pending += reversed(node.children)
    replaceable = actions and _only_serve_goals(actions, goals, registry.domain.skill_set)
    return RecoverySegment(nodes, goals, actions) if replaceable else RecoverySegment(nodes)


def _final_check(node: Node, registry: NodeRegistry) -> Node | None:
    while node.id in _PLAIN_CONTROL_NODES:
        node = node.children[-1]
    return node if _goals_of(node, registry) else None


def _goals_of(node: Node, registry: NodeRegistry) -> list[Goal]:
    options = node.children if node.id == model.FALLBACK else [node]
    leaves = [None if n.id in model.SUPPORTED else registry.leaf_of(n) for n in options]
    goals = [leaf for leaf in leaves if isinstance(leaf, CanRun | GoalReached)]
    return goals if len(goals) == len(options) else []


def _only_serve_goals(
    actions: Sequence[SkillAction], goals: Sequence[Goal], skill_set: SkillSet
) -> bool:
    """Return whether every action only serves the goals, so that another plan may replace it."""
    names = {n for g in goals for n in (g.call if isinstance(g, CanRun) else g.clause).arguments}
    useful = _relevant_skills(goals, skill_set)
    # A trip to a person names their place, and so nothing that the goal names.
    ready_for = (skill_set.skills[goal.call.skill] for goal in goals if isinstance(goal, CanRun))
    leads_to_work = any("person" in skill.arguments.values() for skill in ready_for)
    for action in reversed(actions):
        skill, is_named = (
            skill_set.skills[action.call.skill],
            bool(names & {*action.call.arguments}),
        )
        is_navigation = skill.affordance == "distance"
        picks_up = any(e.attribute == HOLDING and e.source.argument for e in skill.changes)
        is_unrelated = not is_named and (picks_up or (is_navigation and not leads_to_work))
        if is_unrelated or skill.moves_a_person or action.call.skill not in useful:
            return False
        leads_to_work = is_named and not is_navigation
    return True


def _relevant_skills(goals: Sequence[Goal], skill_set: SkillSet) -> set[str]:
    """Return the skills that set an attribute which a goal, or another such skill, requires."""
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
