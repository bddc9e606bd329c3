"""Read the goal language from text. Every function raises ValueError for bad text."""

import re
from dataclasses import dataclass, replace
from typing import Any

from saycan_planner.meaning.statements import (
    ALL,
    ANY,
    ASKING,
    KINDS,
    PERSON,
    THE,
    THING,
    Kind,
    Meaning,
    Reference,
    Statement,
)

MODES = ("never", "only", "allow")
_FIELDS = {
    "to": "to",
    "on": "subject",
    "of": "subject",
    "with": "using",
    "says": "text",
    "is": "quality",
    "when": "when",
}
# A model that copies the person's words may spell the general heads otherwise.
_SPELLINGS = {"people": PERSON, "persons": PERSON} | dict.fromkeys(
    ("things", "object", "objects"), THING
)
_REFERENCE_FIELDS = ("subject", "to", "using")


@dataclass(frozen=True)
class Form:
    """What may follow a verb: its first argument, and the keywords of further ones."""

    first: str = ""  # the field of Statement that it fills
    required: tuple[str, ...] = ()
    optional: tuple[str, ...] = ()
    first_is_optional: bool = False


FORMS = {
    "move": Form("subject", ("to",), ("when",)),
    "hold": Form("subject", (), ("when",)),
    "go": Form("subject", (), ("when",)),
    "find": Form("subject", (), ("when",)),
    "tell": Form("subject", ("says",), ("when",)),
    "greet": Form("subject", (), ("when",)),
    "follow": Form("subject", (), ("to", "when")),
    "guide": Form("subject", ("to",), ("when",)),
    "do": Form("action", (), ("on", "to", "with", "says", "when")),
    "again": Form("subject", (), ("to", "when"), first_is_optional=True),
    "instead": Form("subject", (), ("to", "when"), first_is_optional=True),
    "if": Form("subject", (), ("is",)),
    "unless": Form("subject", (), ("is",)),
    "else": Form(),
    "end": Form(),
    "where": Form("subject", (), ("to",)),
    "count": Form("subject", (), ("to",)),
    "which": Form("subject", (), ("to",)),
    "whether": Form("subject", (), ("is", "to")),
    "what": Form("action", ("of",), ("to",)),
    "time": Form("action", (), ("to",)),
    "abilities": Form(optional=("to",)),
    "history": Form(optional=("to",)),
    "yourself": Form(optional=("to",)),
    "trivia": Form(optional=("to",)),
}
_RULE_FORMS = {
    "move": Form("subject", (), ("to", "when")),
    "go": Form("subject", (), ("when",)),
    "tell": Form("subject", (), ("when",)),
    "follow": Form("subject", (), ("when",)),
    "guide": Form("subject", (), ("to", "when")),
    "do": Form("action", (), ("on", "when")),
}
_REPLY_FORMS = {
    **dict.fromkeys(("yes", "no", "any", "all", "insist", "cancel", "unsure"), Form()),
    "choose": Form("subject", (), ("to",)),
    "option": Form("action"),
}


def forms_of(kind: Kind) -> dict[str, Form]:
    """Return the words with which a statement of this kind may begin, and their forms."""
    if kind == "rule":
        rules = {f"{mode} {verb}": form for mode in MODES for verb, form in _RULE_FORMS.items()}
        return rules | {"other": Form()}
    if kind == "question":
        return {verb: FORMS[verb] for verb in ASKING}
    return {"task": FORMS, "reply": _REPLY_FORMS}.get(kind, {})


def parse_meaning(text: str) -> Meaning:
    """Read `KIND` or `KIND: STATEMENT; STATEMENT`."""
    word, _, rest = text.partition(":")
    kind = next((kind for kind in KINDS if kind == word.strip()), None)
    if kind is None:
        raise ValueError(f"'{word.strip()}' is not a kind")
    statements = tuple(parse_statement(part, kind) for part in rest.split(";") if part.strip())
    if forms_of(kind) and not statements:
        raise ValueError(f"a {kind} needs a statement")
    return Meaning(kind, statements)


def parse_statement(text: str, kind: Kind) -> Statement:
    opening, *fields = (" ".join(part.split()) for part in text.split("|"))
    forms = forms_of(kind)
    start = next((start for start in forms if f"{opening} ".startswith(f"{start} ")), None)
    if start is None:
        raise ValueError(f"'{opening}' does not begin a statement of a {kind}")
    form, first = forms[start], opening.removeprefix(start).strip()
    if bool(first) != bool(form.first) and not form.first_is_optional:
        raise ValueError(f"'{start}' takes {'an' if form.first else 'no'} argument")
    given = dict(field.partition(" ")[::2] for field in fields)
    if len(given) < len(fields) or not all(given.values()):
        raise ValueError(f"'{text.strip()}' has an empty or repeated field")
    if wrong := (given.keys() - {*form.optional}) ^ {*form.required}:
        raise ValueError(f"'{start}' lacks or does not take '{min(wrong)}'")
    values: dict[str, Any] = {_FIELDS[keyword]: value for keyword, value in given.items()}
    values |= {form.first: first} if first else {}
    values |= {name: parse_reference(values[name]) for name in _REFERENCE_FIELDS if name in values}
    mode, _, verb = start.rpartition(" ")
    return Statement(verb, mode=mode, **values)


def parse_reference(text: str) -> Reference:
    """Read `[QUANTITY] HEAD [MODIFIER]...`, with `or` between alternatives."""
    groups: list[tuple[list[str], list[str]]] = [([], [])]
    depth, inside = 0, list[str]()
    for token in re.findall(r"[\[\]]|[^\s\[\]]+", text):
        words, modifiers = groups[-1]
        depth += token == "["
        if depth:
            inside.append(token)
            depth -= token == "]"
            if not depth:
                modifiers.append(" ".join(inside[1:-1]))
                inside = []
        elif token == "or":
            groups.append(([], []))
        elif modifiers or token == "]":
            raise ValueError(f"'{token}' is out of place in '{text}'")
        else:
            words.append(token)
    if depth:
        raise ValueError(f"a bracket is not closed in '{text}'")
    first, *others = (_reference(*group) for group in groups)
    return replace(first, alternatives=tuple(others))


def _reference(words: list[str], modifiers: list[str]) -> Reference:
    if not words or not all(modifiers):
        raise ValueError("a reference or a modifier is empty")
    quantity: str | int = THE
    if len(words) > 1 and (words[0] in (THE, ANY, ALL) or re.fullmatch(r"[0-9]{1,6}", words[0])):
        quantity, words = int(words[0]) if words[0].isdecimal() else words[0], words[1:]
    if len(words) > 1 and _SPELLINGS.get(words[-1], words[-1]) in (PERSON, THING):
        words, modifiers = words[-1:], [" ".join(words[:-1]), *modifiers]
    head = " ".join(words)
    reference = Reference(_SPELLINGS.get(head.lower(), head), quantity)
    for modifier in modifiers:
        reference = _modified(reference, modifier)
    return reference


def _modified(reference: Reference, modifier: str) -> Reference:
    keyword, _, rest = modifier.partition(" ")
    if keyword == "at" and rest:
        place = parse_reference(rest)
        return replace(reference, at=replace(reference.at, at=place) if reference.at else place)
    if keyword == "of" and rest:
        return replace(reference, owner=parse_reference(rest))
    if keyword == "except" and rest:
        return replace(reference, exceptions=(*reference.exceptions, parse_reference(rest)))
    if "[" in modifier:
        raise ValueError(f"'{modifier}' cannot hold a modifier")
    if keyword == "rank" and rest:
        return replace(reference, rank=rest)
    if keyword == "for" and rest:
        return replace(reference, purpose=rest)
    return replace(reference, qualities=(*reference.qualities, modifier))
