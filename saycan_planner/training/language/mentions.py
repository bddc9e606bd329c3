"""Generates the phrases that refer to objects in a request, each with the objects that match it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random

from saycan_planner.training.language.rooms import Room
from saycan_planner.training.language.vocabulary import Concept, Phrasing, WordLists

_MAX_OBJECTS = 5


class UnfitError(Exception):
    """This room cannot support the kind of request that was drawn."""


@dataclass(frozen=True)
class Mention:
    """A phrase and the objects that it refers to. With `different`, no name may repeat."""

    text: str
    picks: list[dict[str, float]]  # for each wanted object, the acceptable names with weights
    different: bool = False


def any_of(names: Iterable[str], count: int = 1) -> list[dict[str, float]]:
    weights = dict.fromkeys(names, 1.0)
    if not weights or count > _MAX_OBJECTS:
        raise UnfitError
    return [weights] * count


def plural(name: str) -> str:
    return (
        name if name.endswith("s") else name + ("es" if name.endswith(("x", "sh", "ch")) else "s")
    )


class Mentions:
    """Draws random phrases for a room. Methods raise UnfitError if the room does not suit them."""

    def __init__(
        self, room: Room, vocabulary: WordLists, phrasing: Phrasing, random: Random
    ) -> None:
        self._room = room
        self._vocabulary = vocabulary
        self._wordings = phrasing.wordings
        self._random = random

    def say(self, wording: str, **words: str) -> str:
        """Fill in a random template of the given wording."""
        text = self._random.choice(self._wordings[wording]).format(**words)
        return re.sub(r"\ba (?=[aeio])", "an ", text)

    def choose(self, names: Iterable[str]) -> str:
        if not (choices := list(names)):
            raise UnfitError
        return self._random.choice(choices)

    def place(self, name: str) -> str:
        others = self._room.surfaces.get(name, ())
        word = self._random.choice(others) if others and self._random.random() < 0.3 else name
        # The last word alone is enough if no other place contains it.
        last = name.split()[-1]
        if sum(last in p for p in self._room.order) == 1 and self._random.random() < 0.15:
            word = last if last.isalpha() else word
        return f"the {word}"

    def name(self, name: str) -> str:
        if name in self._vocabulary.liquids.fits and self._random.random() < 0.25:
            return self.say("container", n=name)
        word = self._random.choice(name.split())
        if sum(word in other for other in self._room.counts) == 1 and self._random.random() < 0.15:
            return f"the {word}" if name.endswith(word) else f"the {word} one"
        text = self.say("one", n=name.title() if self._random.random() < 0.06 else name)
        uncountable = name.endswith("s") and text.split()[0] in ("a", "an", "one", "that")
        several = self._room.counts[name] > 1 and name.endswith("s")
        return f"some {name}" if several else f"the {name}" if uncountable else text

    def draw(self) -> Mention:
        kinds: dict[Callable[[], Mention], float] = {
            self.named: 20,
            self.named_with_source: 5,
            self.described: 24,
            self.described_with_source: 4,
            self.listed: 9,
            self.either: 3,
            self.excepted: 8,
            self.counted: 9,
            self.counted_kind: 5,
            self.all_copies: 5,
            self.all_of_kind: 9,
            self.everything_at: 5,
            self.anything_from: 3,
        }
        return self._random.choices(list(kinds), list(kinds.values()))[0]()

    def simple(self) -> Mention:
        return self._random.choices([self.named, self.described, self.counted], [14, 5, 1])[0]()

    def named(self) -> Mention:
        name = self.choose(self._room.counts)
        return Mention(self.name(name), any_of([name]))

    def named_with_source(self) -> Mention:
        name = self.choose(self._room.counts)
        text = self.say("from", x=self.name(name), p=self.place(self._room.place_of(name)))
        return Mention(text, any_of([name]))

    def fitting(self, concept: Concept) -> list[str]:
        return [name for name in self._room.counts if name in concept.fits]

    def _concept(self, suits: Callable[[Concept], object]) -> Concept:
        if not (concepts := [concept for concept in self._room.concepts if suits(concept)]):
            raise UnfitError
        return self._random.choice(concepts)

    def _category(self) -> tuple[str, str, list[str]]:
        """Return a noun that covers several of the room's objects: singular, plural, objects."""
        concept = self._concept(lambda c: c.nouns and len(self.fitting(c)) > 1)
        singular, plural_noun = self._random.choice(concept.nouns).split("/")
        return singular, plural_noun, self.fitting(concept)

    def described(self) -> Mention:
        concept = self._concept(lambda c: c.nouns or c.phrases)
        nouns = [self.say("any", n=noun.split("/")[0]) for noun in concept.nouns]
        return Mention(self.choose([*nouns, *concept.phrases]), any_of(self.fitting(concept)))

    def needed(self) -> Mention:
        concept = self._concept(lambda c: c.needs)
        return Mention(self.choose(concept.needs), any_of(self.fitting(concept)))

    def described_with_source(self) -> Mention:
        mention = self.described()
        place = self._room.place_of(self.choose(mention.picks[0]))
        there = [name for name in mention.picks[0] if name in self._room.names_at(place)]
        return Mention(f"{mention.text} from {self.place(place)}", any_of(there))

    def listed(self) -> Mention:
        parts = [self.simple() for _ in range(self._random.choice([2, 2, 2, 3, 3, 4]))]
        names = [name for part in parts for name in part.picks[0]]
        if len(set(names)) < len(names):
            raise UnfitError
        text = self.enumerate([part.text for part in parts])
        return Mention(text, [pick for part in parts for pick in part.picks])

    def enumerate(self, texts: list[str]) -> str:
        if self._random.random() < 0.25:  # people drop the articles after the first
            texts = [texts[0], *(re.sub(r"^(the|an?) ", "", text) for text in texts[1:])]
        return (
            ", ".join(texts[:-1]) + self.choose([" and ", " and ", ", and ", " plus "]) + texts[-1]
        )

    def either(self) -> Mention:
        first, second = self._random.sample(list(self._room.counts), 2)
        wording, weight = self._random.choice([("either", 1.0), ("either", 1.0), ("prefer", 0.4)])
        text = self.say(wording, x=self.name(first), y=self.name(second))
        return Mention(text, [{first: 1.0, second: weight}])

    def kind_without_one(self) -> tuple[Mention, str]:
        singular, _, names = self._category()
        unwanted = self.choose(names)
        rest = any_of(name for name in names if name != unwanted)
        return Mention(self.say("any", n=singular), rest), unwanted

    def excepted(self) -> Mention:
        mention, unwanted = self.kind_without_one()
        return Mention(self.say("except", x=mention.text, y=self.name(unwanted)), mention.picks)

    def counted(self) -> Mention:
        counts = self._room.counts
        too_many = self._random.random() < 0.05
        name = self.choose(name for name in counts if counts[name] > 1 or too_many)
        count = min(counts[name] + 1, 4) if too_many else self._random.randint(2, counts[name])
        count = 1 if self._random.random() < 0.15 else count
        wording = ["just_one", "two", "three", "four"][count - 1]
        return Mention(self.say(wording, n=plural(name)), [{name: 1.0}] * count)

    def counted_kind(self) -> Mention:
        _, plural_noun, names = self._category()
        count, different = self._random.randint(2, min(3, len(names))), self._random.random() < 0.4
        plural_noun = self.say("different", n=plural_noun) if different else plural_noun
        text = self.say("two" if count == 2 else "three", n=plural_noun)
        return Mention(text, any_of(names, count), different)

    def _all(self, singular: str, plural_noun: str, names: list[str]) -> Mention:
        count = sum(self._room.counts[name] for name in names)
        wording = self.choose(["all", "all", "every", *["both"] * 3 * (count == 2)])
        text = self.say(wording, n=singular if wording == "every" else plural_noun)
        if text == f"the {singular}":
            raise UnfitError
        return Mention(text, any_of(names, count))

    def all_copies(self) -> Mention:
        name = self.choose(name for name, count in self._room.counts.items() if count > 1)
        return self._all(name, plural(name), [name])

    def all_of_kind(self) -> Mention:
        singular, plural_noun, names = self._category()
        if self._random.random() < 0.15:
            place = self._room.place_of(self.choose(names))
            there = [name for name in self._room.names_at(place) if name in names]
            return Mention(f"all the {plural_noun} on {self.place(place)}", self._exactly(there))
        if len(names) > 2 and self._random.random() < 0.4:
            unwanted = names.pop(self._random.randrange(len(names)))
            text = self.say("all_except", x=f"all the {plural_noun}", y=f"the {unwanted}")
            return Mention(text, self._all(singular, plural_noun, names).picks)
        return self._all(singular, plural_noun, names)

    def _exactly(self, names: list[str]) -> list[dict[str, float]]:
        """Require exactly these objects, in the prompt's order, which is easy to follow."""
        if not 0 < len(names) <= _MAX_OBJECTS:
            raise UnfitError
        return [{name: 1.0} for name in names]

    def contents(self) -> tuple[str, list[dict[str, float]]]:
        place = self.choose(self._room.surfaces)
        return self.place(place), self._exactly(self._room.names_at(place))

    def everything_at(self) -> Mention:
        place, picks = self.contents()
        text = self.say("everything_at", p=place)
        if len(picks) > 1 and self._random.random() < 0.35:
            unwanted = self.choose(self._random.choice(picks))
            text = self.say("all_except", x=text, y=f"the {unwanted}")
            picks = self._exactly([name for pick in picks for name in pick if name != unwanted])
        return Mention(text, picks)

    def anything_from(self) -> Mention:
        if self._random.random() < 0.4:
            place = self.choose(self._room.surfaces)
            text = self.say("anything_from", p=self.place(place))
            return Mention(text, any_of(self._room.names_at(place)))
        concept = self._concept(lambda c: c.nouns)
        place = self._room.place_of(self.choose(self.fitting(concept)))
        kind = self.say("any", n=self.choose(concept.nouns).split("/")[0])
        others = [name for name in self._room.names_at(place) if name not in concept.fits]
        return Mention(self.say("not_kind", y=kind, p=self.place(place)), any_of(others))
