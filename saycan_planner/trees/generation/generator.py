"""Generates a tree for a request, from a matching handbook task or else from SayCan's own plan."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from saycan_planner.core.belief import Belief
from saycan_planner.core.conversation import CLEAR, HUMAN, Conversation, Exchange, Question
from saycan_planner.core.handbook import Task, handbook_of
from saycan_planner.core.loop import Limits, Planner
from saycan_planner.core.outcomes import Code, RequestEndedError
from saycan_planner.core.protocols import Person
from saycan_planner.core.scene import Scene
from saycan_planner.dialogue.cascade import Cascade
from saycan_planner.dialogue.experts import Panel
from saycan_planner.dialogue.loading import load_cascade, load_triage, settle
from saycan_planner.dialogue.options import TriageOptions
from saycan_planner.dialogue.situation import Situation
from saycan_planner.dialogue.triage import Triage
from saycan_planner.language.loading import load_goals
from saycan_planner.language.options import LanguageOptions
from saycan_planner.robot.profile import RobotProfile
from saycan_planner.skills.symbolic import SymbolicRobot
from saycan_planner.trees.generation.builder import TreeStyle
from saycan_planner.trees.generation.drafting import draft_tree
from saycan_planner.trees.generation.from_run import RunRecord, tree_of
from saycan_planner.trees.generation.interview import Interview
from saycan_planner.trees.generation.tasks import require_known_steps, task_tree
from saycan_planner.trees.model import Node
from saycan_planner.trees.registry import registry_of

_PLANNING_LIMITS = Limits(max_steps=400)


@dataclass(frozen=True)
class GeneratedTree:
    """A tree and the dialogue behind it. `task`, `values` and `rounds` are for handbook tasks."""

    tree: Node
    conversation: Conversation | None
    task: str | None = None
    values: Mapping[str, str] = field(default_factory=dict)
    rounds: int = 0
    drafted: bool = False  # the language model wrote the XML

    def as_json(self) -> dict[str, Any]:
        return (self.conversation or Conversation(CLEAR)).as_json() | {
            "task": self.task,
            "values": self.values,
            "rounds": self.rounds,
            "drafted": self.drafted,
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

    triage: Triage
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

        Raises RequestEndedError if the request is declined, withdrawn, unclear or infeasible.
        """
        scene, tasks = scene.as_believed(), tasks_of(scene)
        registry, situation = registry_of(scene), Situation.of(Belief(scene))
        interview = Interview(
            request,
            self.cascade,
            self.panel.experts(scene, registry.domain.skill_set),
            person,
            on_conversation,
            lambda dialogue: self.triage.explainer.hear(dialogue, situation),
            self.confirms,
        )
        if tasks and (text := self.cascade.reader.task(request, [*tasks])):
            values = interview.settle(tasks[text])
            tree = task_tree(tasks[text], values, request, scene, registry, self.style)
            generated = GeneratedTree(tree, interview.conversation, text, values, interview.rounds)
        else:
            record = self._plan(scene, interview)
            generated = GeneratedTree(
                tree_of(record, scene, registry, self.style), record.conversation
            )
        if self.drafts_freely:
            exchanges = generated.conversation.exchanges if generated.conversation else ()
            clarified_request = " ".join(
                [request, *(f"{e.question.text} {e.reply}." for e in exchanges)]
            )
            if draft := draft_tree(
                self.triage.goals.scorer, clarified_request, generated.tree, scene, registry
            ):
                return replace(generated, tree=draft, drafted=True)
        return generated

    def _plan(self, scene: Scene, interview: Interview) -> RunRecord:
        """Plan in the symbolic world, and again whenever the person rejects an expert's answer."""
        person, accepted = cache(interview.person), dict[Question, bool]()

        @cache
        def answer(question: Question) -> Exchange:
            return self.cascade.clarify(interview.experts, interview.request, question)

        def experts(request: str, belief: Belief, question: Question) -> Exchange:
            return answer(question) if accepted.get(question, True) else Exchange(question)

        def ask(question: Question) -> str:
            is_repeated = question in asked  # a reply from an earlier plan serves only once
            asked.append(question)
            return interview.person(question) if is_repeated else person(question)

        while True:
            record, asked = (
                RunRecord(interview.request, notify=interview.on_conversation),
                list[Question](),
            )
            clarifier = replace(self.triage, experts=experts)
            planner = Planner(
                self.triage.goals, Belief(scene), SymbolicRobot(scene), _PLANNING_LIMITS, clarifier
            )
            result = planner.carry_out(interview.request, [record], person=ask)
            if result.code is not Code.NONE:
                raise RequestEndedError(result.code, result.message)
            exchanges = record.conversation.exchanges if record.conversation else ()
            new = [e for e in exchanges if e.answered_by != HUMAN and e.question not in accepted]
            wrong = interview.rejected(new) if self.confirms and new else ()
            accepted |= {e.question: index not in wrong for index, e in enumerate(new)}
            if not wrong:
                return record


def load_generator(
    language: LanguageOptions,
    asking: TriageOptions,
    robot: RobotProfile,
    style: TreeStyle,
    confirms: bool = False,
    drafts_freely: bool = False,
) -> TreeGenerator:
    """Load the language model, the triage and the experts, and return a generator."""
    setup, panel = settle(language, asking), Panel(asking.experts, robot, style.attempts)
    goals = load_goals(language)
    cascade = load_cascade(goals.scorer, setup.expert_probe)
    return TreeGenerator(
        load_triage(setup, goals, panel), cascade, panel, style, confirms, drafts_freely
    )
