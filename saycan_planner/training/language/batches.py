"""One training step's data: a room's requests as one token tree, with targets at its forks."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from saycan_planner.core.belief import Belief
from saycan_planner.core.scene import RobotStart
from saycan_planner.core.skills import load_skills
from saycan_planner.language import prompts
from saycan_planner.language.goal_odds import goal_candidates
from saycan_planner.language.token_tree import Node, TokenTree
from saycan_planner.language.tokens import Tokens
from saycan_planner.training.language.requests import (
    GeneratedRequest,
    RequestGenerator,
    TargetClause,
)
from saycan_planner.training.language.rooms import Room, generate_room
from saycan_planner.training.language.vocabulary import load_vocabulary

_SKILL_SET = "drawers"  # has every shipped form of clause
_REQUESTS_WHEN_IDLE, _REQUESTS_MID_TASK = 12, 3


@dataclass(frozen=True)
class Fork:
    """A branch in the token tree: after `tokens`, each of `choices` has a `target` probability."""

    tokens: tuple[int, ...]
    choices: list[int]
    target: list[float]


@dataclass(frozen=True)
class Batch:
    forks: list[Fork]
    requests: int

    @property
    def tree(self) -> TokenTree:
        return TokenTree(fork.tokens for fork in self.forks)


class BatchGenerator:
    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._vocabulary, self._phrasing = load_vocabulary()
        self._skill_set = load_skills(_SKILL_SET)
        plain = (goal.text for goal in self._skill_set.goals.values() if goal.is_plain)
        self.goal_texts = tuple(dict.fromkeys(plain))

    def requests(self, number: int) -> Iterator[tuple[Room, RobotStart, GeneratedRequest]]:
        """Yield a batch's requests. They depend only on seed and number, so training can resume."""
        random = Random(f"{self._seed}/{number}")
        room = generate_room(self._vocabulary, random)
        requests = RequestGenerator(room, self._vocabulary, self._phrasing, random)
        idle = RobotStart(at=room.person if random.random() < 0.6 else random.choice(room.order))
        carried = random.choice(self._vocabulary.objects)
        busy = RobotStart(at=random.choice(list(room.surfaces)), holding=carried)
        for robot in [idle] * _REQUESTS_WHEN_IDLE + [busy] * _REQUESTS_MID_TASK:
            yield room, robot, requests.draw(robot)

    def batch(self, number: int, tokens: Tokens) -> Batch:
        """Return the batch for this training step."""
        random = Random(f"{self._seed}/{number}/answers")
        drawn = list(self.requests(number))
        forks = [fork for entry in drawn for fork in self._forks(*entry, tokens, random)]
        return Batch(forks, len(drawn))

    def _forks(
        self,
        room: Room,
        robot: RobotStart,
        request: GeneratedRequest,
        tokens: Tokens,
        random: Random,
    ) -> Iterator[Fork]:
        belief = Belief(room.scene(robot), self._skill_set)
        candidates = goal_candidates(clause.text for clause in belief.domain.clauses)
        tree = tokens.tree(candidates)
        opening = prompts.GOALS_INTRODUCTION + prompts.scene_text(belief)
        answered: list[str] = []
        used: Counter[str] = Counter()
        for clause in [*request.clauses, None]:
            prompt = tokens.of_prompt(opening + prompts.goal_text(request.text, answered))
            weights = {prompts.END_OF_GOAL: 1.0}
            if clause:
                names = _still_available(clause, room, used)
                name = random.choices(list(names), list(names.values()))[0]
                used[name] += 1
                answered.append(self._clause_text(clause, name))
                weights = {
                    prompts.clause_text(self._clause_text(clause, n)): names[n] for n in names
                }
            taken = prompts.clause_text(answered[-1]) if clause else prompts.END_OF_GOAL
            mass: dict[Node, float] = defaultdict(float)
            for text, weight in weights.items():
                for node in tree.leaves[candidates.index(text)].path():
                    mass[node] += weight
            fork = tree.root
            for node in tree.leaves[candidates.index(taken)].path():
                if len(fork.children) > 1:
                    masses = [mass[child] for child in fork.children.values()]
                    target = [part / sum(masses) for part in masses]
                    yield Fork(tuple(prompt), list(fork.children), target)
                prompt.append(node.token)
                fork = node

    def _clause_text(self, clause: TargetClause, name: str) -> str:
        form = self._skill_set.goals[clause.form]
        names = (name, clause.destination)
        return form.text.format_map(dict(zip(form.arguments, names, strict=False)))


def _still_available(clause: TargetClause, room: Room, used: Counter[str]) -> dict[str, float]:
    """Return the choices not yet used up, or all if none is left: the planner reports the lack."""
    counts = room.counts
    left = {
        name: weight
        for name, weight in clause.choices.items()
        if used[name] < (1 if clause.different else counts[name])
    }
    return left or clause.choices
