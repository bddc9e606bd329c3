"""The text that a model reads. Whatever changes least comes first, so that it stays cached.

Names are in lower case, so that their spelling in a scene does not change a plan.
"""

from collections.abc import Iterable, Mapping, Sequence

from saycan_planner.core.belief import Belief
from saycan_planner.core.domain import DONE
from saycan_planner.core.skills import Example, ExampleRoom
from saycan_planner.core.state import ROBOT, held, location

GOALS_INTRODUCTION = "A robot serves a user. For each request it lists just what the user wants.\n"
STEPS_INTRODUCTION = "A robot serves a user. For each request it lists the steps that it takes.\n"
END_OF_GOAL = " done."
REQUEST_LABEL = "\nRequest:"

Listing = Mapping[str, Sequence[str]]  # the names of the objects at each place


def whole_listing(belief: Belief) -> dict[str, tuple[str, ...]]:
    found: dict[str, list[str]] = {place.name: [] for place in belief.scene.places}
    for item in belief.objects:
        if (at := location(belief.state, item)) and at.kind == "place":
            found[at.name].append(item.name)
    return {place: tuple(names) for place, names in found.items()}


def room_text(places: Listing) -> str:
    lines = [f"{place}: {', '.join(names) or 'nothing'}\n" for place, names in places.items()]
    return "\nPlaces and objects:\n" + "".join(lines).lower()


def robot_text(at: str | None, holding: str | None) -> str:
    return "Robot" + f" at {at or 'no place'}, holding {holding or 'nothing'}.\n".lower()


def scene_text(belief: Belief, listing: Listing | None = None) -> str:
    at, holding = location(belief.state, ROBOT), held(belief.state)
    places = whole_listing(belief) if listing is None else listing
    robot = robot_text(at.name if at else None, holding.name if holding else None)
    return f"{room_text(places)}{robot}{REQUEST_LABEL}"


def clause_text(clause: str) -> str:
    return f" {clause.lower()},"


def goal_text(request: str, clauses: Iterable[str]) -> str:
    return f" {request}\nGoal:" + "".join(map(clause_text, clauses))


def step_text(step: str) -> str:
    return f" {step.lower()}\n"


def plan_text(request: str, steps: Sequence[str], explanation: str = "") -> str:
    """Ends on the number of the next step."""
    lines = [f"{number}.{step_text(step)}" for number, step in enumerate(steps, start=1)]
    opening = f"{explanation_text(request)} {explanation}" if explanation else f" {request}"
    return f"{opening}\nPlan:\n{''.join(lines)}{len(steps) + 1}."


def explanation_text(request: str) -> str:
    return f" {request}\nExplanation:"


def goal_examples(rooms: Sequence[ExampleRoom]) -> str:
    def worked(example: Example) -> str:
        return f"{goal_text(example.request, example.goal)}{END_OF_GOAL}\n" if example.goal else ""

    return "".join(_room_examples(room, map(worked, room.examples)) for room in rooms)


def plan_examples(rooms: Sequence[ExampleRoom], explained: bool) -> str:
    def worked(example: Example) -> str:
        explanation = example.explanation if explained else ""
        plan = plan_text(example.request, example.steps, explanation) + step_text(DONE.text)
        return plan if example.steps else ""

    return "".join(_room_examples(room, map(worked, room.examples)) for room in rooms)


def _room_examples(room: ExampleRoom, answers: Iterable[str]) -> str:
    text, stated = "", ""
    for example, answer in zip(room.examples, answers, strict=True):
        if answer:
            robot = robot_text(example.at or next(iter(room.places)), example.holding)
            if robot != stated:
                text += ("\n" if text else "") + (stated := robot)
            text += f"\nRequest:{answer}"
    return room_text(room.places) + text if text else ""
