"""Converts a finished run into a tree, with one part for each goal clause that it reached."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby, takewhile
from pathlib import Path

from saycan_planner.core.belief import Belief
from saycan_planner.core.conversation import Conversation
from saycan_planner.core.domain import Clause, Domain, GroundedSkill
from saycan_planner.core.errors import InputError
from saycan_planner.core.outcomes import Code, Decision, RequestEndedError, SkillResult
from saycan_planner.core.run_log import read_run_log
from saycan_planner.core.scene import Scene
from saycan_planner.core.state import State, held, location, properties_of
from saycan_planner.core.text import words_of
from saycan_planner.meaning.statements import Meaning
from saycan_planner.meaning.syntax import parse_meaning
from saycan_planner.trees.generation.builder import TreeBuilder, TreeStyle
from saycan_planner.trees.goals import GoalTracker
from saycan_planner.trees.grounding import call_named, calls_of, parse_clause, steps_of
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
    meaning: Meaning | None = None
    had_questions: bool = False
    scene: str = ""
    notify: Callable[[Conversation], None] = lambda conversation: None

    def on_conversation(self, conversation: Conversation) -> None:
        self.conversation, self.had_questions = conversation, bool(conversation.exchanges)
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
    activity: GroundedSkill | None = None  # a skill that was asked for itself, after the calls


def read_record(path: Path) -> RunRecord:
    """Read the last run of a log. Raises InputError if it was a tree's or did not end as done."""
    record, outcome, is_tree_run = RunRecord(""), None, False
    for entry in read_run_log(path):
        if entry["event"] == "started":
            record = RunRecord(entry["request"], scene=entry["settings"].get("scene", ""))
            outcome, is_tree_run = None, False
        elif entry["event"] == "conversed":
            record.had_questions = bool(entry.get("questions"))
            with suppress(ValueError):
                record.meaning = parse_meaning(str(entry.get("meaning", "")))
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
    if record.meaning and record.meaning.kind != "task":
        raise InputError(f"{path}: the last run was a {record.meaning.kind}, not a task")
    return record


def tree_of(record: RunRecord, scene: Scene, registry: NodeRegistry, style: TreeStyle) -> Node:
    """Build a tree that repeats the run. Raises InputError if no tree of this scene can."""
    builder = TreeBuilder(scene, registry, style)
    for call, _ in record.steps:
        if not call_named(registry.domain, call.skill, call.arguments):
            raise InputError(f"the scene has no skill '{call.text}'; name the run's with --scene")
    try:
        add_run(builder, record)
    except RequestEndedError as error:
        raise InputError(str(error)) from error
    return builder.tree(record.request)


def add_run(builder: TreeBuilder, record: RunRecord) -> None:
    """Add the parts that repeat a run. Raises RequestEndedError if a tree cannot hold them."""
    domain, (belief, _) = builder.domain, builder.rehearsal.snapshot()
    if name := _particular_namesake(record, domain, belief.state):
        message = f"the request means a particular {name}, and a tree names things only by name"
        raise RequestEndedError(Code.REFUSED, f"{message}; give that one a name of its own")
    parts = _split_into_parts(record, belief)
    wanted = [clause for part in parts for clause in part.clauses]

    def add(part: _Part) -> None:
        goals = [
            GoalReached(c, wanted.count(c) > 1 and _has_object(c, domain)) for c in part.clauses
        ]
        if part.activity:
            builder.do_after(part.calls, part.activity)
        else:
            builder.follow(part.calls, goals)

    with builder.all_or_nothing():
        for _, group in groupby(parts, key=lambda part: part.clauses[:1] or id(part)):
            alike = list(group)
            builder.repeat(len(alike), lambda: add(alike.pop(0)))  # noqa: B023


def _has_object(clause: Clause, domain: Domain) -> bool:
    return "object" in domain.form(clause).arguments.values()


def _particular_namesake(record: RunRecord, domain: Domain, state: State) -> str:
    """Return the name of a used object, if the words or a reply may have told it from others."""
    statements = record.meaning.statements if record.meaning else ()
    references = [reference for each in statements for reference in each.references()]
    used = {name for call, _ in record.steps for name in call.arguments}
    named = words_of(" ".join(entity.name for entity in domain.entities))
    for name in sorted(used):
        alike = [e for e in domain.entities if (e.kind, e.name) == ("object", name)]
        # A head that names nothing, such as "thing", may stand for any object.
        heads = ((each, words_of(each.head)) for each in references)
        about = [each for each, head in heads if head & words_of(name) or not head & named]
        by_place = any(each.at for each in about)
        by_property = record.had_questions or any(
            each.qualities or each.owner or each.rank or each.exceptions for each in about
        )
        if (by_place and len({location(state, each) for each in alike}) > 1) or (
            by_property and len({frozenset(properties_of(state, e).items()) for e in alike}) > 1
        ):
            return name
    return ""


def _split_into_parts(record: RunRecord, belief: Belief) -> list[_Part]:
    domain, steps = belief.domain, list(record.steps)
    tracker, parts = GoalTracker(belief), list[_Part]()

    def needed_no_step(clause: Clause) -> bool:
        holds = tracker.satisfying_binding(GoalReached(clause, once=True)) is not None
        return holds and not any(clause.text in note for _, note in steps)

    def take_activities(before: Clause | None = None) -> None:
        """The steps for an activity have its text as their note, and it is the last of them."""
        while steps and not parse_clause(domain, note := steps[0][1]):
            texts = [call.text for call, _ in takewhile(lambda step: step[1] == note, steps)]
            if note not in texts or (before and needed_no_step(before)):
                return
            *plan, activity = (steps.pop(0)[0] for _ in range(texts.index(note) + 1))
            parts.append(
                _Part([], [c for call in plan for c in _replay_step(call, belief)], activity)
            )
            _replay_step(activity, belief)
            tracker.forget_undone()

    reached = _parse_clauses(record.note, ", ", domain)
    for position, clause in enumerate(reached):
        take_activities(before=clause)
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
    take_activities()
    rest = [taken for call, _ in steps for taken in _replay_step(call, belief)]
    return parts + [_Part([], rest)] * bool(rest)


def _replay_step(call: GroundedSkill, belief: Belief) -> list[GroundedSkill]:
    """Apply the step and return [call]. Returns [] if it only fetches a dropped object again."""
    domain, state, held_object = belief.domain, belief.state, held(belief.state)
    step = next(steps_of(domain, call, state), None)
    if not step and held_object and held_object.name in call.arguments and _fetches(call, domain):
        return []
    belief.state = (
        step.after if step else domain.apply_effects(next(calls_of(domain, call, state)), state)
    )
    return [call]


def _fetches(call: GroundedSkill, domain: Domain) -> bool:
    needs = domain.skill_set.skills[call.skill].preconditions
    return not any("holding" in need.left.attributes and need.right.argument for need in needs)


def _parse_clauses(note: str, separator: str, domain: Domain) -> Sequence[Clause]:
    """Parse a note into clauses. Returns [] for other notes, as from methods without goals."""
    clauses, words = [], []
    for word in note.split(separator):  # a name may contain the separator
        words.append(word)
        if clause := parse_clause(domain, separator.join(words)):
            clauses.append(clause)
            words = []
    return [] if words else clauses
