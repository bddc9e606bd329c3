"""The node types that a scene's skills and goals give, and what a node of such a type means."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from saycan_planner.core.belief import Belief
from saycan_planner.core.domain import Clause, Domain, GroundedSkill
from saycan_planner.core.errors import InputError
from saycan_planner.core.files import validate
from saycan_planner.core.handbook import handbook_of
from saycan_planner.core.scene import Scene
from saycan_planner.core.skills import PICK_SERVER, Skill, Template
from saycan_planner.core.text import one_line, one_of, suggestion
from saycan_planner.trees import leaf_types, model
from saycan_planner.trees.leaf_types import (
    CanRun,
    GoalReached,
    IsAvailable,
    Leaf,
    SkillAction,
    SkillWorked,
)
from saycan_planner.trees.model import ACTION, CONDITION, STAFF, Node
from saycan_planner.trees.writing import NodeModel

AVAILABLE, SHOWS = "IsAvailable", "CameraShows"
_BINDING = {
    "server": "The action under skills/; else the skill's own",
    "policy": "A checkpoint for that server to run; else its own",
    "budget": "Seconds for one attempt; else the skill's timeout",
}
_JUDGE = {"judge": "state (the default), detector or vlm"}
_ONCE = {"once": "true: things that have met this goal before do not count"}
_RESERVED_PORTS = {"name", "id", *_BINDING, *_JUDGE, *_ONCE}
_TAKEN_IDS = {
    name.lower()
    for name in (*model.SUPPORTED, *model.UNSUPPORTED, *model.SYNONYMS, "Root", "MainTree")
}
_Entry = TypeVar("_Entry", GroundedSkill, Clause)
Ports = Mapping[str, str]


@dataclass(frozen=True)
class _Type:
    id: str
    model: NodeModel
    mean: Callable[[Ports], Leaf]


class NodeRegistry:
    """`aliases` give other people's node IDs one of our types, under `as`, and its ports."""

    def __init__(
        self, domain: Domain, aliases: Mapping[str, Ports] | None = None, escalation: str = STAFF
    ) -> None:
        self.domain, self.escalation = domain, escalation
        self._aliases = {name.lower(): ports for name, ports in (aliases or {}).items()}
        self._types: dict[str, _Type] = {}
        self._ids: dict[tuple[type, str], str] = {}
        self._add(escalation, ACTION, {"message": "What staff are told"}, _staff)
        self._add(AVAILABLE, CONDITION, {"object": "One is left unmoved"}, self._available)
        self._add(SHOWS, CONDITION, {"question": "For the vision-language model"}, _shows)
        for key, skill in domain.skill_set.skills.items():
            name, ports = _camel(key), _ports_of(skill)
            self._ids |= {
                (SkillAction, key): self._add(
                    name, ACTION, ports | _BINDING, partial(self._act, key)
                ),
                (CanRun, key): self._add(f"Can{name}", CONDITION, ports, partial(self._can, key)),
                (SkillWorked, key): self._add(
                    f"{name}Worked", CONDITION, ports | _JUDGE, partial(self._worked, key)
                ),
            }
        for key, form in domain.skill_set.goals.items():
            self._ids[GoalReached, key] = self._add(
                f"{_camel(key)}Reached",
                CONDITION,
                _ports_of(form) | _ONCE,
                partial(self._reached, key),
            )

    @property
    def models(self) -> dict[str, NodeModel]:
        return {entry.id: entry.model for entry in self._types.values()}

    def calls_staff(self, node: Node) -> bool:
        node_id = self._aliases.get(node.id.lower(), {}).get("as", node.id)
        return node_id.lower() == self.escalation.lower() and not node.children

    def has_action(self, tree: Node) -> bool:
        ids = (self._aliases.get(node.id.lower(), {}).get("as", node.id) for node in tree.nodes())
        actions = {
            node_id.lower() for (kind, _), node_id in self._ids.items() if kind is SkillAction
        }
        return not actions.isdisjoint(map(str.lower, ids))

    def meaning(self, node: Node) -> Leaf:
        """Raises InputError with the reason why the node is not bound."""
        ports = dict(self._aliases.get(node.id.lower(), {}))
        node_id = ports.pop("as", node.id)
        if node.children or not (entry := self._types.get(node_id.lower())):
            raise InputError("no skill or condition has this ID")
        if entry.mean is _staff:
            return _staff({**ports, **node.ports})
        if node.references:
            raise InputError(f"nothing gives {{{min(node.references.values())}}} a value")
        ports |= {port: text for port, text in node.ports.items() if text and port[0] != "_"}
        if unknown := ports.keys() - entry.model.ports:
            port = min(unknown)
            raise InputError(f"unknown port '{port}'{suggestion(port, entry.model.ports)}")
        return entry.mean(ports)

    def node(self, meaning: SkillAction | SkillWorked | CanRun | GoalReached) -> Node:
        skill_set, more = self.domain.skill_set, {}
        template: Template
        if isinstance(meaning, GoalReached):
            key, names = meaning.clause.form, meaning.clause.arguments
            template, more = skill_set.goals[key], {"once": "true"} if meaning.once else {}
        else:
            key, names = meaning.call.skill, meaning.call.arguments
            template = skill_set.skills[key]
        if isinstance(meaning, SkillWorked) and meaning.judge != leaf_types.STATE:
            more = {"judge": meaning.judge}
        ports = dict(zip(_ports_of(template), names, strict=True))
        return Node(self._ids[type(meaning), key], ports | more)

    def _add(self, name: str, kind: str, ports: Ports, mean: Callable[[Ports], Leaf]) -> str:
        while name.lower() in _TAKEN_IDS or name.lower() in self._types:
            name += "Skill"
        self._types[name.lower()] = _Type(name, NodeModel(kind, ports), mean)
        return name

    def _call(self, key: str, ports: Ports) -> GroundedSkill:
        calls = [call for call in self.domain.calls if call.skill == key]
        return self._entry(self.domain.skill_set.skills[key], calls, ports)

    def _entry(self, template: Template, entries: Sequence[_Entry], ports: Ports) -> _Entry:
        kinds = zip(_ports_of(template), template.arguments.values(), strict=True)
        names = tuple(self._thing(kind, port, ports) for port, kind in kinds)
        for entry in entries:
            if entry.arguments == names:
                return entry
        raise InputError(f"it does not apply to {' and '.join(names) or 'this scene'}")

    def _thing(self, kind: str, port: str, ports: Ports) -> str:
        if port not in ports:
            raise InputError(f"the port '{port}' is missing")
        known = {t.name.lower(): t.name for t in self.domain.entities if t.kind == kind}
        return known[one_of(known, kind, ports[port])]

    def _act(self, key: str, ports: Ports) -> SkillAction:
        fields = {"server": "server", "policy": "policy", "budget": "timeout"}
        given = {field: ports[port] for port, field in fields.items() if port in ports}
        usual = self.domain.skill_set.skills[key].model_dump()
        skill = validate(Skill, usual | given, "its binding")
        return SkillAction(
            self._call(key, ports), {field: getattr(skill, field) for field in given}
        )

    def _can(self, key: str, ports: Ports) -> CanRun:
        return CanRun(self._call(key, ports))

    def _worked(self, key: str, ports: Ports) -> SkillWorked:
        judge = one_of(leaf_types.JUDGES, "judge", ports.get("judge", leaf_types.STATE))
        if judge == leaf_types.DETECTOR and self.domain.skill_set.skills[key].server != PICK_SERVER:
            raise InputError("the success detector judges only picks")
        return SkillWorked(self._call(key, ports), judge)

    def _reached(self, key: str, ports: Ports) -> GoalReached:
        clauses = [clause for clause in self.domain.clauses if clause.form == key]
        once = one_of(("true", "false"), "value of once", ports.get("once", "false")) == "true"
        return GoalReached(self._entry(self.domain.skill_set.goals[key], clauses, ports), once)

    def _available(self, ports: Ports) -> IsAvailable:
        return IsAvailable(self._thing("object", "object", ports))


def registry_of(scene: Scene, escalation: str = STAFF) -> NodeRegistry:
    if not (staff := one_line(escalation)):
        raise InputError("the ID of the action that calls staff is empty")
    return NodeRegistry(Belief(scene).domain, handbook_of(scene).nodes, staff)


def _staff(ports: Ports) -> Leaf:
    return leaf_types.CallStaff(ports.get("message", ""))


def _shows(ports: Ports) -> Leaf:
    if "question" not in ports:
        raise InputError("the port 'question' is missing")
    return leaf_types.CameraShows(ports["question"])


def _camel(key: str) -> str:
    return "".join(word.title() for word in re.findall(r"[^\W_]+", key)) or "Unnamed"


def _ports_of(template: Template) -> dict[str, str]:
    """BehaviorTree.CPP takes only some names for ports; the others go by their position."""
    return {
        name
        if re.fullmatch(r"[a-z][a-z0-9_]*", name) and name not in _RESERVED_PORTS
        else f"argument{position}": f"The name of the {kind}"
        for position, (name, kind) in enumerate(template.arguments.items(), start=1)
    }
