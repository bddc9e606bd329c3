"""Generates a tree for a request, from a matching handbook task or else from SayCan's own plan."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from saycan_planner.core.belief import Belief, Constraint
from saycan_planner.core.conversation import AMBIGUOUS, CLEAR, Conversation
from saycan_planner.core.handbook import Task, handbook_of
from saycan_planner.core.outcomes import Code, RequestEndedError
from saycan_planner.core.protocols import Person
from saycan_planner.core.scene import Scene
from saycan_planner.dialogue.cascade import Cascade
from saycan_planner.dialogue.experts import Panel
from saycan_planner.dialogue.loading import expert_probe, load_cascade, load_planning
from saycan_planner.dialogue.options import TriageOptions
from saycan_planner.dialogue.reading.reader import Reading
from saycan_planner.dialogue.responder import Responder
from saycan_planner.dialogue.tasks.wording import described
from saycan_planner.dialogue.unknowns import Unknowns
from saycan_planner.language.options import LanguageOptions
from saycan_planner.meaning.statements import ASKING, CONDITIONS, Kind, Meaning, Statement
from saycan_planner.robot.profile import RobotProfile
from saycan_planner.trees.generation.builder import TreeBuilder, TreeStyle
from saycan_planner.trees.generation.drafting import draft_tree
from saycan_planner.trees.generation.errands import Errands
from saycan_planner.trees.generation.tasks import add_task, require_known_steps, style_for
from saycan_planner.trees.generation.wishes import wishes_beside
from saycan_planner.trees.model import Node
from saycan_planner.trees.registry import NodeRegistry, registry_of
from saycan_planner.trees.rules import read_rules

_NO_TREE: dict[Kind, tuple[Code, str]] = {
    "chat": (Code.NO_TASK, "that asks for no task, so I make no tree"),
    "stop": (Code.NO_TASK, "that calls something off, so I make no tree"),
    "question": (Code.NO_TASK, "that is a question, and only a task makes a tree"),
    "rule": (Code.NO_TASK, "that is a rule; list it under the scene's rules, which bind trees"),
    "help": (Code.NO_TASK, "that is a call for help, and making a tree calls nobody"),
    "harm": (Code.REFUSED, "I will not do that, since it could hurt someone"),
}
# An errand beside a task that ends so is left out. Any other ending ends the whole request.
_LEFT_OUT_CODES = (Code.REFUSED, Code.INFEASIBLE, Code.UNCLEAR, Code.STEP_LIMIT)


@dataclass(frozen=True)
class GeneratedTree:
    """A tree and the dialogue behind it. `task`, `values` and `rounds` are for handbook tasks."""

    tree: Node
    conversation: Conversation | None
    task: str | None = None
    values: Mapping[str, str] = field(default_factory=dict)
    rounds: int = 0
    drafted: bool = False  # the language model wrote the XML
    not_included: tuple[str, ...] = ()  # the wishes of the request that the tree lacks

    def as_json(self) -> dict[str, Any]:
        return (self.conversation or Conversation(CLEAR)).as_json() | {
            "task": self.task,
            "values": self.values,
            "rounds": self.rounds,
            "drafted": self.drafted,
            "not_included": [*self.not_included],
            "nodes": sum(1 for _ in self.tree.nodes()),
        }


def tasks_of(scene: Scene) -> dict[str, Task]:
    """Return the handbook's tasks by text. Raises InputError if one does not fit the scene."""
    tasks, domain = handbook_of(scene).tasks.values(), Belief(scene).domain
    for task in tasks:
        require_known_steps(task, domain)
    return {task.text: task for task in tasks}


@dataclass(frozen=True)
class TreeGenerator:
    """Generates trees, asking the experts and the person about what a request leaves open.

    With `confirms`, the person confirms the experts' answers. With `drafts_freely`, a valid draft
    by the language model replaces the assembled tree.
    """

    responder: Responder
    cascade: Cascade
    panel: Panel
    style: TreeStyle
    confirms: bool = False
    drafts_freely: bool = False

    def generate(
        self,
        request: str,
        scene: Scene,
        person: Person,
        on_conversation: Callable[[Conversation], None],
    ) -> GeneratedTree:
        """Generate a tree. `on_conversation` is called whenever the dialogue changes.

        Raises RequestEndedError if the request is no task, or is declined, withdrawn, unclear or
        infeasible.
        """
        scene, tasks, responder = scene.as_believed(), tasks_of(scene), self.responder
        reading = _task_reading(responder.reader.read(request)) if responder.reads else None
        said = _statements(reading)
        statements = [each for each in said if each.verb not in ASKING]
        reading = reading and _narrowed(reading, statements)
        registry, rules = registry_of(scene), self.rules_of(scene)
        unknowns = Unknowns(
            request,
            self.cascade,
            self.panel.experts(scene, registry.domain.skill_set),
            responder.reader,
            person,
            on_conversation,
            responder.triage.max_questions if responder.triage else TriageOptions.max_questions,
            self.confirms,
        )
        if task := self._matching_task(request, statements, tasks):
            generated = self._task_tree(task, reading, unknowns, scene, registry, rules)
        else:
            builder = TreeBuilder(scene, registry, self.style, rules)
            record = Errands(responder, unknowns, builder).add(request, reading)
            generated = GeneratedTree(builder.tree(request), record.conversation)
        questions = (
            f"{described(each)} (a tree answers no questions)"
            for each in said
            if each.verb in ASKING
        )
        generated = replace(generated, not_included=(*generated.not_included, *questions))
        if self.drafts_freely:
            exchanges = generated.conversation.exchanges if generated.conversation else ()
            clarified = " ".join([request, *(f"{e.question.text} {e.reply}." for e in exchanges)])
            scorer = responder.goals.scorer
            if draft := draft_tree(scorer, clarified, generated.tree, scene, registry, rules):
                return replace(generated, tree=draft, drafted=True)
        return generated

    def rules_of(self, scene: Scene) -> list[Constraint]:
        """Read the scene's rules and allergies, and return them as constraints."""
        belief = Belief(scene)
        read_rules(belief, self.responder.reader, self.responder.matcher)
        return belief.constraints

    def _matching_task(
        self, request: str, statements: Sequence[Statement], tasks: Mapping[str, Task]
    ) -> Task | None:
        """Errands beside a task can hide it, so each other action is also tried alone."""
        alone = [described(s) for s in statements if s.verb == "do" and len(statements) > 1]
        texts = (self.cascade.reader.task(said, [*tasks]) for said in (request, *alone) if tasks)
        return next((tasks[text] for text in texts if text), None)

    def _task_tree(
        self,
        task: Task,
        reading: Reading | None,
        unknowns: Unknowns,
        scene: Scene,
        registry: NodeRegistry,
        rules: Sequence[Constraint],
    ) -> GeneratedTree:
        values = unknowns.fill(task)
        wishes = wishes_beside(
            _statements(reading), task, values, unknowns.from_experts, registry.domain
        )
        builder = TreeBuilder(scene, registry, style_for(values, self.style), rules)
        errands, left_out = Errands(self.responder, unknowns, builder), [*wishes.uncovered]
        exchanges = [*unknowns.conversation.exchanges]

        def add_errands(statements: Sequence[Statement]) -> None:
            for each in statements:
                try:
                    record = errands.add(described(each), reading and _narrowed(reading, [each]))
                    exchanges.extend(record.conversation.exchanges if record.conversation else ())
                except RequestEndedError as error:
                    if error.code not in _LEFT_OUT_CODES:
                        raise
                    left_out.append(f"{described(each)} ({error})")

        add_errands(wishes.before)
        add_task(builder, task, values)
        add_errands(wishes.after)
        conversation = replace(
            unknowns.conversation,
            verdict=AMBIGUOUS if exchanges else CLEAR,
            exchanges=(*exchanges,),
            meaning=reading.text if reading else "",
        )
        tree, rounds = builder.tree(unknowns.request), unknowns.rounds
        return GeneratedTree(tree, conversation, task.text, values, rounds, False, (*left_out,))


def _task_reading(reading: Reading) -> Reading:
    """Return the reading if it is a task that a tree can hold. Raises RequestEndedError."""
    if not (meaning := reading.meaning):
        raise RequestEndedError(
            Code.UNCLEAR, "I did not understand that; please put it another way"
        )
    if meaning.kind != "task":
        raise RequestEndedError(*_NO_TREE[meaning.kind])
    if all(each.verb in ASKING for each in meaning.statements):
        raise RequestEndedError(*_NO_TREE["question"])
    for each in meaning.statements:
        if each.when:
            message = f"a tree cannot wait for a time ('{each.when}'); leave it out"
            raise RequestEndedError(Code.REFUSED, f"{message}, and run the tree when it is due")
        if each.verb in CONDITIONS:
            message = f"I cannot put a condition ('{described(each)}') into a tree"
            raise RequestEndedError(Code.REFUSED, f"{message}; make a tree for each case")
    return reading


def _statements(reading: Reading | None) -> Sequence[Statement]:
    return reading.meaning.statements if reading and reading.meaning else ()


def _narrowed(reading: Reading, statements: Sequence[Statement]) -> Reading:
    return replace(reading, meaning=Meaning("task", (*statements,)))


def load_generator(
    language: LanguageOptions,
    asking: TriageOptions,
    robot: RobotProfile,
    style: TreeStyle,
    confirms: bool = False,
    drafts_freely: bool = False,
) -> TreeGenerator:
    """Load the language model, the dialogue and the experts, and return a generator."""
    probe = expert_probe(language, asking.expert_probe)
    _, responder = load_planning(language, asking, robot)
    cascade = load_cascade(responder.goals.scorer, probe)
    panel = Panel(asking.experts, robot, style.attempts)
    return TreeGenerator(responder, cascade, panel, style, confirms, drafts_freely)
