"""The words and wordings from which rooms and requests are generated."""

from functools import cached_property

from saycan_planner.core.files import FileModel, config_directory, read_yaml


class Concept(FileModel):
    nouns: tuple[str, ...] = ()
    phrases: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    fits: tuple[str, ...]
    unsure: tuple[str, ...] = ()
    foils: tuple[str, ...] = ()


class ForeignWords(FileModel):
    bring: tuple[str, ...]
    discard: tuple[str, ...]
    spill: tuple[str, ...]
    objects: dict[str, str]


class Vocabulary(FileModel):
    version: int
    waste_places: tuple[str, ...]
    place_groups: tuple[dict[str, tuple[str, ...]], ...]
    person: str
    drawers: tuple[str, ...]
    colours: tuple[str, ...]
    coloured_objects: tuple[str, ...]
    coloured_places: tuple[str, ...]
    table_places: tuple[str, ...]
    liquids: Concept
    wipes: Concept
    concepts: tuple[Concept, ...]
    other_objects: tuple[str, ...]
    languages: tuple[ForeignWords, ...]

    @cached_property
    def objects(self) -> list[str]:
        listed = (name for concept in self.concepts for name in (*concept.fits, *concept.foils))
        return sorted({*listed, *self.other_objects})


class Phrasing(FileModel):
    version: int
    wordings: dict[str, tuple[str, ...]]


def load_vocabulary() -> tuple[Vocabulary, Phrasing]:
    folder = config_directory() / "training"
    vocabulary = read_yaml(folder / "vocabulary.yaml", Vocabulary)
    return vocabulary, read_yaml(folder / "phrasing.yaml", Phrasing)
