"""Wording a question from its options, and replies that need no model to be understood."""

from collections.abc import Sequence

from saycan_planner.core.conversation import Question
from saycan_planner.core.text import words_of

MOST_OPTIONS = 5
_OPENINGS = {"object": "Which one", "place": "Where", "person": "Who"}


def question_about(kind: str, names: Sequence[str]) -> Question:
    """`kind` is `object`, `place`, or anything else for whole goals."""
    options = tuple(names[:MOST_OPTIONS])
    noun, labels = _shared_word(options) if kind in _OPENINGS else ("", list(options))
    opening = f"Which {noun}" if noun else _OPENINGS.get(kind, "Which do you mean")
    return Question(
        f"{opening}: {either([*labels, *['another'] * (len(names) > len(options))])}?", options
    )


def either(words: Sequence[str], last: str = "or") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def option_named(question: Question, reply: str) -> str | None:
    """The option whose name, label in the question or number is all that the reply says."""
    options = question.options
    numbered = any(word.isdecimal() for option in options for word in option.split())
    numbers = [] if numbered else [str(number) for number in range(1, len(options) + 1)]
    for spellings in (options, _shared_word(options)[1], numbers):
        for option, spelling in zip(options, spellings, strict=False):
            if _bare(spelling) == _bare(reply):
                return option
    return None


def singles_out(reply: str, name: str, options: Sequence[str]) -> bool:
    """Does the reply have more of this name's words than of any other option's?"""
    said = words_of(reply)
    others = [len(said & words_of(option)) for option in options if option != name]
    return len(said & words_of(name)) > max(others, default=0)


def _shared_word(names: Sequence[str]) -> tuple[str, list[str]]:
    """The word that ends or begins every name, if any, and the names without it."""
    split = [name.split() for name in names]
    for end, rest in ((-1, slice(-1)), (0, slice(1, None))):
        if len({words[end].lower() for words in split}) == 1 and min(map(len, split)) > 1:
            return split[0][end], [" ".join(words[rest]) for words in split]
    return "", list(names)


def _bare(text: str) -> str:
    return text.lower().strip(" .!\"'")
