"""Converts a finished run into a tree, with one part for each goal clause that it reached."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from saycan_planner.core.belief import Belief
from saycan_planner.core.conversation import Conversation
from saycan_planner.core.domain import Clause, Domain, GroundedSkill
from saycan_planner.core.errors import InputError
from saycan_planner.core.outcomes import Decision, SkillResult
from saycan_planner.core.run_log import read_run_log
from saycan_planner.core.scene import Scene
from saycan_planner.core.state import held
from saycan_planner.trees.generation.builder import TreeBuilder, TreeStyle
from saycan_planner.trees.goals import GoalTracker
from saycan_planner.trees.leaf_types import GoalReached
from saycan_planner.trees.model import Node
from saycan_planner.trees.registry import NodeRegistry

_MAX_SUBSTITUTES = 2


@dataclass
class RunRecord:
    """A listener of the decision loop that records the successful steps and the conversation."""

    request: str
    # Each step is stored with the note of its decision.
    steps: list[tuple[GroundedSkill, str]] = field(default_factory=list)
    note: str = ""  # the latest; at the end it lists the clauses that were reached
    conversation: Conversation | None = None
    scene: str = ""
    notify: Callable[[Conversation], None] = lambda conversation: None

    def on_conversation(self, conversation: Conversation) -> None:
        self.conversation = conversation
        self.notify(conversation)

    def on_decision(self, decision: Decision) -> None:
        self.note = decision.note

    def on_result(self, call: GroundedSkill, result: SkillResult) -> None:
        if result.succeeded:
            self.steps.append((call, self.note))


@dataclass
class _Part:
    clauses: list[Clause]  # the one that was reached, then its substitutes
    calls: list[GroundedSkill]


def read_record(path: Path) -> RunRecord:
    """Read the last run of a log. Raises InputError if it was a tree's or did not end as done."""
    record, outcome, is_tree_run = RunRecord(""), None, False
    for entry in read_run_log(path):
        if entry["event"] == "started":
            record = RunRecord(entry["request"], scene=entry["settings"].get("scene", ""))
            outcome, is_tree_run = None, False
        elif entry["event"] == "decided":
            record.note = entry["note"]
        elif entry["event"] == "executed" and not entry["code"]:
            call = GroundedSkill(entry["skill"], tuple(entry["arguments"]), entry["text"])
            record.steps.append((call, record.note))
        elif entry["event"] == "finished":
            outcome, is_tree_run = entry["result"].get("outcome"), "replans" in entry["result"]
    if is_tree_run:
        raise InputError(f"{path}: the last run was that of a tree")
    if outcome != "done":
        raise InputError(
            f"{path}: the last run did not end as done{f', but {outcome}' * bool(outcome)}"
        )
    return record


def tree_of(record: RunRecord, scene: Scene, registry: NodeRegistry, style: TreeStyle) -> Node:
    """Build a tree that repeats the run. Raises InputError if the scene lacks one of its skills."""
    for call, _ in record.steps:
        if call not in registry.domain.calls:
            raise InputError(f"the scene has no skill '{call.text}'; name the run's with --scene")
    parts, builder = (
        _split_into_parts(record, scene, registry.domain),
        TreeBuilder(scene, registry, style),
    )
    wanted = [clause for part in parts for clause in part.clauses]

    def add(part: _Part) -> None:
        goals = [
            GoalReached(c, wanted.count(c) > 1 and _has_object(c, registry)) for c in part.clauses
        ]
        builder.follow(part.calls, goals)

    for _, group in groupby(parts, key=lambda part: part.clauses[:1] or id(part)):
        alike = list(group)
        builder.repeat(len(alike), lambda: add(alike.pop(0)))  # noqa: B023
    return builder.tree(record.request)


def _has_object(clause: Clause, registry: NodeRegistry) -> bool:
    return "object" in registry.domain.form(clause).arguments.values()


def _split_into_parts(record: RunRecord, scene: Scene, domain: Domain) -> list[_Part]:
    belief, steps = Belief(scene, domain.skill_set), list(record.steps)
    tracker, parts = GoalTracker(belief), []
    reached = _parse_clauses(record.note, ", ", domain)
    for position, clause in enumerate(reached):
        parts.append(part := _Part([clause], []))
        recurs = clause in reached[position + 1 :]
        # The scene may be wrong about an object, so the run's notes take precedence over it.
        while steps and (
            (steps[0][1] == clause.text and not recurs)
            or not tracker.count(GoalReached(clause, once=True))
        ):
            call, note = steps.pop(0)
            part.calls += _replay_step(call, belief)
            tracker.forget_undone()
            if clause in (options := _parse_clauses(note, " or ", domain)):
                part.clauses = [*dict.fromkeys([*part.clauses, *options])][: _MAX_SUBSTITUTES + 1]
    rest = [taken for call, _ in steps for taken in _replay_step(call, belief)]
    return parts + [_Part([], rest)] * bool(rest)


def _replay_step(call: GroundedSkill, belief: Belief) -> list[GroundedSkill]:
    """Apply the step and return [call]. Returns [] if it only fetches a dropped object again."""
    domain, state, held_object = belief.domain, belief.state, held(belief.state)
    step = domain.step(call, state, allow_no_effect=True)
    if not step and held_object and held_object.name in call.arguments and _fetches(call, domain):
        return []
    belief.state = step.after if step else domain.apply_effects(call, state)
    return [call]


def _fetches(call: GroundedSkill, domain: Domain) -> bool:
    needs = domain.skill_set.skills[call.skill].preconditions
    return not any("holding" in need.left.attributes and need.right.argument for need in needs)


def _parse_clauses(note: str, separator: str, domain: Domain) -> Sequence[Clause]:
    """Parse a note into clauses. Returns [] for other notes, as from methods without goals."""
    by_text = {clause.text: clause for clause in domain.clauses}
    clauses, words = [], []
    for word in note.split(separator):  # a name may contain the separator
        words.append(word)
        if clause := by_text.get(separator.join(words)):
            clauses.append(clause)
            words = []
    return [] if words else clauses
