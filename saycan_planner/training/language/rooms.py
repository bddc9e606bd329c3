"""Procedurally generated rooms."""

from collections import Counter
from dataclasses import dataclass, field
from random import Random

from saycan_planner.core.scene import Place, RobotStart, Scene, SceneObject
from saycan_planner.training.language.vocabulary import Concept, WordLists


@dataclass
class Room:
    person: str
    waste: str
    surfaces: dict[str, tuple[str, ...]]  # each with its synonyms
    objects: list[tuple[str, str]]  # name and place
    concepts: list[Concept]  # those that are unambiguous in this room
    drawers: list[str] = field(default_factory=list)
    matching: tuple[str, str] | None = None  # kinds of object and place that share colours
    order: list[str] = field(default_factory=list)  # all places, as the scene lists them

    @property
    def counts(self) -> Counter[str]:
        return Counter(name for name, _ in self.objects)

    def names_at(self, place: str) -> list[str]:
        return [name for name, at in self.objects if at == place]

    def place_of(self, name: str) -> str:
        return next(at for other, at in self.objects if other == name)

    def scene(self, robot: RobotStart) -> Scene:
        return Scene(
            places=tuple(
                Place(name=name, properties={"drawer": name in self.drawers}) for name in self.order
            ),
            objects=tuple(SceneObject(name=name, at=at) for name, at in self.objects),
            robot=robot,
        )


def generate_room(vocabulary: WordLists, random: Random) -> Room:
    surfaces: dict[str, tuple[str, ...]] = {}
    names: list[str] = []
    matching = None
    if random.random() < 0.08:
        matching = (
            random.choice(vocabulary.coloured_objects),
            random.choice(vocabulary.coloured_places),
        )
        colours = random.sample(vocabulary.colours, 4)
        names = [f"{colour} {matching[0]}" for colour in colours[: random.randint(2, 4)]]
        surfaces = {f"{colour} {matching[1]}": () for colour in random.sample(colours, 4)}
        surfaces |= dict.fromkeys(random.sample(vocabulary.table_places, 2), ())
    while len(surfaces) < random.randint(3, 4):
        group = random.choice(vocabulary.place_groups)
        surfaces |= dict(random.sample(list(group.items()), 2))
    drawers = random.sample(vocabulary.drawers, random.choice([0] * 9 + [1, 2]))
    surfaces |= dict.fromkeys(drawers, ())
    names = list(dict.fromkeys(names + _object_names(vocabulary, random, few=bool(matching))))
    random.shuffle(names)

    object_places = [p for p in surfaces if not (matching and p.endswith(matching[1]))]
    objects = []
    for name in names:
        copies = random.choices([1, 2, 3, 4], [82, 10, 7, 1])[0]
        home = random.choice(object_places)
        objects += [
            (name, home if random.random() < 0.85 else random.choice(object_places))
            for _ in range(copies)
        ]
    concepts = [
        concept
        for concept in vocabulary.concepts
        if set(concept.fits) & set(names) and not set(concept.unsure) & set(names)
    ]
    waste = random.choice(vocabulary.waste_places)
    if random.random() < 0.2:  # as if an earlier request had moved an object
        objects[-1] = (objects[-1][0], random.choice([vocabulary.person, waste]))
    order = random.sample(list(surfaces), len(surfaces))
    order.insert(random.choice([len(order), random.randrange(len(order))]), waste)
    order.insert(random.choice([0, 0, 0, len(order)]), vocabulary.person)
    return Room(vocabulary.person, waste, surfaces, objects, concepts, drawers, matching, order)


def _object_names(vocabulary: WordLists, random: Random, few: bool) -> list[str]:
    """Draw several matches for a few concepts, plus near misses that make the choice hard."""
    names = [random.choice(vocabulary.objects)]
    wanted = 4 if few else random.randint(8, 14)
    weights = [len(concept.fits) ** 0.5 for concept in vocabulary.concepts]
    if random.random() < 0.25:
        names += [random.choice(vocabulary.liquids.fits), random.choice(vocabulary.wipes.fits)]
    while len(names) < wanted:
        concept = random.choices(vocabulary.concepts, weights)[0]
        answers = random.randint(2, 3) if concept.nouns else random.randint(1, 2)
        names += random.sample(concept.fits, min(answers, len(concept.fits)))
        names += random.sample(concept.foils, min(random.randint(1, 2), len(concept.foils)))
    return names
