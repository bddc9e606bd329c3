"""Lets a large language model write a tree, and validates it against the assembled tree."""

import logging
import re
from collections.abc import Sequence

from saycan_planner.core.belief import Belief, Constraint
from saycan_planner.core.errors import InputError
from saycan_planner.core.outcomes import Code
from saycan_planner.core.scene import Scene
from saycan_planner.core.state import AT
from saycan_planner.language.prompts import scene_text
from saycan_planner.language.scorer import Scorer
from saycan_planner.trees import model
from saycan_planner.trees.checking import require_runnable
from saycan_planner.trees.generation.builder import Rehearsal
from saycan_planner.trees.leaf_types import GoalReached, SkillAction, SkillWorked
from saycan_planner.trees.model import Node
from saycan_planner.trees.reading import document_from
from saycan_planner.trees.registry import NodeRegistry
from saycan_planner.trees.running import leaves_of

_MAX_DRAFTS = 2
_MAX_DRAFT_TOKENS = 6000
_logger = logging.getLogger(__name__)


def draft_tree(
    scorer: Scorer,
    request: str,
    assembled: Node,
    scene: Scene,
    registry: NodeRegistry,
    rules: Sequence[Constraint] = (),
) -> Node | None:
    """Return the model's first valid draft, or None. It must achieve what `assembled` does."""
    prompt = _prompt(request, scene, registry)
    for _ in range(_MAX_DRAFTS):
        text = scorer.complete(f"{prompt}XML:\n", ["\nRequest:"], _MAX_DRAFT_TOKENS).text
        xml = re.search(r"<.*>", text, re.DOTALL)
        try:
            draft = document_from(xml[0] if xml else text, "the draft").tree()
            _validate(draft, assembled, scene, registry, rules)
        except InputError as error:
            _logger.warning("The model's draft is not valid: %s", error)
            prompt += f"An earlier draft was refused: {error}\n"
        else:
            return draft
    return None


def _validate(
    draft: Node, assembled: Node, scene: Scene, registry: NodeRegistry, rules: Sequence[Constraint]
) -> None:
    require_runnable(draft, registry)
    if any(isinstance(leaf, SkillAction) and leaf.overrides for leaf in leaves_of(draft, registry)):
        raise InputError("it chooses a server, policy or budget")
    _require_safety(draft, registry, guarded=False)
    expected, actual = Rehearsal(scene, registry, rules), Rehearsal(scene, registry, rules)
    if (result := actual.run(draft).result).code is not Code.NONE:
        raise InputError(f"its rehearsal ended as {result.outcome}: {result.message}")
    expected.run(assembled)
    if _final_state(actual, assembled, registry) != _final_state(expected, assembled, registry):
        raise InputError("it leaves the room otherwise than the request wants")
    if _activities(actual) != _activities(expected):
        raise InputError(
            "its messages, or its other steps without effects, differ from those asked for"
        )


def _activities(rehearsal: Rehearsal) -> list[str]:
    """Return the steps that leave no trace in the state, such as messages."""
    steps = rehearsal.leaf_executor.progress.steps
    return [step.call.text for step in steps if not step.skill.changes]


def _final_state(rehearsal: Rehearsal, assembled: Node, registry: NodeRegistry) -> object:
    """Return how many entities satisfy each goal, and all state except where things are."""
    belief = rehearsal.leaf_executor.belief
    domain, state = belief.domain, belief.state
    clauses = [g.clause for g in leaves_of(assembled, registry) if isinstance(g, GoalReached)]
    counts = [
        sum(domain.holds(c, b, state) for b in domain.bindings(domain.form(c), c.arguments, state))
        for c in clauses
    ]
    facts = (
        (entity.name, attribute, getattr(value, "name", value))
        for (entity, attribute), value in state.items()
        if attribute != AT or entity.kind == "person"
    )
    return counts, sorted(map(repr, facts))


def _require_safety(node: Node, registry: NodeRegistry, guarded: bool) -> None:
    """Raise InputError unless every action has a check, a bounded retry and a staff fallback."""
    if node.id not in model.SUPPORTED:
        if isinstance(registry.leaf_of(node), SkillAction):
            raise InputError(f"{node.label} needs its check, a bounded retry and a call for staff")
        return
    if (
        guarded
        and node.id == model.RETRY
        and node.number > 0
        and _is_checked_action(node, registry)
    ):
        return
    calls_staff = node.id == model.FALLBACK and registry.calls_staff(node.children[-1])
    for child in node.children:
        _require_safety(child, registry, guarded or calls_staff)


def _is_checked_action(retry: Node, registry: NodeRegistry) -> bool:
    body = retry.children[0]
    if body.id != model.SEQUENCE or any(leaf.id in model.SUPPORTED for leaf in body.children):
        return False
    action, *checks = map(registry.leaf_of, body.children)
    verified = bool(checks) and all(
        isinstance(check, SkillWorked | GoalReached) for check in checks
    )
    return isinstance(action, SkillAction) and verified


def _prompt(request: str, scene: Scene, registry: NodeRegistry) -> str:
    skill_set = registry.domain.skill_set
    types = (f"{m.kind} {name}({', '.join(m.ports)})\n" for name, m in registry.models.items())
    skills = (
        f"{skill.text}: needs {', '.join(skill.requires) or 'nothing'}; "
        f"sets {', '.join(skill.effects) or 'nothing'}\n"
        for skill in skill_set.skills.values()
    )
    people = "".join(f"{person.name} is at the {person.at}.\n" for person in scene.people)
    rules = "".join(f"Rule: {rule}\n" for rule in scene.rules)
    return (
        "Write one behavior tree in the XML of BehaviorTree.CPP v4. Use Sequence, Fallback, "
        "Repeat(num_cycles) for counts, RetryUntilSuccessful(num_attempts), Sleep(msec) and:\n"
        f"{''.join(types)}Give only the ports for a skill's arguments. The skills are:\n"
        f"{''.join(skills)}Put each action in a Sequence with its own Worked condition, that in a "
        f"RetryUntilSuccessful, and that below a Fallback which ends in {registry.escalation}.\n"
        f"{people}{rules}{scene_text(Belief(scene, skill_set))} {request}\n"
    )
