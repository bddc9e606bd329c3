"""Whether something is as a person said: by its own words where they suffice, else by the model."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from saycan_planner.core.belief import Belief
from saycan_planner.core.scene import Place, SceneObject, ScenePerson
from saycan_planner.core.state import Entity, properties_of
from saycan_planner.core.text import words_of
from saycan_planner.core.values import as_number
from saycan_planner.dialogue.reading.matcher import Matcher

OWNER_KEY = "owner"
_NEGATION, _CONTENT = "not ", "with "  # words of the goal language


@dataclass(frozen=True)
class Qualities:
    belief: Belief
    matcher: Matcher
    threshold: float = 0.5

    def verdicts(self, quality: str, entities: Sequence[Entity]) -> dict[Entity, bool | None]:
        """Return whether each entity has the quality, with None where nothing known tells."""
        if quality.startswith(_NEGATION):
            opposite = self.verdicts(quality.removeprefix(_NEGATION), entities)
            return {e: None if verdict is None else not verdict for e, verdict in opposite.items()}
        verdicts = {entity: self.by_words(quality, entity) for entity in entities}
        facts = {e: self._facts(e) for e, verdict in verdicts.items() if verdict is None}
        fits = self.matcher.fits("qualities", quality, (f for each in facts.values() for f in each))
        for entity, known in facts.items():
            # A bare noun can tell what a thing contains, but rules out no colour or state.
            is_telling = " " in entity.name or quality.startswith(_CONTENT)
            against = (fits[fact].no for fact in known if fact != entity.name or is_telling)
            yes, no = max(fits[fact].yes for fact in known), max(against, default=0.0)
            # One ingredient does not rule out another.
            if yes >= self.threshold and (yes >= no or quality.startswith(_CONTENT)):
                verdicts[entity] = True
            elif no >= 0.5:
                verdicts[entity] = False
        return verdicts

    def by_words(self, quality: str, entity: Entity) -> bool | None:
        """Return the verdict where the quality repeats a name, a flag or a value of the scene."""
        said, own = words_of(quality), properties_of(self.belief.state, entity)
        if said <= words_of(entity.name):
            return True
        if flag := next((flag for flag in self._flags if words_of(flag) == said), None):
            return own.get(flag) is True
        values = [
            (key, words_of(value))
            for key, value in self._values
            if words_of(value) <= said or said <= words_of(value)
        ]
        # "A blue t shirt" has the words of "blue shirt" too, so the fullest value counts.
        fullest = max((len(words & said) for _, words in values), default=0)
        values = [(key, words) for key, words in values if len(words & said) == fullest]
        if any(words_of(str(own.get(key, ""))) == words for key, words in values):
            return True
        differs = any(key in own for key, _ in values) and not quality.startswith(_CONTENT)
        return False if differs else None

    def extremes(self, superlative: str, entities: Sequence[Entity]) -> list[Entity] | None:
        """Return those at that end of a numeric property, or None if no property measures it."""
        numbers: dict[str, dict[Entity, float]] = {}
        for entity in entities:
            for key, value in properties_of(self.belief.state, entity).items():
                if (number := as_number(value)) is not None:
                    numbers.setdefault(key, {})[entity] = number
        ends = {f"{end} {key}": (key, end) for key in numbers for end in ("highest", "lowest")}
        fits = self.matcher.fits("qualities", superlative, ends)
        best = max(ends, key=lambda text: fits[text].yes, default=None)
        if not best or fits[best].yes < self.threshold / 2:
            return None
        key, end = ends[best]
        extreme = (max if end == "highest" else min)(numbers[key].values())
        return [entity for entity, number in numbers[key].items() if number == extreme]

    def _facts(self, entity: Entity) -> list[str]:
        own = properties_of(self.belief.state, entity)
        namesakes = (each for each in self._listed if each.name == entity.name)
        flags = {k for each in namesakes for k, v in each.properties.items() if isinstance(v, bool)}
        stated = (
            key if value is True else f"{key} {value}"
            for key, value in own.items()
            if key != OWNER_KEY and as_number(value) is None
        )
        return [entity.name, *stated, *(f"not {flag}" for flag in sorted(flags - own.keys()))]

    @property
    def _listed(self) -> tuple[Place | SceneObject | ScenePerson, ...]:
        scene = self.belief.scene
        return (*scene.places, *scene.objects, *scene.people)

    @cached_property
    def _flags(self) -> set[str]:
        listed = (pair for each in self._listed for pair in each.properties.items())
        current = ((key, value) for (_, key), value in self.belief.state.items())
        return {key for key, value in (*listed, *current) if isinstance(value, bool)}

    @cached_property
    def _values(self) -> set[tuple[str, str]]:
        pairs = ((key, value) for (_, key), value in self.belief.state.items())
        return {(key, value) for key, value in pairs if isinstance(value, str) and words_of(value)}
