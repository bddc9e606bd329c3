"""The words and wordings from which rooms and requests are generated."""

from functools import cached_property

from saycan_planner.core.files import FileModel, VersionedFile, read_yaml, shipped_path


class Concept(FileModel):
    """Objects that can be requested by a noun, a phrase or a need.

    `fits` match it and `foils` are near misses. It is not requested in a room with an `unsure` one.
    """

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


class WordLists(VersionedFile):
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


class Phrasing(VersionedFile):
    wordings: dict[str, tuple[str, ...]]


def load_vocabulary() -> tuple[WordLists, Phrasing]:
    folder = shipped_path("training_data")
    vocabulary = read_yaml(folder / "vocabulary.yaml", WordLists)
    return vocabulary, read_yaml(folder / "phrasing.yaml", Phrasing)
