"""Checks of options that would otherwise fail only once the model has loaded."""

from saycan_planner.core.errors import InputError
from saycan_planner.core.scene import USER, Scene
from saycan_planner.core.text import Spellings, clean_request, suggestion
from saycan_planner.language.options import LanguageOptions


def checked_speaker(speaker: str, scene: Scene) -> str:
    """Return the name as the scene spells it. Raises InputError for an unknown one."""
    known = scene.as_believed()
    names = [*(person.name for person in known.people), *(place.name for place in known.places)]
    name = Spellings([USER, *names]).of(clean_request(speaker, "speaker"))
    if name not in (USER, *names):
        raise InputError(f"unknown speaker '{name}'{suggestion(name, names)}")
    return name


def check_reader(language: LanguageOptions, choice: str) -> None:
    """Raise InputError if the choice names a file that is no reader adapter."""
    from saycan_planner.dialogue.loading import reader_adapter
    from saycan_planner.language.adapter import READING, read_adapter

    if file := reader_adapter(language, choice):
        read_adapter(file, READING)
