"""The values of properties. A value means the same in a scene and in a condition."""

import re
from decimal import Decimal

from saycan_planner.core.text import clean_word

_FLAGS = {"true": True, "yes": True, "false": False, "no": False}
_WORDS_FOR_UNSET = ("0", "off", "n", "f")
_WORDS_FOR_TRUE = ("1", "on", "y", "t")
_NUMBER = re.compile(r"[-+]?(0|[1-9][0-9]*)(\.[0-9]+)?")


def property_value(value: object) -> bool | str:
    """Return a flag, or a word. A number is a word in its shortest spelling. Raises ValueError."""
    if not isinstance(value, str | bool | int | float):
        raise ValueError("a property is a word, a number, true or false")
    word = clean_word(str(value))
    return f"{Decimal(word).normalize():f}" if _NUMBER.fullmatch(word) else _FLAGS.get(word, word)


def as_number(value: object) -> float | None:
    return float(value) if isinstance(value, str) and _NUMBER.fullmatch(value) else None


def is_set(value: object) -> bool:
    """Return whether the value counts as true where a condition tests it alone."""
    return bool(value) and value not in _WORDS_FOR_UNSET


def is_true(value: object) -> bool:
    """Return whether the value equals `true` in a condition."""
    return value is True or value in _WORDS_FOR_TRUE
