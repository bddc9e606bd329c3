"""From a request to a tree: a handbook's task settled in dialogue, or else SayCan's own plan."""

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
from saycan_planner.trees.generation.assembly import TreeStyle
from saycan_planner.trees.generation.drafting import free_draft
from saycan_planner.trees.generation.from_run import RunRecord, tree_of
from saycan_planner.trees.generation.interview import Interview
from saycan_planner.trees.generation.tasks import require_known_steps, task_tree
from saycan_planner.trees.model import Node
from saycan_planner.trees.registry import registry_of

_LONG_TASK = Limits(max_steps=400)


@dataclass(frozen=True)
class GeneratedTree:
    tree: Node
    conversation: Conversation | None
    task: str | None = None
    values: Mapping[str, str] = field(default_factory=dict)
    rounds: int = 0
    drafted: bool = False  # freely, by the model

    def as_json(self) -> dict[str, Any]:
        return (self.conversation or Conversation(CLEAR)).as_json() | {
            "task": self.task,
            "values": self.values,
            "rounds": self.rounds,
            "drafted": self.drafted,
            "nodes": sum(1 for _ in self.tree.nodes()),
        }


def tasks_of(scene: Scene) -> dict[str, Task]:
    tasks, domain = handbook_of(scene).tasks.values(), Belief(scene).domain
    for task in tasks:
        require_known_steps(task, domain)
    return {task.text: task for task in tasks}


@dataclass(frozen=True)
class TreeGenerator:
    triage: Triage
    cascade: Cascade
    panel: Panel
    style: TreeStyle
    confirms: bool = False
    drafts_freely: bool = False

    def make(
        self, request: str, scene: Scene, person: Person, tell: Callable[[Conversation], None]
    ) -> GeneratedTree:
        """Raises RequestEndedError where no tree comes of it."""
        scene, tasks = scene.as_believed(), tasks_of(scene)
        registry, situation = registry_of(scene), Situation.of(Belief(scene))
        interview = Interview(
            request,
            self.cascade,
            self.panel.experts(scene, registry.domain.skill_set),
            person,
            tell,
            lambda dialogue: self.triage.explainer.hear(dialogue, situation),
            self.confirms,
        )
        if tasks and (text := self.cascade.reader.task(request, [*tasks])):
            values = interview.settle(tasks[text])
            tree = task_tree(tasks[text], values, request, scene, registry, self.style)
            made = GeneratedTree(tree, interview.conversation, text, values, interview.rounds)
        else:
            record = self._planned(scene, interview)
            made = GeneratedTree(tree_of(record, scene, registry, self.style), record.conversation)
        if self.drafts_freely:
            said = made.conversation.exchanges if made.conversation else ()
            wish = " ".join([request, *(f"{e.question.text} {e.reply}." for e in said)])
            if draft := free_draft(self.triage.goals.scorer, wish, made.tree, scene, registry):
                return replace(made, tree=draft, drafted=True)
        return made

    def _planned(self, scene: Scene, interview: Interview) -> RunRecord:
        """Plans anew for as long as the person rejects what an expert said."""
        person, verdicts = cache(interview.person), dict[Question, bool]()

        @cache
        def answer(question: Question) -> Exchange:
            return self.cascade.clarify(interview.experts, interview.request, question)

        def experts(request: str, belief: Belief, question: Question) -> Exchange:
            return answer(question) if verdicts.get(question, True) else Exchange(question)

        def ask(question: Question) -> str:
            is_repeated = question in asked  # a reply from an earlier plan serves only once
            asked.append(question)
            return interview.person(question) if is_repeated else person(question)

        while True:
            record, asked = RunRecord(interview.request, tell=interview.tell), list[Question]()
            clarifier = replace(self.triage, experts=experts)
            planner = Planner(
                self.triage.goals, Belief(scene), SymbolicRobot(scene), _LONG_TASK, clarifier
            )
            result = planner.carry_out(interview.request, [record], person=ask)
            if result.code is not Code.NONE:
                raise RequestEndedError(result.code, result.message)
            said = record.conversation.exchanges if record.conversation else ()
            new = [e for e in said if e.answered_by != HUMAN and e.question not in verdicts]
            wrong = interview.rejected(new) if self.confirms and new else ()
            verdicts |= {e.question: index not in wrong for index, e in enumerate(new)}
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
    setup, panel = settle(language, asking), Panel(asking.experts, robot, style.attempts)
    goals = load_goals(language)
    cascade = load_cascade(goals.scorer, setup.expert_probe)
    return TreeGenerator(
        load_triage(setup, goals, panel), cascade, panel, style, confirms, drafts_freely
    )
