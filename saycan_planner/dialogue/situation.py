"""What triage is told: the robot, the room, and what has been said."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import Random

from saycan_planner.core.belief import Belief
from saycan_planner.core.conversation import Dialogue
from saycan_planner.core.skills import SkillSet
from saycan_planner.core.state import held
from saycan_planner.language import prompts


@dataclass(frozen=True)
class Situation:
    robot: str  # a one-line description
    skills: tuple[str, ...]
    places: Mapping[str, tuple[str, ...]]
    around: tuple[str, ...] = ()  # objects and people at no known place
    holding: str | None = None

    @classmethod
    def of(cls, belief: Belief, listing: prompts.Listing | None = None) -> "Situation":
        skill_set, load = belief.domain.skill_set, held(belief.state)
        listed = prompts.whole_listing(belief) if listing is None else listing
        places = {place: tuple(names) for place, names in listed.items()}
        robot = skill_set.robot or "a robot"
        return cls(robot, skill_texts(skill_set), places, holding=load.name if load else None)

    def shuffled(self, random: Random) -> "Situation":
        def mixed(names: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(random.sample(names, len(names)))

        places = {place: mixed(self.places[place]) for place in mixed(tuple(self.places))}
        return replace(self, places=places, around=mixed(self.around))

    @property
    def text(self) -> str:
        skills = f"Its skills: {', '.join(self.skills).lower()}.\n" if self.skills else ""
        if self.around:
            room = f"Places: {', '.join(self.places)}\nPresent: {', '.join(self.around)}\n"
        else:
            room = prompts.room_text(self.places).lstrip()
        load = f"It is holding: {self.holding.lower()}\n" if self.holding else ""
        return f"This is {self.robot.rstrip('.')}.\n{skills}{room}{load}"


def skill_texts(skill_set: SkillSet) -> tuple[str, ...]:
    plain = (skill for skill in skill_set.skills.values() if skill.is_plain)
    return tuple(skill.text.format_map(skill.arguments) for skill in plain)


def dialogue_text(dialogue: Dialogue) -> str:
    """Follows a label such as `Request:`."""
    said = dialogue.exchange
    return f" {dialogue.request}" + (
        f"\nRobot: {said.question.text}\nUser: {said.reply}" if said else ""
    )
