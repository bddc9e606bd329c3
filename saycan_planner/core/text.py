"""Requests and names, as people type them."""

import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Annotated

from pydantic import AfterValidator

from saycan_planner.core.errors import InputError

MAX_REQUEST_LENGTH = 2000
MAX_NAME_LENGTH = 80
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b"))


def one_line(text: str) -> str:
    """The text in NFC with single spaces, so that it cannot break a prompt's or terminal's line."""
    printable = "".join(
        " " if unicodedata.category(character) in ("Cc", "Cs") else character
        for character in text.translate(_INVISIBLE)
    )
    return " ".join(unicodedata.normalize("NFC", printable).split())


def clean_request(text: str) -> str:
    if len(text) > MAX_REQUEST_LENGTH:
        raise InputError(
            f"the request has {len(text):,} characters; the limit is {MAX_REQUEST_LENGTH:,}"
        )
    if not (request := one_line(text)):
        raise InputError("the request is empty")
    return request


def clean_name(text: str) -> str:
    """Names are compared and shown in lower case."""
    name = one_line(text).lower()
    if not name:
        raise ValueError("a name is empty")
    if len(name) > MAX_NAME_LENGTH:
        raise ValueError(f"a name has {len(name)} characters; the limit is {MAX_NAME_LENGTH}")
    return name


def suggestion(word: str, known: Iterable[str]) -> str:
    """What to append to a message about an unknown word."""
    choices = list(known)
    if close := get_close_matches(word, choices, n=1):
        return f"; did you mean '{close[0]}'?"
    return f"; known: {', '.join(choices)}" if choices else ""


Name = Annotated[str, AfterValidator(clean_name)]
